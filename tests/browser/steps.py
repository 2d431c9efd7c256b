"""Steps that the tests of rooms and of today's dice share."""

import os
from pathlib import Path

from games.domain.players import naming
from games.domain.rooms import membership
from games.domain.table import moves
from games.models import Game
from tests.support.rigging import greedy

NAMES = ["Žofie Šťastná", "Vojta", "Оля", "Nguyễn Minh Anh", "Kryštof Procházka ml.", "Bára"]


def picture(tab, name, *, whole=True):
    """For whoever sets SCREENSHOTS to a folder."""
    if os.environ.get("SCREENSHOTS"):
        path = Path(os.environ["SCREENSHOTS"]) / f"{name}.png"
        tab.page.screenshot(path=path, full_page=whole, animations="disabled")


def press(tab, selector):
    with tab.page.expect_navigation():
        tab.page.locator(selector).first.click()


def finish(tab, choose=greedy):
    """Skips to the last rolls, and plays those in the browser."""
    game = Game.objects.get(slug=tab.page.url.split("/")[-2])
    while game.rolls_left > 2:
        moves.play(game, game.move, choose(game.position))
    tab.page.reload()
    tab.finish()


def join(tab, address, nickname):
    tab.page.goto(address)
    tab.page.fill("#nickname", nickname)
    press(tab, "#join")
    return tab


def pupils(room, count, *, long_names=False):
    joined = []
    for number in range(count):
        joined.append(naming.new_player())
        name = f"{NAMES[number % len(NAMES)]} {number}"
        naming.rename(joined[-1], name.ljust(24, "W") if long_names else name[:24])
        membership.join(room, joined[-1], returning=False)
    return joined


def fits(tab, selector):
    return tab.page.locator(selector).evaluate_all(
        """all => all.every(each => {
            const box = each.getBoundingClientRect();
            return box.bottom <= innerHeight && box.right <= innerWidth && box.height > 0;
        })"""
    )


def unfold(tab, *folds):
    for fold in folds:
        tab.page.click(f"#{fold} > summary")

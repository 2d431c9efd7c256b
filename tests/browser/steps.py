"""Steps that the tests of rooms and of today's dice share."""

import os
from pathlib import Path

from games.domain.table import moves
from games.models import Game
from tests.support.rigging import greedy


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

import shutil

import pytest

from games.models import Game, Roll
from tests.browser.firefox import running
from tests.support.rooms import gathered

pytestmark = pytest.mark.slow


@pytest.fixture
def firefox(live_server, tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Firefox is not on PATH")
    with running(program, tmp_path) as browser:
        yield browser


def move(firefox, button):
    before = int(firefox.attribute("[name=move]", "value"))
    firefox.click(button)
    firefox.wait_for(f"[name=move][value='{before + 1}']")


def finish(firefox):
    while firefox.attribute("#game", "data-status") == "playing":
        move(firefox, "[name=figure]" if firefox.has("[name=figure]") else "#roll")


def test_a_whole_ranked_game(firefox, live_server, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    firefox.goto(live_server.url)
    firefox.type("#nickname", "Žofie")
    firefox.click("#start .primary")
    firefox.wait_for("#game")
    firefox.click("header [name=language]")
    firefox.wait_for("[lang=cs] #game")
    firefox.click(".cup")
    move(firefox, "#roll")
    assert Roll.objects.last().held == (0,)
    finish(firefox)
    firefox.wait_for("#summary")
    firefox.click("#roll-by-roll summary")
    firefox.click("#check-dice")
    firefox.wait_for("[data-verdict=holds]:not([hidden])")
    firefox.click("#enter")
    assert firefox.attribute("tr[data-nickname='Žofie']", "data-points") == str(Game.objects.get().score)


def test_a_rooms_round(firefox, live_server):
    (eva,) = gathered("Eva")
    eva.next_round()
    firefox.goto(f"{live_server.url}/rooms/{eva.code}/")
    firefox.type("#nickname", "Petr")
    firefox.click("form[action$='/join/'] .primary")
    firefox.wait_for("#game, #play")
    if firefox.has("#play"):
        firefox.click("#play")
    finish(firefox)
    eva.finish_quickly()
    firefox.wait_for("#standings [data-nickname=Eva][data-state=done]")
    firefox.wait_for("#headline .listed + .listed")  # The same moves on the same dice are a draw.

import pytest
from playwright.sync_api import expect

from games.models import Game, Roll


@pytest.mark.parametrize("javascript", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_a_whole_game_from_the_nickname_to_the_board(open_tab, first_roll, javascript):
    first_roll(3, 3, 3, 3, 5, 5)
    tab = open_tab(java_script_enabled=javascript).start("Žofie Šťastná")
    requests = []
    tab.page.on("request", lambda request: requests.append(request))
    for at in (0, 1, 2):
        tab.page.locator(".cup").nth(at).click()
    tab.click("#roll")
    assert tab.held == [0, 1, 2]
    assert Roll.objects.last().held == (0, 1, 2)
    tab.finish()
    assert not [url for url in tab.requests if url.endswith("/replay/")]
    tab.page.click("#roll-by-roll summary")
    expect(tab.page.locator("#replay tbody tr")).to_have_count(20)
    page_was_loaded = any(request.is_navigation_request() for request in requests)
    assert page_was_loaded != javascript
    tab.page.click("#enter")
    row = tab.page.locator("tr[data-rank='1'][data-nickname='Žofie Šťastná']")
    expect(row).to_have_attribute("data-points", str(Game.objects.get().score))
    tab.page.click("text=Play again")
    expect(tab.page.locator("#game")).to_have_attribute("data-rolls-left", "19")

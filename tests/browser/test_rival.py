import pytest
from playwright.sync_api import expect

from games.domain import new_games
from tests.support.rigging import secret_number

pytestmark = pytest.mark.slow


def test_a_shared_game_is_raced_by_a_second_visitor_and_sent_back(open_tab, monkeypatch):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(1))
    eva = open_tab(phone=True).start("Eva")
    eva.finish()
    expect(eva.page.locator("#summary")).to_be_in_viewport(ratio=1)
    expect(eva.page).to_have_title(f"Eva: {eva.mark('score')} points · Kostky")

    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(2))
    petr = open_tab(phone=True).start("Petr", at=eva.page.get_attribute("#share", "data-url"))
    expect(petr.page.locator("#pace")).to_have_text("Eva 0")
    expect(petr.page.locator("#lead")).to_be_in_viewport(ratio=1)
    petr.finish()
    lead = int(petr.mark("score")) - int(eva.mark("score"))
    expect(petr.page.locator("#outcome")).to_contain_text(
        f"You win by {lead}" if lead > 0 else f"Eva wins by {-lead}"
    )

    eva.page.goto(petr.page.get_attribute("#share", "data-url"))
    eva.page.click("text=Play the rematch")
    expect(eva.page.locator("#pace")).to_have_text("Petr 0")

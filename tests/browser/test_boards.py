from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.domain.players import naming
from games.models import Game
from tests.support.rigging import entered, entered_at_once, finished_game

pytestmark = pytest.mark.slow


def test_a_board_keeps_refreshing_its_rows_and_the_visitors_place(tab):
    page = tab.become(entered(100).player).page
    page.clock.install()
    page.goto("/scores/")
    for rank in (2, 3):
        entered(200)
        page.clock.run_for(31_000)
        expect(page.locator("#my-place")).to_have_attribute("data-rank", str(rank))
    assert page.locator("[data-refreshes]").count() == 1
    assert page.locator("main title").count() == 0


def test_a_deep_row_is_easy_to_read_after_entering(open_tab):
    crowd = naming.new_player()
    entered_at_once(finished_game(200, crowd) for _ in range(55))
    Game.objects.update(created_at=timezone.now() - timedelta(days=300))
    entry = entered(100, nickname="Jana106")
    page = open_tab(locale="cs", viewport={"width": 320, "height": 640}).become(entry.player).page
    page.goto(entry.get_absolute_url())
    banner = page.locator(".entered").bounding_box()
    row = page.locator("#you").bounding_box()
    assert page.locator("#you bdi").evaluate("(name) => name.getClientRects().length") == 1
    assert page.locator("tbody .name").first.bounding_box()["width"] > 160
    assert banner["height"] < 640 / 7
    assert banner["y"] + banner["height"] < row["y"] < 640 - row["height"]
    offer = page.locator("#key-offer").bounding_box()
    assert row["y"] + row["height"] < offer["y"] <= 640 - offer["height"]

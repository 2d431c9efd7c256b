"""Whoever sends a report sees the thanks without scrolling."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from scores.domain import entries
from tests.browser.steps import press
from tests.support.rigging import played_game

pytestmark = pytest.mark.slow


def test_the_thanks_are_on_the_first_screen_of_a_small_phone(open_tab):
    game = entries.enter(played_game()).game
    tab = open_tab(locale="cs", viewport={"width": 320, "height": 568})
    tab.page.goto(reverse("report", args=[game.slug]))
    tab.page.check("[value=cheating]")
    press(tab, "main button[type=submit]")
    expect(tab.page.get_by_text("Děkujeme.")).to_be_in_viewport(ratio=1)

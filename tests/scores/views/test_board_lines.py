from datetime import UTC, datetime

from django.urls import reverse

from tests.support.rigging import entered


def test_each_row_links_to_its_own_player_and_game(visitor):
    entries = [entered(90), entered(80)]
    page = visitor.get("/scores/")
    assert page.all(".board .name a", "href") == [entry.player.get_absolute_url() for entry in entries]
    assert page.all(".board .when a", "href") == [
        reverse("game", args=[entry.game.slug]) for entry in entries
    ]


def test_each_row_shows_when_its_game_began_in_prague(visitor):
    entered(90, ended_at=datetime(2026, 1, 5, 8, 9, tzinfo=UTC))
    entered(80, ended_at=datetime(2026, 1, 5, 23, 30, tzinfo=UTC))
    assert visitor.get("/scores/").all(".board time") == ["5 Jan 2026 9:05", "6 Jan 2026 0:26"]

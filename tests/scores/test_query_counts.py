"""A page takes as many queries for several pages of rows as for a few rows."""

import pytest

from games.domain.players import naming
from scores.domain import moderation, reports
from scores.models import Action
from tests.support.queries import count_queries
from tests.support.rigging import entered, entered_at_once, finished_game

PAGES = [
    "/",
    "/scores/",
    "/scores/?period=week&view=players",
    "/scores/?after=101.1",
    "/scores/?around={slug}",
    "/scores.json",
    "/players/{tag}/",
    "/me/",
    "/fairness/",
    "/admin/",
    "/admin/scores/entry/",
    "/admin/scores/queuedentry/",
    "/admin/scores/decision/",
    "/admin/games/game/",
    "/admin/games/player/",
]


@pytest.mark.slow
def test_no_page_takes_more_queries_for_more_rows(staff, moderator):
    regular = naming.new_player()
    own = naming.new_player()
    staff.become(own)
    entered(200, own)  # A place that is off the page costs two queries more, however deep it is.

    def add_rows(numbers):
        entered_at_once(finished_game(100, regular) for _ in numbers)
        entered_at_once(finished_game(50, own) for _ in numbers)
        reported = entered_at_once(finished_game(number) for number in numbers)
        for entry in reported:
            reports.report_entry(entry, naming.new_player(), "cheating", f"192.0.2.{entry.points}")
        moderation.decide(Action.MASK, [entry.game for entry in reported], moderator, "test")

    def counts():
        names = {"tag": regular.tag, "slug": regular.games.latest("pk").slug}
        return {page: count_queries(staff.get, page.format(**names)) for page in PAGES}

    add_rows(range(2))
    counts()  # Fills Django's caches, whose queries would hide as many new ones.
    with_few = counts()
    add_rows(range(2, 60))
    assert counts() == with_few

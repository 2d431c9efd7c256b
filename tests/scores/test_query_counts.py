"""A page takes as many queries for several pages of rows as for a few rows."""

from games.domain import players
from scores.domain import entries, moderation
from scores.models import Action
from tests.support.queries import count_queries
from tests.support.rigging import entered

PAGES = [
    "/",
    "/scores/",
    "/scores/?period=week&view=players",
    "/scores/?after=101.1",
    "/scores/?around={slug}",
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


def test_no_page_takes_more_queries_for_more_rows(staff, moderator):
    regular = players.new_player()
    own = players.new_player()
    staff.become(own)

    def add_rows(numbers):
        for number in numbers:
            entered(100, regular)
            entered(50, own)
            entry = entered(number)
            entries.report(entry, players.new_player(), "cheating", f"192.0.2.{number}")
            moderation.decide(Action.MASK, [entry.game], moderator, "test")

    def counts():
        names = {"tag": regular.tag, "slug": regular.games.latest("pk").slug}
        return {page: count_queries(staff.get, page.format(**names)) for page in PAGES}

    add_rows(range(2))
    counts()  # Fills Django's caches, whose queries would hide as many new ones.
    with_few = counts()
    add_rows(range(2, 60))
    assert counts() == with_few

"""A page's queries are pinned, and are the same for a few rows as for several pages of them."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.domain import players
from scores.domain import entries, moderation
from scores.models import Action
from tests.support.rigging import entered

PINNED = {
    "/": 7,
    "/scores/": 2,
    "/scores/?period=week&view=players": 3,
    "/scores/?after=101.1": 4,
    "/scores/?around={slug}": 4,
    "/players/{tag}/": 7,
    "/me/": 14,
    "/fairness/": 1,
    "/admin/": 6,
    "/admin/scores/entry/": 10,
    "/admin/scores/queuedentry/": 9,
    "/admin/scores/decision/": 6,
    "/admin/games/game/": 8,
    "/admin/games/player/": 6,
}


@pytest.mark.parametrize("rows", [2, 60])
def test_query_counts(staff, moderator, rows):
    regular, own = players.new_player(), players.new_player()
    for number in range(rows):
        top = entered(100, regular)
        entered(50, own)
        entry = entered(number)
        entries.report(entry, players.new_player(), "cheating", f"192.0.2.{number}")
        moderation.decide(Action.MASK, [entry.game], moderator, "test")
    staff.become(own)
    counts, names = {}, {"tag": regular.tag, "slug": top.game.slug}
    for url in PINNED:
        with CaptureQueriesContext(connection) as queries:
            assert staff.get(url.format(**names)).status == 200
        counts[url] = len(queries)
    assert counts == PINNED

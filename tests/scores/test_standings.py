"""Whatever happens to the entries, every board equals a plain sort of the visible ones."""

from datetime import UTC, datetime, timedelta
from itertools import product
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from games import identity
from games.models import Player
from games.refusals import Refusal
from scores import moderation, paging, personal_data, private_links
from scores.boards import Board, Spot, View
from scores.models import Career, Deed, Entry, Tally
from scores.periods import Period
from tests.rigging import entered

pytestmark = pytest.mark.django_db

# A Sunday, two days of the next week that lie in two months, and a later week of the second month.
DAYS = [datetime(2026, 3, 29, 12, tzinfo=UTC) + timedelta(days=days) for days in (0, 2, 3, 10)]
WHO = st.integers(0, 3)
ENTER = st.tuples(st.just("enter"), WHO, st.sampled_from([0, 100, 101, 200]), st.sampled_from(DAYS))
OTHER = (
    st.tuples(st.sampled_from([Deed.HIDE, Deed.RESTORE]), st.integers(0, 30))
    | st.tuples(st.sampled_from([Deed.BAN, Deed.UNBAN, "delete"]), WHO)
    | st.tuples(st.just("merge"), WHO, WHO)
)
SAME_PERIOD = {
    Period.TODAY: lambda day: day,
    Period.WEEK: lambda day: day.isocalendar()[:2],
    Period.MONTH: lambda day: (day.year, day.month),
    Period.ALL: lambda day: None,
}


def act(players, what, who, *details):
    if what in (Deed.HIDE, Deed.RESTORE):
        if entries := list(Entry.objects.order_by("pk")):
            moderation.decide(what, [entries[who % len(entries)].game], None, "test")
        return
    player = players[who] = Player.objects.filter(pk=players[who].pk).first() or identity.new_player()
    if what == "enter" and player.banned:
        with pytest.raises(Refusal):
            entered(details[0], player)
    elif what == "enter":
        entered(details[0], player, ended_at=details[1])
    elif what == "delete":
        personal_data.delete(player)
    elif what == "merge":
        private_links.follow(player, Player.objects.filter(pk=players[details[0]].pk).first(), "", merge=True)
    else:
        moderation.decide(what, [player], None, "test")


def plain_sort(visible, period, view, day):
    same = SAME_PERIOD[period]
    rows = [
        e for e in visible if same(e.game.ended_at.astimezone(ZoneInfo("Europe/Prague")).date()) == same(day)
    ]
    rows.sort(key=lambda entry: (entry.game.score, entry.pk), reverse=True)
    if view == View.PLAYERS:
        rows = [
            e for at, e in enumerate(rows) if e.game.player_id not in {o.game.player_id for o in rows[:at]}
        ]
    return list(enumerate(rows, start=1))


def paged_to_the_end_and_back(board):
    page = paging.first(board, paging.PAGE_SIZE)
    forwards = page.ranked
    while page.has_next:
        page = paging.after(board, Spot.of(page.entries[-1]))
        forwards += page.ranked
    backwards = dict(page.ranked)
    while page.previous_url:
        page = paging.before(board, Spot.of(page.entries[0]))
        backwards |= dict(page.ranked)
    assert sorted(backwards.items()) == forwards
    return forwards


def derived():
    tallies = (
        Tally.objects.exclude(count=0).order_by("board", "points").values_list("board", "points", "count")
    )
    return (
        list(Entry.objects.order_by("pk").values()),
        list(tallies),
        list(Career.objects.order_by("pk").values()),
    )


@settings(max_examples=30)
@given(
    st.lists(st.booleans().flatmap(lambda enter: ENTER if enter else ENTER | OTHER), min_size=12, max_size=30)
)
def test_every_board_equals_a_plain_sort_and_a_rebuild_changes_nothing(monkeypatch, steps):
    monkeypatch.setattr(paging, "PAGE_SIZE", 3)
    with transaction.atomic():
        players = [identity.new_player() for _ in range(4)]
        for step in steps:
            act(players, *step)
        visible = list(
            Entry.objects.filter(game__hidden=False, game__player__banned=False).select_related("game")
        )
        boards = {Board.holding(d.date(), p, v): d.date() for d, p, v in product(DAYS, Period, View)}
        for board, day in boards.items():
            assert paged_to_the_end_and_back(board) == plain_sort(visible, board.period, board.view, day)
        before = derived()
        call_command("rebuild_boards")
        assert derived() == before
        transaction.set_rollback(True)


def test_a_rebuild_mends_damaged_boards():
    for points in (100, 100, 200):
        entered(points)
    before = derived()
    Tally.objects.update(count=7)
    Career.objects.all().delete()
    Entry.objects.update(listed=False, best_of_day=False)
    call_command("rebuild_boards")
    assert derived() == before

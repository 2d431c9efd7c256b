"""Whatever happens to the entries, every board equals a plain sort of the visible ones."""

from datetime import UTC, datetime, timedelta
from itertools import product
from typing import NamedTuple
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from games.domain import players
from games.domain.refusals import Refusal
from games.models import Game
from scores.boards import paging
from scores.boards.board import Board, Cursor, View
from scores.domain import merging, moderation, personal_data
from scores.models import Action, Career, Entry, Tally
from scores.models.periods import Period
from tests.support.rigging import entered

pytestmark = pytest.mark.django_db

# A Sunday, two days of the next week that lie in two months, and a later week of the second month.
DAYS = [datetime(2026, 3, 29, 12, tzinfo=UTC) + timedelta(days=days) for days in (0, 2, 3, 10)]
WHO = st.integers(0, 3)
ENTER = st.tuples(st.just("enter"), WHO, st.sampled_from([0, 100, 101, 200]), st.sampled_from(DAYS))
OTHER = (
    st.tuples(st.just("hide"), st.integers(0, 30), st.booleans())
    | st.tuples(st.just("ban"), WHO, st.booleans())
    | st.tuples(st.just("delete"), WHO)
    | st.tuples(st.just("merge"), WHO, WHO)
)
SAME_PERIOD = {
    Period.TODAY: lambda day: day,
    Period.WEEK: lambda day: day.isocalendar()[:2],
    Period.MONTH: lambda day: (day.year, day.month),
    Period.ALL: lambda day: None,
}


class Row(NamedTuple):
    points: int
    order: int
    who: int
    entry: Entry


class World:
    """Does each step to the site, and keeps its own account of what should be visible."""

    def __init__(self):
        self.players = [players.new_player() for _ in range(4)]
        self.owners = {}
        self.hidden = set()
        self.banned = set()

    def visible(self):
        return [
            Row(entry.game.score, order, who, entry)
            for order, (entry, who) in enumerate(self.owners.items())
            if entry not in self.hidden and who not in self.banned
        ]

    def enter(self, who, points, ended_at):
        if who in self.banned:
            with pytest.raises(Refusal):
                entered(points, self.players[who])
        else:
            self.owners[entered(points, self.players[who], ended_at=ended_at)] = who

    def hide(self, index, hidden):
        if self.owners:
            entry = list(self.owners)[index % len(self.owners)]
            moderation.decide(
                Action.HIDE if hidden else Action.RESTORE, [Game.objects.get(entry=entry)], None, ""
            )
            if hidden:
                self.hidden.add(entry)
            else:
                self.hidden.discard(entry)

    def ban(self, who, banned):
        moderation.decide(Action.BAN if banned else Action.UNBAN, [self.players[who]], None, "")
        if banned:
            self.banned.add(who)
        else:
            self.banned.discard(who)

    def delete(self, who):
        personal_data.delete(self.players[who])
        self.owners = {entry: owner for entry, owner in self.owners.items() if owner != who}
        if who not in self.banned:
            self.players[who] = players.new_player()

    def merge(self, who, into):
        merging.merge(self.players[who], self.players[into])
        if who != into:
            self.owners = {entry: into if owner == who else owner for entry, owner in self.owners.items()}
            self.banned = {into if player == who else player for player in self.banned}
            self.players[who] = players.new_player()


def plain_sort(visible, period, view, day):
    same = SAME_PERIOD[period]
    prague = ZoneInfo("Europe/Prague")
    rows = [row for row in visible if same(row.entry.game.ended_at.astimezone(prague).date()) == same(day)]
    rows.sort(reverse=True)
    if view == View.PLAYERS:
        rows = [row for at, row in enumerate(rows) if row.who not in {higher.who for higher in rows[:at]}]
    return [(rank, row.entry.pk) for rank, row in enumerate(rows, start=1)]


def paged_to_the_end_and_back(board):
    page = paging.first(board, paging.PAGE_SIZE)
    forwards = page.ranked
    while page.has_next:
        page = paging.after(board, Cursor.of(page.rows[-1]))
        forwards += page.ranked
    backwards = dict(page.ranked)
    while page.previous_url:
        page = paging.before(board, Cursor.of(page.rows[0]))
        backwards |= dict(page.ranked)
    assert sorted(backwards.items()) == forwards
    return [(rank, row.id) for rank, row in forwards]


def derived():
    tallies = (
        Tally.objects.exclude(count=0).order_by("board", "points").values_list("board", "points", "count")
    )
    return (
        list(Entry.objects.order_by("pk").values()),
        list(tallies),
        list(Career.objects.order_by("pk").values()),
    )


@pytest.mark.slow
@settings(max_examples=30)
@given(
    st.lists(st.booleans().flatmap(lambda enter: ENTER if enter else ENTER | OTHER), min_size=12, max_size=30)
)
def test_every_board_equals_a_plain_sort_and_a_rebuild_changes_nothing(monkeypatch, steps):
    monkeypatch.setattr(paging, "PAGE_SIZE", 3)
    with transaction.atomic():
        world = World()
        for name, *details in steps:
            getattr(world, name)(*details)
        visible = world.visible()
        days = [moment.date() for moment in DAYS]
        boards = {Board.holding(day, period, view): day for day, period, view in product(days, Period, View)}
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

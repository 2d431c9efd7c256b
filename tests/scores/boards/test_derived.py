"""Whatever happens to the entries, every board equals a plain sort of the visible ones."""

from datetime import UTC, datetime, timedelta
from itertools import chain, product
from typing import NamedTuple
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from games.domain.players import naming, tokens
from games.models import Game, Player
from games.web.players import cookies
from scores.boards import paging
from scores.boards.board import Board, Cursor, View
from scores.display.leaderboard import Leaderboard
from scores.domain import moderation, personal_data, private_links
from scores.models import Action, Career, Entry, ScoreCount
from scores.models.periods import Period
from tests.support.rigging import entered, finished_game
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db

# A Sunday, two days of the next week that lie in two months, and a later week of the second month.
DAYS = [datetime(2026, 3, 29, 12, tzinfo=UTC) + timedelta(days=days) for days in (0, 2, 3, 10)]
WHO = st.integers(0, 3)
ENTER = st.tuples(st.just("enter"), st.sampled_from([0, 100, 101, 200]), st.sampled_from(DAYS))
SWITCH = st.tuples(st.just("switch"), WHO)
OTHER = (
    st.tuples(st.just("rename"), st.sampled_from(["Eva", "eva", "Kostkomil"]))
    | st.tuples(st.just("hide"), st.integers(0, 30), st.booleans())
    | st.tuples(st.just("ban"), WHO, st.booleans())
    | st.tuples(st.just("delete"), WHO)
    | st.tuples(st.just("merge"), WHO, WHO)
)
STEP = st.sampled_from([ENTER, SWITCH, OTHER, OTHER]).flatmap(lambda steps: steps)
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
    nickname: str
    entry: Entry


class World:
    """Four players on one tablet. It does each step to the site, and keeps its own account of the outcome."""

    def __init__(self):
        self.players = {}
        self.names = {}
        self.keys = {}
        self.current = 0
        self.owners = {}
        self.played_as = {}
        self.hidden = set()
        self.banned = set()
        for who in range(4):
            self.sign_in_newcomer(who)

    def sign_in_newcomer(self, who):
        self.players[who] = naming.new_player()
        self.names[who] = f"Player {who}"
        naming.rename(self.players[who], self.names[who])
        self.keys[who] = tokens.add_browser(self.players[who])
        self.tablet = Visitor()
        current_first = sorted(self.keys, key=lambda other: other != self.current)
        self.tablet.client.cookies[cookies.COOKIE] = self.keys[self.current]
        self.tablet.client.cookies[cookies.LIST_COOKIE] = ".".join(self.keys[each] for each in current_first)

    def visible(self):
        return [
            Row(entry.game.score, order, who, self.played_as[entry], entry)
            for order, (entry, who) in enumerate(self.owners.items())
            if entry not in self.hidden and who not in self.banned
        ]

    def enter(self, points, ended_at):
        player = Player.objects.get(pk=self.players[self.current].pk)
        game = finished_game(points, player, player.nickname, ended_at)
        answer = self.tablet.client.post(f"{game.get_absolute_url()}enter/")
        assert answer.status_code == (422 if self.current in self.banned else 302)
        if self.current not in self.banned:
            entry = Entry.objects.get(game=game)
            self.owners[entry] = self.current
            self.played_as[entry] = self.names[self.current]

    def switch(self, who):
        self.tablet.client.post("/me/switch/", {"player": self.players[who].tag})
        self.current = who

    def rename(self, name):
        self.tablet.client.post("/me/name/", {"nickname": name})
        self.names[self.current] = name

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
        if who in self.banned:  # Their row stays, for the ban's sake.
            naming.rename(self.players[who], self.names[who])
        else:
            self.sign_in_newcomer(who)

    def merge(self, who, into):
        token = private_links.make(self.players[into])
        Visitor().become(self.players[who]).client.post(f"/link/{token}/", {"history": "merge"})
        if who != into:
            self.owners = {entry: into if owner == who else owner for entry, owner in self.owners.items()}
            self.banned = {into if player == who else player for player in self.banned}
            self.sign_in_newcomer(who)


def plain_sort(visible, period, view, day):
    same = SAME_PERIOD[period]
    prague = ZoneInfo("Europe/Prague")
    rows = [row for row in visible if same(row.entry.game.ended_at.astimezone(prague).date()) == same(day)]
    rows.sort(reverse=True)
    if view == View.PLAYERS:
        rows = [row for at, row in enumerate(rows) if row.who not in {higher.who for higher in rows[:at]}]
    return list(enumerate(rows, start=1))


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
    return [(rank, row.id, row.nickname) for rank, row in forwards]


def derived():
    counts = (
        ScoreCount.objects.exclude(count=0)
        .order_by("board", "points")
        .values_list("board", "points", "count")
    )
    return (
        list(Entry.objects.order_by("pk").values()),
        list(counts),
        list(Career.objects.order_by("pk").values()),
    )


@pytest.mark.slow
@settings(max_examples=15)
@given(st.lists(st.tuples(SWITCH, ENTER), min_size=6, max_size=8), st.lists(STEP, min_size=8, max_size=20))
def test_every_board_equals_a_plain_sort_and_a_rebuild_changes_nothing(monkeypatch, opening, steps):
    monkeypatch.setattr(paging, "PAGE_SIZE", 3)
    with transaction.atomic():
        world = World()
        for name, *details in chain(*opening, steps):
            getattr(world, name)(*details)
        visible = world.visible()
        days = [moment.date() for moment in DAYS]
        boards = {Board.holding(day, period, view): day for day, period, view in product(days, Period, View)}
        for board, day in boards.items():
            expected = plain_sort(visible, board.period, board.view, day)
            rows = [(rank, row.entry.pk, row.nickname) for rank, row in expected]
            assert paged_to_the_end_and_back(board) == rows
            own_ranks = [rank for rank, row in expected if row.who == world.current]
            place = Leaderboard(board.period, board.view, day, visitor=world.players[world.current]).own_place
            assert (place and place.rank) == min(own_ranks, default=None)
        heading = world.tablet.get("/me/")
        assert heading.one("#player", "data-tag") == world.players[world.current].tag
        assert heading.one("#player", "data-nickname") == world.names[world.current]
        before = derived()
        call_command("rebuild_boards")
        assert derived() == before
        transaction.set_rollback(True)


def test_a_rebuild_mends_damaged_boards():
    for points in (100, 100, 200):
        entered(points)
    before = derived()
    ScoreCount.objects.update(count=7)
    Career.objects.all().delete()
    Entry.objects.update(listed=False, best_of_day=False)
    call_command("rebuild_boards")
    assert derived() == before

"""Keeps all that is derived from the entries: who is listed or queued, bests, tallies and careers.

Call `add` and `changing` in a transaction that holds the lock of each player concerned.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from operator import itemgetter

from django.db import connection, transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from games.models import Game, Player
from games.models.counting import add_counts
from scores.boards.board import Board, View
from scores.models import BOARD_ORDER, Career, Concern, Entry, Reason, Tally
from scores.models.periods import Period

Tallies = Counter[tuple[str | int, ...]]
"""Rows per board key and score."""


def add(entry: Entry, flags: list[Concern]) -> None:
    """Stores a new entry of a game that is shown, in a time that does not depend on how many there are."""
    entry.listed, entry.queued = not any(flag.holds for flag in flags), bool(flags)
    if entry.listed:
        career = Career.objects.filter(player=entry.player_id).first() or Career(player_id=entry.player_id)
        career.add(entry.points, entry.game.slip)
        career.save()
    change = _take_places(entry) if entry.listed else Counter()
    entry.save()
    entry.concerns.add(*flags, bulk=False)
    add_counts(Tally, ["board", "points"], change)


def _take_places(entry: Entry) -> Tallies:
    """Marks the entry as its player's best wherever it is, in place of the best before it."""
    change: Tallies = Counter((Board.holding(entry.day, period).key, entry.points) for period in Period)
    for period in Period:
        bests = Board.holding(entry.day, period, View.PLAYERS)
        own = bests.entries().filter(player=entry.player_id)
        best = max(own.values_list("points", flat=True), default=None)
        if best is not None and best > entry.points:
            if period == Period.TODAY:  # Beaten that day, it is beaten in every longer period.
                break
            continue
        if best is not None:
            own.update(**{period.best_column: False})
            change[bests.key, best] -= 1
        setattr(entry, period.best_column, True)
        change[bests.key, entry.points] += 1
    return change


def requeue(entry: Entry) -> None:
    """After a report, which can put an entry in the queue but never takes it off the boards."""
    _mark(Entry.objects.filter(pk=entry.pk))


@contextmanager
def changing(*players: Player) -> Iterator[None]:
    """Wraps any change to these players, their games or their entries, and derives everything anew."""
    ids = [player.pk for player in players]
    entries = Entry.objects.filter(player__in=ids)
    before = _tallies(entries)
    _forget_bests(entries)
    yield
    Career.objects.filter(player__in=ids).delete()
    change = _derive(entries)
    change.subtract(before)
    add_counts(Tally, ["board", "points"], change)


@transaction.atomic
def rebuild() -> None:
    if connection.vendor == "postgresql":  # On SQLite the transaction already keeps other writers out.
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {Entry._meta.db_table} IN EXCLUSIVE MODE")
    Tally.objects.all().delete()
    Career.objects.all().delete()
    _forget_bests(Entry.objects.all())
    add_counts(Tally, ["board", "points"], _derive(Entry.objects.all()))


def _forget_bests(entries: QuerySet[Entry]) -> None:
    # The best of any longer period is also the best of its day.
    entries.filter(best_of_day=True).update(**{period.best_column: False for period in Period})


def _derive(entries: QuerySet[Entry]) -> Tallies:
    _mark(entries)
    listed = entries.filter(listed=True)
    for period in Period:
        own = ["player", period.column] if period.column else ["player"]
        place = Window(RowNumber(), partition_by=own, order_by=BOARD_ORDER)
        bests = listed.annotate(place=place).filter(place=1).values("pk")
        Entry.objects.filter(pk__in=bests).update(**{period.best_column: True})
    careers = _careers(listed)
    while batch := list(islice(careers, 1000)):
        Career.objects.bulk_create(batch)
    return _tallies(entries)


def _mark(entries: QuerySet[Entry]) -> None:
    game = Game.objects.filter(pk=OuterRef("game"))
    shown = Exists(game.filter(hidden=False, player__banned=False))
    concerns = Concern.objects.filter(entry=OuterRef("pk"), approval=None)
    concerns = concerns.exclude(ground=Reason.NAME, entry__game__masked=True)  # The mask answers these.
    listed, queued = shown & ~Exists(concerns.filter(holds=True)), shown & Exists(concerns)
    entries.exclude(Q(listed=listed, queued=queued)).update(listed=listed, queued=queued)


def _careers(listed: QuerySet[Entry]) -> Iterator[Career]:
    rows = listed.order_by("player").values_list("player", "points", "game__slip").iterator()
    for player_id, games in groupby(rows, key=itemgetter(0)):
        career = Career(player_id=player_id)
        for _player_id, points, slip in games:
            career.add(points, slip)
        yield career


def _tallies(entries: QuerySet[Entry]) -> Tallies:
    tallies: Tallies = Counter()
    flags = [period.best_column for period in Period]
    groups = entries.filter(listed=True).values_list("day", "points", *flags).annotate(rows=Count("*"))
    for day, points, *bests, rows in groups.iterator():
        for period, is_best in zip(Period, bests, strict=True):
            tallies[Board.holding(day, period).key, points] += rows
            if is_best:
                tallies[Board.holding(day, period, View.PLAYERS).key, points] += rows
    return tallies

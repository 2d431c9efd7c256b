"""Keeps all that is derived from the entries: who is listed or queued, bests, counts and careers.

Call `add`, `refresh` and `changing_games` in a transaction that holds the lock of each of their players.
`catch_up` and `rebuild` take their own locks, in short steps.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date
from itertools import groupby, product
from operator import itemgetter
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from games.domain import steps
from games.models import Game, Player
from games.models.counting import add_counts
from scores.boards.board import Board, View
from scores.models import ABOUT_NAMES, BOARD_ORDER, Career, Entry, EntryReport, ScoreCount
from scores.models.periods import Period

Counts = Counter[tuple[str | int, ...]]
"""Rows per board key and score."""

IDS_PER_UPDATE = 1000
ENTRIES_PER_REBUILD_STEP = 1500


class Listed(NamedTuple):
    """What a listed entry adds to its player's career and bests."""

    player_id: int
    day: date
    points: int
    slip: list[tuple[int, str, int]]


class Misfiled(NamedTuple):
    """An entry whose stored flags are out of date, with the right ones."""

    entry_id: int
    game_id: int
    listed: bool
    queued: bool


def add(entry: Entry, flags: list[EntryReport]) -> None:
    """Stores a new entry of a game that is shown, in a time that does not depend on how many there are."""
    entry.listed, entry.queued = not any(flag.holds for flag in flags), bool(flags)
    if entry.listed:
        career = Career.objects.filter(player=entry.player_id).first() or Career(player_id=entry.player_id)
        career.add(entry.points, entry.game.slip)
        career.save()
    change = _take_places(entry) if entry.listed else Counter()
    entry.save()
    entry.reports.add(*flags, bulk=False)
    _add_to_counts(change)


def _take_places(entry: Entry) -> Counts:
    """Marks the entry as its player's best wherever it is, in place of the best before it."""
    change: Counts = Counter((Board.holding(entry.day, period).key, entry.points) for period in Period)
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
def changing_games(game_ids: Collection[int]) -> Iterator[None]:
    """Wraps any change to a batch of games and their entries: hiding, deleting, or a new player for them."""
    entries = Entry.objects.filter(game__in=game_ids)
    before = _listed(entries)
    change: Counts = Counter()
    change.subtract(_counts(entries))
    had_bests = _forget_bests(entries)

    yield

    _mark(entries)
    after = _listed(entries)
    change.update(_counts(entries))
    if had_bests or after:  # Otherwise rows have only left the boards, and every best stands.
        change.update(_pick_bests_around(before + after))
    _correct_careers(before, after)
    _add_to_counts(change)


def refresh(game_ids: Collection[int]) -> None:
    """After a decision on a batch of games, or on their players."""
    with changing_games(game_ids):
        pass


def out_of_date(entries: QuerySet[Entry]) -> list[int]:
    """The games of those entries that a decision has not reached yet."""
    return [row.game_id for row in _misfiled(entries)]


def catch_up(game_ids: Collection[int]) -> None:
    """Refreshes any number of games, in short steps."""
    for batch in steps.batches(game_ids):
        with transaction.atomic():
            lock_players(Game.objects.filter(pk__in=batch).values_list("player", flat=True))
            refresh(batch)


def lock_players(*id_queries: QuerySet[Any, Any]) -> dict[int, Player]:
    """Locks the players whose ids these queries give, and gives them by id.

    While a lock is waited for, a merge may hand the queried rows to another player. Then it begins again.
    """

    def wanted() -> set[int]:
        return {pk for query in id_queries for pk in query.all() if pk is not None}

    while True:
        with transaction.atomic():
            players = Player.objects.filter(pk__in=wanted()).select_for_update(no_key=True).order_by("pk")
            locked = {player.pk: player for player in players}
            if wanted() <= locked.keys():
                return locked
            transaction.set_rollback(True)  # It frees the locks, so that all are again taken in order.


def rebuild() -> None:
    """Derives everything anew, a few players at a time, while the site goes on."""
    for number, ids in enumerate(_groups_of_players()):
        if number:
            steps.give_way()
        with transaction.atomic():
            lock_players(Player.objects.filter(pk__in=ids).values_list("pk", flat=True))
            _derive_anew(ids)
    for board in _all_boards():
        while error := miscount(board):
            _add_to_counts(error)


def _groups_of_players() -> Iterator[list[int]]:
    """All players' ids, in groups that have about one step's worth of entries."""
    sizes = Player.objects.order_by("pk").annotate(size=Count("entries")).values_list("pk", "size")
    last = 0
    while page := list(sizes.filter(pk__gt=last)[:IDS_PER_UPDATE]):
        group: list[int] = []
        entries = 0
        for pk, size in page:
            if group and entries + size > ENTRIES_PER_REBUILD_STEP:
                yield group
                group, entries = [], 0
            group.append(pk)
            entries += size
        yield group
        last = group[-1]


def _all_boards() -> set[Board]:
    """Those that have an entry, and those that have a count."""
    days = set(Entry.objects.values_list("day", flat=True).distinct())
    keys = ScoreCount.objects.values_list("board", flat=True).distinct()
    days |= {date.fromisoformat(key.rpartition(":")[2]) for key in keys}
    return {Board.holding(day, period, view) for day, period, view in product(days, Period, View)}


def miscount(board: Board) -> Counts:
    """What the board's counts lack.

    One statement sees both tables at one moment. Whoever enters later adds alike to both, so the difference
    stays true, and no lock is needed.
    """
    counted = board.entries().values_list("points").annotate(rows=Count("*"))
    stored = ScoreCount.objects.filter(board=board.key).values_list("points").annotate(rows=-F("count"))
    error: Counts = Counter()
    for points, rows in counted.union(stored, all=True):
        error[board.key, points] += rows
    return Counter({key: rows for key, rows in error.items() if rows})


def _derive_anew(player_ids: list[int]) -> None:
    entries = Entry.objects.filter(player__in=player_ids)
    before = _counts(entries)
    _mark(entries)
    for period in Period:
        _pick_bests(entries, period)
    Career.objects.filter(player__in=player_ids).delete()
    Career.objects.bulk_create(_careers(entries))
    change = _counts(entries)
    change.subtract(before)
    _add_to_counts(change)


def _forget_bests(entries: QuerySet[Entry]) -> bool:
    """Says whether there were any. The best of any longer period is also the best of its day."""
    return bool(entries.filter(best_of_day=True).update(**{period.best_column: False for period in Period}))


def _pick_bests_around(rows: list[Listed]) -> Counts:
    """Picks the bests of these rows' players anew, in the periods that hold the rows."""
    change: Counts = Counter()
    of_players = Entry.objects.filter(player__in={row.player_id for row in rows})
    for period in Period:
        starts = {period.start(row.day) for row in rows}
        within = {f"{period.column}__in": starts} if period.column else {}
        change.update(_pick_bests(of_players.filter(**within), period))
    return change


def _pick_bests(entries: QuerySet[Entry], period: Period) -> Counts:
    """Marks each player's best of each period among these entries, and gives the change in the counts."""
    own = ["player", period.column] if period.column else ["player"]
    # To filter on `listed` would let SQLite choose a board's index, and read everyone's entries.
    place = Window(RowNumber(), partition_by=own, order_by=["-listed", *BOARD_ORDER])
    candidates = entries.annotate(place=place).filter(Q(place=1) | Q(**{period.best_column: True}))
    columns = ("pk", "day", "points", "listed", "place", period.best_column)
    change: Counts = Counter()
    changed: dict[bool, list[int]] = {False: [], True: []}  # The old best must go before the new one comes.
    for pk, day, points, listed, rank, was_best in candidates.values_list(*columns):
        is_best = listed and rank == 1
        if is_best != was_best:
            changed[is_best].append(pk)
            change[Board.holding(day, period, View.PLAYERS).key, points] += 1 if is_best else -1
    for is_best, ids in changed.items():
        _update(ids, **{period.best_column: is_best})
    return change


def _mark(entries: QuerySet[Entry]) -> None:
    ids_by_flags = defaultdict(list)
    for row in _misfiled(entries):
        ids_by_flags[row.listed, row.queued].append(row.entry_id)
    for (listed, queued), ids in ids_by_flags.items():
        _update(ids, listed=listed, queued=queued)


def _misfiled(entries: QuerySet[Entry]) -> Iterator[Misfiled]:
    """Compared here, since for the same in one UPDATE PostgreSQL reads all games, and compiles the plan."""
    reports = EntryReport.objects.filter(entry__in=entries, approval=None)
    unanswered = reports.exclude(ground__in=ABOUT_NAMES, entry__game__masked=True)
    reported = set(unanswered.values_list("entry", "holds"))
    columns = ("pk", "game", "listed", "queued", "game__hidden", "player__banned")
    for pk, game_id, was_listed, was_queued, hidden, banned in entries.values_list(*columns):
        is_shown = not (hidden or banned)
        is_held = (pk, True) in reported
        listed = is_shown and not is_held
        queued = is_shown and (is_held or (pk, False) in reported)
        if listed != was_listed or queued != was_queued:
            yield Misfiled(pk, game_id, listed, queued)


def _update(ids: list[int], **flags: bool) -> None:
    for start in range(0, len(ids), IDS_PER_UPDATE):
        Entry.objects.filter(pk__in=ids[start : start + IDS_PER_UPDATE]).update(**flags)


def _listed(entries: QuerySet[Entry]) -> list[Listed]:
    rows = entries.filter(listed=True).values_list("player", "day", "points", "game__slip")
    return [Listed(*row) for row in rows]


def _correct_careers(before: list[Listed], after: list[Listed]) -> None:
    ids = {row.player_id for row in before + after}
    careers = {pk: Career(player_id=pk) for pk in ids} | Career.objects.in_bulk(ids)
    for row in after:
        careers[row.player_id].add(row.points, row.slip)
    for row in before:
        careers[row.player_id].remove(row.points, row.slip)
    Career.objects.filter(player__in=ids).delete()
    Career.objects.bulk_create(career for career in careers.values() if career.entries)


def _careers(entries: QuerySet[Entry]) -> Iterator[Career]:
    listed = entries.filter(listed=True).order_by("player")
    rows = listed.values_list("player", "points", "game__slip").iterator()
    for player_id, games in groupby(rows, key=itemgetter(0)):
        career = Career(player_id=player_id)
        for _player_id, points, slip in games:
            career.add(points, slip)
        yield career


def _counts(entries: QuerySet[Entry]) -> Counts:
    """What these entries add to the counts, by their stored flags."""
    counts: Counts = Counter()
    keys: dict[date, list[tuple[str, str]]] = {}
    flags = [period.best_column for period in Period]
    for listed, day, points, *bests in entries.values_list("listed", "day", "points", *flags):
        if not listed:
            continue
        if day not in keys:
            keys[day] = [_keys(day, period) for period in Period]
        for (games_key, players_key), is_best in zip(keys[day], bests, strict=True):
            counts[games_key, points] += 1
            if is_best:
                counts[players_key, points] += 1
    return counts


def _keys(day: date, period: Period) -> tuple[str, str]:
    return Board.holding(day, period).key, Board.holding(day, period, View.PLAYERS).key


def _add_to_counts(change: Counts) -> None:
    add_counts(ScoreCount, ["board", "points"], change)

"""Keeps up to date everything that is derived from the entries.

That is each entry's flags (whether it is listed on the boards, waits in the queue, or is its player's best of
a period), the number of rows with each score on each board, and each player's sums.

Call `add`, `refresh` and `changing_games` in a transaction that holds the locks of the games' players.
`catch_up` and `rebuild` take their own locks, and work in short steps.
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
from scores.models import BOARD_ORDER, Career, Entry, EntryReport, ScoreCount
from scores.models.periods import Period

Counts = Counter[tuple[str | int, ...]]
"""A number of rows, or a change in that number, for each board's key and score."""

IDS_PER_UPDATE = 1000
ENTRIES_PER_REBUILD_STEP = 1500


class Listed(NamedTuple):
    """What a listed entry adds to its player's career and bests."""

    player_id: int
    day: date
    points: int
    slip: list[tuple[int, str, int]]


class StaleEntry(NamedTuple):
    """An entry whose stored `listed` or `queued` is out of date, with the values that they should have."""

    entry_id: int
    game_id: int
    listed: bool
    queued: bool


def add(entry: Entry, flags: list[EntryReport]) -> None:
    """Saves a new entry with its flags, and updates all that is derived from it.

    Its game must not be hidden. The time that this takes does not depend on the number of entries.
    """
    entry.listed, entry.queued = not any(flag.holds for flag in flags), bool(flags)
    if entry.listed:
        career = Career.objects.filter(player=entry.player_id).first() or Career(player_id=entry.player_id)
        career.add(entry.points, entry.game.slip)
        career.save()
    change = _mark_as_best(entry) if entry.listed else Counter()
    entry.save()
    entry.reports.add(*flags, bulk=False)
    _add_to_counts(change)


def _mark_as_best(entry: Entry) -> Counts:
    """Marks the entry as its player's best in each period where it is, and returns the change in counts."""
    change: Counts = Counter((Board.holding(entry.day, period).key, entry.points) for period in Period)
    for period in Period:
        bests = Board.holding(entry.day, period, View.PLAYERS)
        own = bests.entries().filter(player=entry.player_id)
        best = max(own.values_list("points", flat=True), default=None)
        if best is not None and best > entry.points:
            # If it is not the best of its day, it cannot be the best of a longer period.
            if period == Period.TODAY:
                break
            continue
        if best is not None:
            own.update(**{period.best_column: False})
            change[bests.key, best] -= 1
        setattr(entry, period.best_column, True)
        change[bests.key, entry.points] += 1
    return change


def requeue(entry: Entry) -> None:
    """Updates whether the entry waits in the queue. Call it after a report, which never unlists an entry."""
    _update_flags(Entry.objects.filter(pk=entry.pk))


@contextmanager
def changing_games(game_ids: Collection[int]) -> Iterator[None]:
    """Wraps a change to these games, such as hiding or deleting, and then updates what is derived."""
    entries = Entry.objects.filter(game__in=game_ids)
    before = _listed(entries)
    change: Counts = Counter()
    change.subtract(_counts(entries))
    had_bests = _forget_bests(entries)

    yield

    _update_flags(entries)
    after = _listed(entries)
    change.update(_counts(entries))
    # If not, only entries that were nobody's best have left the boards, so every best stays as it is.
    if had_bests or after:
        change.update(_pick_bests_around(before + after))
    _correct_careers(before, after)
    _add_to_counts(change)


def refresh(game_ids: Collection[int]) -> None:
    """Updates what is derived from these games, after a decision about them or their players."""
    with changing_games(game_ids):
        pass


def out_of_date(entries: QuerySet[Entry]) -> list[int]:
    """Returns the game ids of those entries whose flags do not reflect the latest decisions yet."""
    return [row.game_id for row in _stale_entries(entries)]


def catch_up(game_ids: Collection[int]) -> None:
    """Refreshes any number of games, in short steps."""
    for batch in steps.batches(game_ids):
        with transaction.atomic():
            lock_players(Game.objects.filter(pk__in=batch).values_list("player", flat=True))
            refresh(batch)


def lock_players(*id_queries: QuerySet[Any, Any]) -> dict[int, Player]:
    """Locks the players whose ids these queries return, and returns those players by id.

    While it waits for a lock, a merge may give the queried rows to another player. It then starts again.
    """

    def wanted() -> set[int]:
        return {pk for query in id_queries for pk in query.all() if pk is not None}

    while True:
        with transaction.atomic():
            players = Player.objects.filter(pk__in=wanted()).select_for_update(no_key=True).order_by("pk")
            locked = {player.pk: player for player in players}
            if wanted() <= locked.keys():
                return locked
            # This frees the locks, so that the next attempt again takes them all in order.
            transaction.set_rollback(True)


def rebuild() -> None:
    """Derives everything again from the entries, a few players at a time, while the site keeps running."""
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
    """Yields the ids of all players, in groups that each have about enough entries for one step."""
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
    """Returns every board that has an entry or a stored count."""
    days = set(Entry.objects.values_list("day", flat=True).distinct())
    keys = ScoreCount.objects.values_list("board", flat=True).distinct()
    days |= {date.fromisoformat(key.rpartition(":")[2]) for key in keys}
    return {Board.holding(day, period, view) for day, period, view in product(days, Period, View)}


def miscount(board: Board) -> Counts:
    """Returns what must be added to the board's stored counts to make them right.

    One statement reads both tables at the same moment. A later entry adds the same to both, so the difference
    stays true and no lock is needed.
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
    _update_flags(entries)
    for period in Period:
        _pick_bests(entries, period)
    Career.objects.filter(player__in=player_ids).delete()
    Career.objects.bulk_create(_careers(entries))
    change = _counts(entries)
    change.subtract(before)
    _add_to_counts(change)


def _forget_bests(entries: QuerySet[Entry]) -> bool:
    """Clears the marks of these entries as bests, and returns whether any had one.

    It looks only at the bests of a day, because the best of a longer period is also the best of its day.
    """
    return bool(entries.filter(best_of_day=True).update(**{period.best_column: False for period in Period}))


def _pick_bests_around(rows: list[Listed]) -> Counts:
    """Chooses the bests again for these rows' players, in the periods that contain the rows."""
    change: Counts = Counter()
    of_players = Entry.objects.filter(player__in={row.player_id for row in rows})
    for period in Period:
        starts = {period.start(row.day) for row in rows}
        within = {f"{period.column}__in": starts} if period.column else {}
        change.update(_pick_bests(of_players.filter(**within), period))
    return change


def _pick_bests(entries: QuerySet[Entry], period: Period) -> Counts:
    """Marks each player's best of each period among these entries, and returns the change in the counts."""
    own = ["player", period.column] if period.column else ["player"]
    # A filter on `listed` would make SQLite choose a board's index, and read every player's entries.
    place = Window(RowNumber(), partition_by=own, order_by=["-listed", *BOARD_ORDER])
    candidates = entries.annotate(place=place).filter(Q(place=1) | Q(**{period.best_column: True}))
    columns = ("pk", "day", "points", "listed", "place", period.best_column)
    change: Counts = Counter()
    # The old best must be unmarked before the new one is marked.
    changed: dict[bool, list[int]] = {False: [], True: []}
    for pk, day, points, listed, rank, was_best in candidates.values_list(*columns):
        is_best = listed and rank == 1
        if is_best != was_best:
            changed[is_best].append(pk)
            change[Board.holding(day, period, View.PLAYERS).key, points] += 1 if is_best else -1
    for is_best, ids in changed.items():
        _update(ids, **{period.best_column: is_best})
    return change


def _update_flags(entries: QuerySet[Entry]) -> None:
    """Corrects `listed` and `queued` wherever they are out of date among these entries."""
    ids_by_flags = defaultdict(list)
    for row in _stale_entries(entries):
        ids_by_flags[row.listed, row.queued].append(row.entry_id)
    for (listed, queued), ids in ids_by_flags.items():
        _update(ids, listed=listed, queued=queued)


def _stale_entries(entries: QuerySet[Entry]) -> Iterator[StaleEntry]:
    """Yields the entries whose `listed` or `queued` is out of date.

    The values are compared in Python. To do the same in one UPDATE, PostgreSQL would read all games.
    """
    reported = set(EntryReport.objects.still_open().filter(entry__in=entries).values_list("entry", "holds"))
    columns = ("pk", "game", "listed", "queued", "game__hidden", "player__banned")
    for pk, game_id, was_listed, was_queued, hidden, banned in entries.values_list(*columns):
        is_shown = not (hidden or banned)
        is_held = (pk, True) in reported
        listed = is_shown and not is_held
        queued = is_shown and (is_held or (pk, False) in reported)
        if listed != was_listed or queued != was_queued:
            yield StaleEntry(pk, game_id, listed, queued)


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
    """Returns what these entries add to the boards' counts, going by their stored flags."""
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

"""Plans who played which sample and when, in scratch tables from which the site's rows are then made."""

import json
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta

from django.utils import timezone

from bench.seed.bulk import POSTGRES, run, scattered, scratch_table
from bench.seed.samples import Sample
from games.domain.names import folding
from games.rules.figures import Figure
from games.rules.position import Accept, Hold
from scores.models.periods import Period, day_of

DAYS = 365
FEWEST_TODAY = 400
"""This many games fill today's first pages, so that a small site draws as many rows as a large one."""
SITTING = 4
GAMES_PER_PLAYER = 10
HEAVY_PLAYERS = 3
"""Players 1 to 3 have a hundredth of all games each."""
HEAVY, REGULAR = 1, HEAVY_PLAYERS + 1
REGULARS_GAMES = 40
NAMES = ["Žofie", "Pavel", "Jiřina z Brna", "kostkař", "Ondřej 🎲", "Běla", "Vrhcábník", "Tomáš K."]


def plan(entries: int, samples: list[Sample]) -> None:
    """Makes `played`, with a row for each game, and `sample`, `turn` and `name`, to which it refers."""
    _store_samples(samples)
    names = [(number, name, folding.fold(name)) for number, name in enumerate(NAMES)]
    scratch_table("name", ["name integer PRIMARY KEY", "nickname text", "folded text"], names)
    days = list(_days(entries))
    columns = ["day date", "week date", "month date", "midnight bigint", "seconds bigint"]
    scratch_table("calendar", [*columns, "earlier bigint", "games integer"], days)
    scratch_table("counting", ["nth integer PRIMARY KEY"], zip(range(max(day[-1] for day in days))))
    run(f"""
        CREATE TEMPORARY TABLE played AS
        SELECT id, day, week, month, ended, sample, points, {_player(entries)} AS player,
               90 + {scattered("id", 48271)} % 240 AS took,
               id % 2000 = 777 AS hidden, id % 500 = 333 AS reported
        FROM (SELECT earlier + nth + 1 AS id, day, week, month, midnight + seconds * nth / games AS ended
              FROM calendar JOIN counting ON nth < games) AS timed
        CROSS JOIN sample WHERE sample = {scattered("id", 950706376)} % {len(samples)}
        ORDER BY id
    """)
    if POSTGRES:
        run("ANALYZE played")


def _player(entries: int) -> str:
    """Returns SQL for the player of each game. A player plays a few games in a row.

    Multiplying two random numbers gives most players few games, and some players many.
    """
    sitting, players = f"(id / {SITTING})", entries // GAMES_PER_PLAYER
    draws = " * ".join(f"({scattered(sitting, salt)} % {players})" for salt in (742938285, 1226874159))
    return f"""
        CASE WHEN id % {entries // REGULARS_GAMES} = 0 THEN {REGULAR}
             WHEN {sitting} % 100 < {HEAVY_PLAYERS} THEN {sitting} % 100 + 1
             ELSE {REGULAR} + 1 + {draws} / {players} END
    """


def _days(entries: int) -> Iterator[tuple[str, str, str, int, int, int, int]]:
    now = timezone.now()
    before_today = entries - max(entries // DAYS, FEWEST_TODAY)
    bounds = [*(before_today * number // (DAYS - 1) for number in range(DAYS)), entries]
    for number in range(DAYS):
        day = day_of(now) - timedelta(days=DAYS - 1 - number)
        midnight, end = _midnight(day), min(_midnight(day + timedelta(days=1)), int(now.timestamp()))
        week, month = Period.WEEK.start(day), Period.MONTH.start(day)
        games = bounds[number + 1] - bounds[number]
        yield str(day), str(week), str(month), midnight, end - midnight, bounds[number], games


def _midnight(day: date) -> int:
    return int(datetime.combine(day, time(), timezone.get_default_timezone()).timestamp())


def _store_samples(samples: list[Sample]) -> None:
    blob, document = ("bytea", "jsonb") if POSTGRES else ("blob", "text")
    columns = ["sample bigint PRIMARY KEY", f"secret {blob}", "points integer", f"slip {document}"]
    columns += ["moves integer", "last_move text", *(f"{figure} integer" for figure in Figure)]
    scratch_table("sample", columns, (_sample_row(*numbered) for numbered in enumerate(samples)))
    turns = (
        (number, turn.number, _digits(turn.held), _digits(turn.dice), turn.figure, turn.points)
        for number, sample in enumerate(samples)
        for turn in sample.turns
    )
    columns = ["sample bigint", "number integer", "held text", "dice text", "figure text", "worth integer"]
    scratch_table("turn", columns, turns)
    run("CREATE INDEX turns_of_sample ON turn (sample, number)")


def _sample_row(number: int, sample: Sample) -> tuple[object, ...]:
    last, moves = sample.turns[-1], len(sample.turns) + len(sample.slip)
    last_move = Accept(last.figure) if last.figure else Hold(frozenset(last.held))
    figures = (sample.figures[figure] for figure in Figure)
    return number, sample.secret, sample.points, json.dumps(sample.slip), moves, str(last_move), *figures


def _digits(numbers: Iterable[int]) -> str:
    return "".join(map(str, numbers))

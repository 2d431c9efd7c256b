"""Makes the site's own rows for a year of games, with all that is derived from them."""

from collections import Counter
from typing import Any

from bench.seed import year
from bench.seed.bulk import finish_seeding, insert, json_without_nulls, loading, moment, run, unique_text
from bench.seed.samples import Sample, sample
from games.models import AcceptedFigure, Browser, FaceTotal, Game, Player, Roll
from games.rules.figures import Figure
from games.rules.position import ROLLS
from scores.boards import derived
from scores.boards.board import View
from scores.domain import audit
from scores.models import Career, Entry, EntryReport, Ground, ScoreCount
from scores.models.periods import ALL_TIME, Period
from tests.support.browsers import expect

MOST_SAMPLES = 4000
MOST_REBUILT = 10_000
"""Up to this size, the derived data is also rebuilt by the site's own code, and must come out the same."""


def seed(entries: int) -> None:
    samples = [sample(number) for number in range(min(entries // 4, MOST_SAMPLES))]
    with loading(Player, Browser, Game, Roll, AcceptedFigure, Entry, Career, ScoreCount):
        year.plan(entries, samples)
        _players()
        _games()
        _rolls()
        _face_totals(samples)
        _entries()
        _reports()
        _careers()
        _counts()
    expect("the number of entries", Entry.objects.count(), entries)
    for game in Game.objects.filter(player=year.REGULAR):
        expect(f"the faults of game {game}", list(audit.faults_of(game)), [])
    if entries <= MOST_REBUILT:
        seeded = _derived()
        derived.rebuild()
        expect("the rows that a rebuild changes", seeded ^ _derived(), set())
    finish_seeding()


def _players() -> None:
    joined = moment("MIN(ended - took)")
    tag = "'a' || player"  # No real tag has a vowel.
    insert(
        Player,
        f"played JOIN name ON name = player % {len(year.NAMES)} GROUP BY player, nickname, folded",
        id="player",
        tag=tag,
        nickname="nickname",
        folded_nickname="folded",
        created_at=joined,
        games_started="COUNT(*)",
    )
    insert(Browser, Player._meta.db_table, player_id="id", token_hash=unique_text("id", 64))


def _games() -> None:
    insert(
        Game,
        f"""played CROSS JOIN sample CROSS JOIN turn CROSS JOIN name
            WHERE sample.sample = played.sample AND turn.sample = sample.sample AND number = {ROLLS}
            AND name = player % {len(year.NAMES)}""",
        id="id",
        slug=unique_text("id", 22),
        player_id="player",
        nickname="nickname",
        folded_nickname="folded",
        status="'finished'",
        secret="secret",
        created_at=moment("ended - took"),
        ended_at=moment("ended"),
        move="moves",
        last_move="last_move",
        dice="dice",
        held="held",
        rolls_left="0",
        accepted="figure IS NOT NULL",
        score="played.points",
        slip="slip",
        hidden="hidden",
    )


def _rolls() -> None:
    """Inserts rolls only for the two players whose pages are measured.

    No other measured page reads a roll.
    """
    rolls = f"played JOIN turn USING (sample) WHERE player IN ({year.HEAVY}, {year.REGULAR})"
    roll, at = f"id * {ROLLS} + number", moment(f"ended - took + took * (number - 1) / {ROLLS - 1}")
    insert(Roll, rolls, id=roll, game_id="id", number="number", held="held", dice="dice", created_at=at)
    figures = f"{rolls} AND figure IS NOT NULL"
    insert(AcceptedFigure, figures, roll_id=roll, figure="figure", points="worth", created_at=at)


def _face_totals(samples: list[Sample]) -> None:
    totals: Counter[int] = Counter()
    for number, copies in run("SELECT sample, COUNT(*) FROM played GROUP BY sample"):
        for face in samples[number].thrown:
            totals[face] += copies
    FaceTotal.objects.bulk_create(FaceTotal(face=face, count=count) for face, count in totals.items())


def _entries() -> None:
    insert(
        Entry,
        "played ORDER BY id",
        id="id",
        game_id="id",
        player_id="player",
        points="points",
        entered_at=moment("ended"),
        day="day",
        week="week",
        month="month",
        listed="NOT hidden",
        queued="reported AND NOT hidden",
        **{period.best_column: _is_best(period) for period in Period},
    )


def _is_best(period: Period) -> str:
    own = ", ".join(filter(None, ["player", period.column]))
    place = f"ROW_NUMBER() OVER (PARTITION BY {own} ORDER BY hidden, points DESC, id DESC)"
    return f"NOT hidden AND {place} = 1"


def _reports() -> None:
    ground, reporter = f"'{Ground.CHEATING}'", str(year.REGULAR)
    insert(EntryReport, "played WHERE reported", entry_id="id", ground=ground, reporter_id=reporter)


def _careers() -> None:
    insert(
        Career,
        "played JOIN sample USING (sample) WHERE NOT hidden GROUP BY player",
        player_id="player",
        entries="COUNT(*)",
        points="SUM(played.points)",
        figures=json_without_nulls({figure: f"NULLIF(SUM({figure}), 0)" for figure in Figure}),
    )


def _counts() -> None:
    for period in Period:
        start, groups = period.column or f"'{ALL_TIME}'", ", ".join(filter(None, [period.column, "points"]))
        for view, flag in [(View.GAMES, "listed"), (View.PLAYERS, period.best_column)]:
            rows = f"{Entry._meta.db_table} WHERE {flag} GROUP BY {groups}"
            insert(
                ScoreCount, rows, board=f"'{view}:{period}:' || {start}", points="points", count="COUNT(*)"
            )


def _derived() -> set[tuple[Any, ...]]:
    careers = Career.objects.values_list()
    return {
        *Entry.objects.values_list(),
        *ScoreCount.objects.values_list("board", "points", "count"),
        *((*sums, frozenset(figures.items())) for *sums, figures in careers),
    }

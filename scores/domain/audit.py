"""Holds every stored game against its secret, its own row, its deal and its entry."""

from collections.abc import Iterator

from django.db.models import QuerySet

from games.domain.table import ladder
from games.models import Game, Mode, Status
from games.rules.replay import Mismatch, replay
from scores.domain.days import counted_day
from scores.models.periods import day_of, starts_of

BATCH = 500


def audit() -> Iterator[tuple[Game, list[str]]]:
    """Each game with what is wrong with it. Batches keep memory constant and hold no transaction open."""
    last = 0
    while batch := list(_games().filter(pk__gt=last)[:BATCH]):
        for game in batch:
            yield game, _lasting_faults(game)
        last = batch[-1].pk


def _games() -> QuerySet[Game]:
    return Game.objects.select_related("entry", "deal", "result").prefetch_related("rolls").order_by("pk")


def _lasting_faults(game: Game) -> list[str]:
    """On a live site a move may land between reading a game and its rolls. Then the game is read again."""
    while True:
        faults = list(faults_of(game))
        if not faults:
            return []
        again = _games().filter(pk=game.pk).first()
        if again is None:
            return []
        if again.move == game.move:
            return faults
        game = again


def faults_of(game: Game) -> Iterator[str]:
    yield from _faults_against_deal(game)
    yield from ladder.faults_of(game)
    try:
        turns = [roll.turn for roll in game.rolls.all()]
        position = replay(bytes(game.secret), turns)
    except Mismatch as error:
        yield str(error)
        return
    slip = [[turn.number, str(turn.figure), turn.points] for turn in turns if turn.figure]
    given_up = not game.is_open and not position.is_over
    ended = Status.ABANDONED if position.rolls_left else Status.FINISHED
    yield from _differences(
        "row",
        game,
        dice=position.dice,
        held=turns[-1].held,
        rolls_left=position.rolls_left,
        accepted=position.accepted,
        score=position.score,
        slip=slip,
        status=(ended if given_up or position.is_over else Status.PLAYING).value,
        move=len(turns) + len(slip) + given_up,
    )
    if hasattr(game, "result"):
        yield from _differences(
            "result", game.result, points=position.score, finished=game.is_finished, round_id=game.deal_id
        )
    if game.tells_rival and not game.is_ranked:
        yield "it tells its rival of a race, but is not ranked"
    if hasattr(game, "entry"):
        yield from _faults_of_entry(game, position.score)


def _faults_against_deal(game: Game) -> Iterator[str]:
    """No message names a secret, since the deal may still be open."""
    deal = game.deal
    if deal is None:
        if not game.is_solo:
            yield f"it has mode {game.mode}, but no deal"
        return
    mode = Mode.ROOM if deal.is_round else Mode.DAILY
    yield from _differences("row", game, mode=mode.value)
    if deal.secret is not None and bytes(game.secret) != bytes(deal.secret):
        yield "its secret is not its deal's"
    if deal.closed and game.is_open:
        yield "it is still running, but its deal has closed"


def _faults_of_entry(game: Game, score: int) -> Iterator[str]:
    if not (game.is_ranked and game.is_finished):
        yield "it has an entry, but is not a finished ranked game"
    # An entry that an older release stored stays on the day on which its game ended.
    day = game.entry.day if game.entry.day == day_of(game.ended_at) else counted_day(game)
    yield from _differences("entry", game.entry, points=score, player_id=game.player_id, **starts_of(day))


def _differences(name: str, row: object, **expected: object) -> Iterator[str]:
    for field, value in expected.items():
        if (stored := getattr(row, field)) != value:
            yield f"its {name} has {field} {stored}, but should have {value}"

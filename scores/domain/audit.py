"""Checks that every stored game agrees with its secret, its own row, its deal and its entry."""

from collections.abc import Iterator

from django.db.models import QuerySet

from games.domain import steps
from games.domain.table import ladder
from games.models import Game, Mode, Status
from games.models.games import turns_of
from games.rules.replay import Mismatch, Turn, replay
from scores.domain.days import counted_day
from scores.models.periods import day_of, starts_of

GAMES_IN_A_PAGE = 200


def audit() -> Iterator[tuple[Game, list[str]]]:
    """Yields each game with a list of what is wrong with it.

    The games are read a page at a time, so memory does not grow and no transaction stays open.
    """
    for page in steps.pages(_games(), GAMES_IN_A_PAGE):
        turns = turns_of(page)
        for game in page:
            yield game, _confirmed_faults(game, turns[game.pk])


def _games() -> QuerySet[Game]:
    return Game.objects.select_related("entry", "deal", "result").order_by("pk")


def _confirmed_faults(game: Game, turns: list[Turn]) -> list[str]:
    """Returns the game's faults, after reading it again if a move was made between its row and its rolls."""
    while True:
        faults = list(_faults(game, turns))
        if not faults:
            return []
        again = _games().filter(pk=game.pk).first()
        if again is None:
            return []
        if again.move == game.move:
            return faults
        game, turns = again, turns_of([again])[again.pk]


def faults_of(game: Game) -> Iterator[str]:
    """Yields a sentence for each way in which the stored game does not follow from its secret."""
    return _faults(game, turns_of([game])[game.pk])


def _faults(game: Game, turns: list[Turn]) -> Iterator[str]:
    yield from _faults_against_deal(game)
    yield from ladder.faults_of(game)
    try:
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
    """Yields each way in which the game disagrees with its deal.

    No message includes a secret, because the deal may still be open.
    """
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
    # Older releases filed every entry under the day on which its game ended, so that day is right too.
    day = game.entry.day if game.entry.day == day_of(game.ended_at) else counted_day(game)
    yield from _differences("entry", game.entry, points=score, player_id=game.player_id, **starts_of(day))


def _differences(name: str, row: object, **expected: object) -> Iterator[str]:
    """Yields a sentence for each field of the row that does not have the expected value."""
    for field, value in expected.items():
        if (stored := getattr(row, field)) != value:
            yield f"its {name} has {field} {stored}, but should have {value}"

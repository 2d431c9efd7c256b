"""Perfect play, solved exactly by backward induction over the 462 unordered hands."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement

from games.rules.dice import FACES, Dice, positions_showing
from games.rules.figures import Figure, offers
from games.rules.position import ROLLS, Accept, Hold, IllegalMove, Move, NotAMove, Position

Kept = tuple[int, ...]
"""The faces that are held, sorted."""
Choice = Kept | None
"""What to hold, or None to take the best figure."""
Choices = Callable[[Dice, int], Iterable[Choice | Figure]]
"""What a player considers, given a sorted hand and the rolls left. A figure means taking that one."""

HANDS = list(combinations_with_replacement(FACES, 6))
ONE_MORE_DIE = {
    kept: [tuple(sorted((*kept, face))) for face in FACES]
    for size in range(5, -1, -1)
    for kept in combinations_with_replacement(FACES, size)
}
"""What each hold can become when one more die lands. The largest holds come first."""
TOLERANCE = 1e-9
"""Values this close are equal, and differ only by rounding."""


def best_points(hand: Dice) -> int:
    return max(offers(hand).values(), default=0)


def kept_by(hold: Hold, dice: Dice) -> Kept:
    return tuple(sorted(dice[at] for at in hold.positions))


class Strategy:
    """The expected points of a player who always takes the best of `choices`.

    `last_points` says what the player scores from the hand of the last roll.
    """

    def __init__(self, choices: Choices, last_points: Callable[[Dice], int] = best_points) -> None:
        # _holding[n][kept]: the points to expect from holding `kept` and rolling, with n rolls left.
        self._holding: list[dict[Kept, float]] = [{(): 0.0}]
        for rolls_left in range(ROLLS):
            values = {
                hand: self._best_value(hand, rolls_left, choices) if rolls_left else last_points(hand)
                for hand in HANDS
            }
            for kept, outcomes in ONE_MORE_DIE.items():
                values[kept] = sum(values[outcome] for outcome in outcomes) / len(FACES)
            self._holding.append(values)

    def expected_score(self, rolls: int = ROLLS) -> float:
        return self._holding[rolls][()]

    def value_of(self, hand: Dice, rolls_left: int, choice: Choice | Figure) -> float:
        if choice is None:
            return best_points(hand) + self.expected_score(rolls_left)
        if isinstance(choice, Figure):
            return offers(hand)[choice] + self.expected_score(rolls_left)
        return self._holding[rolls_left][choice]

    def _best_value(self, hand: Dice, rolls_left: int, choices: Choices) -> float:
        return max(self.value_of(hand, rolls_left, choice) for choice in choices(hand, rolls_left))


def average(choose: Callable[[Position], Move | None]) -> float:
    """Returns the exact average score of a player whose every move is `choose(position)`.

    `choose` is asked once about each hand, sorted, with each number of rolls left and a score of 0.
    It is not asked after a figure is accepted, or when the game is over. An illegal answer raises
    `IllegalMove`.
    """

    def choices(hand: Dice, rolls_left: int) -> list[Choice | Figure]:
        move = _legal_answer(choose, Position(hand, rolls_left))
        return [Figure(move.figure) if isinstance(move, Accept) else kept_by(move, hand)]

    def last_points(hand: Dice) -> int:
        if not offers(hand):
            return 0
        move = _legal_answer(choose, Position(hand, rolls_left=0))
        assert isinstance(move, Accept), "With no roll left, no other move is legal."
        return offers(hand)[move.figure]

    return Strategy(choices, last_points).expected_score()


def _legal_answer(choose: Callable[[Position], Move | None], position: Position) -> Move:
    move = choose(position)
    try:
        return _checked(move, position)
    except IllegalMove as error:
        error.add_note(f"The answer was {move!r}, for {position!r}.")
        raise


def _checked(move: Move | None, position: Position) -> Move:
    try:
        # The positions may come in a list with repeats, or from a generator.
        return position.check(Hold(frozenset(move.positions)) if isinstance(move, Hold) else move)
    except TypeError as error:  # Such as `Hold(3)` or `Accept(position.offers)`.
        raise NotAMove from error


@cache
def _every_choice(hand: Dice) -> list[Choice]:
    """Lists every legal choice. The simplest come first and so win a tie: a figure, then fewer dice."""
    holds = dict.fromkeys(kept for size in range(6) for kept in combinations(hand, size))
    return [None, *holds] if offers(hand) else [*holds]


@cache
def perfect() -> Strategy:
    """Returns the strategy of perfect play. A process solves it once, when it is first asked."""
    return Strategy(lambda hand, rolls_left: _every_choice(hand))


def par(rolls: int = ROLLS) -> float:
    """Returns the score that perfect play expects of a game of so many rolls, from 0 to 20."""
    return perfect().expected_score(rolls)


@cache
def best_choice(hand: Dice, rolls_left: int) -> Choice:
    if not rolls_left:
        return None
    values = {choice: perfect().value_of(hand, rolls_left, choice) for choice in _every_choice(hand)}
    best = max(values.values())
    return next(choice for choice, value in values.items() if value > best - TOLERANCE)


def best_move(position: Position) -> Move | None:
    """Returns a move that loses nothing, or None when the game is over."""
    if position.is_over:
        return None
    kept = () if position.accepted else best_choice(tuple(sorted(position.dice)), position.rolls_left)
    if kept is None:
        return Accept(next(iter(position.offers)))
    return Hold(frozenset(positions_showing(kept, position.dice)))


def move_value(position: Position, move: Move | None) -> float:
    """Returns what a move scores now plus what perfect play expects afterwards. None ends the game."""
    if move is None:
        return 0.0
    if isinstance(move, Accept):
        return position.offers[move.figure] + par(position.rolls_left)
    return perfect().value_of(position.dice, position.rolls_left, kept_by(move, position.dice))


def value(position: Position) -> float:
    """Returns the points that perfect play still expects from here."""
    return move_value(position, best_move(position))


def loss(position: Position, move: Move | None) -> float:
    """Returns how much less the move is worth than the best one. Raises `IllegalMove` if it is illegal.

    The move None ends the game where it stands.
    """
    if move:
        position.check(move)
    difference = value(position) - move_value(position, move)
    return difference if difference > TOLERANCE else 0.0

"""The rules that the table teaches a new player: each when it first matters, and until they have used it."""

from enum import IntFlag

from games.rules.position import Accept, Move, Position


class Basics(IntFlag):
    """A set of the basic rules that a new player is taught.

    Games store these numbers, so they must not change.
    """

    NONE = 0
    HOLDING = 1
    RELEASING = 2
    TAKING = 4
    ROLLING_AFRESH = 8
    ALL = HOLDING | RELEASING | TAKING | ROLLING_AFRESH


def due(untaught: Basics, position: Position, *, has_held: bool) -> Basics:
    """Returns the rule to tell now, if any. `has_held` is whether dice were kept from the roll before."""
    if position.accepted:
        return untaught & Basics.ROLLING_AFRESH
    if position.offers:
        return untaught & Basics.TAKING
    return untaught & (Basics.RELEASING if has_held else Basics.HOLDING)


def left_after(move: Move, untaught: Basics, position: Position, *, has_held: bool) -> Basics:
    """Returns the basics that the player still has to be taught after this move.

    Holding and taking are learned by doing them, and the others by being told once.
    """
    if isinstance(move, Accept):
        return untaught & ~Basics.TAKING
    if position.rolls_left == 1:  # A whole game is teaching enough.
        return Basics.NONE
    learned = due(untaught, position, has_held=has_held) & (Basics.RELEASING | Basics.ROLLING_AFRESH)
    if move.positions:
        learned |= Basics.HOLDING
    return untaught & ~learned

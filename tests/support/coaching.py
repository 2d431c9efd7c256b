"""Simulated players, and a visitor who answers the trainer."""

from games.domain.rooms import rounds
from games.domain.table import moves
from games.rules import strategy
from games.rules.dice import positions_showing
from games.rules.figures import offers
from games.rules.position import Accept, Hold, Position


def holding(dice, *faces):
    return Hold(frozenset(positions_showing(faces, dice)))


def pair_holder(hand):
    """Takes every figure, and otherwise holds all pairs."""
    return None if offers(hand) else tuple(face for face in hand if hand.count(face) == 2)


def playing_by(choice):
    """A player of moves, from one who says of a sorted hand which faces to hold, or None to take."""

    def choose(position):
        kept = () if position.accepted else choice(tuple(sorted(position.dice)))
        if kept is None or not position.rolls_left:
            return Accept(next(iter(position.offers)))
        return holding(position.dice, *kept)

    return choose


def play_with(choose, game):
    while game.is_open:
        moves.play(game, game.move, choose(game.position))
    return game


def position_on(page):
    return Position(page.dice, int(page.one("#drill", "data-rolls-left")))


def drill_id(page):
    return page.one("#drill [name=drill]", "value")


def fields_of(move):
    return {"figure": move.figure.value} if isinstance(move, Accept) else {"hold": sorted(move.positions)}


def answer(visitor, page, move):
    """Sends the form that holds the move's button, with its hidden fields."""
    button = "[name=figure]" if isinstance(move, Accept) and page.offers else "#roll"
    return visitor.submit(page, f"#drill form:has({button})", **fields_of(move))


def answer_rightly(visitor, page):
    return answer(visitor, page, strategy.best_move(position_on(page)))


def answer_wrongly(visitor, page):
    position = position_on(page)
    holds = [Hold(frozenset(set(range(6)) - {thrown})) for thrown in range(6)]
    return answer(visitor, page, max(holds, key=lambda hold: strategy.loss(position, hold)))


def play_like_a_pupil(guest, random):
    """Plays the room's round with a mix of best moves, a pair-holder's moves and careless holds."""

    def choose(position):
        if position.accepted or not position.rolls_left or random.random() < 0.3:
            return strategy.best_move(position)
        if position.offers or random.random() < 0.6:
            return playing_by(pair_holder)(position)
        return holding(position.dice, *sorted(position.dice)[random.randrange(2, 6) :])

    return play_with(choose, rounds.play(guest.room, guest.player))

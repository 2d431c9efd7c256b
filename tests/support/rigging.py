"""Games for tests: secrets that throw chosen dice, and finished games with chosen scores."""

from datetime import timedelta
from functools import cache
from itertools import count

from django.utils import timezone

from games.domain.names import folding
from games.domain.players import naming
from games.domain.table import moves
from games.models import Roll
from games.rules.dice import throw
from games.rules.figures import offers
from games.rules.position import Accept, Hold, Position
from games.rules.replay import Turn
from scores.boards import derived
from scores.domain import entries
from scores.models import Entry
from scores.models.periods import Period, day_of


def secret_number(number):
    return number.to_bytes(32, "big")


def secret_where(condition):
    return next(secret for secret in map(secret_number, count()) if condition(secret))


@cache
def secret_showing(dice):
    return secret_where(lambda secret: throw(secret, 1) == dice)


def secret_ending(*, with_offer):
    """For a game in which nothing is held: whether roll 20 offers a figure."""
    return secret_where(lambda secret: bool(offers(throw(secret, 20))) == with_offer)


def greedy(position):
    return Accept(next(iter(position.offers))) if position.offers else Hold()


def turns_played(secret, choose=greedy):
    """A whole game by the rules alone. `choose` may give None to pass up the last figure."""
    position = Position(throw(secret, 1))
    turns = [Turn(1, (), throw(secret, 1))]
    while not position.is_over:
        move = choose(position)
        if move is None:
            break
        if isinstance(move, Accept):
            last = turns.pop()
            turns.append(Turn(last.number, last.held, last.dice, move.figure, position.offers[move.figure]))
            position = position.accept(move.figure)
        else:
            position = position.roll(move.positions, throw(secret, len(turns) + 1))
            turns.append(Turn(len(turns) + 1, tuple(sorted(move.positions)), position.dice))
    return turns


def play_out(game):
    """Makes a stored game's remaining moves, without the cost of drawing a page for each."""
    while game.is_open:
        moves.play(game, game.move, greedy(game.position))
    return game


def played_game():
    """A stored game that was really played to its end, so it replays."""
    game, _ = moves.start(naming.new_player(), "Žofie")
    return play_out(game)


def finished_game(points, player=None, nickname="Pavel", ended_at=None):
    """A row with this score, played at a person's pace. It is for the boards, and does not replay."""
    ended_at = ended_at or timezone.now()
    created_at = ended_at - timedelta(seconds=187)
    player = player or naming.new_player()
    naming.rename(player, nickname)
    game = player.games.create(
        nickname=nickname,
        folded_nickname=folding.fold(nickname),
        secret=secret_number(0),
        status="finished",
        created_at=created_at,
        ended_at=ended_at,
        dice=(1, 1, 2, 3, 4, 5),
        rolls_left=0,
        score=points,
        slip=[[1, "cisla", points]],
    )
    Roll.objects.bulk_create(
        Roll(game=game, number=number, dice=game.dice, created_at=at)
        for number, at in [(1, created_at), (20, ended_at)]
    )
    return game


def entered(points, player=None, nickname="Pavel", ended_at=None):
    entry = entries.enter(finished_game(points, player, nickname, ended_at))
    entry.refresh_from_db()
    return entry


def entered_at_once(games):
    """Puts many finished games on the boards, in their order. It is far quicker than entering each."""
    stored = []
    for game in games:
        day = day_of(game.ended_at)
        periods = {"day": day, "week": Period.WEEK.start(day), "month": Period.MONTH.start(day)}
        stored.append(Entry.objects.create(game=game, player=game.player, points=game.score, **periods))
    derived.rebuild()
    return stored

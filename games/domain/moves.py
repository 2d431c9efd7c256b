"""What a player can do to a game: start it, move in it, give it up."""

import secrets
from collections import Counter
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.domain import nicknames, players, statements, throttle
from games.domain.refusals import AgainstTheRules, Outdated, Refusal
from games.domain.statements import Statement
from games.models import FaceTotal, Game, Mode, Player, Roll, Status
from games.models.counting import add_counts
from games.rules.dice import SECRET_BYTES, throw
from games.rules.position import Accept, Hold, IllegalMove, Move, Position


class Overtaken(Exception):
    """Another request stored a move since this one read the game."""


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


@transaction.atomic
def start(
    player: Player,
    nickname: str,
    mode: Mode = Mode.RANKED,
    *,
    address: str = "",
    restart: bool = False,
    replacing: str = "",
) -> tuple[Game, bool]:
    """The player's open game of that mode, and whether it is new.

    `restart` gives up the game that was open. With `replacing`, only if that is its id:
    so the same form, sent twice, gives up one game.
    """
    players.lock(player.pk)
    current = open_games(player).filter(mode=mode).first()
    if current and not (restart and replacing in ("", current.slug)):
        return current, False
    throttle.spend("start", settings.KOSTKY_STARTS_PER_HOUR, player, address)
    if current:
        give_up(current)
    secret = new_secret()
    game = player.games.create(
        nickname=nickname,
        folded_nickname=nicknames.fold(nickname),
        mode=mode,
        secret=secret,
        dice=throw(secret, 1),
    )
    Roll.objects.create(game=game, number=1, dice=game.dice, created_at=game.created_at)
    if not game.is_practice:
        Player.objects.filter(pk=player.pk).update(games_started=F("games_started") + 1)
    return game, True


def open_games(player: Player) -> QuerySet[Game]:
    # Without the modes, SQLite reads all of the player's games, not the index of open ones.
    return player.games.filter(status=Status.PLAYING, mode__in=Mode.values)


def play(game: Game, seen: int, move: Move) -> None:
    """Makes a move on the state that the player saw. Made or refused, `game` is current afterwards."""
    if seen == game.move - 1 and str(move) == game.last_move:
        return
    if seen != game.move:
        raise Outdated
    if not game.is_open:
        raise Refusal(_("This game has ended."))
    try:
        if isinstance(move, Hold):
            _roll(game, move)
        else:
            _accept(game, move)
    except IllegalMove as error:
        raise AgainstTheRules(error) from error
    except Overtaken:
        game.refresh_from_db()
        play(game, seen, move)


@transaction.atomic
def give_up(game: Game) -> None:
    """Ends a game where it stands. One with all its rolls is finished; any other is abandoned."""
    game.refresh_from_db(from_queryset=Game.objects.select_for_update(no_key=True))
    if not game.is_open:
        return
    _end(game, Status.ABANDONED if game.rolls_left else Status.FINISHED, None, last_move="")
    if game.rolls_left and not game.is_practice:
        Player.objects.filter(pk=game.player_id).update(games_abandoned=F("games_abandoned") + 1)


def _roll(game: Game, move: Hold) -> None:
    number, held = game.position.roll_number + 1, tuple(sorted(move.positions))
    after = game.position.roll(held, throw(bytes(game.secret), number))
    roll = statements.new_roll(game, after, held)
    _advance(game, move, after, roll, dice=after.dice, held=held, rolls_left=after.rolls_left)


def _accept(game: Game, move: Accept) -> None:
    after = game.position.accept(move.figure)
    points = after.score - game.score
    slip = [*game.slip, [after.roll_number, move.figure.value, points]]
    _advance(
        game, move, after, statements.new_figure(game, move.figure, points), score=after.score, slip=slip
    )


def _advance(game: Game, move: Move, after: Position, history: Statement, **changes: Any) -> None:
    changes.update(last_move=str(move), accepted=after.accepted)
    if after.is_over:
        _end(game, Status.FINISHED, history, **changes)
    else:
        _store(game, history, **changes)


@transaction.atomic
def _end(game: Game, status: Status, history: Statement | None, **changes: Any) -> None:
    _store(game, history, status=status, ended_at=timezone.now(), **changes)
    if not game.is_practice:
        _count_faces(game)


def _store(game: Game, history: Statement | None, **changes: Any) -> None:
    """Compare and set: of any number of requests that read the same state, exactly one gets past here."""
    changes["move"] = game.move + 1
    if not statements.store_unless_moved(game, changes, history):
        raise Overtaken
    for field, value in changes.items():
        setattr(game, field, value)


def _count_faces(game: Game) -> None:
    """Adds the game's thrown dice to the site's totals."""
    rolls = game.rolls.values_list("dice", "held")
    thrown = [face for dice, held in rolls for at, face in enumerate(dice) if at not in held]
    add_counts(FaceTotal, ["face"], {(face,): count for face, count in Counter(thrown).items()})

"""What a player can do to a game: start it, move in it, give it up."""

from collections import Counter
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.domain import early_endings, new_games, throttle
from games.domain.daily import days, spreads
from games.domain.players import locks, naming
from games.domain.refusals import AgainstTheRules, Conflict, Outdated, Refusal
from games.domain.rooms import attendance, closing, results, rights
from games.domain.table import ladder, rivals
from games.models import (
    SOLO_MODES,
    AcceptedFigure,
    FaceTotal,
    Game,
    Mode,
    Player,
    Roll,
    Status,
    quick_reads,
)
from games.models.counting import add_counts
from games.rules import basics
from games.rules.dice import throw
from games.rules.opponents import Opponent
from games.rules.position import Accept, Hold, IllegalMove, Move, Position


class Overtaken(Exception):
    """Another request stored a move since this one read the game."""


@transaction.atomic
def start(
    player: Player,
    nickname: str,
    mode: Mode = Mode.RANKED,
    *,
    address: str = "",
    restart: bool = False,
    replacing: str = "",
    rival: Game | None = None,
    opponent: Opponent | None = None,
    alone: bool = False,
) -> tuple[Game, bool]:
    """Starts a game, or finds the player's open one of that mode. Returns it, and whether it is new.

    `restart` gives up the open game first. If `replacing` is given, it does so only when that is the game's
    id, so a form that is sent twice gives up only one game.

    A new game is played against the `rival` or the `opponent`. With neither it races the player's own best
    game, unless it is played `alone`.
    """
    locks.lock_player(player.pk)
    current = open_games(player).filter(mode=mode).first()
    if current and not (restart and replacing in ("", current.slug)):
        return current, False
    naming.rename(player, nickname)
    throttle.spend("start", settings.KOSTKY_STARTS_PER_HOUR, player, address)
    if current:
        give_up(current)
    if not (rival or opponent or alone):
        rival = rivals.best_games(player.pk).first()
    game = new_games.create(player, mode, rival=rival, opponent=opponent)
    if game.is_ranked:
        Player.objects.filter(pk=player.pk).update(games_started=F("games_started") + 1)
    return game, True


def open_games(player: Player) -> QuerySet[Game]:
    """The player's open ranked and practice games."""
    # Without the modes, SQLite reads all of the player's games, not the index of open ones.
    return player.games.filter(status=Status.PLAYING, mode__in=SOLO_MODES, deal=None)


def play(game: Game, seen: int, move: Move) -> None:
    """Makes a move on the state that the player saw, or raises a `Refusal`.

    Either way `game` is current afterwards. An exact repeat of the last move does nothing.
    """
    close_overdue_deal(game)
    if seen == game.move - 1 and str(move) == game.last_move:
        return
    if game.deal and game.was_cut_short:
        raise Conflict(_("This game has been ended, so no more moves can be made. Its points stay."))
    if seen != game.move:
        raise Outdated
    if not game.is_open:
        raise Refusal(_("This game has ended."))
    try:
        with transaction.atomic():
            _lock_for_move(game)
            if isinstance(move, Hold):
                _roll(game, move)
            else:
                _accept(game, move)
            if game.is_finished:
                _count_ended_game(game)
    except IllegalMove as error:
        raise AgainstTheRules(error) from error
    except Overtaken:
        # On the new state, this request is either a repeat of the move that won, or outdated.
        game.refresh_from_db()
        play(game, seen, move)


def close_overdue_deal(game: Game) -> None:
    """Closes the game's deal if it is past its deadline, which also ends the game.

    Call this before reading a game.
    """
    if game.deal_id and not Game.deal.is_cached(game):
        game.deal = quick_reads.deal_with_room(game.deal_id)
    deal = game.deal
    if deal is None:
        return
    if deal.is_overdue:
        close = closing.close_round if deal.is_round else days.close
        close(deal)
    if deal.closed and game.is_open:  # It has closed since the game was read.
        game.refresh_from_db()


@transaction.atomic
def give_up(game: Game) -> None:
    """Ends a game where it stands. One with all its rolls is finished; any other is abandoned."""
    was_open = early_endings.end_where_they_stand(Game.objects.filter(pk=game.pk), timezone.now())
    game.refresh_from_db()
    if not was_open:
        return
    _count_ended_game(game)
    if game.status == Status.ABANDONED and game.is_ranked:
        Player.objects.filter(pk=game.player_id).update(games_abandoned=F("games_abandoned") + 1)


def _lock_for_move(game: Game) -> None:
    """Takes the locks that come before the game's own. Most moves of a solo game need none."""
    if game.counts_for_ladder and game.rolls_left <= 1:  # The game may end, and change the player's ladder.
        locks.lock_player(game.player_id)
    if game.is_daily:  # Or a ban could miss the score that this move adds to the day's spread.
        locks.lock_player(game.player_id)
        if game.rolls_left <= 1:  # The game may end, and the player's rooms list its score.
            naming.touch_rooms(game.player_id)
    if game.deal and game.deal.room:
        absent = game.member if game.member and not game.member.is_here else None
        if absent or game.rolls_left <= 1:  # In its last rolls the game may end, and decide its round.
            rights.lock(game.deal.room)
        if absent:  # Someone has claimed to be this member, or the game has rested for hours.
            attendance.note_here(absent)
        rights.announce_progress(game.deal.room)


def _roll(game: Game, move: Hold) -> None:
    number = game.position.roll_number + 1
    held = tuple(sorted(move.positions))
    after = game.position.roll(held, throw(bytes(game.secret), number))
    _store_move(game, move, after, dice=after.dice, held=held, rolls_left=after.rolls_left)
    Roll.objects.create(game=game, number=number, held=held, dice=after.dice)


def _accept(game: Game, move: Accept) -> None:
    after = game.position.accept(move.figure)
    points = after.score - game.score
    slip = [*game.slip, [after.roll_number, move.figure.value, points]]
    _store_move(game, move, after, score=after.score, slip=slip)
    roll_id = Roll.objects.values_list("pk", flat=True).get(game=game, number=after.roll_number)
    AcceptedFigure.objects.create(roll_id=roll_id, figure=move.figure.value, points=points)


def _store_move(game: Game, move: Move, after: Position, **changes: Any) -> None:
    if game.untaught:
        untaught = basics.Basics(game.untaught)
        changes["untaught"] = basics.left_after(move, untaught, game.position, has_held=bool(game.held))
    if after.is_over:
        changes.update(status=Status.FINISHED, ended_at=timezone.now())
    _store(game, last_move=str(move), accepted=after.accepted, **changes)


def _store(game: Game, **changes: Any) -> None:
    """Stores the changes and counts a move, or raises `Overtaken` if the game has moved since it was read.

    So of any number of requests that read the same state, exactly one succeeds.
    """
    changes["move"] = game.move + 1
    if not Game.objects.filter(pk=game.pk, move=game.move).update(**changes):
        raise Overtaken
    for field, value in changes.items():
        setattr(game, field, value)


def _count_ended_game(game: Game) -> None:
    if game.is_ranked:
        _count_thrown_faces(game)
    if game.counts_for_ladder:
        ladder.record(game)
    if game.is_daily:
        spreads.add(spreads.spread_of(Game.objects.filter(pk=game.pk)))
    if game.is_in_room and game.deal:
        results.record(game.deal, [game])
        closing.decide_if_ready(game.deal)


def _count_thrown_faces(game: Game) -> None:
    thrown: Counter[int] = Counter()
    for dice, held in game.rolls.values_list("dice", "held"):
        thrown.update(face for position, face in enumerate(dice) if position not in held)
    add_counts(FaceTotal, ["face"], {(face,): count for face, count in thrown.items()})

"""What moderators do. Each action changes the game or player, the boards and the log in one transaction."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.domain import nicknames, players
from games.models import Game, Player, RefusedName, Status
from scores.boards import derived
from scores.models import Action, Concern, Decision, Subject

OPPOSITES = {
    Action.HIDE: Action.RESTORE,
    Action.BAN: Action.UNBAN,
    Action.MASK: Action.UNMASK,
    Action.APPROVE: Action.REOPEN,
}
OPPOSITES |= {opposite: action for action, opposite in OPPOSITES.items()}
ON_PLAYERS = (Action.BAN, Action.UNBAN)


def decide(action: Action, targets: Iterable[Game | Player], moderator: User | None, reason: str) -> int:
    """Does the action to each target, and says how many it changed. A ban of a game bans its player."""
    drafts = [
        Decision(deed=action, player_id=target.player_id, game=None if action in ON_PLAYERS else target)
        if isinstance(target, Game)
        else Decision(deed=action, player_id=target.pk)
        for target in targets
    ]
    return _carry_out(drafts, moderator, reason)


def undo(decisions: Iterable[Decision], moderator: User | None, reason: str) -> int:
    """Reverses each decision that still stands, the latest first, and logs that."""
    drafts = [
        Decision(deed=OPPOSITES[Action(made.deed)], player_id=made.player_id, game=made.game, undoes=made)
        for made in sorted(decisions, key=lambda made: -made.pk)
    ]
    return _carry_out(drafts, moderator, reason)


def log_words(action: Action, words: Iterable[str], moderator: User | None, reason: str = "") -> None:
    """Logs one change of the word lists, unless it has no word. Call it in the change's transaction."""
    lines = "\n".join(words)
    if lines:
        Decision.objects.create(
            deed=action,
            subject=Subject.WORDS,
            words=lines,
            reason=reason,
            moderator=moderator,
            moderator_name=moderator.get_username() if moderator else "",
        )


def _carry_out(drafts: list[Decision], moderator: User | None, reason: str) -> int:
    by_player = defaultdict(list)
    now = timezone.now()  # The decisions of one bulk action are known by their common time.
    for draft in drafts:
        draft.moderator, draft.reason, draft.made_at = moderator, reason, now
        draft.moderator_name = moderator.get_username() if moderator else ""
        by_player[draft.player_id].append(draft)
    made = 0
    for player_id, own in by_player.items():
        # A player may have deleted their data since the moderator's list was read.
        with suppress(Player.DoesNotExist), transaction.atomic():
            locked = [players.lock(player_id)] if player_id else []
            with derived.changing(*locked):
                made += sum(map(_log_if_effective, own))
    return made


def _log_if_effective(decision: Decision) -> bool:
    if decision.undoes and not _is_in_force(decision.undoes):
        return False
    with transaction.atomic():
        decision.save()
        changed = _apply(decision) > 0
        transaction.set_rollback(not changed)
    return changed


def _is_in_force(made: Decision) -> bool:
    """It has not been undone, and no later decision on the same matter has taken its place."""
    if Decision.objects.filter(undoes=made).exists():
        return False
    if made.player_id is None or made.deed in (Action.APPROVE, Action.REOPEN):
        return True
    pair = [made.deed, OPPOSITES[Action(made.deed)]]
    later = Decision.objects.filter(player=made.player_id, deed__in=pair, pk__gt=made.pk)
    if made.game and Action.MASK in pair:
        later = later.filter(game__in=nicknames.games_named(made.player_id, made.game.nickname))
    else:
        later = later.filter(game=made.game)
    carried_over = Q(deed=made.deed, moderator_name="")  # The same ban again, after a merge.
    return not later.filter(~carried_over, undoes=None, undone_by=None).exists()


def _apply(decision: Decision) -> int:
    """Changes what the decision is about, and says how many rows that took."""
    action, game = Action(decision.deed), decision.game
    if action in ON_PLAYERS:
        banned = action == Action.BAN
        return Player.objects.filter(decisions=decision, banned=not banned).update(banned=banned)
    if game is None:  # It was deleted, and the refusal of a masked name is all that is left to undo.
        refusal = decision.undoes.refused_name if decision.undoes else None
        return refusal.delete()[0] if refusal else 0
    concerns = Concern.objects.filter(entry__game=game)
    match action:
        case Action.HIDE | Action.RESTORE:
            hidden = action == Action.HIDE
            ended = Game.objects.filter(pk=game.pk).exclude(status=Status.PLAYING)
            return ended.filter(hidden=not hidden).update(hidden=hidden)
        case Action.MASK | Action.UNMASK:
            return _mask(decision, game)
        case Action.APPROVE:
            return concerns.filter(approval=None).update(approval=decision)
        case _:
            return concerns.filter(approval=decision.undoes).update(approval=None)


def _mask(decision: Decision, game: Game) -> int:
    masked = decision.deed == Action.MASK
    refusal = {"player_id": game.player_id, "name_hash": nicknames.name_hash(game.nickname)}
    if masked:
        decision.refused_name = RefusedName.objects.create(**refusal)
        decision.save(update_fields=["refused_name"])
    else:
        RefusedName.objects.filter(**refusal).delete()
    same_name = nicknames.games_named(game.player_id, game.nickname)
    return same_name.filter(masked=not masked).update(masked=masked)

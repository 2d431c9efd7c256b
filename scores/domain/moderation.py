"""Makes and undoes moderators' decisions about games, players and rooms, one or thousands at a time.

The work is done in short steps. Each step changes its rows, the boards and the log in one transaction, and
skips what was done before. So an action that was interrupted can safely be run again.
"""

from collections.abc import Iterable
from contextlib import nullcontext
from datetime import datetime
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from games.domain import histories, steps
from games.domain.names import folding
from games.domain.rooms import owners
from games.models import Game, Player, Room
from scores.boards import derived
from scores.domain import names_in_use
from scores.domain.effects import BANS, MASKS, OPPOSITES, Batch
from scores.domain.masks import MaskedName
from scores.models import Action, Decision, Entry, EntryReport, Subject


class Name(NamedTuple):
    """A name that a player has now, or had earlier."""

    player_id: int
    nickname: str


Target = Game | Player | Name | MaskedName | Room

BANS_AT_ONCE = 20  # A ban costs several times as much as another decision.
ENTRIES_WITH_THE_DECISION = 200
"""How many of a player's entries change in the transaction of a ban or a mask. The others follow in steps."""


def decide(
    action: Action,
    targets: Iterable[Target],
    moderator: User | None,
    reason: str,
    seen_at: datetime | None = None,
) -> int:
    """Applies the action to each target, logs it, and returns how many targets it changed.

    Banning a game bans its player. Masking a player masks their current name. An approval closes only the
    reports that were raised by `seen_at`, which is when the moderator opened their page.
    """
    drafts: dict[tuple[object, ...], Decision] = {}
    for target in targets:
        draft = _draft(action, target)
        # One ban or mask covers all the games that it is about.
        game_id = None if action in (*BANS, *MASKS) else draft.game_id
        drafts.setdefault((draft.player_id, draft.room_id, draft.name_hash, game_id), draft)
    return _carry_out(list(drafts.values()), moderator, reason, seen_at)


def _draft(action: Action, target: Target) -> Decision:
    """Returns an unsaved decision that applies the action to the target."""
    if isinstance(target, MaskedName):
        return Decision(
            action=action, subject=Subject.PLAYER, player_id=target.player.pk, name_hash=target.name_hash
        )
    if isinstance(target, Room):
        draft = Decision(action=action, subject=Subject.ROOM, room_id=target.pk, room_code=target.code)
    elif isinstance(target, Player):
        draft = Decision(action=action, subject=Subject.PLAYER, player_id=target.pk)
    elif isinstance(target, Name):
        draft = Decision(action=action, subject=Subject.PLAYER, player_id=target.player_id)
    else:
        subject = Subject.PLAYER if action in BANS else Subject.GAME
        draft = Decision(action=action, subject=subject, player_id=target.player_id, game_id=target.pk)
    if action in MASKS:
        name = target.name if isinstance(target, Room) else target.nickname
        draft.name_hash = folding.name_hash(name) if name else ""
    return draft


def can_be_undone(decision: Decision) -> bool:
    """Whether this kind of decision can be undone from the log.

    An undoing, a handover and a change of the word lists cannot. The moderator makes a new decision instead.
    """
    return decision.action in OPPOSITES and decision.undoes_id is None


def undo(decisions: Iterable[Decision], moderator: User | None, reason: str) -> int:
    """Reverses each decision that still stands, the latest first, and returns how many it reversed."""
    drafts = [
        Decision(
            action=OPPOSITES[Action(made.action)],
            subject=made.subject,
            game_id=made.game_id,
            room_id=made.room_id,
            room_code=made.room_code,
            name_hash=made.name_hash,
            undoes_id=made.pk,
        )
        for made in decisions
        if can_be_undone(made)
    ]
    drafts.sort(key=lambda draft: draft.undoes_id or 0, reverse=True)
    return _carry_out(drafts, moderator, reason)


@transaction.atomic
def hand_over(room: Room, tag: str, moderator: User, reason: str) -> bool:
    """Makes the member with that tag the room's owner, and returns whether that changed anything.

    Raises a `Refusal` if no member has that tag.
    """
    # The decision refers to the new owner, and a player must be locked before a room.
    players = derived.lock_players(Player.objects.filter(tag=tag).values_list("pk", flat=True))
    if not owners.hand_over(room, tag):
        return False
    decision = _draft(Action.HAND_OVER, room)
    (decision.player_id,) = players
    _sign(decision, moderator, reason, timezone.now())
    decision.save()
    return True


def log_words(action: Action, words: Iterable[str], moderator: User | None, reason: str = "") -> None:
    """Logs one change of the word lists, if it has any words. Call it in the transaction of that change."""
    lines = "\n".join(words)
    if lines:
        decision = Decision(action=action, subject=Subject.WORDS, words=lines)
        decision.names_to_queue = action == Action.BLOCK
        _sign(decision, moderator, reason, timezone.now())
        decision.save()


def _sign(decision: Decision, moderator: User | None, reason: str, moment: datetime) -> None:
    decision.moderator_id = moderator.pk if moderator else None
    decision.moderator_name = moderator.get_username() if moderator else ""
    decision.reason = reason
    decision.made_at = moment


def _carry_out(
    drafts: list[Decision], moderator: User | None, reason: str, seen_at: datetime | None = None
) -> int:
    """Carries out the drafts in batches, and returns how many of them changed something."""
    # All decisions of one action share their time, which is how they are recognised later.
    now = timezone.now()
    for draft in drafts:
        _sign(draft, moderator, reason, now)
    # Bans get batches of their own, because they must first lock all their players' rooms and deals.
    bans = [draft for draft in drafts if draft.action in BANS]
    others = [draft for draft in drafts if draft.action not in BANS]
    made = 0
    for batch in steps.batches(others):
        made += _take_step(batch, seen_at)
    if bans and others:
        steps.give_way()
    for batch in steps.batches(bans, BANS_AT_ONCE):
        histories.catch_up(*(draft.player_id for draft in batch if draft.player_id))
        made += _take_step(batch, seen_at)
    if any(draft.names_to_queue for draft in drafts):
        names_in_use.queue_after_masking()
    return made


def _take_step(drafts: list[Decision], seen_at: datetime | None) -> int:
    """Carries out one batch in a transaction, and then updates any entries that were too many for it."""
    with transaction.atomic():
        batch = Batch(drafts, seen_at)
        are_bans = drafts[0].action in BANS
        with histories.changing(*batch.players.values()) if are_bans else nullcontext():
            made = sum(batch.carry_out(draft) for draft in drafts)
        stale = _games_to_refresh(drafts)
        at_once = max(len(drafts), ENTRIES_WITH_THE_DECISION)
        derived.refresh(stale[:at_once])
    if stale[at_once:]:
        steps.give_way()
        derived.catch_up(stale[at_once:])
    return made


def _games_to_refresh(drafts: list[Decision]) -> list[int]:
    """Returns the ids of the games whose entries do not reflect these decisions yet.

    Decisions that changed nothing count too, because an earlier attempt may have been interrupted.
    """
    game_ids = {draft.game_id for draft in drafts if draft.game_id}
    banned_ids = {draft.player_id for draft in drafts if draft.action in BANS and draft.player_id}
    masked_ids = {draft.player_id for draft in drafts if draft.action in MASKS and draft.player_id}
    # A mask changes only the entries that have a report or a flag.
    reported = EntryReport.objects.filter(entry__player__in=masked_ids).values("entry")
    return [
        *derived.out_of_date(Entry.objects.filter(game__in=game_ids)),
        *derived.out_of_date(Entry.objects.filter(player__in=banned_ids)),
        *derived.out_of_date(Entry.objects.filter(pk__in=reported)),
    ]

"""What moderators do: to games, players and rooms, one or thousands at a time.

The work goes in short steps. Each changes its rows, the boards and the log in one transaction, and what was
done already is passed over. So an action that was cut off can be run again.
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
    """One of the names that a player has or had."""

    player_id: int
    nickname: str


Target = Game | Player | Name | MaskedName | Room

BANS_AT_ONCE = 20  # A ban costs several times as much as another decision.
ENTRIES_WITH_THE_DECISION = 200
"""So many of a player's entries change in the same transaction as a ban or a mask. The rest follow."""


def decide(
    action: Action,
    targets: Iterable[Target],
    moderator: User | None,
    reason: str,
    seen_at: datetime | None = None,
) -> int:
    """Does the action to each target, and says how many it changed.

    A ban of a game bans its player. A mask of a player masks their current name.
    An approval closes only what was raised by `seen_at`, when the moderator's page was read.
    """
    drafts: dict[tuple[object, ...], Decision] = {}
    for target in targets:
        draft = _draft(action, target)
        # One ban or mask covers all the games that it is about.
        game_id = None if action in (*BANS, *MASKS) else draft.game_id
        drafts.setdefault((draft.player_id, draft.room_id, draft.name_hash, game_id), draft)
    return _carry_out(list(drafts.values()), moderator, reason, seen_at)


def _draft(action: Action, target: Target) -> Decision:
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
    """An undoing, a handover and a change of the word lists cannot: the moderator decides anew."""
    return decision.action in OPPOSITES and decision.undoes_id is None


def undo(decisions: Iterable[Decision], moderator: User | None, reason: str) -> int:
    """Reverses each decision that still stands, the latest first, and logs that."""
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
    """Makes that member the owner, and says whether that changed anything. Anyone else gets a `Refusal`."""
    # The log points at the new owner, whose lock comes before the room's.
    players = derived.lock_players(Player.objects.filter(tag=tag).values_list("pk", flat=True))
    if not owners.hand_over(room, tag):
        return False
    decision = _draft(Action.HAND_OVER, room)
    (decision.player_id,) = players
    _sign(decision, moderator, reason, timezone.now())
    decision.save()
    return True


def log_words(action: Action, words: Iterable[str], moderator: User | None, reason: str = "") -> None:
    """Logs one change of the word lists, unless it has no word. Call it in the change's transaction."""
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
    now = timezone.now()  # The decisions of one bulk action are known by their common time.
    for draft in drafts:
        _sign(draft, moderator, reason, now)
    # Bans go apart, since they lock all their players' rooms and deals before anything else.
    bans = [draft for draft in drafts if draft.action in BANS]
    others = [draft for draft in drafts if draft.action not in BANS]
    made = 0
    for batch in steps.batches(others):
        made += _take_step(batch, seen_at)
    if bans and others:
        steps.give_way()
    for batch in steps.batches(bans, BANS_AT_ONCE):
        made += _take_step(batch, seen_at)
    if any(draft.names_to_queue for draft in drafts):
        names_in_use.queue_after_masking()
    return made


def _take_step(drafts: list[Decision], seen_at: datetime | None) -> int:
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
    """Whether or not the decisions changed anything: an earlier try may have been cut off."""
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

"""Makes the change that each kind of decision stands for, inside the caller's transaction."""

from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from games.domain.names import folding
from games.models import Browser, Game, Member, Player, RefusedName, Room, Status
from scores.boards import derived
from scores.domain import queues
from scores.domain.masks import PlayerNames
from scores.models import Action, Decision, EntryReport, Ground, NameReport, RoomReport, Subject

OPPOSITES = {
    Action.HIDE: Action.RESTORE,
    Action.RESTORE: Action.HIDE,
    Action.BAN: Action.UNBAN,
    Action.UNBAN: Action.BAN,
    Action.MASK: Action.UNMASK,
    Action.UNMASK: Action.MASK,
    Action.SHUT: Action.UNSHUT,
    Action.UNSHUT: Action.SHUT,
    Action.APPROVE: Action.REOPEN,
}
BANS = (Action.BAN, Action.UNBAN)
MASKS = (Action.MASK, Action.UNMASK)
REPORTS: dict[Subject, type[EntryReport | NameReport | RoomReport]] = {
    Subject.GAME: EntryReport,
    Subject.PLAYER: NameReport,
    Subject.ROOM: RoomReport,
}


class Batch:
    """Carries out several unsaved decisions, which are called drafts.

    It first locks the players and rooms that they are about, and reads them afresh. Since the moderator
    opened their list, a merge may have given a game to another player, and any row may have been deleted.
    """

    def __init__(self, drafts: list[Decision], seen_at: datetime | None) -> None:
        self.seen_at = seen_at
        games = Game.objects.filter(pk__in=_ids(drafts, "game_id"))
        undone = Decision.objects.filter(pk__in=_ids(drafts, "undoes_id"))
        self.players = derived.lock_players(
            Player.objects.filter(pk__in=_ids(drafts, "player_id")).values_list("pk", flat=True),
            games.values_list("player", flat=True),
            undone.values_list("player", flat=True),
        )
        self.rooms = self._lock_rooms(drafts)
        self.undone = {made.pk: made for made in undone.select_for_update(no_key=True).order_by("pk")}
        self.undone_already = set(Decision.objects.filter(undoes__in=undone).values_list("undoes", flat=True))
        self.owners = dict(games.values_list("pk", "player"))
        self.names: dict[int, PlayerNames] = {}

    def _lock_rooms(self, drafts: list[Decision]) -> dict[int, Room]:
        """Locks the rooms that the drafts will change, and returns them by id.

        Masking a player changes the rooms that they are in. Rooms must be locked before any game.
        """
        ids = _ids(drafts, "room_id")
        if any(draft.action in MASKS for draft in drafts):
            ids |= set(Member.objects.filter(player__in=self.players).values_list("room", flat=True))
        rooms = Room.objects.filter(pk__in=ids).select_for_update(no_key=True).order_by("pk")
        return {room.pk: room for room in rooms}

    def carry_out(self, draft: Decision) -> bool:
        """Applies the decision, logs it if it changed anything, and returns whether it did."""
        self._point_at_current_subject(draft)
        if draft.undoes and not self._still_stands(draft.undoes):
            return False
        changed = self._apply(draft)
        if changed and draft.pk is None:
            draft.save()
        return changed

    def _point_at_current_subject(self, draft: Decision) -> None:
        """Updates the draft's player, game and room, which may have been merged or deleted since."""
        if draft.undoes_id:
            draft.undoes = self.undone[draft.undoes_id]
            draft.player_id = draft.undoes.player_id
        if draft.game_id in self.owners:
            draft.player_id = self.owners[draft.game_id]
        elif draft.game_id and not draft.undoes_id and draft.action not in BANS:
            draft.player_id = None  # The game was deleted, so there is nothing to decide.
        if draft.game_id not in self.owners or draft.action in BANS:
            draft.game_id = None
        if draft.player_id not in self.players:
            draft.player_id = None
        if draft.room_id not in self.rooms:
            draft.room_id = None

    def _still_stands(self, made: Decision) -> bool:
        """Whether the decision has been neither undone nor replaced by a later one about the same thing."""
        if made.pk in self.undone_already:
            return False
        if made.action == Action.APPROVE or not (made.player_id or made.room_id):
            return True
        if made.room_id:
            matter = Q(room=made.room_id, name_hash=made.name_hash)
        elif made.action in (*BANS, *MASKS):
            matter = Q(player=made.player_id, name_hash=made.name_hash)
        else:
            matter = Q(game=made.game_id)
        pair = [made.action, OPPOSITES[Action(made.action)]]
        later = Decision.objects.filter(matter, action__in=pair, pk__gt=made.pk)
        # After a merge, the site itself logs the same ban again.
        carried_over = Q(action=made.action, moderator_name="")
        # With `undoes=None` in the query, SQLite would choose that column's index and read the whole log.
        links = later.exclude(carried_over).values_list("undoes", "undone_by")
        a_later_decision_stands = any(not undoes and not undone_by for undoes, undone_by in links)
        return not a_later_decision_stands

    def _apply(self, draft: Decision) -> bool:
        """Makes the change that the decision's action calls for, and returns whether anything changed."""
        match draft.action:
            case Action.HIDE | Action.RESTORE:
                ended = Game.objects.exclude(status=Status.PLAYING)
                return _switch(ended, draft.game_id, hidden=draft.action == Action.HIDE)
            case Action.BAN | Action.UNBAN:
                return _switch_ban(draft)
            case Action.SHUT | Action.UNSHUT:
                return _switch_room(draft, shut=draft.action == Action.SHUT)
            case Action.MASK | Action.UNMASK if draft.subject == Subject.ROOM:
                return self._mask_room(draft)
            case Action.MASK | Action.UNMASK:
                return self._mask_player(draft)
            case Action.REOPEN:
                reports = REPORTS[Subject(draft.subject)].objects
                return reports.filter(approval=draft.undoes).update(approval=None) > 0
            case _:
                return self._approve(draft)

    def _mask_room(self, draft: Decision) -> bool:
        """Masks or unmasks the room's name, unless the room has been renamed since the moderator saw it."""
        name = self.rooms[draft.room_id].name if draft.room_id else ""
        if not name or folding.name_hash(name) != draft.name_hash:
            return False
        return _switch_room(draft, masked=draft.action == Action.MASK)

    def _mask_player(self, draft: Decision) -> bool:
        """Masks or unmasks one of a player's names.

        A masked name is also refused to everyone from then on.
        """
        masked = draft.action == Action.MASK
        if not (draft.player_id and draft.name_hash):
            # The player has deleted their data, so all that is left to undo is the refusal of the name.
            if masked or not (draft.undoes and draft.undoes.refused_name_id):
                return False
            deleted, _by_model = RefusedName.objects.filter(pk=draft.undoes.refused_name_id).delete()
            return deleted > 0

        if draft.player_id not in self.names:
            self.names[draft.player_id] = PlayerNames(self.players[draft.player_id])
        changed = self.names[draft.player_id].set_masked(draft.name_hash, masked)
        refusals = RefusedName.objects.filter(player=draft.player_id, name_hash=draft.name_hash)
        if not masked:
            deleted, _by_model = refusals.delete()
            return changed or deleted > 0
        if changed or not refusals.exists():
            draft.refused_name = refusals.create(player_id=draft.player_id, name_hash=draft.name_hash)
            draft.names_to_queue = True
        return draft.refused_name is not None

    def _approve(self, draft: Decision) -> bool:
        """Closes the open reports that the moderator has seen, and returns whether there were any."""
        self._store_doubt_as_report(draft)
        reports = _open_reports(draft)
        if self.seen_at:
            reports = reports.filter(raised_at__lte=self.seen_at)
        if not reports.exists():
            return False
        draft.save()
        reports.update(approval=draft)
        return True

    def _store_doubt_as_report(self, draft: Decision) -> None:
        """Stores a report for a doubtful name, so that there is a row to remember its approval."""
        doubt = {"ground": Ground.DOUBTFUL, "raised_at": self.seen_at or draft.made_at}
        if draft.subject == Subject.ROOM and draft.room_id:
            for room in queues.doubtful_rooms().filter(pk=draft.room_id):
                RoomReport.objects.create(room=room, name=room.name, **doubt)
        if draft.subject == Subject.PLAYER and draft.player_id:
            for player in queues.doubtful_players().filter(pk=draft.player_id):
                name = player.nickname
                NameReport.objects.create(
                    player=player, name=name, name_hash=folding.name_hash(name), **doubt
                )


def _open_reports(draft: Decision) -> QuerySet[Any]:
    if draft.subject == Subject.ROOM:
        return queues.open_room_reports().filter(room=draft.room_id)
    if draft.subject == Subject.PLAYER:
        return queues.open_name_reports().filter(player=draft.player_id)
    return EntryReport.objects.filter(entry__game=draft.game_id, approval=None)


def _ids(drafts: list[Decision], field: str) -> set[int]:
    return {getattr(draft, field) for draft in drafts} - {None}


def _switch(rows: QuerySet[Any], pk: int | None, **value: bool) -> bool:
    """Sets one field of a row, and returns whether it had another value before."""
    return rows.filter(pk=pk).exclude(**value).update(**value) > 0


def _switch_ban(draft: Decision) -> bool:
    """Bans or unbans the player. A new ban binds every browser that they are signed in to."""
    changed = _switch(Player.objects.all(), draft.player_id, banned=draft.action == Action.BAN)
    if changed:
        Browser.objects.filter(player=draft.player_id, came_after_ban=True).update(came_after_ban=False)
    return changed


def _switch_room(draft: Decision, **value: bool) -> bool:
    """Sets one field of the draft's room. If that changes it, the room's open pages are told."""
    changed = _switch(Room.objects.all(), draft.room_id, **value)
    if changed and draft.room_id:
        Room.objects.touch(draft.room_id)
    return changed

"""The questions that ask for confirmation before an action in a room that cannot simply be taken back."""

from django.utils.translation import gettext as _

from games.display.names import isolated
from games.domain.refusals import Unconfirmed
from games.domain.rooms import owners, rights
from games.models import Game, Member, Player, Room, Status


def ask_before_leaving(room: Room, player: Player) -> None:
    """Raises `Unconfirmed` if leaving would lose something that joining again does not bring back."""
    member = rights.member_of(room, player)
    if member is None:
        return
    losses = _losses_by_going(member)
    if room.locked and _has_company(member):
        losses.append(_("The room is locked, so you cannot come back."))
    if losses:
        question = _("Leave the room as %(name)s?") % {"name": isolated(member.shown_name)}
        raise Unconfirmed(" ".join(losses), question=question, answer=_("Leave the room"))


def ask_before_removing(room: Room, tag: str) -> None:
    """Raises `Unconfirmed`, unless that member has gone already."""
    member = room.members.present().filter(player__tag=tag).first()
    if member is None:
        return
    name = {"name": isolated(member.shown_name)}
    losses = [_("%(name)s will stay out until you let them back.") % name, *_lost_game(member)]
    if room.rounds.filter(decided=False, games__player=member.player_id).exists():
        losses.append(_("Their result in this round will be struck."))
    raise Unconfirmed(" ".join(losses), question=_("Remove %(name)s?") % name, answer=_("Remove"))


def ask_before_opening_the_results() -> None:
    """Raises `Unconfirmed` for a class that is to become a room of friends."""
    message = _(
        "Everyone who has the code will see all results, down to the last place, also those of past rounds. "
        "Pupils will go by their own nicknames, and the names that you gave them will be lost."
    )
    raise Unconfirmed(
        message, question=_("Make it a room for friends?"), answer=_("Show everyone all results")
    )


def losses_by_deleting(player: Player) -> list[tuple[Room, list[str]]]:
    """Returns the rooms where deleting the player's data would end a game or leave a class with no owner."""
    members = player.memberships.present().select_related("room", "player")
    playing = player.games.filter(status=Status.PLAYING).values("deal__room")
    classes = [each for each in members.filter(is_owner=True) if each.room.traits.depends_on_its_owner]
    concerned = dict.fromkeys([*classes, *members.filter(room__in=playing)])
    return [(member.room, _losses_by_going(member)) for member in concerned]


def _losses_by_going(member: Member) -> list[str]:
    losses = _lost_game(member)
    if not _has_company(member):
        losses.append(_("You are the last member, so the room and its results will be gone."))
    elif member.is_owner and (successor := owners.next_owner_of(member.room)):
        losses.append(_("%(name)s will own the room.") % {"name": isolated(successor.shown_name)})
    elif member.is_owner:
        losses.append(
            _(
                "It will have no owner until a moderator gives it one, even if you come back. "
                "To avoid that, hand it over first."
            )
        )
    return losses


def _lost_game(member: Member) -> list[str]:
    running = Game.objects.filter(player=member.player_id, deal__room=member.room_id, status=Status.PLAYING)
    words = _("The game that %(name)s has under way will end where it stands.")
    return [words % {"name": isolated(member.shown_name)}] if running.exists() else []


def _has_company(member: Member) -> bool:
    return member.room.members.filter(left=False).exclude(pk=member.pk).exists()

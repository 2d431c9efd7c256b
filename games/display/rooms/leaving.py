"""What someone is told before they leave a room."""

from django.utils.translation import gettext as _

from games.display.names import isolated
from games.domain.rooms import owners
from games.models import Player, Room


def losses_by_leaving(room: Room, player: Player) -> list[str]:
    """Whatever joining again would not undo, each as a sentence."""
    losses = []
    if not room.members.filter(left=False).exclude(player=player).exists():
        losses.append(_("You are the last member, so the room and its results will be gone."))
    elif room.locked:
        losses.append(_("The room is locked, so you cannot come back."))
    heir = owners.heir_of(room)
    if heir and heir.player and room.members.filter(player=player, is_owner=True).exists():
        losses.append(_("%(name)s will own the room.") % {"name": isolated(heir.player.public_nickname)})
    return losses

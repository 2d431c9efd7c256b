"""The private link, which carries a player to another browser."""

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from games.domain.players import keys, locks
from games.domain.refusals import Conflict
from games.models import Browser, Player
from scores.domain import merging

NO_LINK = "none"


def version(player: Player) -> str:
    """Names the link that the player has now, without giving it away."""
    return str(player.links.aggregate(newest=Max("pk"))["newest"] or NO_LINK)


@transaction.atomic
def replace(player: Player, *, replacing: str = "", signing_out: QuerySet[Browser] | None = None) -> str:
    """A new link's token, which ends the old link.

    With a `version` in `replacing`, raises `Conflict` if the link has changed since:
    so an old page cannot end a link that has just been saved.
    """
    locks.lock_player(player.pk)
    if replacing and replacing != version(player):
        raise Conflict(
            _("A link has been made since that page was opened. It still works, and nothing was changed.")
        )
    token = keys.new_key()
    player.links.all().delete()
    player.links.create(token_hash=keys.hashed(token))
    if signing_out is not None:
        signing_out.delete()
    return token


def owner_of(token: str) -> Player | None:
    return Player.objects.filter(links__token_hash=keys.hashed(token)).first()


def leave_behind(visitor: Player, browsers: QuerySet[Browser], owner: Player) -> None:
    """Hands these browsers of the visitor's to the link's owner. The visitor's games stay as they are."""
    merging.carry_ban(visitor, owner)
    with transaction.atomic():
        locks.lock_both(visitor.pk, owner.pk)
        browsers.update(player=owner)

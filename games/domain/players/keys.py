"""A player's key, which opens their games in any browser until they replace it."""

from textwrap import wrap

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.domain import typed_codes
from games.domain.players import locks, tokens
from games.domain.refusals import Conflict
from games.models import Browser, DeviceLink, KeyOffer, Player
from games.models.ids import KEY_LENGTH, new_key

NO_KEY = "none"
GROUP = 4


def version(player: Player) -> str:
    """Names the key that the player has now, without giving it away."""
    return str(player.keys.aggregate(newest=Max("pk"))["newest"] or NO_KEY)


@transaction.atomic
def replace(player: Player, *, replacing: str = "", signing_out: QuerySet[Browser] | None = None) -> str:
    """A new key. It ends the old one, and the links that whoever had that may have made.

    With a `version` in `replacing`, raises `Conflict` if the key has changed since:
    so an old page cannot end a key that has just been saved.
    """
    locks.lock_player(player.pk)
    if replacing and replacing != version(player):
        raise Conflict(
            _("A key has been made since that page was opened. It still works, and nothing was changed.")
        )
    key = new_key()
    player.keys.all().delete()
    player.device_links.all().delete()
    player.keys.create(key_hash=tokens.hashed(key))
    if signing_out is not None:
        signing_out.delete()
    return key


def written(key: str) -> str:
    return "-".join(wrap(key.upper(), GROUP))


def read(typed: str) -> str | None:
    return typed_codes.read(typed, KEY_LENGTH)


def owner_of(key: str) -> Player | None:
    """The token of a private link that was saved from release 1.0 or 2.0 is a key too."""
    return Player.objects.filter(keys__key_hash=tokens.hashed(key)).first()


def unused_links(player: Player) -> QuerySet[DeviceLink]:
    """Those that would still let a browser in."""
    return player.device_links.filter(used_by=None, expires_at__gt=timezone.now())


def has_no_way_back(player: Player) -> bool:
    """They have games or rooms, and no key that would open those in a browser that has forgotten them."""
    return not player.keys.exists() and (player.games.exists() or player.memberships.present().exists())


def is_on_offer(player: Player) -> bool:
    return player.key_offer != KeyOffer.OVER and has_no_way_back(player)


def count_offer(player_id: int) -> None:
    """Call it in an action that leads to the offer. Whoever comes that way again has passed it by."""
    is_first = Player.objects.filter(pk=player_id, key_offer=KeyOffer.AHEAD).update(key_offer=KeyOffer.MADE)
    if not is_first:
        end_offer(player_id)


def end_offer(player_id: int) -> None:
    Player.objects.filter(pk=player_id).update(key_offer=KeyOffer.OVER)

"""Makes and reads a player's key, which signs them in on any browser until they replace it."""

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
    """Returns a value that changes whenever the player's key does, and that reveals nothing of the key."""
    return str(player.keys.aggregate(newest=Max("pk"))["newest"] or NO_KEY)


@transaction.atomic
def replace(player: Player, *, replacing: str = "", signing_out: QuerySet[Browser] | None = None) -> str:
    """Makes a new key and returns it. The old key and all of the player's links stop working.

    `replacing` is the `version` that the form's page showed. If the key has changed since, it raises
    `Conflict`, so that an old page cannot end a key that has just been saved. The browsers in `signing_out`
    are signed out.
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
    """Returns the key as it is shown to its player: in capitals, and in groups of four."""
    return "-".join(wrap(key.upper(), GROUP))


def read(typed: str) -> str | None:
    """Returns the key that is found in typed or pasted text, or None."""
    return typed_codes.read(typed, KEY_LENGTH)


def owner_of(key: str) -> Player | None:
    """Returns the player who has this key. A link that was saved from release 1.0 or 2.0 is a key too."""
    return Player.objects.filter(keys__key_hash=tokens.hashed(key)).first()


def unused_links(player: Player) -> QuerySet[DeviceLink]:
    """Returns the player's links that would still let a browser in."""
    return player.device_links.filter(used_by=None, expires_at__gt=timezone.now())


def has_no_way_back(player: Player) -> bool:
    """Whether the player has games or rooms, but no key with which to return to them after signing out."""
    return not player.keys.exists() and (player.games.exists() or player.memberships.present().exists())


def is_on_offer(player: Player) -> bool:
    """Whether the site should offer the player a key."""
    return player.key_offer != KeyOffer.OVER and has_no_way_back(player)


def count_offer(player_id: int) -> None:
    """Records that the player is about to be offered a key.

    Call it in an action that leads to the offer. The second call ends the offer, since they have ignored it.
    """
    is_first = Player.objects.filter(pk=player_id, key_offer=KeyOffer.AHEAD).update(key_offer=KeyOffer.MADE)
    if not is_first:
        end_offer(player_id)


def end_offer(player_id: int) -> None:
    """Makes the site stop offering the player a key."""
    Player.objects.filter(pk=player_id).update(key_offer=KeyOffer.OVER)

"""Makes and uses the links that sign a player in on another device.

A link lets in one browser, and works for ten minutes.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.domain.players import keys, locks, tokens
from games.domain.refusals import Refusal
from games.models import Browser, DeviceLink, Player
from scores.domain import merging

LIFETIME = timedelta(minutes=10)
MOST_LINKS = 20


class LinkIsSpent(Refusal):
    """The link has been used, has expired, or never existed."""

    status = 404

    def __init__(self) -> None:
        super().__init__(
            _(
                "This link is used up, too old or incomplete. "
                "A link works once, within ten minutes, and ends when its player signs out. "
                "Make a new one on the device that has your games, or type your key."
            )
        )


@transaction.atomic
def make(player: Player) -> str:
    """Makes a link and returns its token. If the player then has over `MOST_LINKS`, the oldest is deleted."""
    locks.lock_player(player.pk)
    token = tokens.new_token()
    player.device_links.create(token_hash=tokens.hashed(token), expires_at=timezone.now() + LIFETIME)
    surplus = list(player.device_links.order_by("-pk").values_list("pk", flat=True)[MOST_LINKS:])
    player.device_links.filter(pk__in=surplus).delete()
    return token


def find(token: str) -> DeviceLink | None:
    """Returns the link with that token, whether it has been used or not, or None if it has expired."""
    live = DeviceLink.objects.filter(expires_at__gt=timezone.now())
    return live.filter(token_hash=tokens.hashed(token)).select_related("player", "used_by").first()


def use(link: DeviceLink, browser: Browser) -> None:
    """Reserves the link for this browser. Raises `LinkIsSpent` if another browser has used it first."""
    is_free = Q(used_by=None) | Q(used_by=browser)
    if not DeviceLink.objects.filter(is_free, pk=link.pk).update(used_by=browser):
        raise LinkIsSpent


def clear_expired() -> None:
    DeviceLink.objects.filter(expires_at__lte=timezone.now()).delete()


def merge_into(visitor: Player, owner: Player) -> None:
    """Merges the browser's player into the owner of a key or a link.

    If only the owner is banned, the visitor's browsers come to that ban afterwards, and can still sign out.
    """
    if owner.banned and not visitor.banned:
        visitor.browsers.update(came_after_ban=True)
    merging.merge(visitor, owner)


def leave_behind(
    visitor: Player, browsers: QuerySet[Browser], owner: Player, *, is_bound_by_ban: bool
) -> None:
    """Makes this browser forget the visitor, and play as the owner of a key or a link.

    The visitor's games stay. If the visitor's ban binds the browser, the ban passes to the owner.
    """
    if is_bound_by_ban:
        merging.carry_ban(visitor, owner)
    with transaction.atomic():
        visitor, owner = locks.lock_both(visitor.pk, owner.pk)
        keys.unused_links(visitor).delete()  # Signing out does the same.
        browsers.update(player=owner, came_after_ban=owner.banned and not is_bound_by_ban)

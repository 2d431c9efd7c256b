"""Hourly limits, counted in the database so that they hold across workers and machines."""

import ipaddress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.domain.refusals import RateLimited
from games.models import Player, RateCounter

WINDOW = timedelta(hours=1)
PLAYERS_PER_ADDRESS = 20
WRONG_CODES_PER_ADDRESS = 400  # A class of a hundred can all mistype three times.


def spend(action: str, limit: int, player: Player, address: str) -> None:
    """Counts one action towards the player's and the address's hourly limit, or raises `RateLimited`.

    Call it in the action's transaction, so that an action which is refused later is not counted. A limit of 0
    means that there is none.
    """
    if limit:
        _count(f"{action} by {player.tag}", limit)
        _count(f"{action} from {network_of(address)}", limit * PLAYERS_PER_ADDRESS)


def refuse_after_many_wrong_codes(address: str) -> None:
    """Raises `RateLimited` if this address has tried too many wrong codes or keys within an hour.

    Call it before revealing whether a code is right. Otherwise the limit would not slow down guessing.
    """
    now = timezone.now()
    spent = RateCounter.objects.filter(key=_key(_wrong_codes(address)), count__gte=WRONG_CODES_PER_ADDRESS)
    expires_at = spent.filter(expires_at__gt=now).values_list("expires_at", flat=True).first()
    if expires_at:
        raise RateLimited(expires_at - now)


@transaction.atomic
def count_wrong_code(address: str) -> None:
    _count(_wrong_codes(address), WRONG_CODES_PER_ADDRESS)


def _wrong_codes(address: str) -> str:
    return f"wrong code from {network_of(address)}"


def network_of(address: str) -> str:
    """Returns the IPv4 address itself, or an IPv6 address's /64 network, which one household usually has."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv4Address):
        return str(parsed)
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


@transaction.atomic(savepoint=False)
def clear_expired() -> None:
    expired = RateCounter.objects.filter(expires_at__lte=timezone.now())
    RateCounter.objects.filter(pk__in=expired.select_for_update(skip_locked=True).values("pk")).delete()


def _count(name: str, limit: int) -> None:
    now = timezone.now()
    counter, _ = RateCounter.objects.select_for_update().get_or_create(
        key=_key(name), defaults={"count": 0, "expires_at": now + WINDOW}
    )
    if counter.expires_at <= now:
        counter.count, counter.expires_at = 0, now + WINDOW
    if counter.count >= limit:
        raise RateLimited(counter.expires_at - now)
    counter.count += 1
    counter.save()


def _key(name: str) -> str:
    return salted_hmac("games.throttle", name, algorithm="sha256").hexdigest()

"""Points as the pages say them."""

from collections.abc import Sequence
from math import floor

from django.utils.translation import gettext as _
from django.utils.translation import ngettext


def in_words(count: int) -> str:
    return ngettext("%(points)s point", "%(points)s points", count) % {"points": count}


def loss_in_words(loss: float) -> str:
    return in_words(round(loss)) if loss >= 1 else _("less than a point")


def whole_shares(values: Sequence[float], total: int) -> list[int]:
    """Rounds up those with the largest remainders and the others down, so that they add up to `total`."""
    shares = [floor(value) for value in values]
    by_remainder = sorted(range(len(values)), key=lambda index: shares[index] - values[index])
    for index in by_remainder[: total - sum(shares)]:
        shares[index] += 1
    return shares

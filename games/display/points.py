"""Points as the pages say them."""

from decimal import ROUND_HALF_UP, Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext


def in_words(count: int) -> str:
    return ngettext("%(points)s point", "%(points)s points", count) % {"points": count}


def in_tenths(points: float) -> Decimal:
    """Rounds to one decimal as at school, with a half going up whatever the float's last bits say."""
    return Decimal(f"{points:.9f}").quantize(Decimal("0.1"), ROUND_HALF_UP)


def loss_in_words(price: Decimal) -> str:
    """Words the price of a mistake, which is in tenths of a point."""
    if not price:
        return _("less than a tenth of a point")
    if price == int(price):
        return in_words(int(price))
    return _("%(tenths)s points") % {"tenths": number_format(price)}

"""A place, as a reader says it."""

from django.contrib.humanize.templatetags import humanize
from django.utils.translation import get_language


def ordinal(number: int) -> str:
    """11th in English, and 11. in Czech."""
    return f"{number}." if get_language() == "cs" else str(humanize.ordinal(number))

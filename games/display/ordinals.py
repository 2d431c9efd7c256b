"""Writes a place as an ordinal number."""

from django.contrib.humanize.templatetags import humanize
from django.utils.translation import get_language


def ordinal(number: int) -> str:
    """Returns "11th" in English and "11." in Czech."""
    return f"{number}." if get_language() == "cs" else str(humanize.ordinal(number))

"""Puts a name into plain text, such as a title or a message, where HTML's <bdi> cannot be used."""

from unicodedata import bidirectional

RIGHT_TO_LEFT = {"R", "AL", "AN"}


def isolated(name: str) -> str:
    """Wraps a right-to-left name in marks that keep it from reordering the text around it.

    Any other name is returned unchanged.
    """
    if any(bidirectional(character) in RIGHT_TO_LEFT for character in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name

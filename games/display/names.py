"""A name in text that cannot hold <bdi>, such as a title, a message or what Share sends."""

from unicodedata import bidirectional

RIGHT_TO_LEFT = {"R", "AL", "AN"}


def isolated(name: str) -> str:
    """A name that is written right to left must not move what follows it. Any other stays as it is."""
    if any(bidirectional(character) in RIGHT_TO_LEFT for character in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name

"""Whose name could be taken for someone else's, so that a list must show their tag beside it."""

from collections import Counter
from collections.abc import Iterable

from games.domain.names.folding import fold
from games.domain.names.lookalikes import letters_like


def namesakes(names: Iterable[str]) -> set[str]:
    """Given one name for each person, as the list shows it: those that look like another person's."""
    people = [(name, likeness(name)) for name in names]
    bearers = Counter(look for _name, look in people)
    return {name for name, look in people if bearers[look] > 1}


def likeness(name: str) -> str:
    """The name without case and accents, and with Latin letters for those that only look like them."""
    folded = fold(name)
    if folded.isascii():
        return folded
    letters = []
    for character in name:
        plain = fold(character)
        letters.append(plain if plain.isascii() else min(letters_like(character), default=plain))
    return "".join(letters)

"""Finds the names in a list that could be mistaken for each other, so that it can show tags beside them."""

from collections import Counter
from collections.abc import Iterable

from games.domain.names.folding import fold
from games.domain.names.lookalikes import letters_like


def namesakes(names: Iterable[str]) -> set[str]:
    """Returns those of the names that look like another of them. Give it one name for each person."""
    people = [(name, likeness(name)) for name in names]
    bearers = Counter(look for _name, look in people)
    return {name for name, look in people if bearers[look] > 1}


def likeness(name: str) -> str:
    """Returns a form of the name that is the same for all names that look alike.

    It has no case or accents, and Latin letters replace those that only look Latin.
    """
    folded = fold(name)
    if folded.isascii():
        return folded
    letters = []
    for character in name:
        plain = fold(character)
        letters.append(plain if plain.isascii() else min(letters_like(character), default=plain))
    return "".join(letters)

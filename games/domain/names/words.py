"""Judges a name by the moderators' two lists: the blocked words and the allowed names."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

import regex

from games.domain.names.folding import WORDS
from games.domain.names.matching import Judgement, Reading
from games.models import AllowedName, BlockedWord
from games.models.names import BEGINNING, BEGINNING_LENGTH

PARTS = regex.compile(rf"{WORDS.pattern}|\p{{S}}")


def judge(name: str) -> Judgement:
    """Returns whether the blocked words refuse the name, make it doubtful, or let it pass.

    It fetches only the few words that begin like some part of the name, however long the list is.
    """
    reading = Reading(name)
    in_force = BlockedWord.objects.filter(in_force=True).order_by()
    likely = in_force.alias(beginning=BEGINNING).filter(beginning__in=reading.beginnings())
    return max((judgement for _, judgement in _judgements(name, reading, likely)), default=Judgement.FINE)


def refused_among(names: Iterable[str], words: Iterable[BlockedWord]) -> dict[str, BlockedWord]:
    """Returns those of the names that these words refuse, each with a word that refuses it."""
    by_beginning = defaultdict(list)
    for word in words:
        by_beginning[word.folded[:BEGINNING_LENGTH]].append(word)
    refused = {}
    for name in names:
        reading = Reading(name)
        likely = [word for beginning in reading.beginnings() for word in by_beginning.get(beginning, [])]
        for word, judgement in _judgements(name, reading, likely):
            if judgement is Judgement.REFUSED:
                refused[name] = word
    return refused


def allowed_key(name: str) -> str:
    """Returns the value for `AllowedName.key`.

    It keeps the accents, because they are all that tells the name Mộng from the word mong.
    """
    return " ".join(PARTS.findall(unicodedata.normalize("NFC", name.casefold())))


def is_allowed(name: str) -> bool:
    return AllowedName.objects.filter(key=allowed_key(name)).exists()


def _judgements(
    name: str, reading: Reading, words: Iterable[BlockedWord]
) -> Iterator[tuple[BlockedWord, Judgement]]:
    """Yields each word that is found in the name, with its judgement once allowed names are excused."""
    caught = [word for word in words if reading.judgement(word)]
    if not caught:
        return
    allowed, rest = _split_off_allowed(name)
    for word in caught:
        # An allowed name excuses the word only inside itself, and not in the rest of the nickname.
        is_excused = any(part.judgement(word) for part in allowed)
        parts = rest if is_excused else [reading]
        yield word, max(part.judgement(word) for part in parts)


def _split_off_allowed(name: str) -> tuple[list[Reading], list[Reading]]:
    """Returns the allowed names that stand in this name as whole words, and the pieces around them."""
    parts = list(PARTS.finditer(name))
    spans = [(first.start(), last.end()) for index, first in enumerate(parts) for last in parts[index:]]
    keys = {(start, end): allowed_key(name[start:end]) for start, end in spans}
    known = set(AllowedName.objects.filter(key__in=set(keys.values())).values_list("key", flat=True))
    allowed, rest = [], []
    position = 0
    for start, end in spans:
        if keys[start, end] in known:
            allowed.append(Reading(name[start:end]))
            rest.append(Reading(name[position:start]))
            position = max(position, end)
    return allowed, [*rest, Reading(name[position:])]

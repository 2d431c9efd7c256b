"""Finds and queues the names that were already in use when a word was blocked or a name was masked.

The search can take seconds on a large site, so it runs after the decision's own transaction. Until it is
done, the decision is marked with `names_to_queue`.
"""

from collections.abc import Collection, Iterable, Iterator

from django.db.models import Model, Q, QuerySet

from games.domain import steps
from games.domain.names.folding import STAR, bare, fold_blocked_word, name_hash, whole_words
from games.domain.names.words import refused_among
from games.models import BlockedWord, Game, Member, Player, Room
from scores.domain import flags, masks
from scores.models import Action, Decision, Ground

NAMES_IN_A_PAGE = 20_000  # The query for each page scans the whole table, so the pages are large.
NEWEST_READ_CLOSELY = 1000
"""Looking for disguised words is slow, so it is done only in this many of the newest names of each kind."""
MOST_WORDS_TO_NARROW_BY = 20


def queue_after_blocking(words: Iterable[BlockedWord] = ()) -> dict[str, BlockedWord]:
    """Queues the players and rooms whose names are refused by these words, or by any newly blocked word.

    Returns those names, each with a word that refuses it.
    """
    pending = Decision.objects.filter(action=Action.BLOCK, names_to_queue=True)
    words_by_decision = dict(pending.values_list("pk", "words"))
    folded = {fold_blocked_word(word) for lines in words_by_decision.values() for word in lines.splitlines()}
    caught = caught_by(list({*words, *BlockedWord.objects.filter(folded__in=folded, in_force=True)}))
    flags.flag_names(caught)
    pending.filter(pk__in=words_by_decision).update(names_to_queue=False)
    return caught


def queue_after_masking() -> None:
    """Queues the players who use a name that has just been masked for someone else, in any spelling."""
    pending = Decision.objects.filter(action=Action.MASK, names_to_queue=True)
    hashes_by_decision = dict(pending.values_list("pk", "name_hash"))
    hashes = set(hashes_by_decision.values()) - {""}
    if hashes:
        flags.flag_players(_spellings_in_use(hashes, pending), Ground.MASKED)
    pending.filter(pk__in=hashes_by_decision).update(names_to_queue=False)


def _spellings_in_use(hashes: set[str], decisions: QuerySet[Decision]) -> set[str]:
    """Returns the unmasked names of players and games that have one of these hashes."""
    masked = masks.masked_names(Player.objects.filter(pk__in=decisions.values("player")))
    known = {name.name_hash: name.nickname for name in masked}
    letters = [bare(known.get(hashed, "")) for hashed in hashes]
    return {
        name
        for rows, field in _places_of_nicknames()
        for name in _names_with_letters(rows, field, letters)
        if name_hash(name) in hashes
    }


def _places_of_nicknames() -> list[tuple[QuerySet[Model], str]]:
    """Returns the rows that show a player's unmasked name, each with the field that holds it."""
    return [
        (Player.objects.filter(masked=False), "nickname"),
        (Game.objects.filter(masked=False), "nickname"),
        (Member.objects.filter(masked=False).exclude(name=""), "name"),
    ]


def caught_by(words: list[BlockedWord]) -> dict[str, BlockedWord]:
    """Returns the unmasked names of players, games and rooms that these words refuse, each with its word.

    The newest names are searched for disguises too. An older name is found if it spells the word plainly.
    """
    if not words:
        return {}
    places = [*_places_of_nicknames(), (Room.objects.filter(masked=False), "name")]
    names = {name for rows, field in places for name in _candidates(rows, field, words)}
    return refused_among(sorted(names), words)


def _candidates(rows: QuerySet[Model], field: str, words: list[BlockedWord]) -> Iterator[str]:
    """Yields the newest names, and all others that spell one of the words plainly."""
    yield from rows.values_list(field, flat=True).order_by("-pk")[:NEWEST_READ_CLOSELY]

    plain = {word.folded for word in words}
    stems = tuple(folded.removesuffix(STAR) for folded in plain if folded.endswith(STAR))
    for name in _names_with_letters(rows, field, [folded.replace(STAR, "") for folded in plain]):
        if any(run in plain or run.startswith(stems) for run in whole_words(name)):
            yield name


def _names_with_letters(rows: QuerySet[Model], field: str, words: Collection[str]) -> Iterator[str]:
    """Yields, once each, every name that has all the letters of one of these folded words.

    With many words, or an empty one, the database cannot narrow the search, and all names are yielded.
    """
    if len(words) <= MOST_WORDS_TO_NARROW_BY and all(words):
        each = [Q(*((f"folded_{field}__contains", letter) for letter in set(word))) for word in words]
        rows = rows.filter(Q(*each, _connector=Q.OR))
    distinct = rows.order_by(field).values_list(field, named=True).distinct()
    return (name for (name,) in steps.in_pages(distinct, NAMES_IN_A_PAGE))

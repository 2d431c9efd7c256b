"""Finds what a moderator types or pastes into a search box. Every word must match, in any order."""

from collections.abc import Callable

import regex
from django.db.models import Q, QuerySet

from games.domain.names import folding
from games.models import Game, Member, Player, Room

MOST_WORDS = 12
ID_IN_A_LINK = regex.compile(r"(?:/games/|/players/|/rooms/|around=)(\w+)")
# A word begins and ends with something other than punctuation. Inside, it may have some: O'Neil, Jan-Eva.
WORD = regex.compile(r"\P{P}(?:[^,;#]*\P{P})?")
SHORTEST_PART_OF_A_CODE = 4


def words_of(typed: str) -> list[str]:
    """Returns the folded words of a search, without the quotes, commas and other punctuation around them.

    A pasted link gives the id in it, and `Řehoř #mxpsr6` gives a name and a tag. The `***` of a masked name
    is dropped too. A search that is nothing but punctuation is kept, since a name can be so as well.
    """
    pieces = folding.fold(typed).split()
    words: list[str] = []
    for piece in pieces:
        link = ID_IN_A_LINK.search(piece)
        words += [link[1]] if link else WORD.findall(piece)
    return (words or pieces)[:MOST_WORDS]


def finds(words: list[str], name: str) -> bool:
    """Whether a search for these words finds this name."""
    return bool(words) and all(word in folding.fold(name) for word in words)


def games(words: list[str]) -> QuerySet[Game]:
    """Finds games by the name that they were played under, by their id, or by their player's tag."""
    return Game.objects.filter(
        _each(words, lambda word: Q(folded_nickname__contains=word) | Q(slug=word) | Q(player__tag=word))
    )


def players_now(words: list[str]) -> QuerySet[Player]:
    """Finds players by their current name or their tag."""
    return Player.objects.filter(_each(words, lambda word: Q(folded_nickname__contains=word) | Q(tag=word)))


def _pupils(words: list[str]) -> QuerySet[Member]:
    """Finds the members of classes by their name in the class, or by their player's tag."""
    by_name_or_tag = _each(words, lambda word: Q(folded_name__contains=word) | Q(player__tag=word))
    return Member.objects.filter(by_name_or_tag, player__isnull=False).exclude(name="")


def player_ids(words: list[str]) -> QuerySet[Player, object]:
    """Finds the ids of players by their current name, their tag, any game of theirs, or a name in a class."""
    on_games, in_classes = games(words).values("player"), _pupils(words).values("player")
    return players_now(words).values("pk").union(on_games, in_classes)


def rooms(words: list[str]) -> QuerySet[Room]:
    """Finds rooms by their name, their code, or one of their members."""
    is_found = Q(player__in=players_now(words)) | Q(pk__in=_pupils(words))
    of_members = Member.objects.filter(is_found, left=False).values("room")
    by_name_or_code = _each(words, lambda word: Q(folded_name__contains=word) | _in_code("code", word))
    return Room.objects.filter(by_name_or_code | code_is("code", words) | Q(pk__in=of_members))


def code_is(field: str, words: list[str]) -> Q:
    """Returns the condition that the field is the room's code that the words spell, however it is spaced."""
    code = "".join(words).replace("-", "")
    return Q(**{field: code}) if code else Q(pk__in=[])


def _in_code(field: str, word: str) -> Q:
    return Q(**{f"{field}__contains": word}) if len(word) >= SHORTEST_PART_OF_A_CODE else Q()


def _each(words: list[str], condition: Callable[[str], Q]) -> Q:
    return Q(*map(condition, words))

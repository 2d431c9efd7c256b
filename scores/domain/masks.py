"""Masks a player's names: their current one, those on their games and in classes, and those in a text."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import regex

from games.domain.names import folding
from games.domain.players import naming
from games.domain.rooms import member_names
from games.models import MASK, Game, Player, RefusedName
from scores.models import NameReport

GAMES_PER_UPDATE = 1000
MOST_WORDS_IN_A_NAME = 12


class PlayerNames:
    """Masks and unmasks the names of one player. It reads their games once, however many names it changes.

    Use it in a transaction that holds the player's lock.
    """

    def __init__(self, player: Player) -> None:
        self.player = player
        by_spelling = defaultdict(list)
        for pk, nickname in Game.objects.filter(player=player).values_list("pk", "nickname"):
            by_spelling[nickname].append(pk)
        self.games_by_hash: defaultdict[str, list[int]] = defaultdict(list)
        for nickname, ids in by_spelling.items():
            self.games_by_hash[folding.name_hash(nickname)] += ids

    def set_masked(self, name_hash: str, masked: bool) -> bool:
        """Masks or unmasks every spelling of the name, and returns whether that changed anything."""
        changed = self._set_current_masked(name_hash, masked)
        changed |= member_names.set_masked(self.player, name_hash, masked)
        ids = self.games_by_hash[name_hash]
        for start in range(0, len(ids), GAMES_PER_UPDATE):
            games = Game.objects.filter(pk__in=ids[start : start + GAMES_PER_UPDATE])
            if games.exclude(masked=masked).update(masked=masked):
                changed = True
        return changed

    def _set_current_masked(self, name_hash: str, masked: bool) -> bool:
        player = self.player
        if player.masked == masked or not player.nickname or folding.name_hash(player.nickname) != name_hash:
            return False
        player.masked = masked
        player.save(update_fields=["masked"])
        naming.touch_rooms(player.pk)
        return True


def names_on_games(players: Sequence[Player]) -> defaultdict[int, list[str]]:
    """Returns the unmasked names on each player's games and in their classes, by the player's id."""
    games = Game.objects.filter(player__in=[player.pk for player in players], masked=False)
    names = defaultdict(list)
    on_games = games.order_by("nickname").values_list("player", "nickname").distinct()
    in_classes = member_names.in_classes([player.pk for player in players], masked=False)
    for pk, name in dict.fromkeys([*on_games, *in_classes]):
        names[pk].append(name)
    return names


class MaskedName(NamedTuple):
    """A name that a moderator has masked for a player.

    `nickname` is empty if only the hash is left, because the player renamed without ever playing under it.
    """

    player: Player
    name_hash: str
    nickname: str

    @property
    def is_current(self) -> bool:
        """Whether the player still has this name."""
        return self.player.masked and folding.name_hash(self.player.nickname) == self.name_hash


def masked_names(players: Iterable[Player]) -> list[MaskedName]:
    """Returns each masked name of these players once, whether it is their current name or an earlier one."""
    by_id = {player.pk: player for player in players}
    refusals = RefusedName.objects.filter(player__in=by_id).order_by("pk")
    found = dict.fromkeys(refusals.values_list("player", "name_hash"), "")
    reports = NameReport.objects.filter(player__in={pk for pk, _name_hash in found})
    for pk, name_hash, name in reports.values_list("player", "name_hash", "name"):
        if (pk, name_hash) in found:
            found[pk, name_hash] = name
    on_games = Game.objects.filter(player__in=by_id, masked=True).values_list("player", "nickname").distinct()
    current = [(player.pk, player.nickname) for player in by_id.values() if player.masked]
    for pk, name in [*on_games, *member_names.in_classes(by_id, masked=True), *current]:
        found[pk, folding.name_hash(name)] = name
    return [MaskedName(by_id[pk], name_hash, name) for (pk, name_hash), name in found.items()]


def reapply(player: Player) -> None:
    """Masks, throughout a merged history, every name that was masked in either of its two parts."""
    player = Player.objects.get(pk=player.pk)
    names = PlayerNames(player)
    for masked in masked_names([player]):
        names.set_masked(masked.name_hash, True)


def without_names(text: str, names: Iterable[str]) -> str:
    """Returns the text with `***` wherever one of the names stands as whole words, in any case or accents."""
    text = unicodedata.normalize("NFC", text)
    found = regex.finditer(
        r"(?<!\w)\L<names>(?!\w)", _folded_in_place(text), names=[_folded_in_place(name) for name in names]
    )
    for match in reversed(list(found)):
        if match[0]:
            text = text[: match.start()] + MASK + text[match.end() :]
    return text


def spellings_in(text: str, hashes: Collection[str]) -> set[str]:
    """Returns each run of whole words in the text that spells a name with one of these hashes."""
    text = unicodedata.normalize("NFC", text)
    words = list(regex.finditer(r"\w+|\p{So}", text))
    runs = (
        text[first.start() : last.end()]
        for index, first in enumerate(words)
        for last in words[index : index + MOST_WORDS_IN_A_NAME]
    )
    return {run for run in runs if folding.name_hash(run) in hashes}


def _folded_in_place(text: str) -> str:
    """Removes case and accents one character at a time, so every character keeps its position."""
    return "".join(folding.fold(character)[:1] or character for character in text)

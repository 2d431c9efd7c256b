"""Striking a player's names from the moderation log, where a moderator may have quoted them in a reason."""

from datetime import datetime

import regex
from django.db import transaction
from django.db.models import Count, Min, Q

from games.domain import steps
from games.domain.names import folding
from games.models import MASK, Player
from scores.models import Decision

OPENING_QUOTES = "\"'„“‚‘«»"


def strike(player: Player) -> None:
    """The player's own lines lose every mention of a name that they had by then.

    A bulk action gave the same reason to other players' lines. Those lose it only where it reads as a name:
    a player called Bot must not take the reason "bot" away from everybody else.
    """
    first_uses = _first_uses(player)
    # The lines of one bulk action share their reason and their time.
    actions = player.decisions.values_list("reason", "made_at")
    actions_with_counts = actions.annotate(about_the_player=Count("pk", filter=Q(game=None))).order_by()
    changes = []
    for reason, made_at, about_the_player in actions_with_counts:
        names = {name for name, first_use in first_uses.items() if first_use <= made_at}
        if about_the_player and player.nickname:
            names.add(_plain(player.nickname))
        mentions = _mentions(names, reason)
        if mentions:
            changes.append((reason, made_at, mentions))

    for batch in steps.batches(changes):
        with transaction.atomic():
            for reason, made_at, mentions in batch:
                _rewrite(player, reason, made_at, mentions)


def _first_uses(player: Player) -> dict[str, datetime]:
    """Since when the player may have gone by each of their names."""
    uses = player.games.values_list("nickname").annotate(first=Min("created_at")).order_by("-first")
    first_uses = {_plain(name): first for name, first in uses}
    if player.nickname:
        first_uses.setdefault(_plain(player.nickname), player.created_at)
    return first_uses


def _mentions(names: set[str], text: str) -> list[slice]:
    """Where the names stand in the text as whole words, the last first."""
    plain_text = _plain(text)
    present = [name for name in names if name in plain_text]
    if not present:
        return []
    matches = regex.finditer(r"(?r)(?<!\w)\L<names>(?!\w)", plain_text, names=present)
    return [slice(*match.span()) for match in matches]


def _rewrite(player: Player, reason: str, made_at: datetime, mentions: list[slice]) -> None:
    lines = Decision.objects.filter(reason=reason, made_at=made_at)
    lines.filter(player=player).update(reason=_without(mentions, reason))
    as_names = [mention for mention in mentions if _reads_as_a_name(reason, mention)]
    if as_names:
        lines.update(reason=_without(as_names, reason))


def _reads_as_a_name(text: str, mention: slice) -> bool:
    """It is in quotes, or it is only part of the reason and is not written as an ordinary word."""
    if mention.start and text[mention.start - 1] in OPENING_QUOTES:
        return True
    words = text[mention]
    is_whole_reason = words == text.strip(" .!")
    is_ordinary_word = words.isalpha() and words.islower()
    return not is_whole_reason and not is_ordinary_word


def _without(mentions: list[slice], text: str) -> str:
    for mention in mentions:
        text = text[: mention.start] + MASK + text[mention.stop :]
    return text


def _plain(text: str) -> str:
    """Without case and accents, character for character, so that positions still fit the text."""
    return "".join(folding.fold(character)[:1] or character for character in text)

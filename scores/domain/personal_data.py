"""A player's own data: all of it to download, or all of it deleted."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

import regex
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction

from games.domain import moves, nicknames, players, records
from games.models import MASK, Game, Player
from scores.boards import derived
from scores.models import Decision

BATCH = 200
_json = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)


def download(player: Player) -> Iterator[str]:
    """One JSON object, a game at a time."""
    summary = {
        "tag": player.tag,
        "created_at": player.created_at,
        "banned": player.banned,
        "has_private_link": player.links.exists(),
        "games_started": player.games_started,
        "games_abandoned": player.games_abandoned,
        "browsers": list(player.browsers.values("created_at")),
        "reports": list(player.reports.values("entry__game__slug", "ground", "raised_at")),
        "moderation": list(player.decisions.values("deed", "made_at", "game__slug")),
    }
    yield f'{{"player": {_json(summary)},\n"games": ['
    games = player.games.select_related("entry").prefetch_related("rolls").order_by("id")
    for index, game in enumerate(games.iterator(BATCH)):
        yield ("," if index else "") + "\n" + _json(_game(game))
    yield "\n]}\n"


def _game(game: Game) -> dict[str, Any]:
    record = records.record_of(game, game.turns())
    for line, roll in zip(record["rolls"], game.history(), strict=True):
        line["rolled_at"] = roll.created_at
        line["accepted_at"] = roll.accepted.created_at if line["figure"] else None
    return {
        "id": game.slug,
        "created_at": game.created_at,
        "ended_at": game.ended_at,
        "entered_at": game.entry.entered_at if hasattr(game, "entry") else None,
        "hidden": game.hidden,
        "masked": game.masked,
        **record,
        "nickname": game.nickname,  # As it is stored, even if it is masked.
    }


@transaction.atomic
def delete(player: Player) -> None:
    """Deletes the player. Of a banned one the tag and the browsers stay, since the ban needs them."""
    player = players.lock(player.pk)
    for game in moves.open_games(player):
        moves.give_up(game)  # Its dice belong in the site's totals like any others.
    _strike_names_from_log(player)
    with derived.changing(player):
        while batch := list(player.games.values_list("pk", flat=True)[:BATCH]):
            Game.objects.filter(pk__in=batch).delete()
        if player.banned:
            player.reports.update(reporter=None)
            player.links.all().delete()
            Player.objects.filter(pk=player.pk).update(games_started=0, games_abandoned=0)
        else:
            player.delete()


def _strike_names_from_log(player: Player) -> None:
    """A moderator may have quoted the nickname in a reason, which a bulk action gave to other rows too."""
    for reason, made_at in set(player.decisions.values_list("reason", "made_at")):
        known = player.games.filter(created_at__lte=made_at).values_list("nickname", flat=True).distinct()
        if names := set(map(_plain, known)):
            Decision.objects.filter(reason=reason, made_at=made_at).update(reason=_without(names, reason))


def _without(names: set[str], text: str) -> str:
    for name in regex.finditer(r"(?r)(?<!\w)\L<names>(?!\w)", _plain(text), names=names):
        text = text[: name.start()] + MASK + text[name.end() :]
    return text


def _plain(text: str) -> str:
    """Without case and accents, character for character, so that positions still fit the text."""
    return "".join(nicknames.fold(character)[:1] or character for character in text)

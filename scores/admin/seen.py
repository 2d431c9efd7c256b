"""A decision is about what the moderator saw. Their page says when it was read, and which names it showed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.db.models import Model
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.models import Player, Room
from scores.domain import queues
from scores.domain.moderation import Name


class NameChoice(NamedTuple):
    player: Player
    name: str
    is_ticked: bool


def is_select_all(request: HttpRequest) -> bool:
    """Read as Django reads it, which then does not narrow the rows to those that were ticked."""
    return bool(forms.BooleanField().to_python(request.POST.get("select_across")))


def name_fields(rows: Iterable[Model]) -> list[str]:
    """The values of a page's hidden `seen_name` fields, as in `12:Pepa`."""
    return [f"{pk}:{name}" for pk, names in _names_now(list(rows)).items() for name in names]


def without_renamed(request: HttpRequest, rows: list[Any]) -> list[Any]:
    seen = _names_seen(request)
    renamed = {pk for pk, names in _names_now(rows).items() if pk in seen and not set(names) <= set(seen[pk])}
    if renamed:
        messages.warning(request, _("Names that were changed meanwhile were left alone. Look at them again."))
    return [row for row in rows if row.pk not in renamed]


def names_to_mask(request: HttpRequest, players: Sequence[Player]) -> list[Name]:
    """The names that the moderator saw, though their players may have others by now."""
    seen = _names_seen(request)
    return [
        Name(pk, name) for pk, names in _names_now(players).items() for name in seen.get(pk, names) if name
    ]


def name_choices(request: HttpRequest, players: Sequence[Player]) -> list[NameChoice]:
    """What a mask of these players would take, ticked, and their current names beside that."""
    ticked = names_to_mask(request, players)
    choices = []
    for player in players:
        names = [name.nickname for name in ticked if name.player_id == player.pk]
        choices += [NameChoice(player, name, is_ticked=True) for name in names]
        if player.reusable_nickname and player.nickname not in names:
            choices.append(NameChoice(player, player.nickname, is_ticked=False))
    return choices


def _names_now(rows: Sequence[Model]) -> dict[int, list[str]]:
    of_rooms = {row.pk: [row.name] for row in rows if isinstance(row, Room)}
    return of_rooms or queues.names_in_question([row for row in rows if isinstance(row, Player)])


def _names_seen(request: HttpRequest) -> dict[int, list[str]]:
    seen = defaultdict(list)
    for field in request.POST.getlist("seen_name"):
        pk, _colon, name = field.partition(":")
        if pk.isdecimal():
            seen[int(pk)].append(name)
    return dict(seen)

"""Makes sure that a decision is about the names that the moderator saw.

A player may rename while the moderator's page is open. So the page sends back the names that it showed.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.db.models import Model
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.domain.names import folding
from games.models import Player, Room
from scores.admin import search
from scores.domain import masks, queues
from scores.domain.moderation import Name


class NameChoice(NamedTuple):
    """A checkbox on the page that asks which of a player's names to mask."""

    player: Player
    name: str
    is_ticked: bool


class MaskedNameChoice(NamedTuple):
    """A checkbox on the page that asks which of a player's names to unmask."""

    masked: masks.MaskedName
    value: str
    is_ticked: bool


def is_select_all(request: HttpRequest) -> bool:
    """Whether the moderator chose “Select all”. It reads the field exactly as Django does."""
    return bool(forms.BooleanField().to_python(request.POST.get("select_across")))


def name_fields(rows: Iterable[Model]) -> list[str]:
    """Returns the values for a page's hidden `seen_name` fields: an id and a name, as in `12:Pepa`."""
    return [f"{pk}:{name}" for pk, names in _names_now(list(rows)).items() for name in names]


def without_renamed(request: HttpRequest, rows: list[Any]) -> list[Any]:
    """Leaves out the rows that were renamed after the moderator saw them, and warns of that."""
    seen = _names_seen(request)
    renamed = {pk for pk, names in _names_now(rows).items() if pk in seen and not set(names) <= set(seen[pk])}
    if renamed:
        messages.warning(request, _("Names that were changed meanwhile were left alone. Look at them again."))
    return [row for row in rows if row.pk not in renamed]


def names_to_mask(request: HttpRequest, players: Sequence[Player]) -> list[Name]:
    """Returns the names that the moderator saw or ticked, even if their players have renamed since."""
    seen = _names_seen(request)
    if seen and is_select_all(request):  # After “Select all” the moderator is not asked to tick names.
        choices = name_choices(request, players)
        names = [Name(choice.player.pk, choice.name) for choice in choices if choice.is_ticked]
        if {choice.player.pk for choice in choices} - {name.player_id for name in names}:
            advice = _("Players with several names were left alone. Tick their rows, and choose the names.")
            messages.warning(request, advice)
        return names
    names = [
        Name(pk, name) for pk, names in _names_now(players).items() for name in seen.get(pk, names) if name
    ]
    if seen and not names:
        messages.warning(request, _("No name was ticked, so nothing was masked."))
    return names


def name_choices(request: HttpRequest, players: Sequence[Player]) -> list[NameChoice]:
    """Returns every name that these players show, and ticks those that the moderator clearly means.

    Those are a player's only name, their names that wait in the queue, or else the ones that were searched
    for.
    """
    seen = _names_seen(request)
    waiting = queues.waiting_names(players)
    on_games = masks.names_on_games(players)
    searched = [] if is_select_all(request) else search.words_of(request.GET.get("q", ""))
    choices = []
    for player in players:
        listed = seen.get(player.pk) or waiting[player.pk] or [player.nickname]
        shown = [*listed, *waiting[player.pk], *on_games[player.pk], player.reusable_nickname]
        offered = [name for name in dict.fromkeys(shown) if name]
        has_only_one = len(set(map(folding.name_hash, [*listed, *on_games[player.pk]]))) == 1
        is_asked_again = "" in listed  # The question sends an empty name beside the ticked ones.
        if has_only_one or is_asked_again:
            ticked = listed
        elif waiting[player.pk]:
            ticked = [name for name in listed if name in waiting[player.pk]]
        else:
            ticked = [name for name in offered if search.finds(searched, name)]
        choices += [NameChoice(player, name, name in ticked) for name in offered]
    return choices


def masked_name_choices(request: HttpRequest, players: Sequence[Player]) -> list[MaskedNameChoice]:
    """Returns every masked name of these players, and says which are ticked for unmasking.

    Until the moderator has answered, a player's current name is ticked if it is masked, and otherwise all
    their earlier ones.
    """
    answer = set(request.POST.getlist("masked_name"))
    choices = []
    for masked in masks.masked_names(players):
        value = f"{masked.player.pk}:{masked.name_hash}"
        is_ticked = value in answer if answer else masked.is_current or not masked.player.masked
        choices.append(MaskedNameChoice(masked, value, is_ticked))
    return choices


def names_to_unmask(request: HttpRequest, players: Sequence[Player]) -> list[masks.MaskedName]:
    """Returns the masked names that the moderator has ticked, and warns them if they ticked none."""
    choices = masked_name_choices(request, players)
    ticked = [choice.masked for choice in choices if choice.is_ticked]
    if choices and not ticked:
        messages.warning(request, _("No name was ticked, so nothing was unmasked."))
    return ticked


def _names_now(rows: Sequence[Model]) -> dict[int, list[str]]:
    """Returns, by each row's id, the names that a list would show for it now."""
    of_rooms = {row.pk: [row.name] for row in rows if isinstance(row, Room)}
    return of_rooms or queues.names_in_question([row for row in rows if isinstance(row, Player)])


def _names_seen(request: HttpRequest) -> dict[int, list[str]]:
    """Returns, by each row's id, the names that the moderator's page sent back."""
    seen = defaultdict(list)
    for field in request.POST.getlist("seen_name"):
        pk, _colon, name = field.partition(":")
        if pk.isdecimal():
            seen[int(pk)].append(name)
    return dict(seen)

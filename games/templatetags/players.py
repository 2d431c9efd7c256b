"""What templates need to know of the players of the visitor's browser."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from django import template
from django.template import RequestContext
from django.utils.translation import gettext as _

from games.domain.names.namesakes import namesakes
from games.domain.players import keys
from games.domain.refusals import Refusal
from games.models import Game, Player
from games.templatetags.site import way_back
from games.web.players import cookies

register = template.Library()

TAGS = "games/players/tags.html"
LONGEST_ECHO = 400
"""So much of a refused nickname comes back in its field."""


@dataclass(frozen=True)
class Device:
    current: Player | None
    players: list[Player]
    lost_a_player: bool
    """One of its tokens has stopped working: it was signed out from elsewhere, or its player was deleted."""

    @property
    def needs_attention(self) -> bool:
        """There is another player to change to, or news of one who has gone."""
        return len(self.players) > 1 or self.lost_a_player

    @property
    def namesakes(self) -> set[str]:
        return namesakes(player.label for player in self.players)


@register.simple_tag(takes_context=True)
def this_device(context: RequestContext) -> Device:
    """Read once for a page, however many of its parts ask."""
    request = context.request
    if "device" not in vars(request):
        tokens = cookies.tokens_of(request)
        by_token = cookies.players_by_token(request)
        vars(request)["device"] = Device(
            current=by_token.get(cookies.token_of(request)),
            players=sorted(set(by_token.values()), key=lambda player: player.pk),
            lost_a_player=len(by_token) < len(tokens),
        )
    device: Device = vars(request)["device"]
    return device


@register.simple_tag(takes_context=True)
def name_on_shared_device(context: RequestContext) -> str:
    """Who is playing, in a browser with several players. Any other gets "", and costs no query."""
    if len(cookies.tokens_of(context.request)) < 2:
        return ""
    player = this_device(context).current
    return player.label if player else ""


@register.inclusion_tag(f"{TAGS}#who_is_playing", takes_context=True)
def who_is_playing(context: RequestContext, *, next: str = "", offers_to_add: bool = False) -> dict[str, Any]:
    """The browser's players, and one tap to change. `next` is the path to go to after a change."""
    device = this_device(context)
    can_change = any(player != device.current for player in device.players)
    is_needed = can_change or (offers_to_add and device.current is not None)
    return {"device": device, "is_needed": is_needed, "next": next, "offers_to_add": offers_to_add}


@register.inclusion_tag(f"{TAGS}#nickname_field", takes_context=True)
def nickname_field(
    context: RequestContext, refusal: Refusal | None, *, id: str = "nickname"
) -> dict[str, Any]:
    """The name to play under. A form that was refused gets back what was typed."""
    return _field(context, refusal, this_device(context).current, id, _("Your nickname"))


@register.inclusion_tag(f"{TAGS}#nickname_field", takes_context=True)
def nickname_field_of(
    context: RequestContext, player: Player | None, refusal: Refusal | None
) -> dict[str, Any]:
    """For a live page, whose player need not be the current one."""
    return _field(context, refusal, player, "nickname", _("Your nickname"))


@register.inclusion_tag(f"{TAGS}#nickname_field", takes_context=True)
def new_players_nickname_field(context: RequestContext, refusal: Refusal | None) -> dict[str, Any]:
    """An empty field, for a form that adds a player to this browser."""
    return _field(context, refusal, None, "nickname", _("The new player’s nickname"))


def _field(
    context: RequestContext, refusal: Refusal | None, player: Player | None, id: str, label: str
) -> dict[str, Any]:
    field = {"id": id, "label": label, "player": player}
    typed = context.request.POST.get("nickname")
    if refusal and typed is not None:
        return field | {"nickname": typed[:LONGEST_ECHO], "is_refused": refusal.status == Refusal.status}
    return field | {"nickname": player.reusable_nickname if player else ""}


@register.inclusion_tag(f"{TAGS}#start_form", takes_context=True)
def start_form(
    context: RequestContext,
    *,
    action: str = "",
    mode: str = "",
    rival: str = "",
    restart: str = "",
    replacing: str = "",
    refusal: Refusal | None = None,
) -> dict[str, Any]:
    """The form of `POST /games/`, with those of its fields that are given. `action` labels its button."""
    return {
        "player": this_device(context).current,
        "action": action,
        "mode": mode,
        "rival": rival,
        "restarts": restart == "1",
        "replacing": replacing,
        "refusal": refusal,
    }


@register.inclusion_tag(f"{TAGS}#play_again")
def play_again(game: Game, *, secondary: bool = False) -> dict[str, Any]:
    """A button that starts another game for that game's player. It is gold unless it is `secondary`."""
    return {"game": game, "secondary": secondary}


@register.inclusion_tag(f"{TAGS}#rename_form")
def rename_form(refusal: Refusal | None) -> dict[str, Any]:
    return {"refusal": refusal}


@register.inclusion_tag(f"{TAGS}#signed_out_notice", takes_context=True)
def signed_out_notice(context: RequestContext) -> dict[str, Any]:
    return {"lost_a_player": this_device(context).lost_a_player}


@register.inclusion_tag(f"{TAGS}#key_offer", takes_context=True)
def key_offer(context: RequestContext) -> dict[str, Any]:
    """Offers the current player a key, if they have something to lose and have not passed the offer by."""
    player = this_device(context).current
    is_due = player is not None and keys.is_on_offer(player)
    return {"is_due": is_due, "player": player, "next": way_back(context, "")}


@register.inclusion_tag(f"{TAGS}#name_and_data")
def name_and_data(player: Player) -> dict[str, Any]:
    """All that the current player can do about their name, their key and their data."""
    return {"player": player}


@register.filter
def query_fields(query: str) -> list[tuple[str, str]]:
    return parse_qsl(query)

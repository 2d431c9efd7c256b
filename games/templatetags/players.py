"""What templates need to know of the players of the visitor's browser."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.translation import gettext as _

from games.display.table.opponents import CHARACTERS
from games.domain.names.namesakes import namesakes
from games.domain.players import keys
from games.domain.refusals import Refusal
from games.domain.table import ladder
from games.models import Game, Player
from games.rules.opponents import Opponent
from games.templatetags.site import way_back
from games.web.players import cookies
from games.web.responses import next_page, wants_fragment
from games.web.table.forms import NOBODY

register = template.Library()

TAGS = "games/players/tags.html"
LONGEST_ECHO = 400
"""So much of a refused nickname comes back in its field."""


@dataclass(frozen=True)
class Device:
    current: Player | None
    players: list[Player]
    lost_a_player: bool
    """The browser has tokens, but this site knows none of them."""

    @property
    def needs_attention(self) -> bool:
        """Whether there is another player to change to, or news of one who has gone."""
        return len(self.players) > 1 or self.lost_a_player

    @property
    def namesakes(self) -> set[str]:
        return namesakes(player.label for player in self.players)


@register.simple_tag(takes_context=True)
def this_device(context: RequestContext) -> Device:
    """Returns the players of the visitor's browser. They are read once for a page, however often it asks."""
    request = context.request
    if "device" not in vars(request):
        tokens = cookies.tokens_of(request)
        by_token = cookies.players_by_token(request)
        vars(request)["device"] = Device(
            current=by_token.get(cookies.token_of(request)),
            players=sorted(set(by_token.values()), key=lambda player: player.pk),
            lost_a_player=bool(tokens) and not by_token,
        )
    device: Device = vars(request)["device"]
    return device


@register.simple_tag(takes_context=True)
def name_on_shared_device(context: RequestContext) -> str:
    """Returns the current player's name if the browser has several. Otherwise it returns "" with no query."""
    if len(cookies.tokens_of(context.request)) < 2:
        return ""
    player = this_device(context).current
    return player.label if player else ""


@register.inclusion_tag(f"{TAGS}#who_is_playing", takes_context=True)
def who_is_playing(context: RequestContext, *, next: str = "", offers_to_add: bool = False) -> dict[str, Any]:
    """Draws a button for each of the browser's players. `next` is the path to go to after a change."""
    device = this_device(context)
    can_change = any(player != device.current for player in device.players)
    is_needed = can_change or (offers_to_add and device.current is not None)
    return {"device": device, "is_needed": is_needed, "next": next, "offers_to_add": offers_to_add}


@register.inclusion_tag(f"{TAGS}#nickname_field", takes_context=True)
def nickname_field(context: RequestContext, refusal: Refusal | None) -> dict[str, Any]:
    """Draws the fields that say who plays. Only a visitor with no name, or with a refused one, is asked."""
    return nickname_field_of(context, this_device(context).current, refusal)


@register.inclusion_tag(f"{TAGS}#nickname_field", takes_context=True)
def nickname_field_of(
    context: RequestContext, player: Player | None, refusal: Refusal | None, *, asks: bool = False
) -> dict[str, Any]:
    """Draws `nickname_field` for any player of the browser. With `asks`, it always has the text field."""
    field = _field(context, refusal, player, _("Your nickname"))
    own_name = player.reusable_nickname if player else ""
    must_ask = asks or not own_name or field["nickname"] != own_name or field["is_refused"]
    return field | {"is_known": not must_ask}


@register.inclusion_tag(f"{TAGS}#nickname_field", takes_context=True)
def new_players_nickname_field(context: RequestContext, refusal: Refusal | None) -> dict[str, Any]:
    """Draws an empty field, for a form that adds a player to this browser."""
    return _field(context, refusal, None, _("The new player’s nickname"))


def _field(
    context: RequestContext, refusal: Refusal | None, player: Player | None, label: str
) -> dict[str, Any]:
    """Describes the text field. A form that was refused gets back the name that was typed into it."""
    field = {"id": "nickname", "label": label, "player": player}
    typed = context.request.POST.get("nickname")
    if refusal and typed is not None:
        return field | {"nickname": typed[:LONGEST_ECHO], "is_refused": refusal.status == Refusal.status}
    return field | {"nickname": player.reusable_nickname if player else "", "is_refused": False}


@register.inclusion_tag(f"{TAGS}#own_name_fields")
def own_name_fields(player: Player) -> dict[str, Any]:
    """Draws the hidden fields by which a form plays as this player, under whatever name they have by then."""
    return {"player": player}


@register.inclusion_tag(f"{TAGS}#name_links", takes_context=True)
def name_links(context: RequestContext) -> dict[str, Any]:
    """Draws the links to change the name or the player. Both lead back to this page."""
    request = context.request
    return {"next": request.path if wants_fragment(request) else way_back(context, "")}


@register.inclusion_tag(f"{TAGS}#start_form")
def start_form(
    *,
    action: str = "",
    mode: str = "",
    rival: str = "",
    opponent: str = "",
    restart: str = "",
    replacing: str = "",
    refusal: Refusal | None = None,
) -> dict[str, Any]:
    """Draws the form of `POST /games/`, with the fields that are given. `action` labels its button."""
    return {
        "action": action,
        "mode": mode,
        "rival": rival,
        "opponent": opponent if not rival and opponent in (*Opponent, NOBODY) else "",
        "restarts": restart == "1",
        "replacing": replacing,
        "refusal": refusal,
    }


@register.inclusion_tag(f"{TAGS}#play_again")
def play_again(game: Game, *, secondary: bool = False, opponent: str = "") -> dict[str, Any]:
    """Draws a button that starts another game for that game's player. It is gold unless it is `secondary`.

    Unless an `opponent` is given, the one that follows from that game is taken.
    """
    opponent = opponent or (game.opponent if game.is_practice else ladder.opponent_after(game))
    name = CHARACTERS[Opponent(opponent)].name if opponent else ""
    return {"game": game, "secondary": secondary, "opponent": opponent, "opponents_name": name}


@register.inclusion_tag(f"{TAGS}#rename_form", takes_context=True)
def rename_form(context: RequestContext, refusal: Refusal | None) -> dict[str, Any]:
    field = _field(context, refusal, this_device(context).current, _("Your nickname"))
    return field | {"id": "new-nickname", "next": next_page(context.request)}


@register.simple_tag(takes_context=True)
def cancel_url(context: RequestContext) -> str:
    """Returns the page that sent the visitor to this form, or else their own page."""
    return next_page(context.request) or reverse("me")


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
    """Lists all that the current player can do about their name, their key and their data."""
    return {"player": player}


@register.filter
def query_fields(query: str) -> list[tuple[str, str]]:
    return parse_qsl(query)

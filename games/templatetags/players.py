"""What templates need to know of the players of the visitor's browser."""

from collections import Counter
from dataclasses import dataclass
from urllib.parse import parse_qsl

from django import template
from django.template import RequestContext

from games.models import Player
from games.web.players import cookies

register = template.Library()


@dataclass(frozen=True)
class Device:
    current: Player | None
    players: list[Player]
    lost_a_player: bool
    """One of its keys has stopped working: it was signed out from elsewhere, or its player was deleted."""

    @property
    def namesakes(self) -> list[Player]:
        """Those who need their tag to be told apart."""
        uses = Counter(player.label for player in self.players)
        return [player for player in self.players if uses[player.label] > 1]


@register.simple_tag(takes_context=True)
def this_device(context: RequestContext) -> Device:
    """Read once for a page, however many of its parts ask."""
    request = context.request
    if "device" not in vars(request):
        keys = cookies.keys_of(request)
        by_key = cookies.players_by_key(request)
        vars(request)["device"] = Device(
            current=by_key.get(cookies.key_of(request)),
            players=sorted(set(by_key.values()), key=lambda player: player.pk),
            lost_a_player=len(by_key) < len(keys),
        )
    device: Device = vars(request)["device"]
    return device


@register.simple_tag(takes_context=True)
def name_on_shared_device(context: RequestContext) -> str:
    """Who is playing, in a browser with several players. Any other gets "", and costs no query."""
    if len(cookies.keys_of(context.request)) < 2:
        return ""
    player = this_device(context).current
    return player.label if player else ""


@register.filter
def query_fields(query: str) -> list[tuple[str, str]]:
    return parse_qsl(query)

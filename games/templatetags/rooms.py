"""What the templates of rooms ask for."""

import secrets

import segno
from django import template
from django.template import RequestContext
from django.utils.safestring import SafeString, mark_safe

from games.display.rooms.own_rooms import OwnRoom, own_rooms
from games.display.rooms.room import ShownRoom
from games.display.rooms.shared_devices import SharedDevice
from games.web.players import cookies

register = template.Library()


@register.simple_tag(takes_context=True)
def visitors_rooms(context: RequestContext) -> list[OwnRoom]:
    return own_rooms(cookies.player_of(context.request))


@register.simple_tag(takes_context=True)
def shared_device(context: RequestContext, shown: ShownRoom) -> SharedDevice:
    is_shared = len(cookies.tokens_of(context.request)) > 1  # Most are not, and their polls need no query.
    return SharedDevice(shown, cookies.players_of(context.request) if is_shared else [])


@register.simple_tag
def form_id() -> str:
    """Tells one form that was sent twice from two forms."""
    return secrets.token_urlsafe(8)


@register.simple_tag
def qr_code(address: str) -> SafeString:
    return mark_safe(segno.make_qr(address).svg_inline(omitsize=True, light="#fff", svgclass=None))


@register.filter
def without_scheme(address: str) -> str:
    """As a person would type it."""
    return address.partition("://")[2].removesuffix("/")

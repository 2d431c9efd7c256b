from typing import Any

from django import template
from django.template import RequestContext

from games.web import lan

register = template.Library()


@register.inclusion_tag("parts/address_picker.html", takes_context=True)
def address_picker(context: RequestContext, back: str) -> dict[str, Any]:
    """Offers the machine's other addresses, if it has any. `back` is the path to return to after a pick."""
    shown = lan.shown_to(context.request)
    others = [network for network in lan.choices_for(context.request) if network != shown]
    return {"others": others, "back": back}

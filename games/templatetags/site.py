"""What templates need to know of the site and its visitor."""

from datetime import datetime
from math import ceil
from typing import Any

from django import template
from django.conf import settings
from django.contrib.messages import get_messages
from django.template import RequestContext
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.display.durations import time_left
from games.domain.refusals import Refusal
from games.web.responses import public_url

register = template.Library()


@register.simple_tag
def host_contact() -> str:
    return settings.KOSTKY_CONTACT


@register.simple_tag(takes_context=True)
def absolute(context: RequestContext, path: str) -> str:
    return public_url(context.request, path)


@register.simple_tag(takes_context=True)
def sharers_language(context: RequestContext) -> str:
    """Returns the language that a shared link names, or else the visitor's."""
    named = context.request.GET.get("lang", "")
    return named if named in dict(settings.LANGUAGES) else context.request.LANGUAGE_CODE


@register.simple_tag(takes_context=True)
def way_back(context: RequestContext, here: str) -> str:
    """Returns this page's address. A page that answers a POST gives one that can be opened as `here`."""
    request = context.request
    return request.get_full_path() if request.method == "GET" else here or reverse("home")


@register.inclusion_tag("parts/messages.html", takes_context=True)
def show_messages(context: RequestContext, refusal: Refusal | None) -> dict[str, Any]:
    """Draws the messages that the last action left, and the reason why this one was refused."""
    return {"messages": get_messages(context.request), "refusal": refusal}


@register.inclusion_tag("parts/open_graph.html", takes_context=True)
def open_graph(context: RequestContext, *, title: str, path: str, description: str = "") -> dict[str, Any]:
    """Draws a link's preview for chats. Their crawlers send no language, so use `sharers_language`."""
    about_the_game = _("Six dice, twenty rolls: collect figures for points and climb the leaderboard.")
    return {
        "site_name": context["branding"].name,
        "title": title,
        "description": description or about_the_game,
        "path": path,
        "language": get_language(),
    }


@register.simple_tag
def countdown(moment: datetime, then: str = "") -> SafeString:
    """Draws the time left by the server's clock. When it is up, the page goes to `then`, if given."""
    seconds = max(0, ceil((moment - timezone.now()).total_seconds()))
    element = '<time class="countdown" datetime="{}" data-seconds="{}" data-then="{}">{}</time>'
    return format_html(element, moment.isoformat(timespec="seconds"), seconds, then, time_left(seconds))

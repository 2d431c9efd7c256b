"""What templates need to know of the site and its visitor."""

from django import template
from django.conf import settings
from django.template import RequestContext
from django.urls import reverse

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
    """The language that a shared link names, else the visitor's."""
    named = context.request.GET.get("lang", "")
    return named if named in dict(settings.LANGUAGES) else context.request.LANGUAGE_CODE


@register.simple_tag(takes_context=True)
def way_back(context: RequestContext, here: str) -> str:
    """The address of this page. One that answers a POST names a page that can be opened as `here`."""
    request = context.request
    return request.get_full_path() if request.method == "GET" else here or reverse("home")

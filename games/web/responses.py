"""How any view of the site answers: a page, a redirect or an error."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect
from django_stubs_ext import StrOrPromise

from games.domain.refusals import Refusal
from games.models import Browser, Game, Player, Room
from games.web import lan

View = Callable[..., HttpResponseBase]
Response = TypeVar("Response", bound=HttpResponseBase)
DELETED_MEANWHILE = (Player.DoesNotExist, Browser.DoesNotExist, Game.DoesNotExist, Room.DoesNotExist)
LONGEST_PATH = 500
GAME_PATH = re.compile(r"/games/(?P<slug>[0-9a-z]+)/")


def wants_fragment(request: HttpRequest) -> bool:
    """Says whether HTMX will swap the answer into a page. Restoring history needs the whole page."""
    htmx = getattr(request, "htmx", None)
    return bool(htmx and not htmx.history_restore_request)


def page(
    request: HttpRequest,
    template: str,
    context: dict[str, Any] | None = None,
    refusal: Refusal | None = None,
    *,
    fragment: str = "",
) -> HttpResponse:
    """Renders the template, or for HTMX only its partial `fragment`, with the refusal if there is one."""
    if fragment and wants_fragment(request):
        template = f"{template}#{fragment}"
    response = render(request, template, {**(context or {}), "refusal": refusal})
    if refusal:
        response.status_code = refusal.status
        for name, value in refusal.headers.items():
            response[name] = value
    response["Vary"] = "HX-Request"
    return private(response)


def private(response: Response) -> Response:
    """Forbids caching the answer, since it is one visitor's and Back must never show an old table."""
    response["Cache-Control"] = "private, no-store"
    return response


def redirect(request: HttpRequest, url: str) -> HttpResponse:
    if wants_fragment(request):
        return private(HttpResponseClientRedirect(url))
    return private(HttpResponseRedirect(url))


def error_page(
    request: HttpRequest, status: int, title: str, message: StrOrPromise, back: str = ""
) -> HttpResponse:
    """Renders an error with a link to `back`, or to the game if the request was for one that exists."""
    game_path = GAME_PATH.match(request.path)
    if game_path and status != 404:
        back = reverse("game", args=[game_path["slug"]])
    context = {"title": title, "message": message, "here": back, "is_error": True}
    response = page(request, "error.html", context)
    response.status_code = status
    return response


def allows(*methods: str) -> Callable[[View], View]:
    """Like Django's `require_http_methods`, but HEAD comes with GET and the 405 offers a way on."""
    allowed = [*methods, "HEAD"] if "GET" in methods else methods

    def decorator(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, **arguments: str) -> HttpResponseBase:
            if request.method in allowed:
                try:
                    return view(request, **arguments)
                except DELETED_MEANWHILE as error:
                    raise Http404 from error
            message = _("This address cannot be opened that way. Nothing was changed.")
            response = error_page(request, 405, _("That did not work"), message)
            response["Allow"] = ", ".join(allowed)
            return response

        return checked

    return decorator


def public_url(request: HttpRequest, path: str) -> str:
    """Returns the address at which others can open a path of this site."""
    if settings.KOSTKY_LAN_PORT:
        network = lan.shown_to(request)
        return lan.origin_of(network.address) + path if network else request.build_absolute_uri(path)
    return settings.KOSTKY_SITE_URL + path if settings.KOSTKY_SITE_URL else request.build_absolute_uri(path)


def next_page(request: HttpRequest) -> str:
    """Returns the path on this site that the form or the link names as `next`, or ""."""
    path = request.POST.get("next") or request.GET.get("next", "")
    is_local = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_local and path.isprintable() and len(path) <= LONGEST_PATH else ""

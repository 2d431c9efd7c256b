"""Under `serve --lan`: answering to the machine's present addresses, and picking the one that links show."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.translation import gettext as _

from games.web import lan
from games.web.players.cookies import COOKIE_AGE
from games.web.responses import allows, error_page, next_page, redirect

Handler = Callable[[HttpRequest], HttpResponse]


def present_addresses(get_response: Handler) -> Handler:
    """Looks the machine's addresses up again whenever a request names a host that is not allowed yet."""
    if not settings.KOSTKY_LAN_PORT:
        raise MiddlewareNotUsed
    always_allowed = list(settings.ALLOWED_HOSTS)

    def middleware(request: HttpRequest) -> HttpResponse:
        host, _port = split_domain_port(request.META.get("HTTP_HOST", ""))
        if host not in settings.ALLOWED_HOSTS:
            settings.ALLOWED_HOSTS = always_allowed + [network.address for network in lan.networks()]
        return get_response(request)

    return middleware


@allows("POST")
def pick_address(request: HttpRequest) -> HttpResponse:
    """Has this browser's links and QR codes lead to the chosen address, for as long as the machine has it."""
    if not settings.KOSTKY_LAN_PORT:
        raise Http404
    address = request.POST.get("address", "")
    if address not in [network.address for network in lan.choices_for(request)]:
        message = _("This computer no longer has that address. Go back and pick another.")
        return error_page(request, 422, _("That did not work"), message)
    response = redirect(request, next_page(request) or reverse("home"))
    response.set_cookie(lan.COOKIE, address, max_age=COOKIE_AGE, httponly=True, samesite="Lax")
    return response

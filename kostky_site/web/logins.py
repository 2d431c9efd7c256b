"""How django-axes tells who is guessing passwords, and what they are told."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.domain import throttle
from games.web.responses import error_page


def network_of(request: HttpRequest) -> str | None:
    """The network's first address, since django-axes stores it in a column for addresses."""
    network = throttle.network_of(request.META.get("REMOTE_ADDR", ""))
    return None if network == "unknown" else network.partition("/")[0]


def locked_out(request: HttpRequest, *_details: object) -> HttpResponse:
    message = _("Too many log-ins have failed. Try again in a quarter of an hour.")
    response = error_page(request, 429, _("That did not work"), message)
    response["Retry-After"] = str(settings.AXES_COOLOFF_TIME.seconds)
    return response

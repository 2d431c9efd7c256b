"""The pages for requests that fail. Only the 404 may touch the database."""

import sys

from django.core.exceptions import DisallowedHost
from django.db import InterfaceError, NotSupportedError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_NO_CSRF_COOKIE
from django.utils.translation import gettext as _
from psycopg.errors import DiskFull

from games.domain import checkpoints
from games.web.players.missing import missing_page
from games.web.responses import error_page, redirect
from kostky_site.web import addresses


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = _(
            "This site does not know the address that you used. "
            "If you host it, set KOSTKY_SITE_URL to that address and start it again."
        )
    else:
        message = _("The request could not be understood.")
    return error_page(request, 400, _("That did not work"), message)


def too_large(request: HttpRequest) -> HttpResponse:
    return error_page(request, 413, _("That did not work"), _("The request is too large."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, _("Not your table"), _("You are not allowed to do that."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    meant = addresses.meant_by(request) if request.method in ("GET", "HEAD") else None
    if meant:
        return redirect(request, meant)
    try:
        return missing_page(request)
    except (OperationalError, InterfaceError):
        return unavailable(request)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), NotSupportedError):
        connection.close()  # A migration has outdated its prepared statements. A new connection has none.
    if isinstance(sys.exception(), OperationalError | InterfaceError | NotSupportedError):
        return unavailable(request)
    message = _("Something broke on our side. Your game is safe, so please try again.")
    return error_page(request, 500, _("We dropped the dice"), message)


def unavailable(request: HttpRequest) -> HttpResponse:
    if _is_disk_full(sys.exception()):
        message = _("The server’s disk is full. Your game is safe, and goes on once the host has made room.")
    else:
        message = _("The database is not answering. Your game is safe, so please try again in a moment.")
    response = error_page(request, 503, _("A short break"), message)
    response["Retry-After"] = "5"
    return response


def _is_disk_full(error: BaseException | None) -> bool:
    return checkpoints.is_disk_full(error) or isinstance(error and error.__cause__, DiskFull)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason == REASON_NO_CSRF_COOKIE:
        message = _("The game needs cookies to know which dice are yours. Allow them here and try again.")
    else:
        message = _("This page was out of date, so nothing was changed. Open it again and carry on.")
    return error_page(request, 403, _("That did not work"), message)

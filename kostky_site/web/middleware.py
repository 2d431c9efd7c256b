"""The site's own middleware. Every move passes through all of it, so it is kept short."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import BadRequest
from django.db import Error, connection
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponse

from games.domain import checkpoints
from games.web.responses import private, redirect
from kostky_site.web import addresses, errors
from kostky_site.web.limits import body_fits

Handler = Callable[[HttpRequest], HttpResponse]
HEALTH_PATH = "/healthz"
log = logging.getLogger("kostky.requests")


def request_log(get_response: Handler) -> Handler:
    """One line for each request, without its sender or anything that they typed."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        milliseconds = (time.perf_counter() - started) * 1000
        log.info("%s %s %d %.0f ms", request.method, _route_of(request), response.status_code, milliseconds)
        return response

    return middleware


def _route_of(request: HttpRequest) -> str:
    """The pattern that matched, as `/rooms/<str:code>/`."""
    if request.resolver_match:
        return f"/{request.resolver_match.route}"
    answered_by_middleware = (HEALTH_PATH, settings.STATIC_URL)
    return next((path for path in answered_by_middleware if request.path.startswith(path)), "-")


def checkpoint(get_response: Handler) -> Handler:
    """Stands in for SQLite's automatic checkpoints, under any WSGI server."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "POST":
            checkpoints.keep_the_log_short()
        return response

    return middleware


def health(get_response: Handler) -> Handler:
    """Answers /healthz ahead of the host and HTTPS checks, as probes come by bare address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != HEALTH_PATH:
            return get_response(request)
        try:
            # Reading a table, since SQLite answers SELECT 1 without looking at its file.
            MigrationRecorder(connection).migration_qs.exists()
        except Error:
            return private(HttpResponse("The database is not answering.\n", "text/plain", status=503))
        return private(HttpResponse("ok\n", "text/plain"))

    return middleware


def tidy_query(get_response: Handler) -> Handler:
    """Redirects an address to whose query a chat has added punctuation, such as a full stop.

    The handler of 404 does the same for a path, but a spoiled query never gets there.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        meant = addresses.without_closing_marks(request) if request.method in ("GET", "HEAD") else None
        return redirect(request, meant) if meant else get_response(request)

    return middleware


def input_limits(get_response: Handler) -> Handler:
    """Refuses a request by its headers, before anything reads its body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        is_chunked = request.method == "POST" and "HTTP_TRANSFER_ENCODING" in request.META
        if is_chunked or not length.isdecimal():
            raise BadRequest("The body's length is not stated")
        if not body_fits(length, request.path):
            return errors.too_large(request)
        if request.path.startswith("/admin/") and _would_break_the_admin(request):
            raise BadRequest("A field of the admin is malformed")
        return get_response(request)

    return middleware


def _would_break_the_admin(request: HttpRequest) -> bool:
    """Whether the request has a value that Django's admin does not check, and would crash on."""
    has_null = "%00" in request.get_full_path()
    has_empty_field_name = "" in (request.GET.get("_to_field"), request.POST.get("_to_field"))
    selected_ids = request.POST.getlist("_selected_action")
    ids_fit_a_column = all(pk.isdecimal() and len(pk) < 19 for pk in selected_ids)
    return has_null or has_empty_field_name or not ids_fit_a_column

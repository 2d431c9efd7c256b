"""What stands around every request. All of it is on the path of a move, so it is kept short."""

import ipaddress
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import quote

from csp.utils import build_policy
from django.conf import settings
from django.core.exceptions import BadRequest
from django.db import DEFAULT_DB_ALIAS, Error, connection, connections
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponse

from games.web.responses import private
from kostky_site.web import errors
from kostky_site.web.limits import limits_for

Handler = Callable[[HttpRequest], HttpResponse]
log = logging.getLogger("kostky.requests")


def request_log(get_response: Handler) -> Handler:
    """One line for each request, without its query, its headers or its sender."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        milliseconds = (time.perf_counter() - started) * 1000
        path = quote(request.path[:200])
        log.info("%s %s %d %.0f ms", request.method, path, response.status_code, milliseconds)
        return response

    return middleware


def forwarded(get_response: Handler) -> Handler:
    """Takes the client's address and scheme from the trusted proxies, and from nobody else."""

    def middleware(request: HttpRequest) -> HttpResponse:
        meta, scheme = request.META, ""
        if proxies := settings.KOSTKY_PROXY_COUNT:
            # Each proxy appends the address that it saw. What stands further left, the client wrote.
            with suppress(IndexError, ValueError):
                address = meta.get("HTTP_X_FORWARDED_FOR", "").split(",")[-proxies]
                meta["REMOTE_ADDR"] = str(ipaddress.ip_address(address.strip().partition("%")[0]))
            scheme = meta.get("HTTP_X_FORWARDED_PROTO", "").split(",")[-proxies:][0].strip()
        # Unless a proxy says otherwise, an https:// site was reached by HTTPS. Doubting it would loop.
        if scheme == "https" or (settings.HTTPS and scheme != "http"):
            meta["wsgi.url_scheme"] = "https"
        return get_response(request)

    return middleware


def database_deadline(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        database = vars(connections[DEFAULT_DB_ALIAS])
        database["timeout"] = limits_for(request.path).database_seconds
        try:
            return get_response(request)
        finally:
            database["timeout"] = None

    return middleware


def health(get_response: Handler) -> Handler:
    """Answers /healthz ahead of the host and HTTPS checks, as probes come by bare address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":
            return get_response(request)
        try:
            # Reading a table, since SQLite answers SELECT 1 without looking at its file.
            MigrationRecorder(connection).migration_qs.exists()
        except Error:
            return private(HttpResponse("The database is not answering.\n", "text/plain", status=503))
        return private(HttpResponse("ok\n", "text/plain"))

    return middleware


def content_security_policy(get_response: Handler) -> Handler:
    """django-csp's own middleware builds the policy anew for each answer. Ours never changes."""
    policy = build_policy()

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (settings.DEBUG and response.status_code in (404, 500)):  # Debug pages have inline styles.
            response["Content-Security-Policy"] = policy
        return response

    return middleware


def input_limits(get_response: Handler) -> Handler:
    """Refuses a request by its headers, before anything reads its body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if not length.isdecimal() or (request.method == "POST" and "HTTP_TRANSFER_ENCODING" in request.META):
            raise BadRequest("The body's length is not stated")
        if len(length) >= 10 or int(length) > limits_for(request.path).body_bytes:
            return errors.too_large(request)
        if request.path.startswith("/admin/") and _would_break_the_admin(request):
            raise BadRequest("A field of the admin is malformed")
        return get_response(request)

    return middleware


def _would_break_the_admin(request: HttpRequest) -> bool:
    """Django's admin hands these to the database unchecked."""
    return (
        "%00" in request.get_full_path()
        or any(fields.get("_to_field") == "" for fields in (request.GET, request.POST))
        or not all(pk.isdecimal() and len(pk) < 19 for pk in request.POST.getlist("_selected_action"))
    )

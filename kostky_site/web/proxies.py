"""Who the client is, and whether they came by HTTPS, when proxies stand before the site."""

import ipaddress
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]
log = logging.getLogger("kostky.proxies")


def forwarded(get_response: Handler) -> Handler:
    """Takes the client's address and scheme from the trusted proxies, and from nobody else."""

    def middleware(request: HttpRequest) -> HttpResponse:
        proxies = settings.KOSTKY_PROXY_COUNT
        scheme = ""
        if proxies:
            address = _forwarded_address(request, proxies)
            if address:
                request.META["REMOTE_ADDR"] = address
            else:
                warn_once("X-Forwarded-For names no client. Check your proxy and KOSTKY_PROXY_COUNT.")
            scheme = _forwarded_scheme(request, proxies)
        elif "HTTP_X_FORWARDED_FOR" in request.META:
            warn_once("A request seems to come through a proxy. If it is yours, set KOSTKY_PROXY_COUNT.")
        # Unless a proxy says otherwise, an https:// site was reached by HTTPS. Doubting it would loop.
        if scheme == "https" or (settings.HTTPS and scheme != "http"):
            request.META["wsgi.url_scheme"] = "https"
        return get_response(request)

    return middleware


@cache
def warn_once(problem: str) -> None:
    log.warning("%s Until then, all who come that way share one address and its limits.", problem)


def _forwarded_address(request: HttpRequest, proxies: int) -> str | None:
    """Each proxy appends the address that it saw. What stands further left, the client wrote."""
    addresses = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    return _bare_address(addresses[-proxies]) if len(addresses) >= proxies else None


def _bare_address(written: str) -> str | None:
    """Proxies add a port, brackets, a zone or quotes, as in `"[fe80::1%eth0]:50001"`."""
    written = written.strip().strip('"')
    without_port = written.rpartition(":")[0]
    for candidate in (written, without_port):
        without_zone = candidate.strip("[]").partition("%")[0]
        with suppress(ValueError):
            return str(ipaddress.ip_address(without_zone))
    return None


def _forwarded_scheme(request: HttpRequest, proxies: int) -> str:
    """Some proxies append to this header and some replace it, so it may name fewer schemes than proxies."""
    schemes: list[str] = request.META.get("HTTP_X_FORWARDED_PROTO", "").split(",")
    trusted = schemes[-proxies:]
    return trusted[0].strip().lower()

"""Who the client is, and whether they came by HTTPS, when proxies stand before the site."""

import logging
from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from python_ipware import IpWare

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
    """Returns the visitor's address, as the first of our proxies saw it.

    Each proxy appends the address that it saw. Anything further left was written by the client.
    """
    # The last proxy is not in the header, and ipware counts only those that are.
    reader = IpWare(precedence=("HTTP_X_FORWARDED_FOR",), proxy_count=proxies - 1)
    address, _is_trusted = reader.get_client_ip(request.META)
    return str(address) if address else None


def _forwarded_scheme(request: HttpRequest, proxies: int) -> str:
    """Returns the scheme, http or https, with which the visitor reached the first of our proxies.

    Some proxies append to the header and some replace it, so it may have fewer schemes than there are
    proxies.
    """
    schemes: list[str] = request.META.get("HTTP_X_FORWARDED_PROTO", "").split(",")
    trusted = schemes[-proxies:]
    return trusted[0].strip().lower()

"""Chooses Czech or English for a request.

Django's own middleware has one fallback for all. Here Slovak and no wish at all get Czech, and every other
language gets English.
"""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation.trans_real import parse_accept_lang_header

SERVED_AS = {"cs": "cs", "sk": "cs", "en": "en"}


def language_of(request: HttpRequest) -> str:
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if chosen in SERVED_AS:
        return SERVED_AS[chosen]
    accepted = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
    wanted = [tag.partition("-")[0] for tag, weight in accepted if weight and tag != "*"]
    for language in wanted:
        if language in SERVED_AS:
            return SERVED_AS[language]
    return "en" if wanted else "cs"


def language_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        request.LANGUAGE_CODE = language_of(request)
        translation.activate(request.LANGUAGE_CODE)
        response = get_response(request)
        response.setdefault("Content-Language", request.LANGUAGE_CODE)
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware

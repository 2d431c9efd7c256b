"""Chooses Czech or English for a request."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation.trans_real import parse_accept_lang_header

SERVED_AS = {"cs": "cs", "sk": "cs", "en": "en"}


def language_of(request: HttpRequest) -> str:
    if chosen := SERVED_AS.get(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")):
        return chosen
    accepted = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
    wanted = [tag.partition("-")[0] for tag, weight in accepted if weight and tag != "*"]
    return next((SERVED_AS[tag] for tag in wanted if tag in SERVED_AS), "en" if wanted else "cs")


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

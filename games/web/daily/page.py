"""A day's dice as the visitor of a page sees them."""

from datetime import date

from django.http import HttpRequest
from django.urls import reverse

from games.display.daily.day import Day
from games.models import Player
from games.web.responses import public_url


def shown_day(request: HttpRequest, on: date, viewer: Player | None) -> Day:
    link = public_url(request, reverse("daily", query={"lang": request.LANGUAGE_CODE}))
    return Day(on, viewer, link=link)

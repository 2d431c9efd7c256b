"""Today's dice, and the results of earlier days."""

from datetime import date

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.display.days import Day
from games.domain import daily
from games.domain.refusals import Refusal
from games.web import cookies, seats
from games.web.responses import allows, page, public_url, redirect
from games.web.room_forms import DayForm


class NoSuchDay(Refusal):
    status = 404


@allows("GET", "POST")
def days_dice(request: HttpRequest) -> HttpResponse:
    try:
        if request.method == "POST":
            return _play(request)
        return _day_page(request, _asked_day(request))
    except seats.WhoIsIt as question:
        return seats.ask_who(request, question)
    except Refusal as refusal:
        return _day_page(request, daily.today(), refusal)


def _asked_day(request: HttpRequest) -> date:
    day: date = DayForm(request.GET).checked()["date"] or daily.today()
    if day > daily.today():
        raise NoSuchDay(_("That day has not come yet. These are today’s dice."))
    return day


def _play(request: HttpRequest) -> HttpResponse:
    shown_day = DayForm(request.POST).checked()["date"]
    if shown_day and shown_day != daily.today():  # The page was left open overnight.
        messages.info(request, _("A new day has begun, with new dice."))
        return redirect(request, reverse("daily"))
    with transaction.atomic():
        seat = seats.take(request)
        game = daily.play(seat.player, address=request.META["REMOTE_ADDR"])
    return seats.remember(request, redirect(request, game.get_absolute_url()), seat)


def _day_page(request: HttpRequest, on: date, refusal: Refusal | None = None) -> HttpResponse:
    link = public_url(request, reverse("daily", query={"lang": request.LANGUAGE_CODE}))
    day = Day(on, cookies.player_of(request), link=link)
    context = {"day": day, "typed": request.POST, "here": request.path}
    return page(request, "games/daily/page.html", context, refusal)

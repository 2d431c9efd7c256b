"""Today's dice, and the results of earlier days."""

from datetime import date

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.domain.daily import days
from games.domain.refusals import Refusal
from games.web.daily.forms import DayForm
from games.web.daily.page import shown_day
from games.web.players import cookies, sign_ins, typed_names
from games.web.responses import allows, page, redirect


class NoSuchDay(Refusal):
    status = 404


@allows("GET", "POST")
def days_dice(request: HttpRequest) -> HttpResponse:
    try:
        if request.method == "POST":
            return _play(request)
        return _day_page(request, _asked_day(request))
    except typed_names.WhoIsIt as question:
        return typed_names.ask_who(request, question)
    except Refusal as refusal:
        return _day_page(request, days.today(), refusal)


def _asked_day(request: HttpRequest) -> date:
    day: date = DayForm(request.GET).checked()["date"] or days.today()
    if day > days.today():
        raise NoSuchDay(_("That day has not come yet. These are today’s dice."))
    return day


def _play(request: HttpRequest) -> HttpResponse:
    shown_day = DayForm(request.POST).checked()["date"]
    if shown_day and shown_day != days.today():  # The page was left open overnight.
        messages.info(request, _("A new day has begun, with new dice."))
        return redirect(request, reverse("daily"))
    with transaction.atomic():
        sign_in = typed_names.take(request)
        game = days.play(sign_in.player, address=request.META["REMOTE_ADDR"])
    return sign_ins.remember(request, redirect(request, game.get_absolute_url()), sign_in)


def _day_page(request: HttpRequest, on: date, refusal: Refusal | None = None) -> HttpResponse:
    day = shown_day(request, on, cookies.player_of(request))
    context = {"day": day, "typed": request.POST, "here": request.path}
    return page(request, "games/daily/page.html", context, refusal)

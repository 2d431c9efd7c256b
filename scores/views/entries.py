"""Entering a game, and reporting someone else's."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.display.table import Table
from games.domain.refusals import Refusal
from games.views.play import table_page
from games.web import cookies
from games.web.access import own_game
from games.web.responses import allows, page, redirect
from scores.domain import entries
from scores.models import Entry


@allows("POST")
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    game = own_game(request, slug)
    try:
        entry = entries.enter(game)
    except Refusal as refusal:
        return table_page(request, Table(game), refusal)
    return redirect(request, entry.get_absolute_url())


@allows("GET", "POST")
def report(request: HttpRequest, slug: str) -> HttpResponse:
    entry = get_object_or_404(Entry.objects.select_related("game"), game__slug=slug, listed=True)
    context = {"entry": entry, "here": request.path}
    if request.method != "POST":
        return page(request, "scores/report.html", context)
    try:
        with transaction.atomic():
            reporter, key = cookies.recognise(request)
            entries.report(entry, reporter, request.POST.get("ground", ""), request.META["REMOTE_ADDR"])
    except Refusal as refusal:
        return page(request, "scores/report.html", context, refusal)
    messages.success(request, _("Thank you. The moderators have your report."))
    return cookies.remember(redirect(request, entry.game.get_absolute_url()), key)

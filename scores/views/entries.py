"""Entering a game, and reporting someone else's."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games import identity
from games.access import own_game
from games.refusals import Refusal
from games.responses import allows, go_to, page
from games.table import Table
from games.views.play import table_page
from scores import entries
from scores.models import Entry


@allows("POST")
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    game = own_game(request, slug)
    try:
        entry = entries.enter(game)
    except Refusal as refusal:
        return table_page(request, Table(game), refusal)
    return go_to(request, entry.get_absolute_url())


@allows("GET", "POST")
def report(request: HttpRequest, slug: str) -> HttpResponse:
    entry = get_object_or_404(Entry.objects.select_related("game"), game__slug=slug, listed=True)
    context = {"entry": entry, "here": request.path}
    if request.method != "POST":
        return page(request, "scores/report.html", context)
    try:
        with transaction.atomic():
            reporter, key = identity.recognise(request)
            entries.report(entry, reporter, request.POST.get("ground", ""), request.META["REMOTE_ADDR"])
    except Refusal as refusal:
        return page(request, "scores/report.html", context, refusal)
    messages.success(request, _("Thank you. The moderators have your report."))
    return identity.remember(go_to(request, entry.game.get_absolute_url()), key)

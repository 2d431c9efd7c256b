"""Reporting something to the moderators."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.domain.refusals import Refusal
from games.web import cookies
from games.web.responses import allows, page, redirect
from scores.domain import reports
from scores.models import Entry
from scores.web.report_forms import ReportForm


@allows("GET", "POST")
def report(request: HttpRequest, slug: str) -> HttpResponse:
    entry = get_object_or_404(Entry.objects.select_related("game"), game__slug=slug, listed=True)
    context = {"entry": entry, "here": request.path}
    if request.method != "POST":
        return page(request, "scores/report.html", context)
    try:
        reason = ReportForm(request.POST).checked()["ground"]
        with transaction.atomic():
            reporter, key = cookies.recognise(request)
            reports.report(entry, reporter, reason, request.META["REMOTE_ADDR"])
    except Refusal as refusal:
        return page(request, "scores/report.html", context, refusal)
    messages.success(request, _("Thank you. The moderators have your report."))
    return cookies.remember(redirect(request, entry.game.get_absolute_url()), key)

"""The views by which visitors report something to the moderators."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.domain.refusals import Refusal
from games.models import Member, Player, Room
from games.web.forms import valid_fields
from games.web.players import cookies, sign_ins
from games.web.responses import allows, page, redirect
from scores.domain import reports
from scores.models import Entry
from scores.web.report_forms import EntryReportForm, NameReportForm, RoomReportForm


@allows("GET", "POST")
def report(request: HttpRequest, slug: str) -> HttpResponse:
    entry = get_object_or_404(Entry.objects.select_related("game"), game__slug=slug, listed=True)
    context = {"entry": entry, "here": request.path}
    if request.method != "POST":
        return page(request, "scores/report.html", context)
    try:
        ground = EntryReportForm(request.POST).checked()["ground"]
        with transaction.atomic():
            sign_in = sign_ins.current_or_new(request)
            is_open = reports.report_entry(entry, sign_in.player, ground, request.META["REMOTE_ADDR"])
    except Refusal as refusal:
        return page(request, "scores/report.html", context, refusal)
    return sign_ins.remember(request, _thank(request, is_open, entry.game.get_absolute_url()), sign_in)


@allows("GET", "POST")
def report_player(request: HttpRequest, tag: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.exclude(nickname=""), tag=tag, banned=False)
    # A link beside an earlier name says which name is meant. Without one, the visitor chooses.
    meant = valid_fields(NameReportForm(request.GET)).get("name", "")
    names = [meant] if reports.is_shown(player, meant) else reports.names_shown(player)
    context = {"reported": player, "names": names, "here": request.get_full_path()}
    if request.method != "POST":
        return page(request, "scores/report_player.html", context)
    try:
        name = NameReportForm(request.POST).checked()["name"]
        with transaction.atomic():
            sign_in = sign_ins.current_or_new(request)
            is_open = reports.report_name(player, name, sign_in.player, request.META["REMOTE_ADDR"])
    except Refusal as refusal:
        return page(request, "scores/report_player.html", context, refusal)
    return sign_ins.remember(request, _thank(request, is_open, player.get_absolute_url()), sign_in)


@allows("GET", "POST")
def report_room(request: HttpRequest, code: str) -> HttpResponse:
    """Lets a member report their room. Anyone else gets a 404, whether the room exists or not."""
    members = Member.objects.filter(
        room__code=code.lower(), player__in=cookies.players_of(request), left=False
    )
    member = members.order_by("player__banned", "pk").first()
    if member is None or member.player is None:
        raise Http404
    room, reporter = member.room, member.player
    context = {"room": room, "here": request.path}
    if request.method != "POST":
        return page(request, "scores/report_room.html", context)
    try:
        sent = RoomReportForm(request.POST).checked()
        address = request.META["REMOTE_ADDR"]
        is_open = reports.report_room(room, reporter, sent["ground"], sent["name"], address)
    except Refusal as refusal:
        return page(request, "scores/report_room.html", context, refusal)
    except Room.DoesNotExist as error:  # Its last member left while this ran.
        raise Http404 from error
    return _thank(request, is_open, room.get_absolute_url())


def _thank(request: HttpRequest, is_open: bool, back: str) -> HttpResponse:
    if is_open:
        messages.success(request, _("Thank you. The moderators have your report."))
    else:
        messages.info(request, _("Thank you. A moderator has already reviewed this."))
    return redirect(request, back)

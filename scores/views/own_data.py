"""The privacy page, and the views that download and delete a player's data."""

from itertools import chain

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.domain.refusals import Refusal
from games.models import Player
from games.web.forms import ConfirmForm
from games.web.players import cookies, sign_ins
from games.web.players.missing import stale_form_page
from games.web.responses import allows, page, private, redirect
from games.web.trainer import keeping
from scores.domain import personal_data


@allows("GET")
def privacy(request: HttpRequest) -> HttpResponse:
    return page(request, "scores/players/privacy.html", {"player": cookies.player_of(request)})


@allows("GET")
def download(request: HttpRequest) -> HttpResponseBase:
    player = cookies.player_of(request)
    shown_tag = request.GET.get("playing_as")
    if shown_tag and (player is None or shown_tag != player.tag):
        return stale_form_page(request, shown_tag, sign_ins.PlayerChanged.status, back=reverse("me"))
    if not player:
        return redirect(request, reverse("me"))
    chunks = personal_data.download(player)
    summary = next(
        chunks
    )  # It may close an overdue round. If that write fails, the visitor still gets a 503.
    response = StreamingHttpResponse(chain([summary], chunks), content_type="application/json")
    response["Content-Disposition"] = f'attachment; filename="kostky-{player.tag}.json"'
    return private(response)


@allows("GET", "POST")
def delete(request: HttpRequest) -> HttpResponse:
    player = cookies.player_of(request)
    if not player:
        return redirect(request, reverse("me"))
    can_sign_out = not sign_ins.is_bound_by_ban(request, player)
    context = {"player": player, "can_sign_out": can_sign_out, "here": request.path}
    if request.method != "POST":
        return page(request, "scores/players/delete.html", context)
    shown_tag = request.POST.get("confirm")
    if shown_tag and shown_tag != player.tag:
        return stale_form_page(request, shown_tag, Refusal.status)
    try:
        ConfirmForm(request.POST, player.tag).checked()
    except Refusal as refusal:
        return page(request, "scores/players/delete.html", context, refusal)
    try:
        personal_data.delete(player)
    except Player.DoesNotExist:
        # If the browser still has a player, they were merged meanwhile. If not, the form was sent twice.
        if cookies.player_of(request):
            raise
    messages.success(request, _("Your data has been deleted."))
    response = redirect(request, reverse("home"))
    keeping.drop_cookie(response)
    # If a ban binds this browser, its token outlives the player's data, and so it stays in the cookies.
    return sign_ins.remember(request, response)

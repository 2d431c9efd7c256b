"""What the site keeps of a player, and downloading or deleting it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.domain.refusals import Refusal
from games.web import cookies
from games.web.forms import ConfirmForm
from games.web.responses import allows, page, private, redirect
from scores.domain import personal_data


@allows("GET")
def privacy(request: HttpRequest) -> HttpResponse:
    return page(request, "scores/privacy.html", {"player": cookies.player_of(request)})


@allows("GET")
def download(request: HttpRequest) -> HttpResponseBase:
    player = cookies.player_of(request)
    if not player:
        return redirect(request, reverse("me"))
    response = StreamingHttpResponse(personal_data.download(player), content_type="application/json")
    response["Content-Disposition"] = f'attachment; filename="kostky-{player.tag}.json"'
    return private(response)


@allows("GET", "POST")
def delete(request: HttpRequest) -> HttpResponse:
    player = cookies.player_of(request)
    if not player:
        return redirect(request, reverse("me"))
    context = {"player": player, "here": request.path}
    if request.method != "POST":
        return page(request, "scores/delete.html", context)
    try:
        ConfirmForm(request.POST, player.tag).checked()
    except Refusal as refusal:
        return page(request, "scores/delete.html", context, refusal)
    personal_data.delete(player)
    messages.success(request, _("Your data has been deleted."))
    response = redirect(request, reverse("home"))
    if not player.banned:
        response.delete_cookie(cookies.COOKIE)
    return response

"""The 404 and the stale form, which help where the page belongs to another of the browser's players."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.display.names import isolated
from games.models import Game, Player
from games.web.players import cookies, sign_ins
from games.web.responses import GAME_PATH, page


def missing_page(request: HttpRequest) -> HttpResponse:
    context = _for_another_player(request) or {
        "title": _("It rolled off the table"),
        "message": _explanation(request),
    }
    return _dead_end(request, context, 404)


def stale_form_page(request: HttpRequest, tag: str, status: int) -> HttpResponse:
    """Answers a form that was for the player of that tag, who is not the current one.

    It does not show the form again, since one more tap would then delete or sign out the wrong player.
    """
    sign_in = sign_ins.find(request, tag)
    if sign_in:
        return _dead_end(request, _offer_to_change(sign_in.player, request.path), status)
    message = _("That form was not for a player of this browser. If it was sent twice, once was enough.")
    return _dead_end(request, {"title": _("Nothing was changed"), "message": message}, status)


def _dead_end(request: HttpRequest, context: dict[str, object], status: int) -> HttpResponse:
    response = page(request, "games/players/missing.html", context)
    response.status_code = status
    return response


def _explanation(request: HttpRequest) -> str:
    if cookies.key_of(request) and not cookies.player_of(request) and GAME_PATH.match(request.path):
        return _("The player of this browser has been signed out, so their games do not open here.")
    return _("There is nothing to show here. A game under way opens only in the browser that has its cookie.")


def _for_another_player(request: HttpRequest) -> dict[str, object] | None:
    """It names only a player whose key the browser holds, so it gives nothing away."""
    if len(cookies.keys_of(request)) < 2:
        return None
    current = cookies.player_of(request)
    for player in cookies.players_of(request):
        own_page = _page_of(player, request.path) if player != current else None
        if own_page:
            return _offer_to_change(player, own_page)
    return None


def _offer_to_change(player: Player, next_page: str) -> dict[str, object]:
    message = _("This page is for %(name)s, and someone else is playing in this browser now.")
    return {
        "title": _("Another player’s page"),
        "message": message % {"name": isolated(player.label)},
        "owner": player,
        "next": next_page,
    }


def _page_of(player: Player, path: str) -> str | None:
    """Where to take the player, if the path is their own page or belongs to a game of theirs."""
    if path == player.get_absolute_url():
        return path
    game_path = GAME_PATH.match(path)
    if game_path and Game.objects.filter(slug=game_path["slug"], player=player).exists():
        return reverse("game", args=[game_path["slug"]])
    return None

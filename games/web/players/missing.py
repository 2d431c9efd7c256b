"""Draws the 404 page, which names its cause, and the page for a form that was meant for another player."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.display.names import isolated
from games.domain import deals
from games.models import Game, Player
from games.web.players import cookies, sign_ins
from games.web.responses import GAME_PATH, page


def missing_page(request: HttpRequest) -> HttpResponse:
    """Returns the 404 page, with the likeliest cause and a way on."""
    return _error_page(request, _for_another_player(request) or _cause(request), 404)


def stale_form_page(request: HttpRequest, tag: str, status: int, *, back: str = "") -> HttpResponse:
    """Answers a form that was opened for the player with that tag, who is not the current one.

    It does not show the form again, because one more tap would then delete or sign out the wrong player. It
    offers to change to that player, and then leads to `back`, which is by default the same address.
    """
    sign_in = sign_ins.find(request, tag)
    if sign_in:
        return _error_page(request, _offer_to_change(sign_in.player, back or request.path), status)
    message = _("That form was not for a player of this browser. If it was sent twice, once was enough.")
    return _error_page(request, {"title": _("Nothing was changed"), "message": message}, status)


def _error_page(request: HttpRequest, context: dict[str, Any], status: int) -> HttpResponse:
    response = page(request, "games/players/missing.html", context)
    response.status_code = status
    return response


def _cause(request: HttpRequest) -> dict[str, Any]:
    """Returns the title and the message that say why this address shows nothing."""
    if request.resolver_match is None:
        return _not_found(_("There is no page at this address. It may be mistyped, or cut short."))
    game_path = GAME_PATH.match(request.path)
    if not game_path:
        return _not_found(_("What this address leads to is gone, or is not open to you."))
    game = Game.objects.filter(slug=game_path["slug"]).select_related("player", "deal").first()
    if game is None or game.hidden or game.player.banned:
        return _not_found(
            _("No game is to be seen at this address. It may be cut short, or the game removed.")
        )
    if deals.may_see(game, cookies.player_of(request)):
        return _not_found(_("Only the game’s own player can do that."))
    return {"title": _("This game is not open yet"), **_when_it_opens(game)}


def _not_found(message: str) -> dict[str, Any]:
    return {"title": _("It rolled off the table"), "message": message}


def _when_it_opens(game: Game) -> dict[str, Any]:
    """Returns a message that says when the visitor will be able to see the game.

    It names neither the player nor the room, because the room's code would let the visitor in.
    """
    if game.is_open or game.deal is None:
        message = _("The game is under way, and opens only in a browser where its player is signed in.")
        return {"message": message, "link": reverse("enter_key"), "label": _("I have a key")}
    opens_to_finishers = game.is_finished and game.counts
    if opens_to_finishers and game.deal.day == timezone.localdate():
        message = _("This game is on today’s dice. It opens once you have played them too.")
        return {"message": message, "link": reverse("daily"), "label": _("Play today’s dice")}
    if opens_to_finishers and game.is_in_room:
        message = _(
            "This game is in a room. It opens once you have played the same round, or when that closes."
        )
        return {"message": message, "link": reverse("rooms"), "label": _("Rooms")}
    return {
        "message": _("Others can still play on the same dice. The game opens when its round or day closes.")
    }


def _for_another_player(request: HttpRequest) -> dict[str, Any] | None:
    """Returns an offer to change player, if the page belongs to another player of this browser.

    It names only a player who is signed in here, so it reveals nothing.
    """
    if len(cookies.tokens_of(request)) < 2:
        return None
    current = cookies.player_of(request)
    for player in cookies.players_of(request):
        if player != current and request.path == player.get_absolute_url():
            return _offer_to_change(player, request.path)
    return None


def _offer_to_change(player: Player, next_page: str) -> dict[str, Any]:
    message = _("This page is for %(name)s, and someone else is playing in this browser now.")
    return {
        "title": _("Another player’s page"),
        "message": message % {"name": isolated(player.label)},
        "owner": player,
        "next": next_page,
    }

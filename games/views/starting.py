"""Starting a ranked or a practice game."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.display.names import isolated
from games.domain import moves, nicknames, rivals
from games.domain.refusals import Refusal
from games.models import Game
from games.web import seats
from games.web.player_forms import Who
from games.web.responses import allows, page, redirect
from games.web.start_forms import StartForm


@allows("POST")
def start(request: HttpRequest) -> HttpResponse:
    try:
        fields = StartForm(request.POST).checked()
        if fields["who"] == Who.OTHER and fields["nickname"] in ("", fields["prefilled"]):
            return redirect(request, _where_to_say_a_name(fields["rival"]))
        with transaction.atomic():
            seat, nickname = _seat_and_nickname(request, fields)
            old_name = seat.player.reusable_nickname
            rival = rivals.named(fields["rival"], seat.player)
            game, is_new = moves.start(
                seat.player,
                nickname,
                fields["mode"],
                address=request.META["REMOTE_ADDR"],
                restart=fields["restart"],
                replacing=fields["replacing"],
                rival=rival,
            )
            if rival and not is_new and nickname == seat.player.nickname:
                rivals.take_on(game, rival)
    except seats.WhoIsIt as question:
        return seats.ask_who(request, question)
    except rivals.NoSuchRival as refusal:  # The form comes back without it.
        return page(request, "games/start.html", {"typed": request.POST}, refusal)
    except Refusal as refusal:
        context = {"typed": request.POST, "rival": request.POST.get("rival")}
        return page(request, "games/start.html", context, refusal)
    if not is_new:
        _explain_open_game(request, game, seat, nickname, fields)
    elif old_name not in ("", nickname):
        _explain_new_name(request, old_name, nickname)
    return seats.remember(request, redirect(request, game.get_absolute_url()), seat)


def _where_to_say_a_name(rival: str) -> str:
    """For someone else, who has yet to say their name. It leads back to the game that they want to race."""
    if not rivals.GAME_ID.fullmatch(rival):
        return reverse("switch")
    return reverse("switch", query={"next": reverse("game", args=[rival])})


def _seat_and_nickname(request: HttpRequest, fields: dict[str, Any]) -> tuple[seats.Seat, str]:
    """Who starts the game, and under which name. By default, a typed name is the player's own."""
    shown = seats.find(request, fields["playing_as"])
    if fields["who"] or (fields["playing_as"] and not shown):
        seat = seats.take(request)
        return seat, seat.player.nickname
    if shown and fields["prefilled"] and fields["nickname"] == fields["prefilled"]:
        return shown, nicknames.clean(shown.player.nickname)
    nickname = nicknames.clean(fields["nickname"])
    if shown and nickname == shown.player.nickname:
        return shown, nickname
    # A bare form renames the current player. One from a page may name any player whom that page listed.
    current = None if shown else seats.current(request)
    return current or seats.named(request, nickname) or shown or seats.add(request), nickname


def _explain_new_name(request: HttpRequest, old_name: str, nickname: str) -> None:
    """Whoever typed over the name may have meant to play as someone else."""
    message = _(
        "%(old)s is now called %(new)s. "
        "To add a player instead, use “Someone else is playing” on the home page."
    )
    messages.info(request, message % {"old": isolated(old_name), "new": isolated(nickname)})


def _explain_open_game(
    request: HttpRequest, game: Game, seat: seats.Seat, nickname: str, fields: dict[str, Any]
) -> None:
    if nickname != seat.player.nickname:
        message = _("%(current)s has this game under way. Who is %(typed)s?")
        names = {"current": isolated(seat.player.label), "typed": isolated(nickname)}
        # parts/messages.html makes a form of these fields, so that the typed name is not lost.
        offer = {"nickname": nickname, "mode": game.mode, "playing_as": seat.player.tag}
        if fields["rival"]:
            offer["rival"] = fields["rival"]
        messages.info(request, message % names, extra_tags=urlencode(offer))
    elif fields["who"] == Who.RENAME:
        messages.info(request, _("Your nickname is now %(name)s.") % {"name": isolated(nickname)})
    elif fields["rival"] and not fields["restart"]:
        messages.info(request, _("You had a game under way, so the race is on in this one."))
    elif not fields["restart"]:
        messages.info(request, _("You have a game under way. Finish it, or give it up below."))

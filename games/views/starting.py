"""Starting a ranked or a practice game."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.domain import moves
from games.domain.refusals import Refusal
from games.web import cookies
from games.web.responses import allows, page, redirect
from games.web.start_forms import StartForm


@allows("POST")
def start(request: HttpRequest) -> HttpResponse:
    try:
        fields = StartForm(request.POST).checked()
        with transaction.atomic():
            player, key = cookies.recognise(request)
            game, is_new = moves.start(
                player,
                fields["nickname"],
                fields["mode"],
                address=request.META["REMOTE_ADDR"],
                restart=fields["restart"],
                replacing=fields["replacing"] or "",
            )
    except Refusal as refusal:
        return page(request, "games/start.html", {"typed": request.POST}, refusal)
    if not is_new and not fields["restart"]:
        messages.info(request, _("You have a game under way. Finish it, or give it up below."))
    return cookies.remember(redirect(request, game.get_absolute_url()), key)

"""Which of a browser's players a form or a poll is for.

A page names its player in `playing_as` or in `seat`. So it stays that player's, whoever of the browser's
players has become the current one since.
"""

from django.http import HttpRequest

from games.models import Player
from games.web.players import cookies, sign_ins
from games.web.players.sign_ins import SignIn
from games.web.responses import wants_fragment


def tag_named(request: HttpRequest) -> str:
    """Returns the tag of the player whom the request names, or "" if it names nobody."""
    fields = request.POST if request.method == "POST" else request.GET
    return fields.get("playing_as") or fields.get("seat", "")


def actor_of(request: HttpRequest) -> SignIn | None:
    """Returns who acts: the named player, or else the current one. Raises `Http404` for another's tag."""
    tag = tag_named(request)
    return sign_ins.of_tag(request, tag) if tag else sign_ins.current(request)


def viewer_of(request: HttpRequest) -> Player | None:
    """Returns the player for whom a poll is drawn. One who has been signed out since is nobody."""
    tag = tag_named(request) if wants_fragment(request) else ""
    if not tag:
        return cookies.player_of(request)
    sign_in = sign_ins.find(request, tag)
    return sign_in.player if sign_in else None

"""What a typed nickname means: the player's own, their new one, or someone else's.

Call these in the action's transaction, and `sign_ins.remember` the result.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.display.names import isolated
from games.domain import nicknames
from games.domain.players import naming
from games.domain.refusals import Conflict
from games.models import Player
from games.web.players import sign_ins, viewers
from games.web.players.forms import Who, WhoForm
from games.web.players.sign_ins import SignIn
from games.web.responses import page


class WhoIsIt(Conflict):
    """The typed name is not the player's. It may be their new one, or someone else's."""

    def __init__(self, player: Player, nickname: str) -> None:
        message = _("%(current)s is playing in this browser. Is %(typed)s a new name, or someone else?")
        super().__init__(message % {"current": isolated(player.nickname), "typed": isolated(nickname)})
        self.player = player
        self.nickname = nickname


def take(request: HttpRequest) -> SignIn:
    """Returns the sign-in of whoever is to play, according to the fields of `{% nickname_field %}`.

    Nobody is renamed without being asked. If the name leaves a doubt, this raises `WhoIsIt`, which `ask_who`
    turns into the question. It can also raise another `Refusal`.
    """
    fields, tag = WhoForm(request.POST).checked(), viewers.tag_named(request)
    shown = sign_ins.find(request, tag)
    sign_in = shown or sign_ins.current(request)
    if not sign_in:
        return named_or_added(request, nicknames.clean(fields["nickname"]))

    shown_player_has_left = tag and not shown
    who = "" if shown_player_has_left and fields["who"] != Who.OTHER else fields["who"]
    own_name = sign_in.player.reusable_nickname
    nickname = nicknames.clean(own_name if who == Who.SAME else fields["nickname"])
    if nickname == own_name:
        return sign_in
    if who == Who.OTHER:
        return named_or_added(request, nickname)
    if who == Who.RENAME:
        return _renamed(sign_in, nickname)
    its_bearer = named(request, nickname)
    if its_bearer and its_bearer != sign_in:
        return its_bearer
    if not own_name:
        return _renamed(sign_in, nickname)
    raise WhoIsIt(sign_in.player, nickname)


def take_for_solo_game(request: HttpRequest, fields: dict[str, Any]) -> tuple[SignIn, str]:
    """Returns who starts a solo game and under which name, according to the fields of `{% start_form %}`.

    Unlike `take`, it asks no question about a new name, which becomes the player's if the game starts.
    """
    tag = viewers.tag_named(request)
    shown = sign_ins.find(request, tag)
    shown_player_has_left = tag and not shown
    if fields["who"] or shown_player_has_left:
        sign_in = take(request)
        return sign_in, sign_in.player.nickname

    nickname = nicknames.clean(fields["nickname"])
    if shown and nickname == shown.player.nickname:
        return shown, nickname
    if shown:  # Its page listed the browser's other players, so the name may be one of theirs.
        return named(request, nickname) or shown, nickname
    current = sign_ins.current(request)
    if current:
        return current, nickname
    return named(request, nickname) or sign_ins.add(request), nickname


def named(request: HttpRequest, nickname: str) -> SignIn | None:
    """The browser's player of that name. Case is ignored, since phones choose it by themselves."""
    for sign_in in sign_ins.held(request):
        if sign_in.player.reusable_nickname.casefold() == nickname.casefold():
            return sign_in
    return None


def added(request: HttpRequest, nickname: str) -> SignIn:
    """Raises what `sign_ins.add` does."""
    return _renamed(sign_ins.add(request), nickname)


def named_or_added(request: HttpRequest, nickname: str) -> SignIn:
    return named(request, nickname) or added(request, nickname)


def _renamed(sign_in: SignIn, nickname: str) -> SignIn:
    naming.rename(sign_in.player, nickname)
    return sign_in


def ask_who(request: HttpRequest, refusal: WhoIsIt) -> HttpResponse:
    """Returns the page that asks whose a typed name is.

    Its form sends the request's fields to the same address again, together with the answer.
    """
    carried = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("csrfmiddlewaretoken", "who", "playing_as")
    ]
    return page(request, "games/players/who.html", {"carried": carried}, refusal)

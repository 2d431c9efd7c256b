"""The players who share one browser: choosing among them, adding one, and signing one out."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.translation import gettext as _

from games.display.names import isolated
from games.domain import nicknames
from games.domain.players import keys, naming
from games.domain.refusals import Conflict, Moderated, Refusal
from games.models import Browser, Player
from games.web.players import cookies
from games.web.players.forms import Who, WhoForm
from games.web.responses import page

TIME_TO_RESEND = timedelta(minutes=2)


@dataclass(frozen=True)
class SignIn:
    """A player, and the key by which this browser opens their games."""

    player: Player
    key: str


class WhoIsIt(Conflict):
    """The typed name is not the player's. It may be their new one, or someone else's."""

    def __init__(self, player: Player, nickname: str) -> None:
        message = _("%(current)s is playing in this browser. Is %(typed)s a new name, or someone else?")
        super().__init__(message % {"current": isolated(player.nickname), "typed": isolated(nickname)})
        self.player = player
        self.nickname = nickname


class Banned(Moderated):
    status = 403


class NotHeld(Refusal):
    status = 404

    def __init__(self) -> None:
        super().__init__(
            _("That player is not signed in to this browser. Their private link brings them back.")
        )


class PlayerChanged(Conflict):
    """`missing.stale_form_page` answers it."""

    def __init__(self, tag: str) -> None:
        super().__init__(_("That page was opened for another player, so nothing was changed."))
        self.tag = tag


def held(request: HttpRequest) -> list[SignIn]:
    """One for each of the browser's players, in the order in which they last played."""
    found: dict[Player, SignIn] = {}
    for key, player in cookies.players_by_key(request).items():
        found.setdefault(player, SignIn(player, key))
    return list(found.values())


def current(request: HttpRequest) -> SignIn | None:
    player = cookies.player_of(request)
    return SignIn(player, cookies.key_of(request)) if player else None


def current_or_new(request: HttpRequest) -> SignIn:
    """A stranger becomes a new player with no name. Raises what `add` does."""
    return current(request) or add(request)


def find(request: HttpRequest, tag: str) -> SignIn | None:
    return next((sign_in for sign_in in held(request) if sign_in.player.tag == tag), None) if tag else None


def of_tag(request: HttpRequest, tag: str) -> SignIn:
    """Raises `Http404` unless the browser holds that player."""
    sign_in = find(request, tag)
    if not sign_in:
        raise Http404
    return sign_in


def named(request: HttpRequest, nickname: str) -> SignIn | None:
    """The browser's player of that name. Case is ignored, since phones choose it by themselves."""
    for sign_in in held(request):
        if sign_in.player.reusable_nickname.casefold() == nickname.casefold():
            return sign_in
    return None


def check_shown(player: Player, playing_as: str) -> None:
    """Raises `PlayerChanged` if the form's page showed another player. A form need not name one."""
    if playing_as and playing_as != player.tag:
        raise PlayerChanged(playing_as)


def check_room(request: HttpRequest) -> None:
    """Raises a `Refusal` if the browser may not have another player."""
    present = cookies.players_of(request)
    if any(player.banned for player in present):
        raise Banned(_("A player of this browser is banned, so no other can be added here."))
    if len(present) >= cookies.MAX_PLAYERS:
        raise Refusal(_("A browser can have eight players at most. Sign one of them out first."))


def add(request: HttpRequest, player: Player | None = None) -> SignIn:
    """The only way by which a browser gains a player, a new one by default. Raises what `check_room` does."""
    check_room(request)
    key = _key_for_form(request)
    try:
        return _new_sign_in(player, key)
    except IntegrityError:
        return _sign_in_just_made(player, key) or _new_sign_in(player, keys.new_key())


def _key_for_form(request: HttpRequest) -> str:
    """Prevents this fault: a form that is sent again before its answer's cookie arrives makes two players.

    Each page has a CSRF token of its own, so both requests get one key, and the database takes it once.
    """
    token = request.POST.get("csrfmiddlewaretoken", "")
    # A program may send the cookie itself, which does not tell one page from another.
    if len(token) != CSRF_TOKEN_LENGTH or token == request.COOKIES.get(settings.CSRF_COOKIE_NAME):
        return keys.new_key()
    key = keys.derived_key(token, request.path, request.POST.get("nickname", ""))
    return keys.new_key() if key in cookies.keys_of(request) else key


@transaction.atomic
def _new_sign_in(player: Player | None, key: str) -> SignIn:
    player = player or naming.new_player()
    return SignIn(player, keys.add_browser(player, key))


def _sign_in_just_made(player: Player | None, key: str) -> SignIn | None:
    recent = Browser.objects.filter(created_at__gt=timezone.now() - TIME_TO_RESEND)
    browser = recent.filter(key_hash=keys.hashed(key)).select_related("player").first()
    return SignIn(browser.player, key) if browser and player in (None, browser.player) else None


def add_named(request: HttpRequest, nickname: str) -> SignIn:
    sign_in = add(request)
    naming.rename(sign_in.player, nickname)
    return sign_in


def take(request: HttpRequest) -> SignIn:
    """Who is to play, by the fields of `{% nickname_field %}`. Nobody is renamed without being asked.

    Call it in the action's transaction, and `remember` the result. Raises `WhoIsIt`, which `ask_who` answers,
    or another `Refusal`.
    """
    fields = WhoForm(request.POST).checked()
    who = fields["who"]
    shown = find(request, fields["playing_as"])
    if fields["playing_as"] and not shown and who != Who.OTHER:
        who = ""  # The answer was about a player who has left since.
    sign_in = shown or current(request)
    own_name = sign_in.player.reusable_nickname if sign_in else ""
    nickname = nicknames.clean(own_name if sign_in and who == Who.SAME else fields["nickname"])

    if sign_in and nickname == own_name:
        return sign_in
    if sign_in and who == Who.RENAME:
        naming.rename(sign_in.player, nickname)
        return sign_in
    namesake = named(request, nickname)
    if namesake and (namesake != sign_in or who == Who.OTHER):
        return namesake
    if not sign_in or who == Who.OTHER:
        return add_named(request, nickname)
    if own_name:
        raise WhoIsIt(sign_in.player, nickname)
    naming.rename(sign_in.player, nickname)
    return sign_in


def ask_who(request: HttpRequest, refusal: WhoIsIt) -> HttpResponse:
    """A page that asks, and sends the request's fields to the same address again with the answer."""
    carried = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("csrfmiddlewaretoken", "who", "playing_as")
    ]
    return page(request, "games/players/who.html", {"carried": carried}, refusal)


def sign_out(request: HttpRequest, player: Player) -> None:
    """Ends this browser's keys to the player, so that no copy of its cookies opens their games either."""
    if player.banned:
        raise Banned(_("A banned player cannot be signed out."))
    this_browser(request, player).delete()


def this_browser(request: HttpRequest, player: Player) -> QuerySet[Browser]:
    """The rows of this browser's keys to the player. A merge can leave it with several."""
    return player.browsers.filter(key_hash__in=_key_hashes(request))


def other_browsers(request: HttpRequest, player: Player) -> QuerySet[Browser]:
    return player.browsers.exclude(key_hash__in=_key_hashes(request))


def _key_hashes(request: HttpRequest) -> list[str]:
    return [keys.hashed(key) for key in cookies.keys_of(request)]


def remember(request: HttpRequest, response: HttpResponse, sign_in: SignIn | None = None) -> HttpResponse:
    """Sets the cookies, and drops the keys that no longer work.

    That player becomes the current one. Without one, it is whoever played last and is still here.
    """
    first = [sign_in] if sign_in else []
    if sign_in and cookies.keys_of(request) == [sign_in.key]:
        others = []  # Most browsers have one player, and need no query.
    else:
        others = [other for other in held(request) if not sign_in or other.player != sign_in.player]
    return cookies.store(request, response, [each.key for each in first + others])

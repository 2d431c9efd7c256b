"""Keeps track of the players who share one browser: choosing among them, adding one, and signing one out."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.translation import gettext as _

from games.domain.players import keys, locks, naming, tokens
from games.domain.refusals import Conflict, Moderated, Refusal
from games.models import Browser, Player
from games.web.players import cookies

TIME_TO_RESEND = timedelta(minutes=2)


@dataclass(frozen=True)
class SignIn:
    """A player, and the token by which this browser opens their games."""

    player: Player
    token: str


class Banned(Moderated):
    """The action would be a way round a ban."""

    status = 403


class NotHeld(Refusal):
    """The form names a player who is not signed in to this browser."""

    status = 404

    def __init__(self) -> None:
        super().__init__(_("That player is not signed in to this browser. Their key brings them back."))


class PlayerChanged(Conflict):
    """The form was opened for another player than the current one. Answer it with `stale_form_page`."""

    def __init__(self, tag: str) -> None:
        super().__init__(_("That page was opened for another player, so nothing was changed."))
        self.tag = tag


def held(request: HttpRequest) -> list[SignIn]:
    """Returns a sign-in for each of the browser's players, beginning with the one who played last."""
    found: dict[Player, SignIn] = {}
    for token, player in cookies.players_by_token(request).items():
        found.setdefault(player, SignIn(player, token))
    return list(found.values())


def current(request: HttpRequest) -> SignIn | None:
    player = cookies.player_of(request)
    return SignIn(player, cookies.token_of(request)) if player else None


def current_or_new(request: HttpRequest) -> SignIn:
    """Returns the current player's sign-in. A stranger first becomes a new player with no name.

    It may raise the same refusals as `add`.
    """
    return current(request) or add(request)


def find(request: HttpRequest, tag: str) -> SignIn | None:
    """Returns the sign-in of the browser's player with that tag, or None if there is no such player."""
    return next((sign_in for sign_in in held(request) if sign_in.player.tag == tag), None) if tag else None


def of_tag(request: HttpRequest, tag: str) -> SignIn:
    """Returns the sign-in of the browser's player with that tag, and raises `Http404` if there is none."""
    sign_in = find(request, tag)
    if not sign_in:
        raise Http404
    return sign_in


def check_shown(player: Player, playing_as: str) -> None:
    """Raises `PlayerChanged` if the form's page showed another player. A form that names nobody passes."""
    if playing_as and playing_as != player.tag:
        raise PlayerChanged(playing_as)


def is_bound_by_ban(request: HttpRequest, player: Player) -> bool:
    """Whether the player is banned, and was signed in to this browser when the ban came.

    Such a browser can neither sign them out nor add a player, since either would be a way round the ban.
    """
    return player.banned and this_browser(request, player).filter(came_after_ban=False).exists()


def why_cannot_add(request: HttpRequest) -> Refusal | None:
    """Returns the reason why this browser may not have another player, or None if it may."""
    present = cookies.players_of(request)
    if any(is_bound_by_ban(request, player) for player in present):
        return Banned(_("A player of this browser is banned, so no other can be added here."))
    if len(present) >= cookies.MAX_PLAYERS:
        return Refusal(_("A browser can have eight players at most. Sign one of them out first."))
    return None


def add(request: HttpRequest, player: Player | None = None) -> SignIn:
    """Adds a player to this browser, by default a new one.

    Raises the refusal from `why_cannot_add`, if any.
    """
    refusal = why_cannot_add(request)
    if refusal:
        raise refusal
    try:
        return _new_sign_in(player, _token_for_form(request))
    except IntegrityError:
        return just_added(request, player) or _new_sign_in(player, tokens.new_token())


def _token_for_form(request: HttpRequest) -> str:
    """Returns the token for the browser that this form will sign in.

    A form may be sent again before the cookie from its first answer has arrived, and that must not make two
    players. So the token is derived from the page's own CSRF token. Both requests then get the same one, and
    the database accepts it only once.
    """
    csrf = request.POST.get("csrfmiddlewaretoken", "")
    # A program may send the CSRF cookie's own value, which is the same for every page.
    if len(csrf) != CSRF_TOKEN_LENGTH or csrf == request.COOKIES.get(settings.CSRF_COOKIE_NAME):
        return tokens.new_token()
    token = tokens.derived_token(csrf, request.path, request.POST.get("nickname", ""))
    return tokens.new_token() if token in cookies.tokens_of(request) else token


@transaction.atomic
def _new_sign_in(player: Player | None, token: str) -> SignIn:
    player = player or naming.new_player()
    return SignIn(player, tokens.add_browser(player, token))


def just_added(request: HttpRequest, player: Player | None) -> SignIn | None:
    """Returns the sign-in that this same form made a moment ago, if it did.

    If a `player` is given, the sign-in must be theirs.
    """
    token = _token_for_form(request)
    recent = Browser.objects.filter(created_at__gt=timezone.now() - TIME_TO_RESEND)
    browser = recent.filter(token_hash=tokens.hashed(token)).select_related("player").first()
    return SignIn(browser.player, token) if browser and player in (None, browser.player) else None


def sign_out(request: HttpRequest, player: Player) -> None:
    """Makes this browser forget the player, and ends their unused links.

    Raises `Banned` if a ban binds it.
    """
    if is_bound_by_ban(request, player):
        raise Banned(_("A banned player cannot be signed out."))
    with transaction.atomic():
        locks.lock_player(player.pk)
        keys.unused_links(player).delete()  # The browser's Back button could lead to one.
        this_browser(request, player).delete()  # A copy of the browser's cookies then opens nothing either.


def this_browser(request: HttpRequest, player: Player) -> QuerySet[Browser]:
    """Returns the rows that sign this browser in as the player. After a merge there can be several."""
    return player.browsers.filter(token_hash__in=_token_hashes(request))


def other_browsers(request: HttpRequest, player: Player) -> QuerySet[Browser]:
    return player.browsers.exclude(token_hash__in=_token_hashes(request))


def _token_hashes(request: HttpRequest) -> list[str]:
    return [tokens.hashed(token) for token in cookies.tokens_of(request)]


def remember(
    request: HttpRequest,
    response: HttpResponse,
    sign_in: SignIn | None = None,
    *,
    playing: SignIn | None = None,
) -> HttpResponse:
    """Sets the cookies for the browser's players, and leaves out the tokens that no longer work.

    The player of `sign_in` becomes the current one, unless another is given as `playing`. With neither, the
    current player is whoever played last.
    """
    first = [sign_in] if sign_in else []
    if sign_in and cookies.tokens_of(request) == [sign_in.token]:
        others = []  # Most browsers have one player, and need no query.
    else:
        others = [other for other in held(request) if not sign_in or other.player != sign_in.player]
    in_order = sorted(first + others, key=lambda each: each != playing)
    return cookies.store(request, response, [each.token for each in in_order])

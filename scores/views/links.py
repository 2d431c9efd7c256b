"""The views that make a key or a link, and those that sign in with one."""

from collections.abc import Callable

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.domain.players import keys, tokens
from games.domain.refusals import Refusal
from games.models import Player
from games.web.players import cookies, sign_ins
from games.web.players.forms import PlayerForm
from games.web.players.missing import stale_form_page
from games.web.responses import allows, next_page, page, private, public_url, redirect, wants_fragment
from games.web.trainer.keeping import hands_over_answers
from scores.domain import private_links
from scores.web import signing_in
from scores.web.link_forms import NewKeyForm

OWN_KEY = "scores/players/own_key.html"
OWN_LINK = "scores/players/own_link.html"
SIGN_IN = "scores/players/sign_in.html"


@allows("GET", "POST")
def own_key(request: HttpRequest) -> HttpResponse:
    return _own_page(request, OWN_KEY, _replace_key)


@allows("GET", "POST")
def own_link(request: HttpRequest) -> HttpResponse:
    return _own_page(request, OWN_LINK, _make_link)


@allows("POST")
def decline_key(request: HttpRequest) -> HttpResponse:
    shown = sign_ins.find(request, request.POST.get("playing_as", ""))
    if shown:
        keys.end_offer(shown.player.pk)
    return redirect(request, next_page(request) or reverse("home"))


def _own_page(
    request: HttpRequest, template: str, act: Callable[[HttpRequest, Player], HttpResponse]
) -> HttpResponse:
    """Shows the page of the player's key or link. On a POST it first calls `act` to make a new one."""
    player = cookies.player_of(request)
    if not player:
        return redirect(request, reverse("me"))
    refusal = None
    if request.method == "POST":
        try:
            sign_ins.check_shown(player, PlayerForm(request.POST).checked()["playing_as"])
            return act(request, player)
        except sign_ins.PlayerChanged as error:
            return stale_form_page(request, error.tag, error.status)
        except Refusal as error:
            refusal = error
    key, link, version = _new_key(request, player), _new_link(request, player), keys.version(player)
    # A page that shows a key or a link keeps asking whether it may, since another tab may sign out.
    showing = f"{player.tag}-{version}-{bool(key):d}{bool(link):d}"
    if wants_fragment(request) and "showing" in request.GET:
        is_unchanged = request.GET["showing"] == showing
        return private(HttpResponse()) if is_unchanged else redirect(request, request.path)
    context = {
        "here": request.path,
        "player": player,
        "has_key": player.keys.exists(),
        "is_replacing": "replace" in request.GET,
        "version": version,
        "key": key,
        "link": link,
        "showing": showing,
    }
    return page(request, template, context, refusal)


@transaction.atomic
def _replace_key(request: HttpRequest, player: Player) -> HttpResponse:
    fields = NewKeyForm(request.POST).checked()
    signing_out = sign_ins.other_browsers(request, player) if fields["sign_out"] else None
    key = keys.replace(player, replacing=fields["replacing"], signing_out=signing_out)
    response = _make_link(request, player)
    cookies.carry(response, cookies.KEY_COOKIE, key)
    return response


def _make_link(request: HttpRequest, player: Player) -> HttpResponse:
    response = redirect(request, request.path)
    cookies.carry(response, cookies.LINK_COOKIE, private_links.make(player))
    return response


def _new_key(request: HttpRequest, player: Player) -> str:
    """Returns the key that the player has just made, which a short-lived cookie carries, or else ""."""
    key = request.COOKIES.get(cookies.KEY_COOKIE, "")
    return keys.written(key) if keys.owner_of(key) == player else ""


def _new_link(request: HttpRequest, player: Player) -> str:
    """Returns the address of the link that the player has just made, if it is still unused, or else ""."""
    token = request.COOKIES.get(cookies.LINK_COOKIE, "")
    link = private_links.find(token)
    if link is None or link.player != player or link.used_by:
        return ""
    return public_url(request, reverse("follow_link", args=[token]))


@allows("GET", "POST")
@hands_over_answers
def enter_key(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _key_form(request)
    try:
        return _welcome(request, signing_in.by_key(request))
    except (signing_in.UnknownKey, private_links.LinkIsSpent) as refusal:
        return _key_form(request, refusal)
    except sign_ins.PlayerChanged as refusal:
        return _replaced_in_history(request, stale_form_page(request, refusal.tag, refusal.status), refusal)
    except Refusal as refusal:
        return _replaced_in_history(request, _key_form(request, refusal), refusal)


def _replaced_in_history(request: HttpRequest, response: HttpResponse, refusal: Refusal) -> HttpResponse:
    """Makes the browser replace this answer with an empty form, which then shows the refusal.

    The key may have been right, and the Back button could otherwise send it again. A Refresh header is used
    because, unlike a redirect, it lets the answer keep the refusal's status.
    """
    if _is_from_a_browser(request):
        messages.error(request, refusal.message)
        response["Refresh"] = f"0; url={reverse('enter_key')}"
    return response


@allows("GET", "POST")
@hands_over_answers
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    keys_owner = keys.owner_of(token) if tokens.TOKEN.fullmatch(token) else None
    query = {"saved": 1} if keys_owner or "saved" in request.GET else {}
    if keys_owner:
        # A link that was saved from release 1.0 or 2.0 never expires. So a browser is sent on to a new link
        # that works once, and its Back button then lets nobody in.
        token = private_links.make(keys_owner)
        if request.method == "GET" and _is_from_a_browser(request):
            return redirect(request, reverse("follow_link", args=[token], query=query))

    link = signing_in.usable_link(request, token)
    if link is None:
        return _key_form(request, private_links.LinkIsSpent())
    refusal = None
    if request.method == "POST":
        try:
            return _welcome(request, signing_in.by_link(request, link), by_saved_link=bool(query))
        except sign_ins.PlayerChanged as error:
            return stale_form_page(request, error.tag, error.status)
        except private_links.LinkIsSpent as error:
            return _key_form(request, error)
        except Refusal as error:
            refusal = error
    context = {
        "here": reverse("follow_link", args=[token], query=query),
        "owner": link.player,
        "is_playing_here": link.player == cookies.player_of(request),
        "question": signing_in.question_for(request, link.player),
    }
    return page(request, SIGN_IN, context, refusal)


def _key_form(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    """Shows the form for a key.

    It is always empty, because a key with one typo gives away most of the key.
    """
    context = {"here": reverse("enter_key"), "question": signing_in.question_for(request)}
    return page(request, SIGN_IN, context, refusal)


def _is_from_a_browser(request: HttpRequest) -> bool:
    return "text/html" in request.headers.get("Accept", "")


def _welcome(request: HttpRequest, sign_in: sign_ins.SignIn, *, by_saved_link: bool = False) -> HttpResponse:
    """Tells the visitor that they are signed in, and leads to their page."""
    if sign_in.player.banned and not sign_ins.is_bound_by_ban(request, sign_in.player):
        news = _("You have signed in as a player who is banned from the leaderboard.")
        _warn(request, news, reverse("sign_out"), _("Sign out of this browser"))
    else:
        messages.success(request, _("Welcome back. Your games are now in this browser too."))
    if by_saved_link:
        advice = _("Your saved link stays in this browser’s history, and lets in whoever finds it there.")
        _warn(request, advice, reverse("own_key", query={"replace": 1}), _("Replace it with a key"))
    return sign_ins.remember(request, redirect(request, sign_in.player.get_absolute_url()), sign_in)


def _warn(request: HttpRequest, text: str, address: str, label: str) -> None:
    """Shows a warning on the next page, followed by a link to what can be done about it."""
    messages.warning(request, format_html('{} <a href="{}">{}</a>', text, address, label))

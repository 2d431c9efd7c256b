"""Signs a browser in by a key or a link, and settles what becomes of the player that it already had."""

from typing import NamedTuple

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.domain import throttle
from games.domain.players import keys, locks, tokens
from games.domain.refusals import Refusal
from games.models import Browser, DeviceLink, Player
from games.web.players import cookies, sign_ins
from games.web.players.sign_ins import SignIn
from scores.domain import private_links
from scores.web.link_forms import KeepOrMerge, KeepOrMergeForm, KeyForm


class UnknownKey(Refusal):
    status = 404


class KeepOrMergeQuestion(NamedTuple):
    """What a page needs in order to ask whether to keep, merge or leave the browser's current player."""

    visitor: Player
    can_keep_both: bool
    strands_games: bool
    is_bound_by_ban: bool


def question_for(request: HttpRequest, owner: Player | None = None) -> KeepOrMergeQuestion | None:
    """Returns the question about the browser's current player, or None if there is nobody to ask about."""
    visitor = cookies.player_of(request)
    if not visitor or not _has_name_or_games(visitor):
        return None
    can_keep_both = owner in cookies.players_of(request) or not sign_ins.why_cannot_add(request)
    is_bound_by_ban = sign_ins.is_bound_by_ban(request, visitor)
    return KeepOrMergeQuestion(visitor, can_keep_both, keys.has_no_way_back(visitor), is_bound_by_ban)


def usable_link(request: HttpRequest, token: str) -> DeviceLink | None:
    """Returns the link with that token if it is unused, or if this same browser has used it."""
    link = private_links.find(token)
    if link is None or link.used_by is None:
        return link
    just_added = sign_ins.just_added(request, link.player)
    own_tokens = [just_added.token] if just_added else cookies.tokens_of(request)
    return link if link.used_by.token_hash in map(tokens.hashed, own_tokens) else None


def by_link(request: HttpRequest, link: DeviceLink) -> SignIn:
    """Signs this browser in as the link's player."""
    return _sign_in_as(request, link.player, link)


def by_key(request: HttpRequest) -> SignIn:
    """Signs this browser in as the player whose key was typed. A pasted link is accepted too.

    Wrong keys count towards the same hourly limit as wrong codes of rooms.
    """
    typed = KeyForm(request.POST).checked()["key"]
    address = request.META["REMOTE_ADDR"]
    throttle.refuse_after_many_wrong_codes(address)
    in_a_link = tokens.TOKEN.search(typed.lower())
    secret = in_a_link[0] if in_a_link else keys.read(typed) or ""
    owner = keys.owner_of(secret)
    if owner:
        return _sign_in_as(request, owner)
    link = usable_link(request, secret)
    if link:
        return by_link(request, link)
    throttle.count_wrong_code(address)
    if in_a_link:
        raise private_links.LinkIsSpent
    if secret:
        raise UnknownKey(_("No player has this key. Check it for a typo. A key that was replaced is void."))
    raise UnknownKey(_("That is not a key. A key has 24 letters and digits, and no vowels."))


def _sign_in_as(request: HttpRequest, owner: Player, link: DeviceLink | None = None) -> SignIn:
    """Signs in as the owner, and keeps, merges or leaves the browser's player as the form says."""
    visitor = sign_ins.current(request)
    if not visitor or visitor.player == owner:
        return _add(request, owner, link)

    must_choose = not sign_ins.find(request, owner.tag) and visitor.player.games.exists()
    fields = KeepOrMergeForm(request.POST, must_choose=must_choose).checked()
    history = fields["history"] or (
        KeepOrMerge.KEEP if _has_name_or_games(visitor.player) else KeepOrMerge.MERGE
    )
    if history == KeepOrMerge.KEEP:
        return _add(request, owner, link)

    sign_ins.check_shown(visitor.player, fields["playing_as"])
    _use_link(link, visitor)
    if history == KeepOrMerge.MERGE:
        private_links.merge_into(visitor.player, owner)
    else:
        browsers = sign_ins.this_browser(request, visitor.player)
        is_bound_by_ban = sign_ins.is_bound_by_ban(request, visitor.player)
        private_links.leave_behind(visitor.player, browsers, owner, is_bound_by_ban=is_bound_by_ban)
    return SignIn(owner, visitor.token)


@transaction.atomic
def _add(request: HttpRequest, owner: Player, link: DeviceLink | None) -> SignIn:
    owner = locks.lock_player(owner.pk)
    sign_in = sign_ins.find(request, owner.tag) or sign_ins.add(request, owner)
    _use_link(link, sign_in)
    return sign_in


def _use_link(link: DeviceLink | None, sign_in: SignIn) -> None:
    if link:
        private_links.use(link, Browser.objects.get(token_hash=tokens.hashed(sign_in.token)))


def _has_name_or_games(player: Player) -> bool:
    """Whether the player has anything to lose. A visitor who has only sent a report has not."""
    return bool(player.nickname) or player.games.exists()

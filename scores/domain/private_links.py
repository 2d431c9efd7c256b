"""The private link, which carries a player to another browser."""

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from games.domain import keys, moves, nicknames, players
from games.models import Player
from scores.boards import derived
from scores.domain import moderation
from scores.models import Action


@transaction.atomic
def replace(player: Player, *, keep_only: str | None = None) -> str:
    """A new link's token, which ends the old link. A key in `keep_only` signs all other browsers out."""
    token = keys.new_key()
    players.lock(player.pk).links.all().delete()
    player.links.create(token_hash=keys.hashed(token))
    if keep_only:
        player.browsers.exclude(key_hash=keys.hashed(keep_only)).delete()
    return token


def owner_of(token: str) -> Player | None:
    return Player.objects.filter(links__token_hash=keys.hashed(token)).first()


@transaction.atomic
def follow(owner: Player, visitor: Player | None, key: str, *, merge: bool) -> str:
    """Makes the visitor's browser one of the owner's, and gives its key."""
    if visitor is None:
        return keys.add_browser(players.lock(owner.pk))
    if visitor == owner:
        return key
    owner, visitor = players.lock_both(owner.pk, visitor.pk)
    if visitor.banned:
        reason = _("Carried over from %(player)s by a private link.") % {"player": visitor}
        moderation.decide(Action.BAN, [owner], None, reason)
    if merge:
        _merge(visitor, owner)
    else:
        visitor.browsers.filter(key_hash=keys.hashed(key)).update(player=owner)
    return key


def _merge(visitor: Player, owner: Player) -> None:
    # A player has one open game of each mode, so where both have one, the owner's goes on.
    for game in moves.open_games(visitor).filter(mode__in=moves.open_games(owner).values("mode")):
        moves.give_up(game)
    visitor.refresh_from_db()
    owner.games_started += visitor.games_started
    owner.games_abandoned += visitor.games_abandoned
    owner.save(update_fields=["games_started", "games_abandoned"])
    same_report = owner.reports.filter(entry=OuterRef("entry"), ground=OuterRef("ground"))
    visitor.reports.filter(~Exists(same_report)).update(reporter=owner)
    with derived.changing(visitor, owner):
        for rows in ("games", "entries", "browsers", "links", "decisions", "refused_names"):
            getattr(visitor, rows).update(player=owner)
        visitor.delete()
        masked = owner.games.filter(masked=True).values_list("nickname", flat=True).distinct()
        nicknames.games_named(owner.pk, *masked).update(masked=True)

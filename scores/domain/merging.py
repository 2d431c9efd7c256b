"""Making one player of two, when someone brings their histories together by a key or a link."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.domain import histories, steps
from games.domain.players import locks
from games.domain.table import ladder, moves
from games.domain.trainer import training
from games.models import Game, Player, Status
from scores.boards import derived
from scores.domain import masks, moderation, reports
from scores.models import Action, Entry

GAMES_AT_ONCE = 100
"""A history up to this size is merged in one transaction."""
MOVED_AS_THEY_ARE = ("browsers", "keys", "device_links", "decisions", "refused_names")


def merge(source: Player, target: Player) -> None:
    """Gives all that is the source's to the target, who keeps their name and tag, and deletes the source.

    Call it outside a transaction: a long history is moved in steps. If it is cut off, both players are
    whole, each with some of the games, and calling it again finishes the job.
    """
    try:
        carry_ban(source, target)
        histories.catch_up(source.pk, target.pk)
        ended_solo_games = source.games.filter(deal=None).exclude(status=Status.PLAYING)
        early_ids = list(ended_solo_games.order_by("pk").values_list("pk", flat=True)[GAMES_AT_ONCE:])
        for ids in steps.batches(early_ids):
            with transaction.atomic():
                locks.lock_both(source.pk, target.pk)
                _hand_over_games(ids, source, target)
        if early_ids:
            steps.give_way()
        _merge_the_rest(source, target)
    except Player.DoesNotExist:
        # Unless the target is gone, the same form was sent twice, and the other request has done the work.
        target.refresh_from_db()


def carry_ban(source: Player, target: Player) -> None:
    """Bans the target if the source is banned. Otherwise a key would be a way round a ban."""
    if Player.objects.filter(pk=source.pk, banned=True).exists():
        reason = _("Carried over from %(player)s by a private link.") % {"player": source}
        moderation.decide(Action.BAN, [target], None, reason)


@transaction.atomic
def _merge_the_rest(source: Player, target: Player) -> None:
    source, target = locks.lock_both(source.pk, target.pk)
    if source.banned and not target.banned:  # The ban came while the games were being moved.
        carry_ban(source, target)
    with histories.changing(source, target):
        histories.merge(source, target)
        _give_up_doubled_games(source, target)
        _hand_over_games(list(source.games.values_list("pk", flat=True)), source, target)
    _add_counts(source, target)
    ladder.merge(source, target)
    reports.merge(source, target)
    training.merge(source, target)
    for rows in MOVED_AS_THEY_ARE:
        getattr(source, rows).update(player=target)
    source.delete()
    masks.reapply(target)


def _give_up_doubled_games(source: Player, target: Player) -> None:
    """Gives up the source's open game wherever the target has an open game of the same mode."""
    for game in moves.open_games(source).filter(mode__in=moves.open_games(target).values("mode")):
        moves.give_up(game)


def _hand_over_games(ids: list[int], source: Player, target: Player) -> None:
    with derived.changing_games(ids):
        Game.objects.filter(pk__in=ids, player=source).update(player=target)
        Entry.objects.filter(game__in=ids, player=source).update(player=target)


def _add_counts(source: Player, target: Player) -> None:
    source.refresh_from_db()  # A game that was just given up counts as abandoned.
    target.games_started += source.games_started
    target.games_abandoned += source.games_abandoned
    target.save(update_fields=["games_started", "games_abandoned"])

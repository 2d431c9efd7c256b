"""What visitors do to the boards: enter a game, report an entry."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.domain import moves, players, throttle
from games.domain.refusals import Moderated, Refusal
from games.models import Game, Player
from scores.boards import derived
from scores.domain.flags import flags_for
from scores.models import Concern, Entry, Reason
from scores.models.periods import Period, day_of

REPORTS_PER_HOUR = 10
REPORT_GROUNDS = (Reason.NAME, Reason.CHEATING)


@transaction.atomic
def enter(game: Game) -> Entry:
    """The game's entry, made now unless it has one. A last figure that is still on offer is passed up."""
    player = players.lock(game.player_id)
    game.refresh_from_db(from_queryset=Game.objects.select_related("entry"))
    if hasattr(game, "entry"):
        return game.entry
    _check(game, player)
    if game.is_open:
        moves.give_up(game)
    day = day_of(game.ended_at)
    week, month = Period.WEEK.start(day), Period.MONTH.start(day)
    entry = Entry(game=game, player=player, points=game.score, day=day, week=week, month=month)
    derived.add(entry, list(flags_for(game)))
    return entry


def _check(game: Game, player: Player) -> None:
    if game.is_practice:
        raise Refusal(_("A practice game cannot be entered."))
    if game.rolls_left:
        raise Refusal(_("Only a game with all 20 rolls played can be entered."))
    if player.banned:
        raise Moderated(_("A moderator has banned you from the leaderboard, so this game cannot be entered."))
    if game.hidden:
        raise Moderated(_("A moderator has hidden this game, so it cannot be entered."))


@transaction.atomic
def report(entry: Entry, reporter: Player, ground: str, address: str = "") -> None:
    """Puts the entry before the moderators. The same report again changes nothing."""
    if ground not in REPORT_GROUNDS:
        raise Refusal(_("Choose what you are reporting: the name, or cheating."))
    if reporter.pk == entry.player_id:
        raise Refusal(_("You cannot report your own entry."))
    if reporter.banned:
        raise Moderated(_("A banned player cannot send reports."))
    players.lock_both(reporter.pk, entry.player_id)
    entry.game.refresh_from_db()  # It may have been deleted while this waited for the lock.
    if Concern.objects.get_or_create(entry=entry, reporter=reporter, ground=ground)[1]:
        throttle.spend("report", REPORTS_PER_HOUR, reporter, address)
        derived.requeue(entry)

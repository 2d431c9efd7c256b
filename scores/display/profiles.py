"""What a player's page shows. The public part costs the same however many games they have."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.display.charts import Chart, line_chart
from games.display.figure_guide import GUIDES
from games.domain import moves
from games.models import Game, Mode, Player, Status, turns_of
from games.rules import review
from scores.boards.board import Board, Cursor, View
from scores.models import Career, Entry

GAMES_SHOWN = 30
GAMES_SEARCHED = 200
"""How far back the page looks for games that may not have been entered."""


class FigureShare(NamedTuple):
    figure: str
    times: int
    per_game: float


@dataclass
class Profile:
    player: Player
    before: int | None = None
    """Show only the entries older than the one with this id."""
    mine: bool = False

    @cached_property
    def career(self) -> Career:
        return Career.objects.filter(player=self.player).first() or Career()

    @cached_property
    def best(self) -> Entry | None:
        return next(iter(self.player.entries.filter(best_of_all=True).select_related("game")), None)

    @cached_property
    def rank(self) -> int | None:
        return Board(view=View.PLAYERS).rank(Cursor.of(self.best)) if self.best else None

    @cached_property
    def latest(self) -> Entry | None:
        return self._listed().first() if self.before else next(iter(self.entries), None)

    @property
    def nickname(self) -> str:
        """The name on their latest listed game. A name that was never on a board is not public."""
        return self.latest.game.public_nickname if self.latest else ""

    @property
    def entries(self) -> list[Entry]:
        return self._page[:GAMES_SHOWN]

    @property
    def older(self) -> int | None:
        return self.entries[-1].pk if len(self._page) > GAMES_SHOWN else None

    @cached_property
    def chart(self) -> Chart:
        games = [entry.game for entry in reversed(self.entries)]
        return _chart_of(games, [game.score for game in games], self.career.average)

    @property
    def entries_with_lost(self) -> list[tuple[Entry, float]]:
        return [(entry, self._lost[entry.game_id]) for entry in self.entries]

    @cached_property
    def reviewed(self) -> list[Game]:
        """Oldest first. The player also sees games that they did not enter, or luck would pick the chart."""
        if self.mine and not self.before:
            finished = self._recent().filter(status=Status.FINISHED, mode=Mode.RANKED)
            return list(finished.order_by("-id")[:GAMES_SHOWN])[::-1]
        return [entry.game for entry in reversed(self.entries)]

    @cached_property
    def losses(self) -> list[float]:
        return [self._lost[game.pk] for game in self.reviewed]

    @property
    def lost_chart(self) -> Chart:
        return _chart_of(self.reviewed, self.losses, 0)

    @cached_property
    def figures(self) -> list[FigureShare]:
        counts = {figure: self.career.figures.get(figure, 0) for figure in GUIDES}
        shares = [FigureShare(figure, n, n / (self.career.entries or 1)) for figure, n in counts.items()]
        return sorted(shares, key=lambda share: -share.times)

    # The rest is for the player alone.

    @cached_property
    def open_games(self) -> list[Game]:
        return list(moves.open_games(self.player))

    @cached_property
    def unentered(self) -> list[Game]:
        return list(unentered(self._recent()).order_by("-score", "-id")[:GAMES_SHOWN])

    @cached_property
    def moderated(self) -> list[Game]:
        touched = self.player.games.filter(Q(hidden=True) | Q(masked=True)).values("pk")
        if not self.player.banned:
            touched = touched.union(self.player.entries.filter(listed=False).values("game"))
        games = Game.objects.filter(pk__in=touched).select_related("entry")
        return list(games.order_by("-id")[:GAMES_SHOWN])

    @cached_property
    def _page(self) -> list[Entry]:
        entries = self._listed().filter(id__lt=self.before) if self.before else self._listed()
        return list(entries[: GAMES_SHOWN + 1])

    @cached_property
    def _lost(self) -> dict[int, float]:
        games = [*self.reviewed, *(entry.game for entry in self.entries)]
        return {game_id: review.lost(turns) for game_id, turns in turns_of(games).items()}

    def _recent(self) -> QuerySet[Game]:
        return recent_games(self.player, GAMES_SEARCHED)

    def _listed(self) -> QuerySet[Entry]:
        return self.player.entries.filter(listed=True).select_related("game").order_by("-id")


def _chart_of(games: list[Game], values: Sequence[float], reference: float) -> Chart:
    def day(game: Game) -> str:
        return date_format(timezone.localtime(game.created_at), _("j M Y"))

    return line_chart(values, reference, first=day(games[0]), last=day(games[-1]))


def recent_games(player: Player, count: int) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=player.games.order_by("-id").values("pk")[:count])


def unentered(games: QuerySet[Game]) -> QuerySet[Game]:
    """Those of the games that their player can still enter."""
    return games.filter(status=Status.FINISHED, mode=Mode.RANKED, hidden=False, entry=None)

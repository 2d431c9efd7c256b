"""The figures on a player's page. The public ones cost the same however many games the player has."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.display.charts import Chart, line_chart
from games.display.figure_guide import GUIDES
from games.display.names import isolated
from games.domain.table import moves
from games.models import Game, Mode, Player, Status, turns_of
from games.rules import review
from scores.boards.board import Board, View
from scores.display.history import PAGE_SIZE, History, finished_ranked_games, game_to_enter
from scores.display.places import Place, place_on
from scores.models import Career, Entry

GAMES_IN_FORM = 10


class FigureShare(NamedTuple):
    figure: str
    times: int
    per_game: float


@dataclass
class Profile:
    """What anyone may see. It counts only the games that are on the boards."""

    player: Player

    @property
    def name(self) -> str:
        return self.player.public_nickname or _("Player")

    @property
    def title(self) -> str:
        return f"{isolated(self.name)} {self.player}"

    @cached_property
    def career(self) -> Career:
        return Career.objects.filter(player=self.player).first() or Career()

    @cached_property
    def best(self) -> Entry | None:
        return Board().best_of(self.player.pk)

    @cached_property
    def place(self) -> Place | None:
        return place_on(Board(view=View.PLAYERS), self.best) if self.best else None

    @cached_property
    def latest_games(self) -> list[Game]:
        return History(self.player).games

    @property
    def chart(self) -> Chart:
        games = _oldest_first(self.latest_games)
        return _chart_of(games, [game.score for game in games], self.career.average)

    @property
    def figures(self) -> list[FigureShare]:
        games = self.career.entries or 1
        counts = {figure: self.career.figures.get(figure, 0) for figure in GUIDES}
        shares = [FigureShare(figure, times, times / games) for figure, times in counts.items()]
        return sorted(shares, key=lambda share: -share.times)


@dataclass
class OwnProfile:
    """What the player alone sees. It counts games that were not entered too, or luck would pick them."""

    player: Player

    @cached_property
    def form(self) -> list[Game]:
        ended = self.player.games.filter(mode=Mode.RANKED).exclude(status=Status.PLAYING)
        return _oldest_first(list(ended.order_by("-id")[:GAMES_IN_FORM]))

    @property
    def form_average(self) -> float:
        return fmean(game.score for game in self.form)

    @cached_property
    def reviewed(self) -> list[Game]:
        return _oldest_first(list(finished_ranked_games(self.player)[:PAGE_SIZE]))

    @cached_property
    def losses(self) -> list[float]:
        turns = turns_of(self.reviewed)
        return [review.lost(turns[game.pk]) for game in self.reviewed]

    @property
    def lost_chart(self) -> Chart:
        return _chart_of(self.reviewed, self.losses, 0)

    @property
    def open_games(self) -> QuerySet[Game]:
        return moves.open_games(self.player)

    @property
    def game_to_enter(self) -> Game | None:
        return game_to_enter(self.player)

    @cached_property
    def moderated(self) -> list[Game]:
        touched = self.player.games.filter(Q(hidden=True) | Q(masked=True)).values("pk")
        if not self.player.banned:
            touched = touched.union(self.player.entries.filter(listed=False).values("game"))
        return list(Game.objects.filter(pk__in=touched).order_by("-id")[:PAGE_SIZE])


def _oldest_first(games: list[Game]) -> list[Game]:
    return sorted(games, key=lambda game: game.created_at)


def _chart_of(games: list[Game], values: Sequence[float], reference: float) -> Chart:
    def day(game: Game) -> str:
        return date_format(timezone.localtime(game.created_at), _("j M Y"))

    return line_chart(values, reference, first=day(games[0]), last=day(games[-1]))

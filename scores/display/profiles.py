"""The figures on a player's page. The public ones cost the same however many games the player has."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.display.charts import FEWEST_POINTS, Chart, chart_of_games
from games.display.coach.habits import Habits
from games.display.figure_guide import GUIDES
from games.display.names import isolated
from games.display.ordinals import ordinal
from games.domain.table import ladder, moves, rivals
from games.models import Game, Mode, Player, Status
from games.rules.opponents import Opponent
from scores.boards.board import Board, View
from scores.display.history import PAGE_SIZE, History, game_to_enter
from scores.display.places import Place, place_on
from scores.domain import masks, reports
from scores.models import Career, Entry

GAMES_IN_FORM = 10


class Stat(NamedTuple):
    label: str
    value: str
    url: str = ""


class FigureShare(NamedTuple):
    figure: str
    times: int
    per_game: float


@dataclass
class Profile:
    """The part of a player's page that anyone may see. It counts only the games on the boards."""

    player: Player

    @property
    def name(self) -> str:
        return self.player.public_nickname or _("Player")

    @property
    def title(self) -> str:
        return f"{isolated(self.name)} {self.player}"

    @property
    def has_name_to_report(self) -> bool:
        """Whether the player shows any name that a visitor could report."""
        return bool(self.player.reusable_nickname or reports.names_shown(self.player))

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
    def chart(self) -> Chart | None:
        games = _oldest_first(History(self.player).games)
        if len(games) < FEWEST_POINTS:
            return None
        return chart_of_games(games, [game.score for game in games], self.career.average)

    @property
    def stats(self) -> list[Stat]:
        if self.best is None:
            return []
        return [
            Stat(_("Best"), str(self.best.points), self.best.game.get_absolute_url()),
            *self.rank_stats,
            Stat(_("Games entered"), str(self.career.entries)),
        ]

    @property
    def details(self) -> list[Stat]:
        """The counts of ranked games started and abandoned, and the average of those entered."""
        details = [
            Stat(_("Games started"), str(self.player.games_started)),
            Stat(_("Games abandoned"), str(self.player.games_abandoned)),
        ]
        if self.career.entries:
            details.append(
                Stat(_("Average of entered games"), number_format(round(self.career.average, 1), 1))
            )
        return details

    @property
    def rank_stats(self) -> list[Stat]:
        return [Stat(_("Rank"), ordinal(self.place.rank), self.place.url)] if self.place else []

    @property
    def figures(self) -> list[FigureShare]:
        """The figures that the player has scored, the commonest first."""
        counts = {figure: self.career.figures.get(figure, 0) for figure in GUIDES}
        shares = [
            FigureShare(figure, times, times / self.career.entries)
            for figure, times in counts.items()
            if times
        ]
        return sorted(shares, key=lambda share: -share.times)


@dataclass
class OwnProfile:
    """The part that only the player sees. It counts all games, since people enter only the lucky ones."""

    profile: Profile
    history: History

    @property
    def player(self) -> Player:
        return self.profile.player

    @cached_property
    def _games_by_mode(self) -> dict[str, int]:
        return dict(self.player.games.values_list("mode").annotate(Count("pk")))

    @cached_property
    def stats(self) -> list[Stat]:
        games = sum(self._games_by_mode.values())
        if not games:
            return []
        return [Stat(_("Games"), str(games)), *self._bests, *self.profile.rank_stats]

    @cached_property
    def best(self) -> Game | None:
        """The player's best ranked game, entered or not."""
        return rivals.best_games(self.player.pk).first()

    @property
    def _bests(self) -> list[Stat]:
        """The ranked best, and a better game in a room or on a day's dice."""
        bests = [Stat(_("Best"), str(self.best.score), self.best.get_absolute_url())] if self.best else []
        together = self.player.games.counted().filter(mode__in=(Mode.ROOM, Mode.DAILY), hidden=False)
        better = together.filter(status=Status.FINISHED, score__gt=self.best.score if self.best else 0)
        game = better.order_by("-score", "-id").first()
        if game:
            label = _("Best in a room") if game.is_in_room else _("Best on a day’s dice")
            bests.append(Stat(label, str(game.score), game.get_absolute_url()))
        return bests

    @property
    def games_by_kind(self) -> list[tuple[str, int]]:
        """The number of games of each kind that the player has played."""
        labels = {
            Mode.RANKED: _("Ranked games"),
            Mode.ROOM: _("In rooms"),
            Mode.DAILY: _("Today’s dice"),
            Mode.PRACTICE: _("Practice"),
        }
        return [
            (label, self._games_by_mode[mode])
            for mode, label in labels.items()
            if mode in self._games_by_mode
        ]

    @property
    def has_games_that_never_rank(self) -> bool:
        return any(mode != Mode.RANKED for mode in self._games_by_mode)

    @cached_property
    def habits(self) -> Habits:
        return Habits(self.player)

    @cached_property
    def form(self) -> list[Game]:
        ended = self.player.games.filter(mode=Mode.RANKED).exclude(status=Status.PLAYING)
        return _oldest_first(list(ended.order_by("-id")[:GAMES_IN_FORM]))

    @property
    def form_average(self) -> float:
        return fmean(game.score for game in self.form)

    @cached_property
    def open_games(self) -> list[Game]:
        return list(moves.open_games(self.player))

    @property
    def next_opponent(self) -> Opponent | None:
        return ladder.next_opponent(self.player)

    @property
    def open_ranked_game(self) -> Game | None:
        return next((game for game in self.open_games if game.is_ranked), None)

    @cached_property
    def game_to_enter(self) -> Game | None:
        return game_to_enter(self.player)

    @property
    def reminder(self) -> Game | None:
        """A game that can still be entered, unless the list below already shows its button."""
        in_sight = [line.game for line in self.history.lines_in_sight]
        return None if self.game_to_enter in in_sight else self.game_to_enter

    @cached_property
    def masked_names(self) -> list[masks.MaskedName]:
        """The player's names that a moderator has masked."""
        return masks.masked_names([self.player])

    @cached_property
    def moderated(self) -> list[Game]:
        touched = self.player.games.filter(Q(hidden=True) | Q(masked=True)).values("pk")
        if not self.player.banned:
            touched = touched.union(self.player.entries.filter(listed=False).values("game"))
        return list(Game.objects.filter(pk__in=touched).order_by("-id")[:PAGE_SIZE])


def _oldest_first(games: list[Game]) -> list[Game]:
    return sorted(games, key=lambda game: game.created_at)

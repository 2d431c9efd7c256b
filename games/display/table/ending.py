"""The end of a game, as one visitor sees it. templates/games/table/ending.html draws it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.display.daily.day import Day
from games.display.ordinals import ordinal
from games.display.points import in_words
from games.display.table.game import Table
from games.display.table.opponents import Match
from games.display.table.rivalry import Rivalry
from games.domain.coach import coached_games
from games.domain.table import ladder, moves, rivals
from games.models import Game, Mode, Player
from games.rules.grades import GOOD_SCORE, Grade
from games.rules.opponents import Opponent, Outcome
from games.rules.review import review


class WayOn(StrEnum):
    """Where the main button of an ended game leads."""

    PLAY_AGAIN = auto()
    NEXT_IN_ROOM = auto()
    DAYS_RESULT = auto()
    RACE = auto()
    TODAYS_DICE = auto()
    ROOMS = auto()
    HOME = auto()


class Headline(NamedTuple):
    """The words over the points, and the CSS class that celebrates them."""

    words: str
    mood: str = ""


@dataclass
class Ending:
    table: Table
    viewer: Player | None
    rivalry: Rivalry | None
    match: Match | None = None
    day: Day | None = None
    """The day's results, if this is the viewer's own game on a day's dice."""
    is_at_rooms_table: bool = False
    is_pupil: bool = False

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def is_mine(self) -> bool:
        return self.viewer is not None and self.viewer.pk == self.game.player_id

    def headline(self, honour: str) -> Headline:
        """Chooses the words over the points. `honour` is the leaderboard's praise for the game, if any.

        A lost race gets no praise. Against an opponent the outcome is headline enough.
        """
        game, rivalry = self.game, self.rivalry
        if not game.is_finished:
            return Headline(_why_it_stopped(game))
        race = rivalry if rivalry and not rivalry.is_own_game else None
        if race and (race.lead < 0 or self._is_answer_to_viewer):
            return Headline(_("The race is over."))
        if self.match and self.match.completes_the_run:
            return Headline(_("Three wins in a row!"), "triumph")
        if honour:
            return Headline(honour, "triumph")
        if self._is_personal_best and game.score >= GOOD_SCORE:
            return Headline(_("A personal best!"), "triumph")
        if race and race.viewer_has_won:
            return Headline(_("The race is over."), "triumph")
        if self.match:
            return Headline("", "triumph" if game.outcome is Outcome.WON else "")
        if self.day:
            return Headline(self.day.outcome, "triumph" if self.day.beats_coach else "")
        return Headline(_("The game is over."), "cheer" if self.table.celebrates else "")

    @property
    def total(self) -> str:
        if self.rivalry and self._is_answer_to_viewer:
            return f"{self.rivalry.rival.score} : {self.game.score}"
        return in_words(self.game.score)

    @property
    def has_coachs_line(self) -> bool:
        """Whether the coach says something about this game.

        It does so for a finished game, and also for a pupil's game that the end of the round cut short.
        """
        return self.game.is_finished or (self.is_pupil and coached_games.may_be_advised_on(self.game))

    @property
    def remark(self) -> str:
        """The line that stands in for a place on the leaderboard, in a game that has none."""
        game = self.game
        if not game.counts:
            return _("This game does not count: two players were merged, and the other game got further.")
        if game.is_practice:
            return _("Practice games stay off the leaderboard.")
        if game.is_in_room:
            return _("A game in a room. It stays off the leaderboard.")
        if self.day and self.day.place and self.day.players > 1:
            words = _("You are %(place)s of the %(players)d who have finished.")
            return words % {"place": ordinal(self.day.place), "players": self.day.players}
        if game.is_daily:
            return _("Everyone throws the same dice that day, and so does the coach.")
        if self.is_mine:
            return ""
        return _("Six dice, twenty rolls: collect figures for points and climb the leaderboard.")

    @cached_property
    def way_on(self) -> WayOn:
        game = self.game
        if self.is_at_rooms_table:
            return WayOn.NEXT_IN_ROOM
        if self.is_mine and game.is_solo:
            return WayOn.PLAY_AGAIN
        if self.day:
            return WayOn.DAYS_RESULT
        if not self.is_mine and game.is_finished and game.is_public:
            return WayOn.RACE
        if game.is_daily:
            return WayOn.TODAYS_DICE
        return WayOn.ROOMS if game.is_in_room else WayOn.HOME

    @property
    def race_action(self) -> str:
        return _("Play the rematch") if self._is_answer_to_viewer else _("Can you beat it? Play")

    @cached_property
    def viewers_open_game(self) -> Game | None:
        """The viewer's ranked game under way, which stands between them and a race against this one."""
        if self.viewer is None or not self.viewer.reusable_nickname:
            return None
        return moves.open_games(self.viewer).filter(mode=Mode.RANKED).first()

    @property
    def viewers_run_is_at_stake(self) -> bool:
        """Whether giving up the viewer's game under way would end a run of wins."""
        game = self.viewers_open_game
        return bool(game and game.opponent and ladder.rungs_of(game.player)[Opponent(game.opponent)].run)

    @cached_property
    def grade(self) -> Grade | None:
        """The stars of a game that was finished with no hints. It asks the solver."""
        if self.game.gives_hints or not self.game.is_finished:
            return None
        return review(self.game.turns()).grade

    @property
    def has_review(self) -> bool:
        return coached_games.may_be_reviewed(self.game)

    @property
    def may_be_shared(self) -> bool:
        return self.game.is_public and not self.is_pupil

    @property
    def share_action(self) -> str:
        answers_a_friend = self.is_mine and self.rivalry is not None and bool(self.rivalry.challenge)
        return _("Send it back") if answers_a_friend else _("Share")

    def share_text(self, boast: str) -> str:
        """Returns what Share sends. `boast` is the text for a game that is on the leaderboard, or ""."""
        text = boast or self.table.share_text
        return f"{text}. {self.rivalry.challenge}" if self.rivalry and self.rivalry.challenge else text

    @property
    def offers_a_challenge(self) -> bool:
        return self.way_on is WayOn.PLAY_AGAIN and bool(self.game.player.reusable_nickname)

    @property
    def _is_answer_to_viewer(self) -> bool:
        """Whether this is someone else's game, in which they raced a game of the viewer's."""
        return not self.is_mine and self.rivalry is not None and self.rivalry.is_viewers_rematch

    @property
    def _is_personal_best(self) -> bool:
        """Whether the game beats all the player's other ranked games. A first game has none to beat."""
        game = self.game
        if not (self.is_mine and game.is_ranked) or game.hidden:
            return False
        other_scores = rivals.best_games(game.player_id).exclude(pk=game.pk).values_list("score", flat=True)
        best_other = other_scores.first()
        return best_other is not None and game.score > best_other


def _why_it_stopped(game: Game) -> str:
    if game.is_solo:
        return _("This game was abandoned.")
    if not game.counts:
        return _("This game ended when two players were merged. The one that got further counts.")
    if game.is_daily:
        return _("That day’s dice closed before this game was over.")
    if game.deal and game.ended_at and game.ended_at < game.deal.closes_at:
        return _("This game was ended before its last roll.")
    return _("The round closed before this game was over.")

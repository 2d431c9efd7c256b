"""The end of a game, as one visitor sees it. templates/games/table/ending.html draws it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.display.points import in_words
from games.display.table.game import Table
from games.display.table.rivalry import Rivalry
from games.domain.coach import coached_games
from games.domain.table import moves, rivals
from games.models import Game, Mode, Player
from games.rules.grades import GOOD_SCORE


class WayOn(StrEnum):
    """What the gold button is for."""

    PLAY_AGAIN = auto()
    NEXT_IN_ROOM = auto()
    DAYS_RESULT = auto()
    RACE = auto()
    TODAYS_DICE = auto()
    ROOMS = auto()
    HOME = auto()


class Headline(NamedTuple):
    """What stands over the points, and the class that celebrates it."""

    words: str
    mood: str = ""


@dataclass
class Ending:
    table: Table
    viewer: Player | None
    rivalry: Rivalry | None
    is_at_rooms_table: bool = False
    is_pupil: bool = False

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def is_mine(self) -> bool:
        return self.viewer is not None and self.viewer.pk == self.game.player_id

    def headline(self, honour: str) -> Headline:
        """`honour` is what the leaderboard has to say for the game. Whoever lost a race gets no cheer."""
        game, rivalry = self.game, self.rivalry
        if not game.is_finished:
            return Headline(_why_it_stopped(game))
        race = rivalry if rivalry and not rivalry.is_own_game else None
        if race and (race.lead < 0 or self._is_answer_to_viewer):
            return Headline(_("The race is over."))
        if honour:
            return Headline(honour, "triumph")
        if self._is_personal_best and game.score >= GOOD_SCORE:
            return Headline(_("A personal best!"), "triumph")
        if race and race.viewer_has_won:
            return Headline(_("The race is over."), "triumph")
        return Headline(_("The game is over."), "cheer" if self.table.celebrates else "")

    @property
    def total(self) -> str:
        if self.rivalry and self._is_answer_to_viewer:
            return f"{self.rivalry.rival.score} : {self.game.score}"
        return in_words(self.game.score)

    @property
    def has_coachs_line(self) -> bool:
        """A pupil is told what to try next time, even when the bell has cut the game short."""
        return self.game.is_finished or (self.is_pupil and coached_games.may_be_advised_on(self.game))

    @property
    def remark(self) -> str:
        """For a game that has no place to show."""
        game = self.game
        if not game.counts:
            return _("This game does not count: two players were merged, and the other game got further.")
        if game.is_practice:
            return _("Practice games stay off the leaderboard.")
        if game.is_in_room:
            return _("A game in a room. It stays off the leaderboard.")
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
        if self.is_mine and game.is_daily and game.counts:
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
        """It can take this game on as its rival, or make way for a new one."""
        if self.viewer is None or not self.viewer.reusable_nickname:
            return None
        return moves.open_games(self.viewer).filter(mode=Mode.RANKED).first()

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
        """`boast` is the text of a game that has a rank."""
        text = boast or self.table.share_text
        return f"{text}. {self.rivalry.challenge}" if self.rivalry and self.rivalry.challenge else text

    @property
    def offers_a_challenge(self) -> bool:
        return self.way_on is WayOn.PLAY_AGAIN and bool(self.game.player.reusable_nickname)

    @property
    def _is_answer_to_viewer(self) -> bool:
        """The viewer is the one who was raced."""
        return not self.is_mine and self.rivalry is not None and self.rivalry.is_viewers_rematch

    @property
    def _is_personal_best(self) -> bool:
        """A first game has beaten nothing, so it is none."""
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
    return _("The round closed before this game was over.")

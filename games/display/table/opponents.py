"""The house's opponents as the pages show them: who they are, the ladder, and a game against one."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from games.display.coach.moves import ShownMove, shown
from games.display.points import in_words
from games.display.table.rivalry import lead_in_words
from games.domain.table import ladder
from games.models import Game, Mode, Player, Status
from games.rules.forks import forks
from games.rules.ladder import WINS_TO_BEAT, Rung
from games.rules.opponents import Opponent, Outcome
from games.rules.pace import last_roll_shown, pace

CLEAR_LEAD = 10
"""An opponent's face changes when either side leads by this many points."""


class Character(NamedTuple):
    name: StrOrPromise
    habit: StrOrPromise
    lesson: str
    """The topic of the trainer that teaches a player to beat this habit."""


CHARACTERS = {
    Opponent.NOVICE: Character(
        gettext_lazy("Butterfingers"), gettext_lazy("Never holds a die."), "hold_a_pair"
    ),
    Opponent.SIXES: Character(gettext_lazy("Sixer"), gettext_lazy("Holds every six."), "hold_a_pair"),
    Opponent.PAIRS: Character(
        gettext_lazy("Matchmaker"), gettext_lazy("Holds every pair."), "drop_low_pairs"
    ),
    Opponent.HIGHS: Character(
        gettext_lazy("High Roller"), gettext_lazy("Holds every five and six."), "add_a_high_die"
    ),
    Opponent.COACH: Character(
        gettext_lazy("Coach"), gettext_lazy("Never errs. A draw is your win."), "weak_threes"
    ),
}


@dataclass(frozen=True)
class ShownRung:
    """An opponent, and where one player stands with it."""

    opponent: Opponent
    rung: Rung

    @property
    def character(self) -> Character:
        return CHARACTERS[self.opponent]

    @property
    def average(self) -> float:
        return self.opponent.average()

    @property
    def pips(self) -> list[bool]:
        """One mark for each win that it takes to beat the opponent, true if the present run has it."""
        return [wins < self.rung.run for wins in range(WINS_TO_BEAT)]

    @property
    def run_in_words(self) -> str:
        run = self.rung.run
        if self.rung.beaten and run > WINS_TO_BEAT:
            words = ngettext("Bot beaten, %(run)d win in a row", "Bot beaten, %(run)d wins in a row", run)
            return words % {"run": run}
        if self.rung.beaten:
            return _("Bot beaten for good")
        return _("Wins in a row: %(run)d of %(needed)d") % {"run": run, "needed": WINS_TO_BEAT}

    @property
    def lesson_url(self) -> str:
        """The trainer's address for a player who keeps failing to win, and "" for any other."""
        return reverse("train", query={"lesson": self.character.lesson}) if self.rung.needs_advice else ""


def shown_rung(player: Player, opponent: Opponent) -> ShownRung:
    return ShownRung(opponent, ladder.rungs_of(player)[opponent])


def ladder_of(player: Player) -> list[ShownRung]:
    return [ShownRung(opponent, rung) for opponent, rung in ladder.rungs_of(player).items()]


class NextGame(NamedTuple):
    """What the home page's gold button leads to: the ranked game under way, or else a new one."""

    open_game: Game | None
    standing: ShownRung | None
    """That game's opponent, if it has one."""


def next_game_of(player: Player, open_games: list[Game]) -> NextGame:
    open_game = next((game for game in open_games if game.is_ranked), None)
    opponent = open_game.opponent if open_game else ladder.next_opponent(player)
    return NextGame(open_game, shown_rung(player, Opponent(opponent)) if opponent else None)


class Parting(NamedTuple):
    """A roll at which the player and the opponent had the same dice and made different moves."""

    number: int
    players_move: ShownMove
    opponents_move: ShownMove
    players_gain: int
    opponents_gain: int
    """One side gained these points on the other before they next chose differently. The other gain is 0."""


@dataclass
class Match:
    """A game against an opponent. While it runs, nothing here tells more of the opponent than its pace."""

    game: Game
    is_mine: bool

    @cached_property
    def opponent(self) -> Opponent:
        return Opponent(self.game.opponent)

    @property
    def character(self) -> Character:
        return CHARACTERS[self.opponent]

    @cached_property
    def score(self) -> int:
        """The opponent's pace while the game runs, and then its total."""
        total = self.game.opponent_score
        return pace(self.game.opponent_slip, last_roll_shown(self.game.position)) if total is None else total

    @property
    def lead(self) -> int:
        return self.game.score - self.score

    @property
    def progress(self) -> str:
        return lead_in_words(self.lead)

    @property
    def mood(self) -> str:
        """The look on the opponent's face."""
        outcome = self.game.outcome
        if outcome is Outcome.WON or self.lead >= CLEAR_LEAD:
            return "worried"
        return "glad" if outcome is Outcome.LOST or self.lead <= -CLEAR_LEAD else "calm"

    @cached_property
    def standing(self) -> ShownRung | None:
        """The player's run, for their eyes only. It is left off an old game, since it has changed since."""
        game = self.game
        if not (self.is_mine and game.counts_for_ladder):
            return None
        if not game.is_open:
            ended = game.player.games.filter(mode=Mode.RANKED).exclude(status=Status.PLAYING)
            if ended.filter(pk__gt=game.pk).exists():
                return None
        return shown_rung(game.player, self.opponent)

    @property
    def completes_the_run(self) -> bool:
        return self.standing is not None and self.standing.rung.run == WINS_TO_BEAT

    @property
    def outcome(self) -> str:
        if self.lead < 0:
            words = _("%(name)s wins by %(gap)s.")
        elif self.lead > 0:
            words = _("You win by %(gap)s!") if self.is_mine else _("%(name)s loses by %(gap)s.")
        elif self.game.outcome is Outcome.WON:
            words = _("Level with the coach, and that is a win!")
        else:
            words = _("It’s a draw.")
        return words % {"gap": in_words(abs(self.lead)), "name": self.character.name}

    @cached_property
    def parting(self) -> Parting | None:
        """Where the two finished games parted most. It is None if every move was the same."""
        found = forks(self.game.turns(), self.opponent.play(bytes(self.game.secret)))
        fork = max(found, key=lambda fork: (abs(fork.swing), fork.swing * self.lead), default=None)
        if fork is None:
            return None
        own, theirs = (shown(step.position, step.move) for step in (fork.one, fork.other))
        return Parting(fork.number, own, theirs, max(fork.swing, 0), max(-fork.swing, 0))


def match_of(game: Game, *, is_mine: bool) -> Match | None:
    """Returns None for a game with no opponent, and for an abandoned one, which has no winner."""
    return Match(game, is_mine) if game.opponent and (game.is_open or game.is_finished) else None

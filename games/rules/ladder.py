"""The ladder: a player beats an opponent for good by winning three games in a row against it."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.rules.opponents import Opponent

WINS_TO_BEAT = 3
WINLESS_UNTIL_ADVICE = 3


@dataclass(frozen=True, slots=True)
class Rung:
    """Where a player stands with one opponent."""

    run: int = 0
    """The wins in a row so far."""
    beaten: bool = False
    winless: int = 0
    """The games since the last win."""

    def after(self, *, won: bool) -> "Rung":
        """Counts one more game. A loss, a draw and a game that was given up all end the run."""
        if not won:
            return Rung(0, self.beaten, self.winless + 1)
        return Rung(self.run + 1, self.beaten or self.run + 1 >= WINS_TO_BEAT)

    def merged_with(self, other: "Rung") -> "Rung":
        """Returns the better of two players' standings. Their runs are never added together."""
        return Rung(max(self.run, other.run), self.beaten or other.beaten, min(self.winless, other.winless))

    @property
    def needs_advice(self) -> bool:
        return not self.beaten and self.winless >= WINLESS_UNTIL_ADVICE


def lowest_unbeaten(rungs: Mapping[Opponent, Rung]) -> Opponent:
    """Returns the opponent to play next. It is the coach once all have been beaten."""
    return next((opponent for opponent in Opponent if not rungs[opponent].beaten), Opponent.COACH)

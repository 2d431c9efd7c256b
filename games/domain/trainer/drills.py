"""The positions that the trainer asks about: those of its course, and a player's own mistakes.

A visitor names one only by an id that the site has signed. So the trainer cannot be asked about the dice of a
running game.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from django.core import signing

from games.domain.coach import coached_games
from games.models import Game, Player, turns_of
from games.rules import course
from games.rules.position import Position
from games.rules.review import Step, steps_of

GAMES_DRILLED = 5
SALT = "games.drills"


@dataclass(frozen=True, slots=True)
class Drill:
    key: str
    """A sorted hand for the course, as in "112356", or a game's id and a roll's number for a mistake."""
    position: Position
    topic: course.Topic | None = None
    """Its topic in the course. A player's own mistake has a `game` instead."""
    game: Game | None = None

    @property
    def signed_id(self) -> str:
        return signing.Signer(salt=SALT).sign(self.key)


@cache
def of_course() -> dict[str, Drill]:
    """Returns the course's drills by their keys, in order."""
    drills = {}
    for topic, positions in course.positions_by_topic().items():
        for position in positions:
            key = "".join(str(face) for face in sorted(position.dice))
            drills[key] = Drill(key, position, topic)
    return drills


def of_mistake(game: Game, step: Step) -> Drill:
    return Drill(f"{game.slug}-{step.position.roll_number}", step.position, game=game)


def recent_mistakes(player: Player) -> list[Drill]:
    """Returns the mistakes of the player's latest finished games, the newest game first."""
    return _mistakes_in(list(coached_games.latest_finished(player)[:GAMES_DRILLED]))


def _mistakes_in(games: list[Game]) -> list[Drill]:
    """Returns the mistakes of each game in turn, its costliest first."""
    turns = turns_of(games)
    drills = []
    for game in games:
        mistakes = [step for step in steps_of(turns[game.pk]) if step.is_mistake]
        mistakes.sort(key=lambda step: step.loss, reverse=True)
        drills += [of_mistake(game, step) for step in mistakes]
    return drills


def by_keys(keys: Collection[str], player: Player | None) -> dict[str, Drill]:
    """Finds the drills with these keys, and leaves out any mistake that is not this player's to drill."""
    found = {key: of_course()[key] for key in keys if key in of_course()}
    slugs = {key.rpartition("-")[0] for key in keys if key not in found}
    if player and slugs:
        games = player.games.filter(slug__in=slugs).select_related("deal")
        mistakes = _mistakes_in([game for game in games if coached_games.may_be_reviewed(game)])
        found |= {drill.key: drill for drill in mistakes if drill.key in keys}
    return found


def by_signed_id(signed_id: str, player: Player | None) -> Drill | None:
    """Returns the drill, or None if the site did not sign the id or the drill is not this player's."""
    try:
        key = signing.Signer(salt=SALT).unsign(signed_id)
    except signing.BadSignature:
        return None
    return by_keys([key], player).get(key)

"""The positions that the trainer asks about: those of its course, and a player's own mistakes.

A visitor names one only by an id that the site has signed. So the trainer cannot be asked about the dice of a
running game.
"""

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
    """A mistake has none."""
    game: Game | None = None

    @property
    def signed_id(self) -> str:
        return signing.Signer(salt=SALT).sign(self.key)


@cache
def of_course() -> dict[str, Drill]:
    """By key, in the course's order."""
    drills = {}
    for topic, positions in course.positions_by_topic().items():
        for position in positions:
            key = "".join(str(face) for face in sorted(position.dice))
            drills[key] = Drill(key, position, topic)
    return drills


def of_mistake(game: Game, step: Step) -> Drill:
    return Drill(f"{game.slug}-{step.position.roll_number}", step.position, game=game)


def recent_mistakes(player: Player) -> list[Drill]:
    """From the player's latest finished games: the newest game first, and its costliest mistake first."""
    games = list(coached_games.latest_finished(player)[:GAMES_DRILLED])
    turns = turns_of(games)
    drills = []
    for game in games:
        mistakes = [step for step in steps_of(turns[game.pk]) if step.is_mistake]
        mistakes.sort(key=lambda step: step.loss, reverse=True)
        drills += [of_mistake(game, step) for step in mistakes]
    return drills


def by_key(key: str, player: Player | None) -> Drill | None:
    """None for a mistake that is not this player's to drill."""
    if key in of_course():
        return of_course()[key]
    slug = key.rpartition("-")[0]
    game = player.games.filter(slug=slug).first() if player else None
    if game is None or not coached_games.may_be_reviewed(game):
        return None
    mistakes = (of_mistake(game, step) for step in steps_of(game.turns()) if step.is_mistake)
    return next((drill for drill in mistakes if drill.key == key), None)


def by_signed_id(signed_id: str, player: Player | None) -> Drill | None:
    """None also if the site did not sign it."""
    try:
        key = signing.Signer(salt=SALT).unsign(signed_id)
    except signing.BadSignature:
        return None
    return by_key(key, player)

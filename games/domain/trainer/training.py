"""A visitor's way through the trainer: what comes next, and the answers that a player has given."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db import transaction

from games.domain.players import locks
from games.domain.refusals import AgainstTheRules
from games.domain.trainer import drills
from games.domain.trainer.drills import Drill
from games.models import DrillAnswer, Player
from games.rules.course import Topic
from games.rules.position import IllegalMove, Move
from games.rules.review import Step

Answers = dict[str, bool]
"""Whether the latest answer was right, by the drill's key. The drill that was answered last comes last."""

PAUSE = 2
"""A missed drill comes back after so many others, when its answer is no longer fresh in the eye."""


@dataclass
class Progress:
    player: Player | None
    answers: Answers

    @cached_property
    def mistakes_left(self) -> list[Drill]:
        """The player's own mistakes that are not yet put right. A missed one stays, however old it is."""
        if self.player is None:
            return []
        left = {drill.key: drill for drill in drills.recent_mistakes(self.player) if not self.knows(drill)}
        older = {key for key in self._missed if key not in left and key not in drills.of_course()}
        return [*left.values(), *drills.by_keys(older, self.player).values()]

    def knows(self, drill: Drill) -> bool:
        return self.answers.get(drill.key, False)

    def has_missed(self, drill: Drill) -> bool:
        return drill.key in self._missed

    def next_drill(self, topic: Topic | None = None) -> Drill | None:
        """Returns the drill to ask next, or None. Only a missed drill comes before those of `topic`."""
        return next(self._in_order(topic), None)

    def _in_order(self, topic: Topic | None) -> Iterator[Drill]:
        course = list(drills.of_course().values())
        if topic:
            yield from self._due([*self.mistakes_left, *course])
            yield from self._new([drill for drill in course if drill.topic is topic])
        for part in (self.mistakes_left, course):
            yield from self._due(part)
            yield from self._new(part)
        yield from self._missed_among([*self.mistakes_left, *course])

    @cached_property
    def _missed(self) -> list[str]:
        return [key for key, is_right in self.answers.items() if not is_right]

    def _new(self, part: list[Drill]) -> list[Drill]:
        return [drill for drill in part if drill.key not in self.answers]

    def _due(self, part: list[Drill]) -> list[Drill]:
        just_answered = list(self.answers)[-PAUSE:]
        return [drill for drill in self._missed_among(part) if drill.key not in just_answered]

    def _missed_among(self, part: list[Drill]) -> list[Drill]:
        """Returns the missed drills among these, beginning with the one that was missed longest ago."""
        by_key = {drill.key: drill for drill in part}
        return [by_key[key] for key in self._missed if key in by_key]


def judge(drill: Drill, move: Move) -> Step:
    """Raises `AgainstTheRules` for a move that the table would refuse."""
    try:
        drill.position.check(move)
    except IllegalMove as error:
        raise AgainstTheRules(error) from error
    return Step(drill.position, move)


def followed_by(earlier: Answers, later: Answers) -> Answers:
    """Joins two sets of answers in order. For a drill that is in both, the later answer stands."""
    return {key: is_right for key, is_right in earlier.items() if key not in later} | later


def answers_of(player: Player) -> Answers:
    return dict(player.drill_answers.order_by("pk").values_list("drill", "is_right"))


@transaction.atomic
def record(player: Player, answers: Answers) -> None:
    locks.lock_player(player.pk)
    player.drill_answers.filter(drill__in=answers).delete()
    DrillAnswer.objects.bulk_create(
        DrillAnswer(player=player, drill=key, is_right=is_right) for key, is_right in answers.items()
    )


@transaction.atomic
def adopt(player: Player, earlier: Answers) -> None:
    """Adds the answers that they gave as a stranger. Those that they have given as a player stand."""
    locks.lock_player(player.pk)
    stored = answers_of(player)
    record(player, {key: is_right for key, is_right in earlier.items() if key not in stored})


def restart_course(player: Player) -> None:
    """Forgets the player's answers to the course, and keeps those to their own mistakes."""
    player.drill_answers.filter(drill__in=drills.of_course()).delete()


def merge(source: Player, target: Player) -> None:
    """Gives the target the answers of both. Call it with both locked."""
    latest: dict[str, int] = {}
    both = DrillAnswer.objects.filter(player__in=[source, target])
    for answer in both.order_by("pk"):
        if answer.drill in latest:
            DrillAnswer.objects.filter(pk=latest[answer.drill]).delete()
        latest[answer.drill] = answer.pk
    source.drill_answers.update(player=target)


def forget(player: Player) -> None:
    """Deletes the player's answers. A banned player's row outlives a deletion, but these must not."""
    player.drill_answers.all().delete()


def export(player: Player) -> dict[str, Any]:
    """Returns the player's answers, for the download of their data."""
    return {"training": list(player.drill_answers.order_by("pk").values("drill", "is_right", "answered_at"))}

"""What the trainer's pages show of a visitor's progress."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.display.coach.advice import WordedCase, WordedRule, words_on
from games.domain.trainer import drills
from games.domain.trainer.drills import Drill
from games.domain.trainer.training import Progress
from games.rules import thumb
from games.rules.course import TOPICS, Topic


class ShownTopic(NamedTuple):
    topic: Topic
    number: int
    learned: int
    size: int

    @property
    def name(self) -> str:
        """The topic's name in the field `lesson`."""
        return self.topic.name.lower()

    @property
    def words(self) -> WordedRule | WordedCase:
        return words_on(self.topic)

    @property
    def is_done(self) -> bool:
        return self.learned == self.size


@dataclass
class ShownProgress:
    progress: Progress
    drill: Drill | None
    """The drill on the page, if there is one."""

    @cached_property
    def topics(self) -> list[ShownTopic]:
        topics = []
        for number, topic in enumerate(TOPICS, start=1):
            its_drills = [drill for drill in drills.of_course().values() if drill.topic is topic]
            learned = sum(self.progress.knows(drill) for drill in its_drills)
            topics.append(ShownTopic(topic, number, learned, len(its_drills)))
        return topics

    @property
    def topic(self) -> ShownTopic | None:
        topic = self.drill.topic if self.drill else None
        return next((shown for shown in self.topics if shown.topic is topic), None)

    @property
    def first_open_topic(self) -> ShownTopic | None:
        return next((topic for topic in self.topics if not topic.is_done), None)

    @property
    def reminders(self) -> list[WordedRule | WordedCase]:
        """The words beside a drill of the course: its topic's, and every rule that its answer needs."""
        if not (self.drill and self.drill.topic):
            return []
        rules = thumb.rules_for(self.drill.position)
        return [
            words_on(topic) for topic in (rules if self.drill.topic in rules else (self.drill.topic, *rules))
        ]

    @property
    def learned(self) -> int:
        return sum(topic.learned for topic in self.topics)

    @property
    def size(self) -> int:
        return len(drills.of_course())

    @property
    def mistakes_left(self) -> int:
        return len(self.progress.mistakes_left)

    @property
    def is_second_try(self) -> bool:
        return self.drill is not None and self.progress.has_missed(self.drill)

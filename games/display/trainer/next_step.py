"""Which way of learning suits a visitor now."""

from enum import StrEnum, auto

from games.domain.coach import coached_games
from games.domain.trainer.training import Progress


class NextStep(StrEnum):
    PRACTICE = auto()
    MISTAKES = auto()
    COURSE = auto()
    PLAY = auto()


def next_step(progress: Progress) -> NextStep:
    """Sends a newcomer to a practice game, and others to their mistakes, the course and then a real game."""
    has_played = progress.player is not None and coached_games.latest_finished(progress.player).exists()
    if not (has_played or progress.answers):
        return NextStep.PRACTICE
    if progress.mistakes_left:
        return NextStep.MISTAKES
    return NextStep.COURSE if progress.next_drill() else NextStep.PLAY

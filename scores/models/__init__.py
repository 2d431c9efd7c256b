from scores.models.entries import BOARD_ORDER, Career, Entry, QueuedEntry, Tally
from scores.models.moderation import Action, Concern, Decision, Reason

__all__ = [
    "BOARD_ORDER",
    "Action",
    "Career",
    "Concern",
    "Decision",
    "Entry",
    "QueuedEntry",
    "Reason",
    "Tally",
]

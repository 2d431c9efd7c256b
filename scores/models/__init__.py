from scores.models.entries import BOARD_ORDER, Career, Entry, QueuedEntry, ScoreCount
from scores.models.moderation import (
    ABOUT_NAMES,
    Action,
    Decision,
    EntryReport,
    Ground,
    NameReport,
    QueuedPlayer,
    QueuedRoom,
    RoomReport,
    Subject,
)

__all__ = [
    "ABOUT_NAMES",
    "BOARD_ORDER",
    "Action",
    "Career",
    "Decision",
    "Entry",
    "EntryReport",
    "Ground",
    "NameReport",
    "QueuedEntry",
    "QueuedPlayer",
    "QueuedRoom",
    "RoomReport",
    "ScoreCount",
    "Subject",
]

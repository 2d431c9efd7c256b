from scores.models.entries import BOARD_ORDER, Career, Entry, QueuedEntry, Tally
from scores.models.moderation import (
    ABOUT_NAMES,
    Action,
    Concern,
    Decision,
    PlayerConcern,
    QueuedPlayer,
    QueuedRoom,
    Reason,
    RoomConcern,
    Subject,
)

__all__ = [
    "ABOUT_NAMES",
    "BOARD_ORDER",
    "Action",
    "Career",
    "Concern",
    "Decision",
    "Entry",
    "PlayerConcern",
    "QueuedEntry",
    "QueuedPlayer",
    "QueuedRoom",
    "Reason",
    "RoomConcern",
    "Subject",
    "Tally",
]

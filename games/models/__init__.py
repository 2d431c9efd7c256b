from games.models.counters import FaceTotal, RateCounter
from games.models.games import AcceptedFigure, Game, Mode, Roll, Status, turns_of
from games.models.ids import new_slug, new_tag
from games.models.names import MASK, BlockedWord, RefusedName
from games.models.players import Browser, Player, PrivateLink

__all__ = [
    "MASK",
    "AcceptedFigure",
    "BlockedWord",
    "Browser",
    "FaceTotal",
    "Game",
    "Mode",
    "Player",
    "PrivateLink",
    "RateCounter",
    "RefusedName",
    "Roll",
    "Status",
    "new_slug",
    "new_tag",
    "turns_of",
]

from games.models.counters import FaceTotal, RateCounter
from games.models.games import SOLO_MODES, AcceptedFigure, Game, Mode, Roll, SlipLine, Status, turns_of
from games.models.ids import new_slug, new_tag
from games.models.names import MASK, BlockedWord, RefusedName
from games.models.players import Browser, Player, PrivateLink

__all__ = [
    "MASK",
    "SOLO_MODES",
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
    "SlipLine",
    "Status",
    "new_slug",
    "new_tag",
    "turns_of",
]

from games.models.counters import FaceTotal, RateCounter
from games.models.deals import DailyScore, Deal
from games.models.games import (
    SOLO_MODES,
    UNAIDED_MODES,
    AcceptedFigure,
    Game,
    Mode,
    Roll,
    SlipLine,
    Status,
    turns_of,
)
from games.models.ids import new_slug, new_tag
from games.models.names import AllowedName, BlockedWord, RefusedName
from games.models.players import MASK, Browser, DeviceLink, KeyOffer, Player, PrivateKey
from games.models.results import Result
from games.models.rooms import DiceKind, Member, Room, RoomKind
from games.models.seasons import Season, SeasonPlace
from games.models.training import DrillAnswer

__all__ = [
    "MASK",
    "SOLO_MODES",
    "UNAIDED_MODES",
    "AcceptedFigure",
    "AllowedName",
    "BlockedWord",
    "Browser",
    "DailyScore",
    "Deal",
    "DeviceLink",
    "DiceKind",
    "DrillAnswer",
    "FaceTotal",
    "Game",
    "KeyOffer",
    "Member",
    "Mode",
    "Player",
    "PrivateKey",
    "RateCounter",
    "RefusedName",
    "Result",
    "Roll",
    "Room",
    "RoomKind",
    "Season",
    "SeasonPlace",
    "SlipLine",
    "Status",
    "new_slug",
    "new_tag",
    "turns_of",
]

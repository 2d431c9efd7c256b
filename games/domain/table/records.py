"""A game as record.json. The format is described in docs/reference.md."""

from typing import Any

from games.models import Game
from games.rules.replay import Turn
from games.rules.verification import FORMAT


def record_of(game: Game, turns: list[Turn]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "nickname": game.public_nickname,
        "mode": game.mode,
        "status": game.status,
        "score": game.score,
        "commitment": game.commitment,
        "secret": game.revealed_secret,
        "rolls": [
            {
                "number": turn.number,
                "held": list(turn.held),
                "dice": list(turn.dice),
                "figure": {"slug": turn.figure.value, "points": turn.points} if turn.figure else None,
            }
            for turn in turns
        ],
    }

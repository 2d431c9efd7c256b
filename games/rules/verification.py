"""Checks a record.json, as parsed JSON, against its own secret and the rules."""

import re
from typing import Any, TypeVar

from games.rules.dice import POSITIONS, commitment
from games.rules.figures import Figure
from games.rules.position import ROLLS, Position
from games.rules.replay import Mismatch, Turn, replay

FORMAT = 1
KINDS = {int: "a whole number", str: "text", list: "a list"}
Value = TypeVar("Value")


class Uncheckable(Exception):
    """The file is not a record, or is one that cannot be checked. The message says which."""


class StillSealed(Uncheckable):
    """The game's secret has not been shown yet."""


def verify(record: object) -> Position:
    """Returns the record's final position. Raises `Mismatch` if it is wrong, or `Uncheckable`."""
    if not isinstance(record, dict) or type(record.get("format")) is not int or record["format"] < 1:
        raise Uncheckable("this is not a Kostky record: it has no format, or that is not a whole number")
    if record["format"] > FORMAT:
        raise Uncheckable(f"the record has a newer format than {FORMAT}: check it with a newer Kostky")
    status = _field(record, "status", str)
    if record.get("secret") is None:
        _refuse_if_still_sealed(status, record.get("mode"))
    secret = _digest(record, "secret")
    if commitment(secret) != _digest(record, "commitment").hex():
        raise Mismatch("the commitment is not the SHA-256 of the secret")
    rolls = _field(record, "rolls", list)
    position = replay(secret, (_turn(roll, f"roll {number}") for number, roll in enumerate(rolls, start=1)))
    score = _field(record, "score", int)
    if score != position.score:
        raise Mismatch(f"the score is {score}, but the figures add up to {position.score}")
    if status != ("abandoned" if position.rolls_left else "finished"):
        raise Mismatch(
            f"the status {status[:20]!r} does not fit a game that ended on roll {len(rolls)} of {ROLLS}"
        )
    return position


def _refuse_if_still_sealed(status: str, mode: object) -> None:
    """Raises `StillSealed` if a game of this status and mode may rightly have no secret yet."""
    if mode == "room":
        why = "its secret comes when its round has closed, since others may still be playing"
    elif mode == "daily":
        why = "the secret of today's dice comes when the day is over, since others may still be playing"
    elif status == "playing":
        why = "its secret comes at its end"
    else:
        return
    state = "is still running" if status == "playing" else "is still sealed"
    raise StillSealed(f"the game {state}, so it is not yet checkable: {why}. Download it again then")


def _turn(roll: object, where: str) -> Turn:
    number = _field(roll, "number", int, where)
    held = _numbers(roll, "held", where)
    dice = _numbers(roll, "dice", where)
    if len(set(held) & set(POSITIONS)) < len(held):
        raise Mismatch(f"{where} has held positions that are repeated, or are not from 0 to 5")
    assert isinstance(roll, dict)
    figure = roll.get("figure")
    if figure is None:
        return Turn(number, held, dice)
    slug = _field(figure, "slug", str, where)
    points = _field(figure, "points", int, where)
    if slug not in list(Figure):
        raise Mismatch(f"{where} accepts {slug[:20]!r}, which is no figure")
    return Turn(number, held, dice, Figure(slug), points)


def _field(holder: Any, key: str, kind: type[Value], where: str = "the record") -> Value:
    value = holder.get(key) if isinstance(holder, dict) else None
    if type(value) is not kind:
        raise Mismatch(f'{where} needs "{key}" as {KINDS[kind]}')
    return value


def _numbers(roll: object, key: str, where: str) -> tuple[int, ...]:
    numbers = _field(roll, key, list, where)
    if len(numbers) > len(POSITIONS) or any(type(number) is not int for number in numbers):
        raise Mismatch(f'{where} needs "{key}" as a list of at most six whole numbers')
    return tuple(numbers)


def _digest(record: object, key: str) -> bytes:
    text = _field(record, key, str)
    if not re.fullmatch(r"[0-9a-fA-F]{64}", text):
        raise Mismatch(f"the {key} is not 64 hex digits")
    return bytes.fromhex(text)

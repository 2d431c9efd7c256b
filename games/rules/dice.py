"""The dice, and how a game's secret decides every one of them."""

import hashlib
import hmac

Dice = tuple[int, ...]
"""Six faces, in their order on the table."""

FACES = range(1, 7)
POSITIONS = range(6)
SECRET_BYTES = 32


def commitment(secret: bytes) -> str:
    """The secret's SHA-256 in hex, which the table shows from the first roll as the seal."""
    return hashlib.sha256(secret).hexdigest()


def throw(secret: bytes, number: int) -> Dice:
    """What roll `number` shows at each position that is not held."""
    digest = int.from_bytes(hmac.digest(secret, str(number).encode("ascii"), "sha256"), "big")
    return tuple(digest // 6**position % 6 + 1 for position in POSITIONS)


def positions_showing(faces: tuple[int, ...], dice: Dice) -> tuple[int, ...]:
    """The leftmost dice that show these faces."""
    return tuple(at for at, face in enumerate(dice) if dice[:at].count(face) < faces.count(face))

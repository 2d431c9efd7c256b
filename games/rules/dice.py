"""The dice, and how a game's secret decides every one of them."""

import hashlib
import hmac

Dice = tuple[int, ...]
"""The faces of the six dice, in their order on the table."""

FACES = range(1, 7)
POSITIONS = range(6)
SECRET_BYTES = 32


def commitment(secret: bytes) -> str:
    """Returns the secret's SHA-256 in hex. The table shows it from the first roll, and calls it the seal."""
    return hashlib.sha256(secret).hexdigest()


def throw(secret: bytes, number: int) -> Dice:
    """Returns the six faces that the secret gives for roll `number`. A held die ignores its face."""
    digest = int.from_bytes(hmac.digest(secret, str(number).encode("ascii"), "sha256"), "big")
    return tuple(digest // 6**position % 6 + 1 for position in POSITIONS)


def positions_showing(faces: tuple[int, ...], dice: Dice) -> tuple[int, ...]:
    """Returns the positions of the leftmost dice that show these faces."""
    return tuple(at for at, face in enumerate(dice) if dice[:at].count(face) < faces.count(face))

import hashlib

import pytest

from games.domain import moves
from tests.support.rooms import gathered


@pytest.fixture
def secret(monkeypatch):
    """The secret of every deal and game that a test makes."""
    known = hashlib.sha256(b"a deal").digest()
    monkeypatch.setattr(moves, "new_secret", lambda: known)
    return known


@pytest.fixture
def trio(db, secret):
    """Ota owns the room, and round 1 is open."""
    guests = gathered("Ota", "Eva", "Jan")
    guests[0].next_round()
    return guests

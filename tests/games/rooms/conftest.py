import pytest

from tests.support.rooms import gathered


@pytest.fixture
def trio(db, secret):
    """Ota owns the room, and round 1 is open."""
    guests = gathered("Ota", "Eva", "Jan")
    guests[0].next_round()
    return guests

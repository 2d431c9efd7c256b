import pytest

from tests.support.rooms import run_by


@pytest.fixture
def trio(db, secret):
    """Ota only runs the room, and round 1 is open."""
    guests = run_by("Ota", "Eva", "Jan")
    guests[0].next_round()
    return guests

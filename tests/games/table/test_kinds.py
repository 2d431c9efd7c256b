"""A kind of game can do only what it is named for."""

import pytest

from games.models import FaceTotal, Game
from scores.models import Entry


@pytest.fixture
def newcomer(visitor):
    """A visitor in a game of a mode that no code knows yet."""
    visitor.start(mode="practice")
    Game.objects.update(mode="blitz")
    return visitor


@pytest.mark.slow
def test_a_new_kind_of_game_is_not_entered(newcomer):
    assert not newcomer.finish().all("#enter")
    assert newcomer.enter().status == 422
    assert not Entry.objects.exists()


@pytest.mark.slow
def test_a_new_kind_of_game_counts_in_no_totals(newcomer):
    newcomer.finish()
    assert not FaceTotal.objects.exists()


def test_a_new_kind_of_game_gives_no_hints(newcomer):
    assert not newcomer.roll().all("[data-hint], #verdict")

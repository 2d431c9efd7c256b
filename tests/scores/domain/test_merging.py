from unittest.mock import Mock

import pytest

from games.domain import steps
from games.models import Player
from scores.domain import merging
from tests.support.rigging import entered

pytestmark = pytest.mark.django_db


def test_a_merge_that_is_cut_off_leaves_sound_boards_and_can_be_run_again(monkeypatch, visitor):
    target = entered(3, nickname="Eva").player
    source = entered(1).player
    for points in (2, 4, 5):
        entered(points, source)
    monkeypatch.setattr(merging, "GAMES_AT_ONCE", 2)
    with monkeypatch.context() as patch:
        patch.setattr(steps, "give_way", Mock(side_effect=ConnectionError))
        with pytest.raises(ConnectionError):
            merging.merge(source, target)
    assert visitor.get("/scores/?view=players").rows == [(1, "Pavel", 5), (2, "Pavel", 2)]
    merging.merge(source, target)
    assert visitor.get("/scores/?view=players").rows == [(1, "Pavel", 5)]
    assert Player.objects.get().career.entries == 5


def test_a_merge_that_another_request_has_done_already_is_no_error():
    source, target = entered(1).player, entered(2).player
    merging.merge(source, target)
    merging.merge(source, target)
    assert target.games.count() == 2


def test_a_merge_into_a_deleted_player_takes_nothing_away():
    source, target = entered(1).player, entered(2).player
    Player.objects.filter(pk=target.pk).delete()
    with pytest.raises(Player.DoesNotExist):
        merging.merge(source, target)
    assert source.games.count() == 1

import pytest

from games.domain import steps
from games.models import Player


@pytest.mark.parametrize(("items", "sizes"), [(0, []), (100, [100]), (201, [100, 100, 1])])
def test_other_writers_get_their_turn_only_between_batches(monkeypatch, items, sizes):
    turns = []
    monkeypatch.setattr(steps, "give_way", lambda: turns.append(True))
    assert [len(batch) for batch in steps.batches(range(items))] == sizes
    assert len(turns) == len(sizes[1:])


@pytest.mark.parametrize("size", [1, 4, 5, 12, 13])
@pytest.mark.parametrize("order", [["pk"], ["-id"], ["-games_started", "id"], ["nickname", "banned", "-pk"]])
def test_pages_repeat_and_skip_no_row_among_ties(db, order, size):
    for number in range(12):
        Player.objects.create(nickname="ab"[number % 2], games_started=number % 3, banned=number > 6)
    players = Player.objects.order_by(*order)
    assert list(steps.in_pages(players, size)) == list(players)

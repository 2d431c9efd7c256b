import pytest

from games.domain import steps


class Clock:
    def __init__(self):
        self.now = 0

    def monotonic(self):
        return self.now


def sizes(monkeypatch, items, seconds_each, **options):
    clock = Clock()
    monkeypatch.setattr(steps, "time", clock)
    monkeypatch.setattr(steps, "give_way", lambda: None)
    found = []
    for batch in steps.batches(range(items), **options):
        clock.now += seconds_each * len(batch)
        found.append(len(batch))
    return found


def test_quick_work_gets_larger_batches_up_to_a_limit(monkeypatch):
    assert sizes(monkeypatch, 1800, 0) == [50, 100, 200, 400, 500, 500, 50]


def test_slow_work_gets_smaller_batches(monkeypatch):
    assert sizes(monkeypatch, 100, 1 / 128) == [50, 25, 25]


@pytest.mark.parametrize(("items", "pauses"), [(0, 0), (50, 0), (51, 1)])
def test_other_writers_get_their_turn_only_between_batches(monkeypatch, items, pauses):
    turns = []
    monkeypatch.setattr(steps, "give_way", lambda: turns.append(True))
    list(steps.batches(range(items)))
    assert len(turns) == pauses


def test_work_with_a_high_fixed_cost_is_not_cut_into_ever_smaller_batches(monkeypatch):
    assert sizes(monkeypatch, 250, 1, at_least=100) == [100, 100, 50]

import pytest

from games.rules.results import champions, is_decided, places, season_table, winners

EVA, JAN, IDA = 1, 2, 3


def test_equals_share_a_place_and_the_next_is_skipped():
    assert places({EVA: 100, JAN: 200, IDA: 200}) == {JAN: 1, IDA: 1, EVA: 3}


def test_a_tie_is_a_win_for_each_and_nobody_wins_alone():
    assert winners({EVA: 0, JAN: 0}) == [EVA, JAN]
    assert winners({EVA: 300}) == []


@pytest.mark.parametrize(
    ("is_closed", "results", "awaited", "expected"),
    [(True, 0, 3, True), (False, 2, 0, True), (False, 1, 0, False), (False, 5, 1, False)],
)
def test_a_round_is_decided_when_closed_or_when_two_or_more_have_all_played(
    is_closed, results, awaited, expected
):
    assert is_decided(is_closed=is_closed, results=results, awaited=awaited) is expected


def test_of_equal_sums_more_wins_rank_higher_and_then_the_place_is_shared():
    rounds = {
        1: {EVA: 100, JAN: 110, IDA: 100},
        2: {EVA: 100, JAN: 90, IDA: 100},
        3: {EVA: 1, JAN: 2, IDA: 1},
    }
    table = season_table({**rounds, 4: {EVA: 0, JAN: 1}}, best=2)
    assert [(line.member, line.place, line.total) for line in table] == [
        (JAN, 1, 200),
        (EVA, 2, 200),
        (IDA, 2, 200),
    ]
    assert table[0].counted == [1, 2]


def test_a_season_that_nobody_played_has_no_champion():
    assert champions(season_table({}, best=2, entrants=[EVA, JAN])) == []

from games.rules.results import Tally, champions, places, season_table, tallies, winners

EVA, JAN, IDA = 1, 2, 3


def test_equals_share_a_place_and_the_next_is_skipped():
    assert places({EVA: 100, JAN: 200, IDA: 200}) == {JAN: 1, IDA: 1, EVA: 3}


def test_a_tie_is_a_win_for_each_and_nobody_wins_alone():
    assert winners({EVA: 0, JAN: 0}) == [EVA, JAN]
    assert winners({EVA: 300}) == []


def test_a_tally_knows_which_of_its_wins_were_shared():
    summed = tallies([{EVA: 100, JAN: 100}, {EVA: 120, JAN: 90}])
    assert summed == {EVA: Tally(2, 220, 2, shared_wins=1), JAN: Tally(1, 190, 2, shared_wins=1)}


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


def test_a_season_that_nobody_scored_in_has_no_champion():
    assert champions(season_table({}, best=2, entrants=[EVA, JAN])) == []
    assert champions(season_table({1: {EVA: 0, JAN: 0}}, best=2)) == []

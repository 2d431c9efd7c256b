from collections import Counter
from itertools import product

import pytest

from games.rules.figures import Figure, offers, positions_of

EVERY_ROLL = list(product(range(1, 7), repeat=6))


def test_all_46656_rolls_offer_the_known_counts_and_sums():
    counts = Counter()
    sums = Counter()
    for dice in EVERY_ROLL:
        counts.update(offers(dice).keys())
        sums.update(offers(dice))
    assert {figure: (counts[figure], sums[figure]) for figure in Figure} == {
        "cisla": (17_136, 190_176),
        "dva_plus_tri": (7_950, 139_475),
        "dvojice": (1_800, 37_800),
        "pyramida": (1_200, 29_400),
        "vrhcab": (1_200, 21_000),
        "postupka": (720, 15_120),
        "pokr": (450, 9_450),
        "trojice": (300, 6_300),
        "general": (6, 126),
        "hirosima": (6, 66),
    }
    assert sum(not offers(dice) for dice in EVERY_ROLL) == 27_000


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ("222555", {"trojice": 21, "dva_plus_tri": 19, "cisla": 15}),
        ("333355", {"pokr": 22, "dva_plus_tri": 19, "cisla": 12}),
        ("555442", {"pyramida": 25, "dva_plus_tri": 23, "cisla": 15}),
        ("222446", {"vrhcab": 20, "dva_plus_tri": 14, "cisla": 6}),
        ("444665", {"dva_plus_tri": 24, "cisla": 12}),
        ("111111", {"general": 6, "cisla": 6}),
        ("111116", {"hirosima": 11, "cisla": 5}),
        ("224455", {"dvojice": 22}),
        ("654321", {"postupka": 21}),
    ],
)
def test_every_figure_that_the_dice_form_is_offered_best_first(faces, expected):
    assert list(offers(tuple(map(int, faces))).items()) == list(expected.items())


def test_no_roll_offers_more_than_the_three_figures_that_the_frame_holds():
    assert max(len(offers(dice)) for dice in EVERY_ROLL) == 3


def test_an_offer_knows_which_dice_form_it():
    assert positions_of(Figure.DVA_PLUS_TRI, (2, 5, 2, 5, 2, 5)) == (0, 1, 2, 3, 5)
    assert positions_of(Figure.CISLA, (2, 5, 2, 5, 2, 5)) == (1, 3, 5)

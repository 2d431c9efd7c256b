import pytest

from tests.support.word_lists import allow, fate_of, mask

pytestmark = pytest.mark.django_db

RETURNS = {
    "Zloduch": [
        *[
            "zlo duch",
            "Zloduch2",
            "Zloduch 2026",
            "Zloduch🎲",
            "🔥Zloduch🔥7",
            "1Zloduch",
            "Zloduch1️⃣",
            "Zloduch™",
        ],
        *["Zloduch🇨🇿", "Zl0duch", "Z1oduch99", "Zlоduсh", "ZIoduch", "Zloduuuuch", "Zlo🎲duch", "2loduch"],
    ],
    "Eva": ["Eva1", "EVA🌸", "Evaℹ️", "3va"],
    "Pepa7": ["Pepa77", "Pepa7🎲", "Pеpa7", "P3pa7"],
    "Trouba": ["Tr0ub4"],
    "Злодій": ["Злoдiй", "Злодій5"],
    "1312": ["1312🎲"],
    "💩": ["💩💩"],
}


@pytest.mark.parametrize("masked", RETURNS)
def test_a_masked_name_does_not_return_in_disguise(masked):
    mask(masked)
    assert [name for name in RETURNS[masked] if fate_of(name) != "refused"] == []


@pytest.mark.parametrize(
    ("masked", "name"),
    [
        *[("Eva", "Evan"), ("Eva", "Eva Nová"), ("Eva", "Neva"), ("Ana", "Anna"), ("Jana88", "Jana")],
        *[("88", "Jana88"), ("💩", "Pepa💩"), ("Jana", "Jan!"), ("1", "12"), ("Jana88", "Jana106")],
    ],
)
def test_a_masked_name_does_not_lock_out_another(masked, name):
    mask(masked)
    assert fate_of(name) == "passes"


@pytest.mark.parametrize(
    ("masked", "name"),
    [
        *[("Zloduch", "Zloduch je zpět"), ("Zloduch", "xXZloduchXx"), ("Zloduch", "Zloduchh")],
        *[("Smraďoch", "xSmraďochx"), ("Smraďoch", "supersmr4doch"), ("Hrubián", "Hrubyán")],
        *[("Jana", "Jan4"), ("Pepa7", "Pepa8"), ("Pepa9", "pepa 10🎲"), ("Agent007", "Agent002")],
    ],
)
def test_a_name_that_may_be_the_masked_one_is_queued(masked, name):
    mask(masked)
    assert fate_of(name) == "queued"


def test_allowing_a_name_frees_it_from_a_mask_on_a_similar_one():
    mask("Eva")
    allow("Eva2")
    assert fate_of("Eva2") == "passes"


def test_allowing_a_masked_name_does_not_unmask_it():
    mask("Eva")
    allow("Eva")
    assert fate_of("Eva") == "refused"

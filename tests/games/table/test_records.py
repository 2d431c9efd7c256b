import pytest
from django.core.management import CommandError

from games.rules.dice import commitment
from tests.support.visitors import Visitor


def test_the_record_of_a_running_game_has_no_secret(visitor, first_roll, verify):
    first_roll(3, 3, 3, 3, 5, 5)
    visitor.start()
    dice = visitor.roll(0, 1, 2).dice
    points = visitor.page.offers["cisla"]
    visitor.accept("cisla")
    assert visitor.record() == {
        "format": 1,
        "nickname": "Žofie",
        "mode": "ranked",
        "status": "playing",
        "score": points,
        "commitment": visitor.page.one("#game", "data-commitment"),
        "secret": None,
        "rolls": [
            {"number": 1, "held": [], "dice": [3, 3, 3, 3, 5, 5], "figure": None},
            {
                "number": 2,
                "held": [0, 1, 2],
                "dice": list(dice),
                "figure": {"slug": "cisla", "points": points},
            },
        ],
    }
    with pytest.raises(CommandError, match="not yet checkable"):
        verify(visitor.record())


def test_an_abandoned_game_reveals_a_secret_that_holds(visitor, verify):
    visitor.start()
    url = visitor.url
    seal = visitor.roll(1).one("#game", "data-commitment")
    visitor.start(restart=1)
    record = Visitor().client.get(f"{url}record.json").json()
    assert commitment(bytes.fromhex(record["secret"])) == seal
    assert verify(record) == "The record holds: 2 rolls, score 0.\n"

import secrets

import pytest

from games.rules import strategy
from tests.support.commands import block_after
from tests.support.rigging import secret_number, turns_played


def test_the_bot_in_the_reference_plays_a_whole_game_perfectly(monkeypatch, capsys):
    code = block_after("A bot", "python", "reference.md")
    assert len(code.splitlines()) <= 10
    secret = secret_number(7)
    monkeypatch.setattr(secrets, "token_bytes", lambda _length: secret)
    exec(code, {})
    perfect = sum(turn.points for turn in turns_played(secret, strategy.best_move))
    assert capsys.readouterr().out.startswith(f"{perfect} points")


@pytest.mark.slow
def test_the_reference_measures_a_bot_against_the_opponents(capsys):
    code = block_after("Measuring a bot", "python", "reference.md")
    assert len([line for line in code.splitlines() if line]) <= 10
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == [
        "my bot: 188.4",
        "novice: 131.7",
        "sixes: 171.9",
        "pairs: 181.2",
        "highs: 189.1",
        "coach: 195.2",
    ]

import secrets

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

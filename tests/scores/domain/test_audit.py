import io
from datetime import date

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from games.domain import new_games
from games.models import AcceptedFigure, Game, Roll
from scores.domain import audit, entries
from scores.models import Entry
from tests.support.rigging import play_out, secret_number
from tests.support.visitors import Visitor


@pytest.fixture
def game(visitor, monkeypatch):
    """An entered game, between an abandoned one and a running one."""
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(7))
    monkeypatch.setattr(audit, "GAMES_IN_A_PAGE", 2)
    visitor.start()
    visitor.start(restart=1)
    entries.enter(play_out(visitor.game))
    Visitor().start()
    return visitor.game


def test_true_games_hold(game):
    out = io.StringIO()
    call_command("audit", stdout=out)
    assert out.getvalue() == "All 3 games hold.\n"


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda row, rolls: row.update(score=F("score") + 1), "its row has score"),
        (lambda row, rolls: row.update(dice=(6,) * 6), "its row has dice"),
        (lambda row, rolls: row.update(slip=[]), "its row has slip"),
        (lambda row, rolls: row.update(status="playing", ended_at=None), "its row has status"),
        (lambda row, rolls: row.update(secret=secret_number(8)), "roll 1 shows"),
        (lambda row, rolls: row.update(mode="practice"), "not a finished ranked game"),
        (lambda row, rolls: rolls.filter(number=5).update(dice=(6,) * 6), "roll 5 shows"),
        (lambda row, rolls: rolls.filter(number=5).update(held=(0, 1, 2, 3)), "roll 5 "),
        (lambda row, rolls: rolls.filter(number=5).delete(), "roll 5 is missing"),
        (lambda row, rolls: rolls.filter(number=20).delete(), "its row has rolls_left"),
        (lambda row, rolls: AcceptedFigure.objects.update(points=37), "scores 37"),
        (lambda row, rolls: Entry.objects.update(points=720), "its entry has points 720"),
        (lambda row, rolls: Entry.objects.update(day=date(2020, 1, 1)), "its entry has day"),
    ],
)
def test_a_changed_row_is_named(game, change, named):
    change(Game.objects.filter(pk=game.pk), Roll.objects.filter(game=game))
    out = io.StringIO()
    with pytest.raises(CommandError, match="1 of 3"):
        call_command("audit", stdout=out)
    assert out.getvalue().startswith(f"Game {game.slug}: ")
    assert named in out.getvalue()

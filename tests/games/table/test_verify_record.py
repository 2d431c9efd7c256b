import json
import subprocess
import sys
from copy import deepcopy

import pytest
from django.core.management import CommandError, call_command

from games.domain.table import records
from games.management.commands import verify_record
from games.models import Game
from games.rules import strategy
from tests.support.commands import manage, under_ulimit
from tests.support.rigging import secret_number, turns_played

SECRET = secret_number(7)
TURNS = turns_played(SECRET, strategy.best_move)
SCORE = sum(turn.points for turn in TURNS)
RECORD = records.record_of(Game(nickname="Žofie", secret=SECRET, status="finished", score=SCORE), TURNS)
SCORED = next(turn.number for turn in TURNS if turn.figure)
HELD = next(turn.number for turn in TURNS if turn.held)
TEXT = json.dumps(RECORD, ensure_ascii=False, indent=2)


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        TEXT.replace("\n", "\r\n").encode(),
        json.dumps({**RECORD, "added later": 1}, sort_keys=True, indent="\t").encode(),
    ],
    ids=lambda content: str(len(content)),
)
def test_a_record_saved_again_gives_the_same_result(verify, content):
    assert verify(content) == f"The record holds: 20 rolls, score {SCORE}.\n"


def test_every_changed_die_is_named(verify):
    for index in range(20):
        for at in range(6):
            record = deepcopy(RECORD)
            record["rolls"][index]["dice"][at] = record["rolls"][index]["dice"][at] % 6 + 1
            with pytest.raises(CommandError, match=f"roll {index + 1} shows"):
                verify(record)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda record: record.update(secret="00" * 32), "commitment"),
        (lambda record: record.update(secret=None), '"secret"'),
        (lambda record: record.update(secret="xyz"), "64 hex"),
        (lambda record: record.update(score=SCORE + 1), "the score is"),
        (lambda record: record.update(status="abandoned"), "status"),
        (lambda record: record.update(rolls=[]), "roll 1 is missing"),
        (lambda record: record["rolls"].pop(4), "roll 5 is missing"),
        (
            lambda record: record.update(score=SCORE - TURNS[-1].points, rolls=record["rolls"][:-1]),
            "roll 19 of 20",
        ),
        (
            lambda record: record["rolls"].append({**record["rolls"][0], "number": 21}),
            "roll 21 .* No roll is left",
        ),
        (lambda record: record["rolls"][0].update(held=[1]), "roll 1 holds"),
        (lambda record: record["rolls"][0].update(number=True), '"number"'),
        (lambda record: record["rolls"][HELD - 1].update(held=[]), f"roll {HELD} shows"),
        (lambda record: record["rolls"][HELD - 1]["held"].append(9), "from 0 to 5"),
        (lambda record: record["rolls"][HELD - 1].update(held=list(range(6))), "All six"),
        (lambda record: record["rolls"][SCORED].update(held=[0]), "after a figure"),
        (lambda record: record["rolls"][SCORED - 1]["figure"].update(points=99), f"roll {SCORED} scores 99"),
        (lambda record: record["rolls"][SCORED - 1]["figure"].update(slug="hirosima"), "do not form"),
        (lambda record: record["rolls"][SCORED - 1]["figure"].update(slug="yahtzee"), "no figure"),
        (lambda record: record["rolls"][SCORED - 1].update(figure=None), "the score is"),
        (lambda record: record["rolls"].insert(0, 5), "roll 1 needs"),
    ],
)
def test_a_changed_record_fails_and_the_change_is_named(verify, change, named):
    record = deepcopy(RECORD)
    change(record)
    with pytest.raises(CommandError, match=named):
        verify(record)


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"", "is empty"),
        (b"{", "not valid JSON"),
        (b"\x89PNG\x00\xff", "not text in UTF-8"),
        (TEXT.encode("cp1250"), "not text in UTF-8"),
        (b"[1]", "no format"),
        (b"[" * 100_000, "too deep"),
        (b'{"format": 1, "format": 1}', "twice"),
        (b'{"format": 2}', "newer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_record_gets_one_line(verify, content, named):
    with pytest.raises(CommandError, match=named) as error:
        verify(content)
    assert "\n" not in str(error.value)


@pytest.mark.slow
def test_the_command_reads_standard_input(settings):
    command = [sys.executable, settings.BASE_DIR / "manage.py", "verify_record", "-"]
    result = subprocess.run(command, input=TEXT.encode(), capture_output=True)
    assert result.stdout.startswith(b"The record holds")


@pytest.mark.slow
@pytest.mark.parametrize("data_dir", ["data", "record.json/cannot be made"])
def test_the_command_needs_no_settings_and_writes_nothing(tmp_path, data_dir):
    record = tmp_path / "record.json"
    record.write_text(TEXT)
    result = manage(tmp_path / data_dir, "verify_record", record, folder=tmp_path, DATABASE_URL="nonsense")
    assert result.returncode == 0
    assert list(tmp_path.iterdir()) == [record]


@pytest.mark.parametrize("status", ["playing", "finished", "abandoned"])
@pytest.mark.parametrize(("mode", "why"), [("room", "its round has closed"), ("daily", "the day is over")])
def test_a_game_whose_deal_is_open_cannot_be_checked_yet(verify, mode, why, status):
    with pytest.raises(CommandError, match=why) as error:
        verify({**RECORD, "mode": mode, "status": status, "secret": None})
    assert error.value.returncode == 2


def test_the_recipe_on_the_fairness_page_passes_true_dice_only(visitor, tmp_path):
    recipe = visitor.get("/fairness/").html.css_first("pre").text()
    forged = deepcopy(RECORD)
    forged["rolls"][9]["dice"][0] = forged["rolls"][9]["dice"][0] % 6 + 1
    for record, output in ((RECORD, "OK\n"), (forged, "")):
        (tmp_path / "record.json").write_text(json.dumps(record))
        result = subprocess.run([sys.executable, "-c", recipe], cwd=tmp_path, capture_output=True, text=True)
        assert result.stdout == output


def test_a_file_past_the_limit_is_refused(verify, monkeypatch):
    monkeypatch.setattr(verify_record, "MAX_BYTES", 1000)
    with pytest.raises(CommandError, match="too large") as error:
        verify(RECORD)
    assert error.value.returncode == 2


@pytest.mark.slow
def test_a_file_that_does_not_fit_in_memory_cannot_be_checked(tmp_path):
    file = tmp_path / "data.json"
    file.write_text('{"games": [' + "[]," * 10_000_000 + "[]]}")
    result = manage(tmp_path, "verify_record", file, launcher=under_ulimit("-v 600000"))
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "not enough memory" in result.stderr


@pytest.mark.slow
def test_a_players_own_data_holds_and_its_open_games_are_named(visitor, verify):
    visitor.start()
    visitor.finish()
    visitor.start()
    running = visitor.game.slug
    visitor.post("/daily/", {"nickname": visitor.player.nickname})
    output = verify(b"".join(visitor.client.get("/me/data.json").streaming_content))
    assert f"Game 2 ('{running}'): the game is still running" in output
    assert "the day is over" in output
    assert output.endswith("Games that hold: 1 of 3. Still running or sealed: 2.\n")


@pytest.mark.slow
def test_a_players_data_may_be_far_larger_than_a_record(verify):
    content = json.dumps({"player": {}, "games": [RECORD] * 1000}).encode()
    assert len(content) > 1024 * 1024
    assert verify(content).startswith("Games that hold: 1000 of 1000.")


@pytest.mark.parametrize(
    ("change", "code", "said"),
    [
        ({"score": 1}, 1, "does not hold"),
        ({"secret": None}, 1, "does not hold"),
        ({"format": 2}, 2, "cannot"),
    ],
)
def test_each_bad_game_in_a_players_data_is_named(tmp_path, capsys, change, code, said):
    games = [{**RECORD, "id": "a", **change}, RECORD, {**RECORD, "id": "c", **change}]
    (tmp_path / "data.json").write_text(json.dumps({"player": {}, "games": games}))
    with pytest.raises(CommandError) as error:
        call_command("verify_record", tmp_path / "data.json")
    assert error.value.returncode == code
    first, last, summary = capsys.readouterr().out.splitlines()
    assert first.startswith(f"Game 1 ('a') {said}")
    assert last.startswith(f"Game 3 ('c') {said}")
    assert summary.startswith("Games that hold: 1 of 3.")

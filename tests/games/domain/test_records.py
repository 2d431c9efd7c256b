import io
import json
import subprocess
import sys
from collections import Counter
from copy import deepcopy

import pytest
from django.core.management import CommandError, call_command

from games.domain import moves, records
from games.models import Game
from games.rules import strategy
from games.rules.dice import commitment
from scores.domain import personal_data
from tests.support.rigging import secret_number, turns_played
from tests.support.visitors import Visitor

SECRET = secret_number(7)
TURNS = turns_played(SECRET, strategy.best_move)
SCORE = sum(turn.points for turn in TURNS)
RECORD = records.record_of(Game(nickname="Žofie", secret=SECRET, status="finished", score=SCORE), TURNS)
SCORED = next(turn.number for turn in TURNS if turn.figure)
HELD = next(turn.number for turn in TURNS if turn.held)
TEXT = json.dumps(RECORD, ensure_ascii=False, indent=2)


@pytest.fixture
def verify(tmp_path):
    """Runs the command on a file's content. No test that uses it alone may touch the database."""

    def run(content):
        (tmp_path / "record.json").write_bytes(
            content if isinstance(content, bytes) else json.dumps(content).encode()
        )
        call_command("verify_record", tmp_path / "record.json", stdout=(out := io.StringIO()))
        return out.getvalue()

    return run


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
    url, seal = visitor.url, visitor.roll(1).one("#game", "data-commitment")
    visitor.start(restart=1)
    record = Visitor().client.get(f"{url}record.json").json()
    assert commitment(bytes.fromhex(record["secret"])) == seal
    assert verify(record) == "The record holds: 2 rolls, score 0.\n"


@pytest.mark.parametrize(
    "content",
    [
        *(
            TEXT.encode(encoding)
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1250")
        ),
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
        (lambda r: r.update(secret="00" * 32), "commitment"),
        (lambda r: r.update(secret=None), '"secret"'),
        (lambda r: r.update(secret="xyz"), "64 hex"),
        (lambda r: r.update(score=SCORE + 1), "the score is"),
        (lambda r: r.update(status="abandoned"), "status"),
        (lambda r: r.update(rolls=[]), "roll 1 is missing"),
        (lambda r: r["rolls"].pop(4), "roll 5 is missing"),
        (lambda r: r.update(score=SCORE - TURNS[-1].points, rolls=r["rolls"][:-1]), "roll 19 of 20"),
        (lambda r: r["rolls"].append({**r["rolls"][0], "number": 21}), "roll 21 .* No roll is left"),
        (lambda r: r["rolls"][0].update(held=[1]), "roll 1 holds"),
        (lambda r: r["rolls"][0].update(number=True), '"number"'),
        (lambda r: r["rolls"][HELD - 1].update(held=[]), f"roll {HELD} shows"),
        (lambda r: r["rolls"][HELD - 1]["held"].append(9), "from 0 to 5"),
        (lambda r: r["rolls"][HELD - 1].update(held=list(range(6))), "All six"),
        (lambda r: r["rolls"][SCORED].update(held=[0]), "after a figure"),
        (lambda r: r["rolls"][SCORED - 1]["figure"].update(points=99), f"roll {SCORED} scores 99"),
        (lambda r: r["rolls"][SCORED - 1]["figure"].update(slug="hirosima"), "do not form"),
        (lambda r: r["rolls"][SCORED - 1]["figure"].update(slug="yahtzee"), "no figure"),
        (lambda r: r["rolls"][SCORED - 1].update(figure=None), "the score is"),
        (lambda r: r["rolls"].insert(0, 5), "roll 1 needs"),
    ],
)
def test_a_changed_record_fails_and_the_change_is_named(verify, change, named):
    change(record := deepcopy(RECORD))
    with pytest.raises(CommandError, match=named):
        verify(record)


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"", "is empty"),
        (b"{", "not valid JSON"),
        (b"\x89PNG\x00\xff", "not a Kostky record"),
        (b"[1]", "no format"),
        (b"[" * 100_000, "too deep"),
        (b'{"format": 1, "format": 1}', "twice"),
        (b'{"format": 2}', "newer"),
        (b" " * 2_000_000, "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_record_gets_one_line(verify, content, named):
    with pytest.raises(CommandError, match=named) as error:
        verify(content)
    assert "\n" not in str(error.value)


def test_the_command_reads_standard_input(settings):
    command = [sys.executable, settings.BASE_DIR / "manage.py", "verify_record", "-"]
    assert subprocess.run(command, input=TEXT.encode(), capture_output=True).stdout.startswith(
        b"The record holds"
    )


def test_the_recipe_on_the_fairness_page_passes_true_dice_only(visitor, tmp_path):
    recipe = visitor.get("/fairness/").html.css_first("pre").text()
    forged = deepcopy(RECORD)
    forged["rolls"][9]["dice"][0] = forged["rolls"][9]["dice"][0] % 6 + 1
    for record, output in ((RECORD, b"OK\n"), (forged, b"")):
        (tmp_path / "record.json").write_text(json.dumps(record))
        assert (
            subprocess.run([sys.executable, "-c", recipe], cwd=tmp_path, capture_output=True).stdout == output
        )


def test_the_totals_count_thrown_dice_of_ended_ranked_games_and_never_fall(visitor):
    def totals():
        page = Visitor().get("/fairness/")
        return +Counter(dict(enumerate(map(int, page.all("[data-count]", "data-count")), start=1)))

    thrown = Counter(visitor.start().dice + visitor.roll(0, 1).dice[2:])
    assert not totals()
    open_game = visitor.start(restart=1).dice
    assert totals() == thrown
    visitor.start(mode="practice")
    visitor.finish()
    personal_data.delete(visitor.player)
    assert totals() == thrown + Counter(open_game)
    visitor.start()
    visitor.finish()
    assert totals().total() == 16 + 120
    assert "χ² =" in visitor.get("/fairness/").text


def test_nothing_shows_the_secret_of_a_running_game(visitor, admin_user, monkeypatch, caplog):
    secret = b"0123456789abcdefghijklmnopqrstuv"
    monkeypatch.setattr(moves, "new_secret", lambda: secret)
    pages = [visitor.start(), visitor.roll(0), visitor.roll(9), visitor.roll(move=0), visitor.enter()]
    visitor.client.force_login(admin_user, "django.contrib.auth.backends.ModelBackend")
    game = visitor.game
    urls = ["/", "/me/", "/me/data.json", "/admin/games/game/", f"/admin/games/game/{game.pk}/change/"]
    urls += [f"/admin/games/player/{game.player_id}/change/"]
    urls += [visitor.url + route for route in ("", "record.json", "review/", "replay/", "report/")]
    pages += [visitor.get(url) for url in urls] + [
        visitor.get(f"{visitor.url}replay/", headers={"HX-Request": "true"})
    ]
    everything = caplog.text + "".join(page.source + str(page.response.headers) for page in pages)
    assert game.commitment in everything
    assert secret.hex() not in everything
    assert secret.decode() not in everything
    assert visitor.get("/admin/games/game/", {"secret__gt": "0"}).status == 400

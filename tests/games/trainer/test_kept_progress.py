"""A pupil's answers and their rival, through a merge, a download, a deletion and a backup."""

import json

import pytest
from django.core.management import call_command

from games.domain.players import naming
from games.models import DrillAnswer, Game, Player
from scores.domain import private_links
from tests.support.coaching import answer_rightly, answer_wrongly, drill_id
from tests.support.rigging import finished_game
from tests.support.visitors import Visitor


@pytest.fixture
def pupil(visitor):
    """Has missed one drill and learned two, and races a game that is newer than their own."""
    visitor.start()
    visitor.roll()
    visitor.start(rival=finished_game(60, nickname="Eva").slug)
    for respond in (answer_wrongly, answer_rightly, answer_rightly):
        respond(visitor, visitor.get("/train/"))
    return visitor


def what_is_shown(pupil):
    trainer = pupil.get("/train/")
    return {
        "drill": drill_id(trainer),
        "learned": trainer.one("#course", "data-learned"),
        "pace": pupil.get(pupil.url).one("#pace"),
    }


@pytest.mark.slow
def test_a_merge_keeps_the_race_and_the_place_in_the_course(pupil):
    before = what_is_shown(pupil)
    target = naming.new_player()
    pupil.post(f"/link/{private_links.make(target)}/", {"history": "merge"})
    assert pupil.player == target
    assert what_is_shown(pupil) == before


def test_the_download_has_the_answers_in_order_and_the_rival(pupil):
    data = json.loads(pupil.get("/me/data.json").source)
    assert [answer["is_right"] for answer in data["player"]["training"]] == [False, True, True]
    assert [game["rival"] for game in data["games"]] == [Game.objects.get(nickname="Eva").slug]


@pytest.mark.parametrize("banned", [False, True])
def test_a_deletion_takes_the_answers_and_leaves_the_rivals_game(pupil, banned):
    Player.objects.filter(pk=pupil.player.pk).update(banned=banned)
    pupil.post("/me/delete/", {"confirm": pupil.player.tag})
    assert not DrillAnswer.objects.exists()
    assert Game.objects.get().nickname == "Eva"


def test_a_rivals_deletion_leaves_the_game_and_no_trace_in_the_download(pupil):
    eva = pupil.game.rival.player
    Visitor().become(eva).post("/me/delete/", {"confirm": eva.tag})
    assert [game["rival"] for game in json.loads(pupil.get("/me/data.json").source)["games"]] == [None]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_backup_brings_back_the_race_and_the_place_in_the_course(pupil, tmp_path):
    before = what_is_shown(pupil)
    call_command("backup", str(tmp_path / "backup"), verbosity=0)
    call_command("flush", interactive=False, verbosity=0)
    call_command("restore", str(tmp_path / "backup"), verbosity=0)
    assert what_is_shown(pupil) == before
    assert before["pace"] == "Eva 60"
    answer_rightly(pupil, pupil.get("/train/"))
    assert what_is_shown(pupil)["learned"] == "3"

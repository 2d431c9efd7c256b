import json
from unittest.mock import Mock

import pytest
from django.apps import apps

from games.domain import steps
from games.models import AllowedName, Browser, Game, Player, RefusedName, Roll
from games.rules.verification import verify
from scores.domain import merging, moderation, personal_data, word_lists
from scores.models import Action, Decision
from tests.support.histories import player_with
from tests.support.moderating import room_of
from tests.support.rigging import entered

pytestmark = pytest.mark.django_db


@pytest.mark.slow
def test_the_download_has_every_game_as_a_record(visitor):
    visitor.start()
    visitor.finish()
    visitor.enter()
    visitor.start()
    data = json.loads(visitor.get("/me/data.json").source)
    finished, running = data["games"]
    assert data["player"]["tag"] == visitor.player.tag
    assert running["secret"] is None
    assert verify(finished).score == finished["score"]
    assert finished["entered_at"]


def test_deleting_needs_confirming_and_then_leaves_nothing():
    owner = player_with(200, "Pavel")
    entered(100, nickname="Other")
    page_url = owner.player.get_absolute_url()
    assert owner.post("/me/delete/").status == 422
    assert Game.objects.count() == 3
    assert owner.post("/me/delete/", {"confirm": owner.player.tag}).rows == [(1, "Other", 100)]
    assert Player.objects.count() == 1
    assert Browser.objects.count() == 0
    assert Game.objects.count() == 1
    assert Roll.objects.count() == 2
    assert owner.get(page_url).status == 404


@pytest.mark.slow
def test_deleting_lifts_no_ban_and_the_log_outlives_it_without_the_name(moderator):
    owner = player_with(200, "Rude Name")
    for action in (Action.MASK, Action.BAN):
        moderation.decide(action, [owner.game], moderator, "“rude name” is rude")
    owner.post("/me/delete/", {"confirm": owner.player.tag})
    assert [decision.reason for decision in Decision.objects.all()] == ["“***” is rude"] * 2
    assert "rude name" not in str(list(RefusedName.objects.values())).lower()
    assert owner.start("Rude Name").status == 422
    assert owner.start("Polite").status == 200
    owner.finish()
    assert "banned" in owner.enter().alert


def test_a_deleted_name_is_struck_from_a_bulk_reason_however_it_was_spelt():
    jan = player_with(1, "Jan Novák")
    eva = player_with(2, "Eva")
    moderation.decide(Action.MASK, [jan.game, eva.game], None, "jan novak, Eva a JAN NOVÁK")
    jan.post("/me/delete/", {"confirm": jan.player.tag})
    assert {decision.reason for decision in Decision.objects.all()} == {"***, Eva a ***"}


def test_deleting_changes_only_whole_words_in_the_actions_about_that_player():
    alois, bot = player_with(1, "Alois"), player_with(2, "bot")
    moderation.decide(Action.BAN, [alois.game], None, "bot, a robot")
    moderation.decide(Action.BAN, [bot.game], None, "bot, a robot")
    bot.post("/me/delete/", {"confirm": bot.player.tag})
    assert [line.reason for line in Decision.objects.order_by("pk")] == ["bot, a robot", "***, a robot"]


def test_after_a_deletion_only_a_moderators_own_words_keep_the_name(moderator):
    owner, other = player_with(1, "Jan Mamlas"), player_with(2, "Eva")
    word_lists.allow(["jan mamlas", "Kunda"], moderator)
    moderation.decide(Action.SHUT, [room_of(owner.player, other.player)], moderator, "Jan Mamlas bullies")
    moderation.decide(Action.HIDE, [entered(3).game], moderator, "A friend of Jan Mamlas")
    moderation.decide(Action.BAN, [owner.player], moderator, "a mistake")
    merging.carry_ban(owner.player, other.player)
    moderation.decide(Action.UNBAN, [owner.player], moderator, "sorry")
    tag = owner.player.tag
    owner.post("/me/delete/", {"confirm": tag})

    rows = [str(row).lower() for model in apps.get_models() for row in model._default_manager.values()]
    keeping_the_name = [row for row in rows if "jan mamlas" in row or tag in row]
    assert len(keeping_the_name) == 2
    assert AllowedName.objects.filter(name="jan mamlas").exists()
    assert Decision.objects.get(action=Action.HIDE).reason == "A friend of Jan Mamlas"
    assert Decision.objects.get(action=Action.ALLOW).words == "***\nKunda"


def test_the_download_names_each_decision_in_the_key_deed():
    owner = player_with(100, "Rude")
    moderation.decide(Action.MASK, [owner.game], None, "test")
    (line,) = json.loads(owner.get("/me/data.json").source)["player"]["moderation"]
    assert line.keys() == {"deed", "made_at", "game__slug"}
    assert line["deed"] == "mask"


def test_the_download_has_a_masked_name_as_it_is_stored():
    owner = player_with(100, "Rude")
    moderation.decide(Action.MASK, [owner.game], None, "test")
    assert {game["nickname"] for game in json.loads(owner.get("/me/data.json").source)["games"]} == {"Rude"}


def test_a_name_that_was_never_played_under_is_downloaded_struck_and_deleted(visitor):
    player = visitor.add_player("Kostkomil")
    assert json.loads(visitor.get("/me/data.json").source)["player"]["nickname"] == "Kostkomil"
    moderation.decide(Action.BAN, [player], None, "Kostkomil again")
    visitor.post("/me/delete/", {"confirm": player.tag})
    assert Decision.objects.get().reason == "*** again"
    assert "kostkomil" not in str(list(Player.objects.values())).lower()


def test_a_masked_name_of_which_only_the_hash_is_left_goes_from_the_reasons_too(visitor):
    player = visitor.add_player("Křivák Ota")
    moderation.decide(Action.MASK, [player], None, "„Křivák Ota“ uráží, krivak-ota také, Ota ne")
    visitor.post("/me/name/", {"nickname": "Slušňák"})
    visitor.post("/me/delete/", {"confirm": player.tag})
    assert Decision.objects.get().reason == "„***“ uráží, *** také, Ota ne"


def test_a_deletion_that_is_cut_off_leaves_sound_boards_and_can_be_run_again(monkeypatch, visitor):
    player = entered(1).player
    for points in range(2, 6):
        entered(points, player)
    monkeypatch.setattr(personal_data, "GAMES_AT_ONCE", 2)
    with monkeypatch.context() as patch:
        patch.setattr(steps, "give_way", Mock(side_effect=ConnectionError))
        with pytest.raises(ConnectionError):
            personal_data.delete(player)
    assert visitor.get("/scores/?view=players").rows == [(1, "Pavel", 2)]
    personal_data.delete(player)
    assert visitor.get("/scores/").rows == []
    assert not Player.objects.exists()

import pytest

from games.domain.players import naming
from scores.domain import moderation, personal_data
from scores.models import Action, Decision
from tests.support.moderating import (
    GAMES,
    LOG,
    act,
    listed,
    names,
    public_statuses,
    report,
    undo_last,
)
from tests.support.rigging import entered, finished_game
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


@pytest.mark.slow
def test_hiding_takes_an_entry_off_and_restoring_brings_it_back_to_its_place(staff, settings):
    settings.KOSTKY_CONTACT = "host@example.org"
    entry = [entered(100, nickname=name) for name in "CBA"][1]
    act(staff, "hide_entries", entry)
    assert Visitor().get("/scores/").rows == [(1, "A", 100), (2, "C", 100)]
    assert public_statuses(entry.game) == {404}
    notice = Visitor().become(entry.player).get(entry.game.get_absolute_url()).one(".note")
    assert notice == "A moderator has hidden this game. Only you can see it. Contact: host@example.org"
    act(staff, "restore_entries", entry)
    assert names() == ["A", "B", "C"]
    assert public_statuses(entry.game) == {200}


def test_an_ended_game_that_was_never_entered_can_be_hidden_but_no_running_one(staff, visitor):
    game = finished_game(100, nickname="Shared")
    visitor.start()
    assert listed(staff, GAMES, q=f"https://kostky.example.org{game.get_absolute_url()}?lang=cs") == [
        "Shared"
    ]
    act(staff, "hide_entries", game, visitor.game, at=GAMES)
    assert public_statuses(game) == {404}
    assert visitor.game.hidden is False
    assert Visitor().become(game.player).post(f"{game.get_absolute_url()}enter/").status == 422


@pytest.mark.slow
def test_a_banned_player_plays_but_cannot_enter_and_unbanning_leaves_hidden_entries_hidden(staff, visitor):
    player = naming.new_player()
    kept = entered(100, player, "Kept")
    hidden = entered(200, player, "Hidden")
    act(staff, "hide_entries", hidden)
    act(staff, "ban_players", kept, hidden)
    assert names() == []
    assert public_statuses(kept.game) == {404}
    assert Visitor().get(player.get_absolute_url()).status == 404
    assert "banned you" in visitor.become(player).start().text
    assert not visitor.finish().all("#enter")
    assert visitor.enter().status == 422
    undo_last(staff)
    assert names() == ["Kept"]


@pytest.mark.slow
def test_masking_covers_the_name_everywhere_keeps_the_scores_and_can_be_undone(staff):
    player = naming.new_player()
    entered(300, player, "Fine")
    other = entered(200, player, "HRUBIAN")
    entry = entered(100, player, "Hrubián")
    act(staff, "mask_names", entry)
    assert Visitor().get("/scores/").rows == [(1, "Fine", 300), (2, "***", 200), (3, "***", 100)]
    urls = [other.game.get_absolute_url() + route for route in ("", "record.json", "review/", "report/")]
    for url in ["/", player.get_absolute_url(), *urls]:
        assert "hrubi" not in Visitor().get(url).source.lower()
    assert "masked" in Visitor().become(player).get("/").one(".note")
    assert "refused" in Visitor().start("H rubian!").alert
    undo_last(staff)
    assert names() == ["Fine", "HRUBIAN", "Hrubián"]
    assert Visitor().start("hrubian").status == 200


def test_a_decision_is_undone_once_and_an_undoing_never(staff):
    act(staff, "hide_entries", entered(100))
    first = Decision.objects.get()
    undo_last(staff)
    assert "Make a new decision" in undo_last(staff).text
    assert "Nothing changed" in act(staff, "undo_decisions", first, at=LOG).text
    assert names() == ["Pavel"]
    assert Decision.objects.count() == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "pair", ["ban_players unban_players", "hide_entries restore_entries", "mask_names unmask_names"]
)
def test_undoing_an_old_decision_never_reverses_a_newer_one(staff, pair):
    entry = entered(100)
    first, opposite = pair.split()
    for action in (first, opposite, first):
        act(staff, action, entry)
    assert "later decision" in act(staff, "undo_decisions", Decision.objects.earliest("pk"), at=LOG).text
    assert "Pavel" not in names()
    assert "3 decisions" in act(staff, "undo_decisions", *Decision.objects.all(), at=LOG).text
    assert names() == ["Pavel"]


def test_a_mask_can_be_undone_after_its_player_has_deleted_their_data(staff, settings):
    settings.KOSTKY_CONTACT = "host@example.org"
    entry = entered(100)
    act(staff, "mask_names", entry)
    personal_data.delete(entry.player)
    assert Visitor().start("Pavel").alert.endswith("Contact: host@example.org")
    undo_last(staff)
    assert Visitor().start("Pavel").status == 200


@pytest.mark.parametrize("action", [Action.HIDE, Action.MASK, Action.APPROVE])
@pytest.mark.parametrize("banned", [True, False])
def test_a_bulk_action_passes_over_data_that_was_deleted_meanwhile(action, banned):
    gone = entered(100)
    kept = entered(200)
    report(kept)
    moderation.decide(Action.BAN, [gone.player] if banned else [], None, "test")
    selected = [gone.game, kept.game]
    personal_data.delete(gone.player)
    assert moderation.decide(action, selected, None, "test") == 1


def test_a_mask_covers_every_spelling_that_it_refuses(staff):
    player = naming.new_player()
    entry, *_others = (
        entered(100, player, name) for name in ("Hrubián", "Hrubian!", "H r u b i a n", "Hrubý")
    )
    act(staff, "mask_names", entry)
    assert names() == ["Hrubý", "***", "***", "***"]

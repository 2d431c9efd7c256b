import pytest

from games.domain import players
from games.models import BlockedWord
from scores.domain import moderation, personal_data
from scores.models import Action, Concern, Decision, Entry
from tests.support.moderating import (
    GAMES,
    LOG,
    QUEUE,
    act,
    listed,
    names,
    played_at,
    public_statuses,
    report,
    undo_last,
)
from tests.support.rigging import entered, finished_game
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


def test_hiding_takes_an_entry_off_and_restoring_brings_it_back_to_its_place(staff, settings):
    settings.KOSTKY_CONTACT = "host@example.org"
    entry = [entered(100, nickname=name) for name in "CBA"][1]
    act(staff, "hide_entries", entry)
    assert Visitor().get("/scores/").rows == [(1, "A", 100), (2, "C", 100)]
    assert public_statuses(entry.game) == {404}
    notice = Visitor().become(entry.player).get(entry.game.get_absolute_url()).one(".note")
    assert notice == "A moderator has hidden this game. Only you can see it. Contact: host@example.org"
    act(staff, "restore_entries", entry)
    assert (names(), public_statuses(entry.game)) == (["A", "B", "C"], {200})


def test_an_ended_game_that_was_never_entered_can_be_hidden_but_no_running_one(staff, visitor):
    game = finished_game(100, nickname="Shared")
    visitor.start()
    assert listed(staff, GAMES, q=f"https://kostky.example.org{game.get_absolute_url()}?lang=cs") == [
        "Shared"
    ]
    act(staff, "hide_entries", game, visitor.game, at=GAMES)
    assert (public_statuses(game), visitor.game.hidden) == ({404}, False)
    assert Visitor().become(game.player).post(f"{game.get_absolute_url()}enter/").status == 422


def test_a_banned_player_plays_but_cannot_enter_and_unbanning_leaves_hidden_entries_hidden(staff, visitor):
    player = players.new_player()
    kept, hidden = entered(100, player, "Kept"), entered(200, player, "Hidden")
    act(staff, "hide_entries", hidden)
    act(staff, "ban_players", kept, hidden)
    assert (names(), public_statuses(kept.game)) == ([], {404})
    assert Visitor().get(player.get_absolute_url()).status == 404
    assert "banned you" in visitor.become(player).start().text
    assert not visitor.finish().all("#enter")
    assert visitor.enter().status == 422
    undo_last(staff)
    assert names() == ["Kept"]


def test_masking_covers_the_name_everywhere_keeps_the_scores_and_can_be_undone(staff):
    player = players.new_player()
    entered(300, player, "Fine")
    other, entry = entered(200, player, "HRUBIAN"), entered(100, player, "Hrubián")
    act(staff, "mask_names", entry)
    assert Visitor().get("/scores/").rows == [(1, "Fine", 300), (2, "***", 200), (3, "***", 100)]
    urls = [other.game.get_absolute_url() + route for route in ("", "record.json", "review/", "report/")]
    for url in ["/", player.get_absolute_url(), *urls]:
        assert "hrubi" not in Visitor().get(url).source.lower()
    assert "masked" in Visitor().become(player).get("/").one(".note")
    assert "refused" in Visitor().start("H rubian!").alert
    undo_last(staff)
    assert (names(), Visitor().start("hrubian").status) == (["Fine", "HRUBIAN", "Hrubián"], 200)


def test_a_decision_is_undone_once_and_the_undoing_can_be_undone(staff):
    act(staff, "hide_entries", entered(100))
    first = Decision.objects.get()
    undo_last(staff)
    undo_last(staff)
    assert "Nothing changed" in act(staff, "undo_decisions", first, at=LOG).text
    assert (names(), Decision.objects.count()) == ([], 3)


def test_the_queue_has_a_row_per_entry_best_first_and_can_be_worked_to_empty(staff):
    entries = {
        name: entered(points, nickname=name) for name, points in zip("BADC", (3, 4, 1, 2), strict=True)
    }
    for entry in entries.values():
        report(entry, "name")
    report(entries["A"], "name")
    assert listed(staff) == ["A", "B", "C", "D"]
    assert staff.get(QUEUE).one("td.field-open_concerns") == "offensive name (2×)"
    assert staff.get("/admin/").one("#queue") == "4 entries wait in the queue"
    for action, name in zip(
        ("hide_entries", "ban_players", "mask_names", "approve_entries"), "ABCD", strict=True
    ):
        act(staff, action, entries[name], at=QUEUE)
    assert (listed(staff), staff.get("/admin/").one("#queue")) == ([], "The queue is empty")
    undo_last(staff)
    assert listed(staff) == ["D"]


def test_a_visitor_reports_an_entry_once_and_only_so_many_an_hour(visitor, staff):
    first, *others = (entered(points) for points in range(11))
    report(first, visitor=visitor)
    act(staff, "approve_entries", first)
    assert (report(first, visitor=visitor).status, Concern.objects.count(), listed(staff)) == (200, 1, [])
    assert [report(entry, visitor=visitor).status for entry in others] == [200] * 9 + [429]
    assert (report(first, "speed").status, Concern.objects.count()) == (422, 10)


@pytest.mark.parametrize(("pace", "pause", "flagged"), [(0.05, 0, True), (0.19, 600, True), (0.21, 0, False)])
def test_only_a_game_faster_than_a_person_is_flagged_and_it_still_stands(staff, pace, pause, flagged):
    played_at(pace, pause)
    reasons = staff.get(QUEUE).all("td.field-open_concerns")
    assert reasons == [f"played too fast: {pace * 1000:.0f} ms a move, where a person needs 200"] * flagged
    assert names() == ["Quick"]


def test_a_flagged_entry_can_be_held_until_it_is_approved(staff, settings):
    settings.KOSTKY_HOLD_FLAGGED = True
    _player, page = played_at(0.05)
    assert (names(), "once a moderator has approved" in page.text) == ([], True)
    act(staff, "approve_entries", Entry.objects.get(), at=QUEUE)
    report(Entry.objects.get())
    assert names() == ["Quick"]


@pytest.mark.parametrize(
    "pair", ["ban_players unban_players", "hide_entries restore_entries", "mask_names unmask_names"]
)
def test_undoing_an_old_decision_never_reverses_a_newer_one(staff, pair):
    entry, (deed, opposite) = entered(100), pair.split()
    for action in (deed, opposite, deed):
        act(staff, action, entry)
    assert "later decision" in act(staff, "undo_decisions", Decision.objects.earliest("pk"), at=LOG).text
    assert "Pavel" not in names()
    assert "3 decisions" in act(staff, "undo_decisions", *Decision.objects.all(), at=LOG).text
    assert names() == ["Pavel"]


def test_a_mask_can_be_undone_after_its_player_has_deleted_their_data(staff, settings):
    settings.KOSTKY_CONTACT = "host@example.org"
    act(staff, "mask_names", entry := entered(100))
    personal_data.delete(entry.player)
    assert Visitor().start("Pavel").alert.endswith("Contact: host@example.org")
    undo_last(staff)
    assert Visitor().start("Pavel").status == 200


@pytest.mark.parametrize("deed", [Action.HIDE, Action.MASK, Action.APPROVE])
@pytest.mark.parametrize("banned", [True, False])
def test_a_bulk_action_passes_over_data_that_was_deleted_meanwhile(deed, banned):
    gone, kept = entered(100), entered(200)
    report(kept)
    moderation.decide(Action.BAN, [gone.player] * banned, None, "test")
    selected = [gone.game, kept.game]
    personal_data.delete(gone.player)
    assert moderation.decide(deed, selected, None, "test") == 1


def test_a_mask_covers_every_spelling_that_it_refuses(staff):
    player = players.new_player()
    entry, *_others = (
        entered(100, player, name) for name in ("Hrubián", "Hrubian!", "H r u b i a n", "Hrubý")
    )
    act(staff, "mask_names", entry)
    assert names() == ["Hrubý", "***", "***", "***"]


def test_a_name_that_was_refused_during_its_game_reaches_the_queue(staff):
    games = [finished_game(100, nickname=name) for name in ("Trouba", "Ty vole", "Fine")]
    act(staff, "mask_names", entered(1, nickname="trouba"))
    BlockedWord.objects.create(word="vole", folded="vole")
    for game in games:
        Visitor().become(game.player).post(f"{game.get_absolute_url()}enter/")
    assert listed(staff) == ["Ty vole", "Trouba"]


def test_masking_releases_an_entry_that_was_held_for_its_name(staff, settings):
    settings.KOSTKY_HOLD_FLAGGED = True
    BlockedWord.objects.create(word="vole", folded="vole")
    entry = entered(100, nickname="Ty vole")
    assert (names(), listed(staff)) == ([], ["Ty vole"])
    act(staff, "mask_names", entry, at=QUEUE)
    assert (names(), listed(staff)) == (["***"], [])

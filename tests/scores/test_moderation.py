import csv
import io
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import Permission
from django.utils import timezone

from games import identity
from games.models import Game
from scores import moderation, personal_data
from scores.models import Concern, Decision, Deed, Entry
from tests.rigging import entered, finished_game
from tests.visitors import Visitor

pytestmark = pytest.mark.django_db
ENTRIES, QUEUE, LOG, GAMES = (
    f"/admin/{name}/" for name in ("scores/entry", "scores/queuedentry", "scores/decision", "games/game")
)


def act(staff, action, *rows, at=ENTRIES, reason="a reason"):
    return staff.post(at, {"action": action, "_selected_action": [row.pk for row in rows], "reason": reason})


def undo_last(staff):
    return act(staff, "undo_decisions", Decision.objects.latest("pk"), at=LOG)


def names():
    return [name for _rank, name, _points in Visitor().get("/scores/").rows]


def listed(staff, url=QUEUE, **query):
    return staff.get(url, query).all("#result_list th bdi")


def report(entry, ground="cheating", visitor=None):
    return (visitor or Visitor()).post(f"{entry.game.get_absolute_url()}report/", {"ground": ground})


def public_statuses(game):
    return {Visitor().get(game.get_absolute_url() + route).status for route in ("", "record.json", "review/")}


def played_at(pace, pause=0):
    visitor = Visitor()
    with time_machine.travel(timezone.now(), tick=False) as clock:
        visitor.start("Quick")
        clock.shift(pause)
        while visitor.page.state[1]:
            clock.shift(timedelta(seconds=pace))
            visitor.roll()
        return visitor, visitor.enter()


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


def test_an_action_asks_why_and_is_logged_once(staff):
    entries = [entered(100), entered(101)]
    page = staff.post(ENTRIES, {"action": "hide_entries", "_selected_action": [entries[0].pk], "index": 0})
    assert page.all("[name=reason]")
    assert (act(staff, "hide_entries", *entries, reason=" ").all(".errorlist li"), len(names())) == (
        ["This field is required."],
        2,
    )
    assert "2 decisions" in act(staff, "hide_entries", *entries).text
    assert "Nothing changed" in act(staff, "hide_entries", *entries).text
    assert (
        list(Decision.objects.values_list("moderator_name", "deed", "reason"))
        == [("moderator", "hide", "a reason")] * 2
    )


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
    player = identity.new_player()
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
    player = identity.new_player()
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


def test_an_entrys_page_shows_its_game_roll_by_roll_with_timing_and_points_lost(staff):
    played_at(1.5)
    page = staff.get(f"{ENTRIES}{Entry.objects.get().pk}/change/")
    assert page.all("#replay td:nth-child(2)") == [""] + ["1.50"] * 19
    assert "Points lost against perfect play: " in page.text


@pytest.mark.parametrize("model", ["scores/entry", "games/game", "games/player", "scores/decision"])
def test_not_even_a_superuser_adds_edits_or_deletes(admin_client, staff, model):
    act(staff, "hide_entries", entry := entered(100))
    pk = {"scores/entry": entry.pk, "games/game": entry.game_id, "games/player": entry.player_id}.get(model)
    row = f"/admin/{model}/{pk or Decision.objects.get().pk}/"
    assert admin_client.get(f"{row}change/").status_code == 200
    for url in (f"/admin/{model}/add/", f"{row}change/", f"{row}delete/"):
        assert admin_client.post(url, {"points": 720, "score": 720, "post": "yes"}).status_code == 403
    assert (Entry.objects.get().points, Game.objects.get().score) == (100, 100)


def test_moderators_have_just_their_work(staff, moderator):
    assert staff.get("/admin/auth/user/").status == 403
    assert "The daily round" in staff.get(f"{QUEUE}guide/").text
    moderator.groups.get().permissions.remove(Permission.objects.get(codename="moderate"))
    act(staff, "hide_entries", entered(100))
    assert names() == ["Pavel"]


def test_search_is_blind_to_case_and_accents_and_filters_narrow_the_list(staff):
    entry, _ = entered(100, nickname="Žofie Šťastná"), entered(100, nickname="<b>Łukasz</b>")
    assert (
        listed(staff, ENTRIES, q="STASTNA")
        == listed(staff, ENTRIES, q=f"#{entry.player.tag}")
        == ["Žofie Šťastná"]
    )
    assert listed(staff, ENTRIES, q="luk") == ["<b>Łukasz</b>"]
    act(staff, "hide_entries", entry)
    assert (
        listed(staff, ENTRIES, game__hidden__exact=1)
        == listed(staff, ENTRIES, player=entry.player_id)
        == ["Žofie Šťastná"]
    )
    for url in (LOG, "/admin/games/player/"):
        assert len(staff.get(url, {"q": "zofie"}).all("#result_list tbody tr")) == 1


def test_adding_a_blocked_word_shows_the_names_that_already_match(staff):
    for name in ("Špička", "Velká PÍČA", "Other"):
        entered(100, nickname=name)
    page = staff.post("/admin/games/blockedword/add/", {"word": "pica"})
    assert page.all(".messagelist bdi") == ["Velká PÍČA"]
    assert staff.get(page.one(".warning a", "href")).all("#result_list th bdi") == ["Velká PÍČA"]
    assert "blocked already" in staff.post("/admin/games/blockedword/add/", {"word": "Píča"}).text
    assert Visitor().start("píča").status == 422


def test_the_export_opens_in_a_czech_spreadsheet_and_has_no_formula(staff):
    typed = ['Žofie; "a"', "=1+1", "+1", "-1", "@A1", "＝1"]
    text = act(staff, "export_csv", *[entered(100, nickname=name) for name in reversed(typed)]).source
    assert text.startswith('\ufeff"nickname";"player";"points"')
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=";"))[1:]
    assert [row[0] for row in rows] == [typed[0], *(f"'{name}" for name in typed[1:])]
    assert (rows[0][2], rows[0][4]) == ("100", "187")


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


@pytest.mark.parametrize("deed", [Deed.HIDE, Deed.MASK, Deed.APPROVE])
@pytest.mark.parametrize("banned", [True, False])
def test_a_bulk_action_passes_over_data_that_was_deleted_meanwhile(deed, banned):
    gone, kept = entered(100), entered(200)
    report(kept)
    moderation.decide(Deed.BAN, [gone.player] * banned, None, "test")
    selected = [gone.game, kept.game]
    personal_data.delete(gone.player)
    assert moderation.decide(deed, selected, None, "test") == 1


def test_an_entrys_page_offers_the_actions_that_would_change_it(staff):
    act(staff, "hide_entries", entry := entered(100), reason="a robot")
    offered = staff.get(f"{ENTRIES}{entry.pk}/change/").all(".row-actions button", "value")
    assert offered == ["approve_entries", "restore_entries", "mask_names", "ban_players", "export_csv"]
    assert [len(staff.get(LOG, {"q": q}).all("#result_list tbody tr")) for q in ("robot", "human")] == [1, 0]
    assert staff.post(ENTRIES, {"action": "hide_entries", "_selected_action": "x"}).status == 400

import csv
import io

import pytest
from django.contrib.auth.models import Permission
from django.forms import model_to_dict

from games.models import Game
from scores.boards import derived
from scores.models import Decision, Entry
from tests.support.moderating import (
    ENTRIES,
    LOG,
    QUEUE,
    act,
    listed,
    names,
    played_at,
    report,
)
from tests.support.rigging import entered
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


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


def test_the_list_counts_entries_on_and_off_the_boards(staff):
    hidden, banned, *_ = [entered(points) for points in (0, 100, 0, 100, 300)]
    act(staff, "hide_entries", hidden)
    act(staff, "ban_players", banned)
    counts = [staff.get(ENTRIES + query).all(".paginator") for query in ("", "?listed__exact=0", "?q=nobody")]
    assert counts == [["Entries: 5"], ["Entries: 2"], ["Entries: 0"]]


def test_a_flood_of_a_thousand_entries_is_hidden_at_once(staff):
    first = entered(100)
    same = model_to_dict(first.game, exclude=["id", "player", "slug"]) | {"secret": first.game.secret}
    games = Game.objects.bulk_create(Game(player=first.player, **same) for _ in range(1000))
    days = {"day": first.day, "week": first.week, "month": first.month}
    Entry.objects.bulk_create(Entry(game=game, player=first.player, points=100, **days) for game in games)
    derived.rebuild()
    fields = {"action": "hide_entries", "_selected_action": [first.pk], "select_across": 1, "reason": "a bot"}
    assert "1001 decisions" in staff.post(ENTRIES, fields).text
    assert names() == []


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


def test_an_entrys_page_offers_the_actions_that_would_change_it(staff):
    act(staff, "hide_entries", entry := entered(100), reason="a robot")
    offered = staff.get(f"{ENTRIES}{entry.pk}/change/").all(".row-actions button", "value")
    assert offered == ["approve_entries", "restore_entries", "mask_names", "ban_players", "export_csv"]
    assert [len(staff.get(LOG, {"q": q}).all("#result_list tbody tr")) for q in ("robot", "human")] == [1, 0]
    assert staff.post(ENTRIES, {"action": "hide_entries", "_selected_action": "x"}).status == 400


def confirm_later(staff, action, row, **fields):
    fields |= {"action": action, "_selected_action": row.pk}
    asked_at = staff.post(QUEUE, fields | {"index": 0}).one("[name=asked_at]", "value")
    return lambda: staff.post(QUEUE, fields | {"reason": "a reason", "asked_at": asked_at})


def test_an_approval_closes_no_report_that_came_after_the_question(staff):
    report(entry := entered(100))
    confirm = confirm_later(staff, "approve_entries", entry)
    report(entry, "name")
    assert ("left alone" in confirm().text, listed(staff)) == (True, ["Pavel"])
    confirm_later(staff, "approve_entries", entry)()
    assert listed(staff) == []


def test_select_all_takes_in_no_row_that_came_after_the_question(staff):
    seen, unseen = entered(100, nickname="Seen"), entered(100, nickname="Unseen")
    report(seen)
    confirm = confirm_later(staff, "ban_players", seen, select_across=1)
    report(unseen)
    confirm()
    assert names() == ["Unseen"]


def test_a_chosen_entry_is_hidden_however_often_it_is_reported_meanwhile(staff):
    report(entry := entered(100))
    confirm = confirm_later(staff, "hide_entries", entry)
    report(entry)
    confirm()
    assert names() == []


def test_the_log_is_searched_blind_to_case_and_accents(staff):
    act(staff, "hide_entries", entered(100), reason="Podvádí ŽLUŤOUČKÝ")
    found = [staff.get(LOG, {"q": q}).all("td.field-reason") for q in ("podvadi", "žluťoučký", "MODERATOR")]
    assert found == [["Podvádí ŽLUŤOUČKÝ"]] * 3


def test_an_entry_is_found_by_the_address_of_its_row(staff):
    entry, _other = entered(100, nickname="Found"), entered(100)
    assert listed(staff, ENTRIES, q=f"https://kostky.example.org{entry.get_absolute_url()}") == ["Found"]


def test_an_entrys_page_leads_to_its_players_log_and_only_to_a_public_page_that_exists(staff):
    act(staff, "hide_entries", entered(100), reason="another player")
    entry = entered(100)
    url = f"{ENTRIES}{entry.pk}/change/"
    assert staff.get(url).one(".viewsitelink", "href") == entry.game.get_absolute_url()
    act(staff, "hide_entries", entry, reason="this player")
    assert not staff.get(url).all(".viewsitelink")
    assert staff.get(staff.get(url).one("#log", "href")).all("td.field-reason") == ["this player"]


@pytest.mark.parametrize(
    "query",
    [
        "entered_at__year=99999",
        "entered_at__regex=(",
        f"player={'9' * 23}",
        "entered_at__gte=0001-01-01 00:00%2B12:00",
    ],
)
def test_a_filter_that_was_edited_by_hand_is_no_500(staff, query):
    entered(100)
    assert staff.get(f"{ENTRIES}?{query}").status in (200, 400)

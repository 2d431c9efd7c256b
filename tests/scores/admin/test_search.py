from datetime import timedelta

import pytest
from django.contrib.auth.models import User

from games.models import Member
from scores.models import Entry
from tests.support.moderating import (
    ENTRIES,
    LOG,
    PLAYERS,
    act,
    listed,
    named_player,
    room_of,
)
from tests.support.rigging import entered

pytestmark = pytest.mark.django_db


@pytest.mark.slow
def test_search_is_blind_to_case_and_accents_and_filters_narrow_the_list(staff):
    entry = entered(100, nickname="Žofie Šťastná")
    entered(100, nickname="<b>Łukasz</b>")
    assert listed(staff, ENTRIES, q="STASTNA") == ["Žofie Šťastná"]
    assert listed(staff, ENTRIES, q=f"#{entry.player.tag}") == ["Žofie Šťastná"]
    assert listed(staff, ENTRIES, q="luk") == ["<b>Łukasz</b>"]
    act(staff, "hide_entries", entry)
    assert listed(staff, ENTRIES, game__hidden__exact=1) == ["Žofie Šťastná"]
    assert listed(staff, ENTRIES, player=entry.player_id) == ["Žofie Šťastná"]
    for url in (LOG, "/admin/games/player/"):
        assert len(staff.get(url, {"q": "zofie"}).all("#result_list tbody tr")) == 1


def test_the_log_is_searched_blind_to_case_and_accents(staff):
    act(staff, "hide_entries", entered(100), reason="Podvádí ŽLUŤOUČKÝ")
    for query in ("podvadi", "žluťoučký", "MODERATOR"):
        assert staff.get(LOG, {"q": query}).all("td.field-reason") == ["Podvádí ŽLUŤOUČKÝ"]


def test_an_entry_is_found_by_the_address_of_its_row(staff):
    entry = entered(100, nickname="Found")
    entered(100)
    assert listed(staff, ENTRIES, q=f"https://kostky.example.org{entry.get_absolute_url()}") == ["Found"]


@pytest.mark.parametrize(
    "query",
    [
        "entered_at__year=99999",
        "entered_at__regex=(",
        f"player={'9' * 23}",
        "entered_at__gte=0001-01-01 00:00%2B12:00",
    ],
)
def test_a_filter_that_was_edited_by_hand_is_a_bad_request(staff, query):
    entered(100)
    assert staff.get(f"{ENTRIES}?{query}").status == 400


@pytest.mark.parametrize(
    "typed",
    [
        "Řehoř Velký #{tag}",
        "Velký#{tag}",
        "velky rehor",
        "*** #{tag}",
        '"Řehoř Velký"',
        "„Řehoř Velký“.",
        "'velky'",
        "Velký, Řehoř",
        "Velký,Řehoř",
        "Řehoř Velký (#{tag})",
    ],
)
def test_an_entry_is_found_as_the_board_shows_it_and_by_its_words_in_any_order(staff, typed):
    entry = entered(100, nickname="Řehoř Velký")
    entered(100, nickname="Řehoř Malý")
    assert listed(staff, ENTRIES, q=typed.format(tag=entry.player.tag)) == ["Řehoř Velký"]


@pytest.mark.parametrize("name", ["O'Neil", "Jan, syn", '"Eva"', ":-)", "🎲"])
def test_a_name_with_punctuation_of_its_own_is_found_as_it_is_written(staff, name):
    entered(100, nickname=name)
    entered(100, nickname="Other")
    assert listed(staff, ENTRIES, q=name) == [name]


@pytest.mark.parametrize("typed", ["sarka", "ŠÁRKA", "„Nováková, Šárka“", "sarka@example.org"])
def test_a_user_is_found_blind_to_case_and_accents(staff, moderator, typed):
    User.objects.filter(pk=moderator.pk).update(is_superuser=True)
    User.objects.create(username="Šárka", last_name="Nováková", email="sarka@example.org")
    assert staff.get("/admin/auth/user/", {"q": typed}).all("#result_list .field-username") == ["Šárka"]


def test_the_filter_of_dates_narrows_the_list(staff):
    old = entered(100, nickname="Old")
    Entry.objects.update(entered_at=old.entered_at - timedelta(days=30))
    entered(100, nickname="New")
    past_week = [url for url in staff.get(ENTRIES).all("#changelist-filter a", "href") if "__gte" in url][1]
    assert staff.get(ENTRIES + past_week).all("#result_list th bdi") == ["New"]


def test_a_pupil_and_their_class_are_found_by_the_name_that_the_teacher_gave(staff):
    pupil = named_player("Slušňák")
    room = room_of(named_player("Učitelka"), pupil)
    room_of(named_player("Pepa"))
    Member.objects.filter(player=pupil).update(name="Chuligán Pepa", folded_name="chuligan pepa")
    assert listed(staff, PLAYERS, q="„Pepa, chuligan“") == ["Slušňák"]
    found = staff.get("/admin/games/room/", {"q": "Chuligán"}).all("[name=_selected_action]", "value")
    assert found == [str(room.pk)]

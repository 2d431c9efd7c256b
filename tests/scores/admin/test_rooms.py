"""Reporting and moderating rooms, and what the admin may show of shared dice."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.domain import deals
from games.models import Deal, Game, Player, Room
from scores.models import Decision
from tests.support.moderating import (
    GAMES,
    LOG,
    ROOM_QUEUE,
    ROOMS,
    act,
    fresh,
    listed,
    named_player,
    room_of,
    undo_last,
)
from tests.support.rigging import finished_game
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture
def member():
    return named_player("Žofie")


@pytest.fixture
def room(member):
    return room_of(member, name="U Tří sudů")


def report_room(room, player, ground):
    url = f"/rooms/{room.code}/report/"
    return Visitor().become(player).post(url, {"ground": ground}, follow=False)


def game_in(room, player, points):
    closes_at = timezone.now() + timedelta(days=1)
    deal, _ = Deal.objects.get_or_create(room=room, number=1, defaults={"closes_at": closes_at})
    game = finished_game(points, player, player.nickname)
    Game.objects.filter(pk=game.pk).update(deal=deal, mode="room", secret=b"\xab" * 32)
    return fresh(game)


def test_only_members_can_report_a_room(room, member):
    url = f"/rooms/{room.code}/report/"
    assert Visitor().get(url).status == 404
    assert report_room(room, named_player("Jan"), "name").status == 404
    assert Visitor().become(member).get(url).all("[name=ground]", "value") == ["name", "abuse"]
    assert report_room(room, member, "speed").status == 422


def test_a_mask_answers_the_reports_of_the_name_and_no_other(staff, room, member):
    report_room(room, member, "name")
    report_room(room, member, "abuse")
    act(staff, "mask_rooms", room, at=ROOM_QUEUE)
    assert staff.get(ROOM_QUEUE).all("td.field-open_reports") == ["abuse in the room"]
    act(staff, "approve_rooms", room, at=ROOM_QUEUE)
    assert listed(staff, ROOM_QUEUE) == []


def test_a_doubtful_room_waits_until_it_is_approved(staff, member):
    room = room_of(member, name_is_doubtful=True)
    assert staff.get("/admin/").one("#queue-of-rooms") == "1 room waits in the queue"
    act(staff, "approve_rooms", room, at=ROOM_QUEUE)
    assert listed(staff, ROOM_QUEUE) == []


def test_a_room_is_found_by_its_name_its_code_or_a_member(staff, room, member):
    room_of(named_player("Jan"))
    for typed in ("sudu tri", room.shown_code.upper(), f"https://example.org/rooms/{room.code}/", "zofie"):
        assert listed(staff, ROOMS, q=typed) == ["U Tří sudů"]
    assert listed(staff, ROOMS, player=member.pk) == ["U Tří sudů"]


@pytest.mark.parametrize(("action", "field"), [("mask_rooms", "masked"), ("shut_rooms", "shut")])
def test_a_decision_shows_in_the_room_at_once_and_can_be_undone(staff, room, action, field):
    act(staff, action, room, at=ROOMS)
    assert getattr(fresh(room), field)
    assert fresh(room).version > room.version
    undo_last(staff)
    assert not getattr(fresh(room), field)


def test_undoing_an_old_mask_leaves_a_newer_name_masked(staff, room):
    act(staff, "mask_rooms", room, at=ROOMS)
    Room.objects.update(name="Jiný název", masked=False)
    act(staff, "mask_rooms", room, at=ROOMS)
    act(staff, "undo_decisions", Decision.objects.earliest("pk"), at=LOG)
    assert fresh(room).masked


def test_the_log_outlives_the_room(staff, room):
    act(staff, "shut_rooms", room, at=ROOMS)
    Room.objects.all().delete()
    assert staff.get(LOG, {"q": room.shown_code}).all("td.field-about") == [f"{room.shown_code} (deleted)"]
    assert "Nothing changed" in undo_last(staff).text


def test_no_page_shows_the_rolls_of_an_open_deal_and_none_ever_its_secret(staff, room, member):
    game = game_in(room, member, 100)
    act(staff, "hide_entries", game, at=GAMES)
    urls = [f"{GAMES}{game.pk}/change/", f"{LOG}{Decision.objects.get().pk}/change/"]
    for url in [*urls, f"{ROOMS}{room.pk}/change/", GAMES]:
        page = staff.get(url)
        assert page.status == 200
        assert not page.all("#replay")
        assert game.secret.hex() not in page.source
    deals.close(game.deal)
    for url in urls:
        assert staff.get(url).all("#replay")


def test_a_report_of_a_name_that_has_changed_never_hits_the_new_one(staff, room, member):
    url = f"/rooms/{room.code}/report/"
    visitor = Visitor().become(member)
    seen = visitor.get(url).one("[name=name]", "value")
    Room.objects.update(name="Slušný název")
    assert visitor.post(url, {"ground": "name", "name": seen}).status == 409
    assert listed(staff, ROOM_QUEUE) == []


def hand_over(staff, *rooms, **fields):
    chosen = {"action": "hand_over_room", "_selected_action": [room.pk for room in rooms]}
    return staff.post(ROOMS, chosen | fields)


def owner_of(room):
    return room.members.get(is_owner=True).player


def test_a_moderator_hands_a_room_over_and_the_log_says_to_whom_and_why(staff, member):
    heir = named_player("Jan")
    room = room_of(member, named_player("Eva"), heir)
    assert heir.tag in hand_over(staff, room).all("[name=player] option", "value")
    assert "1 decision" in hand_over(staff, room, player=heir.tag, reason="lost phone").text
    assert Visitor().become(heir).get(room.get_absolute_url()).one("#room", "data-owner") == heir.tag
    assert staff.get(f"{ROOMS}{room.pk}/change/").one(".field-owner_link bdi") == "Jan"
    log = staff.get(LOG)
    assert log.all("td.field-about bdi") == ["Hospoda", "Jan"]
    assert log.all("td.field-reason") == ["lost phone"]
    assert "Nothing changed" in hand_over(staff, room, player=heir.tag, reason="again").text
    assert "Make a new decision" in undo_last(staff).text
    assert (owner_of(room), Decision.objects.count()) == (heir, 1)


@pytest.mark.parametrize("fault", ["left", "banned", "stranger"])
def test_a_room_is_handed_only_to_a_present_member(staff, member, fault):
    other = named_player("Jan")
    room = room_of(member) if fault == "stranger" else room_of(member, other)
    room.members.filter(player=other).update(left=fault == "left")
    Player.objects.filter(pk=other.pk).update(banned=fault == "banned")
    page = hand_over(staff, room, player=other.tag, reason="lost phone")
    assert page.one(".errorlist") == "That player is not a member of this room."
    assert page.one("[name=reason]", "value") == "lost phone"
    assert owner_of(room) == member


def test_a_handover_needs_one_room_and_a_reason(staff, member):
    heir = named_player("Jan")
    rooms = [room_of(member, heir), room_of(member, heir)]
    assert "just one room" in hand_over(staff, *rooms, player=heir.tag, reason="lost phone").text
    assert hand_over(staff, rooms[0], player=heir.tag, reason=" ").all(".errorlist")
    assert [owner_of(room) for room in rooms] == [member, member]

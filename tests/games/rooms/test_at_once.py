"""Requests that really arrive at once, each on its own connection."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.management import call_command
from django.db import connection

from games.domain.players import naming
from games.domain.rooms import rounds
from games.models import Deal, Game, Member, Room
from scores.domain import private_links
from tests.support.rooms import Guest, gathered, in_prague, run_by, tally

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]
TRIES = 6


def at_once(*acts):
    """Gives the status of each act's page."""
    barrier = Barrier(len(acts))

    def run(act):
        barrier.wait()
        try:
            return act().status
        finally:
            connection.close()

    with ThreadPoolExecutor(len(acts)) as threads:
        return list(threads.map(run, acts))


def test_a_move_as_the_round_closes_counts_whole_or_not_at_all(first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    ota, eva = run_by("Ota", "Eva")
    total = 0
    for _try in range(TRIES):
        ota.next_round()
        eva.play()
        status, _closed = at_once(lambda: eva.accept("pokr"), ota.close)
        assert status in (200, 409)
        total += 22 if status == 200 else 0
        assert eva.game.status == "abandoned"
        assert tally(ota.look()) == {eva.tag: (0, total)}
    call_command("audit", verbosity=0)


def test_a_first_roll_as_the_round_closes_leaves_no_game_running_on_a_shown_secret():
    ota, *pupils = gathered("Ota", "Eva", "Jan", "Ida")
    for _try in range(TRIES):
        ota.next_round()
        assert set(at_once(ota.close, *(pupil.play for pupil in pupils))) <= {200, 409}
        assert not Game.objects.filter(status="playing").exists()
    call_command("audit", verbosity=0)


def test_several_next_rounds_at_once_are_one():
    guests = gathered("Ota", "Eva", "Jan")
    for after in range(TRIES):
        acts = [
            lambda guest=guest, after=after: guest.act("rounds", after=after, confirm=1) for guest in guests
        ]
        assert at_once(*acts) == [200] * 3
        assert Deal.objects.count() == after + 1


def test_of_several_who_come_for_the_hundredth_place_one_gets_it():
    (ota,) = gathered("Ota")
    Member.objects.bulk_create(Member(room=ota.room, player=naming.new_player()) for _ in range(98))
    acts = [lambda name=name: Guest(name).join(ota.code) for name in "ABCDEF"]
    assert sorted(at_once(*acts)) == [200] + [409] * 5
    assert Member.objects.count() == 100


def test_play_pressed_in_several_tabs_is_one_game():
    (ota,) = gathered("Ota")
    ota.next_round()
    tabs = [Guest().become(ota.player) for _ in range(4)]
    assert at_once(*(lambda tab=tab: tab.post(f"/rooms/{ota.code}/play/") for tab in tabs)) == [200] * 4
    assert Game.objects.count() == 1


def test_joining_as_the_last_member_leaves_finds_a_room_or_none():
    for _try in range(TRIES):
        (ota,) = gathered("Ota")
        joined, _left = at_once(lambda ota=ota: Guest("Eva").join(ota.code), ota.leave)
        assert joined == (200 if Room.objects.filter(code=ota.code).exists() else 404)


def test_merging_and_deleting_race_with_moves_and_a_close():
    for _try in range(3):
        ota, eva, twin, jan = run_by("Ota", "Eva", "Dvojče", "Jan")
        ota.next_round()
        for guest in (eva, jan):
            guest.play()
        rounds.play(twin.room, twin.player)
        link = f"/link/{private_links.make(eva.player)}/"
        statuses = at_once(
            eva.roll,
            ota.close,
            lambda twin=twin, link=link: twin.post(link, {"history": "merge"}),
            lambda jan=jan: jan.post("/me/delete/", {"confirm": jan.tag}),
        )
        assert set(statuses) <= {200, 409}
        assert list(tally(ota.look())) == [eva.tag]
    call_command("audit", verbosity=0)


def test_the_first_visitors_of_a_day_get_one_deal():
    assert at_once(*(Guest(name).play_daily for name in "ABCDEF")) == [200] * 6
    assert Deal.objects.count() == 1
    assert len({game.commitment for game in Game.objects.all()}) == 1


def test_two_who_join_each_others_rooms_under_new_names_do_not_deadlock():
    for _try in range(TRIES):
        (ota,), (eva,) = gathered("Ota"), gathered("Eva")
        acts = [
            lambda guest=guest, code=other.code: guest.post(
                f"/rooms/{code}/join/", {"nickname": "Nový", "who": "rename", "returning": 0}
            )
            for guest, other in [(ota, eva), (eva, ota)]
        ]
        assert at_once(*acts) == [200, 200]


def test_many_visitors_at_the_moment_a_round_turns_open_one_round():
    with in_prague("2027-02-01 19:00"):
        ota, *others = guests = gathered(*"ABCDEF")
        ota.act("season", rounds=4, days=1, after=0)
        others[0].play()
    for day in range(2, 5):
        with in_prague(f"2027-02-0{day} 00:00"):
            assert at_once(*(guest.look for guest in guests), lambda: ota.get("/")) == [200] * 7
            assert Deal.objects.count() == day
    call_command("audit", verbosity=0)


def test_a_classs_last_two_finishers_at_once_close_its_round_once():
    teacher, *pupils = gathered("Učitelka", "Adam", "Bára", kind="class")
    for played in range(1, 4):
        teacher.next_round()
        at_once(*(lambda pupil=pupil: pupil.finish_quickly() and pupil.look() for pupil in pupils))
        assert Deal.objects.filter(closed=True).count() == played
    call_command("audit", verbosity=0)

"""A result is a fact: it is the same for every viewer, and it stays."""

import pytest

from games.models import Member
from scores.domain import moderation
from scores.models import Action
from tests.support.queries import count_queries
from tests.support.rooms import (
    Guest,
    gathered,
    places,
    play_round,
    standings,
    tally,
)

pytestmark = pytest.mark.django_db


def ban(guest):
    moderation.decide(Action.BAN, [guest.player], None, "A reason.")


def merge_with_a_stranger(guest):
    stranger = Guest("Cizí")
    stranger.start("Cizí")
    guest.merge_into(stranger)
    guest.leave()


WAYS_TO_GO = {
    "leaving": lambda owner, guest: guest.leave(),
    "removal": lambda owner, guest: owner.act("remove", player=guest.tag),
    "a ban": lambda owner, guest: ban(guest),
    "deletion": lambda owner, guest: guest.delete_data(),
    "a merge, then leaving": lambda owner, guest: merge_with_a_stranger(guest),
}


@pytest.mark.parametrize("way", WAYS_TO_GO)
def test_when_a_winner_goes_nobody_moves_up(way):
    ota, eva, jan = gathered("Ota", "Evelína", "Jan")
    play_round(ota, {eva: 168, jan: 167, ota: 142})
    play_round(ota, {})
    game = eva.url
    WAYS_TO_GO[way](ota, eva)
    page = jan.look("rounds/1/")
    assert places(page) == [(1, None, 168), (2, "Jan", 167), (3, "Ota", 142)]
    assert "former member" in page.one("#headline")
    assert "Evelína" not in page.source
    assert game not in page.source
    assert tally(jan.look()) == {jan.tag: (0, 167), ota.tag: (0, 142)}


@pytest.mark.parametrize("way", WAYS_TO_GO)
def test_when_the_loser_of_two_goes_the_wins_stay(way):
    ota, eva = gathered("Ota", "Eva")
    for _round in range(3):
        play_round(ota, {ota: 200, eva: 100})
    WAYS_TO_GO[way](ota, eva)
    assert tally(ota.look()) == {ota.tag: (3, 600)}


def test_whoever_is_unbanned_has_their_results_again():
    ota, eva = gathered("Ota", "Eva")
    play_round(ota, {ota: 100, eva: 200})
    ota.close()
    ban(eva)
    moderation.decide(Action.UNBAN, [eva.player], None, "A mistake.")
    assert tally(ota.look()) == {eva.tag: (1, 200), ota.tag: (0, 100)}


def test_the_banner_the_podium_and_the_tally_agree_on_a_decided_round():
    ota, eva = gathered("Ota", "Eva")
    play_round(ota, {ota: 100})
    assert not tally(ota.look())
    assert not ota.look("screen/").all("#podium")
    eva.score(150)
    assert ota.look().one("#headline bdi") == "Eva"
    assert tally(ota.look()) == {eva.tag: (1, 150), ota.tag: (0, 100)}
    assert ota.look("screen/").all("#podium [data-rank='1']", "data-member") == [eva.tag]
    assert ota.look().one("#room", "data-round-status") == "open"


def test_playing_again_after_deleting_leaves_a_row_that_all_can_see():
    ota, eva = gathered("Ota", "Eva")
    play_round(ota, {eva: 137})
    eva.delete_data()
    eva.join(ota.code)
    eva.score(261)
    assert places(ota.look()) == [(1, "Eva", 261), (2, None, 137), (None, "Ota", 0)]


def test_deleting_in_mid_game_leaves_its_points(first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    ota, eva = gathered("Ota", "Eva")
    ota.next_round()
    eva.play()
    eva.accept("pokr")
    eva.delete_data()
    assert places(ota.look())[0] == (1, None, 22)
    assert Member.objects.get(left=True).player is None


def test_a_rooms_pages_show_true_points_also_to_a_member_who_is_playing():
    ota, eva = gathered("Ota", "Eva")
    play_round(ota, {eva: 180})
    assert ("Eva", "0") in standings(ota.play(), "nickname", "score")
    for page in (ota.look(), ota.look("screen/"), Guest().get(f"/rooms/{ota.code}/")):
        assert places(page)[0] == (1, "Eva", 180)
        assert not page.one("#pace-note")


@pytest.mark.parametrize("is_closed", [False, True])
def test_a_struck_result_stays_in_sight_with_no_place_until_it_is_taken_back(is_closed):
    ota, eva, jan = gathered("Ota", "Eva", "Jan")
    play_round(ota, {eva: 300, jan: 200, ota: 100})
    if is_closed:
        ota.close()
    before = tally(ota.look())
    result = ota.look().one("#standings [data-rank='1']", "data-result")
    for _twice in range(2):
        page = ota.act("strike", result=result)
    assert places(page) == [(1, "Jan", 200), (2, "Ota", 100), (None, "Eva", 300)]
    assert page.one("[data-struck]", "data-result") == result
    assert tally(ota.look()) == {jan.tag: (1, 200), ota.tag: (0, 100), eva.tag: (0, 0)}
    assert eva.play().status == (409 if is_closed else 200)
    assert eva.player.games.count() == 1
    ota.submit(page, f"#unstrike-{result}")
    assert tally(ota.look()) == before


def test_only_the_owner_strikes_and_only_in_their_own_room():
    ota, eva = gathered("Ota", "Eva")
    play_round(ota, {eva: 300})
    result = ota.look().one("[data-result]", "data-result")
    (elsewhere,) = gathered("Jinde")
    assert eva.act("strike", result=result).status == 403
    assert elsewhere.act("strike", result=result).status == 404
    assert ota.act("strike", result="first").status == 422
    assert ota.act("strike", result=result, struck=2).status == 422
    assert not ota.look().all("[data-struck]")


def test_a_rooms_page_and_leaving_take_the_same_queries_after_any_number_of_rounds():
    ota, eva, jan = gathered("Ota", "Eva", "Jan")
    play_round(ota, {ota: 1, eva: 2, jan: 3})
    few = count_queries(ota.look), count_queries(eva.leave)
    for _round in range(5):
        play_round(ota, {ota: 1, jan: 3})
    assert (count_queries(ota.look), count_queries(jan.leave)) == few

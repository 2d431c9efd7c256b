"""The key, which lasts, and the links of releases 1.0 and 2.0, which serve as keys."""

import math
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.domain import throttle
from games.domain.players import tokens
from games.models import Player, PrivateKey
from games.models.ids import ALPHABET
from tests.support.histories import key_of, link_of, player_with
from tests.support.rigging import finished_game
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db
KEY_FORM = "form[action='/me/link/']"
SAVED = "879108e8302f91a867704a237b92ac8f"
AS_A_BROWSER = {"Accept": "text/html,*/*;q=0.8"}
URGING = "[role=status] a[href^='/me/link/']"
CZECH_KEYBOARD = str.maketrans("23456789", "ěščřžýáí")


@pytest.fixture
def owner():
    return player_with(100, "Pavel")


@pytest.fixture
def saved_link(owner):
    owner.player.keys.create(key_hash=tokens.hashed(SAVED))
    return f"/link/{SAVED}/"


def opens(key):
    return Visitor().post("/link/", {"key": key}, follow=False).status == 302


def test_a_key_is_long_stored_as_a_hash_and_opens_any_number_of_browsers_for_years(owner):
    key = key_of(owner)
    bare = key.replace("-", "").lower()
    assert len(bare) * math.log2(len(ALPHABET)) >= 100
    assert bare not in str(list(PrivateKey.objects.values()))
    with time_machine.travel(timezone.now() + timedelta(days=3000)):
        for browser in (Visitor(), Visitor()):
            browser.post("/link/", {"key": key})
            assert browser.player == owner.player


def test_a_key_comes_with_a_link_but_is_in_no_address_and_opens_nothing_there(owner):
    page = owner.post("/me/link/")
    key, link = page.one("#private-key", "data-key"), page.one("#private-link", "href")
    addresses = str(
        [page.all("[href]", "href"), page.all("[action]", "action"), page.response.redirect_chain]
    )
    for spelling in (key, key.replace("-", "").lower()):
        assert spelling not in addresses
        assert Visitor().post(f"/link/{spelling}/").status == 404
    assert Visitor().post(link).status == 200
    assert opens(key)


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        lambda key: key.replace("-", " "),
        lambda key: key.replace("-", ""),
        lambda key: key.lower().translate(CZECH_KEYBOARD),
        "Klíč: „{}“.".format,
        " Můj klíč ke Kostkám je {}\n".format,
    ],
)
def test_a_key_is_found_however_it_is_typed(owner, typed):
    assert opens(typed(key_of(owner)))


@pytest.mark.parametrize(
    ("typed", "status", "cause"),
    [("bcdf" * 6, 404, "No player has"), ("bcdf" * 5, 404, "24 letters"), ("", 422, "Type your key")],
)
def test_a_wrong_key_gets_its_cause_and_a_form_that_remembers_nothing(visitor, typed, status, cause):
    page = visitor.post("/link/", {"key": typed})
    assert page.status == status
    assert cause in page.alert
    assert page.all("[name=key]", "autocomplete") == ["off"]
    assert "bcdfbcdf" not in page.source
    assert "no-store" in page.response["Cache-Control"]


def test_wrong_keys_are_limited_as_wrong_codes_are(owner, monkeypatch):
    monkeypatch.setattr(throttle, "WRONG_CODES_PER_ADDRESS", 2)
    key = key_of(owner)
    tries = ["bcdf" * 6, SAVED, "bcdf" * 6, key]
    assert [Visitor().post("/link/", {"key": typed}).status for typed in tries] == [404, 404, 429, 429]
    assert Visitor(REMOTE_ADDR="192.0.2.9").post("/link/", {"key": key}).status == 200


def test_the_form_asks_at_once_what_becomes_of_the_browsers_player(owner):
    """Or its answer would be a page from which Back sends the right key again."""
    key, other = key_of(owner), player_with(200, "Chat app")
    page = other.get("/link/")
    assert page.all("[name=history][required]", "value") == ["keep", "merge", "leave"]
    assert other.submit(page, "main form", key=key).status == 422
    other.submit(page, "main form", key=key, history="merge")
    assert Player.objects.get() == other.player


def test_a_new_link_leaves_the_key_as_it_is(owner):
    key = key_of(owner)
    assert not owner.post("/me/link/device/").all("#private-key")
    assert opens(key)


@pytest.mark.parametrize("leaves_the_box", [True, False])
def test_replacing_a_key_ends_it_and_its_links_and_signs_the_others_out_unless_told(owner, leaves_the_box):
    old, thief = key_of(owner), Visitor()
    page = owner.get("/me/link/")
    thief.post("/link/", {"key": old})
    link = link_of(thief)
    ticked = dict.fromkeys(page.all("[type=checkbox][checked]", "name"), "1") if leaves_the_box else {}
    new = owner.submit(page, KEY_FORM, confirm=1, **ticked).one("#private-key", "data-key")
    assert (opens(old), opens(new)) == (False, True)
    assert Visitor().post(link).status == 404
    assert thief.get(owner.url).status == (404 if leaves_the_box else 200)
    assert owner.get(owner.url).status == 200


def test_replacing_a_key_from_its_page_needs_confirming(owner):
    key = key_of(owner)
    assert owner.submit(owner.get("/me/link/"), KEY_FORM).status == 422
    assert opens(key)


@pytest.mark.parametrize("had_a_key", [False, True])
def test_an_older_tab_cannot_end_the_key_that_was_just_saved(owner, had_a_key):
    if had_a_key:
        key_of(owner)
    older_tab = owner.get("/me/link/")
    key = key_of(owner)
    assert owner.submit(older_tab, KEY_FORM, confirm=1).status == 409
    assert opens(key)


def test_another_player_of_the_browser_is_not_shown_the_new_key(owner):
    key_of(owner)
    owner.add_player("Jan")
    assert not owner.get("/me/link/").all("#private-key, #private-link")


@pytest.mark.slow
def test_a_merge_keeps_both_keys_until_one_is_replaced(owner):
    other = player_with(200, "Chat app")
    both = [key_of(owner), key_of(other)]
    other.post("/link/", {"key": both[0], "history": "merge"})
    assert list(map(opens, both)) == [True, True]
    key_of(other)
    assert list(map(opens, both)) == [False, False]


def test_a_saved_link_leaves_a_browser_only_an_address_that_works_once(owner, saved_link):
    for browser in (Visitor(), Visitor()):
        page = browser.get(saved_link, headers=AS_A_BROWSER)
        address = page.response.request["PATH_INFO"]
        assert SAVED not in address + page.source
        browser.submit(page, "main form")
        assert browser.player == owner.player
        assert Visitor().get(address).status == 404


@pytest.mark.parametrize("pasted", ["https://kostky.example.org/link/{}/", "Odkaz (x.cz/link/{}).", "{}"])
def test_a_saved_link_can_be_pasted_as_a_key_until_the_key_is_replaced(owner, saved_link, pasted):
    assert opens(pasted.format(SAVED))
    key_of(owner)
    assert not opens(pasted.format(SAVED))
    assert Visitor().post(saved_link).status == 404


def test_whoever_signs_in_by_a_saved_link_is_urged_once_to_replace_it(owner, saved_link, visitor):
    page = visitor.submit(visitor.get(saved_link, headers=AS_A_BROWSER), "main form")
    replacing = visitor.get(page.one(URGING, "href"))
    assert not visitor.get("/me/").all(URGING)
    assert not Visitor().post(link_of(owner)).all(URGING)
    assert opens(visitor.submit(replacing, "details[open] form", confirm=1).one("#private-key", "data-key"))
    assert not opens(SAVED)


@pytest.mark.parametrize(
    ("fields", "status"), [({"history": "merge", "playing_as": "bcdfgh"}, 409), ({"history": ""}, 422)]
)
def test_a_refused_right_key_keeps_its_status_and_sends_a_browser_on_with_the_cause(owner, fields, status):
    other = player_with(200, "Chat app")
    page = other.post("/link/", {"key": key_of(owner), **fields}, headers=AS_A_BROWSER)
    assert (page.status, page.response["Refresh"]) == (status, "0; url=/link/")
    assert other.get("/link/").alert


def test_the_home_page_leads_to_the_form(visitor):
    assert "/link/" in visitor.get("/").all("main a", "href")


def entering(visitor, game=None):
    game = game or finished_game(100, visitor.player)
    return visitor.post(f"{game.get_absolute_url()}enter/")


def test_a_key_is_offered_after_the_first_entry_and_never_again(visitor):
    game = finished_game(100, visitor.add_player("Eva"))
    for _sent_twice in range(2):
        assert entering(visitor, game).one("#key-offer a", "href") == "/me/link/"
    assert not entering(visitor).all("#key-offer")


def test_the_offer_can_be_declined_on_the_spot(visitor):
    visitor.add_player("Eva")
    page = visitor.submit(entering(visitor), "#key-offer")
    assert page.rows
    assert not page.all("#key-offer")


def test_whoever_has_a_key_is_offered_none(visitor):
    visitor.add_player("Eva")
    key_of(visitor)
    assert not entering(visitor).all("#key-offer")

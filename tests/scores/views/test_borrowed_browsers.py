"""A banned player signs in to someone else's browser. The ban must not trap its owner."""

import json
from importlib import import_module

import pytest
from django.apps import apps

from games.models import Browser
from scores.domain import moderation
from scores.models import Action
from tests.support.histories import key_of, link_of, player_with
from tests.support.moderating import fresh
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db
WARNING = "[role=status] a[href='/me/sign-out/']"


@pytest.fixture
def home():
    """The browser that Karel was playing in when he was banned."""
    browser = player_with(100, "Karel")
    moderation.decide(Action.BAN, [browser.player], None, "cheating")
    return browser


@pytest.fixture
def borrowed(home):
    browser = Visitor()
    browser.post("/link/", {"key": key_of(home)})
    return browser


@pytest.mark.parametrize("history", ["", "keep", "leave", "merge"])
@pytest.mark.parametrize("by_key", [True, False])
def test_the_browser_is_told_of_the_ban_and_can_sign_out_and_play_on(home, history, by_key):
    browser = player_with(200, "Eva") if history else Visitor()
    address, fields = ("/link/", {"key": key_of(home)}) if by_key else (link_of(home), {})
    assert browser.post(address, {**fields, "history": history}).all(WARNING)
    assert browser.submit(browser.get("/me/sign-out/"), "main form").status == 200
    assert not browser.add_player("Jana").banned
    assert home.sign_out(home.player).status == 403


def test_its_owner_can_add_a_player_while_the_banned_one_is_still_there(borrowed):
    assert not borrowed.add_player("Eva").banned


@pytest.mark.parametrize(("history", "is_banned"), [("keep", False), ("leave", False), ("merge", True)])
def test_its_owner_gets_the_ban_only_by_merging_with_the_banned_history(borrowed, history, is_banned):
    eva = player_with(200, "Eva")
    assert "whoever signs in here" not in borrowed.get("/link/").text
    borrowed.post("/link/", {"key": key_of(eva), "history": history})
    assert (borrowed.player, eva.player.banned) == (eva.player, is_banned)


def test_the_data_can_be_downloaded_and_deleted_there_which_frees_only_that_browser(home, borrowed):
    karel = home.player
    assert len(json.loads(borrowed.get("/me/data.json").source)["games"]) == 2
    borrowed.post("/me/delete/", {"confirm": karel.tag})
    borrowed.start("Eva")
    assert not borrowed.player.banned
    assert (home.player, fresh(karel).banned, karel.games.count()) == (karel, True, 0)


def test_typing_the_key_into_the_banned_browser_itself_does_not_free_it(home):
    assert not home.post("/link/", {"key": key_of(home)}).all(WARNING)
    assert home.sign_out(home.player).status == 403


def test_a_later_ban_binds_every_browser_that_the_player_has_by_then(home, borrowed):
    for action in (Action.UNBAN, Action.BAN):
        moderation.decide(action, [home.player], None, "again")
    assert borrowed.sign_out(home.player).status == 403


def test_the_upgrade_frees_a_browser_that_was_trapped_in_an_earlier_release(home, borrowed):
    Browser.objects.update(came_after_ban=False)
    import_module("scores.migrations.0008_browsers_after_a_ban").free_browsers(apps, None)
    karel = home.player
    assert (borrowed.sign_out(karel).status, home.sign_out(karel).status) == (200, 403)

import json
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.domain import players
from games.models import Browser, Game, Player, RefusedName, Roll
from games.rules.verification import verify
from scores.domain import moderation
from scores.models import Action, Decision
from tests.support.rigging import entered, finished_game
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


def player_with(points, nickname):
    visitor = Visitor()
    visitor.start(nickname)
    entered(points, visitor.player, nickname)
    return visitor


def link_of(visitor, **fields):
    return visitor.post("/me/link/", fields).one("#private-link", "href").removeprefix("http://testserver")


def stats(page):
    return dict(zip(page.all(".stats dt"), page.all(".stats dd"), strict=True))


def test_a_players_page_sums_up_the_listed_games(visitor):
    owner = player_with(100, "Pavel")
    entered(151, owner.player)
    moderation.decide(Action.HIDE, [entered(300, owner.player).game], None, "test")
    unentered = finished_game(250, owner.player)
    owner.start("Never entered", restart=1)
    entered(200)
    page = visitor.get(owner.player.get_absolute_url())
    assert list(stats(page).values()) == ["151", "2.", "2", "125.5", "2", "1"]
    assert (page.one("h1 bdi"), len(page.all("svg.chart circle"))) == ("Pavel", 4)
    assert "Čísla Numbers21.00" in page.all("tr")
    private = {owner.url, unentered.get_absolute_url()}
    assert not private & set(page.all("a", "href"))
    assert private <= set(owner.get("/me/").all("a", "href"))
    assert owner.get("/").one("#nickname", "value") == "Never entered"


def test_a_players_older_games_are_a_page_away(visitor):
    player = players.new_player()
    for points in range(35):
        entered(points, player)
    older = visitor.get(
        player.get_absolute_url() + visitor.get(player.get_absolute_url()).one("[rel=next]", "href")
    )
    assert older.all("td.number b") == ["4", "3", "2", "1", "0"]


def test_the_private_link_is_offered_after_an_entry_until_there_is_one(visitor):
    visitor.start()
    visitor.finish()
    assert "/me/link/" in visitor.enter().all("a", "href")
    link_of(visitor)
    assert "/me/link/" not in visitor.enter().all("a", "href")


def test_the_link_is_stored_as_a_hash_and_changes_nothing_until_confirmed(visitor):
    owner = player_with(100, "Pavel")
    link = link_of(owner)
    assert link.split("/")[2] not in str(list(Player.objects.values()))
    assert (visitor.get(link).status, Browser.objects.count()) == (200, 1)
    with time_machine.travel(timezone.now() + timedelta(days=300)):
        visitor.post(link)
    assert visitor.player == owner.player


@pytest.mark.parametrize(("fields", "still_in"), [({}, True), ({"sign_out": 1}, False)])
def test_replacing_the_link_ends_it_and_may_sign_the_others_out(visitor, fields, still_in):
    owner = player_with(100, "Pavel")
    visitor.post(old := link_of(owner))
    link_of(owner, **fields)
    assert Visitor().post(old).status == 404
    assert (visitor.get(owner.url).status == 200, owner.get(owner.url).status) == (still_in, 200)


def test_two_histories_merge_into_one_only_on_request():
    owner, other = player_with(100, "Phone"), player_with(200, "Chat app")
    link = link_of(owner)
    assert (other.post(link).status, Player.objects.count()) == (422, 2)
    page = other.post(link, {"history": "merge"})
    assert list(stats(page).values()) == ["200", "1.", "2", "150.0", "2", "1"]
    assert (owner.game.status, other.game.status, Player.objects.count()) == ("playing", "abandoned", 1)
    assert owner.get("/").rows == [(1, "Chat app", 200)]


def test_a_history_that_is_left_behind_stays_on_the_boards():
    owner, other = player_with(100, "Phone"), player_with(200, "Chat app")
    other.post(link_of(owner), {"history": "leave"})
    assert (other.player, len(other.get("/").rows)) == (owner.player, 2)


@pytest.mark.parametrize("history", ["merge", "leave"])
def test_a_ban_carries_over(history):
    owner, other = player_with(100, "Fresh"), player_with(200, "Banned")
    moderation.decide(Action.BAN, [other.player], None, "test")
    link = link_of(owner)
    assert "This browser is banned" in other.get(link).text
    other.post(link, {"history": history})
    assert (owner.player.banned, owner.get("/scores/").rows) == (True, [])


def test_the_download_has_every_game_as_a_record(visitor):
    visitor.start()
    visitor.finish()
    visitor.enter()
    visitor.start()
    data = json.loads(visitor.get("/me/data.json").source)
    finished, running = data["games"]
    assert (data["player"]["tag"], running["secret"]) == (visitor.player.tag, None)
    assert verify(finished).score == finished["score"]
    assert finished["entered_at"]


def test_deleting_needs_confirming_and_then_leaves_nothing():
    owner = player_with(200, "Pavel")
    entered(100, nickname="Other")
    page_url = owner.player.get_absolute_url()
    assert (owner.post("/me/delete/").status, Game.objects.count()) == (422, 3)
    assert owner.post("/me/delete/", {"confirm": owner.player.tag}).rows == [(1, "Other", 100)]
    assert [model.objects.count() for model in (Player, Browser, Game, Roll)] == [1, 0, 1, 2]
    assert owner.get(page_url).status == 404


def test_deleting_lifts_no_ban_and_the_log_outlives_it_without_the_name(moderator):
    owner = player_with(200, "Rude Name")
    for deed in (Action.MASK, Action.BAN):
        moderation.decide(deed, [owner.game], moderator, "“rude name” is rude")
    owner.post("/me/delete/", {"confirm": owner.player.tag})
    assert [decision.reason for decision in Decision.objects.all()] == ["“***” is rude"] * 2
    assert "rude name" not in str(list(RefusedName.objects.values())).lower()
    assert (owner.start("Rude Name").status, owner.start("Polite").status) == (422, 200)
    owner.finish()
    assert "banned" in owner.enter().alert


def test_a_merge_keeps_both_private_links_until_one_is_replaced():
    owner, other = player_with(100, "Phone"), player_with(200, "Chat app")
    links = [link_of(owner), link_of(other)]
    other.post(links[0], {"history": "merge"})
    assert [Visitor().get(link).status for link in links] == [200, 200]
    link_of(other)
    assert [Visitor().get(link).status for link in links] == [404, 404]


def test_a_mask_covers_the_same_name_in_a_merged_history():
    owner, other = player_with(100, "Rude"), player_with(200, "rude")
    moderation.decide(Action.MASK, [owner.game], None, "test")
    other.post(link_of(owner), {"history": "merge"})
    assert owner.get("/scores/").rows == [(1, "***", 200), (2, "***", 100)]


def test_a_deleted_name_is_struck_from_a_bulk_reason_however_it_was_spelt():
    jan, eva = player_with(1, "Jan Novák"), player_with(2, "Eva")
    moderation.decide(Action.MASK, [jan.game, eva.game], None, "jan novak, Eva a JAN NOVÁK")
    jan.post("/me/delete/", {"confirm": jan.player.tag})
    assert {decision.reason for decision in Decision.objects.all()} == {"***, Eva a ***"}


def test_deleting_strikes_no_reason_but_those_that_could_have_quoted_the_player():
    alois, bot = player_with(1, "Alois"), player_with(2, "bot")
    for player, reason in [(alois, "bot"), (bot, "bot"), (bot, "spam")]:
        moderation.decide(Action.BAN if reason == "bot" else Action.MASK, [player.game], None, reason)
    bot.start("spam", restart=1)
    bot.post("/me/delete/", {"confirm": bot.player.tag})
    assert [decision.reason for decision in Decision.objects.order_by("pk")] == ["bot", "***", "spam"]


def test_the_download_has_a_masked_name_as_it_is_stored():
    owner = player_with(100, "Rude")
    moderation.decide(Action.MASK, [owner.game], None, "test")
    assert {game["nickname"] for game in json.loads(owner.get("/me/data.json").source)["games"]} == {"Rude"}


def test_a_ban_is_undone_from_its_own_line_after_a_merge(moderator):
    owner, banned = player_with(100, "Franta"), player_with(200, "Karel")
    moderation.decide(Action.BAN, [banned.player], moderator, "a mistake")
    banned.post(link_of(owner), {"history": "merge"})
    assert moderation.undo([Decision.objects.earliest("pk")], moderator, "sorry") == 1
    assert len(Visitor().get("/scores/").rows) == 2


def test_a_name_can_be_reported_from_its_players_page():
    owner, visitor = player_with(100, "Rude"), Visitor()
    link = visitor.get(owner.player.get_absolute_url()).one("a[href$='/report/']", "href")
    assert "have your report" in visitor.post(link, {"ground": "name"}).text
    assert not owner.get("/me/").all("a[href$='/report/']")


def test_a_player_sees_the_points_lost_in_games_that_they_did_not_enter(visitor):
    visitor.start()
    visitor.finish()
    lost = float(visitor.get(f"{visitor.url}review/").one("#review", "data-lost"))
    assert float(visitor.get("/me/").one("#lost .unseen")) == pytest.approx(lost, abs=0.051)
    assert not Visitor().get(visitor.player.get_absolute_url()).all("#lost")

"""Three evenings in a room, each from start to end, and what goes wrong on such evenings."""

import pytest
from playwright.sync_api import expect

from games.domain import new_games
from games.domain.players import naming
from games.domain.rooms import membership, rounds
from games.domain.table import moves
from games.models import Game, Room
from games.rules import strategy
from tests.browser.steps import finish, picture, press
from tests.support.rigging import greedy, play_out, secret_number
from tests.support.word_lists import block_only

pytestmark = pytest.mark.slow
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
NAMES = ["Žofie Šťastná", "Vojta", "Оля", "Nguyễn Minh Anh", "Kryštof Procházka ml.", "Bára"]


@pytest.fixture(autouse=True)
def known_dice(monkeypatch):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(7))


def join(tab, address, nickname):
    tab.page.goto(address)
    tab.page.fill("#nickname", nickname)
    press(tab, "#join")
    return tab


def pupils(room, count):
    joined = []
    for number in range(count):
        joined.append(naming.new_player())
        naming.rename(joined[-1], f"{NAMES[number % len(NAMES)]} {number}"[:24])
        membership.join(room, joined[-1])
    return joined


def fits(tab, selector):
    return tab.page.locator(selector).evaluate_all(
        """all => all.every(each => {
            const box = each.getBoundingClientRect();
            return box.bottom <= innerHeight && box.right <= innerWidth && box.height > 0;
        })"""
    )


def make_room(tab, nickname):
    tab.page.goto("/")
    tab.page.fill("#nickname", nickname)
    press(tab, "#play-with-friends")
    return Room.objects.get()


def test_friends_in_a_chat(open_tab):
    eva = open_tab(phone=True)
    room = make_room(eva, "Eva")
    picture(eva, "friends-1-room")
    link = eva.page.get_attribute("#share", "data-url")
    press(eva, "#next-round")
    finish(eva, strategy.best_move)
    expect(eva.page.locator("#invite-friend")).to_be_in_viewport()
    expect(eva.page.locator("#sealed")).to_be_visible()
    picture(eva, "friends-2-alone")

    jan = open_tab(phone=True, color_scheme="dark")
    jan.page.goto(link)
    picture(jan, "friends-3-invited")
    join(jan, link, "Jan")
    press(jan, "#play")
    roll = jan.page.locator("#roll").bounding_box()
    for _move in range(6):
        jan.step()
        assert jan.page.locator("#roll").bounding_box() == roll
    assert fits(jan, "#roll, #place")
    expect(jan.page.locator("#place")).to_contain_text("Eva")
    picture(jan, "friends-4-race")
    finish(jan)
    winner = Game.objects.order_by("-score").first().nickname
    expect(jan.page.locator("#duel")).to_contain_text(f"{winner} came out of it")
    expect(eva.page.locator("#duel")).to_be_visible()
    picture(jan, "friends-5-end")

    press(jan, "#results")
    picture(jan, "friends-6-results")
    press(jan, "#side-by-side")
    expect(jan.page.locator("#fork h2")).to_contain_text("They parted at roll")
    picture(jan, "friends-7-compared")

    press(eva, "#next-round")
    assert eva.mark("rolls-left") == "19"
    assert room.rounds.count() == 2
    jan.page.goto(Game.objects.get(nickname="Jan").get_absolute_url())
    jan.page.click("#check-dice")
    expect(jan.page.locator("[data-verdict=holds]")).to_be_visible()


def test_a_class_with_a_projector(open_tab):
    screen = open_tab(**PROJECTOR, locale="cs")
    screen.refusals_expected = True  # Closing the round early asks first.
    room = make_room(screen, "Učitelka")
    press(screen, "#open-screen")
    rows = screen.page.locator("#standings [data-member]")
    phones = [open_tab(phone=True), open_tab(phone=True)]
    for phone, name in zip(phones, ["Eva", "Jan"], strict=True):
        phone.page.goto("/join/")
        phone.page.fill("#code", screen.page.inner_text(".code"))
        with phone.page.expect_navigation():
            phone.page.press("#code", "Enter")
        join(phone, phone.page.url, name)
    others = pupils(room, 28)
    expect(rows).to_have_count(30)
    picture(screen, "class-1-joining", whole=False)

    press(screen, "#lock")
    press(screen, "#start-round")
    eva, jan = phones
    for phone in phones:
        press(phone, "#play")
    for number, pupil in enumerate(others):
        game = rounds.play(room, pupil)
        while game.is_open and (number or game.rolls_left > 9):
            choose = strategy.best_move if (game.rolls_left + number) % (2 + number % 5) else greedy
            moves.play(game, game.move, choose(game.position))
    finish(eva)
    jan.step()
    expect(screen.page.locator("#done-count")).to_contain_text("28 z 30")
    assert fits(screen, "#standings [data-member], .qr, #controls button")
    picture(screen, "class-2-playing", whole=False)
    picture(eva, "class-3-waiting")

    for phone in phones:
        phone.page.evaluate("window.neverReloaded = true")
    press(screen, "#close-round")
    picture(screen, "class-4-confirm", whole=False)
    press(screen, "#confirm")
    expect(screen.page.locator("#podium")).to_be_visible()
    expect(screen.page.locator("#tally [data-member]")).to_have_count(30)
    assert fits(screen, "#tally [data-member], #standings [data-member]")
    picture(screen, "class-5-podium", whole=False)
    expect(jan.page.locator("#result")).to_contain_text("The round closed")
    picture(jan, "class-6-cut-short")

    press(screen, "#start-round")
    for phone in phones:
        expect(phone.page.locator("#play")).to_have_text("Play round 2")
        assert fits(phone, "#play")
        assert phone.page.evaluate("window.neverReloaded")
    press(jan, "#play")
    jan.step()

    press(screen, "#lock")
    pupils(room, 69)
    expect(rows).to_have_count(99)
    assert fits(screen, "#standings [data-member]")
    screen.page.click("#settings summary")
    picture(screen, "class-7-hundred", whole=False)
    screen.page.select_option("#removed", label="Jan")
    press(screen, "#remove")
    expect(rows).to_have_count(98)
    expect(jan.page.locator("#race")).to_have_count(0)
    jan.step()


def test_a_family_with_one_tablet(open_tab):
    tablet = open_tab(viewport={"width": 800, "height": 1100}, has_touch=True, locale="cs")
    room = make_room(tablet, "Máma")
    tablet.page.click("#same-device summary")
    for name in ("Táta", "Kuba"):
        tablet.page.fill("#newcomer", name)
        press(tablet, "#add-newcomer")
    picture(tablet, "family-1-room")
    press(tablet, "#use-own-dice")
    expect(tablet.page.locator("#own-dice-advice")).to_have_count(0)
    press(tablet, "#next-round")
    for handed_over in (True, True, False):
        finish(tablet)
        picture(tablet, f"family-2-end-{handed_over}")
        if handed_over:
            press(tablet, ".hand-over.primary")
    assert sorted(Game.objects.values_list("nickname", flat=True)) == ["Kuba", "Máma", "Táta"]
    assert not room.rounds.get().has_same_dice
    press(tablet, "#next-round")
    assert tablet.mark("rolls-left") == "19"


def test_news_keeps_the_focus_and_the_typed_text_and_tells_a_reader_only_of_rounds(open_tab):
    tab = open_tab()
    room = make_room(tab, "Ota")
    owner = room.members.get().player
    tab.page.click("#settings summary")
    tab.page.locator("#room-name").press_sequentially("Naše tř")
    first, _second = pupils(room, 2)
    expect(tab.page.locator("#standings [data-member]")).to_have_count(2)
    expect(tab.page.locator("#room-announcer")).to_have_text("")
    rounds.start_next(room, owner, 0)
    play_out(rounds.play(room, first))
    expect(tab.page.locator("#done-count")).to_have_text("1 of 2 done")
    expect(tab.page.locator("#room-announcer")).to_have_text("Round 1 is on.")
    tab.page.keyboard.type("ída")
    expect(tab.page.locator("#room-name")).to_have_value("Naše třída")


def test_a_page_says_so_while_it_is_cut_off_and_then_catches_up(open_tab):
    tab = open_tab(phone=True)
    tab.refusals_expected = True
    room = make_room(tab, "Ota")
    tab.page.route("**/*since=*", lambda route: route.fulfill(content_type="text/html", body="<p>Log in"))
    expect(tab.page.locator("#offline")).to_be_visible()
    pupils(room, 1)
    tab.page.unroute("**/*since=*")
    expect(tab.page.locator("#standings [data-member]")).to_have_count(1)
    expect(tab.page.locator("#offline")).to_be_hidden()


def test_a_member_who_is_removed_from_a_locked_room_is_told(open_tab):
    owner, eva = open_tab(), open_tab()
    eva.refusals_expected = True
    room = make_room(owner, "Ota")
    join(eva, room.get_absolute_url(), "Eva")
    press(owner, "#lock")
    first, second = membership.members_of(room)
    membership.remove(room, first.player, second.player.tag)
    expect(eva.page.locator("[role=alert]")).to_contain_text("locked")


def test_a_room_is_played_without_javascript(open_tab):
    tab = open_tab(java_script_enabled=False)
    room = make_room(tab, "Ota")
    pupils(room, 1)
    press(tab, "text=Refresh")
    expect(tab.page.locator("#standings [data-member]")).to_have_count(1)
    press(tab, "#next-round")
    press(tab, "#roll")
    assert tab.page.get_attribute("#standings .own", "data-rolls-left") == "18"


def test_a_refused_nickname_outlasts_the_news(open_tab):
    block_only("debil")
    room = make_room(open_tab(), "Ota")
    tab = open_tab(phone=True)
    tab.refusals_expected = True
    join(tab, room.get_absolute_url(), "debil")
    pupils(room, 1)
    expect(tab.page.locator("#standings [data-member]")).to_have_count(1)
    expect(tab.page.locator("#nickname")).to_have_value("debil")

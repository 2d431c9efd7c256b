"""A teacher's hour, with a screen and phones."""

from random import Random

import pytest
from playwright.sync_api import expect

from games.domain.rooms import membership, rounds
from games.domain.table import moves
from games.models import Game, Room
from games.rules import strategy
from tests.browser.steps import finish, fits, join, picture, press, pupils, unfold
from tests.support.rigging import greedy, play_out
from tests.support.rooms import Guest, gathered, later, play_round, run_by

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("secret")]

WALLS = [(1024, 768), (1280, 720), (1920, 1080)]
ON_THE_WALL = "main :is(tr, li, p, h1, h2, .who, .qr, .button, input, a):visible"


def wall_faults(tab):
    """The sizes at which the page scrolls, or something is cut, is off the wall or lies over the controls."""
    faults = []
    for width, height in [*WALLS, WALLS[1]]:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate("new Promise(requestAnimationFrame)")
        spills = tab.page.evaluate(
            """() => {
                const {scrollHeight, scrollWidth} = document.documentElement;
                const controls = document.querySelector(".controls").getBoundingClientRect().top;
                const parts = document.querySelectorAll(".stage :is(tr, li), .way-in > *, .slide *");
                const isBelow = (part) => part.getBoundingClientRect().bottom > controls + 1;
                const boxes = document.querySelectorAll(".stage, .podium li, .top > *, .name, .arrivals li");
                const isCut = (box) =>
                    box.checkVisibility() &&
                    (box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 4);
                const scrolls = scrollHeight > innerHeight || scrollWidth > innerWidth;
                return scrolls || [...parts].some(isBelow) || [...boxes].some(isCut);
            }"""
        )
        if spills or not fits(tab, ON_THE_WALL):
            faults.append((width, height))
    return faults


def play_as_a_pupil(game, random):
    while game.is_open:
        choose = strategy.best_move if random.random() < 0.6 else greedy
        moves.play(game, game.move, choose(game.position))


def test_the_first_hour(open_tab):
    screen = open_tab(viewport={"width": 1280, "height": 720}, locale="cs", reduced_motion="reduce")
    screen.page.goto("/")
    press(screen, "#for-a-class")
    screen.page.fill("#nickname", "Učitelka")
    picture(screen, "class-0-guide")
    press(screen, "#make-class")
    room = Room.objects.get()

    eva, jan, ida = phones = [open_tab(phone=True, locale="cs") for _ in range(3)]
    for phone, name in zip(phones, ["Eva", "Jan", "Ida"], strict=True):
        phone.page.goto("/join/")
        phone.page.fill("#code", screen.page.inner_text(".code"))
        press(phone, ".code-form button")
        join(phone, phone.page.url, name)
    others = pupils(room, 25)
    expect(screen.page.locator("#standings [data-member]")).to_have_count(28)
    assert fits(eva, "#in-brief")
    picture(screen, "class-1-lobby", whole=False)
    picture(eva, "class-1-phone")

    press(screen, "#start-round")
    for phone in phones:
        phone.page.wait_for_url("**/games/*/")
        expect(phone.page.locator(".countdown")).to_contain_text("9:")
    random = Random(1)
    for pupil in others[1:]:
        play_as_a_pupil(rounds.play(room, pupil), random)
    jan.step()
    picture(jan, "class-2-table")
    finish(eva)
    finish(ida, strategy.best_move)
    expect(screen.page.locator("#done-count")).to_contain_text("26 z 28")
    picture(screen, "class-2-playing", whole=False)
    picture(eva, "class-3-finished")

    finish(jan)
    press(screen, "#close-round.primary")
    expect(screen.page.locator("#podium [data-rank='1']").first).to_be_visible()
    expect(eva.page.locator("#waiting-for-owner")).to_be_visible()
    picture(screen, "class-4-podium", whole=False)
    picture(eva, "class-4-phone")

    press(jan, "a[href$='/review/']")
    press(screen, "#to-lesson.primary")
    press(screen, "#to-screen")

    press(screen, "#start-round")
    expect(jan.page.locator("#game")).to_have_attribute("data-rolls-left", "19")

    screen.page.goto(f"{room.get_absolute_url()}results/")
    picture(screen, "class-7-results")
    with screen.page.expect_download() as download:
        screen.page.click("#csv")
    assert len(download.value.path().read_text().splitlines()) == 1 + 27


def test_the_second_week(open_tab):
    """It has an absentee, a change of phone, two namesakes, a rude name, a latecomer and a removal."""
    with later(days=-7):
        teacher, kristyna, jakub, absent = gathered(
            "Učitelka", "Kristýna Navrátilová", "Jakub", "Ondra", kind="class", name="7.B"
        )
        play_round(teacher, {kristyna: 231, jakub: 180, absent: 150})
    room, address = teacher.room, teacher.room.get_absolute_url()
    wall = open_tab(viewport={"width": 1280, "height": 720}, locale="cs", reduced_motion="reduce")
    wall.become(teacher.player).page.goto(f"{address}screen/")
    here = wall.page.locator("#arrivals li")
    expect(here).to_have_count(0)

    def phone():
        tab = open_tab(phone=True, locale="cs")
        tab.refusals_expected = True
        return tab

    first_jakub = phone().become(jakub.player)
    first_jakub.page.goto(address)
    expect(here).to_have_text(["Jakub"])
    new_phone = join(phone(), address, "kristyna navratilova")
    picture(new_phone, "week-1-is-that-you")
    press(new_phone, "#returning button")
    second_jakub = join(phone(), address, "Jakub")
    press(second_jakub, "#returning button")  # He misreads the question, but the first one's page answers.
    rude = join(phone(), address, "Smraďoch")
    expect(here).to_have_count(4)
    expect(wall.page.locator("#all-claims bdi")).to_have_text(["Kristýna Navrátilová"])
    picture(wall, "week-2-lobby", whole=False)
    press(wall, "#confirm-claims")
    expect(new_phone.page.locator("#tally .own")).to_have_attribute("data-total", "231")
    picture(new_phone, "week-2-phone")

    press(wall, "#arrivals a:has-text('Smraďoch')")
    picture(wall, "week-3-rename", whole=False)
    wall.page.fill(".rename [name=name]", "Pepa")
    press(wall, ".rename button")
    expect(here).to_have_text(["Pepa", "Jakub 2", "Kristýna Navrátilová", "Jakub"])

    wall.page.fill("#minutes", "10")
    press(wall, "#start-round")
    for tab in (first_jakub, second_jakub, new_phone, rude):
        tab.page.wait_for_url("**/games/*/")
    expect(rude.page.locator("#game h1")).to_contain_text("Pepa")
    late = join(phone(), address, "Pozdní")
    for tab in (first_jakub, second_jakub):
        finish(tab)
    finish(new_phone, strategy.best_move)
    expect(wall.page.locator("#done-count")).to_contain_text("3 z 5")
    picture(wall, "week-4-playing", whole=False)

    unfold(wall, "private-pages")
    picture(wall, "week-5-private", whole=False)
    wall.page.keyboard.press("Escape")
    expect(wall.page.locator("#projector-warning")).to_be_hidden()
    own_phone = phone().become(teacher.player)
    own_phone.page.goto(f"{address}register/")
    own_phone.page.click("#register summary:has-text('Pepa')")
    picture(own_phone, "week-6-register")
    press(own_phone, "[data-nickname=Pepa] [id^=remove] button")
    picture(own_phone, "week-7-remove")
    press(own_phone, "#confirm")
    expect(rude.page.locator("#game")).to_have_attribute("data-status", "abandoned")
    expect(rude.page.locator("#game")).to_contain_text("Správce vás z této místnosti odebral")
    picture(rude, "week-8-removed")

    finish(late)
    expect(wall.page.locator("#room")).to_have_attribute("data-round-status", "closed")
    expect(new_phone.page.locator("#standings")).to_contain_text("z 4")
    assert room.rounds.get(number=2).results.filter(struck=True).count() == 1
    picture(wall, "week-9-podium", whole=False)
    picture(new_phone, "week-9-phone")
    own_phone.page.goto(address)
    picture(own_phone, "week-9-teacher")
    wall.page.goto(f"{address}register/")
    picture(wall, "week-9-register")
    wall.page.emulate_media(media="print")
    expect(wall.page.locator("main form:visible, header:visible")).to_have_count(0)
    picture(wall, "week-9-register-printed")


def test_the_claims_of_a_whole_class_fit_on_the_wall(open_tab):
    (teacher,) = gathered("Učitelka", kind="class")
    for pupil in pupils(teacher.room, 30):
        assert Guest(pupil.nickname).join(teacher.code, returning=1).status == 200
    wall = open_tab(locale="cs").become(teacher.player)
    wall.page.goto(f"/rooms/{teacher.code}/screen/")
    expect(wall.page.locator("#all-claims bdi")).to_have_count(30)
    picture(wall, "wall-claims", whole=False)
    assert wall_faults(wall) == []


@pytest.mark.parametrize("name", ["Kristýna Navrátilová", "W" * 23])
def test_a_tie_of_three_long_names_is_whole_on_the_wall(open_tab, name):
    teacher, *tied, last = gathered("Učitelka", *(name + letter for letter in "ABC"), "Eva", kind="class")
    play_round(teacher, {**dict.fromkeys(tied, 200), last: 100})
    wall = open_tab(locale="cs", reduced_motion="reduce").become(teacher.player)
    wall.page.goto(f"/rooms/{teacher.code}/screen/")
    assert wall_faults(wall) == []
    picture(wall, f"wall-tie-{name[0]}", whole=False)


@pytest.mark.parametrize(("kind", "members"), [("class", 2), ("class", 18), ("class", 100), ("friends", 12)])
def test_the_screen_never_scrolls_or_cuts_a_row(open_tab, kind, members):
    (owner,) = run_by("W" * 24, kind=kind, name="W" * 40)
    room = owner.room
    people = pupils(room, min(members, membership.MOST_MEMBERS - 1), long_names=True)
    screen = open_tab(locale="cs", reduced_motion="reduce").become(owner.player)

    def look(scene, fold=None):
        screen.page.goto(f"/rooms/{owner.code}/screen/")
        if fold:
            unfold(screen, fold)
        assert wall_faults(screen) == [], scene
        picture(screen, f"wall-{kind}-{members}-{scene}", whole=False)

    def score(players):
        for number, player in enumerate(players):
            game = rounds.play(room, player)
            Game.objects.filter(pk=game.pk).update(score=300 - number // 6, rolls_left=0)
            moves.give_up(game)

    look("lobby")
    owner.next_round(minutes=10)
    score(people[:-1])
    look("playing")
    owner.close()
    look("podium")
    look("tally", fold="all-rounds")
    owner.act("season", rounds=2, days=7, after=0)
    score(people[:12])
    look("season")
    owner.act("season/end", season=1, confirm=1)
    look("champions")


def test_without_javascript_a_pupil_has_a_button_and_the_lesson_is_one_page(open_tab):
    (teacher,) = gathered("Učitelka", kind="class")
    phone = join(open_tab(phone=True, java_script_enabled=False), f"/rooms/{teacher.code}/", "Eva")
    teacher.next_round()
    press(phone, "#next-step .primary")
    press(phone, "#play")
    play_out(Game.objects.get())
    teacher.close()
    phone.page.goto(f"/rooms/{teacher.code}/rounds/1/lesson/")
    expect(phone.page.locator("#grid")).to_be_visible()
    picture(phone, "class-8-lesson-on-a-phone")

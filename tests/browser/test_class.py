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
from tests.support.rooms import gathered, run_by

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("secret")]

WALLS = [(1024, 768), (1280, 720), (1920, 1080)]
ON_THE_WALL = "main :is(tr, li, p, h1, h2, .who, .qr, .button, input, a):visible"


def wall_faults(tab):
    """The sizes at which the page scrolls, or something is off the wall or lies over the controls."""
    faults = []
    for width, height in [*WALLS, WALLS[1]]:
        tab.page.set_viewport_size({"width": width, "height": height})
        spills = tab.page.evaluate(
            """() => {
                const {scrollHeight, scrollWidth} = document.documentElement;
                const controls = document.querySelector(".controls").getBoundingClientRect().top;
                const parts = document.querySelectorAll(".stage :is(tr, li), .way-in > *, .slide *");
                const isBelow = (part) => part.getBoundingClientRect().bottom > controls + 1;
                return scrollHeight > innerHeight || scrollWidth > innerWidth || [...parts].some(isBelow);
            }"""
        )
        if spills or not fits(tab, ON_THE_WALL):
            faults.append((width, height))
    return faults


def play_as_a_pupil(game, random):
    while game.is_open:
        choose = strategy.best_move if random.random() < 0.6 else greedy
        moves.play(game, game.move, choose(game.position))


def test_the_whole_hour(open_tab):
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
    expect(screen.page.locator("#done-count")).to_contain_text("26 z 27")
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

    evas_points = Game.objects.get(nickname="Eva").score
    new_phone = join(open_tab(phone=True, locale="cs"), room.get_absolute_url(), "eva")
    expect(new_phone.page.locator("[role=status]").first).to_contain_text("už v")
    expect(screen.page.locator("#take-pairs")).to_be_visible()
    picture(screen, "class-6-back-again", whole=False)
    press(screen, "#take-pairs")
    expect(new_phone.page.locator("#tally .own")).to_have_attribute("data-total", str(evas_points))
    press(screen, "#start-round")
    for phone in (new_phone, jan):
        expect(phone.page.locator("#game")).to_have_attribute("data-rolls-left", "19")

    screen.page.goto(f"{room.get_absolute_url()}results/")
    picture(screen, "class-7-results")
    with screen.page.expect_download() as download:
        screen.page.click("#csv")
    assert len(download.value.path().read_text().splitlines()) == 1 + 27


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

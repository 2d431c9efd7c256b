"""The lesson on a projector and on a phone, and its worksheet on paper."""

import os
import re
from pathlib import Path
from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import picture, press
from tests.browser.test_accessibility import RULES
from tests.support.coaching import play_like_a_pupil
from tests.support.rooms import run_by

pytestmark = pytest.mark.slow
SCROLLS = "document.documentElement.scrollHeight > innerHeight"
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


@pytest.fixture
def teacher(transactional_db, secret):
    teacher, *pupils = run_by("Učitelka", *(f"Žák {letter}" for letter in "ABCDEFGHIJ"), kind="class")
    teacher.next_round()
    random = Random(3)
    for pupil in pupils:
        play_like_a_pupil(pupil, random)
    teacher.close()
    return teacher


def open_lesson(open_tab, teacher, **options):
    tab = open_tab(**{"locale": "cs", "reduced_motion": "reduce", **options}).become(teacher.player)
    tab.page.goto(f"/rooms/{teacher.code}/rounds/1/lesson/")
    return tab


def each_slide(tab):
    """Turns through the slides, and throws the dice on the one that has them."""
    page = tab.page
    for number in range(page.locator(".slide").count()):
        expect(page.locator(".slide").nth(number)).to_be_visible()
        expect(page.locator(".slide:visible")).to_have_count(1)
        if page.is_visible("#trial"):
            page.click("#throw-1000")
            expect(page.locator("#trial")).to_have_attribute("data-throws", "1000")
        yield number + 1
        page.keyboard.press("PageDown")


def test_every_slide_fits_a_projector_and_a_phone_and_the_sheet_prints_on_two_pages(open_tab, teacher):
    for width, height in [(1024, 768), (1920, 1080)]:
        tab = open_lesson(open_tab, teacher, viewport={"width": width, "height": height})
        assert tab.page.locator("[data-moment]").count() == 3
        for number in each_slide(tab):
            picture(tab, f"lesson-{width}-{number:02}")
            assert not tab.page.evaluate(f"{SCROLLS} || {SCROLLS_SIDEWAYS}"), (width, number)

    phone = open_lesson(open_tab, teacher, phone=True, color_scheme="dark")
    for number in each_slide(phone):
        picture(phone, f"lesson-phone-{number:02}")
        assert not phone.page.evaluate(SCROLLS_SIDEWAYS), number

    press(phone, "#to-sheet")
    picture(phone, "sheet-phone")
    assert not phone.page.evaluate(SCROLLS_SIDEWAYS)
    assert Axe().run(phone.page, options=RULES).response["violations"] == []
    folder = os.environ.get("SCREENSHOTS")
    printed = phone.page.pdf(prefer_css_page_size=True, path=Path(folder, "sheet.pdf") if folder else None)
    assert len(re.findall(rb"/Type /Page\b", printed)) == 2


@pytest.fixture
def teacher_of_nobody(transactional_db):
    (teacher,) = run_by("Učitelka", kind="class")
    teacher.next_round()
    teacher.close()
    return teacher


def test_space_always_goes_forward_and_escape_goes_back_to_the_wall(open_tab, teacher_of_nobody):
    page = open_lesson(open_tab, teacher_of_nobody).page
    page.click("#next-slide")
    page.click("#previous-slide")
    page.keyboard.press("Space")
    expect(page.locator("#count")).to_be_visible()
    page.click("#throw-1")
    expect(page.locator("#grid .fell")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator("#trial")).to_have_attribute("data-throws", "2")
    page.keyboard.press("Space")
    expect(page.locator("#expected-value")).to_be_visible()
    expect(page.locator("#trial")).to_have_attribute("data-throws", "2")
    page.keyboard.press("Escape")
    page.wait_for_url("**/screen/")


def test_a_throw_that_gets_no_answer_says_so_and_can_be_made_again(open_tab, teacher_of_nobody):
    tab = open_lesson(open_tab, teacher_of_nobody)
    tab.refusals_expected = True
    tab.page.click("#next-slide")
    tab.page.context.set_offline(True)
    tab.page.click("#throw-10")
    expect(tab.page.locator("#trial-failed")).to_be_visible()
    tab.page.context.set_offline(False)
    tab.page.click("#throw-10")
    expect(tab.page.locator("#trial")).to_have_attribute("data-throws", "10")
    expect(tab.page.locator("#trial-failed")).to_be_hidden()


def test_without_javascript_the_lesson_is_one_page_and_the_dice_can_be_thrown(open_tab, teacher_of_nobody):
    tab = open_lesson(open_tab, teacher_of_nobody, java_script_enabled=False)
    expect(tab.page.locator(".slide:visible")).to_have_count(5)
    press(tab, "#throw-10")
    press(tab, "#throw-1")
    expect(tab.page.locator("#trial")).to_have_attribute("data-throws", "11")

"""Two friends in a chat, and a pub's season."""

from collections import Counter, defaultdict

import pytest
from playwright.sync_api import expect

from games.domain import new_games
from games.models import Game
from games.rules import strategy
from games.rules.verification import verify
from tests.browser.steps import finish, fits, join, picture, press, unfold
from tests.support.rigging import secret_number
from tests.support.rooms import gathered, in_prague

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("secret")]


def home_line(tab):
    tab.page.goto("/")
    return tab.page.locator("[data-room]")


def test_two_friends_play_three_rounds_and_learn_each_result_from_the_home_page(open_tab):
    eva, jan = open_tab(phone=True, locale="cs"), open_tab(phone=True, locale="cs", color_scheme="dark")
    eva.page.goto("/")
    picture(eva, "friends-0-home")
    eva.page.goto("/me/switch/?next=/")
    eva.page.fill("#nickname", "Eva")
    press(eva, "main form:has(#nickname) button")
    press(eva, "#play-with-friends")
    finish(eva, strategy.best_move)
    expect(eva.page.locator("#invite-friend")).to_be_in_viewport()
    picture(eva, "friends-1-challenge")
    jan.page.goto(eva.page.get_attribute("#invite-friend", "data-url"))
    picture(jan, "friends-2-invited")
    join(jan, jan.page.url, "Jan")
    roll = jan.page.locator("#roll").bounding_box()
    for _move in range(6):
        jan.step()
        assert jan.page.locator("#roll").bounding_box() == roll
    assert fits(jan, "#roll, #place")
    picture(jan, "friends-3-table")
    finish(jan)
    picture(jan, "friends-4-end")

    def scores(number):
        return dict(Game.objects.filter(deal__number=number).values_list("nickname", "score"))

    for number, (first, second) in enumerate([(eva, jan), (jan, eva)], start=2):
        line = home_line(first)
        expect(line).to_have_attribute("data-turn", "nobody")
        for points in scores(number - 1).values():
            expect(line).to_contain_text(str(points))
        press(first, "[data-room] a")
        expect(first.page.locator(".primary:visible")).to_have_text("Odveta")
        assert fits(first, "#running-score, .primary:visible")
        picture(first, f"friends-5-room-{number}")
        press(first, "#next-round")
        finish(first, strategy.best_move)
        expect(home_line(first)).to_have_attribute("data-turn", "theirs")
        expect(home_line(second)).to_have_attribute("data-turn", "yours")
        picture(second, f"friends-6-home-{number}")
        press(second, "[data-room] a")
        press(second, "#play")
        finish(second)

    wins = Counter(max(scores(number), key=scores(number).get) for number in (1, 2, 3))
    expect(home_line(jan).locator(".score")).to_have_text(f"{wins['Jan']} : {wins['Eva']}")
    press(jan, "[data-room] a")
    press(jan, "#results")
    unfold(jan, "picker")
    picture(jan, "friends-7-results")
    press(jan, "#side-by-side")
    expect(jan.page.locator("#fork")).to_be_visible()


def test_a_season_of_four_weeks_with_a_late_joiner_and_a_missed_week(open_tab, monkeypatch):
    numbers = iter(range(100))
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(next(numbers)))
    with in_prague("2037-02-02 19:00"):
        ota, eva = gathered("Ota", "Eva", name="U Kalicha", dice="own")
        address = f"/rooms/{ota.code}/"
        owner = open_tab(phone=True, locale="cs").become(ota.player)
        owner.page.goto(address)
        unfold(owner, "seasons-and-settings", "running")
        owner.page.fill("#season-rounds", "4")
        owner.page.fill("#season-best", "2")
        picture(owner, "season-1-form")
        press(owner, "#start-season")
        press(owner, "#play")
        finish(owner)
        eva.finish_quickly()
        owner.page.goto("about:blank")
    with in_prague("2037-02-10 19:00"):
        late = join(open_tab(phone=True, locale="cs"), address, "Pozdní")
        finish(late, strategy.best_move)
        eva.finish_quickly()
        late.page.goto("about:blank")
    with in_prague("2037-02-24 19:00"):
        eva.finish_quickly()
        for tab in (owner, late):
            tab.page.goto(address)
            expect(tab.page.locator("#room")).to_have_attribute("data-round", "4")
            picture(tab, "season-2-running")
            press(tab, "#play")
            finish(tab)
            tab.page.goto("about:blank")
    with in_prague("2037-03-02 08:00"):
        owner.page.goto(address)
        expect(owner.page.locator("#champion")).to_be_in_viewport()
        picture(owner, "season-3-champion")
        scores = defaultdict(list)
        for game in Game.objects.all():
            record = eva.client.get(f"{game.get_absolute_url()}record.json").json()
            scores[record["nickname"]].append(verify(record).score)
        totals = {name: sum(sorted(points)[-2:]) for name, points in scores.items()}
        rows = owner.page.locator("#season [data-member]").all()
        shown = [(row.locator("bdi").inner_text(), int(row.get_attribute("data-total"))) for row in rows]
        assert shown == sorted(totals.items(), key=lambda item: -item[1])
        owner.page.goto(f"{address}results/?season=1")
        picture(owner, "season-4-results")

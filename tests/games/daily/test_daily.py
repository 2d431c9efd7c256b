from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine

from games.domain.daily import days
from games.models import Deal, Game
from games.rules.opponents import Opponent
from games.rules.verification import verify
from tests.support.queries import count_queries
from tests.support.rigging import play_out
from tests.support.rooms import Guest, gathered
from tests.support.visitors import HTMX

pytestmark = pytest.mark.django_db

# Prague's midnights in UTC: an ordinary one, and those before and after the short day and the long day.
MIDNIGHTS = {
    "2027-01-31": "2027-01-31 23:00",
    "2027-03-27": "2027-03-27 23:00",
    "2027-03-28": "2027-03-28 22:00",
    "2027-10-30": "2027-10-30 22:00",
    "2027-10-31": "2027-10-31 23:00",
}


def at(moment, **offset):
    return time_machine.travel(
        datetime.fromisoformat(moment).replace(tzinfo=UTC) + timedelta(**offset), tick=False
    )


def mark(page, name):
    return page.one("#daily", f"data-{name}")


def finish(guest):
    guest.play_daily()
    return play_out(guest.game)


def test_looking_makes_no_deal():
    assert mark(Guest().get("/daily/"), "state") == "waiting"
    assert not Deal.objects.exists()


def test_everyone_has_one_try_on_the_same_dice():
    eva, jan = Guest("Eva"), Guest("Jan")
    assert eva.play_daily().dice == jan.play_daily().dice
    assert mark(eva.get("/daily/"), "state") == "playing"
    play_out(eva.game)
    assert eva.play_daily().state[0] == "finished"
    assert eva.start("Eva", mode="daily").status == 422
    assert Game.objects.count() == 2


def test_the_result_holds_the_score_against_the_coach_and_the_others(secret):
    eva = Guest("Eva")
    finish(Guest("Jindřich"))
    Guest("Nedohrál").play_daily()
    game = finish(eva)
    page = eva.get("/daily/")
    assert mark(page, "score") == str(game.score)
    assert mark(page, "coach") == str(sum(turn.points for turn in Opponent.COACH.play(secret)))
    assert mark(page, "players") == "2"
    assert mark(page, "streak") == "1"
    assert page.one(".histogram .own td") == "2 ← you"
    assert len(page.all("#sides tbody tr")) == 20
    assert "Jindřich" not in page.source
    assert eva.get("/").one("#todays-dice", "data-state") == "done"
    assert eva.enter().status == 422


def test_the_share_text_has_the_day_both_scores_twenty_squares_and_the_link(secret):
    eva = Guest("Eva")
    with at("2027-01-31 12:00"):
        game = finish(eva)
        page = eva.get("/daily/")
    day, scores, *grid, link = page.one("#share", "data-text").split("\n")
    assert "31 Jan 2027" in day
    assert scores == f"{game.score} points, the coach {mark(page, 'coach')}"
    assert [len(row) for row in grid] == [10, 10]
    assert set("".join(grid)) <= set("🟩🟨🟧🟥")
    assert link == "http://testserver/daily/?lang=en"


@pytest.mark.parametrize(
    ("sharers", "robots", "title"), [("en", "cs", "Today’s dice"), ("cs", "en", "Dnešní kostky")]
)
def test_the_shared_link_unfurls_in_the_sharers_language(sharers, robots, title):
    eva = Guest("Eva", language=sharers)
    finish(eva)
    link = eva.get("/daily/").one("#share", "data-text").split("\n")[-1]
    assert Guest(language=robots).get(link).one("[property='og:title']", "content") == title


@pytest.mark.parametrize(("day", "midnight"), MIDNIGHTS.items())
def test_a_game_begun_before_midnight_counts_for_that_day_and_has_an_hour(day, midnight):
    eva, jan = Guest("Eva"), Guest("Jan")
    with at(midnight, minutes=-2):
        assert eva.get("/daily/").one("#wait time", "data-seconds") == "120"
        eva.play_daily()
        jan.play_daily()
    with at(midnight, minutes=5):
        play_out(eva.game)
        page = eva.get("/daily/")
        assert mark(page, "date") == str(date.fromisoformat(day) + timedelta(days=1))
        assert mark(page, "state") == "waiting"
        assert mark(page, "streak") == "1"
        assert mark(eva.get("/daily/", {"date": day}), "state") == "done"
        assert jan.url in jan.get("/daily/").all("a", "href")
    with at(midnight, minutes=59):
        assert jan.roll().status == 200
        assert eva.record()["secret"] is None
    with at(midnight, minutes=60):
        assert verify(eva.record()).score == eva.game.score
        assert jan.roll().status == 409
        assert Guest().get("/daily/", {"date": day}).one("#secret") == eva.record()["secret"]


@pytest.mark.parametrize(("start", "hours"), [("2027-03-27 23:00", 23), ("2027-10-30 22:00", 25)])
def test_the_wait_is_true_on_the_days_when_the_clocks_change(start, hours):
    with at(start):
        assert Guest().get("/daily/").one("#wait time", "data-seconds") == str(hours * 3600)


def test_a_page_left_open_overnight_offers_the_new_day_and_spends_no_try():
    eva = Guest("Eva")
    with at("2027-01-31 23:10"):
        page = eva.play_daily(date="2027-01-31")
    assert mark(page, "date") == "2027-02-01"
    assert not Game.objects.exists()


def test_a_streak_runs_over_a_months_end_and_lives_until_a_day_is_missed():
    eva = Guest("Eva")
    for day in ("2027-02-25", "2027-02-27", "2027-02-28", "2027-03-01"):
        with at(f"{day} 12:00"):
            finish(eva)
    with at("2027-03-02 22:59"):
        assert days.streak(eva.player) == 3
        eva.play_daily()
    with at("2027-03-02 23:30"):
        assert days.streak(eva.player) == 3
    with at("2027-03-03 00:00"):
        assert days.streak(eva.player) == 0


@pytest.mark.parametrize(("asked", "status"), [("2999-01-01", 404), ("2026-02-30", 422), ("0001-01-01", 200)])
def test_an_odd_date_gets_a_page(asked, status):
    page = Guest().get("/daily/", {"date": asked})
    assert page.status == status
    assert bool(page.alert) == (status != 200)


@pytest.mark.slow
def test_the_page_takes_the_same_queries_however_many_have_played():
    eva = Guest("Eva")
    finish(eva)
    eva.get("/daily/")
    few = count_queries(eva.get, "/daily/")
    for name in "ABC":
        finish(Guest(name))
    assert count_queries(eva.get, "/daily/") == few


def test_a_room_shows_its_members_week_to_its_members_alone():
    ota, eva = gathered("Ota", "Eva")
    scores = []
    for day in ("2027-02-01", "2027-02-02", "2027-02-09"):
        with at(f"{day} 12:00"):
            scores.append(finish(eva).score)
    with at("2027-02-09 13:00"):
        page = ota.look()
        assert Guest().get(f"/rooms/{ota.code}/").one("#league") is None
    assert page.all("#league [data-player]", "data-player") == [eva.tag]
    assert page.one("#league [data-player]", "data-today") == str(scores[2])
    assert page.one("#league [data-player]", "data-week") == str(scores[1] + scores[2])


def test_in_the_hour_after_midnight_the_home_page_leads_to_yesterdays_game():
    eva = Guest("Eva")
    with at("2027-01-31 22:30"):
        assert eva.play_daily().one("#deadline time", "data-seconds") == str(90 * 60)
        home = eva.get("/")
    with at("2027-01-31 23:20"):
        assert eva.get("/").one("#todays-dice", "href") == eva.url
        refreshed = eva.get(home.one("#waiting", "hx-get"), headers=HTMX)
        assert "closes at 1:00" in refreshed.one("#todays-dice")
    with at("2027-02-01 00:00"):
        assert eva.get("/").one("#todays-dice", "data-state") == "waiting"


def test_a_game_cut_short_is_not_said_to_have_had_the_coachs_decisions():
    eva = Guest("Eva")
    with at("2027-01-31 12:00"):
        eva.play_daily()
    with at("2027-02-02 12:00"):
        assert "cut short at roll 1" in eva.get("/daily/", {"date": "2027-01-31"}).one("#fork")


@pytest.mark.slow
@pytest.mark.parametrize("finisher_is_merged", [True, False])
def test_merging_in_an_unfinished_game_of_a_day_keeps_the_streak(finisher_is_merged):
    eva, laptop = Guest("Eva"), Guest("Eva")
    for day in (10, 11, 12):
        with at(f"2027-01-{day} 12:00"):
            if day == 11:
                laptop.play_daily()
            finish(eva)
    with at("2027-01-12 13:00"):
        eva.merge_into(laptop) if finisher_is_merged else laptop.merge_into(eva)
        assert mark(eva.get("/daily/"), "streak") == "3"


@pytest.mark.slow
def test_an_open_room_shows_a_members_result_of_today_at_its_next_poll():
    ota, eva = gathered("Ota", "Eva")
    page = ota.look()
    finish(eva)
    assert ota.poll(page).all("#league [data-player]", "data-today") == [str(eva.game.score)]

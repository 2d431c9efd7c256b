from datetime import datetime, timedelta

import pytest
import time_machine

from games.domain.players import naming
from games.models import Game
from scores.domain import moderation
from scores.models import Action
from tests.support.rigging import entered, entered_at_once, finished_game
from tests.support.visitors import HTMX, Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture
def crowd():
    """120 entries with many ties. The board shows the highest numbers first within a tie."""
    player = naming.new_player()
    entries = entered_at_once(
        finished_game(100 + number // 40, player, f"P{number}") for number in range(120)
    )
    return [(rank, f"P{120 - rank}", entries[120 - rank].points) for rank in range(1, 121)]


def test_a_row_has_its_times_and_links(visitor):
    entry = entered(150, ended_at=datetime.fromisoformat("2026-07-01T10:03:07Z"))
    page = visitor.get("/scores/")
    assert page.one("tr time", "datetime") == "2026-07-01T12:00:00+02:00"
    assert page.one("td.took") == "3:07"
    assert page.all("tr a", "href") == [f"/players/{entry.player.tag}/", f"/games/{entry.game.slug}/"]


@pytest.mark.slow
def test_paging_through_ties_repeats_and_skips_nobody(visitor, crowd):
    pages = [visitor.get("/scores/")]
    while pages[-1].all("[rel=next]"):
        pages.append(visitor.get(pages[-1].one("[rel=next]", "href")))
    assert [page.rows for page in pages] == [crowd[:50], crowd[50:100], crowd[100:]]
    assert visitor.get(pages[2].one("[rel=prev]", "href")).rows == crowd[50:100]
    assert [bool(page.all("[data-refreshes]")) for page in pages] == [True, False, False]


@pytest.mark.slow
def test_a_bad_or_outdated_cursor_leads_to_a_sensible_page(visitor, crowd):
    for query in (
        "after=x",
        "after=1.99999999999999999999",
        "before=999.1",
        "after=999.1",
        "around=%00",
        "around=zz",
    ):
        assert visitor.get(f"/scores/?{query}").rows == crowd[:50]
    assert visitor.get("/scores/?after=0.1").rows == crowd[70:]


@pytest.mark.slow
def test_a_deep_entry_opens_among_its_neighbours_with_both_its_places(visitor, crowd):
    game = finished_game(100, nickname="Deep", ended_at=datetime.fromisoformat("2026-01-01T12:00Z"))
    page = visitor.become(game.player).post(f"{game.get_absolute_url()}enter/")
    assert page.rows[:6] == [*crowd[76:80], (81, "Deep", 100), (82, "P39", 100)]
    assert page.all("tr.own", "data-rank") == ["81"]
    assert page.all("#you", "data-rank") == ["81"]
    assert "1st on its day, 81st of all time" in page.one(".entered")


@pytest.mark.parametrize("query", ["period=year", "view=x", "date=2026-02-30", "period=week&date=0001-01-01"])
def test_a_bad_choice_of_board_is_named(visitor, query):
    page = visitor.get(f"/scores/?{query}")
    assert page.status == 422
    assert query.split("&")[-1].partition("=")[0] in page.alert


@pytest.mark.parametrize(
    ("before_utc", "after_utc", "day", "next_day", "turning"),
    [
        ("2026-03-28T22:59", "2026-03-28T23:01", "2026-03-28", "2026-03-29", []),
        ("2026-03-29T21:59", "2026-03-29T22:01", "2026-03-29", "2026-03-30", ["week"]),
        ("2026-10-24T21:59", "2026-10-24T22:01", "2026-10-24", "2026-10-25", []),
        ("2026-10-25T22:59", "2026-10-25T23:01", "2026-10-25", "2026-10-26", ["week"]),
        ("2026-06-30T21:59", "2026-06-30T22:01", "2026-06-30", "2026-07-01", ["month"]),
        ("2026-12-31T22:59", "2026-12-31T23:01", "2026-12-31", "2027-01-01", ["month"]),
    ],
)
def test_games_around_prague_midnight_stand_on_the_right_boards(
    visitor, before_utc, after_utc, day, next_day, turning
):
    entered(2, nickname="23:59", ended_at=datetime.fromisoformat(f"{before_utc}Z"))
    entered(1, nickname="00:01", ended_at=datetime.fromisoformat(f"{after_utc}Z"))
    for period in ("today", "week", "month"):
        pages = [visitor.get("/scores/", {"period": period, "date": date}) for date in (day, next_day)]
        apart = period in ("today", *turning)
        expected = [["23:59"], ["00:01"]] if apart else [["23:59", "00:01"]] * 2
        assert [page.all("tr[data-rank]", "data-nickname") for page in pages] == expected


def test_sundays_winner_can_show_it_on_monday(visitor):
    entered(200, nickname="Sunday", ended_at=datetime.fromisoformat("2026-11-08T20:00Z"))
    with time_machine.travel(datetime.fromisoformat("2026-11-08T23:30Z")):
        monday = visitor.get("/scores/?period=today")
        sunday = visitor.get(monday.one(".neighbours a", "href"))
    assert monday.rows == []
    assert sunday.rows == [(1, "Sunday", 200)]
    assert "waiting for its first ranked game" in monday.text
    assert monday.one(".winner") == "Yesterday’s winner: Sunday, 200 points"
    assert sunday.one(".winner") == "Winner: Sunday, 200 points"


@pytest.mark.slow
def test_one_person_cannot_fill_the_home_page(visitor, crowd):
    entered(5, nickname="Other")
    expected = [(1, "P119", 102), (2, "Other", 5)]
    assert visitor.get("/").rows == expected
    assert visitor.get("/", headers=HTMX).rows == expected


def test_a_board_of_the_future_promises_no_place(visitor):
    assert "not begun" in visitor.get("/scores/?period=today&date=2999-01-01").one(".empty")


def test_a_board_left_open_over_midnight_turns_to_the_new_day_as_a_whole(visitor):
    entered(100, nickname="Saturday", ended_at=datetime.fromisoformat("2026-11-07T20:00Z"))
    entered(200, nickname="Sunday", ended_at=datetime.fromisoformat("2026-11-08T20:00Z"))
    with time_machine.travel(datetime.fromisoformat("2026-11-08T22:59Z")):
        poll = visitor.get("/scores/?period=today").one("[data-refreshes]", "hx-get")
    with time_machine.travel(datetime.fromisoformat("2026-11-08T23:01Z")):
        refreshed = visitor.get(poll, headers=HTMX)
    assert refreshed.rows == []
    assert refreshed.one("h2") == "Monday 9 November 2026"
    assert "Monday 9 November" in refreshed.one("title")
    assert refreshed.one(".winner") == "Yesterday’s winner: Sunday, 200 points"


def test_a_dated_board_stops_refreshing_when_its_day_is_over(visitor):
    with time_machine.travel(datetime.fromisoformat("2026-11-08T23:01Z")):
        refreshed = visitor.get("/scores/?period=today&date=2026-11-08", headers=HTMX)
    assert not refreshed.all("[hx-get]")


@pytest.mark.parametrize("like_name", ["zofie", "Ž\N{CYRILLIC SMALL LETTER O}fie"])
def test_a_tag_shows_only_where_two_players_have_a_like_name(visitor, like_name):
    first, second = entered(5, nickname="Žofie"), entered(4, nickname=like_name)
    twice = entered(3, nickname="Pavel")
    entered(2, twice.player, nickname="Pavel")
    assert visitor.get("/scores/").all("tr .tag") == [str(first.player), str(second.player)]


def test_a_tag_does_not_betray_a_masked_name(visitor):
    entered(5, nickname="Rude")
    moderation.decide(Action.MASK, [entered(4, nickname="Rudé").game], None, "test")
    assert visitor.get("/scores/").all("tr .tag") == []


def test_a_game_that_took_days_has_a_short_duration(visitor):
    game = entered(5).game
    Game.objects.update(created_at=game.ended_at - timedelta(days=12, hours=3, minutes=5))
    assert visitor.get("/scores/").one("td.took") == "12 d 3 h"


def test_share_after_entering_names_the_places(visitor):
    entered(200)
    game = finished_game(150, nickname="Eva")
    page = visitor.become(game.player).post(f"{game.get_absolute_url()}enter/")
    expected = "Eva: 150 points in Kostky, 2nd on the day and 2nd of all time"
    assert page.one("#share", "data-text") == expected


@pytest.mark.slow
class TestOwnPlace:
    @pytest.fixture
    def deep(self, visitor, crowd):
        """A visitor below the crowd, whose best game is of another year."""
        player = entered(60, nickname="Deep", ended_at=datetime.fromisoformat("2020-01-01T12:00Z")).player
        entered(50, player, "Deep")
        entered(40, player, "Deep")
        return visitor.become(player)

    @pytest.mark.parametrize(
        ("query", "row"),
        [
            ("period=all", (121, "Deep", 60)),
            ("period=week", (121, "Deep", 50)),
            ("period=today&view=players", (2, "Deep", 50)),
            ("period=month&date=2020-01-20", (1, "Deep", 60)),
        ],
    )
    def test_a_board_shows_it_and_leads_to_it(self, deep, query, row):
        page = deep.get(f"/scores/?{query}")
        there = deep.get(page.one("#my-place", "href"))
        assert page.one("#my-place", "data-rank") == str(row[0])
        assert there.one("#you", "data-rank") == str(row[0])
        assert row in there.rows

    def test_a_board_without_their_row_has_none(self, deep):
        assert not deep.get("/scores/?period=week&date=2021-01-01").all("#my-place")
        assert not Visitor().get("/scores/").all("#my-place")

    def test_every_tab_keeps_them_at_their_row(self, deep):
        there = deep.get(deep.get("/scores/").one("#my-place", "href"))
        rows = [deep.get(url).one("#you.own", "data-points") for url in there.all(".tabs a", "href")]
        assert rows == ["50", "50", "50", "60", "60", "60"]

    def test_at_the_top_of_a_board_the_tabs_stay_at_the_top(self, deep):
        assert deep.get(deep.get("/scores/").one(".tabs a", "href")).rows[0][0] == 1

    @pytest.mark.parametrize(
        "query",
        ["period=week", "period=month", "period=week&date=2020-01-13", "period=month&date=2020-01-01"],
    )
    @time_machine.travel(datetime.fromisoformat("2026-07-17T12:00Z"))
    def test_the_tabs_of_a_week_or_a_month_do_not_fall_back_to_its_first_day(self, visitor, query):
        player = entered(60, ended_at=datetime.fromisoformat("2020-01-17T12:00Z")).player
        entered(50, player)
        there = visitor.get(visitor.become(player).get(f"/scores/?{query}").one("#my-place", "href"))
        for url in there.all(".tabs a", "href"):
            assert visitor.get(url).one("#you.own"), url

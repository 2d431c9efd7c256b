import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from games.models import Season, SeasonPlace
from scores.domain import moderation
from scores.domain.audit_totals import faults_of_totals
from scores.models import Action
from tests.support.rooms import (
    Guest,
    gathered,
    in_prague,
    later,
    places,
    play_round,
)

pytestmark = pytest.mark.django_db


def start_season(owner, rounds, **fields):
    return owner.act("season", **{"rounds": rounds, "after": owner.room.seasons.count(), **fields})


def table(page):
    return places(page, "#season")


def status(guest):
    return guest.look().one("#season", "data-status")


def closes(guest):
    moment = datetime.fromisoformat(guest.look().one("#room", "data-closes"))
    return f"{moment.astimezone(ZoneInfo('Europe/Prague')):%Y-%m-%d %H:%M}"


@pytest.fixture
def pub():
    """Two of a season's three rounds have closed, and the best two count."""
    ota, eva, jan = guests = gathered("Ota", "Eva", "Jan")
    start_season(ota, 3, best=2)
    for guest, points in {ota: 100, eva: 200, jan: 150}.items():
        guest.score(points)
    play_round(ota, {ota: 180, eva: 100})
    play_round(ota, {})
    return guests


def test_members_rank_by_the_sum_of_their_best_and_the_last_round_ends_it(pub):
    ota, eva, jan = pub
    ota.score(190)
    assert table(jan.look()) == [(1, eva.tag, 300), (2, ota.tag, 280), (3, jan.tag, 150)]
    page = ota.close()
    assert table(page) == [(1, ota.tag, 370), (2, eva.tag, 300), (3, jan.tag, 150)]
    assert page.all("#season s") == ["100 (does not count)"]
    assert status(eva) == "ended"
    for shown in (page, ota.look("screen/"), ota.look("results/")):
        assert shown.one("#champion bdi") == "Ota"
    assert eva.next_round().one("#season", "data-number") == "1"
    assert ota.room.rounds.get(number=4).season is None


@pytest.mark.parametrize("way", ["leaving", "a ban", "deletion"])
def test_whoever_goes_keeps_their_row_with_no_name(pub, way):
    ota, eva, jan = pub
    ban = lambda: moderation.decide(Action.BAN, [eva.player], None, "No.")  # noqa: E731
    {"leaving": eva.leave, "a ban": ban, "deletion": eva.delete_data}[way]()
    assert table(jan.look()) == [(1, None, 300), (2, ota.tag, 280), (3, jan.tag, 150)]


def test_a_strike_moves_a_running_season_and_nothing_changes_an_ended_one(pub):
    ota, eva, jan = pub
    evas_best = ota.look("rounds/1/").one("#standings [data-rank='1']", "data-result")
    ota.act("strike", result=evas_best)
    assert ota.act("season/end", season=1, confirm=1).status == 200
    final = [(1, ota.tag, 280), (2, jan.tag, 150), (3, eva.tag, 100)]
    assert table(ota.look()) == final
    ota.act("strike", result=evas_best, struck=0)
    Guest("Nový").join(ota.code)
    start_season(ota, 2)
    assert table(ota.look("results/?season=1")) == final
    jan.merge_into(eva)
    assert table(ota.look("results/?season=1")) == [final[0], (2, eva.tag, 150), (3, None, 100)]
    assert list(faults_of_totals()) == []


def test_a_champion_who_comes_back_on_another_device_is_the_champion_again(pub):
    ota, eva, _jan = pub
    ota.close()
    new = Guest("Eva")
    new.join(ota.code, returning=1)
    assert table(ota.act("same", all=1))[0] == (1, new.tag, 300)
    assert json.loads(new.get("/me/data.json").source)["player"]["rooms"][0]["seasons"] == [
        {"number": 1, "place": 1, "total": 300, "wins": 1}
    ]
    assert eva.look().one("#join")


def test_audit_names_a_changed_table(pub):
    pub[0].close()
    SeasonPlace.objects.filter(place=1).update(total=999)
    [(_room, faults)] = faults_of_totals()
    assert faults == ["the table of season 1 does not follow from its scores"]


def test_no_leader_can_press_on_before_a_round_is_decided(pub):
    ota, eva, jan = pub
    eva.score(100)
    assert eva.next_round(confirm=1).status == 403
    ota.score(10)
    jan.score(10)
    assert eva.next_round().one("#season", "data-status") == "ended"


def test_starting_is_the_owners_asks_about_an_open_round_and_is_safe_to_send_twice():
    ota, eva = gathered("Ota", "Eva")
    ota.next_round()
    eva.play()
    assert start_season(eva, 4).status == 403
    question = start_season(ota, 4, best=3, days=7)
    assert question.status == 409
    for _twice in range(2):
        page = ota.submit(question, "main form")
    assert (page.one("#season", "data-rounds"), page.one("#room", "data-round")) == ("4", "2")
    assert start_season(ota, 4, confirm=1).status == 409
    assert eva.act("season/end", season=1, confirm=1).status == 403
    assert ota.act("season/end", season=2, confirm=1).status == 409
    assert ota.look("results/?season=2").status == 404


@pytest.mark.parametrize(
    "fields",
    [{"rounds": 1}, {"rounds": 53}, {"best": 0}, {"best": 5}, {"days": 0}, {"days": 15}, {"after": ""}],
)
def test_a_value_out_of_range_starts_nothing(fields):
    (ota,) = gathered("Ota")
    assert ota.act("season", **{"rounds": 4, "after": 0, **fields}).status == 422
    assert not Season.objects.exists()


@pytest.mark.parametrize(
    ("opened", "days", "midnights"),
    [
        ("2027-02-01 19:30", 7, ["2027-02-08", "2027-02-15"]),
        ("2027-03-22 19:30", 7, ["2027-03-29", "2027-04-05"]),
        ("2027-03-27 23:59", 1, ["2027-03-28", "2027-03-29", "2027-03-30"]),
        ("2027-10-30 00:00", 1, ["2027-10-31", "2027-11-01", "2027-11-02"]),
        ("2026-12-25 00:30", 14, ["2027-01-08", "2027-01-22"]),
    ],
)
def test_rounds_turn_at_pragues_midnights(opened, days, midnights):
    with in_prague(opened):
        ota, eva = gathered("Ota", "Eva")
        start_season(ota, 5, days=days)
    for number, midnight in enumerate(midnights, start=1):
        with in_prague(opened):
            assert closes(eva) == f"{midnight} 00:00"
            page = eva.look()
        opened = f"{midnight} 00:00"
        with in_prague(opened):
            assert eva.poll(page).one("#room", "data-round") == str(number + 1)


def test_after_a_month_with_no_visitor_the_missed_rounds_are_there_closed_and_empty():
    with in_prague("2027-02-01 19:00"):
        ota, eva = gathered("Ota", "Eva")
        start_season(ota, 10, days=7)
        eva.play()
    with in_prague("2027-03-03 12:00"):
        assert eva.get("/").one("[data-room]", "data-turn") == "yours"
        assert closes(ota) == "2027-03-08 00:00"
        assert len(ota.look("results/").all("#by-round time")) == 4
        assert places(ota.look("rounds/1/"))[0] == (1, "Eva", 0)
    with in_prague("2029-01-01 12:00"):
        assert ota.look().one("#room", "data-round") == "10"
        assert status(ota) == "ended"


def test_only_the_owner_starts_a_round_sooner_and_one_closed_early_is_followed_on_time():
    with in_prague("2027-02-01 19:00"):
        ota, eva = gathered("Ota", "Eva")
        start_season(ota, 5, days=7)
        ota.score(100)
        eva.score(90)
        assert eva.next_round().status == 403
    with in_prague("2027-02-03 19:00"):
        ota.next_round()
        assert closes(ota) == "2027-02-10 00:00"
        page = ota.close()
    with in_prague("2027-02-09 23:59"):
        assert eva.look().one("#room", "data-round-status") == "closed"
    with in_prague("2027-02-10 00:00"):
        assert ota.poll(page).one("#room", "data-round") == "3"
        assert closes(ota) == "2027-02-17 00:00"


def test_the_spreadsheet_names_each_rounds_season(pub):
    rows = [line.split(";") for line in pub[0].look("results.csv").source.splitlines()[1:]]
    assert [row[2] for row in rows] == ["1"] * 5


def test_ending_a_season_opens_no_round_and_its_champion_shows_until_the_next_is_decided(pub):
    ota, eva, jan = pub
    for guest in pub:
        guest.score(10)
    last_round = jan.look()
    for _twice in range(2):
        page = jan.submit(last_round, "#last-round-form")
    assert (page.one("#room", "data-round"), page.one("#room", "data-round-status")) == ("3", "closed")
    assert page.one("#champion bdi") == ota.look("screen/").one("#champion bdi") == "Eva"
    assert eva.next_round().one("#champion bdi") == "Eva"
    for guest in pub:
        guest.score(10)
    assert not eva.look().all("#champion")


def test_going_on_from_the_last_round_says_that_this_ends_the_season(pub):
    ota = pub[0]
    ota.score(10)
    page = ota.look()
    assert page.one("#start-round") == "End the season, and start round 4"
    assert page.one("#crown") == "End the season without waiting"
    assert "this ends the season" in ota.next_round().alert


def test_the_table_counts_a_decided_round_that_is_still_open_and_shows_the_wins_that_break_a_tie():
    ota, eva, jan = gathered("Ota", "Eva", "Jan")
    start_season(ota, 4, days=7)
    for guest, points in {ota: 100, eva: 200, jan: 150}.items():
        assert not jan.look().all("#season-table")
        guest.score(points)
    assert table(jan.look()) == [(1, eva.tag, 200), (2, jan.tag, 150), (3, ota.tag, 100)]
    play_round(ota, {ota: 201, eva: 100, jan: 150})
    assert table(jan.look()) == [(1, ota.tag, 301), (2, eva.tag, 300), (3, jan.tag, 300)]
    assert jan.look().all("#season tbody tr", "data-wins") == ["1", "1", "0"]


def test_a_season_in_which_nobody_scored_has_no_champion():
    ota, eva = gathered("Ota", "Eva")
    start_season(ota, 2)
    eva.play()
    page = ota.act("season/end", season=1, confirm=1)
    assert page.one("#season", "data-status") == "ended"
    assert not page.all("#champion")
    assert not eva.get("/").all(".crowned")


def test_a_champion_is_news_on_the_home_page_for_seven_days_whatever_follows(pub):
    ota, eva, jan = pub
    ota.close()
    play_round(ota, {ota: 1, eva: 2, jan: 3})
    with later(days=6):
        assert jan.get("/").one(".crowned") == "🏆 The champion of season 1: Eva"
    with later(days=7, minutes=1):
        assert not jan.get("/").all(".crowned")


def test_in_a_season_the_home_page_claims_no_place_by_the_tally(pub):
    line = pub[0].get("/").one("[data-room]")
    assert "Season 1" in line
    assert "You are" not in line

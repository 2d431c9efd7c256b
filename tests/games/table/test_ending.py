"""The end of a game: the points, one verdict, one gold button."""

import pytest

from games.display.coach.verdicts import Verdict
from games.domain import new_games
from games.domain.players import naming
from games.rules.position import Hold, Position
from games.rules.review import Review, Step
from tests.support.rigging import (
    entered,
    entered_at_once,
    finished_game,
    play_out,
    played_game,
    secret_number,
)
from tests.support.rooms import gathered
from tests.support.visitors import HTMX

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("others", "points", "news"),
    [
        ([], 126, None),
        ([], 260, None),
        ([100] * 4, 260, None),
        ([100] * 5, 199, None),
        ([100] * 5, 200, "The best game ever!"),
        ([300] * 2 + [100] * 5, 260, "In the day’s top three!"),
        ([300] * 9 + [100] * 4, 260, None),
        ([300] * 9 + [100] * 5, 260, "In the all-time top ten!"),
    ],
)
def test_a_place_is_praised_only_for_a_good_score_that_beat_others(visitor, others, points, news):
    crowd = naming.new_player()
    entered_at_once(finished_game(score, crowd) for score in others)
    game = finished_game(points)
    visitor.become(game.player).url = game.get_absolute_url()
    assert visitor.get(visitor.url).one(".triumph #news") == news
    visitor.enter()
    assert visitor.get(visitor.url).one(".triumph #news") == news


@pytest.mark.parametrize(
    ("earlier", "points", "news"), [(100, 200, "A personal best!"), (100, 126, None), (250, 250, None)]
)
def test_a_personal_best_is_praised_if_it_is_a_good_score(visitor, earlier, points, news):
    player = finished_game(earlier).player
    page = visitor.become(player).get(finished_game(points, player).get_absolute_url())
    assert page.one(".triumph #news") == news


def test_first_place_on_an_empty_board_is_called_what_it_is(visitor):
    game = finished_game(126)
    assert "first game on the leaderboard" in visitor.become(game.player).get(game.get_absolute_url()).text
    entered(100)
    assert "1st of all time" in visitor.get(game.get_absolute_url()).one("#standing")


@pytest.mark.parametrize(
    ("luck", "lost", "sentence"),
    [
        (40, 9.4, "Well played, and the dice were kind."),
        (0, 0, "Well played, on ordinary dice."),
        (-40, 2, "Well played, but the dice were unkind."),
        (40, 9.6, "The dice were kind, but mistakes cost 10 points."),
        (-14, 30, "The dice were ordinary, and mistakes cost 30 points."),
        (-22, 50, "The dice were unkind, and mistakes cost 50 points."),
    ],
)
def test_the_verdict_is_one_sentence(luck, lost, sentence):
    throws_away_ten = Step(Position((1, 1, 2, 2, 2, 2), 10), Hold(frozenset()))
    steps = [throws_away_ten] * round(lost / 10)
    assert Verdict(Review(steps, luck, lost, [], 0), had_hints=False).sentence == sentence


def test_the_whole_page_has_one_gold_button_the_ways_on_and_the_replay_in_a_fold(visitor):
    game = played_game()
    page = visitor.become(game.player).get(game.get_absolute_url())
    assert page.all("main .primary", "id") == ["enter"]
    assert page.all(".tools :is(a, button)", "id") == ["share", "to-review", "challenge-friend"]
    assert page.one("#summary", "data-grade") in set("12345")
    assert len(page.all("details:not([open]) #replay tbody tr")) == 20
    assert page.one("details:not([open]) #secret") == game.secret.hex()
    assert visitor.submit(page, "#challenge-form").one("#game", "data-status") == "playing"


@pytest.mark.slow
def test_the_last_move_leaves_the_replay_until_it_is_asked_for(visitor):
    visitor.start()
    page = visitor.finish()
    assert not page.all("#replay, #proof")
    replay = visitor.get(page.one("#replay-to-come", "hx-get"), headers=HTMX)
    assert len(replay.all("#replay tbody tr")) == 20
    assert replay.all("#proof")


@pytest.fixture
def lesson(monkeypatch):
    """A teacher and two pupils, whose first dice offer a figure."""
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(3))
    people = gathered("Učitel", "Anna", "Bára", kind="class")
    people[0].next_round()
    return people


def test_a_pupil_who_finishes_gets_one_thing_to_try_and_nothing_to_share(lesson):
    teacher, anna, _bara = lesson
    anna.finish_quickly()
    teacher.close()
    page = anna.get(anna.url)
    assert page.one("#summary[data-grade]").startswith("Next time: ")
    assert not page.all("#share, #slip, #challenge-friend")


def test_a_pupil_whose_game_is_cut_short_gets_one_too(lesson):
    teacher, anna, bara = lesson
    anna.play()
    anna.roll()
    bara.play()
    teacher.close()
    advice = "Next time: Take the best figure on offer, even a small one."
    assert anna.get(anna.url).one("#summary:not([data-grade])") == advice
    assert "a little faster" in bara.get(bara.url).one("#summary")


def test_the_end_in_a_room_and_on_todays_dice_has_one_gold_button():
    eva, _petr = gathered("Eva", "Petr")
    eva.next_round()
    eva.score(100)
    page = eva.get(eva.url)
    assert len(page.all("main .primary")) == len(page.all("#next-step .primary")) == 1
    eva.play_daily()
    play_out(eva.game)
    assert eva.get(eva.url).all("main .primary", "id") == ["share"]

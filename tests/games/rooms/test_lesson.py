import re
from collections import Counter, defaultdict
from random import Random

import pytest

from games.display.charts import fitted_bands
from games.domain import new_games
from games.domain.rooms import rounds
from games.domain.table import moves
from games.rules import strategy
from games.rules.figures import Figure, offers
from games.rules.opponents import Opponent
from games.rules.position import Accept, Hold, Position
from tests.support.coaching import holding
from tests.support.rigging import play_out, secret_number
from tests.support.rooms import (
    Guest,
    gathered,
)

pytestmark = pytest.mark.django_db


def play_carelessly(guest, random):
    game = rounds.play(guest.room, guest.player)
    while game.is_open:
        position = game.position
        move = strategy.best_move(position)
        if position.rolls_left and not position.accepted and random.random() < 0.3:
            move = Hold(frozenset(random.sample(range(6), random.randrange(3))))
        moves.play(game, game.move, move)
    guest.url = game.get_absolute_url()


def moments_in(records):
    """The three costliest, counted from the records with the documented names alone."""
    faced, lost = Counter(), defaultdict(float)
    for record in records:
        for roll, following in zip(record["rolls"], [*record["rolls"][1:], None], strict=True):
            if roll["figure"]:
                move = Accept(Figure(roll["figure"]["slug"]))
            elif following:
                move = Hold(frozenset(following["held"]))
            else:
                continue
            moment = "".join(map(str, sorted(roll["dice"]))), 20 - roll["number"]
            faced[moment] += 1
            lost[moment] += strategy.loss(Position(tuple(roll["dice"]), moment[1]), move)
    costly = sorted((moment for moment in faced if faced[moment] >= 3 and lost[moment]), key=lost.get)
    return [(*moment, faced[moment], pytest.approx(lost[moment], abs=1e-4)) for moment in costly[::-1][:3]]


def moments_on(page):
    marks = [node.attributes for node in page.html.css("#lesson [data-moment]")]
    return [
        (mark["data-moment"], int(mark["data-rolls-left"]), int(mark["data-faced"]), float(mark["data-lost"]))
        for mark in marks
    ]


def check_answer(moment):
    """The best move leads, the reason is about the commonest wrong move, and every player is counted."""
    moves = moment.css("[data-move]")
    worths = [float(move.attributes["data-worth"]) for move in moves]
    assert worths[0] > max(worths[1:])
    counts = [int(re.search(r"\d+|$", node.text())[0] or 0) for node in moment.css(".label, .others")]
    assert sum(counts) == int(moment.attributes["data-faced"])
    assert counts[1] == max(counts[1 : len(moves)])
    name = " ".join(moves[1].css_first(".move > span + span").text().split())
    assert f"If you {name}," in " ".join(moment.css_first(".reason").text().split())


@pytest.mark.slow
def test_the_lessons_moments_agree_with_a_count_from_the_records(secret):
    teacher, *pupils = gathered("Učitelka", *(f"Žákyně {letter}" for letter in "ABCDEFGH"), kind="class")
    teacher.next_round()
    random = Random(1)
    for pupil in pupils:
        play_carelessly(pupil, random)
    records = [pupil.record() for pupil in pupils]
    pupils[1].leave()
    page = Guest().get(f"/rooms/{teacher.code}/rounds/1/lesson/")
    assert len(moments_on(page)) == 3
    assert moments_on(page) == moments_in(records)
    assert "Žákyně" not in page.source
    for moment in page.html.css("[data-moment]"):
        check_answer(moment)
    sheet = Guest().get(f"/rooms/{teacher.code}/rounds/1/lesson/sheet/")
    assert sheet.all("#questions [data-moment]", "data-moment") == page.all("[data-moment]", "data-moment")
    assert sheet.all("#answers [data-advice]") == page.all("[data-advice]")
    assert not sheet.all("#questions [data-points], #questions [data-advice]")
    assert "Žákyně" not in sheet.source
    assert page.one("#coach-score", "data-score") == str(
        sum(turn.points for turn in Opponent.COACH.play(secret))
    )

    teacher.act("strike", result=pupils[0].look().one("#standings .own", "data-result"))
    assert moments_on(teacher.look("rounds/1/lesson/")) == moments_in(records[1:])


@pytest.mark.slow
def test_on_their_own_dice_a_lesson_still_has_the_spread_and_the_costliest_habit(monkeypatch):
    numbers = iter(range(10))
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(next(numbers)))
    teacher, *pupils = gathered("Učitelka", "Adam", "Bára", kind="class", dice="own")
    teacher.next_round()
    for pupil in pupils:
        pupil.finish_quickly()
    page = teacher.look("rounds/1/lesson/")
    assert moments_on(page) == []
    assert sum(int(count) for count in page.all("#spread li b") if count) == 2
    assert page.one("#habit h2")
    assert "their own dice" in page.one("#no-moment")
    par, luck, choices, score = (int(text.replace("−", "-")) for text in page.all("#luck dd"))
    assert par + luck + choices == score


@pytest.mark.parametrize("path", ["lesson/", "lesson/sheet/"])
def test_the_lesson_and_its_sheet_wait_for_the_round_to_close(trio, path):
    ota = trio[0]
    page = ota.look(f"rounds/1/{path}")
    assert page.status == 409
    assert "closed" in page.alert
    assert ota.look(f"rounds/2/{path}").status == 404
    ota.close()
    assert Guest().get(f"/rooms/{ota.code}/rounds/1/{path}").status == 200
    ota.act("lock", locked=1)
    assert Guest().get(f"/rooms/{ota.code}/rounds/1/{path}").status == 403


def grid_on(page):
    thrown, points = (page.all("#grid [data-thrown]", f"data-{mark}") for mark in ("thrown", "points"))
    return page.one("#grid", "data-hold"), dict(zip(thrown, map(int, points), strict=True))


def test_a_lesson_with_no_moment_says_why_and_counts_two_fives_and_two_sixes(trio):
    trio[0].close()
    page = trio[0].look("rounds/1/lesson/")
    assert "Nobody played" in page.one("#no-moment")
    hold, cells = grid_on(page)
    assert (hold, len(cells), sum(map(bool, cells.values()))) == ("5566", 36, 24)
    assert (cells["36"], cells["11"], cells["12"], cells["66"]) == (31, 24, 0, 34)
    assert "24/36 ≈ 66.7%" in page.one("#count")


def test_the_grid_is_of_a_hold_that_the_class_made(trio):
    ota = trio[0]
    game = rounds.play(ota.room, ota.player)
    held = sorted(game.dice[:4])
    moves.play(game, game.move, holding(game.dice, *held))
    play_out(game)
    ota.close()
    hold, cells = grid_on(ota.look("rounds/1/lesson/"))
    assert hold == "".join(map(str, held))
    for thrown, points in cells.items():
        assert points == max(offers((*held, *map(int, thrown))).values(), default=0)


def test_throws_add_to_those_before_and_their_share_settles_on_the_fraction(trio):
    ota = trio[0]
    ota.close()

    def figures(throws):
        return int(ota.look(f"rounds/1/lesson/?seed=7&throws={throws}").one("#trial", "data-figures"))

    assert {figures(throws + 1) - figures(throws) for throws in range(6)} == {0, 1}
    assert figures(20_000) / 20_000 == pytest.approx(24 / 36, abs=0.01)
    assert ota.look("rounds/1/lesson/?seed=7&throws=11").all("#trial .button", "value") == [
        "12",
        "21",
        "1011",
    ]
    for query in ("throws=20001", "throws=-1", "throws=x", "seed=x&throws=1"):
        refused = ota.look(f"rounds/1/lesson/?{query}")
        assert refused.status == 422
        assert refused.alert


@pytest.mark.parametrize(
    ("scores", "lows"),
    [
        ([12, 160, 171, 190, 214], [0, *range(175, 215, 5)]),
        ([0, 0, 0, 720], range(0, 800, 100)),
        ([90, 150], [0]),
    ],
)
def test_the_charts_bands_fit_the_scores(scores, lows):
    bands = fitted_bands(scores, marked=195)
    assert [band.low for band in bands] == list(lows)
    assert sum(band.players for band in bands) == len(scores)


def test_the_chart_does_not_single_out_the_lowest_score():
    scores = [189, 4, 161, 156, 96, 131, 113, 127]
    bands = fitted_bands(scores, marked=107)
    assert bands[0] == (0, 119, 3, True)
    assert bands == fitted_bands([110 if score == 4 else score for score in scores], marked=107)

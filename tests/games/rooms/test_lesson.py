from collections import Counter, defaultdict
from random import Random

import pytest

from games.domain import new_games
from games.domain.rooms import rounds
from games.domain.table import moves
from games.rules import strategy
from games.rules.coach import coach_turns
from games.rules.figures import Figure
from games.rules.position import Accept, Hold, Position
from tests.support.rigging import secret_number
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
    assert page.one("#coach-score", "data-score") == str(sum(turn.points for turn in coach_turns(secret)))

    teacher.act("strike", result=pupils[0].look().one("#standings [data-member]", "data-result"))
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
    par, luck, choices, score = map(int, page.all("#luck dd"))
    assert par + luck + choices == score


def test_the_lesson_waits_for_the_round_to_close(trio):
    ota = trio[0]
    page = ota.look("rounds/1/lesson/")
    assert page.status == 409
    assert "closed" in page.alert
    assert ota.look("rounds/2/lesson/").status == 404
    ota.close()
    assert "Nobody played" in ota.look("rounds/1/lesson/").text
    ota.act("lock", locked=1)
    assert Guest().get(f"/rooms/{ota.code}/rounds/1/lesson/").status == 403

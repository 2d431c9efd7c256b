from datetime import timedelta

import pytest
from django.core import signing
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.domain import new_games
from games.domain.players import naming
from games.domain.trainer import drills, training
from games.models import Deal, DrillAnswer, Game, Player
from games.rules import strategy
from games.rules.course import SpecialCase
from games.rules.figures import Figure
from games.rules.position import Accept, Hold, Position
from games.rules.review import steps_of
from games.web.trainer.keeping import COOKIE
from scores.domain import private_links
from tests.support.coaching import (
    answer,
    answer_rightly,
    answer_wrongly,
    drill_id,
    holding,
    play_with,
    position_on,
)
from tests.support.reading import move_told, move_told_by_rules
from tests.support.rigging import play_out, secret_number
from tests.support.visitors import Visitor


@pytest.fixture(params=["stranger", "player"])
def pupil(request, visitor):
    return visitor if request.param == "stranger" else visitor.become(naming.new_player())


@pytest.fixture
def careless_game(visitor, monkeypatch):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(0))
    visitor.start()
    return play_out(visitor.game)


def learned(visitor):
    return int(visitor.get("/train/").one("#course", "data-learned"))


def mistakes_of(game):
    mistakes = [step for step in steps_of(game.turns()) if step.is_mistake]
    return sorted(mistakes, key=lambda step: -step.loss)


def signed(key):
    return signing.Signer(salt=drills.SALT).sign(key)


def test_a_drill_has_the_tables_marks(visitor):
    page = visitor.get("/train/")
    assert len(page.all("#drill [data-die]")) == 6
    assert page.all("#drill [name=hold]", "value") == list("012345")
    assert page.all("#drill #roll")
    assert page.offers == position_on(page).offers
    assert not page.all("#verdict")


def test_an_answer_redirects_to_a_verdict_with_the_solvers_loss(visitor):
    page = visitor.get("/train/")
    verdict = answer(visitor, page, Hold())
    assert verdict.response.redirect_chain
    loss = strategy.loss(position_on(page), Hold())
    assert float(verdict.one("#verdict", "data-loss")) == pytest.approx(loss, abs=1e-6)
    assert verdict.one("#verdict [data-rule]", "data-rule") == "take_the_figure"


@pytest.mark.slow
def test_any_move_that_loses_nothing_is_right(visitor, first_roll):
    """Generál and Čísla are both worth 30 here, and the hint names only one."""
    first_roll(5, 5, 5, 5, 5, 5)
    visitor.start()
    visitor.roll()
    play_with(strategy.best_move, visitor.game)
    page = visitor.get("/train/")
    for figure in (Figure.GENERAL, Figure.CISLA):
        assert "Right!" in answer(visitor, page, Accept(figure)).one("#verdict")


def test_a_loss_too_small_to_show_is_right(visitor, monkeypatch):
    close_call = drills.Drill("223345", Position((2, 2, 3, 3, 4, 5), 3), SpecialCase.WEAK_THREES)
    monkeypatch.setattr(drills, "of_course", lambda: {close_call.key: close_call})
    page = visitor.get("/train/")
    assert "Right!" in answer(visitor, page, holding(page.dice, 3, 3, 5)).one("#verdict")
    assert learned(visitor) == 1


def test_looking_changes_nothing(pupil):
    page = pupil.get("/train/")
    pupil.get("/train/verdict/", {"drill": drill_id(page), "figure": next(iter(page.offers))})
    assert drill_id(pupil.get("/train/")) == drill_id(page)


def test_a_right_answer_counts_once_however_often_it_is_sent(pupil):
    page = pupil.get("/train/")
    answer_rightly(pupil, page)
    following = drill_id(pupil.get("/train/"))
    assert answer_rightly(pupil, page).status == 200
    assert following != drill_id(page)
    assert drill_id(pupil.get("/train/")) == following
    assert learned(pupil) == 1


def test_a_missed_drill_comes_back_after_two_others_until_it_is_right(pupil):
    missed = drill_id(pupil.get("/train/"))
    asked = []
    for respond in [answer_wrongly, answer_rightly, answer_rightly] * 2 + [answer_rightly] * 4:
        page = pupil.get("/train/")
        asked.append(drill_id(page))
        respond(pupil, page)
    assert [index for index, each in enumerate(asked) if each == missed] == [0, 3, 6]


def test_a_stranger_leaves_no_row(visitor):
    answer_rightly(visitor, visitor.get("/train/"))
    assert not Player.objects.exists()
    assert not DrillAnswer.objects.exists()


def test_a_missed_mistake_can_be_tried_again_at_once_and_leads_back_to_its_review(visitor, careless_game):
    page = visitor.get("/train/")
    verdict = answer_wrongly(visitor, page)
    assert drill_id(visitor.get(verdict.one("#retry", "href"))) == drill_id(page)
    assert f"{visitor.url}review/" in verdict.all("main a", "href")


def test_a_spoiled_cookie_keeps_what_can_be_read(visitor):
    first = next(iter(drills.of_course()))
    visitor.client.cookies[COOKIE] = f"..xx.{first}.999999.x"
    assert learned(visitor) == 1


@pytest.mark.slow
def test_the_course_can_be_finished_and_says_so_and_can_be_taken_again(pupil):
    for _ in drills.of_course():
        assert "Right!" in answer_rightly(pupil, pupil.get("/train/")).one("#verdict")
    page = pupil.get("/train/")
    assert not page.all("#drill")
    assert "You have finished the course" in page.text
    assert pupil.post("/train/restart/").all("#drill")
    assert learned(pupil) == 0


def test_the_course_is_not_finished_while_its_last_drill_is_missed(visitor):
    *others, last = drills.of_course()
    visitor.client.cookies[COOKIE] = ".".join(others)
    answer_wrongly(visitor, visitor.get("/train/"))
    assert drill_id(visitor.get("/train/")) == signed(last)


def test_a_topic_can_be_chosen_and_next_stays_in_it(visitor):
    verdict = answer_rightly(visitor, visitor.get("/train/", {"lesson": "last_roll"}))
    assert position_on(visitor.get(verdict.one("#next", "href"))).rolls_left == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"hold": range(6)}, "cannot hold all six"),
        ({"hold": [6]}, "from 0 to 5"),
        ({"hold": [1, 1]}, "named once"),
        ({"figure": "postupka"}, "do not form"),
        ({"figure": "yahtzee"}, "no such figure"),
        ({"figure": ""}, "no such figure"),
    ],
)
def test_an_illegal_move_gets_its_cause_and_counts_for_nothing(visitor, fields, cause):
    page = visitor.get("/train/")
    refused = visitor.post("/train/answer/", {"drill": drill_id(page), **fields})
    assert refused.status == 422
    assert cause in refused.alert
    assert refused.dice == page.dice
    assert not refused.all("#verdict")
    assert COOKIE not in visitor.client.cookies


def test_an_answer_to_no_drill_is_malformed(visitor):
    assert visitor.post("/train/answer/", {"hold": 0}).status == 422


def test_only_an_id_that_the_site_signed_gets_an_answer(visitor):
    first, second, *_ = drills.of_course()
    for forged in (first, signed(first).replace(first, second), signed("123456")):
        pages = [
            visitor.get("/train/", {"drill": forged}),
            visitor.get("/train/verdict/", {"drill": forged}),
            visitor.post("/train/answer/", {"drill": forged}),
        ]
        assert [page.status for page in pages] == [404] * 3
        assert all(page.alert for page in pages)
        assert not any(page.all("#drill, #verdict") for page in pages)


@pytest.mark.slow
def test_own_mistakes_come_first_from_the_costliest_and_then_the_course(visitor, careless_game):
    for mistake in mistakes_of(careless_game):
        page = visitor.get("/train/")
        assert page.dice == mistake.position.dice
        assert position_on(page).rolls_left == mistake.position.rolls_left
        answer_rightly(visitor, page)
    assert drill_id(visitor.get("/train/")) == signed(next(iter(drills.of_course())))


def test_a_missed_mistake_comes_back_when_its_game_is_no_longer_recent(visitor, careless_game, monkeypatch):
    page = visitor.get("/train/")
    answer_wrongly(visitor, page)
    monkeypatch.setattr(drills, "GAMES_DRILLED", 0)
    for _ in range(training.PAUSE):
        answer_rightly(visitor, visitor.get("/train/"))
    assert drill_id(visitor.get("/train/")) == drill_id(page)


def test_a_missed_mistake_comes_back_in_the_middle_of_a_topic(visitor, careless_game):
    missed = visitor.get("/train/")
    answer_wrongly(visitor, missed)
    page = visitor.get("/train/", {"lesson": "hold_a_pair"})
    for _ in range(training.PAUSE):
        page = visitor.get(answer_rightly(visitor, page).one("#next", "href"))
    assert drill_id(page) == drill_id(missed)


def test_try_it_again_leads_to_that_mistake_for_its_player_alone(visitor, careless_game):
    link = visitor.get(f"{visitor.url}review/").all(".retry", "href")[1]
    number = int(visitor.get(f"{visitor.url}review/").all(".mistake .heading > :first-child")[1].split()[-1])
    assert visitor.get(link).dice == careless_game.turns()[number - 1].dice
    assert Visitor().get(link).status == 404
    assert Visitor().become(naming.new_player()).get(link).status == 404


def test_a_running_game_is_never_drilled(visitor, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    visitor.start()
    visitor.roll()
    assert not visitor.get("/train/").all("#mistakes-left")
    assert visitor.get("/train/", {"drill": signed(f"{visitor.game.slug}-1")}).status == 404


def test_a_game_that_a_merge_set_aside_is_not_coached_while_its_deal_is_open(visitor, careless_game):
    closes_at = timezone.now() + timedelta(hours=1)
    deal = Deal.objects.create(day=timezone.localdate(), secret=careless_game.secret, closes_at=closes_at)
    Game.objects.update(deal=deal, mode="daily")
    link = f"/train/?drill={drill_id(visitor.get('/train/'))}"
    assert visitor.get(link).status == 200
    assert visitor.get(f"{visitor.url}review/").status == 200
    Game.objects.update(counts=False)
    assert visitor.get(f"{visitor.url}review/").status == 404
    assert visitor.get(link).status == 404
    assert not visitor.get("/train/").all("#mistakes-left")


def test_merging_keeps_the_answers_of_both_and_the_later_of_two(db):
    source, target = naming.new_player(), naming.new_player()
    first, second, third, *_ = drills.of_course()
    training.record(target, {first: False, second: True})
    training.record(source, {first: True, third: False})
    link = f"/link/{private_links.make(target)}/"
    Visitor().become(source).post(link, {"history": "merge"})
    assert training.answers_of(target) == {second: True, first: True, third: False}


def test_the_download_has_the_answers_and_deletion_removes_them(visitor):
    player = naming.new_player()
    visitor.become(player)
    answer_rightly(visitor, visitor.get("/train/"))
    assert '"is_right": true' in visitor.get("/me/data.json").source
    visitor.post("/me/delete/", {"confirm": player.tag})
    assert not DrillAnswer.objects.exists()


def test_the_trainers_queries_do_not_grow_with_the_missed_mistakes(visitor, careless_game, monkeypatch):
    def queries_after_missing(games):
        missed = [drills.of_mistake(game, step).key for game in games for step in mistakes_of(game)]
        training.record(careless_game.player, dict.fromkeys(missed, False))
        with CaptureQueriesContext(connection) as queries:
            assert visitor.get("/train/").one("#mistakes-left") == str(len(missed))
        return len(queries)

    monkeypatch.setattr(drills, "GAMES_DRILLED", 0)
    few = queries_after_missing([careless_game])
    visitor.start()
    assert queries_after_missing([careless_game, play_out(visitor.game)]) == few


def test_a_drills_address_can_name_its_ticked_dice(visitor):
    drill = drill_id(visitor.get("/train/"))
    assert visitor.get("/train/", {"drill": drill, "hold": [1, 4]}).all("[name=hold][checked]", "value") == [
        "1",
        "4",
    ]
    assert not visitor.get("/train/", {"drill": drill, "hold": "x"}).all("[name=hold][checked]")


@pytest.mark.slow
def test_the_words_alone_give_the_right_move_in_every_position_of_the_course(visitor):
    """The reader follows the words beside the drill, and then those of the verdict on a wrong answer."""
    for drill in drills.of_course().values():
        page = visitor.get("/train/", {"drill": drill.signed_id})
        position = position_on(page)
        assert strategy.loss(position, move_told_by_rules(page.one(".topic"), position)) == 0
        told = visitor.get("/train/verdict/", {"drill": drill.signed_id}).one("[data-advice]")
        assert strategy.loss(position, move_told(told, position)) == 0


def test_learn_leads_with_the_next_step_for_this_player(visitor, monkeypatch):
    def next_step():
        return visitor.get("/learn/").one("#next-step", "data-step")

    assert next_step() == "practice"
    page = visitor.get("/learn/")
    assert page.one("#next-step [name=mode]", "value") == "practice"
    assert {"/train/", "/strategy/"} <= set(page.all("main a", "href"))
    answer_rightly(visitor, visitor.get("/train/"))
    assert next_step() == "course"

    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(0))
    visitor.start()
    player = play_out(visitor.game).player
    assert next_step() == "mistakes"
    training.record(player, {drill.key: True for drill in drills.recent_mistakes(player)})
    assert next_step() == "course"
    training.record(player, dict.fromkeys(drills.of_course(), True))
    assert next_step() == "play"

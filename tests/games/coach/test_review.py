"""The review: one thing to do better, mistakes by their kind, and whole points."""

import pytest

from games.display.coach.mistakes import kinds_of_mistakes
from games.display.points import whole_shares
from games.domain import new_games
from games.rules import thumb
from games.rules.figures import Figure
from games.rules.position import Accept, Position
from games.rules.review import Step
from tests.support.coaching import answer_wrongly, holding, position_on
from tests.support.rigging import play_out, secret_number
from tests.support.visitors import Visitor


@pytest.fixture
def review(visitor, monkeypatch):
    """Of a game in which nothing was held."""

    def open_one(seed=0):
        monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(seed))
        visitor.start()
        play_out(visitor.game)
        return visitor.get(f"{visitor.url}review/")

    return open_one


def numbers(page, selector):
    return [int(text.lstrip("−")) for text in page.all(selector)]


@pytest.mark.parametrize("seed", range(4))
def test_its_whole_points_add_up(visitor, review, seed):
    page = review(seed)
    exact_par, exact_luck, exact_lost = (
        float(page.one("#review", f"data-{name}")) for name in ("par", "luck", "lost")
    )
    assert exact_par + exact_luck - exact_lost == pytest.approx(visitor.game.score, abs=1e-5)
    par, luck, lost, score = numbers(page, ".sum b")
    sign = -1 if page.one(".sum i") == "−" else 1
    assert par + sign * luck - lost == score == visitor.game.score
    assert lost == round(exact_lost)
    assert f"mistakes cost {lost} points" in page.one(".headline")
    kinds = numbers(page, ".kind summary .loss")
    assert kinds == sorted(kinds, reverse=True)
    assert sum(kinds) == sum(numbers(page, ".mistake .loss")) == lost


def test_shares_go_to_the_largest_remainders():
    assert whole_shares([2.4, 1.45, 0.3], 4) == [2, 2, 0]


def test_it_leads_with_one_thing_and_names_each_kind_once(review):
    page = review()
    titles = [page.one("#next-time h2"), *page.all(".kind summary")]
    assert len(set(titles)) == len(titles) <= len(page.all(".mistake"))
    assert page.text.count(page.one("#next-time > p")) == 1
    assert page.all("main .primary", "id") == ["put-right"]


def test_each_mistake_has_the_odds_of_both_moves(review):
    page = review()
    fresh_dice = pytest.approx((46_656 - 27_000) / 46_656, abs=1e-6)
    mistakes = len(page.all(".mistake"))
    assert [float(chance) for chance in page.all(".made .odds", "data-chance")] == [fresh_dice] * mistakes
    assert len(page.all(".best .odds")) == mistakes > 3


def test_the_gold_button_opens_that_habit_and_a_miss_is_tried_again_at_once(visitor, review):
    page = review()
    drill = visitor.get(page.one("#put-right", "href"))
    assert thumb.rule_for(position_on(drill)).name.lower() == page.one("#next-time", "data-rule")
    verdict = answer_wrongly(visitor, drill)
    assert position_on(visitor.get(verdict.one("#retry", "href"))) == position_on(drill)
    for each in (drill, verdict):
        assert f"{visitor.url}review/" in each.all("main a", "href")


def test_only_its_own_player_is_offered_the_trainer(visitor, review):
    assert review().all(".retry")
    assert not Visitor().get(f"{visitor.url}review/").all(".retry, #put-right, #enter")


def test_a_score_that_beats_next_to_nothing_is_not_told_so(visitor, review):
    assert "perfectly played" in review(1).text
    page = review(3)
    assert visitor.game.score < 119  # The lowest hundredth of perfect games.
    assert "perfectly played" not in page.text


def test_a_mistake_on_the_last_roll_is_promised_no_fresh_dice():
    (kind,) = kinds_of_mistakes([Step(Position((3, 3, 3, 3, 5, 5), 0), Accept(Figure.CISLA))])
    assert kind.points == 10
    assert "next roll" not in f"{kind.example.advice.text} {kind.mistakes[0].words}"


def test_holding_too_much_is_a_kind_of_its_own():
    dice = (6, 6, 5, 4, 3, 1)
    (kind,) = kinds_of_mistakes([Step(Position(dice, 10), holding(dice, 6, 6, 5, 4, 3))])
    assert kind.title == "Hold no spare dice"


def test_a_kind_says_no_sentence_twice():
    dice, others = (1, 1, 2, 3, 4, 5), (1, 1, 4, 4, 6, 2)
    steps = [
        Step(Position(dice, 10), holding(dice, 1, 1)),
        Step(Position(others, 9), holding(others, 1, 1, 4, 4)),
    ]
    (kind,) = kinds_of_mistakes(steps)
    assert " ".join(words for mistake in kind.mistakes for words in mistake.words).count("less often") == 1

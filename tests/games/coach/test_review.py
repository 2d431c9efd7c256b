"""The review: one thing to do better, mistakes by their kind, and points that add up."""

from decimal import Decimal

import pytest
from django.utils import translation

from games.display.coach.mistakes import kinds_of_mistakes
from games.display.coach.verdicts import Verdict
from games.domain import new_games
from games.rules import strategy, thumb
from games.rules.position import Position
from games.rules.review import Review, Step
from tests.support.coaching import answer_wrongly, holding, pair_holder, playing_by, position_on
from tests.support.reading import move_told_by_rules
from tests.support.rigging import play_out, secret_number
from tests.support.rooms import Guest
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


def tenths(node, selector):
    return [Decimal(each.text().lstrip("−≈ ")) for each in node.css(selector)]


@pytest.mark.parametrize("seed", range(4))
def test_its_points_add_up(visitor, review, seed):
    page = review(seed)
    exact_par, exact_luck, exact_lost = (
        float(page.one("#review", f"data-{name}")) for name in ("par", "luck", "lost")
    )
    assert exact_par + exact_luck - exact_lost == pytest.approx(visitor.game.score, abs=1e-5)
    par, luck, lost, score = tenths(page.html, ".sum b")
    sign = -1 if page.one(".sum i") == "−" else 1
    assert par + sign * luck - lost == score == visitor.game.score
    assert lost == sum(tenths(page.html, ".mistake .loss"))
    assert float(lost) == pytest.approx(exact_lost, abs=0.1 * len(page.all(".mistake")))
    assert f"mistakes cost {lost} points" in page.one(".headline")


@pytest.mark.parametrize(("held", "price"), [((4, 4), "1.3"), ((1, 1, 4, 4), "3.2")])
def test_a_games_only_mistake_has_the_same_price_in_the_verdict(held, price):
    position = Position((1, 1, 3, 4, 4, 6), 12)
    step = Step(position, holding(position.dice, *held))
    with translation.override("en"):
        verdict = Verdict(Review([step], 0, step.loss, [], 0), had_hints=True)
        assert verdict.sentence.endswith(f"Mistakes cost {price} points.")


def test_a_mistake_has_one_price_which_is_the_difference_of_its_two_worths(review):
    page = review()
    kinds = page.html.css(".kind")
    prices = [tenths(kind, "summary .loss")[0] for kind in kinds]
    assert prices == sorted(prices, reverse=True)
    assert prices == [sum(tenths(kind, ".mistake .loss")) for kind in kinds]
    for mistake in page.html.css(".mistake"):
        best, played = tenths(mistake, ".worth b")
        assert tenths(mistake, ".loss") == [best - played]
    assert page.all("#next-time .worth") == page.all(".mistake .worth")[:2]


def test_it_leads_with_one_thing_and_names_each_kind_once(review):
    page = review()
    rules = page.all(".kind", "data-rule")
    assert len(set(rules)) == len(rules) <= len(page.all(".mistake"))
    assert page.one("#next-time", "data-rule") == rules[0]
    assert page.all("main .primary", "id") == ["put-right"]


def test_a_kinds_title_gives_the_whole_best_move_in_each_of_its_mistakes():
    choose = playing_by(pair_holder)
    positions = [Position(hand, rolls_left) for hand in strategy.HANDS for rolls_left in (1, 10)]
    with translation.override("en"):
        kinds = kinds_of_mistakes([Step(position, choose(position)) for position in positions])
        titles = {kind.advice.title: kind.steps for kind in kinds}
    assert not any(step.rules for step in titles.pop("Watch for exceptions to the rules of thumb"))
    assert len(titles) == 3
    for title, steps in titles.items():
        assert [move_told_by_rules(title, step.position) for step in steps] == [step.best for step in steps]


def test_each_mistake_has_the_odds_of_both_moves(review):
    page = review()
    fresh_dice = pytest.approx((46_656 - 27_000) / 46_656, abs=1e-6)
    mistakes = len(page.all(".mistake"))
    played = page.all(".mistake [data-move]:not([data-best])", "data-chance")
    assert [float(chance) for chance in played] == [fresh_dice] * mistakes
    assert len(page.all(".mistake [data-best][data-usual-points]")) == mistakes > 3


def test_the_gold_button_opens_that_habit_and_a_miss_is_tried_again_at_once(visitor, review):
    page = review()
    drill = visitor.get(page.one("#put-right", "href"))
    assert thumb.rules_for(position_on(drill))[-1].name.lower() == page.one("#next-time", "data-rule")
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


def test_the_review_of_todays_dice_does_not_offer_to_play_again(db):
    guest = Guest()
    guest.play_daily()
    play_out(guest.game)
    page = guest.get(f"{guest.url}review/")
    assert page.one("#back-to-daily", "href") == "/daily/"
    assert not page.all("#again")

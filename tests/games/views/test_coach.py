from decimal import Decimal

import pytest

from games.domain import moves
from tests.support.rigging import secret_number
from tests.support.visitors import Visitor


def follow_hints(visitor):
    while visitor.page.all("[data-hint]"):
        verb, _, what = visitor.page.one("[data-hint]", "data-hint").partition(":")
        if verb == "accept":
            page = visitor.accept(what)
        else:
            page = visitor.roll(*what.split(",")) if what else visitor.roll()
        assert "cost nothing" in page.one("#verdict")


def marks(page):
    return [float(page.one("#review", f"data-{name}")) for name in ("par", "luck", "lost")]


def test_following_the_hints_is_a_faultless_game(visitor):
    visitor.start(mode="practice")
    follow_hints(visitor)
    page = visitor.get(f"{visitor.url}review/")
    par, _luck, lost = marks(page)
    assert par == 195.213491
    assert lost == 0
    assert "A faultless game" in page.text


def test_the_hint_is_folded_away_and_a_poor_move_is_told_its_cost(visitor, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    assert visitor.start(mode="practice").one("details:not([open])[data-hint]", "data-hint") == "accept:pokr"
    assert "cost 10.00 points" in visitor.accept("cisla").one("#verdict")
    assert visitor.page.one("[data-hint]", "data-hint") == "hold:"


def test_a_practice_game_is_never_entered_or_counted(visitor):
    visitor.start(mode="practice")
    assert not visitor.finish().all("#enter")
    assert visitor.enter().status == 422
    assert visitor.player.games_started == 0


def test_a_ranked_game_gives_no_hint_and_no_review_before_it_ends(visitor):
    visitor.start(mode="practice")
    pages = [visitor.start(), visitor.roll(mode="practice"), visitor.get(visitor.url, {"mode": "practice"})]
    review = visitor.get(f"{visitor.url}review/")
    pages.append(review)
    assert review.status == 404
    assert not any(page.all("[data-hint], #verdict, #review") for page in pages)


@pytest.mark.parametrize("seed", range(4))
def test_the_reviews_rounded_figures_add_up(visitor, monkeypatch, seed):
    monkeypatch.setattr(moves, "new_secret", lambda: secret_number(seed))
    visitor.start()
    score = visitor.finish().state[2]
    page = Visitor("cs").get(f"{visitor.url}review/")
    par, luck, lost = marks(page)
    assert par + luck - lost == pytest.approx(score, abs=1e-5)

    def numbers(selector):
        return [Decimal(text.replace(",", ".").replace("−", "")) for text in page.all(selector)]

    par, luck_size, shown_lost, total = numbers(".sum b")
    assert par + luck_size.copy_sign(Decimal(luck)) - shown_lost == score
    assert total == score
    assert sum(numbers("details .loss")) == shown_lost
    assert shown_lost == round(Decimal(lost), 2)
    assert numbers("section .loss") == sorted(numbers("details .loss"), reverse=True)[:3]

import pytest

from games.domain import new_games
from games.domain.rooms import rounds
from games.domain.table import moves
from games.rules import review, strategy
from games.rules.dice import throw
from games.rules.forks import decisive, forks
from games.rules.opponents import Opponent
from tests.support.rigging import secret_number, turns_played
from tests.support.rooms import Guest, gathered

pytestmark = pytest.mark.django_db


def play_perfectly(guest):
    game = rounds.play(guest.room, guest.player)
    while game.is_open:
        moves.play(game, game.move, strategy.best_move(game.position))
    guest.url = game.get_absolute_url()
    return game


def first_difference(one, other):
    """The first roll after which the two made different moves."""
    for number in range(1, 21):
        taken = one[number - 1].figure, other[number - 1].figure
        if taken[0] != taken[1] or (number < 20 and one[number].held != other[number].held):
            return number
    return None


def test_the_results_give_each_players_losses_the_best_played_and_the_coach(trio, secret):
    _ota, eva, jan = trio
    perfect = play_perfectly(eva)
    careless = jan.finish_quickly()
    page = jan.look("rounds/1/")
    lost = dict(zip(page.all("#standings [data-member]", "data-nickname"), page.all(".lost"), strict=True))
    assert lost == {"Eva": "0.0", "Jan": f"{review.lost(careless.turns()):.1f}"}
    assert page.one("#best-played bdi") == "Eva"
    assert page.one("#coach-score", "data-score") == str(perfect.score)
    assert page.one("#headline bdi") == ("Eva" if perfect.score > careless.score else "Jan")


def test_a_game_that_was_cut_short_is_never_the_best_played(trio):
    ota, eva, jan = trio
    eva.play()
    jan.finish_quickly()
    ota.close()
    assert ota.look("rounds/1/").all("#best-played bdi") == ["Jan"]


def test_two_games_side_by_side_show_where_they_first_parted(trio):
    _ota, eva, jan = trio
    perfect = play_perfectly(eva)
    careless = jan.finish_quickly()
    page = jan.get(jan.look("rounds/1/").one("#side-by-side", "href"))
    assert page.one("#fork", "data-roll") == str(first_difference(perfect.turns(), careless.turns()))
    assert page.all("#fork .explanation")
    assert len(page.all("#sides tbody tr")) == 20


def test_games_on_different_dice_have_no_fork_and_no_coach(trio, monkeypatch):
    ota, eva, _jan = trio
    first = eva.finish_quickly()
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(8))
    ota.next_round(confirm=1)
    second = eva.finish_quickly()
    page = eva.get("/compare/", {"game": first.slug, "against": second.slug})
    assert "different dice" in page.one("#fork")
    assert page.one("#coach-score") is None


def test_a_running_game_cannot_be_laid_beside_the_coachs(db):
    eva = Guest()
    eva.start()
    assert eva.get("/compare/", {"game": eva.game.slug, "against": "coach"}).status == 404


@pytest.mark.parametrize("seed", range(5))
def test_the_swings_of_all_forks_add_up_to_the_lead(seed):
    secret = secret_number(seed)
    coach, careless = Opponent.COACH.play(secret), turns_played(secret)
    lead = sum(turn.points for turn in coach) - sum(turn.points for turn in careless)
    found = forks(coach, careless)
    assert sum(fork.swing for fork in found) == lead
    assert found[0].number == first_difference(coach, careless)
    assert found[0].one.position.dice == throw(secret, found[0].number)
    assert decisive(found, lead).swing * lead > 0


def test_a_name_written_right_to_left_stays_before_its_score_in_the_picker():
    eva, sarah = gathered("Eva", "שרה")
    eva.next_round()
    eva.finish_quickly()
    game = sarah.finish_quickly()
    options = eva.look("rounds/1/").html.css(f"#picker [value='{game.slug}']")
    assert [option.text().strip() for option in options] == [f"\u2068שרה\u2069 ({game.score})"] * 2

import pytest
from playwright.sync_api import expect

from games.domain.table import moves
from games.models import Game, Roll
from games.rules.dice import throw
from tests.support.rigging import played_game, secret_number
from tests.support.rooms import gathered

pytestmark = pytest.mark.slow


def test_the_browser_checks_the_dice_and_fails_on_a_changed_die(tab):
    game = played_game()
    tab.page.goto(game.get_absolute_url())
    tab.page.click("#roll-by-roll summary")
    tab.page.click("text=Check these dice")
    expect(tab.page.locator("#checks [data-holds=true]")).to_have_count(21)
    expect(tab.page.locator("[data-verdict=unwitnessed]")).to_be_visible()
    roll = Roll.objects.get(number=7)
    Roll.objects.filter(number=7).update(dice=(roll.dice[0] % 6 + 1, *roll.dice[1:]))
    tab.page.click("text=Check these dice")
    expect(tab.page.locator("[data-verdict=fails]")).to_be_visible()
    expect(tab.page.locator("#checks [data-holds=false]")).to_contain_text("Roll no. 7")


def test_the_check_fails_if_the_secret_was_swapped_after_its_seal_was_shown(tab):
    tab.start()
    game = Game.objects.get()
    game.secret = secret_number(1)
    game.dice = throw(game.secret, 1)
    game.save()
    Roll.objects.update(dice=game.dice)
    tab.page.reload()
    moves.give_up(game)
    tab.page.reload()
    tab.page.click("#roll-by-roll summary")
    tab.page.click("text=Check these dice")
    expect(tab.page.locator("#checks [data-holds=false]")).to_contain_text("Seal")


def test_without_webcrypto_the_check_points_to_the_recipe(tab):
    tab.page.add_init_script("Object.defineProperty(crypto, 'subtle', {value: undefined})")
    tab.page.goto(played_game().get_absolute_url())
    tab.page.click("#roll-by-roll summary")
    tab.page.click("text=Check these dice")
    expect(tab.page.locator("[data-verdict=unable] a")).to_be_visible()


def test_an_open_fold_gets_the_secret_when_the_round_closes(tab):
    eva, _petr = gathered("Eva", "Petr")
    eva.next_round()
    game = eva.finish_quickly()
    tab.become(eva.player).page.goto(eva.url)
    tab.page.click("#roll-by-roll summary")
    tab.page.locator("#sealed").scroll_into_view_if_needed()
    eva.close()
    expect(tab.page.locator("#secret")).to_have_text(game.secret.hex())
    tab.page.click("#check-dice")
    expect(tab.page.locator("#checks [data-holds=true]")).to_have_count(21)

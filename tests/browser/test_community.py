"""Boards, moderation, private links, sharing and checking, as people meet them."""

from playwright.sync_api import expect

from games.domain import moves, players
from games.models import Game, Roll
from games.rules.dice import throw
from tests.support.rigging import entered, greedy, secret_number


def finished_game():
    game, _ = moves.start(players.new_player(), "Žofie")
    while game.is_open:
        moves.play(game, game.move, greedy(game.position))
    return game


def test_a_report_is_hidden_from_the_queue_and_that_is_undone_from_the_log(open_tab, moderator):
    def act(action):
        admin.check(".action-select")
        admin.select_option("[name=action]", action)
        admin.click("[name=index]")
        admin.fill("[name=reason]", "Looked into it")
        admin.click("text=Confirm")
        expect(admin.locator(".messagelist")).to_contain_text("1 decision was logged")
        visitor.goto("/scores/")

    entered(200, nickname="Rude")
    visitor, admin = open_tab().page, open_tab().page
    visitor.goto("/scores/")
    for target in (
        "tr time",
        "text=Report this entry",
        "text=The nickname is offensive",
        "text=Send the report",
    ):
        visitor.click(target)
    expect(visitor.locator("[role=status]")).to_contain_text("Thank you")
    admin.goto("/admin/")
    admin.fill("[name=username]", "moderator")
    admin.fill("[name=password]", "a long password")
    admin.click("[type=submit]")
    admin.click("text=1 entry waits in the queue")
    act("hide_entries")
    assert (visitor.locator("[data-rank]").count(), admin.locator(".action-select").count()) == (0, 0)
    admin.click("text=Moderation log")
    admin.wait_for_url("**/decision/")
    act("undo_decisions")
    assert visitor.locator("[data-nickname=Rude]").count() == 1


def test_a_private_link_brings_the_history_to_a_second_browser_and_both_play_on(open_tab):
    phone, laptop = open_tab(phone=True).become(entered(222).player).start(), open_tab()
    game = phone.page.url
    phone.page.goto("/me/")
    phone.page.click("text=Your private link")
    phone.page.click("text=Make my link")
    expect(phone.page.locator(".qr svg")).to_be_visible()
    laptop.page.goto(phone.page.inner_text("#private-link"))
    laptop.page.click("text=Use this link here")
    expect(laptop.page.locator(".stats")).to_contain_text("222")
    for tab, rolls_left in ((laptop, "18"), (phone, "17")):
        tab.page.goto(game)
        tab.click("#roll")
        assert tab.mark("rolls-left") == rolls_left


def test_a_board_refreshes_itself_but_not_under_the_focus(tab):
    entered(100)
    tab.page.clock.install()
    tab.page.goto("/")
    tab.page.focus("#nickname")
    entered(200)
    tab.page.clock.run_for(31_000)
    expect(tab.page.locator("[data-rank]")).to_have_count(2)
    expect(tab.page.locator("#nickname")).to_be_focused()
    tab.page.focus("tr a")
    asked = len(tab.requests)
    tab.page.clock.run_for(61_000)
    expect(tab.page.locator("tr a").first).to_be_focused()
    assert len(tab.requests) == asked


def test_the_browser_checks_the_dice_and_fails_on_a_changed_die(tab):
    game = finished_game()
    tab.page.goto(game.get_absolute_url())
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
    tab.page.click("text=Check these dice")
    expect(tab.page.locator("#checks [data-holds=false]")).to_contain_text("Seal")


def test_without_webcrypto_the_check_points_to_the_recipe(tab):
    tab.page.add_init_script("Object.defineProperty(crypto, 'subtle', {value: undefined})")
    tab.page.goto(finished_game().get_absolute_url())
    tab.page.click("text=Check these dice")
    expect(tab.page.locator("[data-verdict=unable] a")).to_be_visible()


def test_sharing_uses_the_share_sheet_or_else_copies(open_tab, live_server):
    game = finished_game()
    text, url = f"Žofie: {game.score} points in Kostky", f"{live_server.url}{game.get_absolute_url()}?lang=en"
    page = open_tab(permissions=["clipboard-read", "clipboard-write"]).page
    page.goto(game.get_absolute_url())
    page.evaluate("() => { navigator.share = async (what) => (window.shared = what) }")
    page.click("#share")
    assert page.evaluate("window.shared") == {"text": text, "url": url}
    page.evaluate("() => { navigator.share = undefined }")
    page.click("#share")
    expect(page.locator("#share")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"{text} {url}"

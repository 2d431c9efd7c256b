"""Takes the README's pictures. `make screenshot` runs it; `make test` does not."""

from games.domain import new_games
from games.domain.table import moves
from games.rules import strategy
from games.rules.opponents import Opponent
from tests.support.rigging import entered, greedy, played_game, secret_number
from tests.support.rooms import gathered


def test_take_the_screenshot(open_tab, monkeypatch, settings):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(3))
    for points, nickname in [
        (271, "Šestka"),
        (248, "🎲 král"),
        (236, "Generál"),
        (219, "Vrhcáb"),
        (204, "Smolař"),
    ]:
        entered(points, nickname=nickname)
    player = played_game().player
    player.ladder = {"sixes": {"run": 2}}
    player.save()
    game, _is_new = moves.start(player, "Kostkář", opponent=Opponent.SIXES)
    while not (game.rolls_left < 12 and game.held and len(game.position.offers) == 3):
        moves.play(game, game.move, strategy.best_move(game.position))
    screens = {
        "table.png": {"viewport": {"width": 1280, "height": 720}, "device_scale_factor": 1.25},
        "phone.png": {"viewport": {"width": 390, "height": 760}, "phone": True},
    }
    for name, screen in screens.items():
        page = open_tab(**screen).become(player).page
        page.goto(game.get_absolute_url())
        page.screenshot(path=settings.BASE_DIR / "docs" / name, animations="disabled")


def test_take_the_picture_of_a_room(open_tab, monkeypatch, settings):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(3))
    settings.KOSTKY_SITE_URL = "https://example.org"
    owner, *guests = gathered("Kostkář", "Šestka", "🎲 král", "Generál", "Smolař", name="7.B", kind="class")
    owner.next_round(minutes=10)
    ways_to_play = [strategy.best_move, greedy, strategy.best_move, greedy]
    for guest, choose, rolls_left in zip(guests, ways_to_play, (0, 0, 6, 11), strict=True):
        guest.play()
        game = guest.game
        while game.is_open and game.rolls_left >= rolls_left:
            moves.play(game, game.move, choose(game.position))
    tab = open_tab(viewport={"width": 1280, "height": 720}, device_scale_factor=1.25).become(owner.player)
    tab.page.goto(f"/rooms/{owner.code}/screen/")
    tab.page.screenshot(path=settings.BASE_DIR / "docs" / "room.png", animations="disabled")

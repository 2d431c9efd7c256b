"""Takes the README's picture. `make screenshot` runs it; `make test` does not."""

from games.domain import moves
from games.models import Game
from games.rules import strategy
from tests.support.rigging import entered, secret_number


def test_take_the_screenshot(open_tab, monkeypatch, settings):
    monkeypatch.setattr(moves, "new_secret", lambda: secret_number(3))
    for points, nickname in [
        (271, "Šestka"),
        (248, "🎲 král"),
        (236, "Generál"),
        (219, "Vrhcáb"),
        (204, "Smolař"),
    ]:
        entered(points, nickname=nickname)
    tab = open_tab(viewport={"width": 1060, "height": 600}, device_scale_factor=1.5).start("Kostkář")
    game = Game.objects.get(status="playing")
    while not (game.rolls_left < 12 and game.held and len(game.position.offers) == 3):
        moves.play(game, game.move, strategy.best_move(game.position))
    tab.page.reload()
    tab.page.screenshot(path=settings.BASE_DIR / "docs" / "table.png", animations="disabled")

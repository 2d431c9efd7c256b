"""A game's secret shows when the game has ended, and never before."""

from django.urls import reverse

from games.domain import new_games
from tests.support.visitors import HTMX

GAMES_PAGES = {"game": 200, "record": 200, "replay": 200, "verdict": 200, "review": 404, "report": 404}


def test_nothing_shows_the_secret_of_a_running_game(visitor, admin_user, monkeypatch, caplog):
    secret = b"0123456789abcdefghijklmnopqrstuv"
    monkeypatch.setattr(new_games, "new_secret", lambda: secret)
    pages = [visitor.start(), visitor.roll(0), visitor.roll(9), visitor.roll(move=0), visitor.enter()]
    assert [page.status for page in pages] == [200, 200, 422, 409, 422]
    visitor.client.force_login(admin_user, "django.contrib.auth.backends.ModelBackend")
    game = visitor.game
    statuses = {
        reverse(name): 200 for name in ("home", "me", "download", "fairness", "admin:games_game_changelist")
    }
    statuses[reverse("admin:games_game_change", args=[game.pk])] = 200
    statuses[reverse("admin:games_player_change", args=[game.player_id])] = 200
    statuses |= {reverse(name, args=[game.slug]): status for name, status in GAMES_PAGES.items()}
    for url, status in statuses.items():
        pages.append(visitor.get(url))
        assert pages[-1].status == status, url
    pages.append(visitor.get(reverse("replay", args=[game.slug]), headers=HTMX))
    everything = caplog.text + "".join(page.source + str(page.response.headers) for page in pages)
    assert game.commitment in everything
    assert secret.hex() not in everything
    assert secret.decode() not in everything
    assert visitor.get(reverse("admin:games_game_changelist"), {"secret__gt": "0"}).status == 400

"""A game's secret shows when the game has ended, and never before."""

from games.domain import new_games


def test_nothing_shows_the_secret_of_a_running_game(visitor, admin_user, monkeypatch, caplog):
    secret = b"0123456789abcdefghijklmnopqrstuv"
    monkeypatch.setattr(new_games, "new_secret", lambda: secret)
    pages = [visitor.start(), visitor.roll(0), visitor.roll(9), visitor.roll(move=0), visitor.enter()]
    visitor.client.force_login(admin_user, "django.contrib.auth.backends.ModelBackend")
    game = visitor.game
    urls = ["/", "/me/", "/me/data.json", "/admin/games/game/", f"/admin/games/game/{game.pk}/change/"]
    urls += [f"/admin/games/player/{game.player_id}/change/"]
    urls += [
        visitor.url + route for route in ("", "record.json", "review/", "replay/", "verdict/", "report/")
    ]
    pages += [visitor.get(url) for url in urls]
    pages.append(visitor.get(f"{visitor.url}replay/", headers={"HX-Request": "true"}))
    everything = caplog.text + "".join(page.source + str(page.response.headers) for page in pages)
    assert game.commitment in everything
    assert secret.hex() not in everything
    assert secret.decode() not in everything
    assert visitor.get("/admin/games/game/", {"secret__gt": "0"}).status == 400

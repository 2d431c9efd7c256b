from games.models import Browser, Player
from games.web.players import cookies
from tests.support.visitors import Visitor


def test_a_visitor_who_only_reads_creates_no_row(visitor):
    for url in ("/", "/scores/", "/rules/", "/me/", "/privacy/"):
        assert visitor.get(url).status == 200
    assert not Player.objects.exists()


def test_the_cookie_is_long_lived_renewed_and_stored_only_as_a_hash(pokr):
    cookie = pokr.roll().response.cookies[cookies.COOKIE]
    assert cookie["httponly"] is True
    assert cookie["max-age"] == 400 * 24 * 3600
    assert len(cookie.value) == 32
    assert cookie.value not in str(Browser.objects.values())


def test_a_game_outlives_a_new_secret_key_and_an_admin_log_out(pokr, settings, admin_user):
    pokr.client.force_login(admin_user, "django.contrib.auth.backends.ModelBackend")
    pokr.post("/admin/logout/")
    settings.SECRET_KEY = "another key"
    assert pokr.roll().state == ("playing", 18, 0)


def test_blocked_cookies_are_explained(db):
    page = Visitor(enforce_csrf_checks=True).start()
    assert page.status == 403
    assert "needs cookies" in page.alert

import pytest
from django.contrib.auth.models import User
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from kostky_site import branding
from kostky_site.models import Branding
from tests.support.visitors import Visitor

FORM = "/admin/kostky_site/branding/1/change/"
NAME = 'Klub "U <b>Kostky</b>"'


@pytest.fixture(autouse=True)
def nothing_remembered(monkeypatch):
    monkeypatch.setattr(branding, "_last_read", Branding())


@pytest.fixture
def admin(db):
    browser = Visitor()
    browser.client.force_login(
        User.objects.create_superuser("root"), "django.contrib.auth.backends.ModelBackend"
    )
    return browser


def test_a_new_site_is_called_kostky_and_has_no_notice(visitor):
    home = visitor.get("/")
    assert home.one("title").endswith("· Kostky")
    assert home.one("#notice") is None


def test_the_name_that_an_admin_saves_shows_everywhere_as_typed(admin, visitor):
    assert admin.get("/admin/kostky_site/branding/").one("#id_own_name", "name")
    admin.post(FORM, {"own_name": f" {NAME}\u202e"})
    home = visitor.get("/")
    assert home.one("title").endswith(f"· {NAME}")
    assert home.one("h1") == NAME
    assert home.one(".brand") == NAME
    assert visitor.client.get(home.one("link[rel=manifest]", "href")).json()["name"] == NAME
    assert admin.get("/admin/").one("#site-name") == NAME
    visitor.start()
    first_game = visitor.url
    visitor.start(restart="1")
    assert visitor.get(first_game).one("[property='og:site_name']", "content") == NAME


def test_emptying_the_form_brings_the_usual_name_back(admin):
    admin.post(FORM, {"own_name": NAME, "notice": "Hello"})
    admin.post(FORM, {"own_name": "\u200b", "notice": " "})
    home = admin.get("/")
    assert home.one("h1") == "Kostky"
    assert home.one("#notice") is None


@pytest.mark.parametrize("fields", [{"own_name": "x" * 41}, {"notice": "x" * 1001}, {"notice": "\0"}])
def test_a_bad_value_is_refused_and_shows_nowhere(admin, fields):
    page = admin.post(FORM, fields)
    assert page.one(".errorlist")
    assert page.one("#site-name") == "Kostky"
    assert not branding.current().notice


def test_a_moderator_cannot_change_it(staff):
    assert staff.post(FORM, {"own_name": NAME}).status == 403
    assert branding.current().name == "Kostky"


def test_the_notice_is_text_with_its_lines_and_links(visitor):
    Branding.objects.create(notice="<b>Turnaj</b>\nhttps://example.org/turnaj")
    home = visitor.get("/")
    assert home.one("#notice").startswith("<b>Turnaj</b>")
    assert len(home.all("#notice br")) == 1
    assert home.one("#notice a", "href") == "https://example.org/turnaj"


@pytest.mark.parametrize(
    ("language", "english", "shown"),
    [("cs", "Friday", "Pátek"), ("en", "Friday", "Friday"), ("en", "", "Pátek")],
)
def test_english_pages_show_the_english_notice_if_there_is_one(db, language, english, shown):
    Branding.objects.create(notice="Pátek", english_notice=english)
    assert Visitor(language).get("/").one("#notice") == shown


def test_a_move_does_not_ask_for_the_name(visitor):
    visitor.start()
    with CaptureQueriesContext(connection) as queries:
        assert visitor.roll().status == 200
    assert not [query for query in queries if Branding._meta.db_table in query["sql"]]


@pytest.mark.parametrize(("path", "status"), [("/", 503), ("/games/", 405)])
def test_an_error_page_has_the_name_without_the_database(db, path, status):
    Branding.objects.create(own_name=NAME)
    visitor = Visitor(raise_request_exception=False)
    visitor.get("/")

    def fail(*_query):
        raise OperationalError

    with connection.execute_wrapper(fail):
        page = visitor.get(path)
    assert page.status == status
    assert page.one(".brand") == NAME

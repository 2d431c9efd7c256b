import pytest

from games.domain.table import moves
from tests.support.rigging import entered, finished_game
from tests.support.visitors import Visitor


@pytest.mark.slow
def test_a_shared_link_unfurls_in_the_sharers_language(visitor, settings):
    settings.KOSTKY_SITE_URL = "https://kostky.example.org"
    visitor.start('"Žofie" <3')
    visitor.roll_out()
    visitor.enter()
    link = visitor.get(visitor.url).one("#share", "data-url")
    assert link == f"https://kostky.example.org{visitor.url}?lang=en"
    page = Visitor("").get(link.removeprefix(settings.KOSTKY_SITE_URL))
    assert page.one("[property='og:title']", "content") == '"Žofie" <3: 0 points in Kostky'
    assert page.one("#challenge .primary") == "Dáte víc? Zahrajte si"


def test_the_home_page_unfurls(visitor):
    assert visitor.get("/").one("[property='og:title']", "content") == "Kostky · A Czech dice game"


def test_an_abandoned_game_does_not_boast(visitor):
    visitor.start()
    moves.give_up(visitor.game)
    text = visitor.get(visitor.url).one("#share", "data-text")
    assert text == "Žofie: an unfinished game of Kostky, stopped at roll 1"


def test_an_entered_game_is_shared_with_its_rank(visitor):
    entered(300)
    page = visitor.get(entered(200).game.get_absolute_url())
    assert "2nd of all time" in page.one("#share", "data-text")


def test_a_name_written_right_to_left_stays_before_the_score(visitor):
    page = visitor.get(finished_game(200, nickname="שרה").get_absolute_url())
    assert page.one("title").startswith("\u2068שרה\u2069: 200")
    assert page.one("#share", "data-text").startswith("\u2068שרה\u2069: 200")


def test_a_right_to_left_name_is_isolated_in_messages(visitor):
    visitor.start("Eva")
    assert "is now \u2068שרה\u2069." in visitor.post("/me/name/", {"nickname": "שרה"}).text
    assert "\u2068שרה\u2069 is playing in this browser" in visitor.post("/daily/", {"nickname": "Jan"}).text

import pytest

from tests.support.rigging import entered
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


def test_adding_a_blocked_word_shows_the_names_that_already_match(staff):
    for name in ("Špička", "Velká PÍČA", "Other"):
        entered(100, nickname=name)
    page = staff.post("/admin/games/blockedword/add/", {"word": "pica"})
    assert page.all(".messagelist bdi") == ["Velká PÍČA"]
    assert staff.get(page.one(".warning a", "href")).all("#result_list th bdi") == ["Velká PÍČA"]
    assert "blocked already" in staff.post("/admin/games/blockedword/add/", {"word": "Píča"}).text
    assert Visitor().start("píča").status == 422

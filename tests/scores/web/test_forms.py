import pytest

from tests.support.rigging import entered
from tests.support.visitors import Visitor


@pytest.mark.parametrize(("value", "status"), [("0", 200), ("", 200), ("false", 422), (["0", "1"], 422)])
def test_only_a_one_signs_the_other_browsers_out(visitor, value, status):
    visitor.start()
    other = Visitor().become(visitor.player)
    assert visitor.post("/me/link/", {"sign_out": value}).status == status
    assert other.get(visitor.url).status == 200


def test_a_report_with_two_reasons_is_refused(visitor):
    page = visitor.post(f"{entered(100).game.get_absolute_url()}report/", {"ground": ["name", "cheating"]})
    assert "more than once" in page.alert

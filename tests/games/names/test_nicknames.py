import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.domain import nicknames
from games.domain.names import tidying
from games.models import Game
from tests.support.rigging import play_out

pytestmark = pytest.mark.django_db
FAMILY = "👩\u200d👩\u200d👧\u200d👦"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize(
    "name",
    [
        *["Žofie Šťastná", "Łukasz", "Оля", "美咲", "O'Neil", "🎲 král", "Nguyễn", "W" * 24, "ř" * 24],
        *[FAMILY * 24, WALES, "❤️\u200d🔥", "1️⃣", "👍🏽", "🇨🇿", "می\u200cخواهم", "क्\u200dष", "ที่นี่"],
        *["<b>x</b>", '"quoted"', "{{ 7 }}", "=1+1"],
    ],
)
def test_a_name_is_accepted_and_shown_as_typed(visitor, name):
    assert visitor.start(name).one("h1 bdi") == name
    play_out(visitor.game)
    page = visitor.enter()
    assert page.rows[0][1] == name
    assert page.one("tr bdi") == name
    assert visitor.record()["nickname"] == name


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Jir\u030cí", "Jiří"),
        ("  Jan \t\n\u00a0 Novák ", "Jan Novák"),
        ("\u202eevil\u2066", "evil"),
        ("a\x00b\u200b\u00adc\ufeff", "abc"),
        ("a \u200b b", "a b"),
        ("Pa\u200dvel\u200c", "Pavel"),
        ("r\u200b\u030c", "ř"),
        ("x" + "\u0335" * 50, "x" + "\u0335" * 3),
        ("x" + "\u0335\u200b" * 50, "x" + "\u0335" * 3),
        ("\u0301\u0301abc", "abc"),
        ("Pe\ufffcpa", "Pepa"),
        ("ก" + "\u0e49" * 50, "ก" + "\u0e49" * 3),
        ("x\u103b\u1031\u102c\u103a", "x\u103b\u1031\u102c"),
    ],
)
def test_a_name_is_tidied(typed, stored):
    assert nicknames.clean(typed) == stored


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "   ",
        "\u200b\u200d\u200c",
        "\u3164",
        "\u2800 \ufe0f",
        "\u0301\u200d",
        "\ufffc",
        "\U0001d159",
        "\ue000",
    ],
)
def test_a_name_with_nothing_to_see_is_refused(visitor, typed):
    page = visitor.start(typed)
    assert page.status == 422
    assert Game.objects.count() == 0
    assert "visible character" in page.alert


@pytest.mark.parametrize("typed", ["x" * 25, "\u0d4e" * 150, "\u1100" * 17, (FAMILY + "\u200d🎲") * 24])
def test_a_long_name_is_refused_and_stays_in_the_form(visitor, typed):
    page = visitor.start(typed, mode="practice")
    assert page.status == 422
    assert page.one("#nickname", "value") == typed
    assert page.one("[name=mode]", "value") == "practice"
    assert "24 characters" in page.alert


@pytest.mark.parametrize("name", ["ကျော်", "ကျော်စွာ", "မြှော်", "လျှော့", "བསྒྲུབས", "ស្ត្រី", "श्रीं"])
def test_a_script_keeps_its_own_signs(name):
    assert nicknames.clean(name) == name


@given(
    st.text(st.characters() | st.sampled_from("a ř\u200d\u200c\u0301\ufe0f\u202e🎲क्ကျော်\ufffc"), max_size=30)
)
def test_a_tidy_name_stays_as_it_is(typed):
    assert tidying.tidy(tidying.tidy(typed)) == tidying.tidy(typed)

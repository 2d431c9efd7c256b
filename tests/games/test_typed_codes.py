import pytest

from games.domain.rooms import codes


@pytest.mark.parametrize(
    "typed",
    [
        "933T 548Q",
        "íššt řčáq",
        "ÍŠŠT ŘČÁQ",
        "i\u0301s\u030cs\u030ct řčáq",
        "íššt ťčáq",
        "933T 548Q.",
        "9 3 3 t.5-4_8\u200bq",
        '"933T 548Q"',
        "„933T548Q“",
        "Kód: 933T 548Q",
        "kod:933t548q",
        "Třída 7.B, kód 933T 548Q, přijďte v 8!",
        "(http://192.168.2.3:8000/rooms/933t548q/).",
        "kostky.cz/Join/933T548Q,",
        "Jděte na kostky.cz/join/ a zadejte 933T 548Q",
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert codes.parse(typed) == "933t548q"


@pytest.mark.parametrize("typed", ["", "933T 548", "933T 548QX", "933A 548Q", "933T 548Q, or BCDF GHJK"])
def test_a_text_without_exactly_one_code_gives_none(typed):
    assert codes.parse(typed) is None

import pytest
from django.core.exceptions import ValidationError

from scores.admin.pasted_lists import items_of

WORDS = ["mamlas", "do háje", "prd*", "88"]


@pytest.mark.parametrize(
    "line",
    [
        *["{n}. {w}", "{n}.\t{w}", "{n}) {w}", "({n}) {w}", "[{n}] {w}", "{n}\t{w}", "{n} {w}", "{n} - {w}"],
        *[
            "{n}: {w}",
            "#{n} {w}",
            "{n};{w}",
            '"{n}","{w}"',
            "{n}.\u00a0{w}",
            "{n}.{w}",
            "{n}\ufe0f\u20e3 {w}",
        ],
        *[
            "1.{n}.\t{w}",
            "1.{n}. {w}",
            "a) {w}",
            "  • {w}",
            "•\t{w}",
            "\uf0b7\t{w}",
            "* {w}",
            "- {w}",
            "-{w}",
        ],
        *["– {w}", "> {w}", "- [ ] {w}", "👉 {w}", "„{w}“,", "'{w}'", "{w}.", "\ufeff{w}\t\t", "{w};;"],
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n\r\n"])
def test_a_list_gives_the_same_items_however_it_is_marked(line, newline):
    assert items_of(newline.join(line.format(n=n, w=word) for n, word in enumerate(WORDS, 1))) == WORDS


@pytest.mark.parametrize(
    "pasted", ["1. mamlas", "7.mamlas", "7\tmamlas", "o\tmamlas", "IV.\tmamlas", "B.\tmamlas", "b. mamlas"]
)
def test_one_numbered_line_gives_its_word(pasted):
    assert items_of(pasted) == ["mamlas"]


@pytest.mark.parametrize(
    ("pasted", "items"),
    [
        ("88", ["88"]),
        ("88\n89\nmamlas", ["88", "89", "mamlas"]),
        ("88, mamlas, 1488.", ["88", "mamlas", "1488"]),
        ("88\t1488", ["88", "1488"]),
        ("1. mamlas, 2. trouba", ["mamlas", "trouba"]),
        ("14 slov\n7.B\n3.14\nJ. Kunda\n🖕", ["14 slov", "7.B", "3.14", "J. Kunda", "🖕"]),
    ],
)
def test_what_is_no_numbering_is_kept(pasted, items):
    assert items_of(pasted) == items


def test_a_table_with_a_column_of_counts_is_refused_with_the_cause():
    with pytest.raises(ValidationError, match="column of numbers"):
        items_of("mamlas\t3\ntrouba\t12")

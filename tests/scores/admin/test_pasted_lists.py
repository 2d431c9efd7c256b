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
        ("debil\n1488\n88", ["debil", "1488", "88"]),
        ("debil\n7", ["debil", "7"]),
        ("debil, 88\nvůl", ["debil", "88", "vůl"]),
        ("debil.\n88.\nvůl.", ["debil", "88", "vůl"]),
        ("1.\n88\n2.\n1488", ["88", "1488"]),
        ("debil,\n88.", ["debil", "88"]),
        ("J. Novák\nK. Svoboda", ["J. Novák", "K. Svoboda"]),
        ("7.B\n8.A", ["7.B", "8.A"]),
        ("*prd*\n*kok*", ["*prd*", "*kok*"]),
        ("88\n89\nmamlas", ["88", "89", "mamlas"]),
        ("88, mamlas, 1488.", ["88", "mamlas", "1488"]),
        ("88\t1488", ["88", "1488"]),
        ("1. mamlas, 2. trouba", ["mamlas", "trouba"]),
        ("14 slov\n7.B\n3.14\nJ. Kunda\n🖕", ["14 slov", "7.B", "3.14", "J. Kunda", "🖕"]),
    ],
)
def test_what_is_no_numbering_is_kept(pasted, items):
    assert items_of(pasted) == items


@pytest.mark.parametrize("between", ["\n", " ", ", "])
@pytest.mark.parametrize("after_label", [" ", "\t", "\n"])
@pytest.mark.parametrize(
    "labels",
    [
        "1. 2. 3.",
        "9) 10) 11)",
        "a) b) c)",
        "h) ch) i)",
        "A. B. C.",
        "a. b. c.",
        "I. II. III.",
        "(iv) (v) (vi)",
    ],
)
def test_numbering_is_dropped_wherever_the_lines_break(labels, after_label, between):
    words = ["Pakoun", "do háje", "prd*"]
    pairs = zip(labels.split(), words, strict=True)
    assert items_of(between.join(label + after_label + word for label, word in pairs)) == words


@pytest.mark.parametrize(
    "pasted",
    [
        "*vrták\n*ňouma",
        "- vrták - ňouma",
        "* vrták * ňouma",
        "1 vrták 2 ňouma",
        "1. vrták\n2. ňouma\n3.",
        "1;vrták\n2;ňouma\n3;\n4;",
        "vrták\nňouma\n1.",
        "①vrták\n②ňouma",
        "12.\nvrták\n15.\nňouma",
        "1.1 vrták\n2.1 ňouma",
        "A. vrták\nD. ňouma",
    ],
)
def test_other_marks_are_dropped_too(pasted):
    assert items_of(pasted) == ["vrták", "ňouma"]


@pytest.mark.parametrize(
    "pasted",
    [
        *["mamlas\t3\ntrouba\t12", "lempl,4\nflákač,5", "1;mamlas\n5;trouba", "slovo;počet\nmamlas;12"],
        *["mamlas\t1", "mamlas\t12 %", "mamlas;1", "mamlas 3\ntrouba (12)", "31 mamlas\n12 trouba"],
        *["11\nmamlas\n12\ntrouba", "mamlas\n4\ntrouba\n2"],
    ],
)
def test_words_with_a_column_of_numbers_are_refused_with_the_cause(pasted):
    with pytest.raises(ValidationError, match="column of numbers"):
        items_of(pasted)


@pytest.mark.parametrize(
    "names", [["J. Novák", "K. Kunda"], ["I. Kokot"], ["j. kunda"], ["A. B. Kunda", "J. K. Tyl"]]
)
@pytest.mark.parametrize("line", ["{name}", "{n}. {name}", "- {name}"])
def test_a_name_keeps_its_initials(names, line):
    pasted = "\n".join(line.format(n=n, name=name) for n, name in enumerate(names, 1))
    assert items_of(pasted, has_initials=True) == names


def test_numbering_of_names_is_dropped_unless_it_may_be_initials():
    for pasted in ("I. Kunda\nII. Kokot", "a) Kunda\nb) Kokot", "a. Kunda\nb. Kokot"):
        assert items_of(pasted, has_initials=True) == ["Kunda", "Kokot"]
    with pytest.raises(ValidationError, match="numbering or initials"):
        items_of("A. Kunda\nB. Kokot", has_initials=True)

import pytest
from django.core.exceptions import ValidationError

from scores.admin.pasted_lists import items_of

WORDS = ["mamlas", "do háje", "prd*", "88"]
NUMBERS = ["{n}. ", "{n}.\t", "{n}) ", "({n}) ", "[{n}] ", "{n}: ", "{n}\t", "{n}.\u00a0", "1.{n}. "]
LETTERS = ["a) ", "(iv) ", "B.\t", "IV.\t"]
BULLETS = ["  • ", "•\t", "\uf0b7\t", "o\t", "* ", "- ", "-", "– ", "> ", "👉 "]
SURROUNDINGS = ["„{w}“,", "'{w}'", "\ufeff{w}\t\t", "{w};;"]


@pytest.mark.parametrize("line", [marker + "{w}" for marker in NUMBERS + LETTERS + BULLETS] + SURROUNDINGS)
@pytest.mark.parametrize("newline", ["\n", "\r\n\r\n"])
def test_a_list_gives_the_same_items_however_it_is_marked(line, newline):
    assert items_of(newline.join(line.format(n=n, w=word) for n, word in enumerate(WORDS, 1))) == WORDS


@pytest.mark.parametrize(
    ("pasted", "items"),
    [
        ("mamlas, trouba; vůl\tosel.", ["mamlas", "trouba", "vůl", "osel"]),
        ("1. mamlas, 2.trouba", ["mamlas", "trouba"]),
        ("```text\r\nmamlas\r\n`trouba`\r\n```", ["mamlas", "trouba"]),
        ("o, mamlas", ["o", "mamlas"]),
        ("debil\n1488\n88", ["debil", "1488", "88"]),
        ("88, 1488", ["88", "1488"]),
        ("7.B\npico69\n🖕", ["7.B", "pico69", "🖕"]),
        *((item, [item]) for item in ["7", "3.14", "14 slov", "J. Kunda"]),
    ],
)
def test_what_is_no_numbering_is_kept(pasted, items):
    assert items_of(pasted) == items


@pytest.mark.parametrize(
    ("pasted", "doubtful"),
    [
        ("mamlas\t3\ntrouba\t12", "3"),
        ("slovo;počet\nmamlas;12", "12"),
        ("1;mamlas\n2;trouba", "1"),
        ("mamlas\ntrouba (12)", "trouba (12)"),
        ("1 mamlas\n2 trouba", "1 mamlas"),
        ("mamlas\n4\ntrouba\n2", "4"),
        ("11.\nmamlas\n12.\ntrouba", "11."),
        ("1. mamlas 2. trouba", "mamlas 2. trouba"),
        ("a) mamlas b) trouba", "mamlas b) trouba"),
        ("- mamlas - trouba", "mamlas - trouba"),
        ("A. mamlas\nB. trouba", "A. mamlas"),
    ],
)
def test_what_may_be_numbering_or_a_count_is_refused_by_name(pasted, doubtful):
    with pytest.raises(ValidationError) as refusal:
        items_of(pasted)
    assert f"“{doubtful}” may be numbering or a count" in refusal.value.message


@pytest.mark.parametrize("names", [["J. Novák", "K. Kunda"], ["j. kunda"], ["A. B. Kunda", "J. K. Tyl"]])
@pytest.mark.parametrize("line", ["{name}", "{n}. {name}", "- {name}"])
def test_a_name_keeps_its_initials(names, line):
    pasted = "\n".join(line.format(n=n, name=name) for n, name in enumerate(names, 1))
    assert items_of(pasted, has_initials=True) == names

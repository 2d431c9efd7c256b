import pytest

from games.domain.names.namesakes import namesakes


@pytest.mark.parametrize("twin", ["Eva", "EVA", "Éva", "\N{CYRILLIC CAPITAL LETTER IE}va"])
def test_names_that_differ_only_in_case_accents_or_alphabet_are_namesakes(twin):
    assert namesakes(["Eva", "Petr", twin]) == {"Eva", twin}


def test_other_names_are_not():
    assert namesakes(["Eva", "Eva N.", "Iva", "Оля", "美咲", "🎲"]) == set()

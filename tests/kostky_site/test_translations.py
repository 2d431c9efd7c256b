"""The Czech catalogue is complete, current and compiled. `make messages` brings it up to date."""

import re
import shutil
import subprocess
import sys

import polib
import pytest
from django.conf import settings

CATALOGUE = "kostky_site/locale/cs/LC_MESSAGES/django.po"
ENTRIES = polib.pofile(settings.BASE_DIR / CATALOGUE)


def forms(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def by_id(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural): forms(entry) for entry in entries}


def test_every_string_is_translated_with_its_placeholders():
    assert [entry.msgid for entry in ENTRIES if not entry.translated()] == []
    for entry in ENTRIES:
        for form in forms(entry):
            assert sorted(re.findall(r"%\(\w+\)\w", form)) == sorted(re.findall(r"%\(\w+\)\w", entry.msgid))


def test_the_compiled_catalogue_is_current():
    assert by_id(polib.mofile((settings.BASE_DIR / CATALOGUE).with_suffix(".mo"))) == by_id(ENTRIES)


def test_no_sentence_puts_the_player_in_the_past_tense_which_has_a_gender():
    for entry in ENTRIES:
        for form in forms(entry):
            assert not re.search(r"\b(jste|jsi|byste|abyste)\b", form)


@pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext is not installed")
@pytest.mark.slow
def test_the_catalogue_has_exactly_the_strings_of_the_source(tmp_path):
    for name in ("kostky_site", "games", "scores", "templates"):
        shutil.copytree(
            settings.BASE_DIR / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    shutil.copy(settings.BASE_DIR / "manage.py", tmp_path)
    command = [
        sys.executable,
        "manage.py",
        "makemessages",
        "--locale=cs",
        "--no-obsolete",
        "--settings=kostky_site.settings",
    ]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert by_id(polib.pofile(tmp_path / CATALOGUE)).keys() == by_id(ENTRIES).keys()

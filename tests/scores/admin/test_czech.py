"""Django's own Czech has gaps, which kostky_site/django_czech fills.

Add the strings that a test names to the .po file there, and compile it with msgfmt.
"""

from pathlib import Path

import django
import polib
import pytest
from django.conf import settings
from django.utils.translation.trans_real import DjangoTranslation

DJANGO = Path(django.__file__).parent
OURS = settings.BASE_DIR / "kostky_site/django_czech/cs/LC_MESSAGES"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("package", "domain"),
    [
        ("conf", "django"),
        ("contrib/auth", "django"),
        ("contrib/admin", "django"),
        ("contrib/admin", "djangojs"),
    ],
)
def test_every_string_of_the_admin_has_its_czech(package, domain):
    folder = DJANGO / package / "locale"
    czech = DjangoTranslation("cs", domain, [folder] if domain == "djangojs" else None)._catalog
    missing = []
    for entry in polib.pofile(folder / f"en/LC_MESSAGES/{domain}.po"):
        key = f"{entry.msgctxt}\x04{entry.msgid}" if entry.msgctxt else entry.msgid
        if key not in czech and (key, 0) not in czech:
            missing.append(entry.msgid)
    assert missing == []


@pytest.mark.parametrize("domain", ["django", "djangojs"])
def test_the_compiled_catalogue_is_current(domain):
    def by_id(entries):
        return {entry.msgid: (entry.msgstr, entry.msgstr_plural) for entry in entries}

    assert by_id(polib.mofile(OURS / f"{domain}.mo")) == by_id(polib.pofile(OURS / f"{domain}.po"))


def test_the_admins_scripts_get_our_czech(staff):
    assert "Vybrat v\\u0161e" in staff.get("/admin/jsi18n/", headers={"Accept-Language": "cs"}).source

import os

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage

from kostky_site.hosting import static_files


@pytest.fixture
def source(settings, tmp_path):
    """The site's only static file."""
    (tmp_path / "sources").mkdir()
    settings.STATICFILES_DIRS = [tmp_path / "sources"]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATIC_ROOT = tmp_path / "collected"
    path = tmp_path / "sources" / "site.css"
    path.write_text("a { color: red }")
    return path


def test_a_file_has_its_plain_name_until_it_is_collected(source):
    assert staticfiles_storage.url("site.css") == "/static/site.css"
    static_files.collect()
    assert staticfiles_storage.url("site.css") != "/static/site.css"


def test_a_changed_file_is_collected_even_if_it_is_older_as_after_going_back_a_release(source, settings):
    static_files.collect()
    source.write_text("a { color: blue }")
    os.utime(source, (0, 0))
    static_files.collect()
    served = settings.STATIC_ROOT / staticfiles_storage.stored_name("site.css")
    assert served.read_text() == "a { color: blue }"


def test_a_remembered_address_is_that_of_its_own_file(source):
    source.with_name("other.css").write_text("b { color: red }")
    static_files.collect()
    for name in ["site.css", "other.css", "site.css"]:
        assert staticfiles_storage.url(name) == f"/static/{staticfiles_storage.stored_name(name)}"

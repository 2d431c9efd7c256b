import os
import re

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage

from kostky_site import settings as site_settings
from kostky_site.hosting import static_files
from tests.support.servers import Site


@pytest.fixture
def source(settings, tmp_path):
    """The site's only static file."""
    (tmp_path / "sources").mkdir()
    settings.STATICFILES_DIRS = [tmp_path / "sources"]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STORAGES = site_settings.STORAGES
    settings.STATIC_ROOT = tmp_path / "collected"
    path = tmp_path / "sources" / "site.css"
    path.write_text("a { color: red }")
    return path


def test_a_changed_file_is_collected_even_if_it_is_older_as_after_going_back_a_release(source, settings):
    static_files.collect()
    source.write_text("a { color: blue }")
    os.utime(source, (0, 0))
    static_files.collect()
    served = settings.STATIC_ROOT / staticfiles_storage.stored_name("site.css")
    assert served.read_text() == "a { color: blue }"


def test_files_that_have_not_changed_are_not_written_again(source, settings):
    static_files.collect()
    collected = list(settings.STATIC_ROOT.iterdir())
    for file in collected:
        os.utime(file, (0, 0))
    static_files.collect()
    assert {file.stat().st_mtime for file in collected} == {0}


UNDER_ANOTHER_SERVER = """
from wsgiref.util import setup_testing_defaults
from kostky_site.wsgi import application

request = {"PATH_INFO": "/rules/"}
setup_testing_defaults(request)
print(b"".join(application(request, print)).decode())
"""


@pytest.mark.slow
def test_another_wsgi_server_needs_no_step_for_the_static_files(tmp_path):
    site = Site(tmp_path)
    site.run("manage.py", "migrate")
    page = site.run("-c", UNDER_ANOTHER_SERVER)
    assert page.startswith("200 OK")
    stylesheet = re.search(r'"/(static/[^"]+\.css)"', page)[1]
    assert (tmp_path / stylesheet).exists()

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.tabs import Tab

NAMES = ("chromium", "chromium-browser", "google-chrome")
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def chromium():
    installed = [name for name in NAMES if shutil.which(name)]
    if not installed:
        pytest.skip("Chromium is not on PATH")
    # Playwright's event loop shares the tests' thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(
            executable_path=shutil.which(installed[0]), args=["--disable-quic"]
        )
        yield browser
        browser.close()


@pytest.fixture
def open_tab(chromium, live_server):
    """Opens a new browser. A script error or a request to another host fails the test."""
    tabs = []

    def open_one(*, phone=False, **options):
        options = {"locale": "en", "base_url": live_server.url, **(PHONE if phone else {}), **options}
        tabs.append(Tab(chromium.new_context(**options).new_page()))
        return tabs[-1]

    yield open_one
    for tab in tabs:
        tab.page.context.close()
        assert tab.errors == []
        assert [url for url in tab.requests if not url.startswith(live_server.url)] == []


@pytest.fixture
def tab(open_tab):
    return open_tab()


@pytest.fixture
def pokr(tab, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    return tab.start()

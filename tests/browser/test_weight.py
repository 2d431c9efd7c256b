"""Bytes on the wire, headers included, from a real `serve`."""

import pytest

from tests.browser.tabs import Tab
from tests.support.servers import Site

pytestmark = pytest.mark.slow


def test_a_first_visit_is_under_60_kb_and_every_move_under_3(chromium, tmp_path):
    def transferred():
        tab.page.wait_for_load_state("networkidle")
        sizes = [(request.method, request.sizes()) for request in requests]
        requests.clear()
        return [(method, size["responseHeadersSize"] + size["responseBodySize"]) for method, size in sizes]

    with Site(tmp_path, workers=1) as site, chromium.new_context(base_url=site.url, locale="cs") as context:
        tab = Tab(context.new_page())
        requests = []
        tab.page.on("request", lambda request: requests.append(request))
        tab.start("Žofie Šťastná")
        first_visit = sum(size for _method, size in transferred())
        tab.finish()
        moves = [size for method, size in transferred() if method == "POST"]
    print(f"Home and the table: {first_visit} bytes. Moves: {min(moves)} to {max(moves)} bytes.")
    assert 20_000 < first_visit < 60_000
    assert len(moves) >= 19
    assert max(moves) < 3_000
    assert tab.errors == []

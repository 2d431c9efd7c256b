import re

from tests.faults.crowd import shell
from tests.support.browsers import Browser
from tests.support.commands import wait_until


def test_serve_clears_expired_rows_by_itself(new_site):
    site = new_site("sqlite")
    shell(site, "RateCounter.objects.create(key='old', count=1, expires_at='2020-01-01T00:00Z')")
    site.start()
    wait_until(lambda: shell(site, "print(RateCounter.objects.count())") == "0\n")


def test_static_files_that_were_lost_come_back_with_a_restart(new_site):
    with new_site("sqlite") as site:
        stylesheet = re.search(r'"(/static/[^"]+\.css)"', Browser(site.port).get("/").text)[1]
        (site.data_dir / stylesheet.lstrip("/")).unlink()
        site.restart()
        assert Browser(site.port).get(stylesheet).status == 200

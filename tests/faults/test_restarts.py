from tests.faults.crowd import shell
from tests.support.commands import wait_until


def test_serve_clears_expired_rows_by_itself(new_site):
    site = new_site("sqlite")
    site.run("manage.py", "migrate")
    shell(site, "RateCounter.objects.create(key='old', count=1, expires_at='2020-01-01T00:00Z')")
    site.start()
    wait_until(lambda: shell(site, "print(RateCounter.objects.count())") == "0\n")


def test_static_files_are_collected_again_only_when_their_sources_change(new_site):
    with new_site("sqlite") as site:
        manifest = site.data_dir / "static" / "staticfiles.json"
        written = manifest.stat().st_mtime_ns
        site.restart()
        assert manifest.stat().st_mtime_ns == written
        manifest.with_name(".sources").write_text("those of another release")
        site.restart()
        assert manifest.stat().st_mtime_ns != written

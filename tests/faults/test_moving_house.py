import pytest

from tests.faults.crowd import playing, shell
from tests.faults.marks import board_of
from tests.support.browsers import Browser
from tests.support.commands import manage
from tests.support.players import Player

PASSWORD = "six dice, twenty rolls"


@pytest.mark.parametrize(("source", "target"), [("sqlite", "postgresql"), ("postgresql", "sqlite")])
def test_a_backup_taken_under_load_restores_into_the_other_database(new_site, tmp_path, source, target):
    old = new_site(source)
    new = new_site(target)
    backup = tmp_path / "backup"
    old.start()
    shell(old, f"User.objects.create_superuser('admin', password={PASSWORD!r})")
    resting = Player(old.port)
    resting.start()
    resting.move()
    with playing(old) as crowd:
        crowd.wait_for(lambda: len(crowd.entered) >= 3)
        entered_before = set(crowd.entered)
        old.run("manage.py", "backup", str(backup))
    assert not crowd.refusals

    assert manage(new.data_dir, "restore", backup, **new.environment).returncode == 0
    new.start()
    new.run("manage.py", "audit")
    board = board_of(new)
    games = [game for _rank, _points, game in board]
    assert entered_before <= set(games)
    assert games == [game for _rank, _points, game in board_of(old) if game in games]
    for game in games:
        before, after = (Browser(site.port).get(f"{game}record.json") for site in (old, new))
        assert after.status == 200
        assert after.text == before.text
    new.run("manage.py", "rebuild_boards")
    assert board_of(new) == board

    resting.browser = Browser(new.port, resting.browser.cookies)
    resting.finish()
    resting.see_entry(resting.enter())
    resting.check_record()
    flagged = shell(new, "for c in Concern.objects.filter(ground='restored'): print(c.entry.game.slug)")
    assert flagged.split() == [resting.game_url.split("/")[2]]

    admin = Browser(new.port)
    admin.get("/admin/login/")
    assert admin.post("/admin/login/", {"username": "admin", "password": PASSWORD}).status == 302
    with playing(new, size=2):
        pass

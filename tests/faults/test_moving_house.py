import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.faults.crowd import playing, shell
from tests.faults.marks import board_of
from tests.support.browsers import Browser
from tests.support.commands import manage
from tests.support.players import Player

PASSWORD = "six dice, twenty rolls"
pytestmark = pytest.mark.parametrize(
    ("source", "target"), [("sqlite", "postgresql"), ("postgresql", "sqlite")]
)


def test_a_backup_taken_under_load_restores_into_the_other_database(new_site, tmp_path, source, target):
    old = new_site(source)
    new = new_site(target, migrated=False)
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
    resting.enter()
    assert board_of(new) == board
    resting.check_record()
    flagged = shell(new, "for c in EntryReport.objects.filter(ground='restored'): print(c.entry.game.slug)")
    assert flagged.split() == [resting.game_url.split("/")[2]]

    admin = Browser(new.port)
    admin.get("/admin/login/")
    assert admin.post("/admin/login/", {"username": "admin", "password": PASSWORD}).status == 302
    with playing(new, size=2):
        pass


def room_in_its_second_round(owner, guest):
    """The first round is closed. In the second, the owner has finished and the guest has made one move."""
    for player in (owner, guest):
        player.browser.get("/")
    room = owner.browser.post("/rooms/", {"nickname": owner.nickname, "name": "U Tygra"}).headers["location"]
    guest.browser.post(f"{room}join/", {"nickname": guest.nickname})
    for after, guests_play in enumerate([guest.finish, guest.move]):
        owner.browser.post(f"{room}rounds/", {"after": after})
        owner.start_at(f"{room}play/")
        owner.finish()
        guest.start_at(f"{room}play/")
        guests_play()
    return room


def marks_of(player, path):
    page = LexborHTMLParser(player.browser.get(path).text)
    nodes = page.css("#room, #daily, [data-member]")
    assert nodes
    return [{name: value for name, value in node.attributes.items() if "data-" in name} for node in nodes]


def secret_of(player, game_url):
    return json.loads(player.browser.get(f"{game_url}record.json").text)["secret"]


def test_rooms_and_days_move_too_and_what_was_open_is_open_again(new_site, tmp_path, source, target):
    old = new_site(source)
    new = new_site(target, migrated=False)
    old.start()
    owner, guest = Player(old.port, "Žofie"), Player(old.port, "Pavel")
    room = room_in_its_second_round(owner, guest)
    owners_game = owner.game_url
    owner.start_at("/daily/")
    owner.finish()
    paths = [room, f"{room}rounds/1/", "/daily/"]
    before = [marks_of(player, path) for player in (owner, guest) for path in paths]
    old.run("manage.py", "backup", str(tmp_path / "backup"))
    owner.browser.post(f"{room}close/", {"round": 2, "confirm": 1})
    shown = secret_of(owner, owners_game)
    assert shown

    new.run("manage.py", "restore", str(tmp_path / "backup"))
    new.start()
    for player in (owner, guest):
        player.browser = Browser(new.port, player.browser.cookies)
    assert [marks_of(player, path) for player in (owner, guest) for path in paths] == before
    assert secret_of(owner, owners_game) is None

    guest.finish()
    owner.browser.post(f"{room}rounds/", {"after": 2})
    guest.check_record()
    assert secret_of(guest, guest.game_url) == shown
    guest.start_at("/daily/")
    guest.finish()
    assert marks_of(guest, "/daily/")[0]["data-players"] == "2"
    assert "games hold" in new.run("manage.py", "audit", "--verbosity", "0")

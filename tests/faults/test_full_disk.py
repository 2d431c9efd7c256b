"""A site on a small disk of its own, in a mount namespace, which the tests fill."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.faults.crowd import shell
from tests.support.commands import running
from tests.support.players import Player
from tests.support.servers import ROOT

pytestmark = [
    pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")
    for program in ("unshare", "nsenter")
]
MOUNT = 'mount -t tmpfs -o size=16m disk "$0" && echo mounted && exec cat'


class Disk:
    def __init__(self, folder, holder):
        self.folder = folder
        enter = ["nsenter", "--target", str(holder.pid), "--user", "--mount", "--preserve-credentials"]
        self.launcher = [*enter, f"--wd={ROOT}"]
        self.seen_from_here = Path(f"/proc/{holder.pid}/root{folder}")
        self.filler = self.seen_from_here / "filler"

    def fill(self, *, leave=0):
        with self.filler.open("ab", buffering=0) as file:
            with suppress(OSError):
                while True:
                    file.write(bytes(4096))
            file.truncate(self.filler.stat().st_size - leave)


@pytest.fixture
def disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    command = ["unshare", "-rm", "sh", "-c", MOUNT, folder]
    with running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"mounted\n"
        yield Disk(folder, holder)


@pytest.fixture
def site(new_site, disk, migrated_sqlite):
    shutil.copy(migrated_sqlite, disk.seen_from_here)
    with new_site("sqlite", migrated=False, data_dir=disk.folder, launcher=disk.launcher, workers=1) as site:
        yield site


def assert_names_the_cause(answer):
    assert answer.status == 503
    assert "Disk serveru je plný" in answer.text


def test_the_log_does_not_use_up_the_last_room(site, disk):
    disk.fill(leave=600 * 1024)
    for _ in range(5):  # Without a checkpoint, their log would take several megabytes.
        Player(site.port).play()


def test_a_full_disk_is_named_survives_a_restart_and_is_forgotten_once_there_is_room(site, disk):
    player = Player(site.port)
    player.start()
    room = player.browser.post("/rooms/", {"nickname": player.nickname}).headers["location"]
    player.browser.post(f"{room}rounds/", {"after": 0, "minutes": 5})
    player.start_at(f"{room}play/")
    site.stop()
    # Closing the overdue round is a write, which even a download has to make.
    overdue = "from django.utils import timezone; Deal.objects.update(closes_at=timezone.now())"
    shell(site, overdue)
    site.start()
    disk.fill()
    site.kill()
    site.start()
    disk.fill()
    assert player.browser.get("/rules/").status == 200
    assert_names_the_cause(player.browser.get("/me/data.json"))
    assert_names_the_cause(player.browser.post("/games/", {"nickname": "Eva", "restart": 1}))
    disk.filler.unlink()
    assert player.browser.get("/me/data.json").status == 200
    player.play()

"""A teacher's day on Windows, under Wine. `make windows` prepares what it needs and runs it."""

import os
import shutil
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from tests.support.browsers import Browser
from tests.support.commands import bare_environment, wait_until
from tests.support.players import Player
from tests.support.servers import ROOT, Site

DOWNLOADS = ROOT / ".wine"
OLDER_BACKUP = ROOT / "tests/fixtures/format-3/backup.jsonl.gz"
PORT = 8000
PUPILS = 12
SECONDS_TO_INSTALL = 600


def on_drive_z(path):
    return "Z:" + str(path).replace("/", "\\")


class Laptop:
    """Windows with Python installed, and Kostky unpacked in a folder with a space and accents in its name."""

    def __init__(self, prefix):
        self.folder = prefix / "drive_c/users/Učitel češtiny/kostky"
        python = DOWNLOADS / "python"
        self.environment = bare_environment(
            WINEPREFIX=prefix,
            WINEDEBUG="-all",
            WINEPATH=f"{on_drive_z(python)};{on_drive_z(python / 'Library/bin')}",
            LC_ALL="C.UTF-8",
            PIP_NO_INDEX=1,
            PIP_FIND_LINKS=on_drive_z(DOWNLOADS / "wheels"),
            KOSTKY_ENV_FILE="",
        )
        self.lines = []
        subprocess.run(["wineboot", "--init"], env=self.environment, check=True)
        for name in subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")[:-1]:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.folder / name)

    def _start(self, *command):
        """Python under Wine needs pipes for all three standard streams."""
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        options = {"cwd": self.folder, "env": self.environment, "text": True, "errors": "replace"}
        return subprocess.Popen(["wine", *command], **streams, **options)

    def run(self, *command):
        process = self._start(*command)
        output, _errors = process.communicate("\n", timeout=SECONDS_TO_INSTALL)
        return process.returncode, output

    def manage(self, *arguments):
        status, output = self.run(r".venv\Scripts\python.exe", "manage.py", *arguments)
        assert status == 0, output
        return output

    def double_click(self):
        self.window = self._start("cmd", "/c", r".\start-class.bat")
        threading.Thread(target=self._read, args=[self.window], daemon=True).start()
        wait_until(Site(self.folder, port=PORT).answers)

    def _read(self, window):
        for line in window.stdout:
            self.lines.append(line)

    @property
    def output(self):
        return "".join(self.lines)

    def send(self, stop):
        """Signals this laptop's Pythons. They are no children of ours, since Wine starts them."""
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                is_ours = process.environ().get("WINEPREFIX") == self.environment["WINEPREFIX"]
                if is_ours and "manage.py" in process.cmdline():
                    os.kill(process.pid, stop)
        wait_until(lambda: not Site(self.folder, port=PORT).answers())

    def switch_off(self):
        subprocess.run(["wineserver", "--kill"], env=self.environment)


@pytest.fixture
def laptop(tmp_path):
    laptop = Laptop(tmp_path / "wine")
    yield laptop
    laptop.switch_off()


def begin_a_class(teacher, pupils):
    teacher.get("/")
    made = teacher.post("/rooms/", {"nickname": "Učitelka", "kind": "class"})
    room = made.headers["location"].removesuffix("screen/")
    for pupil in pupils:
        pupil.browser.get(room)
        assert pupil.browser.post(f"{room}join/", {"nickname": pupil.nickname}).status == 302
    assert teacher.post(f"{room}rounds/", {"after": 0}).status == 302
    for pupil in pupils:
        pupil.start_at(f"{room}play/")
        pupil.move()
    return room


def test_a_class_is_played_through_a_crash_and_comes_back_from_a_backup(laptop):
    status, output = laptop.run("cmd", "/c", r".\start-class.bat", "--help")
    assert status == 0, output
    (laptop.folder / ".env").write_text("KOSTKY_CONTACT=Žofie Šťastná\n", "utf-8-sig", newline="\r\n")
    laptop.double_click()
    teacher = Browser(PORT)
    pupils = [Player(PORT, f"Žák {number}") for number in range(PUPILS)]
    room = begin_a_class(teacher, pupils)
    assert "Kostky is at http://localhost:8000/" in laptop.output
    assert "192.168.7.2:8000" in teacher.get(f"{room}screen/").text
    assert "Žofie Šťastná" in teacher.get("/privacy/").text
    wait_until(lambda: list(laptop.folder.glob("data/backups/daily-*")))

    status, output = laptop.run("cmd", "/c", r".\start-class.bat")
    assert status == 1
    assert "Cannot listen" in output

    laptop.send(signal.SIGKILL)
    laptop.double_click()
    with ThreadPoolExecutor(PUPILS) as pool:
        list(pool.map(Player.finish, pupils))
    teacher.post(f"{room}close/", {"round": 1, "confirm": 1})
    assert teacher.get(f"{room}rounds/1/lesson/").status == 200
    results = teacher.get(f"{room}results.csv").text
    assert all(pupil.nickname in results for pupil in pupils)

    shutil.copy(OLDER_BACKUP, laptop.folder / "záloha.gz")
    assert "renamed" in laptop.manage("backup", "záloha.gz")
    laptop.manage("backup", "záloha.gz")
    laptop.send(signal.SIGINT)
    (laptop.folder / "data").rename(laptop.folder / "data-before")
    laptop.manage("restore", "záloha.gz")
    laptop.double_click()
    assert teacher.get(f"{room}results.csv").text == results
    for pupil in pupils:
        pupil.check_record()
    assert "games hold" in laptop.manage("audit")
    assert "Traceback" not in laptop.output

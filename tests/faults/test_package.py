"""The package, installed into an environment of its own outside the checkout."""

import re
import subprocess
import sys

import pytest

from tests.support.browsers import Browser
from tests.support.commands import bare_environment, wait_until
from tests.support.players import Player
from tests.support.servers import HOST, ROOT, free_port


def answer_to(browser, path):
    try:
        return browser.get(path)
    except OSError:
        return None


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="This is no git checkout")
def test_an_installed_kostky_serves_a_whole_game_in_czech(tmp_path):
    """Installing from a git URL builds the wheel, and installs that."""
    programs = tmp_path / "venv" / "bin"
    home = tmp_path / "home"
    port = free_port()
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "--quiet", f"git+{ROOT.as_uri()}"], check=True, cwd=tmp_path)
    command = [programs / "kostky", "serve", "--bind", f"{HOST}:{port}"]
    environment = bare_environment(HOME=home, XDG_DATA_HOME=home)
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            browser = Browser(port)
            wait_until(lambda: answer_to(browser, "/healthz"))
            Player(port).play()
            page = browser.get("/").text
            assert "Pravidla" in page
            static_paths = re.findall(r'"(/static/.+?\.(?:css|js))"', page)
            assert {browser.get(path).status for path in static_paths} == {200}
        finally:
            server.terminate()
    assert list(home.rglob("kostky.sqlite3"))

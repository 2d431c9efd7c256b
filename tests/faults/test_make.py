"""`make` in a checkout of its own, with a Python that is too old."""

import shutil
import subprocess
import sys

import pytest

from tests.support.commands import bare_environment
from tests.support.servers import ROOT

# This Python in all but its version.
OLD_PYTHON = f"""#!/bin/sh
[ "$1" = --version ] && exec echo Python 3.9.18
[ "$1" = -c ] && exec "{sys.executable}" -c "import sys; sys.version_info = (3, 9, 18); $2"
exec "{sys.executable}" "$@"
"""


@pytest.fixture
def checkout(tmp_path):
    shutil.copy(ROOT / "Makefile", tmp_path)
    (tmp_path / "requirements.txt").touch()
    (tmp_path / "manage.py").write_text("print('It runs.')")
    return tmp_path


def write_old_python(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(OLD_PYTHON)
    path.chmod(0o700)
    return path


def make_run(checkout, python):
    command = ["make", "run", f"PYTHON={python}"]
    return subprocess.run(
        command, cwd=checkout, env=bare_environment(MAKEFLAGS=""), capture_output=True, text=True
    )


def test_an_old_python_is_named_with_what_to_do_and_a_new_one_then_works(checkout):
    refused = make_run(checkout, write_old_python(checkout / "old"))
    assert refused.returncode
    assert "needs Python 3.11 or newer" in refused.stderr
    assert "is Python 3.9.18" in refused.stderr
    assert "make run PYTHON=" in refused.stderr
    assert not (checkout / ".venv").exists()
    assert "It runs." in make_run(checkout, sys.executable).stdout


def test_a_missing_python_is_named(checkout):
    assert "python3.99 is missing" in make_run(checkout, "python3.99").stderr


def test_an_environment_that_an_old_python_left_behind_is_made_anew(checkout):
    write_old_python(checkout / ".venv/bin/python")
    assert "It runs." in make_run(checkout, sys.executable).stdout
    assert (checkout / ".venv/bin/python").is_symlink()


def test_an_environment_whose_python_is_gone_is_made_anew(checkout):
    (checkout / ".venv/bin").mkdir(parents=True)
    (checkout / ".venv/bin/python").symlink_to("gone")
    (checkout / ".venv/installed").touch()
    assert "It runs." in make_run(checkout, sys.executable).stdout

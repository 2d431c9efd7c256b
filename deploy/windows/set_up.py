"""Prepares .venv for start-class.bat, as the Makefile does elsewhere. It needs the network only once."""

import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
VENV = Path(".venv")
PYTHON = VENV / "Scripts" / "python.exe"
REQUIREMENTS = Path("requirements.txt")
INSTALLED = VENV / "installed"
"""A copy of the requirements that were last installed. The dates of unpacked files cannot be trusted."""


def main() -> None:
    if not venv_works():
        if sys.version_info < OLDEST_PYTHON:
            sys.exit(f"Kostky needs Python 3.11 or newer, but this is {sys.version.split()[0]}.")
        venv.create(VENV, clear=True, with_pip=True)
    if INSTALLED.exists() and INSTALLED.read_bytes() == REQUIREMENTS.read_bytes():
        return
    print("Installing the libraries that Kostky needs. This takes a minute or two.", flush=True)
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run([*install, "--requirement", str(REQUIREMENTS)]).returncode:
        sys.exit("The libraries could not be installed. Connect to the internet, and try again.")
    INSTALLED.write_bytes(REQUIREMENTS.read_bytes())


def venv_works() -> bool:
    """Says whether .venv can be used. It cannot if it is half made, or if its Python has been removed."""
    return (
        PYTHON.exists()
        and not subprocess.run([str(PYTHON), "-c", "import pip"], capture_output=True).returncode
    )


if __name__ == "__main__":
    main()

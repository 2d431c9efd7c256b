"""Reads a file of settings into the environment, and refuses a line that could be misread."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import NamedTuple

# `dotenv_values` would only warn of a line that it cannot parse.
from dotenv.parser import Binding, parse_stream

OWN_NAMES = [
    "KOSTKY_BIND",
    "KOSTKY_CONTACT",
    "KOSTKY_DATA_DIR",
    "KOSTKY_ENV_FILE",
    "KOSTKY_HOLD_FLAGGED",
    "KOSTKY_PROXY_COUNT",
    "KOSTKY_SECRET_KEY",
    "KOSTKY_SITE_URL",
    "KOSTKY_STARTS_PER_HOUR",
]
SETTINGS = [*OWN_NAMES, "DATABASE_URL"]
NOT_UTF_8 = "\N{REPLACEMENT CHARACTER}"
EXPANDED_BY_COMPOSE = re.compile(r"\$[A-Za-z_{$]")
FREE_TEXT = ["KOSTKY_CONTACT", "KOSTKY_DATA_DIR", "KOSTKY_SECRET_KEY"]
HASH_THAT_MAY_BE_TEXT = re.compile(r"\s+#(?:[^\s#]| \d)")  # Jan, kabinet #12


class Place(NamedTuple):
    file: Path
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


_places: dict[str, Place] = {}


class BadSetting(Exception):
    """One line for the host. It names the variable, and its place if it came from the file."""

    def __init__(self, variable: str, problem: str) -> None:
        place = f" ({_places[variable]})" if variable in _places else ""
        super().__init__(f"{variable}{place} {problem}")


def load(default: Path) -> None:
    """Reads KOSTKY_ENV_FILE, or else the default file if it exists. What the environment has set wins."""
    already_set = {name: value for name, value in os.environ.items() if value}
    for name in os.environ:
        _refuse_a_misspelling(name, OWN_NAMES)
    named = os.environ.get("KOSTKY_ENV_FILE")
    if not named and not default.is_file():
        return
    for name, value, place in settings_in(Path(named or default)):
        # The process that `runserver` starts inherits the file's values, and must read them alike.
        if already_set.get(name, value) == value:
            _places[name] = place
            refuse_a_wrong_name(name, SETTINGS)
            os.environ[name] = os.fsdecode(value.encode())  # In UTF-8, whatever the locale.


def folder_of(variable: str) -> Path:
    """Returns where a relative path in the variable starts: beside the file that set it, or else here."""
    return _places[variable].file.expanduser().parent if variable in _places else Path()


def settings_in(path: Path) -> Iterator[tuple[str, str, Place]]:
    """Yields each name and value with its place. Raises `BadSetting` for a line that could be misread."""
    try:
        content = path.expanduser().read_text("utf-8-sig", errors="replace")
    except OSError as error:
        raise BadSetting(str(path), f"cannot be read: {error.strerror}.") from None
    for line in parse_stream(StringIO(content)):
        if line.key is None and not line.error:
            continue  # A comment.
        written = line.original.string
        blank_lines_before = written.removesuffix(written.lstrip()).count("\n")
        place = Place(path, line.original.line + blank_lines_before)
        problem = _problem_of(line)
        if problem:
            raise BadSetting(f"{place}:", problem)
        yield str(line.key), str(line.value), place


def _problem_of(line: Binding) -> str:
    """Says what is wrong with the line, or returns "". It quotes nothing, as that may be a password."""
    if NOT_UTF_8 in (line.key or "") or "\0" in line.original.string:
        return "this is not UTF-8. Save the file in that encoding."
    if line.key is None or line.value is None or not re.fullmatch(r"\w+", line.key, re.ASCII):
        return "write NAME=value, with any quotes in pairs, or begin the line with #."
    written = line.original.string.partition("=")[2]
    quote = written.lstrip()[:1]
    if line.key in SETTINGS and EXPANDED_BY_COMPOSE.search(line.value) and quote != "'":
        return f"{line.key} has a $, which only Compose expands. Write it out, or keep it in 'single quotes'."
    comment = written.lstrip().removeprefix(line.value) if line.value else written
    if line.key in FREE_TEXT and quote not in "'\"" and HASH_THAT_MAY_BE_TEXT.match(comment):
        return f"{line.key} would end at its #. Put the value in 'single quotes', and any comment after them."
    return ""


def refuse_a_wrong_name(name: str, settings: list[str]) -> None:
    """Refuses a name in the file that was meant for Kostky, but is no setting. Other programs' names pass."""
    _refuse_a_misspelling(name, settings)
    if f"KOSTKY_{name.upper()}" in OWN_NAMES:
        raise BadSetting(name, f"is no setting. Did you mean KOSTKY_{name.upper()}?")
    if name.startswith("KOSTKY_") and name not in OWN_NAMES:
        raise BadSetting(name, f"is no setting. Choose from {', '.join(OWN_NAMES)}.")


def _refuse_a_misspelling(name: str, known: list[str]) -> None:
    if name in known:
        return
    for meant in get_close_matches(name.strip().upper(), known, n=1, cutoff=0.9):
        raise BadSetting(name, f"is no setting. Did you mean {meant}?")

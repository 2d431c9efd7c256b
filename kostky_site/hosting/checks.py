"""What Django's checks say about a set-up, in the terms of the environment variables."""

import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core import checks

from kostky_site.hosting.environment import VARIABLES, free_text

# A comment, or a command or variable that nobody expanded. A random key has no space and no braces.
SLIP_FOR_A_KEY = re.compile(r"#\s.*|\$\(.*\s.*\)|`.*`|\$\{.*\}|\$[A-Z_]+")
# A comment, unlike a channel's name such as #kostky.
COMMENT_IN_TEXT = re.compile(r"(^|\s)#\s")


def names_are_spelled_right(**options: Any) -> list[checks.Warning]:
    """A misspelled variable would be ignored. So would one with a space, `export` or a byte order mark."""
    warnings = []
    for name in os.environ.keys() - VARIABLES:
        bare_name = name.strip().removeprefix("export ").upper()
        for meant in get_close_matches(bare_name, VARIABLES, n=1, cutoff=0.9):
            if meant not in os.environ:
                problem = f"The variable {name!r} is ignored."
                warnings.append(checks.Warning(problem, f"Did you mean {meant}?", id="kostky.W003"))
    return warnings


def env_file_is_loaded(**options: Any) -> list[checks.Warning]:
    try:
        content = Path(".env").read_text("utf-8-sig", errors="replace")
    except OSError:
        return []
    named = re.findall(r"^\s*(?:export\s+)?(\w+)\s*=", content, re.MULTILINE)
    ignored = [name for name in named if name in VARIABLES and name not in os.environ]
    if not ignored:
        return []
    problem = f"{', '.join(ignored)} in .env is ignored, since only Compose reads that file."
    return [checks.Warning(problem, "Load it first: set -a; . ./.env; set +a", id="kostky.W004")]


def secret_key_is_no_slip(**options: Any) -> list[checks.Warning]:
    """Any text works as a key, so nothing else would show that this one can be guessed."""
    if not SLIP_FOR_A_KEY.fullmatch(free_text("KOSTKY_SECRET_KEY")):
        return []
    problem = "KOSTKY_SECRET_KEY looks like a comment, a command or a variable, and is used as it stands."
    return [checks.Warning(problem, "Give a long random text, or leave it empty.", id="kostky.W005")]


def contact_has_no_comment(**options: Any) -> list[checks.Warning]:
    """Any text works as a contact, so the host's own remark would be published."""
    if not COMMENT_IN_TEXT.search(free_text("KOSTKY_CONTACT")):
        return []
    problem = "KOSTKY_CONTACT seems to hold a # comment, which visitors will see."
    return [checks.Warning(problem, "Put the comment on a line of its own.", id="kostky.W006")]


def site_is_on_https(**options: Any) -> list[checks.Warning]:
    if settings.HTTPS:
        return []
    hint = "Set it to the site's https:// address. That also turns on what the security warnings ask for."
    return [checks.Warning("KOSTKY_SITE_URL is not an https:// address.", hint, id="kostky.W001")]


def data_is_private(**options: Any) -> list[checks.Warning]:
    files = [settings.KOSTKY_DATA_DIR / name for name in ("secret_key", "kostky.sqlite3")]
    return [
        checks.Warning(f"Other users can open {path}.", f"Run: chmod 600 {path}", id="kostky.W002")
        for path in files
        if path.exists() and path.stat().st_mode & 0o077
    ]

"""Reads the environment for the settings. A bad value raises one line that names its variable."""

import os
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.http.request import split_domain_port

from kostky_site.hosting.env_file import NOT_UTF_8, BadSetting, folder_of
from kostky_site.hosting.locks import data_folder_lock

IN_QUOTES = re.compile(r"""(["'])((?!\1).)*\1|[„“”][^„“”]*[“”]|[‚‘’][^‚‘’]*[‘’]""")
QUOTES = "\"'`„“”‚‘’«»"
COMMENT_THAT_COMPOSE_KEEPS = re.compile(r"^# .*|\t#.*")
TRUE_WORDS = {"true", "t", "yes", "y", "on", "1"}
FALSE_WORDS = {"false", "f", "no", "n", "off", "0"}
SHORTEST_SECRET_KEY = 16
DEFAULT_PORTS = {"http": ":80", "https": ":443"}
SQLITE_PRAGMAS = [
    "journal_mode=WAL",
    "synchronous=FULL",
    "secure_delete=ON",
    "wal_autocheckpoint=0",  # games/domain/checkpoints.py says why.
]
POSTGRESQL_OPTIONS = {
    "connect_timeout": 2,
    # These four end a connection in about ten seconds when its other end has gone silent.
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
    # PostgreSQL takes longer to plan a move's statements than to run them, so they are prepared.
    "server_side_binding": True,
    "prepare_threshold": 2,
}


def text(variable: str, default: str = "") -> str:
    """Returns the variable's value, or the default if it is unset or empty."""
    value = tidied(os.fsencode(os.environ.get(variable, "")).decode(errors="replace"))
    if NOT_UTF_8 in value:
        raise BadSetting(variable, "is not UTF-8. Save it in that encoding.")
    if IN_QUOTES.fullmatch(value):
        raise BadSetting(variable, "has quotes that would be part of its value. Remove them.")
    return value or default


def tidied(written: str) -> str:
    """Returns the value without the spaces around it, and without a comment that Compose has left in it."""
    return COMMENT_THAT_COMPOSE_KEEPS.sub("", written).strip()


def count(variable: str, default: int) -> int:
    value = text(variable, str(default))
    with suppress(ValueError):
        if int(value) >= 0:
            return int(value)
    raise BadSetting(variable, f"must be a whole number, 0 or more, not {value!r}.")


def switch(variable: str) -> bool:
    value = text(variable, "false")
    if value.lower() not in TRUE_WORDS | FALSE_WORDS:
        raise BadSetting(variable, f"must be true or false, not {value!r}.")
    return value.lower() in TRUE_WORDS


def host_and_port(variable: str, value: str) -> tuple[str, int]:
    with suppress(ValueError):
        url = urlsplit(f"//{value}")
        has_nothing_else = url.netloc == value and "@" not in value
        if url.hostname and url.port is not None and has_nothing_else:
            return url.hostname.encode("idna").decode(), url.port
    raise BadSetting(variable, f"must look like 127.0.0.1:8000, not {value!r}.")


def bind() -> str:
    value = text("KOSTKY_BIND", "127.0.0.1:8000")
    host_and_port("KOSTKY_BIND", value)
    return value


def site_url() -> str:
    value = text("KOSTKY_SITE_URL").rstrip("/").lower()
    if not value:
        return ""
    with suppress(ValueError):
        url = urlsplit(value)
        # As a browser sends it in Origin: in ASCII, and without the scheme's own port.
        host = url.netloc.removesuffix(DEFAULT_PORTS.get(url.scheme, ""))
        host = host.encode("idna").decode()
        domain, _port = split_domain_port(host)
        has_nothing_else = re.fullmatch(r"https?://[^/?#]+", value)
        if domain and url.port != 0 and has_nothing_else:
            return f"{url.scheme}://{host}"
    raise BadSetting("KOSTKY_SITE_URL", f"must look like https://kostky.example.org, not {value!r}.")


def data_dir(default: Path) -> Path:
    named = text("KOSTKY_DATA_DIR")
    if named != named.strip(QUOTES):
        raise BadSetting("KOSTKY_DATA_DIR", "has a quote that would be part of the folder's name. Remove it.")
    if re.search(r"[\x00-\x1f]", named):  # In double quotes, the \t of C:\tabule is a tab.
        raise BadSetting("KOSTKY_DATA_DIR", "has a control character. Put the folder in 'single quotes'.")
    folder = Path(named or default)
    try:
        folder = (folder_of("KOSTKY_DATA_DIR") / folder.expanduser()).absolute()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError) as error:
        raise BadSetting("KOSTKY_DATA_DIR", f"cannot be made at {folder}: {error}") from None
    return folder


def secret_key(folder: Path) -> str:
    """Returns KOSTKY_SECRET_KEY, or else the key in the data folder, which it makes if there is none."""
    key = text("KOSTKY_SECRET_KEY")
    if not key:
        return _stored_key(folder / "secret_key")
    if len(key) < SHORTEST_SECRET_KEY:
        raise BadSetting(
            "KOSTKY_SECRET_KEY",
            f"has fewer than {SHORTEST_SECRET_KEY} characters. Lengthen it, or unset it to have one made.",
        )
    return key


def _stored_key(path: Path) -> str:
    try:
        if not path.exists():
            _write_new_key(path)
        key = path.read_text(errors="replace").strip()
    except OSError as error:
        raise BadSetting("KOSTKY_DATA_DIR", f"cannot keep {path}: {error.strerror}.") from None
    if len(key) < SHORTEST_SECRET_KEY:
        raise BadSetting(
            "KOSTKY_DATA_DIR", f"has too short a key in {path}. Delete it, and a new one is made."
        )
    return key


def _write_new_key(path: Path) -> None:
    """Writes the whole key or nothing. Of servers that start together, the first one writes it."""
    with data_folder_lock(path.parent):
        if path.exists():
            return
        draft = path.with_suffix(".partial")
        draft.touch(mode=0o600)
        with draft.open("w") as file:
            file.write(secrets.token_urlsafe(50))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    config = _postgresql(url) if url else _sqlite(folder / "kostky.sqlite3")
    config["CONN_MAX_AGE"] = None  # Each thread keeps its connection.
    return config


def _sqlite(path: Path) -> dict[str, Any]:
    try:
        if not path.exists():
            path.touch(mode=0o600)  # SQLite would let everyone read it, and it holds the games' secrets.
    except OSError as error:
        raise BadSetting("KOSTKY_DATA_DIR", f"cannot keep {path}: {error.strerror}.") from None
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path.resolve(),  # If the file is a symbolic link, SQLite keeps its log beside the target.
        "OPTIONS": {
            # A transaction waits for the write lock as it begins. Halfway through, it could only fail.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in SQLITE_PRAGMAS),
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    with suppress(ValueError):
        config = dj_database_url.parse(url)
        if "pool" in config.get("OPTIONS", {}):
            raise BadSetting("DATABASE_URL", "takes no option pool: each thread keeps its own connection.")
        if config["ENGINE"] == "django.db.backends.postgresql" and config["NAME"]:
            return {
                **config,
                "DISABLE_SERVER_SIDE_CURSORS": True,  # A pooler would lose them: see `steps.in_pages`.
                "CONN_HEALTH_CHECKS": True,  # So that no request fails after PostgreSQL has restarted.
                "OPTIONS": POSTGRESQL_OPTIONS | config.get("OPTIONS", {}),
            }
    example = "postgres://user:password@host:5432/database"
    raise BadSetting(
        "DATABASE_URL", f"must look like {example}, with any # / ? in the password as %23 %2F %3F."
    )

"""Reads the environment for the settings. A bad value raises one line that names its variable."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.http.request import split_domain_port
from environs import Env, EnvError, validate

_env = Env()


class BadSetting(Exception):
    def __init__(self, variable: str, problem: str) -> None:
        super().__init__(f"{variable} {problem}")


def text(variable: str, default: str = "") -> str:
    """An empty variable counts as unset, since compose files pass unset ones on as empty."""
    return os.environ.get(variable, "").strip() or default


def count(variable: str, default: int) -> int:
    try:
        return _env.int(variable, validate=validate.Range(min=0)) if text(variable) else default
    except EnvError:
        raise BadSetting(variable, f"must be a whole number, 0 or more, not {text(variable)!r}.") from None


def switch(variable: str) -> bool:
    try:
        return _env.bool(variable) if text(variable) else False
    except EnvError:
        raise BadSetting(variable, f"must be true or false, not {os.environ[variable]!r}.") from None


def host_and_port(variable: str, value: str) -> tuple[str, int]:
    with suppress(ValueError):
        url = urlsplit(f"//{value}")
        if url.hostname and url.port is not None and url.netloc == value and "@" not in value:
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
        host = url.netloc.removesuffix({"http": ":80", "https": ":443"}.get(url.scheme, ""))
        host = host.encode("idna").decode()
        if re.fullmatch(r"https?://[^/?#]+", value) and split_domain_port(host)[0] and url.port != 0:
            return f"{url.scheme}://{host}"
    raise BadSetting("KOSTKY_SITE_URL", f"must look like https://kostky.example.org, not {value!r}.")


def data_dir(default: Path) -> Path:
    folder = Path(text("KOSTKY_DATA_DIR", str(default)))
    try:
        folder = folder.expanduser().absolute()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except RuntimeError:
        raise BadSetting("KOSTKY_DATA_DIR", f"names an unknown user's home: {folder}.") from None
    except OSError as error:
        raise BadSetting("KOSTKY_DATA_DIR", f"cannot be made at {folder}: {error.strerror}.") from None
    return folder


def secret_key(folder: Path) -> str:
    if key := text("KOSTKY_SECRET_KEY"):
        return key
    path = folder / "secret_key"
    try:
        if not path.exists():
            # A hard link publishes the whole file or nothing, and the first of several starters wins.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
        key = path.read_text(errors="replace").strip()
    except OSError as error:
        raise BadSetting("KOSTKY_DATA_DIR", f"cannot keep {path}: {error.strerror}.") from None
    if not key:
        raise BadSetting("KOSTKY_DATA_DIR", f"has an empty {path}. Delete it, and a new key is made.")
    return key


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    return {**(_postgresql(url) if url else _sqlite(folder / "kostky.sqlite3")), "CONN_MAX_AGE": None}


def _sqlite(path: Path) -> dict[str, Any]:
    try:
        if not path.exists():
            path.touch(mode=0o600)  # SQLite would let everyone read it, and it holds the games' secrets.
    except OSError as error:
        raise BadSetting("KOSTKY_DATA_DIR", f"cannot keep {path}: {error.strerror}.") from None
    return {
        "ENGINE": "kostky_site.hosting.sqlite",
        "NAME": path,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    with suppress(ValueError):
        config = dj_database_url.parse(url)
        if "pool" in config.get("OPTIONS", {}):
            raise BadSetting("DATABASE_URL", "takes no option pool: each thread keeps its own connection.")
        if config["ENGINE"] == "django.db.backends.postgresql" and config["NAME"]:
            # Keep-alives find a connection whose other end went away without a word.
            options = {"connect_timeout": 2, "keepalives_idle": 30, **config.get("OPTIONS", {})}
            # PostgreSQL takes longer to plan a move's statements than to run them, so they are prepared.
            options = {"server_side_binding": True, "prepare_threshold": 2, **options}
            return {**config, "ENGINE": "kostky_site.hosting.postgresql", "OPTIONS": options}
    raise BadSetting("DATABASE_URL", "must look like postgres://user:password@host:5432/database.")

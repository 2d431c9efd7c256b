"""Reads the environment for the settings. A bad value raises one line that names its variable."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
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
        raise BadSetting(variable, f"must be true or false, not {text(variable)!r}.") from None


def site_url() -> str:
    value = text("KOSTKY_SITE_URL").rstrip("/").lower()
    if not value:
        return ""
    with suppress(ValueError):
        url = urlsplit(value)
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and not url.path:
            return value
    raise BadSetting("KOSTKY_SITE_URL", f"must look like https://kostky.example.org, not {value!r}.")


def data_dir(default: Path) -> Path:
    folder = Path(text("KOSTKY_DATA_DIR", str(default))).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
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
        return path.read_text().strip()
    except OSError as error:
        raise BadSetting("KOSTKY_DATA_DIR", f"cannot keep {path}: {error.strerror}.") from None


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "kostky.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 10,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    with suppress(ValueError):
        config = dj_database_url.parse(url)
        if config["ENGINE"] == "django.db.backends.postgresql" and config["NAME"]:
            pool = {"min_size": 1, "max_size": 8, "timeout": 5}
            return {**config, "OPTIONS": {"connect_timeout": 3, **config.get("OPTIONS", {}), "pool": pool}}
    raise BadSetting("DATABASE_URL", "must look like postgres://user:password@host:5432/database.")

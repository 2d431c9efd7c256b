"""Real servers on loopback, for the benchmark and the fault tests: the site, and a throw-away PostgreSQL."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Self

from filelock import BaseFileLock, FileLock, Timeout

ROOT = Path(__file__).resolve().parents[2]
HOST = "127.0.0.1"
TIMEOUT = 60


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


@dataclass
class Site:
    """`manage.py serve`, running while it is used as a context manager. It keeps its port over a restart."""

    data_dir: Path
    environment: Mapping[str, str] = field(default_factory=dict)
    workers: int | None = None
    log: Path | None = None
    """By default, serve.log in the data folder."""
    command: Sequence[str] = ("manage.py", "serve")
    launcher: Sequence[str] = ()
    """A program that starts Python in its own place, such as `nohup`."""
    root: Path = ROOT
    """The checkout whose code it runs."""
    keeps_backups: bool = False
    """Whether the server makes its daily backup, which would take a core from a benchmark or other tests."""
    port: int = field(default_factory=free_port)
    process: subprocess.Popen[bytes] = field(init=False, repr=False)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.stop()
        if isinstance(error, Exception):  # The log is about to be deleted with its folder.
            faults = [line for line in self.output.splitlines() if " INFO " not in line]
            error.add_note("\n".join(faults[-40:]))

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    @property
    def output(self) -> str:
        return self._log.read_text(errors="replace")

    def start(self) -> None:
        """Returns at the server's first answer."""
        workers = ["--workers", str(self.workers)] if self.workers else []
        command = [*self.launcher, self._python, *self.command, "--bind", f"{HOST}:{self.port}", *workers]
        self.data_dir.mkdir(parents=True, exist_ok=True)
        if not self.keeps_backups:
            with suppress(Timeout):  # Another site on the same folder has taken it.
                self._backups_lock.acquire(blocking=False)
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                command, cwd=self.root, env=self._variables(), stdout=log, stderr=log, start_new_session=True
            )
        try:
            self._await_answer()
        except BaseException:
            self.kill()
            raise

    def stop(self) -> None:
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(TIMEOUT)
        self.kill()

    def kill(self) -> None:
        """Ends the master and its workers at once, as a crash would."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._backups_lock.release(force=True)

    def restart(self) -> None:
        self.stop()
        self.start()

    def run(self, *arguments: str) -> str:
        """The output of Python, run in the checkout with this site's settings. The site need not be up."""
        command = [*self.launcher, self._python, *arguments]
        return subprocess.check_output(command, cwd=self.root, env=self._variables(), text=True)

    @property
    def _python(self) -> str:
        """Another checkout may need other libraries, so it runs in its own environment if it has one."""
        own = self.root / ".venv/bin/python"
        return str(own) if self.root != ROOT and own.exists() else sys.executable

    @cached_property
    def _backups_lock(self) -> BaseFileLock:
        """The lock that a worker must hold to make backups."""
        return FileLock(self.data_dir / "backups.lock", thread_local=False)

    @property
    def _log(self) -> Path:
        return self.log or self.data_dir / "serve.log"

    def _variables(self) -> dict[str, str]:
        """The caller's own Kostky settings stay out, or a benchmark could fill their real database."""
        own = ("KOSTKY_", "DATABASE_URL", "DJANGO_")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
        ours = {"KOSTKY_DATA_DIR": str(self.data_dir), "KOSTKY_ENV_FILE": os.devnull}
        return {**inherited, **ours, **self.environment}

    def _await_answer(self) -> None:
        deadline = time.monotonic() + TIMEOUT
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.02)

    def answers(self) -> bool:
        connection = HTTPConnection(HOST, self.port, timeout=TIMEOUT)
        try:
            connection.request("GET", "/healthz")
            connection.getresponse().read()
        except (OSError, HTTPException):
            return False
        finally:
            connection.close()
        return True


def postgres_programs() -> Path | None:
    """The folder of PostgreSQL's server programs, if they are installed. Debian keeps them off the PATH."""
    initdb = shutil.which("initdb")
    if initdb:
        return Path(initdb).resolve().parent
    folders = [initdb.parent for initdb in Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    return max(folders, key=lambda folder: float(folder.parent.name), default=None)  # The newest version.


@dataclass
class Postgres:
    """A cluster with PostgreSQL's own settings."""

    programs: Path
    folder: Path
    durable: bool = True
    """Whether every commit is flushed to the disk. Tests that neither crash nor measure it need not wait."""
    port: int = field(default_factory=free_port)

    @property
    def url(self) -> str:
        return self.url_of("postgres")

    @property
    def version(self) -> str:
        return (self.folder / "PG_VERSION").read_text().strip()

    def url_of(self, database: str) -> str:
        return f"postgres://postgres@{HOST}:{self.port}/{database}"

    def create_database(self, name: str, template: str = "template1") -> str:
        """The address of a new database, which is empty or a copy of the template."""
        server = ["--host", HOST, "--port", str(self.port), "--username", "postgres"]
        self._run("createdb", *server, "--template", template, name)
        return self.url_of(name)

    def initialise(self) -> None:
        if self.owner:
            shutil.chown(self.folder, self.owner)
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")

    def start(self) -> None:
        options = f"-h {HOST} -p {self.port} -c unix_socket_directories= -c fsync={self.durable}"
        self._run("pg_ctl", "start", "--wait", "--log", str(self.folder / "server.log"), "--options", options)

    def stop(self, mode: str = "fast") -> None:
        """The mode "immediate" is a crash: the next start recovers from the write-ahead log."""
        if (self.folder / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    @property
    def owner(self) -> str | None:
        """PostgreSQL refuses to run as root."""
        return "postgres" if os.geteuid() == 0 else None

    def _run(self, program: str, *arguments: str) -> None:
        subprocess.run(
            [self.programs / program, *arguments],
            cwd=self.folder,
            env={"PGDATA": str(self.folder), "PATH": os.defpath, "LC_ALL": "C"},
            user=self.owner,
            stdout=subprocess.DEVNULL,
            check=True,
        )


@contextmanager
def postgres(*, durable: bool = True) -> Iterator[Postgres]:
    programs = postgres_programs()
    if not programs:
        raise FileNotFoundError("PostgreSQL's initdb is neither on the PATH nor in /usr/lib/postgresql.")
    with tempfile.TemporaryDirectory(prefix="kostky-postgres-") as folder:
        cluster = Postgres(programs, Path(folder), durable)
        cluster.initialise()
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop("immediate")

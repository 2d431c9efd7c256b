"""Describes the size of a benchmark run, and makes the sites that it measures."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from tests.support.servers import ROOT, Postgres, Site

SQLITE, POSTGRESQL = "SQLite", "PostgreSQL"
STARTS_PER_HOUR = 10**6
"""No player reaches this limit. It is not 0, which would skip the cost of counting each start."""


@dataclass(frozen=True)
class Setup:
    folder: Path
    postgres: Postgres | None
    databases: list[str]
    workers: int
    rounds: int
    seconds: float
    """How long each server is under load in a round."""
    requests: int
    """How often each page is fetched in a round. The median counts."""
    paced_players: int
    sizes: list[int]
    """The numbers of entries. The first is the one that the others are compared with."""
    compared_size: int
    """The number of entries on which two checkouts are compared."""

    def new_site(self, database: str, root: Path = ROOT) -> Site:
        """Returns an empty site, which has not been started."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        environment = {"KOSTKY_STARTS_PER_HOUR": str(STARTS_PER_HOUR)}
        if database == POSTGRESQL:
            assert self.postgres
            environment["DATABASE_URL"] = self.postgres.create_database(folder.name)
        return Site(folder, environment, self.workers, root=root)

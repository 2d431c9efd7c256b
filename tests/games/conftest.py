import json
from io import StringIO

import pytest
from django.core.management import call_command


@pytest.fixture
def pokr(visitor, first_roll):
    """A visitor whose game has just begun with 3 3 3 3 5 5."""
    first_roll(3, 3, 3, 3, 5, 5)
    visitor.start()
    return visitor


@pytest.fixture
def verify(tmp_path):
    """Runs `verify_record` on a record or on a file's bytes. The command may not touch the database."""

    def run(content):
        path = tmp_path / "record.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        out = StringIO()
        call_command("verify_record", path, stdout=out)
        return out.getvalue()

    return run

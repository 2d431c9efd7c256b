import json
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.rules.replay import Mismatch
from games.rules.verification import Uncheckable, verify

MAX_BYTES = 1024 * 1024  # A record has about 2 KB.


class Command(BaseCommand):
    help = "Replays a record.json against its secret and the rules. It needs no settings and no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the record, or - for standard input")

    def handle(self, *, file: str, **options: Any) -> None:
        try:
            position = verify(_parsed(_read(file)))
        except Mismatch as error:
            raise CommandError(f"The record does not hold: {error}") from None
        except Uncheckable as error:
            raise CommandError(f"Cannot check {file}: {error}", returncode=2) from None
        self.stdout.write(f"The record holds: {position.roll_number} rolls, score {position.score}.")


def _read(file: str) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise Uncheckable(error.strerror) from None
    if len(content) > MAX_BYTES:
        raise Uncheckable("it is over 1 MiB, far too large for a record")
    return content


def _parsed(content: bytes) -> object:
    # Only the nickname can lie outside ASCII, and it is not checked. So a legacy code page does no harm.
    text = content.decode(json.detect_encoding(content), errors="replace")
    if not text.strip():
        raise Uncheckable("it is empty")
    try:
        return json.loads(text.lstrip("\N{BYTE ORDER MARK}"), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Uncheckable(
            f"this is not a Kostky record: it is not valid JSON at line {error.lineno}"
        ) from None
    except (ValueError, RecursionError):
        raise Uncheckable("this is not a Kostky record: it has a huge number or is nested too deep") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A reader of the file could take the first of two values, where the check would take the last."""
    found = dict(pairs)
    if len(found) < len(pairs):
        raise Uncheckable("this is not a Kostky record: an object has the same key twice")
    return found

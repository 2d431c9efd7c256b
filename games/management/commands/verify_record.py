import json
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.rules.replay import Mismatch
from games.rules.verification import StillSealed, Uncheckable, verify

MAX_MIB = 256  # A game takes about 4 KB of a data.json.
MAX_BYTES = MAX_MIB * 1024 * 1024
DOES_NOT_HOLD, CANNOT_CHECK = 1, 2  # The exit codes.


class Command(BaseCommand):
    help = "Replays a record.json, or each game of a data.json. It needs no settings and no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the file, or - for standard input")

    def handle(self, *, file: str, **options: Any) -> None:
        try:
            self._verify(_parsed(_read(file)))
        except Mismatch as error:
            raise CommandError(f"The record does not hold: {error}", returncode=DOES_NOT_HOLD) from None
        except Uncheckable as error:
            raise CommandError(f"Cannot check {file}: {error}", returncode=CANNOT_CHECK) from None
        except MemoryError:
            message = f"Cannot check {file}: there is not enough memory for a file of this size"
            raise CommandError(message, returncode=CANNOT_CHECK) from None

    def _verify(self, content: Any) -> None:
        if _is_a_players_data(content):
            self._verify_games(content["games"])
        else:
            position = verify(content)
            self.stdout.write(f"The record holds: {position.roll_number} rolls, score {position.score}.")

    def _verify_games(self, games: list[object]) -> None:
        """Checks each game of a player's download, and names every one that is wrong or cannot be checked."""
        sealed = wrong = unreadable = 0
        for number, game in enumerate(games, start=1):
            try:
                verify(game)
            except StillSealed as error:
                sealed += 1
                self.stdout.write(f"{_name_of(game, number)}: {error}.")
            except Mismatch as error:
                wrong += 1
                self.stdout.write(f"{_name_of(game, number)} does not hold: {error}")
            except Uncheckable as error:
                unreadable += 1
                self.stdout.write(f"{_name_of(game, number)} cannot be checked: {error}")
        holding = len(games) - sealed - wrong - unreadable
        self.stdout.write(f"Games that hold: {holding} of {len(games)}. Still running or sealed: {sealed}.")
        if wrong:
            raise CommandError(f"Games that do not hold: {wrong}.", returncode=DOES_NOT_HOLD)
        if unreadable:
            raise CommandError(f"Games that cannot be checked: {unreadable}.", returncode=CANNOT_CHECK)


def _is_a_players_data(content: object) -> bool:
    return isinstance(content, dict) and "rolls" not in content and isinstance(content.get("games"), list)


def _name_of(game: object, number: int) -> str:
    if isinstance(game, dict) and isinstance(game.get("id"), str):
        return f"Game {number} ({game['id'][:40]!r})"
    return f"Game {number}"


def _read(file: str) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise Uncheckable(error.strerror) from None
    if len(content) > MAX_BYTES:
        raise Uncheckable(f"it is over {MAX_MIB} MiB, which is too large")
    return content


def _parsed(content: bytes) -> Any:
    if not content.strip():
        raise Uncheckable("it is empty")
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise Uncheckable("it is not text in UTF-8. Download it again, or save it in that encoding") from None
    except json.JSONDecodeError as error:
        raise Uncheckable(
            f"this is not a Kostky record: it is not valid JSON at line {error.lineno}"
        ) from None
    except (ValueError, RecursionError):
        raise Uncheckable("this is not a Kostky record: it has a huge number or is nested too deep") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Builds a JSON object, but refuses one that has a key twice.

    A person who reads the file could take the first value, while the check would take the last.
    """
    found = dict(pairs)
    if len(found) < len(pairs):
        raise Uncheckable("this is not a Kostky record: an object has the same key twice")
    return found

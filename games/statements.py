"""The statements of a move. The ORM takes longer to write them than the database to run them."""

from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.utils import timezone

from games.models import AcceptedFigure, Game, Roll
from games.rules.figures import Figure

GAME_FIELDS = [field for field in Game._meta.fields if field.column]
OWN_GAME = f"""
    SELECT {", ".join(f"game.{field.column}" for field in GAME_FIELDS)}
    FROM games_game game JOIN games_browser browser USING (player_id)
    WHERE game.slug = %s AND browser.key_hash = %s
"""


def own_game(slug: str, key_hash: str) -> Game | None:
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(OWN_GAME, [slug, key_hash])
        if not (values := list(cursor.fetchone() or ())):
            return None
    for index, column, convert in _converters():
        values[index] = convert(values[index], column, database)
    return Game.from_db(DEFAULT_DB_ALIAS, [field.attname for field in GAME_FIELDS], values)


@cache
def _converters() -> list[tuple[int, Any, Any]]:
    """What the ORM would apply to the values of a game's row, looked up once."""
    database = connections[DEFAULT_DB_ALIAS]
    return [
        (index, column, convert)
        for index, column in enumerate(field.cached_col for field in GAME_FIELDS)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]


def update_unless_moved(game: Game, changes: dict[str, Any]) -> bool:
    assignments = ", ".join(f"{field} = %s" for field in changes)
    sql = f"UPDATE games_game SET {assignments} WHERE id = %s AND move = %s"
    return _run(sql, Game, changes, game.pk, game.move) == 1


def add_roll(game: Game) -> None:
    """Adds the dice on the table to the game's history."""
    sql = "INSERT INTO games_roll (held, dice, created_at, game_id, number) VALUES (%s, %s, %s, %s, %s)"
    values = {"held": game.held, "dice": game.dice, "created_at": timezone.now()}
    _run(sql, Roll, values, game.pk, game.position.roll_number)


def add_figure(game: Game, figure: Figure, points: int) -> None:
    sql = """
        INSERT INTO games_acceptedfigure (figure, points, created_at, roll_id)
        VALUES (%s, %s, %s, (SELECT id FROM games_roll WHERE game_id = %s AND number = %s))
    """
    values = {"figure": figure.value, "points": points, "created_at": timezone.now()}
    _run(sql, AcceptedFigure, values, game.pk, game.position.roll_number)


def _run(sql: str, model: type[models.Model], values: dict[str, Any], *keys: int) -> int:
    """How many rows it wrote. The model's fields convert the values, as they would for the ORM."""
    database = connections[DEFAULT_DB_ALIAS]
    fields: Any = model._meta.get_field
    converted = [fields(name).get_db_prep_save(value, database) for name, value in values.items()]
    with database.cursor() as cursor:
        cursor.execute(sql, [*converted, *keys])
        return int(cursor.rowcount)

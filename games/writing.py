"""The statements that store a move. The ORM takes longer to write them than the database to run them."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.utils import timezone

from games.models import AcceptedFigure, Game, Roll
from games.rules.figures import Figure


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

"""The statements of a move. The ORM takes longer to write them than the database to run them."""

from functools import cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.utils import timezone

from games.models import AcceptedFigure, Game, Roll
from games.rules.figures import Figure
from games.rules.position import Position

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


class Statement(NamedTuple):
    sql: str
    values: list[Any]


def new_roll(game: Game, after: Position, held: tuple[int, ...]) -> Statement:
    sql = """
        INSERT INTO games_roll (number, held, dice, created_at, game_id)
        SELECT %s, %s, %s, %s, id FROM games_game WHERE id = %s
    """
    values = _stored(Roll, number=after.roll_number, held=held, dice=after.dice, created_at=timezone.now())
    return Statement(sql, [*values, game.pk])


def new_figure(game: Game, figure: Figure, points: int) -> Statement:
    sql = """
        INSERT INTO games_acceptedfigure (figure, points, created_at, roll_id)
        SELECT %s, %s, %s, id FROM games_roll WHERE game_id = %s AND number = %s
    """
    values = _stored(AcceptedFigure, figure=figure.value, points=points, created_at=timezone.now())
    return Statement(sql, [*values, game.pk, game.position.roll_number])


def store_unless_moved(game: Game, changes: dict[str, Any], history: Statement | None) -> bool:
    """Changes the game's row and adds to its history, both or neither."""
    assignments = ", ".join(f"{field} = %s" for field in changes)
    update = f"UPDATE games_game SET {assignments} WHERE id = %s AND move = %s"
    values = [*_stored(Game, **changes), game.pk, game.move]
    if history is None:
        return _writes(update, values)
    if connections[DEFAULT_DB_ALIAS].vendor == "postgresql":  # One trip to the server, and not four.
        both = f"WITH moved AS ({update} RETURNING id) {history.sql} AND EXISTS (SELECT FROM moved)"
        return _writes(both, values + history.values)
    with transaction.atomic():
        return _writes(update, values) and _writes(*history)


def _stored(model: type[models.Model], **values: Any) -> list[Any]:
    """The model's fields convert the values, as they would for the ORM."""
    database = connections[DEFAULT_DB_ALIAS]
    fields: Any = model._meta.get_field
    return [fields(name).get_db_prep_save(value, database) for name, value in values.items()]


def _writes(sql: str, values: list[Any]) -> bool:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, values)
        return bool(cursor.rowcount)

"""Reading a game with its player, deal and room, as every move and every table's poll does.

The ORM spends a quarter of a move on composing these queries. As raw ones they give the same models.
"""

from typing import TypeVar

from django.db import connection
from django.db.models import Model

from games.models.deals import Deal
from games.models.games import Game
from games.models.players import Player
from games.models.rooms import Room

Row = TypeVar("Row", bound=Model)

GAME_OF_BROWSER = """
    SELECT game.* FROM games_game game JOIN games_browser browser ON browser.player_id = game.player_id
    WHERE game.slug = %s AND browser.token_hash = %s
"""


def game_of_browser(slug: str, token_hash: str) -> Game | None:
    """Returns the game if it is that browser's player's. Raises `DoesNotExist` if they are being deleted."""
    game = next(iter(Game.objects.raw(GAME_OF_BROWSER, [slug, token_hash])), None)
    if game:
        game.player = _by_id(Player, game.player_id)
    return game


def deal_with_room(deal_id: int) -> Deal:
    deal = _by_id(Deal, deal_id)
    if deal.room_id:
        deal.room = _by_id(Room, deal.room_id)
    return deal


def version_of_room(room_id: int) -> int | None:
    """Returns the room's version, or None if it is gone. A poll with no news reads nothing else."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT version FROM games_room WHERE id = %s", [room_id])
        row = cursor.fetchone()
    return row[0] if row else None


def _by_id(model: type[Row], pk: int) -> Row:
    for row in model._default_manager.raw(f"SELECT * FROM {model._meta.db_table} WHERE id = %s", [pk]):
        return row
    raise model.DoesNotExist  # type: ignore[attr-defined]

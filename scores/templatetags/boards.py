"""The template tags that draw boards, places and the buttons for entering a game."""

from collections.abc import Iterable
from typing import Any

from django import template

from games.models import Game, Player
from scores.boards import paging
from scores.boards.board import Board, View
from scores.display import places
from scores.display.board_lines import board_lines
from scores.models import Entry

register = template.Library()
register.simple_tag(places.places_of)
register.simple_tag(places.ranking_of)
register.simple_tag(places.boast)

TAGS = "scores/tags.html"
Context = dict[str, Any]


@register.inclusion_tag(f"{TAGS}#rows")
def board_rows(page: paging.Page, *, visitor: Player | None, focus: Entry | None = None) -> Context:
    """Draws a board's table, with the visitor's rows marked. The page must load boards.css or home.css."""
    return {"lines": board_lines(page, visitor, focus)}


@register.inclusion_tag(f"{TAGS}#leaders")
def leaders(game: Game) -> Context:
    return {"page": paging.first(Board(view=View.PLAYERS), 10), "player_id": game.player_id}


@register.inclusion_tag(f"{TAGS}#places")
def show_places(places: places.Places) -> Context:
    return {"places": places}


@register.inclusion_tag(f"{TAGS}#prospect")
def prospect(ranking: places.Ranking) -> Context:
    """Shows where a game would stand if it were entered."""
    return {"ranking": ranking}


@register.inclusion_tag(f"{TAGS}#enter_button")
def enter_button(game: Game, *, secondary: bool = False) -> Context:
    return {"game": game, "secondary": secondary}


@register.inclusion_tag(f"{TAGS}#counted_day")
def counted_day(ranking: places.Ranking) -> Context:
    """Tells the player if the game counts for an earlier day than the one on which it ends."""
    return {"day": ranking.earlier_day}


@register.inclusion_tag(f"{TAGS}#held_notice")
def held_notice(game: Game, entry: Entry | None) -> Context:
    """Tells the game's own player if its entry waits for a moderator."""
    return {"is_held": entry is not None and entry.is_held, "game": game}


@register.inclusion_tag(f"{TAGS}#game_link")
def game_link(game: Game) -> Context:
    return {"game": game}


@register.inclusion_tag(f"{TAGS}#waiting_games")
def waiting_games(open_games: Iterable[Game], *, to_enter: Game | None, leads: bool = False) -> Context:
    """Draws links to the games under way, and to one that can still be entered.

    With `leads`, the first link is the page's gold button.
    """
    return {"open_games": open_games, "to_enter": to_enter, "leads": leads}

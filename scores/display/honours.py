"""Which places on the boards are praised at the table."""

from django.utils.translation import gettext as _

from games.rules.grades import GOOD_SCORE
from scores.boards.board import Board

PODIUM = 3
TOP_TEN = 10
FEWEST_BEATEN = 5
"""A place is an honour only with so many games below it."""


def honour(points: int, day: Board, *, day_rank: int, all_time_rank: int, is_entered: bool) -> str:
    """Returns the highest praise for a game's places. It is "" without a good score and others beaten."""

    def is_earned(board: Board, rank: int) -> bool:
        games = board.size() if is_entered else board.size() + 1
        return games - rank >= FEWEST_BEATEN

    if points < GOOD_SCORE:
        return ""
    if all_time_rank == 1 and is_earned(Board(), all_time_rank):
        return _("The best game ever!")
    if day_rank == 1 and is_earned(day, day_rank):
        return _("The game of the day!")
    if all_time_rank <= TOP_TEN and is_earned(Board(), TOP_TEN):
        return _("In the all-time top ten!")
    if day_rank <= PODIUM and is_earned(day, PODIUM):
        return _("In the day’s top three!")
    return ""

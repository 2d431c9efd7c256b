"""Which places on the boards are celebrated at the table."""

from django.utils.translation import gettext as _

from games.models import Game
from scores.display.places import Places

PODIUM = 3
TOP_TEN = 10


def honour(game: Game, places: Places | None) -> str:
    """The best that can be said of the game's places, or "" if they are ordinary."""
    if places is None or not game.score:
        return ""
    if places.all_time.rank == 1:
        return _("The best game ever!")
    if places.day.rank == 1:
        return _("The game of the day!")
    if places.all_time.rank <= TOP_TEN:
        return _("In the all-time top ten!")
    return _("In the day’s top three!") if places.day.rank <= PODIUM else ""

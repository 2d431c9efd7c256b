"""A player's games, the latest first. Their ids follow the order in which they were played."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.domain.table import moves
from games.models import Game, Mode, Player, Status
from scores.domain import entries

PAGE_SIZE = 30
IN_SIGHT = 3
"""Of the first page. The rest of it lies in a fold."""


@dataclass(frozen=True)
class ListedGame:
    """A game in the list. Select its `player` and its `entry` with it."""

    game: Game

    @property
    def other_name(self) -> str:
        """The name that it was played under, unless that is the player's name now."""
        name = self.game.public_nickname
        return "" if name == self.game.player.public_nickname else name

    @property
    def can_enter(self) -> bool:
        return not self.game.is_open and entries.can_enter(self.game)

    @property
    def state(self) -> str:
        """What became of the game, in a word or two for its player."""
        game = self.game
        if game.hidden:
            return pgettext("game", "hidden")
        if game.is_open:
            return pgettext("game", "under way")
        if not game.is_finished:
            return pgettext("game", "given up") if game.is_solo else pgettext("game", "cut short")
        if not game.is_ranked:
            return ""
        if not hasattr(game, "entry"):
            return pgettext("game", "not entered")
        if game.player.banned:
            return pgettext("game", "off the leaderboard")
        return pgettext("game", "entered") if game.entry.listed else _("held for approval")


@dataclass
class History:
    """One page of a player's games. A stranger gets only those that are on the boards."""

    player: Player
    mine: bool = False
    before: int | None = None
    """Show only the games that are older than the one with this id."""
    only_unentered: bool = False

    @property
    def games(self) -> list[Game]:
        return self._page_and_one_more[:PAGE_SIZE]

    @property
    def is_being_browsed(self) -> bool:
        """Whether the visitor has asked for older games, or for only those not entered."""
        return bool(self.before or self.only_unentered)

    @property
    def lines_in_sight(self) -> list[ListedGame]:
        return [ListedGame(game) for game in (self.games if self.is_being_browsed else self.games[:IN_SIGHT])]

    @property
    def folded_lines(self) -> list[ListedGame]:
        return [] if self.is_being_browsed else [ListedGame(game) for game in self.games[IN_SIGHT:]]

    @property
    def older_url(self) -> str | None:
        has_older = len(self._page_and_one_more) > PAGE_SIZE
        return self._url(before=str(self.games[-1].pk)) if has_older else None

    def _url(self, **query: str) -> str:
        if self.only_unentered:
            query["only"] = "unentered"
        return reverse("player", args=[self.player.tag], query=query, fragment="games")

    @cached_property
    def _page_and_one_more(self) -> list[Game]:
        return self._own_games() if self.mine else self._listed_games()

    def _own_games(self) -> list[Game]:
        games: QuerySet[Game] = self.player.games.select_related("entry", "deal__room").order_by("-id")
        if self.only_unentered:
            games = entries.unentered(games)
        if self.before:
            games = games.filter(id__lt=self.before)
        page = list(games[: PAGE_SIZE + 1])
        for game in page:
            if game.is_open:
                moves.close_overdue_deal(game)
        return page

    def _listed_games(self) -> list[Game]:
        """Reads the games on the boards by their index, so games never entered cost nothing."""
        listed = self.player.entries.filter(listed=True).order_by("-game_id")
        if self.before:
            listed = listed.filter(game__lt=self.before)
        return [entry.game for entry in listed.select_related("game__player")[: PAGE_SIZE + 1]]


def finished_ranked_games(player: Player) -> QuerySet[Game]:
    return player.games.filter(mode=Mode.RANKED, status=Status.FINISHED).order_by("-id")


def game_to_enter(player: Player) -> Game | None:
    """Returns the best of the player's latest finished ranked games that can still be entered."""
    if player.banned:
        return None
    latest = finished_ranked_games(player).values("pk")[:PAGE_SIZE]
    return (
        entries.unentered(Game.objects.filter(pk__in=latest, score__gt=0)).order_by("-score", "-id").first()
    )

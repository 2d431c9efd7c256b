"""A room and one of its rounds, as one visitor sees them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from games.display.coach.comparison import Comparison, coach_side, ended_side
from games.display.rooms import standings
from games.display.rooms.standings import DONE, WAITING, Person, Row, TallyRow
from games.domain import deals
from games.models import Deal, DiceKind, Game, Player, Room, turns_of
from games.rules import review

PODIUM_PLACES = 3
MOST_ON_PODIUM = 6
CROWDS = (10, 20, 30, 36, 60, 100)


@dataclass
class ShownRoom:
    room: Room
    deal: Deal | None
    viewer: Player | None

    @cached_property
    def people(self) -> list[Person]:
        return standings.people_of(self.room)

    @property
    def owner(self) -> Person | None:
        return self.people[0] if self.people else None

    @cached_property
    def me(self) -> Person | None:
        viewer_id = self.viewer.pk if self.viewer else None
        return next((person for person in self.people if person.player_id == viewer_id), None)

    @property
    def is_owner(self) -> bool:
        return self.me is not None and self.me is self.owner

    @property
    def may_start_a_round(self) -> bool:
        return self.is_owner or (self.me is not None and not self.room.owner_starts)

    @property
    def number(self) -> int:
        return (self.deal.number or 0) if self.deal else 0

    @property
    def next_number(self) -> int:
        return self.number + 1

    @cached_property
    def round_status(self) -> str:
        if self.deal is None:
            return "none"
        return "closed" if self.deal.closed else "open"

    @property
    def is_open(self) -> bool:
        return self.round_status == "open"

    @property
    def is_closed(self) -> bool:
        return self.round_status == "closed"

    @property
    def has_same_dice(self) -> bool:
        """Of the open round, or else of the next."""
        if self.deal and self.is_open:
            return self.deal.has_same_dice
        return self.room.dice == DiceKind.SAME

    @cached_property
    def own_game(self) -> Game | None:
        return deals.game_of(self.deal, self.viewer) if self.deal else None

    @property
    def is_racing(self) -> bool:
        return self.own_game is not None and self.own_game.is_open

    @property
    def is_done(self) -> bool:
        return self.own_game is not None and not self.own_game.is_open

    @cached_property
    def rows(self) -> list[Row]:
        game = self.own_game
        racing = game.position if game and game.is_open else None
        return standings.standings(self.people, self.deal, racing, game.player_id if game else 0)

    @cached_property
    def own_row(self) -> Row | None:
        return next((row for row in self.rows if row.person is self.me), None)

    @cached_property
    def begun(self) -> list[Row]:
        return [row for row in self.rows if row.state != WAITING]

    @cached_property
    def done_count(self) -> int:
        return sum(row.state == DONE for row in self.rows)

    @property
    def has_played_alone(self) -> bool:
        """Then the next step is to invite someone, not to go on."""
        return self.is_open and self.begun == [self.own_row]

    @property
    def is_decided(self) -> bool:
        """Nobody who could still change the result is playing, or is waited for."""
        return self.is_closed or (self.is_open and self.done_count == len(self.rows) > 1)

    @cached_property
    def winners(self) -> list[Row]:
        if not self.is_decided or len(self.begun) < 2:
            return []
        return [row for row in self.begun if row.rank == 1]

    @property
    def has_won(self) -> bool:
        return self.own_row in self.winners

    @property
    def crowd(self) -> int:
        """The size of list that the screen lays itself out for."""
        return next(size for size in CROWDS if len(self.rows) <= size or size == CROWDS[-1])

    @property
    def podium(self) -> list[Row]:
        return [row for row in self.begun if row.rank and row.rank <= PODIUM_PLACES][:MOST_ON_PODIUM]

    @cached_property
    def tally(self) -> list[TallyRow]:
        has_closed_a_round = self.is_closed or self.number > 1
        return standings.tally(self.people) if has_closed_a_round else []

    @cached_property
    def may_see_dice(self) -> bool:
        return self.is_closed or (self.own_game is not None and self.own_game.is_finished)

    @cached_property
    def open_to_view(self) -> list[Row]:
        """The rows whose games the viewer may open."""
        if not self.may_see_dice:
            return []
        return [row for row in self.rows if row.game and row.state == DONE and not row.game.hidden]

    @cached_property
    def rows_with_losses(self) -> list[Row]:
        lost = _lost_in(_slugs(self.open_to_view))
        for row in self.open_to_view:
            row.lost = lost.get(row.game.slug) if row.game else None
        return self.rows

    @cached_property
    def best_played(self) -> list[Row]:
        """Of the games that were played to their end, those whose decisions lost least."""
        finished = [
            (round(row.lost, 2), row)
            for row in self.rows_with_losses
            if row.lost is not None and not row.was_cut_short
        ]
        least = min((lost for lost, _row in finished), default=None)
        return [row for lost, row in finished if lost == least]

    @property
    def least_lost(self) -> float | None:
        return self.best_played[0].lost if self.best_played else None

    @cached_property
    def duel(self) -> Comparison | None:
        """The viewer's game against the best of the others. One who did not play gets the best two."""
        visible = self.open_to_view
        if self.own_row in visible:
            visible = sorted(visible, key=lambda row: row is not self.own_row)
        sides = [ended_side(row.person.label, row.game.slug) for row in visible[:2] if row.game]
        if self.deal is None or len(sides) < 2:
            return None
        return Comparison(sides[0], sides[1], self.deal.has_same_dice)

    @cached_property
    def coach_score(self) -> int | None:
        secret = self.deal.secret if self.deal else None
        return coach_side(bytes(secret)).score if secret and self.may_see_dice else None


def _slugs(rows: Iterable[Row]) -> frozenset[str]:
    return frozenset(row.game.slug for row in rows if row.game)


@lru_cache(maxsize=256)
def _lost_in(slugs: frozenset[str]) -> dict[str, float]:
    """Ended games never change, and a whole class asks for the same ones at once."""
    games = list(Game.objects.filter(slug__in=slugs).only("slug"))
    turns = turns_of(games)
    return {game.slug: review.lost(turns[game.pk]) for game in games}

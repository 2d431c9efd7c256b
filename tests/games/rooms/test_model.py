"""Random histories of a room, against a plain model of its results."""

from dataclasses import dataclass
from itertools import count
from random import Random

import pytest
from django.core.management import call_command

from games.domain import new_games
from games.domain.daily import days
from games.domain.rooms import rounds
from games.domain.table import moves
from games.models import Player, Room
from games.rules.position import Hold
from scores.domain import moderation
from scores.models import Action
from tests.support.rigging import greedy, secret_number
from tests.support.rooms import Guest, run_by, tally

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


@dataclass(eq=False)
class Played:
    guest: Guest | None
    """None once it leads to nobody."""
    progress: tuple = ()
    """The rolls left, and when the latest was made."""
    score: int = 0
    is_over: bool = False
    is_struck: bool = False


class Evening:
    """The owner only runs the room, and so sees true scores in place of a pace."""

    def __init__(self, random):
        self.random = random
        self.clock = count()
        (self.owner,) = run_by("Ota", dice=random.choice(["same", "own"]))
        self.guests, self.members, self.banned = [], set(), set()
        self.rounds, self.today = [], []
        self.is_open = False

    @property
    def present(self):
        return self.members - self.banned

    def arrive(self, _guest):
        self.guests.append(Guest(self.random.choice(["Eva", "Jan", "Ida"])))
        self.join(self.guests[-1])

    def join(self, guest):
        guest.join(self.owner.code)
        self.members |= {guest} - self.banned

    def leave(self, guest):
        self.random.choice([guest, self.owner]).act("remove", player=guest.tag)
        self.members.discard(guest)

    def move(self, guest):
        if self.is_open and guest in self.present:
            self._play(rounds.play(self.owner.room, guest.player), self.rounds[-1], guest)

    def move_today(self, guest):
        self._play(days.play(guest.player), self.today, guest)

    def close(self, _guest):
        self.owner.close()
        self._end(self.rounds[-1])
        self.is_open = False

    def next_round(self, _guest):
        self.owner.next_round(confirm=1)
        self._end(self.rounds[-1] if self.rounds else [])
        self.rounds.append([])
        self.is_open = True

    def ban(self, guest):
        moderation.decide(Action.UNBAN if guest in self.banned else Action.BAN, [guest.player], None, "No.")
        self.banned ^= {guest}

    def strike(self, guest):
        number = self.random.randrange(len(self.rounds))
        for played in self.rounds[number]:
            if played.guest is guest and played.is_over and guest in self.present:
                page = self.owner.look(f"rounds/{number + 1}/")
                played.is_struck = not played.is_struck
                result = page.one(f"#standings [data-member='{guest.tag}']", "data-result")
                self.owner.act("strike", result=result, struck=int(played.is_struck))

    def delete(self, guest):
        guest.delete_data()
        self.members.discard(guest)
        self.guests.remove(guest)
        for played in self._all_of(guest):
            played.guest, played.is_over = None, True

    def merge(self, guest):
        into = self.random.choice(self.guests)
        if into is guest or {guest, into} & self.banned:
            return
        guest.merge_into(into)
        self.guests.remove(guest)
        self.members = {into if each is guest else each for each in self.members}
        for games in [*self.rounds, self.today]:
            both = sorted(
                (each for each in games if each.guest in (guest, into)), key=lambda each: each.progress
            )
            for played in both[1:]:
                played.guest, played.is_over = None, True
        for played in self._all_of(guest):
            played.guest = into

    def _all_of(self, guest):
        return [played for games in [*self.rounds, self.today] for played in games if played.guest is guest]

    def _end(self, games):
        for played in games:
            played.is_over = True

    def _play(self, game, games, guest):
        played = next((each for each in games if each.guest is guest), None)
        if played is None:
            played = Played(guest, (game.rolls_left, next(self.clock)))
            games.append(played)
        for _move in range(self.random.choice([0, 4, 40])):
            if game.is_open:
                move = Hold() if game.rolls_left and self.random.random() < 0.1 else greedy(game.position)
                played.score += 0 if isinstance(move, Hold) else game.position.offers[move.figure]
                moves.play(game, game.move, move)
                if isinstance(move, Hold):
                    played.progress = (game.rolls_left, next(self.clock))
        played.is_over = not game.is_open

    def check(self):
        for number, games in enumerate(self.rounds, start=1):
            rows = self.owner.look(f"rounds/{number}/").html.css("#standings [data-score]")
            marks = [
                [row.attributes.get(f"data-{mark}", "") for mark in ("member", "rank", "score")]
                for row in rows
            ]
            assert sorted(marks) == self._rows(games)
        assert {tag: sums for tag, sums in tally(self.owner.look()).items() if any(sums)} == self._tally()
        finished = {played.guest for played in self.today if played.is_over} - {None} - self.banned
        deal = days.deal_of(days.today())
        assert (sum(score.count for score in deal.scores.all()) if deal else 0) == len(finished)
        call_command("audit", verbosity=0)

    def _rows(self, games):
        shown = [played for played in games if played.is_over or played.guest in self.present]
        scores = [played.score for played in shown if not played.is_struck]
        return sorted(
            [
                played.guest.tag if played.guest in self.present else "",
                "" if played.is_struck else str(1 + sum(score > played.score for score in scores)),
                str(played.score),
            ]
            for played in shown
        )

    def _tally(self):
        results = [[played for played in games if played.is_over] for games in self.rounds]
        is_decided = len(results[-1]) > 1 and self.present <= {played.guest for played in results[-1]}
        rows = {}
        for games in results if is_decided or not self.is_open else results[:-1]:
            placed = [played for played in games if not played.is_struck]
            for played in placed:
                if played.guest in self.present:
                    has_won = len(placed) > 1 and played.score == max(each.score for each in placed)
                    wins, total = rows.get(played.guest.tag, (0, 0))
                    rows[played.guest.tag] = (wins + has_won, total + played.score)
        return {tag: sums for tag, sums in rows.items() if any(sums)}


WEIGHTS = {"move": 12, "arrive": 3, "join": 3, "next_round": 2, "move_today": 2, "merge": 2}
WEIGHTS |= {"leave": 2, "close": 1, "ban": 1, "delete": 1, "strike": 1}


@pytest.mark.parametrize("seed", range(4))
def test_only_a_strike_changes_a_place_or_a_win_and_audit_holds_after_each_step(seed, monkeypatch):
    random = Random(seed)
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(random.randrange(10**9)))
    evening = Evening(random)
    evening.next_round(None)
    for event in random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=60):
        while len(evening.guests) < 3:
            evening.arrive(None)
        getattr(evening, event)(random.choice(evening.guests))
        evening.check()
    for player in Player.objects.all():
        Guest().become(player).post("/me/delete/", {"confirm": player.tag})
    assert not Room.objects.exists()

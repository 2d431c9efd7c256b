"""A room under any mix of events, against a plain model of its standings and its tally."""

from dataclasses import dataclass, field
from itertools import count
from random import Random

import pytest
from django.core.management import call_command

from games.domain.daily import days
from games.domain.rooms import rounds
from games.domain.table import moves
from games.models import Player, Room
from games.rules.position import Hold
from scores.domain import moderation, private_links
from scores.models import Action
from tests.support.rigging import greedy, secret_number
from tests.support.rooms import Guest, standings, tally

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


@dataclass
class Played:
    began: int
    score: int = 0
    is_over: bool = False


@dataclass
class Model:
    members: list = field(default_factory=list)
    """In the order of joining."""
    banned: set = field(default_factory=set)
    rounds: list = field(default_factory=list)
    """Each maps a guest to what they played."""
    is_open: bool = False
    today: dict = field(default_factory=dict)

    @property
    def present(self):
        return [guest for guest in self.members if guest not in self.banned]

    def close(self):
        for played in self.rounds[-1].values() if self.rounds else ():
            played.is_over = True
        self.is_open = False

    def scores(self, games):
        return {guest: played.score for guest, played in games.items() if guest in self.present}

    def standings(self):
        games = self.rounds[-1] if self.rounds else {}
        scores = self.scores(games)
        rows = {guest.tag: ("waiting", None, None) for guest in self.present[1:]}
        for guest, score in scores.items():
            rank = 1 + sum(other > score for other in scores.values())
            rows[guest.tag] = ("done" if games[guest].is_over else "playing", str(rank), str(score))
        return rows

    def tally(self):
        closed = [self.scores(games) for games in (self.rounds[:-1] if self.is_open else self.rounds)]
        rows = {}
        for guest in self.present[1:] if closed else ():
            own = [scores for scores in closed if guest in scores]
            wins = sum(len(scores) > 1 and scores[guest] == max(scores.values()) for scores in own)
            rows[guest.tag] = (wins, sum(scores[guest] for scores in own))
        return rows


class Evening:
    """The owner only runs the room, and so sees true scores in place of a pace."""

    def __init__(self, random):
        self.random = random
        self.clock = count()
        self.owner = Guest("Ota")
        self.owner.make(dice=random.choice(["same", "own"]))
        self.model = Model([self.owner])
        self.guests = []

    def arrive(self, _guest):
        self.guests.append(Guest(self.random.choice(["Eva", "Jan", "Ida"])))
        self.join(self.guests[-1])

    def join(self, guest):
        guest.join(self.owner.code)
        if guest not in self.model.members and guest not in self.model.banned:
            self.model.members.append(guest)

    def leave(self, guest):
        self.random.choice([guest, self.owner]).act("remove", player=guest.tag)
        self._drop(guest)

    def move(self, guest):
        if self.model.is_open and guest in self.model.present:
            self._play(rounds.play(self.owner.room, guest.player), self.model.rounds[-1], guest)

    def move_today(self, guest):
        self._play(days.play(guest.player), self.model.today, guest)

    def close(self, _guest):
        self.owner.close()
        self.model.close()

    def next_round(self, _guest):
        self.owner.next_round(confirm=1)
        self.model.close()
        self.model.rounds.append({})
        self.model.is_open = True

    def ban(self, guest):
        is_banned = guest in self.model.banned
        moderation.decide(Action.UNBAN if is_banned else Action.BAN, [guest.player], None, "A reason.")
        self.model.banned ^= {guest}

    def delete(self, guest):
        guest.post("/me/delete/", {"confirm": guest.tag})
        self._drop(guest)
        self.guests.remove(guest)
        for games in [*self.model.rounds, self.model.today]:
            games.pop(guest, None)

    def merge(self, guest):
        into = self.random.choice(self.guests)
        if into is guest or {guest, into} & self.model.banned:
            return
        guest.post(f"/link/{private_links.make(into.player)}/", {"history": "merge"})
        self.guests.remove(guest)
        renamed = [into if each is guest else each for each in self.model.members]
        self.model.members = list(dict.fromkeys(renamed))
        for games in [*self.model.rounds, self.model.today]:
            both = [games.pop(each) for each in (guest, into) if each in games]
            if both:
                games[into] = min(both, key=lambda played: played.began)

    def _drop(self, guest):
        self.model.members = [each for each in self.model.members if each is not guest]

    def _play(self, game, games, guest):
        played = games.setdefault(guest, Played(next(self.clock)))
        for _move in range(self.random.choice([0, 4, 40])):
            if game.is_open:
                passes = game.rolls_left and self.random.random() < 0.1
                move = Hold() if passes else greedy(game.position)
                played.score += 0 if isinstance(move, Hold) else game.position.offers[move.figure]
                moves.play(game, game.move, move)
        played.is_over = not game.is_open

    def check(self):
        page = self.owner.look()
        rows = standings(page, "member", "state", "rank", "score")
        assert {tag: tuple(marks) for tag, *marks in rows} == self.model.standings()
        assert tally(page) == self.model.tally()
        finished = [guest for guest, played in self.model.today.items() if played.is_over]
        deal = days.deal_of(days.today())
        counted = sum(score.count for score in deal.scores.all()) if deal else 0
        assert counted == len(set(finished) - self.model.banned)


WEIGHTS = {"move": 12, "arrive": 3, "join": 3, "next_round": 2, "move_today": 3, "merge": 2}
WEIGHTS |= {"leave": 1, "close": 1, "ban": 1, "delete": 1}


@pytest.mark.parametrize("seed", range(4))
def test_standings_and_tally_follow_a_plain_model(seed, monkeypatch):
    random = Random(seed)
    monkeypatch.setattr(moves, "new_secret", lambda: secret_number(random.randrange(10**9)))
    evening = Evening(random)
    evening.next_round(None)
    for event in random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=70):
        while len(evening.guests) < 3:
            evening.arrive(None)
        getattr(evening, event)(random.choice(evening.guests))
        evening.check()
    call_command("audit", verbosity=0)
    for player in Player.objects.all():
        Guest().become(player).post("/me/delete/", {"confirm": player.tag})
    assert not Room.objects.exists()

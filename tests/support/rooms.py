"""People in a room, who know only its routes and the marks in its pages."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import time_machine
from django.utils import timezone

from games.domain.rooms import rounds
from games.domain.table import moves
from games.models import Game, Room
from scores.domain import merging
from tests.support.rigging import play_out
from tests.support.visitors import HTMX, Visitor


class Guest(Visitor):
    def __init__(self, nickname="Žofie", **options):
        super().__init__(**options)
        self.nickname = nickname
        self.code = None

    def make(self, **fields):
        page = self.post("/rooms/", {"nickname": self.nickname, **fields})
        self.code = page.one("#room", "data-code")
        return page

    def join(self, code, **fields):
        self.code = code
        return self.act("join", nickname=self.nickname, **fields)

    def act(self, route, **fields):
        return self.post(f"/rooms/{self.code}/{route}/", fields)

    def look(self, path=""):
        return self.get(f"/rooms/{self.code}/{path}")

    def next_round(self, **fields):
        return self.act("rounds", **{"after": self.room.rounds.count(), **fields})

    def close(self, **fields):
        return self.act("close", **{"round": self.room.rounds.count(), "confirm": 1, **fields})

    def leave(self):
        return self.act("remove", player=self.tag)

    def play(self):
        return self._sit(self.act("play"))

    def play_daily(self, **fields):
        return self._sit(self.post("/daily/", {"nickname": self.nickname, **fields}))

    def finish_quickly(self):
        """The round's whole game, with no page drawn. It holds nothing and takes every figure."""
        game = play_out(rounds.play(self.room, self.player))
        self.url = game.get_absolute_url()
        return game

    def score(self, points):
        """A finished game of the open round with these points. It is quick, and does not replay."""
        game = rounds.play(self.room, self.player)
        Game.objects.filter(pk=game.pk).update(score=points, rolls_left=0)
        moves.give_up(game)
        self.url = game.get_absolute_url()
        return game

    def merge_into(self, other):
        merging.merge(self.player, other.player)

    def delete_data(self):
        return self.post("/me/delete/", {"confirm": self.tag})

    def poll(self, page):
        return self.get(page.one("[data-poll]", "hx-get"), headers=HTMX)

    def _sit(self, page):
        if page.one("#game"):
            self.url = page.response.request["PATH_INFO"]
            self.page = page
        return page

    @property
    def room(self):
        return Room.objects.get(code=self.code)

    @property
    def tag(self):
        return self.player.tag


def gathered(*names, **fields):
    """A room's owner, and then its other members."""
    owner, *others = guests = [Guest(name) for name in names]
    owner.make(**fields)
    for guest in others:
        guest.join(owner.code, returning=0)
    return guests


def standings(page, *marks):
    """The values of these marks in each row, as text."""
    rows = page.html.css("#standings [data-member]")
    values = [tuple(row.attributes.get(f"data-{mark}") for mark in marks) for row in rows]
    return values if len(marks) > 1 else [value for (value,) in values]


def tally(page):
    """The wins and the total of each tag."""
    rows = [row.attributes for row in page.html.css("#tally [data-member]")]
    return {row["data-member"]: (int(row["data-wins"]), int(row["data-total"])) for row in rows}


def register(owner):
    """Returns the marks of each pupil in the register, without their `data-`, by the pupil's tag."""
    rows = [row.attributes for row in owner.look("register/").html.css("#register [data-member]")]
    return {row["data-member"]: {name.removeprefix("data-"): row[name] for name in row} for row in rows}


def run_by(*names, **fields):
    """As `gathered`, but the owner only runs the room."""
    guests = gathered(*names, **fields)
    guests[0].act("settings", plays=0)
    return guests


def play_round(owner, scores):
    """Opens the next round, in which each of these guests gets those points."""
    rounds.start_next(owner.room, owner.player, owner.room.rounds.count(), confirmed=True)
    for guest, points in scores.items():
        guest.score(points)


def places(page, table="#standings"):
    """The rank and the points of each row, with its nickname or tag, or None for someone who has gone."""
    rows = [row.attributes for row in page.html.css(f"{table} :is([data-member], [data-gone])")]
    return [
        (
            int(row["data-rank"]) if "data-rank" in row else None,
            row.get("data-nickname") or row.get("data-member"),
            int(row.get("data-score") or row.get("data-total") or 0),
        )
        for row in rows
    ]


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


def in_prague(moment):
    """Stops the clock at a time on Prague's clocks."""
    local = datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo("Europe/Prague"))
    return time_machine.travel(local.astimezone(UTC), tick=False)

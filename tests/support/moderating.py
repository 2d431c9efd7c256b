"""What moderators and the visitors around them do, for tests."""

from datetime import timedelta

import time_machine
from django.utils import timezone

from scores.models import Decision
from tests.support.visitors import Visitor

ENTRIES = "/admin/scores/entry/"
QUEUE = "/admin/scores/queuedentry/"
LOG = "/admin/scores/decision/"
GAMES = "/admin/games/game/"


def act(staff, action, *rows, at=ENTRIES, reason="a reason"):
    return staff.post(at, {"action": action, "_selected_action": [row.pk for row in rows], "reason": reason})


def undo_last(staff):
    return act(staff, "undo_decisions", Decision.objects.latest("pk"), at=LOG)


def names():
    return [name for _rank, name, _points in Visitor().get("/scores/").rows]


def listed(staff, url=QUEUE, **query):
    return staff.get(url, query).all("#result_list th bdi")


def report(entry, reason="cheating", visitor=None):
    return (visitor or Visitor()).post(f"{entry.game.get_absolute_url()}report/", {"ground": reason})


def public_statuses(game):
    return {Visitor().get(game.get_absolute_url() + route).status for route in ("", "record.json", "review/")}


def played_at(pace, pause=0):
    visitor = Visitor()
    with time_machine.travel(timezone.now(), tick=False) as clock:
        visitor.start("Quick")
        clock.shift(pause)
        while visitor.page.state[1]:
            clock.shift(timedelta(seconds=pace))
            visitor.roll()
        return visitor, visitor.enter()

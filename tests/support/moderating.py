"""What moderators and the visitors around them do, for tests."""

from datetime import timedelta

import time_machine
from django.utils import timezone

from games.domain.names import folding
from games.domain.players import naming
from games.models import Room
from scores.models import Decision
from tests.support.visitors import Visitor

ENTRIES = "/admin/scores/entry/"
QUEUE = "/admin/scores/queuedentry/"
LOG = "/admin/scores/decision/"
GAMES = "/admin/games/game/"
PLAYERS = "/admin/games/player/"
ROOMS = "/admin/games/room/"
NAME_QUEUE = "/admin/scores/queuedplayer/"
ROOM_QUEUE = "/admin/scores/queuedroom/"


def act(staff, action, *rows, at=ENTRIES, reason="a reason"):
    return staff.post(at, {"action": action, "_selected_action": [row.pk for row in rows], "reason": reason})


def act_on_page(staff, page, action, row):
    """Acts from a list or a row's page that was opened earlier, and sends its hidden and ticked fields."""
    url = page.one(".row-actions", "action") or page.response.request["PATH_INFO"]
    question = staff.post(url, _filled_fields(page) | {"action": action, "_selected_action": row.pk})
    return staff.post(url, _filled_fields(question) | {"reason": "a reason"})


def _filled_fields(page):
    fields = {}
    for field in page.html.css("#content form[method=post] input:is([type=hidden], [checked])"):
        fields.setdefault(field.attributes["name"], []).append(field.attributes.get("value") or "")
    return fields


def named_player(nickname):
    player = naming.new_player()
    naming.rename(player, nickname)
    return player


def room_of(*members, name="Hospoda", **fields):
    room = Room.objects.create(name=name, folded_name=folding.fold(name), **fields)
    for player in members:
        room.members.create(player=player, is_owner=player == members[0])
    return room


def fresh(row):
    return type(row).objects.get(pk=row.pk)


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

"""Every route, the admin's too, and odd values to send wherever a value can go."""

import re
from urllib.parse import quote, urlencode

from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import URLPattern, get_resolver

from games.domain.daily import days
from games.domain.rooms import membership, owners, rounds, seasons
from games.domain.table import moves
from games.domain.trainer import drills
from games.models import AllowedName, BlockedWord, Mode, Result
from games.web.players import cookies
from games.web.rooms import polls
from games.web.trainer import keeping
from scores.domain import moderation, private_links
from scores.models import Action
from tests.support.rigging import entered, play_out
from tests.support.visitors import Visitor

ODD_NUMBERS = ["0", "1", "-1", "1.5", "1.1", "1-1", "1e999", "nan", "²", "٣"]
HUGE_NUMBERS = ["9" * 19, "9" * 40, "-" + "9" * 40, "9" * 5000]
ODD_TEXTS = ["", " ", "\0", "a\0b", "\r\n", "Žofie 🎲", "\u202e", "x" * 5000]
SYNTAX = ["%", "'", '"', "{{ 7 }}", "[", "//["]
ODD_DAYS = ["0001-01-01", "9999-12-31", "2026-02-30"]
ODD_MOMENTS = ["9999-12-31 23:59:59-12:00", "0001-01-01 00:00:00+12:00"]
ODD = ODD_NUMBERS + HUGE_NUMBERS + ODD_TEXTS + SYNTAX + ODD_DAYS + ODD_MOMENTS

# A value for each field that lets a request past its view's checks.
GAME_FIELDS = {"nickname": "Eva", "who": "rename", "mode": "practice", "restart": "1"}
MOVE_FIELDS = {"replacing": "x", "move": "1", "hold": "0", "figure": "pokr"}
ROOM_FIELDS = {"name": "U Kalicha", "dice": "own", "form_id": "x", "back": "screen", "round": "1"}
SWITCHES = dict.fromkeys(["confirm", "returning", "play", "plays", "locked", "owner_starts"], "1")
BOARD_FIELDS = {"period": "week", "view": "players", "date": "2026-01-05", "ground": "name"}
POSITIONS = dict.fromkeys(["after", "before", "around", "page", "since"], "1")
SITE_FIELDS = {"history": "merge", "language": "cs", "lang": "en", "next": "/", "phase": "playing"}
ADMIN_FIELDS = {"username": "root", "password": "x", "action": "hide_entries", "reason": "x", "index": "0"}
LIST_FIELDS = {"select_across": "0", **dict.fromkeys(["p", "o", "q", "id", "_to_field", "_popup"], "1")}
USUAL = GAME_FIELDS | MOVE_FIELDS | ROOM_FIELDS | SWITCHES | BOARD_FIELDS | POSITIONS
USUAL |= {"release": polls.release()} | SITE_FIELDS | ADMIN_FIELDS | LIST_FIELDS

HEADERS = [
    "ACCEPT",
    "ACCEPT_ENCODING",
    "ACCEPT_LANGUAGE",
    "HOST",
    "HX_CURRENT_URL",
    "HX_HISTORY_RESTORE_REQUEST",
    "HX_REQUEST",
    "ORIGIN",
    "REFERER",
    "USER_AGENT",
    "X_CSRFTOKEN",
    "X_FORWARDED_FOR",
    "X_FORWARDED_PROTO",
]
DJANGOS_COOKIES = ["csrftoken", "sessionid", "messages", "django_language"]
COOKIES = [
    cookies.COOKIE,
    cookies.LIST_COOKIE,
    keeping.COOKIE,
    cookies.KEY_COOKIE,
    cookies.LINK_COOKIE,
    *DJANGOS_COOKIES,
]
FORM = "application/x-www-form-urlencoded"
PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


def routes(patterns, prefix="/"):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).strip("^$")
        yield from [route] if isinstance(pattern, URLPattern) else routes(pattern.url_patterns, route)


ROUTES = ["/healthz", "/static/<path>", *dict.fromkeys(routes(get_resolver().url_patterns))]


def as_header(text):
    """The server lets no line break or NUL into a header, and hands its bytes over as Latin-1."""
    return re.sub("[\0\r\n]", "", text).encode().decode("latin-1")


def _game_in_a_room(owner, member):
    room = membership.create(owner, "U Kalicha")
    membership.join(room, member, returning=False)
    rounds.start_next(room, owner, after=0)
    return rounds.play(room, owner)


def _usual_in_a_room(route, room, owner, member):
    """Gives the room what the route needs to work on, and gives the fields that name it."""
    if route.endswith(("/strike/", "/lesson/", "/sheet/")):
        rounds.close(room, owner, 1, confirmed=True)
        return {"result": str(Result.objects.get().pk), "struck": "1"}
    if route.endswith(("/register/", "/members/<slug:tag>/", "/rename/")):
        owners.configure(room, owner, kind="class")
        return {"back": "register"}
    if route.endswith("/same/"):
        return {"all": "1", "listed": member.tag, "was": member.tag, "refuse": "0"}
    if route.endswith("/season/"):
        return {"after": "0", "rounds": "4", "best": "2", "days": "7"}
    if route.endswith("/season/end/"):
        seasons.start(room, owner, 0, length=2, confirmed=True)
        return {"season": "1"}
    return {"minutes": "5", "kind": "friends", "ask": "1"} if route.startswith("/rooms/") else {}


def _query_for(route, room, player):
    """The fields without which the route turns a request away at once."""
    if route == "/join/":
        return {"code": room.code}
    if route == "/compare/":
        game, _is_new = moves.start(player, player.nickname, Mode.PRACTICE)
        return {"game": play_out(game).slug, "against": "coach"}
    if route.startswith("/train/"):
        first_drill = next(iter(drills.of_course().values()))
        return {"drill": first_drill.signed_id, "hold": "0"}
    return {}


class Prober:
    """A superuser with an open game, an entry and a room, on a site that each request leaves as it was."""

    def __init__(self, route):
        visitor = Visitor()
        root = User.objects.create_superuser("root")
        visitor.client.force_login(root, "django.contrib.auth.backends.ModelBackend")
        visitor.start()
        player = visitor.player
        open_game = visitor.game
        own = entered(100, player)
        other = entered(90)
        moderation.decide(Action.BAN, [entered(80).player], root, "A line in the log.")
        room_game = _game_in_a_room(player, other.player)
        room = room_game.deal.room
        self.route = route
        self.client = Client()
        self.cookies = {name: morsel.value for name, morsel in visitor.client.cookies.items()}

        ids = {
            "user": root.pk,
            "game": own.game_id,
            "player": player.pk,
            "room": room.pk,
            "blockedword": BlockedWord.objects.create(word="x", folded="x").pk,
            "allowedname": AllowedName.objects.create(name="y", key="y").pk,
        }
        self.id = str(next((ids[part] for part in route.split("/") if part in ids), own.pk))
        games = [open_game, room_game, own.game, other.game]
        self.parameters = {
            "slug": [room_game.slug] if route.endswith("/news/") else [game.slug for game in games],
            "tag": [player.tag, other.player.tag],
            "token": [private_links.make(other.player)],
            "code": [room.code],
            "number": ["1"],
            "app_label": ["scores"],
        }
        in_a_room = _usual_in_a_room(route, room, player, other.player)
        self.query = _query_for(route, room, player)

        page = self.send("GET", self.path(), self.query).decode()
        names = re.findall(r'(?:<(?:input|select|textarea|button)[^>]* name="|[?;&])(\w+)["=]', page)
        self.fields_on_page = sorted(set(names))
        people = {"playing_as": player.tag, "seat": player.tag, "player": other.player.tag}
        self.usual = dict.fromkeys(names, "1") | USUAL | people | self.query
        self.usual |= in_a_room
        if route == "/me/races/dismiss/":
            self.usual["until"] = "2026-01-05T12:00:00+00:00"
        self.usual |= {"rival": other.game.slug, "_selected_action": self.id}
        if 'value="delete_selected"' in page:
            self.usual["action"] = "delete_selected"
        if route in ("/me/delete/", "/me/sign-out/"):
            self.usual["confirm"] = player.tag
        if route == "/me/switch/":
            self.usual["player"] = player.tag
        if route == "/daily/":
            self.usual["date"] = days.today().isoformat()
        if route.startswith("/train/"):  # An answer is a hold or a figure, and never both.
            del self.usual["figure"]

    def path(self, choose=lambda real: real[0]):
        def parameter(found):
            return quote(choose(self.parameters.get(found[1] or found[2], [self.id])), safe="")

        return PARAMETER.sub(parameter, self.route)

    def other_paths(self):
        """Returns the route's paths for the other games and players, such as a stranger's game."""
        paths = (self.path(lambda real, index=index: real[index % len(real)]) for index in range(1, 4))
        return sorted(set(paths) - {self.path()})

    def send(self, method, path, query=(), body=(), cookies=(), headers=()):
        jar = "; ".join(f"{name}={value}" for name, value in (self.cookies | dict(cookies)).items())
        environ = {f"HTTP_{name}": as_header(value) for name, value in [*headers, ("COOKIE", jar)]}
        with transaction.atomic():
            response = self.client.generic(
                method, f"{path}?{urlencode(query)}", urlencode(body), FORM, **environ
            )
            content = b"".join(response)
            transaction.set_rollback(True)
        self.last_status = response.status_code
        assert response.status_code < 500
        return content

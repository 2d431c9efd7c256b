"""Every route, the admin's too, and odd values to send wherever a value can go."""

import re
from urllib.parse import quote, urlencode

from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import URLPattern, get_resolver

from games.models import BlockedWord
from games.web import cookies
from scores.domain import moderation, private_links
from scores.models import Action
from tests.support.rigging import entered
from tests.support.visitors import Visitor

ODD = [
    *(
        "",
        " ",
        "0",
        "1",
        "-1",
        "1.5",
        "1e999",
        "nan",
        "²",
        "٣",
        "9" * 19,
        "9" * 40,
        "-" + "9" * 40,
        "9" * 5000,
    ),
    *(
        "\0",
        "a\0b",
        "\r\n",
        "Žofie 🎲",
        "\u202e",
        "x" * 5000,
        "%",
        "'",
        '"',
        "{{ 7 }}",
        "[",
        "//[",
        "1-1",
        "1.1",
    ),
    *("0001-01-01", "9999-12-31", "2026-02-30", "9999-12-31 23:59:59-12:00", "0001-01-01 00:00:00+12:00"),
]
USUAL = {
    **{"nickname": "Eva", "mode": "practice", "restart": "1", "replacing": "x", "move": "1", "hold": "0"},
    **{"figure": "pokr", "period": "week", "view": "players", "date": "2026-01-05", "ground": "name"},
    **{"history": "merge", "language": "cs", "lang": "en", "next": "/", "username": "root", "password": "x"},
    **{"action": "hide_entries", "_selected_action": "1", "select_across": "0", "index": "0", "reason": "x"},
    **dict.fromkeys(["after", "before", "around", "page", "p", "o", "q", "id", "_to_field", "_popup"], "1"),
}
HEADERS = [
    *(
        "ACCEPT",
        "ACCEPT_ENCODING",
        "ACCEPT_LANGUAGE",
        "HOST",
        "ORIGIN",
        "REFERER",
        "USER_AGENT",
        "X_CSRFTOKEN",
    ),
    *("HX_REQUEST", "HX_CURRENT_URL", "HX_HISTORY_RESTORE_REQUEST", "X_FORWARDED_FOR", "X_FORWARDED_PROTO"),
]
COOKIES = [cookies.COOKIE, "kostky_new_link", "csrftoken", "sessionid", "messages", "django_language"]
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


class Prober:
    """A superuser with an open game and an entry, on a site that each request leaves as it found it."""

    def __init__(self, route):
        visitor = Visitor()
        root = User.objects.create_superuser("root")
        visitor.client.force_login(root, "django.contrib.auth.backends.ModelBackend")
        visitor.start()
        own = entered(100, visitor.player)
        other = entered(90)
        moderation.decide(Action.BAN, [entered(80).player], root, "A line in the log.")
        word = BlockedWord.objects.create(word="x", folded="x")
        self.route = route
        self.client = Client()
        self.cookies = {name: morsel.value for name, morsel in visitor.client.cookies.items()}
        ids = {"user": root.pk, "game": own.game_id, "player": own.player_id, "blockedword": word.pk}
        self.id = str(next((ids[part] for part in route.split("/") if part in ids), own.pk))
        self.parameters = {
            "slug": [visitor.game.slug, own.game.slug, other.game.slug],
            "tag": [own.player.tag, other.player.tag],
            "token": [private_links.replace(other.player)],
            "app_label": ["scores"],
        }
        page = self.send("GET", self.path()).decode()
        names = re.findall(r'(?:<(?:input|select|textarea|button)[^>]* name="|[?;&])(\w+)["=]', page)
        self.fields_on_page = sorted(set(names))
        self.usual = dict.fromkeys(names, "1") | USUAL | {"_selected_action": self.id}
        if 'value="delete_selected"' in page:
            self.usual["action"] = "delete_selected"

    def path(self, choose=lambda real: real[0]):
        def parameter(found):
            return quote(choose(self.parameters.get(found[1] or found[2], [self.id])), safe="")

        return PARAMETER.sub(parameter, self.route)

    def send(self, method, path, query=(), body=(), cookies=(), headers=()):
        jar = "; ".join(f"{name}={value}" for name, value in (self.cookies | dict(cookies)).items())
        environ = {f"HTTP_{name}": as_header(value) for name, value in [*headers, ("COOKIE", jar)]}
        with transaction.atomic():
            response = self.client.generic(
                method, f"{path}?{urlencode(query)}", urlencode(body), FORM, **environ
            )
            content = b"".join(response)
            transaction.set_rollback(True)
        assert response.status_code < 500
        return content

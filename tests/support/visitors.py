"""Someone with a browser, who knows only the site's routes and the marks in its pages."""

from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from games.domain.players import tokens
from games.models import Game, Player
from games.web.players import cookies

HTMX = {"HX-Request": "true"}


class Page:
    def __init__(self, response):
        self.response = response
        self.status = response.status_code
        self.source = b"".join(response).decode()
        self.html = LexborHTMLParser(self.source)

    def all(self, selector, attribute=None):
        nodes = self.html.css(selector)
        return [
            node.attributes.get(attribute) if attribute else " ".join(node.text().split()) for node in nodes
        ]

    def one(self, selector, attribute=None):
        return next(iter(self.all(selector, attribute)), None)

    @property
    def text(self):
        return self.one("body")

    @property
    def alert(self):
        return self.one("[role=alert]")

    @property
    def move(self):
        return self.one("[name=move]", "value")

    @property
    def dice(self):
        return tuple(map(int, self.all("[data-die]", "data-die")))

    @property
    def ticked(self):
        return list(map(int, self.all("[name=hold][checked]", "value")))

    @property
    def offers(self):
        return dict(
            zip(
                self.all("[name=figure]", "value"),
                map(int, self.all("[name=figure]", "data-points")),
                strict=True,
            )
        )

    @property
    def state(self):
        marks = self.html.css_first("#game").attributes
        return marks["data-status"], int(marks["data-rolls-left"]), int(marks["data-score"])

    @property
    def rows(self):
        marks = [row.attributes for row in self.html.css("tr[data-rank]")]
        return [(int(row["data-rank"]), row["data-nickname"], int(row["data-points"])) for row in marks]


class Visitor:
    def __init__(self, language="en", **defaults):
        self.client = Client(headers={"Accept-Language": language}, **defaults)
        self.url = self.page = None

    def get(self, url, data=None, **options):
        return Page(self.client.get(url, data, follow=True, **options))

    def post(self, url, data=None, **options):
        return Page(self.client.post(url, data, **{"follow": True, **options}))

    def start(self, nickname="Žofie", **fields):
        page = self.post("/games/", {"nickname": nickname, **fields})
        if page.status == 200:
            self.url = page.response.request["PATH_INFO"]
            self.page = page
        return page

    def move(self, route, **fields):
        self.page = self.post(f"{self.url}{route}/", {"move": self.page.move, **fields}, headers=HTMX)
        return self.page

    def roll(self, *hold, **fields):
        return self.move("roll", hold=hold, **fields)

    def accept(self, figure, **fields):
        return self.move("accept", figure=figure, **fields)

    def roll_out(self):
        while self.page.state[1]:
            assert self.roll().status == 200
        return self.page

    def finish(self):
        """Plays on to the end, always taking the best figure."""
        while self.page.state[0] == "playing":
            offers = list(self.page.offers)
            page = self.accept(offers[0]) if offers else self.roll()
            assert page.status == 200
        return self.page

    def enter(self):
        return self.post(f"{self.url}enter/")

    def record(self):
        return self.client.get(f"{self.url}record.json").json()

    def submit(self, page, form, **fields):
        """Sends a form of that page, with the values that it shows and these in addition."""
        inputs = page.html.css(f"{form} input[name]:not([type=radio]):not([type=checkbox])")
        shown = {node.attributes["name"]: node.attributes.get("value") or "" for node in inputs}
        return self.post(page.one(form, "action"), {**shown, **fields})

    def add_player(self, nickname):
        assert self.post("/me/switch/", {"nickname": nickname}).status == 200
        return self.player

    def switch_to(self, player):
        return self.post("/me/switch/", {"player": player.tag})

    def sign_out(self, player):
        return self.post("/me/sign-out/", {"confirm": player.tag})

    def become(self, player):
        self.client.cookies.pop(cookies.LIST_COOKIE, None)
        self.client.cookies[cookies.COOKIE] = tokens.add_browser(player)
        return self

    @property
    def game(self):
        return Game.objects.get(slug=self.url.split("/")[2])

    @property
    def player(self):
        return Player.objects.get(
            browsers__token_hash=tokens.hashed(self.client.cookies[cookies.COOKIE].value)
        )

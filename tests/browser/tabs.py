"""A tab of a real browser, and what a player does in it."""

from contextlib import contextmanager

from playwright.sync_api import expect

from games.domain.players import tokens
from games.web.players import cookies

expect.set_options(timeout=20_000)
MOVE = "#roll-form [name=move]"


class Tab:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.requests = []
        self.refusals_expected = False
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_console_error)
        page.on("request", lambda request: self.requests.append(request.url))

    def _note_console_error(self, message):
        is_refusal = any(
            words in message.text for words in ("Failed to load resource", "htmx:", "Status Error")
        )
        if message.type == "error" and not (is_refusal and self.refusals_expected):
            self.errors.append(message.text)

    def become(self, player):
        self.page.goto("/rules/")
        site = self.page.url.removesuffix("rules/")
        cookie = {"name": cookies.COOKIE, "value": tokens.add_browser(player), "url": site}
        self.page.context.add_cookies([cookie])
        return self

    def start(self, nickname="Žofie", at="/"):
        """Starts a game. The nickname is typed only if the page asks, as it does a newcomer."""
        self.page.goto(at)
        if self.page.locator("#nickname").count():
            self.page.fill("#nickname", nickname)
        with self.page.expect_navigation():
            self.page.press("#start .primary", "Enter")
        self.page.wait_for_url("**/games/*/")
        return self

    def mark(self, name):
        return self.page.get_attribute("#game", f"data-{name}")

    @property
    def held(self):
        return [at for at, box in enumerate(self.page.locator("[name=hold]").all()) if box.is_checked()]

    @property
    def has_offer(self):
        return self.page.locator("[name=figure]").count() > 0

    @contextmanager
    def moving(self, moves=1):
        """Waits until what is done inside has made its moves."""
        before = int(self.page.input_value(MOVE))
        yield
        expect(self.page.locator(MOVE)).to_have_value(str(before + moves))

    def click(self, selector):
        with self.moving():
            self.page.locator(selector).first.click()

    def step(self):
        self.click("[name=figure]" if self.has_offer else "#roll")

    def finish(self):
        while self.mark("status") == "playing":
            self.step()

    @contextmanager
    def stalled(self):
        """Moves sent inside reach the server only afterwards."""
        waiting = []
        stalling = True

        def stall(route):
            if stalling:
                waiting.append(route)
            else:
                route.continue_()

        self.page.route("**/games/*/*/", stall)
        yield
        stalling = False
        for route in waiting:
            route.continue_()

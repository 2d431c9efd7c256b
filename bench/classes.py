"""A class in a room: pupils who move at a person's pace, and a screen.

They poll as live.js does, by what each page says, so they can also play on another checkout's server.
"""

import html
import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from random import Random
from typing import Any

from bench.load import Visitor
from games.rules import strategy
from games.rules.position import Accept, Position
from tests.support.browsers import Answer, Browser, WrongAnswer, expect
from tests.support.servers import Site

POLL_SECONDS = 2
# The second choice in each of these two patterns reads release 3.0's pages, for `--against`.
POLL = re.compile(r'(?:hx-get|data-poll)="([^"]*[?;]since=[^"]*)"')
EVERY = re.compile(r'(?:hx-trigger="every |data-every=")(\d+)(?:s, refresh|")')
FETCHED_ON_LOAD = re.compile(r'hx-get="([^"]*)"\s+hx-trigger="load"')
MOVE = re.compile(r'name="move"\s+value="(\d+)"')
DIE = re.compile(r'data-die="(\d)"')
GAME = re.compile(r'<div id="game"[^>]*>')
ROW = re.compile(r"<\w+ [^>]*data-state=[^>]*>")
MARK = re.compile(r'data-([\w-]+)="([^"]*)"')

Ending = Callable[[], bool]
"""Says whether it is time to stop polling."""


def _rows(page: Answer) -> dict[str, dict[str, str]]:
    """The marks of the standings' rows, by the member's tag."""
    rows = (dict(MARK.findall(row)) for row in ROW.findall(page.text))
    return {row["member"]: row for row in rows if "member" in row}


class LivePage:
    def __init__(self, port: int, cookies: dict[str, str]) -> None:
        self.browser = Browser(port, cookies)
        self.pause = POLL_SECONDS
        self._poll_path = ""

    def show(self, page: Answer) -> Answer:
        found = POLL.search(page.text)
        expect("the status of a live page", page.status, 200)
        if not found:
            raise WrongAnswer("the page does not poll")
        self._poll_path = html.unescape(found[1])
        every = EVERY.search(page.text)
        self.pause = int(every[1]) if every else POLL_SECONDS
        return page

    def poll(self) -> Answer | None:
        """The news, if there is any."""
        answer = self.browser.get(self._poll_path, htmx=True)
        return None if answer.status == 204 else self.show(answer)


@dataclass
class Screen:
    page: LivePage
    unseen: list[tuple[str, int, float]] = field(default_factory=list)
    """The tag, the rolls left and the time of each roll that has yet to show."""
    delays: list[float] = field(default_factory=list)

    def watching(self, until: Ending) -> Visitor:
        """It measures no move, so it yields nothing."""
        with closing(self.page.browser):
            while not until():
                time.sleep(POLL_SECONDS)
                news = self.page.poll()
                if news:
                    self._note(news)
        yield from ()

    def _note(self, news: Answer) -> None:
        """Only the leaders are on the screen, so the others' rolls are never seen."""
        rows = _rows(news)
        for roll in list(self.unseen):
            tag, rolls_left, sent_at = roll
            if "rolls-left" not in rows.get(tag, {}):
                self.unseen.remove(roll)
            elif int(rows[tag]["rolls-left"]) <= rolls_left:
                self.delays.append(time.perf_counter() - sent_at)
                self.unseen.remove(roll)


class Pupil:
    position: Position

    def __init__(self, port: int, cookies: dict[str, str], code: str, screen: Screen) -> None:
        self.page = LivePage(port, cookies)
        self.code = code
        self.screen = screen
        with closing(self.page.browser) as browser:
            self.tag = browser.get("/me/").headers["location"].split("/")[2]
            self.page.show(browser.get(f"/rooms/{code}/"))

    def press_play(self) -> float:
        """The seconds until the table is there."""
        with closing(self.page.browser) as browser:
            started = browser.post(f"/rooms/{self.code}/play/", {})
            expect("Play", started.status, 302)
            self.url = started.headers["location"]
            table = browser.get(self.url)
        self._see(table)
        return started.seconds + table.seconds

    def move(self) -> float:
        move = strategy.best_move(self.position)
        assert move, "The game is over."
        before, sent_at = self.position, time.perf_counter()
        fields: dict[str, object] = {"move": self._seen}
        if isinstance(move, Accept):
            answer = self.page.browser.post(f"{self.url}accept/", fields | {"figure": move.figure}, htmx=True)
            self._see(answer)
            expect("the position", self.position, before.accept(move.figure))
        else:
            fields["hold"] = sorted(move.positions)
            answer = self.page.browser.post(f"{self.url}roll/", fields, htmx=True)
            self._see(answer)
            expect("the position", self.position, before.roll(move.positions, self.position.dice))
            self.screen.unseen.append((self.tag, self.position.rolls_left, sent_at))
        for path in FETCHED_ON_LOAD.findall(answer.text):
            expect("the game's end", self.page.browser.get(html.unescape(path), htmx=True).status, 200)
        return answer.seconds

    def playing(self, random: Random, mean_pause: float, until: Ending) -> Iterator[float]:
        """Yields each move's seconds. After the last, it waits for the others and polls."""
        with closing(self.page.browser):
            while not self.position.is_over:
                self._think(random.uniform(0, 2 * mean_pause))
                yield self.move()
            while not until():
                time.sleep(self.page.pause)
                self.page.poll()

    def _think(self, seconds: float) -> None:
        while seconds > self.page.pause:
            time.sleep(self.page.pause)
            seconds -= self.page.pause
            self.page.poll()
        time.sleep(seconds)

    def _see(self, table: Answer) -> None:
        self.page.show(table)
        found = GAME.search(table.text)
        game = dict(MARK.findall(found[0] if found else ""))
        dice = tuple(int(face) for face in DIE.findall(table.text))
        rolls_left, score = int(game["rolls-left"]), int(game["score"])
        has_gained = hasattr(self, "position") and score > self.position.score
        self.position = Position(dice, rolls_left, score, accepted=has_gained or 'class="taken' in table.text)
        self._seen = next(iter(MOVE.findall(table.text)), "")


def seeded_classes(site: Site, count: int, arguments: str) -> list[tuple[Screen, list[Pupil]]]:
    """`arguments` are those of `bench.seed.together.classes`, in the site's own checkout."""
    classes = []
    for seeded in seed(site, f"classes({count}, {arguments})"):
        screen = Screen(LivePage(site.port, seeded["teacher"]))
        with closing(screen.page.browser) as browser:
            screen.page.show(browser.get(f"/rooms/{seeded['code']}/screen/"))
        classes.append((screen, [Pupil(site.port, own, seeded["code"], screen) for own in seeded["pupils"]]))
    return classes


def seed(site: Site, call: str) -> Any:
    code = f"from bench.seed import together; together.{call}"
    return json.loads(site.run("manage.py", "shell", "--no-imports", "-c", code))

"""A class in a room: pupils who move at a person's pace, and a screen. All of them poll as live.js does."""

import html
import re
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from random import Random

from bench.load import Visitor
from games.rules import strategy
from games.rules.position import Accept, Position
from tests.support.browsers import Answer, Browser, WrongAnswer, expect

POLL_SECONDS = 2
TABLE_IDLE_SECONDS = 5
POLL = re.compile(r'data-poll="([^"]*)"')
MOVE = re.compile(r'name="move"\s+value="(\d+)"')
DIE = re.compile(r'data-die="(\d)"')
GAME = re.compile(r'<div id="game"[^>]*>')
ROW = re.compile(r"<tr [^>]*data-state=[^>]*>")
OWN_ROW = re.compile(r'<tr class="own"[^>]*data-state=[^>]*>')
MARK = re.compile(r'data-([\w-]+)="([^"]*)"')


def _marks(tag: re.Pattern[str], page: Answer) -> dict[str, str]:
    found = tag.search(page.text)
    if not found:
        raise WrongAnswer(f"the page has no {tag.pattern}")
    return dict(MARK.findall(found[0]))


class LivePage:
    def __init__(self, port: int, cookies: dict[str, str]) -> None:
        self.browser = Browser(port, cookies)
        self._poll_path = ""

    def show(self, page: Answer) -> Answer:
        found = POLL.search(page.text)
        expect("the status of a live page", page.status, 200)
        if not found:
            raise WrongAnswer("the page does not poll")
        self._poll_path = html.unescape(found[1])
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

    def watching(self, seconds: float) -> Visitor:
        """It measures no move, so it yields nothing."""
        end = time.perf_counter() + seconds
        with closing(self.page.browser):
            while time.perf_counter() < end:
                time.sleep(POLL_SECONDS)
                news = self.page.poll()
                if news:
                    self._note(news)
        yield from ()

    def _note(self, news: Answer) -> None:
        rows = [dict(MARK.findall(row)) for row in ROW.findall(news.text)]
        shown = {row["member"]: int(row["rolls-left"]) for row in rows if "rolls-left" in row}
        for roll in list(self.unseen):
            tag, rolls_left, sent_at = roll
            if tag in shown and shown[tag] <= rolls_left:
                self.delays.append(time.perf_counter() - sent_at)
                self.unseen.remove(roll)


class Pupil:
    position: Position

    def __init__(self, port: int, cookies: dict[str, str], code: str, screen: Screen) -> None:
        self.page = LivePage(port, cookies)
        self.code = code
        self.screen = screen
        with closing(self.page.browser):
            self.page.show(self.page.browser.get(f"/rooms/{code}/"))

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
        return answer.seconds

    def playing(self, random: Random, mean_pause: float, seconds: float) -> Iterator[float]:
        """Yields each move's seconds. After the last, it waits for the others and polls."""
        end = time.perf_counter() + seconds
        with closing(self.page.browser):
            while not self.position.is_over:
                self._think(random.uniform(0, 2 * mean_pause))
                yield self.move()
            expect("the replay", self.page.browser.get(f"{self.url}replay/", htmx=True).status, 200)
            while time.perf_counter() < end:
                time.sleep(POLL_SECONDS)
                self.page.poll()

    def _think(self, seconds: float) -> None:
        if seconds > TABLE_IDLE_SECONDS:
            time.sleep(TABLE_IDLE_SECONDS)
            self.page.poll()
            seconds -= TABLE_IDLE_SECONDS
        time.sleep(seconds)

    def _see(self, table: Answer) -> None:
        self.page.show(table)
        game, own_row = _marks(GAME, table), _marks(OWN_ROW, table)
        expect("one's own row", own_row["score"], game["score"])
        dice = tuple(int(face) for face in DIE.findall(table.text))
        rolls_left, score = int(game["rolls-left"]), int(game["score"])
        has_gained = hasattr(self, "position") and score > self.position.score
        accepted = has_gained or 'class="taken' in table.text
        self.position = Position(dice, rolls_left, score, accepted)
        self.tag = own_row["member"]
        self._seen = MOVE.findall(table.text)[0]

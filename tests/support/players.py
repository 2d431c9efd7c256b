"""A player who plays whole games over HTTP, and holds every answer against the rules."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace

from games.rules import strategy
from games.rules.dice import POSITIONS, Dice
from games.rules.position import Accept, Hold, Move, Position
from games.rules.replay import Turn
from games.rules.verification import verify
from tests.support.browsers import Answer, Browser, WrongAnswer, expect

MARKS = {
    name: re.compile(f'data-{name}="([^"]*)"')
    for name in ("die", "status", "rolls-left", "score", "commitment")
}
MOVE = re.compile(r'name="move" value="([^"]*)"')
OFFER = re.compile(r'name="figure"\s+value="(\w+)"\s+data-points="(\d+)"')
OWN_ROW = re.compile(r'data-points="(\d+)"\s+data-nickname="([^"]*)"[^>]*\sid="you"')


class Player:
    """Only a checked answer changes what it knows. So after an outage, `move` sends the same move again."""

    game_url: str
    position: Position
    turns: list[Turn]

    def __init__(self, port: int, nickname: str = "Žofie", cookies: Mapping[str, str] | None = None) -> None:
        self.browser = Browser(port, cookies)
        self.nickname = nickname

    def play(self) -> None:
        """A whole game, from the nickname form to its row on the board."""
        self.start()
        self.finish()
        self.see_entry(self.enter())
        self.check_record()

    def start(self, **fields: str) -> None:
        self.start_at("/games/", restart="1", **fields)

    def start_at(self, route: str, **fields: str) -> None:
        """Sends a form that leads to a new game."""
        if "csrftoken" not in self.browser.cookies:
            expect("the home page", self.browser.get("/").status, 200)
        started = self.browser.post(route, {"nickname": self.nickname, **fields})
        expect("a start", started.status, 302)
        self.game_url = started.headers["location"]
        table = self.browser.get(self.game_url)
        expect("a new table", table.status, 200)
        self._commitment = _first(MARKS["commitment"], table)
        self._see(table, Position(_dice(table)))
        self.turns = [Turn(1, (), self.position.dice)]

    def finish(self) -> None:
        while not self.position.is_over:
            self.move()

    def move(self, chosen: Move | None = None) -> Answer:
        """By default, the best one."""
        move = chosen or strategy.best_move(self.position)
        assert move, "The game is over."
        return self._roll(move) if isinstance(move, Hold) else self._accept(move)

    def enter(self) -> Answer:
        answer = self.browser.post(f"{self.game_url}enter/", {})
        expect("entering", answer.status, 302)
        return answer

    def see_entry(self, entered: Answer) -> Answer:
        board = self.browser.get(entered.headers["location"].partition("#")[0])
        expect("the entry's row", OWN_ROW.findall(board.text), [(str(self.position.score), self.nickname)])
        return board

    def check_record(self) -> None:
        """The ended game's record follows from the secret that was sealed, and is the game that was seen."""
        answer = self.browser.get(f"{self.game_url}record.json")
        expect("the record", answer.status, 200)
        record = json.loads(answer.text)
        expect("the record's commitment", record["commitment"], self._commitment)
        expect("the record's end", verify(record), self.position)
        stored = [
            (roll["held"], roll["dice"], (roll["figure"] or {}).get("slug")) for roll in record["rolls"]
        ]
        expect("the record's rolls", stored, [([*t.held], [*t.dice], t.figure) for t in self.turns])

    def _roll(self, move: Hold) -> Answer:
        held = tuple(sorted(move.positions))
        answer = self._send("roll", hold=held)
        self._see(answer, self.position.roll(held, _dice(answer)))
        self.turns.append(Turn(self.position.roll_number, held, self.position.dice))
        return answer

    def _accept(self, move: Accept) -> Answer:
        points = self.position.offers[move.figure]
        answer = self._send("accept", figure=move.figure.value)
        self._see(answer, self.position.accept(move.figure))
        self.turns[-1] = replace(self.turns[-1], figure=move.figure, points=points)
        return answer

    def _send(self, route: str, **fields: object) -> Answer:
        answer = self.browser.post(f"{self.game_url}{route}/", {"move": self._seen, **fields}, htmx=True)
        expect(f"the status of {route}", answer.status, 200)
        return answer

    def _see(self, table: Answer, position: Position) -> None:
        marks = [_first(MARKS[name], table) for name in ("status", "rolls-left", "score", "commitment")]
        status = "finished" if position.is_over else "playing"
        expect("the table", marks, [status, str(position.rolls_left), str(position.score), self._commitment])
        expect("the dice", _dice(table), position.dice)
        offers = {figure: int(points) for figure, points in OFFER.findall(table.text)}
        expect("the offers", offers, dict(position.offers))
        self._seen = "" if position.is_over else _first(MOVE, table)
        self.position = position


def _first(mark: re.Pattern[str], page: Answer) -> str:
    found = mark.search(page.text)
    if not found:
        raise WrongAnswer(f"the page has no {mark.pattern}")
    return found[1]


def _dice(table: Answer) -> Dice:
    dice = tuple(map(int, MARKS["die"].findall(table.text)))
    expect("the number of dice", len(dice), len(POSITIONS))
    return dice

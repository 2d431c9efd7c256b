"""A page to be timed."""

from contextlib import closing
from enum import StrEnum, auto
from typing import NamedTuple

from tests.support.browsers import Browser, WrongAnswer, expect


class Kind(StrEnum):
    """Which of the targets a page has."""

    FLAT = auto()
    DEEP = auto()
    ADMIN = auto()


class Probe(NamedTuple):
    name: str
    kind: Kind
    path: str
    cookies: dict[str, str]
    shows: str

    def times(self, port: int, requests: int) -> list[float]:
        with closing(Browser(port, self.cookies)) as browser:
            return [self._time(browser) for _ in range(requests)]

    def _time(self, browser: Browser) -> float:
        answer = browser.get(self.path)
        expect(f"the status of {self.path}", answer.status, 200)
        if self.shows not in " ".join(answer.text.split()):
            raise WrongAnswer(f"{self.path} does not show {self.shows}")
        return answer.seconds

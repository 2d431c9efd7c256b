"""Several players in mid-game, who try again when a request fails, as people do."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle

from tests.support.browsers import Browser
from tests.support.commands import wait_until
from tests.support.players import Player
from tests.support.servers import TIMEOUT


class RetryingBrowser(Browser):
    def __init__(self, *ports):
        super().__init__(ports[0])
        self.ports = cycle([*ports[1:], ports[0]])
        self.moves = self.dropped = 0
        self.refusals = []

    def _request(self, line, *rest):
        deadline = time.monotonic() + TIMEOUT
        while time.monotonic() < deadline:
            try:
                answer = super()._request(line, *rest)
            except OSError:
                self.dropped += 1
            else:
                if answer.status != 503:
                    if line.endswith(("/roll/", "/accept/")):
                        self.moves += 1
                    self._change_server()
                    return answer
                self.refusals.append(answer)
            time.sleep(0.05)
        raise TimeoutError(f"{line} never got through")

    def _change_server(self):
        port = next(self.ports)
        if port != self.port:
            self.close()
            self.port = port


class Crowd:
    def __init__(self, ports, size):
        self.players = [Player(ports[0], f"Hráč {number}") for number in range(size)]
        for player in self.players:
            player.browser = RetryingBrowser(*ports)
        self.browsers = [player.browser for player in self.players]
        self.leaving = False
        self.futures, self.entered = [], []

    @property
    def refusals(self):
        return [answer for browser in self.browsers for answer in browser.refusals]

    @property
    def dropped(self):
        return sum(browser.dropped for browser in self.browsers)

    def play(self, player):
        """Each game ends by holding its record against every answer that the player got."""
        while not self.leaving:
            player.play()
            self.entered.append(player.game_url)

    def wait_for(self, condition):
        def met():
            for future in self.futures:
                if future.done():
                    future.result()
            return condition()

        wait_until(met)

    def plays_on(self):
        """Waits until every player has made three more moves."""
        before = [(browser, browser.moves) for browser in self.browsers]
        self.wait_for(lambda: all(browser.moves >= moves + 3 for browser, moves in before))

    def is_refused(self):
        """Waits until every player has got another 503."""
        before = [(browser, len(browser.refusals)) for browser in self.browsers]
        self.wait_for(lambda: all(len(browser.refusals) > refusals for browser, refusals in before))


@contextmanager
def playing(*sites, size=6, through=None):
    """A crowd at play. Afterwards each game must be stored just as it was seen, and be entered once."""
    crowd = Crowd([through] if through else [site.port for site in sites], size)
    with ThreadPoolExecutor(size) as pool:
        crowd.futures = [pool.submit(crowd.play, player) for player in crowd.players]
        try:
            crowd.plays_on()
            yield crowd
            crowd.plays_on()
        finally:
            crowd.leaving = True
    for future in crowd.futures:
        future.result()
    assert "games hold" in sites[0].run("manage.py", "audit", "--verbosity", "0")
    print_entries = "for entry in Entry.objects.all(): print(entry.game.get_absolute_url())"
    entries = shell(sites[0], print_entries).split()
    for game in crowd.entered:
        assert entries.count(game) == 1
    for site in sites:
        assert "Traceback" not in site.output


def shell(site, code):
    return site.run("manage.py", "shell", "--verbosity", "0", "--command", code)

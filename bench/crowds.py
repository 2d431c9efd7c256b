"""Many pupils on one site: what a move of theirs costs, and how many the site serves."""

import time
from collections.abc import Iterator
from itertools import zip_longest
from math import inf
from random import Random

from bench import processes
from bench.classes import POLL_SECONDS, seeded_classes
from bench.load import Load, drive
from bench.report import progress
from bench.setups import Setup
from tests.support.servers import Site

WORST_MS = 300
"""The 99th percentile under which a crowd counts as served."""
PUPILS = 30
MOST_CLASSES = 30


def cpu_ms_of_a_class_move(setup: Setup, site: Site) -> float:
    """Over one class's whole round, with its starts, polls and endings, and its screen."""
    [(screen, pupils)] = seeded_classes(site, 1, "in_mid_round=False")

    def all_have_finished() -> bool:
        return all(pupil.position.is_over for pupil in pupils)

    before = processes.cpu_seconds(site)
    for pupil in pupils:
        pupil.press_play()
    visitors = [pupil.playing(Random(n), setup.seconds, all_have_finished) for n, pupil in enumerate(pupils)]
    load = drive([*visitors, screen.watching(all_have_finished)], inf)
    return 1000 * (processes.cpu_seconds(site) - before) / len(load.times)


def play(setup: Setup, site: Site, count: int) -> tuple[Load, float]:
    """The moves of so many classes in mid-round, and the longest wait until a roll showed on its screen."""
    progress(f"Rooms: {count} × {PUPILS} pupils")
    classes = seeded_classes(site, count, "in_mid_round=True")
    pupils = [pupil for _screen, own in classes for pupil in own]
    for pupil in pupils:
        pupil.press_play()
    seconds = max(7 * setup.seconds, POLL_SECONDS + 0.5)
    end = time.perf_counter() + seconds

    def is_over() -> bool:
        return time.perf_counter() > end

    visitors = [pupil.playing(Random(n), setup.seconds, is_over) for n, pupil in enumerate(pupils)]
    load = drive(visitors + [screen.watching(is_over) for screen, _own in classes], seconds)
    return load, max((delay for screen, _own in classes for delay in screen.delays), default=0)


def largest_crowds(setup: Setup, *sites: Site) -> list[int]:
    """In pupils, for each site. They take turns, so that a slow spell of the machine touches all."""
    steps = zip_longest(*(_search(setup, site) for site in sites), fillvalue=0)
    return [PUPILS * max(served) for served in zip(*steps, strict=True)]


def _search(setup: Setup, site: Site) -> Iterator[int]:
    """Doubles the classes until they are too many, and then halves the gap. Yields the most served so far."""
    most = min(MOST_CLASSES, setup.paced_players // 10)
    served, too_many = 0, most + 1
    count = min(4, most)
    while served + 1 < too_many:
        load, _delay = play(setup, site, count)
        progress(f"Rooms: a move's 99th percentile was {load.percentile_ms(99):.0f} ms")
        if load.percentile_ms(99) < WORST_MS:
            served = count
        else:
            too_many = count
        count = min(2 * count, most) if too_many > most else (served + too_many) // 2
        yield served

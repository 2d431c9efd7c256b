"""Spreads kept-alive connections over the workers.

A connection stays with the worker that accepted it, so one worker can get them all while another idles.
A worker that is clearly busier than another closes a connection after its answer, and the client's next
one is anyone's.
"""

from ctypes import c_int
from multiprocessing.sharedctypes import RawArray
from typing import Any

TOLERATED_LEAD = 3


class Loads:
    """How many requests each worker has in hand, in memory that they share."""

    def __init__(self, workers: int) -> None:
        self._requests = RawArray(c_int, workers)

    def enrol(self, arbiter: Any, worker: Any) -> None:
        """Gives a worker that is about to be forked a slot, which a dead one may have left."""
        taken = {other.slot for other in arbiter.WORKERS.values()}
        worker.loads, worker.slot = self, min(set(range(len(self._requests))) - taken, default=0)

    def report(self, slot: int, requests: int) -> None:
        self._requests[slot] = requests

    def is_unfair(self, slot: int) -> bool:
        return bool(self._requests[slot] > min(self._requests) + TOLERATED_LEAD)

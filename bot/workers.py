"""The threads behind `asyncio.to_thread`, on which long jobs make way for short ones.

Python runs one thread at a time, and shares it out evenly. So a few searches that never pause
would leave a plain move, and the event loop itself, a fraction of the time that they need.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from bot.rules.pauses import pausing
from bot.traffic import Tab, current_tab

THREADS = 64
"""A user can keep only a few busy, so this is enough for nobody to wait for another's work."""
SHORT = 0.02
"""The CPU seconds that a job may take at full speed, unless it is a flooder's."""
SLICE = 0.004
"""After that, the CPU seconds between its rests."""

_LONGEST_REST = 1.0
_WINDOW = 0.1
"""Over so many seconds, what is left of a core by all but the resting jobs counts as idle."""
_QUIET = 0.85

T = TypeVar("T")
P = ParamSpec("P")


class Lane:
    """Jobs that take turns at a share of the time, which is all of it when nothing else runs."""

    def __init__(self, spared: float, least: float) -> None:
        """When no more of the time is idle than what is `spared`, its share is the `least`."""
        self._spared, self._least = spared, least
        self._free_at = 0.0

    def book(self, seconds: float, idle: float, now: float) -> float:
        """How long a job rests for the CPU time that it has just used."""
        share = min(1, max(self._least, (idle - self._spared) / (_QUIET - self._spared)))
        self._free_at = max(self._free_at, now - seconds) + min(seconds / share, _LONGEST_REST)
        return max(0, self._free_at - now)


class Workers(ThreadPoolExecutor):
    def __init__(self) -> None:
        super().__init__(THREADS)
        self._long, self._flood = Lane(spared=0.25, least=0.15), Lane(spared=0.5, least=0.03)
        self._lock = threading.Lock()
        self._in_lanes, self._idle = 0.0, 1.0
        self._last_look = time.monotonic(), time.process_time()

    def submit(self, job: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> Future[T]:
        return super().submit(self._paced, partial(job, *args, **named), current_tab.get() or Tab())

    def _paced(self, job: Callable[[], T], tab: Tab) -> T:
        started = paid = time.thread_time()
        next_look = time.monotonic() + SLICE

        def rest() -> None:
            nonlocal paid, next_look
            used = time.thread_time()
            tab.seconds += used - paid
            if tab.flooding:
                time.sleep(self._book(self._flood, used - paid))
            elif paid - started > SHORT:  # Not `used`: any job may be hit by a garbage collection.
                time.sleep(self._book(self._long, used - paid))
            paid, next_look = used, time.monotonic() + SLICE

        def pause() -> None:
            if time.monotonic() > next_look:  # This clock is far quicker to read than the CPU's.
                rest()

        try:
            with pausing(pause):
                return job()
        finally:
            if tab.flooding:
                rest()
            else:
                tab.seconds += time.thread_time() - paid

    def _book(self, lane: Lane, seconds: float) -> float:
        with self._lock:
            self._in_lanes += seconds
            now, (then, before) = time.monotonic(), self._last_look
            if now - then > _WINDOW:
                others = time.process_time() - self._in_lanes
                self._idle = 1 - (others - before) / (now - then)
                self._last_look = now, others
            return lane.book(seconds, self._idle, now)

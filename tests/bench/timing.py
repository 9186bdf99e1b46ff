"""Timing two pieces of work side by side."""

import gc
import time
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: float
    against: str
    theirs: float
    most: float | None
    """The target: the most that `ours` may be, as a share of `theirs`. None only reports."""
    unit: str = "ms"

    @property
    def missed(self):
        return self.most is not None and self.ours > self.most * self.theirs


class Stopwatch:
    """Times the blocks run under it, by default in the CPU time of all this process's threads."""

    def __init__(self, clock=time.process_time):
        self.clock, self.laps = clock, []

    def __enter__(self):
        gc.collect(1)  # So that nobody pays for the other side's garbage.
        self._started = self.clock()

    def __exit__(self, *error):
        self.laps.append(self.clock() - self._started)

    @property
    def ms(self):
        return 1000 * median(self.laps)

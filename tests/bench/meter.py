"""The CPU time that the bot spends on one line of a script."""

import cProfile
import gc
import pstats
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import NamedTuple
from unittest.mock import patch

from simcord.http import router

from tests.bench.cut_off import cut_off_after


class Lap(NamedTuple):
    ms: float
    """In every thread, less the simulator's share."""
    loop_ms: float
    """On the event loop, where it holds up every other server."""
    cut_off: bool


class _Simulator:
    """Adds up the time in the simulator's own code, all of which is on the event loop."""

    seconds = 0

    def run(self, function, *arguments, **named):
        started = time.thread_time()
        try:
            return function(*arguments, **named)
        finally:
            self.seconds += time.thread_time() - started


class _Steps:
    """Awaits a coroutine, passing each of its steps through `run`. Other tasks run in between."""

    def __init__(self, coroutine, run):
        self.send, self.throw = partial(run, coroutine.send), partial(run, coroutine.throw)

    def __await__(self):
        return self

    def __next__(self):
        return self.send(None)


async def timed(table, line, most_seconds=0, profiles=None):
    """The replies to a line, and its lap. With `most_seconds`, a longer ruling is cut off.

    The bot works in tasks and threads of its own. So this task, which types the line and polls
    until the bot is quiet, is the simulator's; and so is the serving of the bot's requests.
    """
    simulator = _Simulator()
    gc.collect()
    gc.freeze()  # So that no lap pays for a collection of all that the simulator has kept.
    with (
        patch.object(router, "dispatch", partial(simulator.run, router.dispatch)),
        nullcontext() if profiles is None else _profiled(profiles),
        cut_off_after(most_seconds) as cut,
    ):
        started, looped = time.process_time(), time.thread_time()
        replies = await _Steps(table.carry_out(line), simulator.run)
        own = time.process_time() - started - simulator.seconds
        looped = time.thread_time() - looped - simulator.seconds
    return replies, Lap(1000 * own, 1000 * looped, cut.is_set())


@contextmanager
def _profiled(profiles):
    """Before Python 3.12 a profile sees one thread, so each job of a pool gets its own."""
    submit = ThreadPoolExecutor.submit

    def submit_profiled(pool, job, /, *arguments, **named):
        profiles.append(profile := cProfile.Profile(time.thread_time))
        return submit(pool, profile.runcall, job, *arguments, **named)

    if sys.version_info >= (3, 12):
        clock, pools = time.process_time, nullcontext()
    else:
        clock, pools = time.thread_time, patch.object(ThreadPoolExecutor, "submit", submit_profiled)
    profiles.append(profile := cProfile.Profile(clock))
    with pools, profile:
        yield


def print_profile(profiles):
    stats = pstats.Stats(*profiles)
    stats.sort_stats("cumulative").print_stats(r"/(bot|cogs)/(?!offline)", 40)
    stats.sort_stats("tottime").print_stats(20)

"""Plays a long campaign in one channel. It exits with 1 unless a command's cost stays flat."""

import argparse
import asyncio
import gc
import sys
import threading
import tracemalloc
from contextvars import Context
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from types import FunctionType, ModuleType
from typing import NamedTuple

from bot.offline.table import Table
from tests.bench.commands import Broken
from tests.bench.meter import timed

OPENING = """\
gm: /encounter start size:20x10
gm: /creature add name:Rogue at:C2 owner:ann
gm: /creature add name:Mage at:B2 owner:bo
gm: /turn order kind:explore"""
EXPLORING = """\
ann: /move who:party to:A3
ann: /move who:party to:F3
ann: /area add spell:grease at:F3
ann: [Place]
ann: [Saved]
gm: /area remove name:Grease
ann: /move who:party to:R8 say:This way
bo: /move who:party to:C8
ann: /move who:party to:R2
bo: /move who:party to:J8
ann: /recap""".splitlines()
FIGHT = """\
gm: /creature place who:Rogue at:F5
gm: /creature place who:Mage at:B5
gm: /creature add name:Orc at:K5
gm: /creature add name:Wolf at:Q5
gm: /turn order kind:initiative counts:Orc 25, Rogue 20, Mage 15, Wolf 5
gm: /move who:Orc to:G5 done:true
ann: /move to:E5 D5 action:move
ann: [Confirm]
gm: [Attack made]
ann: /turn done
bo: /area add spell:fireball at:Q5
bo: [Place]
gm: [Failed]
bo: /turn done
gm: /move who:Wolf to:M5 done:true
gm: /act who:Orc action:standard done:true
gm: /creature remove who:Orc, Wolf
gm: /turn order kind:explore
ann: /move who:party to:K9""".splitlines()
CHAPTER = EXPLORING + FIGHT
FEWEST = 10 * 2 * len(CHAPTER)
_SHARED = (type, ModuleType, FunctionType, asyncio.AbstractEventLoop, threading.Thread, Context)
"""Through these, all of the process can be reached."""


class Cost(NamedTuple):
    """Of a command, in one tenth."""

    ms: float
    stored: float
    """The bytes that it adds to the database."""
    peak: float
    """The bytes of memory that it takes while it runs."""
    held: float
    """The bytes that the referee and its store keep between commands."""


LEEWAY = Cost(ms=1.25, stored=1.15, peak=1.15, held=1.25)
"""How many times the first tenth's cost the last may have."""


def risen(first, last):
    """The names of the costs that are not flat."""
    costs = zip(Cost._fields, first, last, LEEWAY, strict=True)
    return [name for name, was, now, leeway in costs if now > was * leeway]


def _checked(table, line, replies):
    if table.errors or not replies or "🚫" in replies.text:
        raise Broken(f"{line} got {replies.text[:300]!r}")


async def play(table, lines):
    """The mean CPU time of some lines, in ms."""
    table.history.clear()
    laps = []
    for line in lines:
        replies, lap = await timed(table, line)
        _checked(table, line, replies)
        laps.append(lap.ms)
    return mean(laps)


async def _traced_chapter(table):
    """Tracing slows a command severalfold, so this chapter is not timed."""
    peaks = []
    for line in CHAPTER:
        tracemalloc.start()
        replies = await table.carry_out(line)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        _checked(table, line, replies)
    return mean(peaks)


async def _stored(table):
    sql = "SELECT * FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    [(pages, free, size)] = await table.store.database.read(sql)
    return (pages - free) * size


async def _held(referee):
    """By a worker. The process's size is mostly the simulator's, which keeps every message."""
    sizes, found = {}, [referee]
    while found:
        if id(each := found.pop()) not in sizes and not isinstance(each, _SHARED):
            sizes[id(each)] = sys.getsizeof(each)
            found += gc.get_referents(each)
    return sum(sizes.values())


async def _tenth(table, chapters, late):
    """A fight can clear away what exploring piles up. So a `late` tenth has the same commands, but
    with all of its exploring in one stretch."""
    before, timed_ones = await _stored(table), chapters - 1
    lines = EXPLORING * timed_ones + FIGHT * timed_ones if late else CHAPTER * timed_ones
    ms = await play(table, lines)
    peak = await _traced_chapter(table)
    stored = (await _stored(table) - before) / (chapters * len(CHAPTER))
    return Cost(ms, stored, peak, await table.bot.dispatcher.do(0, _held))


async def campaign(commands, seed):
    """The cost in each tenth, which is a whole number of chapters."""
    chapters, costs = round(commands / 10 / len(CHAPTER)), []
    print("| Commands | CPU | Stored | Memory at its peak | Memory kept |\n|--:|--:|--:|--:|--:|")
    with TemporaryDirectory() as folder:
        async with Table.open(Path(folder) / "fivefoot.db", seed) as table:
            await play(table, OPENING.splitlines() + CHAPTER)  # It loads fonts and fills caches.
            for tenth in range(1, 11):
                costs.append(cost := await _tenth(table, chapters, late=tenth > 5))
                print(
                    f"| to {tenth * chapters * len(CHAPTER):,} | {cost.ms:.1f} ms "
                    f"| {cost.stored:,.0f} B | {cost.peak / 1024:,.0f} KiB "
                    f"| {cost.held / 1024:,.0f} KiB |",
                    flush=True,
                )
    return costs


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.campaign", description=__doc__)
    parser.add_argument("--commands", type=int, default=3000, help=f"at least {FEWEST}")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.commands < FEWEST:
        parser.error(f"--commands must be at least {FEWEST}")
    first, *_, last = asyncio.run(campaign(options.commands, options.seed))
    grown = risen(first, last)
    print(f"\nNot flat: {', '.join(grown)}" if grown else "\nFlat")
    return int(bool(grown))


if __name__ == "__main__":
    sys.exit(main())

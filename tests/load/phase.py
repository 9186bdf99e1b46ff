"""Measuring one stretch of the load run."""

import asyncio
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import psutil

ANSWER_SECONDS, MEMORY_MB = 3, 300
HEADINGS = (
    "| Phase | Commands | Median | p99 | Slowest | Deferred | Picture p99 | Longest stall "
    "| CPU a command | Memory |\n" + "|---" * 10 + "|"
)


def _quantile(values, share):
    return sorted(values)[min(int(share * len(values)), len(values) - 1)] if values else 0


@dataclass
class Phase:
    name: str
    asked: list = field(default_factory=list)
    """The interactions whose times are reported."""
    stall: float = 0
    cpu: float = 0
    megabytes: float = 0
    """The most that was resident."""

    @property
    def waits(self):
        return [each.answered - each.sent for each in self.asked]

    @property
    def misses(self):
        if late := sum(wait >= ANSWER_SECONDS for wait in self.waits):
            yield f"{self.name}: {late} answers took {ANSWER_SECONDS} s or more"
        if self.megabytes >= MEMORY_MB:
            yield f"{self.name}: {self.megabytes:.0f} MB of memory"

    def row(self):
        pictures = [each.drawn - each.sent for each in self.asked if each.drawn]
        cells = (
            self.name,
            len(self.asked),
            *(f"{1000 * _quantile(self.waits, share):.0f} ms" for share in (0.5, 0.99, 1)),
            sum(each.deferred for each in self.asked),
            f"{1000 * _quantile(pictures, 0.99):.0f} ms",
            f"{1000 * self.stall:.0f} ms",
            f"{1000 * self.cpu / len(self.asked):.1f} ms",
            f"{self.megabytes:.0f} MB",
        )
        return f"| {' | '.join(map(str, cells))} |"


@asynccontextmanager
async def measured(name, bot, discord):
    """A phase lasts until the bot has gone quiet, with its last picture sent."""
    phase, process, printed = Phase(name), psutil.Process(bot.child.pid), len(bot.output)

    async def weigh():
        while True:
            phase.megabytes = max(phase.megabytes, process.memory_info().rss / 10**6)
            await asyncio.sleep(0.05)

    weighing, before = asyncio.create_task(weigh()), sum(process.cpu_times()[:2])
    try:
        yield phase
        heard = None
        while heard != discord.last_request:
            heard = discord.last_request
            await asyncio.sleep(1)
    finally:
        weighing.cancel()
    phase.cpu = sum(process.cpu_times()[:2]) - before
    phase.stall = max(map(float, re.findall(r"stall (\S+)", bot.output[printed:])), default=0)
    print(phase.row(), flush=True)

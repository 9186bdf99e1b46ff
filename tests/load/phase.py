"""Measuring one stretch of the load run."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

ANSWER_SECONDS, MEMORY_MB = 3, 500
HEADINGS = (
    "| Phase | Commands | Median | p99 | Slowest | Deferred | Picture p99 | Longest stall "
    "| CPU a command | Memory |\n" + "|---" * 10 + "|"
)


async def paced(start, rate, seconds):
    """Start things on the clock, however slow the answers are."""
    began, tasks = time.monotonic(), []
    for number in range(rate * seconds):
        await asyncio.sleep(began + number / rate - time.monotonic())
        tasks.append(asyncio.create_task(start()))
    return await asyncio.gather(*tasks)


def _quantile(values, share):
    return sorted(values)[min(int(share * len(values)), len(values) - 1)] if values else 0


@dataclass
class Phase:
    name: str
    asked: list = field(default_factory=list)
    """The interactions whose times are reported."""
    unsent: int = 0
    """Commands that were due when every channel was still waiting for an answer."""
    most_p99: float | None = None
    most_megabytes: float = MEMORY_MB
    stall: float = 0
    cpu: float = 0
    megabytes: float = 0
    """The most that was resident, in all processes together."""

    @property
    def waits(self):
        return [each.answered - each.sent for each in self.asked]

    @property
    def picture_waits(self):
        return [each.drawn - each.sent for each in self.asked if each.drawn]

    @property
    def misses(self):
        if self.unsent:
            yield f"{self.name}: the bot fell behind, and {self.unsent} commands were not sent"
        if self.most_p99:
            if (p99 := _quantile(self.waits, 0.99)) >= self.most_p99:
                yield f"{self.name}: a p99 of {p99:.2f} s, not under {self.most_p99} s"
            if (p99 := _quantile(self.picture_waits, 0.99)) >= ANSWER_SECONDS:
                yield f"{self.name}: pictures queued, with a p99 of {p99:.1f} s"
        if late := sum(wait >= ANSWER_SECONDS for wait in self.waits):
            yield f"{self.name}: {late} answers took {ANSWER_SECONDS} s or more"
        if self.megabytes >= self.most_megabytes:
            yield f"{self.name}: {self.megabytes:.0f} MB of memory"

    def row(self):
        cells = (
            self.name,
            len(self.asked),
            *(f"{1000 * _quantile(self.waits, share):.0f} ms" for share in (0.5, 0.99, 1)),
            sum(each.deferred for each in self.asked),
            f"{1000 * _quantile(self.picture_waits, 0.99):.0f} ms",
            f"{1000 * self.stall:.0f} ms",
            f"{1000 * self.cpu / len(self.asked):.1f} ms",
            f"{self.megabytes:.0f} MB",
        )
        return f"| {' | '.join(map(str, cells))} |"


@asynccontextmanager
async def measured(name, bot, discord):
    """A phase lasts until the bot has gone quiet, with its last picture sent."""
    phase, printed = Phase(name), len(bot.output)

    async def weigh():
        while True:
            phase.megabytes = max(phase.megabytes, await asyncio.to_thread(bot.megabytes))
            await asyncio.sleep(0.5)

    weighing, before = asyncio.create_task(weigh()), bot.cpu_seconds()
    try:
        yield phase
        heard = None
        while heard != discord.last_request:
            heard = discord.last_request
            await asyncio.sleep(1)
    finally:
        weighing.cancel()
    phase.cpu = bot.cpu_seconds() - before
    phase.stall = max(map(float, re.findall(r"stall (\S+)", bot.output[printed:])), default=0)
    print(phase.row(), flush=True)

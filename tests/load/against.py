"""`python -m tests.load.against COMMIT`: this code beside an earlier commit's, in one run."""

import argparse
import asyncio
import sys
from contextlib import AsyncExitStack
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.bench.earlier import checked_out
from tests.bench.scenes import scene_of
from tests.load.game import ROUND, Game
from tests.load.phase import HEADINGS
from tests.load.run import STEADY_P99_SECONDS, Run
from tests.support.stand_in import Process, StandIn
from tests.support.stand_in.process import ROOT

GM = 11
BATCHES, MOVES = 9, 15
FIRST_RATE, STEP = 40, 1.15
MOST_CPU, LEAST_RATE = 0.5, 2
"""The targets, as shares of the earlier commit's figures."""


class Side:
    """One hosted bot, with a stand-in of its own."""

    def __init__(self, name, discord, bot):
        self.name, self.discord, self.bot = name, discord, bot
        self._channels = count(2**45)

    async def plain_move_ms(self, scene):
        """The CPU time of all its processes, for a move with its picture."""
        discord, channel = self.discord, next(self._channels)
        discord.upload("scene.toml", scene.text.encode())
        await self._drawn("/encounter start file:scene.toml", channel)
        _, *squares = scene.page_squares
        laps = []
        for number in range(MOVES):
            # Page stands somewhere new, so that no move can reuse what the last worked out.
            await self._drawn(
                f"/creature place who:Page at:{squares[number % len(squares)]}", channel
            )
            before = await self._settled_cpu()
            await self._drawn(f"/move who:Fighter to:{scene.marks['lane']}", channel)
            laps.append(await self._settled_cpu() - before)
            await discord.say(GM, "/undo", channel)
        return 1000 * median(laps)

    async def _settled_cpu(self):
        await asyncio.sleep(0.03)  # For what it does after a picture has arrived.
        return _cpu_seconds(self.bot)

    async def _drawn(self, line, channel):
        asked = await self.discord.say(GM, line, channel)
        assert not asked.text.startswith(("🚫", "⚠")), asked.text
        await self.discord.until(lambda: asked.drawn)

    async def rate(self, games, seconds):
        """The highest rate that it carries, with its memory then. Two misses in a row end it."""
        run, carried, misses = Run(self.discord, self.bot, games), (0, 0), 0
        print(f"\n{self.name}\n\n{HEADINGS}")
        await run.phase("Opening", run.open, games, ROUND - 1)
        rate = FIRST_RATE
        while misses < 2:
            name, most = f"{rate} a second", STEADY_P99_SECONDS
            phase = await run.phase(name, run.steady, rate, seconds, most_p99=most)
            misses = misses + 1 if any(phase.misses) else 0
            carried = carried if misses else (rate, phase.megabytes)
            rate = round(rate * STEP)
        return carried


def _cpu_seconds(bot):
    """To the nanosecond, where `Process.cpu_seconds` counts in hundredths. Only Linux has this."""
    tasks = (task for each in bot.family() for task in Path(f"/proc/{each.pid}/task").iterdir())
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 10**9


async def compare(roots, options):
    """Whether the targets are met."""
    async with AsyncExitStack() as stack:
        sides = []
        for name, root in roots.items():
            database = Path(stack.enter_context(TemporaryDirectory())) / "fivefoot.db"
            discord = await stack.enter_async_context(StandIn.open())
            discord.guilds.update(Game(number).guild for number in range(options.channels))
            bot = await stack.enter_async_context(Process.start(discord, database, root=root))
            sides.append(Side(name, discord, bot))
        scene = scene_of("usual", options.seed)
        batches = [[await side.plain_move_ms(scene) for side in sides] for _ in range(BATCHES)]
        then, now = map(median, zip(*batches, strict=True))
        print(f"A plain move: {then:.1f} ms then, {now:.1f} ms now, which is {now / then:.2f}x")
        if not options.seconds:
            return now <= MOST_CPU * then
        rates = []
        for side in sides:
            games = [Game(number) for number in range(options.channels)]
            rate, megabytes = await side.rate(games, options.seconds)
            print(f"\n{side.name} carries {rate} commands a second, in {megabytes:.0f} MB")
            rates.append(rate)
        return now <= MOST_CPU * then and rates[1] >= LEAST_RATE * rates[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--channels", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=15, help="at each rate; 0 tries none")
    options = parser.parse_args()
    with checked_out(options.commit) as earlier:
        return int(not asyncio.run(compare({options.commit: earlier, "now": ROOT}, options)))


if __name__ == "__main__":
    sys.exit(main())

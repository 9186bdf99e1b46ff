"""`python -m tests.load`: the load run. It exits with 1 if a target is missed."""

import argparse
import asyncio
import io
import os
import sys
import time
from collections import deque
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

from bot.table.store import Store
from tests.load.game import ROUND, Game
from tests.load.phase import HEADINGS, measured
from tests.support.stand_in import Process, StandIn

ABUSER = 10**17 - 1
FLOOD_RATE, UPLOADS = 100, 6
ABUSE_SECONDS = 15
CHANNELS_IN_A_SERVER = 30
"""And as many roles. discord.py keeps them all in memory."""
IDLE_GROWTH_MB = 10


class Run:
    def __init__(self, discord, bot, games):
        self.discord, self.bot, self.games = discord, bot, games
        self.free, self.phases = deque(games), []

    async def phase(self, name, play, *arguments):
        async with measured(name, self.bot, self.discord) as phase:
            phase.asked = await play(*arguments)
        self.phases.append(phase)
        return phase

    async def open(self, games, lead):
        """Start each game, and take it up to `lead` steps in, so that commands come mixed."""
        waiting, asked, dice = deque(games), [], Random(1)

        async def opener():
            while waiting:
                game = waiting.popleft()
                for _ in range(1 + dice.randint(0, lead)):
                    asked.append(await game.play(self.discord))

        await asyncio.gather(opener(), opener())
        return asked

    async def _one(self):
        """The next command of the channel that has waited longest."""
        assert self.free, "Every channel is still waiting for an answer"
        game = self.free.popleft()
        asked = await game.play(self.discord)
        self.free.append(game)
        return asked

    async def steady(self, rate, seconds):
        return await _paced(self._one, rate, seconds)

    async def burst(self, size):
        return await asyncio.gather(*(self._one() for _ in range(size)))

    async def beside(self, abuse, rate):
        """Only the other channels are timed, though the abuser must be answered too."""
        abusing = asyncio.create_task(abuse())
        asked = await self.steady(rate, ABUSE_SECONDS)
        await abusing
        return asked

    async def flood(self):
        """Previews across the largest map, the dearest thing that one can ask for at will."""
        for line in ("/encounter start size:200x200", "/creature add name:Hare at:A1 speed:120"):
            await self.discord.say(ABUSER, line)
        await _paced(lambda: self.discord.say(ABUSER, "/preview to:Z25"), FLOOD_RATE, ABUSE_SECONDS)

    async def import_huge(self):
        line = "/terrain background file:huge.jpg squares:100"
        asked = await asyncio.gather(*(self.discord.say(ABUSER, line) for _ in range(UPLOADS)))
        assert not any(each.text.startswith(("🚫", "⚠")) for each in asked), asked[0].text


async def _paced(start, rate, seconds):
    """Start things on the clock, however slow the answers are."""
    began, tasks = time.monotonic(), []
    for number in range(rate * seconds):
        await asyncio.sleep(began + number / rate - time.monotonic())
        tasks.append(asyncio.create_task(start()))
    return await asyncio.gather(*tasks)


def _huge_picture():
    """100 megapixels, in over 40 MiB."""
    noise, data = Image.frombytes("RGB", (2500, 2500), os.urandom(3 * 2500**2)), io.BytesIO()
    noise.resize((10_000, 10_000), Image.Resampling.BILINEAR).save(data, "JPEG", quality=86)
    return data.getvalue()


async def load_run(database, options):
    """What was missed."""
    games = [Game(number) for number in range(options.channels + 2 * options.idle)]
    playing, idle = games[: options.channels], games[options.channels :]
    async with StandIn.open() as discord:
        discord.guilds.update(game.guild for game in games)
        discord.guilds.update(2**50 + (n << 22) for n in range(options.more_servers))
        discord.gateway.channels_per_guild = CHANNELS_IN_A_SERVER
        if options.abuse:
            discord.upload("huge.jpg", _huge_picture())
        async with Process.start(discord, database, launcher="tests.load.watched") as bot:
            print(f"{len(discord.guilds)} servers\n\n{HEADINGS}")
            run = Run(discord, bot, playing)
            await run.phase(f"Opening {len(playing)} channels", run.open, playing, ROUND - 1)
            name = f"{options.rate} a second for {options.seconds} s"
            await run.phase(name, run.steady, options.rate, options.seconds)
            await run.phase(f"A burst of {options.burst}", run.burst, options.burst)
            if options.abuse:
                await run.phase("Beside a flood", run.beside, run.flood, options.rate // 2)
                await run.phase(
                    "Beside huge imports", run.beside, run.import_huge, options.rate // 2
                )
            misses = await _idle_growth(run, idle) if idle else []
            status, output = await bot.stop()
    misses += [miss for phase in run.phases for miss in phase.misses]
    misses += [line for line in output.splitlines() if " ERROR " in line or " WARNING " in line]
    misses += [f"The bot exited with {status}"] * bool(status)
    return misses + await _lost(database, games)


async def _idle_growth(run, games):
    """The first half fills the caches, so the second should add nothing."""
    half = len(games) // 2
    first = await run.phase(f"Opening {half} idle encounters", run.open, games[:half], 0)
    second = await run.phase(f"Opening {half} more", run.open, games[half:], 0)
    growth = second.megabytes - first.megabytes
    return [f"Memory grew by {growth:.0f} MB with idle encounters"] * (growth > IDLE_GROWTH_MB)


async def _lost(database, games):
    async with Store.open(database) as store:
        wrong = [game.channel for game in games if await game.stored(store) != game.states]
    revisions = sum(len(game.states) for game in games)
    print(f"\n{revisions} revisions expected; {len(wrong)} channels differ")
    return [f"Channel {channel} does not hold what was acknowledged" for channel in wrong]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    defaults = {"channels": 500, "rate": 50, "seconds": 60, "burst": 200, "idle": 1500}
    for name, default in (defaults | {"more-servers": 0}).items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--abuse", action=argparse.BooleanOptionalAction, default=True)
    with TemporaryDirectory() as folder:
        misses = asyncio.run(load_run(Path(folder) / "fivefoot.db", parser.parse_args()))
    sys.exit("\n".join(misses) or None)


if __name__ == "__main__":
    main()

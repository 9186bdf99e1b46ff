"""`python -m tests.load`: the load run. It exits with 1 if a target is missed."""

import argparse
import asyncio
import io
import os
import re
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.table.store import Store
from tests.bench.rows import DEAREST, matching
from tests.bench.scenes import SIZES
from tests.load.flood import Flood
from tests.load.game import ROUND, Game
from tests.load.phase import HEADINGS
from tests.load.run import (
    ABUSE_MB,
    ABUSE_SECONDS,
    ABUSER,
    FLOOD_P99_SECONDS,
    STEADY_P99_SECONDS,
    Run,
)
from tests.support.stand_in import Process, StandIn

DRAIN_SECONDS = 60
CHANNELS_IN_A_SERVER = 30
"""And as many roles. discord.py keeps them all in memory."""
IDLE_GROWTH_MB = 10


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
        dearest = DEAREST if options.every_flood else DEAREST[:1]
        rows = (options.flood or map(_row, dearest)) if options.flooding else ()
        floods = [
            Flood(discord, row, options.flood_board, options.seed, place)
            for place, row in enumerate(rows)
        ]
        if options.imports:
            discord.upload("huge.jpg", _huge_picture())
        async with Process.start(discord, database, launcher="tests.load.watched") as bot:
            print(f"{len(discord.guilds)} servers\n\n{HEADINGS}")
            run = Run(discord, bot, playing)
            await run.phase(f"Opening {len(playing)} channels", run.open, playing, ROUND - 1)
            name = f"{options.rate} a second for {options.seconds} s"
            await run.phase(
                name, run.steady, options.rate, options.seconds, most_p99=STEADY_P99_SECONDS
            )
            await run.phase(f"A burst of {options.burst}", run.burst, options.burst)
            misses = await _idle_growth(run, idle) if idle else []
            if options.imports:
                await discord.say(ABUSER, "/encounter start size:200x200")
                await run.phase(
                    "Beside huge imports", run.beside, run.import_huge, most_megabytes=ABUSE_MB
                )
            # Last, because what is left of a flood would spoil the next phase.
            for flood in floods:
                misses += await _beside_a_flood(run, flood)
            status, output = await bot.stop()
    misses += [miss for phase in run.phases for miss in phase.misses]
    misses += [line for line in output.splitlines() if " ERROR " in line or " WARNING " in line]
    if status:
        misses.append(f"The bot exited with {status}")
    return misses + await _lost(database, games)


async def _idle_growth(run, games):
    """The first half fills the caches, so the second should add nothing."""
    half = len(games) // 2
    first = await run.phase(f"Opening {half} idle encounters", run.open, games[:half], 0)
    second = await run.phase(f"Opening {half} more", run.open, games[half:], 0)
    growth = second.megabytes - first.megabytes
    if growth > IDLE_GROWTH_MB:
        return [f"Memory grew by {growth:.0f} MB with idle encounters"]
    return []


async def _beside_a_flood(run, flood):
    await flood.prepare()
    sending = partial(flood.send, ABUSE_SECONDS)
    name = f"Beside a flood of `{re.sub(r' [a-z]+:.*', '', flood.line)}`"
    await run.phase(name, run.beside, sending, most_p99=FLOOD_P99_SECONDS, most_megabytes=ABUSE_MB)
    return await flood.misses(DRAIN_SECONDS)


async def _lost(database, games):
    async with Store.open(database) as store:
        wrong = [game.channel for game in games if await game.stored(store) != game.states]
    revisions = sum(len(game.states) for game in games)
    print(f"\n{revisions} revisions expected; {len(wrong)} channels differ")
    return [f"Channel {channel} does not hold what was acknowledged" for channel in wrong]


def _row(words):
    rows = matching([words])
    rows = [row for row in rows if row.name == words] or rows
    if len(rows) != 1:
        raise argparse.ArgumentTypeError(f"{len(rows)} rows of the benchmark have that in them")
    return rows[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    defaults = {"channels": 500, "rate": 50, "seconds": 60, "burst": 200, "idle": 1500}
    for name, default in (defaults | {"more-servers": 0, "seed": 1}).items():
        parser.add_argument(f"--{name}", type=int, default=default)
    for name in ("imports", "flooding"):
        parser.add_argument(f"--{name}", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--flood", type=_row, action="append", help="a row of the benchmark")
    parser.add_argument("--every-flood", action="store_true", help="the dearest of each kind")
    parser.add_argument("--flood-board", choices=SIZES, default="largest")
    with TemporaryDirectory() as folder:
        misses = asyncio.run(load_run(Path(folder) / "fivefoot.db", parser.parse_args()))
    sys.exit("\n".join(misses) or None)


if __name__ == "__main__":
    main()

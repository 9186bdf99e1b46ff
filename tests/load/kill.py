"""`python -m tests.load.kill [KILLS] [SEED]`: SIGKILL the bot in mid-play, again and again."""

import asyncio
import shutil
import signal
import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.table.store import Store
from tests.load.game import Game, step
from tests.support.stand_in import Process, StandIn

CHANNELS = 5
MOST_ANSWERS = 30
"""Between two kills."""


async def kill_run(database, kills, seed):
    """Returns a tally. Raises `AssertionError` if anything acknowledged is missing or altered."""
    dice, tally, games = Random(seed), Counter(), [Game(number) for number in range(CHANNELS)]
    checked = [0] * CHANNELS
    async with StandIn.open() as discord:
        for _ in range(kills):
            async with Process.start(discord, database) as bot:
                await _play_until_killed(discord, bot, games, dice, tally)
            await _check(database, games, checked, tally)
            checked = [len(game.states) for game in games]
        await _check(database, games, [0] * CHANNELS, tally)
    tally["revisions, all as expected"] = sum(checked)
    return tally


async def _play_until_killed(discord, bot, games, dice, tally):
    """The moment is a random number of answers in, and then a random part of one command more.

    At some moment before that, one of the workers is killed.
    """
    latest = {}

    async def play(game):
        while True:
            asked = latest[game.number] = await game.send(discord)
            await discord.until(lambda: asked.settled)  # noqa: B023 (it is used at once)
            acknowledge(game)

    def acknowledge(game):
        asked = latest.pop(game.number)
        if "cut short. Nothing has changed" in asked.text:  # So it is sent again.
            tally["commands that died with a worker"] += 1
            return
        assert not asked.text.startswith(("🚫", "⚠")), asked.text
        tally["commands acknowledged"] += 1
        game.advance()

    enough = len(discord.asked) + len(games) + dice.randint(0, MOST_ANSWERS)
    worker_dies_at = dice.randint(1, enough - len(discord.asked))
    async with asyncio.TaskGroup() as group:
        players = [group.create_task(play(game)) for game in games]
        while len(discord.asked) < enough:
            await asyncio.sleep(0.002)
            if enough - len(discord.asked) <= worker_dies_at:
                worker_dies_at = -1
                dice.choice(bot.workers()).kill()
                tally["kills of a worker"] += 1
        await asyncio.sleep(dice.uniform(0, 0.02))
        ended = await bot.stop(signal.SIGKILL)
        for player in players:
            player.cancel()
    assert ended.status == -signal.SIGKILL, ended.output
    assert " ERROR " not in ended.output, ended.output
    tally["kills"] += 1
    for game in games:
        if game.number in latest and latest[game.number].settled:
            acknowledge(game)


async def _check(database, games, checked, tally):
    """On a copy, so that the bot itself has to recover the files that the kill left."""
    with TemporaryDirectory() as folder:
        for file in database.parent.glob(f"{database.name}*"):
            shutil.copy(file, folder)
        async with Store.open(Path(folder) / database.name) as store:
            assert await store.database.read("PRAGMA integrity_check") == [("ok",)]
            assert not await store.database.read("PRAGMA foreign_key_check")
            for game, skip in zip(games, checked, strict=True):
                stored = await game.stored(store, skip)
                if skip + len(stored) > len(game.states) and step(game.done).changes:
                    tally["killed between a commit and its answer"] += 1
                    game.advance()
                assert stored == game.states[skip:]


def main(kills="200", seed="1"):
    with TemporaryDirectory() as folder:
        tally = asyncio.run(kill_run(Path(folder) / "fivefoot.db", int(kills), int(seed)))
    for name, number in tally.items():
        print(f"{number:6} {name}")


if __name__ == "__main__":
    main(*sys.argv[1:])

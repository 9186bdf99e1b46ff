"""What the channels of a load run can be made to do."""

import asyncio
from collections import deque
from random import Random

from tests.load.phase import MEMORY_MB, measured, paced

ABUSER = 10**17 - 1
UPLOADS = 6
ABUSE_SECONDS = 15
ABUSE_MB = MEMORY_MB + 1000
"""Reading a huge picture takes up to 1 GB."""
BESIDE_RATE = 25
"""Commands a second in the other channels, beside a flood or the imports."""
FLOOD_P99_SECONDS, STEADY_P99_SECONDS = 0.5, 0.5


class Run:
    def __init__(self, discord, bot, games):
        self.discord, self.bot, self.games = discord, bot, games
        self.free, self.phases = deque(games), []

    async def phase(self, name, play, *arguments, most_p99=None, most_megabytes=MEMORY_MB):
        async with measured(name, self.bot, self.discord) as phase:
            phase.most_p99, phase.most_megabytes = most_p99, most_megabytes
            asked = await play(*arguments)
            phase.asked, phase.unsent = list(filter(None, asked)), asked.count(None)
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
        """The next command of the channel that has waited longest, or None if all await answers."""
        if not self.free:
            return None
        game = self.free.popleft()
        asked = await game.play(self.discord)
        self.free.append(game)
        return asked

    async def steady(self, rate, seconds):
        return await paced(self._one, rate, seconds)

    async def burst(self, size):
        return await asyncio.gather(*(self._one() for _ in range(size)))

    async def beside(self, abuse):
        """Only the other channels are timed."""
        abusing = asyncio.create_task(abuse())
        asked = await self.steady(BESIDE_RATE, ABUSE_SECONDS)
        await abusing
        return asked

    async def import_huge(self):
        line = "/terrain background file:huge.jpg squares:100"
        asked = await asyncio.gather(*(self.discord.say(ABUSER, line) for _ in range(UPLOADS)))
        assert not any(each.text.startswith(("🚫", "⚠")) for each in asked), asked[0].text

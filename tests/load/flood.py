"""Users who send one of the benchmark's rows again and again, without waiting for answers."""

import asyncio
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.scenes import SIZES, scene_of
from tests.bench.uploads import write_uploads
from tests.load.phase import paced

USERS, RATE = 3, 33
"""So many users, each on a server of their own, who each send so many a second."""
TOO_MANY = "I am still on your earlier commands"


class Flood:
    def __init__(self, discord, row, board, seed, place):
        """Each `place` has users of its own."""
        self.discord, self.row = discord, row
        scene = scene_of(board, seed)
        # One user speaks every line, and as the GM may.
        lines = row.script(scene.marks | {"lap": 0})
        *self.before, self.line = (line.partition(": ")[2] for line in lines)
        self.users = [2**52 + (place * USERS + number << 22) for number in range(USERS)]
        """Each id serves for the user's server and channel too."""
        self.asked = []
        discord.guilds.update(self.users)
        discord.upload("scene.toml", scene.text.encode())
        if re.search("file:|portrait:", self.line):
            with TemporaryDirectory() as folder:
                write_uploads(Path(folder), SIZES[board])
                for path in Path(folder).iterdir():
                    discord.upload(path.name, path.read_bytes())

    async def prepare(self):
        for user in self.users:
            for line in ("/encounter start file:scene.toml", *self.before):
                asked = await self.discord.say(user, line, user, user)
                assert not asked.text.startswith(("🚫", "⚠")), (line, asked.text)

    async def send(self, seconds):
        async def once():
            for user in self.users:
                self.asked.append(await self.discord.send(user, self.line, user, user))

        await paced(once, RATE, seconds)

    async def misses(self, seconds):
        """Wait so long for the last answers. A flood of some cheap mistake would prove nothing."""
        try:
            async with asyncio.timeout(seconds):
                for asked in self.asked:
                    await self.discord.until(lambda asked=asked: asked.settled)
        except TimeoutError:
            waiting = sum(not asked.settled for asked in self.asked)
            return [f"{waiting} of the flood's commands were unanswered {seconds} s after it"]
        texts = [_text(asked) for asked in self.asked if TOO_MANY not in asked.text]
        ruled = sum(map(self.row.is_said_in, filter(None, texts)))
        print(f"\nOf {len(self.asked)} sendings of {self.line}, {ruled} were carried out")
        return [] if ruled else [f"The flood's command did not do what it claims: {texts[:1]}"]


def _text(asked):
    return asked.text or "\n".join(choice["name"] for choice in asked.choices or ())

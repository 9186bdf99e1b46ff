"""The bot as a process of its own."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.support.stand_in.server import GIVE_UP_SECONDS, TOKEN

ROOT = Path(__file__).parents[3]
LAUNCHER = "tests.support.stand_in.launch"


class Ended(NamedTuple):
    status: int
    output: str


class Process:
    """Its standard output and error are read as one."""

    def __init__(self, child):
        self.child, self.output = child, ""
        self._printed = asyncio.Condition()
        self._reading = asyncio.create_task(self._read())

    @classmethod
    @asynccontextmanager
    async def spawn(cls, discord, database, *arguments, launcher=LAUNCHER, root=ROOT, **settings):
        """Run `fivefoot` in the database's folder, with none of the caller's own settings."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("FIVEFOOT_")}
        own = {"DISCORD_TOKEN": TOKEN, "FIVEFOOT_DATABASE": str(database), "PYTHONPATH": str(root)}
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", launcher, discord.url, *map(str, arguments)),
            cwd=database.parent,
            env=inherited | own | {"PYTHONUTF8": "1"} | settings,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        process = cls(child)
        try:
            yield process
        finally:
            await process.stop(signal.SIGKILL)

    @classmethod
    async def finish(cls, discord, database, *arguments, **settings):
        """Run `fivefoot` to its end."""
        async with cls.spawn(discord, database, *arguments, **settings) as process:
            return await process.ended()

    @classmethod
    @asynccontextmanager
    async def start(cls, discord, database, **settings):
        """`fivefoot run`, once it is connected and has called its first roll of servers."""
        async with cls.spawn(discord, database, "run", **settings) as process:
            await process.logs(" servers")
            await discord.until(lambda: discord.gateway.sessions)
            yield process

    def family(self):
        process = psutil.Process(self.child.pid)
        return [process, *process.children(recursive=True)]

    def cpu_seconds(self):
        """Of all its processes, also those that have ended."""
        return sum(sum(process.cpu_times()[:4]) for process in self.family())

    def megabytes(self):
        """Of all its processes. Where the system can tell, a page that they share counts once."""
        total = 0
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.rss)
        return total / 10**6

    def workers(self):
        """They are the children of the server that forks them."""
        children = psutil.Process(self.child.pid).children()
        return [worker for child in children for worker in child.children()]

    async def _read(self):
        while not self.child.stdout.at_eof():
            self.output += (await self.child.stdout.readline()).decode()
            async with self._printed:
                self._printed.notify_all()

    async def logs(self, text):
        """Wait until it has printed this."""
        async with asyncio.timeout(GIVE_UP_SECONDS), self._printed:
            await self._printed.wait_for(lambda: text in self.output or self.child.stdout.at_eof())
        assert text in self.output, self.output

    async def ended(self):
        async with asyncio.timeout(GIVE_UP_SECONDS):
            await self._reading
            return Ended(await self.child.wait(), self.output)

    async def stop(self, number=signal.SIGTERM):
        if self.child.returncode is None and not self._reading.done():
            self.child.send_signal(number)
        return await self.ended()

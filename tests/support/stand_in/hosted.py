"""The hosted bot, inside the test's own process."""

import asyncio
import logging
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from unittest.mock import patch

from bot.hosting.process import stay_connected
from bot.settings import Settings
from bot.table.store import Store
from bot.workers.dispatcher import Dispatcher
from bot.workers.pool import Pool
from bot.workers.worker import ThreadWorker
from tests.support.stand_in.addresses import addresses
from tests.support.stand_in.server import TOKEN

WORKERS = 4


class Hosted(logging.Handler):
    """It fails its test if the bot's own code logs an error."""

    def __init__(self, discord, store, pool, settings):
        super().__init__()
        self.discord, self.store, self.records = discord, store, []
        self._serving = asyncio.create_task(
            stay_connected(Dispatcher(store, pool), settings, TOKEN)
        )

    @classmethod
    @asynccontextmanager
    async def start(cls, discord, database, **settings):
        """Once it is connected and has called its first roll of servers."""
        async with cls.spawn(discord, database, **settings) as self:
            await self.logs(" servers")
            yield self

    @classmethod
    @asynccontextmanager
    async def spawn(cls, discord, database, **settings):
        async with AsyncExitStack() as stack:
            for address in addresses(discord.url):
                stack.enter_context(patch.object(*address))
            store = await stack.enter_async_context(Store.open(database))
            pool = stack.enter_context(
                closing(Pool(ThreadWorker(database) for _ in range(WORKERS)))
            )
            self = cls(
                discord, store, pool, Settings(_env_file=None, database=database, **settings)
            )
            for logger in map(logging.getLogger, ("bot", "cogs")):
                stack.callback(logger.setLevel, logger.level)
                stack.callback(logger.removeHandler, self)
                logger.setLevel(logging.INFO)
                logger.addHandler(self)
            stack.push_async_callback(self.stop)
            yield self
        assert not [each for each in self.records if each.levelno >= logging.ERROR]

    def emit(self, record):
        self.records.append(record)
        self._serving.get_loop().call_soon_threadsafe(self.discord.changed)

    async def logs(self, text):
        """Wait until it has logged this."""
        await self.discord.until(lambda: any(text in each.getMessage() for each in self.records))

    async def stop(self):
        """As at SIGTERM: what is under way is finished first."""
        self._serving.cancel()
        with suppress(asyncio.CancelledError):
            await self._serving

"""What a hosted bot does unasked. `demo` and `play` do none of it."""

import asyncio
import logging
import time
from pathlib import Path

import aiohttp
import discord
from discord.ext import commands, tasks

from bot.client import Fivefoot
from bot.hosting.health import BEAT_SECONDS
from bot.table.store import StorageError
from bot.workers.memory import return_gaps

log = logging.getLogger(__name__)

ROLL_CALL_HOURS = 6
SYNC_MINUTES = 5
SHRED_MINUTES = 10
TIDY_SECONDS = 2


class Chores(commands.Cog):
    def __init__(self, bot: Fivefoot, pulse: Path) -> None:
        self.bot, self.store, self.pulse = bot, bot.store, pulse
        self._chores = self.beat, self.call_roll, self.sync_again, self.tidy, self.shred

    async def cog_unload(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.to_thread(self.pulse.unlink, missing_ok=True)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        log.info("Shard %d is connected; there are %s in all", shard, self.bot.shard_count)
        for chore in self._chores:
            if not chore.is_running():
                chore.start()

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        log.info("Shard %d has resumed", shard)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.store.departures.left(guild.id, time.time())
        log.info("Removed from server %d", guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.store.departures.returned(guild.id)
        log.info("Added to server %d", guild.id)

    @tasks.loop(minutes=SYNC_MINUTES)
    async def sync_again(self) -> None:
        await self.bot.sync_commands()

    @tasks.loop(seconds=TIDY_SECONDS)
    async def tidy(self) -> None:
        await asyncio.to_thread(return_gaps)

    @tasks.loop(minutes=SHRED_MINUTES)
    async def shred(self) -> None:
        try:
            await self.store.database.finish_shredding()
        except StorageError as error:
            log.warning("Deleted data is not yet cleared out of the file: %s", error)

    @tasks.loop(seconds=BEAT_SECONDS)
    async def beat(self) -> None:
        if any(shard.is_closed() for shard in self.bot.shards.values()):
            return
        try:
            await self.store.database.check_usable()
            await asyncio.to_thread(self.pulse.touch)
        except (StorageError, OSError) as error:
            log.warning("The health check failed: %s", error)

    @tasks.loop(hours=ROLL_CALL_HOURS)
    async def call_roll(self) -> None:
        """Ask Discord for all the bot's servers, since the gateway shows a process only its own
        shards, and never reports a removal that happened while it was away."""
        try:
            present = {each.id async for each in self.bot.fetch_guilds(limit=None)}
            deleted = await self.store.departures.settle(present, time.time())
        except (discord.HTTPException, aiohttp.ClientError, OSError, StorageError) as error:
            log.warning("The roll of servers was not called, so nothing is deleted: %s", error)
        else:
            log.info("In %d servers; deleted the data of %d former ones", len(present), deleted)

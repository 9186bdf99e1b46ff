"""The one timer that posts every table's reminders."""

import asyncio
import logging
import time

import discord
from discord.ext import commands, tasks

from bot.client import Fivefoot
from bot.present.post import Post
from bot.present.waits import wait_lines
from bot.table.commands.waiting import claim_reminder
from bot.table.store import StorageError
from bot.table.store.reminders import Due
from cogs.permissions import remedy_for
from cogs.sending import UNDELIVERED
from cogs.unasked import post_to_table, tell_directly

log = logging.getLogger(__name__)

SHORTEST_PAUSE, PAUSE_AFTER_FAULT, LONGEST_PAUSE = 60, 600, 24 * 3600
"""In seconds."""
MOST_SECRETS = 3
"""A direct reminder is one message, so it names only so many."""


class Reminders(commands.Cog):
    def __init__(self, bot: Fivefoot) -> None:
        self.bot, self.store = bot, bot.referee.store

    async def cog_load(self) -> None:
        self.remind.start()

    async def cog_unload(self) -> None:
        self.remind.cancel()

    @commands.Cog.listener()
    async def on_reminders_set(self) -> None:
        self.remind.restart()

    @tasks.loop(seconds=LONGEST_PAUSE)
    async def remind(self) -> None:
        """Post what is due, and sleep until more could be. An exception would stop the timer."""
        began = time.time()
        try:
            for due in await self.store.reminders.due(began):
                await asyncio.shield(self._try_to_post(due))  # The timer may be restarted.
            soonest = await self.store.reminders.next_due(began)
        except StorageError as error:
            log.warning("The reminders could not be read: %s", error)
            soonest = int(began) + PAUSE_AFTER_FAULT
        pause = soonest + 1 - began if soonest else LONGEST_PAUSE
        self.remind.change_interval(seconds=min(max(pause, SHORTEST_PAUSE), LONGEST_PAUSE))

    async def _try_to_post(self, due: Due) -> None:
        try:
            await self._post(due)
        except (discord.NotFound, StorageError) as error:
            log.warning("A reminder for fight %s was not posted: %r", due.fight, error)
        except Exception:
            log.exception("A reminder for fight %s failed", due.fight)

    async def _post(self, due: Due) -> None:
        """It is counted first, so that neither a crash nor another process repeats it."""
        if not (claimed := await claim_reminder(self.store, due, time.time())):
            return
        fight, waiting = claimed
        try:
            await post_to_table(self.bot, fight, waiting, nonce=f"{fight.key}{due.since}")
        except discord.NotFound:  # The channel is gone, so its reminders may run out.
            raise
        except UNDELIVERED as error:
            log.warning("A reminder for fight %s will be tried again: %r", due.fight, error)
            if await self.store.reminders.give_back(due):
                remedy = remedy_for(error, fight.channel, self.bot) or "Discord did not take it."
                text = f"⚠️ I could not post a reminder. {remedy} I will try at the next one's time."
                await tell_directly(self.bot, fight, fight.encounter.gms, Post(text))
        else:
            await self.store.reminders.note_posted(due)
        if lines := wait_lines(waiting.secrets, for_gm=True):
            text = "\n".join((*lines[:MOST_SECRETS], "Answer from `/status`."))
            await tell_directly(self.bot, fight, fight.encounter.gms, Post(text))


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Reminders(bot))

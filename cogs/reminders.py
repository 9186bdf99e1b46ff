"""The one timer that posts every table's reminders."""

import asyncio
import logging
import time
from functools import partial

import discord
from discord.ext import commands, tasks

from bot.client import Fivefoot
from bot.present.waits import wait_lines
from bot.table.commands.waiting import reminder_of
from bot.table.referee import Referee
from bot.table.store import StorageError
from bot.table.store.reminders import Due
from bot.workers.mail import Unasked, unasked
from cogs.permissions import remedy_for
from cogs.sending import UNDELIVERED
from cogs.unasked import post_to_table, tell_gms

log = logging.getLogger(__name__)

SHORTEST_PAUSE, PAUSE_AFTER_FAULT, LONGEST_PAUSE = 60, 600, 24 * 3600
"""In seconds."""
MOST_SECRETS = 3
"""A direct reminder is one message, so it names only so many."""


class Reminders(commands.Cog):
    def __init__(self, bot: Fivefoot) -> None:
        self.bot, self.store = bot, bot.store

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
        if not await self.store.reminders.claim(due, now := time.time()):
            return
        _, channel = await self.store.fights.home_of(due.fight)
        if not (worded := await self.bot.dispatcher.do(channel, partial(_worded, due, now))):
            return
        reminder, secrets = worded
        try:
            await post_to_table(self.bot, reminder, nonce=f"{due.fight}{due.since}")
        except discord.NotFound:  # The channel is gone, so its reminders may run out.
            raise
        except UNDELIVERED as error:
            log.warning("A reminder for fight %s will be tried again: %r", due.fight, error)
            if await self.store.reminders.give_back(due):
                remedy = remedy_for(error, channel, self.bot) or "Discord did not take it."
                text = f"⚠️ I could not post a reminder. {remedy} I will try at the next one's time."
                await tell_gms(self.bot, reminder, text)
        else:
            await self.store.reminders.note_posted(due)
        if secrets:
            await tell_gms(self.bot, reminder, "\n".join((*secrets, "Answer from `/status`.")))


async def _worded(due: Due, now: float, referee: Referee) -> tuple[Unasked, list[str]] | None:
    """The reminder, and the lines on what only its GMs may be reminded of."""
    if not (found := await reminder_of(referee.store, due, now)):
        return None
    fight, waiting = found
    secrets = wait_lines(waiting.secrets, for_gm=True)[:MOST_SECRETS]
    return await unasked(referee.store, fight, waiting), secrets


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Reminders(bot))

"""The way to the workers: wait for a turn, have a job done, and commit what it has to write."""

import asyncio
import sqlite3
from contextlib import AsyncExitStack
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.present.narration import narrate
from bot.present.post import Post
from bot.present.sketch import Picture
from bot.rules.refusal import Refusal
from bot.table.command import Caller, Command
from bot.table.referee import Pressed, Referee, refusing
from bot.table.store import LiveStore
from bot.traffic import Turns
from bot.workers.inside import Job
from bot.workers.mail import Mail, drawn, mail_of
from bot.workers.pool import Pool

T = TypeVar("T")


class Dispatcher:
    def __init__(self, store: LiveStore, pool: Pool) -> None:
        self.store, self._pool = store, pool
        self._users = Turns()
        """Nobody keeps two workers busy, but for the one that reads their file."""
        self._files = Turns(one_for_all=True)
        """A picture can take most of a gigabyte to read."""
        self._channels: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def press(self, caller: Caller, key: str, index: int, **filled: str) -> Mail:
        """Run a stored button, or the command of a form with the blanks `filled` in."""
        try:
            offer = await self.store.offers.get(key, caller.user)
            command = Command.decoded(offer.commands[index]).but(**filled)
        except Refusal as refusal:
            return await mail_of(self.store, refusing(caller, refusal), caller.user)
        return await self.handle(caller, command, Pressed(offer.fight, key))

    async def handle(
        self, caller: Caller, command: Command, pressed: Pressed | None = None
    ) -> Mail:
        """Run a command. Whatever it changes is committed before this returns."""
        pressed = pressed or Pressed()
        if pressed.fight and caller.guild is None:
            guild, channel = await self.store.fights.home_of(pressed.fight)
            caller = caller._replace(guild=guild, channel=channel)
        job = partial(_handle, caller, command, pressed)
        turns = self._files if command.reads_a_file else self._users
        async with AsyncExitStack() as stack:
            stack.enter_context(await turns.take(caller.user))
            if command.needs_lock(bool(pressed.offer)):
                lock = self._channels.setdefault(caller.channel, asyncio.Lock())
                await stack.enter_async_context(lock)
            if command.writes_in_steps:
                return await job(Referee(self.store, narrate))
            return await self.do(caller.channel, job)

    async def ask(self, caller: Caller, job: Job[T]) -> T:
        """Have a job done that changes no fight, in a user's turn."""
        with await self._users.take(caller.user):
            return await self.do(caller.channel, job)

    async def draw(self, user: int, mail: Mail, post: Post) -> Picture | None:
        """The picture of one of the mail's posts."""
        if post.picture is None or isinstance(post.picture, Picture):
            return post.picture
        return await self.ask(Caller(user, None, mail.channel), partial(_draw, mail.fight, post))

    async def do(self, channel: int, job: Job[T]) -> T:
        """Raises `WorkerLost`, `StorageError`, `Refusal`, or whatever the job raises."""
        result, statements = await self._pool.do(channel, job)
        if statements:
            try:
                await self.store.database.write(*statements)
            except sqlite3.IntegrityError:
                raise Refusal("The encounter changed at that very moment. Try again.") from None
        return result


async def _handle(caller: Caller, command: Command, pressed: Pressed, referee: Referee) -> Mail:
    if caller.guild:  # A server can have the app but no bot user, and so be missing from the roll.
        await referee.store.departures.heard_from(caller.guild)
    verdict = await referee.handle(caller, command, pressed)
    return await mail_of(referee.store, verdict, caller.user)


async def _draw(fight: str | None, post: Post, referee: Referee) -> Picture | None:
    return await drawn(referee.store, fight, post)

"""Requests to Discord that survive a lost connection, and never wait for ever."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

import aiohttp
import discord

from bot.client import Interaction

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
"""A `TimeoutError` is an `OSError`."""
REQUEST_SECONDS = 30
"""discord.py takes 25 to give up on a server error."""
PATIENCE = 1.5
"""Seconds to wait for an answer before saying, privately, that it is being worked on."""
PAUSES = (0.1, 0.5, 2)
"""Seconds before each new try. The first two fall within an interaction's 3."""

T = TypeVar("T")
Editor = Callable[..., Awaitable[Any]]

_ALREADY_ANSWERED = 40060


class Sent(NamedTuple):
    message: int
    edit: Editor


async def persist(request: Callable[[], Awaitable[T]], seconds: float = REQUEST_SECONDS) -> T:
    """Make a request, and again if its connection is lost. Discord may get it more than once."""
    async with asyncio.timeout(seconds):
        for pause in PAUSES:
            with suppress(aiohttp.ClientError, OSError):
                return await request()
            await asyncio.sleep(pause)
        return await request()


class Responder:
    """The messages that answer one interaction. A failure raises one of `UNDELIVERED`."""

    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._impatient_at = time.monotonic() + PATIENCE
        self._answered_unawares = False
        self.placeholder: int | None = None
        """The message that says "working", until an answer takes its place."""

    @property
    def answered(self) -> bool:
        return self._answered_unawares or self._interaction.response.is_done()

    async def answer_with(self, request: Callable[[], Awaitable[T]]) -> T | None:
        """Give the first answer. Returns None if Discord turns out to have one already, as it
        does when it acts on a request whose reply is then lost."""
        try:
            return await persist(request)
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:
                raise
        self._answered_unawares = True
        return None

    async def say_working(self, text: str) -> bool:
        """Answer at once, in private. Returns whether Discord has an answer now."""
        if not self.answered:
            with suppress(*UNDELIVERED):
                self.placeholder = (await self.send(content=f"⏳ {text}", ephemeral=True)).message
        return self.answered

    async def wait_for(self, work: Coroutine[Any, Any, T], working: str) -> T:
        """Deferring would fix whether the reply is private, so that is only done if it must be."""
        task = asyncio.create_task(work)
        if not (await asyncio.wait([task], timeout=self._impatient_at - time.monotonic()))[0]:
            await self.say_working(working)
        return await task

    async def defer(self) -> None:
        """Acknowledge a press, and leave its message as it is for now."""
        if not self.answered:
            await self.answer_with(self._interaction.response.defer)

    async def send(self, *, ephemeral: bool, **parts: Any) -> Sent:
        """A new message: the first answer, or else a follow-up."""
        interaction = self._interaction
        if not self.answered:
            first = partial(interaction.response.send_message, **parts, ephemeral=ephemeral)
            if sent := await self.answer_with(first):
                return Sent(sent.message_id or 0, interaction.edit_original_response)
            original = await persist(interaction.original_response)
            if original.content == parts["content"].strip():
                return Sent(original.id, interaction.edit_original_response)
        follow_up = partial(interaction.followup.send, **parts, ephemeral=ephemeral, wait=True)
        message: discord.WebhookMessage = await persist(follow_up)
        return Sent(message.id, message.edit)

    async def replace(self, **parts: Any) -> Editor:
        """Write over the placeholder, or if there is none, the message that was pressed."""
        response, edit = self._interaction.response, self._interaction.edit_original_response
        if self.answered or not await self.answer_with(partial(response.edit_message, **parts)):
            await persist(partial(edit, **parts))
        self.placeholder = None
        return edit

    async def tell(self, text: str) -> None:
        """Say something in private, in place of any placeholder, if Discord will take it."""
        with suppress(*UNDELIVERED):
            if self.placeholder:
                await self.replace(content=text)
            else:
                await self.send(content=text, ephemeral=True)

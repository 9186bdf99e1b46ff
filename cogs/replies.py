"""What every callback does: hand a command to the referee, and answer within Discord's 3 s."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial, wraps
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import MAYBE_LATE, Interaction, caller_of
from bot.formats.imported import check_upload_size
from bot.present.post import escape
from bot.rules.refusal import Refusal
from bot.table.command import Caller, Command
from bot.table.referee import Referee
from bot.table.store import StorageError
from bot.workers.mail import Mail
from bot.workers.worker import WorkerLost
from cogs import labels
from cogs.delivery import Delivery
from cogs.sending import UNDELIVERED, Responder, persist

log = logging.getLogger(__name__)

DOWNLOAD_SECONDS = 60

Callback = Callable[..., Coroutine[Any, Any, None]]


async def run(interaction: Interaction, command: Command) -> None:
    """Carry out a command and send its replies."""
    ruling = partial(interaction.client.dispatcher.handle, caller_of(interaction), command)
    await deliver(interaction, ruling, command.working)


async def deliver(
    interaction: Interaction,
    ruling: Callable[[], Awaitable[Mail]],
    working: str = Command.working,
) -> None:
    """Have a ruling made, and send its mail or an apology."""
    traffic, caller = interaction.client.traffic, caller_of(interaction)
    responder, state = _responder(interaction), "Nothing has changed."

    async def rule() -> Delivery:
        return Delivery(interaction, responder, await ruling())

    try:
        traffic.admit(caller.user, caller.channel)
        # Only Discord knows whether its 3 s are up. If so, the user will have tried again.
        if interaction.extras.get(MAYBE_LATE) and not await responder.say_working(working):
            log.warning("A command in channel %s came too late, and is dropped", caller.channel)
            return
        delivery = await responder.wait_for(rule(), working)
        state = "See `/log` for what was saved."
        await delivery.send()
    except Exception as error:
        await apologise(interaction, error, state)


def _responder(interaction: Interaction) -> Responder:
    responder: Responder = interaction.extras.setdefault(Responder, Responder(interaction))
    return responder


async def download(interaction: Interaction, file: discord.Attachment) -> bytes:
    """An upload's bytes. One that is too big is refused before it is fetched."""
    check_upload_size(file.size)
    traffic, caller = interaction.client.traffic, caller_of(interaction)
    traffic.admit(caller.user, caller.channel)
    if not await _responder(interaction).say_working("Reading your file…"):
        raise Refusal("Discord lost track of that command. Send it again.")
    await traffic.room_to_upload(caller.user, file.size)
    try:
        return await persist(file.read, DOWNLOAD_SECONDS)
    except UNDELIVERED:
        raise Refusal("Discord would not give me that file. Upload it again.") from None


async def apologise(interaction: Interaction, error: BaseException, state: str) -> None:
    """Tell the user in private that their request failed, and log it unless it was refused."""
    if isinstance(error, Refusal):
        text = f"🚫 {escape(str(error))}"
    elif isinstance(error, WorkerLost):
        text = f"⚠️ I was cut short. {state} Send it again, or if it had a big file, a smaller one."
    elif isinstance(error, StorageError):
        log.error("The database failed: %s", error)
        text = f"⚠️ I could not use my database: {error}. {state} Tell whoever hosts me."
    else:
        log.error("A command failed", exc_info=error)
        text = f"⚠️ Something went wrong on my side, and it has been logged. {state}"
    await _responder(interaction).tell(text)


async def _names(caller: Caller, referee: Referee) -> list[str]:
    return labels.known_names(await referee.sit(caller))


def _guarded(command: app_commands.Command[Any, ..., None]) -> Callback:
    callback: Callback = command.callback

    @wraps(callback)
    async def guarded(cog: commands.Cog, interaction: Interaction, /, **options: Any) -> None:
        try:
            names = []
            if any(isinstance(text, str) and labels.SEPARATOR in text for text in options.values()):
                bot, caller = interaction.client, caller_of(interaction)
                bot.traffic.admit(caller.user, caller.channel)
                asking = bot.dispatcher.ask(caller, partial(_names, caller))
                names = await _responder(interaction).wait_for(asking, Command.working)
            restored = labels.restored(labels.readers_of(command), options, names)
            await callback(cog, interaction, **options | restored)
        except Refusal as refusal:
            await apologise(interaction, refusal, "")

    return guarded


class Cog(commands.Cog):
    """A cog whose callbacks get values in place of labels, and whose failures reach the user.

    A callback may raise `Refusal`, which is a reply and no error.
    """

    async def cog_load(self) -> None:
        # discord.py has no hook around a slash command, and counts whatever one raises as an error.
        for command in self.walk_app_commands():
            if isinstance(command, app_commands.Command):
                command._callback = _guarded(command)

    async def cog_app_command_error(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError
    ) -> None:
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        await apologise(interaction, cause, "Nothing has changed.")

"""The Discord client, which loads the cogs by name."""

import logging
from importlib import import_module

import aiohttp
import discord
from discord.ext import commands

from bot.table.command import Caller
from bot.traffic import Traffic
from bot.workers.dispatcher import Dispatcher

log = logging.getLogger(__name__)

COGS = (
    "cogs.area",
    "cogs.attack",
    "cogs.buttons",
    "cogs.cast",
    "cogs.creature",
    "cogs.dice",
    "cogs.encounter",
    "cogs.info",
    "cogs.move",
    "cogs.party",
    "cogs.privacy",
    "cogs.reminders",
    "cogs.rule",
    "cogs.saved",
    "cogs.storey",
    "cogs.terrain",
    "cogs.travel",
    "cogs.turn",
)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
MAYBE_LATE = "maybe late"
"""In an interaction's `extras`: its 3 s may have passed before it arrived."""


class Fivefoot(commands.AutoShardedBot):
    def __init__(
        self,
        dispatcher: Dispatcher,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        http_trace: aiohttp.TraceConfig | None = None,
    ) -> None:
        # The bot has no voice, so it need not warn that the libraries for one are missing.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=discord.app_commands.AppCommandContext(guild=True),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True),
            http_trace=http_trace,  # type: ignore[arg-type]  # None is its default.
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # None, for all, is its default.
        )
        self.dispatcher, self.store = dispatcher, dispatcher.store
        self.traffic = Traffic()
        # Commands belong to the application, so one of its processes syncs them for all.
        self.must_sync = shard_ids is None or 0 in shard_ids
        self.command_ids: dict[str, int] = {}
        """By full name, such as `turn done`. It is empty until Discord has given them."""

    async def setup_hook(self) -> None:
        for name in COGS:
            await import_module(name).setup(self)  # `load_extension` would run each file again.
        await self.sync_commands()

    async def sync_commands(self) -> None:
        """Register the commands, or only learn their ids if another process registers them.

        If this fails, the commands that were registered before go on working.
        """
        if not self.must_sync and len(self.command_ids) == len(self._command_names()):
            return
        try:
            known = await (self.tree.sync() if self.must_sync else self.tree.fetch_commands())
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            verb = "registered" if self.must_sync else "fetched"
            log.warning("The commands were not %s, and will be tried again: %s", verb, error)
            return
        self.must_sync = False
        ids = {each.name: each.id for each in known}
        self.command_ids = {
            name: ids[root] for name in self._command_names() if (root := name.split()[0]) in ids
        }

    def _command_names(self) -> list[str]:
        every = self.tree.walk_commands()
        return [c.qualified_name for c in every if isinstance(c, discord.app_commands.Command)]


Interaction = discord.Interaction[Fivefoot]


def caller_of(interaction: Interaction) -> Caller:
    manager = interaction.permissions.manage_guild or interaction.permissions.administrator
    return Caller(interaction.user.id, interaction.guild_id, interaction.channel_id or 0, manager)

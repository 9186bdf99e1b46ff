"""What the bot may do in a fight's channel."""

from contextlib import suppress
from functools import partial

import discord

from bot.client import PERMISSIONS, Fivefoot, Interaction
from bot.rules.words import listed
from cogs.sending import UNDELIVERED, persist

_JOIN = "Mention me once in this private thread, which adds me to it."
_UNLOCK = "Ask a moderator to unlock this thread."
_NO_ACCESS, _THREAD_LOCKED = 50001, 160005
"""Discord's codes for errors."""


def permissions_in(channel: int, interaction: Interaction) -> discord.Permissions:
    """An interaction tells only of its own channel, which for a direct message is another."""
    if interaction.channel_id == channel:
        return interaction.app_permissions
    return known_permissions(channel, interaction.client)


def known_permissions(channel: int, bot: Fivefoot) -> discord.Permissions:
    """A channel that this process does not know is taken to allow what the invite link asks for."""
    known = bot.get_channel(channel)
    if isinstance(known, discord.abc.GuildChannel | discord.Thread) and known.guild.me:
        with suppress(discord.ClientException):  # A thread whose parent is not known.
            return known.permissions_for(known.guild.me)
    return PERMISSIONS


async def advice_on_access(interaction: Interaction, reminders: bool = False) -> str | None:
    """What to do, if the bot can do nothing in this channel but answer commands."""
    held, channel = interaction.app_permissions, interaction.channel
    remedies, can_mark = [], held.view_channel
    if isinstance(channel, discord.Thread):
        sending = {"Send Messages in Threads": held.send_messages_in_threads}
        if channel.locked and not held.manage_threads:
            remedies.append(_UNLOCK)
        if channel.is_private() and await _is_outside(channel, interaction.client):
            remedies.append(_JOIN)
        can_mark = can_mark and not remedies
    else:
        sending = {"Send Messages": held.send_messages}
    if not (held.view_channel and all(sending.values())):
        needed = {"View Channel": held.view_channel, **sending}
        needed |= {"Embed Links": held.embed_links, "Attach Files": held.attach_files}
        missing = listed(f"**{name}**" for name, granted in needed.items() if not granted)
        remedies.insert(0, f"Ask an admin to grant me {missing} here.")
    cannot = "post what you answer in a direct message"
    if reminders:
        cannot = "post reminders here"
    elif not can_mark:
        cannot = f"mark a move that is taken back or cut short, or {cannot}"
    return f"⚠️ {' '.join(remedies)} Until then I cannot {cannot}." if remedies else None


async def _is_outside(thread: discord.Thread, bot: Fivefoot) -> bool:
    """No permission bit shows it, so Discord is asked."""
    assert bot.user
    try:
        await persist(partial(thread.fetch_member, bot.user.id))
    except UNDELIVERED as error:
        return isinstance(error, discord.Forbidden | discord.NotFound)
    return False


def remedy_for(error: BaseException, channel: int, bot: Fivefoot) -> str | None:
    """What would let the bot post in a channel, if the error says that it may not."""
    known, code = bot.get_channel(channel), getattr(error, "code", None)
    if code == _THREAD_LOCKED or (isinstance(known, discord.Thread) and known.locked):
        return _UNLOCK
    if not isinstance(error, discord.Forbidden):
        return None
    if isinstance(known, discord.abc.GuildChannel):
        return "Ask an admin to grant me **View Channel** and **Send Messages** there."
    grant = "grant me **View Channel**, **Send Messages** and **Send Messages in Threads** there."
    if code == _NO_ACCESS:
        return f"If it is a private thread, mention me once in it. If not, ask an admin to {grant}"
    return f"Ask an admin to {grant}"

"""Messages that answer no interaction of their own channel: reminders, and calls to a GM."""

import asyncio
from collections.abc import Iterable
from functools import partial

import discord

from bot.client import Fivefoot
from bot.present.post import Post, render
from bot.table.store import Fight
from cogs import messages
from cogs.permissions import known_permissions
from cogs.sending import UNDELIVERED, persist


async def post_to_table(bot: Fivefoot, fight: Fight, answer: object, nonce: str) -> None:
    """A failure raises one of `UNDELIVERED`."""
    post = await asyncio.to_thread(render, answer)
    may_embed = known_permissions(fight.channel, bot).embed_links
    parts, _, more = messages.words(post, may_attach=False, may_embed=may_embed)
    parts["view"] = await messages.buttons(bot.referee.store, post.rows, fight.key, None)
    parts["allowed_mentions"] = messages.allowed_mentions(post)
    channel = bot.get_partial_messageable(fight.channel)
    await persist(partial(channel.send, **parts, nonce=nonce))
    await messages.send_rest(more, channel.send)


async def tell_directly(bot: Fivefoot, fight: Fight, users: Iterable[int], post: Post) -> None:
    """A short text about a fight. If it cannot be sent, their next private reply carries it."""
    text = f"In <#{fight.channel}>:\n{post.text}"
    for user in users:
        try:
            channel = await persist(partial(bot.create_dm, discord.Object(user)))
            await persist(partial(channel.send, text))
        except UNDELIVERED:
            await bot.referee.store.outbox.hold(fight.key, user, text)

"""Messages that answer no interaction of their own channel: reminders, and calls to a GM."""

from functools import partial

import discord

from bot.client import Fivefoot
from bot.workers.mail import Unasked
from cogs import messages
from cogs.permissions import known_permissions
from cogs.sending import UNDELIVERED, persist


async def post_to_table(bot: Fivefoot, unasked: Unasked, nonce: str) -> None:
    """A failure raises one of `UNDELIVERED`."""
    post, may_embed = unasked.post, known_permissions(unasked.channel, bot).embed_links
    parts, _, more = messages.words(post, may_attach=False, may_embed=may_embed)
    parts["view"] = messages.buttons(post.rows)
    parts["allowed_mentions"] = messages.allowed_mentions(post)
    channel = bot.get_partial_messageable(unasked.channel)
    await persist(partial(channel.send, **parts, nonce=nonce))
    await messages.send_rest(more, channel.send)


async def tell_gms(bot: Fivefoot, about: Unasked, text: str) -> None:
    """A short direct message. If it cannot be sent, their next private reply carries it."""
    text = f"In <#{about.channel}>:\n{text}"
    for user in about.gms:
        try:
            channel = await persist(partial(bot.create_dm, discord.Object(user)))
            await persist(partial(channel.send, text))
        except UNDELIVERED:
            await bot.store.outbox.hold(about.fight, user, text)

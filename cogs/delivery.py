"""Sending a verdict: the text first, in the order that keeps secrets, and then the pictures.

The change is saved by now. So a message that Discord will not take is held for the next one to
carry, and a picture that cannot be drawn or sent is left out.
"""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.client import Interaction
from bot.present.announcements import Mark, carrying, marked, replies_to
from bot.present.picture import draw_map
from bot.present.post import Post
from bot.present.sketch import Sketch
from bot.table.command import Form, Refused
from bot.table.referee import Verdict
from cogs import messages

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
Editor = Callable[..., Awaitable[Any]]

_ALREADY_ANSWERED = 40060
_NO_PICTURES = "\n-# There is no picture, because I lack the Attach Files permission here."
_NO_FILE = "I lack the Attach Files permission here, so I cannot send that. Ask an admin for it."


class Delivery:
    def __init__(self, interaction: Interaction, verdict: Verdict) -> None:
        self.interaction, self.verdict = interaction, verdict
        self.store = interaction.client.referee.store
        self.in_channel = interaction.channel_id == verdict.channel
        self.may_attach = not self.in_channel or interaction.app_permissions.attach_files
        self.channel = interaction.client.get_partial_messageable(verdict.channel)
        source = interaction.message
        self.replaces = interaction.response.is_done() or bool(source and source.flags.ephemeral)
        """The first private post takes the place of the message pressed, or of "working"."""
        self._answered_unawares = False
        self._undrawn: list[tuple[Post, Editor, list[discord.Attachment]]] = []

    @property
    def _answered(self) -> bool:
        return self._answered_unawares or self.interaction.response.is_done()

    async def send(self) -> None:
        outcome, response = self.verdict.outcome, self.interaction.response
        if isinstance(outcome.answer, Form) and not response.is_done():
            user = self.interaction.user.id
            await response.send_modal(
                await messages.modal(self.store, outcome.answer, self.verdict.fight, user)
            )
            return
        replies = replies_to(self.verdict)
        if isinstance(outcome.answer, Refused) and not response.is_done():
            self.replaces = False  # The message that was pressed may still be of use.
        private = replies.private
        if private and (outcome.answer or self.replaces or not replies.public):
            await self._tell_caller(private)
            private = None
        elif self.replaces:
            await self._tell_caller(Post("✔ Done."))
        marks = await self._marked_posts(replies.marks)
        if (source := self.interaction.message) and source.id in marks and not response.is_done():
            await self._mark(response.edit_message, marks.pop(source.id))
        if replies.public:
            await self._tell_table(replies.public, replies.deeds)
        if private or not self._answered:
            await self._tell_caller(private or Post("✔ Done."))
        for message, post in marks.items():
            await self._mark(self.channel.get_partial_message(message).edit, post)
        for user, post in replies.direct.items():
            await self._tell_directly(user, post)
        for post, edit, kept in self._undrawn:
            await self._draw(post, edit, kept)

    async def _parts(
        self, post: Post, user: int | None
    ) -> tuple[dict[str, Any], list[discord.File]]:
        if not self.may_attach and (post.picture or post.file):
            post = replace(post, text=_NO_FILE if post.file else post.text + _NO_PICTURES)
        parts, files = messages.words(post, self.may_attach)
        view = await messages.buttons(self.store, post.rows, self.verdict.fight, user)
        return parts | {"view": view, "allowed_mentions": messages.allowed_mentions(post)}, files

    async def _reply(self, post: Post, user: int | None) -> int:
        """Send a new message in answer to the interaction, privately if it is for one user."""
        interaction, (parts, files) = self.interaction, await self._parts(post, user)
        parts |= {"files": files, "ephemeral": user is not None}
        edit: Editor
        if self._answered:
            message = await interaction.followup.send(**parts, wait=True)
            number, edit, kept = message.id, message.edit, message.attachments
        else:
            try:
                sent = await interaction.response.send_message(**parts)
                number, kept = sent.message_id or 0, getattr(sent.resource, "attachments", [])
            except discord.HTTPException as error:
                # Discord can act on a request and still answer 500, and so turn down the retry.
                if error.code != _ALREADY_ANSWERED:
                    raise
                self._answered_unawares = True
                first = await interaction.original_response()
                if first.content != parts["content"].strip():
                    return await self._reply(post, user)
                number, kept = first.id, first.attachments
            edit = interaction.edit_original_response
        self._undrawn.append((post, edit, kept))
        return number

    async def _tell_caller(self, post: Post) -> None:
        interaction, user = self.interaction, self.interaction.user.id
        held = await self.store.outbox.held(self.verdict.channel, user)
        post = carrying(post, [notice.text for notice in held], private=True)
        try:
            if self.replaces:
                self.replaces = False
                parts, files = await self._parts(post, user)
                response, edit = interaction.response, interaction.edit_original_response
                # An old picture stays until the new one is drawn, so that the buttons do not jump.
                parts |= {} if post.picture and not files else {"attachments": files}
                await (edit if response.is_done() else response.edit_message)(**parts)
                kept = (await interaction.original_response()).attachments if files else []
                self._undrawn.append((post, edit, kept))
            else:
                await self._reply(post, user)
        except UNDELIVERED as error:
            log.warning("A private reply was not delivered: %s", error)
        else:
            await self.store.outbox.release(held)

    async def _tell_table(self, post: Post, deeds: list[str]) -> None:
        fight, outbox = self.verdict.fight, self.store.outbox
        held = await outbox.held(self.verdict.channel, None)
        whole = carrying(post, [notice.text for notice in held], private=False)
        attempts = [partial(self._reply, whole, None)] * self.in_channel
        for attempt in (*attempts, partial(self._post_in_channel, whole)):
            try:
                message = await attempt()
            except UNDELIVERED as error:
                log.warning("A post was not delivered: %s", error)
                continue
            await outbox.release(held)
            if fight and deeds:
                await outbox.note_post(fight, message, deeds, whole.text)
            return
        if fight and self.verdict.public:
            await outbox.hold(fight, None, post.text)
            log.warning("A post in channel %s is held for the next one", self.verdict.channel)
            text = "That is saved, but Discord would not let me post it. My next post will carry it"
            await self._tell_caller(Post(f"{text}, and it is in `/log`.\n{post.text}"))

    async def _post_in_channel(self, post: Post) -> int:
        parts, files = await self._parts(post, None)
        message = await self.channel.send(**parts, files=files)
        self._undrawn.append((post, message.edit, message.attachments))
        return message.id

    async def _tell_directly(self, user: int, post: Post) -> None:
        parts, files = messages.words(post, may_attach=True)
        view = await messages.buttons(self.store, post.rows, self.verdict.fight, user)
        try:
            channel = await self.interaction.client.create_dm(discord.Object(user))
            await channel.send(**parts, files=files, view=view)
        except UNDELIVERED:
            assert self.verdict.fight
            await self.store.outbox.hold(self.verdict.fight, user, post.text)

    async def _marked_posts(self, marks: list[Mark]) -> dict[int, Post]:
        """The earlier posts that this verdict writes on, by message."""
        posts = {}
        for mark in marks:
            if posted := await self.store.outbox.mark(
                self.verdict.fight or "", mark.deed, mark.text
            ):
                posts[posted.message] = marked(mark.view, posted)
        return posts

    async def _mark(self, edit: Editor, post: Post) -> None:
        parts, _ = messages.words(post, may_attach=True)
        try:
            await edit(
                **parts,
                view=await messages.buttons(self.store, post.rows, self.verdict.fight, None),
            )
        except UNDELIVERED as error:
            log.info("A post could not be marked, perhaps in an archived thread: %s", error)

    async def _draw(self, post: Post, edit: Editor, kept: list[discord.Attachment]) -> None:
        draw = post.picture
        if not draw or not self.may_attach:
            return
        try:
            with await self.interaction.client.traffic.drawings.take(self.interaction.user.id):
                if isinstance(draw, Sketch):
                    pictures = await self.store.library.pictures(
                        self.verdict.fight or "", draw.scene.pictures
                    )
                    draw = partial(draw_map, draw, pictures)
                picture = await asyncio.to_thread(draw)
            file = discord.File(io.BytesIO(picture.data), picture.filename, description=picture.alt)
            await edit(attachments=[*kept, file])
        except UNDELIVERED as error:
            log.warning("A picture was not delivered: %s", error)
        except Exception:
            log.exception("A picture could not be drawn")

"""Sending a verdict's mail: the text, in the order that keeps secrets; then files; and marks last.

The change is saved by now. So a message that Discord will not take is held for the next one to
carry, and a picture that cannot be drawn or sent is left out.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.client import Interaction
from bot.present.announcements import carrying
from bot.present.post import Post, mention
from bot.traffic import Ticket
from bot.workers.mail import Mail, Unasked
from bot.workers.worker import WorkerLost
from cogs import messages
from cogs.messages import Upload
from cogs.permissions import advice_on_access, permissions_in, remedy_for
from cogs.sending import UNDELIVERED, Editor, Responder, Sent, persist
from cogs.unasked import post_to_table, tell_gms

log = logging.getLogger(__name__)

MARK_SECONDS, UPLOAD_SECONDS = 30, 120

_DONE = Post("✔ Done.")
_NO_PICTURES = "\n-# There is no picture, because I lack the Attach Files permission here."
_NO_FILE = "I lack the Attach Files permission here, so I cannot send that. Ask an admin for it."
_FILE_LOST = "⚠️ Discord would not take the file. Ask for it again."


class _Draft(NamedTuple):
    """A post as Discord will take it: the `parts` of its message, and what follows that."""

    post: Post
    parts: dict[str, Any]
    uploads: list[Upload]
    more: list[str]


class Delivery:
    """Make one as soon as its verdict is given: that fixes the order of edits to a message."""

    def __init__(self, interaction: Interaction, responder: Responder, mail: Mail) -> None:
        self.interaction, self.responder, self.mail = interaction, responder, mail
        self.store, self.traffic = interaction.client.store, interaction.client.traffic
        self.channel = interaction.client.get_partial_messageable(mail.channel)
        self.in_channel = interaction.channel_id == mail.channel
        self.permissions = permissions_in(mail.channel, interaction)
        self._number = self.traffic.edits.next_number()
        self._marks = {message: self.traffic.marks.enter(message) for message in mail.marked}
        self._told_caller = False
        """A private answer has been tried, whether or not it arrived."""
        self._unattached: list[tuple[_Draft, Editor, Ticket]] = []

    async def send(self) -> None:
        interaction, responder, mail = self.interaction, self.responder, self.mail
        if mail.form and not responder.answered:
            form = messages.modal(*mail.form)
            await responder.answer_with(partial(interaction.response.send_modal, form))
            return
        private, replaced = mail.private, self._message_to_replace()
        if replaced or (private and (mail.private_first or not mail.public)):
            await self._tell_caller(private or _DONE, replaced)
            private = None
        marks = {
            message: (await self._draft(mail.marked[message], None, editing=True), ticket)
            for message, ticket in self._marks.items()
        }
        if (source := interaction.message) and source.id in marks and not responder.answered:
            await self._mark_pressed(source.id, marks)
        if mail.public:
            await self._tell_table(mail.public)
        if private or not (responder.answered or self._told_caller):
            await self._tell_caller(private or _DONE)
        if (mail.opens or mail.reminds) and (
            advice := await advice_on_access(interaction, mail.reminds)
        ):
            await responder.tell(advice)
        for call in mail.calls:
            await self._call_gms(call)
        for user, post in mail.direct.items():
            await self._tell_directly(user, post)
        for draft, edit, ticket in self._unattached:
            await self._attach(draft, edit, ticket)
        await asyncio.gather(*(self._mark(message, *mark) for message, mark in marks.items()))

    async def _call_gms(self, call: Unasked) -> None:
        bot = self.interaction.client
        try:
            await post_to_table(bot, call, nonce=f"{call.fight}{self.interaction.id:x}")
        except UNDELIVERED:
            await tell_gms(bot, call, call.post.text.removeprefix(f"{mention(*call.gms)} "))

    def _message_to_replace(self) -> int | None:
        """The first private post takes the place of "working", or of a private message that was
        pressed."""
        if self.responder.placeholder:
            return self.responder.placeholder
        source, spared = self.interaction.message, self.mail.spares_its_button
        return source.id if source and source.flags.ephemeral and not spared else None

    async def _draft(
        self, post: Post, user: int | None, direct: bool = False, editing: bool = False
    ) -> _Draft:
        """No permission is needed in a `direct` message, and no command can be used there."""
        may_attach = direct or editing or self.permissions.attach_files
        if not may_attach and (post.picture or post.file):
            text = _NO_FILE if post.file else post.text + _NO_PICTURES
            post = replace(post, text=text, picture=None)
        if not direct:
            post = await messages.tappable(post, self.interaction, private=user is not None)
        may_embed = direct or self.permissions.embed_links
        parts, uploads, more = messages.words(post, may_attach, may_embed)
        parts["view"] = messages.buttons(post.rows)
        parts["allowed_mentions"] = messages.allowed_mentions(post)
        return _Draft(post, parts, uploads, more)

    def _attach_later(self, draft: _Draft, sent: Sent) -> None:
        """An upload would count against the 3 s, and a drawing would hold up the text."""
        if draft.uploads or draft.post.picture:
            ticket = self.traffic.edits.enter(sent.message, self._number)
            self._unattached.append((draft, sent.edit, ticket))

    async def _tell_caller(self, post: Post, replaced: int | None = None) -> None:
        self._told_caller, user = True, self.interaction.user.id
        held = await self.store.outbox.held(self.mail.channel, user)
        whole = carrying(post, [notice.text for notice in held], private=True)
        draft = await self._draft(whole, user, direct=self.interaction.guild_id is None)
        sent: Sent | None
        try:
            if replaced:
                sent = await self._replace(replaced, draft)
            else:
                sent = await self.responder.send(**draft.parts, ephemeral=True)
        except UNDELIVERED as error:
            log.warning("A private reply was not delivered: %r", error)
            return
        if sent:
            self._attach_later(draft, sent)
            await messages.send_rest(draft.more, partial(self.responder.send, ephemeral=True))
            await self.store.outbox.release(held)

    async def _replace(self, message: int, draft: _Draft) -> Sent | None:
        """Returns None if a later press has written over the message already."""
        edits = self.traffic.edits
        ticket = edits.enter(message, self._number)
        if edits.is_busy(ticket):
            await self.responder.defer()
        # An old picture stays until the new one is drawn, so that the buttons do not jump.
        parts = draft.parts if draft.post.picture else draft.parts | {"attachments": []}
        edit = await edits.run(ticket, partial(self.responder.replace, **parts))
        if not edit:
            await self.responder.defer()
            return None
        return Sent(message, edit)

    async def _tell_table(self, post: Post) -> None:
        fight, records, outbox = self.mail.fight, self.mail.records, self.store.outbox
        held = await outbox.held(self.mail.channel, None)
        whole = carrying(post, [notice.text for notice in held], private=False)
        draft = await self._draft(whole, None)
        remedy = None
        for way in self._ways_to_post():
            try:
                sent = await way(**draft.parts)
            except UNDELIVERED as error:
                log.warning("A post was not delivered: %r", error)
                remedy = remedy or remedy_for(error, self.mail.channel, self.interaction.client)
                continue
            self._attach_later(draft, sent)
            # With the same nonce, Discord would take each for a repeat of the first.
            await messages.send_rest(draft.more, self.channel.send if way == self._post else way)
            await outbox.release(held)
            if fight and records:
                text = draft.parts["content"] if draft.more else whole.text
                await outbox.note_post(fight, sent.message, records, text)
            return
        if fight and self.mail.news:
            await outbox.hold(fight, None, post.text)
            log.warning("A post in channel %s is held for the next one", self.mail.channel)
            text = "That is saved, but Discord would not let me post it. My next post will carry it"
            text = " ".join(filter(None, (f"{text}, and it is in `/log`.", remedy)))
            await self._tell_caller(Post(f"{text}\n{post.text}"))

    def _ways_to_post(self) -> list[Callable[..., Awaitable[Sent]]]:
        """Discord takes a first answer or a post in the channel once, however often it is sent.
        It would repeat a follow-up, so that is only for a channel which the bot cannot post in."""
        reply = partial(self.responder.send, ephemeral=False)
        if self.in_channel and self.responder.answered:
            return [self._post, reply] if self.permissions.view_channel else [reply]
        if self.in_channel and not self._told_caller:
            return [reply, self._post]
        return [self._post]  # A public first answer would show options that may be secret.

    async def _post(self, **parts: Any) -> Sent:
        message = await persist(partial(self.channel.send, **parts, nonce=self.interaction.id))
        return Sent(message.id, message.edit)

    async def _tell_directly(self, user: int, post: Post) -> None:
        draft = await self._draft(replace(post, pings=()), user, direct=True)
        nonce = f"{self.interaction.id:x}{user % 2**32:x}"  # It may have 25 characters.

        async def send() -> None:
            channel = await self.interaction.client.create_dm(discord.Object(user))
            with messages.files(draft.uploads) as files:
                await channel.send(**draft.parts, files=files, nonce=nonce)

        try:
            await persist(send)
        except UNDELIVERED:
            assert self.mail.fight
            await self.store.outbox.hold(self.mail.fight, user, post.text)

    async def _mark_pressed(self, message: int, marks: dict[int, tuple[_Draft, Ticket]]) -> None:
        """Answer a press by marking its own post. If that cannot be done now, it is done last."""
        draft, ticket = marks[message]
        with suppress(*UNDELIVERED):
            if not (draft.more or self.traffic.marks.is_busy(ticket)):
                await self.traffic.marks.run(ticket, partial(self.responder.replace, **draft.parts))
                del marks[message]

    async def _mark(self, message: int, draft: _Draft, ticket: Ticket) -> None:
        edit = partial(self.channel.get_partial_message(message).edit, **draft.parts)
        try:
            await self.traffic.marks.run(ticket, partial(persist, edit, MARK_SECONDS))
            await messages.send_rest(draft.more, self.channel.send)
        except UNDELIVERED as error:
            log.info("A post could not be marked, perhaps in an archived thread: %r", error)

    async def _attach(self, draft: _Draft, edit: Editor, ticket: Ticket) -> None:
        uploads = draft.uploads + await self._draw(draft.post, ticket)
        if not uploads:
            return

        async def upload() -> None:
            mentions = draft.parts["allowed_mentions"]
            with messages.files(uploads) as files:
                await edit(attachments=files, allowed_mentions=mentions)

        try:
            await self.traffic.edits.run(ticket, partial(persist, upload, UPLOAD_SECONDS))
        except UNDELIVERED as error:
            log.warning("A %s was not delivered: %r", "file" if draft.uploads else "picture", error)
            if draft.uploads:
                await self.responder.tell(_FILE_LOST)

    async def _draw(self, post: Post, ticket: Ticket) -> list[Upload]:
        if self.traffic.edits.is_stale(ticket):
            return []
        dispatcher = self.interaction.client.dispatcher
        try:
            picture = await dispatcher.draw(self.interaction.user.id, self.mail, post)
        except WorkerLost:
            return []
        return [Upload(picture.filename, picture.data, picture.alt)] if picture else []

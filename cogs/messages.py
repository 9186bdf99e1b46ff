"""Fitting a post to Discord's limits, with nothing cut in silence."""

import io
import logging
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.client import Interaction, caller_of
from bot.present.post import Post, mention
from bot.table.command import ButtonSpec, Caller, Form, FormField, Style
from bot.table.commands.creature.add import FORM_TEXT
from bot.table.referee import Referee
from bot.workers.mail import LABEL_ONLY, MENU
from bot.workers.worker import WorkerLost
from cogs.sending import UNDELIVERED, persist

log = logging.getLogger(__name__)

CONTENT, DESCRIPTION, ALL_EMBEDS, LABEL, CHOICE = 2000, 4096, 6000, 80, 100

_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.MAIN: discord.ButtonStyle.primary,
    Style.CHOSEN: discord.ButtonStyle.success,
    Style.DANGER: discord.ButtonStyle.danger,
}
_REST_ATTACHED = "\n-# That is too long for one message: all of it is in the attached file."
_MOST_FOLLOWING = 3
"""More messages than that would flood a channel, so a file is better."""
_ROOM_FOR_MARKS = 400
_CUE = r"\b(?i:use|see|check|with|under|from|or|and) "
"""The words after which a hint names a command."""


class Upload(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None


class Words(NamedTuple):
    parts: dict[str, Any]
    uploads: list[Upload]
    more: list[str]
    """What must follow, as messages of its own."""


def _length(text: str) -> int:
    """Discord counts some limits in UTF-16, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def clipped(text: str, limit: int) -> str:
    if _length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def _split(text: str, limit: int) -> tuple[str, str]:
    """As many whole lines as fit, or failing that words, and the rest."""
    if _length(text) <= limit:
        return text, ""
    head = clipped(text, limit)[:-1]
    cut = next((at for gap in "\n " if (at := head.rfind(gap)) > 0), len(head))
    return text[:cut], text[cut:].lstrip()


async def tappable(post: Post, interaction: Interaction, private: bool) -> Post:
    """The post with its commands as mentions, where their ids are known and there is room.

    Users' backticks are escaped, so a command in backticks is the bot's own. A hint's bare command
    may be part of a name, so it is left alone if any text that could be echoed holds it too.
    """
    ids = interaction.client.command_ids
    if not ids or "/" not in post.text:
        return post
    names = "|".join(ids)
    text = re.sub(rf"(?<![\\`])`/({names})`", lambda m: f"</{m[1]}:{ids[m[1]]}>", post.text)
    hint = re.compile(rf"“[^”]*”|({_CUE})/({names})(?![\w/-])")
    # Nothing here can tell what text was in an upload, or is in the fight of a direct message.
    checkable = private and interaction.guild_id and "resolved" not in (interaction.data or {})
    if post.hints and checkable and any(found[2] for found in hint.finditer(text)):
        caller = caller_of(interaction)
        try:
            known = await interaction.client.dispatcher.ask(caller, partial(_slashes_known, caller))
        except WorkerLost:
            return post
        echoes = f"{interaction.data} {known}"

        def link(found: re.Match[str]) -> str:
            cue, name = found.groups()
            if not name or f"/{name.split()[0]}" in echoes:
                return found[0]
            return f"{cue}</{name}:{ids[name]}>"

        text = hint.sub(link, text)
    return replace(post, text=text) if _length(text) <= CONTENT else post


async def _slashes_known(caller: Caller, referee: Referee) -> list[str]:
    """Whatever could be taken for a command, in all that the caller knows of the encounter."""
    table = await referee.sit(caller)
    known = table.view.model_dump_json(exclude={"board"}) if table.playing else ""
    return re.findall(r"/\w+", known)


def words(post: Post, may_attach: bool, may_embed: bool) -> Words:
    """A post's text as content, then embeds. What those cannot hold follows, or is in a file.

    Without Embed Links, Discord drops an embed and reports no error.
    """
    text = post.text
    if _length(text) > CONTENT and post.pings:
        text = f"{mention(*post.pings[:50])}\n{text}"  # Only the first content notifies anyone.
    # A mark is edited in later, and an edit cannot add a message.
    spare = _ROOM_FOR_MARKS if _length(text) > CONTENT and not may_embed else 0
    content, rest = _split(text, CONTENT - spare)
    pieces, more = [content], list[str]()
    for limit in (DESCRIPTION, ALL_EMBEDS - DESCRIPTION - 100) if may_embed else ():
        piece, rest = _split(rest, limit)
        pieces.append(piece)
    while rest:
        piece, rest = _split(rest, CONTENT)
        more.append(piece)
    uploads = [Upload(*post.file)] if post.file else []
    if may_attach and len(more) > (0 if may_embed else _MOST_FOLLOWING):
        pieces[-1] += _REST_ATTACHED
        uploads.append(Upload("reply.txt", post.text.encode()))
        more = []
    embeds = [discord.Embed(description=piece) for piece in pieces[1:] if piece]
    return Words({"content": pieces[0], "embeds": embeds}, uploads if may_attach else [], more)


async def send_rest(more: Sequence[str], send: Callable[..., Awaitable[object]]) -> None:
    """The first message has gone out, so a failure here must not have it sent again."""
    for text in more:
        try:
            await persist(partial(send, content=text))
        except UNDELIVERED as error:
            log.warning("Part of a long message was not delivered: %r", error)


@contextmanager
def files(uploads: Sequence[Upload]) -> Iterator[list[discord.File]]:
    """Each can be sent only once. discord.py leaves it in a cycle, so closing is what frees it."""
    with ExitStack() as stack:
        yield [
            discord.File(stack.enter_context(io.BytesIO(data)), name, description=alt)
            for name, data, alt in uploads
        ]


def allowed_mentions(post: Post) -> discord.AllowedMentions:
    users = [discord.Object(user) for user in dict.fromkeys(post.pings)][:100]
    return discord.AllowedMentions(
        everyone=False, roles=False, replied_user=False, users=users or False
    )


def buttons(rows: Sequence[Sequence[ButtonSpec]]) -> discord.ui.View:
    """A view that only describes buttons. `cogs.buttons` answers them, even after a restart."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        if row and row[0].menu:
            view.add_item(_menu(row, number))
            continue
        for button in row:
            view.add_item(
                discord.ui.Button(
                    label=clipped(button.label, LABEL),
                    style=_STYLES[button.style],
                    custom_id=button.id,
                    disabled=button.id.startswith(LABEL_ONLY),
                    row=number,
                )
            )
    view.stop()
    return view


def _menu(row: Sequence[ButtonSpec], number: int) -> discord.ui.Select[Any]:
    """An option's value is the id that it would have as a button."""
    options = [
        discord.SelectOption(
            label=clipped(option.label, CHOICE),
            value=option.id,
            description=clipped(option.note, CHOICE) or None,
        )
        for option in row
    ]
    prompt = clipped(row[0].menu, CHOICE)
    return discord.ui.Select(
        custom_id=f"{MENU}:{number}", placeholder=prompt, options=options, row=number
    )


def modal(form: Form, custom_id: str) -> discord.ui.Modal:
    box = discord.ui.Modal(title=clipped(form.title, 45), custom_id=custom_id)
    for blank in form.fields:
        box.add_item(discord.ui.Label(text=clipped(blank.label, 45), component=_control(blank)))
    box.stop()
    return box


def _control(blank: FormField) -> discord.ui.Item[Any]:
    hint = clipped(blank.hint, 100) or None
    if blank.options:
        return discord.ui.Select(
            custom_id=blank.name,
            placeholder=hint,
            required=blank.required,
            min_values=int(blank.required),
            max_values=blank.most,
            options=[discord.SelectOption(label=v, value=k) for k, v in blank.options.items()],
        )
    return discord.ui.TextInput(
        custom_id=blank.name,
        placeholder=hint,
        required=blank.required,
        style=discord.TextStyle.long if blank.long else discord.TextStyle.short,
        max_length=FORM_TEXT if blank.long else 100,
    )

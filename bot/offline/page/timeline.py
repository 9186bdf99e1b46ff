"""What one person sees of the channel and of their direct messages, as JSON for the page."""

import io
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from PIL import Image
from simcord import MemberActor
from simcord.backend import models
from simcord.components import walk_components
from simcord.enums import ComponentType

from bot.offline import markdown, typed
from bot.offline.forms import boxes
from bot.offline.page.table import PageTable
from bot.offline.recorder import label_of, text_of

Json = dict[str, Any]

_PICTURES = ("PNG", "JPEG", "GIF", "WEBP")


def _visible(table: PageTable, member: MemberActor) -> list[models.Message]:
    """Oldest first."""
    channels = (table.server.channel.id, member.user.dm_channel.id)
    messages = [value for id in channels for value in table.recorder.messages.get(id, {}).values()]
    readable = (each for each in messages if table.recorder.reader(each) in (None, member.id))
    return sorted(readable, key=lambda message: message.id)


def timeline(table: PageTable, member: MemberActor) -> list[Json]:
    pinged = {each.id for each in table.history if member.name in each.pings}
    return [_message(table, member, each, each.id in pinged) for each in _visible(table, member)]


def people(table: PageTable) -> list[Json]:
    """Each with the number of pings and direct messages that they have ever had."""
    pings = table.history.pings
    names = sorted(each.name for each in table.server.members)
    return [{"name": name, "pings": pings.count(name)} for name in names]


def form(table: PageTable, member: MemberActor) -> Json:
    shown, names = table.form(member), {each.name: each.name for each in table.server.members}
    asked = [
        box._asdict() | {"options": list((names if box.kind == "user" else box.options).items())}
        for box in boxes(shown).values()
    ]
    return {"title": shown["title"], "boxes": asked}


def _message(table: PageTable, member: MemberActor, message: models.Message, pinged: bool) -> Json:
    return {
        "id": str(message.id),  # It is too big for a JavaScript number.
        "author": table.recorder.name(message.author_id),
        "bot": message.author_id == table.recorder.bot_user.id,
        "used": _used(table, member, message),
        "private": message.is_ephemeral,
        "direct": message.channel_id != table.server.channel.id,
        "pinged": pinged,
        "lines": [
            {"kind": line.kind, "spans": [_span(table, span) for span in line.spans]}
            for line in _lines(text_of(message))
        ],
        "files": [_file(table, attachment) for attachment in message.attachments],
        "rows": [list(_controls(row)) for row in message.components],
    }


def _used(table: PageTable, member: MemberActor, message: models.Message) -> Json | None:
    """Only its author reads a command's options, which may be secret."""
    if message.id not in table.lines or not message.interaction_metadata:
        return None
    author, line = int(message.interaction_metadata["user"]["id"]), table.lines[message.id]
    if author != member.id:
        line = f"/{typed.slash(line, table.commands).name}"
    return {"who": table.recorder.name(author), "line": line}


@lru_cache(maxsize=2048)
def _lines(text: str) -> list[markdown.Line]:
    return list(markdown.lines(text))


def _span(table: PageTable, span: markdown.Span) -> Json:
    text = span.text
    if "user" in span.styles:
        text = f"@{table.recorder.name(int(text))}"
    elif "channel" in span.styles and text == f"<#{table.server.channel.id}>":
        text = f"#{table.server.channel.name}"
    return {"text": text, "styles": span.styles}


def _file(table: PageTable, attachment: Json) -> Json:
    data = table.serve(attachment).data
    return {
        "name": attachment["filename"],
        "url": f"files/{attachment['id']}",
        "alt": attachment.get("description") or attachment["filename"],
        "bytes": len(data),
        "size": _picture_size(data),
    }


def _picture_size(data: bytes) -> tuple[int, int] | None:
    """The page keeps a picture's room before it loads, so that nothing slides."""
    try:
        with Image.open(io.BytesIO(data), formats=_PICTURES) as picture:
            return picture.size
    except (OSError, Image.DecompressionBombError):
        return None


def _controls(row: Json) -> Iterator[Json]:
    for each in walk_components([row]):
        control = {"id": each.get("custom_id"), "disabled": bool(each.get("disabled"))}
        if each["type"] == ComponentType.BUTTON and "custom_id" in each:
            emoji = (each.get("emoji") or {}).get("name") if each.get("label") else None
            yield control | {"label": label_of(each), "emoji": emoji, "style": each["style"]}
        elif each["type"] == ComponentType.STRING_SELECT:
            options = each["options"]
            yield control | {
                "label": each.get("placeholder") or "Make a selection",
                "options": [(option["value"], _option_text(option)) for option in options],
                "default": [option["value"] for option in options if option.get("default")],
                "limit": each.get("max_values", 1),
            }


def _option_text(option: Json) -> str:
    return " · ".join(filter(None, (option["label"], option.get("description"))))

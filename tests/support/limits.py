"""Mistakes that real Discord rejects, and that neither the simulator nor discord.py notices."""

import re

import discord
import regex

from tests.support.api_schema import schema_fault

COMMAND_CHARACTERS, OPTIONS, CHOICE_CHARACTERS, FILE_BYTES = 8000, 25, 100, 10 * 1024 * 1024

_PICTURE = r"\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?"
_EMOJI = regex.compile(
    rf"(?=\p{{Emoji}}){_PICTURE}(\u200d{_PICTURE})*[\U000e0020-\U000e007f]*"
    r"|\p{Regional_Indicator}{2}|[0-9#*]\ufe0f?\u20e3"
)


def _nodes(value):
    """Every object in some JSON."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _nodes(each)


def request_faults(request):
    if request.json is None:
        return
    if request.method == "PUT" and request.path.endswith("/commands"):
        for command in request.json:
            yield from _command_faults(command)
    for node in _nodes(request.json):
        for choice in node.get("choices") or ():
            if max(len(choice["name"]), len(str(choice["value"]))) > CHOICE_CHARACTERS:
                yield f"A choice is over {CHOICE_CHARACTERS} characters: {choice}"
        if len(node.get("choices") or ()) > OPTIONS:
            yield f"There are over {OPTIONS} choices"
        emoji = node.get("emoji")
        if emoji and not emoji.get("id") and not _EMOJI.fullmatch(emoji["name"]):
            yield f"{emoji['name']!r} is not an emoji"
    if fault := schema_fault(request):
        yield f"{request.method} {request.path} breaks Discord's schema at {fault}"


def _command_faults(command):
    nodes = list(_nodes(command))
    size = sum(
        len(str(node.get(key, ""))) for node in nodes for key in ("name", "description", "value")
    )
    if size > COMMAND_CHARACTERS:
        yield f"/{command['name']} has {size} characters, over {COMMAND_CHARACTERS}"
    if any(len(node.get("options") or ()) > OPTIONS for node in nodes):
        yield f"/{command['name']} has over {OPTIONS} options"


def message_faults(message, backend):
    for file in message.files:
        if len(file.data) >= FILE_BYTES:
            yield f"{file.name} is too big, at {len(file.data)} bytes"
    if (guild := backend.channels[message.channel].guild_id) and _uploaded(message, backend):
        held = backend.compute_permissions(guild, backend.bot_user.id, message.channel)
        if not discord.Permissions(held).attach_files:
            yield f"{message.files[0].name} was sent without Attach Files"
    if stored := backend.messages[message.channel].get(message.id):
        names = {each["filename"] for each in stored.attachments}
        for node in _nodes([stored.embeds, stored.components]):
            for url in (node.get("url"), node.get("icon_url")):
                if (found := re.match(r"attachment://(.*)", url or "")) and found[1] not in names:
                    yield f"{url} names no attachment"


def _uploaded(message, backend):
    """Whether it has a file that it did not already have."""
    earlier = []
    for each in backend.said:
        if each is message:
            break
        if each.id == message.id:
            earlier = each.files
    return any(file not in earlier for file in message.files)

"""Discord's JSON, with no more in it than discord.py reads."""

from simcord.enums import OptionType

from bot.client import PERMISSIONS
from bot.offline import typed

APPLICATION = 900_000_000_000_000_001
MOMENT = "2026-01-01T00:00:00+00:00"


def user(id):
    return {"id": str(id), "username": f"user{id}", "discriminator": "0", "avatar": None}


def application():
    return {
        "id": str(APPLICATION),
        "name": "Fivefoot",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def channel(id):
    return {"id": str(id), "type": 0, "name": f"channel{id}", "position": 0}


def guild(id, channels=0):
    """The first of its channels has the server's own id."""
    return {
        "id": str(id),
        "name": f"server{id}",
        "unavailable": False,
        "member_count": 1,
        "channels": [channel(id + number) for number in range(channels)],
        "roles": [{"id": str(id + number), "name": f"role{number}"} for number in range(channels)],
    }


def message(id, channel_id):
    return {
        "id": str(id),
        "channel_id": str(channel_id),
        "author": user(APPLICATION),
        "type": 0,
        "content": "",
        "timestamp": MOMENT,
        "edited_timestamp": None,
        "flags": 0,
        **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
        **{key: [] for key in ("mentions", "mention_roles", "attachments", "embeds", "components")},
    }


def attachment(id, name, size, url):
    return {"id": str(id), "filename": name, "size": size, "url": url, "proxy_url": url}


def interaction(id, kind, data, user_id, guild_id, channel_id):
    return {
        "id": str(id),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": f"interaction-token-{id}",
        "version": 1,
        "data": data,
        "guild_id": str(guild_id),
        "channel": channel(channel_id),
        "member": _member() | {"user": user(user_id)},
        "app_permissions": str(PERMISSIONS.value),
        "attachment_size_limit": 10 * 2**20,
    }


def _member():
    return {"roles": [], "joined_at": MOMENT, "flags": 0, "permissions": "0"}


def slash(line, commands, uploads, focused=False):
    """The data of a typed command. A user is given by id, and a file by its name in `uploads`."""
    command = typed.slash(line, commands)
    options, resolved = [], {"users": {}, "members": {}, "attachments": {}}
    for name, text in command.values.items():
        kind = command.options[name]["type"]
        value = typed.plain_value(command.options[name], text)
        if kind == OptionType.USER:
            resolved["users"][text], resolved["members"][text] = user(text), _member()
        elif kind == OptionType.ATTACHMENT:
            value = uploads[text]["id"]
            resolved["attachments"][value] = uploads[text]
        options.append({"name": name, "type": kind, "value": value})
    if focused:
        options[-1]["focused"] = True
    root, *subcommands = command.name.split()
    for name in subcommands:
        options = [{"name": name, "type": OptionType.SUBCOMMAND, "options": options}]
    return {"id": "1", "name": root, "type": 1, "options": options, "resolved": resolved}

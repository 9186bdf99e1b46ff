"""Writes docs/commands.md from the command tree: `python -m tests.commands_page`."""

import asyncio
import tempfile
from pathlib import Path

from discord import AppCommandOptionType as Type
from discord.app_commands import Command

from tests.support.table import open_table

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"

OPENING = """\
# Commands

Every slash command, with its options. They work in a server's channels and threads, and not in
direct messages. [Playing](playing.md), [running a fight](running-a-fight.md) and
[importing](importing.md) show them in use.

| Who | Is |
|---|---|
| anyone | any member who can use commands in the channel. A draft is closed to all but its GMs |
| owner | the player who runs the creature |
| GM | whoever started this channel's encounter, and its co-GMs. It is not a server role |
| Manage Server | a member with that permission. They see no secret unless they take over |

An option can be left out unless it is marked **required**. "Suggested" means that a list appears
as you type. "Your creature" is the one whose turn it is, or else the one that you last moved.

This page is written from the commands in `cogs`. After a change there, run
`uv run python -m tests.commands_page`.
"""

ANYONE, OWNER, GM = "anyone", "owner, GM", "GM"
ADDING = "GM; anyone, for a party creature of their own"

CHAPTERS = {
    "Moving": {
        "move": "owner, GM; any player, for the party while exploring",
        "preview": "GM; a player, for any creature on their side",
        "act": OWNER,
        "push": "GM; a player with a creature",
        "undo": OWNER,
    },
    "Attacks and dice": {
        "attack": OWNER,
        "roll": "anyone; owner or GM, for a creature",
        "hp": "anyone, for a creature that they can see; GM, to heal the dead",
    },
    "Spells and effects": {
        "cast": OWNER,
        "summon": OWNER,
        "effect add": "GM; a player with a creature, on any that they can see",
        "effect remove": "GM; a player, on the party and for what they put on a foe",
    },
    "Asking": dict.fromkeys(("map", "status", "measure", "log", "recap", "rule", "help"), ANYONE),
    "Turns": {
        "turn done": OWNER,
        "turn delay": OWNER,
        "turn next": GM,
        "turn order": GM,
        "turn fight": GM,
        "turn march": "GM; a player with a creature in the party",
        "turn nudge": ANYONE,
        "party rest": "GM; a player with a creature in the party, while exploring",
    },
    "Encounters": {
        "encounter start": ANYONE,
        "encounter next": GM,
        "encounter open": GM,
        "encounter sight": "GM; anyone, to see whether it is on",
        "encounter reminders": GM,
        "encounter rules": "GM; anyone, to see the rules or keep their own default",
        "encounter gm": "GM, Manage Server",
        "encounter save": GM,
        "encounter export": GM,
        "encounter end": "GM, Manage Server",
        "encounter forget": GM,
    },
    "Creatures": {
        "creature add": ADDING,
        "creature import": ADDING,
        "creature edit": "owner, GM. Keys that move or hide it, or change its side, are the GM's",
        "creature condition": OWNER,
        "creature remove": OWNER,
        "creature save": "anyone who may know its figures",
        "creature place": GM,
        "creature hide": GM,
        "creature reveal": GM,
    },
    "Terrain": {
        f"terrain {name}": GM
        for name in ("paint", "edge", "fog", "light", "background", "floor", "ceiling", "resize")
    },
    "Storeys": {
        "storey add": GM,
        "storey show": "anyone, for one that they know of",
        "storey remove": GM,
        "terrain stairs": GM,
    },
    "Areas": {
        "area add": "GM; a player with a creature",
        "area move": "its maker's player, GM",
        "area remove": "its maker's player, GM",
        "area reveal": GM,
    },
    "Overland": dict.fromkeys(("travel", "journey"), ANYONE),
    "Your data": dict.fromkeys(
        ("saved list", "saved delete", "privacy show", "privacy delete"), ANYONE
    ),
}
"""Who may use each command. The tree cannot say, since rights are checked as a command runs."""
WHO = {name: who for chapter in CHAPTERS.values() for name, who in chapter.items()}

_TAKES = {
    Type.string: "text",
    Type.integer: "a whole number",
    Type.number: "a number",
    Type.boolean: "true or false",
    Type.user: "a member",
    Type.attachment: "a file",
}


def commands_of(bot):
    """The commands that can be run, by their full names."""
    every = bot.tree.walk_commands()
    return {each.qualified_name: each for each in every if isinstance(each, Command)}


def _takes(option):
    if option.choices:
        return ", ".join(f"`{choice.name}`" for choice in option.choices)
    text = _TAKES[option.type] + ", suggested" * option.autocomplete
    if option.type is Type.string or option.min_value is None:
        return text
    most = f" to {option.max_value:,}" if option.max_value else ""
    return f"{text}, from {option.min_value:g}{most}"


def _lines(command, who):
    yield from ("", f"### `/{command.qualified_name}`", "")
    summary = command.description.removeprefix("GM: ")
    yield from (f"{summary[0].upper()}{summary[1:]}.", "", f"Who: {who}.")
    if command.parameters:
        yield from ("", "| Option | Takes | Means |", "|---|---|---|")
    for option in command.parameters:
        name = f"`{option.display_name}`" + " **required**" * option.required
        yield f"| {name} | {_takes(option)} | {option.description} |"


def page(commands):
    lines = ["", "| For | Commands |", "|---|---|"]
    for title, chapter in CHAPTERS.items():
        links = (f"[`/{name}`](#{name.replace(' ', '-')})" for name in chapter)
        lines.append(f"| {title} | {', '.join(links)} |")
    for title, chapter in CHAPTERS.items():
        lines += ["", f"## {title}"]
        lines += [line for name, who in chapter.items() for line in _lines(commands[name], who)]
    return OPENING + "\n".join(lines) + "\n"


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with open_table(Path(folder) / "fivefoot.db") as table:
            return page(commands_of(table.bot))


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(main()), encoding="utf-8")

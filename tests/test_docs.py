"""The manual against the product: its reference, its links, and the commands that it writes."""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from discord import AppCommandOptionType

from tests.commands_page import GM, PAGE, WHO, commands_of, page

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

PATHS = {"data", "health", "tmp"}
"""Folders and URLs that are written like commands."""

CODE = re.compile(r"^ *```.*?\n(.*?)^ *```|`([^`]+)`", re.M | re.S)
LINK = re.compile(r"""\]\(<?([^)\s>]+)|^\[[^\]]+\]: +(\S+)|\b(?:src|href)=["']([^"']+)""", re.M)
COMMAND = re.compile(r"(?<![^\s?])/([a-z]+)(?![\w/-]|\.\w)((?:(?!\s/[a-z]).)*)")
OPTION = re.compile(r"\s([a-z_]+):(?!//)")


def text_of(path):
    return path.read_text(encoding="utf-8")


def anchors(path):
    """The headings of a page, as GitHub names them."""
    unfenced = CODE.sub(lambda code: code[2] or "", text_of(path))
    headings = re.findall(r"^#+ (.+)", unfenced, re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def broken_links(path):
    for groups in LINK.findall(CODE.sub("", text_of(path))):
        if re.match(r"[a-z]+:", link := "".join(groups)):
            continue
        file, _, anchor = unquote(link).partition("#")
        target = path.parent / file if file else path
        if not target.exists() or (
            anchor and target.suffix == ".md" and anchor not in anchors(target)
        ):
            yield link


def wrong_commands(text, commands):
    """Whatever the code in a text names that is no command, option or choice."""
    groups = {name.split()[0] for name in commands if " " in name}
    pieces = (block or " ".join(span.split()) for block, span in CODE.findall(text))
    for name, rest in COMMAND.findall("\n".join(pieces)):
        if name in groups and rest.strip():
            name += "".join(re.findall(r"^ \w+", rest))
        elif name in groups or name in PATHS:
            continue
        if name not in commands:
            yield f"/{name}"
            continue
        options = {each.display_name: each for each in commands[name].parameters}
        parts = OPTION.split(rest)
        for option, value in zip(parts[1::2], map(str.strip, parts[2::2]), strict=True):
            if option not in options:
                yield f"/{name} {option}:"
                continue
            choices = "|".join(each.name for each in options[option].choices)
            if value and choices and not re.match(rf"(?:{choices})\b", value, re.I):
                yield f"/{name} {option}:{value}"


async def test_the_reference_is_the_command_tree(table):
    commands = commands_of(table.bot)
    assert commands.keys() == WHO.keys(), "list each command in CHAPTERS, in tests/commands_page.py"
    assert text_of(PAGE) == page(commands), "run python -m tests.commands_page"


async def test_what_the_reference_keeps_for_gms_is_refused_to_a_player(table):
    await table.play("gm: /encounter start sample:mill")
    for name, command in commands_of(table.bot).items():
        if WHO[name].startswith(GM) and ";" not in WHO[name]:
            needed = (
                f" {each.display_name}:{5 if each.type is AppCommandOptionType.integer else '2x2'}"
                for each in command.parameters
                if each.required
            )
            replies = await table.play(f"player: /{name}{''.join(needed)}")
            assert "Only a GM" in replies.private.text, name


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_and_pictures_exist(path):
    assert not list(broken_links(path))


def test_a_broken_link_is_found(tmp_path):
    path = tmp_path / "a.md"
    good = "# The `/top`\n[a](a.md#the-top) [b](https://example.com) `[c](code.md)`\n"
    path.write_text(good + '![d](d.png) [e](#end) <img src="f.png">\n[g]: g.md', encoding="utf-8")
    assert list(broken_links(path)) == ["d.png", "#end", "f.png", "g.md"]


async def test_written_commands_are_real(table):
    commands = commands_of(table.bot)
    wrong = {path.name: list(wrong_commands(text_of(path), commands)) for path in PAGES}
    assert not {name: found for name, found in wrong.items() if found}


async def test_a_wrong_command_is_found(table):
    text = (
        "`/terrain` `/measure from:A1 to:B2` `/terrain fog squares:E4:F6` `/var/lib` /prose\n"
        "`/walk` `/turn skip` `/move to:E9\nspeed:30`\n"
        "```\ngm: ?/map show:all\ngm: /measure origin:A1\n```\n"
    )
    assert list(wrong_commands(text, commands_of(table.bot))) == [
        "/walk",
        "/turn skip",
        "/move speed:",
        "/map show:all",
        "/measure origin:",
    ]

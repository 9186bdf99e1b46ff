"""Reading what a speaker types, as Discord's own app would."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from simcord.enums import OptionType
from simcord.interactions import command_leaves

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}

Spec = Mapping[str, Any]
"""A command or an option, as the bot described it to Discord."""


class ScriptError(Exception):
    """A line that cannot be carried out. The text says why."""


class Slash(NamedTuple):
    name: str
    options: Mapping[str, Spec]
    values: dict[str, str]


def slash(text: str, commands: Iterable[dict[str, Any]]) -> Slash:
    """The command that `text` starts with, and the text of each of its options."""
    leaves = {" ".join(path): leaf for each in commands for path, leaf in command_leaves(each)}
    for name, leaf in leaves.items():
        if found := re.match(r"/" + r"\s+".join(name.split()) + r"(\s|$)", text, re.IGNORECASE):
            options = {option["name"]: option for option in leaf.get("options") or ()}
            return Slash(name, options, named(text[found.end() :], options, f"/{name}"))
    word = text.split()[0][1:].lower()
    near = [name for name in leaves if name.split()[0] == word]
    known = near or sorted({name.split()[0] for name in leaves})
    raise ScriptError(f"There is no such command. Try /{', /'.join(known)}.")


def named(text: str, names: Iterable[str], owner: str, gap: str = r"\s") -> dict[str, str]:
    """Split `a:one two b:three`. A value runs to the next of the `names`, so it may hold colons."""
    names = list(names)
    pattern = rf"(?:^\s*|{gap})({'|'.join(map(re.escape, names)) or '(?!)'}):"
    stray, *parts = re.split(pattern, text, flags=re.IGNORECASE)
    if stray.strip():
        takes = " ".join(f"{name}:" for name in names) or "nothing"
        raise ScriptError(f"{owner} has no place for “{stray.strip()}”. It takes {takes}")
    values: dict[str, str] = {}
    for name, value in zip(map(str.lower, parts[::2]), parts[1::2], strict=True):
        if name in values:
            raise ScriptError(f"{name}: is given twice.")
        values[name] = value.strip()
    return values


def plain_value(option: Spec, text: str) -> str | int | float | bool:
    """The value of an option that is text, a number, a truth or one of some choices."""
    name, kind, wanted = option["name"], option["type"], text.casefold()
    if choices := option.get("choices"):
        for key in ("value", "name"):
            for choice in choices:
                if str(choice[key]).casefold() == wanted:
                    value: str | int | float = choice["value"]
                    return value
        known = ", ".join(str(choice["value"]) for choice in choices)
        raise ScriptError(f"{name}: cannot be “{text}”. Its choices are {known}.")
    if kind == OptionType.BOOLEAN:
        if wanted not in _TRUTHS:
            raise ScriptError(f"{name}: takes true or false, not “{text}”.")
        return _TRUTHS[wanted]
    if kind not in (OptionType.INTEGER, OptionType.NUMBER):
        return text
    try:
        return int(text) if kind == OptionType.INTEGER else float(text)
    except ValueError:
        number = "a whole number" if kind == OptionType.INTEGER else "a number"
        raise ScriptError(f"{name}: takes {number}, not “{text}”.") from None


def upload(text: str, folder: Path | None) -> tuple[str, bytes]:
    """A file's name and bytes, from the current folder or failing that from `folder`."""
    try:
        path = Path(text).expanduser()
        if folder and not path.exists():
            path = folder / path
        return path.name, path.read_bytes()
    except (OSError, ValueError, RuntimeError) as error:
        why = getattr(error, "strerror", None) or error
        raise ScriptError(f"The file {text} cannot be read: {why}.") from None

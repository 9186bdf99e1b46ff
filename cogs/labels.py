"""Turning a suggestion's label back into its value.

Discord's app puts the label in the box. It sends that in place of the value after a paste, a
change of channel or an edit to another option, along with whatever was typed after it.
"""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any
from weakref import WeakKeyDictionary

from discord import app_commands

from bot.rules.refusal import Refusal
from bot.table.context import TableContext
from cogs.messages import CHOICE, clipped

SEPARATOR = " · "
"""In a label, between the value and the note on it."""

Reader = Callable[[str, Collection[str]], str]
"""From an option's text, and the names of the creatures that its user knows of, to its value."""

READERS: WeakKeyDictionary[Callable[..., Any], Reader] = WeakKeyDictionary()
"""For each autocomplete callback, how its labels are read."""

_STOPS = ".?!…)"
_SQUARE = "[A-Z]{1,2}[0-9]{1,3}"
# A note ends where what follows could have been typed: up to the end, or to another label's note.
_NOTE = re.compile(
    rf"""\ ·\ (?:
        all\ of\ them\b
      | {_SQUARE} \b (?:\ \([^()]*\))? (?!\ [·(])
      | (?:{_SQUARE}\ ·\ )? [0-9]+\ ft .{{0,{CHOICE}}}? [)…] (?=[^)…·]* (?:$|[^\s)…·]\ ·\ ))
      | .{{1,{CHOICE}}}? [{_STOPS}] (?=[^{_STOPS}·]* (?:$|[^\s{_STOPS}·]\ ·\ ))
    )""",
    re.VERBOSE,
)
_PUNCTUATION = re.compile(f"[{_STOPS}(·]")


def without_notes(text: str, names: Collection[str]) -> str:
    """The text without the note of any label in it. Punctuation in a name is part of the name.

    A note is a place, a ruling that ends with its mover's name in brackets, or whole sentences.
    """
    if SEPARATOR not in text:
        return text
    masked = text
    for name in sorted(filter(_PUNCTUATION.search, names), key=len, reverse=True):
        whole = rf"(?<!\w){re.escape(name)}(?!\w)"
        masked = re.sub(whole, "_" * len(name), masked, flags=re.IGNORECASE)
    for note in reversed(list(_NOTE.finditer(masked))):
        text = text[: note.start()] + text[note.end() :]
    return text


def verbatim(text: str, names: Collection[str]) -> str:
    """For an option that takes users' own words, and so has no notes in its labels."""
    return text


def readable_label(label: str, value: str, read: Reader, names: Collection[str]) -> str:
    """The label, made to fit, if it reads back as its value; and otherwise the bare value."""
    for candidate in (clipped(label, CHOICE), clipped(f"{label}.", CHOICE)):
        if read(candidate, names) == value:
            return candidate
    return value


def known_names(table: TableContext) -> list[str]:
    try:
        return [creature.name for creature in table.view.creatures]
    except Refusal:
        return []


def readers_of(command: app_commands.Command[Any, ..., Any]) -> dict[str, Reader]:
    """For each option that has suggestions, under both its names."""
    return {
        key: read
        for parameter in command._params.values()
        if parameter.autocomplete and (read := READERS.get(parameter.autocomplete))
        for key in (parameter.name, parameter.display_name)
    }


def restored(
    readers: Mapping[str, Reader], options: Mapping[str, Any], names: Collection[str]
) -> dict[str, str]:
    """The values of those options that have suggestions."""
    texts = ((key, text) for key, text in options.items() if isinstance(text, str))
    return {key: readers[key](text, names) for key, text in texts if key in readers}

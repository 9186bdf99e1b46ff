"""Matching the words that people type to the names of things."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import TypeVar

from bot.rules.refusal import Refusal

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)

_LISTED_IN_FULL = 12


def fold(text: str) -> str:
    """The text without the differences that typing makes: case, spaces, dashes, quotes."""
    return re.sub(r"[\s_\-‐-―'‘’]+", "", unicodedata.normalize("NFKC", text).casefold())


def quoted(text: str) -> str:
    """Someone's input, short enough to repeat back to them."""
    text = " ".join(text.split())
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def listed(words: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    """`1 round`, `2 rounds`."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def pick(text: str, named: Mapping[str, T], what: str) -> T:
    """The thing that `text` names, or a refusal that offers the nearest names."""
    names = {fold(name): name for name in named}
    if (wanted := fold(text)) in names:
        return named[names[wanted]]
    near = difflib.get_close_matches(wanted[:100], names, cutoff=0.6)
    if near or len(names) > _LISTED_IN_FULL:
        near = near or difflib.get_close_matches(wanted[:100], names, cutoff=0)
        hint = f" Did you mean {listed((names[name] for name in near), 'or')}?"
    else:
        hint = f" Choose {listed(named, 'or')}." if named else ""
    raise Refusal(f"There is no {what} called {quoted(text)}.{hint}")


def pick_from(text: str, options: type[E], what: str) -> E:
    """The member of an enumeration that `text` names."""
    return pick(text, {option.value: option for option in options}, what)

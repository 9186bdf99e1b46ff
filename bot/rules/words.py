"""Matching the words that people type to the names of things."""

import difflib
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import TypeVar

from bot.rules.refusal import Refusal

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)

_LISTED_IN_FULL = 240
"""The most characters that a list of every choice may take."""
_MOST_OFFERED = 5
_MOST_SLIPS = 3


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


def _slips(typed: str, name: str) -> int | None:
    """How many letters are wrong, missing, extra or swapped. None if too many for a typo."""
    longer = max(len(typed), len(name))
    allowed = min(math.ceil(longer / 5), _MOST_SLIPS, (longer - 1) // 2)
    if abs(len(typed) - len(name)) > allowed:
        return None
    # difflib's matching is greedy, and can find more in one direction than in the other.
    shared = max(
        sum(block.size for block in difflib.SequenceMatcher(None, a, b).get_matching_blocks())
        for a, b in ((typed, name), (name, typed))
    )
    return longer - shared if longer - shared <= allowed else None


def close_names(text: str, names: Iterable[str]) -> list[str]:
    """The names that `text` is a typo for, nearest first, and then those that it is part of."""
    if not (typed := fold(text)):
        return []
    stem = re.sub(r"(?<=.{3})(?:ing|ed|s)$", "", typed)
    ranks = {}
    for name in names:
        words = name.split()
        if (slips := _slips(typed, fold(name))) is not None:
            ranks[name] = slips
        elif fold(name).startswith(stem):
            ranks[name] = _MOST_SLIPS + 1
        elif len(stem) > 2 and any(fold(word).startswith(stem) for word in words):
            ranks[name] = _MOST_SLIPS + 2
    return sorted(ranks, key=ranks.__getitem__)


def pick(text: str, named: Mapping[str, T], what: str) -> T:
    """The thing that `text` names, or a refusal that offers close names, or else the choices."""
    if text in named:
        return named[text]
    names = {fold(name): name for name in named}
    if (wanted := fold(text)) in names:
        return named[names[wanted]]
    choices = list(names.values())
    if close := close_names(text, choices):
        hint = f" Did you mean {listed(close[:_MOST_OFFERED], 'or')}?"
    elif len(every := listed(choices, "or")) <= _LISTED_IN_FULL:
        hint = f" Choose {every}." if choices else ""
    else:
        hint = (
            f" There are {len(choices)}, such as {listed(choices[:3])}. "
            "Type the first letters of one to see those that match."
        )
    raise Refusal(f"There is no {what} called {quoted(text)}.{hint}")


def pick_from(text: str, options: type[E], what: str) -> E:
    """The member of an enumeration that `text` names."""
    return pick(text, {option.value: option for option in options}, what)

"""Dice as people type them: `2d6+3`, `d20`, `1d8+4 plus 1d6 fire`."""

import re
import unicodedata
from difflib import get_close_matches

from bot.formats.values import DASHES, shown
from bot.rules.model.dice import (
    KINDS,
    MOST_DICE,
    MOST_POINTS,
    MOST_SIDES,
    MOST_TERMS,
    Formula,
    Term,
)
from bot.rules.refusal import Refusal

_LONGEST = 1000
_LONGEST_KIND = 30
_SIGNS = DASHES | str.maketrans({"×": "x", "✕": "x", "’": "'", "\u200b": None, "\u00ad": None})
_TERM = r"(?:(?:[0-9]+ ?)?d ?(?:[0-9]+|%)|[0-9]+)"
SUM = rf"(?:[+-] ?)?{_TERM}(?: ?[+-] ?{_TERM})*"
_RUN = re.compile(rf" ?({SUM})(?: ?[(\[]?([a-z]{{3,}}(?:[ -][a-z]+)*)[)\]]?)?")
_SPELLINGS = {
    **dict.fromkeys(("electric", "electrical", "elec", "shock"), "electricity"),
    **dict.fromkeys(("non-lethal", "non lethal", "subdual"), "nonlethal"),
    **dict.fromkeys(("sneak", "sneak attack"), "precision"),
    "negative": "negative energy",
    "positive": "positive energy",
    "frost": "cold",
    "lethal": "",
    "hp": "",
    "hit points": "",
}
_RARE_KINDS = ("energy", "untyped", "divine", "holy", "unholy", "radiant", "necrotic", "psychic")
_NOT_HIT_POINTS = re.compile(
    r"\b(?:str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma"
    r"|ability|bleed|bleeding|drain|levels?)\b"
)
_WAYS_TO_ROLL = re.compile(
    r"\b(?:adv|dis|(?:dis)?advantage|keep|drop|reroll|twice|half|halved|doubled?|times|minus|plus"
    r"|max|maximi[sz]ed|empowered|crit|critical|per|or)\b"
)


def tidied(text: str) -> str:
    """The text on one line, with plain digits, signs and spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).split())


def known_kind(words: str) -> str | None:
    """The kind of hit point damage that the words name, which is empty for `damage` alone."""
    kind = re.sub(r"^(?:points? )?of |^points?$| ?\b(?:damage|dmg)$", "", words.lower().strip())
    kind = _SPELLINGS.get(kind, kind)
    return kind if kind in ("", *KINDS, *_RARE_KINDS) else None


def refuse_a_slip(words: str) -> None:
    """A misspelt kind would pass every resistance."""
    for kind in KINDS:
        if sorted(kind) == sorted(words) or get_close_matches(words, [kind], cutoff=0.85):
            raise Refusal(f"By {shown(words)}, do you mean {kind}?")


def read_dice(text: str, what: str = "dice") -> Formula:
    """A kind of damage applies to the terms before it, back to a `plus` or another kind."""
    if len(text) > _LONGEST:
        raise Refusal(f"Write the {what} in at most {_LONGEST} characters.")
    unreadable = Refusal(
        f"I can't read {shown(text)} as the {what}. Write a number, or a sum like 2d6+3 or "
        "1d8+4 plus 1d6 fire."
    )
    terms: list[Term] = []
    for part in re.split(r" ?(?:,? ?\b(?:plus|and)\b|,) ?", tidied(text).lower()):
        at = 0
        while at < len(part) or not part:
            run = _RUN.match(part, at)
            # Two numbers with no sign between them are a slip: `1d6 3`.
            if not run or (at and not run[1].startswith(("+", "-"))):
                raise unreadable
            kind = _kind(run[2] or "", unreadable)
            terms += (_term(t, kind) for t in re.findall(r"[+-]?[^+-]+", run[1].replace(" ", "")))
            at = run.end()
    return checked(terms)


def checked(terms: list[Term]) -> Formula:
    if len(terms) > MOST_TERMS:
        raise Refusal(f"A sum can have at most {MOST_TERMS} parts.")
    if sum(abs(term.times) for term in terms if term.sides) > MOST_DICE:
        raise Refusal(f"I roll at most {MOST_DICE} dice at once.")
    return tuple(terms)


def _kind(words: str, unreadable: Refusal) -> str:
    if (kind := known_kind(words)) is not None:
        return kind
    if _NOT_HIT_POINTS.search(words):
        raise Refusal(f"I keep only hit points, so I can't apply {shown(words)}.")
    if _WAYS_TO_ROLL.search(words) or len(words) > _LONGEST_KIND:
        raise unreadable
    refuse_a_slip(words := words.removesuffix(" damage"))
    return words


def _term(text: str, kind: str) -> Term:
    count, die, faces = text.partition("d")
    times = int(count if count.strip("+-") else f"{count}1")
    if not die:
        if abs(times) > MOST_POINTS:
            raise Refusal(f"A number in a sum can be at most {MOST_POINTS:,}.")
        return Term(times, 0, kind)
    sides = 100 if faces == "%" else int(faces)
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal(f"A die has 1 to {MOST_SIDES:,} sides.")
    if not times:
        raise Refusal(f"{shown(text)} rolls no dice. Roll at least one.")
    return Term(times, sides, kind)

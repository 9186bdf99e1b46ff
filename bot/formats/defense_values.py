"""Damage reduction, resistances, immunities and weaknesses, one entry at a time."""

import re
from collections.abc import Iterator

from bot.formats.dice import known_kind, refuse_a_slip, tidied
from bot.formats.values import shown
from bot.formats.weapons import masked
from bot.formats.weapons_known import QUALITIES
from bot.rules.combat.wounds import CRITICAL_HITS, WEAPON_DAMAGE
from bot.rules.model.arms import Reduction
from bot.rules.model.dice import KINDS, PRECISION
from bot.rules.refusal import Refusal
from bot.rules.words import fold, pick

_LONGEST_WORD = 60
_MOST_REDUCTION = 100
_QUALITIES = {quality: quality for quality in QUALITIES} | {
    **dict.fromkeys(("alchemical silver", "silvered"), "silver"),
    "magical": "magic",
    "law": "lawful",
    "chaos": "chaotic",
    "adamantite": "adamantine",
    "blunt": "bludgeoning",
}
_IMMUNITIES = {
    **dict.fromkeys(("crit", "crits", "critical", "criticals", "critical hit"), CRITICAL_HITS),
    **dict.fromkeys(("weapon", "weapons"), WEAPON_DAMAGE),
    "sneak attacks": PRECISION,
    "sonics": "sonic",
}


def entries(text: str, between: str = "[,;]") -> Iterator[str]:
    """The parts of a list. What is in brackets stays whole."""
    text, start = tidied(text.replace("\n", ";")), 0
    for cut in (*re.finditer(between, masked(text)), None):
        part = text[start : cut.start() if cut else None].strip(" ,;")
        if part := re.sub(r"^(?:and|or) |(?<!ft)(?<!\.)\.$", "", part):
            yield part
        start = cut.end() if cut else 0


def short(text: str) -> str:
    return text if len(text) <= _LONGEST_WORD else text[: _LONGEST_WORD - 3].rstrip() + "..."


def read_reduction(text: str) -> Reduction:
    """`10/cold iron and good`, `5/good or silver` or `3/-`."""
    found = re.fullmatch(
        r"(?:dr ?)?([0-9]{1,4})(?: ?/ ?(?:-*|none|([a-z][a-z -]*)))?", text.lower()
    )
    if not found:
        raise Refusal(f"I can't read {shown(text)} as DR. Write it like 5/magic or 3/-.")
    if not 1 <= int(found[1]) <= _MOST_REDUCTION:
        raise Refusal(f"DR must be from 1 to {_MOST_REDUCTION}.")
    ways = (way.split(" and ") for way in found[2].split(" or ")) if found[2] else ()
    unless = tuple(tuple(pick(word, _QUALITIES, "kind of DR") for word in way) for way in ways)
    return Reduction(int(found[1]), unless)


def reduction_text(reduction: Reduction) -> str:
    return f"{reduction.points}/{' or '.join(map(' and '.join, reduction.unless)) or '-'}"


def read_resistance(text: str) -> dict[str, int]:
    """`fire 10`, `10 fire` or `cold and fire 5`."""
    found = re.fullmatch(
        r"(?:to )?(?P<kinds>[a-z][a-z -]*?)[ :=]*(?P<points>[0-9]{1,5})", text.lower()
    ) or re.fullmatch(r"(?P<points>[0-9]{1,5})[ /]*(?P<kinds>[a-z][a-z -]*)", text.lower())
    if not found or len(text) > _LONGEST_WORD:
        raise Refusal(f"I can't read {shown(text)} as a resistance. Write it like fire 10.")
    return {read_kind(kind): int(found["points"]) for kind in found["kinds"].split(" and ")}


def read_kind(text: str) -> str:
    """What a creature is immune or vulnerable to, spelt as the rules know it if they do."""
    words = re.sub(r"^(?:(?:immun|vulnerab)\w+ )?to |^vulnerab\w+ ", "", text.lower()).strip()
    if kind := known_kind(words) or _IMMUNITIES.get(words):
        return kind
    refuse_a_slip(words)
    if len(words) > _LONGEST_WORD:
        raise Refusal(f"{shown(text)} is too long. Use at most {_LONGEST_WORD} characters.")
    return words


def read_kinds(text: str) -> list[str]:
    """`slashing and piercing damage` is two, but `confusion and insanity effects` is one."""
    kinds = [read_kind(part) for part in entries(text, r" and | & |/")]
    return kinds if any(map(is_applied, kinds)) else [read_kind(text)]


def is_applied(kind: str) -> bool:
    return fold(kind) in map(fold, (*KINDS, CRITICAL_HITS, WEAPON_DAMAGE))

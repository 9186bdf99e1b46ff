"""Telling 5e text from Pathfinder's, and finding each block in it with its name and size."""

import re
from itertools import islice, pairwise
from typing import NamedTuple

from ftfy.fixes import remove_terminal_escapes

from bot.formats.stat_markup import without_layout, without_markup
from bot.formats.stat_text import MAX_BLOCKS, check_count, check_text
from bot.rules.refusal import Refusal

CAPITALISED = (
    r"[A-ZÀ-Þ][\w'/-]{0,30}"
    r"(?: (?:(?:of|the|and|or|in|on|to|with|from|for|by|a|an|&) ){0,2}[A-ZÀ-Þ][\w'/-]{0,30}){0,5}"
)
"""A name or a title, which is all that marks one in text that has lost its lines."""

_WORTH_A_LOOK = re.compile(r"(?i)passive|challenge|\bPB\b|proficiency b|hit points|\bHit\W{0,3}:")
_OF_5E = re.compile(
    r"(?i:passive perception:? [0-9]|\bmod save\b|proficiency bonus:? \+)|\bPB \+[0-9]"
    r"|(?i:(?:melee|ranged) (?:weapon attack|spell attack|attack roll)): ?[+-] ?[0-9]+(?: to hit|,)"
    r"|Challenge:? [0-9/]+ \([0-9,]+ XP|Hit Points.{1,200}STR DEX CON INT WIS CHA [0-9]+ \("
)
_OF_PATHFINDER = re.compile(
    r"\b(?:CM[BD]|BAB|Base Atk|Fort|(?i:flat-footed)):? [+-]?[0-9]|Base Attack/Grapple"
)
_HOMEBREWERY = re.compile(
    r"\{\{[\w,:#%=-]{0,200}|\}\}|\\(?:column|page)\w*|::+|:?-{3,}:?|:-+:"
    r"|^[ >]*(?:[-+] (?=[*_A-Z])|:$)|(?<!\S)>+",
    re.M,
)
_LEGACY = re.compile(r"Legacy\s+This doesn't reflect the latest rules and lore\.\s+Learn More")
_SPELL_LIST = re.compile(
    r"(?im:^(?:at will|cantrips|[0-9]/day|[0-9]\w\w level))[^\n]{0,300}[\w)]"
    rf"(?=\n{CAPITALISED}(?: \([^()]{{1,80}}\))?\.)"
)
_SIZE = "(?:Tiny|Small|Medium|Large|Huge|Gargantuan)"
_TYPE = (
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit"
    "|ooze|plant|undead"
)
_SIZES = rf"\b({_SIZE})((?:,? or |, ){_SIZE}(?:e?r)?)*( swarm of {_SIZE})? "
_KIND = re.compile(rf"{_SIZES}(?:{_TYPE})", re.IGNORECASE)
_OWN_KIND = re.compile(rf"{_SIZES}(?=\w)")
_AC = re.compile(r"(?<!\()\b(?:(?i:Armou?r Class)|AC):? (?=[0-9])")
_HP_AND_SPEED = re.compile(r".{1,150}?\b(?:(?i:Hit Points)|HP):? .{1,200}?\b(?i:Speed):? \w")
_LONGEST_KIND = 150
_LONGEST_HEADER = 400
_LONGEST_BLOCK = 30_000


class Found(NamedTuple):
    name: str
    run_on: bool
    """Nothing but its capitals parts the name from what comes before it."""
    size: str
    sizes: str
    """As printed, if it can be of several."""
    swarm: bool
    text: str
    """From its armor class on, as one line."""


def find_blocks(given: str) -> list[Found]:
    """None if the text is not of 5e."""
    check_text(given)
    if not _WORTH_A_LOOK.search(given):
        return []
    lines = _plain(given)
    text = lines.replace("\n", " ")
    if not _OF_5E.search(text):
        return []
    armors = (ac.start() for ac in _AC.finditer(text))
    starts = list(islice((at for at in armors if _starts_a_block(text, at)), MAX_BLOCKS + 1))
    check_count(len(starts))
    if _OF_PATHFINDER.search(text):
        if any(_kind_before(text, at) for at in starts):
            raise Refusal(
                "That text has figures of both 5e and Pathfinder. Give only the stat blocks "
                "of this table's game."
            )
        return []
    if not starts:
        raise Refusal(
            "That looks like 5e, but I found no whole stat block. Paste one from its name "
            "down to its actions, with its Armor Class, Hit Points and Speed."
        )
    headers = [_header(lines, text, floor, at) for floor, at in pairwise([0, *starts])]
    ends = [*(start for start, _ in headers[1:]), len(text)]
    return [
        found._replace(text=text[at:end][:_LONGEST_BLOCK].strip())
        for (_, found), at, end in zip(headers, starts, ends, strict=True)
    ]


def _plain(text: str) -> str:
    """No marks, and one space or one line feed between words."""
    text = _HOMEBREWERY.sub(" ", _LEGACY.sub("", without_markup(remove_terminal_escapes(text))))
    text = re.sub(r"(?<=[a-z])\*\*(?=s\b)", "", text)
    text = re.sub(r"\s*\n\s*", "\n", without_layout(text))
    text = re.sub(r" (?=[.,:;)](?![0-9]))|(?<=\() |(?<=[a-z])- (?=[a-z])|(?<=-)-", "", text)
    # Nothing else parts a list of spells from the title after it.
    return _SPELL_LIST.sub(r"\g<0>.", re.sub(" +", " ", text))


def _starts_a_block(text: str, at: int) -> bool:
    """A web or a chain in a description has an AC too."""
    if _HP_AND_SPEED.match(text, at) and text[at - 2 : at] not in (", ", "; "):
        return not re.search(r"\b(?:has|have|an|is|its|with) $", text[max(0, at - 6) : at])
    kind = _kind_before(text, at)
    return bool(kind and not re.search(r"[.0-9]", text[kind.end() : at]))


def _kind_before(text: str, at: int, pattern: re.Pattern[str] = _KIND) -> re.Match[str] | None:
    """The last, since a name can read as one: `Huge Giant Crab`."""
    return next(reversed(list(pattern.finditer(text, max(0, at - _LONGEST_KIND), at))), None)


def _header(lines: str, text: str, floor: int, at: int) -> tuple[int, Found]:
    """Where a block starts, and what stands before its armor class."""
    kind = _kind_before(text, at) or _kind_before(text, at, _OWN_KIND)
    if kind and (kind.start() < floor or ". " in text[kind.end() : at - 2]):
        kind = None
    end = kind.start() if kind else at
    start = max(floor, end - _LONGEST_HEADER)
    before = lines[start:end].rstrip()
    name = re.split(r"\n|(?<=\w{3}[.)])\.? |\. (?=The )", before)[-1]
    alone = name == before or before[-len(name) - 1] == "\n"
    sentence = name
    if not alone or len(name.split()) > 8:
        title = re.search(rf"{CAPITALISED}(?:, {CAPITALISED})?(?: \([^()]*\))?$", name)
        name = title[0] if title else ""
    start, run_on = start + len(before) - len(name), name != sentence
    # A book can print the name twice: over the section, and over the block.
    name = re.sub(r"^(.+) \1$", r"\1", name)
    if not kind:
        return start, Found(name, run_on, "", "", False, "")
    sizes = text[kind.start() : kind.end(2)] if kind[2] else ""
    return start, Found(name, run_on, kind[1], sizes, bool(kind[3]), "")

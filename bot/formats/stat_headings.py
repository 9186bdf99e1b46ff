"""The headings of a stat block, told from the same words in a feat, an attack or a tactic."""

import re
from typing import NamedTuple

from bot.formats.stat_tables import LONGEST_VALUE


def _save(name: str) -> str:
    """With no sign or colon before it, a number in the middle of a line is some ability's DC."""
    name = rf"(?i:{name})(?: [Ss]ave)?"
    return rf"(?<![a-z])(?<!Iron )(?<!At ){name}(?=:? ?[+-] ?[0-9]|: ?[0-9]| 0)|^{name}(?= [0-9])"


_HEADINGS = {
    "space/reach": r"(?:Space|Face) ?/ ?Reach",
    "init": r"(?<!Improved\s)Init(?:iative)?|INIT(?:IATIVE)?",
    "speed": r"Speed|Spd|SPEED",
    "space": r"Space",
    "reach": r"Reach(?! Spell| Weapon)",
    "base attack": r"Base Atk|Base Attack|BAB",
    "cmb": r"(?i:CMB)",
    "cmd": r"(?i:CMD)",
    "str": r"Str|STR|Strength(?=:? ?[0-9])",
    "dex": r"Dex|DEX|Dexterity(?=:? ?[0-9])",
    "con": r"Con|CON|Constitution(?=:? ?[0-9])",
    "skills/feats": r"Skills and Feats",
    "bonus feats": r"Bonus Feats?",
    "feats": r"Feats?|FEATS",
    "skills": r"Skills|SKILLS",
    "melee": r"Melee|MELEE",
    "ranged": r"Ranged|RANGED",
    "full attack": r"Full At(?:tac)?k",
    "attack": r"Attacks?(?=:|\n| [^\n.;]{1,60}[+-][0-9]+ (?:melee|ranged))|Atk(?! Options)",
    "ac": r"Armou?r Class|(?<![Tt]ouch )(?<![Ff]ooted )(?<!FF )"
    r"(?:AC(?! Breakdown)|\bac(?=:? ?[0-9]))",
    "hp": r"(?<!Current )(?<!Temp )(?<![a-z])(?i:hp|hit points)(?=[:=\s]{0,3}[0-9])",
    "hit dice": r"Hit Dice|(?<![0-9] )HD(?=:? ?[0-9])",
    "fort": _save("fort|fortitude"),
    "ref": _save("ref|reflex"),
    "will": _save("will"),
    "senses": r"Senses",
    "immune": r"Immune|Immunities",
    "defenses": r"(?:DR|Damage Reduction)(?=:? ?[(0-9])|(?:SR|Spell Resistance)(?=:? ?[0-9])"
    r"|Resist(?:ances?)?(?=:?\s?(?:(?!and )[a-z-]|Acid|Cold|Elec|Fire|Sonic|\({3,4} to))"
    r"|Weakness(?:es)?|Vulnerabilities",
    "special attacks": r"Special Attacks?|Atk Options|(?<![A-Z])SA",
    "defensive abilities": r"Defensive Abilities",
    "qualities": r"Special Qualities|SQ",
    "gear": r"(?:Combat |Other )?Gear|Possessions|Equipment(?! Trick)|Treasure|Armou?r(?=:)",
    "description": r"Special Abilities|SPECIAL ABILITIES|Description|DESCRIPTION",
    "tactics": r"TACTICS|Tactics(?=\n| ?(?:Before|During) Combat)|(?:Before|During) Combat"
    r"|^Morale|Base Statistics",
    "spells": r"Spell-Like Abilities|Spells|Extracts Prepared|Psychic Magic",
    "statistics": r"(?i:statistics)",
    "ecology": r"(?i:ecology)|Environment|Organization",
    "end": r"Languages?|Racial Modifiers?|Abilities|Saves|\bSV|Challenge Rating|(?i:offense)"
    r"|DEFENSE",
}
_KEYS = list(_HEADINGS)
_HEADING = "(?:" + "|".join(f"({pattern})" for pattern in _HEADINGS.values()) + ")"
_COULD_START = r"(?=[A-Z]|cm[bd]|ac\b|hp|hit p|fort|ref|will|offe|stati|ecol)"
"""This spares most letters of the text from being tried against every heading."""
# Headings are often glued to their neighbours, and then only letter case tells them apart.
_PRINTED_HEADING = re.compile(
    _COULD_START + _HEADING + r"(?![a-z])(?:(?<![A-Z]{2})|(?![A-Z]{2}))[:=\s]{0,9}", re.M
)
_TYPED_HEADING = re.compile(rf"\b{_HEADING}(?![a-z])[:=\s]{{0,9}}", re.I | re.M)
find_heading = _PRINTED_HEADING.search

MODE = "(?i:fly|swim|climb|burrow|land|base)"
_FIGURE = re.compile(rf"[+-]|[0-9]|{MODE}(?: speed)? ?[0-9]")
_ATTACKS = ("melee", "ranged", "attack", "full attack")
LISTS = ("feats", "skills", "skills/feats", "ac", *_ATTACKS)
TRAITS = ("special attacks", "defensive abilities", "qualities")
GATHERED = (*TRAITS, "gear", "senses", "immune", "bonus feats", "defenses")
"""Lists that a block may have several of."""
_COMMON_WORDS = ("init", "space", "reach", "str", "dex", "con")
_IN_NAMES_OF_FEATS = ("melee", "ranged", "attack", "speed", "defenses", "spells")
_AN_ATTACK = re.compile(r"[^\n,;]{0,80}(?:[+-][0-9]|[0-9]d[0-9])")
_ASIDE = re.compile(r"\((?:[^()\n]|\n(?![A-Z\n])){0,200}\)")
_LONGEST_TACTICS = 3000


class Heading(NamedTuple):
    key: str
    start: int
    value: str
    starts_line: bool

    @property
    def has_figure(self) -> bool:
        return bool(_FIGURE.match(self.value))


def headings_in(text: str) -> list[Heading]:
    pattern = _PRINTED_HEADING if re.search("Speed|Spd|Init", text) else _TYPED_HEADING
    # What is in brackets belongs to the entry before it, unless a whole block is in brackets.
    masked = _ASIDE.sub(lambda aside: "(" * len(aside[0]), text)
    kept: list[re.Match[str]] = []
    for match in pattern.finditer(masked if re.search("(?i)speed|spd", masked) else text):
        if not (kept and _is_only_a_word(match, kept[-1], text)):
            kept.append(match)
    ends = [match.start() for match in kept[1:]] + [len(text)]
    return [
        Heading(
            _key(match),
            match.start(),
            text[_value_start(match) : end][:LONGEST_VALUE],
            text[match.start() - 1] == "\n",
        )
        for match, end in zip(kept, ends, strict=False)
    ]


def _key(heading: re.Match[str]) -> str:
    return _KEYS[(heading.lastindex or 0) - 1]


def _value_start(heading: re.Match[str]) -> int:
    """A defense keeps its label, as it does where 3.5 lists it among the qualities."""
    return heading.start() if _key(heading) == "defenses" else heading.end()


def _is_only_a_word(heading: re.Match[str], under: re.Match[str], text: str) -> bool:
    """Whether it belongs to the entry that it is in, like the Con of `bleed 1 Con, rend`."""
    key, entry, start = _key(heading), _key(under), heading.start()
    figure, starts_line = _FIGURE.match(text, heading.end()), text[start - 1] == "\n"
    if entry == "tactics":
        ends = starts_line or key == "statistics" or (figure and key in ("init", "str"))
        return not ends and _has_an_end(under, text)
    if key == "defenses" and entry in ("qualities", "gear", "spells"):
        return not starts_line
    if entry not in (*LISTS, *GATHERED):
        return False
    if key in _COMMON_WORDS:
        return not figure and (text[start - 1] == " " or text.startswith(",", heading.end()))
    if starts_line:
        return False
    word, before = heading[heading.lastindex or 0], text[max(0, start - 6) : start]
    after = text[start + len(word) : start + len(word) + 2]
    if entry in _ATTACKS and key in ("melee", "ranged"):
        # 3.5 puts the word after the bonus: `claw +6 melee (1d4)`.
        return bool(re.search(r"[+-][0-9]+\*? $", before) and re.match(r" [(t]|[,;\n]", after))
    if entry not in ("feats", "bonus feats", *TRAITS) or word.isupper() or figure:
        return False
    if key in _IN_NAMES_OF_FEATS and (before.endswith(", ") or start == under.end()):
        return not after.startswith(":") and not _AN_ATTACK.match(text, heading.end())
    # It ends a name, such as Crushing Offense, if nothing follows that could be its value.
    return bool(re.search("[A-Za-z] $", before) and re.match(r"[,;\n]|$", after))


def _has_an_end(tactics: re.Match[str], text: str) -> bool:
    """In a paste with no lines, nothing but the next section shows where the tactics stop."""
    rest = text[tactics.start() - 1 : tactics.end() + _LONGEST_TACTICS]
    return rest.startswith("\n") or "statistics" in rest.lower()

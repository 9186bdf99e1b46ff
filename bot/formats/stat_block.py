"""Stat blocks as creatures, with an account of what was and wasn't read."""

import re
from typing import NamedTuple

from bot.formats.creature_keys import build_creature, show_value
from bot.formats.fifth.block import read_fifth_blocks
from bot.formats.hero_lab import characters_in_portfolio, characters_in_xml, is_xml
from bot.formats.stat_armor import read_armor_and_speeds
from bot.formats.stat_combat import read_combat
from bot.formats.stat_headings import TRAITS
from bot.formats.stat_markup import without_asides
from bot.formats.stat_reach import read_reach, read_space
from bot.formats.stat_reading import Origin, StatBlock
from bot.formats.stat_tables import Fields
from bot.formats.stat_text import split_blocks
from bot.formats.stat_traits import read_aura_line, read_feats, read_senses, read_traits
from bot.rules.model.creature import Creature
from bot.rules.model.traits import Skill
from bot.rules.words import quoted

__all__ = ["Origin", "StatBlock", "read_portfolio", "read_stat_blocks"]


class _Figure(NamedTuple):
    key: str
    label: str
    without: str
    """What follows when it is not known."""


_FIGURES = {
    "cmb": _Figure("cmb", "CMB", "a check that needs it goes to the GM"),
    "cmd": _Figure("cmd", "CMD", "a check that needs it goes to the GM"),
    "init": _Figure("initiative_bonus", "Init", "using +0"),
    "str": _Figure("strength", "Str", "its load can't be worked out"),
    "dex": _Figure("dexterity", "Dex", "it has 1 attack of opportunity"),
}
_PATHFINDER = Origin(
    "Pathfinder or 3.5",
    ("cmb", "cmd", "touch_ac", "flat_ac", "fort", "ref", "will", "dr", "resist"),
)
_SCORES = ("str", "dex")
_NUMBER = re.compile(
    r"([+-]? ?[0-9]{1,9}(?:\.0+)?)(?![.,]?[0-9]|-$|[Ee][+-]?[0-9])(?: ?/ ?([+-]?[0-9]{1,3})\b)?"
)
_SKILL_NAMES = {str(skill): skill for skill in Skill} | {
    "tumble": Skill.ACROBATICS,
}


def read_stat_blocks(text: str) -> list[StatBlock]:
    """One block or several, a spreadsheet with a heading over each column, or Hero Lab's XML."""
    if not is_xml(text) and (fifth := read_fifth_blocks(text)):
        return fifth
    found = characters_in_xml(text) if is_xml(text) else split_blocks(text)
    return [_read(fields) for fields in found]


def read_portfolio(data: bytes) -> list[StatBlock]:
    """Every character in a Hero Lab portfolio."""
    return [_read(fields) for fields in characters_in_portfolio(data)]


def _read(fields: Fields) -> StatBlock:
    block = StatBlock(build_creature({"name": "Creature"}))
    fields = fields | {"traits": "; ".join(fields[key] for key in TRAITS if key in fields)}
    block.chosen += fields.get("chosen", "").splitlines()
    for read_part in (
        _read_name_and_size,
        read_armor_and_speeds,
        read_traits,
        read_space,
        read_reach,
        _read_figures,
        _read_skills,
        read_senses,
        read_feats,
        read_combat,
        read_aura_line,
    ):
        read_part(block, fields)
    if unread := fields.get("unread"):
        block.skipped.append(unread)
    block.origin = _PATHFINDER if _is_of_pathfinder(block.creature) else None
    return block


def _is_of_pathfinder(creature: Creature) -> bool:
    own = any(getattr(creature, figure) not in (None, (), {}) for figure in _PATHFINDER.figures)
    return own or any(w.bonuses[1:] or w.threat < 20 or w.multiplier > 2 for w in creature.weapons)


def _read_name_and_size(block: StatBlock, fields: Fields) -> None:
    block.take_name(fields.get("name", ""))
    block.take_size(fields.get("size", ""))


def _read_figures(block: StatBlock, fields: Fields) -> None:
    for heading, (key, label, without) in _FIGURES.items():
        printed = fields.get(heading, "")
        number = _NUMBER.match(printed)
        # A score with a sign is only its modifier. Of two scores, the second counts its magic.
        if number and heading in _SCORES:
            value = "" if printed.startswith(("+", "-")) else number[2] or number[1]
        else:
            value = number[1] if number else ""
        if number and block.take(key, value):
            shown = show_value(block.creature, key)
            block.read.append(f"{label} {shown}")
            if number[2]:
                block.chosen.append(f"{label}: took {shown} from {quoted(number[0])}")
        elif re.match(r"-+(?! ?[0-9])", printed):
            block.missing.append(f"{label}: printed as a dash, so {without}")
        else:
            block.note_missing(label, printed, without)


def _read_skills(block: StatBlock, fields: Fields) -> None:
    senses = re.search(r"(?i)\bperception[ :]{0,3}[+-]? ?[0-9]+", fields.get("senses", ""))
    listed = f"{fields.get('skills', '')}, {senses[0] if senses else ''}"
    printed = " ".join(without_asides(listed).lower().split())
    for name, skill in _SKILL_NAMES.items():
        if found := re.search(rf"\b{name}(?![a-z])[ :=]{{0,3}}([+-]? ?[0-9]+)?", printed):
            if found[1] and block.take("skills", f"{skill} {found[1]}"):
                origin = "" if name == skill else f" (from {name.title()})"
                block.read.append(f"{skill.title()} {block.creature.skills[skill]:+}{origin}")
            else:
                block.note_missing(name.title(), found[0], "it will be asked for")

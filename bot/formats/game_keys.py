"""The creature keys for the figures that only some games have."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from bot.formats.combat_keys import members_of
from bot.formats.defense_values import read_kinds
from bot.formats.dice import tidied
from bot.formats.values import is_none, read_text, read_whole
from bot.rules.combat.wounds import NONMAGICAL
from bot.rules.model.arms import Weapon
from bot.rules.model.creature import Creature
from bot.rules.model.dice import BLOWS
from bot.rules.model.sheet import ANY_WEAPON
from bot.rules.model.strike import DeathSaves
from bot.rules.model.traits import Ability
from bot.rules.refusal import Refusal
from bot.rules.words import counted, fold, pick, quoted

GAME_KEYS = {
    "saves": ["str +5, dex +1, con +4, int +0, wis +2, cha -1"],
    "multiattack": ["2", "3"],
    "resistant": ["+fire", "+poison", "+nonmagical"],
    "proficiency": ["2", "3", "4"],
    "spellcasting": ["+3", "+4", "+5"],
    "death_saves": ["1/0", "1/2"],
    "exhaustion": ["1", "2", "3"],
    "armor_strength": ["13", "15"],
    "focus": ["12", "14"],
}
"""Each with some values to suggest."""
WORDED_GAME_KEYS = ("saves", "multiattack", "death_saves")
"""A file has these as they are typed."""
_ABILITIES = {
    name: ability for ability in Ability for name in (ability.lower(), ability[:3].lower())
}
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4}
_MOST_ATTACKS = 12


def read_game_key(old: Mapping[str, Any], key: str, value: object) -> object:
    if is_none(value):
        return Creature.model_fields[key].get_default()
    if key == "resistant":
        return members_of(value, key, old[key], read_kinds_by_source)
    if key not in WORDED_GAME_KEYS:
        return read_whole(value, key.replace("_", " "))
    text = tidied(str(value) if isinstance(value, int) else read_text(value, key)).lower()
    if key == "saves":
        return old[key] | _saves(text)
    return _death_saves(text) if key == "death_saves" else _multiattack(text, old["weapons"])


def read_kinds_by_source(text: str) -> list[str]:
    """`nonmagical` alone is each kind of blow."""
    if not (mundane := re.fullmatch(r"(?i)non-? ?magical ?(.*)", text)):
        return read_kinds(text)
    bare = fold(mundane[1]) in ("", "attacks", "weapons")
    return [f"{NONMAGICAL} {kind}" for kind in (BLOWS if bare else read_kinds(mundane[1]))]


def _saves(text: str) -> dict[Ability, int]:
    entry = r"([a-z]+)[ :=]*([+-]? ?[0-9]{1,3})[ ,;/]*"
    if not re.fullmatch(f"(?:{entry})+", text):
        raise Refusal(f"I can't read {quoted(text)} as saves. Write them like dex +5, wis -1.")
    pairs = re.findall(entry, text)
    return {pick(name, _ABILITIES, "ability"): read_whole(bonus, "save") for name, bonus in pairs}


def _death_saves(text: str) -> DeathSaves:
    if not (both := re.fullmatch(r"([0-3])[ /,]+([0-3])", text)):
        raise Refusal("Write death saves as successes and then failures, from 0 to 3: 1/2.")
    return DeathSaves(int(both[1]), int(both[2]))


def _multiattack(text: str, weapons: Sequence[Weapon]) -> list[list[str]]:
    """`2`, `bite, 2 claws`, `2 longsword or 2 longbow`."""
    named = {ANY_WEAPON: ANY_WEAPON, "attack": ANY_WEAPON} | {w.name: w.name for w in weapons}
    stems = {fold(name).removesuffix("s"): weapon for name, weapon in named.items()}
    routines = []
    for choice in re.split(r",? or ", text):
        routine = list[str]()
        for part in filter(None, map(str.strip, re.split(r"[,;]| and ", choice))):
            first, _, rest = part.partition(" ")
            count = int(first) if re.fullmatch("[0-9]{1,3}", first) else _COUNTS.get(first)
            name = part if count is None else rest or ANY_WEAPON
            weapon = stems.get(fold(name).removesuffix("s")) or pick(name, named, "weapon of its")
            routine += [weapon] * (1 if count is None else count)
        if not 1 <= len(routine) <= _MOST_ATTACKS:
            raise Refusal(f"A Multiattack is 1 to {_MOST_ATTACKS} attacks: 2, or bite, 2 claws.")
        routines.append(routine)
    return routines


def multiattack_text(routines: Iterable[Sequence[str]]) -> str:
    runs = (((name, len(list(same))) for name, same in groupby(routine)) for routine in routines)
    return " or ".join(", ".join(_attacks_text(*each) for each in run) for run in runs)


def _attacks_text(name: str, count: int) -> str:
    return counted(count, "attack") if name == ANY_WEAPON else f"{count} {name}"


def show_game_key(creature: Creature, key: str) -> str:
    value = getattr(creature, key)
    if value == Creature.model_fields[key].get_default():
        return "none"
    match key:
        case "saves":
            return ", ".join(f"{name[:3].lower()} {bonus:+}" for name, bonus in value.items())
        case "multiattack":
            return multiattack_text(value)
        case "death_saves":
            return "{}/{}".format(*value)
        case "resistant":
            return ", ".join(value)
    return str(value)

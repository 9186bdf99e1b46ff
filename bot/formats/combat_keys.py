"""The creature keys for hit points, defenses and weapons."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from bot.formats.defense_values import (
    entries,
    read_kind,
    read_kinds,
    read_reduction,
    read_resistance,
    reduction_text,
)
from bot.formats.defenses import read_combat_lines
from bot.formats.dice import tidied
from bot.formats.values import (
    is_none,
    read_flag,
    read_items,
    read_text,
    read_whole,
    shown,
    within_limits,
)
from bot.formats.weapons import read_weapons
from bot.formats.weapons_text import weapons_text
from bot.rules.combat.wounds import CRITICAL_HITS, WEAPON_DAMAGE
from bot.rules.model.arms import Weapon
from bot.rules.model.creature import Creature
from bot.rules.model.dice import BLOWS, ENERGIES, PRECISION
from bot.rules.model.sheet import MOST_HP
from bot.rules.refusal import Refusal
from bot.rules.words import close_names, fold, pick

# They are applied in this order.
COMBAT_KEYS = (
    *("max_hp", "hp", "wounds", "temp_hp", "nonlethal", "constitution", "hit_dice", "unapplied"),
    *("ac", "touch_ac", "flat_ac", "fort", "ref", "will", "weapons", "in_hand", "sneak_attack"),
    *("dr", "resist", "immune", "vulnerable", "auto"),
)
COMBAT_ALIASES = {
    alias: key
    for key, aliases in {
        "hp": "hit points",
        "max_hp": "max hit points, hp max",
        "temp_hp": "temporary hp",
        "constitution": "con",
        "hit_dice": "level, hd",
        "ac": "armor class",
        "touch_ac": "touch",
        "flat_ac": "flat-footed ac",
        "fort": "fortitude",
        "ref": "reflex",
        "weapons": "weapon",
        "in_hand": "wielding",
        "dr": "damage reduction",
        "resist": "resistance, resistances",
        "immune": "immunity, immunities",
        "vulnerable": "vulnerability, weaknesses",
    }.items()
    for alias in aliases.split(", ")
}
_SAVES = ("fort", "ref", "will")
_LONGEST_LIST = 3000
_LONGEST_SUGGESTION = 100
_EXAMPLES = {
    "weapons": ["longsword +7/+2 (1d8+4/19-20) or longbow +5 (1d8/x3)", "2 claws +5 (1d4+2)"],
    "sneak_attack": ["1d6", "2d6", "3d6"],
    "dr": ["5/magic", "5/bludgeoning", "10/cold iron and good", "2/-"],
    "resist": [f"+{kind} 10" for kind in ENERGIES],
    "immune": [f"+{kind}" for kind in (*ENERGIES, CRITICAL_HITS, PRECISION, WEAPON_DAMAGE)],
    "vulnerable": [f"+{kind}" for kind in (*ENERGIES, *BLOWS)],
    "auto": ["yes", "no"],
}


def combat_changes(old: Mapping[str, Any], key: str, value: object) -> dict[str, object]:
    """The fields that setting one of `COMBAT_KEYS` changes."""
    if key == "hp":
        return _hit_points(old, value)
    if key == "weapons":
        return _armed(old, _weapons(value, old[key]), 0)
    if key == "in_hand":
        return _armed(old, old["weapons"], 0 if is_none(value) else _index(value, old["weapons"]))
    if is_none(value):
        return {key: Creature.model_fields[key].get_default()}
    typed = tidied(value) if isinstance(value, str) else ""
    match key:
        case "ac" if re.match("-?[0-9]+[ ,(]", typed):
            return _as_printed(old, key, typed, "15, touch 12, flat-footed 13")
        case "constitution" if typed in ("-", "--"):
            return {key: 0}
        case "sneak_attack" if "d" in typed.lower():
            if not (dice := re.fullmatch(r"\+? ?([0-9]{0,3}) ?d6", typed.lower())):
                raise Refusal(f"Sneak attack is a number of d6s, like 2d6, not {shown(value)}.")
            return {key: int(dice[1] or 1)}
        case "auto":
            return {key: read_flag(value, key)}
        case "dr":
            listed = str(value) if isinstance(value, int) else value
            return {key: members_of(listed, key, old[key], lambda text: [read_reduction(text)])}
        case "resist":
            return {key: _resistances(value, old[key])}
        case "immune" | "vulnerable":
            return {key: members_of(value, key, old[key], read_kinds)}
        case "unapplied":
            return {key: members_of(value, key, old[key], lambda text: [text])}
    return {key: read_whole(value, key.replace("_", " "))}


def _as_printed(old: Mapping[str, Any], key: str, text: str, example: str) -> dict[str, object]:
    fields, unread = read_combat_lines({key: text})
    notes = fields.get("unapplied", ())
    if unread or any(re.fullmatch(r"(?:AC )?[0-9/ ]*", note) for note in notes):
        raise Refusal(f"I can't read {shown(text)} as {key}. Write it like {example}.")
    return fields | {"unapplied": tuple(dict.fromkeys((*old["unapplied"], *notes)))}


def _hit_points(old: Mapping[str, Any], value: object) -> dict[str, object]:
    """`12`, or `12/20` with its maximum."""
    if is_none(value):
        return {"max_hp": None, "wounds": 0}
    most, typed = old["max_hp"], tidied(value) if isinstance(value, str) else ""
    if typed.startswith("+"):
        raise Refusal("Give its hit points as they now are, like 12. To heal it, use /hp.")
    if re.match(r"[0-9]+ ?[(;]", typed):
        return _as_printed(old, "hp", typed, "12, or 12/20 with its maximum") | {"wounds": 0}
    if both := re.fullmatch(r"(.+?) ?(?:/| of ) ?(.+)", typed):
        value, most = both[1], read_whole(both[2], "max hp")
    hp = read_whole(typed.lower().removesuffix("hp") if typed and not both else value, "hp")
    most = hp if most is None else most
    if not 1 <= most <= MOST_HP or hp < -MOST_HP:
        raise Refusal(f"Hit points run from 1 to {MOST_HP:,}. For one who is down, write -2/20.")
    if hp > most:
        raise Refusal(f"That is more than its max hp of {most}. To set both, write {hp}/{hp}.")
    return {"max_hp": most, "wounds": most - hp}


def _texts(value: object, what: str) -> list[str]:
    if isinstance(value, str):
        if len(value) > _LONGEST_LIST:
            raise Refusal(f"Write {what} in at most {_LONGEST_LIST:,} characters.")
        return list(entries(value))
    items = (tidied(read_text(item, f"entry of {what}")) for item in read_items(value, what))
    return list(filter(None, items))


def members_of(
    value: object, what: str, old: Iterable[Any], read: Callable[[str], list[Any]]
) -> tuple[Any, ...]:
    """A list that replaces the old one, or changes it if it starts with a + or a -."""
    texts = _texts(value, what)
    # In a file's list, a sign is part of the words.
    changes = isinstance(value, str) and tidied(value).startswith(("+", "-"))
    members = list(old) if changes else []
    for text in texts:
        for member in read(text.lstrip("+- ") or text if changes else text):
            members = [other for other in members if other != member]
            members += [] if changes and text.startswith("-") else [member]
    return tuple(members)


def _resistances(value: object, old: Mapping[str, int]) -> dict[str, int]:
    if isinstance(value, Mapping):
        return {read_kind(kind): read_whole(n, "resistance") for kind, n in value.items()}
    texts = _texts(value, "resist")
    resist = dict(old) if texts and texts[0].startswith(("+", "-")) else {}
    for text in texts:
        if text.startswith("-"):
            resist.pop(read_kind(text.strip("- 0123456789")), None)
        else:
            resist |= read_resistance(text.lstrip("+ "))
    return resist


def _weapons(value: object, old: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """`+sling +3 (1d4)` adds one as a choice of its own, and `-sling` takes it away."""
    if not isinstance(value, str):
        value = ", ".join(_texts(value, "weapons")) or "none"
    if is_none(value):
        return ()
    typed = tidied(value)
    if re.match(r"\+(?![0-9]+ )", typed):
        added = typed[1:].strip()
        return read_weapons(f"{weapons_text(old)} or {added}" if old else added)
    if typed.startswith("-"):
        gone = _index(typed[1:], old)
        left = old[:gone] + old[gone + 1 :]
        # Reading them again closes any gap in the routines.
        return read_weapons(weapons_text(left)) if left else ()
    return read_weapons(value)


def _index(value: object, weapons: tuple[Weapon, ...]) -> int:
    """Which weapon, by its name or its place in the list."""
    if not weapons:
        raise Refusal("It has no weapons. Give it some first, with the key weapons.")
    names = [weapon.name for weapon in weapons]
    places = {name: names.index(name) for name in names}
    if isinstance(value, str) and not value.strip().isdigit():
        close = [name for name in close_names(value, places) if fold(value) in fold(name)]
        return places[close[0]] if len(close) == 1 else pick(value, places, "weapon")
    if not 1 <= (place := read_whole(value, "weapon in hand")) <= len(weapons):
        raise Refusal(f"Give a weapon's name, or its place in the list, from 1 to {len(weapons)}.")
    return place - 1


def _armed(old: Mapping[str, Any], weapons: tuple[Weapon, ...], index: int) -> dict[str, object]:
    # A reach that came with a weapon goes with it.
    by_hand = not any(weapon.reach for weapon in old["weapons"]) or weapons is old["weapons"]
    reach = {key: by_hand and old[key] for key in ("reach_weapon", "close_weapon")}
    # So does a reach in feet, which leaves the shortest one behind.
    shortest = min((old["reach"], *old["inner_reaches"]))
    reach |= {"reach": shortest, "inner_reaches": ()}
    with within_limits():
        armed = Creature.model_validate({"name": "any", "weapons": weapons} | reach).wielding(index)
    return {key: getattr(armed, key) for key in ("weapons", "in_hand", "only_shoots", *reach)}


def _in_hand(creature: Creature) -> str | int:
    """Its name, unless an earlier weapon has the same one."""
    name = creature.weapons[creature.in_hand].name
    first = _index(name, creature.weapons) == creature.in_hand
    return name if first else creature.in_hand + 1


def combat_keys_of(creature: Creature) -> dict[str, object]:
    """Those of `COMBAT_KEYS` that a scene file needs for this creature."""
    keys: dict[str, object] = {}
    for key in COMBAT_KEYS:
        value = getattr(creature, key)
        if value != (None if key == "hp" else Creature.model_fields[key].get_default()):
            keys[key] = list(value) if isinstance(value, tuple) else value
    if creature.max_hp is not None:
        keys.pop("wounds" if creature.wounds else "max_hp")
    keys |= {key: show_combat_value(creature, key) for key in ("weapons", "dr") if key in keys}
    if keys.pop("in_hand", None) and creature.weapon:
        keys["in_hand"] = _in_hand(creature)
    return keys


def show_combat_value(creature: Creature, key: str) -> str:
    if key == "in_hand":
        return creature.weapon.name if creature.weapon else "none"
    if (value := getattr(creature, key)) in (None, (), {}):
        return "none"
    match key:
        case "hp":
            return f"{value}/{creature.max_hp}"
        case "auto":
            return "yes" if value else "no"
        case "sneak_attack":
            return f"{value}d6" if value else "none"
        case "weapons":
            return weapons_text(value)
        case "dr":
            return ", ".join(map(reduction_text, value))
        case "resist":
            return ", ".join(f"{kind} {points}" for kind, points in value.items())
        case "immune" | "vulnerable" | "unapplied":
            return ", ".join(value)
    return f"{value:+}" if key in _SAVES else str(value)


def suggest_combat_values(creature: Creature, key: str) -> list[str]:
    """The present value comes first, unless Discord would cut it short."""
    values = [show_combat_value(creature, key)]
    if key == "in_hand":
        values += (weapon.name for weapon in creature.weapons)
    else:
        values += [*_EXAMPLES.get(key, ()), "none"]
    return [value for value in dict.fromkeys(values) if len(value) <= _LONGEST_SUGGESTION]

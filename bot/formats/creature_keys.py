"""A creature as the keys of a scene file, which `/creature add` and `edit` use too."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from bot.formats.auras import EXAMPLE_AURA, aura_text, read_auras
from bot.formats.combat_keys import (
    COMBAT_ALIASES,
    COMBAT_KEYS,
    combat_changes,
    combat_keys_of,
    show_combat_value,
    suggest_combat_values,
)
from bot.formats.creature_values import (
    read_bonuses,
    read_condition,
    read_figures,
    read_light,
    read_members,
    read_side,
    read_size,
    read_squeezed,
    show_bonus,
    show_skills,
)
from bot.formats.enchantments import effect_from_keys, keys_of_effect
from bot.formats.game_keys import GAME_KEYS, WORDED_GAME_KEYS, read_game_key, show_game_key
from bot.formats.values import (
    is_none,
    read_flag,
    read_items,
    read_number,
    read_text,
    read_whole,
    within_limits,
)
from bot.rules.combat.enchanting import enchanted
from bot.rules.games.game import Game
from bot.rules.games.stored import PLAYED
from bot.rules.games.two_actions import TWO_ACTIONS
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import MOST_ENCHANTMENTS, Enchantment
from bot.rules.model.grid import read_square
from bot.rules.model.sheet import (
    FAR_SENSES,
    FOES,
    LIGHT_FEET,
    MAX_CONDITIONS,
    NEUTRAL,
    PARTY,
    SPECIAL_SIGHT,
)
from bot.rules.model.traits import (
    SIZES,
    Armor,
    Condition,
    Feat,
    Load,
    Maneuverability,
    Race,
    Size,
    Skill,
)
from bot.rules.model.turn import Turn
from bot.rules.refusal import Refusal
from bot.rules.words import fold, pick, pick_from

_FEET = (
    "speed",
    "reach",
    "swim",
    "climb",
    "fly",
    "burrow",
    "height",
    "darkvision",
    "light",
    *FAR_SENSES,
)
_MODIFIERS = ("cmb", "initiative_bonus")
_FLAGS = (
    *("reach_weapon", "close_weapon", "quadruped", "hidden", "underground", "clinging"),
    *("swarm", "unflankable", "untrippable", "low_light", *SPECIAL_SIGHT),
)
_CHOICES: dict[str, type[StrEnum]] = {
    "maneuver": Maneuverability,
    "race": Race,
    "armor": Armor,
    "load": Load,
}
_SKILLS = {
    "acrobatics": Skill.ACROBATICS,
    "athletics": Skill.ATHLETICS,
    "escape artist": Skill.ESCAPE_ARTIST,
    "disable device": Skill.DISABLE_DEVICE,
    "perception": Skill.PERCEPTION,
    "stealth": Skill.STEALTH,
    "climb skill": Skill.CLIMB,
    "swim skill": Skill.SWIM,
    "fly skill": Skill.FLY,
}
_ALWAYS_WRITTEN = ("name", "at", "side", "size", "speed", "reach")

# Keys are applied in this order, so size, race, carried and weapons come before what they reset.
EDIT_KEYS = [
    *("name", "side", "size", "race", "speed", "reach", "space", "conditions", "feats", "skills"),
    *COMBAT_KEYS,
    *GAME_KEYS,
    *("bonuses", "cmb", "cmd", "initiative", "initiative_bonus", "attacks", "armor", "carried"),
    *("load", "strength", "dexterity", "swim", "climb", "fly", "burrow", "maneuver", "height"),
    *("darkvision", *FAR_SENSES, "light", "auras", "note"),
    *_SKILLS,
    *_FLAGS,
    *("timers", "squeezed", "at"),
]
_ALIASES = {
    "armour": "armor",
    "aura": "auras",
    "bonus": "bonuses",
    "condition": "conditions",
    "dex": "dexterity",
    "feat": "feats",
    "maneuverability": "maneuver",
    "skill": "skills",
    "str": "strength",
    "thieves tools": "disable device",
    "extra attack": "multiattack",
    "saving throws": "saves",
}
_KEYS = {key: key for key in (*EDIT_KEYS, "portrait")} | _ALIASES | COMBAT_ALIASES
_WORDS = "other_conditions"
"""In a file, conditions that the rules do not know are apart, so that a slip is still caught."""


def canonical_key(text: str) -> str:
    """The key that `text` names, spelt as in `EDIT_KEYS`."""
    return pick(text, _KEYS, "creature key")


def keys_for(game: Game) -> list[str]:
    """Those of the `EDIT_KEYS` that a game reads."""
    foreign = {name for other in PLAYED for name in other.figures}.difference(game.figures)
    foreign |= {key for key, skill in _SKILLS.items() if skill not in game.skills}
    return [key for key in EDIT_KEYS if key not in foreign]


def build_creature(keys: Mapping[str, object], game: Game = TWO_ACTIONS) -> Creature:
    """A creature from scene-file keys, as parsed values or typed text. None is left out."""
    given: dict[str, object] = {}
    words, effects = set[str](), list[Enchantment]()
    for text, value in keys.items():
        if fold(text) == "effects":
            effects += map(effect_from_keys, read_items(value, "effects")[:MOST_ENCHANTMENTS])
            continue
        if fold(text) == fold(_WORDS):
            items = read_items(value, "conditions")[:MAX_CONDITIONS]
            words.update(read_condition(read_text(item, "condition")) for item in items)
            continue
        if (key := canonical_key(text)) in given:
            raise Refusal(f"The key {key} is given twice. Keep one.")
        if value is not None:
            given[key] = value
    if "name" not in given:
        raise Refusal("A creature needs a name.")
    fields = dict(Creature.model_validate({"name": "new", "turn": Turn.fresh(game)}))
    for key in _KEYS:
        if key == "timers":
            fields["conditions"] = tuple(sorted({*fields["conditions"], *words}))
        if key in given:
            fields |= _changes(fields, key, given[key])
            if key == "race" and "size" in given:
                # A size that is given outranks the one that comes with a race.
                fields |= _changes(fields, "size", given["size"])
    if not effects:
        return _checked(fields)
    # A squeezed shape is of the size that its effects give it.
    changed = enchanted(_checked(fields | {"squeezed": None}), effects)
    return _checked(dict(changed) | {"squeezed": fields["squeezed"]})


def edit_creature(creature: Creature, key: str, value: str) -> Creature:
    """The creature with one key set from typed text, and with what follows from that."""
    if (key := canonical_key(key)) == "portrait":
        if is_none(value):
            return creature.but(portrait=None)
        raise Refusal("A portrait is a picture. Upload one in portrait, or remove it with none.")
    if not value.strip():
        raise Refusal(f"Give a value for {key}, or none to clear it.")
    fields = {field: getattr(creature, field) for field in Creature.model_fields}
    return _checked(fields | _changes(fields, key, value))


def _checked(fields: dict[str, Any]) -> Creature:
    with within_limits():
        creature = Creature.model_validate(fields)
    if squeezed := creature.squeezed:
        across = creature.across
        if across == 1:
            raise Refusal("Only a creature wider than one square has a squeezed shape. Clear it.")
        if not 1 <= min(squeezed) < max(squeezed) == across:
            raise Refusal(
                f"A squeezed creature keeps its length and narrows, like {across - 1}x{across}."
            )
    return creature


def _changes(old: Mapping[str, Any], key: str, value: object) -> dict[str, object]:
    """The fields that setting a key changes."""
    if key == "resist" and key not in old["turn"].game.figures and isinstance(value, str):
        key = "resistant"
    if key in COMBAT_KEYS:
        return combat_changes(old, key, value)
    if key in GAME_KEYS:
        return {key: read_game_key(old, key, value)}
    if key in _SKILLS:
        return _changes(old, "skills", {_SKILLS[key]: value})
    match key:
        case "size":
            return _resized(old, *read_size(value))
        case "space":
            space = SIZES[old["size"]].space if is_none(value) else read_number(value, key)
            return {key: space, "squeezed": None}
        case "race":
            race = None if is_none(value) else pick_from(read_text(value, key), Race, key)
            return _of_race(old, race)
        case "carried":
            if is_none(value):
                return {key: None}
            return {key: read_number(value, "weight carried"), "load": None}
        case "conditions":
            conditions = read_members(value, Condition, "condition", old[key])
            timers = {name: left for name, left in old["timers"].items() if name in conditions}
            return {key: conditions, "timers": timers}
        case "light":
            return {key: read_light(value)}
        case "auras":
            return {key: () if is_none(value) else read_auras(read_text(value, key))}
        case "note":
            return {key: "" if is_none(value) else read_text(value, key)}
        case "timers":
            timers = read_figures(value, (*Condition, *old["conditions"]), "condition", old[key])
            return {key: timers, "conditions": tuple(sorted({*old["conditions"], *timers}))}
        case "feats":
            return {key: read_members(value, Feat, "feat", old[key])}
        case "skills":
            return {key: read_figures(value, Skill, "skill", old[key])}
        case "bonuses":
            return {key: read_bonuses(value, old[key])}
    return {key: _simple(key, value)}


def _simple(key: str, value: object) -> object:
    what = key.replace("_", " ")
    if key == "at":
        return read_square(read_text(value, "square"))
    if key in ("name", "portrait"):
        return read_text(value, key)
    if key == "side":
        return read_side(value)
    if key in _FLAGS:
        return read_flag(value, key)
    if is_none(value):
        return 0 if key in _FEET else Creature.model_fields[key].default
    if key in _CHOICES:
        return pick_from(read_text(value, what), _CHOICES[key], what)
    return read_squeezed(value) if key == "squeezed" else read_whole(value, what)


def _shape(game: Game, size: Size, reach: int) -> str | None:
    """Whether this is the usual reach of a tall or a long creature of this size."""
    return next(
        (shape for shape in ("tall", "long") if game.moving.usual_reach(size, shape) == reach), None
    )


def _resized(old: Mapping[str, Any], size: Size, shape: str | None) -> dict[str, object]:
    changes: dict[str, object] = {"size": size, "squeezed": None}
    if old["space"] == SIZES[old["size"]].space:
        changes["space"] = SIZES[size].space
    game = old["turn"].game
    if shape := shape or _shape(game, old["size"], old["reach"]):
        changes["reach"] = game.moving.usual_reach(size, shape)
    return changes


def _racial_size(race: Race | None) -> Size:
    return Size.SMALL if race in (Race.GNOME, Race.HALFLING) else Size.MEDIUM


def _of_race(old: Mapping[str, Any], race: Race | None) -> dict[str, object]:
    """Speed and size follow the race, where they were the usual ones for the old race."""
    changes: dict[str, object] = {"race": race}
    speed_of_a = old["turn"].game.moving.racial_speed
    if old["speed"] == speed_of_a(old["race"]):
        changes["speed"] = speed_of_a(race)
    if old["size"] == _racial_size(old["race"]) != _racial_size(race):
        changes |= _resized(old, _racial_size(race), None)
    return changes


def keys_of(creature: Creature) -> dict[str, object]:
    """The scene-file keys from which `build_creature` makes this creature again."""
    if creature.enchantments:
        effects = [keys_of_effect(effect) for effect in creature.enchantments]
        return keys_of(creature.unenchanted()) | {"effects": effects}
    usual = Creature.model_validate({"name": creature.name, "size": creature.size})
    # As the keys are read: the weapons, with the first in hand, and then which is.
    usual = usual.but(weapons=creature.weapons).wielding()
    usual = usual.wielding(creature.in_hand if creature.weapon else 0)
    fields = creature.model_dump(mode="json") | {
        "at": str(creature.at),
        "space": int(creature.space) if creature.space % 1 == 0 else creature.space,
        "squeezed": show_value(creature, "squeezed"),
        "auras": show_value(creature, "auras"),
        **{key: show_game_key(creature, key) for key in WORDED_GAME_KEYS},
        "bonuses": [bonus.model_dump(exclude_none=True) for bonus in creature.bonuses],
    }
    plain = (key for key in _KEYS if key in fields and key not in COMBAT_KEYS)
    unusual = [key for key in plain if getattr(creature, key) != getattr(usual, key)]
    keys = {key: fields[key] for key in (*_ALWAYS_WRITTEN, *unusual)} | combat_keys_of(creature)
    if words := [
        condition for condition in creature.conditions if not isinstance(condition, Condition)
    ]:
        keys |= {
            "conditions": [str(c) for c in creature.conditions if c not in words],
            _WORDS: words,
        }
    return keys


def show_value(creature: Creature, key: str) -> str:
    """The value of a key, as it would be typed."""
    if (key := canonical_key(key)) in _SKILLS:
        bonus = creature.skills.get(_SKILLS[key])
        return "none" if bonus is None else f"{bonus:+}"
    if key in COMBAT_KEYS:
        return show_combat_value(creature, key)
    if key in GAME_KEYS:
        return show_game_key(creature, key)
    value = getattr(creature, key)
    if key in _FLAGS:
        return "yes" if value else "no"
    if value in (None, "", (), {}):
        return "none"
    match key:
        case "portrait":
            return "a picture"
        case "size" if _shape(creature.turn.game, value, creature.reach) == "long":
            return f"{value} (long)"
        case "carried":
            return f"{value:.10g} lb"
        case "feats" | "conditions":
            return ", ".join(value)
        case "skills":
            return show_skills(value)
        case "timers":
            return ", ".join(f"{name} {left}" for name, left in value.items())
        case "bonuses":
            return ", ".join(map(show_bonus, value))
        case "auras":
            return ", ".join(map(aura_text, value))
        case "squeezed":
            return "{}x{}".format(*value)
    if key in (*_FEET, "space"):
        return f"{value:g} ft"
    return f"{value:+}" if key in _MODIFIERS else str(value)


def suggest_values(creature: Creature, key: str) -> list[str]:
    """Values for autocomplete to offer, the present one first."""
    if (key := canonical_key(key)) == "portrait":
        return ["none"]
    if key in COMBAT_KEYS:
        return suggest_combat_values(creature, key)
    return list(dict.fromkeys([show_value(creature, key), *_likely(creature, key)]))


def _likely(creature: Creature, key: str) -> list[str]:
    if key in _FLAGS:
        return ["yes", "no"]
    if key in GAME_KEYS:
        return [*GAME_KEYS[key], "none"]
    if key in _CHOICES:
        return [*map(str, _CHOICES[key]), *(["none"] if key in ("race", "load") else [])]
    match key:
        case "name" | "at":
            return []
        case "side":
            return [PARTY, FOES, NEUTRAL]
        case "size":
            reach = creature.turn.game.moving.usual_reach
            big = [size for size in Size if reach(size, "long") != reach(size, "tall")]
            small = [str(size) for size in Size if size not in big]
            return small + [f"{size} ({shape})" for size in big for shape in ("tall", "long")]
        case "feats" | "conditions":
            held = getattr(creature, key)
            known = creature.turn.game.feats if key == "feats" else creature.turn.game.conditions
            others = (name for name in sorted(known) if name not in held)
            return [*(f"-{name}" for name in held), *(f"+{name}" for name in others), "none"]
        case "bonuses":
            ends = [f"{bonus.name} none" for bonus in creature.bonuses]
            return [*ends, "haste +30 for 3 rounds", "longstrider +10", "none"]
        case "light":
            return [*LIGHT_FEET, "none"]
        case "auras":
            return [EXAMPLE_AURA, "none"]
        case "skills":
            return ["acrobatics +7, climb +3", "none"]
        case "space":
            return [f"{feet:g} ft" for feet in dict.fromkeys(r.space for r in SIZES.values())]
        case "reach" | "height":
            return [f"{feet} ft" for feet in (0, 5, 10, 15, 20, 30)]
    return [f"{feet} ft" for feet in (0, 15, 20, 30, 40, 50, 60)] if key in _FEET else ["none"]

"""The scene file: a whole scene as TOML that a person can read and write."""

import base64
import re
import tomllib
from collections.abc import Mapping
from typing import Any, get_args

import tomli_w

from bot.formats.album import Album
from bot.formats.area_keys import KEYS_OF_5, keys_of_area, needs_format_4, on_the_map
from bot.formats.board_keys import keys_of_board
from bot.formats.combat_keys import COMBAT_KEYS
from bot.formats.creature_keys import build_creature, keys_of
from bot.formats.enchantments import keys_of_effect, with_makers
from bot.formats.fight_keys import keys_of_fight, read_fight
from bot.formats.imported import Imported, scene_name
from bot.formats.memory_keys import keys_of_memory, keys_of_remembered_areas
from bot.formats.picture_limits import (
    PORTRAIT_SIDE,
)
from bot.formats.riders import in_their_holds, on_foot, seated
from bot.formats.storey_keys import (
    LAYER_KEYS,
    keys_of_stairs,
    keys_of_storeys,
    read_layers,
    storey_named,
    storey_tables,
    with_stairs,
    with_storeys,
    with_storeys_filled,
    with_what_lies_on_it,
)
from bot.formats.text import decode, straightened
from bot.formats.values import (
    is_none,
    located,
    read_flag,
    read_items,
    read_table,
    read_text,
    read_whole,
    within_limits,
)
from bot.rules.model.board import ROCK, Board
from bot.rules.model.creature import Creature
from bot.rules.model.ruleset import RULESETS, Ruleset
from bot.rules.model.scene import MAX_CREATURES, Scene, grounded
from bot.rules.model.sheet import FAR_SENSES, SPECIAL_SIGHT
from bot.rules.model.traits import Condition, Feat, Skill
from bot.rules.refusal import Refusal
from bot.rules.turns.progress import Progress
from bot.rules.words import fold, pick, quoted

FORMAT = 5
"""The newest that can be read. A scene is written in the oldest format that holds it."""
MOST_IN_A_FILE = 2 * MAX_CREATURES
"""Hidden creatures do not count against a player, so a fight can hold more than the limit."""
_PLACING = ("anywhere", "riding", "holder", "storey")
_MODES = ("sight", "exploring", "explored", "open_figures")
_KEYS_OF_2 = {
    *("sight", "exploring", "floors", "light", "lamps", "notes"),
    *("locked_doors", "known_locked_doors", "portcullises", "open_portcullises"),
}
_CREATURE_KEYS_OF_2 = {"note", "other_conditions", "light", "riding"}
_CREATURE_KEYS_OF_4 = {*COMBAT_KEYS, *FAR_SENSES, *SPECIAL_SIGHT, "auras", "effects", "holder"}
_TRAITS_OF_4 = {
    *(Feat.EVASION, Feat.IMPROVED_EVASION, Feat.POINT_BLANK_SHOT, Feat.PRECISE_SHOT),
    Feat.WEAPON_FINESSE,
    *(Condition.COWERING, Condition.DAZZLED, Condition.DISABLED, Condition.FRIGHTENED),
    *(Condition.SHAKEN, Condition.SICKENED, Condition.STABLE),
    *(Condition.ASLEEP, Condition.CONFUSED, Condition.FASCINATED, Condition.GLITTERING),
    *(Feat.IMPROVED_BULL_RUSH, Feat.IMPROVED_DRAG, Feat.IMPROVED_GRAPPLE, Feat.IMPROVED_TRIP),
    *(Condition.CARRIED, Condition.CARRYING, Condition.SWALLOWED),
    *(Condition.OUTLINED, Condition.PANICKED, Condition.PETRIFIED),
}
_SKILLS_OF_5 = {Skill.PERCEPTION, Skill.STEALTH}
_TABLE_DICE = {"bot": False, "table": True}

_KEYS = (
    *("format", "name", "rules", "house_rules", "dice", *_MODES, *LAYER_KEYS),
    *("creatures", "march", "storeys", "stairs", "fight", "pictures"),
)
_MAX_TEXT = 4 * 2**20
"""Characters apart from pictures: more than the export of the busiest possible board."""
_MAX_DOTS = 400
"""Lone dots in a line. The TOML parser's memory grows as the square of a dotted key's length."""


def read_scene(data: bytes) -> Imported:
    return read_scene_text(decode(data))


def read_scene_text(text: str) -> Imported:
    return _imported(_parsed(text))


def scene_from_table(table: Mapping[str, object]) -> Scene:
    """The scene in a file that has already been parsed."""
    return _imported(table).scene


def _parsed(text: str) -> dict[str, Any]:
    bare = re.sub(r"[A-Za-z0-9+/]{70,}", "", text)
    if len(bare) > _MAX_TEXT:
        raise Refusal("That is far more text than any scene holds. Check that it is a scene file.")
    for number, line in enumerate(bare.split("\n"), 1):
        if len(line) > _MAX_DOTS and len(re.findall(r"(?<!\.)\.(?!\.)", line)) > _MAX_DOTS:
            raise Refusal(f"Line {number} is too long for a scene file. Split it up.")
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            # Only now, since curly quotes in a name are meant.
            return tomllib.loads(straightened(text))
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        line_number = re.match("line ([0-9]+)", place)
        lines = text.split("\n")
        line = lines[int(line_number[1]) - 1] if line_number else ""
        where = f"line {line_number[1]}, {quoted(line)}" if line_number else "its end"
        raise Refusal(
            f"I can't read the scene file at {where}: {cause[:1].lower()}{cause[1:80]}. "
            'It is TOML, with lines like size = "12x10".'
        ) from None
    except (ValueError, RecursionError):
        raise Refusal(
            "The scene file has a number or a nest of brackets too big to read. Take it out."
        ) from None


def _imported(table: Mapping[str, object]) -> Imported:
    version = next((value for key, value in table.items() if fold(key) == "format"), FORMAT)
    if (version := read_whole(version, "format")) > FORMAT:
        raise Refusal(
            f"That scene file is format {version}, and this Fivefoot reads up to format "
            f"{FORMAT}. Ask whoever runs the bot to update it."
        )
    keys: dict[str, object] = {}
    for text, value in table.items():
        if (key := pick(text, {key: key for key in _KEYS}, "scene key")) in keys:
            raise Refusal(f"The key {key} is given twice. Keep one.")
        keys[key] = value

    album = Album(read_table(keys.get("pictures", {}), "list of pictures"))
    ground, storeys = read_layers(keys, album), storey_tables(keys.get("storeys", []))
    scene = Scene(board=ground.board, fog=ground.fog, rules=_rules(keys))
    scene = with_storeys(scene, storeys, album)
    creatures = _creatures(read_items(keys.get("creatures", []), "creatures"), scene, album)

    notes: list[str] = []
    name = scene_name(read_text(keys.get("name", ""), "name"), notes)
    with within_limits():
        scene = scene.but(name=name, creatures=creatures)
    scene = scene.but(**{key: read_flag(keys[key], key) for key in _MODES if key in keys})
    if "dice" in keys:
        roller = read_text(keys["dice"], "dice")
        scene = scene.but(table_dice=pick(roller, _TABLE_DICE, "setting of dice"))
    with located("In march"):
        scene = scene.but(march=_march(keys.get("march", []), creatures))
    scene = with_storeys_filled(with_what_lies_on_it(scene, keys), storeys)
    scene = with_stairs(scene, keys.get("stairs", []))
    names_rules = "rules" in keys or "house_rules" in keys
    with located("In fight"):
        progress = read_fight(keys["fight"], scene) if "fight" in keys else None
    return Imported(
        scene, album.taken, notes, draft=False, names_rules=names_rules, progress=progress
    )


def _rules(keys: Mapping[str, object]) -> Ruleset:
    rules = pick(read_text(keys.get("rules", "niche"), "ruleset"), RULESETS, "ruleset")
    with located("In house_rules"):
        for text, value in read_table(keys.get("house_rules", {}), "list of rules").items():
            switch = pick(text, {name: name for name in rules.switches}, "switch")
            settings = {name: name for name in get_args(Ruleset.model_fields[switch].annotation)}
            if isinstance(value, bool):
                value = "yes" if value else "no"
            setting = pick(read_text(value, "setting"), settings, f"setting of {switch}")
            rules = rules.but(**{switch: setting})
    return rules


def _march(value: object, creatures: tuple[Creature, ...]) -> tuple[int, ...]:
    places = {each.name: place for place, each in enumerate(creatures, 1)}
    march: list[int] = []
    for name in read_items(value, "creatures"):
        if (place := pick(read_text(name, "name"), places, "creature")) in march:
            raise Refusal(f"{creatures[place - 1].name} is listed twice. Keep one.")
        march.append(place)
    return tuple(march)


def _creatures(entries: list[object], maps: Scene, album: Album) -> tuple[Creature, ...]:
    if len(entries) > MOST_IN_A_FILE:
        raise Refusal(
            f"That scene has {len(entries)} creatures. Cut it down to {MAX_CREATURES} or fewer."
        )
    creatures: dict[str, Creature] = {}
    checked: list[Creature] = []
    mounts: dict[int, object] = {}
    holders: dict[int, object] = {}
    tables = [read_table(each, f"entry for creature {n}") for n, each in enumerate(entries, 1)]
    names = [table.get("name") for table in tables]  # A mount may even be called None.
    for number, table in enumerate(tables, 1):
        folded = {fold(key): value for key, value in table.items()}
        name = folded.get("name")
        with located(f"Creature {number}" + (f", {quoted(name)}" if isinstance(name, str) else "")):
            creature = build_creature(
                {k: v for k, v in table.items() if fold(k) not in _PLACING}, maps.rules.game
            )
            mount = folded.get("riding")
            if mount is not None and (not is_none(mount) or (mount != name and mount in names)):
                mounts[number] = mount
            elif "at" not in folded:
                raise Refusal('It needs a square, like at = "B7".')
            if "holder" in folded:
                holders[number] = folded["holder"]
            if fold(creature.name) in creatures:
                raise Refusal("Another creature has that name. Number them, like Orc 1 and Orc 2.")
            storey = storey_named(maps, folded["storey"]) if "storey" in folded else maps.storey
            (board := maps.on(storey).board).require(creature.footprint)
            creature = grounded(board, creature).but(away=storey - maps.storey)
            if not read_flag(folded.get("anywhere", False), "anywhere") and number not in mounts:
                if trouble := _misplaced(creature, board, checked):
                    raise Refusal(f"{trouble} Move it, or add anywhere = true if that is meant.")
                checked.append(creature)
            if creature.portrait is not None:
                creature = creature.but(portrait=album.take(creature.portrait, PORTRAIT_SIDE))
        creatures[fold(creature.name)] = creature
    everyone = list(creatures.values())
    for index, table in enumerate(tables):
        with located(f"Creature {index + 1}"):
            effects = {fold(key): value for key, value in table.items()}.get("effects", [])
            everyone[index] = with_makers(everyone[index], effects, everyone)
    return tuple(in_their_holds(seated(everyone, mounts), holders))


def _misplaced(creature: Creature, board: Board, others: list[Creature]) -> str | None:
    """Why a creature's square looks like a slip of the pen, if it does."""
    passes = creature.incorporeal or creature.underground or Feat.EARTH_GLIDE in creature.feats
    if not passes and all(board.terrain(square) & ROCK for square in creature.footprint.squares):
        return f"{creature.footprint} is solid."
    space = creature.footprint
    for other in others:
        if other.size is creature.size and space.overlaps(there := other.footprint):
            pair = creature, other
            shares = any(c.tiny or c.helpless or c.hidden or c.incorporeal for c in pair)
            if space.z == there.z and not shares:
                return f"{other.name} is already at {there}."
    return None


def write_scene(
    scene: Scene, pictures: Mapping[str, bytes], progress: Progress | None = None
) -> bytes:
    """The file that `read_scene` turns back into the scene. It needs each picture by digest."""
    scene = on_the_map(scene)
    board, digests = scene.board, sorted(scene.pictures & pictures.keys())
    table: dict[str, object] = {
        "format": 2 if scene.areas else 1,
        "name": scene.name,
        "rules": scene.rules.base,
    }
    if board.background in digests:
        table["background"] = board.background
    table |= {mode: True for mode in _MODES if getattr(scene, mode)}
    if scene.table_dice:
        table["dice"] = "table"
    table |= keys_of_board(board, scene.fog)
    if not _KEYS_OF_2.isdisjoint(table):
        table["format"] = 2
    if scene.march:
        table["march"] = [scene.creatures[place - 1].name for place in scene.march]
    if scene.rules.house_rules:
        table["house_rules"] = scene.rules.house_rules
    text, armed = "", False
    for index, creature in enumerate(scene.creatures):
        kept = creature if creature.portrait in digests else creature.but(portrait=None)
        keys, there = keys_of(on_foot(kept)), scene.with_focus_on(creature)
        if creature.away:
            keys["storey"] = scene.storeys_by_id[there.storey].name
        if creature.riding:
            keys["riding"] = scene.creatures[creature.riding.mount - 1].name
        elif _misplaced(
            creature, there.board, [c for c in scene.creatures[:index] if not c.riding]
        ):
            keys["anywhere"] = True
        if creature.enchantments:
            keys["effects"] = [
                keys_of_effect(each, scene.creatures[each.maker - 1].name if each.maker else None)
                for each in creature.enchantments
            ]
        if creature.holder:
            keys["holder"] = scene.creatures[creature.holder - 1].name
        if not _CREATURE_KEYS_OF_2.isdisjoint(keys):
            table["format"] = 2
        traits = (*creature.feats, *creature.conditions)
        armed |= not (_CREATURE_KEYS_OF_4.isdisjoint(keys) and _TRAITS_OF_4.isdisjoint(traits))
        text += _entry("creatures", keys)
    areas = [keys_of_area(scene, area) for area in scene.areas]
    text += "".join(_entry("areas", area) for area in areas)
    if ground := keys_of_memory(scene):
        text += "\n" + tomli_w.dumps({"remembered": ground})
    remembered = list(keys_of_remembered_areas(scene))
    text += "".join(_entry("remembered.areas", each) for each in remembered)
    if scene.explored or ground or remembered:
        table["format"] = 3
    new_areas = any(map(needs_format_4, areas + remembered))
    if scene.march or scene.open_figures or scene.table_dice or armed or new_areas:
        table["format"] = 4
    if scene.storeys[1:]:
        table["storeys"] = list(keys_of_storeys(scene, digests))
        text += "".join(_entry("stairs", stairs) for stairs in keys_of_stairs(scene))
    if progress:
        text += "\n" + tomli_w.dumps({"fight": keys_of_fight(progress)}, indent=2)
    if progress or _needs_format_5(scene):
        table["format"] = 5
    text = tomli_w.dumps(table, multiline_strings=True, indent=2) + text
    if digests:
        # Literal strings, which are written and parsed far faster than escaped ones.
        text += "\n[pictures]\n"
        text += "".join(f"'{d}' = '{base64.b64encode(pictures[d]).decode()}'\n" for d in digests)
    return text.encode()


def _needs_format_5(scene: Scene) -> bool:
    board, areas = scene.board, (*scene.areas, *scene.memory.areas)
    doors = board.separate_doors or board.latches or board.finds
    traps = (key in keys_of_area(scene, area) for area in areas for key in KEYS_OF_5)
    figures = (c.hit_dice or not _SKILLS_OF_5.isdisjoint(c.skills) for c in scene.creatures)
    spells = (e.sustained or e.ended_by for c in scene.creatures for e in c.enchantments)
    return bool(scene.storeys[1:] or doors or board.entrance or any((*traps, *figures, *spells)))


def _entry(kind: str, keys: Mapping[str, object]) -> str:
    return f"\n[[{kind}]]\n" + "".join(f"{key} = {_inline(each)}\n" for key, each in keys.items())


def _inline(value: object) -> str:
    """A value on one line, where tomli-w would spread a list or a table over several."""
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        pairs = (tomli_w.dumps({key: item}).rstrip("\n") for key, item in value.items())
        return f"{{ {', '.join(pairs)} }}"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")

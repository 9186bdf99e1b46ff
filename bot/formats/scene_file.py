"""The scene file: a whole scene as TOML that a person can read and write."""

import base64
import re
import tomllib
from collections.abc import Mapping
from typing import Any, get_args

import tomli_w

from bot.formats.area_keys import keys_of_area, needs_format_4, on_the_map, with_areas
from bot.formats.board_keys import BOARD_KEYS, board_from_keys, keys_of_board
from bot.formats.combat_keys import COMBAT_KEYS
from bot.formats.creature_keys import build_creature, keys_of
from bot.formats.imported import Imported, scene_name
from bot.formats.memory_keys import keys_of_memory, keys_of_remembered_areas, with_memory
from bot.formats.picture_limits import (
    MAX_STORED_SIDE,
    PORTRAIT_SIDE,
    check_stored,
    digest_of,
    from_base64,
)
from bot.formats.riders import in_their_holds, on_foot, seated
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
from bot.rules.model.fog import lift_fog
from bot.rules.model.ruleset import RULESETS, Ruleset
from bot.rules.model.scene import MAX_CREATURES, Scene, grounded
from bot.rules.model.sheet import FAR_SENSES, SPECIAL_SIGHT
from bot.rules.model.traits import Condition, Feat
from bot.rules.pauses import give_way
from bot.rules.refusal import Refusal
from bot.rules.words import fold, pick, quoted

FORMAT = 4
"""The newest that can be read. A scene is written in the oldest format that holds it."""
MOST_IN_A_FILE = 2 * MAX_CREATURES
"""Hidden creatures do not count against a player, so a fight can hold more than the limit."""
_PLACING = ("anywhere", "riding", "holder")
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
_TABLE_DICE = {"bot": False, "table": True}

_KEYS = (
    *("format", "name", "rules", "house_rules", "dice", *_MODES, *BOARD_KEYS),
    *("creatures", "march", "areas", "remembered", "background", "pictures"),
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

    album = _Album(read_table(keys.get("pictures", {}), "list of pictures"))
    board = board_from_keys(keys)
    if "background" in keys:
        with located("The background"):
            board = board.but(background=album.take(keys["background"], MAX_STORED_SIDE))
    creatures = _creatures(read_items(keys.get("creatures", []), "creatures"), board, album)

    notes: list[str] = []
    name = scene_name(read_text(keys.get("name", ""), "name"), notes)
    board, fog = lift_fog(board)
    with within_limits():
        scene = Scene(name=name, rules=_rules(keys), board=board, fog=fog, creatures=creatures)
    scene = scene.but(**{key: read_flag(keys[key], key) for key in _MODES if key in keys})
    if "dice" in keys:
        roller = read_text(keys["dice"], "dice")
        scene = scene.but(table_dice=pick(roller, _TABLE_DICE, "setting of dice"))
    with located("In march"):
        scene = scene.but(march=_march(keys.get("march", []), creatures))
    scene = with_areas(scene, keys.get("areas", []))
    if "remembered" in keys:
        with located("In remembered"):
            scene = with_memory(scene, keys["remembered"])
    names_rules = "rules" in keys or "house_rules" in keys
    return Imported(scene, album.taken, notes, draft=False, names_rules=names_rules)


class _Album:
    """A file's pictures. Its names for them are only labels: digests come from the bytes."""

    def __init__(self, table: Mapping[str, object]) -> None:
        self.table = table
        self.taken: dict[str, bytes] = {}
        self.digests: dict[tuple[str, int], str] = {}

    def take(self, value: object, longest_side: int) -> str:
        label = read_text(value, "name of a picture")
        if label not in self.table:
            raise Refusal(
                f"The file holds no picture called {quoted(label)}. Take that key out, and "
                "upload the picture once the fight has started."
            )
        if (label, longest_side) not in self.digests:
            data = from_base64(read_text(self.table[label], "picture"))
            check_stored(data, longest_side)
            self.digests[label, longest_side] = digest_of(data)
            self.taken[digest_of(data)] = data
        return self.digests[label, longest_side]


def _rules(keys: Mapping[str, object]) -> Ruleset:
    rules = pick(read_text(keys.get("rules", "niche"), "ruleset"), RULESETS, "ruleset")
    with located("In house_rules"):
        for text, value in read_table(keys.get("house_rules", {}), "list of rules").items():
            switch = pick(text, {name: name for name in Ruleset.model_fields}, "switch")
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


def _creatures(entries: list[object], board: Board, album: _Album) -> tuple[Creature, ...]:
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
            creature = build_creature({k: v for k, v in table.items() if fold(k) not in _PLACING})
            mount = folded.get("riding")
            if mount is not None and (not is_none(mount) or (mount != name and mount in names)):
                mounts[number] = mount
            elif "at" not in folded:
                raise Refusal('It needs a square, like at = "B7".')
            if "holder" in folded:
                holders[number] = folded["holder"]
            if fold(creature.name) in creatures:
                raise Refusal("Another creature has that name. Number them, like Orc 1 and Orc 2.")
            board.require(creature.footprint)
            creature = grounded(board, creature)
            if not read_flag(folded.get("anywhere", False), "anywhere") and number not in mounts:
                if trouble := _misplaced(creature, board, checked):
                    raise Refusal(f"{trouble} Move it, or add anywhere = true if that is meant.")
                checked.append(creature)
            if creature.portrait is not None:
                creature = creature.but(portrait=album.take(creature.portrait, PORTRAIT_SIDE))
        creatures[fold(creature.name)] = creature
    return tuple(in_their_holds(seated(list(creatures.values()), mounts), holders))


def _misplaced(creature: Creature, board: Board, others: list[Creature]) -> str | None:
    """Why a creature's square looks like a slip of the pen, if it does."""
    give_way()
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


def write_scene(scene: Scene, pictures: Mapping[str, bytes]) -> bytes:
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
        keys = keys_of(on_foot(kept))
        if creature.riding:
            keys["riding"] = scene.creatures[creature.riding.mount - 1].name
        elif _misplaced(creature, board, [it for it in scene.creatures[:index] if not it.riding]):
            keys["anywhere"] = True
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
    text = tomli_w.dumps(table, multiline_strings=True, indent=2) + text
    if digests:
        # Literal strings, which are written and parsed far faster than escaped ones.
        text += "\n[pictures]\n"
        text += "".join(f"'{d}' = '{base64.b64encode(pictures[d]).decode()}'\n" for d in digests)
    return text.encode()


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

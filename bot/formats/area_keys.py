"""An area as the keys of a scene file. `/area add` reads its effects and rolls here too."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from bot.formats.creature_values import read_condition
from bot.formats.dice import read_dice
from bot.formats.values import (
    is_none,
    located,
    read_flag,
    read_items,
    read_keys,
    read_text,
    read_whole,
    within_limits,
)
from bot.rules.areas.aiming import covering
from bot.rules.areas.origins import CORNERS
from bot.rules.areas.spells import Roll
from bot.rules.model.area import (
    MAX_AREAS,
    MAX_SQUARES,
    VERTICAL,
    Aim,
    Area,
    AreaEffect,
    Demand,
    Shape,
    Share,
    When,
    levels_of,
    runs_of,
)
from bot.rules.model.board import Board
from bot.rules.model.dice import Formula, dice_text
from bot.rules.model.grid import COMPASS, FEET, Space, Square, is_square, read_areas
from bot.rules.model.scene import Scene
from bot.rules.model.sheet import Affects
from bot.rules.model.traits import Ability
from bot.rules.position.heights import on_floor
from bot.rules.refusal import Refusal
from bot.rules.words import fold, pick, pick_from

_MOST_IN_A_FILE = 3 * MAX_AREAS
"""Fog and hidden areas do not count against a player, so a fight can hold more than the limit."""
_TOP = 10_000
_DCS = ("find", "disarm")
_DEMANDS = ("save", "check", "escape")
_FLAGS = ("hidden", "grounded", "quick_escape", "found", "sustained")
KEYS_OF_5 = ("found", "find", "disarm", "sprung", "sustained")
_KEYS_OF_4 = ("source", "toward", "damage", "affects", "tested", "innate", "depth")
_DEMAND_KEYS_OF_4 = ("slippery", "if_saved", "lesser", "regardless")
_WORDS_OF_4 = {Shape.CYLINDER, AreaEffect.THICK, AreaEffect.BLINDING, AreaEffect.PIT}
AREA_KEYS = (
    *("name", "effects", "squares", "layers", "shape", "feet", "high", "at", "corner", "up"),
    *("rounds", "maker", "follows", "holds", "when", *_DEMANDS, *_FLAGS, *_KEYS_OF_4),
    *("find", "disarm", "sprung"),
)
_ROLLS = {fold(roll): roll.value for roll in Roll} | {"fort": "Fortitude", "ref": "Reflex"}
_ROLLS |= {fold(name): ability.value for ability in Ability for name in (ability, ability[:3])}


def read_effects(value: object) -> tuple[AreaEffect, ...]:
    """`difficult, cover`, or `none` for a mark."""
    items = [] if is_none(value) else read_items(value, "effects")
    words = (w for item in items for w in read_text(item, "effect").replace("+", " ").split())
    return tuple(dict.fromkeys(pick_from(w, AreaEffect, "effect") for w in words if w != "and"))


def read_roll(text: str) -> str:
    """The name of any save or check, with the usual ones spelt as the book does."""
    return _ROLLS.get(fold(text)) or " ".join(text.split())


def _damage(value: object) -> Formula:
    if is_none(value):
        return ()
    number = isinstance(value, int | float)
    text = str(read_whole(value, "damage")) if number else read_text(value, "damage")
    return read_dice(text, "damage")


def _demand(value: object) -> Demand:
    fields: dict[str, Any] = {}
    for key, each in read_keys(value, list(Demand.model_fields), "a save or a check").items():
        if key in ("dc", "rounds"):
            fields[key] = read_whole(each, key)
        elif key == "damage":
            fields[key] = _damage(each)
        elif key in ("holds", "slippery"):
            fields[key] = read_flag(each, key)
        elif key == "if_saved":
            fields[key] = pick_from(read_text(each, key), Share, "share")
        else:
            read = read_roll if key in ("roll", "second_chance") else read_condition
            fields[key] = read(read_text(each, key))
    return Demand(**fields)


def _levels(keys: Mapping[str, Any], board: Board) -> dict[Square, range]:
    layers = [{"squares": keys["squares"]}] if "squares" in keys else []
    for each in read_items(keys.get("layers", []), "layers"):
        layers.append(read_keys(each, ("squares", "from", "to"), "a layer"))
    levels: dict[Square, range] = {}
    for layer in layers:
        low = read_whole(layer.get("from", -_TOP * FEET), "height") // FEET
        high = read_whole(layer.get("to", _TOP * FEET), "height") // FEET
        if not -_TOP <= low < high <= _TOP:
            raise Refusal("A layer runs from a height to a greater one, like from = 0, to = 20.")
        squares = board.read_squares(read_text(layer.get("squares", ""), "squares"))
        lows = ((at, low if "from" in layer else board.floor(at) // FEET) for at in squares)
        levels |= {at: range(bottom, high) for at, bottom in lows if bottom < high}
        if len(levels) > MAX_SQUARES:
            raise Refusal(f"An area can have up to {MAX_SQUARES} squares. Split it up.")
    return levels


def _places(scene: Scene) -> dict[str, int]:
    return {each.name: place for place, each in enumerate(scene.creatures, 1)}


def _space(value: object, board: Board) -> Space:
    if len(spaces := list(read_areas(read_text(value, "squares")))) != 1:
        raise Refusal('Give one square or rectangle, like source = "B2".')
    return on_floor(board, board.require(spaces[0]))


def _cast_from(aim: Aim, keys: Mapping[str, Any], board: Board) -> Aim:
    """The aim with where a cone or a line started, and which way it went."""
    if "source" in keys:
        aim = aim.but(source=_space(keys["source"], board))
    if "toward" not in keys:
        return aim
    if not aim.source:
        raise Refusal('With toward, say where it starts, like source = "B2".')
    if is_square(toward := read_text(keys["toward"], "square or direction")):
        return aim.but(target=_space(toward, board))
    return aim.but(direction=pick(toward, {way: way for way in (*COMPASS, *VERTICAL)}, "direction"))


def read_area(keys: Mapping[str, Any], scene: Scene) -> Area:
    flags = (key for key in (*_FLAGS, "innate") if key in keys)
    fields: dict[str, Any] = {key: read_flag(keys[key], key) for key in flags}
    if "affects" in keys:
        fields["affects"] = pick_from(read_text(keys["affects"], "affects"), Affects, "side")
    tested = (read_text(name, "name") for name in read_items(keys.get("tested", []), "creatures"))
    fields["tested"] = [pick(name, _places(scene), "creature") for name in tested]
    fields |= {key: _demand(keys[key]) for key in _DEMANDS if key in keys}
    if damage := _damage(keys.get("damage", "none")):
        if (save := fields.get("save", Demand())).damage:
            raise Refusal("The damage is given twice. Keep one.")
        fields["save"] = save.but(damage=damage)
    numbers = ("feet", "high", "depth", "find", "disarm")
    fields |= {key: read_whole(keys[key], key) for key in numbers if key in keys}
    if "sprung" in keys:
        fields["sprung"] = sorted(scene.board.read_squares(read_text(keys["sprung"], "squares")))
    for key in keys.keys() & {"maker", "follows"}:
        fields[key] = pick(read_text(keys[key], key), _places(scene), "creature")
    if "shape" in keys:
        fields["shape"] = pick_from(read_text(keys["shape"], "shape"), Shape, "shape")
    if "when" in keys:
        moments = (read_text(item, "when") for item in read_items(keys["when"], "moments"))
        fields["when"] = [pick_from(each, When, "moment") for each in moments]
    if "rounds" in keys:
        fields["ends"] = 1 + max(1, read_whole(keys["rounds"], "rounds"))
    corner = pick(read_text(keys.get("corner", "nw"), "corner"), {c: c for c in CORNERS}, "corner")
    area = Area(
        name=read_text(keys.get("name", "Area"), "name"),
        effects=read_effects(keys.get("effects", [])),
        aim=Aim(
            at=scene.board.read_square(read_text(keys["at"], "square")) if "at" in keys else None,
            corner=corner,
            z=min(max(0, read_whole(keys.get("up", 0), "height") // FEET), _TOP),
        ),
        runs=runs_of(_levels(keys, scene.board)),
        **fields,
    )
    area = area.but(hidden=area.hidden or AreaEffect.TRAP in area.effects)
    if AreaEffect.CHECK in area.effects and not area.check:
        area = area.but(check=Demand(roll="a check"))
    if area.follows:
        source = scene.creatures[area.follows - 1].footprint
        return covering(scene, area.but(shape=Shape.EMANATION, aim=Aim(source=source)))
    if not area.runs and not (area := covering(scene, area)).runs:
        raise Refusal('It covers nothing. Give squares = "C3:D4", or a shape, feet and at.')
    area = area.but(aim=_cast_from(area.aim, keys, scene.board))
    if area.grounded:
        floors = ((at, scene.board.floor(at) // FEET) for at in levels_of(area.runs))
        return area.but(runs=runs_of({at: range(z, z + 1) for at, z in floors}))
    return area


def listed_areas(value: object) -> list[object]:
    if len(entries := read_items(value, "areas")) > _MOST_IN_A_FILE:
        raise Refusal(f"That scene has {len(entries)} areas. Cut it down to {_MOST_IN_A_FILE}.")
    return entries


def area_id(scene: Scene, number: int) -> str:
    """For the storey in focus. No two storeys share one."""
    return f"{scene.storey}.{number}" if scene.storey else str(number)


def with_areas(scene: Scene, entries: object) -> Scene:
    """The scene with the areas of its file, and with its creatures held by them."""
    places, areas, creatures = _places(scene), [], list(scene.creatures)
    for number, entry in enumerate(listed_areas(entries), 1):
        with located(f"Area {number}"), within_limits():
            keys = read_keys(entry, AREA_KEYS, "an area")
            areas.append(area := read_area(keys, scene).but(id=area_id(scene, number)))
            for name in read_items(keys.get("holds", []), "creatures"):
                index = pick(read_text(name, "name"), places, "creature") - 1
                creatures[index] = creatures[index].but(
                    held_by=(*creatures[index].held_by, area.id)
                )
    return scene.but(areas=areas, creatures=creatures)


def on_the_map(scene: Scene) -> Scene:
    """The scene without what areas have beyond the edge of a map that was made smaller."""
    board = scene.board

    def cut(areas: Iterable[Area]) -> Iterator[Area]:
        for area in areas:
            runs = [
                run._replace(w=min(run.w, board.width - run.x))
                for run in area.runs
                if board.holds(Space(run.x, run.y))
            ]
            start = area.aim.start
            if runs or area.follows:
                yield area.but(runs=runs, aim=area.aim if start and board.holds(start) else Aim())

    memory = scene.memory.but(areas=tuple(cut(scene.memory.areas)))
    return scene.but(areas=tuple(cut(scene.areas)), memory=memory)


def _layers(area: Area) -> Iterator[dict[str, object]]:
    by_height = sorted(area.runs, key=lambda run: (run.low, run.high))
    for (low, high), runs in groupby(by_height, lambda run: (run.low, run.high)):
        squares = " ".join(str(Space(run.x, run.y, run.w)) for run in runs)
        yield {"from": low * FEET, "to": high * FEET, "squares": squares}


def needs_format_4(keys: Mapping[str, Any]) -> bool:
    """Whether an area's keys have one that no earlier format of scene file has."""
    tables = (keys, *(keys.get(key, {}) for key in _DEMANDS))
    new_keys = any(key in table for table in tables for key in (*_KEYS_OF_4, *_DEMAND_KEYS_OF_4))
    return new_keys or not _WORDS_OF_4.isdisjoint((keys.get("shape"), *keys.get("effects", ())))


def keys_of_area(scene: Scene, area: Area) -> dict[str, object]:
    """The keys from which `with_areas` makes an area again."""
    names: dict[int | None, str] = {n: each.name for n, each in enumerate(scene.creatures, 1)}
    plain = area.model_dump(mode="json", exclude_defaults=True)
    for key in _DEMANDS:
        if (demand := getattr(area, key)) and demand.damage:
            plain[key]["damage"] = dice_text(demand.damage)
    if area.save and area.save.damage:
        plain["damage"] = plain["save"].pop("damage")
    keys = {key: plain[key] for key in AREA_KEYS if key in plain} | {
        "maker": names.get(area.maker),
        "follows": names.get(area.follows),
        "tested": [names[who] for who in area.tested],
        "holds": [creature.name for creature in scene.creatures if area.id in creature.held_by],
        "rounds": area.ends and area.ends - 1,
        "at": area.aim.at and str(area.aim.at),
        "corner": area.aim.corner != "nw" and area.aim.corner,
        "up": area.aim.z * FEET,
        "sprung": " ".join(map(str, area.sprung)),
    }
    if (source := area.aim.source) and not area.follows:
        target = area.aim.target and Space(*area.aim.target.square)
        keys["source"] = str(source)
        keys["toward"] = area.aim.direction or (
            target and scene.board.holds(target) and str(target)
        )
    layers = [] if area.follows else list(_layers(area))
    if len(layers) == 1 and (area.grounded or layers[0]["to"] == _TOP * FEET):
        keys["squares"] = layers[0]["squares"]
    else:
        keys["layers"] = layers
    return {key: value for key, value in keys.items() if value or (value == 0 and key in _DCS)}

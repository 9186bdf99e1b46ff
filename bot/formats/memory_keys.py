"""What the party remembers, where that is not how things are, as a table of a scene file."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from bot.formats.area_keys import AREA_KEYS, area_id, keys_of_area, listed_areas, read_area
from bot.formats.board_keys import check_places, edge_runs, rectangles
from bot.formats.values import (
    located,
    read_items,
    read_keys,
    read_table,
    read_text,
    read_whole,
    within_limits,
)
from bot.rules.model.area import Area
from bot.rules.model.board import TERRAIN_NAMES, EdgeKind
from bot.rules.model.grid import Edge, Square
from bot.rules.model.scene import Scene
from bot.rules.model.sight import Memory
from bot.rules.refusal import Refusal
from bot.rules.words import pick, pick_from

Place = TypeVar("Place", Square, Edge)
T = TypeVar("T")


def with_memory(scene: Scene, value: object) -> Scene:
    if not scene.sight:
        raise Refusal("Only a scene with sight remembers anything. Add sight = true.")
    keys = read_keys(value, ("ground", "floors", "edges", "lamps", "areas"), "remembered")
    board = scene.board

    def placed(
        key: str, places: Callable[[str], list[Place]], read: Callable[[object, str], T]
    ) -> list[tuple[Place, T]]:
        table, found = read_table(keys.get(key, {}), f"list of {key}"), dict[Place, T]()
        check_places(board, table)
        for where, each in table.items():
            found |= dict.fromkeys(places(where), read(each, key))
        return sorted(found.items())

    with within_limits():
        memory = Memory(
            cells=tuple(placed("ground", board.read_squares, _ground)),
            floors=tuple(placed("floors", board.read_squares, read_whole)),
            edges=tuple(placed("edges", board.read_edges, _edge)),
            lamps=tuple(placed("lamps", board.read_squares, read_whole)),
            areas=tuple(_areas(scene, keys.get("areas", []))),
        )
        memory.laid_on(board)  # This refuses a floor or a light that no map could have.
    return scene.but(memory=memory)


def _ground(value: object, what: str) -> int:
    kinds = (read_text(item, what) for item in read_items(value, what))
    return sum({int(pick(kind, TERRAIN_NAMES, "terrain")) for kind in kinds})


def _edge(value: object, what: str) -> EdgeKind:
    return pick_from(read_text(value, what), EdgeKind, "kind of edge")


def _areas(scene: Scene, value: object) -> Iterable[Area]:
    """One that is `of` no area of the scene has ended."""
    areas: dict[str, Area] = {}
    for number, entry in enumerate(listed_areas(value), 1):
        with located(f"Area {number}"):
            keys = read_keys(entry, (*AREA_KEYS, "of"), "an area")
            of = read_whole(keys["of"], "of") if "of" in keys else None
            id_ = f"ended {number}" if of is None else area_id(scene, of)
            if of is not None and not scene.area(id_):
                raise Refusal(f"The scene has no area {of}. They are counted from 1.")
            areas[id_] = read_area(keys, scene).but(id=id_, follows=None, hidden=False)
    return areas.values()


def _by_place(
    pairs: Iterable[tuple[Place, T]], names: Callable[[list[Place]], Iterator[str]]
) -> dict[str, T]:
    places: dict[T, list[Place]] = {}
    for place, value in pairs:
        places.setdefault(value, []).append(place)
    return {name: value for value, where in places.items() for name in names(where)}


def _kinds(flags: int) -> str:
    return ", ".join(name for name, kind in TERRAIN_NAMES.items() if flags & kind) or "open"


def keys_of_memory(scene: Scene) -> Mapping[str, Any]:
    """The table from which `with_memory` makes the memory again, but for its areas."""
    memory = scene.memory
    keys = {
        "ground": _by_place(((at, _kinds(flags)) for at, flags in memory.cells), rectangles),
        "floors": _by_place(memory.floors, rectangles),
        "edges": _by_place(((at, kind.value) for at, kind in memory.edges), edge_runs),
        "lamps": _by_place(memory.lamps, rectangles),
    }
    return {key: value for key, value in keys.items() if value}


def keys_of_remembered_areas(scene: Scene) -> Iterator[dict[str, object]]:
    numbers = {area.id: number for number, area in enumerate(scene.areas, 1)}
    for area in scene.memory.areas:
        keys = keys_of_area(scene, area.but(id=""))
        yield keys | {"of": numbers[area.id]} if area.id in numbers else keys

"""A board as the keys of a scene file."""

import itertools
from collections.abc import Iterable, Iterator, Mapping

from bot.formats.sight_keys import SIGHT_KEYS, sight_keys_of, with_sight_keys
from bot.formats.values import located, read_items, read_table, read_text, read_whole
from bot.rules.model.board import TERRAIN_NAMES, Board, EdgeKind, Terrain
from bot.rules.model.fog import Fog
from bot.rules.model.grid import (
    FEET,
    SIDES,
    Edge,
    Space,
    Square,
    edges_of,
    is_square,
    plain,
    read_areas,
    read_sides,
)
from bot.rules.refusal import Refusal
from bot.rules.words import counted, pick, quoted

CHARACTERS = {
    ".": Terrain.OPEN,
    "~": Terrain.DIFFICULT,
    "%": Terrain.HEAVY,
    "o": Terrain.OBSTACLE,
    "^": Terrain.RAISED,
    "_": Terrain.PIT,
    "#": Terrain.SOLID,
    "e": Terrain.EARTH,
    "w": Terrain.WATER,
    "c": Terrain.CLIMB,
    "n": Terrain.NARROW,
    "t": Terrain.TIGHT,
}
EDGE_KEYS = {
    kind.replace(" ", "_") + ("es" if kind.endswith("s") else "s"): kind
    for kind in EdgeKind
    if kind is not EdgeKind.NONE
}
BOARD_KEYS = (
    *("size", "map", "legend", *EDGE_KEYS, "separate_doors", "opens_from"),
    *("floors", "fog", "dcs", "find", "entrance", "ceiling", *SIGHT_KEYS),
)

_MAX_DC = 100
_MAX_CEILING = 1000
_MAX_PLACES = 400_000
"""Squares and edges that one key may list, repeats included: several times the largest map."""
_SPARE_CHARACTERS = "&@$*+=?!ABCDFGHIJKLMPQRSUVXYZ123456789"
_MORE_CHARACTERS = 0x4E00
"""The start of a block with a character for every mix of terrain that there can be."""


def board_from_keys(keys: Mapping[str, object]) -> Board:
    board = _ground(keys)
    edges: dict[Edge, EdgeKind] = {}
    # Walls come first, so that a door can be set into a run of wall.
    for key, kind in EDGE_KEYS.items():
        edges |= dict.fromkeys(_edges(board, keys, key), kind)
    board = board.but(separate_doors=sorted(_edges(board, keys, "separate_doors")))
    with located("In opens_from"):
        board = board.but(
            latches=_latches(board, _entries(keys.get("opens_from", []), "opens_from"))
        )
    with located("In fog"):
        entries = _entries(keys.get("fog", []), "fog")
        check_places(board, entries)
        fogged = {square for entry in entries for square in board.read_squares(entry)}
        board = board.with_terrain({sq: board.terrain(sq) | int(Terrain.FOG) for sq in fogged})
    with located("In floors"):
        board = board.with_floors(
            _floors(board, read_table(keys.get("floors", {}), "list of floors"))
        )
    with located("In dcs"):
        dcs = _dcs(board, read_table(keys.get("dcs", {}), "list of DCs"))
    with located("In find"):
        board = board.but(finds=_dcs(board, read_table(keys.get("find", {}), "list of DCs")))
    if "entrance" in keys:
        board = board.but(entrance=board.read_square(read_text(keys["entrance"], "entrance")))
    ceiling = read_whole(keys["ceiling"], "ceiling") if "ceiling" in keys else None
    if ceiling is not None and not 0 <= ceiling <= _MAX_CEILING:
        raise Refusal(f"The ceiling must be 0 to {_MAX_CEILING} ft, like {2 * FEET}.")
    return with_sight_keys(board.with_edges(edges).but(dcs=dcs, ceiling=ceiling), keys)


def _edges(board: Board, keys: Mapping[str, object], key: str) -> set[Edge]:
    with located(f"In {key}"):
        entries = _entries(keys.get(key, []), key)
        check_places(board, entries)
        return {edge for entry in entries for edge in board.read_edges(entry)}


def _latches(board: Board, entries: list[str]) -> list[tuple[Edge, Square]]:
    """`J3 west` is the door on the west side of J3, which opens from J3."""
    check_places(board, entries)
    areas = (pair for entry in entries for pair in read_sides(entry))
    edges = ((area, edge) for area, side in areas for edge in edges_of(board.require(area), side))
    sides = ((area, edge, square) for area, edge in edges for square in edge.squares)
    return sorted({(edge, square) for area, edge, square in sides if area.overlaps(Space(*square))})


def _entries(value: object, key: str) -> list[str]:
    return list(dict.fromkeys(read_text(item, "entry") for item in read_items(value, key)))


def _ground(keys: Mapping[str, object]) -> Board:
    sized = Board.of_size(read_text(keys["size"], "size")) if "size" in keys else None
    with located("In legend"):
        characters = CHARACTERS | _legend(read_table(keys.get("legend", {}), "legend"))
    if "map" not in keys:
        if sized is None:
            raise Refusal('A scene needs a map, or a size such as size = "12x10".')
        return sized
    given = keys["map"]
    lines = given.splitlines() if isinstance(given, str) else read_items(given, "map")
    rows = [row for line in lines if (row := read_text(line, "row of a map").strip())]
    if not rows:
        raise Refusal("The map is empty. Draw it with a character for each square.")
    board = Board.blank(len(rows[0]), len(rows))
    for y, row in enumerate(rows):
        for x, character in enumerate(row[: board.width]):
            if character not in characters:
                named = "a space" if character.isspace() else quoted(character)
                raise Refusal(
                    f"Row {y + 1} of the map has {named} at {Square(x, y)}, which is no terrain. "
                    f"Use one of {' '.join(CHARACTERS)} or add it to the legend."
                )
        if len(row) != board.width:
            raise Refusal(
                f"Row {y + 1} of the map has {counted(len(row), 'square')}, and row 1 has "
                f"{board.width}. Make every row the same length."
            )
    if sized and sized.area != board.area:
        raise Refusal(
            f"The size is {sized.width}x{sized.height}, but the map is "
            f"{board.width}x{board.height}. Leave the size out."
        )
    return board.but(cells="".join(chr(characters[character]) for character in "".join(rows)))


def _legend(table: Mapping[str, object]) -> dict[str, Terrain]:
    legend = {}
    for character, kinds in table.items():
        if len(character) != 1 or character.isspace():
            raise Refusal(f'{quoted(character)} is not one character. Write it like "&".')
        legend[character] = Terrain.OPEN
        for kind in read_items(kinds, "terrain"):
            legend[character] |= pick(read_text(kind, "terrain"), TERRAIN_NAMES, "terrain")
    return legend


def _names_edges(entry: str) -> bool:
    return plain(entry).rstrip(",; ")[-1:].isalpha() and plain(entry) != "all"


def check_places(board: Board, entries: Iterable[str]) -> None:
    """Counts before anything is listed, since a few letters can name 40,000 squares."""
    count = 0
    for entry in entries:
        if _names_edges(entry):
            for area, side in read_sides(entry):
                count += len(edges_of(board.require(area), side))
                if count > _MAX_PLACES:
                    break
        else:
            areas = [board.area] if plain(entry) == "all" else read_areas(entry)
            count += sum(board.require(area).w * area.h for area in areas)
        if count > _MAX_PLACES:
            raise Refusal("The same places are listed many times over. List each one once.")


def _floors(board: Board, table: Mapping[str, object]) -> dict[Square, int]:
    floors: dict[Square, int] = {}
    check_places(board, table)
    for where, value in table.items():
        feet = read_whole(value, f"floor of {quoted(where)}")
        floors |= dict.fromkeys(board.read_squares(where), feet)
    return floors


def _dcs(board: Board, table: Mapping[str, object]) -> dict[str, int]:
    dcs: dict[Square | Edge, int] = {}
    check_places(board, table)
    for where, value in table.items():
        if not 0 <= (dc := read_whole(value, f"DC of {quoted(where)}")) <= _MAX_DC:
            raise Refusal(f"The DC of {quoted(where)} must be 0 to {_MAX_DC}, not {dc}.")
        places = board.read_edges(where) if _names_edges(where) else board.read_squares(where)
        dcs |= dict.fromkeys(places, dc)
    return dict(sorted((str(place), dc) for place, dc in dcs.items()))


def keys_of_board(board: Board, fog: Fog) -> dict[str, object]:
    """The keys from which `board_from_keys` makes this board again, but for its background."""
    ground = list(map(ord, board.cells))
    characters = {int(kind): character for character, kind in CHARACTERS.items()}
    spare = itertools.chain(_SPARE_CHARACTERS, map(chr, itertools.count(_MORE_CHARACTERS)))
    mixes = dict(zip(sorted(set(ground) - characters.keys()), spare, strict=False))
    drawn = "".join(map((characters | mixes).__getitem__, ground))
    edges = list(board.edges())
    keys: dict[str, object] = {
        "map": "".join(
            drawn[i : i + board.width] + "\n" for i in range(0, len(drawn), board.width)
        ),
        "legend": {
            character: ", ".join(name for name, kind in TERRAIN_NAMES.items() if flags & kind)
            for flags, character in mixes.items()
        },
        **{
            key: list(edge_runs(edge for edge, found in edges if found is kind))
            for key, kind in EDGE_KEYS.items()
        },
        "separate_doors": list(edge_runs(board.separate_doors)),
        "opens_from": [
            f"{square} {side}"
            for edge, square in board.latches
            for side in SIDES
            if Edge.beside(square, side) == edge
        ],
        "floors": _keys_of_floors(board),
        "fog": list(rectangles(fog.squares())),
        "dcs": _keys_of_dcs(board),
        "find": _keys_of_dcs(board.but(dcs=board.finds)),
        "entrance": board.entrance and str(board.entrance),
        "ceiling": board.ceiling,
        **sight_keys_of(board),
    }
    return {key: value for key, value in keys.items() if value not in (None, [], {})}


def _keys_of_floors(board: Board) -> dict[str, int]:
    levels: dict[int, list[Square]] = {}
    for square in filter(board.floor, board.area.squares if board.floors else ()):
        levels.setdefault(board.floor(square), []).append(square)
    return {name: feet for feet, squares in levels.items() for name in rectangles(squares)}


def _keys_of_dcs(board: Board) -> dict[str, int]:
    keys: dict[str, int] = {}
    for dc in sorted(set(board.dcs.values())):
        names = [name for name, value in board.dcs.items() if value == dc]
        squares = [board.read_square(name) for name in names if is_square(name)]
        edges = [board.read_edges(name)[0] for name in names if not is_square(name)]
        keys |= dict.fromkeys((*rectangles(squares), *edge_runs(edges)), dc)
    return keys


def rectangles(squares: Iterable[Square]) -> Iterator[str]:
    """Names such as `B2:D4` that between them cover exactly these squares."""
    left = set(squares)
    for x, y in sorted(left, key=lambda square: (square.y, square.x)):
        if (x, y) not in left:
            continue
        w = h = 1
        while (x + w, y) in left:
            w += 1
        while all((i, y + h) in left for i in range(x, x + w)):
            h += 1
        left.difference_update((area := Space(x, y, w, h)).squares)
        yield str(area)


def edge_runs(edges: Iterable[Edge]) -> Iterator[str]:
    """Names such as `C2:C6 east` that between them cover exactly these edges."""
    left = set(edges)
    for x, y, upright in sorted(left):
        length = 0
        while (edge := Edge(x + length * (not upright), y + length * upright, upright)) in left:
            left.remove(edge)
            length += 1
        if length and upright:
            yield f"{Space(max(x - 1, 0), y, 1, length)} {'east' if x else 'west'}"
        elif length:
            yield f"{Space(x, max(y - 1, 0), length, 1)} {'south' if y else 'north'}"

"""Dungeons from Watabou's One Page Dungeon generator, as it exports them in JSON."""

import math
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from bot.formats.imported import Imported, scene_name
from bot.formats.values import (
    located,
    read_number,
    read_table,
    read_whole,
    shown,
    some_of,
    within_limits,
)
from bot.rules.model.board import (
    MAX_MAP_NOTE,
    MAX_NOTES,
    MAX_SIDE,
    Board,
    EdgeKind,
    MapNote,
    Terrain,
)
from bot.rules.model.fog import Fog
from bot.rules.model.grid import Edge, Space, Square
from bot.rules.model.scene import Scene
from bot.rules.refusal import Refusal
from bot.rules.words import counted

MAX_ROOMS = 5000
"""And as many doors, notes and columns."""
FIND_DC = 20
LOCK_DC = 20

_MARGIN = 1
"""Rock is added all round, so that the outermost rooms have walls to see."""
_START = 9
"""The squares at the entrance that are explored already, for the party to stand on."""
_PARTY = 6
_JOINERS = "\u200c\u200d"
"""Persian words and some emoji are spelt with them."""

Table = Mapping[str, object]

# The generator's numbers for what a doorway holds. Those in `_OPENINGS` hold no door.
_DOUBLE, _STEEL = 5, 7
_DOORS = {
    1: EdgeKind.DOOR,
    4: EdgeKind.PORTCULLIS,
    _DOUBLE: EdgeKind.DOOR,
    6: EdgeKind.SECRET_DOOR,
    _STEEL: EdgeKind.LOCKED_DOOR,
}
_WAY_OUT, _STAIRS = 3, (8, 9)
_OPENINGS = (0, 2, _WAY_OUT, *_STAIRS)


class _Doorway(NamedTuple):
    number: int
    square: Square
    edge: Edge
    """The side from which the dungeon is explored."""
    far_edge: Edge
    has_keyhole: bool = False

    @property
    def kind(self) -> EdgeKind | None:
        return EdgeKind.LOCKED_DOOR if self.has_keyhole else _DOORS.get(self.number)


def is_one_page(file: Table) -> bool:
    """Whether parsed JSON is meant as a One Page Dungeon."""
    return "rects" in file


def read_one_page(file: Table) -> Imported:
    """A draft with sight on, for exploring. All but its entrance is unexplored."""
    rects = _tables(file, "rects")
    with located("In the dungeon's rects"):
        rooms = [_room(rect) for rect in rects]
    dug, shift = _dug(rooms)

    def on_floor(square: Square) -> bool:
        return dug.holds(Space(*square)) and not dug.terrain(square)

    given = {key: _tables(file, key) for key in ("doors", "notes", "columns")}
    with located("In the dungeon's doors"):
        every = [_doorway(table, shift) for table in given["doors"]]
    with located("In the dungeon's notes"):
        written = [note for table in given["notes"] if (note := _note(table, shift))]
    pools = _tables(file, "water", MAX_SIDE**2)
    with located("In the dungeon's water"):
        water = {_square(table, shift) for table in pools}

    doorways = list({each.square: each for each in every if on_floor(each.square)}.values())
    rooms = [room._replace(x=room.x + shift.x, y=room.y + shift.y) for room in rooms]
    doorways = _with_keyholes(doorways, rooms, written)
    wet = dict.fromkeys(filter(on_floor, water), int(Terrain.DIFFICULT))
    board = _with_doors(dug.with_terrain(wet), doorways)
    ways_out = [each.square for each in doorways if each.number == _WAY_OUT]
    # The generator starts at its own 0, 0.
    entrance = min(
        ways_out or filter(on_floor, board.area.squares), key=lambda at: math.dist(at, shift)
    )
    board, start = _with_room_to_start(board, entrance)
    story = _text(file, "story")
    notes = [note for note in written if board.holds(Space(*note.at))][: MAX_NOTES - 1]
    round_rooms = [room for room, rect in zip(rooms, rects, strict=True) if rect.get("rotunda")]

    remarks = [
        f"The dungeon is {board.width}x{board.height}, and lit. Sight is on, for exploring.",
        f"The entrance is at {entrance}."
        if ways_out
        else f"The file names no entrance, so I took {entrance}.",
        *_door_remarks([each for each in doorways if each.square != entrance]),
    ]
    if round_rooms:
        remarks.append(f"Round rooms, read as square: {some_of(round_rooms)}.")
    if wet:
        remarks.append(f"Read {counted(len(wet), 'square')} of water as difficult ground.")
    if notes:
        remarks.append(
            f"Read {counted(len(notes), 'note')}, at {some_of(note.at for note in notes)}. "
            "You alone are told each, when the party first sees its square."
        )
    for count, what, why in (
        (len(given["columns"]), "column", "a column stands on a corner, and fills no square"),
        (len(every) - len(doorways), "door", "in rock, or in another door's square"),
        (len(written) - len(notes), "note", f"off the map, or past the first {MAX_NOTES - 1}"),
    ):
        if count:
            remarks.append(f"Skipped {counted(count, what)}: {why}.")
    if story:
        remarks.append(f"Its story: {story}")
        notes.append(MapNote(at=entrance, text=story))

    with within_limits():
        scene = Scene(
            name=scene_name(_text(file, "title"), remarks),
            board=board.but(notes=tuple(notes), entrance=entrance),
            fog=Fog().with_squares(start).complement(board),
            sight=True,
            exploring=True,
        )
    return Imported(scene, {}, remarks, draft=True, names_rules=False)


def _with_keyholes(
    doorways: list[_Doorway], rooms: list[Space], notes: list[MapNote]
) -> list[_Doorway]:
    """A double door is locked if a note in the room before it speaks of a keyhole."""
    told = [Space(*note.at) for note in notes[:MAX_NOTES] if "keyhole" in note.text.lower()]
    noted = {room for room in rooms if any(map(room.overlaps, told))}
    before = Fog()
    for x, y, w, h, _ in noted:
        before = before.plus(Fog(rows=(0,) * y + ((1 << w) - 1 << x,) * h))
    return [
        each._replace(has_keyhole=any(before.covers(Space(*at)) for at in each.edge.squares))
        if each.number == _DOUBLE
        else each
        for each in doorways
    ]


def _with_doors(board: Board, doorways: list[_Doorway]) -> Board:
    """A secret doorway is shut at both ends, or from the far room it would be an alcove."""
    doors = {each.edge: each.kind for each in doorways if each.kind}
    for each in doorways:
        if each.kind is EdgeKind.SECRET_DOOR:
            doors.setdefault(each.far_edge, EdgeKind.SECRET_DOOR)
    locks = [edge for edge, kind in doors.items() if kind is EdgeKind.LOCKED_DOOR]
    board = board.with_edges(doors).with_separate_doors([edge] for edge in doors)
    latches = sorted((each.edge, each.square) for each in doorways if each.number == _STEEL)
    board = board.with_find_dc(
        (e for e, kind in doors.items() if kind is EdgeKind.SECRET_DOOR), FIND_DC
    )
    return board.with_dc(locks, LOCK_DC).but(latches=latches)


def _door_remarks(doorways: list[_Doorway]) -> Iterator[str]:
    def holding(kind: EdgeKind) -> list[_Doorway]:
        return [each for each in doorways if each.kind is kind]

    places: dict[str, list[Square] | list[Edge]] = {
        "Other ways out": [each.square for each in doorways if each.number == _WAY_OUT],
        f"Secret doors, found at DC {FIND_DC}, at both ends of": [
            each.square for each in holding(EdgeKind.SECRET_DOOR)
        ],
        f"Locked doors, DC {LOCK_DC}": [each.edge for each in holding(EdgeKind.LOCKED_DOOR)],
        "Of those, steel doors open freely from": [
            each.square for each in doorways if each.number == _STEEL
        ],
        "Portcullises": [each.edge for each in holding(EdgeKind.PORTCULLIS)],
        "Stairs, read as level floor": [each.square for each in doorways if each.number in _STAIRS],
        "Doors of a kind that I don't know, left open": [
            each.square for each in doorways if each.number not in (*_DOORS, *_OPENINGS)
        ],
    }
    return (f"{what}: {some_of(at)}." for what, at in places.items() if at)


def _with_room_to_start(board: Board, entrance: Square) -> tuple[Board, list[Square]]:
    """Where a party would not fit before the first door, that door stands open."""
    if len(start := list(islice(_walk(board, entrance, EdgeKind.NONE), _START))) >= _PARTY:
        return board, start
    start = list(islice(_walk(board, entrance, EdgeKind.DOOR), _START))
    doors = (edge for edge, kind in board.edges() if kind is EdgeKind.DOOR)
    passed = [door for door in doors if set(door.squares) <= set(start)]
    return board.with_edges(dict.fromkeys(passed, EdgeKind.OPEN_DOOR)), start


def _walk(board: Board, start: Square, through: EdgeKind) -> Iterator[Square]:
    """The squares that can be reached, nearest first."""
    reached = [start]
    for here in reached:
        yield here
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            there = Square(here.x + dx, here.y + dy)
            free = board.edge(Edge.between(here, there)) in (EdgeKind.NONE, through)
            if free and board.terrain(there) != Terrain.SOLID and there not in reached:
                reached.append(there)


def _tables(file: Table, key: str, most: int = MAX_ROOMS) -> list[Table]:
    items = file.get(key) or []
    if not isinstance(items, list):
        raise Refusal(f"The dungeon's {key} must be a list, not {shown(items)}. Export it again.")
    if len(items) > most:
        raise Refusal(
            f"That dungeon has {len(items):,} entries in its {key}, and I read up to {most:,}. "
            "Make a smaller one."
        )
    return [read_table(item, f"entry in the dungeon's {key}") for item in items]


def _field(table: Table, key: str) -> object:
    if table.get(key) is None:
        raise Refusal(f"An entry has no {key}. Export the dungeon again.")
    return table[key]


def _room(rect: Table) -> Space:
    x, y, w, h = (read_whole(_field(rect, key), key) for key in "xywh")
    if min(w, h) < 1:
        raise Refusal(f"A room must be at least 1x1, not {w}x{h}. Export the dungeon again.")
    return Space(x, y, w, h)


def _dug(rooms: list[Space]) -> tuple[Board, Square]:
    """Rock with the rooms dug out of it, and where on it the file's own 0, 0 is."""
    if not rooms:
        raise Refusal("That dungeon has no rooms. Export it again.")
    shift = Square(_MARGIN - min(r.x for r in rooms), _MARGIN - min(r.y for r in rooms))
    width = max(room.x + room.w for room in rooms) + shift.x + _MARGIN
    height = max(room.y + room.h for room in rooms) + shift.y + _MARGIN
    with located("That dungeon is too big"):
        board = Board.blank(width, height)
    cells = bytearray([Terrain.SOLID]) * (width * height)
    for x, y, w, h, _ in set(rooms):
        for row in range(y + shift.y, y + shift.y + h):
            start = row * width + x + shift.x
            cells[start : start + w] = bytes(w)
    return board.but(cells=cells.decode()), shift


def _square(point: Table, shift: Square) -> Square:
    x, y = (math.floor(read_number(_field(point, key), key)) for key in "xy")
    return Square(x + shift.x, y + shift.y)


def _doorway(table: Table, shift: Square) -> _Doorway:
    x, y = square = _square(table, shift)
    dx, dy = _square(read_table(_field(table, "dir"), "dir"), Square(0, 0))
    if abs(dx) + abs(dy) != 1:
        raise Refusal("A door must face north, east, south or west. Export the dungeon again.")
    number = read_whole(_field(table, "type"), "type")
    near, far = (Edge.between(square, (x + way * dx, y + way * dy)) for way in (-1, 1))
    return _Doorway(number, square, near, far)


def _note(table: Table, shift: Square) -> MapNote | None:
    square = _square(read_table(_field(table, "pos"), "pos"), shift)
    return MapNote(at=square, text=text) if (text := _text(table, "text")) else None


def _text(table: Table, key: str) -> str:
    """The text on one line, without characters that hide others or cannot be stored."""
    value = table.get(key)
    if not isinstance(value, str | int | None):
        raise Refusal(f"The {key} must be text in quotes, not {shown(value)}.")
    text = "" if value is None else str(value)
    if len(text) > MAX_MAP_NOTE:
        raise Refusal(f"The {key} has over {MAX_MAP_NOTE:,} characters. Shorten it.")
    return " ".join("".join(filter(_is_text, text)).split()).strip(_JOINERS)


def _is_text(character: str) -> bool:
    hidden = unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return not hidden or character.isspace() or character in _JOINERS

"""The ground of a fight: what is in each square, and what stands between squares."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from enum import IntFlag, StrEnum
from functools import cache, reduce
from operator import or_
from typing import Annotated

from pydantic import Field

from bot.rules.frozen import Frozen, derived
from bot.rules.model import grid
from bot.rules.model.grid import (
    Edge,
    Space,
    Square,
    edges_of,
    is_square,
    plain,
    read_areas,
    read_sides,
    read_square,
)
from bot.rules.refusal import Refusal
from bot.rules.words import quoted

MAX_SIDE = grid.MAX_SIDE
MAX_FLOOR = 200
"""Feet above or below the map's own floor."""
LEVEL = "d"
"""The code of a floor at 0 ft. Each next character is 5 ft higher."""


class Terrain(IntFlag):
    """What a square holds. It can be several of these at once; none is open ground."""

    OPEN = 0
    DIFFICULT = 1
    HEAVY = 2
    OBSTACLE = 4
    RAISED = 8
    PIT = 16
    SOLID = 32
    EARTH = 64
    WATER = 128
    CLIMB = 256
    NARROW = 512
    TIGHT = 1024
    FOG = 2048
    """Only on the boards that `bot.rules.model.fog` derives, for searches and pictures."""
    HAZARD = 4096
    """Legal to enter at any height, but routes keep out unless the mover starts in one."""
    DARK = 8192
    """Too dark for the mover to see, so it pays as a blinded creature does."""
    THICKET = 16384
    """A web: cover for a line across one such square, and total cover across four."""


DERIVED = Terrain.FOG | Terrain.HAZARD | Terrain.DARK | Terrain.THICKET
"""The terrain that is laid over a board for one purpose, and is never stored or painted."""
TERRAIN_NAMES = {
    name.lower(): kind for name, kind in Terrain.__members__.items() if not kind & DERIVED
}
ROCK = int(Terrain.SOLID | Terrain.EARTH)
"""The terrain that blocks movement and attacks."""
_FILLINGS = ROCK | Terrain.PIT
_RIVALS = (Terrain.DIFFICULT | Terrain.HEAVY, Terrain.NARROW | Terrain.TIGHT)


@cache
def stacked(old: int, kinds: int) -> int:
    """Kinds add up, but rock and pits share a square with nothing that was there before."""
    kept = old if kinds and not (old | kinds) & _FILLINGS else 0
    for rivals in _RIVALS:
        if kinds & rivals:
            kept &= ~int(rivals)
    return int(kept | kinds)


class EdgeKind(StrEnum):
    """What stands between two squares."""

    NONE = "open"
    WALL = "wall"
    DOOR = "door"
    OPEN_DOOR = "open door"
    SECRET_DOOR = "secret door"
    WINDOW = "window"
    LOW_WALL = "low wall"
    BARRIER = "barrier"
    """A low wall that needs a Climb check."""
    JUMP_BARRIER = "acrobatics barrier"
    """A low wall that needs an Acrobatics check."""
    LOCKED_DOOR = "locked door"
    """Players see a door, until one of them tries it."""
    TRIED_DOOR = "known locked door"
    PORTCULLIS = "portcullis"
    """A door that does not block sight."""
    OPEN_PORTCULLIS = "open portcullis"


EDGE_CODES = dict(zip(EdgeKind, ".#DdSWlBJLKPp", strict=True))
EDGE_KINDS = {code: kind for kind, code in EDGE_CODES.items()}
WALLS = frozenset("#DSWLKP")
"""The codes of the edges that stop movement and melee."""
LOW_WALLS = frozenset("lBJ")
DOORS = frozenset("DdLKPp")
"""The codes of the edges that players know to open and close."""
SEE_THROUGH = frozenset("WP")
"""Those of `WALLS` that do not block sight."""
MAX_LAMPS = MAX_NOTES = 200
MAX_LIGHT = 120
MAX_MAP_NOTE = 1000


class LightLevel(StrEnum):
    LIT = "lit"
    DIM = "dim"
    DARK = "dark"


class Lamp(Frozen):
    """A fixed light: normal light out to its feet, and a step more light out to twice that."""

    at: Square
    feet: Annotated[int, Field(ge=5, le=MAX_LIGHT, multiple_of=5)] = 20


class MapNote(Frozen):
    """For GMs alone, who are told it when the party first sees its square."""

    at: Square
    text: Annotated[str, Field(min_length=1, max_length=MAX_MAP_NOTE)]


class Board(Frozen):
    """A map. Its layers are flat strings, row after row, so that they copy and store cheaply."""

    width: int
    height: int
    cells: str
    """For each square, the character whose code is its `Terrain`."""
    uprights: str
    """The code of each west side, `width + 1` to a row."""
    flats: str
    """The code of each north side, `height + 1` rows."""
    floors: str = ""
    """For each square, the code of its floor's height. It is empty if the whole map is level."""
    dcs: dict[str, int] = {}
    """DCs that the GM has set, by the name of the square or edge."""
    ceiling: int | None = None
    """Feet above the map's own floor."""
    background: str | None = None
    """The digest of a picture that covers exactly the whole board."""
    light: LightLevel = LightLevel.LIT
    lamps: Annotated[tuple[Lamp, ...], Field(max_length=MAX_LAMPS)] = ()
    notes: Annotated[tuple[MapNote, ...], Field(max_length=MAX_NOTES)] = ()
    finds: dict[str, int] = {}
    """The DCs to find secret doors, by the name of the edge."""
    entrance: Square | None = None
    """Where a party arrives from another map."""
    separate_doors: tuple[Edge, ...] = ()
    """Edges whose door is no part of the one that lies before it in line."""
    latches: tuple[tuple[Edge, Square], ...] = ()
    """Locked doors that open freely from one side, each with the square on that side."""

    @classmethod
    def blank(cls, width: int, height: int) -> "Board":
        if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
            raise Refusal(
                f"A map can be 1x1 to {MAX_SIDE}x{MAX_SIDE} squares, not {width}x{height}."
            )
        return cls(
            width=width,
            height=height,
            cells="\0" * (width * height),
            uprights="." * ((width + 1) * height),
            flats="." * (width * (height + 1)),
        )

    @classmethod
    def of_size(cls, text: str) -> "Board":
        """A blank board from `12x10`, columns first."""
        size = re.fullmatch(r"([0-9]{1,9})(?:\s*(?:[x×*,\s]|by)\s*([0-9]{1,9}))?", plain(text))
        if not size:
            raise Refusal(f"I can't read {quoted(text)} as a size. Write columns x rows: 12x10.")
        return cls.blank(int(size[1]), int(size[2] or size[1]))

    @derived
    def digest(self) -> str:
        """Equal for equal boards."""
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:32]

    @derived
    def has_edges(self) -> bool:
        return any(codes != "." * len(codes) for codes in (self.uprights, self.flats))

    @derived
    def has_low_walls(self) -> bool:
        return any(code in self.uprights or code in self.flats for code in LOW_WALLS)

    @derived
    def kinds(self) -> int:
        """All the `Terrain` flags that are anywhere on the map."""
        return reduce(or_, map(ord, set(self.cells)))

    @property
    def area(self) -> Space:
        return Space(0, 0, self.width, self.height)

    def holds(self, area: Space) -> bool:
        return 0 <= area.x <= self.width - area.w and 0 <= area.y <= self.height - area.h

    def terrain(self, square: tuple[int, int]) -> int:
        """The `Terrain` flags of a square. Off the map there are none."""
        x, y = square
        inside = 0 <= x < self.width and 0 <= y < self.height
        return ord(self.cells[y * self.width + x]) if inside else 0

    def floor(self, square: tuple[int, int]) -> int:
        """The feet that a square's floor is above the map's own."""
        x, y = square
        inside = self.floors and 0 <= x < self.width and 0 <= y < self.height
        return 5 * (ord(self.floors[y * self.width + x]) - ord(LEVEL)) if inside else 0

    def floors_in(self, area: Space) -> set[int]:
        """The heights of the floors in as much of an area as is on the map, in squares."""
        (x, y, w, h, _), floors, wide = area, self.floors, self.width
        left, right = max(x, 0), max(min(x + w, wide), 0)
        rows = range(max(y, 0) * wide, min(y + h, self.height) * wide, wide)
        codes = "".join([floors[row + left : row + right] for row in rows])
        return {ord(code) - ord(LEVEL) for code in set(codes)} or {0}

    def floor_under(self, area: Space) -> int:
        """The height of the floor on which a space rests, in squares: the highest under it."""
        return max(self.floors_in(area)) if self.floors else 0

    def terrain_under(self, area: Space) -> int:
        """All the `Terrain` flags in an area of the map."""
        (x, y, w, h, _), cells, wide = area, self.cells, self.width
        under, flags = "", 0
        for start in range(y * wide + x, (y + h) * wide + x, wide):
            under += cells[start : start + w]
        for cell in set(under):
            flags |= ord(cell)
        return flags

    def edge_code(self, x: int, y: int, upright: bool) -> str:
        if not (0 <= x < self.width + upright and 0 <= y < self.height + (not upright)):
            return "."
        return (self.uprights if upright else self.flats)[y * (self.width + upright) + x]

    def edge_fits(self, edge: Edge) -> bool:
        return any(self.holds(Space(*square)) for square in edge.squares)

    def edge(self, edge: Edge) -> EdgeKind:
        return EDGE_KINDS[self.edge_code(*edge)]

    def edges_within(self, area: Space) -> str:
        """The codes of the edges between the squares of an area of the map."""
        x, y, w, h, _ = area
        wide, codes = self.width, ""
        for j in range(y, y + h):
            codes += self.uprights[j * (wide + 1) + x + 1 : j * (wide + 1) + x + w]
            if j > y:
                codes += self.flats[j * wide + x : j * wide + x + w]
        return codes

    def edges_touching(self, area: Space) -> str:
        """The codes of all the sides of the squares of an area of the map."""
        x, y, w, h, _ = area
        wide, uprights, flats = self.width, self.uprights, self.flats
        start = y * wide + x
        codes = flats[start : start + w]
        for j in range(y, y + h):
            codes += uprights[start + j : start + j + w + 1]
            start += wide
            codes += flats[start : start + w]
        return codes

    def edges(self, code: str = "[^.]") -> Iterator[tuple[Edge, EdgeKind]]:
        """Every edge that has something on it, or those with one code."""
        for upright, codes in ((True, self.uprights), (False, self.flats)):
            for found in re.finditer(code, codes):
                y, x = divmod(found.start(), self.width + upright)
                yield Edge(x, y, upright), EDGE_KINDS[found[0]]

    def require(self, area: Space) -> Space:
        """The area, if all of it is on the map."""
        if not self.holds(area):
            last = Square(self.width - 1, self.height - 1)
            raise Refusal(f"{area} is off the map, which runs from A1 to {last}.")
        return area

    def read_square(self, text: str) -> Square:
        return self.require(Space(*read_square(text))).square

    def read_squares(self, text: str) -> list[Square]:
        """The squares of `E4:F6 A1`, or `all` of them."""
        areas = [self.area] if plain(text) == "all" else dict.fromkeys(read_areas(text))
        return list(dict.fromkeys(sq for area in areas for sq in self.require(area).squares))

    def read_edges(self, text: str) -> list[Edge]:
        """The edges of `C2:C6 east, B2:E5 around`."""
        sides = read_sides(text)
        return [edge for area, side in sides for edge in edges_of(self.require(area), side)]

    def with_terrain(self, changes: Mapping[Square, int]) -> "Board":
        """The board with each of these squares holding exactly these flags."""
        cells = list(self.cells)
        for (x, y), flags in changes.items():
            cells[y * self.width + x] = chr(flags)
        return self.but(cells="".join(cells))

    def with_floors(self, changes: Mapping[Square, int]) -> "Board":
        """The board with the floors of these squares at these heights, in feet."""
        floors = list(self.floors or LEVEL * len(self.cells))
        for (x, y), feet in changes.items():
            if feet % 5 or abs(feet) > MAX_FLOOR:
                raise Refusal(f"A floor is in fives, from -{MAX_FLOOR} to {MAX_FLOOR} ft.")
            floors[y * self.width + x] = chr(ord(LEVEL) + feet // 5)
        return self.but(floors="" if set(floors) == {LEVEL} else "".join(floors))

    def with_edges(self, changes: Mapping[Edge, EdgeKind]) -> "Board":
        layers = list(self.flats), list(self.uprights)
        for (x, y, upright), kind in changes.items():
            layers[upright][y * (self.width + upright) + x] = EDGE_CODES[kind]
        return self.but(flats="".join(layers[False]), uprights="".join(layers[True]))

    def with_separate_doors(self, doors: Iterable[Iterable[Edge]]) -> "Board":
        """The board on which each of these is a door of its own. The later has a shared edge."""
        owners = {edge: number for number, door in enumerate(doors) for edge in door}
        starts = (edge for edge, n in owners.items() if owners.get(edge_before(edge), n) != n)
        return self.but(separate_doors=tuple(sorted(starts)))

    def with_dc(self, places: Iterable[Square | Edge], dc: int | None) -> "Board":
        """The board with a DC set for these places, or with their usual one for None."""
        changed = self.dcs | {str(place): dc for place in places}
        return self.but(dcs={name: dc for name, dc in sorted(changed.items()) if dc is not None})

    def with_find_dc(self, doors: Iterable[Edge], dc: int | None) -> "Board":
        changed = self.finds | {str(door): dc for door in doors}
        return self.but(finds={name: dc for name, dc in sorted(changed.items()) if dc is not None})

    def resized(self, width: int, height: int) -> "Board":
        """The board cut or extended at its right and bottom, without its background."""
        board = Board.blank(width, height)

        def fitted(layer: str, blank: str, more_across: int = 0, more_down: int = 0) -> str:
            old, new = self.width + more_across, width + more_across
            rows = (layer[y * old : (y + 1) * old][:new] for y in range(height + more_down))
            return "".join(row.ljust(new, blank) for row in rows)

        floors = fitted(self.floors, LEVEL)
        return board.but(
            cells=fitted(self.cells, "\0"),
            uprights=fitted(self.uprights, ".", more_across=1),
            flats=fitted(self.flats, ".", more_down=1),
            floors=floors if floors.strip(LEVEL) else "",
            dcs={name: dc for name, dc in self.dcs.items() if _has_place(board, name)},
            finds={name: dc for name, dc in self.finds.items() if _has_place(board, name)},
            entrance=self.entrance
            if self.entrance and board.holds(Space(*self.entrance))
            else None,
            ceiling=self.ceiling,
            light=self.light,
            lamps=tuple(lamp for lamp in self.lamps if board.holds(Space(*lamp.at))),
            notes=tuple(note for note in self.notes if board.holds(Space(*note.at))),
            separate_doors=tuple(edge for edge in self.separate_doors if board.edge_fits(edge)),
            latches=tuple(each for each in self.latches if board.holds(Space(*each[1]))),
        )


def edge_before(edge: Edge) -> Edge:
    """The one in line with it, above it or to its left."""
    return Edge(edge.x - (not edge.upright), edge.y - edge.upright, edge.upright)


def squares_at(place: str) -> tuple[Square, ...]:
    """The square that a place with a DC is, or the two beside it if it is an edge."""
    if is_square(place):
        return (read_square(place),)
    [(area, side)] = read_sides(place)
    return Edge.beside(area.square, side).squares


def _has_place(board: Board, name: str) -> bool:
    return any(board.holds(Space(*square)) for square in squares_at(name))

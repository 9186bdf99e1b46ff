"""Which squares are in line of sight, whatever the light.

A square is in sight when some line from the inside of the viewer's square to its own inside is not
cut. The line may graze a corner, but not pass between two walls or solid squares where they meet.
It may enter one square of mist besides the viewer's, and mist never hides a neighbour.
A floor cuts it that is above both the viewer's head and that of a Medium creature in the square.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from itertools import product
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from bot.rules.model.board import EDGE_KINDS, LEVEL, MAX_FLOOR, ROCK, SEE_THROUGH, WALLS, Board
from bot.rules.model.grid import FEET, Space, Square
from bot.rules.position.masks import Frame, Mask
from bot.rules.position.sweep import Quarter, sweep

_CACHED_SQUARES = 400_000
"""The area of the boards that are kept ready to sweep. A square takes 20 bytes."""


class Opaque(NamedTuple):
    """All that blocks sight on a board. Equal values share their cached work."""

    frame: Frame
    solid: Mask
    west: Mask
    """The squares with an opaque edge between them and the square to their west."""
    north: Mask
    mist: Mask = 0
    floors: tuple[tuple[int, Mask], ...] = ()
    """Each height of floor, in feet, with its squares. A level map has none."""

    @classmethod
    def of(cls, board: Board, *, mist: Iterable[Square] = ()) -> "Opaque":
        bare = _read(board)
        return bare._replace(mist=bare.frame.mask(mist))


def mask_of(layer: str, wanted: Callable[[str], object]) -> Mask:
    """The squares whose character in one of a board's layers is wanted."""
    bits = {ord(code): "1" if wanted(code) else "0" for code in set(layer)}
    return int(layer.translate(bits)[::-1], 2)


def edge_masks(board: Board, codes: Container[str]) -> tuple[Mask, Mask]:
    """The squares with one of some edges on their west side, and on their north. Not the rim."""
    width, bits = board.width, {ord(code): "01"[code in codes] for code in EDGE_KINDS}
    starts = range(1, len(board.uprights), width + 1)
    wests = "".join("." + board.uprights[start : start + width - 1] for start in starts)
    norths = "." * width + board.flats[width:-width]
    return int(wests.translate(bits)[::-1], 2), int(norths.translate(bits)[::-1], 2)


@cached(LRUCache(32), lambda board: board.digest, Lock())
def _read(board: Board) -> Opaque:
    floors = (
        ((ord(code) - ord(LEVEL)) * FEET, mask_of(board.floors, code.__eq__))
        for code in sorted(set(board.floors))
    )
    solid = mask_of(board.cells, lambda cell: ord(cell) & ROCK)
    west, north = edge_masks(board, WALLS - SEE_THROUGH)
    return Opaque(Frame(board.width, board.height), solid, west, north, floors=tuple(floors))


def west_rim(frame: Frame) -> Mask:
    return int("1".zfill(frame.width) * frame.height, 2)


class _Ready(NamedTuple):
    quarters: list[Quarter]
    shut_west: Mask
    """The squares whose west side is the rim or an opaque edge."""


@cached(LRUCache(_CACHED_SQUARES, lambda ready: 1000 + len(ready.quarters[0].mist)), lock=Lock())
def _ready(opaque: Opaque) -> _Ready:
    frame, solid, west, north, mist, _ = opaque
    (width, height), everything = frame, frame.everything
    west |= west_rim(frame)
    stops_west = west | solid | solid << 1
    stops_east = stops_west >> 1 | 1 << width * height - 1
    stops_north = north | solid | solid << width | (1 << width) - 1
    stops_south = stops_north >> width | everything ^ everything >> width

    def quarter(east: bool, south: bool) -> Quarter:
        def in_next_row(mask: Mask) -> Mask:
            return (mask & everything) >> width if south else mask << width

        stops, behind = (stops_east, stops_west) if east else (stops_west, stops_east)
        shut = stops_south if south else stops_north
        # Each square of mist is a gate of its own, so that a beam's lines all cross as many.
        misty = mist | in_next_row(mist)
        breaks = shut | in_next_row(behind) | misty | (misty << 1 if east else misty >> 1)
        layers = (
            f"{mask & everything:0{width * height}b}"[:: -1 if east else 1]
            for mask in (stops, shut, breaks, mist, stops | breaks)
        )
        bits = [1 << x if east else -(1 << width - x) for x in range(width + 1)]
        return Quarter._make((width, height, east, south, *layers, bits))

    return _Ready([quarter(*way) for way in product((True, False), repeat=2)], west)


def _rectangles(opaque: Opaque, squares: set[Square]) -> Iterator[Space]:
    """A few clear rectangles that cover some squares. Each is swept as cheaply as one square."""
    onward = _ready(opaque).quarters[0]
    width = opaque.frame.width

    def joins(space: Space) -> bool:
        return all(
            (x, y) in squares
            and onward.mist[y * width + x] == "0"
            and (x == space.x or onward.stops[y * width + x - 1] == "0")
            and (y == space.y or onward.shut[(y - 1) * width + x] == "0")
            for x, y in space.squares
        )

    def grown(space: Space, *ways: tuple[int, int]) -> Space:
        for dx, dy in ways:
            # Only the last row or column and the new one need looking at.
            x, y, w, h, _ = space
            while joins(Space(x + (w - 1) * dx, y + (h - 1) * dy, 2 if dx else w, 2 if dy else h)):
                w, h = w + dx, h + dy
            space = Space(x, y, w, h)
        return space

    left = set(squares)
    for square in sorted(squares):
        if square in left:
            wide, tall = (
                grown(Space(*square), (1, 0), (0, 1)),
                grown(Space(*square), (0, 1), (1, 0)),
            )
            best = max(wide, tall, key=lambda space: len(left.intersection(space.squares)))
            left.difference_update(best.squares)
            yield best


def in_sight(
    opaque: Opaque, viewpoints: Iterable[Square], among: Mask | None = None, head: int = -MAX_FLOOR
) -> Mask:
    """The open squares that are in sight from any of the viewpoints, but for those in rock.

    Only squares `among` a mask are looked for, so a small one saves work. One call for all the
    squares of a walk costs far less than a call for each. The viewer's `head` is in feet above the
    map's own floor, and at least 5 ft above its own.
    """
    frame = opaque.frame
    if opaque.floors:
        return _over_floors(opaque, viewpoints, frame.everything if among is None else among, head)
    floor = frame.everything ^ opaque.solid
    wanted = floor if among is None else among & floor
    squares = {each for each in viewpoints if frame.has(floor, each)}
    quarters, seen = _ready(opaque).quarters, 0
    for source in _rectangles(opaque, squares):
        if not (missing := wanted & ~seen):
            break
        rows, bounds = [0] * frame.height, frame.bounds(missing)
        for quarter in quarters:
            sweep(quarter, source, bounds, rows)
        seen |= frame.stack(rows)
    if opaque.mist:
        for square in squares:
            if (beside := frame.near(Space(*square), FEET) & wanted & ~seen) & opaque.mist:
                seen |= in_sight(opaque._replace(mist=0), [square], beside)
    return seen & wanted


def _over_floors(opaque: Opaque, viewpoints: Iterable[Square], among: Mask, head: int) -> Mask:
    """One level sweep for each height that a line may have to clear."""
    frame, seen, squares = opaque.frame, 0, list(viewpoints)
    for own, ground in opaque.floors:
        if not (here := [square for square in squares if frame.has(ground, square)]):
            continue
        targets: dict[Mask, Mask] = defaultdict(int)
        for feet, floor in opaque.floors:
            line = max(head, own + FEET, feet + FEET)
            targets[sum(mask for top, mask in opaque.floors if top > line)] |= floor
        for above, floor in targets.items():
            if wanted := floor & among & ~seen:
                level = opaque._replace(solid=opaque.solid | above, floors=())
                seen |= in_sight(level, here, wanted)
    return seen


def head_of(space: Space) -> int:
    """The feet from the map's own floor to the top of a space."""
    return (space.z + space.tall) * FEET


@cached(LRUCache(1024), lock=Lock())
def field_of_view(opaque: Opaque, space: Space, feet: int | None = None) -> Mask:
    """The open squares that are in sight from a space, and within some feet of it on the flat."""
    among = None if feet is None else opaque.frame.near(space, feet)
    return in_sight(opaque, space.squares, among, head_of(space))


def with_faces(opaque: Opaque, seen: Mask) -> Mask:
    """Some seen squares, and the solid squares whose faces are seen with them.

    A wall's face needs no bit: it is seen when an open square beside it is.
    """
    width, west, north = opaque.frame.width, _ready(opaque).shut_west, opaque.north
    front = seen & ~opaque.solid
    beside = front << 1 & ~west | (front & ~west) >> 1
    beside |= front << width & ~north | (front & ~north) >> width
    return seen | beside & opaque.solid

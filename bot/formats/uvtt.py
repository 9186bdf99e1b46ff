"""Universal VTT maps (.dd2vtt, .uvtt, .df2vtt), as Dungeondraft and others export them."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, pairwise, product

from bot.formats.board_keys import edge_runs, rectangles
from bot.formats.imported import Imported
from bot.formats.picture_decoding import Background, background_of_map
from bot.formats.picture_limits import from_base64
from bot.formats.snapping import Portal, Snapped, snap
from bot.formats.values import located, read_flag, read_number, read_table, shown, some_of
from bot.formats.wall_lines import Point, Segment, crossings
from bot.rules.model.board import MAX_LAMPS, MAX_LIGHT, Board, EdgeKind, Lamp, LightLevel, Terrain
from bot.rules.model.fog import Fog
from bot.rules.model.grid import FEET, Square
from bot.rules.model.scene import Scene
from bot.rules.refusal import Refusal
from bot.rules.words import counted

MAX_WALL_POINTS = 200_000

_MAX_WALL_LENGTH = 2_000_000
"""In squares: many times every edge of the largest map. It bounds the work of snapping."""
_MOST_LIGHTS = 10_000
_DARK, _DIM = 0.25, 0.6
_COLOUR = re.compile(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", re.I)
_CRACK = 0.125
"""Ends of walls about this near each other, in squares, were meant to meet."""

_PICTURE_NAME = re.compile(r"\.[a-z]{3,4}(?:\?.*)?$|^https?:", re.I)
"""Base64 has neither dots nor colons."""
_LONGEST_NAME = 2000

Line = list[Point]
Json = dict[str, "Json"] | list["Json"] | str | float | bool | None


def read_uvtt(file: Mapping[str, Json]) -> Imported:
    """Only a file with no size, or one past a limit, is refused. An odd field is noted."""
    with located("In the map's resolution"):
        resolution = read_table(file["resolution"], "resolution")
        columns, rows = (round(n, 3) for n in _point(resolution.get("map_size"), "map_size"))
        # A wrong guess at the origin would shift every wall.
        origin = _point(resolution.get("map_origin") or [0, 0], "map_origin")
    board = Board.blank(math.ceil(columns), math.ceil(rows))

    fields = _Fields(file, origin)
    walls, objects = fields.lines("line_of_sight"), fields.lines("objects_line_of_sight")
    # Doors come last, so that a window on the same edge never seals a room.
    portals = sorted(fields.portals(), key=lambda portal: portal.kind is EdgeKind.DOOR)
    bounds = [list(portal.ends) for portal in portals]
    _check_length(board, [*walls, *objects, *bounds])

    segments = [*(s for line in walls for s in pairwise(line)), *_cracks([*walls, *bounds])]
    snapped = snap(board, segments, portals)
    board = snapped.laid_on(board, portals)
    lined = counted(len(snapped.walls), "wall edge")
    if not snapped.walls:
        lined = "no walls: use /terrain edge"
    notes = [f"The map is {board.width}x{board.height}, with {lined}."]
    notes += [*_portal_notes(portals, snapped), *snapped.notes()]

    if covered := _covered(board, objects):
        board = board.with_terrain(dict.fromkeys(covered, int(Terrain.OBSTACLE)))
        notes.append(
            f"Objects were read as obstacles, at {some_of(rectangles(covered))}. "
            "Make a pillar solid with /terrain paint."
        )
    if outside := sum(_is_outside(board, line) for line in (*walls, *objects)):
        notes.append(f"Skipped {counted(outside, 'outline')} of walls or objects outside the map.")
    board = _lit(board, fields, notes)
    notes += fields.notes()
    notes.append(
        "The file has no water, rough ground or creatures. Add any with /terrain paint "
        "and /creature add."
    )

    pictures = {}
    if background := _background(file.get("image"), columns, rows, notes):
        board = board.but(background=background.digest)
        pictures[background.digest] = background.data
    return Imported(Scene(board=board), pictures, notes, draft=True, names_rules=False)


def _point(value: object, what: str) -> Point:
    """`{"x": 1, "y": 2}`, or `[1, 2]` as some converters write it."""
    if isinstance(value, list) and len(value) == 2:
        value = dict(zip("xy", value, strict=True))
    if not isinstance(value, dict) or not {"x", "y"} <= value.keys():
        raise Refusal(f"The {what} needs an x and a y. Export the map again.")
    return read_number(value["x"], f"x of the {what}"), read_number(value["y"], f"y of the {what}")


class _Fields:
    """A file's lines and portals, measured from the map's own corner, and what was odd in them."""

    def __init__(self, file: Mapping[str, Json], origin: Point) -> None:
        self._file, self._origin = file, origin
        self._unread: list[str] = []
        self._unsure: list[int] = []
        lines = [*self._given("line_of_sight"), *self._given("objects_line_of_sight")]
        lines += [p.get("bounds") if isinstance(p, dict) else p for p in self._given("portals")]
        count = sum(max(len(line), 1) if isinstance(line, list) else 1 for line in lines)
        if count > MAX_WALL_POINTS:
            raise Refusal(
                f"That map has {count:,} wall points, and I read up to {MAX_WALL_POINTS:,}. "
                "Export it with simpler walls, or in parts."
            )

    def _given(self, key: str) -> list[Json]:
        if isinstance(given := self._file.get(key) or [], list):
            return given
        self._unread.append(f"all of {key}")
        return []

    def _line(self, given: Json, name: str) -> Line:
        """An unreadable point is passed over, so that the rest of a room's outline still closes."""
        points, line = given if isinstance(given, list) else [given], []
        for point in points:
            with suppress(Refusal):
                x, y = _point(point, "point")
                line.append((x - self._origin[0], y - self._origin[1]))
        if lost := len(points) - len(line):
            self._unread.append(f"{counted(lost, 'point')} of {name}" if line else name)
        return line

    def lines(self, key: str) -> list[Line]:
        numbered = enumerate(self._given(key), 1)
        return [line for n, given in numbered if (line := self._line(given, f"{key} {n}"))]

    def portals(self) -> Iterator[Portal]:
        for number, given in enumerate(self._given("portals"), 1):
            keys = given if isinstance(given, dict) else {}
            if line := self._line(keys.get("bounds") or None, f"portal {number}"):
                closed = self._is_closed(keys.get("closed", True), number)
                yield Portal((line[0], line[-1]), EdgeKind.DOOR if closed else EdgeKind.WINDOW)

    def _is_closed(self, given: Json, number: int) -> bool:
        try:
            return read_flag(given[0] if isinstance(given, list) and given else given, "closed")
        except Refusal:
            self._unsure.append(number)
            return True

    def lights(self) -> Iterator[tuple[Point, float]]:
        """Where each is, and how many squares it reaches."""
        for number, given in enumerate(self._given("lights")[:_MOST_LIGHTS], 1):
            try:
                keys = read_table(given, "light")
                x, y = _point(keys.get("position"), "position")
                squares = read_number(keys.get("range"), "range")
            except Refusal:
                self._unread.append(f"light {number}")
            else:
                yield (x - self._origin[0], y - self._origin[1]), squares

    def ambient(self) -> LightLevel:
        """By the brightest channel of a colour that is written AARRGGBB."""
        keys = self._file.get("environment")
        given = keys.get("ambient_light") if isinstance(keys, dict) else None
        if not (colour := _COLOUR.fullmatch(str(given).strip())):
            return LightLevel.LIT
        level = max(bytes.fromhex(colour[1])) / 255
        return (
            LightLevel.DARK if level < _DARK else LightLevel.DIM if level < _DIM else LightLevel.LIT
        )

    def notes(self) -> Iterator[str]:
        if self._unread:
            yield (
                f"Skipped what I could not read: {some_of(dict.fromkeys(self._unread))}. "
                "Look for missing walls and doors, and add them with /terrain edge."
            )
        if self._unsure:
            names = some_of(f"portal {number}" for number in self._unsure)
            yield f"Neither open nor closed in the file, and so read as closed: {names}."


def _lit(board: Board, fields: _Fields, notes: list[str]) -> Board:
    """A light's range is where it fades out, which for a lamp is twice its feet."""
    lights = list(fields.lights())
    brightest: dict[Square, int] = {}
    for (x, y), squares in lights:
        if squares > 0 and 0 <= x < board.width and 0 <= y < board.height:
            at, feet = Square(int(x), int(y)), FEET * math.ceil(squares / 2)
            brightest[at] = min(max(feet, brightest.get(at, 0)), MAX_LIGHT)
    lamps = tuple(Lamp(at=at, feet=feet) for at, feet in islice(brightest.items(), MAX_LAMPS))
    if lamps:
        notes.append(f"Read {counted(len(lamps), 'light')}, at {some_of(it.at for it in lamps)}.")
    if skipped := len(lights) - len(lamps):
        notes.append(
            f"Skipped {counted(skipped, 'light')}: outside the map, in another's square, "
            f"or past the first {MAX_LAMPS}."
        )
    if (light := fields.ambient()) is not LightLevel.LIT:
        notes.append(
            f"Away from its lights the map is {light}, as the file says. "
            "Change that with /terrain light."
        )
    return board.but(lamps=lamps, light=light)


def _check_length(board: Board, lines: list[Line]) -> None:
    lengths = (math.dist(a, b) for line in lines for a, b in pairwise(line))
    if sum(min(length, board.width + board.height) for length in lengths) > _MAX_WALL_LENGTH:
        raise Refusal("That map's walls cross it thousands of times. Export it with fewer walls.")


def _is_outside(board: Board, line: Line) -> bool:
    xs, ys = zip(*line, strict=True)
    return bool(max(xs) < 0 or max(ys) < 0 or min(xs) > board.width or min(ys) > board.height)


def _background(image: Json, columns: float, rows: float, notes: list[str]) -> Background | None:
    """The walls are worth having without their picture, so a bad one is only noted."""
    if not image or (isinstance(image, str) and image.isspace()):
        problem = "It has no picture."
    elif not isinstance(image, str) or (len(image) < _LONGEST_NAME and _PICTURE_NAME.search(image)):
        problem = f"It has no picture, only {shown(image)} in its place."
    else:
        try:
            return background_of_map(from_base64(image.strip()), columns, rows)
        except Refusal as refusal:
            problem = f"Its picture was skipped. {refusal}"
    notes.append(f"{problem} Add one with /terrain background.")
    return None


def _cracks(lines: list[Line]) -> Iterator[Segment]:
    """Short segments that join the ends of lines which nearly meet."""
    ends: dict[tuple[int, int], Point] = {}
    for end in dict.fromkeys(end for line in lines if line for end in (line[0], line[-1])):
        x, y = math.floor(end[0] / _CRACK), math.floor(end[1] / _CRACK)
        for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            if cell in ends:
                yield ends[cell], end
        ends.setdefault((x, y), end)


def _portal_notes(portals: list[Portal], snapped: Snapped) -> Iterator[str]:
    for kind, noun, advice in (
        (EdgeKind.WINDOW, "open portal", "If one is a doorway, change it"),
        (EdgeKind.DOOR, "closed portal", "Make one secret, or a window,"),
    ):
        doorways = zip(portals, snapped.doorways, strict=True)
        if placed := [edges for portal, edges in doorways if edges and portal.kind is kind]:
            filled = dict.fromkeys(edge for edges in placed for edge in edges)
            kinds = f"{kind}s" if len(placed) > 1 else f"a {kind}"
            yield (
                f"Read {counted(len(placed), noun)} as {kinds}, at {some_of(edge_runs(filled))}. "
                f"{advice} with /terrain edge."
            )
    if skipped := snapped.doorways.count([]):
        yield f"Skipped {counted(skipped, 'portal')} outside the map, or with no width."


def _covered(board: Board, outlines: list[Line]) -> list[Square]:
    """The squares whose centres are inside an object. A small object takes the square it is in."""
    rows = [0] * board.height
    for outline in filter(None, outlines):
        # Each crossing flips the bits of the squares past it, which leaves the inside set.
        inside: dict[int, int] = defaultdict(int)
        for a, b in pairwise([*outline, outline[0]]):
            for y, x in crossings(a, b, 1, board.height):
                inside[y] ^= 2**board.width - 2 ** min(max(x, 0), board.width)
        if not any(inside.values()):
            x, y = (math.floor((min(axis) + max(axis)) / 2) for axis in zip(*outline, strict=True))
            inside = {y: 1 << x} if 0 <= x < board.width and 0 <= y < board.height else {}
        for y, bits in inside.items():
            rows[y] |= bits
    return list(Fog(rows=tuple(rows)).squares())

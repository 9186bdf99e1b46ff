"""The battle-map URLs of otfbm.io, which Avrae's map aliases make. Nothing is fetched."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from urllib.parse import unquote

from bot.formats.creature_keys import build_creature
from bot.formats.imported import Imported
from bot.formats.snapping import Portal, snap
from bot.formats.values import some_of
from bot.formats.wall_lines import Point, around_middle
from bot.rules.model.board import Board, EdgeKind, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.fog import lift_fog
from bot.rules.model.grid import Space, read_areas, read_square
from bot.rules.model.names import MAX_NAME
from bot.rules.model.scene import MAX_CREATURES, Scene
from bot.rules.model.sheet import FOES, PARTY
from bot.rules.model.traits import Size
from bot.rules.refusal import Refusal
from bot.rules.words import counted, fold, quoted

MAX_URL = 20_000
_MOST_NAMED = 20

_SQUARE = r"[a-z]{1,2}[0-9]{1,3}"
_COLOUR = r"(?:pk|pu|bk|gy|bn|[wkeargbypcnoi]|~[0-9a-f]{6}|~[0-9a-f]{3})"
_URL = re.compile(
    r"(?:https?://)?(?:www\.)?otfbm\.(?:io|com)(/[^?]*)?(?:\?(.*))?", re.I | re.S | re.A
)
_VIEW = re.compile(rf"(?:({_SQUARE}):)?([0-9]{{1,9}})x([0-9]{{1,9}})|({_SQUARE}:{_SQUARE})")
# A colour alone is tried first, so `g` is green. But OTFBM draws `gy` alone as Gargantuan yellow.
_TOKEN = re.compile(
    rf"({_SQUARE})(?:(?!gy)({_COLOUR})|([tsmlhg])({_COLOUR})?|({_COLOUR})([tsmlhg]))?"
    r"(?:-([^~]*))?(~\w+~?)?",
    re.I | re.A,
)
_OBJECT = re.compile(rf"({_SQUARE}):?({_SQUARE})?{_COLOUR}?\$([a-z]{{2}})")
_REVEALED = re.compile(rf"\*f({_SQUARE}):?({_SQUARE})?")
_CORNER = re.compile(rf"(?:-([dobs]))?(?:-c{_COLOUR})?(?:-([dobs]))?({_SQUARE})")

_SIZES = {size[0]: size for size in Size if size not in (Size.FINE, Size.DIMINUTIVE, Size.COLOSSAL)}
_SIDES = {"b": PARTY, "r": FOES}
_DOORS = {
    "d": EdgeKind.DOOR,
    "b": EdgeKind.DOOR,
    "o": EdgeKind.OPEN_DOOR,
    "s": EdgeKind.SECRET_DOOR,
}
_OBJECTS = {
    **dict.fromkeys(("pr", "ps", "co", "ss", "gs", "bw", "pa"), Terrain.SOLID),
    **dict.fromkeys(("ow", "or", "we", "st", "pu"), Terrain.DIFFICULT),
    **dict.fromkeys(("ta", "ch", "es", "th"), Terrain.OBSTACLE),
    **dict.fromkeys(("po", "sp"), Terrain.PIT),
}
_TRAPS = ("tr", "tw", "pc")


@dataclass
class _Drawing:
    """What the segments say. They come in any order, so the map's size is known only at the end."""

    views: list[Space] = field(default_factory=list)
    """Avrae gives the whole map, and then the part of it that is shown."""
    walls: list[tuple[Point, Point, str | None]] = field(default_factory=list)
    objects: list[tuple[Space, Terrain]] = field(default_factory=list)
    traps: list[Space] = field(default_factory=list)
    revealed: list[Space] = field(default_factory=list)
    creatures: dict[str, Creature] = field(default_factory=dict)
    unsided: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    token_pictures: int = 0
    skipped: list[str] = field(default_factory=list)


def read_otfbm(url: str) -> Imported:
    if len(url) > MAX_URL:
        raise Refusal(f"That URL is over {MAX_URL:,} characters long. Cut some of the map out.")
    if not (parts := _URL.fullmatch(url.strip().strip('<>"“”`'))):
        raise Refusal(
            f"{quoted(url)} is not an OTFBM map. Copy the link of the map's picture, which "
            "starts with https://otfbm.io/"
        )
    drawing = _Drawing()
    path = re.sub(r"\.(?:png|jpe?g)$", "", parts[1] or "")
    for segment in filter(None, (unquote(part).strip() for part in path.split("/"))):
        try:
            _add(drawing, segment)
        except Refusal:  # Such as a square in row 0.
            drawing.skipped.append(quoted(segment))
        if len(drawing.creatures) > MAX_CREATURES:
            raise Refusal(f"That map has over {MAX_CREATURES} tokens. Take some out.")
    board, wall_notes = _with_walls(_ground(drawing), drawing)
    board, fog = lift_fog(board)
    scene = Scene(board=board, fog=fog, creatures=tuple(drawing.creatures.values()))
    notes = [*_notes(drawing, board, parts[2] or ""), *wall_notes]
    return Imported(scene, {}, notes, draft=True, names_rules=False)


def _area(first: str, last: str | None) -> Space:
    return read_areas(f"{first}:{last or first}")[0]


def _add(drawing: _Drawing, segment: str) -> None:
    lower = segment.lower()
    if lower.startswith("_"):
        for line in filter(None, segment.split("_")):
            _add_wall(drawing, line)
    elif found := _VIEW.fullmatch(lower):
        if found[4]:
            drawing.views.append(read_areas(found[4])[0])
        else:
            drawing.views.append(
                Space(*read_square(found[1] or "a1"), int(found[2]), int(found[3]))
            )
    elif found := _REVEALED.fullmatch(lower):
        drawing.revealed.append(_area(found[1], found[2]))
    elif (found := _OBJECT.fullmatch(lower)) and found[3] in _OBJECTS:
        drawing.objects.append((_area(found[1], found[2]), _OBJECTS[found[3]]))
    elif found and found[3] in _TRAPS:
        drawing.traps.append(_area(found[1], found[2]))
    elif found := _TOKEN.fullmatch(segment):
        _add_token(drawing, found)
    else:
        drawing.skipped.append(quoted(segment))


def _add_wall(drawing: _Drawing, line: str) -> None:
    """Like OTFBM, it joins the corners that it can read and passes over the rest."""
    corners, whole = [], not _CORNER.sub("", line.lower())
    for found in _CORNER.finditer(line.lower()):
        try:
            corners.append((read_square(found[3]), found[1] or found[2]))
        except Refusal:
            whole = False
    drawing.walls += [(a, b, door) for (a, _), (b, door) in pairwise(corners)]
    if len(corners) < 2:
        drawing.skipped.append(quoted(f"_{line}"))
    elif not whole:
        drawing.skipped.append(f"part of {quoted(f'_{line}')}")


def _add_token(drawing: _Drawing, token: re.Match[str]) -> None:
    colour = (token[2] or token[4] or token[5] or "").lower()
    label = "".join(c for c in (token[7] or "").replace("_", " ") if c.isprintable()).strip()
    label = label or f"Token {token[1].upper()}"
    keys = {
        "at": token[1],
        "size": _SIZES[(token[3] or token[6] or "m").lower()],
        "side": _SIDES.get(colour, FOES),
    }
    creature, number = build_creature({"name": label[:MAX_NAME], **keys}), 1
    stem = creature.name[: MAX_NAME - 4].strip()
    while fold(creature.name) in drawing.creatures:
        number += 1
        creature = creature.but(name=f"{stem} {number}")
    drawing.creatures[fold(creature.name)] = creature
    drawing.token_pictures += bool(token[8])
    if colour not in _SIDES:
        drawing.unsided.append(creature.name)
    if number > 1 or len(label) > MAX_NAME:
        drawing.renamed.append(creature.name)


def _ground(drawing: _Drawing) -> Board:
    """It starts at A1 whatever the view, so that squares keep their names."""
    areas = [
        *(drawing.views or [Space(0, 0, 10, 10)]),
        *(creature.footprint for creature in drawing.creatures.values()),
        *(area for area, _ in drawing.objects),
        *(Space(int(x), int(y), 0, 0) for a, b, _ in drawing.walls for x, y in (a, b)),
    ]
    board = Board.blank(max(a.x + a.w for a in areas), max(a.y + a.h for a in areas))

    layers = {kind: [0] * board.height for kind in (*_OBJECTS.values(), Terrain.FOG)}
    for (x, y, w, h, _), kind in (*drawing.objects, *((a, Terrain.FOG) for a in drawing.revealed)):
        for row in range(y, min(y + h, board.height)):
            layers[kind][row] |= (2**w - 1) << x
    if drawing.revealed:
        layers[Terrain.FOG] = [~row for row in layers[Terrain.FOG]]
    terrain = {
        square: sum(int(kind) for kind, rows in layers.items() if rows[square.y] >> square.x & 1)
        for square in board.area.squares
    }
    return board.with_terrain(terrain)


def _with_walls(board: Board, drawing: _Drawing) -> tuple[Board, list[str]]:
    """The board with the walls and doors, and notes on those that the grid cannot hold."""
    walls, doors = [], []
    for a, b, door in drawing.walls:
        if not door:
            walls.append((a, b))
            continue
        # Where the middle is a corner, a double door takes the edges on both sides of it.
        start, end = around_middle(a, b, 0.51 if door == "b" else 0.5)
        doors.append(Portal((start, end), _DOORS[door]))
        walls += [(a, start), (end, b)]
    snapped = snap(board, walls, doors)
    notes = snapped.notes()
    if slanting := sum(a[0] != b[0] and a[1] != b[1] for a, b, _ in drawing.walls):
        notes.insert(0, f"Turned {counted(slanting, 'slanting wall')} into steps.")
    if lost := snapped.doorways.count([]):
        notes.append(f"Skipped {counted(lost, 'door')} with no width.")
    return snapped.laid_on(board, doors), notes


def _notes(drawing: _Drawing, board: Board, query: str) -> list[str]:
    doors = sum(door is not None for _, _, door in drawing.walls)
    notes = [
        f"The map is {board.width}x{board.height}, "
        f"with {counted(len(drawing.creatures), 'token')}, "
        f"{counted(len(drawing.walls), 'wall')}, {counted(doors, 'door')} and "
        f"{counted(len(drawing.objects), 'object')}."
    ]
    if drawing.creatures:
        notes.append(
            "Blue tokens are the party, and red ones foes. A URL has no figures, so each has speed "
            "30 and the usual reach for its size. Change them with /creature edit."
        )
    if drawing.unsided:
        notes.append(f"Neither blue nor red, and so read as foes: {some_of(drawing.unsided)}.")
    if drawing.renamed:
        notes.append(f"Renamed, as too long or already taken: {some_of(drawing.renamed)}.")
    if drawing.revealed:
        notes.append(f"All but {some_of(drawing.revealed)} is under fog.")
    if drawing.traps:
        notes.append(f"Traps were left off, so that no player sees them: {some_of(drawing.traps)}.")
    if drawing.token_pictures:
        notes.append("Token pictures are not fetched. Upload them as portraits.")
    if drawing.skipped:
        notes.append(f"Skipped {some_of(drawing.skipped, _MOST_NAMED)}.")
    if re.search(r"(?:^|&)bg=", query, re.I):
        notes.append("The background is not fetched. Upload it with /terrain background.")
    if re.search(r"(?:^|&)load=", query, re.I):
        notes.append(
            "The saved map that load= names is not fetched. Upload its picture with "
            "/terrain background, and add its walls with /terrain edge."
        )
    return notes

"""The layer that moves leave alone: background, terrain, edges and coordinates."""

import io
from typing import NamedTuple

from PIL import Image

from bot.present.picture import colours as c
from bot.present.picture.bands import Banded
from bot.present.picture.cache import LAYERS, kept_in
from bot.present.picture.colours import palette
from bot.present.picture.edges import draw_edges, edges_shown
from bot.present.picture.encoding import jpeg_of, png_of
from bot.present.picture.fonts import NARROWEST, WIDE, Text
from bot.present.picture.layout import Layout
from bot.present.picture.marks import Mark, badge
from bot.present.picture.pen import stamp
from bot.present.picture.photos import backdrop
from bot.present.picture.relief import Plateau, draw_floors, rock_faces
from bot.present.picture.storeys import StairsShown, draw_stairs
from bot.present.picture.terrain import tile
from bot.rules.model.board import Board, EdgeKind, Terrain
from bot.rules.model.grid import column_name

_OVER = Image.Transpose.TRANSPOSE
_FOG = Terrain.FOG.value
_STRIDES = (1, 2, 5, 10, 20)


class Backdrop(NamedTuple):
    """The layer, and the kinds of thing that can be seen on it."""

    encoded: Banded | bytes
    """A photograph is a JPEG. Either takes a fiftieth of the image's memory, so all can be kept."""
    terrain: list[Terrain]
    edges: list[EdgeKind]
    marks: list[Mark]
    plateaus: list[Plateau]

    def with_room_below(self, pixels: int) -> Image.Image:
        """A new image of it, to draw on."""
        layer = self.encoded
        data = layer if isinstance(layer, bytes) else png_of(layer.bands, layer.palette)
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG")) as image:
            taller = image.crop((0, 0, image.width, image.height + pixels))
        return taller if taller.mode == "RGB" else taller.convert("RGB")


@kept_in(LAYERS, key=lambda board, layout, photo, *how: (board.digest, layout.crop, not photo, how))
def ground(
    board: Board,
    layout: Layout,
    background: bytes | None,
    for_gm: bool,
    sight: bool,
    stairs: tuple[StairsShown, ...],
) -> Backdrop:
    crop = layout.crop
    photo = backdrop(background, board, layout, for_gm) if background else None
    image, on_photo = Image.new("RGB", (layout.width, layout.height), c.FRAME), bool(photo)
    if photo:
        image.paste(photo, layout.corner(crop.x, crop.y))
        del photo
    shown = _draw_squares(image, board, layout, for_gm, on_photo, sight)
    plateaus = draw_floors(image, board, layout, for_gm)
    marks = _draw_fixtures(image, board, layout, for_gm)
    _coordinates(image, layout)
    edges = list(edges_shown(board, crop, for_gm))
    faces = dict.fromkeys(rock_faces(board, crop, for_gm), EdgeKind.WALL)
    draw_edges(image, list((faces | dict(edges)).items()), layout)
    draw_stairs(image, list(stairs), layout)
    kinds = {kind for _, kind in edges}
    return Backdrop(
        jpeg_of(image, fine=True)
        if on_photo
        else Banded.of(image, layout, palette(False, sight, bool(plateaus), False)),
        [kind for kind in Terrain if any(flags & kind.value for flags in shown)],
        [kind for kind in EdgeKind if kind in kinds],
        marks,
        plateaus,
    )


def _draw_fixtures(image: Image.Image, board: Board, layout: Layout, for_gm: bool) -> list[Mark]:
    """Lamps, and for a GM the places that have a note. Gives the kinds that it drew."""
    fixtures = [(lamp.at, Mark.LIGHT, 0.5) for lamp in board.lamps]
    if for_gm:
        fixtures += [(note.at, Mark.NOTE, 0.68) for note in board.notes]
    drawn = []
    for at, mark, across in fixtures:
        if layout.shows(*at) and (for_gm or not board.terrain(at) & _FOG):
            (x, y), cell = layout.corner(*at), layout.cell
            stamp(image, badge(mark, round(cell * 0.56)), x + cell * across, y + cell / 2)
            drawn.append(mark)
    return list(dict.fromkeys(drawn))


def _draw_squares(
    image: Image.Image, board: Board, layout: Layout, for_gm: bool, on_photo: bool, sight: bool
) -> set[int]:
    """Gives the flags of each kind of square that it drew.

    Tiles whose bytes are joined make a column. So they are joined on their sides, and the column is
    turned over into a row, which then goes down in one piece.
    """
    (x, y, w, h, _), cell = layout.crop, layout.cell
    starts = range(y * board.width + x, (y + h) * board.width, board.width)
    rows = [board.cells[start : start + w] for start in starts]
    shown = {
        code: _FOG if ord(code) & _FOG and not for_gm else ord(code) for code in {*"".join(rows)}
    }
    tiles = {
        code: tile(flags, cell, for_gm, on_photo, sight).convert("RGBA").transpose(_OVER).tobytes()
        for code, flags in shown.items()
    }
    for top, row in enumerate(rows, y):
        column = Image.frombuffer("RGBA", (cell, w * cell), b"".join(map(tiles.__getitem__, row)))
        strip = column.transpose(_OVER)
        image.paste(strip, layout.corner(x, top), strip if on_photo else None)
    return set(shown.values())


def _coordinates(image: Image.Image, layout: Layout) -> None:
    """Where names would crowd, only some are written, and a tick says which square is meant."""
    crop, cell, size, field = layout.crop, layout.cell, layout.lettering, layout.field
    left, top, right, bottom = map(int, field)
    tick, thick = size // 4, max(1, size // 16)
    sides = 2 if layout.four_sided else 1

    def name(words: str) -> Text:
        return Text(words, size, NARROWEST if len(words) > 1 and size > cell * 0.6 else WIDE)

    columns = range(crop.x, crop.x + crop.w)
    needed = max(name(column_name(column)).length for column in columns) + size * 0.14
    stride = next(n for n in _STRIDES if n * cell >= needed)
    for column in columns[::stride]:
        x = layout.corner(column, 0)[0] + cell // 2
        for y, rim in ((top - size * 0.78, top - tick), (bottom + size * 0.78, bottom))[:sides]:
            name(column_name(column)).write(image, x, y, c.CHALK)
            if stride > 1:
                image.paste(c.CHALK, (x - thick, rim, x + thick, rim + tick))

    rows = range(crop.y, crop.y + crop.h)
    stride = next(n for n in _STRIDES if n * cell >= size)
    out = size * (0.3 + 0.25 * max(2, len(str(rows.stop))))
    for row in [row for row in rows if (row + 1) % stride == 0] or rows[:1]:
        y = layout.corner(0, row)[1] + cell // 2
        for middle, rim in ((left - out, left - tick), (right + out, right))[:sides]:
            name(str(row + 1)).write(image, middle, y, c.CHALK)
            if stride > 1:
                image.paste(c.CHALK, (rim, y - thick, rim + tick, y + thick))

"""Pictures that users upload: decoding them, and fitting a background to the crop."""

import io
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image, ImageChops, ImageStat

from bot.formats.bleeding import Reach
from bot.present.picture import colours as c
from bot.present.picture.layout import Layout
from bot.present.picture.tints import reaches_in
from bot.rules.model.board import Board, Terrain
from bot.rules.model.grid import Space

_BAND = 25
"""The rows of squares that are scaled at once. All of them would take half as much memory again."""
_SCRAP = 16
"""Of 255: too little of a square to take its colour from."""

Box = tuple[int, int, int, int]


class Grid(NamedTuple):
    """The pixels that each line between squares reaches."""

    across: list[Reach]
    down: list[Reach]

    def box(self, y: int, start: int, stop: int) -> Box:
        """All that a run of squares in a row can colour."""
        return self.across[start][0], self.down[y][0], self.across[stop][1], self.down[y + 1][1]


def decoded(data: bytes, at_least: tuple[int, int]) -> Image.Image | None:
    """An opaque image, or None for a damaged one: the map is still worth drawing without it."""
    try:
        with Image.open(io.BytesIO(data)) as source:
            source.draft("RGB", at_least)
            if not source.has_transparency_data:
                source.load()
                return source if source.mode == "RGB" else source.convert("RGB")
            image, layer = Image.new("RGB", source.size, c.FLOOR), source.convert("RGBA")
    except (OSError, ValueError, SyntaxError):
        return None
    image.paste(layer, mask=layer)
    return image


def backdrop(data: bytes, board: Board, layout: Layout, for_gm: bool) -> Image.Image | None:
    """The part of the background that lies under the crop."""
    photo = _fitted(data, board, layout, for_gm)
    return photo and _calmed(photo)


def _fitted(data: bytes, board: Board, layout: Layout, for_gm: bool) -> Image.Image | None:
    source = decoded(data, (board.width * layout.cell, board.height * layout.cell))
    if source is None:
        return None

    def pixels(x: int, y: int) -> tuple[float, float]:
        return x * source.width / board.width, y * source.height / board.height

    # Scaling mixes neighbouring pixels, so what fog covers has to go first.
    if not for_gm and board.kinds & Terrain.FOG:
        with Image.open(io.BytesIO(data)) as stored:
            scale = 2 ** round(math.log2(max(stored.size) / max(source.size)))
            across, down = reaches_in(stored, (board.width, board.height), scale)
        exact = Grid(*map(_lines, source.size, (board.width, board.height)))
        runs = list(_fogged(board))
        if (across, down) != exact:
            _paint_over(source, [Grid(across, down).box(*run) for run in runs], exact, layout.crop)
        for run in runs:
            source.paste(c.FOG, exact.box(*run))
    (x, y, w, h, _), cell = layout.crop, layout.cell
    photo = Image.new("RGB", (w * cell, h * cell), None)
    for top in range(0, h, _BAND):
        rows = min(_BAND, h - top)
        box = (*pixels(x, y + top), *pixels(x + w, y + top + rows))
        band = source.resize((w * cell, rows * cell), Image.Resampling.BILINEAR, box)
        photo.paste(band, (0, top * cell))
    return photo


def _lines(pixels: int, squares: int) -> list[Reach]:
    places = (line * pixels / squares for line in range(squares + 1))
    return [(math.floor(at), math.ceil(at)) for at in places]


def _fogged(board: Board) -> Iterator[tuple[int, int, int]]:
    """The row of each run of fogged squares, and the columns at which it starts and stops."""
    fog = Terrain.FOG.value
    hidden = board.cells.translate({ord(it): ".#"[bool(ord(it) & fog)] for it in {*board.cells}})
    for y in range(board.height):
        for run in re.finditer("#+", hidden[y * board.width : (y + 1) * board.width]):
            yield y, *run.span()


def _paint_over(source: Image.Image, boxes: list[Box], grid: Grid, crop: Space) -> None:
    """Fill some boxes, in each square with the mean colour of what is left of that square."""
    kept, columns = Image.new("L", source.size, 255), len(grid.across) - 1
    for box in boxes:
        kept.paste(0, box)
    # Scaling reads a little beyond the crop.
    for y in range(max(crop.y - 1, 0), min(crop.y + crop.h + 1, len(grid.down) - 1)):
        box = grid.box(y, 0, columns)
        if (alpha := kept.crop(box)).getextrema() == (255, 255):
            continue
        row, means = source.crop(box), Image.new("RGB", (columns, 1), c.FLOOR)
        row.putalpha(alpha)
        left = row.resize(means.size, Image.Resampling.BOX)  # It weighs a pixel by its alpha.
        means.paste(left, mask=left.getchannel("A").point(lambda share: 255 * (share > _SCRAP)))
        fill = means.resize(row.size, Image.Resampling.NEAREST)
        source.paste(fill, box, ImageChops.invert(alpha))


def _calmed(photo: Image.Image) -> Image.Image:
    """With less contrast the busier it is, so that it never competes with what stands on it."""
    small = photo.reduce(4).convert("L")
    steps = ImageChops.difference(ImageChops.offset(small, 1), small)
    kept = max(0.62, min(0.94, 1 - ImageStat.Stat(steps).mean[0] / 75))
    middle = (ImageStat.Stat(small).mean[0] + 200) / 2
    return photo.point([round(middle + (level - middle) * kept) for level in range(256)] * 3)

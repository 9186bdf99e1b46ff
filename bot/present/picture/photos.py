"""Pictures that users upload: decoding them, and fitting a background to the crop."""

import io
import math
import re

from PIL import Image, ImageChops, ImageStat

from bot.present.picture import colours as c
from bot.present.picture.layout import Layout
from bot.rules.model.board import Board, Terrain
from bot.rules.pauses import with_pauses

_BAND = 25
"""The rows of squares that are scaled at once. All of them would take half as much memory again."""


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
    fog = 0 if for_gm else Terrain.FOG.value
    hidden = board.cells.translate({ord(it): ".#"[bool(ord(it) & fog)] for it in {*board.cells}})
    for y in with_pauses(range(board.height)):
        for run in re.finditer("#+", hidden[y * board.width : (y + 1) * board.width]):
            (left, top), (right, bottom) = pixels(run.start(), y), pixels(run.end(), y + 1)
            source.paste(c.FOG, (int(left), int(top), math.ceil(right), math.ceil(bottom)))
    (x, y, w, h, _), cell = layout.crop, layout.cell
    photo = Image.new("RGB", (w * cell, h * cell), None)
    for top in with_pauses(range(0, h, _BAND)):
        rows = min(_BAND, h - top)
        box = (*pixels(x, y + top), *pixels(x + w, y + top + rows))
        band = source.resize((w * cell, rows * cell), Image.Resampling.BILINEAR, box)
        photo.paste(band, (0, top * cell))
    return photo


def _calmed(photo: Image.Image) -> Image.Image:
    """With less contrast the busier it is, so that it never competes with what stands on it."""
    small = photo.reduce(4).convert("L")
    steps = ImageChops.difference(ImageChops.offset(small, 1), small)
    kept = max(0.62, min(0.94, 1 - ImageStat.Stat(steps).mean[0] / 75))
    middle = (ImageStat.Stat(small).mean[0] + 200) / 2
    return photo.point([round(middle + (level - middle) * kept) for level in range(256)] * 3)

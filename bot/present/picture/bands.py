"""Paints a PNG one band of rows at a time, and keeps the bands. A move changes few of them."""

import math
from collections.abc import Hashable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from bot.present.picture.cache import BANDS, kept_in
from bot.present.picture.canvas import Canvas, Coat, digest
from bot.present.picture.colours import Palette
from bot.present.picture.encoding import Band, indexed
from bot.present.picture.layout import Layout

_THINNEST = 32
"""In pixels. Each band starts deflating afresh, so thin ones make a big file."""
_BRIDGED = 100
"""Converting a gap of so many pixels costs what starting on another stretch does."""


class Banded(NamedTuple):
    """An image as the bands of a PNG."""

    bands: tuple[Band, ...]
    tops: list[int]
    digests: tuple[bytes, ...]
    """A band that is as it was when a door opens or fog lifts is not painted again."""
    palette: Palette

    @classmethod
    def of(cls, image: Image.Image, layout: Layout, palette: Palette) -> "Banded":
        """Bands end where squares do, so that a wash or a token lies in few of them."""
        height = layout.cell * math.ceil(_THINNEST / layout.cell)
        tops, whole = [0, *range(layout.top, layout.height, height)], indexed(image, palette)
        bands = tuple(Band.cut(whole, *ends) for ends in pairwise([*tops, layout.height]))
        return cls(bands, tops, tuple(digest(tuple(band)) for band in bands), palette)

    def under(self, canvas: Canvas, palette: Palette) -> list[Band]:
        """The bands, with a canvas laid over them."""
        return [
            _painted(self, number, canvas, coats, palette)
            if coats or palette is not self.palette
            else self.bands[number]
            for number, coats in enumerate(canvas.by_band(self.tops))
        ]


def _key(below: Banded, number: int, _: Canvas, coats: list[Coat], palette: Palette) -> Hashable:
    return below.digests[number], below.tops[number], below.palette, digest(coats), palette


@kept_in(BANDS, key=_key)
def _painted(
    below: Banded, number: int, canvas: Canvas, coats: list[Coat], palette: Palette
) -> Band:
    """Mixing colours needs RGB, which is dear, so only what the coats cover is converted."""
    rows = below.bands[number].rows(_recolouring(below.palette, palette))
    rows.putpalette(palette.channels)
    for left, right, over in _stretches(coats):
        # The rows have a column more than the picture, on the left.
        start, stop = max(left, 0) + 1, min(right + 1, rows.width)
        if start < stop:
            part = rows.crop((start, 0, stop, rows.height)).convert("RGB")
            canvas.paint(part, over, start - 1, below.tops[number])
            rows.paste(indexed(part, palette), (start, 0))
    return Band.of(rows)


@cache
def _recolouring(old: Palette, new: Palette) -> bytes | None:
    """The new number of each colour. Zero stays, since it also starts each row."""
    if old is new:
        return None
    colours = Image.frombytes("RGB", (256, 1), old.channels.ljust(3 * 256))
    return b"\0" + indexed(colours, new).tobytes()[1:]


def _stretches(coats: list[Coat]) -> Iterator[tuple[int, int, list[Coat]]]:
    """Where each group of coats starts and stops across the picture, and the group in its order."""
    spans: list[list[int]] = []
    for left, right in sorted((coat[0], coat[2]) for coat in coats):
        if not spans or left > spans[-1][1] + _BRIDGED:
            spans.append([left, right])
        elif right > spans[-1][1]:
            spans[-1][1] = right
    for left, right in spans:
        yield left, right, [coat for coat in coats if left <= coat[0] < right]

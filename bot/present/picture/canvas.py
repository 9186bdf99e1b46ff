"""A list of what is to be laid over the ground, so that only the bands that changed are painted."""

import hashlib
import marshal
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import count
from typing import Any

from PIL import Image

from bot.present.picture.colours import Colour

Coat = tuple[int, int, int, int, Colour | int, int]
"""Left, top, right, bottom; a colour or the serial of a sprite; the serial of a mask, or 0."""

_SERIALS = count(1)


class Canvas:
    """Takes `paste` as an image does, but only notes it."""

    def __init__(self) -> None:
        self.coats: list[Coat] = []
        self._sprites: dict[int, Image.Image] = {}

    def paste(
        self, source: Image.Image | Colour, box: tuple[int, ...], mask: Image.Image | None = None
    ) -> None:
        """A mask needs only a corner. One that is wider than a whole box is cut down to it.

        A sprite is known by which object it is, so one that is not cached counts as a change.
        """
        if mask and len(box) == 2:
            (left, top), (width, height) = box, mask.size
            right, bottom = left + width, top + height
        else:
            left, top, right, bottom = box
        through = self._serial(mask) if mask else 0
        paint = source if isinstance(source, tuple) else self._serial(source)
        self.coats.append((left, top, right, bottom, paint, through))

    def _serial(self, sprite: Image.Image) -> int:
        # Python hands out an `id` again, and Pillow hands `info` on to copies.
        serial: int = sprite.__dict__.setdefault("serial", next(_SERIALS))
        self._sprites[serial] = sprite
        return serial

    def by_band(self, tops: Sequence[int]) -> list[list[Coat]]:
        """The coats that reach each of the bands that start at these rows."""
        bands: list[list[Coat]] = [[] for _ in tops]
        for coat in self.coats:
            for band in bands[bisect_right(tops, coat[1], 1) - 1 : bisect_left(tops, coat[3])]:
                band.append(coat)
        return bands

    def paint(self, image: Image.Image, coats: list[Coat], x: int = 0, y: int = 0) -> None:
        """On an RGB image of the part of the picture that has its corner at a point."""
        # `Image.paste` spends longer on its arguments than on a small sprite, so we go past it.
        paste, sprites = image.im.paste, self._sprites
        for left, top, right, bottom, paint, through in coats:
            source = paint if isinstance(paint, tuple) else sprites[paint].im
            box = left - x, top - y, right - x, bottom - y
            if not through:
                paste(source, box)
            elif (mask := sprites[through].im).size[0] > right - left:
                paste(source, box, mask.crop((0, 0, right - left, bottom - top)))
            else:
                paste(source, box, mask)


Surface = Image.Image | Canvas


def digest(value: list[Coat] | tuple[Any, ...]) -> bytes:
    """Of plain lists, tuples, numbers and bytes."""
    # Later versions of the format differ for equal values.
    return hashlib.blake2b(marshal.dumps(value, 2), digest_size=16).digest()

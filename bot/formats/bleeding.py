"""How far what is drawn in one square of a picture can colour the next, which fog may cover.

A lossy format codes pixels in blocks, so each pixel of a block depends on all of them. A background
has two sets of blocks: those of the file that is stored, and those of the upload that it was made
from. The stored file keeps what the second did in its comment. Every upload of a picture waits for
this module to load, so it imports little.
"""

import json
import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, JpegImagePlugin

JPEG_BLOCK = 8
Reach = tuple[int, int]
"""Of a line of the grid: the first pixel that what lies after the line can colour, and the pixel
after the last that what lies before it can."""


class Blocks(NamedTuple):
    """How a file codes its pixels along one axis."""

    size: int = 1
    halo: int = 0
    """The pixels beyond a block into which decoding blends it."""

    def around(self, first: float, last: float) -> tuple[int, int]:
        """The reach of a line, given its reach before it was coded."""
        first, last = round(first, 6), round(last, 6)  # A whole number may be a float's error off.
        return (
            math.floor(first / self.size) * self.size - self.halo,
            math.ceil(last / self.size) * self.size + self.halo,
        )


def blocks_of(picture: Image.Image) -> tuple[Blocks, Blocks]:
    """Across and down.

    WebP and AVIF also predict a block from those before it. That trace is faint, and has no bound.
    """
    if isinstance(picture, JpegImagePlugin.JpegImageFile):
        across, down = (max(layer[axis] for layer in picture.layer) for axis in (1, 2))
        return Blocks(JPEG_BLOCK * across, across // 2), Blocks(JPEG_BLOCK * down, down // 2)
    blocks = Blocks(16, 4) if picture.format in ("WEBP", "AVIF") else Blocks()
    return blocks, blocks


def comment_of(across: Sequence[Reach], down: Sequence[Reach]) -> bytes:
    return json.dumps([across, down], separators=(",", ":")).encode()

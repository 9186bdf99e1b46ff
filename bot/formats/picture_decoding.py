"""Turning an uploaded picture into a stored one."""

import io
import math
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps

from bot.formats.bleeding import JPEG_BLOCK, Blocks, Reach, blocks_of, comment_of
from bot.formats.picture_limits import (
    MAX_SQUARE_PIXELS,
    MAX_STORED_SIDE,
    PORTRAIT_SIDE,
    digest_of,
    opened,
)
from bot.rules.model.grid import MAX_SIDE
from bot.rules.refusal import Refusal

_PAPER = (235, 232, 224)
"""What shows through transparency and pads a short edge. Light, since line art is dark."""
_STRIP = 256
_SIDEWAYS = (5, 6, 7, 8)
"""The EXIF orientations that swap width and height."""
_MIRRORED = (2, 3, 6, 7), (3, 4, 7, 8)
"""Those that put the file's first pixel at the right, and at the bottom."""


class Background(NamedTuple):
    """A picture that covers exactly `width` by `height` squares."""

    width: int
    height: int
    digest: str
    data: bytes


class _Axis(NamedTuple):
    """One direction of an upright upload, on its way to being stored."""

    pixels: int
    start: float
    length: float
    """Of the part that the map covers."""
    squares: int
    side: int
    """The pixels of a stored square."""

    @property
    def inside(self) -> tuple[float, float]:
        """As much of that part as the upload has."""
        return max(self.start, 0), min(self.start + self.length, self.pixels)

    @property
    def placed(self) -> tuple[int, int]:
        """Where that lies in the stored picture."""
        scale = self.squares * self.side / self.length
        first, last = (round((edge - self.start) * scale) for edge in self.inside)
        return first, last

    def reaches(self, blocks: Blocks, factor: int, mirrored: bool) -> list[Reach]:
        """Follows each line of the grid through decoding, shrinking by `factor`, and scaling."""
        (near, far), (left, right) = self.inside, self.placed
        shrunk = factor * math.ceil(self.pixels / factor)
        found = []
        for line in range(self.squares + 1):
            at = self.start + line * self.length / self.squares
            at = self.pixels - at if mirrored else at
            first, last = Blocks(factor).around(*blocks.around(at, at))
            ends = (shrunk - last, shrunk - first) if mirrored else (first, last)
            first, last = Blocks().around(
                *(left + (end - near) * (right - left) / (far - near) for end in ends)
            )
            most = self.squares * self.side
            found.append((min(max(first, 0), most), min(max(last, 0), most)))
        return found


def background_on_grid(
    data: bytes, across: int | None, pixels: float | None, offset: tuple[float, float]
) -> Background:
    """The picture cut to the nearest whole squares of a grid that starts at `offset`."""
    with opened(data) as picture:
        wide, high = _upright_size(picture)
        x, y = offset
        if not (-wide < x < wide and -high < y < high):
            raise Refusal(f"That offset is outside the picture, which is {wide}x{high} pixels.")
        pixels = pixels or (wide - x) / (across or 1)
        width, height = across or _squares(wide - x, pixels), _squares(high - y, pixels)
        if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
            raise Refusal(
                f"At {pixels:.4g} pixels a square, that {wide}x{high} picture makes a map of "
                f"{width}x{height} squares. A map can be 1x1 to {MAX_SIDE}x{MAX_SIDE}: "
                "check the size of a square."
            )
        return _cut(picture, (x, y, width * pixels, height * pixels), width, height)


def background_of_map(data: bytes, columns: float, rows: float) -> Background:
    """A picture that is known to span this many squares, padded to whole ones."""
    with opened(data) as picture:
        wide, high = _upright_size(picture)
        width, height = math.ceil(columns), math.ceil(rows)
        return _cut(picture, (0, 0, wide * width / columns, high * height / rows), width, height)


def portrait(data: bytes) -> tuple[str, bytes]:
    with opened(data) as picture:
        picture.draft(None, (2 * PORTRAIT_SIDE,) * 2)  # A JPEG can be decoded small.
        picture.load()
        small = _shrunk(picture, max(1, min(picture.size) // PORTRAIT_SIDE))
        # A face is usually above the middle of a tall picture.
        stored = _encoded(ImageOps.fit(small, (PORTRAIT_SIDE,) * 2, centering=(0.5, 0.25)))
    return digest_of(stored), stored


def _squares(length: float, pixels: float) -> int:
    return math.floor(length / pixels + 0.5)


def _orientation(picture: Image.Image) -> int:
    return int(picture.getexif().get(ExifTags.Base.Orientation, 1))


def _upright_size(picture: Image.Image) -> tuple[int, int]:
    picture.load()  # A TIFF turns itself upright as it loads.
    wide, high = picture.size
    return (high, wide) if _orientation(picture) in _SIDEWAYS else (wide, high)


def _cut(
    picture: Image.Image, area: tuple[float, float, float, float], width: int, height: int
) -> Background:
    """`area` is the left, top, width and height in pixels, and may overhang the picture.

    No square may tint its neighbour, since fog can cover either. So each is whole blocks of the
    JPEG, with their own colour, and the filter that scales them does not blur. What the upload's
    own blocks have mixed cannot be parted, so it is noted, to be left out beside fog.
    """
    x, y, w, h = area
    wide, high = _upright_size(picture)
    given = min(w / width, h / height)
    most = min(MAX_SQUARE_PIXELS, MAX_STORED_SIDE // max(width, height))
    side = JPEG_BLOCK * max(1, min(most // JPEG_BLOCK, round(given / JPEG_BLOCK)))
    factor = max(1, min(int(given / side), wide, high))
    small = _shrunk(picture, factor)
    across, down = _Axis(wide, x, w, width, side), _Axis(high, y, h, height, side)
    (left, right), (top, bottom) = across.placed, down.placed
    size = width * side, height * side
    if not (left < right and top < bottom):
        return _background(Image.new("RGB", size, _PAPER), width, height)
    turn = _orientation(picture)
    blocks = blocks_of(picture)[:: -1 if turn in _SIDEWAYS else 1]
    axes = zip((across, down), blocks, _MIRRORED, strict=True)
    comment = comment_of(*(axis.reaches(its, factor, turn in turns) for axis, its, turns in axes))
    if area == (0, 0, wide, high) and small.size == size == (wide / factor, high / factor):
        return _background(small, width, height, comment)

    (x, far_x), (y, far_y) = across.inside, down.inside
    box = x / factor, y / factor, far_x / factor, far_y / factor
    # To enlarge, the two filters are the same, and the first is far quicker.
    how = Image.Resampling.NEAREST if given / factor <= side else Image.Resampling.BOX
    canvas = Image.new("RGB", size, _PAPER)
    canvas.paste(small.resize((right - left, bottom - top), how, box), (left, top))
    return _background(canvas, width, height, comment)


def _background(picture: Image.Image, width: int, height: int, comment: bytes = b"") -> Background:
    stored = _encoded(picture, comment)
    return Background(width, height, digest_of(stored), stored)


def _shrunk(picture: Image.Image, factor: int) -> Image.Image:
    """Upright, opaque RGB. It goes strip by strip, to make no second copy at full size."""
    wide, high = picture.size
    plain = picture.mode == "RGB" and not picture.has_transparency_data
    if plain and factor == 1 and _orientation(picture) == 1:
        return picture
    small = Image.new("RGB", (math.ceil(wide / factor), math.ceil(high / factor)), _PAPER)
    step, see_through = factor * max(1, _STRIP // factor), picture.has_transparency_data
    for top in range(0, high, step):
        strip = picture.crop((0, top, wide, min(top + step, high)))
        if strip.mode.startswith("I"):
            # Converting 16-bit grey directly would clip nearly all of it to white.
            strip = strip.convert("I").point(lambda level: level / 257)
        strip = strip.convert("RGBA" if see_through else "RGB").reduce(factor)
        small.paste(strip, (0, top // factor), strip if see_through else None)
    small.getexif()[ExifTags.Base.Orientation] = _orientation(picture)
    ImageOps.exif_transpose(small, in_place=True)
    return small


def _encoded(picture: Image.Image, comment: bytes = b"") -> bytes:
    """Without the comment of the upload, which Pillow would keep."""
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=85, subsampling=0, comment=comment)
    return file.getvalue()

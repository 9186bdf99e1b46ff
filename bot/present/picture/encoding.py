"""From an image to a picture file."""

import io
import math
import struct
from collections.abc import Sequence
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image

from bot.present.picture.colours import Palette

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH, _PALETTED = 8, 3
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_BARE = -15
"""Deflate with no header or checksum."""
_ADLER = 65521


def jpeg_of(image: Image.Image, fine: bool = False) -> bytes:
    """A `fine` one can be drawn on and encoded again."""
    image.save(
        data := io.BytesIO(), "JPEG", quality=90 if fine else 85, subsampling=0 if fine else -1
    )
    return data.getvalue()


def indexed(image: Image.Image, palette: Palette) -> Image.Image:
    """A palette that was made for each picture would cost as much as the drawing."""
    return image.quantize(palette=palette.image, dither=Image.Dither.NONE)


class Band(NamedTuple):
    """Some rows of a PNG, deflated by themselves so that they can follow any others."""

    deflated: bytes
    checksum: int
    size: tuple[int, int]
    """With the column that `of` describes."""

    @classmethod
    def of(cls, rows: Image.Image) -> "Band":
        """Each row starts with the number of its filter. A column of zeros says that none has one.

        Deflated by ISA-L, since Pillow's own encoder costs as much as the drawing.
        """
        data, deflater = rows.tobytes(), isal_zlib.compressobj(wbits=_BARE)
        deflated = deflater.compress(data) + deflater.flush(isal_zlib.Z_SYNC_FLUSH)
        return cls(deflated, isal_zlib.adler32(data), rows.size)

    @classmethod
    def cut(cls, image: Image.Image, top: int, bottom: int) -> "Band":
        """From an image that is `indexed`."""
        return cls.of(image.crop((-1, top, image.width, bottom)))

    def rows(self, recolouring: bytes | None = None) -> Image.Image:
        """A new image of what `of` was given, but with no palette."""
        data = isal_zlib.decompress(self.deflated + _LAST_BLOCK, _BARE, math.prod(self.size))
        return Image.frombytes("P", self.size, data.translate(recolouring) if recolouring else data)


def png_of(bands: Sequence[Band], palette: Palette) -> bytes:
    size = bands[0].size[0] - 1, sum(band.size[1] for band in bands)
    stream = (_ZLIB_HEADER, *(band.deflated for band in bands), _LAST_BLOCK, _checksum(bands))
    chunks = {
        b"IHDR": struct.pack(">IIBBxxx", *size, _DEPTH, _PALETTED),
        b"PLTE": palette.channels,
        b"IDAT": b"".join(stream),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", isal_zlib.crc32(name + data))
        for name, data in chunks.items()
    )


def _checksum(bands: Sequence[Band]) -> bytes:
    """The Adler-32 of all the rows, from that of each band.

    Its low half is 1 plus the sum of the bytes. Its high half adds up the low half after each byte.
    """
    low, high = 1, 0
    for _, checksum, (width, height) in bands:
        high += (checksum >> 16) + (low - 1) * width * height
        low += (checksum & 0xFFFF) - 1
    return struct.pack(">HH", high % _ADLER, low % _ADLER)

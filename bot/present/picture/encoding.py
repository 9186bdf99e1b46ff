"""From an image to a picture file."""

import io
import struct

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH, _PALETTED = 8, 3


def jpeg_of(image: Image.Image, fine: bool = False) -> bytes:
    """A `fine` one can be drawn on and encoded again."""
    image.save(
        data := io.BytesIO(), "JPEG", quality=90 if fine else 85, subsampling=0 if fine else -1
    )
    return data.getvalue()


def png_of(image: Image.Image, palette: Image.Image) -> bytes:
    """Deflated by ISA-L, since Pillow's own encoder costs as much as the drawing.

    So would a palette that was made for each picture.
    """
    indexed = image.quantize(palette=palette, dither=Image.Dither.NONE)
    # Each row starts with the number of its filter. A column of zeros says that none has one.
    rows = indexed.crop((-1, 0, *indexed.size)).tobytes()
    chunks = {
        b"IHDR": struct.pack(">IIBBxxx", *indexed.size, _DEPTH, _PALETTED),
        b"PLTE": bytes(indexed.getpalette() or ()),
        b"IDAT": isal_zlib.compress(rows),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", isal_zlib.crc32(name + data))
        for name, data in chunks.items()
    )

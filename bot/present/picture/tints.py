"""Reading, from a stored background, how far each of its squares can tint the next."""

from contextlib import suppress
from typing import Annotated

from PIL import Image
from pydantic import Field, TypeAdapter, ValidationError

from bot.formats.bleeding import Blocks, Reach, blocks_of
from bot.formats.picture_limits import MAX_STORED_SIDE

_Pixel = Annotated[int, Field(ge=0, le=MAX_STORED_SIDE)]
_Reaches = list[tuple[_Pixel, _Pixel]]
_COMMENT = TypeAdapter(tuple[_Reaches, _Reaches])


def reaches_in(stored: Image.Image, squares: tuple[int, int], scale: int) -> list[list[Reach]]:
    """For each line across, and then each line down, of a file that is decoded at 1 / `scale`."""
    given: tuple[list[Reach], list[Reach]] = [], []
    with suppress(ValidationError):  # Any other program's comment says nothing of this.
        given = _COMMENT.validate_json(stored.info.get("comment", b""))
    found = []
    for blocks, pixels, count, noted in zip(
        blocks_of(stored), stored.size, squares, given, strict=True
    ):
        lines = [line * pixels / count for line in range(count + 1)]
        before = noted if len(noted) == len(lines) else [(pixels, 0)] * len(lines)
        decoded = Blocks(blocks.size // scale, blocks.halo)
        found.append(
            [
                decoded.around(min(first, line) / scale, max(last, line) / scale)
                for line, (first, last) in zip(lines, before, strict=True)
            ]
        )
    return found

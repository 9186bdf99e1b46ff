"""Uploaded backgrounds and portraits, made ready to store."""

from bot.formats.imported import check_upload_size
from bot.formats.picture_decoding import Background, background_on_grid, portrait
from bot.formats.picture_limits import MAX_PIXELS
from bot.rules.model.grid import MAX_SIDE
from bot.rules.refusal import Refusal

__all__ = ["MAX_PIXELS", "Background", "prepare_background", "prepare_portrait"]

_LARGEST_SQUARE = 10_000


def prepare_background(
    data: bytes,
    *,
    squares_across: int | None = None,
    pixels_per_square: float | None = None,
    offset: tuple[float, float] = (0, 0),
) -> Background:
    """The picture as whole squares. `offset` is the pixel at the top-left corner of A1.

    With both measures, whatever lies beyond that many squares of that size is cut off.
    """
    if squares_across is None and pixels_per_square is None:
        raise Refusal("Say how many squares across the picture is, or how many pixels a square is.")
    if squares_across is not None and not 1 <= squares_across <= MAX_SIDE:
        raise Refusal(f"A map can be 1 to {MAX_SIDE} squares across. Count them again.")
    if pixels_per_square is not None and not 1 <= pixels_per_square <= _LARGEST_SQUARE:
        raise Refusal(
            f"A square can be 1 to {_LARGEST_SQUARE:,} pixels wide. 70 and 140 are usual."
        )
    check_upload_size(len(data))
    return background_on_grid(data, squares_across, pixels_per_square, offset)


def prepare_portrait(data: bytes) -> tuple[str, bytes]:
    """The digest and the bytes of a small square picture."""
    check_upload_size(len(data))
    return portrait(data)

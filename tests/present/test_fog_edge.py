"""Two backgrounds that differ only under the fog give players the same picture."""

import math
import random

import pytest
from PIL import ExifTags, Image

from bot.formats.picture_decoding import background_on_grid
from bot.formats.picture_limits import digest_of
from bot.present.picture import draw_map
from bot.present.picture.drawing import compose
from bot.rules.model.board import Board, Terrain
from bot.rules.model.grid import Square
from tests.formats.inputs import saved
from tests.present.test_picture import sketch

FOGGED = [Square(2, 1), Square(3, 1), Square(1, 3), Square(4, 3)]
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    6: Image.Transpose.ROTATE_90,
    8: Image.Transpose.ROTATE_270,
}
"""What a camera has done, to need each EXIF orientation."""


def twins(cell, offset=(0, 0)):
    """Pictures of 6x5 squares."""
    size = math.ceil(6 * cell + offset[0]), math.ceil(5 * cell + offset[1])
    plain = Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))
    marked = plain.copy()
    for square in FOGGED:
        near = [math.ceil(at * cell + more) for at, more in zip(square, offset, strict=True)]
        far = [int((at + 1) * cell + more) for at, more in zip(square, offset, strict=True)]
        marked.paste("red", (*near, *far))
    return plain, marked


def drawn(draw, data, for_gm=False):
    board = Board.blank(6, 5).with_terrain(dict.fromkeys(FOGGED, Terrain.FOG))
    board = board.but(background=digest_of(data))
    return draw(sketch(board=board, for_gm=for_gm), {board.background: data})


def check_alike(files):
    assert len({drawn(draw_map, data, for_gm=True) for data in files}) == 2
    assert len({drawn(draw_map, data) for data in files}) == 1


@pytest.mark.parametrize("how", [{}, {"subsampling": 0}, {"subsampling": 1, "progressive": True}])
@pytest.mark.parametrize("cell", [13, 50, 64, 70, 97.3, 211])
def test_an_uploaded_jpeg(cell, how):
    uploads = (saved(each, "JPEG", **how) for each in twins(cell))
    check_alike([background_on_grid(each, 6, cell, (0, 0)).data for each in uploads])


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize("orientation", TURNS)
@pytest.mark.parametrize("cell", [70, 211])
def test_an_upload_that_is_turned_and_has_an_offset(cell, orientation, kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    pictures = (each.transpose(TURNS[orientation]) for each in twins(cell, (11, 5)))
    uploads = (saved(each, kind, exif=exif) for each in pictures)
    check_alike([background_on_grid(each, 6, cell, (11, 5)).data for each in uploads])


@pytest.mark.parametrize("cell", [21, 50, 70, 100, 333])
def test_a_jpeg_that_was_stored_with_its_blocks_across_squares(cell):
    check_alike([saved(each, "JPEG", quality=85, comment=b"[[], 7]") for each in twins(cell)])


def test_what_is_left_out_beside_the_fog_takes_the_colour_of_its_square():
    def beside_the_fog(kind):
        upload = saved(Image.new("RGB", (420, 350), "green"), kind)
        return drawn(compose, background_on_grid(upload, 6, None, (0, 0)).data).tobytes()

    pairs = zip(beside_the_fog("JPEG"), beside_the_fog("PNG"), strict=True)
    assert max(abs(a - b) for a, b in pairs) < 20

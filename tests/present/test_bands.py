import io
import zlib
from dataclasses import replace
from random import Random

import pytest
from PIL import Image, ImageChops

from bot.present.picture import clear_caches, compose, draw_map
from bot.present.picture.cache import BANDS
from bot.present.sketch import Shade
from bot.rules.model.board import Board, Terrain
from bot.rules.model.grid import Square
from tests.present.test_picture import creature, route, sketch


def shuffled(side, seed):
    """The same map again and again, with one thing or another changed."""
    dice, board = Random(seed), Board.blank(side, side)
    squares = board.area.squares
    crowd = [creature(f"Orc {n}", str(at)) for n, at in enumerate(dice.sample(squares, 6))]
    for _ in range(8):
        mover, to = dice.randrange(len(crowd)), dice.choice(squares)
        legs = route(f"{crowd[mover].at} {to}")
        crowd[mover] = crowd[mover].but(at=to, height=dice.choice([0, 10]))
        if dice.random() < 0.3:
            board = board.with_terrain({dice.choice(squares): Terrain.WATER})
        shades = {Shade.MOVE: frozenset(dice.sample(squares, 3))}
        yield sketch(
            *crowd, board=board, area=board.area, focus=mover + 1, route=legs, shades=shades
        )


@pytest.mark.parametrize("side", [4, 14, 50])
def test_the_bands_make_the_whole_picture_and_keep_nothing_of_an_earlier_one(side):
    for drawn in shuffled(side, seed=side):
        saved = Image.open(io.BytesIO(draw_map(drawn, {}).data))
        whole = compose(drawn, {}).quantize(palette=saved, dither=Image.Dither.NONE)
        error = ImageChops.difference(saved.convert("RGB"), whole.convert("RGB"))
        # Quantizing a colour of the palette may give its near twin.
        assert max(high for _, high in error.getextrema()) <= 1


def test_the_bytes_do_not_depend_on_what_was_drawn_before():
    sketches = list(shuffled(14, seed=1))
    warm = [draw_map(drawn, {}) for drawn in sketches]
    clear_caches()
    assert [draw_map(drawn, {}) for drawn in reversed(sketches)] == warm[::-1]


def test_the_spliced_bands_pass_zlibs_own_check():
    data = draw_map(next(shuffled(14, seed=1)), {}).data
    width, height = Image.open(io.BytesIO(data)).size
    stream = data[data.index(b"IDAT") + 4 : data.rindex(b"IEND") - 8]
    assert len(zlib.decompress(stream)) == (width + 1) * height


def test_a_change_paints_only_the_bands_that_it_reaches():
    crowd = [creature(f"Orc {row}", f"B{row}", height=10) for row in range(1, 15, 2)]
    before = sketch(*crowd, board=Board.blank(14, 14), shades={Shade.MOVE: {Square(8, 0)}})
    clear_caches()
    draw_map(before, {})
    kept = len(BANDS)
    draw_map(replace(before, shades={Shade.MOVE: {Square(9, 0)}}), {})
    assert len(BANDS) == kept + 1

import math
import random
from itertools import pairwise, product

import pytest

from bot.formats.otfbm import read_otfbm
from bot.formats.snapping import snap
from bot.rules.model.board import Board, EdgeKind
from tests.formats.test_uvtt import line, read_uvtt, uvtt, walkable

SIDE = 14
DOORS = (EdgeKind.NONE, EdgeKind.DOOR)
SQUARES = list(product(range(SIDE), repeat=2))


class Passage:
    """A closed passage 10 squares long, through about the middle of the map."""

    def __init__(self, degrees, width, offset):
        self.cos, self.sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        self.half, self.middle = width / 2, (SIDE / 2 + offset, SIDE / 2 + offset / 3)

    def at(self, along, across):
        x, y = self.middle
        return x + along * self.cos - across * self.sin, y + along * self.sin + across * self.cos

    def squares(self, start=-5, end=5, margin=0):
        """Those whose centres are inside a stretch of it."""
        found = set()
        for square in SQUARES:
            x, y = (at + 0.5 - middle for at, middle in zip(square, self.middle, strict=True))
            along, across = x * self.cos + y * self.sin, y * self.cos - x * self.sin
            if start - margin < along < end + margin and abs(across) < self.half + margin:
                found.add(square)
        return found

    def read(self, door=None):
        corners = [self.at(5 * a, self.half * b) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        ends = [] if door is None else [self.at(door, -self.half), self.at(door, self.half)]
        portals = [{"bounds": line(*ends)}] if ends else []
        return read_uvtt(uvtt(line(*corners, corners[0]), size=(SIDE, SIDE), portals=portals))


@pytest.mark.parametrize("width", [1, 1.2, 1.5, 2])
def test_a_passage_at_any_angle_can_be_walked_and_not_left(width):
    for degrees, offset in product((0, 10, 27, 38, 45, 60, 83, 117, 135, 160), (0.03, 0.31, 0.77)):
        passage = Passage(degrees, width, offset)
        inside = passage.squares(margin=-0.001)
        reached = walkable(passage.read().scene.board, min(inside))
        assert inside <= reached <= passage.squares(margin=0.75), (degrees, offset)


@pytest.mark.parametrize("width", [0.4, 0.6, 0.8])
def test_a_narrower_one_can_be_walked_or_the_gm_is_told(width):
    for degrees, offset in product((10, 27, 45, 60, 135), (0.03, 0.31, 0.77)):
        passage = Passage(degrees, width, offset)
        if inside := passage.squares(margin=-0.001):
            imported = passage.read()
            told = "cannot hold is closed, near" in " ".join(imported.notes)
            assert told or inside <= walkable(imported.scene.board, min(inside)), (degrees, offset)


def test_a_door_across_a_slanting_passage_is_the_only_way_along_it():
    for degrees, offset, door in product((30, 45, 135), (0.03, 0.4), (-0.6, -0.3, 0, 0.2, 0.5)):
        passage = Passage(degrees, 1, offset)
        board = passage.read(door).scene.board
        before, after = passage.squares(-4.9, door - 0.01), passage.squares(door + 0.01, 4.9)
        assert not after & walkable(board, min(before)), (degrees, offset, door)
        reached = walkable(board, min(before), DOORS)
        assert before | after <= reached <= passage.squares(margin=0.75), (degrees, offset, door)


def holds(outline, square):
    x, y = square[0] + 0.5, square[1] + 0.5
    sides = zip(outline, [*outline[1:], outline[0]], strict=True)
    crossed = (
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in sides
    )
    return sum(crossed) % 2


@pytest.mark.parametrize("seed", range(40))
def test_what_the_drawing_keeps_apart_stays_apart(seed):
    """Two spiky rooms overlap. Only a square that the GM is told of may change its room."""
    dice = random.Random(seed)
    rooms = [
        [
            (7 + (far := dice.uniform(1, 6.5)) * math.cos(turn), 7 + far * math.sin(turn))
            for turn in (step * math.tau / 12 for step in range(12))
        ]
        for _ in range(2)
    ]
    board = Board.blank(SIDE, SIDE)
    snapped = snap(board, [wall for room in rooms for wall in pairwise([*room, room[0]])], [])
    board = snapped.laid_on(board, [])
    left = set(SQUARES)
    while left:
        left -= (part := walkable(board, min(left)))
        places = {tuple(holds(room, each) for room in rooms) for each in part - {*snapped.opened}}
        assert len(places) <= 1


def test_a_crack_at_a_corner_lets_nobody_out():
    walls = line((3.2, 3), (5, 3), (5, 5), (3, 5), (3, 3.2))
    assert len(walkable(read_uvtt(uvtt(walls)).scene.board, (3, 3))) == 4


def test_a_doorway_that_straddles_two_squares_is_open():
    imported = read_uvtt(uvtt(line((3, 0), (3, 2.6)), line((3, 3.4), (3, 6))))
    assert len(list(imported.scene.board.edges())) == 5
    assert "narrow way open, at D" in " ".join(imported.notes)


def test_rock_between_two_rooms_takes_none_of_their_floor():
    rooms = [line((1.7, 1), (7, 6.3), (7, 1), (1.7, 1)), line((1, 1.7), (6.3, 7), (1, 7), (1, 1.7))]
    board = read_uvtt(uvtt(*rooms, size=(8, 8))).scene.board
    assert len(walkable(board, (6, 1))) == len(walkable(board, (1, 6))) == 15


def test_a_slanting_passage_in_a_link():
    for door, through in (("", DOORS[:1]), ("_C3-dD3", DOORS)):
        board = read_otfbm(f"otfbm.io/6x6/_A1G7_B1G6{door}").scene.board
        reached = walkable(board, (0, 0), through)
        assert (5, 5) in reached
        assert not reached & {(0, 5), (5, 0)}


def test_a_door_in_the_side_of_a_passage_is_not_its_way_along():
    board = read_otfbm("otfbm.io/14x12/_C6B6H12I12F9-dC6").scene.board
    along, outside = {(1 + step, 5 + step) for step in range(6)}, (13, 0)
    assert along <= walkable(board, min(along))
    assert outside not in walkable(board, min(along))
    assert outside in walkable(board, min(along), DOORS)


async def test_a_creature_walks_a_diagonal_passage(table, tmp_path):
    path = tmp_path / "diagonal.uvtt"
    path.write_bytes(uvtt(line((0.7, 0), (4, 3.3)), line((0, 0.7), (3.3, 4)), size=(4, 4)))
    assert "Walls were moved" in (await table.play(f"gm: /encounter start file:{path}")).text
    await table.play("gm: /creature add name:Hero at:A1")
    assert "30 ft" in (await table.play("gm: /preview who:Hero to:D4")).text

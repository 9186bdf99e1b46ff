"""Squares, the edges between them, the spaces that creatures fill, and their names."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.rules.refusal import Refusal
from bot.rules.words import quoted

FEET = 5
"""The side of a square."""
MAX_SIDE = 200
"""Of a map, in squares."""

COMPASS = {
    "n": (0, -1),
    "ne": (1, -1),
    "e": (1, 0),
    "se": (1, 1),
    "s": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (-1, -1),
}
SIDES = ("north", "east", "south", "west")

_SQUARE = r"([a-z]{1,2})\s*([0-9]{1,3})(?![0-9])"
_AREA = rf"{_SQUARE}(?:\s*(?:[:\-–—]|\.\.|to\b)\s*{_SQUARE})?"
_SIDE = r"(north|east|south|west|around|[nesw])\b(?!\s*[0-9])"
_GAP = r"[\s,;]*"


def column_name(x: int) -> str:
    """A to Z, then AA, AB and so on."""
    first, last = divmod(x, 26)
    return (chr(64 + first) if first else "") + chr(65 + last)


class Square(NamedTuple):
    """Counted from 0 at the top left, which is A1."""

    x: int
    y: int

    def __str__(self) -> str:
        if min(self) < 0:
            return "the other end of the stairs" if self == BEYOND else "off the map"
        return f"{column_name(self.x)}{self.y + 1}"


BEYOND = Square(-10_000, -10_000)
"""What a view has for a square of a secret storey, which is seen at the end of a stair."""


class Edge(NamedTuple):
    """The west side (`upright`) or the north side of the square at `x`, `y`."""

    x: int
    y: int
    upright: bool

    @classmethod
    def beside(cls, square: Square, side: str) -> "Edge":
        """One of the four `SIDES` of a square."""
        x, y = square
        return cls(x + (side == "east"), y + (side == "south"), side in ("east", "west"))

    @classmethod
    def between(cls, a: tuple[int, int], b: tuple[int, int]) -> "Edge":
        """The side that two squares share."""
        return cls(max(a[0], b[0]), max(a[1], b[1]), a[1] == b[1])

    @property
    def squares(self) -> tuple[Square, Square]:
        """The squares on either side. At the rim of the map, one of them is off it."""
        x, y, upright = self
        return Square(x - upright, y - (not upright)), Square(x, y)

    def __str__(self) -> str:
        before, after = self.squares
        if min(before) < 0:
            return f"{after} {'west' if self.upright else 'north'}"
        return f"{before} {'east' if self.upright else 'south'}"


class Level(NamedTuple):
    """How high a space is."""

    z: int = 0
    """Squares above the map's own floor."""
    buried: bool = False
    """It lies in the ground under that height, as a burrower does."""
    floor: int = 0
    """The height of the floor under it, in the same measure as `z`."""


_FLOOR = Level()
STOREY_GAP = 100_000
"""Another storey is taken to be so many squares higher, for each that it is on from the one in
focus. So no rule of one board finds anything there within any reach, range or area."""


class Space(NamedTuple):
    """A block of squares, as tall as its longer side."""

    x: int
    y: int
    w: int = 1
    h: int = 1
    level: Level = _FLOOR

    @property
    def z(self) -> int:
        return self.level.z

    @property
    def above(self) -> int:
        """Squares above its own floor."""
        return self.level.z - self.level.floor

    @property
    def buried(self) -> bool:
        return self.level.buried

    @property
    def away(self) -> int:
        """How many storeys on it is from the one in focus."""
        return (self.level.floor + STOREY_GAP // 2) // STOREY_GAP

    def on_storey(self, away: int) -> "Space":
        """The same squares, as high above the floor, so many storeys on from the one in focus."""
        (z, buried, floor), rise = self.level, (away - self.away) * STOREY_GAP
        return self._replace(level=Level(z + rise, buried, floor + rise)) if rise else self

    @property
    def square(self) -> Square:
        """The top-left square, by which the space is named."""
        return Square(self.x, self.y)

    @property
    def squares(self) -> list[Square]:
        x, y, w, h, _ = self
        if w == h == 1:
            return [Square(x, y)]
        return [Square(i, j) for j in range(y, y + h) for i in range(x, x + w)]

    @property
    def tall(self) -> int:
        return max(self.w, self.h)

    def heading_to(self, other: "Space") -> tuple[int, int]:
        """The way from one space to another. Side by side is straight, at any size."""
        dx, dy, _ = self.gaps(other)
        return sign(dx * (other.x - self.x)), sign(dy * (other.y - self.y))

    def is_adjacent(self, other: "Space") -> bool:
        """Whether they touch or overlap, in height too. Walls are not counted."""
        return max(self.gaps(other)) <= 1

    def rise(self, other: "Space") -> int:
        """How many squares apart in height their nearest squares are."""
        if self.level == other.level:
            return 0
        if self.buried or other.buried:
            return abs(self.z - other.z) + (self.buried != other.buried)
        return max(0, other.z - self.z - self.tall + 1, self.z - other.z - other.tall + 1)

    def gaps(self, other: "Space") -> tuple[int, int, int]:
        """How many squares apart their nearest squares are, along each axis."""
        (x, y, w, h, level), (i, j, wide, high, its_level) = self, other
        return (
            i - x - w + 1 if i >= x + w else x - i - wide + 1 if x >= i + wide else 0,
            j - y - h + 1 if j >= y + h else y - j - high + 1 if y >= j + high else 0,
            0 if level == its_level else self.rise(other),
        )

    def overlaps(self, other: "Space") -> bool:
        across = -self.w < self.x - other.x < other.w and -self.h < self.y - other.y < other.h
        return across and not self.rise(other)

    def __str__(self) -> str:
        corner = Square(self.x + self.w - 1, self.y + self.h - 1)
        return str(corner) if corner == self.square else f"{self.square}:{corner}"


NOWHERE = Space(-1, -1)
"""Where a creature comes from that was not on this map."""


@dataclass(frozen=True, eq=False)
class Measure:
    """A way of counting squares. Steps, ranges and the search's estimate all come from it."""

    second_diagonal: Literal[0, 1]
    """The squares that every second diagonal costs besides its own: 1 for 5-10-5, 0 for 5-5-5."""
    costs_add: bool = False
    """Two things that each double a step make it three times as dear, and not four."""

    def extra_squares(self, diagonals: int) -> int:
        """What so many diagonals in a row cost, beyond one square each."""
        return diagonals // 2 * self.second_diagonal

    def distance(self, dx: int, dy: int, dz: int = 0) -> int:
        """In squares, over open ground. A step may go along all three axes at once."""
        _, diagonals, steps = sorted((abs(dx), abs(dy), abs(dz)))
        return steps + self.extra_squares(diagonals)

    def feet_between(self, one: Space, other: Space) -> int:
        """From the nearest square of one space to the nearest of another."""
        return FEET * self.distance(*one.gaps(other))

    def combine(self, factors: Sequence[int]) -> int:
        """How many times its usual price a step costs, given what each hindrance would make it."""
        return 1 + sum(factors) - len(factors) if self.costs_add else math.prod(factors)


FIVE_TEN_FIVE = Measure(second_diagonal=1)

distance = FIVE_TEN_FIVE.distance
"""For what is round in any game, such as a burst or a light, and for sorting by nearness.

A move, a reach or a range is counted by the game's own `Measure`.
"""


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def plain(text: str) -> str:
    """Typed notation in lower case, with full-width letters and odd spaces made ordinary."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


def _square(letters: str, digits: str) -> Square:
    x = 0
    for letter in letters:
        x = x * 26 + ord(letter) - 96
    if not int(digits):
        raise Refusal(f"{letters.upper()}0 is off the map: rows start at 1.")
    return Square(x - 1, int(digits) - 1)


def _area(match: re.Match[str]) -> Space:
    a = _square(match[1], match[2])
    b = _square(match[3], match[4]) if match[3] else a
    return Space(min(a.x, b.x), min(a.y, b.y), abs(a.x - b.x) + 1, abs(a.y - b.y) + 1)


def _each(pattern: str, text: str, what: str, example: str) -> Iterator[re.Match[str]]:
    item, text, start = re.compile(_GAP + pattern + _GAP), plain(text), 0
    while not start or start < len(text):
        if not (match := item.match(text, start)):
            raise Refusal(
                f"I can't read {quoted(text[start:])} as {what}. Write it like {example}."
            )
        yield match
        start = match.end()


def is_square(text: str) -> bool:
    """Whether the text has the form of a square's name."""
    return bool(re.fullmatch(_SQUARE, plain(text)))


def read_square(text: str) -> Square:
    """`e9` or `E 9`."""
    if not (match := re.fullmatch(_SQUARE, plain(text))):
        raise Refusal(f"{quoted(text)} is not a square. Write a column and a row, like E9.")
    return _square(match[1], match[2])


def read_areas(text: str) -> list[Space]:
    """Squares and rectangles: `E4:F6 A1`."""
    return [_area(match) for match in _each(_AREA, text, "squares", "E4:F6 A1")]


def read_sides(text: str) -> list[tuple[Space, str]]:
    """Rectangles, each with one of the `SIDES` or `around`: `C2:C6 east, B2:E5 around`."""
    words = {side[0]: side for side in SIDES}
    matches = _each(rf"{_AREA}[\s,]*{_SIDE}", text, "edges", "C2:C6 east or B2:E5 around")
    return [(_area(match), words.get(match[5], match[5])) for match in matches]


def edges_of(area: Space, side: str) -> list[Edge]:
    """The edges along one side of a rectangle, or all `around` it."""
    x, y, w, h, _ = area
    if side == "around":
        return [edge for one_side in SIDES for edge in edges_of(area, one_side)]
    if side in ("east", "west"):
        return [Edge(x + w * (side == "east"), j, True) for j in range(y, y + h)]
    return [Edge(i, y + h * (side == "south"), False) for i in range(x, x + w)]

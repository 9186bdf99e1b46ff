"""Finds room on the picture for names, badges and figures, so that none covers another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from PIL import Image

from bot.present.picture import colours as c
from bot.present.picture.canvas import Canvas
from bot.present.picture.colours import Colour
from bot.present.picture.fonts import Text
from bot.present.picture.layout import Box, Layout
from bot.present.picture.marks import pill, tag_size
from bot.present.picture.pen import Point, ring, stamp

_RINGS = (0.2, 0.4, 0.6, 0.8, 1.0)
"""How far a pin may stray from its place, in squares."""
_DIRECTIONS = [(2 * x - 1, 2 * y - 1) for x, y in ring(12)]


class Pinboard:
    def __init__(self, canvas: Canvas, layout: Layout) -> None:
        self.canvas, self.layout = canvas, layout
        self._field = layout.field
        self._taken: defaultdict[int, list[Box]] = defaultdict(list)
        """By the rows of squares that they reach."""

    def _rows(self, box: Box) -> range:
        cell = self.layout.cell
        return range(int(box.top // cell), int(box.bottom // cell) + 1)

    def is_free(self, box: Box) -> bool:
        return not box.met_among([it for row in self._rows(box) for it in self._taken[row]])

    def take(self, box: Box) -> None:
        """Later pins keep off this."""
        for row in self._rows(box):
            self._taken[row].append(box)

    def within(self, x: float, y: float, width: float, height: float) -> Box:
        """A box around a point, moved as far as it must be to stay off the coordinates."""
        left, top, right, bottom = self._field
        slack = self.layout.lettering / 4
        x = max(left - slack + width / 2, min(x, right + slack - width / 2))
        y = max(top - slack + height / 2, min(y, bottom + slack - height / 2))
        return Box.around(x, y, width, height)

    def _round(self, spot: Point) -> Iterator[Point]:
        for far in (share * self.layout.cell for share in _RINGS):
            yield from ((spot[0] + far * dx, spot[1] + far * dy) for dx, dy in _DIRECTIONS)

    def claim(self, size: tuple[int, int], spots: Iterable[Point]) -> Point | None:
        """Takes the first of these spots that is free. Neighbours may share their rims."""
        for spot in spots:
            if self.is_free(box := self.within(*spot, size[0] - 2, size[1] - 2)):
                self.take(box)
                return box.centre
        return None

    def pin(self, sprite: Image.Image, spots: list[Point]) -> None:
        """At a free spot, or else near the first. Where there is no room, it is left out."""
        if spot := self.claim(sprite.size, chain(spots, self._round(spots[0]))):
            stamp(self.canvas, sprite, *spot)

    def tag(
        self,
        text: Text,
        spots: list[Point],
        fill: Colour = c.WHITE,
        ink: Colour = c.INK,
        needed: bool = True,
    ) -> None:
        """Text on a plate. One that is not `needed` is left out when every spot is taken."""
        spot = self.claim(size := tag_size(text), spots)
        if needed and not spot:
            spot = self.claim(size, self._round(spots[0])) or self.within(*spots[0], *size).centre
        if spot:
            self.plate(text, spot, fill, ink)

    def plate(self, text: Text, spot: Point, fill: Colour, ink: Colour = c.INK) -> None:
        """At a spot that has been claimed."""
        stamp(self.canvas, pill(*tag_size(text), fill, ink), *spot)
        text.write(self.canvas, spot[0], spot[1] - text.size * 0.03, ink)

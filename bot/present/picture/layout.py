"""Which squares the picture shows, and where each falls on it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.present.sketch import Sketch
from bot.rules.model.grid import Space
from bot.rules.model.sheet import NEUTRAL

_WHOLE = 20
"""A map no longer than this is cropped only to a melee."""
_WIDEST_FIGHT = 40
"""Past this, a picture that has a subject leaves out the creatures that are far from it."""
_NEAR = 12
_ABOUT = 6
"""With sight on, the crop takes in the explored ground that is this near the fight."""
_LEGIBLE = 14
"""On a longer crop, a phone cannot show the names of creatures that stand side by side."""
_ARMS_LENGTH = 2
"""A creature this near is part of a melee."""
_MARGIN, _CLOSE_MARGIN = 2, 1
_SNAP = 4
"""Crops start and end on multiples of this, so that most moves reuse the ground's picture."""
_SHORTEST = 12

_CELLS = ((5, 96), (10, 72), (14, 60), (18, 52), (24, 44), (32, 36), (48, 28), (72, 22), (120, 16))
"""The pixels in a square, by the crop's longer side. Few sizes, so that fights share sprites."""
_SMALLEST_CELL = 12
_NARROWEST = 520
_PHONE = 400


class Box(NamedTuple):
    """A rectangle of pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def meets(self, other: "Box") -> bool:
        left, top, right, bottom = other
        return self.left < right and left < self.right and self.top < bottom and top < self.bottom

    def met_among(self, others: Iterable["Box"]) -> list["Box"]:
        """Those that it `meets`, in a third of the time."""
        left, top, right, bottom = self
        return [
            it for it in others if it[0] < right and left < it[2] and it[1] < bottom and top < it[3]
        ]


class Layout(NamedTuple):
    """The crop in its frame of coordinates. The key goes below all this."""

    crop: Space
    cell: int
    left: int
    top: int
    width: int
    height: int
    lettering: int
    """The size of text that can be read when the picture is as narrow as a phone."""

    @classmethod
    def of(cls, crop: Space) -> "Layout":
        longer = max(crop.w, crop.h)
        cell = next((cell for most, cell in _CELLS if longer <= most), _SMALLEST_CELL)
        across, down = crop.w * cell, crop.h * cell
        lettering = 2 * round(5.4 * max(across, _NARROWEST) / _PHONE)
        left = round(lettering * (0.6 + 0.5 * max(2, len(str(crop.y + crop.h)))))
        top = round(lettering * 1.5)
        right, bottom = (left, top) if longer > _WHOLE else (lettering // 2, lettering // 2)
        spare = max(0, _NARROWEST - left - across - right + 1) // 2
        width = left + across + right + 2 * spare
        return cls(crop, cell, left + spare, top, width, top + down + bottom, lettering)

    @property
    def four_sided(self) -> bool:
        """A big crop has coordinates on every side, so that no square is far from them."""
        return max(self.crop.w, self.crop.h) > _WHOLE

    @property
    def field(self) -> Box:
        return self.box(self.crop)

    def corner(self, x: int, y: int) -> tuple[int, int]:
        """The top-left pixel of a square."""
        return self.left + (x - self.crop.x) * self.cell, self.top + (y - self.crop.y) * self.cell

    def box(self, space: Space) -> Box:
        left, top = self.corner(space.x, space.y)
        return Box(left, top, left + space.w * self.cell, top + space.h * self.cell)

    def run(self, x: int, y: int, length: int) -> tuple[int, int, int, int]:
        """The pixels of some squares in a row."""
        return *self.corner(x, y), *self.corner(x + length, y + 1)

    def shows(self, x: int, y: int) -> bool:
        return 0 <= x - self.crop.x < self.crop.w and 0 <= y - self.crop.y < self.crop.h


def shared(a: Space, b: Space) -> Space | None:
    """The squares that two spaces both cover, seen from above."""
    x, y = max(a.x, b.x), max(a.y, b.y)
    w, h = min(a.x + a.w, b.x + b.w) - x, min(a.y + a.h, b.y + b.h) - y
    return Space(x, y, w, h) if w > 0 and h > 0 else None


def crop_of(sketch: Sketch) -> Space:
    """The squares to show."""
    whole = sketch.scene.board.area
    if sketch.area:
        return shared(sketch.area, whole) or whole
    fight = whole if max(whole.w, whole.h) <= _WHOLE else _fight(sketch, whole)
    if max(fight.w, fight.h) > _LEGIBLE and (melee := _melee(sketch)):
        close = _framed(_hull(_subject(sketch) + melee), whole, _CLOSE_MARGIN, (_SNAP, _SNAP // 2))
        return min(fight, close, key=lambda crop: max(crop.w, crop.h))
    return fight


def _melee(sketch: Sketch) -> list[Space]:
    """The creatures round those that the picture is about, if any of these ends near an enemy."""
    if sketch.shades or sketch.labels or sketch.laid:
        return []
    creatures = sketch.scene.creatures
    ends = {trail[-1] for trail in sketch.trails if trail}
    actors = [(it.side, it.footprint) for it in creatures if it.footprint in ends]
    for it in creatures:
        if it.id == sketch.focus:
            actors.append((it.side, sketch.route[-1].space if sketch.route else it.footprint))
    if not actors:
        return []
    core = _hull([space for _, space in actors])
    if max(core.w, core.h) > _LEGIBLE:
        return []
    about = [it for it in creatures if max(core.gaps(it.footprint)[:2]) <= _ARMS_LENGTH]
    near = [
        (it, side)
        for side, space in actors
        for it in about
        if max(space.gaps(it.footprint)) <= _ARMS_LENGTH
    ]
    engaged = any(it.side not in (side, NEUTRAL) and not it.dead for it, side in near)
    return [it.footprint for it, _ in near] if engaged else []


def _fight(sketch: Sketch, whole: Space) -> Space:
    subject = _subject(sketch)
    creatures = [creature.footprint for creature in sketch.scene.creatures]
    if sketch.scene.sight and not (subject or creatures or sketch.for_gm):
        creatures = _explored(sketch, whole)
    if not subject and not creatures:
        return whole
    fight = _hull(subject + creatures)
    if subject and max(fight.w, fight.h) > _WIDEST_FIGHT:
        core = _hull(subject)
        fight = _hull([core, *(it for it in creatures if max(core.gaps(it)[:2]) <= _NEAR)])
    if sketch.scene.sight:
        x, y, w, h, _ = fight
        about = Space(x - _ABOUT, y - _ABOUT, w + 2 * _ABOUT, h + 2 * _ABOUT)
        fight = _hull([fight, *_explored(sketch, shared(about, whole) or whole)])
    return _framed(fight, whole, _MARGIN, (_SNAP,))


def _framed(part: Space, whole: Space, margin: int, snaps: tuple[int, ...]) -> Space:
    """Each axis takes the first of the `snaps` that makes it shortest."""
    (x, w), (y, h) = (
        min((_span(*axis, margin, snap) for snap in snaps), key=lambda span: span[1])
        for axis in ((part.x, part.w, whole.w), (part.y, part.h, whole.h))
    )
    return Space(x, y, w, h)


def _explored(sketch: Sketch, area: Space) -> list[Space]:
    """For each row of an area, the stretch from its first explored square to its last."""
    stretches = []
    for y in range(area.y, area.y + area.h):
        if bits := (~sketch.scene.fog.row(y) >> area.x) % (1 << area.w):
            first = (bits & -bits).bit_length() - 1
            stretches.append(Space(area.x + first, y, bits.bit_length() - first, 1))
    return stretches


def _subject(sketch: Sketch) -> list[Space]:
    """What the picture is about, and so must show."""
    squares = {*sketch.provoked, *sketch.labels}.union(*sketch.shades.values())
    if sketch.laid:
        squares.update(sketch.laid.squares)
    if sketch.refused:
        squares.add(sketch.refused)
    return [
        *(Space(*square) for square in squares),
        *(leg.space for leg in sketch.route),
        *(space for trail in sketch.trails for space in trail),
        *(it.footprint for it in sketch.scene.creatures if it.id == sketch.focus),
    ]


def _hull(spaces: Sequence[Space]) -> Space:
    x, y = min(it.x for it in spaces), min(it.y for it in spaces)
    return Space(x, y, max(it.x + it.w for it in spaces) - x, max(it.y + it.h for it in spaces) - y)


def _span(start: int, length: int, limit: int, margin: int, snap: int) -> tuple[int, int]:
    """The start and length of the crop along one axis."""
    low = max(0, (start - margin) // snap * snap)
    high = min(limit, -(-(start + length + margin) // snap) * snap)
    if high - low < _SHORTEST:
        low -= (_SHORTEST - (high - low)) // (2 * snap) * snap
        low = max(0, min(low, limit - _SHORTEST))
        high = min(limit, low + _SHORTEST)
    return low, high - low

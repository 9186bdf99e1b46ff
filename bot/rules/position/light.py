"""Light and darkness: how bright each square is, what a creature sees, and what conceals.

Here light and mist fill a square from floor to ceiling. `vision` leaves out what a flier is above.
"""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from bot.rules.model.board import LightLevel
from bot.rules.model.grid import FEET, Space, Square, distance
from bot.rules.position.field_of_view import Opaque, field_of_view, head_of, in_sight, with_faces
from bot.rules.position.masks import Mask


class Concealment(IntEnum):
    """The chance to miss, in percent."""

    NONE = 0
    PARTIAL = 20
    TOTAL = 50


class Light(NamedTuple):
    """It lights the squares within its feet of a space, and adds a step out to twice that."""

    space: Space
    feet: int
    daylight: bool = False
    """Within its feet it and magical darkness cancel each other."""


class Lighting(NamedTuple):
    level: LightLevel = LightLevel.LIT
    """The map's own."""
    lights: tuple[Light, ...] = ()
    darkness: Mask = 0
    """The squares of `dark` areas: a step below the map's level, whatever ordinary lights do."""
    bright: Mask = 0
    """The squares of `light` areas, whatever their shape."""


class Eyes(NamedTuple):
    darkvision: int = 0
    """In feet."""
    low_light: bool = False
    blind: bool = False
    """Blinded or helpless."""


class Brightness(NamedTuple):
    lit: Mask
    visible: Mask
    """Lit or dim."""

    def level(self, squares: Mask) -> LightLevel:
        """That of the brightest of some squares."""
        if squares & self.lit:
            return LightLevel.LIT
        return LightLevel.DIM if squares & self.visible else LightLevel.DARK


def brightness(opaque: Opaque, lighting: Lighting, low_light: bool = False) -> Brightness:
    """How bright the squares are to ordinary eyes, or to low-light vision.

    Mist stops no light, and the steps that two lights add do not stack.
    """
    level, lights, darkness, lit = lighting
    clear, everything = opaque._replace(mist=0), opaque.frame.everything
    bright = level is LightLevel.LIT or (level is LightLevel.DIM and low_light)
    lit = everything if bright else lit & ~darkness
    visible = lit if level is LightLevel.DARK else everything
    cancelled = 0
    for space, feet, daylight in lights:
        if daylight and darkness:
            cancelled |= field_of_view(clear, space, feet)
        if not bright:
            radius, spent = 2 * feet if low_light else feet, darkness if daylight else 0
            outer = field_of_view(clear, space, 2 * radius) & ~spent
            lit |= outer if level is LightLevel.DIM else outer & clear.frame.near(space, radius)
            visible |= outer
    darkness &= ~cancelled
    return Brightness(lit & ~darkness, visible if level is LightLevel.LIT else visible & ~darkness)


def _looks(space: Space, eyes: Eyes) -> bool:
    return not eyes.blind and not space.buried


def seen_by(
    opaque: Opaque, lighting: Lighting, viewers: Iterable[tuple[Space, Eyes]], known: Mask = 0
) -> Mask:
    """The squares that any viewer sees, with the solid ones whose faces it sees.

    A viewer sees its own squares even in the dark. Squares that are `known` from an earlier call
    are not looked for again, and are in the result.

    A walk is cheapest as one call for all its spaces with the lights that stand still, and then a
    call for each step with only the lights that are carried.
    """
    looking = [(space, eyes) for space, eyes in dict.fromkeys(viewers) if _looks(space, eyes)]
    kinds = {eyes.low_light for _, eyes in looking}
    visible = {kind: brightness(opaque, lighting, kind).visible for kind in kinds}
    # Those to whom the same squares are visible, from the same height, are swept together.
    viewpoints: dict[tuple[Mask, int], set[Square]] = defaultdict(set)
    for space, eyes in looking:
        head = head_of(space) if opaque.floors else FEET
        viewpoints[visible[eyes.low_light], head].update(space.squares)
    seen = opaque.frame.mask(square for squares in viewpoints.values() for square in squares)
    for (among, head), squares in viewpoints.items():
        seen |= in_sight(opaque, squares, among & ~seen & ~known, head)
    for space, eyes in looking:
        dark = eyes.darkvision and ~(visible[eyes.low_light] | seen | known)
        if dark and dark & opaque.frame.near(space, eyes.darkvision):
            seen |= field_of_view(opaque, space, eyes.darkvision)
    return known | with_faces(opaque, seen)


def _clear_in_the_dark(opaque: Opaque, viewer: Space, eyes: Eyes, target: Space) -> Mask:
    """The target's squares that darkvision reaches, with height counted."""
    if not eyes.darkvision:
        return 0
    rise = viewer.rise(target)
    return opaque.frame.mask(
        square
        for square in target.squares
        if distance(*viewer.gaps(Space(*square))[:2], rise) * FEET <= eyes.darkvision
    )


def too_dark(opaque: Opaque, lighting: Lighting, eyes: Eyes) -> Mask:
    """The squares that a creature pays double to enter. Any darkvision shows the next step."""
    if eyes.darkvision:
        return 0
    return opaque.frame.everything & ~brightness(opaque, lighting, eyes.low_light).visible


def concealment(
    opaque: Opaque, lighting: Lighting, viewer: Space, eyes: Eyes, target: Space
) -> Concealment:
    """What walls, darkness and mist give a target, in the square where it is best seen."""
    if not _looks(viewer, eyes) or target.buried:
        return Concealment.TOTAL
    frame = opaque.frame
    lit, visible = brightness(opaque, lighting, eyes.low_light)
    by_darkvision = _clear_in_the_dark(opaque, viewer, eyes, target)
    among = frame.block(target) & (visible | by_darkvision)
    seen = in_sight(opaque, viewer.squares, among, max(head_of(viewer), head_of(target)))
    if not seen:
        return Concealment.TOTAL
    return Concealment.NONE if seen & (lit | by_darkvision) & ~opaque.mist else Concealment.PARTIAL

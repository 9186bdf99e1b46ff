"""Every colour of the map, and the fixed palette that a map without photographs is saved in."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

from PIL import Image

Colour = tuple[int, ...]
"""Red, green, blue, and perhaps an opacity."""

_PALETTE = 256

WHITE = (255, 255, 255)
INK = (28, 30, 38)
FRAME = (38, 41, 51)
CHALK = (228, 226, 220)

FLOOR = (244, 238, 224)
GRID = (204, 195, 176)
SAND = (232, 211, 164)
UMBER = (146, 108, 56)
MOSS = (174, 186, 128)
OLIVE = (102, 118, 62)
STONE = (166, 163, 158)
SLATE = (84, 88, 100)
MORTAR = (120, 124, 136)
SOIL = (124, 90, 62)
ABYSS = (12, 12, 18)
WATER = (158, 204, 230)
WAVE = (66, 136, 188)
CLAY = (226, 186, 164)
RUST = (150, 78, 48)
LEDGE = (255, 250, 240)
FOG = (142, 148, 164)
MIST = (166, 172, 186)
NIGHT = (20, 22, 32)
DUSK = (56, 68, 116)
WOOD = (216, 138, 52)
GLASS = (150, 230, 250)

BLUE = (30, 96, 196)
RED = (188, 36, 44)
GREY = (98, 104, 112)
OTHER_SIDES = ((20, 122, 76), (168, 44, 136), (176, 88, 8), (8, 116, 132), (92, 68, 176))

GOLD = (255, 200, 40)
ALARM = (232, 40, 36)
SECRET = (144, 56, 224)
GREEN = (36, 168, 88)
AMBER = (240, 176, 16)

AREAS = ((226, 88, 12), (0, 124, 196), (24, 140, 60), (190, 40, 160), (110, 80, 30), (0, 140, 140))
AREA_TINT = 0.2
FLOOR_TINT = 0.22
DIMMING = 0.42
"""How much of `DUSK` lies over remembered ground."""
DIM_LIGHT, DARKNESS, HATCHING = 0.2, 0.45, 0.62
"""How much of `NIGHT` lies over each."""
VEILING = 0.62
"""How much of `NIGHT` lies over what a GM sees of unexplored ground."""


def faded(colour: Colour, opacity: float) -> Colour:
    return (*colour[:3], round(255 * opacity))


def blend(under: Colour, over: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(under, over, strict=True))


def grid_line(fill: Colour) -> Colour:
    return GRID if fill == FLOOR else blend(fill, INK, 0.2)


class Palette:
    """There is one of each, so it is compared by identity."""

    def __init__(self, colours: Iterable[Colour]) -> None:
        self.channels = bytes(channel for colour in colours for channel in colour)
        self.image = Image.new("P", (1, 1))
        self.image.putpalette(self.channels)


@cache
def palette(areas: bool, sight: bool, floors: bool, gloom: bool, /) -> Palette:
    """The colours above, then the mixtures that washes and smooth outlines make of them.

    There is no room for all, so those that are asked for take the places of the rarest.
    """
    sides = (BLUE, RED, GREY, *OTHER_SIDES)
    grounds = (FLOOR, SAND, MOSS, WATER, CLAY, SLATE, SOIL)
    washes = (GREEN, AMBER, ALARM, SECRET, FOG)
    motifs = ((FLOOR, GRID), (SAND, UMBER), (MOSS, OLIVE), (WATER, WAVE), (CLAY, RUST))
    marks = ((INK, GOLD), (FLOOR, GOLD), (WHITE, ALARM), (WHITE, SECRET), (INK, WOOD))
    colours: list[Colour] = [WHITE, INK, FRAME, CHALK, GRID, UMBER, OLIVE, STONE, MORTAR, ABYSS]
    colours += [WAVE, RUST, LEDGE, MIST, WOOD, GLASS, GOLD, *sides, *grounds, *washes]
    colours += [blend(INK, end, step / 10) for end in (WHITE, FLOOR) for step in range(1, 10)]
    colours += [blend(side, WHITE, share) for side in sides for share in (0.25, 0.5, 0.75)]
    colours += [blend(side, INK, 0.45) for side in sides]
    colours += [grid_line(fill) for fill in (*grounds, LEDGE)]
    colours += [blend(*pair, share) for pair in motifs + marks for share in (0.25, 0.5, 0.75)]
    colours += [blend(FLOOR, wash, share) for wash in washes for share in (0.12, 0.45, 0.6, 0.8)]
    colours += [blend(under, wash, 0.3) for under in (*grounds, GRID) for wash in washes]
    veil = (NIGHT, VEILING) if sight else (FOG, 0.55)
    colours += [blend(under, *veil) for under in (*grounds, GRID, UMBER, WAVE, ABYSS)]
    colours += [blend(under, wash, 0.3) for under in (UMBER, WAVE) for wash in washes[:3]]
    colours += [blend(blend(FLOOR, wash, 0.3), ALARM, 0.4) for wash in (GREEN, AMBER)]
    tints: list[Colour] = []
    levels = [blend(under, each, FLOOR_TINT) for each in (AMBER, SOIL) for under in (FLOOR, GRID)]
    if floors:
        tints += levels
    if sight:
        dimmed = (*grounds, GRID, UMBER, WAVE, MORTAR, WOOD, INK, *levels[::2])
        tints += [NIGHT, *(blend(under, DUSK, DIMMING) for under in dimmed)]
    if gloom:
        shaded, shares = (FLOOR, GRID, SAND, MOSS, WATER, WOOD), (DIM_LIGHT, DARKNESS, HATCHING)
        tints += [blend(under, NIGHT, share) for under in shaded for share in shares]
        dusky = [blend(FLOOR, NIGHT, share) for share in shares]
        tints += [blend(under, wash, 0.3) for under in dusky for wash in (GREEN, AMBER, ALARM)]
    if areas:
        tints += [blend(under, area, AREA_TINT) for area in AREAS for under in (FLOOR, GRID, SAND)]
        tints += [
            blend(blend(FLOOR, a, AREA_TINT), b, AREA_TINT) for a, b in combinations(AREAS, 2)
        ]
        tints += [blend(FLOOR, area, share) for area in AREAS for share in (0.5, 0.75, 1)]
    colours = list(dict.fromkeys(colours))[: _PALETTE - len(tints)] + tints
    return Palette(dict.fromkeys(colours))

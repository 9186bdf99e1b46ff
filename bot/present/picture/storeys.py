"""The stairs on the map, and the name of its storey."""

from typing import NamedTuple

from PIL import Image

from bot.present.picture.colours import ALARM
from bot.present.picture.layout import Layout
from bot.present.picture.marks import Mark, badge
from bot.present.picture.pen import Pen, stamp
from bot.present.sketch import Sketch
from bot.rules.model.grid import Space, Square


class Title(NamedTuple):
    """An entry of the key that has only words."""

    name: str


class StairsShown(NamedTuple):
    at: Square
    held: bool
    """A foe is on their other end."""


def title_of(sketch: Sketch) -> list[Title]:
    """A map is named only to those who know of another. It also says where stairs are held."""
    storeys = sketch.scene.storeys_by_id
    name = [Title(storeys[sketch.scene.storey].name)] if len(storeys) > 1 else []
    return [*name, *(Title(f"foe beyond stairs {at}") for at in _held(sketch))]


def _held(sketch: Sketch) -> list[Square]:
    return [at for at in sketch.held_stairs if _is_known(sketch, at)]


def _is_known(sketch: Sketch, at: Square) -> bool:
    return sketch.for_gm or not sketch.scene.fog.covers(Space(*at))


def stairs_shown(sketch: Sketch, layout: Layout) -> list[StairsShown]:
    scene = sketch.scene
    ends = (way.near.at for way in scene.stairs_both_ways if way.near.storey == scene.storey)
    shown = (at for at in sorted(ends) if _is_known(sketch, at) and layout.shows(*at))
    return [StairsShown(at, at in sketch.held_stairs) for at in shown]


def draw_stairs(image: Image.Image, stairs: list[StairsShown], layout: Layout) -> None:
    for square, held in stairs:
        centre = layout.box(Space(*square)).centre
        stamp(image, badge(Mark.STAIRS, layout.cell), *centre)
        if held:  # A frame round the square, which shows past the token of whoever stands there.
            pen = Pen(round(layout.cell * 1.25))
            pen.outline([(0.06, 0.06), (0.94, 0.06), (0.94, 0.94), (0.06, 0.94)], ALARM, 0.09)
            stamp(image, pen.sprite(), *centre)

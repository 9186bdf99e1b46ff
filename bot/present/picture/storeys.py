"""The stairs on the map, and the name of its storey."""

from typing import NamedTuple

from PIL import Image

from bot.present.picture.layout import Layout
from bot.present.picture.marks import Mark, badge
from bot.present.picture.pen import stamp
from bot.present.sketch import Sketch
from bot.rules.model.grid import Space, Square


class Title(NamedTuple):
    """An entry of the key that has only words."""

    name: str


def title_of(sketch: Sketch) -> list[Title]:
    """A map is named only to those who know of another."""
    storeys = sketch.scene.storeys_by_id
    return [Title(storeys[sketch.scene.storey].name)] if len(storeys) > 1 else []


def stairs_shown(sketch: Sketch, layout: Layout) -> list[Square]:
    scene = sketch.scene
    ends = (way.near.at for way in scene.stairs_both_ways if way.near.storey == scene.storey)
    known = (at for at in ends if sketch.for_gm or not scene.fog.covers(Space(*at)))
    return sorted(at for at in known if layout.shows(*at))


def draw_stairs(image: Image.Image, squares: list[Square], layout: Layout) -> None:
    for square in squares:
        stamp(image, badge(Mark.STAIRS, layout.cell), *layout.box(Space(*square)).centre)

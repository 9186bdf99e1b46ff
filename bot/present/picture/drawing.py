"""Lays the parts of the picture over one another, and encodes it."""

from collections.abc import Mapping
from typing import NamedTuple

from PIL import Image

from bot.present.picture.alt import alt_text
from bot.present.picture.areas import Tint, areas_shown, draw_areas
from bot.present.picture.canvas import Canvas
from bot.present.picture.colours import palette
from bot.present.picture.encoding import jpeg_of, png_of
from bot.present.picture.gloom import draw_gloom, gloom_shown
from bot.present.picture.ground import Backdrop, ground
from bot.present.picture.health import BARS
from bot.present.picture.key import Entry, key, key_band
from bot.present.picture.layout import Layout, crop_of
from bot.present.picture.marks import Mark
from bot.present.picture.pinboard import Pinboard
from bot.present.picture.relief import Relief, label_floors
from bot.present.picture.route import draw_notes, draw_trail, flagged
from bot.present.picture.shades import draw_shades, shades_shown
from bot.present.picture.sight import Known, draw_memories, known_shown, name_last_seen
from bot.present.picture.storeys import stairs_shown, title_of
from bot.present.picture.tokens import Token, draw_tokens, tokens_of
from bot.present.sketch import Picture, Sketch
from bot.rules.model.board import LightLevel, Terrain
from bot.rules.model.sheet import FOES, PARTY

_MOST_SIDES_IN_KEY = 6
_BIG_MAP, _BIG_PHOTO = 60 * 60, 40 * 40
"""In squares."""


class _Drawing(NamedTuple):
    below: Backdrop
    canvas: Canvas
    layout: Layout
    tokens: list[Token]
    features: list[Entry]
    entries: list[Entry]
    """Of the key."""


def draw_map(sketch: Sketch, pictures: Mapping[str, bytes]) -> Picture:
    """The map as `map.png`, or as `map.jpg` when it shows a background or a portrait.

    `pictures` holds encoded images by digest; one that is missing or damaged is left out.
    Equal sketches give equal bytes, and several threads may draw at once.
    """
    drawing = _draw(sketch, pictures)
    below, canvas, layout, tokens, features, entries = drawing
    used = (sketch.scene.board.background, *(token.creature.portrait for token in tokens))
    alt = alt_text(sketch, layout.crop, tokens, features)
    if isinstance(below.encoded, bytes) or any(digest in pictures for digest in used):
        return Picture(jpeg_of(_whole(drawing, sketch.for_gm)), "map.jpg", alt)
    areas = any(isinstance(it, Tint) for it in features)
    gloom = any(isinstance(it, LightLevel) for it in features)
    fixed = palette(areas, sketch.scene.sight, bool(below.plateaus), gloom)
    bands = below.encoded.under(canvas, fixed)
    if entries:
        bands.append(key_band(entries, layout.width, layout.lettering, sketch.for_gm, fixed))
    return Picture(png_of(bands, fixed), "map.png", alt)


def is_big(sketch: Sketch) -> bool:
    """Whether drawing it may take tens of megabytes. It is quick to tell."""
    board = sketch.scene.board
    return board.width * board.height > (_BIG_PHOTO if board.background else _BIG_MAP)


def compose(sketch: Sketch, pictures: Mapping[str, bytes]) -> Image.Image:
    """The RGB image that `draw_map` encodes."""
    return _whole(_draw(sketch, pictures), sketch.for_gm)


def _whole(drawing: _Drawing, for_gm: bool) -> Image.Image:
    layout = drawing.layout
    strip = key(drawing.entries, layout.width, layout.lettering, for_gm)
    image = drawing.below.with_room_below(strip.height)
    drawing.canvas.paint(image, drawing.canvas.coats)
    image.paste(strip, (0, layout.height))
    return image


def _draw(sketch: Sketch, pictures: Mapping[str, bytes]) -> _Drawing:
    board, layout = sketch.ground, Layout.of(crop_of(sketch))
    photo, sight = pictures.get(board.background or ""), sketch.scene.sight
    stairs = tuple(stairs_shown(sketch, layout))
    below = ground(board, layout, photo, sketch.for_gm, sight, stairs)
    tokens = tokens_of(sketch, layout)
    areas, gloom = areas_shown(sketch, layout), gloom_shown(sketch, layout)
    features: list[Entry] = [
        *(Known.UNEXPLORED if sight and it is Terrain.FOG else it for it in below.terrain),
        *known_shown(sketch, layout),
        *gloom,
        *([Relief.LEDGE] if below.plateaus else []),
        *below.edges,
        *below.marks,
        *([Mark.STAIRS] if stairs else []),
        *(tint for tint, _ in areas),
        *shades_shown(sketch, layout),
    ]
    entries = [*title_of(sketch), *features, *_signs(sketch, layout, tokens, below.marks)]

    canvas = Canvas()
    draw_gloom(canvas, gloom, board.width, layout)
    draw_areas(canvas, areas, layout, board.background in pictures)
    draw_memories(canvas, sketch, layout)
    draw_shades(canvas, sketch, layout)
    draw_trail(canvas, sketch, layout)
    pinboard = Pinboard(canvas, layout)
    draw_tokens(pinboard, sketch, tokens, pictures)
    draw_notes(pinboard, sketch, tokens)
    name_last_seen(pinboard, sketch)
    if below.plateaus:
        occupied = {square for token in tokens for square in token.creature.footprint.squares}
        label_floors(pinboard, below.plateaus, occupied)
    return _Drawing(below, canvas, layout, tokens, features, entries)


def _signs(sketch: Sketch, layout: Layout, tokens: list[Token], listed: list[Mark]) -> list[Entry]:
    """The marks in view, and the sides whose look a reader could not guess."""
    marks = {mark for _, mark in flagged(sketch, layout)}.union(*(it.marks for it in tokens))
    sides = sorted({token.creature.side for token in tokens} - {PARTY, FOES})
    healths = {token.health for token in tokens}
    return [
        *(health for health in BARS if health in healths),
        *(mark for mark in Mark if mark in marks and mark not in listed),
        *sides[:_MOST_SIDES_IN_KEY],
    ]

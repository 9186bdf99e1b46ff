"""Walls, doors and whatever else stands between squares."""

import re
from collections.abc import Iterator

from PIL import Image, ImageDraw

from bot.present.picture import colours as c
from bot.present.picture.cache import SPRITES, kept_in
from bot.present.picture.fonts import Text
from bot.present.picture.layout import Layout
from bot.present.picture.pen import Pen, stamp
from bot.rules.model.board import EDGE_KINDS, Board, EdgeKind, Terrain
from bot.rules.model.grid import Edge, Space

_SOMETHING = re.compile(r"[^.]")
_JAMB = 0.16
_FULL = (EdgeKind.WALL, EdgeKind.SECRET_DOOR)
_FRAMED = (
    *(EdgeKind.DOOR, EdgeKind.OPEN_DOOR, EdgeKind.LOCKED_DOOR, EdgeKind.TRIED_DOOR),
    *(EdgeKind.WINDOW, EdgeKind.PORTCULLIS, EdgeKind.OPEN_PORTCULLIS),
)
_DISGUISES = {EdgeKind.SECRET_DOOR: EdgeKind.WALL, EdgeKind.LOCKED_DOOR: EdgeKind.DOOR}


def edges_shown(board: Board, crop: Space, for_gm: bool) -> Iterator[tuple[Edge, EdgeKind]]:
    """The edges in and around the crop, as the viewer knows them."""
    for upright, codes in ((False, board.flats), (True, board.uprights)):
        for y in range(crop.y, crop.y + crop.h + (not upright)):
            row = y * (board.width + upright)
            for found in _SOMETHING.finditer(codes, row + crop.x, row + crop.x + crop.w + upright):
                edge, kind = Edge(found.start() - row, y, upright), EDGE_KINDS[found[0]]
                if for_gm:
                    yield edge, kind
                elif not _in_fog(board, edge):
                    yield edge, _DISGUISES.get(kind, kind)


def _in_fog(board: Board, edge: Edge) -> bool:
    fog = Terrain.FOG.value
    return all(board.terrain(it) & fog or not board.holds(Space(*it)) for it in edge.squares)


def draw_edges(image: Image.Image, edges: list[tuple[Edge, EdgeKind]], layout: Layout) -> None:
    """All the pale borders go down before any masonry, so that walls join without a seam."""
    cell = layout.cell
    half, jamb = max(1, round(cell * 0.06)), round(cell * _JAMB)
    # Where each stretch begins, by its line and its end. One that carries another on joins it.
    stretches: dict[tuple[bool, int, int], int] = {}
    for edge, kind in edges:
        x, y = layout.corner(edge.x, edge.y)
        jambs = [(0, jamb), (cell - jamb, cell)] if kind in _FRAMED else []
        line, along = (x, y) if edge.upright else (y, x)
        for a, b in [(0, cell)] if kind in _FULL else jambs:
            start = stretches.pop((edge.upright, line, along + a), along + a)
            stretches[edge.upright, line, along + b] = start
    masonry = [
        (line, start, line, end) if upright else (start, line, end, line)
        for (upright, line, end), start in stretches.items()
    ]
    draw = ImageDraw.Draw(image)
    for colour, out in ((c.FLOOR, half + 1 + cell // 52), (c.INK, half)):
        for left, top, right, bottom in masonry:
            draw.rectangle((left - out, top - out, right + out - 1, bottom + out - 1), colour)
    for edge, kind in edges:
        if kind is not EdgeKind.WALL:
            x, y = layout.corner(edge.x, edge.y)
            middle = (x, y + cell / 2) if edge.upright else (x + cell / 2, y)
            stamp(image, _fitting(kind, cell, edge.upright), *middle)


@kept_in(SPRITES)
def _fitting(kind: EdgeKind, cell: int, upright: bool) -> Image.Image:
    """What an edge has besides masonry, along the middle of a sprite one square in size."""
    pen = Pen(cell)
    match kind:
        case EdgeKind.DOOR | EdgeKind.LOCKED_DOOR | EdgeKind.TRIED_DOOR:
            pen.box(0.12, 0.33, 0.88, 0.67, c.FLOOR, 0.04)
            pen.box(0.14, 0.355, 0.86, 0.645, c.INK, 0.03)
            pen.box(0.19, 0.405, 0.81, 0.595, c.WOOD)
        case EdgeKind.OPEN_DOOR:
            for colour, width in ((c.FLOOR, 0.22), (c.INK, 0.17), (c.WOOD, 0.09)):
                pen.line([(0.2, 0.5), (0.55, 0.12)], colour, width)
        case EdgeKind.WINDOW:
            pen.box(0.18, 0.385, 0.82, 0.615, c.INK)
            pen.box(0.21, 0.42, 0.485, 0.58, c.GLASS)
            pen.box(0.515, 0.42, 0.79, 0.58, c.GLASS)
        case EdgeKind.PORTCULLIS:
            pen.box(0.16, 0.3, 0.84, 0.7, c.FLOOR, 0.04)
            pen.box(0.16, 0.465, 0.84, 0.535, c.INK)
            for x in (0.29, 0.5, 0.71):
                pen.line([(x, 0.34), (x, 0.66)], c.INK, 0.1)
        case EdgeKind.OPEN_PORTCULLIS:
            for x in (0.33, 0.5, 0.67):
                pen.dot(x, 0.5, 0.075, c.FLOOR)
                pen.dot(x, 0.5, 0.05, c.SLATE)
        case EdgeKind.LOW_WALL:
            for x in (0.04, 0.373, 0.707):
                pen.box(x - 0.025, 0.41, x + 0.278, 0.59, c.FLOOR, 0.03)
                pen.box(x, 0.435, x + 0.253, 0.565, c.SLATE, 0.02)
        case EdgeKind.BARRIER:
            zigzag = [(i / 6, 0.41 if i % 2 else 0.59) for i in range(7)]
            pen.line(zigzag, c.FLOOR, 0.13)
            pen.line(zigzag, c.RUST, 0.075)
        case EdgeKind.JUMP_BARRIER:
            for colour, radius in ((c.FLOOR, 0.125), (c.INK, 0.1), (c.GOLD, 0.055)):
                for i in range(4):
                    pen.dot((i + 0.5) / 4, 0.5, radius, colour)
        case EdgeKind.SECRET_DOOR:
            pen.dot(0.5, 0.5, 0.28, c.WHITE)
            pen.dot(0.5, 0.5, 0.245, c.SECRET)
    sprite = pen.sprite()
    if upright:
        sprite = sprite.transpose(Image.Transpose.TRANSPOSE)
    if kind is EdgeKind.SECRET_DOOR:
        Text("S", round(cell * 0.42)).write(sprite, cell / 2, cell / 2, c.WHITE)
    elif kind in (EdgeKind.LOCKED_DOOR, EdgeKind.TRIED_DOOR):
        sprite.alpha_composite(_padlock(cell, secret=kind is EdgeKind.LOCKED_DOOR))
    return sprite


def _padlock(cell: int, secret: bool) -> Image.Image:
    pen = Pen(cell)
    fill, ink = (c.SECRET, c.WHITE) if secret else (c.GOLD, c.INK)
    pen.dot(0.5, 0.5, 0.33, ink)
    pen.dot(0.5, 0.5, 0.29, fill)
    pen.dot(0.5, 0.41, 0.12, ink)
    pen.dot(0.5, 0.41, 0.06, fill)
    pen.box(0.34, 0.45, 0.66, 0.69, ink, 0.03)
    return pen.sprite()


def sample(kind: EdgeKind, side: int) -> Image.Image:
    """The edge on a patch of floor, for the key."""
    image = Image.new("RGB", (side, side), c.FLOOR)
    layout = Layout(Space(0, 0), side, 0, side // 2, side, side, side)
    draw_edges(image, [(Edge(0, 0, False), kind)], layout)
    return image

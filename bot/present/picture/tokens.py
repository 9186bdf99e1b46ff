"""Creatures on the map: where each token goes, and what is written and pinned on it."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.present.picture import colours as c
from bot.present.picture.badges import draw_badges, is_hemmed_in, marks_of
from bot.present.picture.bodies import body, face, halo, livery
from bot.present.picture.canvas import Canvas
from bot.present.picture.fonts import NARROW, NARROWEST, Text, fitted
from bot.present.picture.health import BARS, bar, bar_box, corpse, counts_wounds
from bot.present.picture.layout import Box, Layout, shared
from bot.present.picture.marks import SMALLEST_TEXT, Mark, tag_size
from bot.present.picture.names import Roster, roster_of
from bot.present.picture.pen import Point, stamp
from bot.present.picture.pinboard import Pinboard
from bot.present.sketch import Sketch
from bot.rules.model.arms import Health
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Space

_SMALLEST_PLATED = 34
"""A token of fewer pixels than this has room for its monogram only."""


class Token(NamedTuple):
    creature: Creature
    number: int
    """Its place among the scene's creatures."""
    box: Box
    marks: list[Mark]
    stacked: bool
    """It was made smaller, to leave room for another creature in its space."""
    rider: Creature | None = None
    health: Health | None = None
    """What its bar shows, if it has one."""


class _Plate(NamedTuple):
    text: Text
    centre: Point


def tokens_of(sketch: Sketch, layout: Layout) -> list[Token]:
    """The creatures in the crop, from the bottom of the pile up."""
    everyone = list(enumerate(sketch.scene.creatures))
    if not counts_wounds(sketch.scene):
        return _laid_out(everyone, sketch, layout)
    # The dead are laid out by themselves, so that they take no room from the living.
    dead = _laid_out([(n, it) for n, it in everyone if it.dead], sketch, layout)
    living = _laid_out([(n, it) for n, it in everyone if not it.dead], sketch, layout)
    tokens = [*map(_as_a_corpse, dead), *map(_with_its_bar, living)]
    for below, token in enumerate(tokens[1:]):
        if (mount := tokens[below]).rider and mount.health:  # Its rider makes way for its bar.
            top = bar_box(mount.box, layout.cell).bottom + 1
            tokens[below + 1] = token._replace(
                box=token.box._replace(top=top, bottom=top + token.box.height)
            )
    return tokens


def _as_a_corpse(token: Token) -> Token:
    kept = (mark for mark in token.marks if mark in (Mark.SECRET, Mark.HEIGHT, Mark.UNDERGROUND))
    return token._replace(marks=[Mark.DEAD, *kept])


def _with_its_bar(token: Token) -> Token:
    if (health := token.creature.health) not in BARS:
        return token
    said = Mark.HELPLESS if health is Health.DOWN else None
    return token._replace(health=health, marks=[mark for mark in token.marks if mark is not said])


def _laid_out(creatures: list[tuple[int, Creature]], sketch: Sketch, layout: Layout) -> list[Token]:
    piles: dict[Space, list[tuple[int, Creature]]] = {}
    riders: dict[int, tuple[int, Creature]] = {}
    spaces = {creature.id: creature.footprint for _, creature in creatures}
    for number, creature in creatures:
        if creature.riding and spaces.get(creature.riding.mount) == creature.footprint:
            riders[creature.riding.mount] = number, creature
        elif space := shared(creature.footprint, layout.crop):
            piles.setdefault(space, []).append((number, creature))
    tokens: list[Token] = []
    covered: set[tuple[int, int]] = set()
    for space in sorted(piles, key=lambda space: (-space.w * space.h, space)):
        pile, box, squares = piles[space], layout.box(space), space.squares
        on_another = not covered.isdisjoint(squares)
        covered.update(squares)
        if on_another or (len(pile) == 1 and pile[0][1].tiny):
            box = Box.around(*box.centre, box.width * 0.78, box.height * 0.78)
        for (number, creature), part in zip(pile, _shares(box, len(pile)), strict=False):
            marks = marks_of(creature, sketch.for_gm)
            token = Token(creature, number, part, marks, on_another or len(pile) > 1)
            if creature.id in riders:
                tokens += _pair(token, *riders[creature.id], sketch.for_gm)
            else:
                tokens.append(token)
    return tokens


def _pair(mount: Token, number: int, rider: Creature, for_gm: bool) -> tuple[Token, Token]:
    """The rider sits on the upper part of its mount, whose name stays in view below."""
    box = mount.box
    side = min(box.width, box.height) * 0.62
    seat = Box.around(box.centre[0], box.top + box.height * 0.36, side, side)
    marks: list[Mark] = [mark for mark in marks_of(rider, for_gm) if mark is not Mark.HEIGHT]
    return mount._replace(rider=rider), Token(rider, number, seat, marks, stacked=True)


def _shares(box: Box, count: int) -> Iterator[Box]:
    """Two creatures take opposite corners of a space, and more take it in rows."""
    if count == 2:
        width, height = box.width * 0.62, box.height * 0.62
        yield Box(box.right - width, box.top, box.right, box.top + height)
        yield Box(box.left, box.bottom - height, box.left + width, box.bottom)
        return
    across = math.ceil(math.sqrt(count))
    width, height = box.width / across, box.height / across
    for row in range(across):
        for column in range(across):
            left, top = box.left + column * width, box.top + row * height
            yield Box(left, top, left + width, top + height)


def draw_tokens(
    board: Pinboard, sketch: Sketch, tokens: list[Token], pictures: Mapping[str, bytes]
) -> None:
    """Bodies go down first, so that no token covers another's name or badges."""
    roster = roster_of(tuple(creature.name for creature in sketch.scene.creatures))
    for token in tokens:
        if any(each and each.id == sketch.focus for each in (token.creature, token.rider)):
            outline = livery(token.creature.side).outline
            stamp(board.canvas, halo(outline, _size(token.box)), *token.box.centre)
    dead = [token for token in tokens if Mark.DEAD in token.marks]
    tokens = tokens[len(dead) :]
    _draw_corpses(board, dead, roster)
    portrayed = [_draw_body(board.canvas, token, pictures) for token in tokens]
    bodies = [token.box for token in tokens]
    noted = [*(leg.space for leg in sketch.route), *(Space(*square) for square in sketch.labels)]
    half = board.layout.cell / 2
    busy = bodies + [Box.around(*board.layout.box(space).centre, half, half) for space in noted]
    letters: list[Box] = []
    bars = [_draw_bar(board, token) for token in tokens]
    for token, has_face, bar_height in zip(tokens, portrayed, bars, strict=True):
        forms, monogram = roster.forms(token.number), roster.monograms[token.number]
        below = _plate_below(board, token, roster.whole(token.number), busy)
        lettered = not (has_face or token.rider)
        low = lettered and bool(token.marks) and is_hemmed_in(token.box, bodies, board.layout.cell)
        # A bar, badges and a monogram fill a square, and leave no room for a name.
        full = low and bar_height
        across = None if below or full else _plate_across(board, token, forms, bodies)
        if lettered:
            letters += _draw_monogram(board, token, monogram, across, low, bar_height)
        elif not below and not across:
            size = _plate_size(board, token)
            across = _Plate(Text(monogram, size), _foot(token, size))
        if plate := below or across:
            board.tag(plate.text, [plate.centre])
    for box in letters:
        board.take(box)
    for token, bar_height in zip(tokens, bars, strict=True):
        if token.marks:
            draw_badges(board, token.box, token.marks, token.creature.height, bodies, bar_height)


def _draw_corpses(board: Pinboard, dead: list[Token], roster: Roster) -> None:
    """On a pinboard of their own, since the living are drawn over all of it."""
    under = Pinboard(board.canvas, board.layout)
    for token in dead:
        box, look = token.box, livery(token.creature.side)
        stamp(under.canvas, corpse(look, _size(box), Mark.SECRET in token.marks), *box.centre)
        if box.width >= _SMALLEST_PLATED:
            size = _plate_size(under, token)
            text, foot = Text(roster.monograms[token.number], size), box.bottom - size * 0.6
            under.tag(text, [(box.centre[0], foot)], needed=False)
        draw_badges(under, box, token.marks[1:], token.creature.height, [box])


def _draw_bar(board: Pinboard, token: Token) -> int:
    """Gives its height, which is 0 if the token has none."""
    if not token.health:
        return 0
    box = bar_box(token.box, board.layout.cell)
    stamp(board.canvas, bar(token.health, round(box.width), round(box.height)), *box.centre)
    board.take(box)
    return round(box.height)


def _size(box: Box) -> tuple[int, int]:
    return max(6, round(box.width)), max(6, round(box.height))


def _is_faint(token: Token) -> bool:
    return token.creature.helpless or token.creature.underground


def _draw_body(canvas: Canvas, token: Token, pictures: Mapping[str, bytes]) -> bool:
    """Says whether the token got a portrait."""
    look, size, faint = livery(token.creature.side), _size(token.box), _is_faint(token)
    if token.rider:  # Darker, so that a rider of its own side stands out.
        look = look._replace(colour=c.blend(look.colour, c.INK, 0.45))
    stamp(canvas, body(look, size, faint, Mark.SECRET in token.marks), *token.box.centre)
    digest = token.creature.portrait
    if not digest or digest not in pictures or min(size) < _SMALLEST_PLATED:
        return False
    if portrait := face(digest, pictures[digest], look.outline, size, faint):
        stamp(canvas, portrait, *token.box.centre)
    return portrait is not None


def _draw_monogram(
    board: Pinboard, token: Token, monogram: str, across: _Plate | None, low: bool, bar_height: int
) -> list[Box]:
    """Gives the room that its letters take, if on no plate. `low` leaves the top for badges."""
    box, look = token.box, livery(token.creature.side)
    (x, y), side = box.centre, min(box.width, box.height)
    room = box.width * (0.74 if look.outline == "square" else 0.66)
    size = min(side * (0.34 if low else 0.42 if across else 0.54), board.layout.cell * 0.9)
    text = fitted(monogram, 2 * round(size / 2), room, SMALLEST_TEXT)
    if text.length > box.width - 2:
        board.tag(text, [(x, y), (x, y + text.size), (x, y - text.size)], look.colour, c.WHITE)
        return []
    ink = c.blend(look.colour, c.INK, 0.45) if _is_faint(token) else c.WHITE
    if low:
        y += side * 0.04 + bar_height * 0.8
    elif across:
        y -= across.text.size * 0.28 - bar_height * 0.3
    else:
        y += bar_height * 0.35
    text.write(board.canvas, x, y, ink)
    return [Box.around(x, y, text.length, text.size * 0.72)]


def _plate_size(board: Pinboard, token: Token) -> int:
    side = min(token.box.width, token.box.height)
    return max(12, min(round(side * 0.35), round(board.layout.lettering * 0.92)))


def _foot(token: Token, size: int) -> Point:
    return token.box.centre[0], token.box.bottom - size * 0.42


def _others(label: Box, token: Box, boxes: list[Box]) -> list[Box]:
    """Those that lie under a token's label, and not in its space."""
    return [box for box in label.met_among(boxes) if not token.meets(box)]


def _plate_below(board: Pinboard, token: Token, name: str, busy: list[Box]) -> _Plate | None:
    """On a wide crop a name that fits its token is too small for a phone, so it hangs under it."""
    layout, box = board.layout, token.box
    size = min(round(layout.lettering * 0.84), round(layout.cell * 0.56))
    if not name or token.stacked or size < _plate_size(board, token) * 1.15:
        return None
    text = Text(name, size, NARROW)
    width, height = tag_size(text)
    if size < 12 or width > box.width + 2 * layout.cell:
        return None
    y = box.bottom + height * 0.35
    plate = board.within(box.centre[0], y, width, height)
    if plate.centre[1] < y - 1 or not board.is_free(plate) or _others(plate, box, busy):
        return None
    return _Plate(text, plate.centre)


def _plate_across(
    board: Pinboard, token: Token, forms: Iterator[str], bodies: list[Box]
) -> _Plate | None:
    """The fullest form of a name that fits. It may spread over empty squares beside the token."""
    box, cell, size = token.box, board.layout.cell, _plate_size(board, token)
    if box.width < max(_SMALLEST_PLATED, cell if token.stacked else 0):
        return None
    (x, y), reach = _foot(token, size), box.width / 2 + cell * 0.45
    strip = Box.around(x, y - size * 0.2, 2 * reach, size * 0.4)
    for other in _others(strip, box, bodies):
        reach = min(reach, max(other.left - x, x - other.right) + 1)
    for words in forms:
        for style in ((size, NARROW), (size, NARROWEST), (size * 7 // 8, NARROWEST)):
            text = Text(words, *style)
            width, height = tag_size(text)
            if width <= 2 * reach and board.is_free(board.within(x, y, width - 2, height - 2)):
                return _Plate(text, (x, y))
    return None

"""Reading `at` and `toward`, and refusing an area that cannot go there."""

import re
from collections.abc import Sequence

from bot.rules.areas.aiming import covering
from bot.rules.areas.origins import CORNERS
from bot.rules.model.area import VERTICAL, Aim, Area, AreaEffect, Shape
from bot.rules.model.creature import Creature
from bot.rules.model.grid import COMPASS, Space, Square, plain, sign
from bot.rules.position.threats import covered
from bot.rules.position.view import area_seen
from bot.rules.refusal import Refusal
from bot.rules.words import fold, listed
from bot.table.commands.toward import read_direction, read_place, read_toward
from bot.table.context import TableContext

_HEADINGS = {step: name for name, step in COMPASS.items()}
_WITH_CORNER = re.compile(r"([a-z]{1,2}\s*[0-9]{1,3})[\s,]*([a-z][a-z\s-]*)")
_FAR = 100
"""In squares: beyond the end of any line."""


def _place(table: TableContext, text: str) -> tuple[Square | Creature, str]:
    """A square with the corner of it that is named, or a creature."""
    found = _WITH_CORNER.fullmatch(plain(text))
    if not (found and (corner := read_direction(found[2]))):
        return read_place(table, text), "nw"
    if corner not in CORNERS:
        raise Refusal(f"A corner is {listed(CORNERS, 'or')}. Write it like K11 se.")
    return table.encounter.board.read_square(found[1]), corner


def creature_at(table: TableContext, text: str) -> Creature | None:
    """The creature that `at` names, unless it is a square."""
    return place if isinstance(place := _place(table, text)[0], Creature) else None


def _space(place: Square | Creature) -> Space:
    return place.footprint if isinstance(place, Creature) else Space(*place)


def at_point(table: TableContext, shape: Shape | None, text: str) -> Aim:
    """A corner of a square, or the one nearest to the middle of a creature."""
    place, corner = _place(table, text)
    if isinstance(place, Square):
        return Aim(at=place, corner=corner)
    space = place.footprint
    middle = Square(space.x + space.w // 2, space.y + space.h // 2)
    return Aim(at=space.square if shape is Shape.SQUARE else middle, z=space.above)


def _facing(source: Space, target: Space) -> str:
    """The nearest of the eight directions, from middle to middle, unless it is straight up."""
    if source.rise(target) and not any(source.gaps(target)[:2]):
        return "up" if target.z > source.z else "down"
    dx, dy = (
        2 * (target.x - source.x) + target.w - source.w,
        2 * (target.y - source.y) + target.h - source.h,
    )
    if not (dx or dy):
        raise Refusal(f"Aim it away from {source}, where it starts.")
    # 5/12 is the tangent of half the angle between two directions, or near enough.
    return _HEADINGS[
        sign(dx) * (12 * abs(dx) > 5 * abs(dy)), sign(dy) * (12 * abs(dy) > 5 * abs(dx))
    ]


def from_source(
    table: TableContext, shape: Shape, maker: Creature | None, at: str, toward: str
) -> Aim:
    """A cone, a line or a cube. `at` is where it starts if there is a `toward`, else its aim."""
    if not (at or toward):
        name = table.encounter.rules.game.magic.shapes[shape]
        raise Refusal(f"Aim the {name} with toward: a direction such as ne, a square or a name.")
    aim = Aim(source=(source := maker.footprint if maker else _space(_place(table, at)[0])))
    if at and toward and shape is Shape.CONE and (maker or _WITH_CORNER.fullmatch(plain(at))):
        start = at_point(table, shape, at)
        aim = aim.but(at=start.at, corner=start.corner, z=source.above)
    if (way := fold(toward)) in VERTICAL and not table.named(toward):
        above = source._replace(level=source.level._replace(z=source.z + VERTICAL[way] * _FAR))
        return aim.but(direction=way, target=above)
    aimed = read_toward(table, toward) if toward else read_direction(at) or _place(table, at)[0]
    if isinstance(aimed, str):
        return turned(aim, aimed) if shape is Shape.LINE else aim.but(direction=aimed)
    target = _space(aimed)
    if shape is not Shape.LINE:
        return aim.but(target=target, direction=_facing(source, target))
    bare = table.view.but(creatures=())
    in_the_open = maker and isinstance(aimed, Creature) and not covered(bare, maker, aimed)
    return aim.but(target=target, must_reach=bool(in_the_open))


def turned(aim: Aim, direction: str) -> Aim:
    """A cone or a line that points another way."""
    assert aim.source
    (dx, dy), source = COMPASS[direction], aim.source
    target = source._replace(x=source.x + dx * _FAR, y=source.y + dy * _FAR)
    return aim.but(direction=direction, target=target)


def nudged(area: Area, step: tuple[int, int]) -> Area:
    """A square's worth along, or for what is aimed in a direction, turned that way."""
    aim, (dx, dy) = area.aim, step
    if aim.direction:
        aim = turned(aim.but(at=None), _HEADINGS[step])
    elif aim.target:
        aim = aim.but(target=aim.target._replace(x=aim.target.x + dx, y=aim.target.y + dy))
        aim = aim.but(must_reach=False)
    elif aim.at:
        aim = aim.but(at=Square(aim.at.x + dx, aim.at.y + dy))
    return area.but(aim=aim)


def as_known(table: TableContext, area: Area) -> Area | None:
    return area if table.is_gm else area_seen(table.encounter, area, table.caller.user)


def settled(table: TableContext, area: Area, squares: Sequence[Square] = ()) -> Area:
    """The area with its squares. Only a GM can start one in fog."""
    encounter, aim = table.encounter, area.aim
    starts = [aim.source] if aim.source else []
    for start in (*starts, *(Space(*each) for each in (aim.at, *squares) if each)):
        if not encounter.board.holds(start):
            raise Refusal("That would start off the map. Keep it on.")
        if not table.is_gm and encounter.fog.covers(start):
            raise Refusal(f"{start} is under fog. An area must start in a square that is explored.")
    area = covering(encounter, area, squares)
    if not (known := as_known(table, area)) or not known.runs:
        raise Refusal(
            f"{area.name} would cover nothing there: it starts in a solid square, faces a wall, "
            "or is above the ground that it needs. Aim it somewhere else."
        )
    walled_in = [
        creature.name for creature in table.view.creatures if known.catches(creature.footprint)
    ]
    if AreaEffect.WALL in area.effects:
        if area.hidden or area.follows:
            raise Refusal("A wall cannot be hidden, or move with a creature.")
        if walled_in:
            raise Refusal(f"A wall cannot go where a creature is: {listed(walled_in[:5])}.")
    return area

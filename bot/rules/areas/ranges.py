"""Whether a caster can put a spell where it is aimed: its range, and its line of effect."""

from collections.abc import Iterator
from itertools import product

from bot.rules.areas.origins import Origin, first_squares
from bot.rules.areas.spells import Range
from bot.rules.declined import Declined, Why
from bot.rules.model.area import Area, Shape
from bot.rules.model.board import Board
from bot.rules.model.creature import Creature
from bot.rules.model.grid import FEET, Measure, Space, Square
from bot.rules.model.scene import Scene
from bot.rules.position.heights import at_height, floor_cuts, on_floor
from bot.rules.position.lines import has_line
from bot.rules.position.stairwells import face_to_face
from bot.rules.refusal import Code, Forbidden

_OUT_OF: dict[Range | int, Code] = {Range.TOUCH: Code.OUT_OF_TOUCH, Range.SELF: Code.NOT_AT_CASTER}


def check_range(
    board: Board, caster: Creature, area: Area, reach: Range | int, level: int, target: str = ""
) -> None:
    """Raise unless an area's origin is in range, with a line to it. `board` is the one known."""
    if area.shape in (Shape.CONE, Shape.LINE) or area.follows == caster.id:
        return
    most = reach.feet(level) if isinstance(reach, Range) else reach
    most = max(caster.reach, FEET) if reach is Range.TOUCH else most
    for feet, spaces in _places(board, caster.turn.game.measure, caster.footprint, area):
        there, spell = spaces[0].square, area.name
        if feet > most:
            code = _OUT_OF.get(
                reach, Code.OUT_OF_RANGE if isinstance(reach, Range) else Code.TOO_FAR_OFF
            )
            raise Forbidden(
                code, caster.name, other=spell, there=there, target=target, feet=feet, most=most
            )
        if not any(has_line_of_effect(board, caster.footprint, space) for space in spaces):
            raise Forbidden(
                Code.NO_LINE_OF_EFFECT, caster.name, other=spell, there=there, target=target
            )


def is_shut_off(actor: Creature, target: Creature | None) -> bool:
    """One who is swallowed can get at nothing but what has swallowed it, and nothing at it.

    With no target, it is whether the actor is shut off from the map.
    """
    if not target:
        return actor.swallowed
    inside = target.swallowed or (actor.swallowed and target.id != actor.holder)
    return inside and target.id != actor.id


def check_same_storey(scene: Scene, actor: Creature, target: Creature) -> None:
    """Raise unless they are on one storey, or at the two ends of a stair."""
    if actor.away != target.away and not face_to_face(scene, actor.footprint, target.footprint):
        raise Declined(Why.ON_ANOTHER_STOREY, actor.name, target.name)


def check_not_shut_off(actor: Creature, target: Creature | None = None) -> None:
    if is_shut_off(actor, target):
        raise Declined(Why.SWALLOWED, (target if target and target.swallowed else actor).name)


def _places(
    board: Board, measure: Measure, caster: Space, area: Area
) -> Iterator[tuple[int, list[Space]]]:
    """Each place that the caster must reach: its feet, and the spaces by which a line may come."""

    def feet(space: Space) -> int:
        return measure.feet_between(caster, space)

    aim = area.aim
    if aim.source:
        yield feet(aim.source), [aim.source]
    elif aim.at and area.shape is not Shape.SQUARE:
        origin = Origin(aim.at, aim.corner, aim.z + board.floor(aim.at) // FEET)
        around = dict.fromkeys((aim.at, *first_squares(board, origin)))
        yield (
            _feet_to(measure, caster, origin),
            [at_height(board, Space(*at), origin.z) for at in around],
        )
    elif spaces := sorted((on_floor(board, Space(*at)) for at in area.squares), key=feet):
        # A square is put by any part of it. Loose squares must all be in range, and one in line.
        yield feet(spaces[0] if area.shape else spaces[-1]), spaces


def _feet_to(measure: Measure, space: Space, origin: Origin) -> int:
    """From the nearest corner of a space."""
    spans = (space.x, space.w), (space.y, space.h), (space.z, space.tall)
    pairs = zip((*origin.point, origin.z), spans, strict=True)
    return FEET * measure.distance(
        *(max(0, low - at, at - low - size) for at, (low, size) in pairs)
    )


def has_line_of_effect(board: Board, caster: Space, target: Space) -> bool:
    def clear(a: Square, b: Square) -> bool:
        head, top = caster.z + caster.tall, target.z + target.tall
        return not (board.floors and floor_cuts(board, a, head, b, top)) and has_line(board, a, b)

    pairs = product(caster.squares, target.squares)
    return caster.away == target.away and any(clear(*pair) for pair in pairs)

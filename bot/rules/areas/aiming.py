"""From a spell and an aim to an area with its squares."""

from collections.abc import Iterable, Sequence

from bot.rules.areas import round_shapes, shapes
from bot.rules.areas.origins import Origin
from bot.rules.areas.overlay import overlaid
from bot.rules.areas.spells import Dc, Spell
from bot.rules.model.area import (
    MAX_SQUARES,
    VERTICAL,
    Aim,
    Area,
    AreaEffect,
    Demand,
    Shape,
    When,
    runs_of,
)
from bot.rules.model.board import Board, Terrain
from bot.rules.model.fog import as_explored
from bot.rules.model.grid import COMPASS, FEET, Space, Square, sign
from bot.rules.model.scene import Scene
from bot.rules.model.sheet import MAX_ROUNDS
from bot.rules.position.heights import FEET_A_DIE, on_floor
from bot.rules.refusal import Refusal
from bot.rules.words import listed


def area_of(spell: Spell, level: int, dc: int | None) -> Area:
    """A spell's area at a caster level, before it is aimed or timed."""

    def asking(rolls: Iterable[str], own: Dc | None = None) -> Demand:
        return Demand(roll=listed(rolls, "or"), dc=own.at(level) if own else dc)

    save, affliction = asking([spell.save.roll]) if spell.save else None, spell.affliction
    holds = bool(affliction and affliction.only_inside)
    if affliction:
        rounds = min(affliction.lasts.rounds(level), MAX_ROUNDS) if affliction.lasts else None
        save = (save or Demand()).but(gives=affliction.condition, rounds=rounds, holds=holds)
        save = save.but(lesser=affliction.lesser, regardless=affliction.regardless)
    area = Area(
        name=spell.name.capitalize(),
        shape=spell.shape,
        feet=min(spell.feet + spell.wider * max(0, level - spell.level), shapes.MAX_FEET),
        high=spell.high,
        grounded=spell.on_the_ground,
        effects=spell.effects,
        lasting=spell.lasts is not None,
        sustained=spell.sustained,
        affects=spell.affects,
        save=save,
        when=spell.save.when if spell.save else (When.LANDS,),
    )
    if AreaEffect.PIT in spell.effects and spell.damage:
        area = area.but(depth=FEET_A_DIE * sum(term.times for term in spell.damage.at(level)))
    if check := spell.check:
        area = area.but(
            check=asking(check.rolls, check.dc).but(
                gives=check.failure,
                holds=holds,
                slippery=check.slippery,
                gives_by_5=check.failure_by_5,
                second_chance=str(check.failure_save or ""),
            )
        )
    if escape := spell.escape:
        area = area.but(escape=asking(escape.rolls, escape.dc), quick_escape=not escape.standard)
    return area


def _tilt(board: Board, aim: Aim) -> int:
    """Up or down, if what a cone is aimed at lies too steeply for a level one."""
    if not (aim.source and aim.target and board.holds(aim.target)):
        return 0
    target = aim.target if aim.target.above else on_floor(board, aim.target)
    *across, up = aim.source.gaps(target)
    return sign(target.z - aim.source.z) if 2 * up > max(across) else 0


def _towards(board: Board, aim: Aim) -> tuple[float, float, float]:
    """The way that a cone points: at the middle of what it is aimed at, or else by the compass."""
    source, target = aim.source, aim.target
    if aim.direction in VERTICAL or not (source and target and board.holds(target)):
        return _towards_a_side(aim)
    target = target if target.above else on_floor(board, target)
    rise = target.z - source.z + (target.tall - source.tall) / 2 if source.rise(target) else 0
    return (
        target.x - source.x + (target.w - source.w) / 2,
        target.y - source.y + (target.h - source.h) / 2,
        rise,
    )


def _towards_a_side(aim: Aim) -> tuple[int, int, int]:
    if aim.direction in VERTICAL:
        return 0, 0, VERTICAL[aim.direction]
    return *COMPASS[aim.direction], 0


def _volume(scene: Scene, board: Board, area: Area, squares: Sequence[Square]) -> shapes.Volume:
    aim, feet, true_shapes = area.aim, area.feet, scene.rules.game.magic.round_areas
    board = _walled(board, scene.areas, area)
    z = aim.z + (board.floor(aim.at) // FEET if aim.at else 0)  # An aim is above its own floor.
    origin = Origin(aim.at, aim.corner, z) if aim.at else None
    if true_shapes and area.shape is Shape.CONE and aim.source:
        volume = round_shapes.cone(board, aim.source, _towards(board, aim), feet)
    elif area.shape is Shape.SQUARE and aim.source and aim.direction:
        volume = round_shapes.cube(board, aim.source, _towards_a_side(aim), feet)
    elif true_shapes and area.shape is Shape.SQUARE and origin:
        maker = next((c.footprint for c in scene.here if c.id == area.maker), None)
        volume = round_shapes.placed_cube(board, origin.square, z, feet, maker)
    elif true_shapes and area.shape is Shape.EMANATION and aim.source:
        volume = round_shapes.emanation(board, aim.source, feet)
    elif true_shapes and origin and area.shape in (Shape.BURST, Shape.SPREAD, Shape.CYLINDER):
        volume = round_shapes.sphere(board, origin, feet, area.shape is Shape.SPREAD)
        if area.shape is Shape.CYLINDER:
            return volume.as_cylinder(board, area.high or feet, z)
    elif area.shape is Shape.CONE and aim.source and aim.direction in VERTICAL:
        volume = shapes.upright_cone(board, aim.source, VERTICAL[aim.direction], feet)
    elif area.shape is Shape.CONE and aim.source:
        volume = shapes.cone(board, aim.source, aim.direction, feet, origin, _tilt(board, aim))
    elif area.shape is Shape.LINE and aim.source and aim.target:
        # A line that is aimed at a square meets its floor. One aimed in a direction stays level.
        target = aim.target if aim.direction or aim.target.above else on_floor(board, aim.target)
        volume = shapes.line(board, aim.source, target, feet, aim.must_reach)
    elif area.shape is Shape.EMANATION and aim.source:
        volume = shapes.emanation(board, aim.source, feet)
    elif not area.shape or not origin:
        volume = shapes.any_squares(board, squares)
    elif area.shape is Shape.CYLINDER:
        return shapes.cylinder(board, origin, feet, area.high or feet)
    elif area.shape is Shape.SQUARE:
        volume = shapes.square(board, origin.square, feet, z)
    else:
        volume = (shapes.spread if area.shape is Shape.SPREAD else shapes.burst)(
            board, origin, feet
        )
    if area.high:
        return volume.as_cylinder(board, area.high, z)
    return volume.on_the_ground(board) if area.grounded else volume


def _walled(board: Board, areas: Iterable[Area], area: Area) -> Board:
    return overlaid(board, (a for a in areas if AreaEffect.WALL in a.effects and a.id != area.id))


def covering(scene: Scene, area: Area, squares: Sequence[Square] = ()) -> Area:
    """The area with the squares that its shape and aim give it, or else with these `squares`.

    What it covers in the open never depends on what is under fog, which would show in its outline:
    there it is worked out as if the fog were rock, and on remembered ground as it was last seen.
    """
    if len(squares) > MAX_SQUARES:
        raise Refusal(f"An area can have up to {MAX_SQUARES} squares, not {len(squares)}.")
    fog, start = scene.fog, area.aim.start
    levels = _volume(scene, scene.board, area, squares).levels
    board = scene.memory.laid_on(scene.board)
    if (fog or board is not scene.board) and start and not (area.hidden or fog.covers(start)):
        known = as_explored(board, fog)
        known = known.but(cells=known.cells.replace(chr(Terrain.FOG), chr(Terrain.SOLID)))
        levels = {
            **{square: z for square, z in levels.items() if fog.covers(Space(*square))},
            **_volume(scene, known, area, squares).levels,
        }
    return area.but(runs=runs_of(levels))

"""The rules of a jump: its steps through the air, its checks, and where a failure comes down."""

from collections.abc import Sequence

from bot.rules.model.board import Board
from bot.rules.model.creature import Creature
from bot.rules.model.grid import FEET, Measure, Space
from bot.rules.model.record import ActionRecord, Check
from bot.rules.model.speed import speed_of
from bot.rules.model.stunts import Leap
from bot.rules.model.traits import Mode, Skill
from bot.rules.model.workings import Challenge, Surcharge
from bot.rules.movement.crowd import CHECK
from bot.rules.movement.packing import node_of, space_of
from bot.rules.movement.site_cache import WALL_BESIDE
from bot.rules.movement.step import Block, Detail, Mover, Step
from bot.rules.movement.step_cost import StepKind
from bot.rules.movement.terrain import find_hurdle
from bot.rules.position.heights import FEET_A_DIE, PIT_DEPTH, at_height, is_pit, on_floor
from bot.rules.refusal import Code, Forbidden

RUN_UP = 10
"""The feet of movement that make a running start."""
SOFT_LANDING_DC = 15
LONG_JUMPS = (Challenge.RUNNING_JUMP, Challenge.STANDING_JUMP)
_NEAR_MISS = 4
_HAMPER_IN_THE_AIR = (Surcharge.BLINDED, Surcharge.DARKNESS, Surcharge.SQUEEZING)
_JUMPED_OVER = (None, Code.PIT, Code.NO_HOLD, Code.STRANDED, Code.NEEDS_OWN_SPEED)


def leaves_the_ground(board: Board, here: Space, there: Space, leap: Leap) -> bool:
    """Whether a step of a leap is through the air. A leap that clears nothing is a plain step."""
    drop = here.z - board.floor_under(there)
    return leap.landing - leap.takeoff > 1 or drop not in (0, 1)


def leap_step(mover: Mover, node: int, wanted: Space, lands: bool) -> Step | Block:
    """A step through the air, level with the take-off. The one that `lands` drops to the floor."""
    board, here = mover.encounter.board, space_of(node)
    air, dx, dy = at_height(board, wanted, here.z), wanted.x - here.x, wanted.y - here.y
    if air.z > here.z or max(abs(dx), abs(dy)) != 1:
        return Block(Code.NO_JUMP)
    target = node_of(on_floor(board, air) if lands else air)
    site, crowd = mover.sites[target], mover.crowd
    if site.block and (lands or site.block not in _JUMPED_OVER):
        return Block(site.block)
    if wall := mover.wall_on(here, dx, dy):
        return wall
    for side in (here._replace(x=air.x), here._replace(y=air.y)) if dx and dy else ():
        brushed = at_height(board, side, here.z)
        if brushed.z > here.z + 1 or mover.sites[node_of(brushed)].beside & WALL_BESIDE:
            return Block(Code.CORNER)
    met = site.occupants | mover.sites[node_of(air)].occupants
    if enemies := met & (crowd.closed | crowd.halting) & ~mover.sites[node].occupants:
        return Block(Code.ENEMY_IN_THE_WAY, crowd.first(enemies).name)
    low_wall = find_hurdle(board, air, dx, dy) if board.has_low_walls and not air.above else None
    kind = StepKind(
        Mode.WALK, bool(dx and dy), causes=(Surcharge.JUMPING,), low_wall=bool(low_wall)
    )
    for cause in (cause for cause in site.footing.causes if cause in _HAMPER_IN_THE_AIR):
        kind = kind.doubled(cause)
    tests = (low_wall.test,) if low_wall and low_wall.test else ()
    return target, mover.cost_tables[kind], CHECK, Detail(tests=tests, airborne=not lands)


def jump_bonus(creature: Creature) -> int:
    """+4 for each 10 ft of land speed over 30, and -4 for each 10 under."""
    return 4 * int((speed_of(creature) - 30) / 10)


def gap_feet(measure: Measure, spaces: Sequence[Space], leap: Leap) -> int:
    """A big creature is over a pit from when its front gets there until its back has left it."""
    takeoff, last = spaces[leap.takeoff], spaces[leap.landing - 1]
    squares = measure.distance(last.x - takeoff.x, last.y - takeoff.y)
    return FEET * (max(1, squares - takeoff.tall + 1) if squares and not last.above else squares)


def drop_feet(spaces: Sequence[Space], leap: Leap) -> int:
    """How much lower a leap lands than it takes off."""
    return (spaces[leap.takeoff].z - spaces[leap.landing].z) * FEET


def _is_running(mover: Mover, run_up: int) -> bool:
    turn = mover.creature.turn
    return run_up + (turn.feet if turn.share else 0) >= RUN_UP


def check_length(mover: Mover, spaces: Sequence[Space], leap: Leap, run_up: int) -> None:
    """Raise for a jump that is too long, in a game where none is rolled for."""
    running, gap = _is_running(mover, run_up), gap_feet(mover.measure, spaces, leap)
    most = mover.game.moving.longest_jump(mover.creature, running)
    if most is not None and gap > most:
        code = Code.JUMP_TOO_LONG if running else Code.JUMP_NEEDS_A_RUN
        raise Forbidden(
            code, mover.creature.name, here=spaces[leap.takeoff].square, feet=gap, most=most
        )


def leap_checks(mover: Mover, spaces: Sequence[Space], leap: Leap, run_up: int) -> list[Check]:
    """`run_up` is the feet of this move before the take-off."""
    checks, skill, moving = [], Skill.ACROBATICS.value, mover.game.moving
    running, gap = _is_running(mover, run_up), gap_feet(mover.measure, spaces, leap)
    after_landing = leap.landing if leap.landing < len(spaces) - 1 else None
    if gap and moving.longest_jump(mover.creature, running) is None:
        checks.append(
            Check(
                step=leap.takeoff,
                skill=moving.jumps_with.value,
                dc=gap if running else 2 * gap,
                formula=Challenge.RUNNING_JUMP if running else Challenge.STANDING_JUMP,
                modifier=jump_bonus(mover.creature),
            )
        )
    rough = mover.sites[node_of(spaces[leap.landing])].footing.difficult
    if gap and rough and (dc := moving.rough_landing_dc):
        step, formula = leap.landing - 1, Challenge.ROUGH_LANDING
        checks.append(Check(step=step, skill=skill, dc=dc, formula=formula, stop=after_landing))
    if drop_feet(spaces, leap) >= FEET_A_DIE and moving.lands_softly:
        checks.append(
            Check(
                step=leap.landing - 1,
                skill=skill,
                dc=SOFT_LANDING_DC,
                formula=Challenge.SOFT_LANDING,
                stop=after_landing,
            )
        )
    return checks


def add_places_to_fall(mover: Mover, spaces: Sequence[Space], leap: Leap) -> Leap:
    """The leap with the places where a jumper that falls short can come down or hang."""
    board, gap = mover.encounter.board, range(leap.takeoff + 1, leap.landing)
    free = tuple(n for n in gap if mover.can_stop(node_of(on_floor(board, spaces[n]))))
    last, top, edge = spaces[leap.landing - 1], spaces[leap.landing].z, None
    if gap and is_pit(board, last):
        edge = on_floor(board, last)
    elif gap and top - 1 > last.level.floor:
        edge = at_height(board, last, top - 1)
    return leap._replace(free=free, edge=edge if edge and mover.can_stop(node_of(edge)) else None)


def fall_short(record: ActionRecord, check: Check) -> tuple[ActionRecord, Check]:
    """A failed long jump, with the place where the jumper comes down or is left hanging."""
    leap, total, dc = record.leap, check.total or 0, check.dc or FEET
    assert leap
    if leap.edge and dc - total <= _NEAR_MISS:
        place, space, mode = leap.landing - 1, leap.edge, Mode.CLIMB
    else:
        # The DC is in proportion to the gap, from a standing start as from a running one.
        reached = leap.takeoff + 1 + max(total, 0) * (leap.landing - leap.takeoff - 1) // dc
        if not leap.free:
            return record, check.but(stop=leap.takeoff)
        place = max((spot for spot in leap.free if spot <= reached), default=leap.free[0])
        air, mode = record.spaces[place], Mode.WALK
        space = air._replace(level=air.level._replace(z=air.level.floor))
    steps = list(record.steps)
    steps[place - 1] = steps[place - 1]._replace(space=space, mode=mode, can_stop=True)
    return record.but(steps=tuple(steps)), check.but(stop=place)


def came_down_short(record: ActionRecord) -> bool:
    """Whether its jumper has ended on the ground, in the gap."""
    return bool(record.leap and record.leap.over(record.end)) and not hangs(record)


def hangs(record: ActionRecord) -> bool:
    """Whether its jumper has ended at the far edge of the gap, hoping to catch it."""
    leap, end = record.leap, record.end
    return bool(leap and leap.over(end) and record.steps[end - 1].mode is Mode.CLIMB)


def softened(record: ActionRecord) -> bool:
    """Whether a passed check takes the first 10 ft off its drop."""
    return any(c.formula is Challenge.SOFT_LANDING and c.passed for c in record.made_checks)


def falls_in(board: Board, record: ActionRecord) -> dict[int, int]:
    """The feet that count for each creature that a jump or a push brings down."""
    leap, falls = record.leap, {}
    for track in record.tracks if leap or record.row.pushes else ():
        end = record.end_of(track)
        first, last = (leap.takeoff, min(end, leap.landing)) if leap else (max(end - 1, 0), end)
        if last > first and not hangs(record) and not (below := track.spaces[last]).above:
            feet = (track.spaces[first].z - below.z) * FEET
            feet += PIT_DEPTH if is_pit(board, below) else 0
            falls[track.who] = feet - (FEET_A_DIE if softened(record) else 0)
    return falls

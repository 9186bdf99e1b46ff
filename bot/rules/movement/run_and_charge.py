"""Going straight: the lane of a run, and the clear way that a charge needs."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise

from bot.rules.model.board import LOW_WALLS, WALLS
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import FEET, Edge, Level, Space, Square, sign
from bot.rules.model.traits import Condition, Mode
from bot.rules.model.workings import Surcharge
from bot.rules.movement.packing import cell_of, node_of, space_of
from bot.rules.movement.stands import attack_spaces
from bot.rules.movement.step import Mover
from bot.rules.movement.step_cost import eased_squares
from bot.rules.movement.terrain import footing
from bot.rules.movement.work import Work
from bot.rules.position.heights import at_height, on_floor
from bot.rules.position.lines import corners_of, cuts_through, in_sight
from bot.rules.position.occupancy import Fit
from bot.rules.position.vision import lost_in_the_murk
from bot.rules.refusal import Code, Forbidden

HALF = Fraction(1, 2)
_SHORTEST_CHARGE = 10


def stray_allowed(mover: Mover) -> Fraction:
    """How many squares a run may be off its line."""
    return Fraction(1) if mover.encounter.rules.run_stray == "one" else HALF


def _in_lane(start: Square, end: Square, here: Square, there: Square, stray: Fraction) -> bool:
    """Whether a step goes in one of the line's two compass directions, and stays near it."""
    span, step, off = (
        (b.x - a.x, b.y - a.y) for a, b in ((start, end), (here, there), (start, there))
    )
    long, short = (0, 1) if abs(span[0]) >= abs(span[1]) else (1, 0)
    if (
        not span[long]
        or step[long] != sign(span[long])
        or step[short] not in (0, sign(span[short]))
    ):
        return False
    return abs(off[short] - Fraction(off[long] * span[short], span[long])) <= stray


def lane(start: Square, end: Square, stray: Fraction) -> Callable[[int, int], bool]:
    """For a search: which steps keep to the line between two squares."""
    return lambda a, b: _in_lane(start, end, space_of(a).square, space_of(b).square, stray)


def straight_line(start: Square, end: Square) -> list[Square]:
    """The squares nearest to the line between two, without the first."""
    dx, dy = end.x - start.x, end.y - start.y
    steps = max(abs(dx), abs(dy))

    def along(span: int, step: int) -> int:
        return sign(span) * ((2 * abs(span) * step + steps) // (2 * steps))

    return [Square(start.x + along(dx, i), start.y + along(dy, i)) for i in range(1, steps + 1)]


def check_straight(mover: Mover, route: Sequence[Space]) -> None:
    """Raise at the first step that leaves the line from the start to the end of a route."""
    squares = [mover.creature.at, *(space.square for space in route)]
    for here, there in pairwise(squares):
        if not _in_lane(squares[0], squares[-1], here, there, stray_allowed(mover)):
            raise Forbidden(Code.RUN_BENDS, mover.creature.name, there=there)


def charge_ends(mover: Mover, target: Creature, work: Work) -> list[Space]:
    """The closest spaces that threaten a target, straightest first."""
    creature, start = mover.creature, mover.creature.footprint
    levels: Sequence[int | None] = [start.z if start.above else None]
    if mover.mode is Mode.FLY:
        levels = range(start.z, min(start.level.floor, target.level.floor) - 1, -1)
    around = (attack_spaces(mover.encounter, creature, target, z, work) for z in levels)
    ends = list(dict.fromkeys(end for spaces in around for end in spaces))

    def offset(end: Space) -> tuple[int, int, int]:
        return end.x - start.x, end.y - start.y, 0 if mover.on_foot else end.z - start.z

    def bend(end: Space) -> tuple[int, int]:
        aim, (dx, dy, dz) = target.footprint, offset(end)
        aim_x = 2 * (aim.x - start.x) + aim.w - start.w
        aim_y = 2 * (aim.y - start.y) + aim.h - start.h
        return dx * dx + dy * dy + dz * dz, abs(dx * aim_y - dy * aim_x)

    if not ends and mover.mode is Mode.FLY and target.footprint.z > start.z:
        raise Forbidden(Code.CHARGE_RISES, creature.name, other=target.name, feet=target.height)
    if not ends:
        raise Forbidden(Code.CHARGE_NO_SPACE, creature.name, other=target.name)
    distance = mover.measure.distance
    closest = min(distance(*offset(end)) for end in ends)
    if closest * FEET < _SHORTEST_CHARGE:
        raise Forbidden(Code.CHARGE_TOO_CLOSE, creature.name, other=target.name, there=target.at)
    return sorted((end for end in ends if distance(*offset(end)) == closest), key=bend)


def _hull(start: Space, end: Space) -> Iterator[Square]:
    """The squares that the convex hull of two spaces cuts into, from the start onwards."""
    corners = corners_of(start) + corners_of(end)
    seen = set(start.squares)
    for x, y in straight_line(start.square, end.square):
        for square in Space(x - 1, y - 1, end.w + 2, end.h + 2).squares:
            if square not in seen and cuts_through(corners, Space(*square)):
                yield square
            seen.add(square)


def check_charge_is_clear(mover: Mover, target: Creature, end: Space) -> None:
    """Raise if a wall, a hampered square or a creature lies between the first and last space."""
    creature, start, board = mover.creature, mover.creature.footprint, mover.encounter.board
    corners = corners_of(start) + corners_of(end)
    level = Space(0, 0, start.tall + abs(end.z - start.z), level=Level(min(start.z, end.z)))
    crowd, easing = mover.crowd, eased_squares(creature)
    raised = mover.sites[node_of(start)].footing.raised
    refuse = partial(Forbidden, who=creature.name, end=end.square)
    behind = start.squares
    for square in _hull(start, end):
        part = Space(*square, level=end.level)
        if board.floors:
            if board.floor(square) > max(start.z, end.z) * FEET:
                raise refuse(Code.CHARGE_BLOCKED, there=square, ground=Code.LEDGE)
            part = at_height(board, part, end.z) if end.above else on_floor(board, part)
        ground = footing(mover.encounter, creature, mover.mode, part, whole=False)
        if ground.block:
            code = Code.CHARGE_STRANDED if ground.block is Code.STRANDED else Code.CHARGE_BLOCKED
            raise refuse(code, there=square, ground=ground.block)
        for other in (
            passed for passed in behind if abs(passed.x - square.x) + abs(passed.y - square.y) == 1
        ):
            x, y, upright = edge = Edge.between(square, other)
            kind = board.edge_code(*edge)
            low = kind in LOW_WALLS and not ground.clears_obstacles
            wall = kind in WALLS and not creature.incorporeal
            if (low or wall) and cuts_through(corners, Space(x, y, not upright, upright)):
                code = Code.CHARGE_HAMPERED if low else Code.CHARGE_BLOCKED
                raise refuse(code, edge=edge, edge_kind=board.edge(edge))
        behind.append(square)
        difficult, slows, condition = ground.difficult, "", None
        for bit, body in crowd.members(crowd.standing.get(cell_of(*square), 0)):
            if body.footprint.rise(level) or creature.incorporeal:
                continue
            # A creature with no reach ends its charge in its target's space.
            if not body.helpless and body.id != target.id:
                ally = body.side == creature.side
                code = Code.CHARGE_PAST_ALLY if ally else Code.CHARGE_PAST_ENEMY
                raise refuse(code, other=body.name, there=square)
            if bit & crowd.difficult:
                difficult, slows = True, body.name
                paralyzed = crowd.hindrance(bit) is Surcharge.PARALYZED_CREATURE
                condition = Condition.PARALYZED if paralyzed else None
        easing -= difficult
        hampered = ground.ground > 1 or ground.factors or (ground.raised and not raised)
        if hampered or ground.fit is not Fit.FREE or (difficult and easing < 0):
            raise refuse(Code.CHARGE_HAMPERED, other=slows, there=square, condition=condition)
    if not _sees(mover.encounter, creature, target):
        raise refuse(Code.CHARGE_UNSEEN, other=target.name, here=start.square)


def _sees(known: Situation, charger: Creature, target: Creature) -> bool:
    """Whether a charger, or its rider, sees a target that nothing conceals totally."""
    if target.hidden or not in_sight(known.board, charger.footprint, target.footprint):
        return False
    viewers = filter(None, (charger, known.rider_of(charger)))
    return not all(lost_in_the_murk(known, viewer, target, target.footprint) for viewer in viewers)

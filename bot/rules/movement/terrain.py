"""What the ground of one space means to one creature moving in one mode."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from bot.rules.areas.overlay import is_thick
from bot.rules.model.actions import ActionRow
from bot.rules.model.board import LOW_WALLS, ROCK, WALLS, Board, EdgeKind, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.grid import FEET, SIDES, Edge, Space, Square, edges_of
from bot.rules.model.scene import Scene
from bot.rules.model.speed import speed_of
from bot.rules.model.traits import Mode, Skill
from bot.rules.model.workings import Challenge, Surcharge
from bot.rules.position.heights import is_pit
from bot.rules.position.occupancy import Fit, fit_in, walled
from bot.rules.refusal import Code

BARRIER_DC, _NO_DC = 10, -1000
_CLIMB, _FOG, _PIT, _WATER = map(int, (Terrain.CLIMB, Terrain.FOG, Terrain.PIT, Terrain.WATER))
"""Plain numbers, which are many times quicker to test than flags."""
_DARK, _HAZARD = int(Terrain.DARK), int(Terrain.HAZARD)


class SkillCheck(NamedTuple):
    """A check that the ground asks for."""

    skill: Skill
    dc: int
    what: Challenge
    once_a_round: bool = True


class Footing(NamedTuple):
    block: Code | None = None
    mode: Mode = Mode.WALK
    """How it moves there."""
    pays: Mode = Mode.WALK
    """The speed that pays."""
    difficult: bool = False
    ground: int = 1
    factors: tuple[int, ...] = ()
    causes: tuple[Surcharge, ...] = ()
    obstacle: bool = False
    raised: bool = False
    clears_obstacles: bool = False
    fit: Fit = Fit.FREE
    test: SkillCheck | None = None
    hazard: bool = False


def _test(
    scene: Scene, skill: Skill, what: Challenge, places: Iterable[Square | Edge]
) -> SkillCheck | None:
    """At the DC of the hardest of some places. None if none of them has one."""
    usual = scene.rules.game.moving.usual_dcs.get(skill, _NO_DC)
    dc = max(scene.board.dcs.get(str(place), usual) for place in places)
    return None if dc == _NO_DC else SkillCheck(skill, dc, what)


def _with(board: Board, space: Space, kind: Terrain) -> Iterator[Square]:
    return (square for square in space.squares if board.terrain(square) & kind)


def _wall_holds(board: Board, space: Space) -> list[tuple[bool, Square | Edge]]:
    """For each wall that shares a side with a space: whether it is difficult, and where it is."""
    holds = list[tuple[bool, Square | Edge]]()
    for edge in (edge for side in SIDES for edge in edges_of(space, side)):
        if board.edge_code(*edge) in WALLS:
            holds.append((False, edge))
        for square in edge.squares:
            if (terrain := board.terrain(square)) & ROCK:
                holds.append((bool(terrain & Terrain.DIFFICULT), square))
    return holds


def ledge_holds(board: Board, space: Space) -> list[tuple[bool, Square | Edge]]:
    """The same for each higher floor whose face is beside a space."""
    x, y, w, h, _ = space
    rim = [(i, j) for i in (x - 1, x + w) for j in range(y, y + h)]
    rim += [(i, j) for j in (y - 1, y + h) for i in range(x, x + w)]
    feet = space.z * FEET
    return [
        (False, Square(*at)) for at in rim if board.floor(at) > feet and board.holds(Space(*at))
    ]


def _headroom(board: Board, space: Space) -> int | None:
    """Feet between the top of a space and the ceiling."""
    return None if board.ceiling is None else board.ceiling - (space.z + space.tall) * FEET


def _shut_out(board: Board, space: Space) -> bool:
    """Whether its floor is as high as the ceiling."""
    return board.ceiling is not None and space.z > 0 and space.z * FEET >= board.ceiling


def _surface(scene: Scene, creature: Creature, mode: Mode, space: Space, terrain: int) -> Footing:
    """The footing in a space that the creature fits in, before squeezing and conditions."""
    board, stacks = scene.board, scene.rules.obstacle_on_difficult == "both"
    headroom = _headroom(board, space)
    aloft = space.above > 0
    if headroom is not None and headroom < 0 and (aloft or _shut_out(board, space)):
        return Footing(Code.CEILING)
    if space.buried:
        return Footing(None, Mode.BURROW, Mode.BURROW, clears_obstacles=True)
    if mode is Mode.FLY:
        if creature.incorporeal or aloft or headroom is None or headroom >= FEET:
            return Footing(None, mode, mode, clears_obstacles=True)
        return _on_ground(terrain & (Terrain.OBSTACLE | Terrain.RAISED), stacks)._replace(
            mode=mode, pays=mode
        )
    if creature.incorporeal:
        return Footing(clears_obstacles=True)
    if terrain & _CLIMB:
        test = _test(scene, Skill.CLIMB, Challenge.SURFACE, _with(board, space, Terrain.CLIMB))
        return _swim_or_climb(creature, Mode.CLIMB, _on_ground(terrain, stacks), test)
    walls = _wall_holds(board, space) if mode is Mode.CLIMB else []
    ledges = ledge_holds(board, space) if aloft and board.floors else []
    if walls or ledges:
        difficult = all(rough for rough, _ in walls + ledges)
        best = [hold for hold in ledges + walls if hold[0] == difficult]
        tests = [
            _test(
                scene, Skill.CLIMB, Challenge.LEDGE if hold in ledges else Challenge.WALL, hold[1:]
            )
            for hold in best
        ]
        test = min(tests, key=lambda each: each.dc if each else _NO_DC)
        face = Footing(difficult=difficult, clears_obstacles=aloft)
        return _swim_or_climb(creature, Mode.CLIMB, face, test)
    if aloft:
        return Footing(Code.NO_HOLD)
    if terrain & _PIT and space.z >= 0:
        return Footing(Code.PIT)
    if terrain & _WATER:
        excused = creature.swim and scene.rules.swimmer_checks == "no"
        test = _test(scene, Skill.SWIM, Challenge.WATER, _with(board, space, Terrain.WATER))
        return _swim_or_climb(
            creature, Mode.SWIM, _on_ground(terrain, stacks), None if excused else test
        )
    return _on_ground(terrain, stacks)


@cache
def _on_ground(terrain: int, obstacle_stacks: bool) -> Footing:
    """Of several kinds of ground the worst one counts, but an obstacle may be paid for besides."""
    kinds = Terrain(terrain)
    obstacle = Terrain.OBSTACLE in kinds
    ground, factors, causes = 1, tuple[int, ...](), tuple[Surcharge, ...]()
    if Terrain.HEAVY in kinds:
        ground, causes = 4, (Surcharge.HEAVY,)
    if obstacle and obstacle_stacks:
        factors, causes = (2,), (*causes, Surcharge.OBSTACLE)
    elif obstacle and ground == 1:
        ground, causes = 2, (Surcharge.OBSTACLE,)
    return Footing(
        difficult=bool(kinds & (Terrain.DIFFICULT | Terrain.HEAVY)),
        ground=ground,
        factors=factors,
        causes=causes,
        obstacle=obstacle,
        raised=Terrain.RAISED in kinds,
    )


def _swim_or_climb(
    creature: Creature, mode: Mode, ground: Footing, test: SkillCheck | None
) -> Footing:
    if speed_of(creature, mode):
        return ground._replace(mode=mode, pays=mode, test=test)
    causes = (*ground.causes, Surcharge.SWIMMING if mode is Mode.SWIM else Surcharge.CLIMBING)
    factors = (*ground.factors, creature.turn.game.moving.unskilled)
    return ground._replace(mode=mode, factors=factors, causes=causes, test=test)


def footing(
    scene: Scene, creature: Creature, mode: Mode, space: Space, whole: bool = True
) -> Footing:
    """How a creature that has chosen `mode` would move in a space, or why it cannot.

    The space is all that the creature would fill, unless it is not the `whole` of it.
    """
    board = scene.board
    if not board.holds(space):
        return Footing(Code.OFF_MAP)
    terrain = board.terrain_under(space)
    if terrain & _FOG:
        return Footing(Code.FOGGED)
    if walled(board, creature, space):
        return Footing(Code.WALLED)
    if space.above < 0:
        return Footing(Code.LEDGE)
    found = _surface(scene, creature, mode, space, terrain)
    if not found.block and not speed_of(creature, found.pays):
        return Footing(Code.STRANDED)
    if not creature.incorporeal and is_thick(scene.areas, space):
        found = found._replace(difficult=True)
    factors, causes, fit = found.factors, found.causes, Fit.FREE
    if not space.buried:
        across = min(space.w, space.h) if whole else creature.across
        fit = fit_in(creature, scene.rules, terrain, across)
    if fit is not Fit.FREE or (space.w != space.h and not creature.swarm):
        causes = (*causes, Surcharge.SQUEEZING)
        if scene.rules.game.moving.squeezing_is_difficult:
            found = found._replace(difficult=True)
        else:
            factors = (*factors, 2)
    for effect in creature.effects.values():
        if effect.surcharge:
            factors, causes = (*factors, 2), (*causes, effect.surcharge)
    if terrain & _DARK and Surcharge.BLINDED not in causes:
        factors, causes = (*factors, 2), (*causes, Surcharge.DARKNESS)
    return found._replace(factors=factors, causes=causes, fit=fit, hazard=bool(terrain & _HAZARD))


def enters_hazard(board: Board, spaces: Sequence[Space]) -> bool:
    """Whether a route, from its start on, goes into a hazard without having begun in one."""
    inside = [board.terrain_under(space) & _HAZARD for space in spaces]
    return not inside[0] and any(inside)


def bars_of(row: ActionRow) -> tuple[bool, ...]:
    """All of an action that `why_barred` depends on."""
    return row.wriggles, row.climbs, row.needs_own_speed


def why_barred(row: ActionRow, ground: Footing) -> Code | None:
    """What an action has against a footing that the creature could otherwise have."""
    if ground.fit is Fit.WRIGGLING and not row.wriggles:
        return Code.TOO_NARROW
    if ground.mode is Mode.CLIMB and not row.climbs:
        return Code.NO_CLIMBING
    return Code.NEEDS_OWN_SPEED if row.needs_own_speed and ground.pays is not ground.mode else None


class Hurdle(NamedTuple):
    """A low wall on a step, and the check that it needs if it is a barrier."""

    test: SkillCheck | None

    @property
    def difficulty(self) -> int:
        return self.test.dc if self.test else -100


def _hurdles(board: Board, arrival: Space, dx: int, dy: int) -> list[Hurdle]:
    """The low walls that the leading side of a creature crosses on a straight step."""
    x, y, w, h, _ = arrival
    front = Space(x + (w - 1) * (dx > 0), y + (h - 1) * (dy > 0), 1 if dx else w, 1 if dy else h)
    hurdles = []
    for square in front.squares:
        edge = Edge.between(square, Square(square.x - dx, square.y - dy))
        if board.edge_code(*edge) in LOW_WALLS:
            skills = {EdgeKind.BARRIER: Skill.CLIMB, EdgeKind.JUMP_BARRIER: Skill.ACROBATICS}
            skill, dc = skills.get(board.edge(edge)), board.dcs.get(str(edge), BARRIER_DC)
            hurdles.append(
                Hurdle(SkillCheck(skill, dc, Challenge.BARRIER, False) if skill else None)
            )
    return hurdles


def find_hurdle(board: Board, arrival: Space, dx: int, dy: int) -> Hurdle | None:
    """The low wall that a step pays for. A diagonal takes the easier right-angled way round."""
    x, y, w, h, _ = arrival
    swept = Space(x - max(dx, 0), y - max(dy, 0), w + abs(dx), h + abs(dy))
    if board.holds(swept) and LOW_WALLS.isdisjoint(board.edges_within(swept)):
        return None
    if dx and dy:
        west_east = arrival._replace(y=arrival.y - dy)
        north_south = arrival._replace(x=arrival.x - dx)
        ways = [
            _hurdles(board, west_east, dx, 0) + _hurdles(board, arrival, 0, dy),
            _hurdles(board, north_south, 0, dy) + _hurdles(board, arrival, dx, 0),
        ]
    else:
        ways = [_hurdles(board, arrival, dx, dy) if dx or dy else []]
    if not all(ways):
        return None
    hardest = [max(way, key=lambda wall: wall.difficulty) for way in ways]
    return min(hardest, key=lambda wall: wall.difficulty)


def natural_mode(scene: Scene, creature: Creature, height: int | None = None) -> Mode:
    """How a creature moves when no mode is named: the way that it is moving already."""
    if creature.underground and creature.burrow:
        return Mode.BURROW
    if creature.height or height or over_a_pit(scene, creature):
        flies = creature.fly and not (creature.clinging and creature.height)
        return Mode.FLY if flies else Mode.CLIMB
    return (
        Mode.FLY if creature.fly and (not creature.speed or _skims(scene, creature)) else Mode.WALK
    )


def _skims(scene: Scene, creature: Creature) -> bool:
    """A flier with no swim speed keeps above water, unless it has chosen to swim this turn."""
    water = scene.board.terrain_under(creature.footprint) & _WATER
    swims = creature.swim or Skill.SWIM in creature.turn.passed or creature.prone
    return bool(water) and not swims and not creature.incorporeal


def over_a_pit(scene: Scene, creature: Creature) -> bool:
    pit = is_pit(scene.board, creature.footprint)
    return pit and not creature.incorporeal and not creature.underground


def way_out_of_pit(scene: Scene, creature: Creature, mode: Mode) -> Footing | None:
    """The climb that a creature in a pit, or hanging from its edge, adds to its first step."""
    space, board = creature.footprint, scene.board
    if creature.height or mode in (Mode.FLY, Mode.BURROW) or not over_a_pit(scene, creature):
        return None
    if creature.clinging and _wall_holds(board, space):  # With no wall, it hangs from the edge.
        return None
    if not all(board.terrain(square) & _PIT for square in space.squares):
        return None
    test = _test(scene, Skill.CLIMB, Challenge.PIT, _with(board, space, Terrain.PIT))
    return _swim_or_climb(creature, Mode.CLIMB, Footing(), test)

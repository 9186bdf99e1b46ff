"""The one step function, which prices and judges the steps out of a space.

The validator folds it over a path, and every search explores with it.
"""

import math
from collections.abc import Container, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple

from bot.rules.model.actions import Action
from bot.rules.model.board import WALLS, EdgeKind
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import COMPASS, Edge, Level, Space
from bot.rules.model.speed import leg_speeds, speed_of
from bot.rules.model.stunts import NO_WAIVERS, Waivers
from bot.rules.model.traits import Mode
from bot.rules.model.workings import Surcharge
from bot.rules.movement.crowd import CHECK, Crowd
from bot.rules.movement.fear import approached, shunned_by
from bot.rules.movement.ledges import Ledges, Neighbour
from bot.rules.movement.packing import BURIED, LEVEL, PLANE, ROW, base_of, node_of, space_of
from bot.rules.movement.sides import EVERY_WAY, SIDES_CROSSED
from bot.rules.movement.site_cache import WALL_BESIDE, Site, Sites
from bot.rules.movement.step_cost import CostTable, CostTables, Direction
from bot.rules.movement.terrain import SkillCheck, bars_of, find_hurdle, way_out_of_pit, why_barred
from bot.rules.position.occupancy import must_squeeze
from bot.rules.refusal import Code


class Block(NamedTuple):
    """Why a step is illegal, with the facts that its two squares do not give."""

    code: Code
    other: str = ""
    edge_kind: EdgeKind | None = None
    causes: tuple[Surcharge, ...] = ()


class Detail(NamedTuple):
    """What the validator needs to know of a step, and a search does not."""

    entered: int = 0
    """The enemies whose space it enters."""
    crossed: int = 0
    """Those of them that it takes a tumble, an overrun or a barge to enter."""
    tests: tuple[SkillCheck, ...] = ()
    """The checks of the step itself, apart from that of the ground that it ends on."""
    obstacle: bool = False
    airborne: bool = False
    """It ends in the middle of a jump."""


Step = tuple[int, CostTable, int, Detail]
"""The node reached, its costs, the mask of enemies provoked (with `CHECK`), and the rest."""

Lift = tuple[int, ...]
"""The changes of height to try besides none, for a mover that can make them: 1, -1 or both."""

_PLAIN = Detail()
_PAYERS = {Mode.FLY: (Mode.FLY,), Mode.BURROW: tuple(Mode)}


class _AllBut(int):
    """As a container, every node but this one."""

    def __contains__(self, node: object) -> bool:
        return node != self


class Mover:
    """One creature about to take one action in one mode, with its tables."""

    def __init__(
        self,
        encounter: Situation,
        creature: Creature,
        action: Action,
        mode: Mode,
        alike: Sequence["Mover"] = (),
        waivers: Waivers = NO_WAIVERS,
        along: Sequence[Space] = (),
        ledges: Ledges | None = None,
    ) -> None:
        """`alike` are movers that differ only in their action, whose tables it may share.

        One that is to go `along` a route can judge no other. The `ledges` may be another's.
        """
        self.encounter, self.creature, self.action, self.mode = encounter, creature, action, mode
        self.game, self.row = encounter.rules.game, creature.row_of(action)
        self.measure = self.game.measure
        self.on_foot = mode in (Mode.WALK, Mode.SWIM)
        self.start = node_of(creature.footprint)
        self.speeds = leg_speeds(creature)
        self.unit = math.lcm(creature.turn.share.denominator, *self.speeds.values())
        """The ticks in one move action."""
        payers = _PAYERS.get(mode, (Mode.WALK, Mode.SWIM, Mode.CLIMB))
        self.paces = {self.unit // self.speeds[payer] for payer in payers if payer in self.speeds}
        """The ticks in a foot, at each speed that could pay for a step."""
        dear_diagonals = self.measure.costs_add and self.measure.second_diagonal
        self.even_paced = len(self.paces) == 1 and not dear_diagonals
        """An odd count of diagonals is never better than an even one, nor over 5 ft worse."""
        own = {speed_of(creature, payer) for payer in payers if payer in self.speeds}
        shared = self.game.moving.speeds_share_distance
        self.fastest = max(own, default=0) if shared else 0
        """Where speeds share the distance: the best that could pay for a step."""
        self.has_slower_speeds = shared and len(own) > 1
        self.waivers, self.crowd = waivers, Crowd(encounter, creature, action, waivers, along)
        self.shunned = shunned_by(encounter, creature)
        self.cost_tables = CostTables(encounter.rules, creature, self.speeds, self.unit)
        self.ledges = (ledges or Ledges(encounter.board, mode)) if encounter.board.floors else None
        self.sites = Sites(self.crowd, mode, self.cost_tables, self.ledges, in_runs=not along)
        self._pit = way_out_of_pit(encounter, creature, mode)
        self._neighbours: dict[int | tuple[int, Lift], list[Neighbour]] = {}
        self._shapes: dict[int, list[Neighbour]] = {}
        self._squeezes = cache(partial(must_squeeze, encounter.board, creature))
        self._tumbles = self.row.tumbles
        self._big, self._flying = creature.across > 1, mode is Mode.FLY
        self.known_exits: dict[tuple[int, bool, Lift], list[Step]] = {}
        self.known_careless_exits: dict[tuple[int, Lift], list[Step]] = {}
        self.answers: dict[Hashable, Any] = {}
        """Where the router keeps what it has found for this mover, whatever its action."""
        for other in alike:
            self._share(other)
        self._site = self.sites.__getitem__

    def _share(self, other: "Mover") -> None:
        self.crowd.exposure.struck = other.crowd.exposure.struck
        self.answers, self._squeezes = other.answers, other._squeezes
        if bars_of(self.row) == bars_of(other.row):
            self.sites, self._shapes = other.sites, other._shapes
        if self.row.plain and other.row.plain:
            self.known_exits = other.known_exits
            self.known_careless_exits = other.known_careless_exits

    def limit(self, legs: int | Fraction, speed: int = 0) -> int:
        """The ticks that so many legs allow: at a speed, or else at the best that it has."""
        if not self.fastest:
            return int(legs * self.unit)
        return int(legs * self.unit * (speed or self.fastest)) // max(self.speeds.values())

    def can_stop(self, node: int) -> bool:
        return not self.sites[node].occupants & self.crowd.no_stop

    def leaving(self, node: int, first: bool) -> int:
        """The enemies that a step from a node could provoke. It may be the `first` of the move."""
        return self.crowd.leaving(space_of(node), first) if self._is_watched(node) else 0

    def _is_watched(self, node: int) -> int:
        if self._big:
            return self.crowd.near(space_of(node))
        columns, rows = self.crowd.watching
        return columns[node % ROW] & rows[node // ROW % ROW]

    def exits(self, node: int, first: bool, lift: Lift = ()) -> list[Step]:
        """All the `steps` from a node, kept for the next search and for the validator."""
        key = node, first, lift
        if (steps := self.known_exits.get(key)) is None:
            threats = self.leaving(node, first)
            steps = None if threats else self.known_careless_exits.get((node, lift))
            steps = self.known_exits[key] = steps or self.steps(node, threats, lift=lift)
        return steps

    def exit_to(self, node: int, target: int, first: bool, lift: Lift) -> Step | None:
        """One of the `exits`, without working out the others."""
        if (steps := self.known_exits.get((node, first, lift))) is None:
            steps = self.steps(node, self.leaving(node, first), _AllBut(target), lift=lift)
        return next((step for step in steps if step[0] == target), None)

    def careless_exits(self, node: int, first: bool, lift: Lift) -> list[Step]:
        """The `exits`, perhaps without whom they provoke, which takes tracing lines for cover."""
        if not self._is_watched(node):
            return self.exits(node, first, lift)
        if (steps := self.known_careless_exits.get((node, lift))) is None:
            steps = self.known_careless_exits[node, lift] = self.steps(node, lift=lift)
        return steps

    def steps(
        self,
        node: int,
        threats: int = 0,
        skip: Container[int] = (),
        refused: dict[int, Block] | None = None,
        lift: Lift = (),
    ) -> list[Step]:
        """The legal steps from a node, given the `threats` to one who leaves it.

        Those to the nodes in `skip` are left out. `refused` is filled with why each illegal one is.
        """
        site = self._site
        intricate, flying, steps = site(node).intricate, self._flying, []
        if self._tumbles and (threats or self.crowd.threatened(space_of(node))):
            intricate = EVERY_WAY
        provokes, end_matters = threats, threats and not self.game.provoking.within_reach
        kind = (node // PLANE, lift) if lift else node // PLANE
        if (ways := self._neighbours.get(kind)) is None:
            ways = self._neighbours[kind] = list(self._same_shape(space_of(node), lift))
        if self._big:
            if node not in self._shapes:
                self._shapes[node] = list(self._new_shapes(node))
            ways = ways + self._shapes[node]
        climbs = False
        if self.ledges and self.ledges.are_near(node):
            ways, climbs = self.ledges.fit_to_floors(node, ways), not flying
        if self.shunned and refused is None:  # The validator has its own word for this.
            ways = self._no_nearer(node, ways)
        for ahead, left, right, direction in ways:
            if (target := node + ahead) in skip:
                continue
            there = site(target)
            block: Block | Code | None = there.block
            if block is None:
                beside = left and site(node + left).beside | site(node + right).beside
                if beside == WALL_BESIDE and refused is None:
                    continue
                if end_matters:
                    provokes = self.crowd.provoked_by_step(
                        threats, space_of(node), space_of(target)
                    )
                # Most steps are over bare ground, and only need the site's ready-made costs.
                if involved := intricate or there.intricate:
                    out, into = SIDES_CROSSED[direction]
                    involved = intricate & out or there.intricate & into
                if not (beside or involved or (climbs and target // LEVEL != node // LEVEL)):
                    if flying or lift:
                        if (costs := there.towards.get(direction)) is None:
                            costs = self._costs(there, direction)
                    else:
                        costs = there.diagonal if left else there.straight
                    steps.append((target, costs, provokes | there.check, _PLAIN))
                    continue
                if beside & WALL_BESIDE:
                    block = Code.CORNER
                elif isinstance(
                    found := self._judge_intricate_step(node, target, direction, beside, provokes),
                    Block,
                ):
                    block = found
                else:
                    steps.append(found)
            if refused is not None and block:
                refused[target] = block if isinstance(block, Block) else Block(block)
        return steps

    def _no_nearer(self, node: int, ways: list[Neighbour]) -> list[Neighbour]:
        here = space_of(node)
        return [way for way in ways if not approached(self.shunned, here, space_of(node + way[0]))]

    def _costs(self, there: Site, direction: Direction) -> CostTable:
        if (costs := there.towards.get(direction)) is None:
            costs = there.towards[direction] = self.cost_tables[there.kind_towards(direction)]
        return costs

    def _judge_intricate_step(
        self, node: int, target: int, direction: Direction, beside: int, provokes: int
    ) -> Step | Block:
        """A step that has to do with edges, creatures, height or tumbling."""
        here, there, crowd = self.sites[node], self.sites[target], self.crowd
        dx, dy, _ = direction
        low_wall = None
        if self.encounter.board.has_edges:
            if wall := self.wall_on(space_of(node), dx, dy):
                return wall
            if self.encounter.board.has_low_walls and not there.footing.clears_obstacles:
                low_wall = find_hurdle(self.encounter.board, space_of(target), dx, dy)
        beside &= crowd.enemies & ~here.occupants & ~there.occupants
        if beside and self.encounter.rules.diagonal_past_enemy == "refused":
            return Block(Code.PAST_ENEMY, crowd.first(beside).name)
        entered = there.occupants & ~here.occupants & crowd.enemies & ~crowd.swarms
        crossed = self._crossed(entered)
        if isinstance(crossed, Block):
            return crossed

        hops = there.footing.raised and not here.footing.raised
        climb = self._pit if node == self.start and there.footing.mode is not Mode.CLIMB else None
        rise = target // LEVEL - node // LEVEL if self.ledges and not self._flying else 0
        if rise and there.footing.mode is Mode.WALK:
            # Getting off a ledge's face, at its top or its foot, is the last square of the climb.
            clung = here.footing.mode is Mode.CLIMB and space_of(node).above
            climb, hops = here.footing if clung else climb, rise > 0 and not clung
        special = hops or climb or low_wall or entered or rise
        if not (special or self.row.tumbles or there.footing.obstacle):
            return target, self._costs(there, direction), provokes | there.check, _PLAIN

        kind = there.kind_towards(direction)
        if hops and kind.ground == 1 and not there.footing.obstacle:
            kind = kind._replace(ground=2, causes=(Surcharge.HOPPING_UP, *kind.causes))
        if abs(rise) > 1:  # A burrower follows the ground, and digs every foot of it.
            kind = kind._replace(factors=(*kind.factors, abs(rise)))
        tests = [low_wall.test] if low_wall and low_wall.test else []
        if climb:
            if code := why_barred(self.row, climb):
                return Block(code)
            kind = kind._replace(
                mode=climb.pays,
                factors=max(kind.factors, climb.factors, key=self.measure.combine),
                causes=(*kind.causes, *climb.causes),
            )
            tests += filter(None, [climb.test])
        if self.row.half_speed and (entered or crowd.threatened(space_of(node))):
            kind = kind.doubled(Surcharge.TUMBLING)
        if low_wall or entered:
            kind = kind._replace(
                low_wall=bool(low_wall),
                meets_enemy=bool(crossed) and self.row.meets_enemy,
                halts=bool(entered & crowd.halting & ~crossed),
            )
        provokes |= entered and crowd.entering(entered)
        rolls = tests or crossed or (provokes and self.row.tumbles)
        provokes |= there.check | (CHECK if rolls else 0)
        obstacle = hops or there.footing.obstacle or bool(low_wall)
        return (
            target,
            self.cost_tables[kind],
            provokes,
            Detail(entered, crossed, tuple(tests), obstacle),
        )

    def wall_on(self, space: Space, dx: int, dy: int) -> Block | None:
        """A wall on a step. A big creature has any such wall inside a space that it sweeps."""
        board = self.encounter.board
        if space.tall > 1 or self.creature.incorporeal:
            return None
        swept = Space(space.x + min(dx, 0), space.y + min(dy, 0), 1 + abs(dx), 1 + abs(dy))
        if WALLS.isdisjoint(board.edges_within(swept)):
            return None
        if dx and dy:
            return Block(Code.CORNER)
        edge = Edge.between(space.square, (space.x + dx, space.y + dy))
        return Block(Code.WALL, edge_kind=board.edge(edge))

    def _crossed(self, entered: int) -> int | Block:
        """Which of the enemies entered are crossed by the action, or why one cannot be."""
        crowd = self.crowd
        if self.row.tumbles:
            return entered & (crowd.closed | crowd.halting)
        if not self.row.meets_enemy:
            closed = entered & crowd.closed
            return Block(Code.ENEMY_IN_THE_WAY, crowd.first(closed).name) if closed else 0
        if self.row.overruns and entered:
            if entered.bit_count() > 1:
                return Block(Code.SECOND_ENEMY)
            if (enemy := crowd.first(entered)).rank > self.creature.rank + 1:
                return Block(Code.TOO_BIG_TO_OVERRUN, enemy.name)
        return entered

    def level_after(self, level: Level) -> Level:
        """A level step takes a burrower under, and anyone else back to the surface."""
        z, _, floor = level
        return Level(floor, True, floor) if self.mode is Mode.BURROW else Level(z, False, floor)

    def _same_shape(self, space: Space, lift: Lift) -> Iterator[Neighbour]:
        rises = [0]
        if self.mode is Mode.BURROW:
            yield (-BURIED, 0, 0, (0, 0, 1)) if space.buried else (BURIED, 0, 0, (0, 0, -1))
        elif not self.on_foot and not space.buried:
            rises += (dz for dz in lift if space.above + dz >= 0 or self.ledges)
            yield from ((dz * LEVEL, 0, 0, (0, 0, dz)) for dz in rises[1:])
        if space.w != space.h:
            return
        shift = base_of(self.level_after(space.level)) - base_of(space.level)
        for dz, (dx, dy) in product(rises, COMPASS.values()):
            above = shift + max(dz, 0) * LEVEL
            left, right = (above + dx, above + dy * ROW) if dx and dy else (0, 0)
            yield shift + dz * LEVEL + dy * ROW + dx, left, right, (dx, dy, dz)

    def _new_shapes(self, node: int) -> Iterator[Neighbour]:
        """Straight steps in which a big creature narrows, widens, turns or goes on squeezing.

        Its front moves on one square and it keeps its length behind that. Its width either lies
        within the width that it had, or takes all of that in.
        """
        x, y, w, h, level = space_of(node)
        n, level = self.creature.across, self.level_after(level)
        in_place = node_of(Space(x, y, n, n, level))
        for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            along, length, side, width = (x, w, y, h) if dx else (y, h, x, w)
            back = along + length + 1 - n if dx + dy > 0 else along - 1
            if w == h and not self.sites[in_place + dy * ROW + dx].beside & WALL_BESIDE:
                continue
            for k in range(1, n + (w != h)):
                low, high = sorted((side, side + width - k))
                for edge in range(low, high + 1):
                    box = (back, edge, n, k) if dx else (edge, back, k, n)
                    space = Space(*box, level)
                    if k == n or self._squeezes(space):
                        yield node_of(space) - node, 0, 0, (dx, dy, 0)

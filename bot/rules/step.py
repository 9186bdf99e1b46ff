"""The one step function, which prices and judges the steps out of a space.

The validator folds it over a path, and every search explores with it. Spaces are packed into
numbers, called nodes, and the tables behind them fill as they are first needed, so the work done
does not depend on the size of the map.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from bot.rules.actions import ACTIONS, Action
from bot.rules.board import WALLS
from bot.rules.creature import Creature
from bot.rules.crowd import CHECK, ROW, Crowd, cell_of, square_of
from bot.rules.encounter import Encounter
from bot.rules.footing import (
    FOGGED,
    OFF_MAP,
    TOO_NARROW,
    WALLED,
    Block,
    Footing,
    Test,
    footing,
    hurdle,
)
from bot.rules.grid import COMPASS, UNDERGROUND, Edge, Space
from bot.rules.prices import Direction, Going, Tariff
from bot.rules.refusal import Reason
from bot.rules.spaces import Fit, must_squeeze
from bot.rules.speed import speed_of
from bot.rules.traits import Mode

PLANE = ROW * ROW
"""A node's lowest bits are its top-left cell. Above them come its shape and then its level."""
LEVEL = PLANE * 256

CORNER = Block(
    Reason.CORNER, "corners", "The diagonal from {here} to {there} cuts a corner. Go round it."
)
WALL = Block(Reason.BLOCKED, "terrain", "There is a {other} between {here} and {there}.")
PAST_ENEMY = Block(
    Reason.ENEMY,
    "diagonal past enemy",
    "The diagonal from {here} to {there} brushes past {other}. Take two straight steps.",
)
CLOSED = Block(
    Reason.ENEMY, "enemies", "{other} is in the way at {there}. Go round, tumble or overrun."
)
TOO_BIG = Block(
    Reason.CONDITION, "overrun", "{other} at {there} is more than one size larger than {who}."
)
ONE_ENEMY = Block(
    Reason.ENEMY, "overrun", "{who} can go through only one enemy, and meets another at {there}."
)


def node_of(space: Space) -> int:
    x, y, w, h, z = space
    return cell_of(x, y) + (w * 16 + h) * PLANE + (z - UNDERGROUND) * LEVEL


def space_of(node: int) -> Space:
    shape = node // PLANE % 256
    return Space(*square_of(node), shape // 16, shape % 16, node // LEVEL + UNDERGROUND)


class Detail(NamedTuple):
    """What the validator needs to know of a step, and a search does not."""

    entered: int = 0
    """The enemies whose space it enters."""
    crossed: int = 0
    """Those of them that it takes a tumble, an overrun or a barge to enter."""
    barrier: Test | None = None
    obstacle: bool = False


Step = tuple[int, Tariff, int, Detail]
"""The node reached, the fares, the mask of enemies provoked (with `CHECK`), and the rest."""
Way = tuple[int, int, int, Direction]
"""From a node to the next, to each of the two beside a diagonal (else 0), and the direction."""

_PLAIN = Detail()


class Site:
    """A space as the mover finds it. Plain squares with the same terrain share one."""

    __slots__ = ("block", "check", "footing", "intricate", "occupants", "tariffs", "walled")

    def __init__(self, mover: "Mover", ground: Footing, occupants: int, intricate: bool) -> None:
        if occupants & mover.crowd.difficult:
            ground = ground._replace(difficult=True)
        too_narrow = ground.fit is Fit.WRIGGLING and mover.action is not Action.WRIGGLE
        self.footing = ground
        self.block = ground.block or (TOO_NARROW if too_narrow else None)
        self.walled = ground.block in (WALLED, FOGGED, OFF_MAP)
        self.occupants = occupants
        self.intricate = intricate or ground.raised or bool(occupants)
        """A step to, from or past it depends on more than the ground that it arrives on."""
        self.check = CHECK * bool(
            ground.test and ground.test.skill not in mover.creature.turn.passed
        )
        self.tariffs: Sequence[Tariff] = ()
        if not self.block:
            self.tariffs = [mover.tariff(self.going(diagonal)) for diagonal in (False, True)]

    def going(self, diagonal: bool) -> Going:
        ground = self.footing
        return Going(
            ground.pays, diagonal, ground.difficult, ground.ground, ground.factor, ground.causes
        )


class Sites(dict[int, Site]):
    """The site of each node, worked out when first asked for."""

    def __init__(self, mover: "Mover") -> None:
        self.mover = mover
        self.board = board = mover.encounter.board
        self.shared: dict[tuple[str, bool], Site] = {}
        self.edged = bool(board.uprights.strip(".") or board.flats.strip("."))
        alike = mover.on_foot and not mover.creature.incorporeal and not board.dcs
        self.plain_layer = node_of(Space(0, 0)) // PLANE if alike else None

    def __missing__(self, node: int) -> Site:
        mover, board = self.mover, self.board
        x, y = square_of(node)
        plain = node // PLANE == self.plain_layer and node % PLANE not in mover.crowd.standing
        if plain and 0 <= x < board.width and 0 <= y < board.height:
            at = y * board.width + x
            edged = self.edged and (
                board.uprights[at + y : at + y + 2] != ".."
                or board.flats[at] + board.flats[at + board.width] != ".."
            )
            kind = board.cells[at], edged
            if (site := self.shared.get(kind)) is None:
                site = self.shared[kind] = self._survey(node, edged or mover.row.tumbles)
        else:
            site = self._survey(node, True)
        self[node] = site
        return site

    def _survey(self, node: int, intricate: bool) -> Site:
        mover, space = self.mover, space_of(node)
        ground = footing(mover.encounter, mover.creature, mover.mode, space)
        return Site(mover, ground, mover.crowd.occupants(space), intricate)


class Mover:
    """One creature about to take one action in one mode, with its tables."""

    def __init__(
        self, encounter: Encounter, creature: Creature, action: Action, mode: Mode
    ) -> None:
        self.encounter, self.creature, self.action, self.mode = encounter, creature, action, mode
        self.row = ACTIONS[action]
        self.on_foot = mode in (Mode.WALK, Mode.SWIM)
        self.start = node_of(creature.fills)
        self.speeds = {each: speed for each in Mode if (speed := speed_of(creature, each))}
        self.unit = math.lcm(creature.turn.share.denominator, *self.speeds.values())
        """The ticks in one move action."""
        self.crowd = Crowd(encounter, creature, action)
        self.sites = Sites(self)
        self._tariffs: dict[Going, Tariff] = {}
        self._ways: dict[int, list[Way]] = {}

    def tariff(self, going: Going) -> Tariff:
        if going not in self._tariffs:
            ticks = self.unit // self.speeds.get(going.mode, self.unit)
            self._tariffs[going] = Tariff(self.encounter.rules, self.creature, going, ticks)
        return self._tariffs[going]

    def can_stop(self, node: int) -> bool:
        return not self.sites[node].occupants & self.crowd.no_stop

    def steps(
        self, node: int, first: bool = False, refused: dict[int, Block] | None = None
    ) -> list[Step]:
        """The legal steps from a node. `refused` is filled with why each other one is not."""
        sites, crowd = self.sites, self.crowd
        here = sites[node]
        watched = here.intricate or node % PLANE in crowd.watching
        provokes = crowd.leaving(space_of(node), first) if watched else 0
        steps = []
        for ahead, left, right, direction in self.ways(node):
            target = node + ahead
            there = sites[target]
            block, intricate, beside = there.block, here.intricate or there.intricate, 0
            if left and not block:
                one, other = sites[node + left], sites[node + right]
                if one.walled or other.walled:
                    block = CORNER
                beside = one.occupants | other.occupants
            if not block:
                if not intricate and not beside:
                    steps.append((target, there.tariffs[left != 0], provokes | there.check, _PLAIN))
                    continue
                found = self._intricate(node, target, direction, beside, provokes)
                if not isinstance(found, Block):
                    steps.append(found)
                    continue
                block = found
            if refused is not None:
                refused[target] = block
        return steps

    def _intricate(
        self, node: int, target: int, direction: Direction, beside: int, provokes: int
    ) -> Step | Block:
        """A step that has to do with edges, creatures, height or tumbling."""
        here, there, crowd = self.sites[node], self.sites[target], self.crowd
        dx, dy, dz = direction
        low_wall = None
        if self.sites.edged:
            if wall := self._wall(space_of(node), dx, dy):
                return wall
            if not there.footing.clears_obstacles:
                low_wall = hurdle(self.encounter.board, space_of(target), dx, dy)
        beside &= crowd.enemies & ~here.occupants & ~there.occupants
        if beside and self.encounter.rules.diagonal_past_enemy == "refused":
            return PAST_ENEMY._replace(other=crowd.first(beside).name)
        entered = there.occupants & ~here.occupants & crowd.enemies
        crossed = self._crossed(entered)
        if isinstance(crossed, Block):
            return crossed

        going = there.going(bool(dx) + bool(dy) + bool(dz) > 1)
        hops = there.footing.raised and not here.footing.raised
        if hops and going.ground == 1:
            going = going._replace(ground=2, causes=("hopping up", *going.causes))
        flying = there.footing.mode is Mode.FLY
        doublings = ["rising"] * (flying and dz > 0)
        if self.action is Action.TUMBLE and (entered or crowd.threatened(space_of(node))):
            doublings.append("tumbling")
        if doublings or low_wall or flying or entered:
            going = going._replace(
                factor=going.factor * 2 ** len(doublings),
                causes=(*going.causes, *doublings),
                low_wall=bool(low_wall),
                flight=direction if flying else None,
                meets_enemy=bool(crossed) and self.row.meets_enemy,
                halts=bool(entered & crowd.halting & ~crossed),
            )
        barrier = low_wall.test if low_wall else None
        provokes |= entered & crowd.ready
        rolls = barrier or crossed or (provokes and self.row.tumbles)
        provokes |= there.check | CHECK * bool(rolls)
        obstacle = hops or there.footing.obstacle or bool(low_wall)
        return target, self.tariff(going), provokes, Detail(entered, crossed, barrier, obstacle)

    def _wall(self, space: Space, dx: int, dy: int) -> Block | None:
        """A wall on a step. A big creature has any such wall inside a space that it sweeps."""
        board = self.encounter.board
        if space.tall > 1 or self.creature.incorporeal:
            return None
        swept = Space(space.x + min(dx, 0), space.y + min(dy, 0), 1 + abs(dx), 1 + abs(dy))
        if WALLS.isdisjoint(board.edges_within(swept)):
            return None
        if dx and dy:
            return CORNER
        edge = Edge.between(space.square, (space.x + dx, space.y + dy))
        return WALL._replace(other=board.edge(edge).replace("door", "closed door"))

    def _crossed(self, entered: int) -> int | Block:
        """Which of the enemies entered are crossed by the action, or why one cannot be."""
        crowd = self.crowd
        if self.row.tumbles:
            return entered & (crowd.closed | crowd.halting)
        if not self.row.meets_enemy:
            closed = entered & crowd.closed
            return CLOSED._replace(other=crowd.first(closed).name) if closed else 0
        if self.action is Action.OVERRUN and entered:
            if entered.bit_count() > 1:
                return ONE_ENEMY
            if (enemy := crowd.first(entered)).rank > self.creature.rank + 1:
                return TOO_BIG._replace(other=enemy.name)
        return entered

    def ways(self, node: int) -> list[Way]:
        """The nodes that one step could lead to, legal or not."""
        layer = node // PLANE
        if (ways := self._ways.get(layer)) is None:
            ways = self._ways[layer] = list(self._same_shape(space_of(node)))
        if self.creature.space > 5:
            return ways + list(self._new_shapes(node))
        return ways

    def level_after(self, z: int) -> int:
        """A level step takes a burrower under, and anyone else back to the surface."""
        return UNDERGROUND if self.mode is Mode.BURROW else max(z, 0)

    def _same_shape(self, space: Space) -> Iterator[Way]:
        z, rises = space.z, [0]
        if self.mode is Mode.BURROW:
            dz = 1 if z == UNDERGROUND else -1
            yield dz * LEVEL, 0, 0, (0, 0, dz)
        elif not self.on_foot and z != UNDERGROUND:
            rises = [0, 1, -1] if z else [0, 1]
            yield from ((dz * LEVEL, 0, 0, (0, 0, dz)) for dz in rises[1:])
        if space.w != space.h:
            return
        shift = (self.level_after(z) - z) * LEVEL
        for dz, (dx, dy) in product(rises, COMPASS.values()):
            above = shift + max(dz, 0) * LEVEL
            left, right = (above + dx, above + dy * ROW) if dx and dy else (0, 0)
            yield shift + dz * LEVEL + dy * ROW + dx, left, right, (dx, dy, dz)

    def _new_shapes(self, node: int) -> Iterator[Way]:
        """Straight steps in which a big creature narrows, widens, turns or goes on squeezing.

        Its front moves on one square and it keeps its length behind that. Its width either lies
        within the width that it had, or takes all of that in.
        """
        x, y, w, h, z = space_of(node)
        n, z = self.creature.across, self.level_after(z)
        for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            along, length, side, width = (x, w, y, h) if dx else (y, h, x, w)
            back = along + length + 1 - n if dx + dy > 0 else along - 1
            if w == h and not self.sites[node_of(Space(x + dx, y + dy, n, n, z))].walled:
                continue
            for k in range(1, n + (w != h)):
                low, high = sorted((side, side + width - k))
                for edge in range(low, high + 1):
                    space = Space(back, edge, n, k, z) if dx else Space(edge, back, k, n, z)
                    if k == n or must_squeeze(self.encounter.board, self.creature, space):
                        yield node_of(space) - node, 0, 0, (dx, dy, 0)

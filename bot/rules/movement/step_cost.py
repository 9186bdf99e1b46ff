"""The price of a step in feet, given its ground and the steps before it."""

from functools import reduce
from operator import or_
from typing import NamedTuple

from bot.rules.model.creature import Creature
from bot.rules.model.grid import COMPASS, FEET
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.speed import speed_of
from bot.rules.model.traits import Feat, Maneuverability, Mode
from bot.rules.model.turn import Gait, pack, unpack
from bot.rules.model.workings import Challenge, Surcharge

Direction = tuple[int, int, int]

HEADING = reduce(or_, (pack(Gait(heading=heading, steep=True)) for heading in COMPASS.values()))
"""The bits of a packed gait that only a flier's turns and checks depend on."""
_EASED_SQUARES = {Feat.NIMBLE_MOVES: 1, Feat.ACROBATIC_STEPS: 4}


class FlyCheck(NamedTuple):
    what: Challenge
    dc: int
    feet: int = 0
    """What it costs besides, where every class of flier has the same limits."""
    good_fliers_skip: bool = True


SLOW_FLIGHT = FlyCheck(Challenge.SLOW_FLIGHT, 10)
HOVER = FlyCheck(Challenge.HOVER, 15)
RIGHT_ANGLE = FlyCheck(Challenge.RIGHT_ANGLE, 15, 5)
SHARP_TURN = FlyCheck(Challenge.SHARP_TURN, 15, 5, good_fliers_skip=False)
REVERSAL = FlyCheck(Challenge.REVERSAL, 20, 10, good_fliers_skip=False)
STEEP_RISE = FlyCheck(Challenge.STEEP_RISE, 20, good_fliers_skip=False)


def turning_feet(rules: Ruleset) -> int:
    """The most that a flier's heading can add to the cost of whatever follows."""
    turns = rules.flight == "uniform" and REVERSAL.what in rules.game.moving.fly_checks
    return REVERSAL.feet if turns else 0


def must_roll(rules: Ruleset, creature: Creature, check: FlyCheck) -> bool:
    """Whether this flier has to roll for a maneuver."""
    if check.what not in rules.game.moving.fly_checks:
        return False
    if rules.flight == "uniform":
        return True
    skips = creature.maneuver is Maneuverability.GOOD and check.good_fliers_skip
    return not skips and creature.maneuver is not Maneuverability.PERFECT


class StepKind(NamedTuple):
    """All that the price of one step depends on, apart from the gait."""

    mode: Mode
    """Whose speed pays for it."""
    diagonal: bool
    difficult: bool = False
    ground: int = 1
    """The worst ground other than plain difficult terrain, which a feat can ease."""
    factors: tuple[int, ...] = ()
    """What squeezing, tumbling, rising and the like would each multiply it by."""
    causes: tuple[Surcharge, ...] = ()
    low_wall: bool = False
    flight: Direction | None = None
    meets_enemy: bool = False
    halts: bool = False

    def doubled(self, cause: Surcharge) -> "StepKind":
        return self._replace(factors=(*self.factors, 2), causes=(*self.causes, cause))


class Price(NamedTuple):
    feet: int
    gait: Gait
    hampered: bool
    causes: tuple[Surcharge, ...]
    fly_checks: tuple[FlyCheck, ...]


def eased_squares(creature: Creature) -> int:
    """How many squares of difficult terrain a round count as open for it."""
    return max((_EASED_SQUARES.get(feat, 0) for feat in creature.feats), default=0)


def price(rules: Ruleset, creature: Creature, kind: StepKind, gait: Gait) -> Price | None:
    """What a step costs, or None if what came before rules out going on."""
    if gait.halted or (gait.crossed and kind.meets_enemy):
        return None
    odd, eased, ground, causes = gait.odd, gait.eased, kind.ground, kind.causes
    if kind.difficult and ground == 1:
        if eased < eased_squares(creature):
            eased, causes = eased + 1, (Surcharge.EASED, *causes)
        else:
            ground, causes = (
                2,
                causes if Surcharge.CREATURE in causes else (Surcharge.DIFFICULT, *causes),
            )
    measure = rules.game.measure
    multiplier = measure.combine((ground, *kind.factors))
    if not kind.diagonal:
        feet = FEET * multiplier
    elif multiplier > 1 and not measure.costs_add:
        # It costs the mean of a pair of diagonals, and leaves their count alone.
        feet = FEET * multiplier * measure.distance(2, 2) // 2
    else:
        extra_squares = measure.extra_squares(1 + odd)
        feet = FEET * (1 + extra_squares) * multiplier
        causes = (*causes, Surcharge.SECOND_DIAGONAL) if extra_squares else causes
        odd = not odd and bool(measure.second_diagonal)
    if kind.low_wall:
        feet, causes = feet + rules.game.moving.low_wall_feet, (*causes, Surcharge.LOW_WALL)
    if gait.owes:
        feet, causes = feet + FEET, (*causes, Surcharge.STEPPED_UP)

    heading, steep, checks = None, False, list[FlyCheck]()
    # A flier that never rolls keeps no heading, which spares a search eight states a square.
    if kind.flight and must_roll(rules, creature, STEEP_RISE):
        dx, dy, dz = kind.flight
        heading, steep = (dx, dy) if dx or dy else gait.heading, dz > 0 and not (dx or dy)
        if heading and gait.heading:
            ahead = heading[0] * gait.heading[0] + heading[1] * gait.heading[1]
            if heading == (-gait.heading[0], -gait.heading[1]):
                checks.append(REVERSAL)
            elif ahead <= 0:
                checks.append(SHARP_TURN if ahead else RIGHT_ANGLE)
        if steep and not gait.steep:
            checks.append(STEEP_RISE)
        checks = [check for check in checks if must_roll(rules, creature, check)]
        if rules.flight == "uniform" and (extra := sum(check.feet for check in checks)):
            feet, causes = feet + extra, (*causes, Surcharge.TURNING)
    after = Gait(odd, eased, heading, steep, gait.crossed or kind.meets_enemy, kind.halts)
    return Price(feet, after, multiplier > 1 or kind.low_wall, causes, tuple(checks))


StepCost = tuple[int, int, int, bool, Price]
"""Ticks, feet, the packed gait after the step, whether it needs a Fly check, and its price."""


class CostTable(dict[int, StepCost | None]):
    """The costs of one kind of step by packed gait, each worked out when first asked for.

    A tick is a share of a move action that is a whole number of feet in each of the mover's modes.
    """

    __slots__ = ("creature", "kind", "rules", "speed", "ticks_a_foot")

    def __init__(
        self, rules: Ruleset, creature: Creature, kind: StepKind, ticks_a_foot: int
    ) -> None:
        self.rules = rules
        self.creature = creature
        self.kind = kind
        self.ticks_a_foot = ticks_a_foot
        self.speed = 0
        """The creature's in this mode, where its speeds share the distance."""

    def __missing__(self, gait: int) -> StepCost | None:
        paid = price(self.rules, self.creature, self.kind, unpack(gait))
        step_cost = paid and (
            paid.feet * self.ticks_a_foot,
            paid.feet,
            pack(paid.gait),
            bool(paid.fly_checks),
            paid,
        )
        self[gait] = step_cost
        return step_cost


class CostTables(dict[StepKind, CostTable]):
    """One mover's cost table for each kind of step. `unit` is the ticks in a move action."""

    def __init__(
        self, rules: Ruleset, creature: Creature, speeds: dict[Mode, int], unit: int
    ) -> None:
        self.rules, self.creature, self.speeds, self.unit = rules, creature, speeds, unit

    def __missing__(self, kind: StepKind) -> CostTable:
        ticks = self.unit // self.speeds.get(kind.mode, self.unit)
        costs = self[kind] = CostTable(self.rules, self.creature, kind, ticks)
        if self.rules.game.moving.speeds_share_distance:
            costs.speed = speed_of(self.creature, kind.mode)
        return costs

"""Where a creature can get with what is left of its turn."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from bot.rules.games.purse import Legs
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import Space, Square
from bot.rules.model.traits import Mode
from bot.rules.movement.flood import flood
from bot.rules.movement.packing import space_of, square_of
from bot.rules.movement.permits import allowance, check_conditions, check_mode, check_turn
from bot.rules.movement.shifting import safe_with_shifts
from bot.rules.movement.terrain import natural_mode
from bot.rules.movement.work import Work, new_space_work
from bot.rules.refusal import Refusal

_USUAL_MAP = 1200
"""So many spaces are always worked out in full."""


class Reach(NamedTuple):
    """The way that the router would take to a space."""

    space: Space
    feet: int
    double: bool
    """It takes a second move action, or a Dash."""
    safe: bool
    """It provokes nobody, needs no check and enters no hazard."""
    step: bool = False
    """It is a 5-foot step."""


class Sought(NamedTuple):
    """Only the nearest few squares of some kind are of use, and not whether they are safe."""

    few: int
    is_wanted: Callable[[Square], bool]


def within_range(
    encounter: Situation, creature: Creature, work: Work | None = None, sought: Sought | None = None
) -> dict[Square, Reach]:
    """Where a creature could stop with what is left of its turn. Raises if it cannot move.

    It looks no farther than for what is `sought`, and then calls no way safe.
    """
    mode = natural_mode(encounter, creature)
    check_conditions(encounter, creature, Action.MOVE)
    check_mode(creature, Action.MOVE, mode)
    is_open, dashes = creature.turn.game.purse.legs is Legs.OPEN, _can_dash(encounter, creature)
    if not dashes:
        check_turn(creature, Action.MOVE)
    work = work or Work()
    mover = work.mover(encounter, creature, Action.MOVE, mode)
    legs = allowance(creature, Action.MOVE) or 0
    limit, nearer = mover.limit(legs + dashes), mover.limit(legs) if is_open else mover.unit
    most = max(_USUAL_MAP, work.allowance(careful=True) // (2 * new_space_work(mover)))

    def can_end(node: int) -> bool:
        at_rest = not mover.ledges or _ends_there(mode, creature, space_of(node))
        return at_rest and node != mover.start and mover.can_stop(node)

    anyhow = flood(mover, limit, most=most, enough=sought and _counting(sought, can_end))
    work.left -= len(anyhow) * new_space_work(mover)
    if len(anyhow) >= most:
        limit, work.ran_out = max(ticks for ticks, _ in anyhow.values()), True
    shifts = not sought and mover.row.shifts
    safely = {} if sought or shifts else flood(mover, limit, safely=True)
    reached: dict[Square, Reach] = {}
    for node, (ticks, feet) in anyhow.items():
        if not can_end(node):
            continue
        double, space = ticks > nearer, space_of(node)
        safe = node in safely and (safely[node][0] > nearer) == double
        reached.setdefault(
            space.square, Reach(space, safely[node][1] if safe else feet, double, safe)
        )
    for node, (points, feet) in (safe_with_shifts(mover, most, work) if shifts else {}).items():
        if can_end(node):
            space = space_of(node)
            reached[space.square] = Reach(space, feet, points > mover.game.purse.leg, True)
    return reached


def _counting(sought: Sought, can_end: Callable[[int], bool]) -> Callable[[Iterable[int]], bool]:
    """A function that is given more and more nodes, and says when it has had enough."""
    found = set[Square]()

    def has_enough(nodes: Iterable[int]) -> bool:
        found.update(filter(sought.is_wanted, map(square_of, filter(can_end, nodes))))
        return len(found) >= sought.few

    return has_enough


def _can_dash(encounter: Situation, creature: Creature) -> bool:
    with suppress(Refusal):
        check_conditions(encounter, creature, Action.DASH)
        check_turn(creature, Action.DASH)
        return True
    return False


def _ends_there(mode: Mode, creature: Creature, space: Space) -> bool:
    """Whether a move to its square, with no height named, would end in a space among floors."""
    if mode is Mode.BURROW:
        return space.buried
    return not space.above or (mode is not Mode.WALK and space.z == creature.level.z)

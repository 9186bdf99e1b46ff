"""Who is with whom, in a party that may have split up."""

from collections.abc import Sequence

from bot.rules.actions.wayfinding import Ways, apart
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import FEET, distance
from bot.rules.model.sheet import PARTY
from bot.rules.position.lines import joined

TOGETHER_FEET = 30
"""Two who are this near are together, and so is anyone who is this near to either."""
CALLING_FEET = 100
"""A member with no player comes from this far, unless it is with somebody else."""


def marching_order(known: Situation, first: Creature | None = None) -> list[Creature]:
    """The party, leader first. Those with no place in the order follow, the nearest first."""
    return in_file(known, walking_members(known), first)


def walking_members(known: Situation) -> list[Creature]:
    able = (c for c in known.creatures if not (c.helpless or c.is_borne))
    return [creature for creature in able if creature.side == PARTY]


def in_file(known: Situation, party: Sequence[Creature], first: Creature | None) -> list[Creature]:
    places = {who: place for place, who in enumerate(known.march)}
    placed = sorted((member for member in party if member.id in places), key=lambda c: places[c.id])
    placed = (
        placed or [member for member in party if first and member.id == first.id] or [*party[:1]]
    )
    rest = (member for member in party if member not in placed)
    return placed + sorted(rest, key=lambda each: apart(each.at, placed[0].at))


def group_of(known: Situation, first: Creature) -> list[Creature]:
    """Those who walk with a creature on the storey in focus. A distant scout is not one."""
    ways = Ways(known.board, first)
    near = [c for c in walking_members(known) if not c.away and (c.fly or ways.lead_to(c.at))]
    group = _together(known, first, near)
    for member in near:
        if member.owner is None and any(_within(known, member, one, CALLING_FEET) for one in group):
            company = _together(known, member, near)
            group += (c for c in company if c not in group and not any(o.owner for o in company))
    return [member for member in near if any(member.id == one.id for one in group)]


def _together(known: Situation, first: Creature, among: Sequence[Creature]) -> list[Creature]:
    group = [next((creature for creature in among if creature.id == first.id), first)]
    for member in group:  # It grows as it is read.
        group += [c for c in among if c not in group and _within(known, c, member, TOGETHER_FEET)]
    return group


def _within(known: Situation, one: Creature, other: Creature, feet: int) -> bool:
    """Two who have a wall between them are near only if the way round it is short."""
    if distance(*one.footprint.gaps(other.footprint)) * FEET > feet:
        return False
    if joined(known.board, one.footprint, other.footprint):
        return True
    steps = Ways(known.board, one).steps_to(other.at)
    return steps is not None and steps * FEET <= 2 * feet

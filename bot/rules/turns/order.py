"""The order of turns, and whose turn it is. Nothing here passes the turn on.

A creature has had its turn once `turn.round` is the present round, wherever it now is in the order.
The next to act is the first of those who have not. An unseen creature never holds up the order: its
turn begins as the order passes it, and stays open for the GM until its next one begins.
"""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from bot.rules.engine.inputs import Dice
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import SURPRISE_ROUND, Encounter, Order, Place, Situation
from bot.rules.model.turn import Gait, Turn
from bot.rules.position.view import sees
from bot.rules.refusal import Code, Forbidden


def _places(fight: Situation) -> dict[int, Place]:
    """Those of the lineup that still hold, in order."""
    present = (place for place in fight.lineup if place.who in fight.by_id)
    return {p.who: p for p in present if p.initiative == fight.by_id[p.who].initiative}


def in_order(fight: Situation) -> list[Creature]:
    """All the creatures. Counts never rise along the lineup, so a sort fits the others into it."""
    ranks = {who: rank for rank, who in enumerate(_places(fight))}
    return sorted(
        fight.creatures, key=lambda c: (-(c.initiative or 0), ranks.get(c.id, len(ranks)))
    )


def _everyones_places(fight: Situation) -> list[Place]:
    places = _places(fight)
    return [places.get(c.id, Place(c.id, c.initiative)) for c in in_order(fight)]


def put_allies_together(encounter: Encounter) -> Encounter:
    """The encounter with nobody placed between allies in sight who share a count.

    They act at the place of the first, and must keep it if that one leaves it or misses a turn.
    """
    old, firsts, ranks = _everyones_places(encounter), dict[object, int](), dict[int, int]()
    for rank, place in enumerate(old):
        creature = encounter.by_id[place.who]
        alone = place.apart or not sees(encounter, creature)
        tie = creature.side, place.initiative
        ranks[place.who] = rank if alone else firsts.setdefault(tie, rank)
    new = sorted(old, key=lambda place: ranks[place.who])
    return encounter if new == old else encounter.but(lineup=new)


def put_with_rider(encounter: Encounter, mount: Creature, rider: Creature) -> Encounter:
    """The encounter with a mount's place just after its rider's, where it stays if they part."""
    old = _everyones_places(encounter)
    new = [place for place in old if place.who != mount.id]
    at = next(n for n, place in enumerate(new) if place.who == rider.id)
    new.insert(at + 1, new[at]._replace(who=mount.id))
    if new == old:
        return encounter
    return encounter.with_creatures(mount.but(initiative=rider.initiative)).but(lineup=new)


def put_before(encounter: Encounter, who: int, others: Collection[int]) -> Encounter:
    """The encounter with a creature's place moved to just before the first of some others.

    It is also before their allies in sight on that count, even dead ones, whose place they share.
    """
    seen = [creature for creature in encounter.creatures if sees(encounter, creature)]
    leaders = [creature for creature in seen if creature.id in others]
    allies = (c.id for c in seen if any(acts_with(encounter, first, c) for first in leaders))
    others = {*others, *allies}
    rest = [place for place in _everyones_places(encounter) if place.who != who]
    if (at := next((n for n, place in enumerate(rest) if place.who in others), None)) is None:
        return encounter
    rest.insert(at, place := Place(who, rest[at].initiative, apart=True))
    moved = encounter.by_id[who].but(initiative=place.initiative)
    return encounter.with_creatures(moved).but(lineup=rest)


def acts_with(fight: Situation, first: Creature, other: Creature) -> bool:
    """Whether two creatures of one side share a count, and so act in any order."""
    apart = {place.who for place in _places(fight).values() if place.apart}
    tied = (first.side, first.initiative) == (other.side, other.initiative)
    return first.id == other.id or (tied and apart.isdisjoint((first.id, other.id)))


def check_its_turn(fight: Situation, creature: Creature) -> None:
    """Raise if the table knows that a creature must wait for its turn."""
    waits = fight.order is not Order.FREE and creature.turn.done
    if waits and creature.id not in fight.acting and sees(fight, creature):
        names = tuple(other.name for other in yet_to_act(fight))
        raise Forbidden(Code.NOT_ITS_TURN, creature.name, waiting_for=names)


def with_new_turn(creature: Creature, round_: int, catches: Iterable[int] = ()) -> Creature:
    """A turn that was put off goes on under its old number, so that it renews nothing twice."""
    old = creature.turn
    turn = Turn.fresh(
        old.game,
        surprise=round_ == SURPRISE_ROUND,
        number=old.number + (not old.put_off),
        round=round_,
        first=old.flat_footed,
        catches=tuple(catches),
        gait=Gait(owes=old.stepped_up or (old.put_off and old.gait.owes)),
    )
    return creature.but(turn=turn)


def as_on_its_turn(fight: Situation, creature: Creature) -> Creature:
    """The creature with the turn that it has now, or else with its next."""
    return with_new_turn(creature, fight.round) if creature.turn.done else creature


def is_due(fight: Situation, creature: Creature) -> bool:
    """Whether it is a creature's turn, and it is not done."""
    return (fight.order is Order.FREE or creature.id in fight.acting) and not creature.turn.done


def yet_to_act(fight: Situation) -> list[Creature]:
    """Those whom the table knows to be due, and able to act."""
    return [c for c in in_order(fight) if is_due(fight, c) and is_waited_for(fight, c)]


def players_due(fight: Situation) -> bool:
    return any(creature.owner not in (None, *fight.gms) for creature in yet_to_act(fight))


def is_waited_for(fight: Situation, creature: Creature) -> bool:
    """Whether the table stops for a creature when its turn comes."""
    return bool(creature.actions) and sees(fight, creature) and has_own_turns(fight, creature)


def has_own_turns(fight: Situation, creature: Creature) -> bool:
    """One with no count has been left out of the fight, and a mount shares its rider's."""
    left_out = fight.order is not Order.FREE and creature.initiative is None
    return not (left_out or is_ridden(fight, creature))


def is_ridden(fight: Situation, creature: Creature) -> bool:
    """Whether it has its turn within its rider's."""
    rider = fight.rider_of(creature)
    return bool(rider and rider.actions and leads(fight, rider, creature))


def leads(fight: Situation, rider: Creature, mount: Creature) -> bool:
    """A mount in sight keeps its own turn under an unseen rider, or the order would betray it."""
    return sees(fight, rider) or not sees(fight, mount)


def turn_taker(fight: Situation, creature: Creature) -> Creature:
    """The creature whose turn this one acts in: its rider, or else itself."""
    rider = fight.rider_of(creature)
    return rider if rider and is_ridden(fight, creature) else creature


def with_mounts(fight: Situation, ids: Iterable[int]) -> list[int]:
    """Some creatures, and then the mounts that share their turns."""
    creatures = [fight.by_id[who] for who in ids]
    mounts = (fight.partner_of(rider) for rider in creatures if rider.riding)
    ridden = (mount for mount in mounts if mount and is_ridden(fight, mount))
    return list(dict.fromkeys(creature.id for creature in (*creatures, *ridden)))


def with_count(creature: Creature, d20: Callable[[], int]) -> Creature:
    """The creature with an initiative count, rolled if it has none."""
    if creature.initiative is not None:
        return creature
    return creature.but(initiative=d20() + creature.to_initiative)


def newcomer(encounter: Encounter, creature: Creature, dice: Dice) -> Creature:
    """A creature ready to join. In initiative it needs a count, and is flat-footed at first."""
    turn = Turn.fresh(encounter.rules.game, round=encounter.round)
    if encounter.order is Order.FREE:
        return creature.but(turn=turn)
    waiting = turn.but(round=encounter.round - 1, done=True, flat_footed=True)
    return with_count(creature, partial(dice.roll, 20)).but(turn=waiting)

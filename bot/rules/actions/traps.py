"""Traps that the party knows of: showing one, and disabling it."""

from bot.rules.actions.door import hands_of, lock_bonus
from bot.rules.actions.intents import Act
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs
from bot.rules.model.area import Area, AreaEffect, When, unused_name
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.grid import FEET, Space, Square
from bot.rules.model.record import ActionRecord, LockTry
from bot.rules.position.lines import joined
from bot.rules.position.view import view
from bot.rules.words import fold


def revealed(fight: Encounter, area: Area) -> Area:
    """A hidden area as the table is shown it. A trap is a hazard, and still goes off."""
    is_trap = AreaEffect.TRAP in area.effects
    effects = (AreaEffect.HAZARD if each is AreaEffect.TRAP else each for each in area.effects)
    others = [other for other in view(fight).areas if other.id != area.id]
    return area.but(
        hidden=False,
        found=is_trap,
        sprung=(),
        effects=tuple(dict.fromkeys(effects)),
        when=(When.ENTERS,) if is_trap else area.when,
        name=unused_name(area.name, others),
    )


def nearest_square(trap: Area, space: Space) -> Square:
    return min(sorted(trap.squares), key=lambda at: max(space.gaps(Space(*at))[:2]))


def trap_meant(known: Situation, creature: Creature, name: str | None) -> Area:
    """The nearest that has been found, of those with a name if one is given."""
    own = creature.footprint
    traps = [area for area in known.areas if area.found and area.runs]
    traps = [trap for trap in traps if not name or fold(trap.name).startswith(fold(name))]
    if not traps:
        raise Declined(Why.NO_TRAP_KNOWN, creature.name)
    return min(traps, key=lambda trap: max(own.gaps(Space(*nearest_square(trap, own)))[:2]))


def reaches_trap(known: Situation, space: Space, reach: int, trap: Area) -> bool:
    floors = (Space(*at, level=space.level._replace(z=space.level.floor)) for at in trap.squares)
    near = (at for at in floors if max(space.gaps(at)) * FEET <= max(reach, FEET))
    return any(joined(known.board, space, at) for at in near)


def can_work_on(known: Situation, creature: Creature, trap: Area) -> bool:
    hands = hands_of(known, creature)
    return any(reaches_trap(known, each.footprint, each.reach, trap) for each in hands)


def plan_disabling(known: Situation, record: ActionRecord, intent: Act) -> ActionRecord:
    creature = known.by_id[record.who]
    trap = trap_meant(known, creature, intent.trap)
    if not (intent.overruled or can_work_on(known, creature, trap)):
        raise Declined(
            Why.TRAP_TOO_FAR, creature.name, trap.name, nearest_square(trap, record.start)
        )
    return record.but(trap=trap.id, target=trap.name, lock=LockTry())


def where_it_lies(fight: Encounter, trap: str) -> Encounter:
    """With a trap's storey in focus. It can be at the other end of some stairs."""
    storeys = (
        s.id for s in fight.storeys if s.layers and any(a.id == trap for a in s.layers.areas)
    )
    return fight if fight.area(trap) else fight.on(next(storeys, fight.storey))


def try_disabling(
    truth: Encounter, record: ActionRecord, intent: Act, inputs: Inputs
) -> ActionRecord:
    """Its DC is the GM's secret until it has been tried."""
    trap, total = where_it_lies(truth, record.trap).area(record.trap), intent.total
    die = inputs.d20("trap") if total is None else None
    total = (lock_bonus(truth.by_id[record.who], record.action) or 0) + die if die else total
    return record.but(lock=LockTry(trap.disarm if trap else None, total, die), rolled=True)

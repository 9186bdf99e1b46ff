"""A trap goes off, or is disabled. The GM is needed only for one that has nothing to roll."""

from bot.rules.actions.save import ask_save, caught_by
from bot.rules.actions.traps import nearest_square, revealed, where_it_lies
from bot.rules.actions.trials import demand_of, trap_met, traps_in
from bot.rules.combat.saves import with_damage_rolled
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Entered, Performed, Result
from bot.rules.happenings.areas import TrapMet
from bot.rules.happenings.finding import Disarmed, DisarmingAsked, TrapSprung
from bot.rules.model.area import Area, Trial
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Space, Square
from bot.rules.model.stops import TRAPS
from bot.rules.position.lookout import is_lookout
from bot.rules.position.view import sees

_SPRINGS_IT = 5
"""The margin by which a try at disabling a trap must fail."""


def meet_traps(encounter: Encounter, event: Entered, inputs: Inputs) -> Result:
    """Only a creature's own steps stop for a trap, but the GM hears of every one that is met."""
    creature, result = encounter.by_id[event.who], Result(encounter)
    for trap, space, sprung in () if creature.riding else _met(encounter, event):
        now, square = result.encounter, nearest_square(trap, space)
        shows = sprung and is_lookout(creature) and sees(now, creature)
        if shows and demand_of(trap):
            now = now.with_area(trap.id, trap := revealed(now, trap))
            cause = event.record.id if event.record else ""
            result = result.then(_go_off(now, trap, creature, square, inputs, cause))
            continue
        if shows:  # The table has seen where, if not what.
            trodden = trap.squares.intersection(space.squares).union(trap.sprung)
            result = result.leaving(now.with_area(trap.id, trap.but(sprung=sorted(trodden))))
        result = result.then_tell(TrapMet(None, trap, creature.name, space.square, sprung))
    return result


def _met(encounter: Encounter, event: Entered) -> list[tuple[Area, Space, bool]]:
    """Each hidden trap on its way, where it came to that, and whether it stopped there."""
    (start, *way), record = event.spaces, event.record
    if record and event.on_foot:
        # It can be stopped on a square from which it falls back, and it can jump a trap.
        step, area = trap_met(encounter, record) or (0, None)
        stopped = bool(record.stop and record.stop.step == step and record.stop.cause in TRAPS)
        return [(area, record.spaces[step], stopped)] if area else []
    traps = (area for area in traps_in(encounter) if not area.catches(start))
    first = ((area, next(filter(area.catches, way), None)) for area in traps)
    return [(area, space, area.catches(way[-1])) for area, space in first if space]


def _go_off(
    fight: Encounter, trap: Area, victim: Creature, square: Square, inputs: Inputs, cause: str
) -> Result:
    """On whoever has set it off, and anyone else who is in it."""
    demand = demand_of(trap)
    assert demand
    trial = with_damage_rolled(fight, Trial(area=trap.id, name=trap.name, demand=demand), inputs)
    result = Result(fight, [TrapSprung(not sees(fight, victim), victim.name, trap, square)])
    for who in dict.fromkeys((victim.id, *(creature.id for creature in caught_by(fight, trap)))):
        there = result.encounter.with_focus_on(result.encounter.by_id[who])
        result = result.then(ask_save(there, who, trial, inputs, cause)).on(fight.storey)
    return result


def settle_disabling(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    record = event.record
    encounter = where_it_lies(encounter, record.trap) if record.trap else encounter
    trap, check = encounter.area(record.trap), record.lock
    if not (trap and check) or record.foiled:
        return Result(encounter)
    if check.dc is None or check.total is None:
        return Result(encounter, [DisarmingAsked(record, sprung=False)])
    if check.total >= check.dc:
        # It may be out of sight, at the other end of some stairs.
        memory = encounter.memory.but(areas=[a for a in encounter.memory.areas if a.id != trap.id])
        return Result(encounter.with_area(trap.id, None).but(memory=memory), [Disarmed(record)])
    if check.total > check.dc - _SPRINGS_IT:
        return Result(encounter)
    if not demand_of(trap):
        return Result(encounter, [DisarmingAsked(record, sprung=True)])
    victim, square = encounter.by_id[record.who], nearest_square(trap, record.start)
    return _go_off(encounter, trap, victim, square, inputs, record.id)

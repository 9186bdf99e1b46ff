"""Crossing from one end of a stair to the other: one step, on difficult ground."""

from bot.rules.declined import Declined, Why
from bot.rules.model.actions import Takes
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Space
from bot.rules.model.record import ActionRecord, PathStep
from bot.rules.model.scene import Scene
from bot.rules.model.speed import speed_of
from bot.rules.model.traits import Mode
from bot.rules.model.turn import pack
from bot.rules.model.workings import Surcharge
from bot.rules.movement.checks import tumble_check
from bot.rules.movement.legality import begin
from bot.rules.movement.permits import allowance
from bot.rules.movement.step import Mover
from bot.rules.movement.step_cost import StepKind
from bot.rules.position.occupancy import in_the_way
from bot.rules.refusal import Code, Forbidden


def barring(fight: Scene, creature: Creature, space: Space) -> Creature | None:
    """Whoever is in a space: an enemy before an ally, who could be passed."""
    enemies = fight.but(creatures=[c for c in fight.creatures if c.side != creature.side])
    return in_the_way(enemies, creature, space) or in_the_way(fight, creature, space)


def cross(mover: Mover, there: Space, passes: bool, overruled: bool) -> ActionRecord:
    """The record of the step to a space at the far end. One who `passes` will not stop there."""
    creature, fight, row = mover.creature, mover.encounter, mover.row
    mode = Mode.WALK if Mode.WALK in mover.speeds else next(iter(mover.speeds), Mode.WALK)
    kind = StepKind(mode, diagonal=False, difficult=True)
    if row.half_speed and mover.crowd.threatened(creature.footprint):
        kind = kind.doubled(Surcharge.TUMBLING)
    cost = mover.cost_tables[kind][pack(creature.turn.gait._replace(halted=False))]
    assert cost
    ticks, feet, gait, _, price = cost
    causes = tuple(Surcharge.STAIRS if c is Surcharge.DIFFICULT else c for c in price.causes)
    other = barring(fight, creature, there)
    step = PathStep(there, feet, ticks, gait, mode, price.hampered, not other, causes)
    if not overruled:
        _check_step(mover, step, other, passes)
    attacks = mover.crowd.exposure.attacks([creature.footprint, there])
    earlier = len(creature.turn.tumbled)
    checks = [
        tumble_check(fight.rules, row, fight.by_id[attack.by], earlier + n, 0, None)
        for n, attack in enumerate(attacks if row.tumbles else ())
    ]
    attacks = [attack.but(check=n if checks else None) for n, attack in enumerate(attacks)]
    return begin(fight, creature, mover.action).but(
        steps=(step,),
        unit=mover.unit,
        attacks=attacks,
        checks=checks,
        overruled=overruled,
        waivers=mover.waivers,
    )


def _check_step(mover: Mover, step: PathStep, other: Creature | None, passes: bool) -> None:
    creature, row = mover.creature, mover.row
    special = (
        row.jumps
        or row.meets_enemy
        or row.attacks_in_passing
        or row.wriggles
        or row.hauls
        or row.only_shifts
    )
    if special or row.straight or (row.smooth and step.hampered):
        raise Declined(Why.NOT_ON_STAIRS, creature.name)
    if other and not (passes and other.side == creature.side):
        raise Declined(Why.STAIRS_BLOCKED, creature.name, other.name)
    legs = allowance(creature, mover.action)
    ticks = creature.turn.share * mover.unit + step.ticks
    if legs is not None and ticks > mover.limit(legs, speed_of(creature, step.mode)):
        raise Forbidden(Code.STAIRS_TOO_FAR, creature.name, here=creature.at, feet=step.feet)
    if row.takes is Takes.MOVE and row.one_square and creature.actions - creature.turn.used < 2:
        raise Forbidden(Code.HAMPERED_CRAWL, creature.name, there=creature.at)

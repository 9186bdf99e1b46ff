"""What follows from hit points: dropping, bleeding, and the damage of a fall."""

from collections import Counter
from collections.abc import Iterator

from bot.rules.actions.wounding import damage
from bot.rules.combat.wounds import (
    in_its_new_state,
    state_of,
    unapplied_defenses,
)
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Performed, Result
from bot.rules.happenings import Fell
from bot.rules.happenings.wounds import (
    HealthChanged,
    HitByTheUnseen,
    MayNotBeDown,
)
from bot.rules.model.arms import Health
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Term
from bot.rules.model.encounter import Encounter
from bot.rules.model.traits import Condition, Trait
from bot.rules.movement.leaps import falls_in
from bot.rules.position.heights import fall_dice


def _changed(before: Encounter, after: Encounter) -> Iterator[tuple[Creature | None, Creature]]:
    def health(creature: Creature | None) -> object:
        if not creature:
            return 0, 0, 0, None
        failures = creature.death_saves.failures
        return creature.wounds, creature.nonlethal, failures, state_of(creature)

    for new in after.creatures:
        if (old := before.by_id.get(new.id)) is not new and health(old) != health(new):
            yield old, new


def update_health(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change: each creature has the condition that its hit points give it."""
    if not (changed := [in_its_new_state(old, new) for old, new in _changed(before, after)]):
        return Result(after)
    fallen = (
        c for c in changed if c.health is Health.DOWN and after.by_id[c.id].health is not c.health
    )
    doubts = [MayNotBeDown(None, c.name, why) for c in fallen if (why := unapplied_defenses(c))]
    return Result(after.with_creatures(*changed), [*notice_wounds(before, after), *doubts])


def notice_wounds(before: Encounter, after: Encounter) -> list[HealthChanged]:
    return [HealthChanged(new) for old, new in _changed(before, after) if old]


def strain_the_disabled(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    """One who was at 0 hit points as it began a standard action loses one by it."""
    record, creature = event.record, encounter.by_id[event.record.who]
    strenuous = record.row.chosen and Trait.STANDARD in record.row.traits and not record.row.waits
    hit_meanwhile = any(strike.opportunity and strike.harm for strike in record.strikes)
    if not strenuous or hit_meanwhile or state_of(creature) is not Condition.DISABLED:
        return Result(encounter)
    return _damage_if_counted(encounter, creature.id, Term(1), inputs, "the effort")


def land_hard(encounter: Encounter, event: Performed | Fell, inputs: Inputs) -> Result:
    if isinstance(event, Fell):
        rider = encounter.rider_of(event.creature)
        falls = {one.id: event.feet for one in (event.creature, rider) if one}
    else:
        falls = falls_in(encounter.board, event.record)
        falls = {who: feet for who, feet in falls.items() if not encounter.by_id[who].fly}
    result = Result(encounter)
    for who, feet in falls.items():
        if dice := fall_dice(feet):
            result = result.then(
                _damage_if_counted(result.encounter, who, Term(dice, 6), inputs, "the fall")
            )
    return result


def _damage_if_counted(
    encounter: Encounter, who: int, dice: Term, inputs: Inputs, cause: str
) -> Result:
    creature = encounter.by_id[who]
    if encounter.table_dice or not creature.max_hp or creature.dead:
        return Result(encounter)
    return damage(encounter, [who], [dice], inputs, cause)


def report_unseen_hits(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    """The table does not hear of such an attack, but does see what it does."""
    record, damage_to = event.record, Counter[int]()
    for strike in (strike for strike in record.strikes if record.is_secret(strike)):
        damage_to[strike.target] += strike.damage or 0
    hit = (HitByTheUnseen(encounter.by_id[who], points) for who, points in (+damage_to).items())
    return Result(encounter, list(hit))

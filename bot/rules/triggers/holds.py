"""Keeping the held with their holders, and ending a hold that no longer is one."""

from collections.abc import Iterator

from bot.rules.actions.holding import (
    borne_by,
    holding,
    is_bound_by_its_hold,
    released,
    with_its_hands_as_they_are,
)
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Entered, Happening, Result, TurnEnded
from bot.rules.happenings.holds import HeldAfterAll, Released, SeizureUndone, TakenAlong
from bot.rules.model.arms import Health
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import FEET
from bot.rules.model.traits import Condition
from bot.rules.position.view import sees


def update_holds(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change. It also reports each hold that has ended, and each that was taken along."""
    held = [c.id for fight in (before, after) for c in fight.creatures if c.holder]
    result = Result(after)
    for who in dict.fromkeys(held):
        now, old = result.encounter, before.by_id.get(who)
        if not (creature := now.by_id.get(who)):
            holder = old and now.holder_of(old)
            result = result.leaving(with_its_hands_as_they_are(now, holder.id) if holder else now)
            continue
        if creature.away:
            continue
        old = old or creature
        now = _kept_or_ended(before, now, old, creature) if creature.holder else now
        new, told = now.by_id[who], list[Happening]()
        if old.holder and not new.holder:
            told.append(Released(new))
        if new.footprint != old.footprint:
            told += [TakenAlong(new)] * bool(new.holder and (old.is_borne or not new.is_borne))
            told.append(Entered(who, (old.footprint, new.footprint)))
        result = result.then(Result(now, told))
    return result


def _kept_or_ended(before: Encounter, now: Encounter, old: Creature, held: Creature) -> Encounter:
    if not (holder := now.holder_of(held)) or holder.health is Health.DOWN:
        return released(now, held)
    if holder.is_borne and not held.swallowed:
        return released(now, held)
    if holder.hidden and sees(now, held):
        now = now.with_creatures(holder := holder.but(hidden=False))
    if held.is_borne:
        stood_still = before.by_id.get(holder.id, holder).footprint == holder.footprint
        resized = held.swallowed and old.size is not held.size
        left = old.is_borne and stood_still and old.footprint != held.footprint and not resized
        if left or (holder.helpless and not held.swallowed):
            return released(now, held)
        along = borne_by(held, holder)
        return with_its_hands_as_they_are(
            now if along == held else now.with_creatures(along), holder.id
        )
    if old.swallowed and Condition.GRAPPLED in held.conditions:  # It is back in the mouth.
        return holding(now, holder, held, Condition.GRAPPLED, kept=not holder.turn.done)
    both = (
        Condition.GRAPPLED in one.conditions or (one is holder and not is_bound_by_its_hold(one))
        for one in (holder, held)
    )
    near = FEET * max(held.footprint.gaps(holder.footprint)) <= max(holder.reach, FEET)
    return (
        now
        if all(both) and near and not (holder.incapacitated or held.dead)
        else released(now, held)
    )


def lose_hold(encounter: Encounter, event: TurnEnded, inputs: Inputs) -> Result:
    """A grapple takes a check in each of its holder's turns."""
    holder = encounter.by_id.get(event.who)
    victim = holder and encounter.victim_of(holder)
    if not victim or victim.hold_kept is None:
        return Result(encounter)
    if victim.hold_kept:
        return Result(encounter.with_creatures(victim.but(hold_kept=False)))
    return Result(released(encounter, victim), [Released(victim, neglected=True)])


def notice_holds(before: Encounter, after: Encounter) -> Iterator[Happening]:
    """What a revision has changed of holds, and of maneuvers that the table only felt."""

    def seizures(fight: Encounter) -> set[tuple[int, int]]:
        unseen = (s for record in fight.records if record.secret for s in record.strikes)
        return {(s.by, s.target) for s in unseen if s.maneuver and s.hits}

    for by, target in sorted(seizures(before) - seizures(after)):
        was, now = before.by_id[by], after.by_id.get(by)
        gone = sees(before, was) and not (now and sees(after, now))
        if target in after.by_id and not was.owner:
            yield SeizureUndone(after.by_id[target], was.name * gone)
    for new in after.creatures:
        if bool(before.by_id.get(new.id, new).holder) != bool(new.holder):
            yield HeldAfterAll(new) if new.holder else Released(new)

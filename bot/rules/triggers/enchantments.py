"""Keeping each creature's figures in step with its enchantments, and ending those on time."""

from bot.rules.actions.holding import borne_by
from bot.rules.actions.save import ask_save
from bot.rules.actions.summoning import is_spent, vanish
from bot.rules.combat.enchanting import enchanted
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Entered, Happening, Performed, Result, TurnBegan, TurnEnded
from bot.rules.happenings import ConditionEnded
from bot.rules.happenings.areas import AreaLaid
from bot.rules.happenings.spells import EnchantmentEnded, FloatedDown, Harmed, Resized, TooCramped
from bot.rules.model.actions import Action
from bot.rules.model.area import Demand, Trial
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import Build, Enchantment, Gift, Stat
from bot.rules.model.encounter import Encounter
from bot.rules.model.traits import Trait
from bot.rules.position.placement import nearest_free, refitted
from bot.rules.position.view import figures_open, known_to, sees
from bot.rules.turns.timers import has_expired


def update_enchantments(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change. One also ends when a condition that it gave is taken off by hand."""
    result = Result(after)
    for creature in after.here:
        old = before.by_id.get(creature.id, creature)
        if not (creature.enchantments or old.enchantments) or creature.has_vanished:
            continue
        cured = set(creature.lent).difference(creature.conditions)
        kept = [
            each
            for each in creature.enchantments
            if not has_expired(after, each) and cured.isdisjoint(each.gives)
            if not _is_broken(each, old, creature)
        ]
        if (
            creature is not old
            or len(kept) < len(creature.enchantments)
            or creature.id not in before.by_id
        ):
            result = result.then(_with_only(result.encounter, old, creature, kept))
    return result


def _is_broken(effect: Enchantment, old: Creature, new: Creature) -> bool:
    """Whether damage has ended it."""
    if new.wounds <= old.wounds and new.temp_hp >= old.temp_hp:
        return False
    affliction = new.turn.game.magic.affliction_of(effect.name)
    return bool(affliction and affliction.fragile)


def _with_only(
    encounter: Encounter, old: Creature, creature: Creature, kept: list[Enchantment]
) -> Result:
    names = {each.name for each in kept}
    ended = [each for each in old.enchantments if each.name not in names]
    if creature.summons and is_spent(creature):
        return vanish(encounter, creature)
    if old.summons and old.summons.name not in names:
        return vanish(encounter, creature.but(enchantments=old.enchantments))
    # A figure that was edited by hand meanwhile is the sheet's own from now on.
    figures = ((name, getattr(creature, name)) for name in Build.model_fields)
    edits = {name: value for name, value in figures if value != getattr(old, name)}
    plain, told = creature.unenchanted().but(**edits), list[Happening]()
    new = enchanted(plain, kept)
    if new.across != creature.across and not creature.riding:
        fitted = _with_room(encounter, creature, new.but(squeezed=None))
        if not fitted:
            told.append(TooCramped(creature))
        new = fitted or enchanted(plain, map(_without_growth, kept))
    charms = encounter.rules.game.magic.charms.values()
    falls = any(charm.lets_fall and charm.title == e.name for e in ended for charm in charms)
    aloft = new.height and not (new.clinging or new.riding or new.holder)
    if creature.fly and not new.fly and aloft and not falls:
        new = nearest_free(known_to(encounter, creature), new.but(height=0))
        told += FloatedDown(new), Entered(new.id, (creature.footprint, new.footprint))
    if new == creature and not (ended or told):
        return Result(encounter)
    told += (EnchantmentEnded(new, each.name) for each in ended if not new.dead)
    if not (new.dead or figures_open(encounter, new)):  # The table sees what ends, if not why.
        told += (ConditionEnded(new, name) for name in creature.lent if name not in new.conditions)
    if new.size is not creature.size:
        told += Resized(new), Entered(new.id, (creature.footprint, new.footprint))
    return Result(encounter.with_creatures(new), told)


def _with_room(encounter: Encounter, old: Creature, resized: Creature) -> Creature | None:
    """A stomach holds whatever is smaller than its owner."""
    if old.swallowed and (holder := encounter.holder_of(old)):
        return borne_by(resized, holder) if resized.rank < holder.rank else None
    return refitted(known_to(encounter, old), resized, old.footprint)


def _without_growth(effect: Enchantment) -> Enchantment:
    return effect.but(changes=[change for change in effect.changes if change.stat is not Stat.SIZE])


def break_invisibility(
    encounter: Encounter, event: Performed | Harmed | AreaLaid, inputs: Inputs
) -> Result:
    """An attack ends it, and so does a spell that a foe must save against or suffer."""
    just_cast = ""
    if isinstance(event, Performed):
        record = event.record
        attackers = {strike.by for strike in record.strikes}
        attackers |= (
            {record.who} if Trait.ATTACKS in record.row.traits and not record.steps else set()
        )
        casts = record.spell or record.area or record.action is Action.CAST
        if casts and encounter.rules.game.magic.casting_reveals:
            attackers, just_cast = attackers | {record.who}, record.spell
    elif isinstance(event, AreaLaid):
        area, maker = event.area, encounter.by_id.get(event.area.maker or 0)
        foes = (
            c for c in encounter.creatures if maker and c.side != maker.side and sees(encounter, c)
        )
        saving = {r.who for r in encounter.records if any(t.area == area.id for t in r.trials)}
        caught = (c for c in foes if c.id in saving or (area.save and area.catches(c.footprint)))
        attackers = {area.maker or 0} if any(caught) else set()
    else:
        attackers = {event.who}

    def lasts(effect: Enchantment) -> bool:
        return Gift.UNTIL_IT_ATTACKS not in effect.gifts or effect.name == just_cast

    shown = [
        c.but(enchantments=list(filter(lasts, c.enchantments)))
        for c in encounter.creatures
        if c.id in attackers and Gift.UNTIL_IT_ATTACKS in c.gifts
    ]
    return Result(encounter.with_creatures(*shown) if shown else encounter)


def end_with_the_round(encounter: Encounter, event: TurnBegan, inputs: Inputs) -> Result:
    creature = encounter.by_id[event.who]
    if Gift.UNTIL_ITS_TURN not in creature.gifts:
        return Result(encounter)
    kept = [each for each in creature.enchantments if Gift.UNTIL_ITS_TURN not in each.gifts]
    return Result(encounter.with_creatures(creature.but(enchantments=kept)))


def shake_off(encounter: Encounter, event: TurnBegan | TurnEnded, inputs: Inputs) -> Result:
    """The new save takes the turn or follows it, so one who makes it acts again in its next."""
    result, creature = Result(encounter), encounter.by_id[event.who]
    magic = encounter.rules.game.magic
    due = isinstance(event, TurnEnded) == magic.saves_again_at_the_end
    for effect in creature.enchantments if due and not creature.dead else ():
        if effect.ended_by:
            (roll, dc), affliction = effect.ended_by, magic.affliction_of(effect.name)
            demand = Demand(roll=roll, dc=dc, gives=affliction.worsens_to if affliction else None)
            trial = Trial(
                area=effect.name, name=effect.name, demand=demand, again=True, enchantment=effect
            )
            result = result.then(ask_save(result.encounter, creature.id, trial, inputs))
    return result

"""Casting a spell on creatures: whom it can reach, and what each then gets."""

from collections.abc import Sequence
from itertools import combinations

from bot.rules.actions.concentration import without_concentration
from bot.rules.actions.intents import Cast
from bot.rules.actions.save import ask_save
from bot.rules.actions.taking import take_act
from bot.rules.actions.wounding import Change, ChangeHp, change_hp, damage
from bot.rules.areas.charms import BLESS_FEET, Charm, Targets, missiles
from bot.rules.areas.ranges import (
    check_not_shut_off,
    check_range,
    check_same_storey,
    has_line_of_effect,
    is_shut_off,
)
from bot.rules.areas.resisting import is_immune
from bot.rules.combat.circumstances import feet_between
from bot.rules.combat.enchanting import with_enchantment
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.happenings.spells import Enchanted, Harmed, LeftToTheTable, SpellRolls, Unaffected
from bot.rules.model import enchantment
from bot.rules.model.area import Aim, Area, Demand, Trial
from bot.rules.model.arms import Save
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import Enchantment, Gift, Stat
from bot.rules.model.encounter import Encounter
from bot.rules.model.record import ActionRecord
from bot.rules.position.light import Concealment
from bot.rules.position.stairwells import feet_apart
from bot.rules.position.view import figures_open, known_to, sees
from bot.rules.position.vision import concealment_from
from bot.rules.refusal import Code, Forbidden, Refusal
from bot.rules.turns.timers import lasting
from bot.rules.words import counted


def targets_of(encounter: Encounter, intent: Cast) -> list[Creature]:
    """Those whom it will reach, by what its caster knows. It raises if one is beyond it."""
    encounter = encounter.with_focus_on(encounter.by_id[intent.act.who])
    caster, charm = encounter.by_id[intent.act.who], encounter.rules.game.magic.charms[intent.spell]
    known = known_to(encounter, caster)
    if charm.targets is Targets.ALLIES_AROUND:
        return [
            ally
            for ally in encounter.creatures
            if ally.side == caster.side and not (ally.dead or is_shut_off(caster, ally))
            if feet_between(known, caster, ally) <= BLESS_FEET
            if has_line_of_effect(encounter.board, caster.footprint, ally.footprint)
        ]
    if not all(who in encounter.by_id for who in intent.targets):
        raise Declined(Why.UNKNOWN_TARGET, caster.name)
    targets = [encounter.by_id[who] for who in intent.targets]
    if dead := next((target for target in targets if target.dead), None):
        raise Declined(Why.TARGET_DEAD, caster.name, dead.name)
    for target in targets:
        check_not_shut_off(caster, target)
        check_same_storey(encounter, caster, target)
    if (most := charm.most_targets(intent.level)) and len(targets) > most:
        grows = charm.targets not in (Targets.ONE, Targets.SEVERAL)
        at_level = f" at {encounter.rules.game.magic.level} {intent.level}" * grows
        raise Refusal(f"{charm.title} takes {counted(most, 'target')}{at_level}. Name fewer.")
    for target in () if intent.act.overruled else targets:
        aimed = Area(
            name=charm.title, aim=Aim(source=(caster if target.away else target).footprint)
        )
        check_range(known.board, caster, aimed, charm.range, intent.level, target.name)
        by_eye = target.side != caster.side and feet_between(known, caster, target) > caster.reach
        if by_eye and concealment_from(known, caster, target) is Concealment.TOTAL:
            raise Forbidden(Code.TARGET_UNSEEN, caster.name, other=target.name)
    spread = 0 if intent.act.overruled else charm.spread or 0
    for one, other in combinations(targets, 2) if spread else ():
        if (feet_apart(known, one.footprint, other.footprint) or 0) > spread:
            raise Refusal(f"{one.name} and {other.name} are over {spread} ft apart. Drop one.")
    return targets


def cast(encounter: Encounter, intent: Cast, inputs: Inputs) -> Result:
    charm = encounter.rules.game.magic.charms[intent.spell]
    if (attacker := encounter.by_id.get(intent.answers or 0)) and not attacker.actions:
        raise Refusal(f"{attacker.name} makes no attack for it to answer.")
    forced = intent.act.overruled or inputs.forced
    ids = [c.id for c in targets_of(encounter, intent.but(act=intent.act.but(overruled=forced)))]
    rounds = intent.rounds or (charm.lasts and charm.lasts.rounds(intent.level))
    effect = charm.enchantment(intent.level)
    rounds = None if Gift.UNTIL_ITS_TURN in charm.gifts and not intent.rounds else rounds
    effect = effect and lasting(encounter, effect.but(maker=intent.act.who), rounds)
    if charm.sustained:
        encounter = without_concentration(encounter, intent.act.who)
    result = take_act(encounter, intent.act, inputs, spell=charm.title)
    inputs.intent, after = intent.but(act=inputs.intent), result.encounter
    if (record := after.records[-1]).foiled:
        return result
    if charm.hostile:
        result = result.then_tell(Harmed(record.who))
    if effect:
        result = result.then(_enchant(after, record, charm, effect, ids, intent.dc, inputs))
    else:
        after = after.with_record(record.but(rolled=not after.table_dice))
        result = result.then(_wound_or_cure(after, record, intent, ids, inputs))
    if not charm.note:
        return result
    return result.then_tell(LeftToTheTable(after.by_id[record.who], charm.note))


def _under(target: Creature, charm: Charm, effect: Enchantment) -> Creature:
    if charm.climbs:
        effect = effect.but(changes=(enchantment.Change(Stat.CLIMB, min(target.speed, 200)),))
    if Gift.QUICK_DASH in effect.gifts:  # Casting it is the first of its Dashes.
        target = target.but(turn=target.turn.but(budget=target.turn.budget + 1))
    return with_enchantment(target, effect)


def _enchant(
    encounter: Encounter,
    record: ActionRecord,
    charm: Charm,
    effect: Enchantment,
    ids: Sequence[int],
    dc: int | None,
    inputs: Inputs,
) -> Result:
    side = encounter.by_id[record.who].side
    resisting = [
        w for w in ids if charm.save and (charm.hostile or encounter.by_id[w].side != side)
    ]
    willing = [encounter.by_id[who] for who in ids if who not in resisting]
    result = Result(encounter.with_creatures(*(_under(c, charm, effect) for c in willing)))
    for secret in (False, True):
        if names := [c.name for c in willing if _is_unnoticed(encounter, record, c) is secret]:
            result = result.then_tell(Enchanted(secret, effect.name, names))
    demand = Demand(roll=str(charm.save), dc=dc)
    effect = effect.but(ended_by=(demand.roll, dc)) if charm.saves_each_turn else effect
    trial = Trial(area=record.id, name=effect.name, demand=demand, enchantment=effect)
    for who in resisting:
        target = encounter.by_id[who]
        proof = any(word in immunity for word in charm.immunities for immunity in target.immune)
        if proof or is_immune(target, effect.gives):
            result = result.then_tell(Unaffected(target))
            continue
        result = result.then(ask_save(result.encounter, who, trial, inputs, record.id))
    return result


def _is_unnoticed(encounter: Encounter, casting: ActionRecord, target: Creature) -> bool:
    return not sees(encounter, target) or (casting.secret and not figures_open(encounter, target))


def _wound_or_cure(
    encounter: Encounter, casting: ActionRecord, intent: Cast, ids: Sequence[int], inputs: Inputs
) -> Result:
    """Missiles are dealt out among the targets in turn. A cure harms the undead."""
    charms, level = encounter.rules.game.magic.charms, intent.level
    charm, shield = charms[intent.spell], charms["shield"].title
    modifier = encounter.by_id[casting.who].spellcasting or 0
    result, count = Result(encounter), charm.most_targets(level) or 0
    for place, target in enumerate(encounter.by_id[who] for who in ids):
        dice = missiles(len(range(place, count, len(ids))))
        dice = charm.healing(level, modifier) if charm.cures else dice
        if harm := charm.damage:
            demand = Demand(
                roll=charm.save or "", dc=intent.dc, damage=harm.at(level), if_saved=harm.if_saved
            )
            trial = Trial(area=casting.id, name=charm.title, demand=demand)
            result = result.then(ask_save(result.encounter, target.id, trial, inputs, casting.id))
        elif not charm.cures and any(each.name == shield for each in target.enchantments):
            result = result.then_tell(Unaffected(target, charm.title))
        elif charm.cures and target.undead and not charm.cure_die:
            demand = Demand(roll=Save.WILL, dc=intent.dc, damage=dice)
            trial = Trial(area=casting.id, name=charm.title, demand=demand)
            result = result.then(ask_save(result.encounter, target.id, trial, inputs, casting.id))
        elif charm.cures and target.constitution == 0:
            result = result.then_tell(Unaffected(target))
        elif encounter.table_dice:
            result = result.then_tell(SpellRolls(target, dice))
        elif charm.cures:
            cure = ChangeHp(who=(target.id,), dice=dice, change=Change.HEALING)
            result = result.then(change_hp(result.encounter, cure, inputs))
        else:
            result = result.then(damage(result.encounter, [target.id], dice, inputs, charm.name))
    return result

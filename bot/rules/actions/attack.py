"""Attacking: which action it takes, whether the target can be got at, and each blow in turn."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.rules.actions.blows import in_place_of_a_blow, is_of_a_series, one_by_one
from bot.rules.actions.holding import holding
from bot.rules.actions.intents import Act, Attack
from bot.rules.actions.maneuvers import bar_to, coming_with, maneuver_blow, provoking_its_target
from bot.rules.actions.planning import Planned, plan
from bot.rules.actions.reprisals import battlefield, is_right_length, melee_weapon
from bot.rules.actions.taking import commit
from bot.rules.areas.ranges import (
    check_not_shut_off,
    check_same_storey,
    has_line_of_effect,
    is_shut_off,
)
from bot.rules.combat.circumstances import feet_between
from bot.rules.combat.maneuvers import maneuver_in
from bot.rules.combat.striking import Exchange
from bot.rules.combat.wounds import wounded
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.model.actions import Action, Takes
from bot.rules.model.arms import Health, Weapon
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import Gift
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.record import ActionRecord
from bot.rules.model.sheet import NEUTRAL
from bot.rules.model.strike import Blow, Maneuver, Manner, Swing
from bot.rules.model.traits import Condition
from bot.rules.model.workings import Stance
from bot.rules.movement.permits import actions_left, has_its_standard_action
from bot.rules.position.flanking import flank
from bot.rules.position.stairwells import face_to_face
from bot.rules.position.threats import reaches_space, threateners
from bot.rules.position.view import known_to
from bot.rules.refusal import Code, Forbidden
from bot.rules.turns.order import check_its_turn


class AttackPlan(NamedTuple):
    planned: Planned[Act]
    attacker: Creature
    """With its weapon in hand, in the space from which it attacks."""
    target: Creature
    blows: Sequence[Blow]
    blows_left: Sequence[Blow]
    """Those that a full attack would add."""
    ranged: bool
    charging: bool


def plan_attack(encounter: Encounter, intent: Attack) -> AttackPlan:
    """By what is known. It raises a `Refusal` for what cannot be done."""
    creature, swing = encounter.by_id[intent.who], intent.swing
    if not intent.overruled:
        check_its_turn(encounter, creature)
    first_choice = encounter.by_id.get(swing.target or 0)
    if intent.or_another and first_choice and first_choice.health is Health.DOWN:
        swing = swing.but(target=None)
    rules = encounter.rules.game.attacking
    if rules.further_blow is None and intent.after_moving and creature.turn.used:
        swing = swing.but(full=False)  # The move has left time for one blow only.
    elif rules.further_blow == 0 and (
        intent.last_of_its_turn or not (creature.owner or swing.weapon)
    ):
        swing = swing.but(full=True)  # They cost nothing, and nobody is choosing among them.
    if encounter.rider_of(creature) and not (rules.mounts_attack or intent.overruled):
        raise Forbidden(Code.CONTROLLED_MOUNT, creature.name)
    latest, rush = _latest_action(encounter, creature), _rush(encounter, creature)
    weapon = swing.weapon or _usual_weapon(creature, latest, rush, intent.after_moving)
    weapon = melee_weapon(creature) if swing.maneuver else weapon
    held = Condition.GRAPPLED in creature.conditions and rules.holds_take_effort
    one_handed = held and not intent.overruled
    if one_handed and not swing.maneuver:
        weapon = _for_one_hand(creature, weapon, named=bool(swing.weapon))
    attacker = _armed_with(creature, weapon)
    encounter = encounter.with_creatures(attacker)
    if rush and rush.pause is not None:
        attacker = attacker.moved_to(rush.spaces[rush.pause])
    known = known_to(encounter, creature).with_creatures(attacker)
    shoots = bool(weapon and weapon.ranged)
    target = _target(known, attacker, swing, shoots)
    out_of_reach = not reaches_space(known, attacker, target.footprint)
    if attacker.inner_reaches and not (swing.weapon or shoots or out_of_reach):
        to_hand = (w for w in (weapon, *attacker.weapons) if w and not w.ranged)
        weapon = next(
            (w for w in to_hand if is_right_length(known, attacker, w, target.footprint)), weapon
        )
    if swing.weapon and not (out_of_reach or shoots):
        out_of_reach = not is_right_length(known, attacker, swing.weapon, target.footprint)
    ranged = shoots or bool(swing.weapon and swing.weapon.range and out_of_reach)
    feet = feet_between(known, attacker, target)
    charged = _rode_in(encounter, creature) or (rush and rush.row.stance is Stance.CHARGING)
    if target.id == creature.holder or target.holder == creature.id:
        out_of_reach = False
    if maneuver := swing.maneuver:
        if why := bar_to(known, attacker, target, maneuver):
            raise Declined(why, attacker.name, target.name)
        action, spare = (Action.PAID_ATTACK if rush else Action.MANEUVER), list[Blow]()
        if rules.further_blow == 0:
            action, spare = in_place_of_a_blow(creature, swing, latest)
        planned = plan(encounter, Act(who=creature.id, action=action, overruled=intent.overruled))
        if out_of_reach and not intent.overruled:
            raise Forbidden(Code.BEYOND_REACH, attacker.name, other=target.name, feet=feet)
        planned = provoking_its_target(planned, target, maneuver)
        blow = maneuver_blow(attacker, target, maneuver)
        return AttackPlan(planned, attacker, target, [blow], spare, False, bool(charged))

    def gets_there(blow: Blow) -> bool:
        if intent.overruled or not blow.weapon:
            return True
        if one_handed and blow.weapon.two_handed:
            return False
        if weapon and blow.weapon.ranged != weapon.ranged:
            return False
        if ranged:
            return feet <= (rules.longest_range(blow.weapon) or feet)
        return is_right_length(known, attacker, blow.weapon, target.footprint)

    choose = _routine if rules.further_blow is None else one_by_one
    action, blows, left = choose(creature, weapon, swing, ranged, latest, rush, gets_there)
    planned = plan(encounter, Act(who=creature.id, action=action, overruled=intent.overruled))
    if rules.further_blow and planned.record.row.provokes and threateners(known, attacker):
        blows, left = blows[:1], [*blows[1:], *left]  # Each provokes, so each is an action.
    if not intent.overruled and weapon and ranged:
        _check_shot(known, attacker, target, weapon)
    if not blows or (out_of_reach and not (ranged or intent.overruled)):
        raise Forbidden(Code.BEYOND_REACH, attacker.name, other=target.name, feet=feet)
    return AttackPlan(planned, attacker, target, blows, left, ranged, bool(charged) and not ranged)


def _latest_action(fight: Situation, creature: Creature) -> ActionRecord | None:
    """In this turn, but for what may come between two attacks: a 5-foot step, or else anything."""
    records = reversed(fight.records_this_turn(creature))
    if fight.rules.game.attacking.further_blow is not None:
        ends = (r for r in records if r.row.grants_action or r.cost.trades or is_of_a_series(r))
        return next(ends, None)
    return next(
        (r for r in records if r.row.grants_action or (r.row.chosen and not r.row.sole_move)), None
    )


def _rush(fight: Situation, creature: Creature) -> ActionRecord | None:
    """The charge or the attack on the move that has paid for an attack which is still unmade."""
    for record in reversed(fight.records_this_turn(creature)):
        if record.action is Action.RIDERS_ATTACK:
            return fight.record(record.set_off_by)
        if record.row.chosen or record.row.grants_action:
            got_there = record.pause <= record.end if record.pause is not None else not record.stop
            riders = record.row.attacks_in_passing and fight.rider_of(creature)
            attacks = record.row.needs_target or record.row.attacks_in_passing
            return record if attacks and got_there and not riders else None
    return None


def has_blows_paid_for(record: ActionRecord) -> bool:
    """Whether it is a full attack that has stopped short."""
    further = record.before.game.attacking.further_blow
    paid = record.row.takes is not Takes.STANDARD if further is None else not further
    return bool(record.blows_left) and paid


def can_still_attack(fight: Situation, creature: Creature, swing: Swing | None = None) -> bool:
    """Whether its turn has an attack in it: a new one, or more of one that is under way."""
    if swing and swing.quick:
        return creature.turn.has(creature.cost_of(Action.BONUS_ATTACK).named)
    further, latest = fight.rules.game.attacking.further_blow, _latest_action(fight, creature)
    goes_on = (
        further is not None and latest and latest.blows_left and further <= actions_left(creature)
    )
    return bool(goes_on) or has_its_standard_action(creature)


def can_attack_on(fight: Situation, record: ActionRecord) -> bool:
    """Whether the blows that an attack has left over can still be made, at somebody."""
    creature = fight.by_id.get(record.who)
    if not (creature and record.blows_left and creature.actions) or creature.turn.done:
        return False
    if record.before.extended != creature.turn.extended:
        return False  # A readied blow is no start of its own turn's.
    latest, weapon = _latest_action(fight, creature), record.blows_left[0].weapon
    affordable = has_blows_paid_for(record) or (actions_left(creature) and not fight.exploring)
    enemies = enemies_to_attack(fight, creature, bool(weapon and weapon.ranged))
    return bool(latest and latest.id == record.id and affordable and enemies)


def has_an_attack_paid_for(fight: Situation, creature: Creature) -> bool:
    """Whether it, or its mount, has charged or attacked on the move, and it has yet to strike."""
    rode = _rode_in(fight, creature) and not creature.turn.standard
    return not creature.turn.done and bool(rode or _rush(fight, creature))


def _rode_in(fight: Situation, creature: Creature) -> bool:
    """Whether its mount has charged, and its own first blow is still to come."""
    return creature.turn.charged and not any(map(is_of_a_series, fight.records_this_turn(creature)))


def _usual_weapon(
    creature: Creature, latest: ActionRecord | None, rush: ActionRecord | None, closing_in: bool
) -> Weapon | None:
    if rush and rush.row.shoots:
        weapons = filter(None, (creature.weapon, *creature.weapons))
        return next((weapon for weapon in weapons if weapon.ranged), creature.weapon)
    if rush or closing_in or creature.turn.charged:
        return melee_weapon(creature)
    if latest and has_blows_paid_for(latest):
        return latest.blows_left[0].weapon
    thrown = creature.weapon and creature.weapon.ranged and not creature.only_shoots
    return (thrown and creature.in_hand and melee_weapon(creature)) or creature.weapon


def _for_one_hand(creature: Creature, weapon: Weapon | None, named: bool) -> Weapon | None:
    if not (weapon and weapon.two_handed):
        return weapon
    others = (w for w in creature.weapons if not (named or w.two_handed or w.ranged))
    if other := next(others, None):
        return other
    raise Forbidden(Code.TWO_HANDS_IN_A_GRAPPLE, creature.name, other=weapon.name)


def _armed_with(creature: Creature, weapon: Weapon | None) -> Creature:
    """The other weapons of a routine, such as claws beside a bite, need no change of hands."""
    if not (weapon and (held := creature.weapon)) or weapon not in creature.weapons:
        return creature
    together = (weapon.routine, weapon.ranged) == (held.routine, held.ranged)
    if together and (weapon.natural or weapon.reach == held.reach):
        return creature
    return creature.wielding(creature.weapons.index(weapon))


def enemies_to_attack(known: Situation, attacker: Creature, ranged: bool) -> list[Creature]:
    """Those on their feet and within reach, or at any range, with the likeliest first."""
    enemies = [
        other
        for other in known.creatures
        if other.side not in (attacker.side, NEUTRAL) and other.health is not Health.DOWN
        if ranged or other.id == attacker.holder or reaches_space(known, attacker, other.footprint)
        if not is_shut_off(attacker, other)
        if not other.away or face_to_face(known, attacker.footprint, other.footprint)
    ]

    def unlikeliness(enemy: Creature) -> tuple[bool, bool, bool, int]:
        flanked = not ranged and flank(known, attacker, enemy)
        ridden = bool(known.rider_of(enemy))
        return enemy.helpless, ridden, not flanked, feet_between(known, attacker, enemy)

    return sorted(enemies, key=unlikeliness)


def _target(known: Situation, attacker: Creature, swing: Swing, ranged: bool) -> Creature:
    if swing.target is None and swing.maneuver and (victim := known.victim_of(attacker)):
        return victim
    if swing.target is None:
        enemies = enemies_to_attack(known, attacker, ranged)
        in_line = (
            c
            for c in enemies
            if c.id == attacker.holder
            or c.away
            or has_line_of_effect(known.board, attacker.footprint, c.footprint)
        )
        if not (target := next(in_line, None)):
            raise Declined(Why.NOBODY_TO_ATTACK, attacker.name)
    elif not (target := known.by_id.get(swing.target)):
        raise Declined(Why.UNKNOWN_TARGET, attacker.name)
    if target.id == attacker.id:
        raise Declined(Why.ATTACK_ON_ITSELF, attacker.name)
    if target.dead:
        raise Declined(Why.TARGET_DEAD, attacker.name, target.name)
    check_not_shut_off(attacker, target)
    check_same_storey(known, attacker, target)
    return target


def _routine(
    creature: Creature,
    weapon: Weapon | None,
    swing: Swing,
    ranged: bool,
    latest: ActionRecord | None,
    rush: ActionRecord | None,
    gets_there: Callable[[Blow], bool],
) -> tuple[Action, Sequence[Blow], Sequence[Blow]]:
    """The action, its blows, and those that are left over."""
    if latest and latest.blows_left and not creature.turn.done:
        rest = list(filter(gets_there, latest.blows_left))
        if has_blows_paid_for(latest):
            return Action.PAID_ATTACK, rest, ()
        if swing.full:  # One may see how the first attack goes before making it a full one.
            return Action.ATTACK_ON, rest, ()
    if swing.quick:
        creature.row_of(Action.BONUS_ATTACK)  # This raises, with what the game has instead.
    blows = list(filter(gets_there, creature.turn.game.attacking.blows(creature, weapon, ranged)))
    blows = blows[:1] * (Gift.EXTRA_ATTACK in creature.gifts) + blows
    if rush:
        return Action.PAID_ATTACK, blows[:1], ()
    if swing.full:
        return Action.FULL_VOLLEY if ranged else Action.FULL_ATTACK, blows, ()
    return Action.SHOOT if ranged else Action.ATTACK, blows[:1], blows[1:]


def _check_shot(known: Situation, attacker: Creature, target: Creature, weapon: Weapon) -> None:
    name, feet = attacker.name, feet_between(known, attacker, target)
    rules = known.rules.game.attacking
    if (most := rules.longest_range(weapon)) and feet > most:
        raise Forbidden(Code.BEYOND_RANGE, name, other=target.name, feet=feet, most=most)
    buried = attacker.underground or target.underground
    clear = target.away or has_line_of_effect(known.board, attacker.footprint, target.footprint)
    if buried or not clear:
        raise Forbidden(Code.NO_LINE_OF_FIRE, name, other=target.name)
    if attacker.prone and not rules.shoots_lying_down(weapon):
        raise Forbidden(Code.SHOT_WHILE_PRONE, name)


def attack(encounter: Encounter, intent: Attack, inputs: Inputs) -> Result:
    forced = inputs.forced and bool(encounter.by_id[intent.who].actions)
    aim = plan_attack(encounter, intent.but(overruled=intent.overruled or forced))
    inputs.intent = intent.but(swing=intent.swing.but(target=intent.swing.target or aim.target.id))
    truth = aim.planned.encounter

    swing, latest = intent.swing, _latest_action(truth, aim.attacker)
    as_one = truth.rules.game.attacking.further_blow is None or swing.full
    if as_one and latest and latest.blows_left and not (swing.hit or swing.damage):
        swing = swing.but(hit=latest.adjustments[0], damage=latest.adjustments[1])

    def with_blows(record: ActionRecord) -> ActionRecord:
        return record if record.foiled else _with_blows(truth, record, aim, swing, inputs)

    record = aim.planned.record.but(overruled=intent.overruled, target=aim.target.name)
    record = record.but(last_of_its_turn=intent.last_of_its_turn)
    return commit(truth, aim.planned.known, record, inputs, with_blows)


def _with_blows(
    truth: Encounter, record: ActionRecord, aim: AttackPlan, swing: Swing, inputs: Inputs
) -> ActionRecord:
    """A full attack stops when its target drops, and keeps the rest for another."""
    attacker, target = aim.attacker, truth.by_id[aim.target.id]
    for reprisal in record.strikes:
        attacker = (
            wounded(attacker, reprisal.harm, reprisal.is_critical) if reprisal.harm else attacker
        )
        if swing.maneuver and reprisal.harm:  # The damage comes off the roll.
            swing = swing.but(hit=max(swing.hit - sum(reprisal.harm), -50))
    fight = battlefield(truth, attacker, target)
    exchange = Exchange(fight, attacker, fight.by_id[target.id], inputs, swing)
    earlier = (strike for done in truth.records_this_turn(attacker) for strike in done.strikes)
    exchange.has_sneaked = any(s.sneak_attack for s in earlier if s.by == attacker.id)
    blows, was_up = list(aim.blows), target.health is not Health.DOWN
    while blows and not (
        exchange.target.dead or (was_up and exchange.target.health is Health.DOWN)
    ):
        is_first, weapon = len(blows) == len(aim.blows), (blow := blows.pop(0)).weapon
        how = Manner(
            aim.ranged,
            touch=bool(weapon and weapon.touch),
            charging=aim.charging and is_first and not record.before.extended,
            thrown=bool(weapon and (weapon.thrown or not weapon.ranged)),
            maneuver=swing.maneuver,
        )
        strike, prompt = exchange.strike(blow, how, record.secret)
        won = {earlier.maneuver for earlier in record.strikes if earlier.hits}
        free = dict(coming_with(fight, attacker, exchange.target, weapon) if weapon else ())
        lying = exchange.target.prone
        moot = [word for word in strike.unapplied if lying and maneuver_in(word) is Maneuver.TRIP]
        named = [word for word in strike.unapplied if word not in (*free, *moot)]
        record = record.with_strike(strike.but(unapplied=named), prompt)
        for maneuver in (each for each in free.values() if strike.hits and each not in won):
            blow = maneuver_blow(attacker, target, maneuver)
            way = how._replace(maneuver=maneuver)
            extra, prompt = exchange.strike(blow, way, record.secret, free=True)
            record = record.with_strike(extra, prompt)
            if extra.hits:
                exchange.go_on_in(_tripped_or_grabbed(exchange, maneuver))
    further = (len(aim.blows) - len(blows) - 1) * (truth.rules.game.attacking.further_blow or 0)
    if further > 0:
        record = record.but(price=record.cost._replace(points=record.cost.points + further))
    if left := (*blows, *aim.blows_left):
        return record.but(blows_left=left, adjustments=(swing.hit, swing.damage))
    return record


def _tripped_or_grabbed(exchange: Exchange, maneuver: Maneuver) -> Situation:
    fight, attacker, target = exchange.fight, exchange.attacker, exchange.target
    if maneuver is Maneuver.TRIP:
        return fight.with_creatures(target.with_condition(Condition.PRONE))
    return holding(fight, attacker, target, Condition.GRAPPLED, kept=True)

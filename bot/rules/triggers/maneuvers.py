"""What a combat maneuver does, once it is known to have succeeded or failed."""

from bot.rules.actions.holding import holding, released
from bot.rules.actions.intents import Act
from bot.rules.actions.maneuvers import wrestling_weapon
from bot.rules.actions.taking import take_act
from bot.rules.actions.wounding import damage
from bot.rules.combat.wounds import roll_damage
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Performed, Result
from bot.rules.happenings.holds import SeizedByTheUnseen, TrippedItself, Unmoved
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Term
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import FEET, Square
from bot.rules.model.strike import Maneuver, Strike
from bot.rules.model.traits import Condition
from bot.rules.movement.checks import GRAPPLE
from bot.rules.position.view import figures_open, sees
from bot.rules.refusal import Refusal
from bot.rules.turns.timers import LostHold

_BACKFIRES = -10
_HOLDS = {
    Maneuver.GRAPPLE: (Condition.GRAPPLED,),
    Maneuver.PIN: (Condition.GRAPPLED, Condition.PINNED),
    Maneuver.SWALLOW: (Condition.GRAPPLED, Condition.SWALLOWED),
}


def settle_maneuvers(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    result = Result(encounter)
    for strike in (strike for strike in event.record.strikes if strike.maneuver):
        now = result.encounter
        pair = now.by_id[strike.by], now.by_id[strike.target]
        if strike.maneuver and strike.hits and event.record.secret and not pair[0].owner:
            result = result.then_tell(SeizedByTheUnseen(pair[1], strike.maneuver))
        if strike.maneuver and strike.maneuver.topples:
            result = result.then(_tripped(now, strike, *pair))
        elif strike.maneuver is Maneuver.ESCAPE:
            result = result.leaving(_escaped(now, *pair) if strike.hits else now)
        elif strike.maneuver in _HOLDS:
            result = result.leaving(_wrestled(now, strike, *pair))
        elif strike.hits:
            result = result.then(_shoved(now, strike, *pair, inputs))
    return result


def hurt_the_hauled(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    """A creature with grab deals its damage with each check that keeps its hold."""
    holder = encounter.by_id[event.record.who]
    hauls = any(check.skill == GRAPPLE for check in event.record.checks)
    victim = encounter.victim_of(holder) if hauls else None
    if not victim or encounter.table_dice or not (weapon := wrestling_weapon(holder, None)):
        return Result(encounter)
    dice = (*encounter.rules.game.attacking.at_its_size(holder, weapon).damage, *weapon.extra)
    if not figures_open(encounter, holder):  # Its dice are a secret, so only their sum is told.
        dice = tuple(Term(n, kind=kind) for kind, n in roll_damage(dice, inputs, "grab").items())
    cause = f"{holder.name}'s grip" if sees(encounter, holder) else ""
    return damage(encounter, [victim.id] * bool(dice), dice, inputs, cause, weapon.qualities)


def _margin(strike: Strike) -> int:
    """0 if it is the GM's word, and not the dice, that has decided it."""
    if (
        not strike.roll
        or strike.ac is None
        or strike.defense
        or strike.verdict is not strike.by_the_dice
    ):
        return 0
    return strike.roll.total - strike.ac


def _tripped(fight: Encounter, strike: Strike, attacker: Creature, target: Creature) -> Result:
    if not strike.hits and (strike.free or _margin(strike) > _BACKFIRES or attacker.untrippable):
        return Result(fight)
    fallen = (target if strike.hits else attacker).with_condition(Condition.PRONE)
    told = [LostHold(fallen.id), *([] if strike.hits else [TrippedItself(fallen)])]
    return Result(fight.with_creatures(fallen), told)


def _escaped(fight: Encounter, held: Creature, holder: Creature) -> Encounter:
    if held.swallowed:
        return holding(fight, holder, held, Condition.GRAPPLED, kept=not holder.turn.done)
    return released(fight, held)


def _wrestled(fight: Encounter, strike: Strike, attacker: Creature, target: Creature) -> Encounter:
    """Until the GM has judged a check to keep a hold, the hold stands."""
    assert strike.maneuver
    holds = target.holder == attacker.id
    if not strike.verdict:
        return fight.with_creatures(target.but(hold_kept=True)) if holds else fight
    if not strike.hits:
        return released(fight, target) if holds and not strike.free else fight
    if attacker.holder == target.id:  # It has turned the tables.
        fight = released(fight, attacker)
    attacker, target = fight.by_id[attacker.id], fight.by_id[target.id]
    how = _HOLDS[strike.maneuver]
    if strike.maneuver is Maneuver.GRAPPLE and holds and Condition.PINNED in target.conditions:
        how = _HOLDS[Maneuver.PIN]
    return holding(fight, attacker, target, *how, kept=not attacker.turn.extended)


def _shoved(
    fight: Encounter, strike: Strike, attacker: Creature, target: Creature, inputs: Inputs
) -> Result:
    """5 ft, and 5 more for each 5 by which the roll has beaten the CMD."""
    drags, squares = strike.maneuver is Maneuver.DRAG, 1 + max(_margin(strike), 0) // 5
    one, other = attacker.footprint, target.footprint
    dx, dy = other.heading_to(one) if drags else one.heading_to(other)
    result, dragger = Result(fight), attacker.id if drags else None
    if drags and not sees(fight, attacker):
        # The table cannot be told of the one who backs away, so that goes first, by itself.
        result, dragger = _pushed(fight, attacker, (dx, dy), squares, None, inputs), None
        x, y = result.encounter.by_id[attacker.id].at
        squares = max(abs(x - attacker.at.x), abs(y - attacker.at.y))
    return result.then(_pushed(result.encounter, target, (dx, dy), squares, dragger, inputs))


def _pushed(
    fight: Encounter,
    creature: Creature,
    way: tuple[int, int],
    squares: int,
    dragger: int | None,
    inputs: Inputs,
) -> Result:
    push = Act(
        who=creature.id,
        action=Action.PUSHED,
        target=creature.id,
        square=Square(creature.at.x + way[0] * squares, creature.at.y + way[1] * squares),
        feet=FEET * squares,
        dragger=dragger,
    )
    declared = inputs.intent
    try:
        return take_act(fight, push, inputs)
    except Refusal:
        return Result(fight, [Unmoved(creature)])
    finally:
        inputs.intent = declared

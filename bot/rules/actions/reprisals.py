"""What is rolled against a creature as it acts. One that drops gets no farther."""

from collections.abc import Mapping

from bot.rules.combat.saves import harm_from
from bot.rules.combat.striking import Exchange, dealing, has_rolled
from bot.rules.combat.wounds import wounded
from bot.rules.engine.inputs import Inputs
from bot.rules.model.area import Trial
from bot.rules.model.arms import Health, Weapon
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.grid import Space
from bot.rules.model.prompt import ROLLS, Option
from bot.rules.model.record import ActionRecord, AttackOfOpportunity
from bot.rules.model.strike import Blow, Manner, Strike
from bot.rules.model.traits import Mode
from bot.rules.position.threats import reaches_space
from bot.rules.position.view import known_to, with_the_unready


def melee_weapon(creature: Creature) -> Weapon | None:
    """The one in hand, or else the first that it has."""
    weapons = filter(None, (creature.weapon, *creature.weapons))
    return next((weapon for weapon in weapons if not weapon.ranged), None)


def is_right_length(fight: Situation, creature: Creature, weapon: Weapon, space: Space) -> bool:
    """Whether a weapon suits a distance, if its creature has weapons of several lengths."""
    if creature.inner_reaches and not weapon.reach:
        feet = weapon.feet or creature.shortest_reach
        return reaches_space(fight, creature.but(reach=feet, reach_weapon=False), space)
    if (
        weapon not in creature.weapons
        or len({w.reach for w in creature.weapons if not w.ranged}) < 2
    ):
        return True
    return reaches_space(fight, creature.but(reach_weapon=weapon.reach, close_weapon=False), space)


def battlefield(truth: Encounter, attacker: Creature, target: Creature) -> Situation:
    """What an attack is added up on: true figures, and no creature that a modifier would betray."""
    known = known_to(truth, attacker)
    present = (truth.by_id[creature.id] for creature in known.creatures)
    return with_the_unready(known.with_creatures(*present, attacker, target), attacker)


def with_reprisals(truth: Encounter, record: ActionRecord, inputs: Inputs) -> ActionRecord:
    """The record with each attack of opportunity that is to be rolled, in the order of the move."""
    rolled = [attack for attack in record.attacks if _is_rolled(record, attack, inputs)]
    dealt = [attack for attack in record.attacks if inputs.notes and awaits_damage(record, attack)]
    dangers: list[tuple[int, int, AttackOfOpportunity | Trial]] = [
        *((trial.step, 0, trial) for trial in record.trials if trial.damage and trial.step),
        *((attack.steps[0], 1, attack) for attack in record.attacks if attack in rolled + dealt),
    ]
    mover = truth.by_id[record.who]
    rider = truth.rider_of(mover) if dangers else None
    for *_, danger in sorted(dangers, key=lambda danger: danger[:2]):
        if isinstance(danger, Trial):
            if danger in record.trials_met:
                mover = wounded(mover, harm_from(mover, danger, record.answer_to(danger)))
        elif rider and record.stands(danger) and record.answer_to(danger) is Option.ROLL_AT_RIDER:
            record, rider = _struck(truth, record, danger, rider, inputs)
            if rider.health is Health.DOWN:
                return _dropped(record, danger)
        elif record.stands(danger) and danger in rolled:
            record, mover = _struck(truth, record, danger, mover, inputs)
        elif record.stands(danger):
            record, mover = _struck_at_the_table(record, danger, mover, inputs)
            if rider and rider.health is not Health.DOWN:
                record, rider = _struck_at_the_table(record, danger, rider, inputs)
                if rider.health is Health.DOWN:
                    return _dropped(record, danger)
        if mover.health is Health.DOWN:
            return _dropped(record, danger)
    return record


def _is_rolled(record: ActionRecord, attack: AttackOfOpportunity, inputs: Inputs) -> bool:
    """A roll stands if the attack is then said to have been made, or to stop the mover."""
    answer = record.answer_to(attack)
    kept = answer in (Option.ATTACK_MADE, Option.STOPPED) and not attack.readied
    return answer in ROLLS or (kept and has_rolled(inputs, attack.by, record.who))


def _struck(
    truth: Encounter,
    record: ActionRecord,
    attack: AttackOfOpportunity,
    mover: Creature,
    inputs: Inputs,
) -> tuple[ActionRecord, Creature]:
    attacker, step = truth.by_id[attack.by], attack.steps[0]
    if not (weapon := melee_weapon(attacker)):
        return record, mover
    if record.steps:
        climbing = record.steps[step].mode is Mode.CLIMB and bool(record.spaces[step].above)
        mover = mover.moved_to(record.spaces[step], climbing)
        mover = mover.but(turn=mover.turn.but(action=record.action))
    at_hand = (
        w
        for w in (weapon, *attacker.weapons)
        if not w.ranged and (w.feet or w.routine == weapon.routine)
    )
    weapon = next(
        (w for w in at_hand if is_right_length(truth, attacker, w, mover.footprint)), weapon
    )
    exchange = Exchange(battlefield(truth, attacker, mover), attacker, mover, inputs)
    how = Manner(touch=weapon.touch, on_a_mover=bool(record.steps) and not attack.shot)
    blow = Blow(weapon, next(iter(weapon.bonuses), None))
    strike, prompt = exchange.strike(blow, how, record.is_secret(attack))
    return record.with_strike(strike.but(opportunity=attack.prompt), prompt), exchange.target


def awaits_damage(record: ActionRecord, attack: AttackOfOpportunity) -> bool:
    """Whether the table has made an attack with its own dice, and has given no damage for it."""
    made = record.answer_to(attack) in (Option.ATTACK_MADE, Option.STOPPED) and not attack.readied
    return made and all(strike.opportunity != attack.prompt for strike in record.strikes)


def damage_notes(
    attack: AttackOfOpportunity, target: int, points: Mapping[str, int]
) -> dict[str, int]:
    """The table's points of each kind, as notes for the declaration that provoked an attack."""
    return {_note_key(attack, target) + kind: n for kind, n in points.items()}


def _note_key(attack: AttackOfOpportunity, target: int) -> str:
    return f"{attack.by} deals {target} "


def _struck_at_the_table(
    record: ActionRecord, attack: AttackOfOpportunity, target: Creature, inputs: Inputs
) -> tuple[ActionRecord, Creature]:
    """Nothing changes unless the table has given this attack's damage to this creature."""
    key = _note_key(attack, target.id)
    points = {k.removeprefix(key): n for k, n in inputs.notes.items() if k.startswith(key)}
    if not (points and awaits_damage(record, attack)):
        return record, target
    strike = Strike(by=attack.by, name=attack.name, target=target.id, victim=target.name)
    strike = strike.but(opportunity=attack.prompt, verdict=Option.HIT)
    strike, target = dealing(strike, target, points)
    return record.with_strike(strike, None), target


def _dropped(record: ActionRecord, cause: AttackOfOpportunity | Trial) -> ActionRecord:
    """Those who had yet to strike at that step keep their attacks for another time."""
    if isinstance(cause, Trial):
        return record.but(trials=[t.but(drops=True) if t == cause else t for t in record.trials])
    struck = {strike.opportunity for strike in record.strikes}

    def as_it_ends(attack: AttackOfOpportunity) -> AttackOfOpportunity:
        unmade = record.answer_to(attack) in (None, *ROLLS) and attack.prompt not in struck
        too_late = unmade and attack.steps[0] == cause.steps[0]
        return attack.but(drops=attack == cause, void=too_late)

    return record.but(attacks=[as_it_ends(attack) for attack in record.attacks])

"""Which blows an attack makes, in a game where they are taken one by one, and not all or none."""

from collections.abc import Callable, Sequence

from bot.rules.actions.reprisals import melee_weapon
from bot.rules.model.actions import Action
from bot.rules.model.arms import Weapon
from bot.rules.model.creature import Creature
from bot.rules.model.record import ActionRecord
from bot.rules.model.strike import Blow, Swing
from bot.rules.movement.permits import actions_left


def is_of_a_series(record: ActionRecord) -> bool:
    """Whether it is an attack on which more can follow. A bonus attack stands apart."""
    return (record.row.attacks or record.row.shoots) and not record.row.apart


def _left_by(creature: Creature, latest: ActionRecord | None) -> Sequence[Blow]:
    return latest.blows_left if latest and creature.turn.begun and not creature.turn.done else ()


def _with(weapon: Weapon | None, blow: Blow) -> Blow:
    """A blow with another weapon, and with any penalty that it has for coming late."""
    if not (blow.free_choice and weapon and weapon.bonuses):
        return blow._replace(weapon=weapon, bonus=None) if blow.free_choice else blow
    usual = blow.weapon.bonuses[0] if blow.weapon and blow.weapon.bonuses else None
    penalty = 0 if usual is None or blow.bonus is None else blow.bonus - usual
    return blow._replace(weapon=weapon, bonus=weapon.bonuses[0] + penalty)


def _led_by(weapon: Weapon | None, left: Sequence[Blow]) -> list[Blow]:
    """Those that are left, with one by a weapon first. None are, if none can be by that."""
    blows = [_with(weapon, blow) for blow in left]
    first = next((n for n, blow in enumerate(blows) if blow.weapon == weapon), None)
    return [] if first is None else [blows.pop(first), *blows]


def one_by_one(
    creature: Creature,
    weapon: Weapon | None,
    swing: Swing,
    ranged: bool,
    latest: ActionRecord | None,
    rush: ActionRecord | None,
    gets_there: Callable[[Blow], bool],
) -> tuple[Action, Sequence[Blow], Sequence[Blow]]:
    """The action, its blows, and those that are left over."""
    game = creature.turn.game
    rules, blows = game.attacking, _led_by(weapon, _left_by(creature, latest))
    shoots = ranged and rules.shot_provokes(weapon)
    if swing.quick:
        return (
            Action.BONUS_ATTACK,
            list(filter(gets_there, rules.blows(creature, weapon, ranged)[:1])),
            (),
        )
    if blows:
        action = (
            Action.FURTHER_SHOT if shoots and game.has(Action.FURTHER_SHOT) else Action.ATTACK_ON
        )
    else:
        action = Action.PAID_ATTACK if rush else Action.SHOOT if shoots else Action.ATTACK
        blows = rules.blows(creature, weapon, ranged)
    most = len(blows) if swing.full else 1
    if rules.further_blow:
        spare = actions_left(creature) - creature.cost_of(action).points
        most = min(most, 1 + max(spare, 0) // rules.further_blow)
    made = [n for n, blow in enumerate(blows) if gets_there(blow)][:most]
    return action, [blows[n] for n in made], [b for n, b in enumerate(blows) if n not in made]


def in_place_of_a_blow(
    creature: Creature, swing: Swing, latest: ActionRecord | None
) -> tuple[Action, list[Blow]]:
    """The action of a maneuver that is one of its attacks, and the blows that it leaves."""
    if swing.quick:
        return Action.BONUS_ATTACK, []
    left = list(_left_by(creature, latest))
    if free := next((blow for blow in left if blow.free_choice), None):
        left.remove(free)
        return Action.ATTACK_ON, left
    blows = creature.turn.game.attacking.blows(creature, melee_weapon(creature), False)
    return Action.MANEUVER, blows[1:] if blows[0].free_choice else []

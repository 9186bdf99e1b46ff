"""Whether a creature's conditions and its turn so far allow an action, and how far it may go."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import takewhile

from bot.rules.games.purse import Legs
from bot.rules.model.actions import Action, ActionRow, Cost, Goes, Takes
from bot.rules.model.creature import Creature
from bot.rules.model.grid import FEET
from bot.rules.model.record import ActionRecord
from bot.rules.model.scene import Scene
from bot.rules.model.speed import burden, heavy_limit, leg_speeds, load_of, run_multiple, speed_of
from bot.rules.model.traits import Condition, Load, Mode, Trait
from bot.rules.movement.terrain import natural_mode
from bot.rules.position.occupancy import Fit, fit_of
from bot.rules.refusal import Code, Forbidden


def _barred_by(creature: Creature, action: Action) -> Condition | None:
    """The first of its conditions that rules an action out."""
    row = creature.row_of(action)
    for condition, effect in creature.effects.items():
        short = effect.actions is not None and _too_short(creature, row, effect.actions)
        if effect.actions == 0 or short or row.traits & effect.forbids:
            return condition
    return None


def _too_short(creature: Creature, row: ActionRow, points: int) -> bool:
    """Whether an action needs a whole turn, and one of so many points is only part of one."""
    needs_it_all = row.takes is Takes.BOTH and not row.when_staggered
    return needs_it_all and 0 < points < creature.turn.game.purse.points


def check_conditions(scene: Scene, creature: Creature, action: Action) -> None:
    """Raise if a condition, its armor or its load rules the action out."""
    name, row = creature.name, creature.row_of(action)
    if condition := _barred_by(creature, action):
        effect = creature.effects[condition]
        if Trait.MOVES in row.traits & effect.forbids:
            code = Code.CANNOT_MOVE
        else:
            code = Code.CANNOT_ACT if effect.actions == 0 else Code.ACTION_BARRED
        instead = Action.MOVE if row.moves and Trait.MOVES not in effect.forbids else None
        raise Forbidden(
            code, name, here=creature.at, action=action, condition=condition, instead=instead
        )
    if creature.prone and row.leaves_prone:
        raise Forbidden(Code.PRONE_ALREADY, name)
    must_rise = not row.needs_prone or (row.tumbles and scene.rules.tumble_prone == "refused")
    if creature.prone and row.moves and must_rise:
        raise Forbidden(Code.PRONE, name, here=creature.at)
    if not creature.prone and row.needs_prone:
        raise Forbidden(Code.NOT_PRONE, name)
    if row.leaves_prone and creature.height:
        raise Forbidden(Code.PRONE_ALOFT, name, feet=creature.height)
    if Trait.ATTACKS in row.traits and fit_of(scene, creature) is Fit.WRIGGLING:
        raise Forbidden(Code.WRIGGLING, name)
    if row.tumbles and scene.rules.tumble_slowed == "refused" and (cause := burden(creature)):
        raise Forbidden(Code.TUMBLE_SLOWED, name, burden=cause)
    if row.moves and scene.rules.game.moving.overloads and load_of(creature) is Load.OVERLOADED:
        limit = heavy_limit(creature, creature.strength) if creature.strength else None
        if limit is not None and (creature.carried or 0) > 2 * limit:
            raise Forbidden(Code.PINNED_BY_LOAD, name)
        if not row.when_overloaded:
            raise Forbidden(Code.OVERLOADED, name)


def cannot_run(creature: Creature) -> str | None:
    """The condition or load that rules a run out, if any."""
    if not creature.turn.game.has(Action.RUN):
        return None
    if condition := _barred_by(creature, Action.RUN):
        return condition
    return Load.OVERLOADED if load_of(creature) is Load.OVERLOADED else None


def check_mode(creature: Creature, action: Action, mode: Mode) -> None:
    """Raise if it cannot move in this mode from where it is."""
    name = creature.name
    if mode in (Mode.FLY, Mode.BURROW) and not speed_of(creature, mode):
        raise Forbidden(Code.LACKS_MODE, name, mode=mode)
    if creature.height and mode not in (Mode.FLY, Mode.CLIMB):
        raise Forbidden(Code.ALOFT, name, here=creature.at, feet=creature.height)
    speeds = [speed_of(creature, way) for way in (mode, Mode.WALK, Mode.SWIM, Mode.CLIMB)]
    if not any(speeds):
        raise Forbidden(Code.NO_SPEED, name)
    if creature.row_of(action).sidesteps and max(speeds) <= FEET:
        raise Forbidden(Code.TOO_SLOW_TO_STEP, name)


def actions_left(creature: Creature) -> int:
    """The points that it has neither spent nor promised to a leg that is under way."""
    return max(0, creature.actions - creature.turn.used)


def has_its_standard_action(creature: Creature) -> bool:
    """Whether it can still pay for an attack."""
    cost = creature.cost_of(Action.ATTACK)
    return (
        not creature.incapacitated
        and actions_left(creature) >= cost.points
        and creature.turn.has(cost.named)
    )


def has_an_action_left(creature: Creature) -> bool:
    return bool(actions_left(creature)) or has_its_standard_action(creature)


def check_turn(creature: Creature, action: Action, done: Sequence[ActionRecord] = ()) -> None:
    """Raise if what it has done this turn rules the action out. The records only add to why."""
    name, turn, row = creature.name, creature.turn, creature.row_of(action)
    if row.any_time:
        return
    if turn.done and turn.flat_footed and creature.initiative is None:
        raise Forbidden(Code.NO_COUNT, name)
    if turn.done:
        raise Forbidden(Code.BEFORE_FIRST_TURN if turn.flat_footed else Code.TURN_ENDED, name)
    if row.moves and turn.stepped:
        since = takewhile(lambda record: not record.row.sole_move, reversed(done))
        between = (record.action for record in since if record.row.takes is not Takes.NOTHING)
        raise Forbidden(Code.MOVE_AFTER_STEP, name, action=next(between, None))
    if row.moves and turn.gait.halted:
        raise Forbidden(Code.MOVEMENT_ENDED, name, here=creature.at)
    if row.sidesteps and turn.gait.owes:
        raise Forbidden(Code.STEP_AFTER_STEP_UP, name)
    if row.sole_move and turn.action:
        instead = Action.MOVE if moves_left(creature) else None
        raise Forbidden(Code.STEP_AFTER_MOVE, name, instead=instead)
    if row.takes is Takes.BOTH:
        _check_whole_turn(creature, action)
    cost, purse = creature.cost_of(action), turn.game.purse
    spent = partial(Forbidden, who=name, in_an_extra_turn=turn.extended)
    if not turn.has(cost.named):
        raise spent(Code.STANDARD_SPENT, other=purse.name_of(cost.named))
    if _can_pay(creature, action):
        return
    if purse.legs is Legs.OPEN:
        raise spent(Code.NO_MOVEMENT_LEFT, action=action, feet=feet_left(creature))
    if not purse.named:
        points = 1 if row.shifts else cost.points + cost.per_leg
        raise spent(Code.TOO_FEW_POINTS, feet=points, most=actions_left(creature))
    raise spent(Code.NO_ACTION_LEFT, here=creature.at)


def _check_whole_turn(creature: Creature, action: Action) -> None:
    turn, row = creature.turn, creature.row_of(action)
    if _too_short(creature, row, creature.actions):
        raise Forbidden(Code.TURN_TOO_SHORT, creature.name, action=action)
    in_first_leg = turn.share and turn.used == turn.game.purse.leg
    carries_on = row.carries_on and in_first_leg and turn.movement and turn.movement.plain
    begun = turn.begun if row.moves else turn.used  # A 5-foot step goes with a full-round action.
    if begun and not carries_on:
        raise Forbidden(Code.TURN_BEGUN, creature.name, action=action)


def _main_mode(creature: Creature) -> Mode:
    return Mode.WALK if creature.speed else Mode.FLY


def price_of(creature: Creature, action: Action) -> Cost:
    """What it uses up of movement is whole feet of its speed now. A leg may be of a faster one."""
    cost, mode = creature.cost_of(action), _main_mode(creature)
    if cost.legs and (leg := leg_speeds(creature).get(mode)):
        return cost._replace(legs=Fraction(math.floor(cost.legs * speed_of(creature, mode)), leg))
    return cost


def _can_pay(creature: Creature, action: Action) -> bool:
    row = creature.row_of(action)
    if row.takes is Takes.FEET:
        return moves_left(creature, action) > 0 or (row.shifts and actions_left(creature) > 0)
    if legs := price_of(creature, action).legs:
        return legs <= _legs_left(creature, _main_mode(creature))
    least = 1 if row.takes is Takes.BOTH else creature.turn.game.purse.cost_of(row).points
    return actions_left(creature) >= least


def _legs_affordable(creature: Creature, action: Action, keeping: int = 0) -> int:
    """How many legs it can pay for, counting those under way, and still keep some points."""
    turn, purse = creature.turn, creature.turn.game.purse
    cost = purse.cost_of(creature.row_of(action))
    points = creature.actions - turn.moves - turn.others - cost.points - keeping
    return max(0, points // (cost.per_leg or purse.leg))


def moves_left(creature: Creature, action: Action = Action.MOVE) -> Fraction:
    """How much more it can move this turn, in legs."""
    turn = creature.turn
    if turn.stepped or turn.gait.halted:
        return Fraction(0)
    return max(Fraction(0), _legs_affordable(creature, action) - turn.share)


def _legs_left(creature: Creature, mode: Mode) -> Fraction:
    """At one of its speeds, where those share the distance."""
    if creature.turn.gait.halted or not (leg := leg_speeds(creature).get(mode)):
        return Fraction(0)
    legs = _legs_affordable(creature, Action.MOVE) * Fraction(speed_of(creature, mode), leg)
    return max(Fraction(0), legs - creature.turn.share)


def feet_left(creature: Creature, mode: Mode = Mode.WALK) -> int:
    """How far it can go on for what it has spent already, in whole squares."""
    is_open = creature.turn.game.purse.legs is Legs.OPEN
    legs = _legs_left(creature, mode) if is_open else moves_left(creature) % 1
    return math.floor(legs * leg_speeds(creature).get(mode, 0) / FEET) * FEET


def allowance(creature: Creature, action: Action, keeping: int = 0) -> int | Fraction | None:
    """How many legs the movement under way may come to by an action. None if it is one square.

    `keeping` is the points that a move which is paid for by its feet must leave unspent.
    """
    row = creature.row_of(action)
    if row.goes is Goes.ONE_SQUARE:
        return None
    if row.goes is Goes.QUARTER_SPEED:
        speed = speed_of(creature) or FEET
        return Fraction(max(FEET, speed // (4 * FEET) * FEET), speed)
    if row.goes is Goes.RUNNING_SPEED:
        return run_multiple(creature)
    legs = _legs_affordable(creature, action, keeping)
    if row.goes is Goes.ITS_SPEED:
        return min(legs, 1) if row.takes is Takes.FEET else 1
    return legs


def can_be_tripped(scene: Scene, creature: Creature, mode: Mode | None = None) -> bool:
    """Whether an attack can trip a creature that moves in `mode`, or else as it is moving now."""
    flies = (mode or natural_mode(scene, creature)) is Mode.FLY
    immune = creature.untrippable or creature.swarm
    return not immune and not (flies and scene.rules.flier_tripped == "never")

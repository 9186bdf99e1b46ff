"""What an action costs of its creature's turn, at the prices of that turn's game."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from bot.rules.games.purse import Legs
from bot.rules.model.actions import Takes
from bot.rules.model.prompt import FAILING, Option
from bot.rules.model.traits import Mode
from bot.rules.model.turn import Turn, pass_key, unpack

if TYPE_CHECKING:
    from bot.rules.model.record import ActionRecord, PathStep


def takes_the_standard(record: "ActionRecord") -> bool:
    """Whether a record leaves too little for an attack that the creature could have made."""
    before, cost = record.before, record.before.game.purse.standard_cost
    if before.budget - before.used < cost.points or not before.has(cost.named):
        return False
    after = turn_after(record)
    lost = record.row.takes is Takes.FEET and not after.has(cost.named)
    return lost or after.budget - after.used < cost.points


def turn_after(record: "ActionRecord") -> Turn:
    """The creature's turn as a record leaves it. A cut record pays for what stands of it."""
    turn, row = record.before, record.row
    if row.aside:
        return turn
    if row.grants_action:
        return _with_one_action(turn, record.capacity)
    if not row.chosen and row.takes is Takes.NOTHING:
        return turn.but(stepped_up=True) if row.steps_up else turn
    if not row.moves:
        return _pay_on_the_spot(record)
    rolled = any(check.total is not None for check in record.made_checks)
    if row.takes in (Takes.FEET, Takes.NOTHING) and _never_left(record) and not rolled:
        return turn
    return _note_movement(_pay_for_movement(record), record)


def _with_one_action(turn: Turn, budget: int) -> Turn:
    """A turn with no points is one in which nothing can be done, so it has one that is spent."""
    purse, filler = turn.game.purse, max(0, 1 - budget)
    others = [name for name in purse.named if name != purse.standard_cost.named]
    turn = turn.close_leg().but(spent=others, extended=True, readied=True)
    return turn.but(budget=budget + filler, others=turn.others + filler)


def _never_left(record: "ActionRecord") -> bool:
    """Whether something unseen was in the way of its very first step."""
    stop = record.stop
    return bool(stop and not stop.step and stop.cause.is_surprise and not stop.cause.on_arrival)


def _pay_on_the_spot(record: "ActionRecord") -> Turn:
    turn, row, purse = record.before, record.row, record.before.game.purse
    turn = turn if purse.legs is Legs.OPEN else turn.close_leg()
    cost = record.cost
    if row.renews in turn.spent:
        turn = turn.but(spent=[name for name in turn.spent if name != row.renews])
    points = record.capacity if row.takes is Takes.BOTH else cost.points
    return turn.spend(*purse.named if row.takes is Takes.BOTH else [cost.named]).but(
        others=min(turn.others + points, turn.budget - turn.moves),
        share=turn.share + cost.legs,
        disengaged=turn.disengaged or row.disengages,
        stance=row.stance or turn.stance,
        lone_blow=_leaves_a_lone_blow(record),
    )


def _leaves_a_lone_blow(record: "ActionRecord") -> bool:
    turn, row = record.before, record.row
    if row.apart or not (row.attacks or row.shoots) or turn.game.attacking.further_blow != 0:
        return turn.lone_blow and not record.cost.trades
    blows = sum(strike.by == record.who and not strike.free for strike in record.strikes)
    return blows == 1 and record.cost.named == turn.game.purse.standard_cost.named


def _pay_for_movement(record: "ActionRecord") -> Turn:
    """Only an overruled move can ask for more than the turn has, and it pays all that there is."""
    row, purse = record.row, record.before.game.purse
    cost = record.cost
    turn = record.before.spend(cost.named)
    if row.takes is Takes.BOTH:
        points = record.capacity
    elif row.takes is Takes.NOTHING:
        return _leave_leg_open(turn, turn.share)
    elif row.takes is not Takes.FEET:
        hampered = (
            row.needs_prone and row.one_square and any(step.hampered for step in record.steps)
        )
        points = turn.open_points + cost.points * (2 if hampered else 1)
    elif purse.legs is Legs.OPEN:
        turn = turn.but(others=turn.others + cost.points)
        return _leave_leg_open(turn, _legs_after(record, record.taken))
    elif _keeps_its_leg(record):
        turn = turn.but(moves=turn.moves + _shifts_made(record))
        return _leave_leg_open(turn, _legs_after(record, record.taken))
    else:
        points = cost.points + cost.per_leg * _legs_lost(record) + _shifts_made(record)
    most = max(record.capacity - turn.others, turn.moves + turn.open_points)
    return turn.but(moves=min(turn.moves + points, most), share=Fraction(0))


def _shifts_made(record: "ActionRecord") -> int:
    return sum(step.shift for step in record.taken)


def _legs_after(record: "ActionRecord", steps: Sequence["PathStep"]) -> Fraction:
    return record.before.share + Fraction(sum(step.ticks for step in steps), record.unit)


def _keeps_its_leg(record: "ActionRecord") -> bool:
    """Whether the next move can carry on with what this one has left of its leg."""
    if record.row.cost:
        return False
    if record.stop:
        return record.stop.cause.is_surprise
    return record.before.game.purse.legs is not Legs.SEPARATE


def _legs_lost(record: "ActionRecord") -> int:
    """The legs that a move has begun. One that is stopped in trying a step has begun that step."""
    stop = record.stop
    legs = _legs_after(record, record.steps[: stop.step] if stop else record.steps)
    trying = stop and not stop.cause.on_arrival and stop.step not in record.shifts
    return math.floor(legs) + 1 if trying else math.ceil(legs)


def _leave_leg_open(turn: Turn, legs: Fraction) -> Turn:
    most = (turn.budget - turn.moves - turn.others) // turn.game.purse.leg
    return turn.but(share=min(legs, Fraction(most)))


def _note_movement(turn: Turn, record: "ActionRecord") -> Turn:
    """The turn with all that later moves in it need to know of this one."""
    rolled = [check for check in record.made_checks if check.total is not None]
    tumbled = (c.against for c in rolled if record.row.tumbles and c.against is not None)
    passed = (pass_key(c.skill, c.for_action) for c in rolled if c.once_a_round and c.passed)
    attacks = record.standing_attacks
    gait = unpack(record.taken[-1].gait)._replace(crossed=False) if record.end else turn.gait
    slipped = any(t.demand.slippery and record.answer_to(t) in FAILING for t in record.trials_met)
    answers = {record.answer_to(attack) for attack in attacks if not attack.readied}
    # Where a leg lasts all turn, one who is stopped would otherwise just walk on.
    stopped = Option.STOPPED in answers and turn.game.purse.legs is Legs.OPEN
    if slipped or stopped or Option.STAND_STILL in answers:
        gait = gait._replace(halted=True)
    keeps_stance = record.row.only_shifts and turn.movement and turn.movement.stance
    return turn.but(
        feet=turn.feet + record.feet,
        flown=turn.flown + sum(step.feet for step in record.taken if step.mode is Mode.FLY),
        gait=gait,
        action=turn.action if keeps_stance else record.action,
        disengaged=turn.disengaged or record.row.disengages,
        provoked=tuple(dict.fromkeys((*turn.provoked, *(attack.by for attack in attacks)))),
        passed=(*turn.passed, *passed),
        tried=tuple(dict.fromkeys((*turn.tried, *(check.skill for check in rolled)))),
        tumbled=tuple(dict.fromkeys((*turn.tumbled, *tumbled))),
    )

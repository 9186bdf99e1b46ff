"""What an action costs of its creature's turn."""

import math
from fractions import Fraction
from typing import TYPE_CHECKING

from bot.rules.model.actions import Takes
from bot.rules.model.prompt import Option
from bot.rules.model.traits import Mode
from bot.rules.model.turn import Turn, pass_key, unpack

if TYPE_CHECKING:
    from bot.rules.model.record import ActionRecord, PathStep


def takes_the_standard(record: "ActionRecord") -> bool:
    """Whether movement uses up a standard action that the creature still had."""
    before = record.before
    return before.used < before.budget <= turn_after(record).used and not before.standard


def _never_left(record: "ActionRecord") -> bool:
    stop = record.stop
    return bool(stop and not stop.step and stop.cause.is_surprise and not stop.cause.on_arrival)


def _stuck(record: "ActionRecord") -> bool:
    stop = record.stop
    return bool(stop and stop.cause.on_arrival and not stop.cause.is_surprise)


def turn_after(record: "ActionRecord") -> Turn:
    """The creature's turn as a record leaves it."""
    turn, row = record.before, record.row
    if row.aside:
        return turn
    if row.grants_action:
        return turn.closed().but(budget=record.capacity, standard=False, extended=True)
    if not row.chosen and row.takes is Takes.NOTHING:
        return turn.but(stepped_up=True) if row.steps_up else turn
    if not row.moves:
        turn = turn.closed()
        spent = {Takes.NOTHING: 0, Takes.BOTH: record.capacity}.get(row.takes, 1)
        standard = turn.standard or row.takes in (Takes.STANDARD, Takes.BOTH)
        return turn.but(
            others=min(turn.others + spent, turn.budget - turn.moves), standard=standard
        )
    made = [check for check in record.made_checks if check.total is not None]
    by_the_foot = row.takes in (Takes.FEET, Takes.NOTHING)
    if by_the_foot and _never_left(record) and not made:
        return turn  # It never left its space.
    tumbled = [check.against for check in made if row.tumbles and check.against is not None]
    passed = [
        pass_key(check.skill, check.for_action)
        for check in made
        if check.once_a_round and check.passed
    ]
    gait = unpack(record.taken[-1].gait)._replace(crossed=False) if record.end else turn.gait
    if any(record.answer_to(each) is Option.STAND_STILL for each in record.standing_attacks):
        gait = gait._replace(halted=True)
    return _paid(record).but(
        feet=turn.feet + record.feet,
        flown=turn.flown + sum(each.feet for each in record.taken if each.mode is Mode.FLY),
        gait=gait,
        action=record.action,
        provoked=tuple(dict.fromkeys((*turn.provoked, *(a.by for a in record.standing_attacks)))),
        passed=(*turn.passed, *passed),
        tried=tuple(dict.fromkeys((*turn.tried, *(check.skill for check in made)))),
        tumbled=tuple(dict.fromkeys((*turn.tumbled, *tumbled))),
    )


def _paid(record: "ActionRecord") -> Turn:
    """The turn with its actions spent. Only an overruled move can ask for more than it has."""
    turn, takes = record.before, record.row.takes
    share = turn.share

    def shared(steps: tuple["PathStep", ...]) -> Fraction:
        return turn.share + Fraction(sum(step.ticks for step in steps), record.unit)

    if takes is Takes.BOTH:
        spent = record.capacity
    elif takes is Takes.MOVE:
        spent = math.ceil(share) + 1 + any(step.hampered for step in record.steps)
    elif takes is Takes.FEET and record.stop and _stuck(record):
        spent = math.ceil(shared(record.steps[: record.stop.step]))
    elif takes is Takes.FEET and record.stop and not record.stop.cause.is_surprise:
        spent = math.floor(shared(record.steps[: record.stop.step])) + 1
    else:
        share = shared(record.taken) if takes is Takes.FEET else share
        return turn.but(share=min(share, Fraction(turn.budget - turn.moves - turn.others)))
    most = max(record.capacity - turn.others, turn.moves + math.ceil(share))
    return turn.but(moves=min(turn.moves + spent, most), share=Fraction(0))

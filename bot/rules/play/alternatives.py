"""The other ways to make a move that really exist: each has been ruled on before it is offered."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum, auto

from bot.rules.actions.intents import Move
from bot.rules.actions.planning import Planned
from bot.rules.model.actions import ACTIONS, Action
from bot.rules.model.encounter import Encounter
from bot.rules.model.record import ActionRecord
from bot.rules.model.traits import Mode
from bot.rules.movement.checks import chance
from bot.rules.movement.passing_attacks import feats_of
from bot.rules.movement.run_and_charge import straight_line
from bot.rules.play.taking_back import loose_step
from bot.rules.refusal import Forbidden, Reason, Refusal


class Variation(Enum):
    """An alternative that is not just another action or mode."""

    SAFER_ROUTE = auto()
    STRAIGHT_THERE = auto()
    STOP_SHORT = auto()
    GO_ROUND = auto()
    ONE_MOVE = auto()


Alternatives = dict[Variation | Action | Mode, Planned[Move]]
Planner = Callable[[Move], Planned[Move]]

_INSTEAD = {
    Reason.TOO_FAR: (Action.RUN, Action.DASH, Action.MINIMUM),
    Reason.ENEMY: (Action.TUMBLE, Action.OVERRUN),
    Reason.NO_ROUTE: (Action.TUMBLE, Action.OVERRUN),
    Reason.CONDITION: (Action.CRAWL, Action.MINIMUM),
    Reason.TOO_NARROW: (Action.WRIGGLE,),
}
"""The actions that may get round each kind of refusal."""
_OTHER_MODES = (Reason.TOO_FAR, Reason.NO_ROUTE, Reason.BLOCKED)
_SAFER: dict[Variation | Action, Action] = {
    Variation.SAFER_ROUTE: Action.MOVE,
    Action.DOUBLE: Action.DOUBLE,
    Action.WITHDRAW: Action.WITHDRAW,
    Action.DISENGAGE: Action.DISENGAGE,
}
_IN_PASSING = (Action.SPRING_ATTACK, Action.FLYBY, Action.RIDE_BY)
_HARDEST = 30
"""The highest DC of a jump that is offered to a creature with no bonus on file."""
_TUMBLES = [action for action, row in ACTIONS.items() if row.tumbles]


def _tried(planner: Planner, move: Move) -> Iterator[Planned[Move]]:
    with suppress(Refusal):
        yield planner(move.but(rolls=()))


def _as(move: Move, action: Action) -> Move:
    return move.but(named=True).asking(action=action)


def _danger(record: ActionRecord) -> tuple[int, int, bool]:
    certain = sum(attack.check is None for attack in record.attacks)
    return certain, len(record.attacks), bool(record.checks)


def _stop_after(planner: Planner, whole: Planned[Move], steps: int) -> Alternatives:
    exact = whole.exact().but(overruled=False)
    part = exact.asking(route=exact.request.route[:steps], shifts=None)
    found = next(_tried(planner, part), None) if steps else None
    return {Variation.STOP_SHORT: found} if found else {}


def _one_move_of(planner: Planner, whole: Planned[Move]) -> Alternatives:
    """As much of a route as keeps the standard action."""
    record = whole.record
    if not record.row.plain or not record.takes_the_standard:
        return {}
    for steps in range(len(record.steps) - 1, 0, -1):
        part = record.but(steps=record.steps[:steps], checks=(), attacks=())
        if record.steps[steps - 1].can_stop and not part.takes_the_standard:
            return _stop_after(planner, whole, steps)
    return {}


def safer(planner: Planner, first: Planned[Move]) -> Alternatives:
    """What a preview offers beside Confirm."""
    record, move, found = first.record, first.intent.rerouted(), Alternatives()
    row = record.row
    if first.risky and not (row.meets_enemy or row.needs_target or row.attacks_in_passing):
        best = _danger(record)
        offered = first.known.rules.game.listed(moves=True).values()
        for name, action in (pair for pair in _SAFER.items() if pair[1] in offered):
            for other in _tried(planner, _as(move, action)) if any(best) else ():
                if _danger(other.record) < best:
                    best, found[name] = _danger(other.record), other
        fewest = None
        for action in _TUMBLES if record.attacks and not row.tumbles else ():
            for other in _tried(planner, _as(move, action)):
                if fewest is None or other.record.turn_after().used < fewest:
                    fewest, found[action] = other.record.turn_after().used, other
    if first.roundabout:
        line = straight_line(record.start.square, end := record.spaces[-1].square) or [end]
        for each in _tried(planner, move.asking(squares=tuple(line), literal=True, target=None)):
            found[Variation.STRAIGHT_THERE] = each
    unasked = first.creature.row_of(move.request.action).plain
    if record.shifts and record.takes_the_standard and unasked:  # It may rather keep its attack.
        for each in _tried(planner, _as(move, Action.MOVE).asking(insists=True)):
            found |= {} if each.record.takes_the_standard else {Action.MOVE: each}
    if row.plain and record.takes_the_standard and not record.shifts:
        found |= _jump(planner, move, record.turn_after().used)
    return found | _in_passing(planner, first) | _one_move_of(planner, first)


def _jump(planner: Planner, move: Move, actions: float = math.inf) -> Alternatives:
    """A jump that takes fewer actions than these, unless no roll could make it."""
    for each in _tried(planner, _as(move, Action.JUMP)):
        odds = [chance(check, each.creature) for check in each.record.checks]
        hopeless = 0 in odds or any(
            (c.dc or 0) > _HARDEST for c in each.record.checks if None in odds
        )
        if each.record.turn_after().used < actions and not hopeless:
            return {Action.JUMP: each}
    return {}


def _in_passing(planner: Planner, first: Planned[Move]) -> Alternatives:
    """For a move up to an enemy, the attack in passing that the creature's feats allow."""
    move, feats, found = first.intent, feats_of(first.known, first.creature), Alternatives()
    row = first.record.row
    for action in _IN_PASSING if move.request.target and (row.plain or row.needs_target) else ():
        if ACTIONS[action].feat in feats:
            for each in _tried(planner, _as(move.rerouted(), action).asking(squares=())):
                found[action] = each
    return found


def instead(planner: Planner, encounter: Encounter, move: Move, refusal: Forbidden) -> Alternatives:
    """What would work in place of a forbidden move."""
    creature, asked, found = encounter.by_id[move.who], move.request, Alternatives()
    if refusal.reason is Reason.SPENT and (step := loose_step(encounter, creature)):
        via = [step.spaces[-1].square] if len(asked.squares) > 1 or asked.literal else []
        for each in _tried(planner, move.but(merges=True).asking(squares=(*via, *asked.squares))):
            found[Variation.ONE_MOVE] = each
    if refusal.gets_to:
        for whole in _tried(planner, move.but(overruled=True)):
            squares = [space.square for space in whole.record.spaces]
            if refusal.gets_to in squares:
                found |= _stop_after(planner, whole, squares.index(refusal.gets_to))
    tries: dict[Variation | Action | Mode, Move] = {
        action: _as(move, action) for action in _INSTEAD.get(refusal.reason, ())
    }
    plain = creature.turn.row_of(asked.action).plain
    if not plain:
        tries[Action.MOVE] = _as(move, Action.MOVE)
    elif asked.literal or len(asked.squares) > 1:
        tries[Variation.GO_ROUND] = move.asking(squares=asked.squares[-1:], literal=False)
    if not asked.mode and refusal.reason in _OTHER_MODES:
        modes = (mode for mode in (Mode.FLY, Mode.BURROW) if getattr(creature, mode))
        tries |= {mode: move.asking(mode=mode) for mode in modes}
    if plain and refusal.reason in _OTHER_MODES:
        found |= _jump(planner, move)
    for name, other in tries.items():
        for each in _tried(planner, other):
            found[name] = each
    return found

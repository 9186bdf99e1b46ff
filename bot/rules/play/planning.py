"""Looking ahead: a move that takes a step in, the squares in range, and the moves of a group."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

from bot.rules.actions import planning
from bot.rules.actions.intents import Move
from bot.rules.actions.planning import A, Planned
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import COMPASS, Space, Square
from bot.rules.movement.legality import illegal_steps
from bot.rules.movement.range import Reach, Sought, within_range
from bot.rules.movement.request import Request
from bot.rules.movement.router import rule_on
from bot.rules.movement.step import Mover
from bot.rules.movement.terrain import enters_hazard
from bot.rules.movement.work import Work
from bot.rules.play.taking_back import without_loose_step
from bot.rules.position.view import View, known_to, sees, view
from bot.rules.position.vision import darkened
from bot.rules.refusal import Forbidden, Reason, Refusal
from bot.rules.turns.order import as_on_its_turn


class _NoDice:
    """For a state that is only looked at. Whatever is rolled for it is thrown away."""

    def roll(self, sides: int) -> int:
        return (sides + 1) // 2

    def new_id(self) -> str:
        return "supposed"


def plan(
    encounter: Encounter,
    intent: A,
    ahead: bool = False,
    onlooker: int | None = None,
    work: Work | None = None,
) -> Planned[A]:
    """`planning.plan`, which for a move that `merges` starts from before the creature's step."""
    if not (isinstance(intent, Move) and intent.merges):
        return planning.plan(encounter, intent, ahead, onlooker, work)
    (earlier, _), step = without_loose_step(encounter, encounter.by_id[intent.who], _NoDice())
    return replace(planning.plan(earlier, cast(A, intent), ahead, onlooker, work), replaces=step)


def barriers(planned: Planned[Move]) -> Iterator[Forbidden]:
    """What an overruled route goes through, secrets included."""
    mover = Mover(planned.encounter, planned.creature, planned.record.action, planned.ruling.mode)
    return illegal_steps(mover, planned.record.spaces[1:])


def reachable(
    encounter: Encounter,
    creature: Creature,
    onlooker: int | None = None,
    public: bool = False,
    work: Work | None = None,
    sought: Sought | None = None,
) -> dict[Square, Reach]:
    """Where a move with no action named would take a creature, in this turn or else its next."""
    creature = as_on_its_turn(encounter, creature)
    known = (
        view(encounter, None if public else onlooker)
        if public or onlooker
        else known_to(encounter, creature)
    )
    known, steps, work = darkened(known.with_creatures(creature), creature), {}, work or Work()
    for square in () if creature.turn.action else _around(known, creature):
        with suppress(Refusal):
            step = Request(action=Action.STEP, squares=(square,))
            record = rule_on(known, creature, step, work=work).record
            hazard = enters_hazard(known.board, record.spaces)
            safe = not (record.attacks or record.checks or hazard)
            steps[square] = Reach(record.spaces[-1], record.feet, False, safe, step=True)
    try:
        return within_range(known, creature, work, sought) | steps
    except Forbidden:
        if steps:  # Its actions are spent, and a 5-foot step takes none.
            return steps
        raise


def _around(known: View, creature: Creature) -> list[Square]:
    squares = (Square(creature.at.x + dx, creature.at.y + dy) for dx, dy in COMPASS.values())
    return [square for square in squares if known.board.holds(Space(*square))]


@dataclass(frozen=True)
class Stuck:
    """A move of a group that cannot be made."""

    intent: Move
    refusal: Refusal


def plan_group(
    encounter: Encounter,
    intents: Sequence[Move],
    ahead: bool,
    onlooker: int | None = None,
    work: Work | None = None,
) -> Iterator[Planned[Move] | Stuck]:
    """Rule on each move as if those before it had been made.

    A mover whose square is taken waits for the others, one of whom may leave it.
    """
    waiting, patience, work = list(intents), len(intents), work or Work()
    while waiting:
        intent = waiting.pop(0)
        try:
            planned = plan(encounter, intent, ahead, onlooker, work)
        except Refusal as refusal:
            patience -= 1
            request = intent.request
            taken = isinstance(refusal, Forbidden) and refusal.reason is Reason.OCCUPIED
            if taken and patience > 0 and not (request.target or request.passes or request.goes_on):
                waiting.append(intent)
            else:
                yield Stuck(intent, refusal)
            continue
        yield planned
        if patience := len(waiting):
            encounter = _knowing_no_more(planned.encounter, planned.suppose(planned.encounter))


def _knowing_no_more(before: Encounter, supposed: Encounter) -> Encounter:
    """Who stands at the other end of some stairs is seen by going there, and not by planning to."""
    unseen = (c for c in before.creatures if before.stairs and not sees(before, c))
    spotted = [c for old in unseen if sees(supposed, c := supposed.by_id[old.id])]
    hidden = (creature.but(hidden=True) for creature in spotted if creature.away)
    return supposed.with_creatures(*hidden) if spotted else supposed

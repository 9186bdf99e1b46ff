"""Step Up: following a foe's 5-foot step. It is a step like any other, and meets what one meets."""

from contextlib import suppress

from bot.rules.actions.fall import open_fall
from bot.rules.actions.intents import Move
from bot.rules.actions.planning import preview
from bot.rules.actions.taking import commit
from bot.rules.actions.wayfinding import apart
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Performed, Result
from bot.rules.happenings import MayReact
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import COMPASS
from bot.rules.model.prompt import Option, Question
from bot.rules.model.record import ActionRecord
from bot.rules.model.traits import Condition, Feat
from bot.rules.model.turn import Turn
from bot.rules.movement.request import Request
from bot.rules.position.view import View, figures_open, known_to, sees
from bot.rules.refusal import Refusal


def offer_step_up(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    result, step = Result(encounter), event.record
    if not step.row.sole_move or step.secret or not step.end or step.takes_stairs:
        return result
    for holder in (creature for creature in encounter.here if creature.has(Feat.STEP_UP)):
        now = result.encounter
        if not ((plan := _step_after(now, holder, step)) and (record := now.record(step.id))):
            continue
        prompt = inputs.ask(
            str(holder.id),
            Question.STEP_UP,
            (Option.NO_REACTION, Option.STEP_UP),
            answerer=holder.id,
            last_round=now.round + 1,
            secret=not (sees(now, holder) and figures_open(now, holder)),
        )
        result = result.leaving(now := now.with_record(record.with_prompt(prompt)))
        if prompt.answer is Option.STEP_UP:
            known, follow = plan
            result = result.then(commit(now, known, follow.but(set_off_by=prompt.id), inputs))
        elif prompt.secret and not prompt.answer:
            result = result.then_tell(MayReact(holder.id, record, holder))
    return result


def _step_after(
    encounter: Encounter, holder: Creature, step: ActionRecord
) -> tuple[View, ActionRecord] | None:
    """What a holder of the feat knows, and its step, if it can follow."""
    foe, own, end = encounter.by_id[step.who], holder.footprint, step.spaces[step.end]
    unready = holder.turn.stepped_up or Condition.FLAT_FOOTED in holder.effects or holder.riding
    left = own.is_adjacent(step.start) and not own.is_adjacent(end)
    if unready or foe.side == holder.side or not left or open_fall(encounter, holder):
        return None
    known = known_to(encounter, holder).with_creatures(
        holder.but(turn=Turn.fresh(holder.turn.game))
    )
    spaces = (own._replace(x=own.x + dx, y=own.y + dy) for dx, dy in COMPASS.values())
    near = (space for space in spaces if known.board.holds(space) and space.is_adjacent(end))
    for space in sorted(near, key=lambda space: apart(space.square, end.square)):
        with suppress(Refusal):
            request = Request(action=Action.STEP, squares=(space.square,), literal=True)
            record = preview(known, Move(who=holder.id, request=request, named=True)).record
            return known, record.but(action=Action.STEP_UP, before=holder.turn, target=step.name)
    return None

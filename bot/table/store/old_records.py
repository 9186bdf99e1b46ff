"""A ledger for a state that was stored with none, so that its open prompts can still be answered.

Up to snapshot 3, each record had a list of changes instead. Those are reverted, and the records are
then declared again. What else had changed meanwhile was never recorded, and is one last edit.
"""

from collections.abc import Sequence
from itertools import count
from typing import Any
from zlib import crc32

from pydantic import TypeAdapter

from bot.rules.actions.by_hand import AskToVoid, Edit, Stay
from bot.rules.actions.repeating import Repeat
from bot.rules.engine.inputs import Dice
from bot.rules.engine.patches import difference
from bot.rules.engine.resolving import TIMELESS, declaration_of
from bot.rules.model.actions import Action
from bot.rules.model.area import Area
from bot.rules.model.board import EdgeKind
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Edge, Space
from bot.rules.model.ledger import Declaration
from bot.rules.model.prompt import Option, Question
from bot.rules.model.record import ActionRecord
from bot.rules.model.turn import Turn
from bot.rules.play import amend
from bot.rules.play.features import ENGINE
from bot.rules.refusal import Refusal
from bot.table.store.upgrades import Changes, Json

_SPACE = TypeAdapter(Space)


class _NoDice:
    """Nothing is rolled for what has happened already. The ids are the same at every reading."""

    def __init__(self) -> None:
        self._numbers = count()

    def roll(self, sides: int) -> int:
        return (sides + 1) // 2

    def new_id(self) -> str:
        return f"{crc32(b'%d' % next(self._numbers)):08x}"


def with_ledger(present: Encounter, changes: Changes) -> Encounter:
    """The same fight, with the ledger that its records and their `changes`, by id, come to."""
    records = [r for r in present.records if _is_declared(present, r, changes)]
    state, dice, cause = _before(present, records, changes), _NoDice(), ""
    questions = []
    for record in records:
        if record.row.ends_turn:
            state = _ended_again(state, record, changes[record.id], dice)
            continue
        state = _put(state, changes[record.id], "before", "", dice)
        entry = _entry_for(state, present, record, dice)
        try:
            state = ENGINE.repeat(state, entry, dice).encounter
        except Refusal:
            state = ENGINE.repeat(state, entry.but(kept_by=cause or entry.id), dice).encounter
        state = _put(state, changes[record.id], "after", entry.id, dice)
        if asked := record.open_prompt(Question.CUT):
            question = declaration_of(AskToVoid(record=record.id, about=()), dice)
            questions.append(question.but(kept_by=(cause := entry.id), ids={"cut ": asked.id}))
    for question in questions:
        state = ENGINE.repeat(state, question, dice).encounter
    return present.but(ledger=amend(state, present, dice).encounter.ledger)


def _is_declared(present: Encounter, record: ActionRecord, changes: Changes) -> bool:
    """The others are made again by triggers, or are too old to be taken back."""
    if record.row.ends_turn:
        clocks = (change["after"] for change in changes[record.id] if change["kind"] == "clock")
        is_latest = record.before.number == present.by_id[record.who].turn.number
        return is_latest and all(stamp == present.stamp for *_, stamp in clocks)
    return not (record.action is Action.FALL or _is_triggered(present, record))


def _is_triggered(present: Encounter, record: ActionRecord) -> bool:
    if record.trials and (first := present.record(record.set_off_by)):
        return any(trial.area == record.trials[0].area for trial in first.trials)
    return record.row.steps_up or record.action is Action.RIDERS_ATTACK


def _before(present: Encounter, records: Sequence[ActionRecord], changes: Changes) -> Encounter:
    state = present
    for record in reversed(present.records):
        if record in records or _is_triggered(present, record):
            for change in reversed(changes[record.id]):
                state = _with(state, change, change["before"])
            creature = state.by_id[record.who]
            if record.before.number == creature.turn.number and not record.row.ends_turn:
                progress = {name: getattr(creature.turn, name) for name in Turn.PROGRESS}
                state = state.with_creatures(creature.but(turn=record.before.but(**progress)))
            state = state.without_record(record)
    return state


def _ended_again(
    state: Encounter, record: ActionRecord, changes: Sequence[Json], dice: Dice
) -> Encounter:
    after = state.with_record(record)
    for change in changes:
        after = _with(after, change, change["after"])
    entry = declaration_of(Edit(patch=difference(state, after, TIMELESS)), dice).but(
        ids={"done": record.id}, undo=difference(after, state, TIMELESS)
    )
    return after.but(ledger=(*state.ledger, entry))


def _entry_for(
    state: Encounter, present: Encounter, record: ActionRecord, dice: Dice
) -> Declaration:
    """With the ids and the answers of all that its triggers will make again."""
    ids, answers, prompts = dict[str, str](), dict[str, Option](), []
    again = {f"step_up {p.answerer}": p for p in record.prompts if p.question is Question.STEP_UP}
    causes = {record.id, *(prompt.id for prompt in record.prompts)}
    for later in present.records:
        if later.set_off_by in causes and _is_triggered(present, later):
            key = f"{later.who} against {later.trials[0].area}" if later.trials else ""
            other = f"action {later.who}" if later.row.steps_up else "rider's attack"
            ids[key or other] = later.id
            again |= {f"save {key}": prompt for prompt in later.prompts if key}
    for key, prompt in again.items():
        ids[key] = prompt.id
        answers |= {key: prompt.answer} if prompt.answer else {}
    for prompt in record.prompts:
        if prompt.id not in ids.values() and prompt is not record.open_prompt(Question.CUT):
            prompts.append(prompt)
    conditions = state.by_id[record.who].conditions
    intent = Repeat(record=record.but(prompts=prompts), conditions=conditions)
    return declaration_of(intent, dice).but(ids=ids, answers=answers)


def _put(state: Encounter, changes: Sequence[Json], side: str, cause: str, dice: Dice) -> Encounter:
    """With a record's movers where its changes have them, if anything has put them elsewhere."""
    there = state
    for change in (change for change in changes if change["kind"] == "moved"):
        there = _with(there, change, change[side])
    displaced = [c for c in there.creatures if c.footprint != state.by_id[c.id].footprint]
    if not displaced:
        return state
    return ENGINE.declare(state, Stay.of(displaced), dice, cause).encounter


def _with(fight: Encounter, change: Json, value: Any) -> Encounter:
    """The fight with one value of a change."""
    match change["kind"]:
        case "edge":
            return fight.but(board=fight.board.with_edges({Edge(*change["edge"]): EdgeKind(value)}))
        case "area":
            return fight.with_area(change["area"], value and Area.model_validate(value))
        case "clock":
            round_, acting, stamp = value
            acting = [who for who in acting if who in fight.by_id]
            return fight.but(round=round_, acting=acting, stamp=stamp)
    creature = fight.by_id.get(change["who"])
    return fight.with_creatures(_creature_with(creature, change, value)) if creature else fight


def _creature_with(creature: Creature, change: Json, value: Any) -> Creature:
    match change["kind"]:
        case "moved":
            space, clinging, riding = (*value, None)[:3]
            creature = creature.but(riding=riding)
            space = _SPACE.validate_python(space)
            if space.tall != creature.across:  # It has changed its size since.
                space = space._replace(w=creature.across, h=creature.across)
            return creature.moved_to(space, bool(clinging))
        case "condition":
            return creature.with_condition(change["condition"], value is not None, value)
        case "hold":
            others = [area for area in creature.held_by if area != change["area"]]
            return creature.but(held_by=[*others, change["area"]] if value else others)
        case "done":
            return creature.but(turn=creature.turn.but(done=value))
        case "count":
            return creature.but(initiative=value)
    return creature.but(**{change["kind"]: value})

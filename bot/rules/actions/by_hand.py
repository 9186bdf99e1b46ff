"""Changes that obey no rule: a GM's edits, and a GM's choice to leave things as they are."""

from collections.abc import Iterable
from typing import Any

from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs, Intent
from bot.rules.engine.patches import difference, patched
from bot.rules.engine.resolving import TIMELESS
from bot.rules.engine.results import Result
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, last_round_of
from bot.rules.model.prompt import Option, Question
from bot.rules.model.record import ActionRecord

_LEFT_TO_THE_ENGINE = TIMELESS | {"records", "acting", "paused", "put_aside"}
_PLACE = ("at", "away", "height", "floor", "underground", "clinging", "squeezed", "riding")


class Edit(Intent):
    patch: str

    @classmethod
    def between(cls, before: Encounter, after: Encounter) -> "Edit":
        return cls(patch=difference(before, after, _LEFT_TO_THE_ENGINE))


def edit(encounter: Encounter, intent: Edit, inputs: Inputs) -> Result:
    """A creature that leaves takes its records along, as does the part of a map that is cut off."""
    after = patched(encounter, intent.patch)
    for gone in (c for c in encounter.creatures if c.id not in after.by_id):
        after = after.without(gone)
    for creature in after.creatures if inputs.again else ():
        old = encounter.by_id.get(creature.id, creature)
        if creature.away and creature.at != old.at:  # It was put on a square of this storey.
            after = after.with_creatures(creature := creature.but(away=0))
        # What was edited may be only the timer of a condition that a revision has taken away.
        conditions = tuple(sorted({*creature.conditions, *creature.timers}))
        if creature is not encounter.by_id.get(creature.id) and conditions != creature.conditions:
            after = after.with_creatures(creature.but(conditions=conditions))
    if after.board is not encounter.board or len(after.storeys) < len(encounter.storeys):
        on_the_map = [record for record in after.records if _is_on_the_map(after, record)]
        after = after.but(board=after.board, records=on_the_map)
    return Result(after)


def _is_on_the_map(fight: Encounter, record: ActionRecord) -> bool:
    places = ((record.storey + space.away, space) for space in record.spaces)
    return all(
        fight.board.holds(space) if storey == fight.storey else storey in fight.storeys_by_id
        for storey, space in places
    )


class Stay(Intent):
    """Some creatures are put where a revision would not have them."""

    places: dict[int, dict[str, Any]]

    @classmethod
    def of(cls, creatures: Iterable[Creature]) -> "Stay":
        return cls(places={c.id: c.model_dump(mode="json", include={*_PLACE}) for c in creatures})


def stay(encounter: Encounter, intent: Stay, inputs: Inputs) -> Result:
    present = (creature for creature in encounter.creatures if creature.id in intent.places)
    return Result(encounter.with_creatures(*(c.but(**intent.places[c.id]) for c in present)))


class AskToVoid(Intent):
    """The GM is asked whether the later moves are void that a revision has left no room for."""

    record: str
    about: tuple[int, ...]


def ask_to_void(encounter: Encounter, intent: AskToVoid, inputs: Inputs) -> Result:
    if not (record := encounter.record(intent.record)):
        raise Declined(Why.RECORD_GONE)
    options = Option.PUT_BACK, Option.NEAREST, Option.LEAVE
    prompt = inputs.ask(
        "", Question.CUT, options, about=intent.about, last_round=last_round_of(encounter)
    )
    return Result(encounter.with_record(record.with_prompt(prompt)))

"""Revising the past: go back to before a declaration, edit the list, and resolve it again.

A late answer, a changed answer and taking back are all this. No feature says how it is undone.
"""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.rules.engine.inputs import Dice
from bot.rules.engine.patches import EMPTY, patched, paths_in
from bot.rules.engine.resolving import Engine, checksum
from bot.rules.engine.results import Result
from bot.rules.model.encounter import Encounter
from bot.rules.model.ledger import Declaration
from bot.rules.refusal import Refusal


def index_of(encounter: Encounter, thing: str) -> int | None:
    """The place in the ledger of what made a record or a prompt, unless that has been settled."""
    return next((n for n, entry in enumerate(encounter.ledger) if entry.made(thing)), None)


def rewind(encounter: Encounter, index: int) -> Encounter:
    """The encounter as it was before the declaration at a place in its ledger."""
    kept, focus = encounter.ledger[:index], encounter.storey
    for entry in reversed(encounter.ledger[index:]):
        encounter = undone(encounter, entry)
    return Result(encounter.but(ledger=kept)).on(focus).encounter


def undone(encounter: Encounter, entry: Declaration) -> Encounter:
    """The state before a declaration, in that one's focus, from the state after it."""
    return encounter if entry.void else patched(encounter.on(entry.storey), entry.undo)


def moved_by(entry: Declaration) -> set[int]:
    """The creatures whose squares a declaration changed."""
    return changed_by(entry, "at", "height", "away")


def changed_by(entry: Declaration, *fields: str) -> set[int]:
    """The creatures in which a declaration changed any of these fields."""
    paths = (path for path in paths_in(entry.undo) if path[0] == "creatures")
    return {int(path[1]) for path in paths if path[-1] in fields}


def passed_the_turn(entry: Declaration) -> bool:
    return any(path[0] == "stamp" for path in paths_in(entry.undo))


class Replayed(NamedTuple):
    result: Result
    """With the happenings that the declarations did not have before."""
    void: list[Declaration]
    """Those that are no longer possible as they were made, and were until now."""


def replay(
    engine: Engine,
    present: Encounter,
    start: Encounter,
    entries: Sequence[Declaration],
    dice: Dice,
    keeper: Callable[[Declaration], str],
    gives_up: Callable[[Declaration], bool] = lambda entry: False,
    barred: Container[str] = (),
) -> Replayed:
    """Resolve declarations again, in order, from a state that was rewound from the `present`.

    For one that is refused, `keeper` gives its `kept_by`, or nothing to let it be void. The
    replay ends early at a void one for which it `gives_up`. Those whose ids are `barred` are void,
    and one that is kept while it is void stays so.
    """
    result, void = Result(start), list[Declaration]()
    tried = partial(_tried, engine, present, (*entries, *present.ledger[len(start.ledger) :]))
    for entry in entries:
        is_barred = entry.id in barred or bool(entry.void and entry.kept_by)
        redone = None if is_barred else tried(result.encounter, entry, dice)
        if not (redone or is_barred or entry.void or entry.kept_by) and (by := keeper(entry)):
            redone = tried(result.encounter, entry.but(kept_by=by), dice)
        if redone:
            result = result.then(redone)
            continue
        lapsed = entry.but(void=True, undo=EMPTY, told=(), kept_by=entry.kept_by * entry.void)
        ledger = (*result.encounter.ledger, lapsed)
        result = result.leaving(result.encounter.but(ledger=ledger))
        if not entry.void:
            void.append(entry)
            if gives_up(entry):
                break
    told = Counter(each for entry in present.ledger[len(start.ledger) :] for each in entry.told)
    news = []
    for happening in result.happenings:
        told[key := checksum(happening)] -= 1
        news += [happening] if told[key] < 0 else []
    return Replayed(Result(result.encounter, news), void)


def _has_its_footing(state: Encounter, revised: Sequence[Declaration], entry: Declaration) -> bool:
    """Whether the action that it was to follow has gone as planned."""
    if first := state.record(entry.rests_on):
        return not first.stop or bool(entry.kept_by)
    # A record that no revision has touched is missing only because it has been forgotten.
    return not (entry.void or any(entry.rests_on in other.ids.values() for other in revised))


def _tried(
    engine: Engine,
    present: Encounter,
    revised: Sequence[Declaration],
    state: Encounter,
    entry: Declaration,
    dice: Dice,
) -> Result | None:
    if entry.rests_on and not _has_its_footing(state, revised, entry):
        return None
    with suppress(Refusal):
        return engine.repeat(state, entry, dice, revised)
    # It may have gone by ground that was seen in a move that is now cut. That stays seen.
    if (wiser := engine.remember(present, state)) is not state:
        with suppress(Refusal):
            return engine.repeat(wiser, entry, dice, revised)
    return None

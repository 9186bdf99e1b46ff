"""The one way in: an intent is carried out, its triggers run, and only then is it recorded."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, fields
from enum import Enum
from typing import Any
from zlib import crc32

from bot.rules.engine.inputs import Dice, Inputs, Intent
from bot.rules.engine.patches import EMPTY, difference
from bot.rules.engine.results import Event, Happening, Result
from bot.rules.model.encounter import Encounter
from bot.rules.model.ledger import Declaration
from bot.rules.refusal import Refusal

Handler = Callable[[Encounter, Any, Inputs], Result]
"""Carries one kind of intent out, or raises a `Refusal`."""
Trigger = Callable[[Encounter, Any, Inputs], Result]
"""Does what follows from one kind of event."""
Watcher = Callable[[Encounter, Encounter, Inputs], Result]
"""Keeps something true of the state. It is given the state as it last left it, and as it is now.
With nothing to do, it returns the second."""

TIMELESS = frozenset(
    {"ledger", "gms", "last_moved", "name", "ended", "next_id", "kept_dice", "shown"}
)
"""The fields of an encounter that are no part of the fight, and so are never rolled back."""
_NO_OCCASION = nullcontext()


@dataclass(frozen=True)
class Engine:
    """A set of features, and how a declaration goes through them."""

    handlers: Mapping[type[Intent], Handler]
    triggers: Mapping[type[Happening], Sequence[Trigger]]
    watchers: Sequence[Watcher]
    reach_turn: Callable[[Encounter, int, int, Inputs], Result]
    """Opens a creature's turn of some round, for a declaration that was made in that turn."""
    remember: Callable[[Encounter, Encounter], Encounter]
    """The second state, with what the players have found out in the first."""
    restart: type[Intent] | None = None
    """The intent that counts rounds from the start again."""

    def declare(
        self,
        encounter: Encounter,
        intent: Intent,
        dice: Dice,
        kept_by: str = "",
        handler: Handler | None = None,
    ) -> Result:
        """Resolve an intent now, and add it to the ledger unless it changes nothing.

        A `handler` stands in for the usual one this once, and must give the same result.
        """
        focus, encounter = encounter.storey, _where_it_is_declared(encounter, intent)
        turns = ((who, encounter.by_id[who].turn) for who in intent.actors)
        open_turns = () if encounter.exploring else [(w, t.round) for w, t in turns if not t.done]
        inputs = Inputs(dice, intent)
        inputs.kept_dice, inputs.standing = encounter.kept_dice, self._this_fight(encounter, intent)
        result = self._resolve(encounter, Result(encounter), inputs, handler)
        if encounter.kept_dice and result.encounter.stamp != encounter.stamp:
            result = result.leaving(result.encounter.but(kept_dice={}))
        entry = declaration_of(inputs.intent, dice).but(turns=open_turns, kept_by=kept_by)
        return _recorded(encounter, result, entry, inputs).on(focus)

    def repeat(
        self,
        encounter: Encounter,
        entry: Declaration,
        dice: Dice,
        revised: Sequence[Declaration] = (),
    ) -> Result:
        """Resolve an earlier declaration on this state. It is one of the `revised`."""
        inputs, focus = Inputs(dice, self.intent_of(entry), entry), encounter.storey
        inputs.standing, inputs.revised = self._this_fight(encounter, inputs.intent), revised
        inputs.kept_dice = encounter.kept_dice
        if not all(who in encounter.by_id for who in inputs.intent.subjects):
            raise Refusal("That creature never came.")
        encounter = encounter.on(entry.storey if entry.storey in encounter.storeys_by_id else focus)
        result = Result(encounter := _where_it_is_declared(encounter, inputs.intent))
        for who, round_ in entry.turns:
            result = result.then(self.reach_turn(result.encounter, who, round_, inputs))
        return _recorded(encounter, self._resolve(encounter, result, inputs), entry, inputs).on(
            focus
        )

    def _this_fight(self, encounter: Encounter, intent: Intent) -> Sequence[Declaration]:
        ledger, kind = encounter.ledger, self.restart and self.restart.__name__
        starts = (n for n in reversed(range(len(ledger))) if ledger[n].kind == kind)
        return () if type(intent) is self.restart else ledger[next(starts, 0) :]

    def intent_of(self, entry: Declaration) -> Intent:
        [kind] = (kind for kind in self.handlers if kind.__name__ == entry.kind)
        return kind.model_validate_json(entry.intent)

    def _resolve(
        self, before: Encounter, result: Result, inputs: Inputs, handler: Handler | None = None
    ) -> Result:
        handler = handler or self.handlers[type(inputs.intent)]
        result = result.then(handler(result.encounter, inputs.intent, inputs)).on(before.storey)
        last_seen, heard = [before] * len(self.watchers), 0
        result = self._watch(result, last_seen, inputs)
        occasions = dict[int, str]()  # What a trigger sets off is part of the same occasion.
        while heard < len(result.happenings):
            happening, occasion = result.happenings[heard], occasions.get(heard, "")
            occasion = (isinstance(happening, Event) and happening.occasion) or occasion
            heard += 1
            for trigger in self.triggers.get(type(happening), ()):
                with inputs.during(occasion) if occasion else _NO_OCCASION:
                    followed = trigger(result.encounter, happening, inputs)
                if followed.encounter is result.encounter and not followed.happenings:
                    continue
                known, result = len(result.happenings), result.then(followed)
                occasions.update(dict.fromkeys(range(known, len(result.happenings)), occasion))
                result = self._watch(result, last_seen, inputs)
        told = [happening for happening in result.happenings if not isinstance(happening, Event)]
        return Result(result.encounter, told)

    def _watch(self, result: Result, last_seen: list[Encounter], inputs: Inputs) -> Result:
        """Run the watchers until each has seen the state as it ends, the earlier ones first."""
        index = 0
        while index < len(self.watchers):
            now = result.encounter
            if last_seen[index] is not now:
                result = result.then(self.watchers[index](last_seen[index], now, inputs))
                last_seen[index] = result.encounter
            index = index + 1 if result.encounter is now else 0
        return result


def _where_it_is_declared(encounter: Encounter, intent: Intent) -> Encounter:
    """With the storey of its first creature in focus, if it has one."""
    subjects = intent.subjects if encounter.storeys else ()
    return encounter.with_focus_on(encounter.by_id[subjects[0]]) if subjects else encounter


def declaration_of(intent: Intent, dice: Dice) -> Declaration:
    """An entry for the ledger that has yet to be resolved."""
    stored = intent.model_dump_json(exclude_defaults=True, exclude=intent.UNSTORED)
    return Declaration(id=dice.new_id(), kind=type(intent).__name__, intent=stored)


def _recorded(before: Encounter, result: Result, entry: Declaration, inputs: Inputs) -> Result:
    after = result.encounter
    if (undo := difference(after, before, TIMELESS)) == EMPTY and not inputs.again:
        return result
    told = map(checksum, result.happenings)
    entry = entry.but(undo=undo, dice=inputs.dice, ids=inputs.ids, told=tuple(told), void=False)
    entry = entry.but(storey=before.storey, answers=inputs.answers)
    return result.leaving(after.but(ledger=(*before.ledger, entry)))


def checksum(happening: Happening) -> int:
    """Equal for two happenings of one kind that are about the same things."""

    def subjects(value: Any) -> Iterator[object]:
        if isinstance(value, str | int | Enum):
            yield value
        elif hasattr(value, "id"):
            yield value.id
        elif isinstance(value, list | tuple):
            yield from (subject for item in value for subject in subjects(item))

    about = list(subjects([getattr(happening, field.name) for field in fields(happening)]))
    return crc32(f"{type(happening).__name__}{about}".encode())

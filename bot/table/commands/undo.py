"""`/undo`, and the Take back button."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pydantic import AliasChoices, Field

from bot.rules.actions import intents
from bot.rules.declined import Declined, Why
from bot.rules.engine.results import Result
from bot.rules.happenings import TurnCame
from bot.rules.model.encounter import Encounter, Order, Situation
from bot.rules.model.record import ActionRecord
from bot.rules.play import apply
from bot.rules.play.taking_back import own_actions
from bot.rules.position.view import view
from bot.rules.refusal import Refusal
from bot.table.command import ButtonSpec, Command, Outcome, Refused, Ruled, Say, Style
from bot.table.commands.appeal import Appeal
from bot.table.commands.encounter.onward import PARTY_LEAVES
from bot.table.commands.hp import HP_CHANGED
from bot.table.context import TableContext
from bot.table.events import Event, Kind
from bot.table.ids import records_of_post

_ANSWER_UNDONE = "The GM undid the last answer."
_FOR_A_GM = (
    *(Why.TURN_PASSED, Why.DIE_ROLLED, Why.FOUND_SOMETHING, Why.ATTACK_ANSWERED),
    *(Why.BUILT_ON, Why.CHANGED_SINCE, Why.IN_THE_WAY),
)
_LOOKS_BACK = 30


class TakeBack(Ruled):
    """All that a post tells of: a group's moves, or an action and what was written on it."""

    tag = "TakeBack"

    record: str = Field(validation_alias=AliasChoices("record", "deed"))

    def is_moot(self, fight: Situation) -> bool:
        return not fight.record(self.record)

    def rule(self, table: TableContext) -> Outcome:
        encounter = table.encounter
        if not (pressed := encounter.record(self.record)):
            raise Declined(Why.RECORD_GONE)
        others = (each for each in _done_on_post(encounter, self.record) if each != pressed)
        known = [r for r in others if not r.secret or table.controls(encounter.by_id[r.who])]
        return _take_back(table, [pressed, *known])


def _done_on_post(fight: Situation, record_id: str) -> list[ActionRecord]:
    return [r for r in records_of_post(fight, record_id) if r.row.chosen or r.row.ends_turn]


def _take_back(table: TableContext, records: Sequence[ActionRecord]) -> Outcome:
    """Some records of one post, all or none."""
    encounter, first = table.encounter, records[0]
    for record in records:
        creature = encounter.by_id[record.who]
        if not (record.row.pushes or record in own_actions(encounter, creature)):
            raise Declined(Why.RECORD_GONE)
        if not (record.row.chosen or record.row.ends_turn):
            table.as_gm("take that back")
        if not table.controls(creature):
            raise Refusal(f"Only {record.name}'s player or a GM can take that back.")
    result = Result(encounter)
    try:
        for record in (record for record in reversed(encounter.records) if record in records):
            if result.encounter.record(record.id):
                result = result.then(_one_back(table, result.encounter, record))
    except Declined as declined:
        if table.is_gm or declined.why not in _FOR_A_GM:
            raise
        what = "move" if first.steps else "Done" if first.row.ends_turn else "action"
        text, command = f"taking back {first.name}'s {what}.", TakeBack(record=first.id).encoded()
        appeal = Appeal(text=text, command=command, who=(first.who,))
        return Outcome(answer=Refused(declined, [ButtonSpec("Ask the GM", appeal)]))
    outcome = Outcome.of(result).but(picture=not first.row.ends_turn)
    posted, left = (_done_on_post(view(each), first.id) for each in (encounter, result.encounter))
    if len(posted) < 2 or posted == left:
        return outcome
    # What was written on a post later has no post of its own to be marked.
    text = (
        f"{'The last' if any(each.row.chosen for each in left) else 'All'} of this is taken back."
    )
    return outcome.adding(Event(text=text, kind=Kind.ASIDE, record=posted[0].id))


def _one_back(table: TableContext, encounter: Encounter, record: ActionRecord) -> Result:
    """Even a GM leaves the order alone, once the next creature has acted."""
    reorders = record.row.ends_turn and encounter.order is not Order.FREE
    intent = intents.TakeBack(record=record.id, by_gm=table.is_gm and not reorders)
    try:
        return apply(encounter, intent, table)
    except Declined:
        if table.is_gm and reorders:
            return Result(encounter)
        raise


class UndoQuestion(NamedTuple):
    news: str
    events: Sequence[Event]
    confirm: ButtonSpec


class Undo(Command):
    """For a player, their latest action of this turn; for a GM, the last change of any kind."""

    agreed: int | None = None
    """The change, someone else's, that the GM has agreed to undo."""

    async def run(self, table: TableContext) -> Outcome:
        if not table.is_gm:
            if await _last_changed_hp(table):
                return Outcome(answer=self._hp_stands(table))
            return _take_back(table, [self._own_latest(table)])
        fight = table.record
        if not (undoable := await table.store.fights.undoable(fight)):
            raise Refusal("There is nothing to undo: this is how the encounter started.")
        entry, revision = undoable
        if any(e.kind is Kind.QUIET and e.text.startswith(PARTY_LEAVES) for e in entry.events):
            # The state before it has the party as it once was, and not as it has come.
            raise Refusal(
                "The party has just come here. To take it back, use /encounter next earlier."
            )
        untold = (Kind.AMBUSH, Kind.ASIDE, Kind.SPEECH)
        events = [event.but(notes=()) for event in entry.events if event.kind not in untold]
        if entry.revision != self.agreed and (self.agreed or entry.actor != table.caller.user):
            news = "The last change is someone else's" if not self.agreed else "More has happened"
            confirm = ButtonSpec("Confirm", Undo(agreed=entry.revision), Style.DANGER)
            return Outcome(answer=UndoQuestion(news, events, confirm))
        now, restored = fight.encounter, await table.store.fights.state_at(fight.key, revision)
        told_of = [
            each
            for secret in (False, True)
            for each in _retold([event for event in events if event.secret is secret], secret)
        ]
        marks = _marks(now, restored, entry.events) if told_of and not told_of[0].secret else []
        outcome = Outcome(restored, told_of + marks, picture=not restored.ended, restores=revision)
        if restored.draft and not now.draft:
            return outcome.but(posted=Say("The GM has taken this encounter back, to work on it."))
        turn_changed = (restored.round, restored.stamp, False) != (now.round, now.stamp, now.ended)
        return (
            outcome.adding(TurnCame(again=True)) if turn_changed and not restored.ended else outcome
        )

    def _hp_stands(self, table: TableContext) -> Refused:
        """They most likely mean that change, so the action before it is only offered."""
        buttons = []
        with suppress(Refusal):
            record = self._own_latest(table)
            buttons.append(
                ButtonSpec(f"Take back {record.name}'s action", TakeBack(record=record.id))
            )
        text = "Only a GM can undo a change of hit points. Ask one, or put it right with /hp."
        return Refused(Refusal(text), buttons)

    def _own_latest(self, table: TableContext) -> ActionRecord:
        encounter = table.encounter
        theirs = filter(table.controls, encounter.creatures)
        own = {record.id for each in theirs for record in own_actions(encounter, each)}
        for record in reversed(encounter.records):
            if record.id in own:
                return record
        raise Refusal("You have no move of this turn to take back. A GM can undo anything else.")


async def _last_changed_hp(table: TableContext) -> bool:
    """Whether `/hp` is the last thing that the caller did in public, but for rolls."""
    for entry in await table.store.fights.entries(table.record.key, False, 0, _LOOKS_BACK):
        if entry.actor == table.caller.user and any(e.kind is not Kind.QUIET for e in entry.events):
            return any(e.kind is Kind.ASIDE and e.text == HP_CHANGED for e in entry.events)
    return False


def _retold(events: Sequence[Event], secret: bool) -> Iterator[Event]:
    """Undone events in as few as will do. One that ends in a mention must end its line."""
    parts = ["The GM undid this:"]
    for event in events:
        parts.append(event.text)
        if event.unfinished and event.pings:
            yield Event(text=" ".join(parts), secret=secret, pings=event.pings)
            parts = ["And this:"]
        elif event.unfinished:
            parts.append("someone.")
    if parts[1:]:
        yield Event(text=" ".join(parts), secret=secret)


def _marks(truth: Encounter, restored_truth: Encounter, undone: Sequence[Event]) -> list[Event]:
    """A mark on the post of each action that an undo removes, alters or brings back."""
    now, restored = view(truth), view(restored_truth)
    marks = {}
    written_on = {event.record for event in undone if event.kind is Kind.CUT and not event.secret}
    for record in now.records:
        if old := restored.record(record.id):
            # The answer to a secret attack shows only in what it did to the move.
            if old.prompts != record.prompts or record.id in written_on:
                marks[record] = _ANSWER_UNDONE
        elif not (left := _done_on_post(restored, record.id)):
            marks[record] = "The GM undid this move."
        else:
            marks[left[0]] = "The GM undid the last of this."
    # A record that no event told of was only forgotten, and its post never changed.
    for event in undone:
        if (back := restored.record(event.record)) and not now.record(back.id):
            answered = event.kind is Kind.MARK and back.open_prompts
            marks.setdefault(back, _ANSWER_UNDONE if answered else "This move stands again.")
    # A creature's records go and come back with it, and their posts never changed.
    return [
        Event(text=text, kind=Kind.ASIDE, record=record.id)
        for record, text in marks.items()
        if record.who in truth.by_id and record.who in restored_truth.by_id
    ]

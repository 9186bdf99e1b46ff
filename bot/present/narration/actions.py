"""Actions, in and out of turn."""

from collections.abc import Iterator

from bot.present.narration.telling import Told, tell
from bot.present.narration.wounds import note_wounds_told
from bot.present.prompts import turn_buttons
from bot.present.refusals import explain
from bot.present.wording import doing, sentence, where_to
from bot.present.workings import note_text
from bot.rules import happenings as h
from bot.rules.model.traits import Condition
from bot.rules.position.flanking import position_changes
from bot.rules.words import listed
from bot.table.commands.turn import Finish
from bot.table.events import Event, Kind, square_of

CAPPED = "The search for this route was cut short, so it may not be the safest or shortest."


@tell.register
def _(acted: h.Acted, told: Told) -> Iterator[Event]:
    record = told.after.record(acted.record.id)
    assert record
    if record.row.steps_up and f"undecided {record.who}" in told.noted:
        return
    old, new = (each.by_id.get(record.who) for each in (told.before, told.after))
    if old and new and record.party:  # Whoever gets up for a walk has a sentence to say so.
        old = old.with_condition(Condition.PRONE, new.prone)
    strikes = any(not strike.opportunity for strike in record.strikes)  # Those name their own.
    changed = () if strikes else position_changes(told.before, told.after, old, new)
    changes = (note_text(told.after.rules.game.words, note) for note in changed)
    notes = tuple(note for note in changes if note not in told.noted)
    told.noted.update(notes)
    note_wounds_told(record, told)
    yield Event(
        text=sentence(record, where_to(told.after, record)),
        kind=Kind.ACTION,
        record=record.id,
        notes=notes,
    )
    if not record.row.chosen or f"restored {record.id}" in told.noted:
        return
    by_gm = told.caller in told.after.gms
    if record.overruled:
        yield Event(text=f"The GM overruled the rules to let {record.name} do this.")
    elif new and new.owner not in (None, told.caller) and by_gm and not record.party:
        yield Event(text=f"The GM did this for {record.name}'s player.")


@tell.register
def _(merged: h.StepMerged, told: Told) -> Iterator[Event]:
    text = f"{merged.record.name}'s step became part of a longer move."
    yield Event(text=text, kind=Kind.MARK, record=merged.record.id)


@tell.register
def _(stayed: h.Stayed, told: Told) -> Iterator[Event]:
    what = "makes no attack" if stayed.from_attacking else "stays"
    yield Event(text=f"{stayed.creature.name} {what}: {explain(stayed.refusal)}")


@tell.register
def _(capped: h.SearchCapped, told: Told) -> Iterator[Event]:
    yield Event(text=CAPPED)


@tell.register
def _(ambush: h.Ambushed, told: Told) -> Iterator[Event]:
    text = f"Unknown to the table, {ambush.record.name} provokes {listed(ambush.attackers)}."
    yield Event(text=text, kind=Kind.AMBUSH, record=ambush.record.id)


@tell.register
def _(provoked: h.Provoked, told: Told) -> Iterator[Event]:
    if (record := told.after.record(provoked.record.id)) and record != told.before.record(
        record.id
    ):
        text = f"That was in time: {record.name} {doing(record)}."
        yield Event(text=text, kind=Kind.CUT, record=record.id)


@tell.register
def _(may: h.MayReact, told: Told) -> Iterator[Event]:
    text = f"Unknown to the table, {may.creature.name} can Step Up to {may.record.name}."
    yield Event(text=text, kind=Kind.AMBUSH, record=may.record.id)


@tell.register
def _(resumed: h.Resumed, told: Told) -> Iterator[Event]:
    creature = resumed.creature
    told.buttons += turn_buttons(Finish(who=creature.id, stamp=told.after.stamp))
    yield Event(text=f"{creature.name} takes its turn now, at initiative {creature.initiative}.")


@tell.register
def _(vain: h.WaitedInVain, told: Told) -> Iterator[Event]:
    what = "delayed turn" if vain.delayed else "readied action"
    yield Event(text=f"{vain.creature.name} waited too long: its {what} is lost.")


@tell.register
def _(still: h.StillReady, told: Told) -> Iterator[Event]:
    record = still.record
    text = f"That came before {record.name}'s turn, so its readied action is still good."
    pings = told.pings(*told.after.controllers(record.who))
    yield Event(text=text, kind=Kind.ASK, record=record.id, pings=pings)


@tell.register
def _(unhorsed: h.Unhorsed, told: Told) -> Iterator[Event]:
    rider = told.after.by_id.get(unhorsed.creature.id, unhorsed.creature)
    if rider.riding or f"unhorsed {rider.id}" in told.noted:
        return  # A revision passes through states that nobody need hear of.
    told.noted.add(f"unhorsed {rider.id}")
    text = (
        f"{rider.name} is off its mount, at {square_of(told.after, rider)}. "
        + told.after.rules.game.words.unhorsed
    ).rstrip()
    yield Event(text=text, pings=told.pings(*told.after.controllers(rider.id)))

"""The referee runs each command: load, permit, apply, save, and say who may hear what."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import NamedTuple

from bot.rules.engine.results import Happening
from bot.rules.model.encounter import Encounter
from bot.rules.model.record import ActionRecord
from bot.rules.model.ruleset import NICHE, Ruleset
from bot.rules.model.storey import GROUND
from bot.rules.play import amend, answer_overdue_saves, settle
from bot.rules.position.lookout import is_lookout, party_storey
from bot.rules.position.view import View, sees, view, view_on
from bot.rules.refusal import Refusal
from bot.rules.turns.order import yet_to_act
from bot.table.attending import ended_by
from bot.table.command import ButtonSpec, Caller, Command, Form, Outcome, Refused, Say
from bot.table.context import TableContext, run_in_focus
from bot.table.events import Event, Kind
from bot.table.ids import new_key
from bot.table.store import Fight, Store
from bot.table.store.database import Statement
from bot.table.store.fights import resuming
from bot.table.store.reminders import carrying_over
from bot.table.store.waits import changing
from bot.table.waits import Matter, Wait, WaitChanges


class Audience(NamedTuple):
    """Events for one audience, with the view from which to tell them."""

    encounter: Encounter
    """With the storey in focus that its picture is to show."""
    user: int | None
    events: Sequence[Event]

    @property
    def view(self) -> View:
        return view(self.encounter, self.user)

    def view_of(self, record: ActionRecord) -> View:
        return view_on(self.encounter, record.storey, self.user)


@dataclass(frozen=True)
class Verdict:
    """A saved outcome, sorted by who may know it."""

    outcome: Outcome
    channel: int
    fight: str | None = None
    public: Audience | None = None
    private: Audience | None = None
    """For the caller."""
    direct: dict[int, Audience] = field(default_factory=dict)
    """For users who must be sent a direct message."""
    encounter: Encounter | None = None

    def pin(self, command: Command, audience: Audience | None = None) -> Command:
        """The command of a button, tied to the turns of this moment and to its post's storey."""
        fight = audience.encounter if audience else self.encounter
        return command.pinned(fight) if fight else command


class Pressed(NamedTuple):
    """Where the command of a button came from."""

    fight: str | None = None
    offer: str | None = None
    """The key of its set of stored buttons, of which only one may take effect."""


class Narration(NamedTuple):
    events: Sequence[Event]
    buttons: Sequence[ButtonSpec]
    picture: bool


Narrator = Callable[[Sequence[Event | Happening], Encounter, Encounter, int], Narration]
"""Words the happenings between two states, for the log and the table, given who caused them."""


class Referee:
    def __init__(self, store: Store, narrate: Narrator, dice: Random | None = None) -> None:
        self.store, self.narrate = store, narrate
        self.dice = dice or SystemRandom()

    async def sit(self, caller: Caller) -> TableContext:
        """A look at the caller's channel, with no lock: enough for a question."""
        return TableContext(
            caller, await self.store.fights.latest(caller.channel), self.store, self.dice
        )

    async def handle(
        self, caller: Caller, command: Command, pressed: Pressed | None = None
    ) -> Verdict:
        """Run a command, and write what it changes. Whoever calls this has locked the channel."""
        pressed, table = pressed or Pressed(), None
        try:
            table = await self.sit(caller)
            if pressed.fight and pressed.fight != (table.fight and table.fight.key):
                raise Refusal("That button belongs to an encounter that is over.")
            if pressed.offer:
                await self.store.offers.get(pressed.offer, caller.user)
            outcome = await _run(table, command)
            if outcome.restores:
                outcome = await _without_lost_pictures(table, outcome)
            events: Sequence[Event] = ()
            if outcome.encounter or outcome.events or outcome.posted:
                outcome, events = self._finish(table, outcome, await self._waits(table, outcome))
            fight = await self._save(table, outcome, events, pressed.offer)
        except Refusal as refusal:
            rules = table.encounter.rules if table and table.playing else NICHE
            return refusing(caller, refusal, rules)
        return _sorted(caller, fight, outcome, events)

    async def _waits(self, table: TableContext, outcome: Outcome) -> list[Wait]:
        goes_on = table.fight and not (outcome.starts or outcome.resumes)
        return await self.store.waits.open_in(table.fight.key) if table.fight and goes_on else []

    def _finish(
        self, table: TableContext, outcome: Outcome, waits: Sequence[Wait]
    ) -> tuple[Outcome, Sequence[Event]]:
        """Work out what follows from a change by hand, word it all, and then forget the old."""
        before = table.fight.encounter if table.fight else None
        if before and outcome.encounter and outcome.encounter.storey in before.storeys_by_id:
            before = before.on(outcome.encounter.storey)
        if outcome.starts or outcome.resumes:
            before = outcome.encounter
        elif before and outcome.encounter and not (outcome.by_the_rules or outcome.restores):
            outcome = _keeping_its_storey_secret(outcome)
            assert outcome.encounter
            amended, happenings = amend(before, outcome.encounter, table)
            outcome = outcome.but(encounter=amended).adding(*happenings)
        if before and outcome.encounter and not outcome.restores:
            answered, happenings = answer_overdue_saves(outcome.encounter, table)
            outcome = outcome.but(encounter=answered).adding(*happenings)
        events: Sequence[Event] = ()
        if before:
            after = outcome.encounter or before
            events, buttons, picture = self.narrate(
                outcome.events, before, after, table.caller.user
            )
            outcome = outcome.but(
                buttons=[*outcome.buttons, *buttons],
                picture=outcome.picture or (picture and not outcome.written_on),
            )
            outcome = _with_waits(table, outcome, events, waits, before)
            events = [_noting_reactions(event, after) for event in events if event.text]
            if outcome.encounter and not outcome.restores:
                kept, lapsed = settle(before, after)
                outcome = outcome.but(encounter=kept)
                if lapsed:
                    later = self.narrate(lapsed, before, kept, table.caller.user)
                    events = [*events, *later.events]
        if outcome.written_on:
            events = [_as_a_mark(event, outcome) for event in events]
        public = outcome.posted or any(not event.secret for event in events)
        public = public and not (outcome.encounter and outcome.encounter.draft)
        if outcome.private and public and not outcome.answer:
            apart = Say("Done. I announce it apart, so that nobody sees your options.")
            outcome = outcome.but(answer=apart)
        return outcome, events

    async def _save(
        self, table: TableContext, outcome: Outcome, events: Sequence[Event], offer: str | None
    ) -> Fight | None:
        caller, fight, encounter = table.caller, table.fight, outcome.encounter
        if encounter is None:
            if fight and any(outcome.waits):
                await self.store.waits.change(fight.key, outcome.waits)
            if offer and (outcome.posted or outcome.events):
                await self.store.offers.spend(offer)
            return fight
        left = fight if outcome.follows_at else None
        if outcome.resumes:
            fight = outcome.resumes._replace(channel=caller.channel)
        elif outcome.starts or fight is None:
            fight = Fight(new_key(), caller.guild or 0, caller.channel, 0, encounter)
        secret = encounter.draft or (
            not outcome.starts and fight.encounter.draft and encounter.ended
        )
        events = [event.but(secret=True) if secret else event for event in events]
        events = [event for event in events if event.kind is not Kind.CALL]
        events = [event if event.kind is Kind.ACTION else event.but(notes=()) for event in events]
        fight = fight._replace(revision=fight.revision + 1, encounter=encounter, unreadable=None)
        also = [resuming(fight)] if outcome.resumes else []
        also += changing(fight.key, outcome.waits, fight.revision, outcome.restores)
        if left and outcome.follows_at:
            also += await self._leaving(left, caller.user, events)
            also.append(carrying_over(left.key, fight.key, outcome.follows_at))
        await self.store.fights.append(
            fight, caller.user, events, outcome.pictures, outcome.restores, offer, also
        )
        return fight

    async def _leaving(self, fight: Fight, user: int, events: Sequence[Event]) -> list[Statement]:
        """What ends a fight, to be written with the start of the next."""
        if fight.encounter.ended:
            return []
        ended = fight.encounter.but(ended=True)
        fight = fight._replace(revision=fight.revision + 1, encounter=ended)
        return await self.store.fights.appending(fight, user, events)


async def _run(table: TableContext, command: Command) -> Outcome:
    for moment in command.moments:
        moment.check(table.encounter, table.creature(moment.who), command.overrules())
    outcome = await run_in_focus(table, command.signed(table.caller.user))
    return outcome.privately(table.named_a_secret)


def _keeping_its_storey_secret(outcome: Outcome) -> Outcome:
    """Whatever a GM changes by hand where the party has never been, the table is not told."""
    fight = outcome.encounter
    if not (fight and fight.storeys_by_id[fight.storey].is_secret) or outcome.private:
        return outcome
    if any(is_lookout(creature) for creature in fight.here):
        return outcome  # The change has brought it there.
    events = (e.but(secret=True) if isinstance(e, Event) else e for e in outcome.events)
    return outcome.but(events=list(events), private=True)


async def _without_lost_pictures(table: TableContext, outcome: Outcome) -> Outcome:
    """An undo, less any replaced picture that has since been deleted to make room."""
    if not (encounter := outcome.encounter) or not encounter.pictures:
        return outcome
    if not (lost := await table.store.library.missing(table.record.key, encounter.pictures)):
        return outcome
    bare = (
        creature.but(portrait=None) for creature in encounter.creatures if creature.portrait in lost
    )
    encounter = encounter.with_creatures(*bare)

    def without_its_background(fight: Encounter) -> Encounter:
        bare = fight.board.but(background=None)
        return fight.but(board=bare) if fight.board.background in lost else fight

    encounter = encounter.changing_each_storey(without_its_background)
    text = "An old picture is not back: it was deleted when this server ran out of room."
    return outcome.but(encounter=encounter).adding(Event(text=text, secret=True))


def _with_waits(
    table: TableContext,
    outcome: Outcome,
    events: Sequence[Event],
    waits: Sequence[Wait],
    before: Encounter,
) -> Outcome:
    """With all the waits for a GM that it opens, and those of the open ones that it ends."""
    calls = (event.wait.but(secret=event.secret) for event in events if event.wait)
    # A GM's own command has settled the rest, but they may put these off.
    put_off = Matter.FOES_SIGHTED, Matter.MISHAP
    called = (wait for wait in calls if not table.is_gm or wait.matter in put_off)
    opened = [*outcome.waits.opened, *called]
    ended = [*outcome.waits.ended, *(old for old in waits if any(map(old.repeats, opened)))]
    if after := outcome.encounter:
        ended += ended_by(waits, before, after, table.is_gm, undo=bool(outcome.restores))
    return outcome.but(waits=WaitChanges(opened, ended))


def _noting_reactions(event: Event, encounter: Encounter) -> Event:
    if event.kind is not Kind.ACTION or not (record := encounter.record(event.record)):
        return event
    out_of_turn = record.row.any_time and not record.row.ends_turn
    return event.but(reaction=out_of_turn or record.before.extended)


def _as_a_mark(event: Event, outcome: Outcome) -> Event:
    """An edit pings nobody, so what calls someone or opens a prompt is still a post of its own."""
    record = outcome.encounter and outcome.encounter.record(event.record)
    plain = event.kind in (Kind.NOTE, Kind.ACTION) and not (record and record.prompts)
    if event.pings or event.secret or not plain:
        return event
    return event.but(kind=Kind.MARK, record=outcome.written_on)


def refusing(caller: Caller, refusal: Refusal, rules: Ruleset = NICHE) -> Verdict:
    return Verdict(Outcome(answer=Refused(refusal, (), rules=rules)), caller.channel)


def _sorted(
    caller: Caller, fight: Fight | None, outcome: Outcome, events: Sequence[Event]
) -> Verdict:
    if fight is None:
        return Verdict(outcome, caller.channel)
    encounter = fight.encounter

    if isinstance(form := outcome.answer, Form):
        outcome = outcome.but(answer=form._replace(command=form.command.pinned(encounter)))
    public, private = list[Event](), list[Event]()
    direct: dict[int, list[Event]] = defaultdict(list)
    for event in events:
        if encounter.draft:
            private.append(event)
        elif not event.secret:
            public.append(event)
        else:
            gms = encounter.gms
            if caller.user in gms and event.kind is not Kind.AMBUSH:
                gms = (caller.user,)
            for user in dict.fromkeys((*gms, *filter(None, [event.owner]))):
                here = user == caller.user and event.kind is not Kind.AMBUSH
                (private if here else direct[user]).append(event)
    return Verdict(
        outcome,
        caller.channel,
        fight.key,
        _audience(encounter, outcome, None, public) if public else None,
        _audience(encounter, outcome, caller.user, private) if private else None,
        {user: _audience(encounter, outcome, user, events) for user, events in direct.items()},
        encounter,
    )


def _audience(
    encounter: Encounter, outcome: Outcome, user: int | None, events: Sequence[Event]
) -> Audience:
    if not encounter.storeys:
        return Audience(encounter, user, events)
    storeys = _storeys_to_show(encounter, outcome, user, events)
    known = (
        s for s in storeys if user in encounter.gms or not encounter.storeys_by_id[s].is_secret
    )
    return Audience(encounter.on(next(known)), user, events)


def _storeys_to_show(
    fight: Encounter, outcome: Outcome, user: int | None, events: Sequence[Event]
) -> Iterator[int]:
    """The likeliest first. No secret decides among them: a secret action is not in the events."""
    for record in filter(None, (fight.record(event.record) for event in reversed(events))):
        creature = fight.by_id[record.who]
        if user in fight.gms or sees(fight, creature, user):
            yield fight.storey_of(creature)
        yield record.storey
    if user in fight.gms or not outcome.by_the_rules:
        yield fight.storey
    yield from (fight.storey_of(c) for c in yet_to_act(fight) if c.id in fight.acting)
    yield from (party_storey(fight), GROUND)

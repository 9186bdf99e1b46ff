"""`/turn nudge` and `/encounter reminders`: calling those whom the table waits for."""

import math
import time
from collections import defaultdict
from typing import NamedTuple

from bot.rules.model.encounter import Order
from bot.rules.model.prompt import Question
from bot.rules.position.view import View, view
from bot.rules.refusal import Refusal
from bot.rules.turns.order import players_due, yet_to_act
from bot.rules.words import counted
from bot.table.command import Command, Outcome, Say
from bot.table.context import TableContext
from bot.table.events import Event
from bot.table.store import Fight, Store
from bot.table.store.erasure import NO_GM
from bot.table.store.reminders import MOST_REMINDERS, Due
from bot.table.waits import Matter, Wait

MOST_HOURS = 14 * 24
_HALTING = (Matter.MISHAP, Matter.FOES_SIGHTED)


class Waiting(NamedTuple):
    """Whom a table waits for, by user."""

    view: View
    to_act: dict[int, list[str]]
    """The names of their creatures. A GM with none has only to go on."""
    to_answer: dict[int, list[str]]
    """The names of the creatures whose actions they must answer."""
    to_decide: list[Wait]
    """What the table knows that the GMs have been called for."""
    secrets: list[Wait]
    """What else they have been called for. It changes nothing that is posted."""
    to_take_over: tuple[int, ...] = ()
    """The players, when play waits for a GM and has none."""
    nudger: int | None = None
    quiet_hours: int = 0
    last: bool = False
    """No reminder follows this one."""

    @property
    def users(self) -> tuple[int, ...]:
        gms = self.view.gms if self.to_decide else ()
        everyone = dict.fromkeys((*self.to_act, *self.to_answer, *gms, *self.to_take_over))
        return tuple(user for user in everyone if user != self.nudger)


class RemindersSet(NamedTuple):
    hours: int


async def waiting_at(store: Store, fight: Fight) -> Waiting:
    waits = await store.waits.open_in(fight.key)
    return _waiting_in(view(fight.encounter), waits)


def _waiting_in(public: View, waits: list[Wait]) -> Waiting:
    to_act: dict[int, list[str]] = defaultdict(list)
    to_answer: dict[int, list[str]] = defaultdict(list)
    due = yet_to_act(public)
    # In free order the GM's creatures, and the next round, come after the players.
    if public.order is Order.FREE and players_due(public):
        due = [creature for creature in due if creature.owner]
    for creature in due:
        for user in public.controllers(creature.id):
            to_act[user].append(creature.name)
    for record in public.records:
        for prompt in (p for p in record.open_prompts if p.question is not Question.ACT_NOW):
            for user in public.controllers(prompt.answerer):
                to_answer[user].append(record.name)
    known, secrets = ([w for w in waits if w.secret is secret] for secret in (False, True))
    if public.exploring and any(wait.matter in _HALTING for wait in known):
        to_act.clear()  # Nobody is urged on before the GM has ruled.
    to_go_on: dict[int, list[str]] = {gm: [] for gm in public.gms if not known}
    waiting = Waiting(public, dict(to_act) or to_go_on, dict(to_answer), known, secrets)
    unowned = not public.exploring and not all(creature.owner for creature in due)
    if not public.gms and (known or unowned or not due):
        players = dict.fromkeys(c.owner for c in public.creatures if c.owner)
        return waiting._replace(to_take_over=tuple(players))
    return waiting


async def reminder_of(store: Store, due: Due, now: float) -> tuple[Fight, Waiting] | None:
    """The reminder to post, unless there is nobody to remind."""
    fight = await store.fights.get(due.fight)
    if not fight or fight.unreadable or fight.encounter.ended or fight.encounter.draft:
        return None
    waiting = (await waiting_at(store, fight))._replace(
        quiet_hours=int(now - due.quiet_since) // 3600, last=due.number == MOST_REMINDERS
    )
    return (fight, waiting) if waiting.users else None


class Nudge(Command):
    async def run(self, table: TableContext) -> Outcome:
        _ = table.public_view  # It refuses a draft.
        waiting = (await waiting_at(table.store, table.record))._replace(nudger=table.caller.user)
        outcome = Outcome()
        # A request that was made in private is repeated in private, as its player could anyway.
        for request in [w for w in waiting.secrets if w.asker == table.caller.user][-1:]:
            text = f"A player is still waiting for your answer to this: {request.detail}"
            outcome = outcome.adding(Event(text=text, secret=True))
            if not waiting.users:
                return outcome.but(answer=Say("I have reminded the GM in private."))
        if not waiting.users and waiting.to_take_over:
            raise Refusal(NO_GM)
        if not waiting.users:
            raise Refusal("The table is waiting for nobody but you. See /recap.")
        reminders, key, now = table.store.reminders, table.record.key, time.time()
        if (seconds := await reminders.next_nudge(key) - now) > 0:
            wait = counted(math.ceil(seconds / 60), "minute")
            raise Refusal(f"A table can be nudged once an hour. Try again in {wait}.")
        await reminders.note_nudge(key, now)
        return outcome.but(posted=waiting)


class SetReminders(Command):
    """With no `hours`, it says how they are set."""

    hours: int | None = None

    async def run(self, table: TableContext) -> Outcome:
        encounter, reminders = table.as_gm("set reminders"), table.store.reminders
        if self.hours is None:
            return Outcome(answer=RemindersSet(await reminders.hours(table.record.key)))
        await reminders.set_hours(table.record.key, self.hours, time.time())
        said = RemindersSet(self.hours)
        return Outcome(answer=said) if encounter.draft else Outcome(posted=said)

"""The buttons with which a GM ends a wait, and the private list of them all."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.position.view import view
from bot.rules.refusal import Refusal
from bot.rules.turns.order import is_due
from bot.rules.words import listed
from bot.table.command import ButtonSpec, Command, Outcome, Say, Style
from bot.table.commands.doors import Unlock
from bot.table.commands.fight import Explore, StartFight
from bot.table.context import TableContext, run_in_focus
from bot.table.events import Event
from bot.table.waits import Matter, Wait, WaitChanges

_OVER = (
    "That waits for you no longer. It has been answered, or its creature has moved, acted or "
    "begun a new turn. See /status."
)


class Decisions(NamedTuple):
    waits: Sequence[Wait]


class Decide(Command):
    tag = "Decisions"
    changes = False

    async def run(self, table: TableContext) -> Outcome:
        table.as_gm("decide that")
        return Outcome(answer=Decisions(await table.waits()))


async def _wait(table: TableContext, key: str) -> Wait:
    for wait in await table.waits():
        if wait.key == key:
            return wait
    raise Refusal(_OVER)


class Grant(Command):
    """It needs no `moments`: a request ends when its creature moves or is in another turn."""

    tag = "Grant"

    key: str

    async def run(self, table: TableContext) -> Outcome:
        table.as_gm("overrule a refusal")
        request = await _wait(table, self.key)
        outcome = await run_in_focus(table, Command.decoded(request.command))
        # With no change, the GM has only been asked to confirm.
        return outcome.but(waits=WaitChanges(ended=[request])) if outcome.encounter else outcome


class Dismiss(Command):
    """The GM's word that nothing is to change. Whoever was waiting for it is told."""

    tag = "Dismiss"

    key: str

    async def run(self, table: TableContext) -> Outcome:
        table.as_gm("decide that")
        wait = await _wait(table, self.key)
        outcome, text = Outcome(waits=WaitChanges(ended=[wait])), _dismissal(wait)
        if wait.secret:
            return outcome.adding(Event(text=text, secret=True, owner=wait.asker))
        if wait.asker:
            return outcome.but(posted=Say(text, pings=(wait.asker,)))
        if len(await table.waits(public=True)) > 1:  # The players still wait for the others.
            told = Event(text=text.removesuffix(" Play goes on."))
            return outcome.but(encounter=table.encounter).adding(told)
        seen = view(table.encounter)
        held_up = (
            c for c in seen.creatures if seen.exploring or c.id in wait.who or is_due(seen, c)
        )
        players = dict.fromkeys(c.owner for c in held_up if c.owner and c.owner not in seen.gms)
        told = Event(text=text, pings=tuple(players))
        return outcome.but(encounter=table.encounter).adding(told)


def _dismissal(wait: Wait) -> str:
    match wait.matter:
        case Matter.REQUEST:
            return f"The GM says no to this: {wait.detail}"
        case Matter.MISHAP:
            return f"The GM has dealt with what {listed(wait.names)} ran into. Play goes on."
        case Matter.LOCK:
            return f"The GM leaves the way shut at {wait.edge}."
        case Matter.FOES_SIGHTED:
            return "The GM starts no fight for now. Play goes on."
        case Matter.FOES_DOWN:
            return "The GM says that the fight goes on."


EXPLORE = ButtonSpec("GM: explore", Explore())
START_THE_FIGHT = ButtonSpec("GM: start the fight", StartFight(pressed=True), Style.DANGER)


def choices(wait: Wait) -> list[ButtonSpec]:
    """Each way to end a wait."""
    no = Dismiss(key=wait.key)
    match wait.matter:
        case Matter.REQUEST:
            yes = ButtonSpec("Overrule", Grant(key=wait.key), Style.DANGER)
            return [yes, ButtonSpec("Say no", no)]
        case Matter.MISHAP:
            return [ButtonSpec("GM: dealt with", no)]
        case Matter.LOCK:
            assert wait.edge
            unlock = Unlock(edge=wait.edge, posted_on=wait.storey)
            return [ButtonSpec("GM: unlock", unlock), ButtonSpec("Leave it", no)]
        case Matter.FOES_SIGHTED:
            return [START_THE_FIGHT, ButtonSpec("No fight", no)]
        case Matter.FOES_DOWN:
            return [EXPLORE, ButtonSpec("Fight on", no)]

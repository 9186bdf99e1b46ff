"""`/recap`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.position.view import View
from bot.table.command import Command, Outcome
from bot.table.context import TableContext
from bot.table.events import Event, Kind
from bot.table.store.fights import Entry
from bot.table.waits import Wait

_MOST_ENTRIES, _BATCH = 15, 50
_DONE = re.compile(r" (is|are) done\.")
"""The log keeps the end of a turn only as words."""


class Missed(NamedTuple):
    view: View
    entries: Sequence[Entry]
    """Newest first."""
    more: bool
    """There are earlier ones that the caller has missed too."""
    has_creature: bool
    waits: Sequence[Wait]


class Recap(Command):
    tag = "Recap"
    changes = False

    async def run(self, table: TableContext) -> Outcome:
        view, missed = table.view, await _since_last_turn(table)
        more, has_creature = len(missed) > _MOST_ENTRIES, bool(table.own_creatures())
        waits = await table.waits()
        return Outcome(answer=Missed(view, missed[:_MOST_ENTRIES], more, has_creature, waits))


def _is_a_turn(events: Sequence[Event]) -> bool:
    """What a change began with decides: saves may follow a turn, and a Done a reaction."""
    told = (event for event in events if event.kind is not Kind.SPEECH)
    first = next(
        (each for each in told if each.kind is Kind.ACTION or _DONE.search(each.text)), None
    )
    return bool(first and not first.reaction)


async def _since_last_turn(table: TableContext) -> list[Entry]:
    """Newest first, and at most one more than are shown. Only what the caller may know counts."""
    user, missed, skip = table.caller.user, list[Entry](), 0
    while entries := await table.store.fights.entries(table.record.key, True, skip, _BATCH):
        for entry in entries:
            known = [e for e in entry.events if table.is_gm or not e.secret or e.owner == user]
            if (entry.actor == user and _is_a_turn(known)) or len(missed) > _MOST_ENTRIES:
                return missed
            if known:
                missed.append(entry._replace(events=known))
        skip += _BATCH
    return missed

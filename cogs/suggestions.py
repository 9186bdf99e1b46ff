"""Autocomplete. It cannot be deferred, and only the answer to the newest keystroke is shown."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from itertools import islice
from typing import Any, NamedTuple

from discord import app_commands

from bot.client import Interaction, caller_of
from bot.rules.refusal import Refusal
from bot.rules.words import fold
from bot.table.command import Caller
from bot.table.context import TableContext
from bot.table.referee import Referee
from bot.workers.worker import WorkerLost
from cogs import labels
from cogs.messages import CHOICE

log = logging.getLogger(__name__)

DEADLINE = 2.0
"""Seconds after which only what was typed is offered, so that it arrives within Discord's 3."""
MOST_CHOICES = 25

Choices = list[app_commands.Choice[str]]
Suggest = Callable[[TableContext, Any, str], Awaitable[Iterable[tuple[str, str]]]]


def choices(values: Iterable[str]) -> Choices:
    return [app_commands.Choice(name=value, value=value) for value in values]


def matching(typed: str, values: Iterable[str]) -> list[tuple[str, str]]:
    """The values that hold what has been typed so far, those that start with it first."""
    wanted = fold(typed)
    found = [value for value in values if wanted in fold(value)]
    return [(value, value) for value in sorted(found, key=lambda v: not fold(v).startswith(wanted))]


def completer(
    suggest: Suggest, read: labels.Reader = labels.without_notes
) -> Callable[[Interaction, str], Coroutine[Any, Any, Choices]]:
    """An autocomplete callback from a function of the caller's seat, the other options and the
    text so far, which gives labels and values. A worker runs that, so it must pickle.

    No error handler sees these callbacks, so this catches all."""

    async def complete(interaction: Interaction, current: str) -> Choices:
        try:
            return await _complete(interaction, current, suggest, read)
        except Refusal:
            return []
        except Exception:
            log.exception("Autocomplete failed")
            return []

    labels.READERS[complete] = read
    return complete


class _Options(dict[str, Any]):
    """The other options of a command that is being typed. One that is left out is None."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # Such as what `pickle` looks for.
            raise AttributeError(name)
        return self.get(name)


class _Keystroke(NamedTuple):
    caller: Caller
    suggest: Suggest
    text: str
    read: labels.Reader
    options: _Options
    readers: dict[str, labels.Reader]

    async def answer(self, referee: Referee) -> list[tuple[str, str]]:
        """Labels and values. This is a worker's job."""
        table = await referee.sit(self.caller)
        names = labels.known_names(table)
        self.options.update(labels.restored(self.readers, self.options, names))
        try:
            pairs = await self.suggest(table, self.options, self.read(self.text, names))
        except Refusal:
            return []
        fitting = ((label, value) for label, value in pairs if 0 < len(value) <= CHOICE)
        return [
            (labels.readable_label(label, value, self.read, names), value)
            for label, value in islice(fitting, MOST_CHOICES)
        ]


async def _complete(
    interaction: Interaction, current: str, suggest: Suggest, read: labels.Reader
) -> Choices:
    client, caller, command = interaction.client, caller_of(interaction), interaction.command
    assert isinstance(command, app_commands.Command)
    given = ((k, v) for k, v in interaction.namespace if isinstance(v, str | int | float))
    asked = _Keystroke(caller, suggest, current, read, _Options(given), labels.readers_of(command))
    keystrokes = client.traffic.keystrokes
    ticket = keystrokes.enter((caller.user, _focused(dict(interaction.data or {}))))
    try:
        async with asyncio.timeout(DEADLINE):
            pairs = await keystrokes.run(
                ticket, lambda: client.dispatcher.ask(caller, asked.answer)
            )
    except (TimeoutError, WorkerLost):
        return choices([current] if 0 < len(current) <= CHOICE else [])
    return [app_commands.Choice(name=label, value=value) for label, value in pairs or ()]


def _focused(data: dict[str, Any]) -> str:
    """The name of the option that is being typed, however deep in subcommands."""
    for option in data.get("options", ()):
        if name := option["name"] if option.get("focused") else _focused(option):
            return str(name)
    return ""

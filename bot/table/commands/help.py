"""`/help`."""

from typing import NamedTuple

from bot.rules.model.ruleset import Ruleset
from bot.table.command import Command, Outcome
from bot.table.context import TableContext


class GuidePage(NamedTuple):
    title: str
    """One that the game lacks is the first."""
    rules: Ruleset


class Guide(Command):
    changes = False

    page: str = ""
    """The title of a further page."""

    async def run(self, table: TableContext) -> Outcome:
        return Outcome(answer=GuidePage(self.page, await table.rules()))

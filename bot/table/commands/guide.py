"""`/help`."""

from bot.table.command import Command, Outcome
from bot.table.sitting import Sitting


class Guide(Command):
    changes = False

    async def run(self, table: Sitting) -> Outcome:
        return Outcome(answer=self)

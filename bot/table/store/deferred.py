"""The database as a worker uses it. It reads the file, and leaves the writing to the bot."""

import sqlite3
from pathlib import Path
from typing import Any

from bot.table.store.database import SWEEP_OWED
from bot.table.store.faults import explained
from bot.table.store.writer import BUSY_SECONDS, Statement


class Deferred:
    """A read does not see what has been written here: that is only in `statements`."""

    def __init__(self, path: Path) -> None:
        with explained():
            self._connection = sqlite3.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
        self.close = self._connection.close
        self.statements: list[Statement] = []

    async def read(self, sql: str, *values: object) -> list[Any]:
        with explained():
            return self._connection.execute(sql, values).fetchall()

    async def write(self, *statements: Statement) -> None:
        self.statements += statements

    async def shred(self) -> None:
        await self.write(SWEEP_OWED)

"""The connection: its settings, its migrations, its transactions, and what its failures mean."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.table.store.migrations import MIGRATIONS

Statement = tuple[str, Sequence[object]]

_BUSY_SECONDS = 2
_FAULTS = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_BUSY: "another program has the database locked",
    sqlite3.SQLITE_CORRUPT: "the database file is damaged",
    sqlite3.SQLITE_NOTADB: "the database file is damaged, or is not a database",
    sqlite3.SQLITE_CANTOPEN: "the database file cannot be opened",
    sqlite3.SQLITE_READONLY: "the database file cannot be written to",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}


class StorageError(Exception):
    """The database cannot be used just now. The text is a clause that says why."""


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if fault := _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise StorageError(fault) from error
        raise


class Database:
    """One connection. It would mix two tasks' transactions, so each holds a lock."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._lock = asyncio.Lock()

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator["Database"]:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(f"its folder cannot be made ({error.strerror})") from error
        with _explained():
            connection = await aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
        try:
            database = cls(connection)
            await database._prepare()
            yield database
        finally:
            await connection.close()

    async def _prepare(self) -> None:
        [(version,)] = await self.read("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise StorageError("it was written by a newer version of Fivefoot, so upgrade first")
        for setting in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "foreign_keys=ON",
            "secure_delete=ON",
        ):
            await self.read(f"PRAGMA {setting}")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            with _explained():
                await self._connection.executescript(
                    f"BEGIN IMMEDIATE; {script} PRAGMA user_version={number}; COMMIT;"
                )

    async def read(self, sql: str, *values: object) -> list[Any]:
        async with self._lock:
            with _explained():
                return list(await self._connection.execute_fetchall(sql, values))

    async def write(self, *statements: Statement) -> None:
        """Run all of the statements durably, or none of them."""
        async with self._lock:
            with _explained():
                try:
                    for sql, values in (("BEGIN IMMEDIATE", ()), *statements, ("COMMIT", ())):
                        await self._connection.execute_fetchall(sql, values)
                except BaseException:
                    await self._connection.rollback()
                    raise

"""The database as the event loop uses it: reads that never wait, and writes that share commits."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import aiosqlite

from bot.table.store.faults import DAMAGED, LOCKED, StorageError, explained
from bot.table.store.migrations import MIGRATIONS
from bot.table.store.writer import APPLICATION, BUSY_SECONDS, IDLE_WRITE, Statement, Writer

__all__ = ["IDENTITY", "SWEEP_OWED", "Database", "Sql", "Statement", "check_identity"]

IDENTITY = (
    "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
)

SWEEP_OWED: Statement = "INSERT INTO sweeps DEFAULT VALUES", ()

_PAGES_SWEPT = 2048
"""At one go, between other writes: 8 MiB."""
_TRIES = 8


def check_identity(application: int, version: int, tables: int) -> None:
    """Refuse a file, by its row of `IDENTITY`, that this version must not write to."""
    if tables and application != APPLICATION:
        raise StorageError("it belongs to some other program")
    if version > len(MIGRATIONS):
        raise StorageError("it was written by a newer version of Fivefoot, so upgrade first")


class Sql(Protocol):
    async def read(self, sql: str, *values: object) -> list[Any]: ...

    async def write(self, *statements: Statement) -> None: ...

    async def shred(self) -> None: ...


class _Write(NamedTuple):
    statements: Sequence[Statement]
    done: asyncio.Future[None]


class Database:
    """One connection writes, a transaction at a time. Another reads, and so never waits for it.

    A transaction goes to the writer's thread whole: aiosqlite would make a trip for each statement.
    """

    def __init__(
        self, reader: aiosqlite.Connection, writer: Writer, thread: ThreadPoolExecutor
    ) -> None:
        self._reader, self._writer = reader, writer
        self._on_thread: Callable[..., asyncio.Future[Any]] = partial(
            asyncio.get_running_loop().run_in_executor, thread
        )
        self._lock, self._sweeping = asyncio.Lock(), asyncio.Lock()
        self._waiting: list[_Write] = []
        self._flushing: asyncio.Task[None] | None = None

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator["Database"]:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(f"its folder cannot be made ({error.strerror})") from error
        loop = asyncio.get_running_loop()
        async with AsyncExitStack() as stack:
            thread = stack.enter_context(ThreadPoolExecutor(1, "writer"))
            writer = await loop.run_in_executor(thread, Writer, path)
            stack.push_async_callback(loop.run_in_executor, thread, writer.close)
            with explained():
                reader = await stack.enter_async_context(
                    aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
                )
            database = cls(reader, writer, thread)
            await database._prepare()
            try:
                yield database
            finally:
                if database._flushing:
                    await database._flushing

    async def _prepare(self) -> None:
        check_identity(*(await self.read(IDENTITY))[0])
        if await self.read("PRAGMA quick_check(1)") != [("ok",)]:
            raise StorageError(DAMAGED)
        await self._on_thread(self._writer.prepare)

    async def configure(self, pragma: str) -> None:
        await self._on_thread(self._writer.run, f"PRAGMA {pragma}")

    async def read(self, sql: str, *values: object) -> list[Any]:
        with explained():
            return list(await self._reader.execute_fetchall(sql, values))

    async def write(self, *statements: Statement) -> None:
        """Run all of the statements durably, or none of them.

        Writes that arrive during a commit share the next one, so a crowd waits for the disk once.
        """
        write = _Write(statements, asyncio.get_running_loop().create_future())
        self._waiting.append(write)
        if len(self._waiting) == 1:
            self._flushing = asyncio.create_task(self._flush())
        await asyncio.shield(write.done)

    async def _flush(self) -> None:
        async with self._lock:
            writes, self._waiting = self._waiting, []
            await self._commit(writes)

    async def _commit(self, writes: Sequence[_Write]) -> None:
        statements = [each for write in writes for each in write.statements]
        try:
            await self._on_thread(self._writer.commit, statements)
        except Exception as error:
            for write in writes:
                if len(writes) == 1 or str(error) == LOCKED:
                    write.done.set_exception(error)
                else:  # The fault may be another's.
                    await self._commit([write])
        else:
            for write in writes:
                write.done.set_result(None)

    async def check_usable(self) -> None:
        """Commit a write that changes nothing, or raise `StorageError`."""
        await self.write((IDLE_WRITE, ()))

    async def shred(self) -> None:
        """Clear out copies of what has been deleted: in the log, and in the gaps of pages."""
        await self.write(SWEEP_OWED)
        await self.finish_shredding()

    async def finish_shredding(self) -> None:
        """It stays owed if it is cut short, or if a backup is reading the log just now."""
        async with self._sweeping:
            [(owed, pages)] = await self.read(
                "SELECT (SELECT max(id) FROM sweeps), * FROM pragma_page_count"
            )
            if not owed:
                return
            for first in range(0, pages, _PAGES_SWEPT):
                if not await self._swept(range(first, min(first + _PAGES_SWEPT, pages))):
                    return
            await self.write(("DELETE FROM sweeps WHERE id <= ?", (owed,)))

    async def _swept(self, pages: range) -> bool:
        for _ in range(_TRIES):
            if await self._on_thread(self._writer.sweep, pages):
                return True
        return False

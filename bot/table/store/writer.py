"""The connection that writes. It blocks, so `Database` keeps it on a thread of its own."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from bot.table.store.faults import StorageError, explained
from bot.table.store.migrations import MIGRATIONS

Statement = tuple[str, Sequence[object]]

BUSY_SECONDS = 2
APPLICATION = int.from_bytes(b"5ft!")

_SETTINGS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_MENDED = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}


def checkpoints_safely(version: tuple[int, int, int]) -> bool:
    """Whether this SQLite is free of the fault by which a write during another connection's
    checkpoint can corrupt the file: https://sqlite.org/wal.html#walresetbug"""
    return version >= _MENDED.get(version[:2], (3, 51, 3))


class Writer:
    def __init__(self, path: Path) -> None:
        with ExitStack() as stack, explained():
            self._connection = stack.enter_context(_connected(path))
            self._gate: sqlite3.Connection | None = None
            """An empty database beside the real one, whose lock is the right to write.

            It works wherever SQLite does, and the lock ends with the process that holds it."""
            if not checkpoints_safely(sqlite3.sqlite_version_info):
                real = path.resolve()
                self._gate = stack.enter_context(_connected(real.with_name(f"{real.name}.lock")))
                self._gate.execute("PRAGMA journal_mode=MEMORY")
            self.close = stack.pop_all().close

    def prepare(self) -> None:
        """Apply the settings, and bring the tables up to this version."""
        # Of two processes that turn a new file to WAL together, SQLite fails one without waiting.
        with suppress(StorageError):
            self.run("PRAGMA journal_mode=WAL")
        for setting in _SETTINGS:
            self.run(f"PRAGMA {setting}")
        # The version is read inside the transaction, as several processes may start together.
        with self._transaction():
            [(version,)] = self._connection.execute("PRAGMA user_version")
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                marks = f"PRAGMA user_version={number}", f"PRAGMA application_id={APPLICATION}"
                for sql in (*script.split(";"), *marks):
                    self._connection.execute(sql).fetchall()

    def run(self, sql: str) -> None:
        """For a statement that cannot be in a transaction."""
        with self._alone():
            self._connection.execute(sql).fetchall()

    def commit(self, statements: Iterable[Statement]) -> None:
        with self._transaction():
            for sql, values in statements:
                self._connection.execute(sql, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._alone(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Keep other processes from writing, also during the checkpoint that ends a commit."""
        with explained(), ExitStack() as stack:
            if self._gate:
                self._gate.execute("BEGIN IMMEDIATE")
                stack.callback(self._gate.rollback)
            yield


def _connected(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, isolation_level=None, timeout=BUSY_SECONDS))

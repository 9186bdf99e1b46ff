"""The connection that writes. It blocks, so `Database` keeps it on a thread of its own."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from io import FileIO
from pathlib import Path

from bot.table.store.faults import StorageError, explained
from bot.table.store.migrations import MIGRATIONS
from bot.table.store.sweeping import MOST_PAGES, zero_gaps

Statement = tuple[str, Sequence[object]]

BUSY_SECONDS = 2
APPLICATION = int.from_bytes(b"5ft!")
IDLE_WRITE = f"PRAGMA application_id={APPLICATION}"
"""It changes nothing, but is committed like any other."""

_SETTINGS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_READERS_MS = 250
"""How long a sweep waits for readers to leave the log. Every write waits with it."""
_MENDED = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}


def checkpoints_safely(version: tuple[int, int, int]) -> bool:
    """Whether this SQLite is free of the fault by which a write during another connection's
    checkpoint can corrupt the file: https://sqlite.org/wal.html#walresetbug"""
    return version >= _MENDED.get(version[:2], (3, 51, 3))


class Writer:
    def __init__(self, path: Path) -> None:
        with ExitStack() as stack, explained():
            self._path = path.resolve()
            self._file: FileIO | None = None
            # Closing any handle of a file drops all of a process's locks on it, so these go last.
            self._handles = stack.enter_context(ExitStack())
            self._connection = stack.enter_context(_connected(path))
            self._gate: sqlite3.Connection | None = None
            """An empty database beside the real one, whose lock is the right to write.

            It works wherever SQLite does, and the lock ends with the process that holds it."""
            if not checkpoints_safely(sqlite3.sqlite_version_info):
                self._gate = stack.enter_context(_connected(Path(f"{self._path}.lock")))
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
                marks = f"PRAGMA user_version={number}", IDLE_WRITE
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

    def sweep(self, pages: range) -> bool:
        """Empty the log, and zero the gaps of some pages. False if the log is still in use.

        With the right to write and an empty log, the file is the whole database, and holds still.
        """
        run = self._connection.execute
        with self._alone(), self._connection:
            run(f"PRAGMA busy_timeout={_READERS_MS}")
            try:
                run("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            finally:
                run(f"PRAGMA busy_timeout={int(1000 * BUSY_SECONDS)}")
            run("BEGIN IMMEDIATE")
            [(size, count)] = run("SELECT * FROM pragma_page_size, pragma_page_count")
            try:
                if (log := Path(f"{self._path}-wal")).exists() and log.stat().st_size:
                    return False
                self._file = self._file or self._handles.enter_context(FileIO(self._path, "r+"))
                changed = count < MOST_PAGES and zero_gaps(self._file, pages, size)
            except OSError as error:
                raise StorageError(f"it could not be cleared out ({error.strerror})") from error
            if changed:
                # Every connection must drop its cached pages, or it would write the gaps back.
                run("PRAGMA shrink_memory")
                run(IDLE_WRITE)
        return True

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

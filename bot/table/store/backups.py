"""Copying the database out and back in. A copy gets its name only once it is whole and checked."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.rules.refusal import Refusal
from bot.table.store.database import IDENTITY, check_identity
from bot.table.store.faults import DAMAGED, LOCKED, StorageError, explained
from bot.table.store.writer import BUSY_SECONDS

_COMPANIONS = ("", "-wal", "-shm")


def back_up(database: Path, file: Path, replace: bool) -> None:
    if not database.is_file():
        raise Refusal(f"There is no database at {database}. Set FIVEFOOT_DATABASE as for the bot.")
    if file.resolve() in _with_companions(database.resolve()):
        raise Refusal(f"{file} is the database itself. Name another file.")
    if file.exists() and not replace:
        raise Refusal(f"{file} exists already. Name another file, or add --replace.")
    try:
        with _copy_of(database, beside=file) as copy:
            copy.replace(file)
    except StorageError as error:
        raise Refusal(f"No backup of {database} was made at {file}: {error}.") from None


def restore(file: Path, database: Path) -> Path | None:
    """Returns the new name of the database that was there, if one was."""
    if not file.is_file():
        raise Refusal(f"There is no backup at {file}.")
    if database.exists() and _in_use(database):
        raise Refusal(f"{database} is in use. Stop the bot, and then restore.")
    aside = database.with_name(f"{database.name}.replaced-{time.time_ns() // 10**6}")
    try:
        with _copy_of(file, beside=database) as copy:
            # A log left by a crash belongs to the old file, and would damage the new one.
            for old, new in zip(_with_companions(database), _with_companions(aside), strict=True):
                if old.exists():
                    old.rename(new)
            copy.rename(database)
    except StorageError as error:
        raise Refusal(f"{file} was not restored: {error}.") from None
    return aside if aside.exists() else None


def _with_companions(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in _COMPANIONS]


def _in_use(database: Path) -> bool:
    try:
        with explained(), closing(sqlite3.connect(database, timeout=0)) as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except StorageError as error:
        return str(error) == LOCKED
    return False


@contextmanager
def _copy_of(source: Path, beside: Path) -> Iterator[Path]:
    beside.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".fivefoot-", dir=beside.parent) as folder:
        copy = Path(folder) / "copy.db"
        copy.touch(mode=0o600)
        with (
            explained(),
            closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as reading,
            closing(sqlite3.connect(copy)) as writing,
        ):
            reading.execute("BEGIN")
            application, version, tables = reading.execute(IDENTITY).fetchone()
            if not tables:
                raise StorageError("it is empty")
            check_identity(application, version, tables)
            reading.backup(writing)
            writing.execute("PRAGMA journal_mode=DELETE")  # One file, readable on any medium.
            if writing.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise StorageError(DAMAGED)
        yield copy

"""What a failure of the database means, in words for whoever hosts the bot."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

LOCKED = "another program has the database locked"
DAMAGED = "the database file is damaged"

_FAULTS = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: f"{DAMAGED}, or is not a database",
    sqlite3.SQLITE_CANTOPEN: "the database file cannot be opened",
    sqlite3.SQLITE_READONLY: "the database file cannot be written to",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}


class StorageError(Exception):
    """The database cannot be used just now. The text is a clause that says why."""


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if fault := _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise StorageError(fault) from error
        raise


def unpacked(data: bytes) -> bytes:
    """A compressed value. Its checksum shows damage that SQLite cannot see."""
    try:
        return zlib.decompress(data)
    except zlib.error as error:
        raise StorageError(DAMAGED) from error

"""On a SQLite whose checkpoints can race with writes, only one process does either at a time."""

import sqlite3
from contextlib import closing

import pytest

from bot.table.store import StorageError, Store
from bot.table.store.writer import checkpoints_safely


def test_the_versions_that_have_the_fault():
    faulty = [(3, 40, 1), (3, 44, 5), (3, 45, 9), (3, 50, 6), (3, 51, 2)]
    assert not any(map(checkpoints_safely, faulty))
    assert all(map(checkpoints_safely, [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)]))


async def test_no_write_or_checkpoint_starts_during_that_of_another(database, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 40, 1))
    monkeypatch.setattr("bot.table.store.writer.BUSY_SECONDS", 0.01)
    async with Store.open(database) as store:
        with closing(sqlite3.connect(f"{database}.lock", timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")
            for attempt in (store.database.check_usable, store.database.shred):
                with pytest.raises(StorageError, match="locked"):
                    await attempt()
            other.rollback()
            await store.database.check_usable()
            other.execute("BEGIN IMMEDIATE")

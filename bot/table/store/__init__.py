"""All of the SQL."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.table.store.database import Database, Sql
from bot.table.store.departures import Departures
from bot.table.store.erasure import Erasure
from bot.table.store.faults import StorageError
from bot.table.store.fights import Fight, Fights
from bot.table.store.library import Library
from bot.table.store.offers import Offers
from bot.table.store.outbox import Outbox
from bot.table.store.reminders import Reminders
from bot.table.store.waits import Waits

__all__ = ["Fight", "LiveStore", "StorageError", "Store"]


class Store:
    def __init__(self, database: Sql) -> None:
        self.database = database
        self.departures = Departures(database)
        self.fights = Fights(database)
        self.erasure = Erasure(database, self.fights)
        self.library = Library(database, self.fights)
        self.offers = Offers(database)
        self.outbox = Outbox(database)
        self.reminders = Reminders(database)
        self.waits = Waits(database)

    @staticmethod
    @asynccontextmanager
    async def open(path: Path) -> AsyncIterator["LiveStore"]:
        """Open the file, creating or migrating it if need be. Raises `StorageError`."""
        async with Database.open(path) as database:
            yield LiveStore(database)


class LiveStore(Store):
    """The bot's own, whose writes are made at once. A worker's are `Deferred`."""

    database: Database

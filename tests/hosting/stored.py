"""Looking into a database from outside the bot."""

import sqlite3
import zlib
from contextlib import closing, suppress

from bot.table.store import Store
from tests.support.stand_in import CHANNEL


async def fight_in(database, channel=CHANNEL):
    async with Store.open(database) as store:
        return await store.fights.latest(channel)


async def square_of(database, name, channel=CHANNEL):
    fight = await fight_in(database, channel)
    return next(str(each.at) for each in fight.encounter.creatures if each.name == name)


def query(database, sql, *values):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(sql, values).fetchall()


def columns_holding(database, number):
    """Each "table.column" in which a number occurs, in any form, compressed or not."""
    found = set()
    for (table,) in query(database, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        for (column,) in query(database, "SELECT name FROM pragma_table_info(?)", table):
            for (value,) in query(database, f"SELECT {column} FROM {table}"):
                with suppress(TypeError, zlib.error):
                    value = zlib.decompress(value)
                if str(number) in str(value):
                    found.add(f"{table}.{column}")
    return found

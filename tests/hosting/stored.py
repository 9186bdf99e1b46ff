"""Looking into a database from outside the bot."""

import re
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


def files_holding(database, words):
    """The database's files that hold some text anywhere: in a row or not, compressed or not."""
    found = set()
    for file in database.parent.glob(f"{database.name}*"):
        data = file.read_bytes()
        streams = (data[at.start() : at.start() + 2**16] for at in re.finditer(b"\x78\x9c", data))
        if any(words.encode() in each for each in (data, *map(_inflated, streams))):
            found.add(file.name)
    return found


def _inflated(stream):
    """As much as can be read of what may be only the start of a compressed value."""
    inflater, read = zlib.decompressobj(), b""
    with suppress(zlib.error):
        for start in range(0, len(stream), 64):
            read += inflater.decompress(stream[start : start + 64])
            if inflater.eof:
                break
    return read

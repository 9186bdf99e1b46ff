"""The commands behind buttons that cannot carry their own. They never enter the history."""

import json
import secrets
import time
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.refusal import Refusal
from bot.table.store.database import Sql, Statement
from bot.table.store.faults import unpacked

LIFETIME = 14 * 24 * 3600


class Stored(NamedTuple):
    fight: str | None
    commands: list[str]


def spending(key: str) -> Statement:
    return "UPDATE offers SET commands = NULL WHERE key = ?", (key,)


def expiring(now: float) -> Statement:
    return "DELETE FROM offers WHERE expires < ?", (int(now),)


class Offers:
    def __init__(self, database: Sql) -> None:
        self._database = database

    async def put(self, fight: str | None, user: int | None, commands: Sequence[str]) -> str:
        """Keep one message's commands for a user, or for anyone. Returns their random key."""
        key, now = secrets.token_urlsafe(9), int(time.time())
        data = zlib.compress(json.dumps(commands).encode())
        await self._database.write(
            expiring(now),
            ("INSERT INTO offers VALUES (?, ?, ?, ?, ?)", (key, fight, user, now + LIFETIME, data)),
        )
        return key

    async def get(self, key: str, user: int) -> Stored:
        sql = "SELECT fight, user, commands FROM offers WHERE key = ? AND expires >= ?"
        if not (rows := await self._database.read(sql, key, int(time.time()))):
            raise Refusal("That button has expired. Run the command again.")
        fight, owner, commands = rows[0]
        if owner not in (None, user):
            raise Refusal("That button is someone else's. Run the command yourself.")
        if commands is None:
            raise Refusal("That has been done already, so nothing more has changed.")
        return Stored(fight, json.loads(unpacked(commands)))

    async def spend(self, key: str) -> None:
        await self._database.write(spending(key))

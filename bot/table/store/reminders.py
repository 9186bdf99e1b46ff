"""When a table may next be reminded or nudged. It names no user, and goes with its fight."""

import secrets
from typing import NamedTuple

from bot.table.store.database import Sql, Statement

MOST_REMINDERS = 3
"""After that many, none until something happens in public."""
NUDGE_SECONDS = 3600

# Only public changes count, so that no reminder's timing gives a secret one away.
_COMING = """
    SELECT key, history.revision AS revision, at, since, max(since, at) + hours * 3600 AS due,
        CASE reminders.revision WHEN history.revision THEN sent + 1 ELSE 1 END AS number
    FROM reminders CROSS JOIN fights ON key = reminders.fight
    CROSS JOIN history ON history.fight = key AND history.revision =
        (SELECT revision FROM history WHERE fight = key AND public ORDER BY revision DESC LIMIT 1)
    WHERE hours AND number <= ? AND guild NOT IN (SELECT guild FROM departures)
"""


class Due(NamedTuple):
    fight: str
    revision: int
    """That of its last public change."""
    quiet_since: int
    number: int
    """From 1, since that change."""
    since: int
    """When its last reminder went out, or they were turned on."""


def carrying_over(old: str, new: str, now: int) -> Statement:
    """Gives a fight the reminders of the one that it follows."""
    sql = (
        "INSERT OR REPLACE INTO reminders (fight, hours, since)"
        " VALUES (?, coalesce((SELECT hours FROM reminders WHERE fight = ?), 0), ?)"
    )
    return sql, (new, old, now)


class Reminders:
    def __init__(self, database: Sql) -> None:
        self._database = database

    async def hours(self, fight: str) -> int:
        rows = await self._database.read("SELECT hours FROM reminders WHERE fight = ?", fight)
        return int(rows[0][0]) if rows else 0

    async def set_hours(self, fight: str, hours: int, now: float) -> None:
        """0 turns them off."""
        sql = (
            "INSERT INTO reminders (fight, hours, since) VALUES (?1, ?2, ?3)"
            " ON CONFLICT (fight) DO UPDATE SET hours = ?2, since = ?3, sent = 0, failing = 0"
        )
        await self._database.write((sql, (fight, hours, int(now))))

    async def due(self, now: float) -> list[Due]:
        sql = f"SELECT key, revision, at, number, since FROM ({_COMING}) WHERE due <= ?"
        return [Due(*row) for row in await self._database.read(sql, MOST_REMINDERS, int(now))]

    async def next_due(self, now: float) -> int | None:
        """The soonest that one could fall due, whatever is played meanwhile, if any is on."""
        [(soonest,)] = await self._database.read(
            f"SELECT min(due) FROM (SELECT due FROM ({_COMING})"
            " UNION ALL SELECT ? + hours * 3600 FROM reminders WHERE hours)",
            *(MOST_REMINDERS, int(now)),
        )
        return None if soonest is None else int(soonest)

    async def claim(self, due: Due, now: float) -> bool:
        """Count a reminder as sent. Of all the processes that try, one is told True."""
        token = secrets.token_urlsafe(9)
        sql = (
            "UPDATE reminders SET since = ?, revision = ?, sent = ?, claim = ?"
            " WHERE fight = ? AND since = ?"
        )
        await self._database.write(
            (sql, (int(now), due.revision, due.number, token, due.fight, due.since))
        )
        sql = "SELECT 1 FROM reminders WHERE fight = ? AND claim = ?"
        return bool(await self._database.read(sql, due.fight, token))

    async def give_back(self, due: Due) -> bool:
        """Do not count a claimed reminder after all. True unless the one before failed too."""
        sql = "SELECT 1 FROM reminders WHERE fight = ? AND NOT failing"
        first = await self._database.read(sql, due.fight)
        sql = "UPDATE reminders SET sent = min(sent, ?), failing = 1 WHERE fight = ?"
        await self._database.write((sql, (due.number - 1, due.fight)))
        return bool(first)

    async def note_posted(self, due: Due) -> None:
        sql = "UPDATE reminders SET failing = 0 WHERE fight = ? AND failing"
        await self._database.write((sql, (due.fight,)))

    async def next_nudge(self, fight: str) -> int:
        """The time from which the table may be nudged."""
        rows = await self._database.read("SELECT nudged FROM reminders WHERE fight = ?", fight)
        return int(rows[0][0]) + NUDGE_SECONDS if rows else 0

    async def note_nudge(self, fight: str, now: float) -> None:
        sql = (
            "INSERT INTO reminders (fight, nudged) VALUES (?1, ?2)"
            " ON CONFLICT (fight) DO UPDATE SET nudged = ?2"
        )
        await self._database.write((sql, (fight, int(now))))

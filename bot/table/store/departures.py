"""The servers that have removed the bot, whose data is deleted once they have been gone a while."""

from collections.abc import Collection

from bot.table.store.database import Sql, Statement
from bot.table.store.offers import expiring

KEPT_DAYS = 30


def _leaving(guild: int, now: float) -> Statement:
    return "INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild, int(now))


def _returning(guild: int) -> Statement:
    return "DELETE FROM departures WHERE guild = ?", (guild,)


class Departures:
    def __init__(self, database: Sql) -> None:
        self._database = database

    async def left(self, guild: int, now: float) -> None:
        await self._database.write(_returning(guild), _leaving(guild, now))

    async def returned(self, guild: int) -> None:
        await self._database.write(_returning(guild))

    async def heard_from(self, guild: int) -> None:
        """A server that is in use has not left. This is only a read, unless it was thought to."""
        if await self._database.read("SELECT 1 FROM departures WHERE guild = ?", guild):
            await self.returned(guild)

    async def settle(self, present: Collection[int], now: float) -> int:
        """Given every server that the bot is in, on any shard, note who has gone or come back,
        and delete the data of those long gone. Returns how many those were."""
        read = self._database.read
        kept = await read("SELECT guild FROM fights UNION SELECT guild FROM saved")
        gone = dict(await read("SELECT guild, since FROM departures"))
        await self._database.write(
            *(_leaving(guild, now) for (guild,) in kept if guild not in present),
            *(_returning(guild) for guild in gone if guild in present),
            expiring(now),
        )
        cutoff = now - KEPT_DAYS * 24 * 3600
        overdue = [each for each, since in gone.items() if since <= cutoff and each not in present]
        for guild in overdue:
            await self._delete(guild, cutoff)
        if overdue:
            await self._database.shred()
        return len(overdue)

    async def _delete(self, guild: int, cutoff: float) -> None:
        """Unless another process has just heard that the server is back."""
        still_gone = "guild = (SELECT guild FROM departures WHERE guild = ? AND since <= ?)"
        await self._database.write(
            *(
                (f"DELETE FROM {table} WHERE {still_gone}", (guild, cutoff))
                for table in ("fights", "saved", "departures")
            )
        )

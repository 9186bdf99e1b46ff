"""What outlasts a move: pictures, saved creatures and scenes, and a GM's default rules."""

import zlib
from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from cachetools import LRUCache

from bot.rules.model.ruleset import Ruleset
from bot.rules.refusal import Refusal
from bot.rules.words import fold, pick
from bot.table.store.database import Sql
from bot.table.store.faults import unpacked
from bot.table.store.fights import Fights

Shelf = Literal["creature", "scene"]

QUOTA = 200 * 2**20
"""Bytes of pictures and saved things for each server."""
MOST_SAVED = 500
"""Of each kind, for each user on a server."""

_CACHE_BYTES = 8 * 2**20
_ONE = "guild = ? AND user = ? AND kind = ? AND folded = ?"


class Saved(NamedTuple):
    data: bytes
    pictures: dict[str, bytes]
    title: str | None
    """What the table knew a scene as. Its saved name is its author's secret."""


class Library:
    def __init__(self, database: Sql, fights: Fights) -> None:
        self._database, self._fights = database, fights
        self._pictures: LRUCache[str, bytes] = LRUCache(_CACHE_BYTES, len)

    async def pictures(self, fight: str, digests: Collection[str]) -> dict[str, bytes]:
        found = {digest: self._pictures[digest] for digest in digests if digest in self._pictures}
        for digest in set(digests) - set(found):
            sql = "SELECT data FROM pictures WHERE fight = ? AND digest = ?"
            for (data,) in await self._database.read(sql, fight, digest):
                found[digest] = data
                if len(data) <= _CACHE_BYTES:
                    self._pictures[digest] = data
        return found

    async def missing(self, fight: str, digests: set[str]) -> set[str]:
        """Those of a fight's pictures that were deleted to make room."""
        rows = await self._database.read("SELECT digest FROM pictures WHERE fight = ?", fight)
        return digests - {digest for (digest,) in rows}

    async def check_room(self, guild: int, more: int) -> None:
        """Refuse what would take a server past its quota, unless replaced pictures can give way."""
        if not more:
            return
        [(used,)] = await self._database.read(
            "SELECT (SELECT total(length(data)) FROM pictures WHERE guild = ?1)"
            " + (SELECT total(length(data)) FROM saved WHERE guild = ?1)",
            guild,
        )
        if used + more > QUOTA and not await self._drop_replaced(guild, used + more - QUOTA):
            raise Refusal(
                f"This server's {QUOTA // 2**20} MiB for pictures and saved things is full. "
                "Make room with /saved delete, or /encounter forget in an old fight's channel."
            )

    async def _drop_replaced(self, guild: int, wanted: float) -> bool:
        """Delete the oldest pictures that only an undo could show, if that frees enough."""
        sql = (
            "SELECT fight, digest, length(data) FROM pictures"
            " WHERE guild = ? AND fight NOT NULL ORDER BY rowid"
        )
        deletions = []
        for key, digest, size in await self._database.read(sql, guild):
            fight = await self._fights.get(key)
            if not fight or fight.unreadable or digest in fight.encounter.pictures:
                continue
            deletions.append(("DELETE FROM pictures WHERE fight = ? AND digest = ?", (key, digest)))
            if (wanted := wanted - size) <= 0:
                await self._database.write(*deletions)
                return True
        return False

    async def save(
        self,
        guild: int,
        user: int,
        shelf: Shelf,
        name: str,
        text: str,
        pictures: Mapping[str, bytes],
        title: str | None = None,
        besides: Mapping[str, int] = {},
    ) -> int:
        """Keep something for a user, in place of what they had under that name. Returns its bytes.

        `besides` has those of all that the same command has saved, by name. No read sees them yet.
        """
        data, which = zlib.compress(text.encode()), (guild, user, shelf, fold(name))
        names = set(map(fold, (*await self.names(guild, user, shelf), *besides)))
        if len(names) >= MOST_SAVED and fold(name) not in names:
            raise Refusal(f"You have {MOST_SAVED} saved {shelf}s here. Use /saved delete on some.")
        size = len(data) + sum(map(len, pictures.values()))
        await self.check_room(guild, size + sum(besides.values()))
        picture = (
            f"INSERT INTO pictures VALUES (?, NULL, (SELECT id FROM saved WHERE {_ONE}), ?, ?)"
        )
        await self._database.write(
            (f"DELETE FROM saved WHERE {_ONE}", which),
            ("INSERT INTO saved VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", (*which, name, data, title)),
            *((picture, (guild, *which, *item)) for item in pictures.items()),
        )
        return size

    async def names(self, guild: int, user: int, shelf: Shelf) -> list[str]:
        sql = "SELECT name FROM saved WHERE guild = ? AND user = ? AND kind = ? ORDER BY folded"
        return [name for (name,) in await self._database.read(sql, guild, user, shelf)]

    async def find(self, guild: int, user: int, shelf: Shelf, typed: str) -> str:
        """The name of the saved thing that was meant."""
        names = await self.names(guild, user, shelf)
        return pick(typed, {name: name for name in names}, f"saved {shelf} of yours")

    async def load(self, guild: int, user: int, shelf: Shelf, name: str) -> Saved:
        which = guild, user, shelf, fold(await self.find(guild, user, shelf, name))
        [(number, data, title)] = await self._database.read(
            f"SELECT id, data, title FROM saved WHERE {_ONE}", *which
        )
        pictures = await self._database.read(
            "SELECT digest, data FROM pictures WHERE saved = ?", number
        )
        return Saved(unpacked(data), dict(pictures), title)

    async def delete(self, guild: int, user: int, shelf: Shelf, name: str) -> str:
        """Returns the name that it had."""
        name = await self.find(guild, user, shelf, name)
        await self._database.write(
            (f"DELETE FROM saved WHERE {_ONE}", (guild, user, shelf, fold(name)))
        )
        return name

    async def default_rules(self, user: int) -> Ruleset | None:
        rows = await self._database.read("SELECT rules FROM preferences WHERE user = ?", user)
        return Ruleset.model_validate_json(rows[0][0]) if rows else None

    async def keep_rules(self, user: int, rules: Ruleset) -> None:
        sql = "INSERT OR REPLACE INTO preferences VALUES (?, ?)"
        await self._database.write((sql, (user, rules.model_dump_json())))

"""Fights and their history. Each change appends a row with its events and a whole snapshot."""

import json
import logging
import re
import time
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache

from bot.rules.model.board import Board
from bot.rules.model.encounter import Encounter
from bot.rules.refusal import Refusal
from bot.table.events import Event
from bot.table.store.database import Sql, Statement
from bot.table.store.offers import spending
from bot.table.store.snapshots import (
    Packed,
    TooNew,
    Unreadable,
    digests_of,
    keeping_board,
    outline_of,
    pack_events,
    pack_state,
    read_events,
    read_state,
)

log = logging.getLogger(__name__)

NOBODY = 0

_MENTION = re.compile(r"<@([0-9]{1,19})>")
_CACHE_BYTES = 8 * 2**20
_LOST_REMEMBERED = 100
_HEADS = (
    "SELECT key, guild, channel, revision, board, snapshot FROM fights CROSS JOIN history"
    " ON history.fight = key AND revision = (SELECT max(revision) FROM history WHERE fight = key)"
)


class Fight(NamedTuple):
    key: str
    guild: int
    channel: int
    revision: int
    """It only rises, and never reaches a player."""
    encounter: Encounter
    unreadable: str | None = None
    """Why no state of it can be read. `encounter` is then an empty one, of whoever started it."""


class Entry(NamedTuple):
    """One change."""

    revision: int
    actor: int
    """`NOBODY`, if they have had their data deleted."""
    at: int
    round: int
    events: list[Event]


def _weight(packed: Packed) -> int:
    """Roughly how many bytes a fight takes in memory. Its views take as many again."""
    encounter = packed.encounter
    return 8 * sum(len(board.cells) for board in encounter.boards) + 4096 * (
        len(encounter.creatures) + len(encounter.records) + 1
    )


def _named(encounter: Encounter, events: Sequence[Event] = ()) -> set[int]:
    """The users whose ids a state and its events hold."""
    users = {
        *encounter.gms,
        *encounter.last_moved,
        *(creature.owner for creature in encounter.creatures),
    }
    for event in events:
        users.update(
            (event.owner, event.author, *event.pings, *map(int, _MENTION.findall(event.text)))
        )
    return {user for user in users if user and user < 2**63}


def resuming(fight: Fight) -> Statement:
    """Makes an earlier fight the newest of the channel that it names."""
    sql = "UPDATE fights SET channel = ?, id = (SELECT max(id) + 1 FROM fights) WHERE key = ?"
    return sql, (fight.channel, fight.key)


class Fights:
    def __init__(self, database: Sql) -> None:
        self._database = database
        self._recent: LRUCache[str, Packed] = LRUCache(_CACHE_BYTES, _weight)
        """One is used only if it is what is stored, byte for byte. Its revision's number would
        not tell: a worker never hears whether what it wrote was committed."""
        self._lost: LRUCache[tuple[str, int], Fight] = LRUCache(_LOST_REMEMBERED)
        """By key and revision, those that cannot be read, so that each is tried and logged once."""

    async def latest(self, channel: int) -> Fight | None:
        """The newest fight in a channel. Another process may have changed it, so always ask."""
        sql = f"{_HEADS} WHERE channel = ? ORDER BY id DESC LIMIT 1"
        rows = await self._database.read(sql, channel)
        return await self._loaded(*rows[0]) if rows else None

    async def get(self, key: str) -> Fight | None:
        rows = await self._database.read(f"{_HEADS} WHERE key = ?", key)
        return await self._loaded(*rows[0]) if rows else None

    async def ended(self, guild: int, gm: int, channel: int | None = None) -> AsyncIterator[Fight]:
        """A GM's ended fights on a server, or in one channel of it, newest first."""
        rows = await self._database.read(
            f"{_HEADS} WHERE key IN (SELECT fight FROM seats WHERE user = ?)"
            " AND guild = ? AND channel = coalesce(?, channel) ORDER BY id DESC",
            *(gm, guild, channel),
        )
        for row in rows:
            if (outline := outline_of(row[-1])) and not outline.ended:
                continue
            fight = await self._loaded(*row)
            if fight.encounter.ended and gm in fight.encounter.gms:
                yield fight

    async def _loaded(
        self, key: str, guild: int, channel: int, revision: int, digests: str, snapshot: bytes
    ) -> Fight:
        if lost := self._lost.get((key, revision)):
            return lost
        packed = self._recent.get(key)
        if not packed or (digests_of(packed.encounter), packed.snapshot) != (digests, snapshot):
            try:
                packed = Packed(await self._read(key, snapshot, digests), snapshot)
            except Unreadable as error:
                log.error("Revision %s of fight %s: %s", revision, key, error, exc_info=error)
                fight = Fight(key, guild, channel, revision, await self._stand_in(key), str(error))
                if not isinstance(error, TooNew):
                    fight = await self._fallen_back(fight)
                if fight.unreadable:
                    self._lost[key, revision] = fight
                return fight
            self._remember(key, packed)
        return Fight(key, guild, channel, revision, packed.encounter)

    async def _stand_in(self, key: str) -> Encounter:
        sql = "SELECT actor FROM history WHERE fight = ? AND revision = 1 AND actor != ?"
        gms = tuple(actor for (actor,) in await self._database.read(sql, key, NOBODY))
        return Encounter(board=Board.blank(1, 1), gms=gms)

    async def _fallen_back(self, fight: Fight) -> Fight:
        """The fight at its last readable state, as a new revision of which the table is told."""
        if not (good := await self._readable(fight.key, fight.revision)):
            return fight
        encounter = await self.state_at(fight.key, good)
        text = (
            "I could not read this encounter as it was last saved, so it is back at its last good "
            f"state, in round {encounter.round}. Check /status, and make any lost change again."
        )
        hearers = encounter.gms if encounter.draft else (None, *_named(encounter))
        sql = "INSERT INTO notices (fight, user, text) VALUES (?, ?, ?)"
        notices = [(sql, (fight.key, user, text)) for user in hearers]
        fight = fight._replace(revision=fight.revision + 1, encounter=encounter, unreadable=None)
        event = Event(text=text, secret=encounter.draft)
        await self.append(fight, NOBODY, [event], {}, restores=good, also=notices)
        return fight

    async def _readable(self, key: str, revision: int) -> int | None:
        """The revision that made this one's state or, if that cannot be read, an earlier state."""
        while revision:
            revision = await self.source(key, revision)
            with suppress(Unreadable):
                await self.state_at(key, revision)
                return revision
            revision -= 1
        return None

    def _remember(self, key: str, packed: Packed) -> None:
        if _weight(packed) <= _CACHE_BYTES:
            self._recent[key] = packed

    async def home_of(self, key: str) -> tuple[int, int]:
        """A fight's server and channel."""
        rows = await self._database.read("SELECT guild, channel FROM fights WHERE key = ?", key)
        if not rows:
            raise Refusal("That button belongs to an encounter that has been deleted.")
        return rows[0][0], rows[0][1]

    async def state_at(self, key: str, revision: int) -> Encounter:
        """Raises `Unreadable`."""
        sql = "SELECT snapshot, board FROM history WHERE fight = ? AND revision = ?"
        [(snapshot, digests)] = await self._database.read(sql, key, revision)
        return await self._read(key, snapshot, digests)

    async def _read(self, key: str, snapshot: bytes, digests: str) -> Encounter:
        boards = await self.boards(key, digests.split())
        return read_state(snapshot, *map(boards.get, digests.split()))

    async def boards(self, key: str, digests: Iterable[str]) -> dict[str, bytes]:
        """As they are stored."""
        sql = "SELECT digest, data FROM json_each(?2) JOIN boards ON fight = ?1 AND digest = value"
        return dict(await self._database.read(sql, key, json.dumps([*digests])))

    async def append(
        self,
        fight: Fight,
        actor: int,
        events: Sequence[Event],
        pictures: Mapping[str, bytes],
        restores: int | None = None,
        offer: str | None = None,
        also: Sequence[Statement] = (),
    ) -> None:
        """Write a revision, and with it spend the set of buttons that it came from.

        Raises `ValidationError`, and writes nothing, for a state that would not load.
        """
        statements = await self.appending(fight, actor, events, restores)
        sql = "INSERT OR IGNORE INTO pictures VALUES (?, ?, NULL, ?, ?)"
        statements += [(sql, (fight.guild, fight.key, *picture)) for picture in pictures.items()]
        statements += [*also, spending(offer)] if offer else also
        await self._database.write(*statements)

    async def appending(
        self, fight: Fight, actor: int, events: Sequence[Event], restores: int | None = None
    ) -> list[Statement]:
        """What writes a revision."""
        key, encounter, statements = fight.key, fight.encounter, list[Statement]()
        if fight.revision == 1:
            sql = "INSERT INTO fights (key, guild, channel) VALUES (?, ?, ?)"
            statements.append((sql, (key, fight.guild, fight.channel)))
        # Any other board is written even if it has a row, which may be the one that is damaged.
        sql = "SELECT board FROM history WHERE fight = ? AND revision = ?"
        last = () if restores else await self._database.read(sql, key, fight.revision - 1)
        kept = [digest for (digests,) in last for digest in digests.split()]
        statements += (keeping_board(key, b) for b in encounter.boards if b.digest not in kept)
        packed = pack_state(encounter, self._recent.get(key))
        self._remember(key, packed)
        row = (
            *(key, fight.revision, restores, actor, int(time.time()), encounter.round),
            any(not event.secret for event in events),
            pack_events(events),
            digests_of(encounter),
            packed.snapshot,
        )
        statements.append(("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row))
        seating = "INSERT OR IGNORE INTO seats SELECT value, ? FROM json_each(?)"
        statements.append((seating, (key, json.dumps([actor, *_named(encounter, events)]))))
        return statements

    async def entries(self, key: str, secrets: bool, skip: int, most: int) -> list[Entry]:
        """Changes, newest first. Without `secrets`, those that were secret are not even counted."""
        rows = await self._database.read(
            # What ends a round belongs to that round.
            "SELECT revision, actor, at, min(round, coalesce((SELECT round FROM history AS last"
            " WHERE last.fight = history.fight AND last.revision = history.revision - 1), round)),"
            " events FROM history"
            " WHERE fight = ? AND (public OR ?) ORDER BY revision DESC LIMIT ? OFFSET ?",
            *(key, secrets, most, skip),
        )
        return [
            Entry(
                revision,
                actor,
                at,
                round_,
                [e for e in read_events(text) if secrets or not e.secret],
            )
            for revision, actor, at, round_, text in rows
        ]

    async def source(self, key: str, revision: int) -> int:
        """The revision of the change that first made this one's state: an undo only repeats one."""
        sql = "SELECT coalesce(restores, revision) FROM history WHERE fight = ? AND revision = ?"
        [(source,)] = await self._database.read(sql, key, revision)
        return int(source)

    async def undoable(self, fight: Fight) -> tuple[Entry, int] | None:
        """The last change that still stands, and the revision to restore to undo it."""
        source = await self.source(fight.key, fight.revision)
        if not (before := await self._readable(fight.key, source - 1)):
            return None
        [entry] = await self.entries(fight.key, True, fight.revision - source, 1)
        return entry, before

    async def forget(self, key: str) -> None:
        """Delete a fight for good, with all that belongs to it."""
        await self._database.write(("DELETE FROM fights WHERE key = ?", (key,)))
        self._recent.pop(key, None)

"""Deleting one user's data. This is the only thing that rewrites history."""

import asyncio
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pydantic import ValidationError

from bot.rules.model.encounter import Encounter
from bot.table.events import Event, Kind
from bot.table.store.database import Sql, Statement
from bot.table.store.fights import NOBODY, Fights
from bot.table.store.scrubbing import (
    SOMEONE,
    blotted,
    has_unsigned_words,
    may_hold,
    unquoted,
    without,
)
from bot.table.store.snapshots import (
    Unreadable,
    digests_of,
    keeping_board,
    outline_of,
    pack_events,
    pack_state,
    read_events,
    read_state,
)

NO_GM = "This encounter has no GM now. Any player can take it over with /encounter gm."

_BATCH = 50
_NOTE = "Someone had their data deleted, so any creature of theirs has no player now."


class Holdings(NamedTuple):
    """What is kept of a user, on all servers."""

    own_fights: list[str]
    """Those in which nobody else has taken part, and drafts that only they can open."""
    shared_fights: list[str]
    sole_gm_of: list[str]
    """Those of the shared ones that are still going, and have no other GM."""
    saved: int
    default_rules: bool


class _Row(NamedTuple):
    revision: int
    actor: int
    events: str
    snapshot: bytes
    boards: list[bytes | None]


class Erasure:
    def __init__(self, database: Sql, fights: Fights) -> None:
        self._database, self._fights = database, fights

    async def holdings(self, user: int) -> Holdings:
        read = self._database.read
        own, shared, sole_gm_of = [], [], []
        rows = await read(
            "SELECT fight, (SELECT count(*) FROM seats AS all_ WHERE all_.fight = seats.fight),"
            " (SELECT snapshot FROM history WHERE fight = seats.fight ORDER BY revision DESC)"
            " FROM seats WHERE user = ?",
            user,
        )
        outlines = await asyncio.to_thread(list, (outline_of(snapshot) for *_, snapshot in rows))
        for (key, seats, _), outline in zip(rows, outlines, strict=True):
            if not (state := outline or await self._state(key)):
                continue
            sole_gm = state.gms == (user,)
            if seats == 1 or (sole_gm and state.draft):
                own.append(key)
                continue
            shared.append(key)
            if sole_gm and not state.ended:
                sole_gm_of.append(key)
        [(saved,)] = await read("SELECT count(*) FROM saved WHERE user = ?", user)
        rules = await read("SELECT 1 FROM preferences WHERE user = ?", user)
        return Holdings(own, shared, sole_gm_of, saved, bool(rules))

    async def _state(self, key: str) -> Encounter | None:
        fight = await self._fights.get(key)
        return fight.encounter if fight else None

    async def erase(self, user: int) -> Holdings:
        """Returns what there was. If this is cut short, running it again finishes the job."""
        held = await self.holdings(user)
        for key in held.own_fights:
            await self._fights.forget(key)
        for key in held.shared_fights:
            while not await self._unseat(user, key):
                pass
        await self._drop_offers_naming(user, held.shared_fights)
        await self._database.write(
            *(
                (f"DELETE FROM {table} WHERE user = ?", (user,))
                for table in ("saved", "preferences", "offers", "notices", "waits")
            )
        )
        await self._database.shred()
        return held

    async def _unseat(self, user: int, key: str) -> bool:
        """Take a user out of every revision of a fight. False if it moved on meanwhile.

        A last revision repeats the state. It makes every process drop its cached copy, and any
        command that was ruled on the old one fail. Undo steps over it.
        """
        if not (fight := await self._fights.get(key)):
            return True
        heirs, revision = tuple(gm for gm in fight.encounter.gms if gm != user), 0
        while found := await self._database.read(
            "SELECT revision, actor, events, snapshot, board FROM history"
            " WHERE fight = ? AND revision > ? ORDER BY revision LIMIT ?",
            *(key, revision, _BATCH),
        ):
            boards = await self._fights.boards(key, {d for row in found for d in row[4].split()})
            rows = [_Row._make((*row[:4], [*map(boards.get, row[4].split())])) for row in found]
            said: list[str] = []
            statements = await asyncio.to_thread(list, _rewriting(key, rows, user, heirs, said))
            await self._database.write(*statements, *await self._unquoting(key, said))
            revision = rows[-1].revision
        draft, orphaned = fight.encounter.draft, not heirs and not fight.encounter.ended
        events = pack_events([Event(text=f"{_NOTE} {NO_GM}" if orphaned else _NOTE, secret=draft)])
        last = (
            "INSERT INTO history SELECT fight, revision + 1, coalesce(restores, revision),"
            " ?, ?, round, ?, ?, board, snapshot FROM history WHERE fight = ? AND revision = ?"
        )
        try:
            await self._database.write(
                (last, (NOBODY, int(time.time()), not draft, events, key, revision)),
                ("UPDATE history SET actor = ? WHERE fight = ? AND actor = ?", (NOBODY, key, user)),
                *(_unmentioning(table, key, user) for table in ("posts", "notices")),
                ("DELETE FROM seats WHERE fight = ? AND user = ?", (key, user)),
            )
        except sqlite3.IntegrityError:
            return False
        return True

    async def _unquoting(self, key: str, said: Sequence[str]) -> list[Statement]:
        """Takes words out of the copies of posts, and out of messages that are yet to be sent."""
        statements: list[Statement] = []
        for table in ("posts", "notices") if said else ():
            sql = f"SELECT text FROM {table} WHERE fight = ? AND instr(text, '> ')"
            texts = [text for (text,) in await self._database.read(sql, key)]
            kept = await asyncio.to_thread(list, (unquoted(text, said) for text in texts))
            sql = f"UPDATE {table} SET text = ? WHERE fight = ? AND text = ?"
            pairs = zip(kept, texts, strict=True)
            statements += [(sql, (new, key, old)) for new, old in pairs if new != old]
        return statements

    async def _drop_offers_naming(self, user: int, fights: Sequence[str]) -> None:
        """Such as a GM's button that would give them a creature, or post their words."""
        last = 0
        while rows := await self._database.read(
            "SELECT rowid, key, fight, commands FROM offers"
            " WHERE rowid > ? AND commands NOT NULL ORDER BY rowid LIMIT ?",
            *(last, _BATCH),
        ):
            if keys := [
                key
                for _, key, fight, data in rows
                if may_hold(data, user) or (fight in fights and has_unsigned_words(data))
            ]:
                await self._database.write(
                    *(("DELETE FROM offers WHERE key = ?", (key,)) for key in keys)
                )
            last = rows[-1][0]


def _unmentioning(table: str, key: str, user: int) -> Statement:
    sql = f"UPDATE {table} SET text = replace(text, ?1, ?2) WHERE fight = ?3 AND instr(text, ?1)"
    return sql, (f"<@{user}>", SOMEONE, key)


def _is_theirs(event: Event, events: Sequence[Event], row: _Row, user: int) -> bool:
    """Whether an event is a user's words.

    An old one names no author. It is theirs if they acted, or a GM overruled for their creature.
    """
    if event.kind is not Kind.SPEECH:
        return False
    if event.author or row.actor == user:
        return (event.author or user) == user
    with suppress(Unreadable):
        state = read_state(row.snapshot, *row.boards)
        records = filter(None, (state.record(event.record) for event in events))
        return any(it.overruled and state.by_id[it.who].owner == user for it in records)
    return False


def _rewriting(
    key: str, rows: Sequence[_Row], user: int, heirs: tuple[int, ...], said: list[str]
) -> Iterator[Statement]:
    """Each state that names the user is read as a model, and written back in today's form.

    The words that are taken out are added to `said`.
    """
    which, boards = "WHERE fight = ? AND revision = ?", set()
    for row in rows:
        revision, _, events, snapshot, _ = row
        if f'"{Kind.SPEECH}"' in events or str(user) in events:
            try:
                every = read_events(events)
                theirs = [each for each in every if _is_theirs(each, every, row, user)]
                said += (each.text for each in theirs)
                told = pack_events(without([each for each in every if each not in theirs], user))
            except ValidationError:
                told = events.replace(str(user), str(NOBODY))
            yield f"UPDATE history SET events = ? {which}", (told, key, revision)
        if not may_hold(snapshot, user):
            continue
        try:
            state = without(read_state(snapshot, *row.boards), user)
            # Where they were the only GM, today's GMs stand in, so that no undo locks those out.
            packed = pack_state(state.but(gms=state.gms or heirs)).snapshot
        except (Unreadable, ValidationError):
            yield (
                f"UPDATE history SET snapshot = ? {which}",
                (blotted(snapshot, user), key, revision),
            )
            continue
        for board in (board for board in state.boards if board.digest not in boards):
            boards.add(board.digest)
            yield keeping_board(key, board)
        yield (
            f"UPDATE history SET snapshot = ?, board = ? {which}",
            (packed, digests_of(state), key, revision),
        )

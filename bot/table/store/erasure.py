"""Deleting one user's data. This is the only thing that rewrites history."""

import asyncio
import json
import re
import sqlite3
import time
import zlib
from typing import Any, NamedTuple

from bot.table.events import Event
from bot.table.store.database import Database, Statement, unpacked
from bot.table.store.fights import NOBODY, Fights

SOMEONE = "someone"
"""What takes the place of a mention of them."""

_BATCH = 50
_NOTE = "Someone had their data deleted, so any creature of theirs has no player now."
_NO_GM = " That leaves no GM: anyone with Manage Server can take over with /encounter gm."


class Holdings(NamedTuple):
    """What is kept of a user, on all servers."""

    own_fights: list[str]
    """Those in which nobody else has taken part, and drafts that only they can open."""
    shared_fights: list[str]
    sole_gm_of: int
    """How many of the shared ones are still going, and have no other GM."""
    saved: int
    default_rules: bool


class Erasure:
    def __init__(self, database: Database, fights: Fights) -> None:
        self._database, self._fights = database, fights

    async def holdings(self, user: int) -> Holdings:
        read = self._database.read
        own, shared, sole_gm_of = [], [], 0
        for key, seats in await read(
            "SELECT fight, (SELECT count(*) FROM seats AS all_ WHERE all_.fight = seats.fight)"
            " FROM seats WHERE user = ?",
            user,
        ):
            state = await self._state(key)
            sole_gm = state.get("gms") == [user]
            if seats == 1 or (sole_gm and state.get("draft")):
                own.append(key)
            else:
                shared.append(key)
                sole_gm_of += sole_gm and not state.get("ended")
        [(saved,)] = await read("SELECT count(*) FROM saved WHERE user = ?", user)
        rules = await read("SELECT 1 FROM preferences WHERE user = ?", user)
        return Holdings(own, shared, sole_gm_of, saved, bool(rules))

    async def _state(self, key: str) -> dict[str, Any]:
        sql = "SELECT snapshot FROM history WHERE fight = ? ORDER BY revision DESC LIMIT 1"
        rows = await self._database.read(sql, key)
        return dict(json.loads(unpacked(rows[0][0]))) if rows else {}

    async def erase(self, user: int) -> Holdings:
        """Returns what there was. If this is cut short, running it again finishes the job."""
        held = await self.holdings(user)
        for key in held.own_fights:
            await self._fights.forget(key)
        for key in held.shared_fights:
            while not await self._unseat(user, key):
                pass
        await self._drop_offers_naming(user)
        await self._database.write(
            *(
                (f"DELETE FROM {table} WHERE user = ?", (user,))
                for table in ("saved", "preferences", "offers", "notices")
            )
        )
        await self._database.shred()
        return held

    async def _unseat(self, user: int, key: str) -> bool:
        """Take a user out of every revision of a fight. False if it moved on meanwhile.

        A last revision repeats the state. It makes every process drop its cached copy, and any
        command that was ruled on the old one fail. Undo steps over it.
        """
        state, revision = await self._state(key), 0
        heirs = [gm for gm in state.get("gms", ()) if gm != user]
        while rows := await self._database.read(
            "SELECT revision, actor, events, snapshot FROM history"
            " WHERE fight = ? AND revision > ? ORDER BY revision LIMIT ?",
            *(key, revision, _BATCH),
        ):
            await self._database.write(*await asyncio.to_thread(_rewriting, key, rows, user, heirs))
            revision = rows[-1][0]
        draft, orphaned = bool(state.get("draft")), not heirs and not state.get("ended")
        note = Event(text=_NOTE + _NO_GM * orphaned, secret=draft)
        last = (
            "INSERT INTO history SELECT fight, revision + 1, coalesce(restores, revision),"
            " ?, ?, round, ?, ?, board, snapshot FROM history WHERE fight = ? AND revision = ?"
        )
        events = f"[{note.model_dump_json(exclude_defaults=True)}]"
        try:
            await self._database.write(
                (last, (NOBODY, int(time.time()), not draft, events, key, revision)),
                *(_unmentioning(table, key, user) for table in ("posts", "notices")),
                ("DELETE FROM seats WHERE fight = ? AND user = ?", (key, user)),
            )
        except sqlite3.IntegrityError:
            return False
        return True

    async def _drop_offers_naming(self, user: int) -> None:
        """Such as a GM's button that would give them a creature."""
        last = 0
        while rows := await self._database.read(
            "SELECT rowid, key, commands FROM offers"
            " WHERE rowid > ? AND commands NOT NULL ORDER BY rowid LIMIT ?",
            *(last, _BATCH),
        ):
            if keys := [key for _, key, data in rows if b"%d" % user in unpacked(data)]:
                await self._database.write(
                    *(("DELETE FROM offers WHERE key = ?", (key,)) for key in keys)
                )
            last = rows[-1][0]


def _unmentioning(table: str, key: str, user: int) -> Statement:
    sql = f"UPDATE {table} SET text = replace(text, ?1, ?2) WHERE fight = ?3 AND instr(text, ?1)"
    return sql, (f"<@{user}>", SOMEONE, key)


def _rewriting(key: str, rows: list[Any], user: int, heirs: list[int]) -> list[Statement]:
    sql = "UPDATE history SET actor = ?, events = ?, snapshot = ? WHERE fight = ? AND revision = ?"
    statements: list[Statement] = []
    for revision, actor, events, snapshot in rows:
        state = _state_without(json.loads(unpacked(snapshot)), user, heirs)
        told = [_event_without(event, user) for event in json.loads(events)]
        values = NOBODY if actor == user else actor, _text(told, user)
        packed = zlib.compress(_text(state, user).encode())
        statements.append((sql, (*values, packed, key, revision)))
    return statements


def _state_without(state: dict[str, Any], user: int, heirs: list[int]) -> dict[str, Any]:
    """Where they were the only GM, today's GMs stand in, so that no undo locks those out."""
    state["gms"] = [gm for gm in state.get("gms", ()) if gm != user] or heirs
    state.get("last_moved", {}).pop(str(user), None)
    for creature in state.get("creatures", ()):
        if creature.get("owner") == user:
            del creature["owner"]
    return state


def _event_without(event: dict[str, Any], user: int) -> dict[str, Any]:
    if event.get("owner") == user:
        del event["owner"]
    if "pings" in event:
        event["pings"] = [each for each in event["pings"] if each != user]
    return event


def _text(value: object, user: int) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return re.sub(rf"<@!?{user}>", SOMEONE, text)

"""What has been posted, so that it can be marked later; and what could not be sent."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.table.store.database import Sql

_POSTS_KEPT = 300
"""For each fight. An older post's actions are long past cutting."""


class Posted(NamedTuple):
    message: int
    records: list[str]
    marks: list[str]
    text: str


class Notice(NamedTuple):
    id: int
    text: str


class Outbox:
    def __init__(self, database: Sql) -> None:
        self._database = database

    async def note_post(self, fight: str, message: int, records: Sequence[str], text: str) -> None:
        oldest = "SELECT rowid FROM posts WHERE fight = ? ORDER BY rowid DESC LIMIT 1 OFFSET ?"
        await self._database.write(
            (
                "INSERT INTO posts VALUES (?, ?, ?, '[]', ?)",
                (message, fight, " ".join(records), text),
            ),
            (
                f"DELETE FROM posts WHERE fight = ? AND rowid <= ({oldest})",
                (fight, fight, _POSTS_KEPT),
            ),
        )

    async def mark(self, fight: str, marks: Sequence[tuple[str, str]]) -> list[Posted]:
        """Add each text to the post that announced its record, and return those posts."""
        posts: dict[int, Posted] = {}
        sql = "SELECT message, deeds, marks, text FROM posts WHERE fight = ? AND instr(deeds, ?)"
        for record, mark in marks:
            for message, records, old, text in (await self._database.read(sql, fight, record))[:1]:
                posted = Posted(message, records.split(), json.loads(old), text)
                posts.setdefault(message, posted).marks.append(mark)
        sql = "UPDATE posts SET marks = ? WHERE fight = ? AND message = ?"
        for message, posted in posts.items():
            await self._database.write((sql, (json.dumps(posted.marks), fight, message)))
        return list(posts.values())

    async def hold(self, fight: str, user: int | None, text: str) -> None:
        """Keep a message for a user's next private reply, or for None the next public post."""
        sql = "INSERT INTO notices (fight, user, text) VALUES (?, ?, ?)"
        await self._database.write((sql, (fight, user, text)))

    async def held(self, channel: int, user: int | None) -> list[Notice]:
        sql = (
            "SELECT id, text FROM notices WHERE user IS ? AND fight ="
            " (SELECT key FROM fights WHERE channel = ? ORDER BY id DESC LIMIT 1) ORDER BY id"
        )
        return [Notice(*row) for row in await self._database.read(sql, user, channel)]

    async def release(self, notices: Sequence[Notice]) -> None:
        if notices:
            await self._database.write(
                *(("DELETE FROM notices WHERE id = ?", (n.id,)) for n in notices)
            )

"""The waits for a GM. One that a change has ended is kept, for an undo to bring back."""

import time
from collections.abc import Iterator

from bot.table.store.database import Sql, Statement
from bot.table.waits import Wait, WaitChanges


class Waits:
    def __init__(self, database: Sql) -> None:
        self._database = database

    async def open_in(self, fight: str) -> list[Wait]:
        """Oldest first."""
        sql = "SELECT data FROM waits WHERE fight = ? AND ended IS NULL ORDER BY rowid"
        return [Wait.model_validate_json(data) for (data,) in await self._database.read(sql, fight)]

    async def change(self, fight: str, changes: WaitChanges) -> None:
        """Without a revision of the fight, so no undo takes it back."""
        await self._database.write(*changing(fight, changes))


def changing(
    fight: str, changes: WaitChanges, revision: int = 0, restores: int | None = None
) -> Iterator[Statement]:
    if restores:
        sql = "UPDATE waits SET ended = ? WHERE fight = ? AND ended IS NULL AND opened > ?"
        yield sql, (revision, fight, restores)
        sql = "UPDATE waits SET ended = NULL WHERE fight = ?1 AND ended > ?2 AND opened <= ?2"
        yield sql, (fight, restores)
    for wait in changes.ended:
        if revision and not wait.asker:
            sql = "UPDATE waits SET ended = ? WHERE fight = ? AND ended IS NULL AND key = ?"
            yield sql, (revision, fight, wait.key)
        else:
            sql = "DELETE FROM waits WHERE fight = ? AND ended IS NULL AND key = ?"
            yield sql, (fight, wait.key)
    for wait in changes.opened:
        row = fight, wait.key, wait.asker, revision, wait.model_dump_json()
        yield "INSERT INTO waits VALUES (?, ?, ?, ?, NULL, ?)", row
    # Like any public change, a request or its refusal starts the quiet afresh.
    if not (revision or all(wait.secret for wait in (*changes.opened, *changes.ended))):
        sql = "UPDATE reminders SET since = ?, sent = 0 WHERE fight = ?"
        yield sql, (int(time.time()), fight)

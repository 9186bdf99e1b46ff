"""States and events as the history keeps them. Nothing is written that would not be read back."""

import json
import zlib
from collections.abc import Sequence
from contextlib import suppress

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_json

from bot.rules.model.board import Board
from bot.rules.model.encounter import Encounter
from bot.table.events import Event
from bot.table.store.database import Statement
from bot.table.store.faults import DAMAGED, StorageError, unpacked
from bot.table.store.mending import mended
from bot.table.store.old_records import with_ledger
from bot.table.store.upgrades import VERSION, upgraded

_EVENTS = TypeAdapter(list[Event])


class Unreadable(StorageError):
    """A stored state is past mending."""


class TooNew(Unreadable):
    """A later release wrote it, and can still read it."""


def pack_state(encounter: Encounter) -> bytes:
    """All but its board. Raises `ValidationError` for a state that would not load."""
    fields = encounter.model_dump(mode="json", exclude={"board"}, exclude_defaults=True)
    Encounter.model_validate(fields | {"board": encounter.board})
    return zlib.compress(to_json({"version": VERSION} | fields))


def keeping_board(fight: str, board: Board) -> Statement:
    data = board.model_dump_json()
    Board.model_validate_json(data)
    sql = "INSERT OR REPLACE INTO boards VALUES (?, ?, ?)"
    return sql, (fight, board.digest, zlib.compress(data.encode()))


def read_state(snapshot: bytes, board: bytes | None) -> Encounter:
    """A state of any version, upgraded and mended. Raises `Unreadable`."""
    try:
        fields = json.loads(unpacked(snapshot))
        if fields.get("version", 1) <= VERSION:
            fields, changes = upgraded(fields, json.loads(unpacked(board or b"")))
            return with_ledger(mended(fields), changes) if changes else mended(fields)
    except (StorageError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise Unreadable(DAMAGED) from error
    raise TooNew("a newer version of Fivefoot wrote it")


class Outline(BaseModel):
    """The little of a state by which a list of fights is sorted out."""

    gms: tuple[int, ...]
    draft: bool = False
    ended: bool = False


def outline_of(snapshot: bytes) -> Outline | None:
    """Far cheaper than loading it. None if it must be loaded after all, to be mended."""
    with suppress(StorageError, ValidationError):
        return Outline.model_validate_json(unpacked(snapshot))
    return None


def pack_events(events: Sequence[Event]) -> str:
    return _EVENTS.dump_json(list(events), exclude_defaults=True).decode()


def read_events(text: str) -> list[Event]:
    return _EVENTS.validate_json(text)

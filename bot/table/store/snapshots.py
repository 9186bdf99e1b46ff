"""States and events as the history keeps them. Nothing is written that would not be read back."""

import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_json

from bot.rules.model.board import Board
from bot.rules.model.encounter import Encounter
from bot.table.events import Event
from bot.table.store.database import Statement
from bot.table.store.faults import DAMAGED, StorageError, unpacked
from bot.table.store.mending import mended
from bot.table.store.old_records import with_ledger
from bot.table.store.upgrades import VERSION, Json, upgraded

_EVENTS = TypeAdapter(list[Event])
_BOARDS: Any = {"board": True, "storeys": {"__all__": {"layers": {"board"}}}}


class Unreadable(StorageError):
    """A stored state is past mending."""


class TooNew(Unreadable):
    """A later release wrote it, and can still read it."""


def pack_state(encounter: Encounter) -> bytes:
    """All but its boards. Raises `ValidationError` for a state that would not load."""
    fields = encounter.model_dump(mode="json", exclude=_BOARDS, exclude_defaults=True)
    packed = zlib.compress(to_json({"version": VERSION} | fields))
    first, *others = encounter.boards
    Encounter.model_validate(_with_other_boards(fields, others) | {"board": first})
    return packed


def _with_other_boards(fields: Json, boards: Sequence[object]) -> Json:
    """The fields, with a board put into each storey that is out of focus."""
    layers = [storey["layers"] for storey in fields.get("storeys", ()) if "layers" in storey]
    for each, board in zip(layers, boards, strict=True):
        each["board"] = board
    return fields


def digests_of(encounter: Encounter) -> str:
    """Those of its boards, as a row of the history names them."""
    return " ".join(board.digest for board in encounter.boards)


def keeping_board(fight: str, board: Board) -> Statement:
    data = board.model_dump_json()
    Board.model_validate_json(data)
    sql = "INSERT OR REPLACE INTO boards VALUES (?, ?, ?)"
    return sql, (fight, board.digest, zlib.compress(data.encode()))


def read_state(snapshot: bytes, *boards: bytes | None) -> Encounter:
    """A state of any version, upgraded and mended. Raises `Unreadable`."""
    try:
        fields = json.loads(unpacked(snapshot))
        if fields.get("version", 1) <= VERSION:
            first, *others = (json.loads(unpacked(board or b"")) for board in boards)
            fields, changes = upgraded(_with_other_boards(fields, others), first)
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

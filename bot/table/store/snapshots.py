"""States and events as the history keeps them. Nothing is written that would not be read back."""

import json
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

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
_LISTS = ("creatures", "areas", "records", "ledger")
_BOARDS: Any = {"board": True, "storeys": {"__all__": {"layers": {"board"}}}}


class Unreadable(StorageError):
    """A stored state is past mending."""


class TooNew(Unreadable):
    """A later release wrote it, and can still read it."""


class Packed(NamedTuple):
    """A state, all but its boards, as it is stored."""

    encounter: Encounter
    snapshot: bytes
    parts: Mapping[int, bytes] = {}
    """The JSON of its creatures, records and so on, by `id`. `encounter` keeps those alive."""


def pack_state(encounter: Encounter, last: Packed | None = None) -> Packed:
    """Raises `ValidationError` for a state that would not load.

    The parts that it shares with the `last` state are not written out or read back again.
    """
    known, parts = last.parts if last else {}, dict[int, bytes]()
    lists = {name: items for name in _LISTS if (items := getattr(encounter, name))}
    for items in lists.values():
        parts |= {id(item): known.get(id(item)) or _checked(item) for item in items}
    left_out = _BOARDS | dict.fromkeys(_LISTS, True)
    fields = encounter.model_dump(mode="json", exclude=left_out, exclude_defaults=True)
    members = [to_json({"version": VERSION} | fields)[1:-1]]
    for name, items in lists.items():
        members.append(b'"%b":[%b]' % (name.encode(), b",".join(parts[id(it)] for it in items)))
    first, *others = encounter.boards
    Encounter.model_validate(_with_other_boards(fields, others) | lists | {"board": first})
    return Packed(encounter, zlib.compress(b"{%b}" % b",".join(members)), parts)


def _checked(part: BaseModel) -> bytes:
    fields = part.model_dump(mode="json", exclude_defaults=True)
    data = to_json(fields)
    part.model_validate(fields)
    return data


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

"""The difference between two states, found and applied with no knowledge of what is in them.

A patch is a JSON list of edits. An edit is `[path, value]`, or `[path]` to remove an item. Items
are addressed by id or by value, never by place, so a patch also fits a state that has changed in
other ways.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import is_dataclass
from itertools import groupby
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import from_json

from bot.rules.frozen import Frozen

M = TypeVar("M", bound=Frozen)
Path = Sequence[str | int]
Edit = Sequence[Any]

EMPTY = "[]"
_ORDER = ""
"""The last part of the path of an edit that puts items in order."""
_LONG = 64
"""A longer text or row of numbers, such as a layer of a map, is patched in pieces."""
_EDITS = TypeAdapter(list[Any])


def difference(old: M, new: M, but_for: Container[str] = ()) -> str:
    """The patch that turns `old` into `new`, leaving some fields as they are."""
    edits = list(_field_edits(old, new, (), but_for))
    return _EDITS.dump_json(edits, exclude_defaults=True, fallback=str).decode()


def patched(value: M, patch: str) -> M:
    """A value with a patch applied. An edit to an item that is not there is passed over."""
    changed: M = _edited(value, from_json(patch), 0)
    return changed


def paths_in(patch: str) -> Iterator[Path]:
    return (edit[0] for edit in from_json(patch))


def _field_edits(
    old: Frozen, new: Frozen, path: Path, but_for: Container[str] = ()
) -> Iterator[Edit]:
    was, now = old.__dict__, new.__dict__
    for name in type(old).model_fields:
        if was[name] is not now[name] and name not in but_for:
            yield from _edits(was[name], now[name], (*path, name))


def _edits(old: Any, new: Any, path: Path) -> Iterator[Edit]:
    if isinstance(old, Frozen) and type(old) is type(new):
        yield from _field_edits(old, new, path)
    elif (was := _items(old)) is not None and (now := _items(new)) is not None:
        yield from (((*path, key),) for key in was if key not in now)
        for key, item in now.items():
            if key not in was:
                yield (*path, key), item
            elif item is not was[key]:
                yield from _edits(was[key], item, (*path, key))
        if isinstance(old, tuple) and list(now) != [key for key in was | now if key in now]:
            yield (*path, _ORDER), list(now)
    elif old == new:
        return
    elif type(old) is type(new) and type(old) in (str, tuple) and len(old) == len(new) > _LONG:
        yield from (((*path, start), new[start:stop]) for start, stop in _runs(old, new))
    else:
        yield path, str(new) if is_dataclass(new) else new  # Such a field is stored by name.


def _items(value: Any) -> dict[Any, Any] | None:
    """A collection by the keys of its items, if they have any."""
    if isinstance(value, dict):
        return dict(value)
    if type(value) is not tuple:
        return None
    if not value or isinstance(value[0], str):
        unique = {item: item for item in value}
        return unique if len(unique) == len(value) else None
    return {item.id: item for item in value} if hasattr(value[0], "id") else None


def _runs(old: Sequence[Any], new: Sequence[Any]) -> Iterator[tuple[int, int]]:
    """Where each stretch in which two sequences differ starts and stops."""
    for block in range(0, len(old), _LONG):
        if old[block : block + _LONG] != new[block : block + _LONG]:
            places = range(block, min(block + _LONG, len(old)))
            for differs, run in groupby(places, lambda place: old[place] != new[place]):
                if differs:
                    yield (stretch := list(run))[0], stretch[-1] + 1


def _edited(value: Any, edits: Sequence[Edit], depth: int) -> Any:
    if len(edits) == 1 and len(edits[0][0]) == depth:
        return edits[0][1]
    by_key: dict[Any, list[Edit]] = defaultdict(list)
    for edit in edits:
        by_key[edit[0][depth]].append(edit)
    if isinstance(value, Frozen):
        fields = {name: _edited(getattr(value, name), by_key[name], depth + 1) for name in by_key}
        return Frozen.but(value, **fields)  # What an override would work out is in the patch.
    if (items := _items(value)) is not None:
        items = _with_items_edited(items, by_key, depth + 1)
        return items if isinstance(value, dict) else tuple(items.values())
    for start, [(_, piece)] in by_key.items() if isinstance(value, str | tuple) else ():
        if isinstance(start, int) and start + len(piece) <= len(value):
            value = value[:start] + type(value)(piece) + value[start + len(piece) :]
    return value


def _with_items_edited(
    items: dict[Any, Any], by_key: dict[Any, list[Edit]], depth: int
) -> dict[Any, Any]:
    order = by_key.pop(_ORDER, None)
    for key, edits in by_key.items():
        whole = len(edits[0][0]) == depth
        if whole and len(edits[0]) == 1:
            items.pop(key, None)
        elif whole or key in items:
            items[key] = _edited(items.get(key), edits, depth)
    return {key: items[key] for key in order[0][1] if key in items} | items if order else items

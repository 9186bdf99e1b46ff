"""Taking a user's id out of stored values. It goes by value, so no field can escape it."""

import re
import zlib
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from bot.rules.frozen import Frozen
from bot.rules.model.ledger import Declaration
from bot.table.store.fights import NOBODY

SOMEONE = "someone"
"""What takes the place of a mention of them."""


def without(value: Any, user: int) -> Any:
    """A value without the id, at any depth. Collections lose it, and a field is left empty."""
    if isinstance(value, str):
        return re.sub(rf"<@!?{user}>|{user}", SOMEONE, value) if str(user) in value else value
    if isinstance(value, int):
        return None if value == user else value
    if isinstance(value, Declaration):
        return value.but(
            intent=_json_without(value.intent, user), undo=_json_without(value.undo, user)
        )
    if isinstance(value, Frozen):
        return _model_without(value, user)
    if isinstance(value, dict):
        kept = ((key, each) for key, each in value.items() if user not in (key, each))
        return {without(key, user): without(each, user) for key, each in kept}
    if hasattr(value, "_fields"):  # A named tuple, whose places must not shift.
        return value._make(without(each, user) for each in value)
    if isinstance(value, tuple | list | set | frozenset):
        return type(value)(without(each, user) for each in value if each != user)
    return value


def _json_without(text: str, user: int) -> str:
    """In the ledger an id is an owner, at any depth of JSON within JSON, or is in a name."""
    return re.sub(rf"(?<=[:,]){user}(?=[,\]}}])", "null", text).replace(str(user), SOMEONE)


def _model_without(model: Frozen, user: int) -> Frozen:
    for name in type(model).model_fields:
        old = getattr(model, name)
        if (new := without(old, user)) != old:
            try:
                model = model.but(**{name: new})
            except ValidationError:  # The field cannot be empty.
                model = model.but(**{name: NOBODY})
    return model


def unquoted(text: str, speeches: Collection[str]) -> str:
    """A post's text without the lines that quote any of these."""
    said = [_bare(each) for each in speeches]
    lines = text.split("\n")
    quotes = {line for line in lines if line.startswith("> ") and _bare(line[2:])}
    gone = {line for line in quotes if any(_bare(line[2:]) in each for each in said)}
    return "\n".join(line for line in lines if line not in gone)


def _bare(text: str) -> str:
    """Without what a post adds to keep text from being read as markup."""
    return re.sub(r"[\\\u200b\s]", "", text)


def has_unsigned_words(packed: bytes) -> bool:
    """Whether stored commands hold a `say` from before those named their speaker."""
    with suppress(zlib.error):
        names = set(re.findall(rb'\\"(say|speaker)\\+":', zlib.decompress(packed)))
        return names == {b"say"}
    return False


def may_hold(packed: bytes, user: int) -> bool:
    with suppress(zlib.error):
        return b"%d" % user in zlib.decompress(packed)
    return True


def blotted(packed: bytes, user: int) -> bytes:
    """For a value that no model reads. One that cannot even be unpacked is emptied."""
    with suppress(zlib.error):
        return zlib.compress(zlib.decompress(packed).replace(b"%d" % user, b"%d" % NOBODY))
    return b""

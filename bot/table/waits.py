"""What play waits for a GM to do, apart from taking a turn or answering a prompt."""

import secrets
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from pydantic import Field

from bot.rules.frozen import Frozen
from bot.rules.model.grid import Edge, Space
from bot.rules.model.record import ActionRecord
from bot.rules.model.stops import Cause
from bot.rules.model.storey import GROUND


class Matter(StrEnum):
    REQUEST = auto()
    """A player has pressed Ask the GM."""
    MISHAP = auto()
    """A creature has sprung a trap, or walked into something unseen."""
    LOCK = auto()
    FOES_SIGHTED = auto()
    FOES_DOWN = auto()


class Wait(Frozen):
    """Whatever calls the GMs opens one. `bot.table.attending` says when it is over."""

    key: str = Field(default_factory=lambda: secrets.token_urlsafe(6))
    matter: Matter
    secret: bool = False
    """The table was not told of it, so nothing that is posted may depend on it."""
    who: tuple[int, ...] = ()
    """The creatures that it is about."""
    names: tuple[str, ...] = ()
    spaces: tuple[Space, ...] = ()
    """Where a mishap left them."""
    record: str | None = None
    storey: int = GROUND
    """The one that is in focus for `spaces` and `edge`."""
    edge: Edge | None = None
    detail: str = ""
    """For the GMs alone."""
    asker: int | None = None
    command: str = ""
    """What granting a request would run."""

    def repeats(self, other: "Wait") -> bool:
        fields = ("matter", "secret", "who", "storey", "spaces", "edge", "asker")
        return all(getattr(self, name) == getattr(other, name) for name in fields)


class WaitChanges(NamedTuple):
    opened: Sequence[Wait] = ()
    ended: Sequence[Wait] = ()


def is_mishap(record: ActionRecord | None) -> bool:
    return bool(record and record.stop and record.stop.cause in (Cause.UNSEEN, Cause.TRAP))

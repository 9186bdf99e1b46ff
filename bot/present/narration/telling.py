"""What each kind of happening is worded with."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import singledispatch

from bot.rules.engine.results import Happening
from bot.rules.position.view import View
from bot.table.command import ButtonSpec
from bot.table.events import Event


@dataclass
class Told:
    """What one audience knew before the command and knows after it, and the post so far."""

    before: View
    after: View
    caller: int
    buttons: list[ButtonSpec]
    noted: set[str] = field(default_factory=set)

    def pings(self, *users: int) -> tuple[int, ...]:
        return tuple(user for user in dict.fromkeys(users) if user != self.caller)


@singledispatch
def tell(happening: Happening, told: Told) -> Iterator[Event]:
    raise TypeError(f"{type(happening).__name__} has no words")

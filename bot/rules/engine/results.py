"""What the engine gives back: a new encounter, and what happened, as data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Space
from bot.rules.model.record import ActionRecord


@dataclass(frozen=True)
class Happening:
    """Something to be told. `bot.rules.happenings` has the kinds, and who may hear of each."""


class Result(NamedTuple):
    encounter: Encounter
    happenings: Sequence[Happening] = ()

    def then(self, later: "Result") -> "Result":
        return Result(later.encounter, [*self.happenings, *later.happenings])

    def then_tell(self, *happenings: Happening) -> "Result":
        return Result(self.encounter, [*self.happenings, *happenings])

    def leaving(self, encounter: Encounter) -> "Result":
        """The same happenings, with a newer state."""
        return Result(encounter, self.happenings)

    def on(self, storey: int) -> "Result":
        """With a storey in focus, unless that has been removed."""
        fight = self.encounter
        return self.leaving(fight.on(storey)) if storey in fight.storeys_by_id else self


@dataclass(frozen=True)
class Event(Happening):
    """A happening that is told only to the triggers. It never leaves the engine."""

    @property
    def occasion(self) -> str:
        """A name for it, if it comes to pass whichever declaration brings it about."""
        return ""


@dataclass(frozen=True)
class Performed(Event):
    """An action has had its effects, and has its record in the encounter."""

    record: ActionRecord


@dataclass(frozen=True)
class Entered(Event):
    """A creature has changed square, by whatever means."""

    who: int
    spaces: Sequence[Space]
    """Its start, and then each space that it has been in."""
    record: ActionRecord | None = None
    """The action that moved it, if one did."""

    @property
    def on_foot(self) -> bool:
        """Whether these are the steps of its own move, on one storey."""
        record = self.record
        return bool(record and record.steps and record.who == self.who and not record.takes_stairs)


@dataclass(frozen=True)
class TurnBegan(Event):
    who: int
    round: int

    @property
    def occasion(self) -> str:
        return f"{self.who} begins {self.round}"


@dataclass(frozen=True)
class TurnEnded(Event):
    who: int
    round: int

    @property
    def occasion(self) -> str:
        return f"{self.who} ends {self.round}"


@dataclass(frozen=True)
class RoundBegan(Event):
    round: int

    @property
    def occasion(self) -> str:
        return f"round {self.round}"

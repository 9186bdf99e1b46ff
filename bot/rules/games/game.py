"""What makes one game differ from another: purse, actions, conditions, measure and provoking."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.rules.games.purse import Purse
from bot.rules.model.actions import Action, ActionRow
from bot.rules.model.grid import Measure
from bot.rules.model.traits import Condition, Effect
from bot.rules.refusal import Refusal


class Once(Enum):
    """For how much of a creature's movement an enemy has one opportunity."""

    A_TURN = auto()
    AN_ACTION = auto()
    A_STEP = auto()


class Provoking(NamedTuple):
    """Which steps give an enemy an attack of opportunity. All of them start within its reach."""

    within_reach: bool
    """So does one that ends within its reach too. If not, only leaving its reach provokes."""
    once: Once


@dataclass(frozen=True, eq=False)
class Game:
    """A game is usually another one with a few changes: see `dataclasses.replace`."""

    name: str
    """What a stored turn knows it by."""
    purse: Purse = field(repr=False)
    actions: Mapping[Action, ActionRow] = field(repr=False)
    prone_actions: Mapping[Action, ActionRow] = field(repr=False)
    """Those that are another thing when they are taken lying down."""
    conditions: Mapping[Condition, Effect] = field(repr=False)
    measure: Measure = field(repr=False)
    provoking: Provoking = field(repr=False)

    def row_of(self, action: Action, prone: bool = False) -> ActionRow:
        """The row that an action follows. Raises `Refusal` if this game has no such action."""
        row = (prone and self.prone_actions.get(action)) or self.actions.get(action)
        if not row:
            raise Refusal(f"These rules have no {action} action. Choose another.")
        return row

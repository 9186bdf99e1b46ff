"""What a turn has to spend, and what each kind of action costs."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from bot.rules.model.actions import ActionRow, Cost, Takes

STANDARD = "standard"
"""The named point of a game in which only one action of a turn can be a standard action."""


class Legs(Enum):
    """When a leg ends, and what is left of it is lost. A leg is movement of up to one's speed."""

    POOLED = auto()
    """When the creature does something else. Until then, the next move carries on with it."""
    SEPARATE = auto()
    """When the move that began it ends."""
    OPEN = auto()
    """When the turn ends."""


@dataclass(frozen=True)
class Purse:
    points: int
    """In a full turn. They pay for movement, and for whatever else has a price in them."""
    surprise_points: int
    """In the turn of a surprise round."""
    named: Mapping[str, int]
    """How many a turn has of each other kind of point. One that is left out, it has once."""
    costs: Mapping[Takes, Cost]
    """The usual price of each kind of action. A kind that is left out is free."""
    legs: Legs

    @property
    def leg(self) -> int:
        """The points that one leg of a plain move costs."""
        return self.costs[Takes.FEET].per_leg

    @property
    def standard_cost(self) -> Cost:
        """The price of an attack, which is also what a readied action is given."""
        return self.costs[Takes.STANDARD]

    def name_of(self, point: str | None) -> str:
        return "standard action" if point == STANDARD else str(point)

    def cost_of(self, row: ActionRow) -> Cost:
        """An action's own price, or else that of its kind."""
        return row.cost or self.costs.get(row.takes, _FREE)


_FREE = Cost()

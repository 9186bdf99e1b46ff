"""What the searches of one command share: one budget, and all that they have worked out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import Space
from bot.rules.model.stunts import NO_WAIVERS, Waivers
from bot.rules.model.traits import Mode
from bot.rules.movement.step import Mover
from bot.rules.movement.unhindered import ease_terrain

BUDGET = 30_000
"""For a command. A unit is one partial route extended; looking at a new space takes several."""
_NOT_FOR_TRYING = 0.5
"""The share that is never spent on alternatives, which are only offers."""
_LAST_RESORT = 600
"""What a search for the shortest route may always use, so that a short one is never refused."""


def new_space_work(mover: Mover) -> int:
    """The units in finding the level steps from a space."""
    return (3 if mover.on_foot else 4) * mover.creature.across - 2


class OutOfWork(Exception):
    """A search has used its share of the budget."""


class Work:
    def __init__(self, share: float = 1, gives_up: bool = False) -> None:
        """`share` is how much of a command's budget it has."""
        self.gives_up = gives_up
        """Once it `ran_out`, no cruder search follows."""
        self.left = self.budget = int(BUDGET * share)
        self.ran_out = False
        """Some search was cut short."""
        self.explains = True
        """A route that is too long is searched for all the same, to say how far it gets."""
        self._movers: list[Mover] = []

    @contextmanager
    def only_trying(self) -> Iterator[None]:
        """For rulings whose refusals nobody will read."""
        explained, self.explains = self.explains, False
        try:
            yield
        finally:
            self.explains = explained

    def allowance(self, careful: bool) -> int:
        """What the next search may use. It leaves some for a cruder one after it."""
        left = self.left if self.explains else self.left - int(self.budget * _NOT_FOR_TRYING)
        return max(left * 2 // 3, BUDGET // 100 if careful else _LAST_RESORT)

    def mover(
        self,
        encounter: Situation,
        creature: Creature,
        action: Action,
        mode: Mode,
        waivers: Waivers = NO_WAIVERS,
        along: Sequence[Space] = (),
    ) -> Mover:
        """The mover that an earlier ruling made, or a new one that shares what tables it can."""
        encounter = ease_terrain(encounter, creature, waivers)
        alike = [
            known
            for known in self._movers
            if known.mode is mode and known.creature.id == creature.id and known.waivers == waivers
            if known.creature == creature and known.encounter == encounter
        ]
        if same := next((known for known in alike if known.action is action), None):
            return same
        if along and not alike:  # It is quick to make, and of no use to a search.
            return Mover(encounter, creature, action, mode, (), waivers, along)
        here = (known for known in self._movers if known.encounter.board == encounter.board)
        ledges = next((known.ledges for known in here if known.mode is mode), None)
        self._movers.append(
            mover := Mover(encounter, creature, action, mode, alike, waivers, (), ledges)
        )
        return mover

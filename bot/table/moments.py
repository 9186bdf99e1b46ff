"""The turn for which a stored button was made. The referee refuses it in any other."""

from typing import NamedTuple

from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import Space
from bot.rules.refusal import Refusal
from bot.rules.turns.order import as_on_its_turn

TURN_OVER = "That button is from a turn that is over. See /status for whose turn it is."


class Moment(NamedTuple):
    """One creature, when a button was made for it. All of this is plain to whoever sees it."""

    who: int
    turn: int
    coming: int
    """The turn in which it acts next, which is what a preview ahead of its turn is for."""
    space: Space
    exploring: bool

    @classmethod
    def of(cls, fight: Situation, creature: Creature) -> "Moment":
        coming = as_on_its_turn(fight, creature).turn.number
        space = creature.footprint.on_storey(fight.storey_of(creature))  # Whatever is in focus.
        return cls(creature.id, creature.turn.number, coming, space, fight.exploring)

    def check(self, fight: Situation, creature: Creature, overrules: bool) -> None:
        """A GM who overrules has judged one case, which no later ruling will check again."""
        now = Moment.of(fight, creature)
        if overrules and (now.turn, now.space) != (self.turn, self.space):
            raise Refusal(
                f"{creature.name} has moved, or begun a new turn, since that was refused. "
                "Run the command again."
            )
        in_time = self.exploring or overrules or self.turn <= now.coming <= self.coming
        if now.exploring != self.exploring or not in_time:
            raise Refusal(
                f"That button is from a turn of {creature.name}'s that is over. "
                "Run the command again."
            )

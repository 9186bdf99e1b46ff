"""Between fights there are no turns: each action has one to itself, with no budget of feet."""

from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.turn import Turn

_ENDLESS = 200
"""Actions enough for any walk."""


def unhurried(creature: Creature) -> Creature:
    """The creature with a turn for its next action. What it did before can then be forgotten."""
    turn = creature.turn
    return creature.but(
        turn=Turn.fresh(turn.game, number=turn.number + 1, round=turn.round, budget=_ENDLESS)
    )


def rested(encounter: Encounter) -> Encounter:
    """Nothing that has been spent stays spent."""
    fresh = (
        each.but(turn=turn)
        for each in encounter.creatures
        if each.turn
        != (
            turn := Turn.fresh(encounter.rules.game, number=each.turn.number, round=encounter.round)
        )
    )
    return encounter.with_creatures(*fresh)

"""Between fights there are no turns: each action has one to itself, with no budget of feet."""

from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.turn import Turn

_ENDLESS = 200
"""Actions enough for any walk."""


def with_endless_turn(creature: Creature, goes_on: bool = False) -> Creature:
    """The creature with a turn for its next action. What it did before can then be forgotten,
    unless this `goes_on` from that."""
    turn = creature.turn
    number = turn.number + (not goes_on)
    return creature.but(
        turn=Turn.fresh(turn.game, number=number, round=turn.round, budget=_ENDLESS)
    )


def refresh_explorers(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change: while exploring, nothing that has been spent stays spent."""
    if not after.exploring:
        return Result(after)
    fresh = Turn.fresh(after.rules.game, round=after.round)
    rested = [
        creature.but(turn=turn)
        for creature in after.creatures
        if creature.turn != (turn := fresh.but(number=creature.turn.number))
    ]
    return Result(after.with_creatures(*rested) if rested else after)

"""Keeping each creature in the game that its table plays, and what only some games have."""

from bot.rules.combat.converting import in_game
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.model.encounter import SURPRISE_ROUND, Encounter
from bot.rules.model.traits import Condition


def change_game(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change. A turn that is under way starts afresh, at the new game's prices."""
    game, surprise = after.rules.game, after.round == SURPRISE_ROUND
    strangers = [in_game(c, game, surprise) for c in after.creatures if c.turn.game is not game]
    if not strangers:
        return Result(after)
    aside = [(who, turn.in_game(game)) for who, turn in after.put_aside]
    if game.purse is not before.rules.game.purse:
        after = after.but(
            records=[r.but(blows_left=()) if r.blows_left else r for r in after.records]
        )
    return Result(after.with_creatures(*strangers).but(put_aside=aside))


def get_over_surprise(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change. It ends as the turn goes by that a surprised creature has lost."""
    surprised = [c for c in after.creatures if c.conditions and Condition.SURPRISED in c.effects]
    over = after.exploring or after.round != SURPRISE_ROUND
    counts = [after.by_id[who].initiative or 0 for who in after.acting]
    passed = [c for c in surprised if over or (counts and max(counts) < (c.initiative or 0))]
    ready = [creature.with_condition(Condition.SURPRISED, False) for creature in passed]
    return Result(after.with_creatures(*ready) if ready else after)

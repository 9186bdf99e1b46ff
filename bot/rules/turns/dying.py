"""The roll that one who is dying makes as its turn comes."""

from collections.abc import Iterable
from functools import partial

from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result, TurnBegan
from bot.rules.happenings.wounds import TriedToStabilize
from bot.rules.model.encounter import Encounter
from bot.rules.model.traits import Condition


def struggle(encounter: Encounter, ids: Iterable[int], round_: int, inputs: Inputs) -> Result:
    """It comes before their turns of a round begin, since one whom it wakes has that turn."""
    game, told = encounter.rules.game, list[TriedToStabilize]()
    for creature in [encounter.by_id[who] for who in ids]:
        if creature.dead or game.wounding.state_of(creature) is not Condition.DYING:
            continue
        if encounter.table_dice:
            told += [TriedToStabilize(creature, game.words.struggle)] * bool(game.words.struggle)
            continue
        with inputs.during(TurnBegan(creature.id, round_).occasion):
            after, words = game.wounding.struggle(
                creature, partial(inputs.d20, f"{creature.id} stabilizes")
            )
        if not game.wounding.state_of(after):  # The order cannot wait for a watcher to see that.
            after = after.with_condition(Condition.DYING, False)
        encounter = encounter.with_creatures(after)
        told.append(TriedToStabilize(after, words))
    return Result(encounter, told)

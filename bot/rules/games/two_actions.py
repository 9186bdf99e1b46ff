"""The game of both rulesets: a move action, and a standard action that can be a second move."""

from bot.rules.games.game import Game, Once, Provoking
from bot.rules.games.purse import STANDARD, Legs, Purse
from bot.rules.model.actions import ACTIONS, PRONE_ACTIONS, Cost, Takes
from bot.rules.model.grid import FIVE_TEN_FIVE
from bot.rules.model.traits import EFFECTS

TWO_ACTIONS = Game(
    name="two actions",
    purse=Purse(
        points=2,
        surprise_points=1,
        named={STANDARD: 1},
        costs={Takes.FEET: Cost(per_leg=1), Takes.MOVE: Cost(1), Takes.STANDARD: Cost(1, STANDARD)},
        legs=Legs.POOLED,
    ),
    actions=ACTIONS,
    prone_actions=PRONE_ACTIONS,
    conditions=EFFECTS,
    measure=FIVE_TEN_FIVE,
    provoking=Provoking(within_reach=True, once=Once.A_TURN),
)

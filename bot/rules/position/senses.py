"""The senses that need no light: blindsight, blindsense and tremorsense."""

from bot.rules.model.board import Board
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Space
from bot.rules.model.traits import Condition
from bot.rules.position.lines import in_sight, joined


def _within(viewer: Creature, feet: int, own: Space, space: Space) -> bool:
    measure = viewer.turn.game.measure
    return bool(feet) and not viewer.helpless and measure.feet_between(own, space) <= feet


def _hears(board: Board, viewer: Creature, feet: int, own: Space, space: Space) -> bool:
    buried = own.buried or space.buried
    return _within(viewer, feet, own, space) and not buried and joined(board, own, space)


def perceives(board: Board, viewer: Creature, space: Space) -> bool:
    """By blindsight, which is as good as sight and which nothing conceals from."""
    return _hears(board, viewer, viewer.blindsight, viewer.footprint, space)


def locates(board: Board, viewer: Creature, own: Space, target: Creature, space: Space) -> bool:
    """Whether a viewer in its `own` space knows a target's square without using its eyes."""
    if _hears(board, viewer, max(viewer.blindsight, viewer.blindsense), own, space):
        return True
    grounded = not (own.above or space.above or target.incorporeal)
    return grounded and _within(viewer, viewer.tremorsense, own, space)


def finds_the_invisible(board: Board, viewer: Creature, target: Creature) -> bool:
    own, space = viewer.footprint, target.footprint
    looks = viewer.see_invisibility and not (
        viewer.helpless or Condition.BLINDED in viewer.conditions
    )
    return (looks and in_sight(board, own, space)) or locates(board, viewer, own, target, space)


def has_far_senses(creature: Creature) -> bool:
    return bool(creature.blindsight or creature.blindsense or creature.tremorsense)


def could_see(viewer: Creature, target: Creature) -> bool:
    """Whether any light, at any distance, would show a target to a viewer."""
    pierces = viewer.see_invisibility or viewer.blindsight
    return not target.hidden and (not target.invisible or bool(pierces))

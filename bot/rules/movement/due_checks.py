"""The checks that a creature owes for staying where it is, in the air or in water."""

from typing import NamedTuple

from bot.rules.model.creature import Creature
from bot.rules.model.scene import Scene
from bot.rules.model.speed import speed_of
from bot.rules.model.traits import Mode, Skill
from bot.rules.model.workings import Challenge
from bot.rules.movement.step_cost import HOVER, SLOW_FLIGHT, must_roll
from bot.rules.movement.terrain import footing, natural_mode


class DueCheck(NamedTuple):
    skill: Skill
    dc: int
    what: Challenge


def checks_due(scene: Scene, creature: Creature) -> list[DueCheck]:
    """The checks that fall due as a creature's turn ends.

    A flier that cannot act still owes its check, and cannot pass it. Such a swimmer owes none.
    """
    mode, turn = natural_mode(scene, creature), creature.turn
    if mode is Mode.FLY:
        aloft = creature.height or creature.speed  # One that only flies can rest on the floor.
        flew_on = creature.actions and 2 * turn.flown >= speed_of(creature, Mode.FLY)
        check = SLOW_FLIGHT if turn.flown else HOVER
        helpless = creature.helpless and check.what in scene.rules.game.moving.fly_checks
        if aloft and not flew_on and (helpless or must_roll(scene.rules, creature, check)):
            return [DueCheck(Skill.FLY, check.dc, check.what)]
        return []
    asked = footing(scene, creature, mode, creature.footprint).test
    if asked and asked.skill is Skill.SWIM and creature.actions and asked.skill not in turn.tried:
        return [DueCheck(asked.skill, asked.dc, asked.what)]
    return []

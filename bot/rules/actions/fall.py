"""Losing one's hold above the floor. Somebody is asked, unless wounds have brought it down."""

from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Entered, Result
from bot.rules.happenings import Fell, StayedUp
from bot.rules.model.arms import Health
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Situation, last_round_of
from bot.rules.model.grid import FEET
from bot.rules.model.prompt import Option, Question
from bot.rules.model.record import ActionRecord
from bot.rules.model.traits import Condition
from bot.rules.movement.leaps import hangs
from bot.rules.position.heights import fall_dice, fall_feet
from bot.rules.position.placement import nearest_free
from bot.rules.position.view import known_to


def open_fall(fight: Situation, creature: Creature) -> ActionRecord | None:
    """The record that asks whether a creature stays up, if that has yet to be answered."""
    own = (record for record in fight.records if record.who == creature.id)
    return next((record for record in own if record.open_prompt(Question.FALL)), None)


def check_not_hanging(fight: Situation, creature: Creature) -> None:
    """One who has jumped just short goes nowhere, nor its rider, until it holds on or falls."""
    jumper = (creature.riding and fight.partner_of(creature)) or creature
    if (record := open_fall(fight, jumper)) and hangs(record):
        raise Declined(Why.HANGING, jumper.name, place=jumper.at)


def ask_about_fall(encounter: Encounter, record: ActionRecord, inputs: Inputs) -> Result:
    """Add the question to a record of the creature's own. Catching an edge is its owner's save."""
    options, answerer = (Option.HOLDS, Option.FALLS), record.who if hangs(record) else None
    creature = encounter.by_id[record.who]
    dropped = creature.max_hp and creature.health is Health.DOWN
    moving = encounter.rules.game.moving
    # With no check to stay up, only a wall or an edge leaves anything to judge.
    held = moving.stays_aloft(creature) if creature.fly else creature.clinging or record.steps
    unwinged = not (moving.fly_checks or held)
    answer = Option.FALLS if dropped or unwinged else None
    prompt = inputs.ask(str(record.who), Question.FALL, options, answerer=answerer, answer=answer)
    if prompt.answer:  # It waits for ever, but once answered it can be changed for a while.
        prompt = prompt.but(last_round=last_round_of(encounter))
    encounter = encounter.with_record(record := record.with_prompt(prompt))
    return decide_fall(encounter, record, prompt.answer) if prompt.answer else Result(encounter)


def decide_fall(encounter: Encounter, record: ActionRecord, option: Option) -> Result:
    creature = encounter.by_id[record.who]
    if option is Option.HOLDS:
        upright = creature.with_condition(Condition.PRONE, False)
        return Result(encounter.with_creatures(upright), [StayedUp(upright)])
    down, feet = creature.but(height=0, clinging=False), fall_feet(encounter.board, creature)
    if missed := record.leap if hangs(record) else None:
        feet += (record.spaces[missed.takeoff].z - creature.level.z) * FEET
    if fall_dice(feet) or missed:
        down = down.with_condition(Condition.PRONE)
    down = nearest_free(known_to(encounter, creature), down)
    fallen = [down, *([rider] if (rider := encounter.rider_of(down)) else [])]
    entered = (Entered(each.id, (creature.footprint, down.footprint)) for each in fallen)
    return Result(encounter.with_creatures(down), [Fell(down, feet), *entered])

"""Laying an area, by a spell or by the GM's word, and moving one."""

from collections.abc import Sequence

from bot.rules.actions.concentration import without_concentration
from bot.rules.actions.intents import Act, Lay, Shift
from bot.rules.actions.save import ask_saves, caught_by
from bot.rules.actions.taking import take_act
from bot.rules.areas.ranges import check_not_shut_off, check_range
from bot.rules.areas.resisting import asks_each_turn
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.happenings.areas import AreaLaid, CaughtUnseen
from bot.rules.model.actions import Action
from bot.rules.model.area import Area, When
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.position.view import area_seen, known_to, sees
from bot.rules.refusal import Refusal
from bot.rules.turns.timers import lasting

DEFENSIVELY = {Action.CAST: Action.CAST_DEFENSIVELY, Action.LONG_CAST: Action.LONG_CAST_DEFENSIVELY}
_CASTS = (*DEFENSIVELY, *DEFENSIVELY.values())
_QUICK = (Action.BONUS_CAST, Action.REACTION_CAST)


def casting(encounter: Encounter, maker: Creature, how: Action, overruled: bool = False) -> Act:
    """The action that placing an area is. It is free only for a spell already cast without one."""
    done = encounter.records_this_turn(maker)
    usual = [record for record in done if record.action not in _QUICK]
    placed = sum(bool(record.area or record.spell) for record in usual)
    unplaced = sum(record.action in _CASTS for record in usual) > placed
    action = Action.PLACE if unplaced and how in _CASTS and not maker.turn.done else how
    return Act(who=maker.id, action=action, overruled=overruled)


def check_casting(encounter: Encounter, lay: Lay) -> None:
    """Raise if, by what is known, its caster cannot put a spell there."""
    if lay.act and lay.range and not lay.act.overruled:
        caster, start = encounter.by_id[lay.act.who], lay.area.aim.start
        check_not_shut_off(caster)
        board = known_to(encounter, caster, [start] if start else []).board
        check_range(board, caster, lay.area, lay.range, lay.level)


def timed(fight: Situation, area: Area, rounds: int | None) -> Area:
    """The area, lasting so many rounds from now."""
    return lasting(fight, area, rounds).but(lasting=True) if rounds else area


def lay_area(encounter: Encounter, intent: Lay, inputs: Inputs) -> Result:
    area, cause = timed(encounter, intent.area.but(id=inputs.new_id("area")), intent.rounds), ""
    if intent.act:
        if not inputs.again:  # From another square, whether it stands is the GM's choice.
            check_casting(encounter, intent)
        if area.sustained:
            encounter = without_concentration(encounter, intent.act.who)
        result = take_act(encounter, intent.act, inputs, area=area)
        inputs.intent, cause = intent.but(act=inputs.intent), result.encounter.records[-1].id
        if result.encounter.records[-1].foiled:
            return result
    else:
        result = Result(encounter.with_area(area.id, area if area.lasting else None))
    after = result.encounter
    result = result.then_tell(AreaLaid(not area_seen(after, area), area))
    return result.then(_catch(after, area, caught_by(after, area), {When.LANDS}, inputs, cause))


def shift_area(encounter: Encounter, intent: Shift, inputs: Inputs) -> Result:
    """Put an area in its new place. Whoever it comes onto saves, as on its landing or entering."""
    if not (old := encounter.area((area := intent.area).id)):
        raise Refusal(f"{area.name} is no longer on the map.")
    after = encounter.with_area(area.id, area)
    caught = [c for c in caught_by(after, area) if not old.catches(c.footprint)]
    # To one that waits for a creature's own turn, being moved onto it is not its entering.
    moments = {When.LANDS} if asks_each_turn(area) else {When.LANDS, When.ENTERS}
    return _catch(after, area, caught, moments, inputs)


def _catch(
    encounter: Encounter,
    area: Area,
    caught: Sequence[Creature],
    moments: set[When],
    inputs: Inputs,
    set_off_by: str = "",
) -> Result:
    if area.save and moments.intersection(area.when):
        return ask_saves(encounter, area, caught, inputs, set_off_by)
    unseen = [creature.name for creature in caught if not sees(encounter, creature)]
    return Result(encounter, [CaughtUnseen(None, area.name, unseen)] if unseen else [])

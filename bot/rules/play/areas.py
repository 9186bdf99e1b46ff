"""Laying an area, and keeping areas true as creatures move and time passes."""

from collections.abc import Iterable

from bot.rules.areas.aiming import covering
from bot.rules.areas.floors import follow_floors
from bot.rules.areas.ranges import check_range
from bot.rules.model.actions import Action
from bot.rules.model.area import Area, When, levels_of, runs_of
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Order, Situation
from bot.rules.model.grid import Space
from bot.rules.model.record import ActionRecord
from bot.rules.play.area_happenings import AreaEnded, AreaLaid, CaughtUnseen, TrapMet
from bot.rules.play.happenings import ConditionEnded, Dice, Result
from bot.rules.play.intents import Act, Lay
from bot.rules.play.saves import ask_saves, caught_by
from bot.rules.play.trials import held_as, trap_met, traps_in
from bot.rules.position.view import area_seen, known_to, sees


def casting(encounter: Encounter, maker: Creature, how: Action, overruled: bool = False) -> Act:
    """The action that placing an area is: a way to cast, unless its maker has cast this turn."""
    casts = (Action.CAST, Action.CAST_DEFENSIVELY, Action.LONG_CAST)
    cast = any(each.action in casts for each in encounter.records_this_turn(maker))
    action = Action.PLACE if cast and not maker.turn.done else how
    return Act(who=maker.id, action=action, overruled=overruled)


def check_casting(encounter: Encounter, lay: Lay) -> None:
    """Raise if, by what is known, its caster cannot put a spell there."""
    if lay.act and lay.range and not lay.act.overruled:
        caster, start = encounter.by_id[lay.act.who], lay.area.aim.start
        board = known_to(encounter, caster, [start] if start else []).board
        check_range(board, caster, lay.area, lay.range, lay.level)


def _count_now(fight: Situation) -> int | None:
    counts = [fight.by_id[who].initiative or 0 for who in fight.acting]
    return max(counts) if counts and fight.order is not Order.FREE else None


def timed(fight: Situation, area: Area, rounds: int | None) -> Area:
    """The area, lasting so many rounds from now."""
    if not rounds:
        return area
    return area.but(lasting=True, ends=fight.round + rounds, count=_count_now(fight))


def landed_on(encounter: Encounter, area: Area, dice: Dice, set_off_by: str = "") -> Result:
    """What follows from an area that has just been laid."""
    result = Result(encounter, [AreaLaid(not area_seen(encounter, area), area)])
    caught = caught_by(encounter, area)
    if area.save and When.LANDS in area.when:
        return result.then(ask_saves(encounter, area, caught, dice, set_off_by))
    return result.then_tell(*_unseen_among(encounter, area, caught))


def shift(encounter: Encounter, area: Area, dice: Dice) -> Result:
    """Put an area in its new place. Whoever it comes onto saves, as on its landing or entering."""
    old = encounter.area(area.id)
    assert old
    after = encounter.with_area(area.id, area)
    caught = [each for each in caught_by(after, area) if not old.catches(each.footprint)]
    if area.save and (When.LANDS in area.when or When.ENTERS in area.when):
        return ask_saves(after, area, caught, dice)
    return Result(after, _unseen_among(after, area, caught))


def _unseen_among(fight: Situation, area: Area, caught: Iterable[Creature]) -> list[CaughtUnseen]:
    unseen = [each.name for each in caught if not sees(fight, each)]
    return [CaughtUnseen(None, area.name, unseen)] if unseen else []


def traps_met(encounter: Encounter, record: ActionRecord) -> list[TrapMet]:
    if met := trap_met(encounter, record):
        return [TrapMet(None, met[1], record, record.spaces[met[0]].square)]
    # Nothing stops a push or a teleport for a trap, but the GM must hear of it.
    return [
        TrapMet(None, area, record.but(name=encounter.by_id[who].name), space.square)
        for who, spaces, _ in (() if record.steps else record.tracks[:1])
        for area in traps_in(encounter)
        if not area.catches(spaces[0]) and (space := next(filter(area.catches, spaces), None))
    ]


def _is_over(fight: Situation, area: Area) -> bool:
    if area.follows and area.follows not in fight.by_id:
        return True
    if area.ends is None or fight.round != area.ends:
        return area.ends is not None and fight.round > area.ends
    now = _count_now(fight)
    return now is None or area.count is None or now <= area.count


def _refitted(before: Encounter, after: Encounter, area: Area) -> Area:
    """An area round its creature's new space, or on a changed floor, or cut to a smaller map."""
    if carrier := after.by_id.get(area.follows or 0):
        walls_changed = before.board is not after.board or before.fog != after.fog
        if walls_changed or carrier.footprint != area.aim.source:
            return covering(after, area.but(aim=area.aim.but(source=carrier.footprint)))
        return area
    area = follow_floors(area, before.board, after.board)
    if not after.board.holds(before.board.area):
        levels = levels_of(area.runs).items()
        return area.but(runs=runs_of({s: z for s, z in levels if after.board.holds(Space(*s))}))
    return area


def _forget_the_expired(fight: Encounter) -> Result:
    """Players know when an area is due to end, even one that has ended early out of their sight."""
    if not (over := [each for each in fight.memory.areas if _is_over(fight, each)]):
        return Result(fight)
    memory = fight.memory.but(areas=[each for each in fight.memory.areas if each not in over])
    return Result(fight.but(memory=memory), [AreaEnded(False, each.name) for each in over])


def keep_up(before: Encounter, after: Encounter) -> Result:
    """End the areas whose time is up, move those that follow, and free whoever is out of one."""
    if not (before.areas or after.areas or after.memory.areas):
        return Result(after)
    result = _forget_the_expired(after)
    for area in after.areas:
        fitted, expired = _refitted(before, after, area), _is_over(after, area)
        if expired or not (fitted.runs or fitted.follows):
            result = result.then(Result(result.encounter.with_area(area.id, None)))
            if not (expired and after.memory.area(area.id)):
                secret = (after.sight and not expired) or not area_seen(before, area)
                result = result.then_tell(AreaEnded(secret, area.name))
        elif fitted is not area:
            result = result.then(Result(result.encounter.with_area(area.id, fitted)))
    for creature in after.creatures:
        for area_id in creature.held_by:
            result = result.then(_let_go(before, result.encounter, creature.id, area_id))
    for record in after.records:
        if _is_moot(result.encounter, record):
            result = result.then(Result(result.encounter.without_record(record)))
    return result


def _is_moot(fight: Situation, record: ActionRecord) -> bool:
    """Whether it is an open save against being held by an area that has gone."""
    if record.action is not Action.SAVE or not record.open_prompts:
        return False
    return record.trials[0].demand.holds and not fight.area(record.trials[0].area)


def _let_go(before: Encounter, after: Encounter, who: int, area_id: str) -> Result:
    creature, area = after.by_id[who], after.area(area_id)
    known = area or before.area(area_id)
    bond = known.held_as if known else None
    bound = bond in creature.conditions
    if bound and area and area.catches(creature.footprint):
        return Result(after)
    free = creature.but(held_by=[each for each in creature.held_by if each != area_id])
    if not (bond and bound) or bond in held_as(after, free):
        return Result(after.with_creatures(free))
    free = free.with_condition(bond, False)
    return Result(after.with_creatures(free), [ConditionEnded(free, bond)])

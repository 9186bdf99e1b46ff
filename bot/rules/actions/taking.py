"""Taking an action: it is planned on what is known, and carried out on the truth."""

from collections.abc import Callable
from functools import partial

from bot.rules.actions.defending import with_defense_checked
from bot.rules.actions.intents import Act, Move
from bot.rules.actions.kinds import kind_of
from bot.rules.actions.performing import carry_out
from bot.rules.actions.planning import plan
from bot.rules.actions.prompts import ask_to_cancel, with_concentration, with_prompts
from bot.rules.actions.reprisals import with_reprisals
from bot.rules.actions.secrets import meet_secrets, with_secrecy
from bot.rules.actions.stair_walk import stopped_by_new_foes
from bot.rules.actions.stairs import stopped_behind_an_ally
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.happenings import Acted
from bot.rules.happenings.finding import MadeRoom
from bot.rules.model.area import Area
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Space
from bot.rules.model.record import ActionRecord
from bot.rules.model.stops import TO_BE_ALLOWED
from bot.rules.movement.checks import roll, with_dcs, with_totals
from bot.rules.movement.work import Work
from bot.rules.position.occupancy import in_the_way
from bot.rules.position.placement import nearest_free
from bot.rules.position.view import View, known_to


def take_move(
    encounter: Encounter, intent: Move, inputs: Inputs, work: Work | None = None
) -> Result:
    creature = encounter.by_id[intent.who]
    if inputs.forced and intent.start:
        start = intent.start.on_storey(
            0 if intent.storey is None else intent.storey - encounter.storey
        )
        if start != creature.footprint:
            encounter = encounter.with_creatures(creature.moved_to(start))
    planned = plan(encounter, intent.but(overruled=intent.overruled or inputs.forced), work=work)
    if inputs.again and planned.record.row.needs_target and not inputs.forced:
        _check_same_end(intent, planned.record)
    inputs.intent = planned.exact().but(overruled=intent.overruled)
    record = with_dcs(planned.record.but(overruled=intent.overruled), planned.encounter)
    totals = intent.rolls[: len(record.checks)] if inputs.again else intent.rolls
    if intent.request.passes:
        record = stopped_behind_an_ally(planned.encounter, record)
    result = commit(planned.encounter, planned.known, with_totals(record, totals), inputs)
    return _off_its_ally(result, intent.who) if intent.request.goes_on else result


def _off_its_ally(result: Result, who: int) -> Result:
    """A leg can be cut short before its first step, in a space that it was only passing."""
    fight, record = result.encounter, result.encounter.records[-1]
    if record.end or record.is_felled:
        return result  # Anyone may stand over one who has fallen.
    known = known_to(fight, creature := fight.by_id[who])
    if not (other := in_the_way(known, creature, creature.footprint)):
        return result
    moved = nearest_free(known, creature)
    return result.leaving(fight.with_creatures(moved)).then_tell(MadeRoom(moved, other.name))


def _check_same_end(declared: Move, charge: ActionRecord) -> None:
    """A charge finds its own way, and is no longer the same one if its target is elsewhere."""
    if (route := declared.request.route) and route[-1] != charge.spaces[-1]:
        raise Declined(Why.ROUTE_IS_STALE, charge.name)


def take_act(
    encounter: Encounter, intent: Act, inputs: Inputs, area: Area | None = None, spell: str = ""
) -> Result:
    # A GM who lets a creature's moves stand has not given it back the power to act.
    forced = inputs.forced and all(encounter.by_id[who].actions for who in intent.actors)
    planned = plan(encounter, intent.but(overruled=intent.overruled or forced))
    encounter = planned.encounter
    record = planned.record.but(overruled=intent.overruled, area=area, spell=spell)
    target = record.companions[0].spaces[0] if record.row.pushes else None
    if intent.target_start not in (None, target) and not inputs.forced:
        raise Declined(Why.ROUTE_IS_STALE, record.target or record.name)
    inputs.intent = intent.but(
        start=intent.start or record.start,
        storey=planned.storey,
        target_start=target,
        door_among=record.door,
    )
    record = kind_of(record.row).attempt(encounter, record, intent, inputs)
    asks_anyway = record.blocked and record.blocked.cause in TO_BE_ALLOWED
    if not asks_anyway and (made_from := _never_reached(encounter, intent, record)):
        record = ask_to_cancel(encounter, record.but(made_from=made_from), inputs)
    return commit(encounter, planned.known, record, inputs)


def _never_reached(fight: Encounter, intent: Act, record: ActionRecord) -> Space | None:
    """The space from which an action was declared, if its maker is not there to make it."""
    if intent.cause:
        who, space = intent.cause
        maker = fight.by_id.get(who)
        return None if maker and maker.actions and maker.footprint == space else space
    return None if intent.start == record.start else intent.start


def commit(
    encounter: Encounter,
    known: View,
    record: ActionRecord,
    inputs: Inputs,
    complete: Callable[[ActionRecord], ActionRecord] = lambda record: record,
) -> Result:
    """Carry out a plan: it meets what it could not foresee, rolls its checks, and asks.

    `complete` adds whatever the action does once the attacks that it provokes have been made.
    """
    record = with_defense_checked(encounter, known, record, inputs)
    foreseen, actor = len(record.attacks), encounter.by_id[record.who]
    record = meet_secrets(encounter, known, record).but(id=inputs.new_id(f"action {actor.id}"))
    if record.passes:
        record = stopped_by_new_foes(encounter, record)
    record = with_secrecy(encounter, roll(record, actor, partial(inputs.d20, f"check {actor.id}")))
    record = with_prompts(encounter, record, foreseen, inputs)
    record = with_reprisals(encounter, record, inputs)
    record = complete(with_concentration(encounter, record, inputs))
    return Result(encounter, [Acted(record)]).then(carry_out(encounter, record))

"""The rules core's front door. With these two calls it plays a fight by itself:

    shown = preview(known_to(encounter, rogue), Move(who=rogue.id, request=Request(target=orc.id)))
    encounter, happenings = apply(encounter, shown.exact(), dice)

Both raise a `Refusal` for what cannot be done. Neither changes its arguments. Once the happenings
have been told, `forget_old_records` keeps the encounter small.
"""

from bot.rules.model.actions import Action
from bot.rules.model.area import Area
from bot.rules.model.encounter import Encounter
from bot.rules.movement.checks import roll, with_dcs, with_totals
from bot.rules.movement.legality import begin
from bot.rules.movement.work import Work
from bot.rules.pauses import with_pauses
from bot.rules.play import initiative
from bot.rules.play.answers import ambushes, answer, with_prompts
from bot.rules.play.areas import check_casting, keep_up, landed_on, shift, traps_met
from bot.rules.play.changes import changes_between, joined
from bot.rules.play.declined import Declined, Why
from bot.rules.play.doors import held, tried
from bot.rules.play.exploring import rested
from bot.rules.play.falling import keep_aloft, with_fall_asked
from bot.rules.play.fights import explore, muster, start_fight
from bot.rules.play.forgetting import forget_old_records
from bot.rules.play.happenings import (
    Acted,
    CameIntoSight,
    CheckedAtTurnEnd,
    Dice,
    Finished,
    FinishedUnseen,
    LeftSightOnItsTurn,
    NoPlayerLeft,
    Overlapped,
    Result,
    StepMerged,
)
from bot.rules.play.hidden_contacts import blind_attackers, bumps, meet_secrets
from bot.rules.play.intents import (
    Act,
    Answer,
    Delay,
    EndTurn,
    Explore,
    Fight,
    Intent,
    Interrupt,
    Lay,
    Move,
    NextTurn,
    SetOrder,
    Shift,
    TakeBack,
    Walk,
)
from bot.rules.play.mounts import keep_seats
from bot.rules.play.outcomes import perform
from bot.rules.play.planning import plan, preview
from bot.rules.play.reactions import delay, interrupt, secret_reactions, with_reactions
from bot.rules.play.ride_by import with_riders_attacks
from bot.rules.play.saves import ask_saves_again, ask_saves_of_the_carried
from bot.rules.play.sight_happenings import FoundLocked
from bot.rules.play.taking_back import take_back
from bot.rules.play.walking import walk
from bot.rules.play.watching import keep_watch
from bot.rules.position.occupancy import in_the_way
from bot.rules.position.view import sees
from bot.rules.refusal import Refusal

__all__ = ["amend", "apply", "forget_old_records", "preview"]


def apply(encounter: Encounter, intent: Intent, dice: Dice, work: Work | None = None) -> Result:
    """Carry an intent out on the truth. The changes of an action are in its record.

    With the `work` that planned a move, ruling on its route again costs little.
    """
    match intent:
        case Move() | Act():
            result = _act(encounter, intent, dice, work=work)
        case Walk():
            result = walk(encounter, intent, dice)
        case Fight():
            result = start_fight(encounter, intent, dice)
        case Explore():
            result = explore(encounter, dice)
        case Lay():
            result = _lay(encounter, intent, dice)
        case Shift():
            result = shift(encounter, intent.area, dice)
        case Answer():
            result = answer(encounter, intent, dice)
        case TakeBack():
            result = take_back(encounter, intent, dice)
        case EndTurn():
            result = _end_turn(encounter, intent, dice)
        case Delay():
            result = delay(encounter, intent, dice)
        case Interrupt():
            result = interrupt(encounter, intent, dice)
        case NextTurn():
            result = initiative.next_turn(encounter, dice)
        case SetOrder():
            result = initiative.set_order(encounter, intent.order, intent.counts, dice)
    return result.then(_follow_up(encounter, result.encounter, dice))


def amend(before: Encounter, after: Encounter, dice: Dice) -> Result:
    """What follows when creatures or the map are changed by hand, by no rule."""
    result = _follow_up(before, after, dice)
    after = result.encounter
    if initiative.players_due(before) and not initiative.players_due(after):
        return result.then_tell(NoPlayerLeft()) if after.stamp == before.stamp else result
    return result


def _lay(encounter: Encounter, intent: Lay, dice: Dice) -> Result:
    area = intent.area.but(id=dice.new_id())
    if not intent.act:
        return landed_on(encounter.with_area(area.id, area if area.lasting else None), area, dice)
    check_casting(encounter, intent)
    cast = _act(encounter, intent.act, dice, area)
    return cast.then(landed_on(cast.encounter, area, dice, cast.encounter.records[-1].id))


def _act(
    encounter: Encounter,
    intent: Move | Act,
    dice: Dice,
    area: Area | None = None,
    work: Work | None = None,
) -> Result:
    planned = plan(encounter, intent, work=work)
    encounter, record = planned.encounter, with_dcs(planned.record, encounter)
    record = record.but(area=area)
    record = with_totals(record, intent.rolls if isinstance(intent, Move) else ())
    record = meet_secrets(encounter, planned.known, record).but(id=dice.new_id())
    record = roll(record, encounter.by_id[intent.who], dice.d20)
    if isinstance(intent, Act):
        record = tried(encounter, record, intent.total, dice.d20)
    record = with_prompts(encounter, record, len(planned.record.attacks), dice)
    record = with_reactions(encounter, record, dice)
    after = with_fall_asked(perform(encounter, record), record.id, dice)
    if record.row.mounts:
        after = _with_its_mount_ready(after, record.id)
    merged = [StepMerged(planned.replaces)] if planned.replaces else []
    secrets = [
        *ambushes(after, record),
        *secret_reactions(after, record),
        *traps_met(encounter, record),
        *bumps(encounter, record),
        *blind_attackers(encounter, record),
    ]
    locked = [FoundLocked(record)] if held(record) else []
    result = Result(after, [*merged, Acted(record), *locked, *secrets])
    return result.then(initiative.stop_waiting(after, record))


def _with_its_mount_ready(mounted: Encounter, record_id: str) -> Encounter:
    """Mounting moves the mount's turn to its rider's, and taking that back returns it."""
    record, ready = mounted.record(record_id), initiative.saddled(mounted)
    assert record
    changes = joined(record.changes, changes_between(mounted, ready))
    return ready.with_record(record.but(changes=changes))


def _end_turn(encounter: Encounter, intent: EndTurn, dice: Dice) -> Result:
    if encounter.exploring:
        raise Refusal("There are no turns while exploring. Just move when you like.")
    creatures = [each for each in encounter.creatures if each.id in intent.who]
    for creature in creatures:
        initiative.check_its_turn(encounter, creature)
        if creature.turn.done:
            raise Declined(Why.DONE_ALREADY, creature.name)
    seen = [each for each in creatures if sees(encounter, each)]
    named = [each for each in seen if not each.helpless] or seen
    result = Result(encounter, [Finished(named)] if named else [])
    result = result.then_tell(*(FinishedUnseen(each) for each in creatures if each not in seen))
    result = result.then(initiative.finish(encounter, [each.id for each in creatures], dice))
    result = result.then(initiative.keep_going(encounter, result.encounter, dice))
    after, happenings = result.then(keep_up(encounter, result.encounter))
    if not (player := next((each for each in creatures if each.owner), None)):
        return Result(after, happenings)
    # A record lets its player take back a Done that was tapped by mistake.
    rolled = (each for each in happenings if isinstance(each, CheckedAtTurnEnd))
    record = begin(encounter, player, Action.END_TURN).but(
        id=dice.new_id(),
        secret=player not in seen,
        checks=[each.check for each in rolled if each.creature.id in intent.who],
        changes=changes_between(encounter, after),
    )
    return Result(after.with_record(record), happenings)


def _follow_up(before: Encounter, after: Encounter, dice: Dice) -> Result:
    """What any change can set off, whoever made it."""
    result = keep_seats(before, with_riders_attacks(before, after, dice))
    result = result.then(keep_watch(before, result.encounter))
    after = result.encounter
    moves = (each for each in after.records if each.steps and not before.record(each.id))
    moved = {record.who for record in moves if not record.secret}
    appeared = []
    for new in with_pauses(after.creatures):
        old, seen = before.by_id.get(new.id), sees(after, new)
        if seen and (not old or old.footprint != new.footprint):
            other = in_the_way(after, new, new.footprint)
            if other and not sees(after, other):
                result = result.then_tell(Overlapped(None, new, other))
        if not old:
            continue
        if seen and not sees(before, old) and new.id not in moved:
            appeared.append(new)
        if not seen and sees(before, old) and new.id in after.acting and not new.turn.done:
            result = result.then_tell(LeftSightOnItsTurn(new))
    if appeared:
        result = result.then_tell(CameIntoSight(appeared))
    result = result.then(keep_aloft(before, result.encounter, dice))
    result = result.then(muster(before, result.encounter, dice))
    result = result.then(initiative.keep_going(before, result.encounter, dice))
    result = result.then(keep_up(before, result.encounter))
    result = result.then(_look_again(after, result.encounter, dice))
    if after.exploring:
        result = result.then(Result(rested(result.encounter)))
    result = result.then(ask_saves_of_the_carried(before, result.encounter, dice))
    return result.then(ask_saves_again(before, result.encounter, dice))


def _look_again(before: Encounter, after: Encounter, dice: Dice) -> Result:
    """An area or a condition that has just ended may have been hiding something."""
    result = keep_watch(before, after)
    if (now := result.encounter) is after:
        return result
    if appeared := [each for each in now.creatures if sees(now, each) and not sees(after, each)]:
        result = result.then_tell(CameIntoSight(appeared))
    return result.then(muster(now, now, dice))

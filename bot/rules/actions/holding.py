"""One creature holds another: in a grapple, in its arms, or in its gullet."""

from itertools import islice, product

from bot.rules.actions.intents import Act, Move
from bot.rules.actions.trials import held_as
from bot.rules.combat.maneuvers import maneuver_position
from bot.rules.declined import Declined, Why
from bot.rules.model.actions import Action
from bot.rules.model.area import AreaEffect
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import S, Situation
from bot.rules.model.grid import Space
from bot.rules.model.record import ActionRecord
from bot.rules.model.sheet import NEUTRAL
from bot.rules.model.strike import Maneuver, Manner
from bot.rules.model.traits import Condition
from bot.rules.movement.checks import GRAPPLE, grapple_check
from bot.rules.movement.permits import has_its_standard_action
from bot.rules.movement.router import Ruling, rule_on
from bot.rules.movement.work import Work
from bot.rules.position.lines import has_line
from bot.rules.position.occupancy import free_spaces
from bot.rules.position.view import View, enforced, sees

HELD = (Condition.GRAPPLED, Condition.PINNED, Condition.SWALLOWED, Condition.CARRIED)


def holding(fight: S, holder: Creature, held: Creature, *how: Condition, kept: bool | None) -> S:
    """The fight with one creature holding another, which has just these conditions of a hold."""
    for condition in HELD:
        if (condition in how) != (condition in held.conditions):
            held = held.with_condition(condition, condition in how)
    held = held.but(holder=holder.id, hold_kept=kept if _takes_effort(holder) else None)
    if held.is_borne:
        held = borne_by(held.but(riding=None), holder)
    elif _takes_effort(holder) and not is_beside(fight, held.footprint, holder.footprint):
        held = beside(fight, held.but(riding=None, squeezed=None) if held.riding else held, holder)
    return with_its_hands_as_they_are(fight.with_creatures(held), holder.id)


def _takes_effort(holder: Creature) -> bool:
    return holder.turn.game.attacking.holds_take_effort


def is_bound_by_its_hold(holder: Creature) -> bool:
    return _takes_effort(holder) and not holder.is_free


def released(fight: S, held: Creature) -> S:
    """One that was borne is put down beside its holder."""
    free, holder = held.but(holder=None, hold_kept=None), fight.holder_of(held)
    for condition in set(HELD).difference(held_as(fight, held)):
        free = free.with_condition(condition, False)
    if holder and free.footprint.overlaps(holder.footprint) and not free.tiny:
        free = beside(fight, free, holder)
    after = fight.with_creatures(free)
    return with_its_hands_as_they_are(after, holder.id) if holder else after


def with_its_hands_as_they_are(fight: S, who: int) -> S:
    """A holder is grappled while it grapples, and slowed while it carries."""
    holder = old = fight.by_id[who]
    bound = holder.holder or Condition.GRAPPLED in held_as(fight, holder)
    wanted = {
        Condition.GRAPPLED: (fight.victim_of(holder) and is_bound_by_its_hold(holder))
        or (bound and Condition.GRAPPLED in holder.conditions),
        Condition.CARRYING: any(Condition.CARRIED in c.conditions for c in fight.held_by(holder)),
    }
    for condition, on in wanted.items():
        if bool(on) != (condition in holder.conditions):
            holder = holder.with_condition(condition, bool(on))
    return fight if holder is old else fight.with_creatures(holder)


def borne_by(held: Creature, holder: Creature) -> Creature:
    """In the last corner of its holder's space, where its token covers least."""
    own = holder.footprint
    w, h = min(held.across, own.w), min(held.across, own.h)
    return held.moved_to(own._replace(x=own.x + own.w - w, y=own.y + own.h - h, w=w, h=h))


def is_beside(fight: Situation, one: Space, other: Space) -> bool:
    pairs = product(one.squares, other.squares)
    return one.is_adjacent(other) and any(has_line(fight.board, *pair) for pair in pairs)


def beside(fight: Situation, held: Creature, holder: Creature) -> Creature:
    """In the nearest free space next to its holder, if there is one. No secret decides which."""
    seen = [c for c in fight.creatures if c.id == holder.id or sees(fight, c)]
    known = fight.but(creatures=seen)
    known = known if isinstance(known, View) else enforced(known)
    lifted = held.but(height=holder.height, floor=holder.floor, away=holder.away, squeezed=None)
    ring = 2 * (holder.across + 2 * held.across) ** 2
    near = islice(free_spaces(known, lifted, holder.at), ring)
    spaces = [space for space in near if is_beside(known, space, holder.footprint)]
    if not fight.fog.touches(holder.footprint):
        spaces = [space for space in spaces if not fight.fog.touches(space)]

    # The holder's own aura is all round it, even if it is still drawn where the holder was.
    areas = (area for area in fight.areas if not area.hidden and area.follows != holder.id)
    hazards = [area for area in areas if {AreaEffect.HAZARD, AreaEffect.CHECK} & {*area.effects}]

    def unfitness(space: Space) -> tuple[bool, int]:
        hazard = any(area.catches(space) for area in hazards)
        return hazard, sum(space.gaps(held.footprint))

    return held.moved_to(min(spaces, key=unfitness)) if spaces else held


def rule_on_haul(known: View, holder: Creature, intent: Move, work: Work) -> Ruling:
    """A holder's move is the check that keeps its hold, and takes both at half speed."""
    if not (victim := known.victim_of(holder)):
        if intent.overruled:  # A GM lets the move stand, though its hold never was.
            return rule_on(known, holder, intent.request, overruled=True, work=work)
        raise Declined(Why.HOLDING_NOBODY, holder.name, "anybody")
    if not (has_its_standard_action(holder) or intent.overruled or holder.turn.done):
        raise Declined(Why.HAUL_NEEDS_A_STANDARD, holder.name, victim.name)
    laden = holder.with_condition(Condition.GRAPPLED, False).with_condition(Condition.CARRYING)
    request = intent.request.but(action=Action.HAUL)
    ruling = rule_on(known.with_creatures(laden), laden, request, intent.overruled, work)
    position = maneuver_position(known, holder, victim, Manner(maneuver=Maneuver.GRAPPLE))
    modifier = sum(f.points for f in position.to_hit) - sum(f.points for f in position.to_ac)
    record = ruling.record
    checks = (*record.checks, grapple_check(victim, modifier))
    return ruling._replace(record=record.but(checks=checks, target=victim.name))


def rule_on_dragging(
    known: View, holder: Creature, victim: Creature, intent: Move, work: Work
) -> Ruling:
    """Where a hold takes no effort, any move takes both: slowly, unless one is far the smaller."""
    if holder.turn.game.moving.slowed_by_dragging(holder, victim):
        known = known.with_creatures(holder := holder.with_condition(Condition.CARRYING))
    ruling = rule_on(known, holder, intent.request, intent.overruled, work)
    return ruling._replace(record=ruling.record.but(load=victim.id))


def haul(fight: S, record: ActionRecord) -> S:
    holder = fight.by_id[record.who]
    if not (victim := fight.victim_of(holder)):
        return fight
    if any(check.skill == GRAPPLE and check.passed is False for check in record.results):
        return released(fight, victim)
    victim = victim.but(hold_kept=None if victim.hold_kept is None else True)
    if record.end:
        victim = beside(fight, victim.but(riding=None), holder)
    return fight.with_creatures(victim)


def plan_carry(known: Situation, record: ActionRecord, intent: Act) -> ActionRecord:
    """Of the creature named, or else the only one beside it that it could pick up."""
    bearer = known.by_id[record.who]
    if bearer.holder or Condition.CARRYING in bearer.conditions or known.victim_of(bearer):
        raise Declined(Why.HANDS_FULL, bearer.name)
    if intent.target is None:
        near = [c for c in known.creatures if not _cannot_be_carried(known, c, bearer)]
        near = [creature for creature in near if creature.helpless] or near
        if len(near) != 1:
            raise Declined(Why.WHOM_TO_CARRY, bearer.name)
        [load] = near
    elif intent.target not in known.by_id:
        raise Declined(Why.UNKNOWN_TARGET, bearer.name)
    elif why := _cannot_be_carried(known, load := known.by_id[intent.target], bearer):
        raise Declined(why, bearer.name, load.name)
    return record.but(target=load.name, load=load.id)


def _cannot_be_carried(fight: Situation, load: Creature, bearer: Creature) -> Why | None:
    unwieldy = load.id == bearer.id or load.swarm or load.incorporeal or load.rank > bearer.rank
    bound = load.held_by or any(condition in load.conditions for condition in HELD)
    if unwieldy or bound or fight.partner_of(load) or fight.held_by(load):
        return Why.CANNOT_BE_CARRIED
    if not (load.helpless or load.side in (bearer.side, NEUTRAL)):
        return Why.UNWILLING
    here, there = bearer.footprint, load.footprint
    return None if here.overlaps(there) or is_beside(fight, here, there) else Why.TOO_FAR_TO_CARRY


def carry(fight: S, record: ActionRecord) -> S:
    bearer, load = fight.by_id[record.who], fight.by_id[record.load or 0]
    return holding(fight, bearer, load, Condition.CARRIED, kept=None)


def plan_letting_go(known: Situation, record: ActionRecord, intent: Act) -> ActionRecord:
    """One who is carried can get down in the same way."""
    creature = known.by_id[record.who]
    if Condition.CARRIED in creature.conditions and (bearer := known.holder_of(creature)):
        return record.but(target=bearer.name, load=creature.id)
    held = [c for c in known.held_by(creature) if intent.target in (None, c.id)]
    if not held:
        raise Declined(Why.HOLDING_NOBODY, creature.name, "that" if intent.target else "anybody")
    first = min(held, key=lambda each: each.swallowed)
    return record.but(target=first.name, load=first.id)


def let_go(fight: S, record: ActionRecord) -> S:
    return released(fight, fight.by_id[record.load or 0])

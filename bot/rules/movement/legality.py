"""The validator: folds the step function over a route, and gives the record or the refusal."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.rules.model.actions import ACTIONS, Action, Takes
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import FEET, Space, sign
from bot.rules.model.record import ActionRecord, AttackOfOpportunity, Check, PathStep
from bot.rules.model.stops import Cause, Stop
from bot.rules.model.stunts import Leap
from bot.rules.model.traits import Mode, Skill
from bot.rules.model.turn import pack, pass_key, unpack
from bot.rules.model.workings import Challenge, Surcharge
from bot.rules.movement.checks import WRIGGLE_DC, overrun_check, tumble_check
from bot.rules.movement.fear import check_no_nearer
from bot.rules.movement.leaps import (
    add_places_to_fall,
    check_length,
    drop_feet,
    leap_checks,
    leap_step,
    leaves_the_ground,
)
from bot.rules.movement.packing import LEVEL, node_of, space_of
from bot.rules.movement.permits import actions_left, allowance, price_of
from bot.rules.movement.run_and_charge import HALF, check_straight, lane
from bot.rules.movement.step import Block, Detail, Mover, Step
from bot.rules.movement.step_cost import Price, StepKind, eased_squares
from bot.rules.movement.terrain import SkillCheck
from bot.rules.position.heights import FEET_A_DIE
from bot.rules.position.occupancy import Fit
from bot.rules.refusal import Code, Forbidden


class PricedStep(NamedTuple):
    """A step with its price."""

    origin: int
    target: int
    ticks: int
    gait: int
    price: Price
    detail: Detail
    way: Step
    """What it was priced from."""
    shift: bool = False


def forbid(mover: Mover, block: Block, here: Space, there: Space) -> Forbidden:
    """The refusal that names a blocked step."""
    return Forbidden(
        block.code,
        mover.creature.name,
        other=block.other,
        here=here.square,
        there=there.square,
        edge_kind=block.edge_kind,
        action=mover.action,
        causes=block.causes,
    )


def step_to(mover: Mover, node: int, wanted: Space, first: bool) -> Step | Block:
    """The step to a space, or else to any shape with the same top-left square and height."""
    rise = 0 if mover.on_foot else sign(wanted.z - node // LEVEL)
    lift = (rise,) if rise else ()
    if exact := mover.exit_to(node, node_of(wanted), first, lift):
        return exact
    refused: dict[int, Block] = {}
    steps = mover.steps(node, mover.leaving(node, first), refused=refused, lift=lift)
    legal = {step[0]: step for step in steps}

    def named(target: int) -> bool:
        return (space := space_of(target)).square == wanted.square and space.level == wanted.level

    if alike := [target for target in legal if named(target)]:
        return legal[max(alike, key=lambda target: len(space_of(target).squares))]
    blocks = [block for target, block in refused.items() if named(target)]
    if mover.ledges and not blocks and wanted.level.floor != space_of(node).level.floor:
        return Block(Code.LEDGE)
    vague = (Code.WALLED, Code.OFF_MAP)
    return min(blocks, key=lambda block: block.code in vague, default=Block(Code.WALLED))


def why_action_refuses(mover: Mover, step: PricedStep) -> Block | None:
    """What the action has against a step that a plain move could take."""
    row = ACTIONS[Action.STEP] if step.shift else mover.row
    creature, rules, ground = (
        mover.creature,
        mover.encounter.rules,
        mover.sites[step.target].footing,
    )
    if step.shift and ground.pays is not ground.mode:
        return Block(Code.HAMPERED, causes=step.price.causes)
    if row.sidesteps and mover.speeds.get(ground.pays, 0) <= FEET:
        return Block(Code.TOO_SLOW_TO_STEP)
    if row.sidesteps and any(test.what is Challenge.PIT for test in step.detail.tests):
        return Block(Code.HAMPERED, causes=(Surcharge.CLIMBING,))
    if row.sidesteps and step.detail.entered:
        return Block(Code.STEP_INTO_ENEMY)
    if step.price.hampered and row.smooth:
        return Block(Code.HAMPERED, causes=step.price.causes)
    if row.sidesteps and rules.step_out_of_difficult == "refused":
        here = mover.sites[step.origin].footing
        if here.difficult and (here.ground > 2 or not eased_squares(creature)):
            return Block(Code.STEP_OUT_OF_DIFFICULT)
    if not row.crosses_obstacles and step.detail.obstacle:
        return Block(Code.OVER_OBSTACLE)
    if row.wriggles and mover.sites[step.target].footing.fit is not Fit.WRIGGLING:
        return Block(Code.NOT_TIGHT)
    return None


def price_step(node: int, step: Step, gait: int, shift: bool = False) -> PricedStep:
    """A Shift goes one square any way, and leaves the feet and the diagonals of a Move alone."""
    target, costs, _, detail = step
    step_cost = costs[gait & ~1 if shift else gait]
    assert step_cost is not None
    ticks, _, after, _, price = step_cost
    if shift:
        ticks, after = 0, after & ~1 | gait & 1
    return PricedStep(node, target, ticks, after, price, detail, step, shift)


def price_steps(
    mover: Mover,
    route: Sequence[Space],
    overruled: bool = False,
    leap: Leap | None = None,
    shifts: Container[int] = (),
) -> list[PricedStep]:
    """Each step of a route with its price. Overruled, an illegal step costs as open ground."""
    node, gait, priced = mover.start, pack(mover.creature.turn.gait), list[PricedStep]()
    for wanted in route:
        in_leap = leap and leap.takeoff <= len(priced) < leap.landing
        if (
            leap
            and in_leap
            and leaves_the_ground(mover.encounter.board, space_of(node), wanted, leap)
        ):
            step = leap_step(mover, node, wanted, lands=len(priced) + 1 == leap.landing)
        else:
            step = step_to(mover, node, wanted, first=not priced)
        if not isinstance(step, Block) and step[1][gait] is None:
            step = Block(Code.HALTED if unpack(gait).halted else Code.SECOND_ENEMY)
        if isinstance(step, Block):
            here = space_of(node)
            if not overruled or not mover.encounter.board.holds(wanted):
                raise forbid(mover, step, here, wanted)
            gait = pack(unpack(gait)._replace(halted=False))
            pays = (
                mover.mode if mover.mode in mover.speeds else next(iter(mover.speeds), mover.mode)
            )
            plain = mover.cost_tables[StepKind(pays, here.x != wanted.x and here.y != wanted.y)]
            step = node_of(wanted), plain, 0, Detail()
        if mover.shunned and not overruled:
            check_no_nearer(mover.shunned, mover.creature, space_of(node), space_of(step[0]))
        priced.append(taken := price_step(node, step, gait, len(priced) in shifts))
        if not overruled and (block := why_action_refuses(mover, taken)):
            raise forbid(mover, block, space_of(node), wanted)
        node, gait = taken.target, taken.gait
        if mover.row.stops_at_enemy and taken.detail.crossed:
            break
    return priced


def illegal_steps(mover: Mover, route: Sequence[Space]) -> Iterator[Forbidden]:
    """Why each step of a route is closed to the mover, where one is."""
    for here, there in pairwise((mover.creature.footprint, *route)):
        if isinstance(step := step_to(mover, node_of(here), there, first=False), Block):
            yield forbid(mover, step, here, there)


def _check_distance(mover: Mover, steps: Sequence[PricedStep]) -> None:
    """Raise if the turn cannot pay for a route, and say how far it would get."""
    creature, times = mover.creature, allowance(mover.creature, mover.action)
    ticks, farthest = int(creature.turn.share * mover.unit), mover.start
    shifts = 0
    for paid, step in enumerate(steps):
        # A barge's last step is never finished, so it need only be begun.
        ticks += 1 if mover.row.stops_at_enemy and step.detail.crossed else step.ticks
        if step.shift:
            shifts += 1
            times = allowance(creature, mover.action, keeping=shifts)
        too_far = paid > 0 if times is None else ticks > mover.limit(times, step.way[1].speed)
        if too_far or shifts > actions_left(creature):
            break
        rests = mover.can_stop(step.target) and not step.detail.airborne
        farthest = step.target if rests else farthest
    else:
        doubled = mover.row.takes is Takes.MOVE and mover.row.one_square and mover.row.needs_prone
        doubled = doubled and steps[0].price.hampered
        if doubled and actions_left(creature) < 2 * mover.game.purse.cost_of(mover.row).points:
            raise Forbidden(Code.HAMPERED_CRAWL, creature.name, there=space_of(farthest).square)
        return
    instead = None
    if farthest != mover.start:
        instead = Action.MOVE
    elif times is not None and not creature.turn.action and not steps[0].detail.obstacle:
        instead = Action.MINIMUM if mover.game.has(Action.MINIMUM) else None
    raise Forbidden(
        Code.ONE_SQUARE_ONLY if times is None else Code.TOO_FAR,
        creature.name,
        end=space_of(steps[-1].target).square,
        gets_to=space_of(farthest).square,
        action=mover.action,
        feet=sum(step.price.feet for step in steps),
        squares=len(steps),
        instead=instead,
    )


def _check_through(mover: Mover, steps: Sequence[PricedStep]) -> None:
    """An overrun may not come out of its enemy's space on the side where it went in."""
    index, entry = next((n, step) for n, step in enumerate(steps) if step.detail.crossed)
    before, inside = space_of(entry.origin), space_of(entry.target)
    for step in steps[index:]:
        if not mover.sites[step.target].occupants & entry.detail.crossed:
            out = space_of(step.target)
            onward = (out.x - before.x) * (inside.x - before.x)
            onward += (out.y - before.y) * (inside.y - before.y)
            if onward <= 0 and out.z == before.z:
                raise Forbidden(Code.OVERRUN_TURNS_BACK, mover.creature.name, there=out.square)
            return


def _check_route(mover: Mover, steps: Sequence[PricedStep], passes: bool) -> None:
    """The refusals that concern a whole route, in the rulebook's order."""
    end = space_of(steps[-1].target)
    if mover.row.straight and not mover.row.needs_target:
        check_straight(mover, [space_of(step.target) for step in steps])
    if mover.row.meets_enemy and not any(step.detail.crossed for step in steps):
        raise Forbidden(Code.NO_ENEMY_ON_THE_WAY, there=end.square, action=mover.action)
    if mover.row.overruns:
        _check_through(mover, steps)
    _check_distance(mover, steps)
    if not mover.row.stops_at_enemy and not mover.can_stop(steps[-1].target):
        other = mover.crowd.first(mover.sites[steps[-1].target].occupants & mover.crowd.no_stop)
        code = Code.ENDS_ON_ALLY if other.side == mover.creature.side else Code.ENDS_ON_ENEMY
        if not (passes and code is Code.ENDS_ON_ALLY):
            raise Forbidden(code, mover.creature.name, other=other.name, there=end.square)


def _check_leap(mover: Mover, spaces: Sequence[Space], leap: Leap) -> None:
    flight, name = spaces[leap.takeoff : leap.landing + 1], mover.creature.name
    takeoff, landing, ground = flight[0], flight[-1], mover.sites[node_of(flight[0])].footing
    in_line = lane(takeoff.square, landing.square, HALF)
    straight = all(in_line(node_of(a), node_of(b)) for a, b in pairwise(flight))
    if not straight or ground.block or ground.mode is not Mode.WALK or takeoff.w != takeoff.h:
        raise Forbidden(Code.NO_JUMP, name, here=takeoff.square)
    if (
        drop_feet(spaces, leap) >= (1 + mover.game.moving.lands_softly) * FEET_A_DIE
        and leap.landing < len(spaces) - 1
    ):
        raise Forbidden(Code.JUMP_ENDS_PRONE, name, there=landing.square)


def _ground_checks(mover: Mover, steps: Sequence[PricedStep]) -> list[Check]:
    """The checks of a route that no enemy sets."""
    turn, checks = mover.creature.turn, []
    made, ticks = set(turn.passed), int(turn.share * mover.unit)
    climbs_by_action = mover.encounter.rules.climb_checks == "action"
    for index, step in enumerate(steps):
        tests = [*step.detail.tests]
        if (test := mover.sites[step.target].footing.test) and not step.detail.airborne:
            tests.append(test)
        for maneuver in step.price.fly_checks:
            tests.append(SkillCheck(Skill.FLY, maneuver.dc, maneuver.what, False))
        if mover.row.wriggles:
            tests.append(SkillCheck(Skill.ESCAPE_ARTIST, WRIGGLE_DC, Challenge.TIGHT_SPACE, False))
        # A step that straddles two actions belongs to the one in which it begins.
        action = turn.moves + turn.others + ticks // mover.unit * mover.game.purse.leg
        ticks += step.ticks
        for skill, dc, what, once in tests:
            covers = action if once and skill is Skill.CLIMB and climbs_by_action else None
            if once and pass_key(skill, covers) in made:
                continue
            if once:
                made.add(pass_key(skill, covers))
            checks.append(
                Check(
                    step=index,
                    skill=skill.value,
                    dc=dc,
                    formula=what,
                    stop=index,
                    once_a_round=once,
                    for_action=covers,
                )
            )
    return checks


def _checks_and_attacks(
    mover: Mover, steps: Sequence[PricedStep], leap: Leap | None
) -> tuple[list[Check], list[AttackOfOpportunity]]:
    """The checks of a route in order, and the attacks that it provokes or that they avoid."""
    crowd, row, checks = mover.crowd, mover.row, _ground_checks(mover, steps)
    spaces = [mover.creature.footprint, *(space_of(step.target) for step in steps)]
    shifts = [index for index, step in enumerate(steps) if step.shift]
    attacks = crowd.exposure.attacks(spaces, shifts=shifts)
    if leap:
        run_up = sum(step.price.feet for step in steps[: leap.takeoff])
        checks += leap_checks(mover, spaces, leap, run_up)
    crossing: dict[int, int] = {}
    for index, step in enumerate(steps):
        for _, enemy in crowd.members(step.detail.crossed) if step.detail.crossed else ():
            crossing.setdefault(enemy.id, index)
    enemies = mover.encounter.by_id
    if row.overruns:
        checks += [overrun_check(enemies[who], index) for who, index in crossing.items()]
    if row.tumbles:
        # One check for each enemy, at the first step that provokes it or enters its space.
        met = crossing | {attack.by: attack.steps[0] for attack in attacks}
        order = list(
            dict.fromkeys((*mover.creature.turn.tumbled, *sorted(met, key=met.__getitem__)))
        )
        checks += [
            tumble_check(
                mover.encounter.rules, row, enemies[who], earlier, met[who], crossing.get(who)
            )
            for earlier, who in enumerate(order)
            if who in met
        ]
    checks.sort(key=lambda check: check.step)
    avoiding = {check.against: index for index, check in enumerate(checks) if row.tumbles}
    return checks, [attack.but(check=avoiding.get(attack.by)) for attack in attacks]


def begin(encounter: Situation, creature: Creature, action: Action) -> ActionRecord:
    """A record with nothing done yet."""
    cost = price_of(creature, action)
    usual = creature.turn.game.purse.cost_of(creature.row_of(action))
    return ActionRecord(
        who=creature.id,
        name=creature.name,
        action=action,
        round=encounter.round,
        storey=encounter.storey_of(creature),
        start=creature.footprint.on_storey(0),
        before=creature.turn,
        was_prone=creature.prone,
        capacity=creature.actions,
        price=None if cost == usual else cost,
    )


def validate(
    mover: Mover,
    route: Sequence[Space],
    overruled: bool = False,
    leap: Leap | None = None,
    passes: bool = False,
    shifts: Container[int] = (),
) -> ActionRecord:
    """The record that a route of one step or more makes, with its checks still to be rolled.

    One who `passes` goes on from its end, so an ally may be there.
    """
    steps = price_steps(mover, route, overruled, leap, shifts)
    if leap:
        spaces = [mover.creature.footprint, *(space_of(step.target) for step in steps)]
        leap = add_places_to_fall(mover, spaces, leap)
        if not overruled:
            _check_leap(mover, spaces, leap)
            check_length(mover, spaces, leap, sum(s.price.feet for s in steps[: leap.takeoff]))
    if not overruled:
        _check_route(mover, steps, passes)
    checks, attacks = _checks_and_attacks(mover, steps, leap)
    met = steps[-1].detail.crossed if mover.row.stops_at_enemy else 0
    crossed = next((step.detail.crossed for step in steps if step.detail.crossed), 0)
    path = (
        PathStep(
            space=space_of(step.target),
            feet=step.price.feet,
            ticks=step.ticks,
            gait=step.gait,
            mode=Mode.WALK if step.detail.airborne else mover.sites[step.target].footing.mode,
            hampered=step.price.hampered,
            can_stop=mover.can_stop(step.target)
            and not (mover.sites[step.target].block or step.detail.airborne),
            causes=step.price.causes if step.price.feet != FEET else (),
            shift=step.shift,
        )
        for step in steps
    )
    # The steps are many, and right by their making. They are checked when the record is saved.
    bare = begin(mover.encounter, mover.creature, mover.action)
    return bare.model_copy(update={"steps": tuple(path)}).but(
        unit=mover.unit,
        attacks=tuple(attacks),
        checks=tuple(checks),
        blocked=Stop(len(steps) - 1, Cause.BARGE) if met else None,
        target=mover.crowd.first(crossed).name if crossed and mover.row.meets_enemy else None,
        overruled=overruled,
        leap=leap,
        waivers=mover.waivers,
    )

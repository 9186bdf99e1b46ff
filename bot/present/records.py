"""An action in words: what it cost, what it rolled and what it provoked."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from bot.present.post import bold, escape, mention, mention_gms, small
from bot.present.sketch import RoutePoint, Sketch
from bot.present.strikes import rest_of_the_attack, strike_lines
from bot.present.stunts import stunt_lines
from bot.present.trials import trial_lines
from bot.present.wording import (
    PROVOKING,
    doing,
    lock_check,
    round_name,
    skill_name,
    where_to,
)
from bot.present.workings import causes_text, formula_text, reprieve_text
from bot.rules.actions.attack import has_blows_paid_for
from bot.rules.games.purse import Legs
from bot.rules.games.usual.sums import ac_while_moving
from bot.rules.model.actions import Action, Takes
from bot.rules.model.creature import Creature
from bot.rules.model.grid import FEET
from bot.rules.model.prompt import Question
from bot.rules.model.record import ActionRecord, AttackOfOpportunity, Check, LockTry
from bot.rules.model.speed import speed_of
from bot.rules.model.stops import TO_BE_ALLOWED, Cause
from bot.rules.model.traits import Condition, Mode
from bot.rules.model.workings import Challenge
from bot.rules.movement.checks import bonus_on_file, chance, knocks_down, mishap
from bot.rules.movement.leaps import hangs
from bot.rules.movement.permits import actions_left, allowance, feet_left
from bot.rules.movement.provoking import Spared, may_provoke_again, reprieves
from bot.rules.movement.terrain import natural_mode
from bot.rules.position.view import View
from bot.rules.words import counted, listed
from bot.table.events import place


def footer(view: View) -> str:
    draft = " · a draft: only GMs see it" if view.draft else ""
    return small(f"{round_name(view)} · {view.rules.title}{draft}")


def what_is_left(view: View, creature: Creature, mode: Mode | None = None) -> str:
    """`10 ft and a standard action left`. The feet are in the `mode` that it has just moved in."""
    turn, actions = creature.turn, actions_left(creature)
    if view.exploring:
        return "exploring, with no limit of feet"
    if turn.done:
        return "its turn is over"
    if not mode or not speed_of(creature, mode):
        mode = natural_mode(view, creature)
    mode = mode if speed_of(creature, mode) else Mode.WALK
    feet, game = 0 if creature.riding and not turn.share else feet_left(creature, mode), turn.game
    parts = [f"{feet} ft" if mode is Mode.WALK else f"{feet} ft of {mode} speed"] if feet else []
    parts += game.words.left(
        actions, [] if creature.incapacitated else game.moving.points_left(creature)
    )
    stuck = turn.stepped or turn.gait.halted
    halted = ", but no more movement" if parts and stuck else ""
    return f"{listed(parts) or 'nothing'} left{halted}"


def _cost(creature: Creature, record: ActionRecord) -> str:
    """` of 30`: what the actions that it has begun pay for, if one speed paid for all of it."""
    game = record.before.game
    speeds = {step.feet * record.unit // step.ticks for step in record.taken if step.ticks}
    if record.before.feet:
        return f", {record.before.feet + record.feet} ft this turn"
    if not game.purse.named:
        return f" for {counted(record.turn_after().used - record.before.used, 'point')}"
    if len(speeds) != 1 or record.row.one_square or game.purse.legs is Legs.OPEN:
        return ""
    times: int | Fraction = record.turn_after().used - record.before.used
    if record.row.takes is Takes.BOTH:
        times = allowance(creature.but(turn=record.before), record.action) or 1
    return f" of {speeds.pop() * max(times, 1)}"


def _headline(view: View, record: ActionRecord, planned: bool) -> str:
    creature = view.by_id.get(record.who)
    name = bold(record.name)
    if record.steps and creature and (rider := view.rider_of(creature)):
        name = f"{name}, with {bold(rider.name)},"
    parts = [f"{name} {escape(doing(record) + where_to(view, record))}"]
    known = creature if creature and view.knows(creature) and not view.exploring else None
    if record.feet and record.row.chosen:
        parts.append(f"**{record.feet} ft**{_cost(known, record) if known else ''}")
    goes_on = record.passes and not record.stop
    if known and not goes_on and (record.row.grants_action or not record.row.any_time):
        if known.turn.number > record.before.number and not (planned or record.row.grants_action):
            known = known.but(turn=known.turn.but(done=True))  # Its next has come already.
        parts.append(what_is_left(view, known, record.taken[-1].mode if record.end else None))
    if record.secret:
        parts.append("🔒 unseen")
    return ("Preview: " if planned else "") + " · ".join(parts)


def _working(record: ActionRecord) -> str:
    """`B7 C8 D9 E9 · 5 + 10 (second diagonal) + 5`."""
    names = []
    for _, at_one_height in groupby(record.spaces[: record.end + 1], lambda s: (s.above, s.buried)):
        first, *others = (space for space, _ in groupby(at_one_height))
        names += [place(first), *(str(other.square) for other in others)]
    squares = " ".join(name for name, _ in groupby(names))
    shift = record.before.game.words.step
    paid = [(s.feet, shift if s.shift else causes_text(s.causes)) for s in record.taken if s.feet]
    terms = []
    for (feet, causes), run in groupby(paid):
        times, why = len(list(run)), f" ({causes})" if causes else ""
        terms += [f"{times} steps of {feet}{why}"] if times > 6 else [f"{feet}{why}"] * times
    return f"{squares} · {' + '.join(terms)}"


def check_line(view: View, record: ActionRecord, check: Check) -> str:
    square = record.spaces[check.step + (check.against is None)].square
    where = f"{skill_name(record.before.game, check)} at {square}"
    formula = escape(formula_text(check.formula))
    dc = f"DC {formula}" if check.dc is None else f"DC {check.dc} ({formula})"
    if check.total is None:
        mover = view.by_id.get(record.who)
        bonus = bonus_on_file(mover, check.skill) if mover else None
        odds = chance(check, mover) if mover else None
        rolls = "" if bonus is None else f" · rolls at {bonus + check.modifier:+}"
        return f"🎲 {where}: {dc}{rolls}" + ("" if odds is None else f", {float(odds):.0%} to pass")
    dice = f" ({check.die} on the die, {check.total - check.die:+})" if check.die else ""
    if check.passed is None:
        result = f"I lack that figure, so the GM judges it: {mention_gms(view.gms)}"
    elif knocks_down(check):
        result = f"**success**, and {escape(record.target or 'it')} is knocked prone"
    else:
        result = "**success**" if check.passed else "**failure**"
        result += ": it lands prone" * (
            check.formula is Challenge.ROUGH_LANDING and not check.passed
        )
        result += f" by 5 or more: it {fate}" if (fate := mishap(check)) else ""
    return f"🎲 {where}: **{check.total}**{dice} against {dc} · {result}"


def _lock_line(record: ActionRecord, lock: LockTry) -> str:
    if lock.total is None:
        return f"🎲 {lock_check(record)}" + ("" if lock.dc is None else f": DC {lock.dc}")
    dice = f" ({lock.die} on the die, {lock.total - lock.die:+})" if lock.die else ""
    if lock.dc is None:
        return f"🎲 {lock_check(record)}: **{lock.total}**{dice}"
    result = "success" if lock.total >= lock.dc else "failure"
    return f"🎲 {lock_check(record)}: **{lock.total}**{dice} against DC {lock.dc} · **{result}**"


def _open_attacks(view: View, attack: AttackOfOpportunity) -> int:
    return sum(
        (other.by, other.renewal) == (attack.by, attack.renewal) and not record.answer_to(other)
        for record in view.records
        for other in record.standing_attacks
    )


def provocation(record: ActionRecord, attack: AttackOfOpportunity) -> str:
    """`Leaving D9`, `Going into an enemy's space from D9`, `Casting from D9`."""
    square = record.spaces[attack.steps[0]].square
    if attack.readied:
        return f"A readied action at {square}"
    if attack.shot:
        return f"Shooting from {square}"
    if not record.steps:
        return f"{PROVOKING[record.action]} {square}"
    if attack.entering:
        return f"Going into an enemy's space from {square}"
    return f"Crawling from {square}" if record.row.provokes_on_arrival else f"Leaving {square}"


def attack_line(
    view: View, record: ActionRecord, attack: AttackOfOpportunity, planned: bool = False
) -> str:
    parts = [f"⚔ {provocation(record, attack)} provokes {bold(attack.name)}"]
    mover = view.by_id.get(record.who)
    if record.steps and mover and (rider := view.rider_of(mover)):
        either = f" or {escape(rider.name)}" if view.rules.mounted_target == "either" else ""
        parts[0] += f", against {escape(mover.name)}{either}"
    if not planned:
        parts[0] += f" ({mention(*view.controllers(attack.by))})"
    elif attack.check is not None:
        parts[0] += ", if the check fails"
    if later := [
        record.spaces[step].square
        for step in attack.steps[1:]
        if step < record.end and not record.beyond
    ]:
        parts.append(f"also {' '.join(map(str, dict.fromkeys(later)))}, as the same attack")
    if (attacker := view.by_id.get(attack.by)) and not record.answer_to(attack):
        left = view.attacks_left(attacker, attack.renewal)
        if (waiting := _open_attacks(view, attack)) > left:
            limit = f", and can take {left}" if view.knows(attacker) else ""
            parts.append(f"it has {counted(waiting, 'attack')} open{limit}")
    if record.is_secret(attack):
        parts.append("🔒 secret")
    return " · ".join(parts)


WHY_A_PUSH_WAITS = {
    Cause.AFAR: "from afar or out of turn",
    Cause.TOO_FAR: "farther than a maneuver could push",
    Cause.TOO_BIG: "against a creature more than one size larger",
    Cause.SECOND_PUSH: "a second push in one turn",
    Cause.AFAR_INTO_DANGER: "more than a maneuver could do, and into a fall or a hazard",
}


def _stop_line(record: ActionRecord) -> Iterator[str]:
    in_the_gap = record.leap and record.leap.over(record.end)
    if record.stop and record.stop.cause in TO_BE_ALLOWED:
        yield f"✋ That is {WHY_A_PUSH_WAITS[record.stop.cause]}, so it waits to be allowed"
    elif (
        record.stop and record.stop.cause is not Cause.ANSWER and not (in_the_gap or record.held_up)
    ):
        why = {
            Cause.CHECK: "the check failed, and that action is lost",
            Cause.BARGE: f"{escape(record.target or 'an enemy')} is in the way",
            Cause.UNSEEN: "something is in the way",
            Cause.DOOR: "the door has been shut",
            Cause.AREA: "the check failed",
            Cause.DROPPED: "the damage drops it",
            Cause.TRAP: "something happens there, and the GM will say what",
            Cause.SPRUNG: "a trap goes off",
            Cause.SIGHTED: "a foe comes into sight",
            Cause.NO_ROOM: "there is no room to go farther",
            Cause.EDGE: "a fall or a hazard is next, so the GM rules",
        }
        for track in record.tracks[:1]:
            square = track.spaces[record.end_of(track)].square
            yield f"✋ Stopped at {square}: {why[record.stop.cause]}"


def record_lines(
    view: View, record: ActionRecord, notes: Sequence[str], planned: bool = False
) -> list[str]:
    own = [strike for strike in record.strikes if not strike.opportunity]
    blows = list(strike_lines(view, own))
    if blows and record.secret:
        blows[0] += " · 🔒 unseen"
    lines = [] if blows else [_headline(view, record, planned)]
    if record.party and record.companions:
        ends = ((view.by_id.get(track.who), track.spaces[-1]) for track in record.companions)
        walkers = (
            f"{each.name} {place(end)}" for each, end in ends if each and not _rides(each, record)
        )
        lines += filter(None, [escape(" · ".join(walkers))])
    elif record.feet and record.row.chosen and not (record.row.sole_move or view.exploring):
        lines += [_working(record)] * (not record.takes_stairs)
    if record.lock:
        lines.append(_lock_line(record, record.lock))
    checks = (check for check in record.made_checks if planned or check.total is not None)
    lines += (check_line(view, record, check) for check in checks)
    lines += trial_lines(view, record, planned)
    lines += _stop_line(record)
    lines += stunt_lines(view, record, planned)
    for attack in record.standing_attacks:
        rolled = [strike for strike in record.strikes if strike.opportunity == attack.prompt != ""]
        provoked = f"⚔ {provocation(record, attack)} provokes: "
        lines += list(strike_lines(view, rolled, provoked)) or [
            attack_line(view, record, attack, planned)
        ]
    lines += blows
    if any(attack.drops for attack in record.attacks):
        on_its_rider = any(strike.target != record.who for strike in record.strikes[-1:])
        who = "Its rider" if on_its_rider else "It"
        where = record.spaces[record.end].square
        lines.append(f"✋ {who} drops at {where}, and does no more")
    for prompt in record.open_prompts:
        if prompt.question is Question.STEP_UP and (holder := view.by_id.get(prompt.answerer or 0)):
            lines.append(
                f"👣 {bold(holder.name)} can Step Up ({mention(*view.controllers(holder.id))})"
            )
    if not planned and (told := _told_of_a_push(view, record)):
        lines.append(f"So that they know: {mention(*told)}")
    if push := record.open_prompt(Question.PUSH):
        lines[-1] += f" ({mention(*view.controllers(push.answerer))})"
    if record.open_prompt(Question.FALL) and not hangs(record):
        lines.append(f"The GM rules on the fall: {mention_gms(view.gms)}")
    if notes := [*_reassurances(view, record, planned), *notes, *_reprieves(view, record)]:
        lines.append(escape(" · ".join(notes)))
    return lines


def _reassurances(view: View, record: ActionRecord, planned: bool) -> Iterator[str]:
    if planned and not (record.standing_attacks or record.checks or record.trials or record.passes):
        yield "May provoke" if may_provoke_again(view, record) else "Provokes nothing"
    if view.exploring:
        return
    mover = view.by_id.get(record.who)
    if mover and not mover.turn.done and not record.foiled:
        steps = record.before.game.actions.get(Action.STEP)
        whole = record.row.takes is Takes.BOTH and steps and steps.sole_move
        if whole and not (record.row.moves or record.before.action):
            can_step = not (record.strikes or mover.prone or Condition.GRAPPLED in mover.conditions)
            yield from ["It can still take a 5-foot step"] * can_step
        if has_blows_paid_for(record):
            yield rest_of_the_attack(len(record.blows_left))
    hurt = sum(sum(s.harm) for s in record.strikes if s.opportunity and s.harm)
    if hurt and PROVOKING.get(record.action) == "Casting from" and not record.foiled:
        yield f"Roll concentration: DC {10 + hurt} + the spell's level, or it is lost"
    if reminder := record.before.game.words.reminders.get(record.action):
        yield reminder
    rider = mover and record.before.game.attacking.further_blow is None and view.rider_of(mover)
    if rider and record.before.feet + record.feet > FEET:
        yield f"{rider.name} has only one melee attack this turn"
    unrolled = len(record.standing_attacks) > len(record.strikes)
    if mover and record.steps and unrolled and (bonus := ac_while_moving(mover)):
        yield f"Mobility: +{bonus} AC against attacks provoked by moving"


def _reprieves(view: View, record: ActionRecord) -> list[str]:
    spared: dict[tuple[str, str], list[str]] = {}
    for enemy, reprieve in reprieves(view, record):
        if why := reprieve_text(reprieve, record.name):
            no = "Likely no" if reprieve is Spared.LIKELY_NONE_LEFT else "No"
            spared.setdefault((no, why), []).append(enemy.name)
    return [
        f"{no} attack from {listed(names)}: {re.sub('^it ', 'each ', why) if names[1:] else why}"
        for (no, why), names in spared.items()
    ]


def pings_for(view: View, record: ActionRecord) -> list[int]:
    """Those who have something to answer."""
    asked = (prompt for prompt in record.open_prompts if prompt.question is not Question.ACT_NOW)
    answerers = (user for prompt in asked for user in view.controllers(prompt.answerer))
    return [*answerers, *_told_of_a_push(view, record)]


def _told_of_a_push(view: View, record: ActionRecord) -> Sequence[int]:
    """Whoever runs a creature that a player has pushed, unless somebody is asked anyway."""
    if not (record.row.pushes and record.row.chosen) or record.open_prompt(Question.PUSH):
        return ()
    return view.controllers(record.arrival[0])


def sketch_of_several(view: View, records: Sequence[ActionRecord]) -> Sketch:
    each = [sketch_of(view, record) for record in records]
    return Sketch(
        view,
        for_gm=view.gm,
        trails=tuple(tuple(leg.space for leg in one.route) for one in each),
        provoked=tuple(square for one in each for square in one.provoked),
    )


def _rides(creature: Creature, record: ActionRecord) -> bool:
    """The headline has named the leader's rider."""
    return bool(creature.riding and creature.riding.mount == record.who)


def sketch_of(view: View, record: ActionRecord, planned: bool = False) -> Sketch:
    route, feet = [RoutePoint(record.start, 0)], 0
    for step in () if record.takes_stairs else record.taken:
        feet += step.feet
        if step.space != route[-1].space:
            route.append(RoutePoint(step.space, feet))
    shifted = () if record.steps else record.companions[:1]
    provoked = (record.spaces[attack.steps[0]].square for attack in record.standing_attacks)
    cause = record.stop.cause if record.stop and record.steps[record.stop.step :] else None
    stopped = cause and cause is not Cause.ANSWER and not (cause.on_arrival or record.held_up)
    stopped = stopped and not record.takes_stairs
    return Sketch(
        view,
        for_gm=view.gm,
        focus=record.who if record.who in view.by_id else None,
        route=tuple(route) if len(route) > 1 else (),
        trails=tuple(each.spaces[: record.end_of(each) + 1] for each in shifted),
        planned=planned,
        provoked=tuple(dict.fromkeys(provoked)),
        refused=record.spaces[record.stop.step + 1].square if record.stop and stopped else None,
    )

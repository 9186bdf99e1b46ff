"""What of a record may be seen, given who is in sight."""

from functools import lru_cache
from typing import NamedTuple

from bot.rules.model.area import Trial
from bot.rules.model.record import ActionRecord, Check
from bot.rules.model.stops import Cause, Stop
from bot.rules.model.strike import Roll, Strike
from bot.rules.model.stunts import NO_WAIVERS
from bot.rules.model.workings import Challenge


class Witness(NamedTuple):
    """The ids of the creatures that a player, or the whole table, sees."""

    in_sight: frozenset[int]
    with_figures: frozenset[int]
    own: frozenset[int]


@lru_cache(maxsize=16)
def the_one(witness: Witness) -> Witness:
    """The same object for equal witnesses, so that comparing them again takes no time."""
    return witness


def witnessed(record: ActionRecord, witness: Witness) -> ActionRecord:
    """A record without its unseen attackers, its steps under fog, and the foes' figures.

    A revision makes a view for each declaration, and most of them have the last one's witness.
    """
    kept = record.last_seen_form
    if (seen := kept.get(witness, record)) is record:
        seen = _censored(record, witness)
        kept.clear()
        kept[witness] = None if seen is record else seen
    return seen or record


def _censored(record: ActionRecord, witness: Witness) -> ActionRecord:
    in_sight, with_figures, own = witness
    parts = record.prompts, record.checks, record.companions, record.trials, record.fogged
    if not (
        any(parts)
        or record.attacks
        or record.strikes
        or record.area
        or record.waivers != NO_WAIVERS
    ):
        return record

    def knows(who: int | None) -> bool:
        return who in with_figures

    def check_seen(check: Check) -> Check:
        check = check if knows(record.who) else check.but(die=None)
        if check.against is not None and check.against not in in_sight:
            return check.but(formula=Challenge.UNSEEN_CREATURE)
        learnt = check.against is None or check.total is not None or knows(check.against)
        return check if learnt else check.but(dc=None)

    def strike_seen(strike: Strike) -> Strike:
        strike = strike if knows(strike.by) else strike.without_attackers_figures()
        return strike if knows(strike.target) else strike.without_targets_figures()

    def trial_seen(trial: Trial) -> Trial:
        return (
            trial.but(roll=Roll(trial.roll.total))
            if trial.roll and not knows(record.who)
            else trial
        )

    # A secret attack is known only to the player who runs the unseen attacker.
    theirs = {a.prompt for a in record.attacks if a.by in own and a.steps[0] not in record.fogged}
    theirs |= {trial.prompt for trial in record.trials if record.who in own}
    prompts = {p.id: p for p in record.prompts if not p.secret or p.id in theirs}
    strikes = [s for s in record.strikes if not s.opportunity or s.opportunity in prompts]
    prompts |= {p.id: p for p in record.prompts if any(p.id == s.prompt for s in strikes)}
    seen = record.but(
        balked=None,
        prompts=tuple(prompts.values()),
        attacks=tuple(attack for attack in record.attacks if attack.prompt in prompts),
        checks=tuple(map(check_seen, record.checks)),
        companions=tuple(track for track in record.companions if track.who in in_sight),
        blocked=record.stop,
        trials=tuple(trial_seen(t) for t in record.trials if t.step not in record.fogged),
        strikes=tuple(map(strike_seen, strikes)),
        blows_left=record.blows_left if knows(record.who) else (),
        adjustments=record.adjustments if knows(record.who) else (0, ()),
        leap=None if record.fogged else record.leap,
        waivers=record.waivers.among(in_sight),
    )
    return _out_of_the_fog(seen) if record.fogged else seen


def _out_of_the_fog(record: ActionRecord) -> ActionRecord:
    """Each step under fog stays on the nearest space in the open, and has no cost or check."""
    uncovered = [i for i in range(len(record.spaces)) if i not in record.fogged]
    nearest = [
        record.spaces[min(uncovered, key=lambda seen: abs(seen - i))]
        for i in range(len(record.spaces))
    ]
    stop = record.stop
    unseen = {check.prompt for check in record.checks if check.step + 1 in record.fogged}
    return record.but(
        prompts=tuple(prompt for prompt in record.live_prompts if prompt.id not in unseen),
        start=nearest[0],
        steps=tuple(
            step._replace(space=space, feet=0, causes=())
            for step, space in zip(record.steps, nearest[1:], strict=True)
        ),
        attacks=tuple(attack.but(check=None) for attack in record.standing_attacks),
        checks=tuple(check for check in record.checks if check.step + 1 not in record.fogged),
        blocked=Stop(stop.step, Cause.ANSWER) if stop and stop.step in record.fogged else stop,
    )

"""What falls due as a creature's turn ends: its checks, and its timed effects."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Event, Happening, Result, TurnBegan
from bot.rules.happenings import BonusEnded, CheckedAtTurnEnd, ConditionEnded
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import Timed
from bot.rules.model.encounter import Encounter, Order, Situation
from bot.rules.model.record import Check
from bot.rules.model.sheet import MAX_ROUNDS
from bot.rules.model.traits import Skill
from bot.rules.movement.checks import bonus_on_file, decided
from bot.rules.movement.due_checks import DueCheck, checks_due

T = TypeVar("T", bound=Timed)


@dataclass(frozen=True)
class LostHold(Event):
    """Nothing is keeping a creature up."""

    who: int


def make_checks(encounter: Encounter, creature: Creature, inputs: Inputs) -> list[Happening]:
    """A flier that does not pass its check may fall, as may anyone who is helpless aloft."""
    happenings, may_fall = list[Happening](), _dangles(creature)
    for skill, dc, what in _checks_due(encounter, creature):
        check = Check(step=0, skill=skill, dc=dc, formula=what)
        if creature.actions and (bonus := bonus_on_file(creature, skill)) is not None:
            die = inputs.d20(f"{skill} {creature.id}")
            check = decided(check, die + bonus, die)
        happenings.append(CheckedAtTurnEnd(creature, check))
        may_fall |= skill is Skill.FLY and not check.passed
    return [*happenings, LostHold(creature.id)] if may_fall else happenings


def _dangles(creature: Creature) -> bool:
    hovers = creature.fly and creature.turn.game.moving.stays_aloft(creature)
    return creature.helpless and bool(creature.height) and not hovers


def _checks_due(encounter: Encounter, creature: Creature) -> list[DueCheck]:
    there = encounter.with_focus_on(creature)
    return checks_due(there, there.by_id[creature.id] if creature.away else creature)


def count_down(encounter: Encounter, ids: Iterable[int]) -> Result:
    """Take a round off these creatures' timed conditions and bonuses."""
    changed, ended = list[Creature](), list[Happening]()
    for old in (encounter.by_id[who] for who in ids):
        if not (old.timers or any(bonus.rounds for bonus in old.bonuses)):
            continue
        lasting = (bonus for bonus in old.bonuses if bonus.rounds != 1)
        new = old.but(
            bonuses=[each.but(rounds=each.rounds and each.rounds - 1) for each in lasting]
        )
        new, over = _a_round_off(new, [n for n in old.timers if n not in old.counted_early])
        changed.append(new)
        ended += over
        ended += (BonusEnded(new, bonus) for bonus in old.bonuses if bonus.rounds == 1)
    return Result(encounter.with_creatures(*changed) if changed else encounter, ended)


def count_down_early(encounter: Encounter, event: TurnBegan, inputs: Inputs) -> Result:
    old = encounter.by_id[event.who]
    if not old.counted_early or old.turn.extended:
        return Result(encounter)
    new, over = _a_round_off(old, [name for name in old.counted_early if name in old.timers])
    new = new.but(counted_early=[name for name in old.counted_early if name in new.timers])
    return Result(encounter.with_creatures(new), over)


def _a_round_off(old: Creature, names: Sequence[str]) -> tuple[Creature, list[ConditionEnded]]:
    new = old
    for name in names:
        new = new.with_condition(name, old.timers[name] > 1, old.timers[name] - 1)
    return new, [ConditionEnded(new, name) for name in names if old.timers[name] == 1]


def for_whole_rounds(fight: Situation, creature: Creature, condition: str) -> Creature:
    """What it comes by in its own turn lasts until a later one begins, if it can act meanwhile."""
    its_turn = creature.id in fight.acting and not creature.turn.done
    if not (its_turn and creature.actions and condition in creature.timers):
        return creature
    return creature.but(counted_early=(*creature.counted_early, condition))


def with_new_effects(encounter: Situation, old: Creature, new: Creature, own: bool) -> Creature:
    """A creature whose new timed effects do not count a turn that it has had already.

    In free order nothing marks the end of a turn, so one that is begun counts only for an effect
    that is the creature's `own` doing.
    """
    free = encounter.order is Order.FREE
    over = old.turn.done and (free or old.id in encounter.acting)
    if not (over or (free and old.turn.begun and not own)):
        return new
    timers = {
        name: left if old.timers.get(name) == left else _one_more(left)
        for name, left in new.timers.items()
    }
    bonuses = (
        bonus.but(rounds=_one_more(bonus.rounds))
        if bonus.rounds and bonus not in old.bonuses
        else bonus
        for bonus in new.bonuses
    )
    return new.but(timers=timers, bonuses=tuple(bonuses))


def _one_more(rounds: int) -> int:
    return min(rounds + 1, MAX_ROUNDS)


def _count_now(fight: Situation) -> int | None:
    """The initiative count of those who are acting."""
    counts = [fight.by_id[who].initiative or 0 for who in fight.acting]
    return max(counts) if counts and fight.order is not Order.FREE else None


def lasting(fight: Situation, thing: T, rounds: int | None) -> T:
    """An area or an enchantment that lasts so many rounds from now."""
    return thing.but(ends=fight.round + rounds, count=_count_now(fight)) if rounds else thing


def has_expired(fight: Situation, thing: Timed) -> bool:
    if thing.ends is None or fight.round != thing.ends:
        return thing.ends is not None and fight.round > thing.ends
    now = _count_now(fight)
    return now is None or thing.count is None or now <= thing.count

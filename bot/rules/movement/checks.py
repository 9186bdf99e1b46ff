"""The checks that a move needs, their DCs, and what the totals rolled for them mean."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from bot.rules.model.actions import ActionRow
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.record import ActionRecord, Check
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.traits import FLY_MODIFIERS, SIZES, Feat, Size, Skill
from bot.rules.model.workings import Opposed
from bot.rules.movement.leaps import LONG_JUMPS, fall_short
from bot.rules.refusal import Refusal
from bot.rules.words import counted

FALLS = "falls"
OVERRUN, GRAPPLE = _MANEUVERS = "overrun", "grapple"
WRIGGLE_DC = 30
_SPEED_BONUS = 8
_BADLY = 5
"""The margin at which a failure is a fall, and an overrun knocks its target down."""


def bonus_name(creature: Creature, skill: str) -> str:
    return "CMB" if skill in _MANEUVERS else f"{creature.turn.game.words.skill(skill)} bonus"


def bonus_on_file(creature: Creature, skill: str) -> int | None:
    """What it rolls at. A skill's bonus is final: it already holds what the rules add."""
    if skill in _MANEUVERS:
        return None if creature.cmb is None else creature.cmb + untrained_bonus(creature, skill)
    if (bonus := creature.skills.get(skill_for(creature, skill))) is not None:
        return bonus
    return creature.turn.game.moving.bare_bonus(creature, skill_for(creature, skill))


def skill_for(creature: Creature, check: str) -> Skill:
    return creature.turn.game.moving.rolled_with.get(check) or Skill(check)


def untrained_bonus(creature: Creature, skill: str) -> int:
    """What the rules alone give: for a swim or climb speed, maneuverability and size, or a feat."""
    if skill == Skill.FLY:
        return FLY_MODIFIERS[creature.maneuver] + 2 * (SIZES[Size.MEDIUM].rank - creature.rank)
    if skill == OVERRUN:
        return 2 if Feat.IMPROVED_OVERRUN in creature.feats else 0
    return _SPEED_BONUS if skill in (Skill.SWIM, Skill.CLIMB) and getattr(creature, skill) else 0


def with_bonus(creature: Creature, skill: str, bonus: int) -> Creature:
    if skill in _MANEUVERS:
        return creature.but(cmb=bonus)
    return creature.but(skills=creature.skills | {skill_for(creature, skill): bonus})


def _takes_ten(check: Check, creature: Creature, bonus: int) -> bool:
    """A creature with a climb speed does not roll a Climb check that a 10 would pass."""
    natural = check.skill == Skill.CLIMB and creature.climb > 0
    return natural and check.dc is not None and 10 + bonus >= check.dc


def chance(check: Check, creature: Creature) -> Fraction | None:
    """The chance of success. Only a combat maneuver always hits on a 20 and misses on a 1."""
    if check.dc is None or (bonus := bonus_on_file(creature, check.skill)) is None:
        return None
    if _takes_ten(check, creature, bonus):
        return Fraction(1)
    sure = check.skill in _MANEUVERS
    return Fraction(min(20 - sure, max(sure, 21 - check.dc + bonus + check.modifier)), 20)


def _dc(formula: Opposed, enemy: Creature) -> int | None:
    figure = enemy.cmb if formula.figure == "cmb" else enemy.cmd
    return None if figure is None else figure + formula.added


def _opposed(enemy: Creature, formula: Opposed, skill: str, step: int, stop: int | None) -> Check:
    dc = _dc(formula, enemy)
    return Check(step=step, skill=skill, dc=dc, formula=formula, against=enemy.id, stop=stop)


def with_dcs(record: ActionRecord, fight: Situation) -> ActionRecord:
    """A record that was planned without the foes' figures, with the DCs that `fight` gives."""

    def filled(check: Check) -> Check:
        enemy, formula = fight.by_id.get(check.against or 0), check.formula
        return (
            check.but(dc=_dc(formula, enemy)) if enemy and isinstance(formula, Opposed) else check
        )

    return record.but(checks=tuple(map(filled, record.checks))) if record.checks else record


def tumble_check(
    rules: Ruleset, row: ActionRow, enemy: Creature, earlier: int, step: int, crossing: int | None
) -> Check:
    """Against one enemy, after `earlier` others; `crossing` is the step into its space, if any."""
    opposed = rules.game.moving.tumbles_are_opposed
    formula = Opposed(
        enemy=enemy.name,
        figure="cmb" if opposed else "cmd" if crossing is None else rules.tumble_through,
        taking_ten=10 * opposed,
        crossing=0 if crossing is None else 5,
        earlier_enemies=2 * earlier,
        full_speed=0 if row.needs_prone else row.tumble_penalty,
        prone=row.tumble_penalty if row.needs_prone else 0,
    )
    return _opposed(enemy, formula, Skill.ACROBATICS.value, step, crossing)


def overrun_check(enemy: Creature, step: int) -> Check:
    formula = Opposed(enemy=enemy.name, four_legs=4 if enemy.quadruped else 0)
    return _opposed(enemy, formula, OVERRUN, step, step)


def grapple_check(victim: Creature, modifier: int) -> Check:
    """To keep a hold, before the first step."""
    return _opposed(victim, Opposed(enemy=victim.name), GRAPPLE, 0, 0).but(modifier=modifier)


def decided(check: Check, total: int, die: int | None = None) -> Check:
    """A check with its total. Without a DC it stays undecided: that is never guessed."""
    passed = None if check.dc is None else total >= check.dc
    if check.skill in _MANEUVERS and die in (1, 20):
        passed = die == 20
    return check.but(total=total, die=die, passed=passed)


def _checks_to_roll(record: ActionRecord) -> list[int]:
    """Which checks are still to be made, of those that the mover gets as far as."""
    reached = (not record.stop or check.step < record.stop.step for check in record.checks)
    return [i for i, far in enumerate(reached) if far and record.checks[i].total is None]


def _goes_over_an_edge(record: ActionRecord, step: int) -> bool:
    """Whether a step leaves a floor for the face of a drop."""
    here, there = record.spaces[step : step + 2]
    return not here.above and there.above > 0 and there.z <= here.z


def with_check(record: ActionRecord, index: int, check: Check) -> ActionRecord:
    """The record with a decided check in its place, cut where a failure leaves the mover."""
    if check.formula in LONG_JUMPS and check.passed is False:
        record, check = fall_short(record, check)
    elif mishap(check) == FALLS and _goes_over_an_edge(record, check.step):
        check = check.but(stop=check.step + 1)  # It slips from the wall, not from the top.
    return record.but(checks=(*record.checks[:index], check, *record.checks[index + 1 :]))


def with_totals(record: ActionRecord, totals: Sequence[int]) -> ActionRecord:
    """The record with totals from the player's own dice given to its checks, in order."""
    if len(totals) > len(record.checks):
        given, needed = counted(len(totals), "roll"), counted(len(record.checks), "check")
        raise Refusal(f"You gave {given}, but this move needs {needed}. Give one total for each.")
    for index, total in enumerate(totals):
        if index in _checks_to_roll(record):
            record = with_check(record, index, decided(record.checks[index], total))
    return record


def lacking_bonus(record: ActionRecord, creature: Creature) -> str | None:
    """A skill that the bot would have to roll, and for which the creature has no bonus on file."""
    skills = (record.checks[index].skill for index in _checks_to_roll(record))
    return next((skill for skill in skills if bonus_on_file(creature, skill) is None), None)


def roll(record: ActionRecord, creature: Creature, d20: Callable[[], int]) -> ActionRecord:
    """The record with its other checks rolled in order, as far as the mover gets."""
    while unmade := _checks_to_roll(record):
        check = record.checks[unmade[0]]
        if (bonus := bonus_on_file(creature, check.skill)) is None:
            bonus = untrained_bonus(creature, check.skill)
        die = None if _takes_ten(check, creature, bonus) else d20()
        total = (die or 10) + bonus + check.modifier
        record = with_check(record, unmade[0], decided(check, total, die))
    return record


def knocks_down(check: Check) -> bool:
    """Whether it is an overrun that has beaten its target by 5 or more."""
    return check.skill == OVERRUN and bool(check.passed) and check.margin >= _BADLY


def mishap(check: Check) -> str | None:
    """What a Climb or Swim check that failed by 5 or more means."""
    mishaps = {Skill.CLIMB.value: FALLS, Skill.SWIM.value: "goes under"}
    return mishaps.get(check.skill) if check.margin <= -_BADLY else None

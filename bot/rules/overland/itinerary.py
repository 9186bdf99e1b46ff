"""A route of several legs, cut into days."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bot.rules.model.ruleset import Ruleset
from bot.rules.overland import exertion
from bot.rules.overland.ground import Ground
from bot.rules.overland.pace import DAY, MULTIPLES, Pace, Tempo
from bot.rules.overland.travellers import Traveller
from bot.rules.refusal import Refusal

MOST_DAYS = 365
LONGEST_MARCH = 2 * DAY
"""The longest day that is worth suggesting."""
MOST_SUGGESTED = 2
FREE_HOUR = Tempo.steady(MULTIPLES[Pace.HUSTLE], hours=1)
"""All the hustling that does no harm, where it deals fixed damage."""


class Leg(NamedTuple):
    miles: Fraction
    ground: Ground
    traveller: Traveller


class Stage(NamedTuple):
    """A leg, and how quickly it goes."""

    leg: Leg
    mph: Fraction
    tempo: Tempo


class Stretch(NamedTuple):
    """The part of a leg that falls in one day."""

    leg: int
    miles: Fraction
    hours: Fraction
    forced: Fraction
    """Those of its hours that are a forced march."""


class Day(NamedTuple):
    stretches: Sequence[Stretch]
    reached: Fraction
    """Miles from the start, as it ends."""
    into_leg: Fraction
    """Miles from the start of its last leg."""

    @property
    def hours(self) -> Fraction:
        return sum((stretch.hours for stretch in self.stretches), Fraction(0))

    @property
    def miles(self) -> Fraction:
        return sum((stretch.miles for stretch in self.stretches), Fraction(0))

    @property
    def forced(self) -> Fraction:
        return sum((stretch.forced for stretch in self.stretches), Fraction(0))

    @property
    def forced_dcs(self) -> list[int]:
        return exertion.forced_dcs(self.forced)


class Plan(NamedTuple):
    days: Sequence[Day]
    day: Fraction
    """The hours of a day on land."""

    @property
    def miles(self) -> Fraction:
        return self.days[-1].reached

    def hours_on(self, leg: int) -> Fraction:
        stretches = (stretch for day in self.days for stretch in day.stretches)
        return sum((stretch.hours for stretch in stretches if stretch.leg == leg), Fraction(0))

    @property
    def forced_dcs(self) -> list[int]:
        return [dc for day in self.days for dc in day.forced_dcs]


class Plans(NamedTuple):
    best: Plan
    likely: Plan | None
    """At the mean pace of a hustle that checks can end."""
    longer: Sequence[Plan]
    """With longer days that arrive sooner. Only those past the travel day are forced marches."""


@dataclass(frozen=True)
class Route:
    rules: Ruleset
    legs: Sequence[Leg]
    pace: Pace = Pace.NORMAL
    day: Fraction = Fraction(DAY)
    con: int | None = None

    def __post_init__(self) -> None:
        if self.pace is Pace.RUN:
            raise Refusal("A run lasts a minute, not a journey. For pace, choose normal or hustle.")

    @property
    def miles(self) -> Fraction:
        return sum((leg.miles for leg in self.legs), Fraction(0))

    @property
    def hustled(self) -> bool:
        return self.pace is Pace.HUSTLE and any(leg.traveller.hustles for leg in self.legs)

    @property
    def tempo(self) -> Tempo:
        """The best that the pace can do, day after day."""
        if not self.hustled:
            return Tempo()
        checked = exertion.hustle_is_checked(self.rules)
        return Tempo.steady(MULTIPLES[self.pace]) if checked else FREE_HOUR

    def checks_on_foot(self, plan: Plan) -> list[int]:
        """The DCs of a plan's forced marches that are rolled. The rest fall to mounts, and fail."""
        dcs = []
        for day in plan.days:
            # A check falls to whoever is travelling as its hour begins.
            begun = Fraction(0)
            for stretch in day.stretches:
                first, begun = math.ceil(begun), begun + stretch.forced
                if not self.legs[stretch.leg].traveller.mounted:
                    dcs += day.forced_dcs[first : math.ceil(begun)]
        return dcs

    def plans(self) -> Plans:
        best = cut_into_days(stages := self._stages(self.tempo), self.day)
        return Plans(best, self._likely(), sooner(stages, best))

    def _likely(self) -> Plan | None:
        if self.con is None or not self.hustled or not exertion.hustle_is_checked(self.rules):
            return None
        return cut_into_days(self._stages(exertion.mean_hustle(self.con)), self.day)

    def _stages(self, tempo: Tempo) -> list[Stage]:
        rates = (leg.traveller.mph_over(leg.ground, self.rules) for leg in self.legs)
        return [
            Stage(leg, mph, tempo if leg.traveller.hustles else Tempo())
            for leg, mph in zip(self.legs, rates, strict=True)
        ]


def sooner(stages: Sequence[Stage], usual: Plan) -> list[Plan]:
    """The gentlest few longer days that each arrive at least a day sooner than the last."""
    plans = [usual]
    for hours in range(math.floor(usual.day) + 1, LONGEST_MARCH + 1):
        plan = cut_into_days(stages, Fraction(hours))
        if len(plan.days) < len(plans[-1].days):
            # Of those that need no check, only the quickest is worth a line.
            if len(plans) > 1 and not plan.forced_dcs:
                plans.pop()
            plans.append(plan)
        if len(plans) > MOST_SUGGESTED:
            break
    return plans[1:]


def cut_into_days(stages: Sequence[Stage], day: Fraction) -> Plan:
    """A day ends when it has lasted as long as the leg under way allows."""
    days, today = list[Day](), list[Stretch]()
    clock = ashore = marched = reached = into_leg = Fraction(0)
    for number, ((miles, _, traveller), mph, own) in enumerate(stages):
        limit = traveller.day if traveller.afloat else day
        left = miles
        while left:
            if clock >= limit:
                days.append(Day(today, reached, into_leg))
                today = []
                clock = ashore = marched = Fraction(0)
            if len(days) == MOST_DAYS:
                raise Refusal(
                    f"That takes more than {MOST_DAYS:,} days, which is the most that I "
                    "plan. Shorten it, or ask for the travel time of its miles alone."
                )
            before = own.progress(marched)
            hours = min(own.hours_for(before + left / mph) - marched, limit - clock)
            gone = (own.progress(marched + hours) - before) * mph
            ashore += 0 if traveller.afloat else hours
            late = min(max(ashore - DAY, Fraction(0)), hours)
            today.append(Stretch(number, gone, hours, Fraction(0) if traveller.afloat else late))
            clock, left, reached = clock + hours, left - gone, reached + gone
            marched += hours if traveller.hustles else 0
            into_leg = miles - left
    return Plan([*days, Day(today, reached, into_leg)], day)

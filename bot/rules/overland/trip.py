"""A question about one stretch of ground: how fast, how long, how far and at what cost."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bot.rules.model.ruleset import Ruleset
from bot.rules.overland import exertion
from bot.rules.overland.ground import Ground
from bot.rules.overland.pace import CLOCK, DAY, ROUND, RUN_LASTS, Pace, Span, Tempo
from bot.rules.overland.travellers import Traveller
from bot.rules.refusal import Refusal
from bot.rules.words import listed


def check_span(span: Span, traveller: Traveller) -> None:
    if span.days and span.hours > traveller.day:
        raise Refusal(
            f"A travel day is {traveller.day} hours, so give no more than that after "
            "the days. For longer days, plan it as a journey with hours."
        )


@dataclass(frozen=True)
class Trip:
    rules: Ruleset
    traveller: Traveller
    ground: Ground
    pace: Pace = Pace.NORMAL
    miles: Fraction | None = None
    span: Span | None = None
    con: int | None = None

    def __post_init__(self) -> None:
        if self.pace is not Pace.NORMAL and not self.traveller.hustles:
            raise Refusal(f"A vehicle has one pace, and cannot {self.pace}. Leave pace out.")
        if self.pace is Pace.RUN and not self.traveller.run:
            who = listed(self.traveller.held_back) or "Someone in the party"
            raise Refusal(f"{who} cannot run. Choose normal or hustle for pace.")
        if self.span and self.span.days and self.per_day(self.pace) is None:
            raise Refusal(f"Nobody can {self.pace} for days on end. Give hours, such as 1.")
        if self.span:
            check_span(self.span, self.traveller)

    def mph(self, pace: Pace) -> Fraction:
        return self.traveller.mph_over(self.ground, self.rules, pace)

    def multiple(self, pace: Pace) -> Fraction:
        """How many times faster than normal a pace is."""
        return self.mph(pace) / self.mph(Pace.NORMAL)

    def per_day(self, pace: Pace) -> Fraction | None:
        """None for a pace that cannot be kept up all day."""
        if pace is Pace.RUN or (pace is Pace.HUSTLE and not exertion.hustle_is_checked(self.rules)):
            return None
        return self.mph(pace) * self.traveller.day

    def hours_for(self, miles: Fraction) -> Fraction:
        return miles / self.mph(self.pace)

    def time_for(self, miles: Fraction, tempo: Tempo | None = None) -> Span:
        tempo = tempo or Tempo.steady(self.multiple(self.pace))
        return tempo.span_for(miles / self.mph(Pace.NORMAL), self.traveller.day)

    def distance_in(self, span: Span, tempo: Tempo | None = None) -> Fraction:
        tempo = tempo or Tempo.steady(self.multiple(self.pace))
        progress = span.days * tempo.progress(self.traveller.day) + tempo.progress(span.hours)
        return progress * self.mph(Pace.NORMAL)

    @property
    def allowed_today(self) -> Fraction:
        """The hours that the first day may take."""
        if self.span and not self.span.days:
            return self.span.hours
        return Fraction(CLOCK if self.is_one_hustle else self.traveller.day)

    @property
    def is_one_hustle(self) -> bool:
        """Whether the whole distance is hustled without a stop, past the end of a travel day."""
        unbroken = self.pace is Pace.HUSTLE and self.per_day(self.pace) is None
        return bool(unbroken and self.miles and not self.span)

    @property
    def today(self) -> Fraction:
        """The hours that the first day does take, if the pace holds."""
        allowed = self.allowed_today
        return min(allowed, self.hours_for(self.miles)) if self.miles else allowed

    @property
    def forced_dcs(self) -> list[int]:
        return [] if self.traveller.afloat else exertion.forced_dcs(self.today - DAY)

    @property
    def hustle_dcs(self) -> list[int]:
        checked = self.pace is Pace.HUSTLE and exertion.hustle_is_checked(self.rules)
        return exertion.hustle_dcs(self.today) if checked else []

    @property
    def run_checks(self) -> int:
        """One for each round of running after the first minute."""
        hours = self.hours_for(self.miles) if self.miles else self.today
        return max(math.ceil((hours - RUN_LASTS) / ROUND), 0)

    @property
    def has_rolls(self) -> bool:
        return self.pace is not Pace.RUN and bool(self.hustle_dcs or self.forced_dcs)


class Roll(NamedTuple):
    """A Constitution check."""

    forced: bool
    """It is for a forced march, not a hustle."""
    dc: int
    die: int | None
    """None for a mount on a forced march, which fails without a roll."""
    damage: int
    """0 if it was passed."""


class Hour(NamedTuple):
    pace: Pace
    ends: Fraction
    """Hours since the start."""
    miles: Fraction
    """Since the start."""
    rolls: tuple[Roll, ...]
    strain: int
    """Damage that no check could have spared."""

    @property
    def damage(self) -> int:
        return self.strain + sum(roll.damage for roll in self.rolls)

    @property
    def fatigues(self) -> bool:
        return bool(self.strain) or any(roll.forced and roll.damage for roll in self.rolls)


def played_out(trip: Trip, roll: Callable[[int], int]) -> Iterator[Hour]:
    """The first day, hour by hour. `roll` gives the throw of a die with so many sides."""

    def check(dc: int, forced: bool) -> Roll:
        if forced and trip.traveller.mounted:
            return Roll(forced, dc, None, roll(exertion.DAMAGE_DIE))
        die = roll(20)
        passed = die + (trip.con or 0) >= dc
        return Roll(forced, dc, die, 0 if passed else roll(exertion.DAMAGE_DIE))

    pace, clock, gone = trip.pace, Fraction(0), Fraction(0)
    while clock < trip.allowed_today and gone != trip.miles:
        length = min(Fraction(1), trip.allowed_today - clock)
        if trip.miles:
            length = min(length, (trip.miles - gone) / trip.mph(pace))
        clock, gone = clock + length, gone + length * trip.mph(pace)
        rolls, strain = [], 0
        if pace is Pace.HUSTLE and not exertion.hustle_is_checked(trip.rules):
            strain = exertion.hustle_damage(clock)[-1]
        elif pace is Pace.HUSTLE and length == 1:
            rolls.append(check(exertion.hustle_dcs(clock)[-1], forced=False))
        winded = any(roll.damage for roll in rolls)
        if clock > DAY:
            rolls.append(check(exertion.forced_dcs(clock - DAY)[-1], forced=True))
        yield Hour(pace, clock, gone, tuple(rolls), strain)
        pace = Pace.NORMAL if winded else pace

"""Travel at a chosen pace: how far a party gets, and who is able to set which pace."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from bot.rules.games.travel import Gait, Going, Paces
from bot.rules.model.creature import Creature
from bot.rules.model.speed import speed_of
from bot.rules.model.traits import Mode
from bot.rules.overland.ground import Ground, Way
from bot.rules.overland.itinerary import Leg, Plan, Stage, cut_into_days, sooner
from bot.rules.overland.pace import DAY, Span, Tempo
from bot.rules.overland.travellers import (
    FEET_PER_MPH,
    USUAL_SPEED,
    Means,
    Traveller,
    at_speed,
    on_the_road,
)
from bot.rules.refusal import Refusal
from bot.rules.words import listed

GALLOP = "gallop"
"""The fastest gait, at which a mount goes twice as far in each day's first hour."""


class Progress(NamedTuple):
    """How somebody gets on over one kind of ground."""

    gait: Gait | None
    """The one that they can keep. A boat has none."""
    mph: Fraction
    tempo: Tempo
    day: int
    share: Fraction = Fraction(1)

    def distance_in(self, span: Span) -> Fraction:
        hours = span.days * self.tempo.progress(self.day) + self.tempo.progress(span.hours)
        return hours * self.mph

    def time_for(self, miles: Fraction) -> Span:
        return self.tempo.span_for(miles / self.mph, self.day)


@dataclass(frozen=True)
class March:
    paces: Paces
    gait: Gait
    gallops: bool = False

    def progress(self, traveller: Traveller, ground: Ground) -> Progress:
        if traveller.afloat:
            return Progress(None, traveller.mph, Tempo(), traveller.day)
        if traveller.flies:
            mph = traveller.mph * self.gait.mph / self.paces.usual.mph
            return Progress(self.gait, mph, Tempo(), DAY)
        going, gaits = self._going(ground), self.paces.gaits
        fastest = 0 if traveller.held_back else going.fastest
        gait = self.gait if fastest is None else gaits[min(fastest, gaits.index(self.gait))]
        # The book's day is not eight of its hours, so the last of them makes up the difference.
        last = Fraction(gait.miles_a_day, gait.mph) - (DAY - 1)
        first = Fraction(2 if self.gallops and traveller.mounted else 1)
        tempo = Tempo((first, *[Fraction(1)] * (DAY - 2), last))
        return Progress(gait, gait.mph * going.share, tempo, DAY, going.share)

    def _going(self, ground: Ground) -> Going:
        country, way = ground.settled
        by_country = self.paces.off_road if way is Way.TRACKLESS else self.paces.on_road
        return by_country.get(country, Going())

    def at(self, gait: Gait) -> "March":
        return replace(self, gait=gait)

    def plans(self, legs: Sequence[Leg], day: Fraction) -> list[Plan]:
        """With days so long, and then with longer ones that arrive sooner."""
        rates = (self.progress(leg.traveller, leg.ground) for leg in legs)
        stages = [Stage(leg, rate.mph, rate.tempo) for leg, rate in zip(legs, rates, strict=True)]
        usual = cut_into_days(stages, day)
        return [usual, *sooner(stages, usual)]


def paced(traveller: Traveller) -> Traveller:
    """Without what only bears on a speed. A cart keeps whatever pace its party does."""
    if traveller.afloat:
        return traveller
    mounted = all(member.mounted for member in traveller.members or [traveller])
    return Traveller(traveller.name, traveller.mph, Means.MOUNT if mounted else Means.FOOT)


def flier(feet: int, name: str = "") -> Traveller:
    return Traveller(name, Fraction(feet, FEET_PER_MPH), flies=True)


def paced_party(
    paces: Paces, creatures: Sequence[Creature], mounts: Mapping[int, Creature]
) -> Traveller:
    """Those who cannot walk are taken to be carried. `mounts` are by their riders' ids."""
    ridden = {mount.id: mount for mount in mounts.values()}
    others = (each for each in creatures if each.id not in mounts and each.id not in ridden)
    movers = [on_the_road(each) for each in (*others, *ridden.values()) if not each.helpless]
    if not movers:
        raise Refusal("Nobody on the party's side is here to walk. Leave speed out.")
    if feet := min(speed_of(each, Mode.FLY) for each in movers):
        return flier(feet, "party")
    notes = []
    if carried := [creature.name for creature in creatures if creature.helpless]:
        notes.append(f"Carried, so not counted: {listed(carried)}.")
    halved = (each.name for each in movers if each.speed and 2 * speed_of(each) <= each.speed)
    if laggards := tuple(halved) if paces.laggards_slow_all else ():
        notes.append(f"At half speed or less, which slows everyone: {listed(laggards)}.")
    means = Means.MOUNT if all(each.id in ridden for each in movers) else Means.FOOT
    return Traveller(
        "party", at_speed(USUAL_SPEED).mph, means, notes=tuple(notes), held_back=laggards
    )

"""Whoever or whatever sets the pace: a walker, a mount, a vehicle or a party."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from bot.rules.model.creature import Creature
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.speed import load_of, run_multiple, speed_of, working
from bot.rules.model.traits import Load, Mode, racial_speed
from bot.rules.movement.permits import cannot_run
from bot.rules.overland.ground import Ground
from bot.rules.overland.pace import DAY, MULTIPLES, Pace
from bot.rules.refusal import Refusal
from bot.rules.words import listed

FEET_PER_MPH = 10
USUAL_SPEED = racial_speed(None)
USUAL_RUN = run_multiple(Creature.model_validate({"name": "traveller"}))


class Means(Enum):
    FOOT = auto()
    MOUNT = auto()
    CART = auto()
    BOAT = auto()


class Traveller(NamedTuple):
    name: str
    """Empty when it is only a speed."""
    mph: Fraction
    """At normal pace, on good ground."""
    means: Means = Means.FOOT
    day: int = DAY
    notes: tuple[str, ...] = ()
    """Sentences that say where its speed comes from."""
    run: int = USUAL_RUN
    """The multiple of its speed at which it runs, or 0 if it cannot."""
    flies: bool = False
    held_back: tuple[str, ...] = ()
    """Who cannot run, and why."""
    members: tuple["Traveller", ...] = ()
    """Those of a group. Which is the slowest can depend on the ground and the pace."""

    @property
    def feet(self) -> Fraction:
        return self.mph * FEET_PER_MPH

    @property
    def hustles(self) -> bool:
        return self.means in (Means.FOOT, Means.MOUNT)

    @property
    def mounted(self) -> bool:
        return self.means is Means.MOUNT

    @property
    def afloat(self) -> bool:
        """The ground does not slow it, and nobody on it is marching."""
        return self.means is Means.BOAT

    def mph_over(self, ground: Ground, rules: Ruleset, pace: Pace = Pace.NORMAL) -> Fraction:
        if self.members:
            return min(member.mph_over(ground, rules, pace) for member in self.members)
        mph = self.mph * (self.run if pace is Pace.RUN else MULTIPLES[pace])
        return mph if self.afloat or self.flies else mph * ground.share(rules)


MOUNTS = {"horse": 50, "pony": 40, "riding dog": 40}
VEHICLES = {
    traveller.name: traveller
    for traveller in (
        Traveller("cart", Fraction(2), Means.CART),
        Traveller("raft", Fraction(1, 2), Means.BOAT, 10),
        Traveller("keelboat", Fraction(1), Means.BOAT, 10),
        Traveller("rowboat", Fraction(3, 2), Means.BOAT, 10),
        Traveller("sailing ship", Fraction(2), Means.BOAT, 24),
        Traveller("warship", Fraction(5, 2), Means.BOAT, 24),
        Traveller("longship", Fraction(3), Means.BOAT, 24),
        Traveller("galley", Fraction(4), Means.BOAT, 24),
    )
}


def at_speed(feet: int) -> Traveller:
    return Traveller("", Fraction(feet, FEET_PER_MPH))


def on_the_road(creature: Creature) -> Creature:
    """A creature without the bonuses and conditions that end within a few rounds."""
    return creature.but(
        bonuses=tuple(bonus for bonus in creature.bonuses if not bonus.rounds),
        conditions=tuple(name for name in creature.conditions if name not in creature.timers),
    )


def traveller_of(creature: Creature, name: str, means: Means = Means.FOOT) -> Traveller:
    """It flies, unless it walks faster."""
    creature = on_the_road(creature)
    if load_of(creature) is Load.OVERLOADED:
        raise Refusal(f"{name} carries more than a heavy load, so cannot travel. Drop something.")
    mode = max((Mode.FLY, Mode.WALK), key=lambda way: speed_of(creature, way))
    if not (feet := speed_of(creature, mode)):
        raise Refusal(f"{name} has no land speed. Put a speed, a mount or a vehicle in speed.")
    base, *changes = working(creature, mode)
    steps = "".join(f" → {stage.feet} ft ({stage.why})" for stage in changes)
    notes = (f"{name}: {base.feet} ft{steps}.".removeprefix(": "),) if changes else ()
    run = 0 if cannot_run(creature) else run_multiple(creature)
    mph = Fraction(feet, FEET_PER_MPH)
    return Traveller(name, mph, means, notes=notes, run=run, flies=mode is Mode.FLY)


def slowest(members: Sequence[Traveller]) -> Traveller:
    """A group goes at the pace of its slowest member."""
    last = min(members, key=lambda member: member.mph)
    if len(members) == 1:
        return last
    if any(member.afloat for member in members):
        raise Refusal("A boat carries everyone at its own pace. Put it in speed on its own.")
    laggards = [member for member in members if member.mph == last.mph]
    names = list(dict.fromkeys(member.name or f"{member.feet} ft" for member in laggards))
    if len(laggards) == len(members):
        note = "Nobody is slower than the rest."
    else:
        note = f"Slowed by {listed(names)}."
    if any(member.flies for member in laggards) and not all(member.flies for member in members):
        note = note.removesuffix(".") + " on good ground."
    means = Means.CART if any(not member.hustles for member in members) else last.means
    notes = (note, *dict.fromkeys(note for member in laggards for note in member.notes))
    run, flies = min(member.run for member in members), all(member.flies for member in members)
    return Traveller("party", last.mph, means, DAY, notes, run, flies, members=tuple(members))


def party_of(creatures: Sequence[Creature], mounts: Mapping[int, Creature] = {}) -> Traveller:
    """Those who cannot walk are taken to be carried. `mounts` are by their riders' ids."""
    ridden = {mount.id: mount for mount in mounts.values()}
    others = (each for each in creatures if each.id not in mounts and each.id not in ridden)
    afoot = [each for each in (*others, *ridden.values()) if not each.helpless]
    walking = [
        traveller_of(each, each.name, Means.MOUNT if each.id in ridden else Means.FOOT)
        for each in afoot
    ]
    if not walking:
        raise Refusal("Nobody on the party's side is here to walk. Give a speed, such as 30.")
    party, notes = slowest(walking), []
    if riders := [
        f"{each.name} on {mounts[each.id].name}" for each in creatures if each.id in mounts
    ]:
        notes.append(f"Riding: {listed(riders)}.")
    if fliers := [
        f"{traveller.name} ({traveller.feet} ft)" for traveller in walking if traveller.flies
    ]:
        notes.append(f"Flying, so not slowed by the country: {listed(fliers)}.")
    if carried := [creature.name for creature in creatures if creature.helpless]:
        notes.append(f"Carried, so not counted: {listed(carried)}.")
    if held := [f"{each.name} ({why})" for each in afoot if (why := cannot_run(on_the_road(each)))]:
        notes.append(f"Cannot run: {listed(held)}.")
    return party._replace(notes=(*party.notes, *notes), held_back=tuple(held))

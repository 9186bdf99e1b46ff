"""Routes, ruled from the books of 5e and of Niche d20. It imports nothing of the bot.

Where a book is silent, the line that fills the gap says "Our reading". Every way of making a route
is tried, and so is every route.
"""

from dataclasses import dataclass, field
from functools import cache
from heapq import heappop, heappush
from itertools import product
from math import ceil
from typing import NamedTuple

from tests.rules.slow_referee import CORNERS, INSIDE, SCALE, covered, cut_off

SIZES = ["tiny", "small", "medium", "large", "huge"]
AROUND = [way for way in product((-1, 0, 1), repeat=2) if any(way)]
A_MOVE = 1200
"""In Niche, the parts of a Move: a whole number of them for a foot at any speed here."""


@dataclass(eq=False)
class Body:
    side: str
    at: tuple[int, int]
    size: str
    reaches: tuple[int, ...] = (5,)
    pike: bool = False
    """A reach weapon, in Niche."""
    state: str = ""

    @property
    def helpless(self):
        return self.state in ("unconscious", "dead")

    def squares(self, at=None):
        x, y = at or self.at
        across = max(1, SIZES.index(self.size) - 1)
        return {(x + i, y + j) for i, j in product(range(across), repeat=2)}

    def sizes_over(self, other):
        return SIZES.index(self.size) - SIZES.index(other.size)


@dataclass
class Field:
    floor: set
    """Every square that is not rock."""
    rock: set
    walls: set
    """Each is the two squares that it parts, in order."""
    ground: dict
    """The squares of each kind: difficult, water, climb and narrow."""
    mover: Body
    speeds: dict
    others: list = field(default_factory=list)


class Way(NamedTuple):
    """A move so far."""

    spent: int
    """In 5e, the feet of the whole turn. In Niche, the parts of a Move in this move."""
    at: tuple[int, int]
    odd: bool = False
    shifts: int = 0
    provoked: frozenset = frozenset()
    halted: bool = False


def _crosses(start, end, wall):
    """Whether a line touches a wall, even at its tip."""
    (x, y), (i, j) = wall
    ends = (i * SCALE, j * SCALE), ((x + 1) * SCALE, (y + 1) * SCALE)

    def parted(a, b, points):
        one, other = ((b[0] - a[0]) * (q - a[1]) - (b[1] - a[1]) * (p - a[0]) for p, q in points)
        return one * other <= 0

    return parted(start, end, ends) and parted(*ends, (start, end))


def _points_in(square):
    return [
        tuple((square[n] + at[n]) * SCALE + (1 - 2 * at[n]) * inset[n] for n in (0, 1))
        for at, inset in product(CORNERS, INSIDE)
    ]


class Referee:
    """What the games have in common. One referee follows one creature through one turn."""

    alternates = True
    """Diagonals are 5 and 10 ft by turns."""

    def __init__(self, field, prone=False):
        self.field, self.mover, self.prone = field, field.mover, prone
        self.way = Way(0, field.mover.at)
        self.foes = [other for other in field.others if other.side == "foes"]
        for name in ("step", "in_reach", "has_line", "met"):
            setattr(self, name, cache(getattr(self, name)))

    def met(self, at):
        squares = self.mover.squares(at)
        return [other for other in self.field.others if other.squares() & squares]

    def on(self, kind, at):
        return bool(self.field.ground[kind] & self.mover.squares(at))

    def mode(self, at):
        return "climb" if self.on("climb", at) else "swim" if self.on("water", at) else "walk"

    def squeezes(self, at):
        return self.on("narrow", at) and self.mover.size != "tiny"

    def walls_among(self, squares):
        spans = [range(min(axis), max(axis) + 1) for axis in zip(*squares, strict=True)]
        box = set(product(*spans))
        return [wall for wall in self.field.walls if box.issuperset(wall)]

    def sides(self, here, there):
        """The places that a diagonal passes between."""
        return (here[0], there[1]), (there[0], here[1])

    def is_open(self, here, there):
        """No rock or wall is on a step, or at a corner that it cuts."""
        swept = set().union(*map(self.mover.squares, self.sides(here, there)))
        swept |= self.mover.squares(here) | self.mover.squares(there)
        return swept <= self.field.floor and not self.walls_among(swept)

    def has_line(self, one, other):
        if walls := self.walls_among([one, other]):
            lines = product(_points_in(one), _points_in(other))
            return any(not any(_crosses(*line, wall) for wall in walls) for line in lines)
        return not cut_off(one, other, self.field.rock)

    def within(self, reach, one, other):
        """Our reading: 10 ft takes in the second diagonal."""
        short, long = sorted(abs(a - b) for a, b in zip(one, other, strict=True))
        extra = short // 2 if self.alternates and reach != 10 else 0
        return 5 * (long + extra) <= reach

    def follow(self, route, action):
        """Every way of making a route."""
        ways = {self.start(action)}
        for square in route:
            ways = {after for way in ways for after in self.onward(way, square, action)}
        return [way for way in ways if self.may_stop(way.at)]

    def to(self, goal, action):
        """Every way to a square. Of those that differ only in what they spend, the cheapest."""
        waiting, seen, found = [self.start(action)], set(), []
        while waiting:
            way = heappop(waiting)
            if way[1:] not in seen:
                seen.add(way[1:])
                found += [way] * (way.at == goal and self.may_stop(goal))
                for dx, dy in AROUND:
                    for after in self.onward(way, (way.at[0] + dx, way.at[1] + dy), action):
                        if after[1:] not in seen:
                            heappush(waiting, after)
        return found


class Fifth(Referee):
    def __init__(self, field, year, alternates, prone, cunning, exhaustion):
        super().__init__(field, prone)
        self.year, self.alternates = year, alternates
        self.dashes, self.disengaged, self.actions = 0, False, 1 + cunning
        self.speeds = {mode: self.tired(feet, exhaustion) for mode, feet in field.speeds.items()}

    def tired(self, feet, level):
        if self.year == 2024:
            return max(0, feet - 5 * level)
        return feet // 2 if level >= 2 else feet

    def may_pass(self, other):
        """Our reading: anyone can step over the helpless."""
        if other.side == "party" or other.helpless or abs(other.sizes_over(self.mover)) >= 2:
            return True
        if self.year == 2014:
            return other.side != "foes"
        return other.size == "tiny" or other.state in ("incapacitated", "stunned")

    def hinders(self, other):
        """Our reading: a corpse is no creature."""
        spared = self.year == 2024 and (other.size == "tiny" or other.side == "party")
        return other.state != "dead" and not spared

    def may_stop(self, at):
        return all(o.state == "dead" or o.size == self.mover.size == "tiny" for o in self.met(at))

    def in_reach(self, foe, reach, at):
        pairs = product(foe.squares(), self.mover.squares(at))
        return any(self.within(reach, *pair) and self.has_line(*pair) for pair in pairs)

    def step(self, here, there, flies):
        """The feet that each foot costs, the speed that pays, and whose reach is left."""
        if not self.is_open(here, there) or not all(map(self.may_pass, self.met(there))):
            return None
        mode = "fly" if flies else self.mode(there)
        difficult = self.on("difficult", there) and not flies
        difficult |= any(map(self.hinders, self.met(there)))
        difficult |= self.year == 2024 and self.squeezes(there)
        # Our reading: one who has a speed for it never swims or climbs without.
        unskilled = not self.speeds[mode]
        extra = difficult + unskilled + (self.year == 2014 and self.squeezes(there))
        left = frozenset(
            foe
            for foe in self.foes
            if not foe.state
            for reach in foe.reaches
            if self.in_reach(foe, reach, here) and not self.in_reach(foe, reach, there)
        )
        return 1 + extra, self.speeds["walk" if unskilled else mode], left

    def start(self, action):
        return self.way._replace(provoked=frozenset())

    def onward(self, way, there, action):
        if action in ("dash", "disengage") and not self.actions:
            return
        if step := self.step(way.at, there, action == "fly"):
            each_foot, speed, left = step
            counted = self.alternates and way.at[0] != there[0] and way.at[1] != there[1]
            spent = way.spent + (10 if counted and way.odd else 5) * (each_foot + self.prone)
            safe = self.disengaged or action == "disengage"
            if spent <= speed * (1 + self.dashes + (action == "dash")):
                provoked = way.provoked if safe else way.provoked | left
                yield Way(spent, there, way.odd != counted, 0, provoked)

    def cost(self, way, action):
        return way.spent - self.way.spent

    def rank(self, way, action, insists):
        return len(way.provoked), way.spent

    def take(self, action, way=None):
        """Whether it can, and if so the turn goes on from there."""
        if action == "stand":
            spent = self.way.spent + self.speeds["walk"] // 2
            if spent > self.speeds["walk"] * (1 + self.dashes):
                return False
            self.way, self.prone = self.way._replace(spent=spent), False
        if action in ("dash", "disengage"):
            if not self.actions:
                return False
            self.actions -= 1
            self.dashes += action == "dash"
            self.disengaged |= action == "disengage"
        self.way = way or self.way
        return True


class Niche(Referee):
    def __init__(self, field, prone, staggered):
        super().__init__(field, prone)
        self.points, self.speeds = 3 if staggered else 5, field.speeds

    def bars(self, other):
        return other.side != "party" and not other.helpless

    def may_stop(self, at):
        """A foe's space that could be entered can be stayed in. Four Tiny share a square."""
        friends = (o for o in self.met(at) if o.side == "party" and not o.helpless)
        return all("tiny" in (friend.size, self.mover.size) for friend in friends)

    def in_reach(self, foe, square):
        """With no cover."""
        [reach], own = foe.reaches, foe.squares()
        if foe.pike and any(self.within(reach, one, square) for one in own):
            return False
        return any(
            not self.walls_among([one, square])
            and self.has_line(one, square)
            and not covered(one, square, self.field.rock, self.within(5, one, square))
            for one in own
            if self.within(reach * (1 + foe.pike), one, square)
        )

    def step(self, here, there, first):
        """Its multiplier, the speed that pays, whom it provokes, and what it meets."""
        if not self.is_open(here, there):
            return None
        within, met = self.met(here), self.met(there)
        passed = (other for side in self.sides(here, there) for other in self.met(side))
        if any(self.bars(other) and other not in within + met for other in passed):
            return None
        entered = [other for other in met if self.bars(other) and other not in within]
        # Our reading: the Tiny go into and through anyone's space, as in Pathfinder.
        sizes = [] if self.mover.size == "tiny" else [o.sizes_over(self.mover) for o in entered]
        if 0 in sizes:
            return None
        bigger = [other for other in met if other.sizes_over(self.mover) > 0]
        difficult = self.on("difficult", there) or any(self.bars(o) or o.helpless for o in bigger)
        mode = self.mode(there)
        times = (1 + difficult) * (1 + self.squeezes(there)) * (1 if self.speeds[mode] else 4)
        # Our reading: an ally's square is safe to pass through, and not to start from.
        friends = [o for o in within if o.side == "party" and not o.helpless and not first]
        exposed = self.mover.squares(here).difference(*(o.squares() for o in friends))
        provoked = frozenset(
            foe
            for foe in self.foes
            if not foe.state
            if foe in entered or any(self.in_reach(foe, square) for square in exposed)
        )
        halts = any(size < 2 for size in sizes)
        return times, self.speeds[mode] or self.speeds["walk"], provoked, bool(entered), halts

    def start(self, action):
        return self.way._replace(spent=0, shifts=0, provoked=frozenset())

    def onward(self, way, there, action):
        step = self.step(way.at, there, not (way.spent or way.shifts))
        if not step or way.halted:
            return
        times, speed, provoked, enters, halts = step
        if action != "shift":
            diagonal = way.at[0] != there[0] and way.at[1] != there[1]
            counted = diagonal and times == 1
            feet = (10 if way.odd else 5) if counted else times * (7.5 if diagonal else 5)
            spent = way.spent + int(feet) * A_MOVE // speed
            moved = Way(
                spent, there, way.odd != counted, way.shifts, way.provoked | provoked, halts
            )
            if self.affords(moved, action):
                yield moved
        if action != "crawl" and times == 1 and speed > 5 and not enters:
            shifted = Way(way.spent, there, way.odd, way.shifts + 1, way.provoked)
            if self.affords(shifted, action):
                yield shifted

    def affords(self, way, action):
        speed = self.speeds["walk"]
        too_far = action == "crawl" and way.spent * speed > max(5, speed // 20 * 5) * A_MOVE
        return not too_far and self.cost(way, action) <= self.points

    def cost(self, way, action):
        """Our reading: the Moves of one command pool their feet."""
        return 2 if action == "crawl" else way.shifts + 2 * ceil(way.spent / A_MOVE)

    def rank(self, way, action, insists):
        rank = len(way.provoked), self.cost(way, action)
        return rank[::-1] if insists else rank

    def take(self, action, way=None):
        """Whether it can, and if so the turn goes on from there."""
        if (points := self.cost(way, action) if way else 2) > self.points:
            return False
        self.points -= points
        self.way, self.prone = way or self.way, self.prone and action != "stand"
        return True

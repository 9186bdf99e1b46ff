"""An attack or a save, ruled from Pathfinder's core rules. It imports nothing of the bot.

Where the bot reads the book in its own way, the line that follows suit says "Our reading".
"""

from dataclasses import dataclass, field
from itertools import product

SIZES = ["small", "medium", "large", "huge"]
HELPLESS = {"helpless", "paralyzed", "unconscious"}
NO_THREAT = HELPLESS | {"stunned", "dazed", "cowering", "pinned", "nauseated"}
NO_DEXTERITY = HELPLESS | {"stunned", "cowering", "pinned", "blinded", "flat-footed"}
STRENGTH = {"fatigued": -1, "exhausted": -3}
DEXTERITY = STRENGTH | {"entangled": -2, "grappled": -2}
TO_HIT = dict.fromkeys(("entangled", "grappled", "shaken", "frightened", "sickened"), -2)
TO_AC = {"stunned": -2, "blinded": -2, "cowering": -2, "pinned": -4}
CORNERS = list(product((0, 1), repeat=2))
SCALE = 1000
"""Points are in thousandths of a square, so that a line can start just beside a corner."""
INSIDE = [(1, 50), (50, 1)]
BESIDE = [(x * i, y * j) for x, y in INSIDE for i, j in product((1, -1), repeat=2)]


@dataclass
class Arm:
    bonus: int
    dice: tuple[int, int]
    plus: int
    threat: int = 20
    multiplier: int = 2
    increment: int = 0
    """In feet. With none, it is a melee weapon."""
    thrown: bool = False
    reach: bool = False
    touch: bool = False
    nonlethal: bool = False
    qualities: frozenset = frozenset()
    energy: tuple[int, int, str] | None = None


@dataclass
class Fighter:
    side: str
    x: int
    y: int
    size: str
    reach: int
    arm: Arm
    ac: int
    touch: int
    flat: int
    max_hp: int
    wounds: int = 0
    nonlethal: int = 0
    temporary: int = 0
    constitution: int | None = None
    player: bool = False
    sneak_dice: int = 0
    conditions: set = field(default_factory=set)
    feats: set = field(default_factory=set)
    dr: tuple[int, str | None] | None = None
    resist: dict = field(default_factory=dict)
    immune: set = field(default_factory=set)
    vulnerable: set = field(default_factory=set)

    @property
    def across(self):
        return max(1, SIZES.index(self.size))

    @property
    def squares(self):
        return [(self.x + i, self.y + j) for i, j in product(range(self.across), repeat=2)]

    def has(self, *conditions):
        return not self.conditions.isdisjoint(conditions)

    def total(self, table):
        """A condition takes the place of its own lesser degree."""
        lesser = {"exhausted": "fatigued", "frightened": "shaken", "pinned": "grappled"}
        counted = self.conditions - {lesser.get(name) for name in self.conditions}
        return sum(table.get(name, 0) for name in counted)


@dataclass
class Field:
    fighters: list
    rock: set
    floors: dict
    """In squares."""
    dim: bool
    soft_cover: bool
    """A creature in the way gives cover against a melee attack."""

    def floor(self, fighter):
        return max(self.floors.get(square, 0) for square in fighter.squares)

    def cubes(self, fighter):
        low = self.floor(fighter)
        return [(*at, low + z) for at in fighter.squares for z in range(fighter.across)]


def feet(one, other):
    """The first diagonal is 5 ft, and the second 10."""
    *_, diagonals, steps = sorted(abs(a - b) for a, b in zip(one, other, strict=True))
    return 5 * (steps + diagonals // 2)


def _enters(start, end, square):
    """Whether a line touches a square."""
    sides = set()
    for axis in (0, 1):
        low, high = sorted((start[axis], end[axis]))
        if high <= square[axis] * SCALE or low >= (square[axis] + 1) * SCALE:
            return False
    for i, j in CORNERS:
        x, y = (square[0] + i) * SCALE - start[0], (square[1] + j) * SCALE - start[1]
        cross = (end[0] - start[0]) * y - (end[1] - start[1]) * x
        sides.add((cross > 0) - (cross < 0))
    return sides not in ({1}, {-1})


def _clear(one, corner, other, its_corner, blocks, insets):
    """Whether a line joins two corners. It may graze a block, but not slip between two."""

    def near(square, at):
        return [
            tuple((square[n] + at[n]) * SCALE + (1 - 2 * at[n]) * inset[n] for n in (0, 1))
            for inset in insets
        ]

    lines = product(near(one, corner), near(other, its_corner))
    return any(not any(_enters(*line, block) for block in blocks) for line in lines)


def _between(one, other, blocks, margin=1):
    spans = [sorted((one[n], other[n])) for n in (0, 1)]
    return blocks.intersection(product(*(range(a - margin, b + margin + 1) for a, b in spans)))


def cut_off(one, other, rock):
    rock = _between(one, other, rock)
    return not any(_clear(one, a, other, b, rock, INSIDE) for a, b in product(CORNERS, repeat=2))


def covered(one, other, blocks, adjacent):
    """From the next square, any line through a wall gives cover. From afar, the best corner's.

    Our reading: a shot from the next square is traced as a blow is.
    """
    if adjacent:
        return bool(_between(one, other, blocks, margin=0))
    blocks = _between(one, other, blocks)
    views = ((_clear(one, a, other, b, blocks, BESIDE) for b in CORNERS) for a in CORNERS)
    return not any(map(all, views))


def _in_reach(fighter, one, other):
    def within(reach):
        steps = max(abs(a - b) for a, b in zip(one, other, strict=True))
        return feet(one, other) <= reach or (reach == 10 and steps == 2)

    return within(fighter.reach * (2 if fighter.arm.reach else 1))


def reached(field, fighter, target):
    """The pairs of cubes, one of each, between which a melee attack can be made."""
    own, bare = field.cubes(fighter), Fighter(**vars(fighter) | {"arm": Arm(0, (1, 1), 0)})
    return [
        (one, other)
        for other in field.cubes(target)
        if not (fighter.arm.reach and any(_in_reach(bare, one, other) for one in own))
        for one in own
        if _in_reach(fighter, one, other) and not cut_off(one, other, field.rock)
    ]


def threatens(field, fighter, target):
    bow = fighter.arm.increment and not (fighter.arm.thrown or fighter.arm.touch)
    return not bow and not fighter.has(*NO_THREAT) and bool(reached(field, fighter, target))


def _opposite(one, other, low, across):
    """Whether the line between two centres passes through opposite borders of a space."""
    for axis in (0, 1):
        a, b = sorted((one, other), key=lambda square: square[axis])
        run, rise = 2 * (b[axis] - a[axis]), 2 * (b[1 - axis] - a[1 - axis])
        if a[axis] < low[axis] and b[axis] >= low[axis] + across:
            offset = 2 * (a[1 - axis] - low[1 - axis]) + 1
            borders = (2 * (low[axis] + n - a[axis]) - 1 for n in (0, across))
            if all(0 <= offset * run + rise * way <= 2 * across * run for way in borders):
                return True
    return False


def flankers(field, attacker, target):
    if "Improved Uncanny Dodge" in target.feats:
        return []
    return [
        ally
        for ally in field.fighters
        if ally is not attacker and ally.side == attacker.side and threatens(field, ally, target)
        if any(
            _opposite(one, other, (target.x, target.y), target.across)
            for one, other in product(attacker.squares, ally.squares)
        )
    ]


def into_melee(field, attacker, target):
    """Our reading: a big target's size lessens the -4, and nobody aims at its far end."""
    friends = [f for f in field.fighters if f is not attacker and f.side == attacker.side]
    engaged = [
        friend
        for friend in friends
        if not (friend.has(*HELPLESS) or target.has(*HELPLESS))
        if threatens(field, friend, target) or threatens(field, target, friend)
        if any(feet(*pair) < 10 for pair in product(field.cubes(friend), field.cubes(target)))
    ]
    if not engaged or "Precise Shot" in attacker.feats:
        return 0
    bigger = SIZES.index(target.size) - max(SIZES.index(friend.size) for friend in engaged)
    return -4 if bigger < 2 else -2 if bigger == 2 else 0


def has_cover(field, attacker, target, pairs):
    """Our reading: a creature is in the way of a shot under any ruleset, unless it is helpless."""
    soft = field.soft_cover or attacker.arm.increment
    others = (f for f in field.fighters if f is not attacker and f is not target and soft)
    bodies = {square for other in others if not other.has(*HELPLESS) for square in other.squares}
    return all(
        covered(one, other, field.rock | (set() if beside else bodies), beside)
        for one, other in {(one[:2], other[:2]) for one, other in pairs}
        for beside in [feet(one, other) == 5]
    )


def modifiers(field, attacker, target, on_a_mover=False):
    """The attack's bonus, the AC, the miss chance and the dice of precision. None: no attack."""
    arm, ranged = attacker.arm, bool(attacker.arm.increment)
    everyone = list(product(field.cubes(attacker), field.cubes(target)))
    distance = min(feet(*pair) for pair in everyone)
    if ranged:
        flat = {(one[:2], other[:2]) for one, other in everyone}
        pairs = [pair for pair in flat if not cut_off(*pair, field.rock)]
        if distance > arm.increment * (5 if arm.thrown else 10):
            return None
    else:
        pairs = reached(field, attacker, target)
    if not pairs:
        return None

    bonus = arm.bonus + attacker.total(TO_HIT) - attacker.has("dazzled")
    bonus += attacker.total(DEXTERITY if ranged else STRENGTH)
    allies = [] if ranged else flankers(field, attacker, target)
    if ranged:
        bonus += into_melee(field, attacker, target) - 2 * ((distance - 1) // arm.increment)
        bonus += "Point-Blank Shot" in attacker.feats and distance <= 30
    else:
        bonus += (field.floor(attacker) > field.floor(target)) - 4 * attacker.has("prone")
    if allies:
        bonus += 4 if any("Outflank" in attacker.feats & a.feats for a in allies) else 2
    unseen = attacker.has("invisible") and not target.has("blinded")
    bonus += 2 * unseen

    dodges = any("Uncanny Dodge" in feat for feat in target.feats)
    denied = target.has(*NO_DEXTERITY) or (unseen and not dodges)
    ac = target.touch if arm.touch else target.ac
    if denied:
        ac -= target.ac - target.flat
    ac += -5 if target.has(*HELPLESS) else target.total(DEXTERITY)
    ac += target.total(TO_AC) + 4 * has_cover(field, attacker, target, pairs)
    ac += 4 * (on_a_mover and "Mobility" in target.feats and not denied)
    if target.has("prone"):
        ac += 4 if ranged else -4
    if target.has(*HELPLESS) and not ranged:
        ac -= 4

    miss = 50 if attacker.has("blinded") else 20 if field.dim else 0
    precise = not miss and "precision" not in target.immune
    sneaks = precise and (denied or allies) and distance <= (30 if ranged else 1000)
    teamwork = precise and any("Precise Strike" in attacker.feats & a.feats for a in allies)
    point_blank = ranged and "Point-Blank Shot" in attacker.feats and distance <= 30
    return bonus, ac, miss, attacker.sneak_dice * bool(sneaks) + teamwork, point_blank


def verdict(bonus, ac, arm, target, face, second):
    def hits(die):
        return die == 20 or (die != 1 and die + bonus >= ac)

    if not hits(face):
        return "miss"
    critical = face >= arm.threat and hits(second) and "critical hits" not in target.immune
    return "critical" if critical else "hit"


def harm(attacker, target, critical, precision, point_blank, die):
    """The lethal and the nonlethal damage that get through. `die` gives a die's face."""
    arm = attacker.arm
    blow = arm.dice[0] * die(arm.dice[1]) + arm.plus + point_blank - 2 * attacker.has("sickened")
    if arm.thrown or not arm.increment:
        blow += attacker.total(STRENGTH)
    blow = blow * (arm.multiplier if critical else 1) + precision * die(6)
    subdues = arm.nonlethal or blow < 1
    blow = max(blow, 1)
    if target.dr and target.dr[1] not in arm.qualities:
        blow = max(0, blow - target.dr[0])
    times, sides, kind = arm.energy or (0, 1, "")
    energy = _energy(target, times * die(sides), kind)
    if subdues:
        return energy, 0 if target.constitution == 0 else blow
    return blow + energy, 0


def area_harm(target, points, kind, dc, bonus, face):
    """What gets through of an area's energy, with a Reflex save for half."""
    bonus += -2 * target.has("shaken", "frightened") - 2 * target.has("sickened")
    bonus += -5 if target.has(*HELPLESS) else target.total(DEXTERITY)
    saved = face == 20 or (face != 1 and face + bonus >= dc)
    evades = set() if target.has(*HELPLESS) else target.feats & {"Evasion", "Improved Evasion"}
    if saved or "Improved Evasion" in evades:
        points = 0 if saved and evades else points // 2
    return _energy(target, points, kind)


def _energy(target, points, kind):
    points += points // 2 if kind in target.vulnerable else 0
    return 0 if kind in target.immune else max(0, points - target.resist.get(kind, 0))


def after(target, lethal, nonlethal):
    """Its hit points, temporary ones, nonlethal damage and state."""
    over = max(0, target.nonlethal + nonlethal - target.max_hp)
    lethal, nonlethal = lethal + over, target.nonlethal + nonlethal - over
    soaked = min(lethal, target.temporary)
    hp, temporary = target.max_hp - target.wounds - lethal + soaked, target.temporary - soaked
    if target.constitution == 0:
        state = "dead" if hp <= 0 else ""
    elif hp < 0:
        state = "dying" if target.player and hp > -(target.constitution or 10) else "dead"
    elif nonlethal > hp + temporary:
        state = "unconscious"
    elif hp == 0:
        state = "disabled"
    else:
        state = "staggered" if nonlethal == hp + temporary else ""
    return hp, temporary, nonlethal, state

"""Attacks and saves on random boards come out as a referee with the book rules them.

`FIVEFOOT_SEEDS=100` hunts for longer.
"""

import os
from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

from bot.rules.actions.intents import Attack, Lay, Move
from bot.rules.areas.aiming import covering
from bot.rules.model.actions import Action
from bot.rules.model.area import Area, Demand, When
from bot.rules.model.arms import Reduction, Weapon
from bot.rules.model.board import Board, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Term
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Square
from bot.rules.model.ruleset import NICHE, PATHFINDER
from bot.rules.model.strike import Swing
from bot.rules.movement.router import Request
from bot.rules.play import apply
from bot.rules.refusal import Refusal
from tests.rules import slow_referee as book
from tests.rules.random_fights import SteadyDice

SEEDS = range(100 * int(os.environ.get("FIVEFOOT_SEEDS", "3")))
ON_ANYONE = [
    *("prone", "prone", "entangled", "grappled", "shaken", "frightened", "sickened", "dazzled"),
    *("fatigued", "exhausted", "blinded"),
]
ON_OTHERS = [*ON_ANYONE, "stunned", "cowering", "pinned", "paralyzed", "dazed", "flat-footed"]
FEATS = ["Precise Shot", "Point-Blank Shot", "Outflank", "Precise Strike", "Mobility", "Evasion"]
STATES = ("dead", "dying", "unconscious", "disabled", "staggered")


def some(rng, choices, chance):
    return {choice for choice in choices if rng.random() < chance}


def random_arm(rng):
    increment = rng.choice([0, 0, 0, 0, 10, 20, 60])
    return book.Arm(
        bonus=rng.randint(0, 12),
        dice=(rng.randint(1, 2), rng.choice([3, 6, 12])),
        plus=rng.randint(-3, 6),
        threat=rng.choice([20, 19, 15]),
        multiplier=rng.choice([2, 2, 3, 4]),
        increment=increment,
        thrown=increment == 10,
        reach=not increment and rng.random() < 0.2,
        touch=rng.random() < 0.15,
        nonlethal=rng.random() < 0.15,
        qualities=frozenset({"slashing"} | some(rng, ["magic", "silver"], 0.3)),
        energy=rng.choice([None, None, (1, 6, "fire"), (2, 6, "cold")]),
    )


def random_fighter(rng, side, at, conditions):
    size = rng.choice(["small", "medium", "medium", "medium", "medium", "large", "large", "huge"])
    dodge, armor, hp = rng.randint(0, 4), rng.randint(0, 6), rng.randint(4, 30)
    wounds, constitution = rng.choice([0, rng.randrange(hp)]), rng.choice([None, None, 0, 8, 14])
    return book.Fighter(
        *(side, *at, size, 5 * rng.randint(1, max(1, book.SIZES.index(size))), random_arm(rng)),
        *(10 + dodge + armor, 10 + dodge, 10 + armor, hp, wounds),
        nonlethal=rng.choice([0, 0, rng.randrange(hp - wounds)]) if constitution != 0 else 0,
        temporary=rng.choice([0, 0, 0, 4]),
        constitution=constitution,
        player=side == "party",
        sneak_dice=rng.choice([0, 2]),
        conditions=some(rng, conditions, 0.06),
        feats=some(rng, FEATS, 0.4)
        | some(rng, ["Uncanny Dodge", "Improved Uncanny Dodge", "Improved Evasion"], 0.08),
        dr=rng.choice([None, None, (5, "magic"), (10, "silver"), (2, None), (5, "slashing")]),
        resist=dict.fromkeys(some(rng, ["fire", "cold"], 0.25), 5),
        immune=some(rng, ["fire", "critical hits", "precision"], 0.12),
        vulnerable=some(rng, ["cold"], 0.3),
    )


def random_field(rng):
    """The attacker, its target, and a crowd round that. Two at a ledge have it to themselves."""
    side = rng.choice([5, 6, 8, 12])
    squares = list(product(range(side), repeat=2))
    rock, floors = set(), {}
    if rng.random() < 0.15:
        floors = {(x, y): 1 for x, y in squares if x < side // 2}
    elif rng.random() < 0.6:
        rock = some(rng, squares, 0.12)
    own, other = rng.sample(["party", "foes"], 2)
    fighters, free = [], set(squares) - rock
    crowd = rng.choices([own, own, own, own, other], k=0 if floors else rng.randint(0, 7))
    for team in [other, own, *crowd]:
        attacks = len(fighters) == 1
        for _ in range(30):
            far = side if attacks and side > 8 and not floors else rng.choice([1, 1, 2])
            about = [at for at in squares if not fighters or _is_near(fighters[0], far, *at)]
            conditions = [*ON_ANYONE, "invisible"] if attacks else ON_OTHERS
            fighter = random_fighter(rng, team, rng.choice(about), conditions)
            if free.issuperset(fighter.squares):
                fighters.append(fighter)
                free -= set(fighter.squares)
                break
        else:
            return random_field(rng)
    fighters[:2] = reversed(fighters[:2])
    return book.Field(fighters, rock, floors, rng.random() < 0.1, rng.random() < 0.5)


def _is_near(fighter, far, x, y):
    return all(-far <= gap < fighter.across + far for gap in (x - fighter.x, y - fighter.y))


def as_a_creature(number, fighter):
    arm, kind = fighter.arm, "nonlethal" if fighter.arm.nonlethal else ""
    weapon = Weapon(
        name="crossbow" if arm.increment else "blade",  # It can be shot lying down.
        bonuses=[arm.bonus],
        damage=[Term(*arm.dice, kind), Term(arm.plus, 0, kind)],
        extra=[Term(*arm.energy)] if arm.energy else [],
        ranged=bool(arm.increment),
        range=arm.increment,
        **{name: getattr(arm, name) for name in ("threat", "multiplier", "thrown", "reach")},
        touch=arm.touch,
        qualities=sorted(arm.qualities),
    )
    points, unless = fighter.dr or (0, None)
    same = ("side", "size", "reach", "ac", "max_hp", "wounds", "nonlethal", "constitution")
    sets = ("conditions", "feats", "immune", "vulnerable")
    return Creature(
        name=f"Fighter {number}",
        at=Square(fighter.x, fighter.y),
        **{name: getattr(fighter, name) for name in same},
        **{name: sorted(getattr(fighter, name)) for name in sets},
        touch_ac=fighter.touch,
        flat_ac=fighter.flat,
        temp_hp=fighter.temporary,
        sneak_attack=fighter.sneak_dice,
        resist=fighter.resist,
        dr=[Reduction(points, ((unless,),) if unless else ())] if points else [],
        weapons=[weapon],
        owner=7 if fighter.player else None,
        auto=False,
    ).wielding()


def as_an_encounter(field):
    rock = {Square(*square): Terrain.SOLID for square in field.rock}
    floors = {Square(*square): 5 * height for square, height in field.floors.items()}
    board = Board.blank(12, 12).with_terrain(rock).with_floors(floors)
    board = board.but(light="dim") if field.dim else board
    empty = Encounter(board=board, rules=PATHFINDER if field.soft_cover else NICHE, gms=(1,))
    return empty.joined_by(*(as_a_creature(*pair) for pair in enumerate(field.fighters)))


def by_the_book(field, faces, dice, on_a_mover=False):
    attacker, target, *_ = field.fighters
    if not (found := book.modifiers(field, attacker, target, on_a_mover)):
        return None
    bonus, ac, miss, precision, point_blank = found
    verdict = book.verdict(bonus, ac, attacker.arm, target, *faces)
    verdict = "miss" if dice.roll(100) <= miss else verdict
    harm = book.harm(attacker, target, verdict == "critical", precision, point_blank, dice.roll)
    hits = verdict != "miss"
    harm = harm if hits else (0, 0)
    return bonus, ac, miss, verdict, bool(precision and hits), harm, book.after(target, *harm)


def by_the_bot(field, faces, dice, tally):
    try:
        intent = Attack(who=1, swing=Swing(target=2, faces=faces))
        encounter = apply(as_an_encounter(field), intent, dice).encounter
    except Refusal:
        return None
    return what_came_of_it(encounter, tally)


def health_of(creature):
    state = next((name for name in STATES if name in creature.conditions), "")
    return creature.hp, creature.temp_hp, creature.nonlethal, state


def what_came_of_it(encounter, tally):
    [strike], health = encounter.records[0].strikes, health_of(encounter.by_id[2])
    tally.update([health[-1], strike.verdict, *(f.name for f in (*strike.to_hit, *strike.to_ac))])
    return (
        *(strike.roll.total - strike.roll.die, strike.ac, strike.miss_chance, strike.verdict),
        *(strike.sneak_attack, tuple(strike.harm or (0, 0))),
        health,
    )


def test_attacks_come_out_as_the_book_has_them():
    tally = Counter()
    for seed in SEEDS:
        rng = Random(seed)
        field, dice = random_field(rng), SteadyDice(rng.randint(1, 20), seed)
        faces = rng.choice([1, 20, *range(1, 21), *range(12, 21)]), rng.randint(1, 20)
        assert by_the_bot(field, faces, dice, tally) == by_the_book(field, faces, dice), seed
    assert tally.keys() >= {
        *("flanking", "Outflank", "cover", "prone", "range", "into melee", "higher ground"),
        *("unseen", "helpless", "touch", "miss", "hit", "critical", *STATES),
    }


def test_attacks_of_opportunity_come_out_as_the_book_has_them():
    tally = Counter()
    for seed in SEEDS[: len(SEEDS) // 2]:
        rng = Random(seed)
        field, dice = random_field(rng), SteadyDice(rng.randint(1, 20), seed)
        encounter = as_an_encounter(field)
        encounter = encounter.with_creatures(encounter.by_id[1].but(auto=True))
        aside = Square(*(max(0, n + rng.randint(-1, 1)) for n in encounter.by_id[2].at))
        move = Move(who=2, request=Request(squares=[aside], action=Action.MOVE), named=True)
        with suppress(Refusal):
            encounter = apply(encounter, move, dice).encounter
        for record in encounter.records[:1]:
            leaves = len(record.steps) == 1 and not any(a.entering for a in record.attacks)
            if record.strikes and leaves and len(encounter.records) == 1:
                expected = by_the_book(field, (dice.face, dice.face), dice, on_a_mover=True)
                assert what_came_of_it(encounter, tally) == expected, seed
    assert tally.keys() >= {"Mobility", "miss", "hit", "dead"}


def test_an_area_hurts_as_the_book_has_it():
    for seed in SEEDS[: len(SEEDS) // 10]:
        rng = Random(seed)
        field, dice = random_field(rng), SteadyDice(rng.randint(1, 20), seed)
        encounter, kind = as_an_encounter(field), rng.choice(["fire", "cold"])
        encounter = encounter.with_creatures(
            *(c.but(auto=True, ref=3) for c in encounter.creatures)
        )
        save = Demand(roll="Reflex", dc=12, damage=[Term(3, 6, kind), Term(1, 0, kind)])
        area = Area(name="Blast", save=save, when=[When.LANDS], high=10)
        area = covering(encounter, area, [creature.at for creature in encounter.creatures])
        after = apply(encounter, Lay(area=area), dice).encounter
        for fighter, creature in zip(field.fighters, after.creatures, strict=True):
            if area.catches(creature.footprint) and not creature.unseen:  # The unseen are asked.
                points = book.area_harm(fighter, 3 * dice.roll(6) + 1, kind, 12, 3, dice.face)
                assert health_of(creature) == book.after(fighter, points, 0), seed

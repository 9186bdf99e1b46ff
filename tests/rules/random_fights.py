"""A small fight with every feature in it, and commands for it drawn at random."""

from itertools import count
from random import Random

from bot.formats.dice import read_dice
from bot.formats.weapons import read_weapons
from bot.rules.actions import intents
from bot.rules.actions.attack import enemies_to_attack, has_an_attack_paid_for
from bot.rules.actions.cast import casting, timed
from bot.rules.actions.groups import marching_order
from bot.rules.actions.looking import with_sight
from bot.rules.actions.wounding import Change, ChangeHp
from bot.rules.areas.aiming import area_of, covering
from bot.rules.model.actions import ACTIONS, Action
from bot.rules.model.area import Aim, Area, AreaEffect, Demand, When
from bot.rules.model.board import EdgeKind, Terrain
from bot.rules.model.encounter import Order
from bot.rules.model.grid import Edge, Square
from bot.rules.model.ruleset import RULESETS
from bot.rules.model.strike import Maneuver, Swing
from bot.rules.model.traits import Ability, Condition, Feat, Skill
from bot.rules.movement.router import Request
from bot.rules.play import amend, apply, settle
from bot.rules.play.planning import plan
from bot.rules.position.placement import put
from bot.rules.position.view import view
from bot.rules.turns.order import is_due
from tests.rules.scenes import fight, foe, hero

WIDTH, HEIGHT = 10, 8
MOVES = [
    *[Action.MOVE] * 6,
    *(Action.TUMBLE, Action.JUMP, Action.WITHDRAW, Action.CRAWL, Action.OVERRUN, Action.CHARGE),
]
ACTS = [
    *(Action.CAST, Action.SHOOT, Action.STAND, Action.STAND, Action.PRONE, Action.OPEN),
    *(Action.CLOSE, Action.READY, Action.MOUNT, Action.DISMOUNT, Action.BREAK_FREE),
    *(Action.TELEPORT, Action.PUSH),
]
WEAPONS = [
    read_weapons(text)
    for text in (
        "longsword +7/+2 (1d8+2/19-20), longbow +5/+0 (1d8/x3)",
        "bite +5 (1d6+1 plus 1d4 fire), 2 claws +5 (1d4)",
        "longspear +6 (1d8+1/x3), javelin +4 (1d6)",
        "sap +6 (1d6+2 nonlethal)",
    )
]
DAMAGE = [read_dice(text) for text in ("2d6", "1d8 fire", "5 nonlethal", "12")]


class SteadyDice:
    """Every die shows one face, and an id tells which command drew it. So two runs can agree."""

    def __init__(self, face, command):
        self.face, self._ids = face, (f"{command}.{number}" for number in count())

    def roll(self, sides):
        return (self.face - 1) * sides // 20 + 1

    def new_id(self):
        return next(self._ids)


class RealDice(SteadyDice):
    """A roll that is made again is likely to differ."""

    def __init__(self, seed, command):
        super().__init__(None, command)
        self._random = Random(f"{seed} {command}")

    def roll(self, sides):
        return self._random.randint(1, sides)


def ruleset_of(seed):
    """Seeds are shared out among the rulesets, so that one more costs no time."""
    return list(RULESETS)[seed % len(RULESETS)]


def _of_the_game(game, usual, moves):
    """Those of the usual actions that a game has, and all that it adds."""
    added = (a for a, row in game.actions.items() if a not in ACTIONS and row.listed)
    return [*filter(game.has, usual), *(a for a in added if game.actions[a].moves is moves)]


def rich_fight(rng, rules, armed=False):
    """With a mount, a flier, a hidden foe, Step Up, a door, a pit, a ledge and a trap."""
    encounter = fight(
        hero("C3", cmb=6),
        hero("B5", name="Knight"),
        hero("C5", name="Horse", size="large", speed=40, reach=5),
        foe("Orc", "D3", cmd=12),
        foe("Wolf", "A5"),
        foe("Rat", "C2"),
        foe("Bat", "E2", fly=30, height=10, size="small"),
        foe("Spy", "G4", hidden=True),
        size=f"{WIDTH}x{HEIGHT}",
        rules=rules,
    )
    walls = {Edge(7, y, True): EdgeKind.WALL for y in range(5)} | {Edge(7, 2, True): EdgeKind.DOOR}
    board = encounter.board.with_edges(walls).with_terrain({Square(5, 6): Terrain.PIT})
    board = board.with_floors({Square(x, 0): 10 for x in range(3)})
    game = encounter.rules.game
    skilled = (
        creature.but(
            skills={skill: 3 for skill in Skill if skill in game.skills},
            feats=[feat for feat in (Feat.STEP_UP, Feat.CUNNING_ACTION) if feat in game.feats],
            owner=min(creature.id, 2) + 1 if creature.side == "party" else None,
        )
        for creature in encounter.creatures
    )
    skilled = (_with_figures(rng, creature) if armed else creature for creature in skilled)
    encounter = encounter.with_creatures(*skilled).but(board=board)
    trap = Area(id="trap", name="Darts", hidden=True, effects=(AreaEffect.TRAP,))
    encounter = encounter.with_area("trap", covering(encounter, trap, [Square(5, 3)]))
    if rng.random() < 0.4:
        encounter = with_sight(encounter)
    start = rng.choice(
        [intents.SetOrder(order=Order.BLOCKS), intents.Fight(), intents.Explore(), None]
    )
    return apply(encounter, start, SteadyDice(10, "start")).encounter if start else encounter


def _with_figures(rng, creature):
    """Some have no AC or save on file, so that the GM is asked."""
    return creature.but(
        weapons=rng.choice(WEAPONS),
        max_hp=rng.choice([8, 20, 40]),
        ac=rng.choice([None, 12, 16]),
        flat_ac=11,
        ref=rng.choice([None, 2, 8]),
        will=3,
        saves=rng.choice([{}, dict.fromkeys(Ability, 2), dict.fromkeys(Ability, 8)]),
        strength=14,
        proficiency=2,
        sneak_attack=rng.choice([0, 0, 1]),
        auto=rng.choice([None, None, False, True]),
    ).wielding()


def declare(encounter, command, dice):
    """A command is an intent, or a function that changes the state by hand."""
    if callable(command):
        return amend(encounter, command(encounter), dice)
    return apply(encounter, command, dice)


def run(encounter, command, dice):
    """As the referee does."""
    result = declare(encounter, command, dice)
    return result.then(settle(encounter, result.encounter))


def random_command(rng, encounter):
    """It may well be refused. A move has its exact route, as one that a player has agreed to."""
    due = [creature for creature in encounter.creatures if is_due(encounter, creature)]
    actor, other = rng.choice(due or encounter.creatures), rng.choice(encounter.creatures)
    near, game = _square_near(rng, actor, 3), encounter.rules.game
    if actor.weapons and (rng.random() < 0.35 or has_an_attack_paid_for(encounter, actor)):
        return _random_violence(rng, encounter, actor, other)
    match rng.choice(["move"] * 8 + ["act"] * 4 + ["turn"] * 4 + ["spell", "by hand"]):
        case "move" if encounter.exploring and actor.side == "party":
            party = [one.id for one in marching_order(view(encounter)) if not one.riding]
            return intents.Walk(who=party or [actor.id], request=Request(squares=[near]))
        case "move":
            steps = game.has(Action.STEP) and not actor.turn.begun and rng.random() < 0.6
            action = Action.STEP if steps else rng.choice(_of_the_game(game, MOVES, moves=True))
            square = _square_near(rng, actor, 1) if action in (Action.STEP, Action.CRAWL) else near
            request = Request(action=action, squares=[square])
            if action in (Action.CHARGE, Action.OVERRUN):
                request = Request(action=action, target=other.id)
            return plan(encounter, intents.Move(who=actor.id, request=request, named=True)).exact()
        case "act":
            act = intents.Act(who=actor.id, action=rng.choice(_of_the_game(game, ACTS, False)))
            if act.action is Action.PUSH:
                return act.but(target=other.id, square=_square_near(rng, other, 2), feet=10)
            return act.but(square=near) if game.row_of(act.action).teleports else act
        case "spell":
            area = _random_area(rng, encounter, other).but(maker=actor.id)
            return intents.Lay(area=area, act=casting(encounter, actor, Action.CAST))
        case "turn":
            ending = intents.EndTurn(who=[actor.id])
            delays = [intents.Delay(who=actor.id)] * game.has(Action.DELAY)
            return rng.choice([ending, ending, intents.NextTurn(), *delays])
    return _by_hand(rng, game, other.id, near)


def _random_violence(rng, encounter, actor, other):
    game = encounter.rules.game
    match rng.choice(["attack"] * 6 + ["charge"] * 2 * game.has(Action.CHARGE) + ["hp", "area"]):
        case "attack":
            weapon = rng.choice(actor.weapons)
            target = rng.choice(enemies_to_attack(encounter, actor, weapon.ranged) or [other])
            swing = Swing(target=target.id, weapon=weapon, full=rng.random() < 0.4)
            swing = swing.but(quick=game.has(Action.BONUS_ATTACK) and rng.random() < 0.2)
            return intents.Attack(who=actor.id, swing=swing)
        case "charge":
            request = Request(action=Action.CHARGE, target=other.id)
            return plan(encounter, intents.Move(who=actor.id, request=request, named=True)).exact()
        case "hp":
            change = rng.choice([*Change, Change.HEALING])
            return ChangeHp(who=[other.id], dice=rng.choice(DAMAGE), change=change)
    flames = area_of(game.magic.spells["fireball"], 5, 14).but(feet=10, aim=Aim(at=other.at))
    flames = flames.but(save=flames.save.but(damage=rng.choice(DAMAGE)))
    if rng.random() < 0.5:
        flames = flames.but(lasting=True, when=(When.LANDS, When.ENTERS))
    area = timed(encounter, covering(encounter, flames), 2).but(maker=actor.id)
    return intents.Lay(area=area, act=casting(encounter, actor, Action.CAST))


def _square_near(rng, creature, far):
    x, y = (rng.randint(at - far, at + far) for at in creature.at)
    return Square(min(max(x, 0), WIDTH - 1), min(max(y, 0), HEIGHT - 1))


def _random_area(rng, encounter, target):
    game = encounter.rules.game
    if spell := game.magic.spells.get(rng.choice(["web", "grease", "entangle", None])):
        area = area_of(spell, 3, 14).but(feet=10, aim=Aim(at=target.at))
        return timed(encounter, covering(encounter, area), 2)
    gives = rng.choice([Condition.STUNNED, _first_of(game, Condition.FATIGUED, Condition.POISONED)])
    save = Demand(roll=Ability.WISDOM if "saves" in game.figures else "Will", gives=gives, rounds=1)
    cloud = Area(name="Cloud", save=save, when=(When.LANDS, When.ENTERS, When.CASTER_STARTS))
    return timed(encounter, covering(encounter, cloud, [target.at]), 2)


def _first_of(game, *conditions):
    return next(condition for condition in conditions if condition in game.conditions)


def _by_hand(rng, game, who, square):
    bond = _first_of(game, Condition.ENTANGLED, Condition.RESTRAINED)
    condition = rng.choice([bond, Condition.PARALYZED, "shaken"])
    return rng.choice(
        [
            lambda e: e.with_creatures(e.by_id[who].with_condition(condition, rounds=2)),
            lambda e: e.with_creatures(e.by_id[who].but(speed=40)),
            lambda e: e.with_creatures(put(e, e.by_id[who], Square(8, 6))),
            lambda e: e.but(board=e.board.with_terrain({square: Terrain.DIFFICULT})),
        ]
    )


def the_fight(encounter):
    """All that two runs must agree on. What was seen is left out, and so is who had a chance.

    An enemy whose attack is not yet known to be spent is offered more, which it cannot take.
    """
    chances = {"turn": {"provoked", "tumbled", "tried"}}
    return encounter.model_dump(
        include={
            "creatures": {"__all__": True},
            **dict.fromkeys(("board", "areas", "round", "acting", "paused", "lineup"), True),
        },
        exclude={"creatures": {"__all__": chances}},
    )


CHARMS = ["enlarge person", "reduce person", "haste", "slow", "hold person", "invisibility", "fly"]
GRAB = read_weapons("bite +9 (1d4 plus grab)"), read_weapons("bite +9 (1d4 plus trip)")


def wrestlers_fight(rng, rules):
    """The rich fight, in which most can roll a maneuver, and the orc is big enough to swallow."""
    encounter = rich_fight(rng, rules, armed=True)
    able = (
        c.but(cmb=rng.choice([None, 9, 14]), cmd=rng.choice([None, 10, 14]), max_hp=40)
        for c in encounter.creatures
    )
    able = (c.but(weapons=rng.choice(GRAB)).wielding() if c.side == "foes" else c for c in able)
    return encounter.with_creatures(*(c.but(size="small") if c.id == 1 else c for c in able))


def random_trick(rng, encounter):
    """As `random_command`, but half are maneuvers, holds, spells on creatures and summons."""
    due = [c for c in encounter.creatures if is_due(encounter, c) and c.actions]
    if not due or rng.random() < 0.5:
        return random_command(rng, encounter)
    actor = rng.choice([c for c in due if encounter.held_by(c) or c.holder] or due)
    other = rng.choice(enemies_to_attack(encounter, actor, False) or encounter.creatures)
    near, act = _square_near(rng, actor, 2), casting(encounter, actor, Action.CAST)
    if actor.holder and rng.random() < 0.5:
        return intents.Act(who=actor.id, action=Action.BREAK_FREE)
    if encounter.held_by(actor) and rng.random() < 0.4:
        return plan(encounter, intents.Move(who=actor.id, request=Request(squares=[near]))).exact()
    game = encounter.rules.game
    charms, maneuvers = [c for c in CHARMS if c in game.magic.charms], game.attacking.maneuvers
    match rng.choice(["maneuver"] * 5 + ["cast"] * 2 * bool(charms) + ["summon", "carry"]):
        case "maneuver":
            holds = [Maneuver.GRAPPLE, Maneuver.PIN, Maneuver.SWALLOW, Maneuver.SWALLOW]
            victim = encounter.victim_of(actor)
            openers = [*(each for each in maneuvers if each not in holds), *holds[:1] * 2]
            maneuver = rng.choice(
                [each for each in holds if each in maneuvers] if victim else openers
            )
            swing = Swing(target=(victim or other).id, maneuver=maneuver)
            return intents.Attack(who=actor.id, swing=swing)
        case "cast":
            target = rng.choice([actor, other])
            return intents.Cast(
                act=act, spell=rng.choice(charms), targets=[target.id], dc=14, rounds=2
            )
        case "summon":
            beast = actor.sheet_only().but(name=f"Beast {encounter.next_id}", owner=actor.owner)
            beast = put(encounter, beast.but(id=encounter.next_id), near)
            return intents.Summon(act=act, creatures=[beast], rounds=2)
    return intents.Act(who=actor.id, action=rng.choice([Action.CARRY, Action.CARRY, Action.LET_GO]))

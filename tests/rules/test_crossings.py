"""Every way of changing square, crossed with all that can lie in the way or hold a creature back.

Rulesets with the same turn take the ways by turns. With `FIVEFOOT_SEEDS` set, each takes them all.
To tow is to drag one who is grappled, with no check.

In each way Hero comes onto the floor of column E, or goes beyond it. Each column of `EXPECTED` puts
something there, or on Hero. A cell says how that ends:

    in      Hero gets there
    out     it is carried out, but Hero does not get there
    no      it is refused
    -       there is no such case

and then what else comes of it:

    +gm     the GM, and nobody else, is told of the trap or of the unseen creature
    +ask    Hero, or the mount that it rides, is asked for the area's save or check
    +warn   the move names the hazard
    +rule   the GM is asked whether the push goes on

A check is asked only of a creature's own steps. One who mounts does not touch the trap under its
mount. A party on the march halts before anything that it knows would test it. One who is
hauled or set down is put on a hazard only if there is no other square. The GM's own go into fog.
"""

import os
from functools import partial

import pytest

from bot.rules.actions.holding import holding
from bot.rules.actions.intents import (
    Act,
    Answer,
    Attack,
    Cast,
    EndTurn,
    Explore,
    Move,
    Summon,
    Walk,
)
from bot.rules.areas.aiming import covering
from bot.rules.happenings import Bumped, Overlapped
from bot.rules.happenings.areas import TrapMet
from bot.rules.happenings.finding import TrapSprung
from bot.rules.model.actions import Action
from bot.rules.model.area import Aim, Area, AreaEffect, Demand, When
from bot.rules.model.board import Terrain
from bot.rules.model.creature import Creature, Riding
from bot.rules.model.grid import FEET, Edge, Space, read_square
from bot.rules.model.prompt import Option, Question
from bot.rules.model.ruleset import RULESETS
from bot.rules.model.strike import Maneuver, Swing
from bot.rules.model.traits import Ability, Condition, Feat, Mode, Skill
from bot.rules.movement.router import Request
from bot.rules.play import amend, apply
from bot.rules.position.view import view
from bot.rules.refusal import Refusal
from tests.rules.random_fights import SteadyDice
from tests.rules.scenes import fight, foe, hero

EXPECTED = """
way         open trap  save   check    hazard   wall unseen fog held entangled paralyzed
walk        in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
double      in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
step        in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
withdraw    in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
run         in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   no        no
charge      in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   no        no
tumble      in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
fast-tumble in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
overrun     in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
barge       in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
crawl       in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
minimum     in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
wriggle     in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
jump        in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
climb       in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
spring      in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
shot-on-run in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
flyby       in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
ride        in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        in
ride-by     in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
teleport    in   in+gm in+ask in       in       no   out+gm no  in   in        no
defensively in   in+gm in+ask in       in       no   out+gm no  in   in        no
innately    in   in+gm in+ask in       in       no   out+gm no  in   in        no
pushed      in   in+gm in+ask out+rule out+rule no   out+gm no  in   in        in
gm-pushed   in   in+gm in+ask in       in       no   out+gm no  in   in        in
dragged     in   in+gm in+ask out+rule out+rule no   out+gm no  in   in        in
dragging    in   in+gm in+ask no       no       no   out+gm no  no   in        no
step-up     in   in+gm in+ask in+ask   in+warn  out  out+gm out out  in        out
mount       in   in    in+ask in       in       no   in+gm  -   no   in        no
quick-mount in   in    in+ask in       in       no   in+gm  -   no   in        no
dismount    in   in+gm in+ask in       in       no   in+gm  no  no   in        no
leap-off    in   in+gm in+ask in       in       no   in+gm  no  no   in        no
thrown      in   in+gm in+ask in       in       out  in+gm  out in   in        in
fall        in   in+gm in+ask in       in       -    in+gm  -   in   in        in
lead        in   in+gm out    out      out      no   out+gm out no   in        no
follow      in   in+gm out    out      out      out  out+gm out no   in        no
bull-rushed in   in+gm in+ask in       in       out  out+gm out in   in        in
hauling     in   in+gm in+ask in+ask   in+warn  no   out+gm no  -    in        no
hauled      in   in+gm in+ask out      out      out  in+gm  out in   in        in
carried     in   in+gm in+ask in       in       no   out+gm no  in   in        in
swallowed   in   in+gm in     in       in       no   out+gm in  in   in        in
picked-up   in   in+gm in+ask in       in       no   in     -   no   in        in
set-down    in   in+gm in+ask in       in       out  in+gm  out in   in        in
growing     in   in+gm in+ask in       in       out  in+gm  out in   in        in
summoned    in   in+gm in+ask in       in       no   in+gm  no  -    -         -
dash        in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   -         no
disengage   in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   -         no
misty-step  in   in+gm in+ask in       in       no   out+gm no  in   -         no
shoved      in   in+gm in+ask in       in       out  out+gm out in   -         in
towing      in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   -         no
towed       in   in+gm in+ask out      out      out  in+gm  out in   -         in
shifts      in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
mixed       in   in+gm in+ask in+ask   in+warn  no   out+gm no  no   in        no
"""
OTHERWISE = {
    # Creatures of different sizes may share a space.
    **{(rules, "growing", "unseen"): {"in"} for rules in ("niche", "niche points")},
    # The restrained can be picked up, and the grappled cannot.
    **{(rules, "picked-up", "held"): {"in", "no"} for rules in ("5e 2014", "5e 2024")},
    # A flier that is held has fallen already.
    **{(rules, "fall", "held"): {"-"} for rules in ("5e 2014", "5e 2024")},
}
"""The cells that are not the same under every ruleset."""

HERO, OTHER, THIRD, PLAYER = 1, 2, 3, 7
GOAL = read_square("E2")
COLUMN = Space(GOAL.x, 0, 1, 4).squares


class Way:
    """A scene, and the commands by which Hero changes square in it. A command may be a function
    of the encounter, which gives an intent, an encounter changed by hand, or None."""

    def __init__(self, action, scene, *commands):
        self.action, self.scene, self.commands = action, scene, commands


def scene_under(rules, at, *others, ground=None, **keys):
    encounter = fight(hero(at, cmb=10, speed=60, **keys), *others, size="10x4", rules=rules)
    able = (
        creature.but(
            skills=dict.fromkeys(Skill, 20),
            feats=[feat for feat in Feat if feat.name.endswith(("ATTACK", "RUN", "STEP_UP"))],
            owner=PLAYER if creature.side == "party" else None,
        )
        for creature in encounter.creatures
    )
    terrain = {read_square(square): kind for square, kind in (ground or {}).items()}
    return encounter.with_creatures(*able).but(board=encounter.board.with_terrain(terrain))


def orc(at, **keys):
    return foe("Orc", at, cmd=10, cmb=10, **keys)


def horse(at):
    return hero(at, name="Horse", size="large", reach=5)


def mounted_under(rules, at, *others, **keys):
    encounter = scene_under(rules, "A1", horse(at), *others, **keys)
    rider = encounter.by_id[HERO].but(riding=Riding(OTHER, 2))
    return encounter.with_creatures(rider.moved_to(encounter.by_id[OTHER].footprint))


def feeble(encounter):
    weakling = encounter.by_id[HERO].but(skills={}, strength=1, dexterity=1)
    return encounter.with_creatures(weakling.but(saves=dict.fromkeys(Ability, -5)))


def on_a_cliff(encounter):
    top = Space(GOAL.x, 0, 6, 4).squares
    return encounter.but(board=encounter.board.with_floors(dict.fromkeys(top, 10)))


def exploring(encounter):
    return apply(encounter, Explore(), SteadyDice(15, "start")).encounter


def request(path, **keys):
    return Request(squares=[read_square(square) for square in path.split()], **keys)


def moving(action, start, path="E2", who=HERO, **keys):
    move = Move(who=who, request=request(path, action=action, **keys), named=True)
    return Way(action, start, move)


def acting(action, start, who=HERO, square="E2", **keys):
    return Way(action, start, Act(who=who, action=action, square=read_square(square), **keys))


def pushing(action, start, who, target, **keys):
    return acting(action, start, who, "J2", target=target, feet=5, **keys)


def answering(option):
    def command(encounter):
        asked = (p for r in encounter.records for p in r.open_prompts if option in p.options)
        return next((Answer(prompt=prompt.id, option=option) for prompt in asked), None)

    return command


def felling(who, condition):
    return lambda e: e.with_creatures(e.by_id[who].with_condition(condition))


def walled_in(encounter):
    """With rock round a mount at C2, but for its east side and one farther square."""
    rock = [*Space(0, 0, 2, 4).squares, *Space(2, 0, 2, 1).squares, read_square("C4")]
    return encounter.but(board=encounter.board.with_terrain(dict.fromkeys(rock, Terrain.SOLID)))


def held(encounter, holder, who, *how):
    return holding(encounter, encounter.by_id[holder], encounter.by_id[who], *how, kept=None)


def between_rocks(encounter, *free):
    """With rock in columns C and D, but for some squares."""
    rock = set(Space(2, 0, 2, 4).squares) - set(map(read_square, free))
    return encounter.but(board=encounter.board.with_terrain(dict.fromkeys(rock, Terrain.SOLID)))


def summoning(rules):
    """Hero's own id is given to the summons."""
    encounter = scene_under(rules, "A1", hero("B2", name="Mage"))
    beast = encounter.by_id[HERO].but(at=GOAL)
    summon = Summon(act=Act(who=OTHER, action=Action.LONG_CAST), creatures=[beast])
    return Way(None, encounter.without(beast), summon)


def ways_under(rules):
    """Those that its game has."""
    scene, mounted, game = (
        partial(scene_under, rules),
        partial(mounted_under, rules),
        RULESETS[rules].game,
    )
    ways = {
        "bull-rushed": Way(
            None,
            scene("D2", orc("C2"), cmd=25),
            Attack(who=OTHER, swing=Swing(target=HERO, maneuver=Maneuver.BULL_RUSH)),
        ),
        "hauling": moving(
            Action.HAUL, held(scene("D2", orc("C2")), HERO, OTHER, Condition.GRAPPLED)
        ),
        "hauled": moving(
            Action.HAUL,
            between_rocks(
                held(scene("D2", orc("C2"), cmd=10), OTHER, HERO, Condition.GRAPPLED), "C2", "D2"
            ),
            "D2",
            OTHER,
        ),
        "carried": moving(
            Action.MOVE,
            held(scene("C2", hero("D2", name="Porter")), OTHER, HERO, Condition.CARRIED),
            who=OTHER,
        ),
        "swallowed": moving(
            Action.MOVE,
            held(scene("C2", orc("D2")), OTHER, HERO, Condition.GRAPPLED, Condition.SWALLOWED),
            who=OTHER,
        ),
        "picked-up": acting(
            Action.CARRY, scene("D2", hero("E2", name="Porter")), OTHER, target=HERO
        ),
        "set-down": Way(
            Action.LET_GO,
            between_rocks(held(scene("C2", orc("D2")), OTHER, HERO, Condition.CARRIED), "D2"),
            Act(who=OTHER, action=Action.LET_GO),
        ),
        "growing": Way(
            None,
            scene("D2", hero("A2", name="Mage")),
            Cast(act=Act(who=OTHER, action=Action.CAST), spell="enlarge person", targets=[HERO]),
        ),
        "summoned": summoning(rules),
        "shoved": Way(
            None,
            feeble(scene("D2", orc("C2", strength=20, proficiency=2))),
            Attack(who=OTHER, swing=Swing(target=HERO, maneuver=Maneuver.SHOVE)),
        ),
        "towing": moving(
            Action.MOVE, held(scene("D2", orc("C2")), HERO, OTHER, Condition.GRAPPLED)
        ),
        "towed": moving(
            Action.MOVE,
            between_rocks(
                held(scene("D2", orc("C2")), OTHER, HERO, Condition.GRAPPLED), "C2", "D2"
            ),
            "D2",
            OTHER,
        ),
        "dash": moving(Action.DASH, scene("B2")),
        "disengage": moving(Action.DISENGAGE, scene("C2", orc("B2"))),
        "misty-step": acting(Action.BONUS_TELEPORT, scene("B2")),
        "shifts": moving(Action.STEP, scene("B2")),
        "mixed": moving(Action.MOVE, scene("B2", orc("A2"))),
        "walk": moving(Action.MOVE, scene("B2")),
        "double": moving(Action.DOUBLE, scene("B2")),
        "step": moving(Action.STEP, scene("D2")),
        "withdraw": moving(Action.WITHDRAW, scene("B2")),
        "run": moving(Action.RUN, scene("B2")),
        "charge": moving(Action.CHARGE, scene("B2", orc("F2")), "", target=OTHER),
        "tumble": moving(Action.TUMBLE, scene("C2", orc("C1"))),
        "fast-tumble": moving(Action.FAST_TUMBLE, scene("C2", orc("C1"))),
        "overrun": moving(Action.OVERRUN, scene("B2", orc("D2")), "C2 D2 E2"),
        "barge": moving(Action.BARGE, scene("C2", orc("F2")), "D2 E2 F2"),
        "crawl": moving(Action.CRAWL, scene("D2", conditions=["prone"])),
        "minimum": moving(Action.MINIMUM, scene("D2")),
        "wriggle": moving(Action.WRIGGLE, scene("D2", ground={"E2": Terrain.TIGHT})),
        "jump": moving(Action.JUMP, scene("A2", ground={"D2": Terrain.PIT})),
        "climb": moving(Action.MOVE, on_a_cliff(scene("D2"))),
        "spring": moving(Action.SPRING_ATTACK, scene("A2", orc("C1")), "C2 E2", target=OTHER),
        "shot-on-run": moving(Action.ATTACK_ON_THE_MOVE, scene("A2", orc("J1")), "C2 E2"),
        "flyby": moving(Action.FLYBY, scene("A2", orc("J1"), fly=60), "C2 E2", mode=Mode.FLY),
        "ride": moving(Action.MOVE, mounted("A2"), "D2", OTHER),
        "ride-by": moving(Action.RIDE_BY, mounted("A2", orc("E1")), "C2 D2", OTHER, target=THIRD),
        "teleport": acting(Action.TELEPORT, scene("B2")),
        "defensively": acting(Action.DEFENSIVE_TELEPORT, scene("B2")),
        "innately": acting(Action.INNATE_TELEPORT, scene("B2")),
        "pushed": pushing(Action.PUSH, scene("D2", orc("C2")), OTHER, HERO),
        "gm-pushed": pushing(Action.PUSHED, scene("D2"), HERO, HERO, overruled=True),
        "dragged": pushing(
            Action.PUSH, scene("D2", orc("F2", reach=10)), OTHER, HERO, dragger=OTHER
        ),
        "dragging": pushing(Action.PUSH, scene("D2", orc("C2")), HERO, OTHER, dragger=HERO),
        "step-up": Way(
            Action.STEP_UP,
            scene("D2", orc("E2")),
            *moving(Action.STEP, None, "F2", OTHER).commands,
            answering(Option.STEP_UP),
        ),
        "mount": acting(Action.MOUNT, scene("D2", horse("E2"))),
        "quick-mount": acting(Action.QUICK_MOUNT, scene("D2", horse("E2"))),
        "dismount": acting(Action.DISMOUNT, mounted("C2")),
        "leap-off": acting(Action.QUICK_DISMOUNT, mounted("C2")),
        "thrown": Way(None, walled_in(mounted("C2")), felling(OTHER, Condition.PRONE)),
        "fall": Way(
            Action.FALL,
            scene("E2", fly=30, height=30),
            lambda e: e.with_creatures(e.by_id[HERO].but(fly=0)),
            lambda e: EndTurn(who=[HERO]),
            answering(Option.FALLS),
        ),
        "lead": Way(
            None,
            exploring(scene("B2", hero("A2", name="Page"))),
            Walk(who=[HERO, OTHER], request=request("E2")),
        ),
        "follow": Way(
            None,
            exploring(scene("D2", hero("F2", name="Guide"))),
            Walk(who=[OTHER, HERO], request=request("I2")),
        ),
    }
    needs = {
        "bull-rushed": Maneuver.BULL_RUSH in game.attacking.maneuvers,
        "shoved": Maneuver.SHOVE in game.attacking.maneuvers,
        "swallowed": Maneuver.SWALLOW in game.attacking.maneuvers,
        "growing": "enlarge person" in game.magic.charms,
        **dict.fromkeys(("towing", "towed"), not game.attacking.holds_take_effort),
        **dict.fromkeys(("shifts", "mixed"), game.actions[Action.MOVE].shifts),
    }
    return {
        name: way
        for name, way in ways.items()
        if needs.get(name, True) and (not way.action or game.has(way.action))
    }


WAYS = {rules: ways_under(rules) for rules in RULESETS}


def area(name="Zone", **keys):
    def lay(encounter):
        aim = Aim(z=encounter.board.floor(GOAL) // FEET)
        laid = Area(id="zone", name=name, aim=aim, high=10, **keys)
        return encounter.with_area(laid.id, covering(encounter, laid, COLUMN))

    return lay


def lurker(**keys):
    return lambda e: e.joined_by(Creature(name="Secret", side="foes", at=GOAL, **keys))


def webbed(encounter):
    held = encounter.by_id[HERO].with_condition(Condition.GRAPPLED).but(held_by=["web"])
    web = Area(id="web", name="Web", save=Demand(roll="Reflex", gives="grappled", holds=True))
    web = covering(encounter, web, held.footprint.squares)
    tall = web.but(runs=[run._replace(high=20) for run in web.runs])
    return encounter.with_creatures(held).with_area("web", tall)


CHECK = {"effects": [AreaEffect.CHECK], "check": Demand(roll="Acrobatics", dc=10)}
MET = {
    "open": [lambda encounter: encounter],
    "trap": [
        area("Secret", hidden=True, effects=[AreaEffect.TRAP]),
        area("Secret", hidden=True, effects=[AreaEffect.HAZARD]),
        area("Secret", hidden=True, **CHECK),
    ],
    "save": [area(save=Demand(roll="Will", gives="shaken"), when=[When.ENTERS])],
    "check": [area(**CHECK)],
    "hazard": [area(effects=[AreaEffect.HAZARD])],
    "wall": [area(effects=[AreaEffect.WALL])],
    "unseen": [lurker(hidden=True), lurker(conditions=[Condition.INVISIBLE])],
    "fog": [lambda e: e.but(fog=e.fog.with_squares(COLUMN))],
    "held": [Condition.GRAPPLED, Condition.PINNED, Condition.RESTRAINED, webbed],
    "entangled": [Condition.ENTANGLED],
    "paralyzed": [Condition.PARALYZED],
}


def met_in(game, column):
    """A condition is put on Hero, if the game has it."""
    for meet in MET[column]:
        if callable(meet):
            yield meet
        elif meet in game.conditions:
            yield felling(HERO, meet)


def play(encounter, commands):
    happenings = []
    for number, command in enumerate(commands):
        dice = SteadyDice(15, number)
        command = command(encounter) if callable(command) else command
        if command:
            resolve = amend if isinstance(command, type(encounter)) else apply
            encounter, told = resolve(encounter, command, dice)
            happenings += told
    return encounter, happenings


def outcome(way, meet):
    try:
        after, happenings = play(meet(way.scene), way.commands)
    except Refusal as refusal:
        return "betrayed" if "Secret" in f"{refusal} {vars(refusal)}" else "no"
    table = view(after)
    sprung = any(isinstance(told, TrapSprung) for told in happenings)  # It is then known.
    assert sprung or "Secret" not in repr([table.creatures, table.areas, table.records])

    mover = after.by_id[HERO]
    pair = {HERO, mover.riding and mover.riding.mount}
    trials = [t for r in after.records if r.who in pair for t in r.trials_met if t.name == "Zone"]
    secrets = (told for told in happenings if isinstance(told, TrapMet | Bumped | Overlapped))
    marks = {
        "+gm": sprung or any("Secret" in repr(told) and not told.confidant for told in secrets),
        "+ask": any(trial.prompt for trial in trials),
        "+warn": any(not trial.prompt for trial in trials),
        "+rule": any(record.open_prompt(Question.PUSH) for record in after.records),
    }
    there = mover.at.x + mover.across > GOAL.x and not mover.height
    return ("in" if there else "out") + "".join(mark for mark, holds in marks.items() if holds)


HEADINGS, *LINES = (line.split() for line in EXPECTED.strip().splitlines())
ROWS = {name: dict(zip(HEADINGS[1:], cells, strict=True)) for name, *cells in LINES}


def shared_out(cases):
    """The pairs of a ruleset and one of its cases that are to be tried."""
    for rules, own in cases.items():
        purse = RULESETS[rules].game.purse
        for case in own:
            kin = [
                name for name in cases if RULESETS[name].game.purse is purse and case in cases[name]
            ]
            if "FIVEFOOT_SEEDS" in os.environ or kin[len(case) % len(kin)] == rules:
                yield rules, case


@pytest.mark.parametrize(("rules", "name"), list(shared_out(WAYS)))
def test_every_way_of_changing_square_meets_everything(rules, name):
    assert ROWS[name].keys() == MET.keys()
    met = {column: list(met_in(RULESETS[rules].game, column)) for column in MET}
    row = {column: OTHERWISE.get((rules, name, column), {ROWS[name][column]}) for column in MET}
    expected = {column: cell for column, cell in row.items() if cell != {"-"} and met[column]}
    way = WAYS[rules][name]
    assert {column: {outcome(way, meet) for meet in met[column]} for column in expected} == expected


def test_every_row_is_a_way_of_some_game():
    assert ROWS.keys() == {name for ways in WAYS.values() for name in ways}


def changes_square(action, row):
    routeless = row.teleports or row.pushes or row.changes_seat or row.steps_up
    return row.moves or routeless or row.carries or row.lets_go or action is Action.FALL


@pytest.mark.parametrize(
    ("rules", "action"), list(shared_out({name: r.game.actions for name, r in RULESETS.items()}))
)
def test_an_action_has_its_row_or_moves_nobody(rules, action):
    row = RULESETS[rules].game.row_of(action)
    if changes_square(action, row):
        assert action in {way.action for way in WAYS[rules].values()}
        return
    before = scene_under(rules, "D2", orc("C2"), horse("D3"), conditions=["entangled"])
    if row.door:
        door = Edge(3, 1, True)
        before = before.but(board=before.board.with_edges({door: row.door[0]}).with_dc([door], 5))
    if row.disables:
        before = area(effects=[AreaEffect.TRAP], found=True, disarm=5)(before)
    act = Act(who=HERO, action=action, square=GOAL, target=OTHER, feet=5, total=30, overruled=True)
    after, _ = play(before, [act])
    assert after.records[0].who == HERO
    assert [c.footprint for c in after.creatures] == [c.footprint for c in before.creatures]

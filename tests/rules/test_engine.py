"""What the engine promises, shown through `apply` alone."""

import ast
import doctest
import os
import re
from pathlib import Path
from random import Random

import pytest

import bot
from bot.present import narration
from bot.rules import play
from bot.rules.actions.fall import open_fall
from bot.rules.actions.intents import Act, Answer, Attack, EndTurn, Move, SetOrder, TakeBack
from bot.rules.engine.results import Event, Happening
from bot.rules.model.actions import ACTIONS, Action
from bot.rules.model.board import EdgeKind
from bot.rules.model.creature import Bonus, Creature
from bot.rules.model.encounter import Encounter, Order
from bot.rules.model.grid import Edge, read_square
from bot.rules.model.prompt import Option
from bot.rules.model.record import ActionRecord
from bot.rules.model.sheet import FAR_SENSES, SPECIAL_SIGHT
from bot.rules.model.strike import Strike, Swing
from bot.rules.model.traits import Condition, Feat, Skill
from bot.rules.model.turn import Turn
from bot.rules.movement.router import Request
from bot.rules.play import amend, apply
from bot.rules.position.view import PLAIN_OF_FIGHT, PLAIN_OF_TURN, PLAIN_TO_SEE, view
from bot.rules.refusal import Refusal
from tests.rules.scenes import SeededDice, fight, foe, hero, random_fight, with_random_floors

ROOT = Path(bot.__file__).parent.parent
SEEDS = range(int(os.environ.get("FIVEFOOT_SEEDS", "12")))
CHOSEN = [action for action, row in ACTIONS.items() if row.chosen]


def move(who, path, action=Action.MOVE):
    squares = tuple(map(read_square, path.split()))
    return Move(who=who, request=Request(squares=squares, action=action), named=True)


def random_intent(rng, encounter, creature, action):
    if not ACTIONS[action].moves:
        aim = {"square": rng.choice(encounter.board.area.squares), "feet": 10}
        aim = aim if ACTIONS[action].pushes or ACTIONS[action].teleports else {}
        return Act(who=creature.id, action=action, target=rng.choice(encounter.creatures).id, **aim)
    if ACTIONS[action].needs_target:
        request = Request(action=action, target=rng.choice(encounter.creatures).id)
    else:
        far = 1 if ACTIONS[action].one_square else 4
        squares = encounter.board.area.squares
        near = [(x, y) for x, y in squares if abs(x - creature.at[0]) <= far]
        near = [each for each in near if abs(each[1] - creature.at[1]) <= far]
        request = Request(action=action, squares=[rng.choice(near)])
    return Move(who=creature.id, request=request, named=True)


def cluttered(rng, dice):
    """A fight with a door by its mover, who may be prone for a time, in any order."""
    encounter = random_fight(rng, 7, 6, 4, cmb=8, skills=dict.fromkeys(Skill, 8))
    if rng.random() < 0.4:
        encounter = with_random_floors(rng, encounter)
    mover = encounter.creatures[0].but(owner=2, feats=[Feat.SPRING_ATTACK])
    if rng.random() < 0.3:
        mover = mover.with_condition(Condition.PRONE, rounds=rng.choice([None, 3]))
    door = {Edge(*mover.at, True): rng.choice([EdgeKind.DOOR, EdgeKind.OPEN_DOOR])}
    encounter = encounter.with_creatures(mover).but(board=encounter.board.with_edges(door))
    return apply(encounter, SetOrder(order=rng.choice(list(Order)), counts={1: 30}), dice).encounter


@pytest.mark.parametrize("seed", SEEDS)
def test_applying_any_action_and_taking_it_back_restores_the_state(seed):
    rng, dice, taken = Random(seed), SeededDice(seed), 0
    before = cluttered(rng, dice)
    for _ in range(2):
        after = before
        mover = before.by_id[1]
        for intent in [EndTurn(who=[1]), *(random_intent(rng, before, mover, a) for a in CHOSEN)]:
            try:
                done = apply(before, intent, dice).encounter
            except Refusal:
                continue
            record = done.records[-1]
            if not (isinstance(intent, EndTurn) or open_fall(done, done.by_id[1])):
                after = done
            for prompt in record.open_prompts[:1]:
                answer = Answer(prompt=prompt.id, option=rng.choice(prompt.options))
                done = apply(done, answer, dice).encounter
            back = apply(done, TakeBack(record=record.id, by_gm=True), dice).encounter
            assert back.but(kept_dice={}).model_dump() == before.model_dump(), intent
            taken += 1
        before = after
    assert taken >= 3


PAST_THE_ORC = move(1, "C5 D5 E5 F5")


def skirmish():
    creatures = hero("B5"), foe("Orc", "E4"), hero("A9", name="Mage"), hero("B6", name="Pony")
    return fight(*creatures, size="12x10")


@pytest.mark.parametrize("seed", SEEDS)
def test_later_unrelated_changes_survive_a_cut(seed):
    """So an answer leaves the same table whether it comes at once or after them."""
    rng, dice = Random(seed), SeededDice(seed)
    moved = apply(skirmish(), PAST_THE_ORC, dice).encounter
    [prompt] = moved.records[0].open_prompts
    answer = Answer(prompt=prompt.id, option=rng.choice([Option.STOPPED, Option.TRIPPED]))
    door = {Edge(rng.randrange(8), 8, True): EdgeKind.DOOR}
    changes = [
        lambda e: apply(e, move(3, "C10"), dice).encounter,
        lambda e: apply(e, Act(who=3, action=Action.CAST), dice).encounter,
        lambda e: apply(e, Act(who=4, action=Action.PRONE), dice).encounter,
        lambda e: e.with_creatures(e.by_id[1].with_condition(Condition.ENTANGLED, rounds=4)),
        lambda e: e.with_creatures(e.by_id[1].but(bonuses=[Bonus(feet=10)], name="Rogue")),
        lambda e: e.but(board=e.board.with_edges(door)),
        lambda e: e.joined_by(Creature(name="Wolf", at=read_square("L1"))),
    ]
    early, late = apply(moved, answer, dice).encounter, moved
    for change in rng.sample(changes, 4):
        early, late = (amend(each, change(each), dice).encounter for each in (early, late))
    late = apply(late, answer, dice).encounter
    assert str(late.by_id[1].at) == "D5"
    assert (late.creatures, late.board) == (early.creatures, early.board)


def test_a_budget_of_three_actions_allows_exactly_90_feet():
    encounter, dice = fight(hero("A1"), size="26x1"), SeededDice(1)
    encounter = encounter.with_creatures(encounter.by_id[1].but(turn=Turn(budget=3)))
    after = apply(encounter, move(1, "S1"), dice).encounter
    assert after.by_id[1].turn.feet == 90
    for state in (encounter, after):
        with pytest.raises(Refusal):
            apply(state, move(1, "T1"), dice)


SECRET_OF_CREATURE = {
    *("counted_early", "hit_dice", "saves", "proficiency", "spellcasting", "multiattack"),
    *("resistant", "death_saves", "exhaustion", "armor_strength", "focus"),
    *(*FAR_SENSES, *SPECIAL_SIGHT, "auras", "enchantments", "own_build", "lent", "hold_kept"),
    "frightened_of",
    *("speed", "swim", "climb", "fly", "burrow", "maneuver", "bonuses", "race", "armor", "load"),
    *("strength", "dexterity", "carried", "darkvision", "low_light", "attacks", "cmb", "cmd"),
    *("initiative_bonus", "skills", "feats", "timers", "note"),
    *("max_hp", "wounds", "nonlethal", "temp_hp", "constitution", "ac", "touch_ac", "flat_ac"),
    *("fort", "ref", "will", "weapons", "in_hand", "sneak_attack", "auto"),
    *("dr", "resist", "immune", "vulnerable", "unapplied"),
}
SECRET_OF_TURN = {
    *("first", "overtaken", "readied", "lone_blow", "renewals"),
    *(
        "put_off",
        "catches",
        "budget",
        "moves",
        "share",
        "others",
        "spent",
        "disengaged",
        "flown",
        "gait",
    ),
    *("provoked", "passed", "tried", "tumbled", "extended", "stepped_up"),
}
PLAIN_OF_RECORD = {
    *("id", "who", "name", "action", "round", "was_prone", "target", "door", "overruled"),
    *("secret", "fogged", "set_off_by", "door_to", "lock", "party", "revealed", "pause"),
    *("held_up", "spell", "rolled", "load", "last_of_its_turn"),
    *("lost_prompt", "barred", "storey", "trap", "passes"),
}
UNSHOWN_OF_RECORD = {"before", "unit", "capacity", "price"}
"""These tell of a foe's figures, so a presenter uses them only where `View.knows` the creature."""
SIFTED_OF_RECORD = {
    *("start", "steps", "companions", "attacks", "checks", "blocked", "prompts"),
    *("area", "trials", "leap", "waivers", "made_from", "strikes", "blows_left", "adjustments"),
}
OF_A_STRIKE = {
    "plain": {
        *("by", "name", "target", "victim", "weapon", "opportunity", "miss_chance", "own_dice"),
        *("concealed", "by_the_dice", "verdict", "prompt", "sneak_attack", "damage", "leaves"),
        *("unapplied", "maneuver", "free", "defense"),
    },
    "sifted": {"ac", "to_hit", "to_ac", "roll", "confirmation"},
    "secret": {"dice", "multiplier", "extra", "harm", "hp", "resisted_by"},
}


@pytest.mark.parametrize(
    ("model", "plain", "sifted", "secret"),
    [
        (Creature, PLAIN_TO_SEE, {"turn", "looks"}, SECRET_OF_CREATURE),
        (Turn, PLAIN_OF_TURN, {"feet", "action"}, SECRET_OF_TURN),
        (ActionRecord, PLAIN_OF_RECORD, SIFTED_OF_RECORD, {"balked", *UNSHOWN_OF_RECORD}),
        (Strike, *OF_A_STRIKE.values()),
        (
            Encounter,
            PLAIN_OF_FIGHT,
            {"board", "creatures", "acting", "records", "march", "lineup", "areas"}
            | {"storeys", "stairs"},
            {"last_moved", "next_id", "memory", "explored", "ledger", "paused", "put_aside"}
            | {"kept_dice", "shown", "searched", "luck", "ambushers", "rested"},
        ),
    ],
)
def test_somebody_has_said_of_each_field_whether_players_may_see_it(model, plain, sifted, secret):
    """A new field goes in the lists of `position.view` if they may, and else in those above."""
    assert sorted([*plain, *sifted, *secret]) == sorted(model.model_fields)


def test_the_players_view_has_none_of_a_foes_figures():
    figures = {"speed": 50, "fly": 20, "cmd": 19, "attacks": 3, "feats": ["Nimble Moves"]}
    encounter = fight(foe("Orc", "A1", **figures), size="8x1")
    seen = view(apply(encounter, move(1, "D1"), SeededDice(1)).encounter).by_id[1]
    blank = Creature(name="Orc", speed=0, darkvision=1000)  # Every foe is taken to see.
    assert seen.model_dump(include=SECRET_OF_CREATURE) == blank.model_dump(
        include=SECRET_OF_CREATURE
    )
    assert seen.turn.model_dump(include=SECRET_OF_TURN) == Turn().model_dump(include=SECRET_OF_TURN)


def test_the_players_view_of_a_blow_between_foes_has_the_figures_of_neither():
    axe = {"weapons": "axe +30 (1d8 plus 1d6 fire)", "feats": ["Outflank"], "hp": 90, "ac": 12}
    pair = foe("Orc", "A1", **axe), foe("Orc 2", "C1", **axe)
    encounter = fight(*pair, foe("Troll", "B1", **axe) | {"side": "cult"}, size="8x1")
    troll = encounter.by_id[3].but(unapplied=["regeneration 5"], conditions=["paralyzed"])
    attack = Attack(who=1, swing=Swing(faces=(20, 20)))
    encounter = apply(encounter.with_creatures(troll), attack, SeededDice(1)).encounter
    [true], [seen] = encounter.records[0].strikes, view(encounter).records[0].strikes
    for name in OF_A_STRIKE["secret"]:
        assert getattr(true, name) != getattr(seen, name) == Strike.model_fields[name].default
    assert (seen.roll, seen.confirmation) == ((54, None, None), None)
    assert [f.name for f in (*seen.to_hit, *seen.to_ac)] == ["flanking", "paralyzed", "helpless"]


def test_every_happening_has_words():
    def leaves(kind):
        return [leaf for each in kind.__subclasses__() for leaf in leaves(each)] or [kind]

    wordless = narration.tell.dispatch(Happening)
    kinds = [kind for kind in leaves(Happening) if not issubclass(kind, Event)]
    assert len(kinds) > 20
    assert [kind for kind in kinds if narration.tell.dispatch(kind) is wordless] == []


def nodes(*folders):
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield f"{path.relative_to(ROOT)}:{getattr(node, 'lineno', 0)}", node


def test_the_core_holds_no_slash_command():
    slash = re.compile(r"(?<![\w/)\]])/[a-z]{3,}\b")
    found = list(nodes("bot/rules"))
    docstrings = {node.value for _, node in found if isinstance(node, ast.Expr)}
    texts = (
        (at, n.value) for at, n in found if isinstance(n, ast.Constant) and n not in docstrings
    )
    found = [at for at, text in texts if isinstance(text, str) and slash.search(text)]
    assert [at for at in found if not re.search(r"rulebook|games/.*(words|guide|spells)", at)] == []


def test_actions_are_seldom_compared_by_name():
    def names_one(node):
        parts = (each for each in ast.walk(node) if isinstance(each, ast.Attribute))
        return any(getattr(each.value, "id", None) == "Action" for each in parts)

    comparisons = ast.Compare, ast.MatchValue
    found = [at for at, n in nodes("bot", "cogs") if isinstance(n, comparisons) and names_one(n)]
    assert len(found) < 20, found


def test_the_front_door_plays_its_fight():
    failed, tried = doctest.testmod(play)
    assert (failed, tried > 20) == (0, True)

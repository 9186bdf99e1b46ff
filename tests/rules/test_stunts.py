"""Properties of jumps and attacks in passing, and the limits of size and reach."""

from contextlib import suppress
from random import Random

import pytest

from bot.rules.actions.intents import Move, TakeBack
from bot.rules.model.actions import Action
from bot.rules.model.grid import Level, Space
from bot.rules.model.traits import Feat, Skill
from bot.rules.movement.packing import node_of, space_of
from bot.rules.movement.router import Request
from bot.rules.movement.stands import attack_spaces
from bot.rules.movement.work import Work
from bot.rules.play import apply
from bot.rules.play.planning import plan
from bot.rules.position.threats import reaches_space
from bot.rules.refusal import Refusal
from tests.rules.scenes import SeededDice, fight, foe, hero, random_fight, with_random_floors
from tests.rules.test_router import assert_keeps_to_the_floors, walls_between

STUNTS = {
    "jump": (Action.JUMP, {"skills": {Skill.ACROBATICS: 0}}),
    "spring": (Action.SPRING_ATTACK, {"feats": [Feat.SPRING_ATTACK]}),
    "shot": (Action.ATTACK_ON_THE_MOVE, {"feats": [Feat.SHOT_ON_THE_RUN]}),
    "flyby": (Action.ATTACK_ON_THE_MOVE, {"feats": [Feat.FLYBY_ATTACK], "fly": 60}),
}


def plans(encounter, action, rng):
    squares, others = encounter.board.area.squares, encounter.creatures[1:]
    for _ in range(10):
        target = rng.choice([None, None, rng.choice(others).id])
        named = rng.sample(squares, rng.randint(0 if target else 1, 2))
        request = Request(action=action, squares=named, target=target)
        with suppress(Refusal):
            yield plan(encounter, Move(who=1, request=request, named=True))


@pytest.mark.parametrize(("action", "keys"), STUNTS.values(), ids=STUNTS)
def test_what_is_previewed_is_what_is_done_and_can_be_taken_back(action, keys):
    done = 0
    for seed in range(12):
        rng = Random(seed)
        before = with_random_floors(rng, random_fight(rng, 7, 6, 3, speed=60, **keys))
        for planned in plans(before, action, rng):
            assert plan(before, planned.exact()).record == planned.record
            after = apply(before, planned.exact(), SeededDice(done)).encounter
            [record], mover = after.records, after.by_id[1]
            assert mover.footprint == record.spaces[record.end]
            assert not mover.height or mover.clinging or mover.fly
            assert not any(walls_between(before.board, set(s.squares)) for s in record.spaces)
            if not record.leap:
                assert_keeps_to_the_floors(before.board, record)
            back = apply(after, TakeBack(record=record.id, by_gm=True), SeededDice(0)).encounter
            assert back.creatures == before.creatures
            done += 1
    assert done >= 10


@pytest.mark.parametrize("level", [Level(), Level(240, False, 40), Level(-40, True, -40)])
@pytest.mark.parametrize("corner", [(-30, -30), (0, 0), (200, 200)])
def test_the_biggest_space_can_be_packed_anywhere(corner, level):
    space = Space(*corner, 30, 29, level)
    assert space_of(node_of(space)) == space


def test_a_very_long_reach_finds_a_way_round_a_wall_within_its_budget():
    creatures = hero("A30", size="huge", reach=120), foe("Orc", "AN30", size="huge")
    encounter = fight(*creatures, size="60x60", walls=["AM10:AM50 east"])
    (giant, orc), work = encounter.creatures, Work()
    spaces = attack_spaces(encounter, giant, orc, None, work)
    assert spaces
    assert all(reaches_space(encounter, giant.moved_to(each), orc.footprint) for each in spaces)
    assert work.budget // 2 < work.left < work.budget

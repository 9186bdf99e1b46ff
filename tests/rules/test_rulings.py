"""What the worked cases cannot say: the budget, reprieves, due checks, bonuses and old rulesets."""

import re
from pathlib import Path

import pytest

import bot.rules
from bot.present.wording import verb_of
from bot.present.workings import CHALLENGES, causes_text, formula_text
from bot.rules.games.stored import PLAYED
from bot.rules.model.actions import Action
from bot.rules.model.board import Board
from bot.rules.model.grid import Level, Space, Square
from bot.rules.model.record import ActionRecord
from bot.rules.model.ruleset import NICHE, PATHFINDER, Ruleset
from bot.rules.model.traits import Condition, Skill
from bot.rules.model.turn import Turn
from bot.rules.model.workings import Challenge, Stance
from bot.rules.movement.checks import OVERRUN, bonus_on_file, chance, roll, untrained_bonus
from bot.rules.movement.due_checks import checks_due
from bot.rules.movement.packing import node_of, space_of
from bot.rules.movement.permits import can_be_tripped
from bot.rules.movement.provoking import Spared, could_strike, reprieves
from bot.rules.movement.range import within_range
from bot.rules.position.threats import covered
from bot.rules.refusal import Code, Forbidden, Refusal
from bot.table.store.upgrades import upgraded
from tests.rules.scenes import fight, foe, hero, ruling

ALLY = {"name": "Ally"}


def with_turn(encounter, turn):
    return encounter.with_creatures(encounter.creatures[0].but(turn=turn))


@pytest.mark.parametrize("budget", [1, 2, 3])
def test_the_budget_allows_exactly_so_many_times_the_speed(budget):
    encounter = with_turn(fight(hero("A1"), size="26x1"), Turn(budget=budget))
    reached = within_range(encounter, encounter.creatures[0])
    assert max(each.feet for each in reached.values()) == 30 * budget
    assert ruling(encounter, str(Square(6 * budget, 0))).turn_after().used == budget
    for _ in range(2 * budget):  # 15 ft at a time, back and forth from A1
        encounter = with_turn(encounter, ruling(encounter, "D1").turn_after())
    with pytest.raises(Forbidden, match=Code.NO_ACTION_LEFT):
        ruling(encounter, "B1")


def test_a_turn_of_one_action_has_a_charge_and_no_run():
    encounter = with_turn(fight(hero("A1"), foe("Orc", "E1"), size="9x2"), Turn(budget=1))
    assert ruling(encounter, action=Action.CHARGE, target=2).feet == 15
    with pytest.raises(Forbidden, match=Code.TURN_TOO_SHORT):
        ruling(encounter, "C1", action=Action.RUN)


def test_the_rules_of_movement_seldom_ask_for_an_actions_name():
    core = Path(bot.rules.__file__).parent
    files = [*(core / "movement").glob("*.py"), *(core / "position").glob("*.py")]
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    assert len(re.findall(r"(?:\bis|\bis not|==|!=|\bin) [(\[{]?Action\.", source)) < 8


@pytest.mark.parametrize(
    ("orc", "keys", "why"),
    [
        ({"conditions": ["flat-footed"]}, {}, Condition.FLAT_FOOTED),
        ({"attacks": 0}, {}, Spared.NONE_LEFT),
        ({}, {"low_walls": ["A1 east"]}, Spared.COVER),
    ],
)
def test_a_spared_enemy_comes_with_the_reason(orc, keys, why):
    encounter = fight(hero("B1"), foe("Orc", "A1", **orc), size="4x1", **keys)
    record = ruling(encounter, "D1")
    assert not record.attacks
    assert reprieves(encounter, record) == [(encounter.by_id[2], why)]


def test_an_enemy_could_strike_only_from_where_it_reaches_that_step():
    encounter = fight(hero("B1"), foe("Orc", "A1"), size="6x2")
    record, orc = ruling(encounter, "C1 D1 E1"), encounter.by_id[2]
    elsewhere = orc.moved_to(Space(4, 1))
    assert [could_strike(encounter, orc, record, n) for n in range(3)] == [True, False, False]
    assert [could_strike(encounter, elsewhere, record, n) for n in range(3)] == [False, False, True]


@pytest.mark.parametrize(("ground", "cover"), [("....o.", True), (".o....", False)])
def test_an_obstacle_is_cover_from_afar_for_whoever_is_nearer_to_it(ground, cover):
    encounter = fight(hero("A1"), foe("Orc", "F1"), map=ground)
    assert covered(encounter, *encounter.creatures) is cover


@pytest.mark.parametrize(
    ("keys", "rules", "due"),
    [
        ({}, "pathfinder", [(Skill.SWIM, 10, Challenge.WATER)]),
        ({"swim": 30}, "niche", [(Skill.SWIM, 10, Challenge.WATER)]),
        ({"swim": 30}, "pathfinder", []),
        ({"conditions": ["dead"]}, "niche", []),
        ({"fly": 30}, "niche", [(Skill.FLY, 15, Challenge.HOVER)]),
    ],
)
def test_what_falls_due_for_one_who_stays_over_water(keys, rules, due):
    encounter = fight(hero("A1", **keys), map="ww", rules=rules)
    assert checks_due(encounter, encounter.creatures[0]) == due


@pytest.mark.parametrize("die", [1, 20])
def test_one_swim_check_a_round_is_enough_whatever_came_of_it(die):
    encounter = fight(hero("A1"), map="ww")
    record = roll(ruling(encounter, "B1"), encounter.creatures[0], lambda: die)
    assert checks_due(encounter, encounter.creatures[0].but(turn=record.turn_after())) == []


@pytest.mark.parametrize(
    ("keys", "rules", "can"),
    [
        ({"fly": 30}, "pathfinder", True),
        ({"fly": 30, "height": 10}, "pathfinder", False),
        ({"fly": 30, "height": 10}, "niche", True),
        ({"untrippable": True}, "niche", False),
    ],
)
def test_who_can_be_tripped(keys, rules, can):
    encounter = fight(hero("A1", **keys), size="1x1", rules=rules)
    assert can_be_tripped(encounter, encounter.creatures[0]) is can


def test_size_and_feats_add_to_a_roll():
    keys = {"size": "huge", "fly": 60, "maneuver": "poor", "cmb": 5, "feats": ["Improved Overrun"]}
    [dragon] = fight(hero("A1", **keys), size="3x3").creatures
    assert (untrained_bonus(dragon, Skill.FLY), bonus_on_file(dragon, OVERRUN)) == (-8, 7)


@pytest.mark.parametrize(("bonus", "total", "odds"), [(5, 15, 1), (4, 5, 0.5)])
def test_a_natural_climber_takes_10_when_that_passes(bonus, total, odds):
    encounter = fight(hero("A1", climb=20, skills={"climb": bonus}), map=".c")
    record, spider = ruling(encounter, "B1"), encounter.creatures[0]
    assert chance(record.checks[0], spider) == odds
    assert roll(record, spider, lambda: 1).checks[0].total == total


def test_going_to_an_enemy_never_gives_up_an_attack_on_it():
    tor = hero("E6", speed=20, reach_weapon=True)
    encounter = fight(tor, foe("Orc", "F4"), ALLY | {"at": "E5"}, size="12x10", rules="pathfinder")
    with pytest.raises(Refusal, match="can_attack_already"):
        ruling(encounter, target=2)
    quick = encounter.with_creatures(encounter.creatures[0].but(speed=60))
    assert ruling(quick, target=2).turn_after().used == 1


def test_with_one_action_a_flank_is_taken_only_by_a_5_foot_step():
    others = foe("Orc", "B2"), ALLY | {"at": "A2"}
    near, far = (
        fight(hero(at, conditions=["staggered"]), *others, size="3x3") for at in ("C1", "A1")
    )
    assert ruling(near, target=2).feet == 5
    with pytest.raises(Refusal, match="already"):
        ruling(far, target=2)


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize("rules", [NICHE, PATHFINDER, PATHFINDER.but(soft_cover="no")])
def test_a_ruleset_from_before_a_switch_keeps_its_name_and_house_rules(rules, whole):
    later = {"tumble_prone", "obstacle_on_difficult", "climb_checks", "flier_tripped"}
    stored = rules.model_dump_json(exclude=later, exclude_defaults=not whole)
    assert Ruleset.model_validate_json(stored) == rules


def test_a_new_switch_can_be_a_house_rule():
    rules = PATHFINDER.but(climb_checks="round")
    assert Ruleset.model_validate_json(rules.model_dump_json(exclude_defaults=True)) == rules


def test_a_sunken_floor_is_not_underground():
    spaces = [Space(3, 4, level=Level(z, buried)) for z in (-2, -1, 0) for buried in (False, True)]
    assert [space_of(node_of(each)) for each in spaces] == spaces


def test_every_working_has_words():
    assert set(CHALLENGES) == set(Challenge)
    for game in PLAYED:
        taken_up = {row.stance for row in game.actions.values() if row.stance}
        assert set(game.words.stances) == {
            Stance.PRONE,
            Stance.SQUEEZING,
            Stance.WRIGGLING,
            *taken_up,
        }
        assert all(verb_of(game, action) for action in game.actions)


@pytest.mark.parametrize(
    "formula",
    [
        "the tight space",
        "a 90-degree turn",
        "5 + Orc's pet's CMB + 4 for enemies before + 10 for full speed",
    ],
)
def test_a_released_record_reads_as_it_did(formula):
    causes = "difficult, eased by a feat, a larger creature, second diagonal"
    step = [[1, 0, 1, 1, -1], 10, 10, 0, "burrow", False, True, causes]
    old = {"who": 1, "name": "Mole", "action": "move", "round": 1, "before": {}}
    check = {"step": 0, "skill": "fly", "dc": 15, "formula": formula}
    old |= {"start": [0, 0, 1, 1, 2], "key": "k", "strides": [step], "checks": [check]}
    fields, _ = upgraded({"deeds": [old]}, dict(Board.blank(3, 3)))
    [record] = map(ActionRecord.model_validate, fields["records"])
    assert [space.level for space in record.spaces] == [Level(2), Level(0, buried=True)]
    assert causes_text(record.steps[0].causes) == causes
    assert formula_text(record.checks[0].formula) == formula

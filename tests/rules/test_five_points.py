"""A game that the source knows nothing of, written as a value, plays through the engine."""

from dataclasses import replace

import pytest

from bot.rules.actions.intents import Act, Answer, EndTurn, Fight, Move
from bot.rules.games.game import Once, Provoking
from bot.rules.games.purse import Legs, Purse
from bot.rules.games.two_actions import TWO_ACTIONS
from bot.rules.model.actions import Action, Cost, Goes, Takes
from bot.rules.model.grid import read_square
from bot.rules.model.prompt import Option
from bot.rules.model.ruleset import NICHE
from bot.rules.model.traits import Condition, Effect
from bot.rules.movement.permits import actions_left
from bot.rules.movement.router import Request
from bot.rules.play import apply
from bot.rules.refusal import Code, Forbidden, Refusal
from tests.rules.scenes import SeededDice, fight, foe, hero

CHANGES = {
    Action.MOVE: {"goes": Goes.ITS_SPEED},
    Action.STEP: {"takes": Takes.MOVE, "cost": Cost(1), "sole_move": False},
    Action.RUN: {"takes": Takes.MOVE, "cost": Cost(4)},
    Action.CHARGE: {"takes": Takes.FEET, "cost": Cost(3, per_leg=1)},
    Action.CAST: {"cost": Cost(4)},
}
FIVE_POINTS = replace(
    TWO_ACTIONS,
    name="five points",
    purse=Purse(
        points=5,
        surprise_points=3,
        named={},
        costs={Takes.FEET: Cost(per_leg=2), Takes.MOVE: Cost(2), Takes.STANDARD: Cost(3)},
        legs=Legs.SEPARATE,
    ),
    actions={
        action: row._replace(**CHANGES.get(action, {}))
        for action, row in TWO_ACTIONS.actions.items()
        if action is not Action.WITHDRAW
    },
    conditions={**TWO_ACTIONS.conditions, Condition.STAGGERED: Effect(actions=3)},
    provoking=Provoking(within_reach=True, once=Once.AN_ACTION),
)


HERO, ORC = 1, 2


class Duel:
    """Hero at A2 and then an Orc, in initiative. Each action returns the points that it leaves."""

    def __init__(self, orc_at="Z3", surprised=(), **keys):
        scene = fight(hero("A2", **keys), foe("Orc", orc_at, attacks=3), size="26x3")
        self.now, self.dice = scene.but(rules=NICHE.but(plays=FIVE_POINTS)), SeededDice(1)
        self.play(Fight(counts={HERO: 20, ORC: 10}, surprised=surprised))

    def play(self, intent):
        self.now = apply(self.now, intent, self.dice).encounter

    def left(self, who):
        return actions_left(self.now.by_id[who])

    def move(self, who, to, action=Action.MOVE):
        aim = {"target": to} if to in self.now.by_id else {"squares": [read_square(to)]}
        self.play(Move(who=who, request=Request(action=action, **aim), named=True))
        return self.left(who)

    def act(self, who, action):
        self.play(Act(who=who, action=action))
        return self.left(who)

    def end(self, who):
        self.play(EndTurn(who=[who]))

    @property
    def provoked(self):
        return [attack.name for attack in self.now.records[-1].standing_attacks]


def refusal_of(attempt, *arguments):
    with pytest.raises(Forbidden) as refused:
        attempt(*arguments)
    return refused.value.code


def test_a_fight_of_three_rounds():
    duel = Duel(orc_at="J2")
    assert duel.left(HERO) == 5
    assert duel.move(HERO, "C2") == 3
    assert duel.move(HERO, "E2") == 1  # The 20 ft left of the first leg were lost.
    assert refusal_of(duel.move, HERO, "G2") is Code.TOO_FEW_POINTS
    assert refusal_of(duel.act, HERO, Action.ATTACK) is Code.TOO_FEW_POINTS
    assert duel.move(HERO, "F2", Action.STEP) == 0
    assert refusal_of(duel.move, HERO, "G2", Action.STEP) is Code.TOO_FEW_POINTS
    duel.end(HERO)
    assert duel.move(ORC, "G2") == 3
    assert duel.act(ORC, Action.ATTACK) == 0
    duel.end(ORC)

    assert (duel.now.round, duel.left(HERO)) == (2, 5)
    assert (duel.move(HERO, "F3"), duel.provoked) == (3, ["Orc"])
    duel.play(Answer(prompt=duel.now.records[-1].open_prompts[0].id, option=Option.ATTACK_MADE))
    assert (duel.move(HERO, "B3"), duel.provoked) == (1, ["Orc"])  # Each move provokes afresh.
    duel.play(Answer(prompt=duel.now.records[-1].open_prompts[0].id, option=Option.TRIPPED))
    tripped = duel.now.by_id[HERO]
    assert (str(tripped.at), tripped.prone, duel.left(HERO)) == ("F3", True, 1)
    assert refusal_of(duel.act, HERO, Action.STAND) is Code.TOO_FEW_POINTS
    duel.end(HERO)
    duel.end(ORC)

    assert (duel.now.round, duel.act(HERO, Action.STAND)) == (3, 3)
    assert (duel.move(HERO, "E3", Action.STEP), duel.provoked) == (2, [])
    assert (duel.move(HERO, "A3"), duel.provoked) == (0, [])


def test_two_moves_and_a_shift_go_65_ft():
    duel = Duel()
    assert refusal_of(duel.move, HERO, "H2") is Code.TOO_FAR
    duel.move(HERO, "G2")
    duel.move(HERO, "M2")
    duel.move(HERO, "N2", Action.STEP)
    assert duel.now.by_id[HERO].turn.feet == 65


def test_five_shifts_take_the_turn():
    duel = Duel()
    assert [duel.move(HERO, f"{column}2", Action.STEP) for column in "BCDEF"] == [4, 3, 2, 1, 0]


def test_a_run_leaves_a_shift():
    duel = Duel()
    assert [duel.move(HERO, "Y2", Action.RUN), duel.move(HERO, "Z2", Action.STEP)] == [1, 0]


def test_a_move_leaves_too_little_to_cast():
    duel = Duel()
    duel.move(HERO, "C2")
    assert refusal_of(duel.act, HERO, Action.CAST) is Code.TOO_FEW_POINTS


@pytest.mark.parametrize(("orc_at", "left"), [("H2", 1), ("I2", 0), ("N2", 0)])
def test_a_charge_costs_more_beyond_its_speed(orc_at, left):
    assert Duel(orc_at).move(HERO, ORC, Action.CHARGE) == left


@pytest.mark.parametrize("short", [{"surprised": [ORC]}, {"conditions": ["staggered"]}])
def test_a_short_turn_has_three_points(short):
    duel = Duel(**short)
    assert refusal_of(duel.move, HERO, "K2", Action.RUN) is Code.TOO_FEW_POINTS
    assert [duel.move(HERO, "G2"), duel.move(HERO, "H2", Action.STEP)] == [1, 0]


def test_there_is_no_withdraw():
    with pytest.raises(Refusal, match="no “withdraw”"):
        Duel().move(HERO, "C2", Action.WITHDRAW)

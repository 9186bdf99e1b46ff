"""In every order, whatever joins, dies, hides or changes its count, each creature that can act has
one turn a round, and the table waits for somebody who has been told."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.rules.actions.intents import Act, EndTurn, NextTurn, SetOrder
from bot.rules.happenings import TurnCame
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Order
from bot.rules.model.traits import Condition
from bot.rules.play import amend, apply
from bot.rules.position.view import sees
from bot.rules.refusal import Refusal
from bot.rules.turns.order import newcomer
from tests.rules.scenes import SeededDice, fight, foe, hero

COUNTS = [1, 5, 10, 10, 15, 20]


class Fight:
    """Random play, with a tally of the turns that each creature has had in each round."""

    def __init__(self, seed, order):
        self.rng, self.dice, self.order = Random(seed), SeededDice(seed), order
        creatures = hero("A1"), hero("A3", name="Mage"), foe("Orc", "A5"), foe("Rat", "A7")
        encounter = fight(*creatures, foe("Spy", "A9", hidden=True), size="26x9")
        self.now = encounter.with_creatures(*(encounter.by_id[n].but(owner=n + 1) for n in (1, 2)))
        self.log, self.turns, self.able, self.told = [], Counter(), set(), set()
        counts = {who: self.rng.choice(COUNTS) for who in self.now.by_id}
        self.apply(SetOrder(order=order, counts=counts))

    def apply(self, intent):
        with suppress(Refusal):
            result = apply(self.now, intent, self.dice)
            self.watch(repr(intent), result)

    def amend(self, what, after):
        self.watch(what, amend(self.now, after, self.dice))

    def watch(self, what, result):
        before, now, happenings = self.now, *result
        self.now = now
        self.log.append(f"{what} -> round {now.round}, acting {now.acting}")
        story = "\n".join(self.log)

        can_act = {each.id for each in now.creatures if each.actions}
        for each in now.creatures:
            old = before.by_id.get(each.id)
            if old and each.turn.number > old.turn.number:
                # A turn passed by in the old round and one begun in the new can come together.
                for back in range(each.turn.number - old.turn.number):
                    self.turns[each.turn.round - back, each.id] += 1
        assert max(self.turns.values(), default=0) <= 1, story
        if now.round > before.round:
            missed = {who for who in self.able & can_act if not self.turns[before.round, who]}
            assert not missed or (self.order, before.round) == (Order.FREE, 1), story
        self.able = can_act if now.round > before.round else self.able & can_act
        if self.order is not Order.FREE:
            self.check_somebody_was_told(happenings, story)

    def check_somebody_was_told(self, happenings, story):
        now = self.now
        if any(isinstance(each, TurnCame) for each in happenings):
            self.told = set(now.acting)
        due = [now.by_id[who] for who in now.acting]
        due = {each.id for each in due if each.actions and not each.turn.done}
        assert due <= self.told, story
        assert due or not any(each.actions and sees(now, each) for each in now.creatures), story

    def anything(self):
        rng, now = self.rng, self.now
        one = rng.choice(now.creatures)
        due = rng.choice(now.acting or [one.id])
        match rng.randrange(14):
            case 0 | 1 | 2:
                self.apply(EndTurn(who=[rng.choice([due, due, one.id])]))
            case 3 | 4:
                self.apply(NextTurn())
            case 5:
                self.apply(Act(who=rng.choice([due, one.id]), action=Action.STANDARD))
            case 6:
                self.apply(SetOrder(order=now.order, counts={due: rng.choice(COUNTS)}))
            case 7:
                count = rng.choice(COUNTS)
                self.amend(f"count {one.id} {count}", now.with_creatures(one.but(initiative=count)))
            case 8:
                condition = rng.choice([Condition.DEAD, Condition.STUNNED, Condition.INVISIBLE])
                changed = one.with_condition(condition, rounds=rng.choice([None, 1, 2]))
                self.amend(f"{condition} {one.id} {changed.timers}", now.with_creatures(changed))
            case 9:
                self.amend(f"cure {one.id}", now.with_creatures(one.but(conditions=(), timers={})))
            case 10:
                changed = one.but(hidden=not one.hidden)
                self.amend(f"hidden {one.id} {changed.hidden}", now.with_creatures(changed))
            case 11 if now.next_id < 12:
                side, count = rng.choice(["party", "foes"]), rng.choice(COUNTS)
                new = Creature(name="New", at=(now.next_id * 2, 0), side=side, initiative=count)
                self.amend(f"join {side} {count}", now.joined_by(newcomer(now, new, self.dice)))
            case 12 if len(now.creatures) > 2:
                self.amend(f"remove {one.id}", now.without(one))
            case 13 if now.order is not Order.FREE:
                self.apply(SetOrder(order=rng.choice([Order.INITIATIVE, Order.BLOCKS])))


@pytest.mark.parametrize("order", Order)
def test_one_turn_a_round_and_the_table_waits_for_somebody_who_was_told(order):
    rounds = 0
    for seed in range(int(os.environ.get("FIVEFOOT_SEEDS", "25"))):
        played = Fight(seed, order)
        for _ in range(60):
            played.anything()
        rounds += played.now.round
    assert rounds > 50

"""In every order, whatever joins, dies, hides or changes its count, each creature that can act has
one turn a round, and the table waits for somebody who has been told."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.rules.actions import intents
from bot.rules.actions.intents import Act, Answer, Delay, EndTurn, NextTurn, SetOrder
from bot.rules.happenings import TurnCame
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import SURPRISE_ROUND, Order
from bot.rules.model.prompt import Option, Question
from bot.rules.model.traits import Condition
from bot.rules.play import amend, apply, settle
from bot.rules.position.view import sees
from bot.rules.refusal import Refusal
from bot.rules.turns.order import in_order, newcomer, with_mounts
from tests.rules.random_fights import ruleset_of
from tests.rules.scenes import SeededDice, fight, foe, hero

COUNTS = [1, 5, 10, 10, 15, 20]
SEEDS = range(int(os.environ.get("FIVEFOOT_SEEDS", "25")))


class Fight:
    """Random play, with a tally of the turns that each creature has had in each round."""

    def __init__(self, seed, order):
        self.rng, self.dice, self.order = Random(seed), SeededDice(seed), order
        creatures = hero("A1"), hero("A3", name="Mage"), foe("Orc", "A5"), foe("Rat", "A7")
        spy = foe("Spy", "A9", hidden=True)
        encounter = fight(*creatures, spy, size="26x9", rules=ruleset_of(seed))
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
    for seed in SEEDS:
        played = Fight(seed, order)
        for _ in range(60):
            played.anything()
        rounds += played.now.round
    assert rounds > 50


KNIGHT, HORSE = 1, 2


class CountedFight:
    """Random delays, readied actions and mounts, with every turn written down as it begins.

    Between two turns of one creature each other has exactly one, but for these rules:

    - The surprised have no turn in the surprise round.
    - A delayed turn or a readied action moves its creature to the place where it is taken, and a
      mount takes its rider's place. Across that one move, it and another can have 0 to 2 turns.
      In some games a readied action moves nobody.
    - A delayed turn or a readied action that is taken in a round before the creature's turn has
      come stands for that turn.
    - Turns that were taken before a late answer stand, so the new order holds only from the next.
    """

    def __init__(self, seed, order):
        self.rng, self.dice = Random(seed), SeededDice(seed)
        pair = hero("A1", name="Knight"), hero("B1", name="Horse", size="large")
        others = hero("A5"), foe("Orc", "H5"), foe("Rat", "H7")
        self.now = fight(*pair, *others, size="9x9", rules=ruleset_of(seed))
        self.log, self.story, self.used = [], [], Counter()
        everyone = list(self.now.by_id)
        self.surprised = self.rng.sample(everyone, self.rng.choice([0, 1, 2]))
        counts = {who: self.rng.choice(COUNTS) for who in everyone}
        self.story.append(f"{counts}, surprised {self.surprised}")
        self.apply(intents.Fight(order=order, counts=counts, surprised=self.surprised), "fight")

    def apply(self, intent, what, moved=()):
        before = self.now
        with suppress(Refusal):
            self.now = settle(before, apply(before, intent, self.dice).encounter).encounter
            self.story.append(f"{what} {intent!r} -> {self.now.round} {self.now.acting}")
            self.used[what] += 1
            self.log += [("moved", who) for who in moved]
            stepped_in = moved if isinstance(intent, Answer) else ()
            self.count_turns(before, stepped_in)
            if what == "mount":  # A turn that the mount begins now is at neither place.
                self.log.append(("moved", HORSE))

    def count_turns(self, before, stepped_in):
        now = self.now
        for creature in in_order(now):
            who, turn = creature.id, creature.turn
            begun = turn.number - before.by_id[who].turn.number - (before.order is Order.FREE)
            again = who in stepped_in and not begun and now.round > before.round
            if stepped_in and (begun < 0 or again):
                # A late answer has changed the order before this turn, which nobody had used.
                assert not before.by_id[who].turn.begun or who in stepped_in, self.told()
                self.log.remove((before.by_id[who].turn.round, who))
                begun += 1
            stands_in = who in stepped_in and turn.round >= before.round + begun
            if stands_in and (before.round, who) not in self.log:
                self.log += [(before.round, who), ("moved", who)]
            assert begun in (0, 1), self.told()
            if begun:
                assert who in now.acting or now.rider_of(creature), self.told()
                assert (now.round, who) not in self.log, self.told()
                self.check_since_last_turn(who)
                self.log.append((now.round, who))
                self.log += [("moved", who)] * (who in stepped_in)
        for round_ in range(before.round, now.round) if before.order is not Order.FREE else ():
            missed = {who for who in now.by_id if (round_, who) not in self.log}
            assert all(self.is_surprised(round_, who) for who in missed), self.told()

    def is_surprised(self, round_, who):
        return round_ == SURPRISE_ROUND and who in self.surprised

    def check_since_last_turn(self, who):
        own = [n for n, (when, one) in enumerate(self.log) if one == who and when != "moved"]
        if not own:
            return
        (last_round, _), *since = self.log[own[-1] :]
        # A move of place is over only when the creature has had a turn at the new one.
        latest = {one: when for when, one in self.log[: own[-1] + 1]}
        moved = {one for when, one in since if when == "moved"}
        moved |= {one for one, when in latest.items() if when == "moved"}
        turns = Counter(one for when, one in since if when != "moved")
        for other in self.now.by_id.keys() - {who}:
            allowed = {1}
            if moved & {who, other}:
                allowed = {0, 1, 2}
            elif self.is_surprised(last_round, other):
                allowed = {0, 1}
            assert turns[other] in allowed, f"{other} between turns of {who}\n{self.told()}"

    def told(self):
        return "\n".join([*self.story, str(self.log)])

    def anything(self):
        rng, now = self.rng, self.now
        due = rng.choice(now.acting or [KNIGHT])
        waits = [(r, p) for r in now.records if (p := r.open_prompt(Question.ACT_NOW))]
        match rng.choice(["done", "done", "next", "act", "delay", "ready", "now", "now", "seat"]):
            case "done":
                open_turns = [c.id for c in now.creatures if not c.turn.done]
                self.apply(EndTurn(who=[rng.choice(open_turns or [due])]), "done")
            case "next":
                self.apply(NextTurn(), "next")
            case "act":
                self.apply(Act(who=due, action=Action.MOVE_ACTION), "act")
            case "delay":
                self.apply(Delay(who=due), "delay")
            case "ready":
                self.apply(Act(who=due, action=Action.READY), "ready")
            case "now" if waits:
                record, prompt = rng.choice(waits)
                answer = Answer(prompt=prompt.id, option=Option.ACT_NOW)
                moves = record.action is Action.DELAY or now.rules.game.readying_moves_the_turn
                moved = with_mounts(now, [record.who]) if moves else ()
                self.apply(answer, f"act now, {record.action}", moved)
            case "seat":
                action = Action.DISMOUNT if now.by_id[KNIGHT].riding else Action.MOUNT
                self.apply(Act(who=KNIGHT, action=action), action.value, [HORSE])


@pytest.mark.parametrize("order", [Order.INITIATIVE, Order.BLOCKS])
def test_between_two_turns_of_one_creature_each_other_has_one(order):
    used = Counter()
    for seed in SEEDS:
        played = CountedFight(seed, order)
        for _ in range(60):
            played.anything()
        used += played.used
    waiting = ["delay", "ready", "act now, delay", "act now, ready"]
    assert all(used[what] >= 5 for what in [*waiting, "mount", "dismount", "next"]), used

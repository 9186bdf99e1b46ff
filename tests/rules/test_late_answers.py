"""A late answer is an answer given then, and what is taken back was never declared.

`FIVEFOOT_SEEDS=500` hunts for longer.
"""

import os
import re
from collections import Counter
from contextlib import suppress
from random import Random
from typing import NamedTuple

import pytest

from bot.present.narration import narrate
from bot.rules import happenings
from bot.rules.actions import intents
from bot.rules.engine.revising import passed_the_turn
from bot.rules.model.encounter import Encounter, Order
from bot.rules.model.prompt import Option, Question
from bot.rules.play import apply, settle
from bot.rules.play.features import ENGINE
from bot.rules.refusal import Refusal
from bot.table.store.snapshots import keeping_board, pack_state, read_state
from tests.rules.random_fights import (
    RealDice,
    SteadyDice,
    declare,
    random_command,
    random_trick,
    rich_fight,
    ruleset_of,
    run,
    the_fight,
    wrestlers_fight,
)

SEEDS = range(int(os.environ.get("FIVEFOOT_SEEDS", "15")))
OF_THE_PRESENT = (Question.ACT_NOW, Question.CUT, Question.CANCEL)
"""The first is a new action, and the others are asked only because an answer was late."""
VOIDING = (happenings.Lapsed, happenings.Voided, happenings.TurnOwed)
CHANGING_TURN = (happenings.TurnLost, happenings.TurnCame)
"""One who turns out to have dropped, or not to have, is not among those whom the GM passed over."""


def open_questions(encounter):
    """Each prompt that is open or that dice have settled, by its command and its key there."""
    prompts = {
        prompt.id: prompt
        for record in encounter.records
        for prompt in record.live_prompts
        if prompt.answer in (None, Option.ROLL) or prompt.question is Question.HIT
    }
    return {
        (entry.id.split(".")[0], key): prompts[made]
        for entry in encounter.ledger
        for key, made in entry.ids.items()
        if made in prompts and prompts[made].question not in OF_THE_PRESENT
    }


def voided(before, result):
    """Whether something that was declared between is void, or has had to go out of its turn."""
    after = result.encounter
    asks = any(record.open_prompt(Question.CUT) for record in after.records)
    gone = {entry.id for entry in before.ledger} - {e.id for e in after.ledger if not e.void}
    changes_turn = any(isinstance(told, CHANGING_TURN) for told in result.happenings)
    passed = changes_turn and any(entry.kind == "NextTurn" for entry in before.ledger)
    told = any(isinstance(each, VOIDING) for each in result.happenings)
    kept_in_secret = any(entry.kept_by for entry in after.ledger)
    overtaken = any(c.turn.overtaken and not c.turn.done for c in after.creatures)
    idle = any(e.kind == "NextTurn" and not passed_the_turn(e) for e in after.ledger)
    return bool(asks or gone or told or passed or kept_in_secret or overtaken or idle)


class Played(NamedTuple):
    fight: Encounter
    commands: dict
    answers: dict
    rolls: dict
    """What was first rolled for each purpose of each command."""
    lateness: Counter


def note_rolls(rolls, encounter):
    for entry in encounter.ledger:
        command = entry.id.split(".")[0]
        rolls[command] = entry.dice | rolls.get(command, {})


def play_answering_late(rng, encounter, draw=random_command):
    """An answer that would void something is not given."""
    commands, answers, rolls, lateness = {}, {}, {}, Counter()
    seed = rng.randint(1, 20)
    for number in map(str, range(100)):
        dice = RealDice(seed, number)
        with suppress(Refusal):
            if (waiting := open_questions(encounter)) and rng.random() < 0.25:
                which, prompt = rng.choice(list(waiting.items()))
                by_dice = [Option.ROLL] * 3 * (Option.ROLL in prompt.options)
                option = rng.choice([*prompt.options, *by_dice])
                answer = intents.Answer(prompt=prompt.id, option=option)
                if not voided(encounter, result := apply(encounter, answer, dice)):
                    note_rolls(rolls, encounter := result.encounter)
                    answers.setdefault(which, []).append(option)
                    if which[0] != list(commands)[-1]:
                        lateness.update([prompt.question, (prompt.question, option)])
            else:
                command = draw(rng, encounter)
                after = declare(encounter, command, dice).encounter
                if after.ledger[-1:] != encounter.ledger[-1:]:  # If not, it declared nothing.
                    if isinstance(command, intents.Walk):  # As a move does, it keeps its route.
                        command = ENGINE.intent_of(after.ledger[-1])
                    note_rolls(rolls, after)
                    encounter, commands[number] = settle(encounter, after).encounter, command
    return Played(encounter, commands, answers, rolls, lateness)


def play_answering_at_once(encounter, late):
    """With the dice that fell first, so the fights differ if a late answer has rolled one again.

    An answer that was changed is given too: an attack that stops a mover keeps its roll.
    """
    answers = {which: list(options) for which, options in late.answers.items()}
    for number, command in late.commands.items():
        dice, rolls = RealDice("at once", number), late.rolls.get(number, {})
        encounter = run(encounter.but(kept_dice=rolls), command, dice).encounter
        while due := [pair for pair in open_questions(encounter).items() if answers.get(pair[0])]:
            which, prompt = due[0]
            if (option := answers[which].pop(0)) is not prompt.answer:
                answer = intents.Answer(prompt=prompt.id, option=option, overruled=True)
                encounter = apply(encounter.but(kept_dice=rolls), answer, dice).encounter
    return encounter


UNARMED = {Question.ATTACK, Question.SAVE, Question.PUSH, Question.FALL, Question.STEP_UP}
ARMED = {
    *((Question.ATTACK, Option.ROLL), (Question.SAVE, Option.ROLL)),
    *((Question.HIT, verdict) for verdict in (Option.MISS, Option.HIT, Option.CRITICAL)),
}


@pytest.mark.parametrize("armed", [False, True])
def test_late_answers_give_the_same_fight_as_prompt_ones(armed):
    late_answers = Counter()
    for seed in SEEDS[: len(SEEDS) // 3] if armed else SEEDS:
        rng = Random(seed)
        late = play_answering_late(rng, start := rich_fight(rng, ruleset_of(seed), armed))
        prompt = play_answering_at_once(start, late)
        assert the_fight(late.fight) == the_fight(prompt), f"seed {seed}"
        late_answers += late.lateness
    kinds = ARMED if armed else UNARMED
    assert kinds <= late_answers.keys(), "the fights must have late answers of every kind"


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 2])
def test_they_do_so_among_holds_spells_and_summons(seed):
    rng = Random(seed)
    late = play_answering_late(rng, start := wrestlers_fight(rng, ruleset_of(seed)), random_trick)
    assert the_fight(late.fight) == the_fight(play_answering_at_once(start, late))


def fight_and_draw(rng, seed):
    """A third each are unarmed, armed, and full of holds and spells."""
    if seed % 3 == 2:
        return wrestlers_fight(rng, ruleset_of(seed)), random_trick
    return rich_fight(rng, ruleset_of(seed), armed=seed % 2), random_command


@pytest.mark.parametrize("seed", SEEDS)
def test_an_action_and_its_taking_back_leave_the_state_as_it_was(seed):
    rng, taken = Random(seed), 0
    encounter, draw = fight_and_draw(rng, seed)
    for number in range(50):
        dice = SteadyDice(rng.randint(1, 20), number)
        try:
            done = run(encounter, draw(rng, encounter), dice).encounter
        except Refusal:
            continue
        new = [r for r in done.records if not encounter.record(r.id) and r.row.chosen]
        for record in new[:1]:
            answered = done
            for prompt in list(open_questions(done).values())[-1:]:
                if prompt in record.prompts and not prompt.answer:
                    answer = intents.Answer(prompt=prompt.id, option=rng.choice(prompt.options))
                    answered = apply(done, answer.but(overruled=True), dice).encounter
            if answered.by_id[record.who].turn.number == record.before.number:
                back = apply(answered, intents.TakeBack(record=record.id, by_gm=True), dice)
                assert the_fight(back.encounter) == the_fight(encounter)
                assert not back.encounter.fog.without(encounter.fog)
                taken += 1
        encounter = done
    assert taken >= 3


def faces_shown(encounter):
    """The d20s of each attack and each save, by its prompt."""
    rolled = (each for r in encounter.records for each in (*r.strikes, *r.trials) if each.roll)
    return {each.prompt: {each.roll.die, each.roll.other_die} - {None, 0} for each in rolled}


@pytest.mark.parametrize("seed", SEEDS)
def test_any_answer_at_any_time_can_be_told_and_stored_whole(seed):
    """Also those that void something, the GM's choices about that, and changed answers."""
    rng, shown = Random(seed), {}
    encounter, draw = fight_and_draw(rng, seed)
    for number in range(70):
        prompts = [prompt for record in encounter.records for prompt in record.live_prompts]
        with suppress(Refusal):
            if prompts and rng.random() < 0.35:
                prompt = rng.choice(prompts)
                command = intents.Answer(prompt=prompt.id, option=rng.choice(prompt.options))
            elif encounter.records and rng.random() < 0.15:
                record = rng.choice(encounter.records)
                command = intents.TakeBack(record=record.id, by_gm=rng.random() < 0.7)
            else:
                command = draw(rng, encounter)
            after, happened = run(encounter, command, RealDice(seed, number))
            narrate(happened, encounter, after, caller=1)
            encounter = after
        for prompt, faces in faces_shown(encounter).items():
            assert not (prompt and faces) or faces & shown.setdefault(prompt, faces)
        made = [
            thing for entry in encounter.ledger if not entry.void for thing in entry.ids.values()
        ]
        assert len(made) == len(set(made))
    *_, (_, _, board) = keeping_board("", encounter.board)
    assert read_state(pack_state(encounter).snapshot, board).model_dump() == encounter.model_dump()


def test_a_ledger_from_before_rolls_had_occasions_keeps_its_dice():
    def bare(by_key):
        return {re.sub("^@.*?: ", "", key): value for key, value in by_key.items()}

    fight = rich_fight(Random(0), "pathfinder", armed=True)
    dying = fight.by_id[1].but(wounds=fight.by_id[1].max_hp + 1)
    fight = run(fight, lambda e: e.with_creatures(dying), RealDice(0, "hurt")).encounter
    fight = apply(fight, intents.SetOrder(order=Order.FREE), RealDice(0, "free")).encounter
    [*_, entry] = apply(fight, intents.NextTurn(), RealDice(0, "next")).encounter.ledger
    old = entry.but(dice=bare(entry.dice), ids=bare(entry.ids))
    [*_, again] = ENGINE.repeat(fight, old, RealDice(1, "again")).encounter.ledger
    assert entry.dice != old.dice == again.dice

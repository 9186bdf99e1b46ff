"""The worked cases of tests/cases, or of the folder in `FIVEFOOT_CASES`. See cases/README.md."""

import asyncio
import os
import tomllib
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from bot.formats.scene_file import scene_from_table
from bot.rules.actions import intents
from bot.rules.engine.results import Result
from bot.rules.happenings import CheckedAtTurnEnd
from bot.rules.model.actions import Action
from bot.rules.model.encounter import Encounter
from bot.rules.model.prompt import Option
from bot.rules.model.speed import run_multiple, speed_of
from bot.rules.model.strike import Swing
from bot.rules.model.stunts import Waivers
from bot.rules.movement.checks import with_dcs
from bot.rules.movement.notation import read_route
from bot.rules.movement.router import Request
from bot.rules.play import amend, apply
from bot.rules.play.planning import plan
from bot.rules.position.flanking import flanks_by
from bot.rules.position.occupancy import Fit, fit_of
from bot.rules.position.threats import threatened_squares
from bot.rules.refusal import Forbidden, Refusal
from bot.table.command import Refused
from bot.table.commands.act import Act, Preview
from bot.table.commands.answers import Answer
from bot.table.commands.attack import Attack
from bot.table.commands.creature.edit import SetCondition
from bot.table.commands.move.typed import Move
from bot.table.commands.turn import Next
from tests.rules.refereed import refereed
from tests.rules.scenes import GM, SeededDice
from tests.travel_cases import check_travel

FOLDER = Path(os.environ.get("FIVEFOOT_CASES") or Path(__file__).parent / "cases")
FILES = {
    path.stem: tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted(FOLDER.glob("*.toml"))
}
MOVE_OPTIONS = {"path", "to", "target", "mode", "height", "rolls", "unprovoked", "unhindered"}
AIMS = {"path", "to", "target"}
SAYS = {"who", "action", "strikes", "maneuver", "becomes", *MOVE_OPTIONS}
EXPECTS = {
    *("cost", "actions", "at", "squeezing", "provokes", "provoked", "checks"),
    *("refused", "gets_to", "speed", "run", "threatens", "flanks", "prone", "attacks_from"),
    *("reactions", "conditions", "aloft"),
}
IN_ANY_ORDER = ("provokes", "flanks")


def rulesets_of(entry):
    named = entry.get("rules", ["niche", "pathfinder"])
    return [named] if isinstance(named, str) else named


def entries(kind):
    return [
        pytest.param(entry, rules, id=f"{file}: {entry.get('name', number)} ({rules})")
        for file, table in FILES.items()
        for number, entry in enumerate(table.get(kind, []), 1)
        for rules in rulesets_of(entry)
    ]


def rolls_for(step, checks):
    """A check with no roll given gets exactly its DC, which a preview tells."""
    totals = step.get("rolls", [])
    return totals + [check.dc or 0 for check in checks[len(totals) :]]


def oldest_attack(encounter, creature):
    prompts = (prompt for record in encounter.records for prompt in record.open_prompts)
    return next(prompt.id for prompt in prompts if prompt.answerer == creature.id)


def action_of(step, encounter):
    """None for a step that only asks. An action goes by its game's name for it, or by its own."""
    action = step.get("action", "move" if step.keys() & MOVE_OPTIONS else None)
    action, moves = next((key for key in ("strikes", "becomes") if key in step), action), False
    if action not in (None, "round", "attack", "strikes", "becomes"):
        game = encounter.rules.game
        action = game.listed(bool(step.keys() & MOVE_OPTIONS)).get(action) or Action(action)
        moves = game.row_of(action).moves
    assert moves or not step.keys() & MOVE_OPTIONS, f"{action} takes none of a move's options"
    return action, moves


async def by_the_referee(table, encounter, step, creature):
    """The step as the GM would type or press it: a result, or a refusal."""
    (action, moves), before = action_of(step, encounter), await table.fight()
    if moves:
        to = " ".join(step[key] for key in ("target", "path", "to") if key in step)
        options = {key: step[key] for key in step.keys() & MOVE_OPTIONS - AIMS - {"rolls"}}
        command = Move(to=to, who=creature.name, action=action, literal="path" in step, **options)
        shown = (await table.handle(command.but(preview=True))).outcome.answer
        checks = shown.records[0].checks if isinstance(shown, Preview) else ()
        command = command.but(rolls=", ".join(map(str, rolls_for(step, checks))) or None)
    elif action == "round":
        command = Next()
    elif action == "strikes":
        maneuver = step.get("maneuver", "")
        command = Attack(who=creature.name, target=step["strikes"], maneuver=maneuver)
    elif action == "becomes":
        command = SetCondition(who=creature.name, condition=step["becomes"])
    elif action == "attack":
        command = Answer(prompt=oldest_attack(encounter, creature), option=Option.ATTACK_MADE)
    else:
        command = Act(action=action, who=creature.name)
    outcome, after = (await table.handle(command)).outcome, await table.fight()
    if isinstance(outcome.answer, Refused):
        assert after == before, "a refusal changed the fight"
        raise outcome.answer.refusal
    assert after.revision == before.revision + 1, f"nothing was done: {outcome.answer}"
    return Result(after.encounter, outcome.events)


def by_the_engine(dice, encounter, step, creature):
    """The same through `apply` alone."""
    action, moves = action_of(step, encounter)
    if moves:
        request = Request(
            action=action, insists=True, mode=step.get("mode"), height=step.get("height")
        )
        spared = [each.id for each in encounter.creatures if each.name == step.get("unprovoked")]
        waivers = Waivers(unprovoked=spared, unhindered=step.get("unhindered", False))
        who = creature.riding.mount if creature.riding else creature.id
        intent = intents.Move(who=who, request=request.but(waivers=waivers), named=True)
        if "target" in step:
            [target] = (each for each in encounter.creatures if each.name == step["target"])
            intent = intent.asking(target=target.id)
        if step.keys() & {"path", "to"}:
            squares, legs = read_route(step.get("path") or step["to"], creature.at, encounter.board)
            intent = intent.asking(squares=squares, literal=legs or "path" in step)
        checks = with_dcs(plan(encounter, intent).record, encounter).checks
        intent = intent.but(rolls=rolls_for(step, checks))
    elif action == "round":
        intent = intents.NextTurn()
    elif action == "strikes":
        [target] = (each for each in encounter.creatures if each.name == step["strikes"])
        swing = Swing(target=target.id, maneuver=step.get("maneuver"))
        intent = intents.Attack(who=creature.id, swing=swing)
    elif action == "becomes":
        changed = encounter.with_creatures(creature.with_condition(step["becomes"]))
        return amend(encounter, changed, dice)
    elif action == "attack":
        prompt = oldest_attack(encounter, creature)
        intent = intents.Answer(prompt=prompt, option=Option.ATTACK_MADE)
    else:
        intent = intents.Act(who=creature.id, action=action)
    return apply(encounter, intent, dice)


def standing(encounter, creature):
    return {
        "actions": creature.turn.used,
        "at": str(creature.at),
        "prone": creature.prone,
        "conditions": list(creature.conditions),
        "reactions": creature.attacks_a_round,
        "aloft": bool(creature.height),
        "squeezing": fit_of(encounter, creature) is not Fit.FREE,
        "speed": speed_of(creature),
        "run": speed_of(creature) * run_multiple(creature),
        "threatens": len(threatened_squares(encounter, creature, creature.footprint)),
        "flanks": sorted(f"{f.target.name}+{f.bonus}" for f in flanks_by(encounter, creature)),
    }


def happenings(before, after, creature, events):
    """What a step spent, provoked and rolled. Secret attacks count too."""
    records = [record for record in after.records if not before.record(record.id)]
    provokes = sorted(
        f"{attack.name}@{record.spaces[attack.steps[0]].square}"
        for record in records
        for attack in record.standing_attacks
    )
    rolled = (
        check for record in records for check in record.made_checks if check.total is not None
    )
    at_turn_end = (each for each in events if isinstance(each, CheckedAtTurnEnd))
    due = (each.check for each in at_turn_end if each.creature.id == creature.id)
    return {
        "cost": sum(record.feet for record in records),
        "attacks_from": next((str(r.spaces[r.pause].square) for r in records if r.pause), None),
        "provokes": provokes,
        "provoked": len(provokes),
        "checks": [f"{check.skill} {check.dc}" for check in (*rolled, *due)],
    }


def subject(encounter, step):
    assert not step.keys() - SAYS - EXPECTS, f"unknown keys: {step.keys() - SAYS - EXPECTS}"
    named = {creature.name: creature for creature in encounter.creatures}
    return named[step.get("who", next(iter(named)))]


def check(step, before, creature, outcome):
    """Compare a step's result or refusal with what it expects. Returns the encounter after it."""
    after, events = outcome if isinstance(outcome, Result) else (before, ())
    found = standing(after, after.by_id[creature.id]) | happenings(before, after, creature, events)
    found |= {"refused": False, "gets_to": None}
    if isinstance(outcome, Refusal):
        reason = outcome.reason if isinstance(outcome, Forbidden) else "no reason of the rules"
        found["refused"] = step.get("refused") is True or reason
        found["gets_to"] = str(getattr(outcome, "gets_to", None))

    expected = {"refused": False, "checks": []} | ({} if "provoked" in step else {"provokes": []})
    expected |= {key: step[key] for key in step.keys() & EXPECTS}
    expected |= {key: sorted(step[key]) for key in IN_ANY_ORDER if key in step}
    assert {key: found[key] for key in expected} == expected, f"{step}: {outcome!r:.300}"
    return after


def encounter_of(case, rules):
    keys = {key: value for key, value in case.items() if key not in ("name", "steps")}
    assert case["steps"], "the case has no steps"
    return Encounter.of(scene_from_table(keys | {"rules": rules}), (GM,))


@pytest.fixture(scope="module")
def refereeing(tmp_path_factory):
    """Runs a function on the one database of all the cases, which is dearer to make than any."""
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        stack = AsyncExitStack()
        table = runner.run(stack.enter_async_context(refereed(tmp_path_factory.mktemp("cases"))))
        yield lambda function: runner.run(function(table))
        runner.run(stack.aclose())


async def run_case(case, rules, table):
    await table.start(encounter := encounter_of(case, rules))
    for step in case["steps"]:
        creature, outcome = subject(encounter, step), None
        try:
            if action_of(step, encounter)[0]:
                outcome = await by_the_referee(table, encounter, step, creature)
        except Refusal as refusal:
            outcome = refusal
        encounter = check(step, encounter, creature, outcome)


def test_the_folder_holds_cases_and_nothing_unknown():
    kinds = {kind for table in FILES.values() for kind in table}
    assert kinds, f"there are no cases in {FOLDER}"
    assert kinds <= {"case", "travel"}


@pytest.mark.parametrize(("case", "rules"), entries("case"))
def test_case(case, rules, refereeing):
    refereeing(lambda table: run_case(case, rules, table))


@pytest.mark.parametrize(("case", "rules"), entries("case"))
def test_case_with_no_database_or_event_loop(case, rules):
    encounter, dice = encounter_of(case, rules), SeededDice(1)
    for step in case["steps"]:
        creature, outcome = subject(encounter, step), None
        try:
            if action_of(step, encounter)[0]:
                outcome = by_the_engine(dice, encounter, step, creature)
        except Refusal as refusal:
            outcome = refusal
        encounter = check(step, encounter, creature, outcome)


@pytest.mark.parametrize(("case", "rules"), entries("travel"))
def test_travel(case, rules, refereeing):
    refereeing(lambda table: check_travel(case, rules, table.referee))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"steps": [{"path": "B1", "costs": 5}]}, "unknown keys"),
        ({"steps": [{"path": "B1", "cost": 10}]}, "cost"),
        ({"steps": [{"path": "B1", "refused": True}]}, "refused"),
        ({"steps": [{"path": "B1 C1"}]}, "Orc"),
        ({"wals": ["A1 east"]}, "no scene key"),
    ],
)
def test_a_wrong_case_fails(change, complaint, refereeing):
    creatures = [{"name": "Hero", "at": "A1"}, {"name": "Orc", "at": "C2", "side": "foes"}]
    case = {"size": "3x2", "creatures": creatures, "steps": [{"path": "B1"}]}
    with pytest.raises(Exception, match=complaint):
        refereeing(lambda table: run_case(case | change, "niche", table))

"""The one place that knows what earlier releases stored. It works on raw JSON, as it is read."""

import re
import zlib
from collections.abc import Iterator
from typing import Any

from bot.rules.model.actions import Action
from bot.rules.model.board import Board
from bot.rules.model.fog import lift_fog
from bot.rules.model.grid import Space
from bot.rules.model.prompt import OPEN_FOR_ROUNDS, STOPPING, Option, Prompt, Question
from bot.rules.model.record import ActionRecord
from bot.rules.model.traits import Condition, Mode
from bot.rules.model.turn import Turn

Json = dict[str, Any]

Changes = dict[str, list[Json]]
"""What each record had done to the table, by its id, in a snapshot that has no ledger."""

VERSION = 5
"""Of a snapshot. One with no `version` is of the first."""


OPTIONS_BY_LABEL = {
    "No attack": Option.NO_ATTACK,
    "Attack made": Option.ATTACK_MADE,
    "Stopped here": Option.STOPPED,
    "Tripped": Option.TRIPPED,
    "Put it back there": Option.PUT_BACK,
    "Nearest free square": Option.NEAREST,
    "Leave it where it is": Option.LEAVE,
}
"""Version 1 kept an answer as the label of its button."""


def upgraded(snapshot: Json, board: Json) -> tuple[Json, Changes]:
    """The fields of today's `Encounter`, from a snapshot of any version and its board."""
    fields = snapshot | {"board": board}
    if not (version := fields.pop("version", None)):
        fields = _from_version_1(fields)
    elif version == 2:
        fields = _from_version_2(fields)
    return (fields, {}) if version in (4, VERSION) else _from_version_3(fields)


def _from_version_3(old: Json) -> tuple[Json, Changes]:
    """It kept only the order of tied creatures, and each record had its changes."""
    counts = {
        creature.get("id"): creature.get("initiative") for creature in old.get("creatures", ())
    }
    lineup = [(who, counts[who]) for who in old.pop("ties", ()) if who in counts]
    changes = {record["id"]: record.pop("changes", []) for record in old.get("records", ())}
    return old | {"lineup": lineup}, changes


def _from_version_2(old: Json) -> Json:
    """It kept only the ids of the areas that had been seen, and players were shown those whole."""
    seen = old.get("seen", {}).pop("areas", ())
    areas = [a for a in old.get("areas", ()) if a.get("id") in seen and not a.get("follows")]
    return old | {"memory": old.get("memory", {}) | {"areas": areas}}


def _from_version_1(old: Json) -> Json:
    """It kept fog in the board, open questions in four places, and no changes."""
    board, fog = lift_fog(Board.model_validate(old["board"]))
    round_, acting = old.get("round", 1), old.get("acting", [])
    names = {each.get("id"): each["name"] for each in old.get("creatures", ())}
    deeds = (_with_typed_workings(deed) for deed in old.pop("deeds", ()))
    records, changes = dict[str, ActionRecord](), Changes()
    for record, made in map(_record, deeds):
        records[record.id], changes[record.id] = record, made
    for creature in old.get("creatures", ()):
        creature["turn"] = turn = _turn(creature.get("turn", {}))
        unseen = creature.get("hidden") or "invisible" in creature.get("conditions", ())
        unseen = unseen or fog.covers(Space(*creature.get("at", (0, 0))))
        waits = "order" in old and turn.get("round", 1) < round_ and not turn.get("done")
        if waits and (turn["flat_footed"] or not unseen):
            turn |= {"done": True, "put_off": not turn["flat_footed"]}
            old["acting"] = [each for each in old.get("acting", ()) if each != creature["id"]]
        last_move = records.get(creature.pop("last_move", None))
        if creature.pop("falling", False):
            record = last_move or _fall(creature, round_, bool(unseen))
            options = (Option.HOLDS, Option.FALLS)
            prompt = Prompt(id=f"{record.id}f", question=Question.FALL, options=options)
            records[record.id] = record.with_prompt(prompt)
    old.pop("count", None)
    # The Done buttons that are already posted hold this.
    stamp = zlib.crc32(repr((round_, [names[who] for who in acting])).encode())
    stored = [
        record.model_dump() | {"changes": changes.get(key, [])} for key, record in records.items()
    ]
    return old | {"board": board, "fog": fog, "records": stored, "stamp": stamp}


def _turn(old: Json) -> Json:
    flat_footed = old.pop("unready", False)
    return old | {"flat_footed": flat_footed}


def _fall(creature: Json, round_: int, secret: bool) -> ActionRecord:
    return ActionRecord(
        id=f"fall-{zlib.crc32(creature['name'].encode())}",
        who=creature["id"],
        name=creature["name"],
        action=Action.FALL,
        round=round_,
        start=Space(*creature.get("at", (0, 0))),
        before=Turn.model_validate(creature["turn"]),
        secret=secret,
    )


def _record(deed: Json) -> tuple[ActionRecord, list[Json]]:
    key, prompts = deed.pop("key"), list[Prompt]()

    def ask(question: Question, *options: Option, **more: Any) -> str:
        last_round = deed["round"] + OPEN_FOR_ROUNDS
        number = f"{key}{question[:2]}{sum(prompt.question is question for prompt in prompts)}"
        prompts.append(
            Prompt(id=number, question=question, options=options, last_round=last_round, **more)
        )
        return number

    for attack in deed.get("attacks", ()):
        attack["prompt"] = ask(
            Question.ATTACK,
            *(Option.NO_ATTACK, Option.ATTACK_MADE, *(STOPPING[:2] if deed["strides"] else ())),
            answerer=attack["by"],
            secret=attack.pop("secret", False),
            answer=OPTIONS_BY_LABEL.get(attack.pop("answer", "")),
        )
    for check in deed["checks"]:
        if check["dc"] is None and "total" in check:
            word = {True: Option.PASSES, False: Option.FAILS, None: None}[check.pop("passed", None)]
            check["prompt"] = ask(Question.CHECK, Option.PASSES, Option.FAILS, answer=word)
    if (shown := deed.pop("applied", None)) is not None:
        ask(Question.CUT, Option.PUT_BACK, Option.NEAREST, Option.LEAVE)
    felled, clung = deed.pop("felled", None), deed.pop("was_clinging", False)
    fields = {name: each for name, each in deed.items() if name in ActionRecord.model_fields}
    fields |= {"id": key, "steps": deed["strides"], "before": _turn(deed["before"])}
    record = ActionRecord.model_validate(fields | {"prompts": prompts})
    shown = record.end if shown is None else shown
    return record, list(_changes(record, shown, clung, felled))


def _changes(record: ActionRecord, shown: int, clung: bool, felled: int | None) -> Iterator[Json]:
    who, row = record.who, record.row
    if record.steps:
        clings = record.steps[shown - 1].mode is Mode.CLIMB if shown else clung
        start, end = (record.start, clung), (record.spaces[shown], clings)
        yield {"kind": "moved", "who": who, "before": start, "after": end}
    for edge in record.door:
        assert row.door
        yield {"kind": "edge", "edge": edge, "before": row.door[0], "after": row.door[1]}
    prone: Json = {"kind": "condition", "condition": Condition.PRONE}
    if record.was_prone and row.leaves_prone is False:
        yield prone | {"who": who, "before": 0, "after": None}
    dropped = not record.was_prone and (record.tripped or row.leaves_prone)
    for each in filter(None, (who if dropped else None, felled)):
        yield prone | {"who": each, "before": None, "after": 0}


_CAUSES = {"a larger creature": "larger_creature", "eased by a feat": "eased"}
_CHALLENGES = {
    "a 90-degree turn": "right_angle",
    "a turn of more than 90 degrees": "sharp_turn",
    "rising more steeply than 45 degrees": "steep_rise",
}
_OPPOSED = re.compile(
    r"(?:(?P<crossing>5) \+ )?(?P<enemy>.+)'s (?P<figure>CMB|CMD)"
    r"(?: \+ (?P<earlier_enemies>\d+) for [a-z ]+ before)?"
    r"(?: \+ (?P<full_speed>10) for full speed)?"
)


def _with_typed_workings(deed: Json) -> Json:
    """Version 1 kept a step's causes and a check's formula as text, and burrowers at height -1."""

    def space(old: list[int]) -> list[Any]:
        return [*old[:4], [max(old[4], 0), old[4] < 0]]

    def causes(text: str) -> list[str]:
        words = filter(None, text.replace("difficult, eased", "eased").split(", "))
        return [_CAUSES.get(word, word.replace(" ", "_")) for word in words]

    def formula(text: str) -> Json | str:
        if opposed := _OPPOSED.fullmatch(text):
            terms = {name: term for name, term in opposed.groupdict().items() if term}
            return terms | {"figure": opposed["figure"].lower()}
        return _CHALLENGES.get(text, text.removeprefix("the ").replace(" ", "_"))

    return deed | {
        "start": space(deed["start"]),
        "strides": [[space(at), *rest, causes(why)] for at, *rest, why in deed.get("strides", ())],
        "checks": [each | {"formula": formula(each["formula"])} for each in deed.get("checks", ())],
    }

"""Telling the GM what an action has met that the table does not know of."""

from collections.abc import Iterator
from itertools import chain

from bot.rules.actions.door import stayed_shut
from bot.rules.actions.prompts import is_groping
from bot.rules.actions.secrets import bumps
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Happening, Performed, Result
from bot.rules.happenings import Ambushed
from bot.rules.happenings.areas import TrapUnsprung
from bot.rules.happenings.sight import BlindAttackers, DoorMoved, FoundLocked
from bot.rules.model.board import EdgeKind
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Space
from bot.rules.model.record import ActionRecord
from bot.rules.model.stops import Cause


def report_secrets(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    record = event.record
    locked = [FoundLocked(record)] if stayed_shut(record) else []
    secrets = (report(encounter, record) for report in (_ambushes, bumps, _blind_attackers))
    return Result(encounter, [*locked, *chain.from_iterable(secrets)])


def _ambushes(encounter: Encounter, record: ActionRecord) -> list[Happening]:
    """Word of a record's open secret attacks, for the GMs and for each attacker's own player."""
    if record.secret and encounter.by_id[record.who].owner is None:
        return []  # The GM who made the move has been shown them.
    by_confidant: dict[int | None, list[str]] = {}
    for attack in record.standing_attacks:
        if record.is_secret(attack) and not record.answer_to(attack):
            attacker = encounter.by_id[attack.by]
            saw_it = attacker.owner and not record.secret and attack.steps[0] not in record.fogged
            by_confidant.setdefault(attacker.id if saw_it else None, []).append(attack.name)
    return [Ambushed(who, record, names) for who, names in by_confidant.items()]


def _blind_attackers(truth: Encounter, record: ActionRecord) -> list[Happening]:
    unanswered = (attack for attack in record.standing_attacks if not record.answer_to(attack))
    names = [attack.name for attack in unanswered if is_groping(truth, record, attack)]
    return [BlindAttackers(None, record.name, names)] if names else []


def traps_unsprung(before: Encounter, after: Encounter) -> Iterator[TrapUnsprung]:
    """What a trap did was the GM's doing, so a revision that spares its victim cannot undo it."""

    def sprang(record: ActionRecord | None) -> bool:
        return bool(record and record.stop and record.stop.cause is Cause.TRAP)

    for record in filter(sprang, before.records):
        if not sprang(after.record(record.id)):
            yield TrapUnsprung(None, record.name, record.spaces[record.end].square)


def report_door(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    """The table sees a door move, even if it does not see who moves it."""
    record = event.record
    sides = (Space(*square) for edge in record.door for square in edge.squares)
    if not record.secret or record.foiled or all(map(encounter.veil.covers, sides)):
        return Result(encounter)
    opens = record.door_to in (EdgeKind.OPEN_DOOR, EdgeKind.OPEN_PORTCULLIS)
    moved = opens or not (record.lock or stayed_shut(record))
    return Result(encounter, [DoorMoved(record.door[0], opens)] if moved else [])

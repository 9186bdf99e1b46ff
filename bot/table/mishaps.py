"""The moves after which play waits for a GM to say what happened."""

from bot.rules.model.encounter import Encounter
from bot.rules.model.record import ActionRecord, Cause
from bot.rules.position.view import view


def is_mishap(record: ActionRecord) -> bool:
    return bool(record.stop and record.stop.cause in (Cause.UNSEEN, Cause.TRAP))


def mishaps_in(encounter: Encounter) -> list[ActionRecord]:
    """Those that the whole table was told of."""
    if not any(map(is_mishap, encounter.records)):  # Making a view is far dearer than this.
        return []
    return list(filter(is_mishap, view(encounter).records))

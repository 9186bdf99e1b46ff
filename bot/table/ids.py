"""Random ids, so that no count of secret things shows in one."""

import secrets
from collections.abc import Sequence

from bot.rules.model.encounter import Situation
from bot.rules.model.record import ActionRecord

_STEM = 5
"""The ids of all that one post tells of begin with the same so many letters."""


def new_key() -> str:
    return secrets.token_urlsafe(6)


def records_of_post(fight: Situation, record_id: str) -> list[ActionRecord]:
    """Those that were announced with a record, or written on its post later, oldest first."""
    return [record for record in fight.records if record.id[:_STEM] == record_id[:_STEM]]


class PostIds:
    """Ids for a new post, or for the one that has some `records` already."""

    def __init__(self, records: Sequence[ActionRecord] = ()) -> None:
        self._used = {record.id for record in records}
        self._used |= {prompt.id for record in records for prompt in record.prompts}
        self._stem = next((record.id for record in records), new_key())[:_STEM]

    def draw(self) -> str:
        while (drawn := self._stem + new_key()[_STEM:]) in self._used:
            pass
        self._used.add(drawn)
        return drawn

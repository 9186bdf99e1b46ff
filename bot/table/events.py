"""What a command did, in words, as the log keeps it and the table is told."""

from enum import StrEnum

from pydantic import AliasChoices, Field

from bot.rules.frozen import Frozen
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import BEYOND, FEET, Space
from bot.rules.model.record import ActionRecord
from bot.table.waits import Wait


class Kind(StrEnum):
    NOTE = "note"
    SPEECH = "speech"
    """A user's own words."""
    QUIET = "quiet"
    """For the log alone."""
    ACTION = "deed"
    """A move or other action, announced in full."""
    AMBUSH = "ambush"
    """An action has provoked an attack that its player did not know of."""
    ASK = "ask"
    """Announced with the buttons of its record's open prompts."""
    MARK = "mark"
    """Written on the post that announced an action, and not announced."""
    ASIDE = "aside"
    """The same, and left out of the log, where another event says as much."""
    CUT = "cut"
    """Written on that post, and announced as `ASK` is."""
    CALL = "call"
    """It only calls the GMs, or with no text only opens its `wait`. The log leaves it out."""


class Event(Frozen):
    text: str
    """One plain sentence or a few, safe for all to read unless it is `secret`."""
    kind: Kind = Kind.NOTE
    record: str | None = Field(default=None, validation_alias=AliasChoices("record", "deed"))
    secret: bool = False
    owner: int | None = None
    """A player who may know of it although it is secret."""
    author: int | None = None
    """The user whose words a `SPEECH` holds. Without one, they are those of whoever acted."""
    pings: tuple[int, ...] = ()
    """Mentioned after the text. They complete a sentence that has no full stop."""
    notes: tuple[str, ...] = ()
    """The flanks and stances that an `ACTION` has started or ended. Other notes are not kept."""
    reaction: bool = False
    """It is an `ACTION` that is no part of its creature's own turn."""
    wait: Wait | None = Field(default=None, exclude=True)
    """What play now waits for a GM to do. It is stored apart, unless a GM caused it."""

    @property
    def unfinished(self) -> bool:
        """Whether the text is a sentence that `pings` complete."""
        return self.kind is not Kind.SPEECH and not self.text.endswith(".")


def place_of(known: Situation, creature: Creature) -> str:
    """Its `place`, with its storey if several are known, or if it is on one that is not."""
    creature = known.by_id.get(creature.id, creature)
    storey = known.storeys_by_id.get(known.storey_of(creature))
    return square_of(known, creature) + (
        f" on {storey.name}" if storey and known.storeys[1:] else ""
    )


def square_of(known: Situation, creature: Creature) -> str:
    """Its `place`, unless that is on a storey which is a secret."""
    is_known = known.storey_of(creature) in known.storeys_by_id
    return place(creature.footprint) if is_known else str(BEYOND)


def start_of(record: ActionRecord) -> str:
    return place(record.start)


def place(space: Space) -> str:
    """`E9`, `E9 (10 ft up)`, `E9 (underground)`."""
    if space.buried:
        return f"{space.square} (underground)"
    return f"{space.square} ({space.above * FEET} ft up)" if space.above else str(space.square)

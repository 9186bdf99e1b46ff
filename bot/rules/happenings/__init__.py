"""What the engine reports, as data, and who may hear of each. `bot.present` has the words.

The whole table may hear of a happening, unless it is of one of the first few kinds.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.rules.engine.results import Happening
from bot.rules.model.creature import Bonus, Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Square
from bot.rules.model.prompt import Prompt
from bot.rules.model.record import ActionRecord, Check
from bot.rules.position.view import figures_open, sees
from bot.rules.refusal import Refusal


@dataclass(frozen=True)
class OfAction(Happening):
    """As secret as the action."""

    record: ActionRecord


@dataclass(frozen=True)
class OfCreature(Happening):
    """As secret as the creature."""

    creature: Creature


@dataclass(frozen=True)
class OfFigures(OfCreature):
    """As secret as the creature's figures."""


@dataclass(frozen=True)
class Secret(Happening):
    """For the GMs, and for one player if it names their creature as `confidant`."""

    confidant: int | None


@dataclass(frozen=True)
class Discreet(Happening):
    """For the GMs alone if it says so."""

    secret: bool


@dataclass(frozen=True)
class Acted(OfAction):
    pass


@dataclass(frozen=True)
class Answered(OfAction):
    """A prompt has an answer that leaves its action as it was."""

    prompt: Prompt
    overruled: bool = False


@dataclass(frozen=True)
class Revised(OfAction):
    """An action has a new outcome. Without a `prompt`, the table does not know the cause."""

    prompt: Prompt | None
    overruled: bool = False


@dataclass(frozen=True)
class Lapsed(OfAction):
    """A revision of the past has left no room for an action."""


@dataclass(frozen=True)
class Restored(OfAction):
    """Another revision has made room for it again."""


@dataclass(frozen=True)
class Voided(OfCreature):
    """An action has lapsed that is so old that its record has been forgotten."""


@dataclass(frozen=True)
class RestLapsed(Happening):
    """It turns out that somebody was dying when the party lay down."""


@dataclass(frozen=True)
class TakenBack(OfAction):
    pass


@dataclass(frozen=True)
class WouldVoid(OfAction):
    """Taking something back has left no room for this move, unless the GM lets it stand."""


@dataclass(frozen=True)
class StepMerged(OfAction):
    """A 5-foot step has become part of a longer move."""


@dataclass(frozen=True)
class Ambushed(Secret):
    """An action has provoked attacks that the table does not know of."""

    record: ActionRecord
    attackers: Sequence[str]


@dataclass(frozen=True)
class AnsweredInSecret(Secret):
    record: ActionRecord
    prompt: Prompt


@dataclass(frozen=True)
class AmbushVoided(Secret):
    record: ActionRecord
    attackers: Sequence[str]


@dataclass(frozen=True)
class Overlapped(Secret):
    """By what the table knows, a creature has been put where an unseen one is."""

    creature: Creature
    unseen: Creature


@dataclass(frozen=True)
class Bumped(Secret):
    """A creature has been stopped by something that the table does not know of."""

    mover: str
    square: Square
    """Where it was stopped."""
    unseen: Sequence[Creature]
    """With none, it was the ground."""


@dataclass(frozen=True)
class UnseenTurnCame(Secret):
    creature: Creature
    flat_footed: Sequence[str]


@dataclass(frozen=True)
class AttacksLapsed(Happening):
    attacker: str
    count: int
    record: ActionRecord
    secret: bool


@dataclass(frozen=True)
class CameIntoSight(Happening):
    creatures: Sequence[Creature]


@dataclass(frozen=True)
class Finished(Happening):
    """Creatures in sight have ended their turns."""

    creatures: Sequence[Creature]


@dataclass(frozen=True)
class TurnCame(Happening):
    """The table now waits for others, or in free order a round has begun."""

    again: bool = False
    """It has come back, with an undo."""


@dataclass(frozen=True)
class NoPlayerLeft(Happening):
    pass


@dataclass(frozen=True)
class FinishedUnseen(OfCreature):
    pass


@dataclass(frozen=True)
class LeftSightOnItsTurn(OfCreature):
    pass


@dataclass(frozen=True)
class TurnLost(OfCreature):
    """Its turn came while it could not act."""


@dataclass(frozen=True)
class TurnOwed(OfCreature):
    """It has a turn that a revision of the past has given back."""

    delayed: bool = False


@dataclass(frozen=True)
class OwedFirst(OfCreature):
    """Its turn has come, and it has yet to take a readied action or to make up a turn."""


@dataclass(frozen=True)
class OwnTurnGoesOn(OfCreature):
    """It has finished with that."""


@dataclass(frozen=True)
class ConditionEnded(OfCreature):
    condition: str


@dataclass(frozen=True)
class BonusEnded(OfFigures):
    bonus: Bonus


@dataclass(frozen=True)
class CheckedAtTurnEnd(OfCreature):
    """With no total, the bot could not roll it."""

    check: Check


@dataclass(frozen=True)
class MayFall(OfCreature):
    prompt: Prompt


@dataclass(frozen=True)
class StayedUp(OfCreature):
    pass


@dataclass(frozen=True)
class Fell(OfCreature):
    feet: int


@dataclass(frozen=True)
class SearchCapped(OfCreature):
    pass


@dataclass(frozen=True)
class Stayed(OfFigures):
    """One of a group could not go with the others."""

    refusal: Refusal
    from_attacking: bool = False


@dataclass(frozen=True)
class Provoked(OfAction):
    """An earlier action turns out to have provoked an attack."""


@dataclass(frozen=True)
class MayReact(Secret):
    """A creature can answer an action in a way that the table does not know of."""

    record: ActionRecord
    creature: Creature


@dataclass(frozen=True)
class Resumed(OfCreature):
    """It takes the turn that it delayed."""


@dataclass(frozen=True)
class WaitedInVain(OfCreature):
    """Its delayed turn or readied action is lost."""

    delayed: bool


@dataclass(frozen=True)
class StillReady(OfAction):
    """A readied action that had been lost can be taken after all."""


@dataclass(frozen=True)
class Unhorsed(OfCreature):
    pass


class Secrecy(NamedTuple):
    secret: bool
    owner: int | None = None
    """A player who may know of it although it is secret."""


def secrecy_of(encounter: Encounter, happening: Happening) -> Secrecy:
    """The one place that decides who hears of a happening."""
    who: int | None = None
    if isinstance(happening, OfCreature) and encounter.storeys:
        # It may have been reported with another storey in focus.
        now = encounter.by_id.get(happening.creature.id, happening.creature)
        happening = replace(happening, creature=now)
    match happening:
        case OfAction(record):
            secret, who = record.secret, record.who
        case CheckedAtTurnEnd(creature) if not creature.owner:
            # The check would tell what ground is under the fog.
            veiled = encounter.veil_over(creature).touches(creature.footprint)
            secret = veiled or not sees(encounter, creature)
        case OfFigures(creature):
            secret = not sees(encounter, creature) or not figures_open(encounter, creature)
            who = creature.id
        case OfCreature(creature):
            secret, who = not sees(encounter, creature), creature.id
        case Secret(confidant):
            secret, who = True, confidant
        case AttacksLapsed() | Discreet():
            secret = happening.secret
        case _:
            secret = False
    creature_or_none = encounter.by_id.get(who or 0)
    return Secrecy(secret, creature_or_none.owner if secret and creature_or_none else None)

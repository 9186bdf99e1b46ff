"""The claim to a readied action: a new place in the order, and the grant of one action."""

from collections.abc import Iterable, Iterator, Sequence

from pydantic_core import from_json

from bot.rules.actions.hearing import Hear
from bot.rules.actions.intents import EndTurn
from bot.rules.actions.waiting import StepIn
from bot.rules.engine.inputs import Dice
from bot.rules.engine.resolving import declaration_of
from bot.rules.model.encounter import Encounter
from bot.rules.model.ledger import Declaration
from bot.rules.model.record import ActionRecord


def claims_of(entries: Iterable[Declaration], grant: ActionRecord | None) -> list[Declaration]:
    """Those by which a creature has taken its new place, and been given its readied action."""
    prompt = grant and grant.set_off_by
    claims = (e for e in entries if not e.void and e.kind in (StepIn.__name__, Hear.__name__))
    return [entry for entry in claims if from_json(entry.intent)["prompt"] == prompt]


def claims_to_move(
    entries: Iterable[Declaration], grant: ActionRecord | None, dice: Dice
) -> list[Declaration]:
    """With a claim to a new place, if that was put off until the action was known."""
    claims = claims_of(entries, grant)
    if grant and grant.set_off_by and [claim.kind for claim in claims] == [Hear.__name__]:
        return [declaration_of(StepIn(who=grant.who, prompt=grant.set_off_by), dice), *claims]
    return claims


def done_with(entries: Iterable[Declaration], grant: ActionRecord) -> list[Declaration]:
    """What has come free with a readied action so far, such as a 5-foot step."""
    return [
        entry.but(turns=()) for entry in entries if entry.rests_on == grant.id and not entry.void
    ]


def idle_claims(revised: Encounter, redone: Sequence[Declaration]) -> Iterator[Declaration]:
    """Those whose readied actions have all lapsed. Their creatures are then still waiting."""
    for grant in (record for record in revised.records if record.row.grants_action):
        uses = [e for e in redone if e.rests_on == grant.id and e.kind != EndTurn.__name__]
        if uses and all(entry.void for entry in uses):
            yield from claims_of(redone, grant)

"""Putting a new declaration into the past, where it belongs."""

from collections.abc import Iterator, Sequence

from bot.rules.actions.intents import Cast
from bot.rules.areas.charms import Targets
from bot.rules.engine.inputs import Dice, Intent
from bot.rules.engine.resolving import declaration_of
from bot.rules.engine.results import Result
from bot.rules.engine.revising import index_of
from bot.rules.model.actions import Action
from bot.rules.model.encounter import Encounter
from bot.rules.model.ledger import Declaration
from bot.rules.model.prompt import OPEN_FOR_ROUNDS, Option
from bot.rules.movement.legality import begin
from bot.rules.play.features import ENGINE
from bot.rules.play.revision import revise


def inserted(
    encounter: Encounter, index: int, claims: Sequence[Declaration], entry: Declaration, dice: Dice
) -> Result | None:
    """With an action at a place in the ledger, after its claims. None if it is void there."""
    ledger, moved = encounter.ledger, {claim.id for claim in claims}
    start = min((n for n, old in enumerate(ledger[:index]) if old.id in moved), default=index)
    earlier, later = (
        [old for old in part if old.id not in moved]
        for part in (ledger[start:index], ledger[index:])
    )
    entry = entry.but(declared_after=later[-1].id) if later else entry
    # It is revised as if it had been declared there, and had done nothing so far.
    present = encounter.but(ledger=(*ledger[:start], entry.but(ids={}), *ledger[start:]))
    unmade = begin(encounter, encounter.creatures[0], Action.READIED)  # No record is its subject.
    result, void = revise(present, start, [*earlier, *claims, entry, *later], dice, unmade)
    return None if any(one in void for one in (*claims, entry)) else result


def shelve(
    encounter: Encounter, intent: Intent, round_: int, dice: Dice, rests_on: str = ""
) -> Encounter:
    """Keep what a post was to do in some round's turn, but for a roll in it that dropped somebody.

    It is void, and is carried out if a changed answer makes room for it.
    """
    turns = [(who, round_) for who in intent.actors]
    entry = declaration_of(intent, dice).but(void=True, rests_on=rests_on, turns=turns)
    return encounter.but(ledger=(*encounter.ledger, entry))


def _are_missiles_at(encounter: Encounter, index: int, who: int) -> bool:
    if (entry := encounter.ledger[index]).kind != Cast.__name__:
        return False
    cast = Cast.model_validate_json(entry.intent)
    charm = encounter.rules.game.magic.charms.get(cast.spell)
    return bool(charm and who in cast.targets and charm.targets is Targets.ONE_A_MISSILE)


def before_the_blow(encounter: Encounter, intent: Cast, dice: Dice) -> Result:
    """A spell that is a reaction answers the first hit since its caster acted, however late it
    comes. It lasts, so it serves against the later ones too."""
    for index, attacker in reversed(list(_hits_on(encounter, intent.act.who))):
        entry = declaration_of(intent.but(answers=attacker), dice)
        if earlier := inserted(encounter, index, (), entry, dice):
            return earlier
    return ENGINE.declare(encounter, intent, dice)


def _hits_on(encounter: Encounter, who: int) -> Iterator[tuple[int, int]]:
    """Their places in the ledger and their makers, the latest first."""
    ended = False
    for record in reversed(encounter.records):
        if ended and record.who != who and record.row.chosen:
            return  # It let that go by in its own turn.
        blows = (s for s in record.strikes if s.target == who and s.verdict is not Option.MISS)
        hit = next((strike.by for strike in blows if not strike.maneuver), None)
        recent = record.round >= encounter.round - OPEN_FOR_ROUNDS
        index = index_of(encounter, record.id) if recent and (hit or record.spell) else None
        if index is not None and (hit or _are_missiles_at(encounter, index, who)):
            yield index, hit or record.who
        if record.who == who and record.row.ends_turn:
            ended = True
        elif record.who == who and record.row.chosen:
            return

"""Putting a new declaration into the past, where it belongs."""

from collections.abc import Sequence

from bot.rules.actions.wounding import Change, ChangeHp, awaiting_damage
from bot.rules.engine.inputs import Dice, Intent
from bot.rules.engine.resolving import declaration_of
from bot.rules.engine.results import Result
from bot.rules.engine.revising import index_of
from bot.rules.model.actions import Action
from bot.rules.model.encounter import Encounter
from bot.rules.model.ledger import Declaration
from bot.rules.model.record import ActionRecord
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
    # It is revised as if it had been declared there, and had done nothing so far.
    present = encounter.but(ledger=(*ledger[:start], entry.but(ids={}), *ledger[start:]))
    unmade = begin(encounter, encounter.creatures[0], Action.READIED)  # No record is its subject.
    result, void = revise(present, start, [*earlier, *claims, entry, *later], dice, unmade)
    return None if any(one in void for one in (*claims, entry)) else result


def change_hit_points(encounter: Encounter, intent: ChangeHp, dice: Dice) -> Result:
    """Damage that the table has rolled for an attack is a late answer, and is put just after it."""
    record = _attack_behind(encounter, intent)
    if not record or (index := index_of(encounter, record.id)) is None:
        return ENGINE.declare(encounter, intent, dice)
    intent = intent.but(attack=record.id)
    if index + 1 < len(encounter.ledger):
        entry = declaration_of(intent, dice)
        if result := inserted(encounter, index + 1, (), entry, dice):
            return result
    return ENGINE.declare(encounter, intent, dice)


def _attack_behind(encounter: Encounter, intent: ChangeHp) -> ActionRecord | None:
    """The latest attack on its one creature, if that is a known hit or nobody has acted since."""
    if intent.change is not Change.DAMAGE or len(intent.who) != 1:
        return None
    [who], actions = intent.who, [record for record in encounter.records if record.row.chosen]
    attacks = (r for r in reversed(actions) if any(strike.target == who for strike in r.strikes))
    if not (record := next(attacks, None)) or not (strikes := awaiting_damage(record, who)):
        return None
    earlier = (e for e in encounter.ledger if e.kind == ChangeHp.__name__ and not e.void)
    paid = sum(ChangeHp.model_validate_json(entry.intent).attack == record.id for entry in earlier)
    certain = record is actions[-1] or any(strike.hits for strike in strikes)
    return (
        record if certain and paid < len(strikes) and encounter.round - record.round <= 1 else None
    )


def shelve(
    encounter: Encounter, intent: Intent, round_: int, dice: Dice, rests_on: str = ""
) -> Encounter:
    """Keep what a post was to do in some round's turn, but for a roll in it that dropped somebody.

    It is void, and is carried out if a changed answer makes room for it.
    """
    turns = [(who, round_) for who in intent.actors]
    entry = declaration_of(intent, dice).but(void=True, rests_on=rests_on, turns=turns)
    return encounter.but(ledger=(*encounter.ledger, entry))

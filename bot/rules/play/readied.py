"""Putting a readied action where it belongs in the past: just after what set it off."""

from collections.abc import Iterable
from itertools import takewhile

from bot.rules.actions.hearing import Hear
from bot.rules.actions.intents import Answer, Interrupt
from bot.rules.actions.prompts import INTERRUPTED_BY
from bot.rules.actions.waiting import StepIn, enemy_actions_since, interruptible
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Dice
from bot.rules.engine.patches import EMPTY
from bot.rules.engine.resolving import declaration_of
from bot.rules.engine.results import Result
from bot.rules.engine.revising import index_of, passed_the_turn, rewind
from bot.rules.happenings import Revised
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.ledger import Declaration
from bot.rules.model.prompt import Prompt
from bot.rules.model.record import ActionRecord
from bot.rules.movement.legality import begin
from bot.rules.play.features import ENGINE
from bot.rules.play.revision import revise, without_choices
from bot.rules.position.view import known_to
from bot.rules.turns.order import turn_taker


def act_now(
    encounter: Encounter, waited: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    """A readied action belongs just after what set it off. A delayed turn is taken now."""
    result = Result(encounter)
    if not waited.row.ends_turn:
        known = known_to(encounter, creature := encounter.by_id[waited.who])
        causes = enemy_actions_since(known, waited) if known.record(waited.id) else []
        if creature.turn.number != waited.before.number:  # This choice leaves it its newer turn.
            causes = [cause for cause in causes if cause.round == waited.round] or causes
        result = _step_in(encounter, waited, prompt, causes[-1] if causes else None, dice)
    heard = Hear(prompt=prompt.id, option=intent.option)
    taken = ENGINE.declare(result.encounter, heard, dice)
    return taken.then_tell(*result.happenings)  # Whose turn it now is comes last.


def _step_in(
    encounter: Encounter,
    waited: ActionRecord,
    prompt: Prompt,
    cause: ActionRecord | None,
    dice: Dice,
) -> Result:
    intent = StepIn(who=waited.who, prompt=prompt.id)
    if not cause or (index := index_of(encounter, cause.id)) is None:
        return ENGINE.declare(encounter, intent, dice)
    first, *later = encounter.ledger[index:]
    # A delayed turn that was taken since stands, and another order might leave it no place.
    if any(entry.kind == Hear.__name__ and passed_the_turn(entry) for entry in later):
        return ENGINE.declare(encounter, intent, dice)
    entries = [first, declaration_of(intent, dice), *later]
    return revise(encounter, index, entries, dice, waited).result


def interrupt(encounter: Encounter, intent: Interrupt, dice: Dice) -> Result:
    """Cut a move with a readied action, which then belongs just after that move."""
    creature = encounter.by_id[intent.who]
    seen = interruptible(known_to(encounter, creature), creature)
    old, index = encounter.record(intent.record), index_of(encounter, intent.record)
    if not old or index is None or all(r.id != old.id for r in seen) or intent.step >= old.end:
        raise Declined(Why.PROMPT_GONE)
    move, *later = encounter.ledger[index:]
    later = without_choices(later, move.id)
    claims = _claims_of(encounter, creature, later)
    cut = move.but(notes=move.notes | {f"{INTERRUPTED_BY}{intent.who}": intent.step})
    entries = [cut, *claims, *(entry for entry in later if entry not in claims)]
    result = revise(encounter, index, entries, dice, old).result
    record = result.encounter.record(old.id) or old
    made = (a.prompt for a in record.attacks if a.readied and a.by == intent.who)
    prompt = next((found[1] for found in map(result.encounter.prompt, made) if found), None)
    return Result(result.encounter, [Revised(record, prompt)]).then(result)


def _claims_of(
    encounter: Encounter, creature: Creature, entries: Iterable[Declaration]
) -> list[Declaration]:
    """Those by which a creature has taken its new place, and been given its readied action."""
    grants = (r for r in encounter.records if r.who == creature.id and r.row.grants_action)
    prompt = [grant.set_off_by for grant in grants][-1]
    intents = ((entry, ENGINE.intent_of(entry)) for entry in entries if not entry.void)
    return [e for e, it in intents if isinstance(it, StepIn | Hear) and it.prompt == prompt]


def in_its_place(before: Encounter, taken: Result, who: int, dice: Dice) -> Result:
    """An action that has just been `taken`, moved back to the move that its creature has cut.

    One that was not possible then stays where it is.
    """
    creature, latest = before.by_id[who], taken.encounter.ledger[-1:]
    claimed = creature.turn.owed or who in dict(before.put_aside)
    if (
        not claimed
        or latest == before.ledger[-1:]
        or not (index := _just_after_its_cut(before, who))
    ):
        return taken
    entry = latest[0].but(undo=EMPTY, told=(), turns=())
    past, later = before.ledger[:index], before.ledger[index:]
    # It is revised as if it had been declared there, and had done nothing so far.
    present = before.but(ledger=(*past, entry.but(ids={}), *later))
    unmade = begin(before, creature, Action.READIED)
    result, void = revise(present, index, [entry, *later], dice, unmade)
    return taken if entry in void else result


def _just_after_its_cut(encounter: Encounter, who: int) -> int | None:
    """The place in the ledger for an unspent readied action, if others have acted since."""
    ledger, taker = encounter.ledger, turn_taker(encounter, encounter.by_id[who]).id
    cuts = [n for n, entry in enumerate(ledger) if f"{INTERRUPTED_BY}{taker}" in entry.notes]
    if not cuts:
        return None

    def is_part_of_it(entry: Declaration) -> bool:
        own = set(ENGINE.intent_of(entry).actors) & {who, taker}
        return bool(entry.kept_by or entry.kind in (StepIn.__name__, Hear.__name__) or own)

    index = cuts[-1] + 1 + len(list(takewhile(is_part_of_it, ledger[cuts[-1] + 1 :])))
    then = rewind(encounter, index).by_id.get(who) if index < len(ledger) else None
    return index if then and then.turn.owed else None

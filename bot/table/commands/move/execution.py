"""Making the moves that have been ruled on, one after another."""

from collections.abc import Sequence

from bot.rules.actions import intents
from bot.rules.actions.planning import Planned
from bot.rules.engine.results import Result
from bot.rules.happenings import Acted, SearchCapped, Stayed
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.movement.checks import lacking_bonus, with_totals
from bot.rules.play import apply
from bot.rules.play.inserting import shelve
from bot.rules.play.planning import Stuck
from bot.rules.refusal import Refusal
from bot.table.command import Outcome
from bot.table.commands.finishing import finish
from bot.table.context import TableContext

Plans = Sequence[Planned[intents.Move] | Stuck]
"""A move for each creature named, or why it stays, in the order of going."""


def going(plans: Plans) -> list[Planned[intents.Move]]:
    return [plan for plan in plans if isinstance(plan, Planned)]


def first_lacking(encounter: Encounter, plans: Plans) -> tuple[Creature, str] | None:
    """The first bonus that the bot would need for a roll, and does not have."""
    for move in going(plans):
        creature = encounter.by_id[move.intent.who]
        if skill := lacking_bonus(with_totals(move.record, move.intent.rolls), creature):
            return creature, skill
    return None


def _has_halted(result: Result, who: int) -> bool:
    """Whether an earlier leg of a creature's move has been cut short, or refused."""
    return any(
        (isinstance(told, Acted) and told.record.who == who and told.record.stop)
        or (isinstance(told, Stayed) and told.creature.id == who)
        for told in result.happenings
    )


def _shelved(table: TableContext, result: Result, plan: Planned[intents.Move] | Stuck) -> Encounter:
    """A leg that a roll has cut off is made after all, if that roll's result is changed."""
    made = (told.record for told in result.happenings if isinstance(told, Acted))
    cut = next((r for r in made if r.who == plan.intent.who and r.is_felled), None)
    if not cut or isinstance(plan, Stuck):
        return result.encounter
    return shelve(result.encounter, plan.exact(), cut.before.round, table, cut.id)


def execute(table: TableContext, encounter: Encounter, plans: Plans) -> Outcome:
    result = Result(encounter)
    for plan in plans:
        creature = encounter.by_id[plan.intent.who]
        if plan.intent.request.goes_on and _has_halted(result, creature.id):
            result = result.leaving(_shelved(table, result, plan))
            continue
        if isinstance(plan, Stuck):
            result = result.then_tell(Stayed(creature, plan.refusal))
            continue
        try:
            result = result.then(apply(result.encounter, plan.exact(), table, table.work))
        except Refusal as refusal:
            if result.encounter is encounter:
                raise
            # The dice have stopped an earlier mover somewhere unplanned.
            result = result.then_tell(Stayed(creature, refusal))
        if plan.ruling.capped:
            result = result.then_tell(SearchCapped(creature))
    outcome = table.acted(result, going(plans)[-1].intent.who).but(picture=True)
    ids = list(dict.fromkeys(plan.intent.who for plan in plans))
    outcome = finish(table, outcome, plans[0].intent.closing, ids)
    records = (happening.record for happening in result.happenings if isinstance(happening, Acted))
    return outcome.privately(any(record.partly_seen for record in records))

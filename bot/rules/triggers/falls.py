"""Who may fall, and who no longer can."""

from bot.rules.actions.fall import ask_about_fall, open_fall
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Performed, Result
from bot.rules.happenings import MayFall
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, last_round_of
from bot.rules.model.prompt import Question
from bot.rules.movement.checks import FALLS, mishap
from bot.rules.movement.leaps import hangs
from bot.rules.movement.legality import begin
from bot.rules.position.heights import fall_feet
from bot.rules.position.view import sees
from bot.rules.turns.timers import LostHold


def ask_about_slip(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    """A trip, a missed jump or a bad climb above the floor, or appearing in thin air."""
    record, creature = encounter.record(event.record.id), encounter.by_id[event.record.who]
    if not (record and fall_feet(encounter.board, creature)) or open_fall(encounter, creature):
        return Result(encounter)
    failed = any(mishap(check) == FALLS for check in record.made_checks)
    appeared = record.row.teleports and not _held_up(creature)
    asked = any(prompt.question is Question.FALL for prompt in record.prompts)
    if (record.tripped or hangs(record) or failed or appeared) and not asked:
        return ask_about_fall(encounter, record, inputs)
    return Result(encounter)


def ask_about_lost_hold(encounter: Encounter, event: LostHold, inputs: Inputs) -> Result:
    """Something other than an action of its own has left a creature without a hold."""
    creature = encounter.by_id[event.who]
    if open_fall(encounter, creature) or not fall_feet(encounter.board, creature):
        return Result(encounter)
    record = begin(encounter, creature, Action.FALL).but(
        id=inputs.new_id(f"may fall {creature.id}"), secret=not sees(encounter, creature)
    )
    after, happenings = ask_about_fall(encounter, record, inputs)
    [prompt] = (
        asked for other in after.records if other.id == record.id for asked in other.prompts
    )
    return Result(after, happenings if prompt.answer else [MayFall(creature, prompt)])


def check_falls(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change: ask about whoever has lost its hold, and no longer about the landed."""
    result = Result(after)
    for new in after.here:
        if (old := before.by_id.get(new.id, new)) is new and before.board is after.board:
            continue
        if not old.away and fall_feet(before.board, old) and not fall_feet(after.board, new):
            record = open_fall(result.encounter, new)
            if record and (prompt := record.open_prompt(Question.FALL)):
                record = record.without_prompt(prompt)
                if old.fly and not new.fly:  # It has floated down, unless it fell before that.
                    record = record.with_prompt(prompt.but(last_round=last_round_of(after)))
                result = result.leaving(result.encounter.with_record(record))
        elif new.height and _held_up(old) and not _held_up(new):
            result = result.then_tell(LostHold(new.id))
    return result


def _held_up(creature: Creature) -> bool:
    flies = creature.fly and creature.turn.game.moving.stays_aloft(creature)
    by_itself = flies or (creature.clinging and not creature.helpless)
    return bool(creature.riding or creature.holder or by_itself)

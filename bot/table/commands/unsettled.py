"""What must be answered before much time goes by for the party."""

from bot.formats.values import some_of
from bot.rules.actions.journey import unsettled
from bot.rules.model.encounter import Situation
from bot.rules.refusal import Refusal
from bot.table.command import ButtonSpec, Outcome, Refused
from bot.table.commands.answers import Pending


def answers_first(fight: Situation) -> Outcome | None:
    """A refusal, if a save or an attack on the party is open."""
    if not (waiting := dict.fromkeys(record.name for record in unsettled(fight))):
        return None
    text = f"A question is still open for {some_of(waiting)}. Answer it first."
    return Outcome(answer=Refused(Refusal(text), [ButtonSpec("Answer", Pending())]))

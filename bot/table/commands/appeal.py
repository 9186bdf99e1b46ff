"""The Ask the GM button."""

from collections.abc import Iterable

from bot.rules.position.view import sees
from bot.table.command import Command, Outcome, Say
from bot.table.commands.deciding import choices
from bot.table.context import TableContext
from bot.table.events import Event
from bot.table.waits import Matter, Wait, WaitChanges


class Appeal(Command):
    """A player asks the GMs to overrule a refusal."""

    text: str
    command: str
    who: tuple[int, ...] = ()
    """Whom it is for, if the command does not say."""

    def actors(self) -> Iterable[int]:
        return self.who or Command.decoded(self.command).actors()

    def overrules(self) -> bool:
        return True

    async def run(self, table: TableContext) -> Outcome:
        encounter, who = table.encounter, tuple(self.actors())
        request = Wait(
            matter=Matter.REQUEST,
            # The refusal may name a creature that only this player knows of.
            secret=not all(sees(encounter, creature) for creature in table.view.creatures),
            who=who,
            names=tuple(table.creature(each).name for each in who),
            detail=self.text,
            asker=table.caller.user,
            command=self.command,
        )
        text, buttons = f"A player asks you to allow this: {self.text}", choices(request)
        outcome = Outcome(waits=WaitChanges(opened=[request]))
        if not request.secret:
            return outcome.but(posted=Say(text, buttons, encounter.gms))
        asked = Say("I have asked the GM in private.")
        return outcome.but(events=[Event(text=text, secret=True)], buttons=buttons, answer=asked)

"""The Ask the GM button."""

from collections.abc import Iterable

from bot.rules.position.view import sees
from bot.table.command import ButtonSpec, Command, Outcome, Say, Style
from bot.table.context import TableContext
from bot.table.events import Event


class Appeal(Command):
    """A player asks the GMs to overrule a refusal."""

    text: str
    command: str

    def actors(self) -> Iterable[int]:
        return Command.decoded(self.command).actors()

    def overrules(self) -> bool:
        return True

    async def run(self, table: TableContext) -> Outcome:
        encounter = table.encounter
        buttons = [ButtonSpec("Overrule", Command.decoded(self.command), Style.DANGER)]
        text = f"A player asks you to allow this: {self.text}"
        if all(sees(encounter, each) for each in table.view.creatures):
            return Outcome(posted=Say(text, buttons, encounter.gms))
        # The refusal may name a creature that only this player knows of.
        asked = Say("I have asked the GM in private.")
        return Outcome(events=[Event(text=text, secret=True)], buttons=buttons, answer=asked)

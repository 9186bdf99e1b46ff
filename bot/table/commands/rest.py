"""`/party rest`."""

from collections.abc import Sequence

from bot.rules.actions import intents
from bot.rules.actions.resting import check_nobody_is_dying
from bot.rules.engine.results import Result
from bot.rules.play import apply
from bot.rules.position.lookout import is_lookout
from bot.rules.position.view import view
from bot.rules.position.watching import is_still_a_foe
from bot.rules.refusal import Refusal
from bot.rules.words import listed
from bot.table.command import ButtonSpec, Outcome, Ruled, Say, Style
from bot.table.context import TableContext
from bot.table.events import Event
from bot.table.waits import Matter, Wait


class Rest(Ruled):
    agreed: int | None = None
    """The `stamp` at which a player was asked."""

    async def run(self, table: TableContext) -> Outcome:
        return self.rule(table, await table.waits(public=True))

    def rule(self, table: TableContext, waits: Sequence[Wait] = ()) -> Outcome:
        encounter, seen = table.encounter, view(table.encounter)
        party = [c for c in seen.creatures if is_lookout(c) and not c.dead]
        if not (table.is_gm or any(map(table.controls, party))):
            raise Refusal("You have no creature in the party. Press Join under /status.")
        if not (table.is_gm or encounter.exploring):
            raise Refusal("A fight is on. Ask the GM for /turn order kind:explore, and then rest.")
        if not table.is_gm and (foe := next(filter(is_still_a_foe, seen.creatures), None)):
            raise Refusal(f"Nobody can rest with {foe.name} in sight.")
        check_nobody_is_dying(encounter)
        ending = {each.name: None for c in party for each in c.enchantments if each.ends}
        again = encounter.rested == encounter.turns_had
        unruled = not table.is_gm and any(wait.matter is Matter.MISHAP for wait in waits)
        if (again or unruled or (ending and not table.is_gm)) and self.agreed != encounter.stamp:
            confirm = ButtonSpec("Confirm", Rest(agreed=encounter.stamp), Style.MAIN)
            asked = [f"A night's rest ends {listed(ending)}."] if ending else []
            asked += ["The GM has yet to say what the party has run into."] * unruled
            asked += ["The party has just rested. Confirm for another night."] * again
            return Outcome(answer=Say(" ".join(asked), [confirm]))
        after, happenings = apply(encounter, intents.Rest(), table)
        text, by_level = (
            "The party rests for the night.",
            encounter.rules.game.wounding.rests_by_level,
        )
        if unknown := [c.name for c in party if c.wounds and by_level and not c.hit_dice]:
            text += f" No level is on file for {listed(unknown)}, so I take it for 1."
        told = Event(text=text, pings=() if table.is_gm else encounter.gms)
        return Outcome.of(Result(after, [])).adding(told, *happenings)

"""The Join button: a player claims a party creature, or makes one."""

from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.sheet import PARTY
from bot.rules.model.traits import Armor, Race, Size
from bot.rules.refusal import Refusal
from bot.table.command import (
    MENU_OPTIONS,
    ButtonSpec,
    Command,
    Form,
    FormField,
    Outcome,
    Ruled,
    Say,
    Style,
    as_menu,
)
from bot.table.commands.creature.add import Add, Arrival
from bot.table.context import TableContext, about
from bot.table.events import place

_RACES = {str(race): race.capitalize() for race in Race if race is not Race.OTHER}
_ARMORS = {str(armor): f"{armor.capitalize()} armor" for armor in Armor if armor is not Armor.NONE}
_SIZES = {str(size): size.capitalize() for size in Size}
# A form has five parts at most, so race and armor share one.
_FIELDS = (
    FormField("name", "Name"),
    FormField(
        "traits",
        "Race and armor",
        "Up to one of each",
        required=False,
        options=_RACES | _ARMORS,
        most=2,
    ),
    FormField("size", "Size", "Medium, or as its race", required=False, options=_SIZES),
    FormField("speed", "Speed in feet, before armor", "30, or as its race", required=False),
    FormField("at", "Square (or leave it for me to offer some)", "B7", required=False),
)


class Join(Command):
    """Offers the party's unowned creatures, and a new one."""

    tag = "Join"
    changes = False

    page: int = 0

    async def run(self, table: TableContext) -> Outcome:
        seen = table.view.creatures
        free = [c for c in seen if c.side == PARTY and c.owner is None and not c.dead]
        if not free:
            return await Create().run(table)
        start = self.page * MENU_OPTIONS
        options = (
            ButtonSpec(
                each.name,
                Claim(who=each.id),
                note=f"{each.size.title()}, at {place(each.footprint)}",
            )
            for each in free[start : start + MENU_OPTIONS]
        )
        buttons = as_menu("Choose a creature", options)
        if len(free) > start + MENU_OPTIONS:
            buttons.append(ButtonSpec("More", Join(page=self.page + 1)))
        buttons.append(ButtonSpec("New creature", Create(), Style.MAIN))
        return Outcome(answer=Say("Pick a creature to play, or make your own.", buttons))


def _claimed(table: TableContext, encounter: Encounter, creature: Creature) -> Encounter:
    owned = encounter.with_creatures(creature.but(owner=table.caller.user))
    return table.meaning(owned, creature.id)


class Claim(Ruled):
    who: int

    def rule(self, table: TableContext) -> Outcome:
        creature, user = table.creature(self.who), table.caller.user
        if creature.owner is not None or creature.side != PARTY:
            raise Refusal(f"{creature.name} has been taken since. Press Join again.")
        after = _claimed(table, table.encounter, creature)
        event = about(after, after.by_id[creature.id], f"{creature.name} is now run by")
        next_step = f"{creature.name} is yours, at {creature.at}. Move it with /move."
        return Outcome(after, [event.but(pings=(user,))], answer=Say(next_step))


class Create(Command):
    """The form for a player's new creature."""

    name: str | None = None
    at: str = ""
    speed: str = ""
    size: str = ""
    traits: str = ""
    """A race, an armor or both, with a comma between."""

    async def run(self, table: TableContext) -> Outcome:
        if self.name is None:
            return Outcome(answer=Form("Your creature", _FIELDS, self))
        add = Add(
            arrival=Arrival(at=self.at.strip() or None, side=PARTY),
            name=self.name,
            speed=self.speed.strip(),
            size=self.size.strip(),
            race=self._one_of(_RACES, "race"),
            armor=self._one_of(_ARMORS, "armor"),
        )
        outcome = await add.run(table)
        if after := outcome.encounter:
            return outcome.but(encounter=_claimed(table, after, after.creatures[-1]))
        offer = outcome.answer
        assert isinstance(offer, Say)
        squares = [button._replace(command=self.but(at=button.label)) for button in offer.buttons]
        return outcome.but(answer=offer._replace(buttons=squares))

    def _one_of(self, options: dict[str, str], kind: str) -> str | None:
        chosen = [each for each in self.traits.split(",") if each in options]
        if len(chosen) > 1:
            both = " and ".join(options[each] for each in chosen)
            raise Refusal(f"You chose {both}. Open the form again, and choose one {kind}.")
        return chosen[0] if chosen else None

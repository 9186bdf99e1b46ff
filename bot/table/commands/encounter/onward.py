"""`/encounter next`: this map ends, and the party goes on to another or back to an old one."""

import time

from bot.formats.storey_keys import storey_named
from bot.formats.values import some_of
from bot.rules.actions.intents import NextTurn
from bot.rules.actions.journey import (
    arrival_square,
    arrived,
    as_their_old_selves,
    party_packed,
    travellers,
    unsettled,
)
from bot.rules.actions.looking import found, look
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Order
from bot.rules.model.ruleset import RULESETS
from bot.rules.model.scene import MAX_CREATURES
from bot.rules.model.sheet import PARTY
from bot.rules.model.storey import GROUND, Landing
from bot.rules.play import apply
from bot.rules.position.view import sees, view
from bot.rules.position.watching import is_still_a_foe
from bot.rules.refusal import Refusal
from bot.rules.turns.order import yet_to_act
from bot.rules.words import fold, pick
from bot.table.command import ButtonSpec, Outcome, Refused, Say
from bot.table.commands.answers import Pending
from bot.table.commands.creature.names import apart_from
from bot.table.commands.encounter.earlier import ended_fight
from bot.table.commands.encounter.life_cycle import Start, opening
from bot.table.context import TableContext
from bot.table.events import Event, Kind

PARTY_LEAVES = "The party leaves"


class NextMap(Start):
    at: str | None = None
    storey: str | None = None

    async def run(self, table: TableContext) -> Outcome:
        old = table.record.encounter
        if not table.is_gm:
            raise Refusal("Only a GM of this encounter can take the party on. Ask one of them.")
        if not travellers(old):
            raise Refusal("There is no party here to take along. End this, and /encounter start.")
        if waiting := dict.fromkeys(record.name for record in unsettled(old)):
            text = f"A question is still open for {some_of(waiting)}. Answer it first."
            return Outcome(answer=Refused(Refusal(text), [ButtonSpec("Answer", Pending())]))
        if self.earlier:
            outcome = await self._back(table, self.earlier)
        else:
            outcome = await self.begun(table, sight=old.sight)
        assert outcome.encounter
        fight = self._with_the_party(table, old, outcome.encounter)
        portraits = {creature.portrait for creature in travellers(old) if creature.portrait}
        pictures = await table.store.library.pictures(table.record.key, portraits)
        await table.store.library.check_room(table.record.guild, sum(map(len, pictures.values())))
        text = f"{PARTY_LEAVES} {old.name} for {fight.name}."
        outcome = outcome.but(
            encounter=fight,
            events=[Event(text=text, kind=Kind.QUIET)],
            pictures={**outcome.pictures, **pictures},
            follows_at=int(time.time()),
        )
        back = f"{old.name} is kept as it was left. Go back with /encounter next earlier."
        notes = [*outcome.notes, back]
        if fight.draft:
            gone = None if old.draft or old.ended else Say(f"{PARTY_LEAVES} {old.name}.")
            return outcome.but(answer=opening(fight, table.caller.user, notes), posted=gone)
        news = [] if old.draft else [f"The party has come from {old.name}."]
        if fight.order is not Order.FREE and (due := yet_to_act(view(fight))):
            news.append(f"The fight here goes on. Yet to act: {some_of(c.name for c in due)}.")
        return outcome.but(answer=Say("\n".join(notes)), posted=opening(fight, notes=news))

    async def _back(self, table: TableContext, name: str) -> Outcome:
        if self != NextMap(earlier=name, at=self.at, storey=self.storey):
            raise Refusal("An earlier map comes back as it was. Give only at and storey.")
        fight = await ended_fight(table, name)
        return Outcome(fight.encounter.but(ended=False), resumes=fight)

    def _with_the_party(self, table: TableContext, old: Encounter, new: Encounter) -> Encounter:
        party = party_packed(old)
        stand_ins = self._stand_ins(new, party)
        was = new = new.on(storey_named(new, self.storey) if self.storey else GROUND)
        at, own_places = new.board.read_square(self.at) if self.at else None, {}
        if stand_ins and not (at or self.storey) and (self.earlier or not new.board.entrance):
            stand_ins = [new.by_id[creature.id] for creature in stand_ins]
            own_places = {fold(c.name): Landing(new.storey_of(c), c.at) for c in stand_ins}
            new, at = new.with_focus_on(stand_ins[0]), stand_ins[0].at
        before = new = _without(new, stand_ins)
        if len(new.creatures) + len(party.creatures) > MAX_CREATURES:
            raise Refusal(f"With the party, that map would have over {MAX_CREATURES} creatures.")
        chosen = pick(self.rules, RULESETS, "ruleset") if self.rules else old.rules
        new = apart_from(party, new).but(
            gms=old.gms,
            rules=old.rules if chosen.base == old.rules.base else chosen,
            table_dice=old.table_dice,
            open_figures=old.open_figures,
        )
        new = arrived(new, party, at or arrival_square(new), own_places, table)
        new = new.changing_each_storey(lambda f: look(before.on(f.storey), found(f)).encounter)
        if self.earlier:
            new = as_their_old_selves(new, was, stand_ins)
            stuck = new.order is not Order.FREE and not new.acting
            return apply(new, NextTurn(), table).encounter if stuck else new
        foes = any(is_still_a_foe(c) and sees(new, c) for c in new.creatures)
        return new.but(exploring=new.exploring or (old.exploring and not foes))

    def _stand_ins(self, new: Encounter, party: Encounter) -> list[Creature]:
        """Those whose places the party takes: itself as it once was, or a built-in scene's own."""
        names = {fold(creature.name) for creature in party.creatures}
        every = self.earlier or self.sample
        known = travellers(new) if self.earlier else [c for c in new.creatures if c.side == PARTY]
        ranks = {who: rank for rank, who in enumerate(new.march)}
        theirs = (creature for creature in known if every or fold(creature.name) in names)
        return sorted(theirs, key=lambda creature: ranks.get(creature.id, len(ranks)))


def _without(fight: Encounter, gone: list[Creature]) -> Encounter:
    """What was declared with them there cannot be revised without them."""
    ids = {creature.id for creature in gone}
    for creature in gone:
        fight = fight.without(creature)

    def without_their_areas(there: Encounter) -> Encounter:
        return there.but(areas=[area for area in there.areas if area.follows not in ids])

    bare = fight.but(ledger=(), records=(), paused=(), last_moved={}, stamp=fight.stamp + 1)
    return bare.changing_each_storey(without_their_areas)

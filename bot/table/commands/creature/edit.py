"""Changing a creature's figures, conditions, player and portrait, and removing it."""

import re
from collections.abc import Sequence

from bot.formats.creature_keys import EDIT_KEYS, canonical_key, edit_creature, keys_for, show_value
from bot.formats.creature_values import read_condition
from bot.formats.pictures import prepare_portrait
from bot.formats.values import is_none
from bot.rules.actions.holding import holding, is_beside
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Order
from bot.rules.model.sheet import MAX_CONDITIONS
from bot.rules.model.traits import OTHER_CONDITIONS, Condition
from bot.rules.position.placement import put, resized
from bot.rules.position.view import PLAIN_TO_SEE, figures_open, known_to, sees
from bot.rules.refusal import Refusal
from bot.rules.turns.timers import with_new_effects
from bot.rules.words import close_names, counted, listed, quoted
from bot.table.command import ButtonSpec, Command, Outcome, Ruled, Say, Style
from bot.table.commands.creature.hide import altered
from bot.table.commands.creature.names import giving_way
from bot.table.context import Group, TableContext, about
from bot.table.events import Event

GM_KEYS = ("at", "height", "hidden", "side", "squeezed", "underground", "clinging")
"""Setting these would move a creature, or hide it, by no rule."""
_FRIGHTENED_OF = re.compile(r"frightened\s+(?:of|by)\s+(.+)", re.IGNORECASE)
_PLURAL_KEYS = (
    *("attacks", "bonuses", "conditions", "feats", "skills", "weapons", "wounds"),
    *("saves", "death_saves"),
)


def _timed(table: TableContext, old: Creature, new: Creature) -> Creature:
    return with_new_effects(table.encounter, old, new, own=old.owner == table.caller.user)


class Edit(Ruled):
    who: str | None
    key: str
    value: str

    def rule(self, table: TableContext) -> Outcome:
        before = after = table.encounter
        creatures = [table.controlled(creature.id) for creature in table.group(self.who)]
        if (key := canonical_key(self.key)) in GM_KEYS:
            table.as_gm(f"set a creature's {key}")
        game = before.rules.game
        if key in EDIT_KEYS and key not in keys_for(game) and not is_none(self.value):
            raise Refusal(f"There is no {key} in {game.words.title}. Choose a key from the list.")
        changes, renamed = [], list[Event]()
        for old in creatures:
            new = self._settled(table, after, old, edit_creature(old, key, self.value))
            if new == old:
                continue
            timed = _timed(table, old, new)
            after, renamed = giving_way(after.with_creatures(timed), [timed])
            verb, past = ("are", "were") if key in _PLURAL_KEYS else ("is", "was")
            text = f"{old.name}: {key.replace('_', ' ')} {verb} now {show_value(new, key)}"
            shifted = f" It fills {new.footprint}." if new.across != old.across else ""
            changes.append((new.id, f"{text} ({past} {show_value(old, key)}).{shifted}"))
        if not changes:
            value = show_value(creatures[0], key)
            raise Refusal(f"{creatures[0].name} has {key}: {value} already. Nothing has changed.")
        outcome = altered(before, after, changes, figure=key not in PLAIN_TO_SEE)
        return outcome.adding(*renamed)

    def _settled(
        self, table: TableContext, encounter: Encounter, old: Creature, new: Creature
    ) -> Creature:
        """The edited creature, made to fit the encounter."""
        if new.name != old.name:
            namesake = table.named(new.name)
            if (namesake and namesake.id != new.id) or len(table.group(self.who)) > 1:
                raise Refusal(f"Another creature would be called {new.name}. Choose another name.")
        if new.initiative is None and encounter.order is not Order.FREE:
            raise Refusal("In initiative, every creature needs a count. Give a number.")
        if new.at != old.at:
            return put(encounter, new, new.at)
        if new.across != old.across:
            return resized(known_to(encounter, old), new, old.footprint)
        if new.across > 1 and not new.squeezed and old.squeezed and new.size is not old.size:
            return put(encounter, new, new.at)
        encounter.board.require(new.footprint)
        return new


def _likely_meant(word: str) -> list[str]:
    if isinstance(word, Condition) or word in OTHER_CONDITIONS:
        return []
    return close_names(word, map(str, Condition))[:3]


def _could_wrestle(fight: Encounter, named: Sequence[Creature]) -> bool:
    """Two enemies side by side who are said to be grappled are grappling each other."""
    if len(named) != 2 or any(each.holder or fight.victim_of(each) for each in named):
        return False
    one, other = named
    apart = one.side == other.side or Condition.PINNED in other.conditions or not one.actions
    return not apart and is_beside(fight, one.footprint, other.footprint)


class SetCondition(Ruled):
    who: Group
    condition: str
    rounds: int | None = None
    remove: bool = False
    verbatim: bool = False
    """The word is no slip for one that the rules know."""

    def rule(self, table: TableContext) -> Outcome:
        encounter, typed = table.encounter, self.condition.strip()
        on = not (self.remove or typed.startswith("-"))
        creatures = [
            table.controlled(creature.id) for creature in table.group(self.who, dead_too=not on)
        ]
        fright = _FRIGHTENED_OF.fullmatch(typed) if on else None
        source = table.creature(fright[1]) if fright else None
        condition = Condition.FRIGHTENED if fright else read_condition(typed.lstrip("+-"))
        had = any(condition in creature.conditions for creature in creatures)
        if on and not (had or self.verbatim) and (meant := _likely_meant(condition)):
            again = self.but(who=tuple(creature.id for creature in creatures))
            buttons = [ButtonSpec(each, again.but(condition=each), Style.MAIN) for each in meant]
            buttons.append(ButtonSpec(f"Keep {quoted(condition)}", again.but(verbatim=True)))
            text = f"Did you mean {listed(meant, 'or')}? {quoted(condition)} would have no effect."
            return Outcome(answer=Say(text, buttons))
        if (
            on
            and not had
            and any(len(creature.conditions) >= MAX_CONDITIONS for creature in creatures)
        ):
            raise Refusal(f"A creature can have {MAX_CONDITIONS} conditions. Remove one first.")
        if self.rounds is not None and not (on and 1 <= self.rounds <= 1000):
            raise Refusal("Rounds is how long a new condition lasts, from 1 to 1000.")
        altering = ((old, old.with_condition(condition, on, self.rounds)) for old in creatures)
        if source:
            altering = ((old, new.fearing(source.id)) for old, new in altering)
        changed = [_timed(table, old, new) for old, new in altering if new != old]
        if not changed:
            state = f"{condition} already. To end it, add remove:true" if on else f"not {condition}"
            raise Refusal(f"{creatures[0].name} is {state}.")
        changes = []
        for creature in changed:
            shown = self.rounds and figures_open(encounter, creature)
            lasts = f" for {counted(self.rounds, 'round')}" if self.rounds and shown else ""
            if lasts and creature.timers[condition] != self.rounds:
                lasts += " after this one"
            lasts = f" of {source.name}{lasts}" if source and sees(encounter, source) else lasts
            now = "now" if on else "no longer"
            idle = " That has no effect on my rulings." * (
                on and condition not in encounter.rules.game.conditions
            )
            changes.append((creature.id, f"{creature.name} is {now} {condition}{lasts}.{idle}"))
        after = encounter.with_creatures(*changed)
        if on and condition is Condition.GRAPPLED and _could_wrestle(after, changed):
            holder, held = changed
            after = holding(after, holder, held, Condition.GRAPPLED, kept=None)
            if sees(after, holder):
                changes.append((held.id, f"{holder.name} is the one who holds {held.name}."))
        outcome = altered(encounter, after, changes)
        figures = self.rounds and not all(figures_open(encounter, each) for each in changed)
        return outcome.privately(figures)


class SetOwner(Ruled):
    who: str | None
    owner: int

    def rule(self, table: TableContext) -> Outcome:
        named = [table.controlled(creature.id) for creature in table.group(self.who)]
        owner = None if self.owner in table.encounter.gms else self.owner
        if not (given := [each.but(owner=owner) for each in named if each.owner != owner]):
            raise Refusal(f"{named[0].name} is theirs already. Nothing has changed.")
        after = table.encounter.with_creatures(*given)
        by, pings = ("by", (owner,)) if owner else ("by the GM.", ())
        events = [about(after, it, f"{it.name} is now run {by}").but(pings=pings) for it in given]
        return Outcome(after, events)


class SetPortrait(Command):
    working = "Preparing the portrait…"

    who: str | None
    data: bytes

    async def run(self, table: TableContext) -> Outcome:
        encounter, creature = table.encounter, table.controlled(self.who)
        digest, data = prepare_portrait(self.data)
        await table.store.library.check_room(table.record.guild, len(data))
        after = encounter.with_creatures(creature.but(portrait=digest))
        event = about(after, creature, f"{creature.name} has a new portrait.")
        return Outcome(after, [event], picture=True, pictures={digest: data})


class Remove(Ruled):
    who: str | None

    def rule(self, table: TableContext) -> Outcome:
        before = after = table.encounter
        events = []
        for creature in (table.controlled(c.id) for c in table.group(self.who, dead_too=True)):
            after = after.without(creature)
            events.append(about(before, creature, f"{creature.name} leaves the encounter."))
        return Outcome(after, events, picture=True)

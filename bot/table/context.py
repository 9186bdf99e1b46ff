"""One caller's seat at one channel's table: what they may see, and what they may do."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from random import Random

from bot.rules.engine.results import Result
from bot.rules.frozen import derived
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.ruleset import NICHE, Ruleset
from bot.rules.model.sheet import PARTY
from bot.rules.model.storey import GROUND, Storey
from bot.rules.movement.work import Work
from bot.rules.position.lookout import party_storey
from bot.rules.position.view import View, figures_open, player_sides, sees, view
from bot.rules.refusal import Refusal
from bot.rules.turns.order import is_due, is_ridden
from bot.rules.words import fold, listed, pick, quoted
from bot.table.command import Caller, Command, Outcome
from bot.table.events import Event
from bot.table.ids import PostIds
from bot.table.store import Fight, Store
from bot.table.store.erasure import NO_GM
from bot.table.waits import Wait

NO_ENCOUNTER = "There is no encounter in this channel. Start one with /encounter start."
BEING_SET_UP = "A GM is setting up an encounter here. Wait for them to use /encounter open."

Group = str | int | tuple[int, ...] | None
"""Creatures as they were typed, or by id, as a button must hold them."""


class TableContext:
    def __init__(self, caller: Caller, fight: Fight | None, store: Store, dice: Random) -> None:
        self.caller, self.fight, self.store, self.dice = caller, fight, store, dice
        self.work = Work()
        """The one budget of the command that is being ruled on."""
        self.is_gm = bool(fight and caller.user in fight.encounter.gms)
        self.ids = PostIds()
        self.named_a_secret = False
        """The command has named, or been taken to mean, a creature that the table cannot see."""

    def roll(self, sides: int) -> int:
        return self.dice.randint(1, sides)

    def new_id(self) -> str:
        return self.ids.draw()

    @property
    def record(self) -> Fight:
        """The channel's latest fight, even if it has ended."""
        if not self.fight:
            raise Refusal(NO_ENCOUNTER)
        if self.fight.unreadable:
            raise Refusal(
                f"I cannot read this channel's encounter: {self.fight.unreadable}. Tell whoever "
                "hosts me. Whoever started it, or Manage Server, can free the channel with "
                "/encounter end."
            )
        if self.fight.encounter.draft and not self.is_gm:
            raise Refusal(NO_ENCOUNTER if self.fight.encounter.ended else BEING_SET_UP)
        return self.fight

    @property
    def encounter(self) -> Encounter:
        """The truth. What goes back to the caller must come from `view`."""
        if (encounter := self.record.encounter).ended:
            again = ", or bring the last one back with /undo" if self.is_gm else ""
            raise Refusal(f"{NO_ENCOUNTER.removesuffix('.')}{again}.")
        return encounter

    @property
    def playing(self) -> bool:
        """Whether there is an encounter that the caller may know of."""
        encounter = self.fight.encounter if self.fight and not self.fight.unreadable else None
        return bool(encounter and not encounter.ended and (self.is_gm or not encounter.draft))

    @derived
    def view(self) -> View:
        return view(self.encounter, self.caller.user)

    @property
    def public_view(self) -> View:
        if self.encounter.draft:
            raise Refusal("This is a draft, so nothing can be posted. Use /encounter open first.")
        if (storey := self.encounter.storeys_by_id[self.encounter.storey]).is_secret:
            raise Refusal(f"The party has not been to {storey.name}, so this stays private.")
        return view(self.encounter)

    def focus(self, storey: int) -> None:
        """From now on `encounter` and `view` have this storey in focus."""
        if storey != (fight := self.record).encounter.storey:
            self.fight = fight._replace(encounter=fight.encounter.on(storey))
            vars(self).pop("view", None)

    def storey_called(self, name: str) -> Storey:
        """One that the caller knows of."""
        return pick(name, {s.name: s for s in self.view.storeys_by_id.values()}, "storey")

    def own_storey(self) -> int:
        """The one that a GM works on, or that a player's creature is on."""
        encounter = self.encounter
        if self.is_gm:
            return encounter.shown if encounter.shown in encounter.storeys_by_id else GROUND
        own = self.likely(self.own_creatures())
        return encounter.storey_of(own[0]) if own else party_storey(encounter)

    def storey_of(self, who: Group) -> int:
        """That of the first creature that is meant, if the caller knows of the storey."""
        with suppress(Refusal):
            storey = self.encounter.storey_of(self.group(who)[0])
            return storey if storey in self.view.storeys_by_id else self.own_storey()
        return self.own_storey()

    async def waits(self, public: bool = False) -> list[Wait]:
        """What play waits for a GM to do, as far as the caller, or the `public`, may know."""
        waits = await self.store.waits.open_in(self.record.key)
        known = (w for w in waits if not w.secret or self.is_gm or w.asker == self.caller.user)
        return [wait for wait in known if not (public and wait.secret)]

    async def rules(self) -> Ruleset:
        """The rules that this channel plays by: its encounter's, or else the caller's default."""
        if self.playing:
            return self.encounter.rules
        return await self.store.library.default_rules(self.caller.user) or NICHE

    def as_gm(self, to: str) -> Encounter:
        """The encounter, if the caller is one of its GMs."""
        encounter = self.encounter
        if not self.is_gm:
            remedy = "Ask one of them." if encounter.gms else NO_GM
            raise Refusal(f"Only a GM of this encounter can {to}. {remedy}")
        return encounter

    def creature(self, who: str | int | None) -> Creature:
        """A creature that the caller knows of, by name or id; for None, their own."""
        if isinstance(who, int):
            if who not in self.view.by_id:
                raise Refusal("That creature is no longer on the map. See /status.")
            return self.encounter.by_id[who]
        creature = self._spelt(who) if who and who.strip() else self.own_creature()
        self.mind_secrets([creature])
        return creature

    def mind_secrets(self, meant: Sequence[Creature]) -> None:
        """Keep the command's options private, if something in them means only the unseen."""
        if meant and not any(sees(self.encounter, each) for each in meant):
            self.named_a_secret = True

    def _spelt(self, who: str) -> Creature:
        named = {creature.name: creature.id for creature in self.view.creatures}
        wanted = fold(who)
        partly = [name for name in named if wanted and fold(name).startswith(wanted)]
        if not partly and who.strip().endswith("*"):
            raise Refusal(f"That takes one creature at a time, so not {quoted(who)}.")
        if wanted in map(fold, named) or not partly:
            hides = not self.is_gm and (self.view.sight or self.view.stairs)
            return self.encounter.by_id[pick(who, named, "creature" + " in sight" * bool(hides))]
        partly = [
            each.name for each in preferably_living(self.view.by_id[named[n]] for n in partly)
        ]
        # "Goblin 1" is not short for "Goblin 12".
        if len(partly) > 1 or wanted[-1].isdigit():
            raise Refusal(f"By {quoted(who)}, do you mean {listed(partly[:5], 'or')}?")
        return self.encounter.by_id[named[partly[0]]]

    def named(self, text: str) -> Creature | None:
        """The creature that the caller knows by exactly this name."""
        wanted = fold(text)
        found = [creature for creature in self.view.creatures if fold(creature.name) == wanted][:1]
        self.mind_secrets(found)
        return self.encounter.by_id[found[0].id] if found else None

    def group(self, who: Group, dead_too: bool = False) -> list[Creature]:
        """One creature or several: `Ogre, Wolf`, or `Goblin*` for all whose names start so.

        A star passes over the dead, unless it matches nobody else.
        """
        if isinstance(who, tuple):
            return [self.creature(each) for each in who]
        if not isinstance(who, str) or self.named(who) or not who.strip(",; "):
            return [self.creature(who)]
        found: dict[int, Creature] = {}
        # On a phone, a list of one-word names is often typed with no commas.
        parts = who.split() if all(map(self.named, who.split())) else re.split("[,;]", who)
        for part in filter(None, map(str.strip, parts)):
            if part.endswith("*") and not self.named(part):
                start, seen = fold(part.rstrip("*")), self.view.creatures
                alike = [each for each in seen if fold(each.name).startswith(start)]
                ids = [each.id for each in (alike if dead_too else preferably_living(alike))]
                if not ids:
                    raise Refusal(f"No creature's name starts with {quoted(part.rstrip('*'))}.")
                self.mind_secrets([self.encounter.by_id[who] for who in ids])
            else:
                ids = [self.creature(part).id]
            found |= {who: self.encounter.by_id[who] for who in ids}
        return list(found.values())

    def own_creatures(self) -> list[Creature]:
        """Those that are the caller's to run, with whoever's turn it is first."""
        encounter = self.encounter
        owners = (self.caller.user, None) if self.is_gm else (self.caller.user,)
        own = [c for c in encounter.creatures if c.owner in owners and not c.has_vanished]
        own = [each for each in own if not is_ridden(encounter, each)]  # Its rider speaks for it.
        latest = encounter.last_moved.get(self.caller.user)
        return sorted(own, key=lambda each: (not is_due(encounter, each), each.id != latest))

    def likely(self, own: Sequence[Creature]) -> list[Creature]:
        """Of the caller's creatures, those that they may mean if they name none.

        A GM who also plays means their character, unless they are in the middle of another's turn.
        """
        user, own = self.caller.user, preferably_living(own)
        due = [each for each in own if is_due(self.encounter, each)] or list(own)
        aside = {who for who, _ in self.encounter.put_aside}  # What is owed comes first.
        due = [each for each in due if each.id in aside] or due
        due = [each for each in due if not each.summons] or due  # A caster comes before those.
        latest = self.encounter.last_moved.get(user)
        if any(creature.id == latest and creature.owner is None for creature in due):
            return due
        return [creature for creature in due if creature.owner == user] or due

    def own_creature(self) -> Creature:
        """The caller's creature whose turn it is, else the one that they last moved or claimed."""
        encounter, own = self.encounter, self.own_creatures()
        if not own:
            remedy = (
                "Name one in who" if self.is_gm and encounter.creatures else "Use /creature add"
            )
            join = "" if self.is_gm else ", or press Join under /status"
            raise Refusal(f"You have no creature in this encounter. {remedy}{join}.")
        likely = self.likely(own)
        if len(likely) > 1 and likely[0].id != encounter.last_moved.get(self.caller.user):
            names = [each.name for each in likely[:5]]
            if len(likely) > len(names):
                names.append("another")
            raise Refusal(f"Which creature? Put {listed(names, 'or')} in who.")
        return likely[0]

    def controls(self, creature: Creature) -> bool:
        rider = self.encounter.rider_of(creature) or creature
        return self.is_gm or self.caller.user in (creature.owner, rider.owner)

    def controlled(self, who: str | int | None) -> Creature:
        """A creature that the caller owns, or any if they are a GM."""
        if not self.controls(creature := self.creature(who)):
            raise Refusal(
                f"{creature.name} is not yours: only its player or a GM can do that. "
                "Name one of your own in who, or claim one with Join under /status."
            )
        return creature

    def moves(self, creature: Creature) -> bool:
        """Besides their own, any player moves a member with no player while the party explores."""
        shared = self.encounter.exploring and creature.side == PARTY and creature.owner is None
        rider = self.encounter.rider_of(creature)
        in_party = PARTY in player_sides(self.encounter, self.caller.user)
        return self.controls(creature) or (shared and in_party and not (rider and rider.owner))

    def movable(self, who: str | int | None) -> Creature:
        return creature if self.moves(creature := self.creature(who)) else self.controlled(who)

    def caster(self, who: str | int | None) -> Creature:
        """The same, but a player who names nobody means their first creature, and not its beasts.

        Only one that is in the middle of its turn comes before that, unless it is a summons.
        """
        creature = self.controlled(who)
        if not (who or self.is_gm or creature.turn.begun):
            creature = min(self.likely(self.own_creatures()), key=lambda each: each.id)
        maker = self.encounter.by_id.get(creature.summons.maker or 0) if creature.summons else None
        return maker if maker and not who and self.controls(maker) else creature

    def on_side(self, text: str) -> list[Creature]:
        """Those whom the caller knows of, of a side such as `party` or `foes`."""
        known = () if self.named(text) else self.view.creatures
        return [self.encounter.by_id[c.id] for c in known if fold(c.side) == fold(text)]

    def side_or_group(self, who: Group) -> list[Creature]:
        """A side is those of it whom the table sees."""
        side = self.on_side(who) if isinstance(who, str) else []
        return [c for c in side if sees(self.encounter, c) and not c.dead] or self.group(who)

    def plannable(self, who: str | int | None) -> Creature:
        """A creature whose moves the caller may try out: theirs, or one on their side."""
        creature = self.creature(who)
        sides = player_sides(self.encounter, self.caller.user) or {PARTY}
        if not self.controls(creature) and not (
            creature.side in sides and self.view.knows(creature)
        ):
            raise Refusal(f"{creature.name} is not on your side, so only a GM can plan its moves.")
        return creature

    def onlooker(self, ids: Iterable[int]) -> int | None:
        """The caller, if they are planning for a creature that is not theirs to move."""
        theirs = all(self.moves(self.encounter.by_id[who]) for who in ids)
        return None if theirs else self.caller.user

    def acted(self, result: Result, who: int) -> Outcome:
        """The outcome of an action, whose creature is then the one that the caller means."""
        return Outcome.of(result._replace(encounter=self.meaning(result.encounter, who)))

    def meaning(self, encounter: Encounter, who: int) -> Encounter:
        """An encounter in which the caller means this creature when they name none."""
        return encounter.but(last_moved=encounter.last_moved | {self.caller.user: who})


async def run_in_focus(table: TableContext, command: Command) -> Outcome:
    """Run a command on the storey that it is about."""
    if table.playing and table.encounter.storeys:
        table.focus(command.focus(table))
    return await command.run(table)


def preferably_living(creatures: Iterable[Creature]) -> list[Creature]:
    """Those of them that are not dead, or all of them if all are."""
    every = list(creatures)
    return [each for each in every if not each.dead] or every


def about(encounter: Encounter, creature: Creature, text: str, figure: bool = False) -> Event:
    """An event that is secret if the creature is, or if it gives away a foe's `figure`."""
    secret = not sees(encounter, creature) or (figure and not figures_open(encounter, creature))
    return Event(text=text, secret=secret, owner=creature.owner if secret else None)

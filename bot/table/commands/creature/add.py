"""Creatures join the encounter: typed in, from a stat block, or from the shelf."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.formats.creature_keys import build_creature, edit_creature
from bot.formats.scene_file import read_scene
from bot.formats.stat_block import Origin, read_stat_blocks
from bot.formats.uploads import read_stat_upload
from bot.rules.actions.looking import found
from bot.rules.combat.converting import in_game
from bot.rules.frozen import Frozen
from bot.rules.model.board import Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Order
from bot.rules.model.grid import Space, Square
from bot.rules.model.scene import MAX_CREATURES
from bot.rules.model.sheet import FOES, PARTY
from bot.rules.position.placement import put, standing_room, why_not
from bot.rules.position.view import View, figures_open, gm_view, on_true_ground, sees, view
from bot.rules.refusal import Refusal
from bot.rules.turns.order import newcomer
from bot.rules.words import fold, listed
from bot.table.command import ButtonSpec, Command, Form, FormField, Outcome, Say
from bot.table.commands.creature.arriving import (
    Allowed,
    on_real_floor,
    seen_on_arrival,
    unveiled,
    within_a_walk,
)
from bot.table.commands.creature.names import giving_way, numbered
from bot.table.context import TableContext, about
from bot.table.events import square_of

MOST_FOR_A_PLAYER = 30
"""So that no player can take up the room that the GM needs."""

FORM_TEXT = 4000
"""The characters that a box in a form holds. Discord cuts a longer paste without a word."""

_SQUARES_OFFERED = 5
_CUT = (
    f"⚠️ That text fills the form, which holds {FORM_TEXT:,} characters, so its end has probably "
    "been cut off. For a longer text, attach it as a file to /creature import."
)


class Arrival(Frozen):
    """The options that every way of adding creatures has."""

    at: str | None = None
    side: str | None = None
    owner: int | None = None
    hidden: bool = False
    count: int = 1

    def check(self, table: TableContext) -> None:
        if not 1 <= self.count <= MAX_CREATURES:
            raise Refusal(f"The count must be from 1 to {MAX_CREATURES}.")
        if self.hidden:
            table.as_gm("hide a creature")
        if self.owner not in (None, table.caller.user):
            table.as_gm("add a creature for someone else")
        if self.side and fold(self.side) != PARTY:
            table.as_gm("add a creature outside the party")
        if self.at:
            table.encounter.board.read_square(self.at)

    def applied(self, table: TableContext, creature: Creature) -> Creature:
        owner = self.owner if table.is_gm else table.caller.user
        players = owner is not None and owner not in table.encounter.gms
        creature = edit_creature(creature, "side", self.side or (PARTY if players else FOES))
        return creature.but(owner=owner if players else None, hidden=self.hidden)


def _known_at(table: TableContext, creature: Creature, square: Square | None) -> View:
    """What a newcomer's square is chosen by. If the table will see it, no secret may shift it."""
    encounter = table.encounter
    if not table.is_gm:
        return unveiled(table.view)
    if not square:
        return gm_view(encounter)
    there = creature.but(at=square)
    known = view(encounter) if sees(encounter, there) else gm_view(encounter)
    on_fog = encounter.veil.touches(there.footprint) or known.gm
    return on_true_ground(known, encounter) if on_fog else known


def _no_room(seen: View) -> str:
    if not seen.fog:
        return "The map has no room."
    remedy = "Give a square under the fog" if seen.gm else "A GM can lift some, or add it for you"
    return f"There is no room outside the fog. {remedy}."


def _allowed(table: TableContext, seen: View) -> Allowed:
    """Never a square that is not known to be floor."""
    near: Allowed = (lambda _: True) if table.is_gm else within_a_walk(seen)
    return lambda space: not seen.board.terrain_under(space) & Terrain.FOG and near(space)


def _beside(table: TableContext, seen: View, placed: Sequence[Creature]) -> Allowed:
    """Clear of those who have been placed, and under fog only if the first of them is."""
    fog, allowed = seen.veil, _allowed(table, seen)
    fogged = fog.covers(placed[0].footprint)

    def suits(space: Space) -> bool:
        taken = any(space.overlaps(each.footprint) for each in placed)
        return fog.covers(space) == fogged and not taken and allowed(space)

    return suits


async def with_portrait(table: TableContext, outcome: Outcome, saved: str | None) -> Outcome:
    if not (saved and outcome.encounter):
        return outcome
    library, guild = table.store.library, table.record.guild
    pictures = (await library.load(guild, table.caller.user, "creature", saved)).pictures
    await library.check_room(guild, sum(map(len, pictures.values())))
    return outcome.but(pictures=pictures)


class Admit(Command):
    """Puts creatures on the map side by side, or offers squares where they would fit."""

    creatures: tuple[Creature, ...]
    arrival: Arrival
    report: str = ""
    """For the caller alone."""
    saved: str | None = None
    """The saved creature whose portrait comes with it."""
    private: bool = False
    """The command's options held figures."""
    numbers_namesakes: bool = False
    origins: tuple[tuple[str, Origin], ...] = ()
    """For those from a stat block, each name with the game that the block is of."""

    def check_game(self, table: TableContext) -> None:
        for name, origin in self.origins:
            origin.check(name, table.encounter.rules.game)

    async def run(self, table: TableContext) -> Outcome:
        return await with_portrait(table, self._rule(table), self.saved)

    def _rule(self, table: TableContext) -> Outcome:
        self.arrival.check(table)
        placed = self.lined_up(table, [self.arrival.applied(table, c) for c in self.creatures])
        return Outcome(answer=placed) if isinstance(placed, Say) else self._joined(table, placed)

    def lined_up(self, table: TableContext, batch: Sequence[Creature]) -> list[Creature] | Say:
        """Each with its name and its square, or else the squares that would do."""
        self.check_game(table)
        coming = len(batch) * self.arrival.count
        if not table.is_gm and len(table.own_creatures()) + coming > MOST_FOR_A_PLAYER:
            raise Refusal(
                f"A player can bring {MOST_FOR_A_PLAYER} creatures. A GM can add more for you."
            )
        if len(table.view.creatures) + coming > MAX_CREATURES:
            raise Refusal(f"An encounter holds {MAX_CREATURES} creatures. Remove some first.")
        square = table.encounter.board.read_square(self.arrival.at) if self.arrival.at else None
        seen = _known_at(table, batch[0], square)
        allowed = _allowed(table, seen)
        trouble: Refusal | str | None = why_not(seen, batch[0], square) if square else None
        if square and not trouble and not allowed(put(seen, batch[0], square).footprint):
            trouble = f"Only a GM can add a creature where the party cannot walk, as at {square}"
        if trouble or not square:
            why = trouble or "You gave no square in at"
            return self._elsewhere(seen, batch[0], square, why, allowed)
        return list(self._named(table, self._placed(table, seen, batch, square)))

    def _elsewhere(
        self,
        seen: View,
        creature: Creature,
        square: Square | None,
        trouble: Refusal | str,
        allowed: Allowed,
    ) -> Say:
        friends = (other.at for other in seen.here if other.side == creature.side)
        middle = Square(seen.board.width // 2, seen.board.height // 2)
        spaces = standing_room(seen, creature, square or next(friends, middle), allowed)
        squares = [str(space.square) for space in islice(spaces, _SQUARES_OFFERED)]
        remedy = f"It would fit at {listed(squares, 'or')}." if squares else _no_room(seen)
        text = f", so {creature.name} has not been added. {remedy}"
        buttons = [ButtonSpec(at, self.but(arrival=self.arrival.but(at=at))) for at in squares]
        return Say((f"{self.report}\n".lstrip(), trouble, text), buttons)

    def _placed(
        self, table: TableContext, seen: View, batch: Sequence[Creature], square: Square
    ) -> list[Creature]:
        """Side by side, on ground that is known, or else that the first of them come to see."""
        encounter, first = table.encounter, put(seen, batch[0], square)
        true_ground = seen.ground is encounter.board
        placed = [first if true_ground else on_real_floor(encounter, first, [])]
        if not true_ground and encounter.sight and encounter.veil.touches(first.footprint):
            seen = seen_on_arrival(encounter, placed, seen.user)
        start, kind = placed[0].at, None
        for creature in [each for each in batch for _ in range(self.arrival.count)][1:]:
            if kind != (kind := creature.across):
                spaces = standing_room(seen, creature, start, _beside(table, seen, placed))
            if not (space := next(spaces, None)) and encounter.sight and not true_ground:
                seen = seen_on_arrival(encounter, placed, seen.user)
                spaces = standing_room(seen, creature, start, _beside(table, seen, placed))
                space = next(spaces, None)
            if not space:
                where = "under the fog" if seen.veil.covers(placed[0].footprint) else "in the open"
                raise Refusal(
                    f"There is no room {where} for them all, from {creature.name} on. Add fewer."
                )
            there = creature.moved_to(space)
            placed.append(there if true_ground else on_real_floor(encounter, there, placed))
        return placed

    def _named(self, table: TableContext, placed: Sequence[Creature]) -> Iterator[Creature]:
        """Numbered if need be. Those whom the table will see count only each other."""
        encounter, names = table.encounter, [fold(each.name) for each in placed]
        public = sees(encounter, placed[0])
        others = (c for c in table.view.creatures if not public or sees(encounter, c))
        taken = {fold(other.name) for other in others}
        for creature in placed:
            if names.count(fold(creature.name)) > 1:
                creature = creature.but(name=numbered(creature.name, taken))
            elif fold(creature.name) in taken and not (
                self.report or self.saved or self.numbers_namesakes
            ):
                raise Refusal(
                    f"There is a creature called {creature.name} already. Choose another "
                    f"name, such as {numbered(creature.name, taken)}."
                )
            elif fold(creature.name) in taken:
                creature = creature.but(name=numbered(creature.name, taken))
            taken.add(fold(creature.name))
            yield creature

    def _joined(self, table: TableContext, creatures: Sequence[Creature]) -> Outcome:
        before = table.encounter
        after = before.joined_by(*(newcomer(before, creature, table) for creature in creatures))
        joined = after.creatures[-len(creatures) :]
        after, renamed = giving_way(after, joined)
        counts = before.order is not Order.FREE
        known = view(found(after))  # One of the party makes its storey known by being there.
        each = [
            f"{c.name} at {square_of(known if sees(after, c) else after, c)}"
            + (f" (initiative {c.initiative})" if counts else "")
            for c in joined
        ]
        first = joined[0]
        text = f"Joining {'the party' if first.side == PARTY else first.side}: {listed(each)}."
        event = about(after, first, text)
        if first.owner not in (None, table.caller.user):
            event = event.but(pings=(first.owner,))
        answer = Say(self.report) if self.report else None
        outcome = Outcome(after, [event, *renamed], picture=True, answer=answer)
        return outcome.privately(self.private and not figures_open(after, first))


class Add(Command):
    arrival: Arrival = Arrival()
    name: str | None = None
    saved: str | None = None
    size: str | None = None
    speed: str | None = None
    reach: str | None = None
    race: str | None = None
    armor: str | None = None
    hp: str | None = None
    ac: str | None = None
    weapons: str | None = None

    async def run(self, table: TableContext) -> Outcome:
        self.arrival.check(table)
        return await (await self.admission(table)).run(table)

    async def admission(self, table: TableContext) -> Admit:
        secret = ("speed", "armor", "hp", "ac", "weapons")
        options = ("name", "race", "size", "reach", *secret)
        keys = {key: value for key in options if (value := getattr(self, key))}
        if self.saved:
            guild, user = table.record.guild, table.caller.user
            kept = await table.store.library.load(guild, user, "creature", self.saved)
            [creature] = read_scene(kept.data).scene.creatures
            creature = in_game(creature, table.encounter.rules.game)
            if self.hp:
                creature = creature.but(max_hp=None)
            for key, value in keys.items():
                creature = edit_creature(creature, key, value)
        elif not self.name:
            raise Refusal("Give the creature a name, or pick one of yours in saved.")
        else:
            creature = build_creature(keys, table.encounter.rules.game)
        private = bool(self.saved or self.race or keys.keys() & secret)
        return Admit(creatures=(creature,), arrival=self.arrival, saved=self.saved, private=private)


def _fills_the_form(text: str) -> bool:
    """Discord may count an emoji as two, and trim a space or a blank line at the cut."""
    return len(text.encode("utf-16-le", "replace")) // 2 >= FORM_TEXT - 2


def paste_form(then: Command) -> Form:
    """What is pasted goes into the command's `text`."""
    label = f"Stat blocks, up to {FORM_TEXT:,} characters"
    hint = "One block or several, of this table's game. For more, attach a file instead."
    return Form("Paste a stat block", [FormField("text", label, hint, long=True)], then)


class Import(Command):
    """Stat blocks from a file, or else from a box to paste them into."""

    working = "Reading the stat blocks…"

    arrival: Arrival = Arrival()
    data: bytes | None = None
    text: str | None = None

    async def run(self, table: TableContext) -> Outcome:
        game = table.encounter.rules.game
        self.arrival.check(table)
        if self.data is None and self.text is None:
            return Outcome(answer=paste_form(self))
        admit = await self.admission()
        admit.check_game(table)
        creatures = [in_game(creature, game) for creature in admit.creatures]
        return await self._admit(table, admit.but(creatures=creatures))

    async def _admit(self, table: TableContext, admit: Admit) -> Outcome:
        return await admit.run(table)

    async def admission(self) -> Admit:
        warnings = [_CUT] if _fills_the_form(self.text or "") else []
        if self.data is not None:
            blocks = read_stat_upload(self.data)
        else:
            try:
                blocks = read_stat_blocks(self.text or "")
            except Refusal as refusal:
                if not warnings:
                    raise
                raise Refusal(f"{refusal}\n{_CUT}") from None
        if len(blocks) * self.arrival.count > MAX_CREATURES:
            raise Refusal(
                f"That is {len(blocks) * self.arrival.count} creatures, and an encounter holds "
                f"{MAX_CREATURES}. Import only those that you need."
            )
        creatures = tuple(block.creature for block in blocks)
        origins = tuple((block.creature.name, block.origin) for block in blocks if block.origin)
        report = "\n".join((*warnings, *(block.report() for block in blocks)))
        return Admit(creatures=creatures, arrival=self.arrival, report=report, origins=origins)

"""`/storey` and `/terrain stairs`: the other maps of an encounter, and the ways between them."""

from itertools import count

from bot.formats.creature_keys import build_creature
from bot.formats.imported import Imported
from bot.formats.uploads import read_upload
from bot.formats.values import some_of
from bot.rules.engine.inputs import Dice
from bot.rules.model.board import ROCK, Board
from bot.rules.model.encounter import Encounter
from bot.rules.model.fog import Fog
from bot.rules.model.grid import Space
from bot.rules.model.scene import MAX_CREATURES, Scene
from bot.rules.model.sheet import PARTY
from bot.rules.model.storey import (
    GROUND,
    MOST_STAIRS,
    MOST_STOREYS,
    Landing,
    Layers,
    Stairs,
    Storey,
)
from bot.rules.position.view import view
from bot.rules.refusal import Refusal
from bot.rules.turns.order import newcomer
from bot.rules.words import fold
from bot.table.command import Command, Outcome, Ruled
from bot.table.commands.creature.names import apart_from
from bot.table.commands.map import ShowMap
from bot.table.context import TableContext
from bot.table.events import Event, Kind


class AddStorey(Command):
    working = "Reading the map…"

    name: str
    size: str | None = None
    data: bytes | None = None

    async def run(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("add a storey")
        name = build_creature({"name": self.name}).name
        if len(encounter.storeys) >= MOST_STOREYS:
            raise Refusal(f"An encounter can have {MOST_STOREYS} storeys. Use /encounter next.")
        if any(fold(storey.name) == fold(name) for storey in encounter.storeys_by_id.values()):
            raise Refusal(f"There is a storey called {name} already. Choose another name.")
        source = await self._source(encounter)
        await table.store.library.check_room(
            table.record.guild, sum(map(len, source.pictures.values()))
        )
        after = _with_storey(encounter, name, source.scene, table)
        text = (
            f"{name} is added, {after.board.width}x{after.board.height}, and your commands now "
            "work on it. It is a secret until the party has been there. Join it up with "
            "/terrain stairs."
        )
        told = Event(text=text, notes=tuple(source.notes), secret=True)
        return Outcome(after, [told], picture=True, pictures=source.pictures, private=True)

    async def _source(self, encounter: Encounter) -> Imported:
        if self.data is None:
            board = encounter.board
            board = (
                Board.of_size(self.size) if self.size else Board.blank(board.width, board.height)
            )
            return Imported(Scene(board=board), {}, [], draft=False, names_rules=False)
        if self.size:
            raise Refusal("A storey has one source, and you gave size and file. Keep one.")
        if (source := read_upload(self.data)).scene.storeys:
            raise Refusal("That scene has several storeys. Open it with /encounter next.")
        return source


def _with_storey(encounter: Encounter, name: str, scene: Scene, dice: Dice) -> Encounter:
    """It brings its map, its areas and its foes. The party is here already."""
    id_ = next(n for n in count(GROUND) if n not in encounter.storeys_by_id)
    layers = Layers(board=scene.board, fog=Fog().complement(scene.board))
    storey = Storey(id=id_, name=name, layers=layers, fog_when_found=scene.fog)
    there = encounter.with_storey(storey).on(id_).but(shown=id_)
    filed = Encounter.of(scene)
    for creature in (creature for creature in filed.creatures if creature.side == PARTY):
        filed = filed.without(creature)
    if len(there.creatures) + len(filed.creatures) > MAX_CREATURES:
        raise Refusal(f"With that file's, there would be over {MAX_CREATURES} creatures.")
    counted = (newcomer(there, creature, dice) for creature in filed.creatures)
    return there.joined_from(apart_from(there, filed.with_creatures(*counted)))


class ShowStorey(Ruled):
    name: str

    def focus(self, table: TableContext) -> int:
        return table.storey_called(self.name).id

    def rule(self, table: TableContext) -> Outcome:
        storey, encounter = table.storey_called(self.name), table.encounter
        shown = ShowMap(storey=storey.name, area="all" if table.is_gm else None).rule(table)
        if not table.is_gm or encounter.shown == storey.id:
            return shown
        text = f"The GM's commands now work on {storey.name}."
        told = Event(text=text, kind=Kind.QUIET, secret=True)
        return shown.but(encounter=encounter.but(shown=storey.id), events=[told])


class RemoveStorey(Ruled):
    name: str

    def rule(self, table: TableContext) -> Outcome:
        encounter, gone = table.as_gm("remove a storey"), table.storey_called(self.name)
        if gone.id == GROUND:
            raise Refusal(f"{gone.name} is the first map, and stays. Use /encounter next.")
        if there := [c.name for c in encounter.on(gone.id).here if not c.has_vanished]:
            raise Refusal(f"Move or remove those who are there first: {some_of(there)}.")
        after = encounter.on(GROUND)
        for creature in (c for c in after.creatures if after.storey_of(c) == gone.id):
            after = after.without(creature)
        after = after.but(
            storeys=[storey for storey in after.storeys if storey.id != gone.id],
            stairs=[ends for ends in after.stairs if all(end.storey != gone.id for end in ends)],
            shown=GROUND if after.shown == gone.id else after.shown,
        )
        told = Event(text=f"{gone.name} is removed.", secret=gone.is_secret)
        return Outcome(after, [told]).privately(gone.is_secret)


class SetStairs(Ruled):
    at: str
    storey: str | None = None
    to: str | None = None
    remove: bool = False

    def rule(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("change the map")
        near = Landing(encounter.storey, encounter.board.read_square(self.at))
        others = [stairs for stairs in encounter.stairs if near not in stairs]
        if self.remove:
            if len(others) == len(encounter.stairs):
                raise Refusal(f"There are no stairs at {near.at}.")
            return _told(
                encounter, encounter.but(stairs=others), f"The stairs at {near.at} are gone."
            )
        far = self._far_end(table, near)
        for end in (near, far):
            if encounter.on(end.storey).board.terrain(end.at) & ROCK:
                raise Refusal(f"{_named(encounter, end)} is solid. Put the stairs on floor.")
            if any(end in stairs for stairs in encounter.stairs):
                raise Refusal(
                    f"There are stairs at {_named(encounter, end)} already. Choose another "
                    "square, or take those away with remove:true."
                )
        if len(others) >= MOST_STAIRS:
            raise Refusal(f"An encounter can have {MOST_STAIRS} stairs. Remove some first.")
        after = encounter.but(stairs=(*others, Stairs(near, far)))
        text = f"Stairs join {_named(encounter, near)} to {_named(encounter, far)}."
        return _told(encounter, after, text)

    def _far_end(self, table: TableContext, near: Landing) -> Landing:
        encounter = table.encounter
        others = [storey for storey in encounter.storeys if storey.id != near.storey]
        if not others:
            raise Refusal("Stairs lead to another storey. Add one first, with /storey add.")
        if not self.storey and others[1:]:
            raise Refusal(f"To which storey? Name {some_of(storey.name for storey in others)}.")
        storey = table.storey_called(self.storey) if self.storey else others[0]
        if storey.id == near.storey:
            raise Refusal(
                f"Your commands work on {storey.name}, so the stairs start there. Name the storey "
                f"at their other end, or change over with /storey show."
            )
        return Landing(storey.id, encounter.on(storey.id).board.read_square(self.to or self.at))


def _named(encounter: Encounter, end: Landing) -> str:
    return f"{end.at} on {encounter.storeys_by_id[end.storey].name}"


def _told(before: Encounter, after: Encounter, text: str) -> Outcome:
    """Players are told only of an end that is in their sight, and not where it leads."""
    ends = [end for stairs in set(before.stairs) ^ set(after.stairs) for end in stairs]
    events = [Event(text=text, secret=True)]
    for end in ends:
        if not view(after.on(end.storey)).veil.covers(Space(*end.at)):
            known = len(view(after).storeys) > 1
            what = "are" if len(after.stairs) > len(before.stairs) else "are no longer"
            events.append(
                Event(text=f"There {what} stairs at {_named(after, end) if known else end.at}.")
            )
    return Outcome(after, events, picture=True, private=True)

"""The GM changes the map. Whatever that leaves the same for players is told to the GM alone."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from bot.formats.values import some_of
from bot.rules.actions.door import far_ends
from bot.rules.actions.looking import look
from bot.rules.model.board import ROCK, TERRAIN_NAMES, WALLS, Board, EdgeKind, Terrain, stacked
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import FEET, Edge, Space, Square, is_square, plain, read_areas, read_sides
from bot.rules.model.traits import Mode
from bot.rules.movement.terrain import footing
from bot.rules.position.placement import refitted, unsettled
from bot.rules.position.view import known_ground, known_to, sees
from bot.rules.refusal import Code, Refusal
from bot.rules.words import listed, pick
from bot.table.command import Outcome, Ruled, Say
from bot.table.context import TableContext
from bot.table.events import Event

_GROUNDS = TERRAIN_NAMES | {
    **dict.fromkeys(("rubble", "undergrowth", "ice", "stairs", "shallows"), Terrain.DIFFICULT),
    **dict.fromkeys(("wall", "rock"), Terrain.SOLID),
}
_EDGES = {kind.value: kind for kind in EdgeKind} | {"closed door": EdgeKind.DOOR}
_HAS_DC = ROCK | Terrain.WATER | Terrain.CLIMB
_NO_CHANGE = "The map is like that already, so nothing has changed."
_LOCKED = (EdgeKind.LOCKED_DOOR, EdgeKind.TRIED_DOOR)
_UNLOCKED = (EdgeKind.DOOR, EdgeKind.OPEN_DOOR, EdgeKind.SECRET_DOOR, EdgeKind.OPEN_PORTCULLIS)
_DOORS = (*_UNLOCKED, *_LOCKED, EdgeKind.PORTCULLIS)
_OPENINGS = (*_DOORS, EdgeKind.WINDOW)
UNDO_HINT = ("/undo brings it back.",)


@cache
def _described(flags: int) -> str:
    return listed(name for name, kind in TERRAIN_NAMES.items() if kind & flags) or "open"


def _areas(text: str) -> str:
    return "the whole map" if plain(text) == "all" else some_of(read_areas(text), 12)


def on_board(encounter: Encounter, board: Board) -> Encounter:
    """The encounter on another board. A creature squeezes or widens as the walls now ask."""
    after = encounter.but(board=board)
    for creature in encounter.here:
        if unsettled(after, creature) and not unsettled(encounter, creature):
            if fitted := refitted(known_to(after, creature), creature, creature.footprint):
                after = after.with_creatures(fitted)
            elif sees(encounter, creature):
                raise Refusal(
                    f"That would leave no room for {creature.name} at {creature.footprint}. "
                    "Move it first with /creature place."
                )
    return after


def _no_room_for(unseen: Sequence[Creature]) -> list[Event]:
    """An unseen creature does not hold up a change that the table will see. The GM is told."""
    text = f"That leaves no room for the unseen {some_of(each.name for each in unseen)}."
    advice = ("Use /creature place, or /undo.",)
    return [Event(text=text, notes=advice, secret=True)] if unseen else []


def _shown(before: Encounter, board: Board) -> Board:
    """What players will know of a changed board."""
    return known_ground(look(before, before.but(board=board)).encounter)


def _in_sight(encounter: Encounter, place: Square | Edge) -> bool:
    squares = place.squares if isinstance(place, Edge) else (place,)
    on_the_map = filter(encounter.board.holds, (Space(*square) for square in squares))
    return not all(map(encounter.veil.covers, on_the_map))


def _can_tell(encounter: Encounter, old: Board, new: Board) -> bool:
    """Whether players can tell apart two boards as they know them.

    Nobody notices a new DC on what is out of sight, or on a door, where it may be that of a lock.
    """
    if old.but(dcs={}) != new.but(dcs={}):
        return True
    for name in dict(old.dcs.items() ^ new.dcs.items()):
        place = new.read_square(name) if is_square(name) else new.read_edges(name)[0]
        door = isinstance(place, Edge) and new.edge(place) in _UNLOCKED
        if not door and _in_sight(encounter, place):
            return True
    return False


def map_changed(
    table: TableContext, board: Board, text: str, secret_parts: bool = False
) -> Outcome:
    """`secret_parts` says that the text names something which players are not to know."""
    before = table.encounter
    if board == before.board:
        raise Refusal(_NO_CHANGE)
    after = on_board(before, board)
    # Any change makes the party look again, which lifts fog that the GM has just laid.
    unchanged = _shown(before, before.board.but()) if before.sight else known_ground(before)
    seen = _can_tell(before, unchanged, _shown(before, board))
    events = [Event(text=text, secret=secret_parts or not seen)]
    if secret_parts and seen:
        events.append(Event(text="The GM changes the map."))
    walled_in = [c for c in after.here if unsettled(after, c) and not unsettled(before, c)]
    return Outcome(after, events + _no_room_for(walled_in), picture=True).privately(secret_parts)


def _inventory(things: Iterable[tuple[Square | Edge, str]]) -> str:
    """Such as `door at F3 east and F5 east; window at B2 north`."""
    places: dict[str, list[Square | Edge]] = {}
    for place, what in things:
        places.setdefault(what, []).append(place)
    return "; ".join(f"{what} at {some_of(where)}" for what, where in places.items())


def replacing(outcome: Outcome, lost: str) -> Outcome:
    """The GM alone is told, since what was there may have been a secret."""
    if not lost:
        return outcome
    return outcome.adding(Event(text=f"That replaced: {lost}.", notes=UNDO_HINT, secret=True))


def _with_dc(board: Board, places: Sequence[Square | Edge], dc: int | None, fits: bool) -> Board:
    if dc is not None and not (fits and 0 <= dc <= 100):
        raise Refusal(
            "A DC, from 0 to 100, is for water, climbs, walls, locks and barriers. Leave it out."
        )
    return board.with_dc(places, dc)


class Paint(Ruled):
    kind: str
    squares: str
    dc: int | None = None

    def rule(self, table: TableContext) -> Outcome:
        board = table.as_gm("change the map").board
        words = re.findall(r"[^\s,+&;]+", re.sub(r"\b(and|terrain)\b", "", plain(self.kind)))
        kinds = 0
        for word in words or [self.kind]:
            kinds |= pick(word, _GROUNDS, "kind of terrain")
        squares = board.read_squares(self.squares)
        painted = {square: stacked(board.terrain(square), kinds) for square in squares}
        changed = board.with_terrain(painted)
        if self.dc is not None or not kinds or kinds & _HAS_DC:
            changed = _with_dc(changed, squares, self.dc, bool(kinds & _HAS_DC))
        text = f"The ground is now {_described(kinds)} at {_areas(self.squares)}"
        text += f", DC {self.dc}." if self.dc is not None else "."
        if also := {flags & ~int(kinds) for flags in painted.values()} - {0}:
            text += f" Some of it is still {listed(sorted(map(_described, also)), 'or')} too."
        fogged = any(table.encounter.veil.covers(Space(*square)) for square in squares)
        gone = ((square, board.terrain(square) & ~flags) for square, flags in painted.items())
        lost = _inventory((square, _described(flags)) for square, flags in gone if flags and kinds)
        return replacing(map_changed(table, changed, text, fogged), lost)


class SetEdges(Ruled):
    kind: str
    where: str
    dc: int | None = None
    find: int | None = None

    def rule(self, table: TableContext) -> Outcome:
        board, kind = table.as_gm("change the map").board, pick(self.kind, _EDGES, "kind of edge")
        old = {edge: board.edge(edge) for edge in board.read_edges(self.where)}
        kept = {edge: was for edge, was in old.items() if was in _OPENINGS}
        # A run of wall leaves its openings. Naming nothing but those is how to wall them up.
        if kind is not EdgeKind.WALL or kept == old:
            kept = {}
        edges = [edge for edge in old if edge not in kept]
        changed = board.with_edges(dict.fromkeys(edges, kind))
        shown = edges if kind in (EdgeKind.DOOR, EdgeKind.OPEN_DOOR) else []
        ends = [end for edge in shown for end in far_ends(board, edge)]
        if self.find is not None and kind is not EdgeKind.SECRET_DOOR:
            raise Refusal("Only a secret door takes find. Use kind:secret door.")
        changed = changed.with_edges(dict.fromkeys(ends, kind)).with_find_dc(edges, self.find)
        changed = changed.but(latches=[each for each in board.latches if each[0] not in edges])
        takes_dc = changed.edge_code(*edges[0]) in WALLS or kind.endswith("barrier")
        # A secret door with a DC unlike its wall's would give itself away.
        disguised = [edge for edge, was in kept.items() if was is EdgeKind.SECRET_DOOR]
        changed = _with_dc(changed, [*edges, *disguised], self.dc, takes_dc)
        outcome, notes = self._announced(table, changed, kind, edges), []
        if ends:
            notes.append(f"So is the other end of that secret doorway, {ends[0]}.")
        if kept:
            notes.append(f"Left in it: {_inventory(kept.items())}. To wall one up, name it alone.")
        if self.dc is not None and kind in _UNLOCKED:
            notes.append(
                f"DC {self.dc} counts only for climbing it. For a check to pick or force it, "
                "use kind:locked door."
            )
        if self.dc is None and kind in _LOCKED:
            notes.append("With no dc, players can neither pick nor force it: only you can open it.")
        outcome = outcome.adding(*(Event(text=note, secret=True) for note in notes))
        lost = _inventory((edge, old[edge]) for edge in edges if _is_lost(old[edge], kind))
        return replacing(outcome, lost)

    def _announced(
        self, table: TableContext, changed: Board, kind: EdgeKind, edges: Sequence[Edge]
    ) -> Outcome:
        encounter, board = table.encounter, table.encounter.board
        places = some_of((f"{area} {side}" for area, side in read_sides(self.where)), 12)
        what = "nothing" if kind is EdgeKind.NONE else f"{'an' if kind[0] in 'ao' else 'a'} {kind}"
        dc = "" if self.dc is None or kind in _UNLOCKED else f", DC {self.dc}"
        text = f"There is now {what} at {places}{dc}."
        if kind is EdgeKind.SECRET_DOOR and changed != board:
            how = "With no find, a search leaves it to you" if self.find is None else ""
            text += f" {how or f'A search finds it at DC {self.find}'}."
            return Outcome(
                on_board(encounter, changed), [Event(text=text, secret=True)], picture=True
            )
        known = _shown(encounter, changed)
        unseen = any(known.edge(it) is not kind or not _in_sight(encounter, it) for it in edges)
        return map_changed(table, changed, text, unseen)


def _is_lost(old: EdgeKind, new: EdgeKind) -> bool:
    """Whether the GM may not have meant it. Cutting into a wall or opening a door is no loss."""
    if old is EdgeKind.WALL:
        return new not in (*_OPENINGS, EdgeKind.NONE, old)
    return old not in (EdgeKind.NONE, new) and not (old in _DOORS and new in _DOORS)


class Fog(Ruled):
    squares: str
    reveal: bool = False

    def rule(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("change the fog")
        squares = encounter.board.read_squares(self.squares)
        storey = encounter.storeys_by_id[encounter.storey]
        if storey.fog_when_found is not None:
            fog = storey.fog_when_found.with_squares(squares, covered=not self.reveal)
            what = "in the open" if self.reveal else "under fog"
            text = f"When the party comes to {storey.name}, {_areas(self.squares)} will be {what}."
            after = encounter.with_storey(storey.but(fog_when_found=fog))
            return Outcome(after, [Event(text=text, secret=True)])
        after = encounter.but(fog=encounter.fog.with_squares(squares, covered=not self.reveal))
        drafted = encounter.seen.drafted.with_squares(squares, covered=False)
        after = after.but(
            memory=encounter.memory.without(squares), seen=after.seen.but(drafted=drafted)
        )
        if after == encounter:
            raise Refusal(_NO_CHANGE)
        if self.reveal:
            seen = _can_tell(encounter, known_ground(encounter), known_ground(after))
            lifted = Event(text=f"The fog lifts from {_areas(self.squares)}.", secret=not seen)
            return Outcome(after, [lifted], picture=True)
        text = f"Fog covers {_areas(self.squares)}."
        if encounter.sight:
            text += " With sight on, it lifts again from what the party sees when it next moves."
        elif lost := [c.name for c in after.here if c.owner and after.fog.covers(c.footprint)]:
            text += f" Players cannot move {some_of(lost)} through it."
        return Outcome(after, [Event(text=text, secret=True)], picture=True)


class SetFloors(Ruled):
    squares: str
    feet: int
    dc: int | None = None

    def rule(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("change the map")
        board, squares = encounter.board, encounter.board.read_squares(self.squares)
        changed = board.with_floors(dict.fromkeys(squares, self.feet))
        if board.ceiling is not None and self.feet >= board.ceiling:
            raise Refusal(
                f"The ceiling is {board.ceiling} ft up, so that floor leaves no room. "
                "Raise the ceiling first, or paint the squares solid."
            )
        if self.dc is not None:
            changed = _with_dc(changed, squares, self.dc, fits=True)
        height = (
            f"{abs(self.feet)} ft {'up' if self.feet > 0 else 'down'}" if self.feet else "level"
        )
        text = f"The floor is now {height} at {_areas(self.squares)}"
        text += f", DC {self.dc} to climb." if self.dc is not None else "."
        fogged = any(encounter.veil.covers(Space(*square)) for square in squares)
        return map_changed(table, changed, text, fogged)


class SetCeiling(Ruled):
    feet: int | None = None
    remove: bool = False

    def rule(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("change the map")
        board = encounter.board
        if self.remove and self.feet is not None:
            raise Refusal("Give feet to set the ceiling, or remove:true to take it away, not both.")
        if self.remove:
            return map_changed(table, board.but(ceiling=None), "There is no ceiling now.")
        if self.feet is None:
            text = f"The ceiling is {board.ceiling} ft up. Take it away with remove:true."
            if board.ceiling is None:
                text = "There is no ceiling. Set one with feet."
            return Outcome(answer=Say(text))
        if self.feet % FEET or not FEET <= self.feet <= 1000:
            raise Refusal("A ceiling is 5, 10, 15 ft and so on, up to 1000. For none, use remove.")
        lowered = encounter.but(board=board.but(ceiling=self.feet))
        blocks = {c.id: footing(lowered, c, Mode.FLY, c.footprint).block for c in lowered.here}
        above = [creature for creature in lowered.here if blocks[creature.id] is Code.CEILING]
        if seen := [f"{c.name} ({c.height} ft up)" for c in above if sees(encounter, c)]:
            raise Refusal(
                f"A ceiling at {self.feet} ft would leave no room for {some_of(seen)}. "
                "Bring them down first, with /creature place and height."
            )
        outcome = map_changed(table, lowered.board, f"The ceiling is {self.feet} ft up.")
        return outcome.adding(*_no_room_for(above))

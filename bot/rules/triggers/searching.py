"""A search: one secret Perception check, against each hidden thing near enough and in sight."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from bot.rules.actions.door import whole_secret_door
from bot.rules.actions.stairs import stairs_at_hand, traps_across
from bot.rules.actions.traps import revealed
from bot.rules.actions.trials import traps_in
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Performed, Result
from bot.rules.happenings.finding import Searched, SearchedNear
from bot.rules.model.area import Area
from bot.rules.model.board import EDGE_CODES, ROCK, EdgeKind
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import FEET, Edge, Space, Square
from bot.rules.model.traits import Skill
from bot.rules.position.heights import on_floor
from bot.rules.position.lookout import is_lookout
from bot.rules.position.placement import nearest_free
from bot.rules.position.view import known_to
from bot.rules.position.vision import makes_out

SEARCH_FEET = 30
_TAKING_TEN = 10


class _Hidden(NamedTuple):
    thing: Area | Edge | Creature
    key: str
    """Names it among the things that have been searched for."""
    dc: int | None
    squares: Collection[Square]


def _hidden_things(fight: Encounter, searcher: Creature) -> Iterator[_Hidden]:
    board = fight.board
    for trap in traps_in(fight):
        yield _Hidden(trap, f"area {trap.id}", trap.find, trap.squares)
    for edge, _ in board.edges(EDGE_CODES[EdgeKind.SECRET_DOOR]):
        fronts = (at for at in edge.squares if board.holds(Space(*at)))
        floor = [at for at in fronts if not board.terrain(at) & ROCK]
        yield _Hidden(edge, f"{fight.storey} {edge}", board.finds.get(str(edge)), floor)
    for other in fight.here:
        lurks = other.hidden and not (other.invisible or other.dead or other.underground)
        if lurks and other.side != searcher.side:
            stealth = other.skills.get(Skill.STEALTH)
            dc = None if stealth is None else _TAKING_TEN + stealth
            yield _Hidden(other, f"creature {other.id}", dc, other.footprint.squares)


def _feet_to(fight: Encounter, searcher: Creature, squares: Iterable[Square]) -> int | None:
    """To the nearest of them that it can search."""
    measure, own = fight.rules.game.measure, searcher.footprint
    near = (at for at in squares if max(own.gaps(Space(*at))[:2]) * FEET <= SEARCH_FEET)
    spaces = (on_floor(fight.board, Space(*at)) for at in near)
    for feet, space in sorted((measure.feet_between(own, space), space) for space in spaces):
        veiled = is_lookout(searcher) and fight.veil.covers(space)
        if feet <= SEARCH_FEET and not veiled and makes_out(fight, searcher, space):
            return feet
    return None


def _within_range(fight: Encounter, searcher: Creature) -> Iterator[tuple[_Hidden, int, int]]:
    """Each with its feet and its storey. A stair's other end is as near as a neighbour."""
    for hidden in _hidden_things(fight, searcher):
        if (feet := _feet_to(fight, searcher, hidden.squares)) is not None:
            yield hidden, feet, fight.storey
    for _, far in stairs_at_hand(fight, searcher):
        for hidden in _hidden_things(fight.on(far.storey), searcher):
            if far.at in hidden.squares and not isinstance(hidden.thing, Edge):
                yield hidden, FEET, far.storey


def search(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    """The die is rolled even in an empty room, so that nothing at all tells the two apart."""
    record, searcher = event.record, encounter.by_id[event.record.who]
    if not record.row.searches or record.foiled:
        return Result(encounter)
    total = inputs.d20(f"search {searcher.id}") + searcher.skills.get(Skill.PERCEPTION, 0)
    found, for_the_gm, beyond = list[Area | Edge | Creature](), list[str](), list[str]()
    after, a_point = encounter, encounter.rules.game.moving.search_feet_a_point
    for (thing, key, dc, _), feet, storey in _within_range(encounter, searcher):
        if (key := f"{searcher.id} {key}") in after.searched:
            continue
        after = after.but(searched=(*after.searched, key))
        name = f"the secret door at {thing}" if isinstance(thing, Edge) else thing.name
        if dc is None:
            for_the_gm.append(name)
        elif total >= dc + (feet // a_point if a_point else 0) and is_lookout(searcher):
            after = _shown(after.on(storey), thing).on(encounter.storey)
            if storey == encounter.storey:
                found.append(thing)
            else:
                beyond.append(name)
    told = Searched(
        record,
        traps=[trap for t in found if isinstance(t, Area) and (trap := after.area(t.id))],
        doors=_one_edge_each(encounter, [thing for thing in found if isinstance(thing, Edge)]),
        creatures=[thing.name for thing in found if isinstance(thing, Creature)],
        beyond=beyond,
        across=[trap for trap in traps_across(after) if trap not in traps_across(encounter)],
    )
    asked = [SearchedNear(None, searcher.name, total, for_the_gm)] if for_the_gm else []
    return Result(after, [told, *asked])


def _shown(fight: Encounter, thing: Area | Edge | Creature) -> Encounter:
    if isinstance(thing, Area):
        return fight.with_area(thing.id, revealed(fight, thing))
    if isinstance(thing, Edge):
        door = dict.fromkeys(whole_secret_door(fight.board, thing), EdgeKind.DOOR)
        return fight.but(board=fight.board.with_edges(door))
    shown = thing.but(hidden=False)
    return fight.with_creatures(nearest_free(known_to(fight, shown), shown))


def _one_edge_each(fight: Encounter, edges: list[Edge]) -> list[Edge]:
    doors = {frozenset(whole_secret_door(fight.board, edge)): edge for edge in reversed(edges)}
    return sorted(doors.values())

"""With sight on, keeping the fog, the players' memory and the last-seen marks up to date."""

from collections.abc import Container, Iterator, Sequence

from bot.rules.actions.intents import SetSight
from bot.rules.areas.glimpses import in_the_open
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.happenings.sight import Glimpsed, NotesFound
from bot.rules.model.board import LEVEL, ROCK, Board, EdgeKind, Terrain, squares_at
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.fog import Fog, walls_along
from bot.rules.model.grid import Edge, Square
from bot.rules.model.record import ActionRecord
from bot.rules.model.sight import LastSeen, Memory, Seen
from bot.rules.position.false_fronts import FalseFront, false_fronts
from bot.rules.position.lookout import (
    Lookout,
    fog_of_mask,
    is_lookout,
    mask_of_fog,
    moments_of,
)
from bot.rules.position.masks import Frame, Mask
from bot.rules.position.view import areas_known, sees
from bot.rules.position.vision import eyes_of, lighting_of, opaque_of
from bot.rules.position.watching import changes_sight, is_foe

_DOORS = (EdgeKind.DOOR, EdgeKind.LOCKED_DOOR, EdgeKind.TRIED_DOOR)
_WAYS_IN = frozenset(EdgeKind) - {EdgeKind.WALL, EdgeKind.SECRET_DOOR}
"""Once the party is behind a false front, its rock must not pass for a dead end in the dark."""


def with_sight(encounter: Encounter, covering: bool = True) -> Encounter:
    """The encounter with sight turned on, and if `covering` under fog but for what is seen."""

    def looked_at(fight: Encounter) -> Encounter:
        dark = fight.but(fog=Fog().complement(fight.board)) if covering else fight
        return _looked(dark, dark, []).encounter

    return encounter.but(sight=True).changing_each_storey(looked_at)


def set_sight(encounter: Encounter, intent: SetSight, inputs: Inputs) -> Result:
    """With sight off, the fog stays. Ground that only seemed to be rock goes back under it."""
    if intent.on:
        return Result(with_sight(encounter))
    return Result(encounter.but(sight=False).changing_each_storey(_without_sight))


def _without_sight(fight: Encounter) -> Encounter:
    fog = fight.fog.with_squares(fight.memory.false_rock)
    return fight.but(fog=fog, seen=Seen(), memory=Memory())


def with_knowledge_of(known: Encounter, other: Encounter) -> Encounter:
    """Another course of events, with the ground that was explored in the `known` one."""
    if other.storey not in known.storeys_by_id:
        return other
    known, storey = known.on(other.storey), other.storeys_by_id[other.storey]
    if visited := storey.is_secret and not known.storeys_by_id[other.storey].is_secret:
        other = other.with_storey(storey.but(fog_when_found=None))
    if not ((visited or (known.sight and other.sight)) and known.board.area == other.board.area):
        return other
    if not (only_known := other.fog.without(known.fog)):
        return other
    kept = known.memory.without(only_known.complement(known.board).squares())
    return other.but(fog=other.fog.without(only_known), memory=other.memory.plus(kept))


def found(fight: Encounter) -> Encounter:
    """A storey is a secret, and all under fog, until one of the party is there."""
    if not fight.storeys or not (storey := fight.storeys_by_id[fight.storey]).is_secret:
        return fight
    everywhere = Fog().complement(fight.board)
    if not any(map(is_lookout, fight.here)):
        return fight if fight.fog == everywhere else fight.but(fog=everywhere)
    fog = everywhere if fight.sight else (storey.fog_when_found or Fog()).cut_to(fight.board)
    return fight.with_storey(storey.but(fog_when_found=None)).but(fog=fog)


def shown_to_players(draft: Encounter) -> Encounter:
    """The encounter opened to its players, who know only what the party sees at this moment."""

    def undrafted(fight: Encounter) -> Encounter:
        opened = fight.but(seen=fight.seen.but(drafted=Fog()))
        return _noting_areas(opened, opened) if opened.sight else opened

    return draft.but(draft=False).changing_each_storey(undrafted)


def look(before: Encounter, after: Encounter) -> Result:
    """What the players see after any change, and all that they saw on the way."""
    if not (before.sight and after.sight) or after is before:
        return Result(after)
    new = [record for record in after.records if not before.record(record.id)]
    new = [record for record in new if _is_on_this_storey(after, record)]
    walked = any(changes_sight(after, who) for each in new for who, *_ in each.tracks)
    if walked or before.board is not after.board or _outlook(before) != _outlook(after):
        return _looked(before, after, new)
    if before.fog != after.fog:  # What the GM covers stays covered until the party next looks.
        frame = Frame(after.board.width, after.board.height)
        fog = after.fog.without(fog_of_mask(frame, Lookout(after).feels()))
        after = after.but(fog=fog, seen=after.seen.but(squares=after.seen.squares.without(fog)))
    return Result(_noting_areas(before, _noting(before, after, new)))


def _is_on_this_storey(fight: Encounter, record: ActionRecord) -> bool:
    """One that takes the stairs is on the storey that it ends on."""
    return record.storey + record.spaces[record.end].away == fight.storey


def _outlook(fight: Situation) -> tuple[object, ...]:
    """All that sight depends on."""
    eyes = [
        (creature.footprint, eyes_of(creature)) for creature in fight.here if is_lookout(creature)
    ]
    return eyes, opaque_of(fight), lighting_of(fight), Lookout(fight).sensed({})


def _looked(before: Encounter, after: Encounter, new: Sequence[ActionRecord]) -> Result:
    lookout = Lookout(after)
    board, frame, now = after.board, lookout.frame, lookout.sees()
    swept = now
    for record in new:
        walked = record.end and not record.takes_stairs
        if walked and any(changes_sight(after, who) for who, *_ in record.tracks):
            swept |= lookout.sees(moments_of(record))
    unread = mask_of_fog(frame, after.fog)
    was_fog = unread | mask_of_fog(frame, after.seen.drafted.cut_to(board))
    learnt = (now if after.draft else swept) | lookout.feels()
    stale = frame.everything & ~was_fog & ~learnt
    memory = _remembered(before, after, frame, stale, learnt & ~lookout.opaque.solid)
    fronts, truly_seen = false_fronts(board), learnt
    disguised = {each.behind for each in fronts if not board.terrain(each.behind) & ROCK}

    def has_a_way_in(square: Square) -> bool:
        return _is_a_doorway(
            board, frame, truly_seen, square, _WAYS_IN if square in disguised else _DOORS
        )

    if doorways := list(filter(has_a_way_in, memory.false_rock)):
        memory, was_fog = memory.without(doorways), was_fog | frame.mask(doorways)
    false_rock = set(memory.false_rock)
    for false in [each for each in fronts if _is_faced(frame, learnt, each)]:
        unknown = frame.has(was_fog, false.behind) or false.behind in false_rock
        if unknown and not has_a_way_in(false.behind):
            memory = _as_rock(memory, board, false)
            learnt |= (face := frame.mask([false.behind]))
            now |= face if frame.has(now, false.front) else 0
    seen = after.seen.but(squares=fog_of_mask(frame, now), glows=tuple(lookout.glows(now)))
    if after.draft:
        seen = seen.but(drafted=fog_of_mask(frame, was_fog & learnt))
    looked = after.but(fog=fog_of_mask(frame, was_fog & ~learnt), seen=seen, memory=memory)
    looked = _noting_areas(before, _noting(before, looked, new, swept), learnt)
    unseen = {creature.id for creature in before.creatures if not sees(before, creature)}
    appeared = any(
        creature.id in unseen and sees(looked, creature) for creature in looked.creatures
    )
    movers = {record.who for record in new}
    fresh = (mark for mark in looked.seen.marks if mark not in before.seen.marks)
    glimpsed = [mark for mark in fresh if mark.who in unseen - movers]
    for record in new if was_fog & learnt or appeared or glimpsed else ():
        looked = looked.with_record(record.but(revealed=True))
    result = Result(looked, [Glimpsed(glimpsed)] if glimpsed else [])
    notes = [note for note in after.board.notes if frame.has(unread & swept, note.at)]
    return result.then_tell(NotesFound(None, notes)) if notes else result


def _remembered(
    before: Encounter, after: Encounter, frame: Frame, stale: Mask, floor_seen: Mask
) -> Memory:
    """The ground as it was last seen, where it has changed on some `stale` squares."""
    old, new, memory = before.board, after.board, after.memory
    cells, floors, edges = dict(memory.cells), dict(memory.floors), dict(memory.edges)
    lamps, dcs = dict(memory.lamps), dict(memory.dcs)
    if old is not new and old.area == new.area:
        level = LEVEL * len(new.cells)
        for square in _differences(old.cells, new.cells, new.width):
            cells.setdefault(square, old.terrain(square))
        for square in _differences(old.floors or level, new.floors or level, new.width):
            floors.setdefault(square, old.floor(square))
        changed = [
            Edge(*at, True) for at in _differences(old.uprights, new.uprights, new.width + 1)
        ]
        changed += (Edge(*at, False) for at in _differences(old.flats, new.flats, new.width))
        feet = {lamp.at: lamp.feet for lamp in old.lamps}
        for lamp in set(old.lamps) ^ set(new.lamps):
            lamps.setdefault(lamp.at, feet.get(lamp.at, 0))
        for edge in changed:
            edges.setdefault(edge, old.edge(edge))
        for place, _ in old.dcs.items() ^ new.dcs.items():
            dcs.setdefault(place, old.dcs.get(place))

    def is_stale(squares: Sequence[Square]) -> bool:
        explored = any(frame.has(stale, square) for square in squares)
        return explored and not any(frame.has(floor_seen, square) for square in squares)

    return memory.but(
        dcs=tuple((place, dcs[place]) for place in sorted(dcs) if is_stale(squares_at(place))),
        cells=tuple(sorted(item for item in cells.items() if frame.has(stale, item[0]))),
        floors=tuple(sorted(item for item in floors.items() if frame.has(stale, item[0]))),
        lamps=tuple(sorted(item for item in lamps.items() if frame.has(stale, item[0]))),
        edges=tuple(
            (edge, was)
            for edge, was in sorted(edges.items())
            if was is not new.edge(edge) and is_stale(edge.squares)
        ),
    )


def _differences(old: str, new: str, width: int) -> Iterator[Square]:
    for y, start in enumerate(range(0, len(new) if old != new else 0, width)):
        was, now = old[start : start + width], new[start : start + width]
        if was != now:
            yield from (Square(x, y) for x in range(width) if was[x] != now[x])


def _is_faced(frame: Frame, learnt: Mask, false: FalseFront) -> bool:
    return frame.has(learnt, false.front) and not frame.has(learnt, false.behind)


def _is_a_doorway(
    board: Board, frame: Frame, learnt: Mask, square: Square, kinds: Container[EdgeKind]
) -> bool:
    """Whether an edge of some kinds is now seen to lead into what was taken for rock."""
    x, y = square
    beside = (Square(x + 1, y), Square(x - 1, y), Square(x, y + 1), Square(x, y - 1))
    fronts = (at for at in beside if frame.has(learnt, at) and not board.terrain(at) & ROCK)
    return any(board.edge(Edge.between(square, at)) in kinds for at in fronts)


def _as_rock(memory: Memory, board: Board, false: FalseFront) -> Memory:
    """With the square behind a false front remembered as just like the rock beside it."""
    edge, _, behind, model = false
    if board.edge(edge) is EdgeKind.WALL or walls_along(board, edge):
        memory = memory.but(edges=sorted((dict(memory.edges) | {edge: EdgeKind.NONE}).items()))
    if behind in memory.false_rock:
        return memory
    rock, floor = (board.terrain(model), board.floor(model)) if model else (int(Terrain.SOLID), 0)
    return memory.but(
        cells=sorted([*memory.cells, (behind, rock)]),
        floors=sorted([*memory.floors, (behind, floor)]),
        lamps=sorted([*memory.lamps, (behind, 0)]),
    )


def _noting(
    before: Encounter, after: Encounter, new: Sequence[ActionRecord], swept: Mask = 0
) -> Encounter:
    """With the marks of the foes that have gone from sight."""
    frame = Frame(after.board.width, after.board.height)
    marks = {mark.who: mark for mark in after.seen.marks if after.board.holds(mark.space)}
    moves = {record.who: record for record in new if record.steps and not record.secret}
    for creature in after.creatures:
        old, space = before.by_id.get(creature.id), None
        if sees(after, creature):
            marks.pop(creature.id, None)
            continue
        if (move := moves.get(creature.id)) and not move.takes_stairs:
            way = enumerate(move.spaces[: move.end + 1])
            space = [None, *(each for step, each in way if step not in move.fogged)][-1]
        elif (
            old
            and not (creature.unseen or creature.away)
            and frame.block(creature.footprint) & swept
        ):
            space = creature.footprint
        elif old and not old.away and sees(before, old):
            space = old.footprint
        if space and old and is_foe(old) and not after.draft:
            marks[old.id] = LastSeen(who=old.id, name=old.name, side=old.side, space=space)
    seen = after.seen.but(marks=tuple(marks.values()))
    return after if seen == after.seen else after.but(seen=seen)


def _noting_areas(before: Encounter, after: Encounter, learnt: Mask = 0) -> Encounter:
    """With the areas remembered as they are on the squares that are in sight, or just `learnt`.

    What was in sight a moment ago counts too: darkness or mist is seen to fall, and then hides it.
    """
    if not (after.areas or after.memory.areas):
        return after
    board, memory = after.board, after.memory
    # An area whose casting is taken back in public was never there.
    cast = (record for record in before.records if record.area and not record.secret)
    undone = {each.area.id for each in cast if each.area and not after.record(each.id)}
    kept = [area for area in memory.areas if area.id not in undone or after.area(area.id)]
    if not board.holds(before.board.area):
        off_it = Fog().complement(board).complement(before.board)
        kept = [each.but(runs=in_the_open(each.runs, off_it)) for each in kept]
    veil = after.veil.without(fog_of_mask(Frame(board.width, board.height), learnt))
    veil = veil.without(before.seen.squares).with_squares(square for square, _ in memory.cells)
    if after.draft:  # Nobody is there to remember anything new.
        veil = Fog().complement(board)
    recalling = after.but(memory=memory.but(areas=kept))
    areas = tuple(each for each in areas_known(recalling, veil=veil) if not each.follows)
    return after if areas == memory.areas else after.but(memory=memory.but(areas=areas))

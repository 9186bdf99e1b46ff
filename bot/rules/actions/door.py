"""Doors and portcullises: which one is meant, and what comes of opening, picking or forcing it."""

from collections.abc import Sequence

from bot.rules.actions.intents import Act
from bot.rules.engine.inputs import Inputs
from bot.rules.model.actions import Action
from bot.rules.model.board import EDGE_CODES, ROCK, WALLS, Board, EdgeKind
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, S, Situation
from bot.rules.model.grid import FEET, Edge, Space, Square
from bot.rules.model.record import ActionRecord, LockTry
from bot.rules.model.traits import Skill
from bot.rules.position.lines import has_line, joined
from bot.rules.position.lookout import is_lookout
from bot.rules.position.occupancy import straddling
from bot.rules.refusal import Code, Forbidden, Refusal
from bot.rules.words import listed

HELPING_FEET = 30
"""While exploring, one of the party this near to whoever reaches a door can squeeze up to it."""
SHUT = (EdgeKind.DOOR, EdgeKind.LOCKED_DOOR, EdgeKind.TRIED_DOOR, EdgeKind.PORTCULLIS)
_LOCKED = (EdgeKind.LOCKED_DOOR, EdgeKind.TRIED_DOOR)
_BECOMES = {
    Action.OPEN: dict.fromkeys((EdgeKind.DOOR, EdgeKind.SECRET_DOOR, *_LOCKED), EdgeKind.OPEN_DOOR)
    | {EdgeKind.PORTCULLIS: EdgeKind.OPEN_PORTCULLIS},
    Action.CLOSE: {
        EdgeKind.OPEN_DOOR: EdgeKind.DOOR,
        EdgeKind.OPEN_PORTCULLIS: EdgeKind.PORTCULLIS,
    },
    Action.PICK: dict.fromkeys(_LOCKED, EdgeKind.DOOR),
    Action.FORCE: dict.fromkeys(_LOCKED, EdgeKind.OPEN_DOOR)
    | {EdgeKind.PORTCULLIS: EdgeKind.OPEN_PORTCULLIS},
}
"""For each action, the kinds that it works on, and what it makes of them."""
AGAINST_LOCKS = (Action.PICK, Action.FORCE)
_OPEN = (EdgeKind.OPEN_DOOR, EdgeKind.OPEN_PORTCULLIS)


def _door_in_reach(board: Board, creature: Creature, door: Sequence[Edge]) -> bool:
    """Whether it reaches both sides of some part of a door, and has a line to one."""
    own = creature.footprint
    for edge in door:
        if max(_gaps(own, edge)) <= max(1, creature.reach // FEET):
            sides = [square for square in edge.squares if board.holds(Space(*square))]
            if any(has_line(board, mine, side) for mine in own.squares for side in sides):
                return True
    return False


def _gaps(space: Space, edge: Edge) -> list[int]:
    return [max(space.gaps(Space(*square))) for square in edge.squares]


def whole_door(board: Board, edge: Edge) -> tuple[Edge, ...]:
    """Door edges that lie end to end are one door, unless the map or a wall parts them."""
    edges, upright = [edge], edge.upright
    for way in (-1, 1):
        here = edge
        while True:
            ahead = Edge(here.x + way * (not upright), here.y + way * upright, upright)
            x, y, _ = max(here, ahead)
            across = Edge(x, y, not upright), Edge(x - upright, y - (not upright), not upright)
            parted = any(board.edge_code(*each) in WALLS for each in across)
            parted = parted or max(here, ahead) in board.separate_doors
            if parted or board.edge(ahead) is not board.edge(edge):
                break
            edges.append(here := ahead)
    return tuple(sorted(edges))


def hands_of(fight: Situation, creature: Creature) -> list[Creature]:
    """The creature, and then those whose place at a door or a trap it may take."""
    if not (fight.exploring and is_lookout(creature)):
        return [creature]
    friends = (c for c in fight.creatures if c.side == creature.side and c.id != creature.id)
    near = (c for c in friends if max(c.footprint.gaps(creature.footprint)) * FEET <= HELPING_FEET)
    return [creature, *(c for c in near if joined(fight.board, c.footprint, creature.footprint))]


def _within_reach(
    board: Board, creature: Creature, edges: Sequence[Edge]
) -> dict[tuple[Edge, ...], int]:
    """Each door that it reaches, with how far off that is."""
    doors: dict[tuple[Edge, ...], int] = {}
    for edge in edges:
        if _door_in_reach(board, creature, [edge]):
            door, gap = whole_door(board, edge), min(_gaps(creature.footprint, edge))
            doors[door] = min(gap, doors.get(door, gap))
    return doors


def _meant(
    fight: Situation, creature: Creature, action: Action, among: Sequence[Edge]
) -> tuple[Edge, ...]:
    board, kinds = fight.board, _BECOMES[action]
    edges = among or [edge for kind in kinds for edge, _ in board.edges(EDGE_CODES[kind])]
    edges = [edge for edge in edges if board.edge(edge) in kinds]
    # Only the GM's own open a secret door, and never by mistake for another that is in reach.
    plain = [edge for edge in edges if board.edge(edge) is not EdgeKind.SECRET_DOOR]
    tried = (plain,) if is_lookout(creature) else (plain, edges)
    hands = hands_of(fight, creature)
    reached = (_within_reach(board, each, some) for some in tried for each in hands)
    if not (doors := next(filter(None, reached), None)):
        if among and EdgeKind.OPEN_DOOR not in kinds and board.edge(among[0]) in _OPEN:
            raise Refusal(f"{among[0]} is open already.")
        if action in AGAINST_LOCKS:
            raise Refusal(
                f"{creature.name} knows of no locked door within reach. Try to open it first."
            )
        code = Code.NO_OPEN_DOOR if action is Action.CLOSE else Code.NO_CLOSED_DOOR
        raise Forbidden(code, creature.name, here=creature.at, edge=among[0] if among else None)
    nearest = [door for door, gap in doors.items() if gap == min(doors.values())]
    if len(nearest) > 1:
        raise Refusal(f"Which door? Say {listed((f'door:{door[0]}' for door in nearest), 'or')}.")
    if other := straddling(fight, nearest[0]):
        raise Forbidden(Code.DOORWAY_TAKEN, creature.name, other=other.name, edge=nearest[0][0])
    return nearest[0]


def lock_dc(board: Board, door: Sequence[Edge]) -> int | None:
    """With none, only a GM can unlock a locked door, and a portcullis is not stuck."""
    return next((board.dcs[str(edge)] for edge in door if str(edge) in board.dcs), None)


def plan_door(fight: Situation, record: ActionRecord, intent: Act) -> ActionRecord:
    """A record with the door that its action is for, and what it should make of it."""
    action = record.action
    door = _meant(fight, fight.by_id[record.who], action, intent.door_among)
    kind, dc = fight.board.edge(door[0]), lock_dc(fight.board, door)
    record = record.but(door=door, door_to=_BECOMES[action][kind])
    if action not in AGAINST_LOCKS:
        return record
    if dc is None:
        remedy = "Only a GM can unlock it" if kind in _LOCKED else "Just open it"
        raise Refusal(f"There is no DC to pick or force what is at {door[0]}. {remedy}.")
    if fight.exploring and record.row.picks:
        record = record.but(door_to=EdgeKind.OPEN_DOOR)
    return record.but(lock=LockTry(dc))


def lock_bonus(creature: Creature, action: Action) -> int | None:
    """What it rolls at to pick or force a lock, if that is on file."""
    if creature.row_of(action).picks:
        return creature.skills.get(Skill.DISABLE_DEVICE)
    return None if creature.strength is None else (creature.strength - 10) // 2


def strength_giving(bonus: int) -> int:
    """The lowest score with this modifier."""
    score = 10 + 2 * bonus
    return score or 1


def can_unlatch(truth: Encounter, creature: Creature, door: Sequence[Edge]) -> bool:
    """Whether it is at a door on the side from which that opens freely."""
    latches = [(edge, behind) for edge, behind in truth.board.latches if edge in door]
    return any(
        _is_on_the_side_of(hand.at, edge, behind) and _door_in_reach(truth.board, hand, [edge])
        for edge, behind in latches
        for hand in hands_of(truth, creature)
    )


def _is_on_the_side_of(square: Square, edge: Edge, side: Square) -> bool:
    axis = 0 if edge.upright else 1
    return (square[axis] < edge[axis]) == (side[axis] < edge[axis])


def try_door(truth: Encounter, record: ActionRecord, intent: Act, inputs: Inputs) -> ActionRecord:
    """A record with any lock that it meets, and its check rolled unless that has a `total`.

    The GM's own creatures have the keys.
    """
    total = intent.total
    creature, kinds = truth.by_id[record.who], [truth.board.edge(edge) for edge in record.door]
    if lock := record.lock:
        die = inputs.d20("lock") if total is None else None
        total = (lock_bonus(creature, record.action) or 0) + die if die else total or 0
        record = record.but(lock=lock._replace(die=die, total=total), revealed=True)
        return record if total >= (lock.dc or 0) else record.but(door_to=kinds[0])
    if record.action is not Action.OPEN or record.overruled or not is_lookout(creature):
        return record
    if any(kind in _LOCKED for kind in kinds) and not can_unlatch(truth, creature, record.door):
        return record.but(door_to=EdgeKind.TRIED_DOOR, revealed=EdgeKind.LOCKED_DOOR in kinds)
    stuck = kinds[0] is EdgeKind.PORTCULLIS and lock_dc(truth.board, record.door) is not None
    return record.but(door_to=EdgeKind.PORTCULLIS) if stuck else record


def work_door(fight: S, record: ActionRecord) -> S:
    """The fight with a record's door as it leaves it."""
    assert record.row.door
    kind = record.door_to or record.row.door[1]
    if all(fight.board.edge(edge) is kind for edge in record.door):
        return fight
    return fight.but(board=fight.board.with_edges(dict.fromkeys(record.door, kind)))


def stayed_shut(record: ActionRecord) -> bool:
    """Whether a door has stayed shut against an action."""
    fast = record.door_to in (*_LOCKED, EdgeKind.PORTCULLIS)
    return fast and record.action is not Action.CLOSE


def door_ahead(board: Board, space: Space, dx: int, dy: int) -> Edge | None:
    """A closed door on the side of a space that a straight step would cross."""
    if bool(dx) == bool(dy):
        return None
    own = space.squares
    ahead = ((square, Square(square.x + dx, square.y + dy)) for square in own)
    edges = (Edge.between(here, there) for here, there in ahead if there not in own)
    return next((edge for edge in edges if board.edge(edge) in SHUT), None)


def whole_secret_door(board: Board, edge: Edge) -> list[Edge]:
    """All of its width, with any other end."""
    return [part for each in whole_door(board, edge) for part in (each, *far_ends(board, each))]


def far_ends(board: Board, door: Edge) -> list[Edge]:
    """A secret doorway through a square of rock has a door at each end, and is found as one."""
    x, y, upright = door
    dx, dy = (1, 0) if upright else (0, 1)
    sides = zip(sorted(door.squares), (-1, 1), strict=True)
    return [
        end
        for (i, j), way in sides
        if board.terrain((i + dy, j + dx)) & board.terrain((i - dy, j - dx)) & ROCK
        for end in [Edge(x + way * dx, y + way * dy, upright)]
        if board.edge(door) is board.edge(end) is EdgeKind.SECRET_DOOR
    ]

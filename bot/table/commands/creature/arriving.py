"""Where a player's new creature may arrive: where the party could walk, as far as they know.

Anywhere else it would pass a barrier for nothing, and with sight on uncover what lies beyond.
Only the first to come to a map of which nothing is known may arrive under its fog.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from bot.rules.actions.looking import look
from bot.rules.model.board import EDGE_CODES, ROCK, WALLS, EdgeKind, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import FEET, Space, Square
from bot.rules.model.sheet import PARTY
from bot.rules.position.occupancy import free_spaces, in_the_way, walled
from bot.rules.position.view import View, gm_view, on_true_ground, sees, view, would_be_seen
from bot.rules.refusal import Refusal

Allowed = Callable[[Space], bool]


def unveiled(seen: View) -> View:
    """With sight on and nothing explored, all of the map is taken for floor."""
    board = seen.board
    if not seen.sight or seen.fog.complement(board):
        return seen
    return seen.but(board=board.blank(board.width, board.height))


def seen_on_arrival(encounter: Encounter, placed: Sequence[Creature], user: int | None) -> View:
    """What is known once some newcomers have looked round."""
    return view(look(encounter, encounter.joined_by(*placed)).encounter, user)


def on_real_floor(encounter: Encounter, creature: Creature, placed: Sequence[Creature]) -> Creature:
    """A newcomer whose place was out of sight, moved off what it would find there.

    It then sees why. A creature that it would not see changes nothing.
    """
    if not encounter.veil.touches(creature.footprint):
        return creature
    met = [each for each in encounter.creatures if would_be_seen(encounter, each)]
    met = [each for each in met if encounter.sight or sees(encounter, each)]
    truth = on_true_ground(gm_view(encounter), encounter)
    truth = truth.but(creatures=[*met, *(each.but(id=-1) for each in placed)])
    space = creature.footprint
    over_a_pit = encounter.fog.touches(space) and truth.board.terrain_under(space) & Terrain.PIT
    if not (
        walled(truth.board, creature, space) or in_the_way(truth, creature, space) or over_a_pit
    ):
        return creature
    if not (free := next(free_spaces(truth, creature, creature.at), None)):
        raise Refusal(f"The map has no room for {creature.name}.")
    return creature.moved_to(free)


def within_a_walk(seen: View) -> Allowed:
    """With nobody of the party on the map, that is anywhere."""
    party = (
        creature for creature in seen.here if creature.side == PARTY or creature.owner == seen.user
    )
    reached = {square for member in party for square in member.footprint.squares}
    if not reached or not (seen.board.has_edges or seen.board.kinds or seen.board.floors):
        return lambda _: True
    spreading = _spread(seen, reached)

    def allowed(space: Space) -> bool:
        return all(square in reached or square in spreading for square in space.squares)

    return allowed


def _spread(seen: View, reached: set[Square]) -> Iterator[Square]:
    """Each square as it is added to `reached`, nearest first.

    With sight on, a door may hide a lock and a climb or a jump may fail, so each is a barrier too.
    """
    board, front = seen.board, deque(reached)
    walls = WALLS if seen.sight else WALLS - {EDGE_CODES[EdgeKind.DOOR]}
    barred = int(ROCK | Terrain.FOG | (Terrain.PIT if seen.sight else 0))
    while front:
        x, y = here = front.popleft()
        for i, j in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            if (i, j) in reached or not (0 <= i < board.width and 0 <= j < board.height):
                continue
            there = Square(i, j)
            wall = board.edge_code(max(x, i), max(y, j), i != x) in walls
            ledge = seen.sight and abs(board.floor(there) - board.floor(here)) > FEET
            if not (wall or ledge or board.terrain(there) & barred):
                reached.add(there)
                front.append(there)
                yield there

"""Where a player's new creature may arrive: where the party could walk, as far as they know.

Anywhere else it would pass a barrier for nothing, and with sight on uncover what lies beyond.
"""

from collections import deque
from collections.abc import Callable, Iterator

from bot.rules.model.board import EDGE_CODES, ROCK, WALLS, EdgeKind, Terrain
from bot.rules.model.grid import FEET, Space, Square
from bot.rules.model.sheet import PARTY
from bot.rules.pauses import with_pauses
from bot.rules.position.view import View

Allowed = Callable[[Space], bool]


def within_a_walk(seen: View) -> Allowed:
    """With nobody of the party on the map, that is anywhere."""
    party = (
        creature
        for creature in seen.creatures
        if creature.side == PARTY or creature.owner == seen.user
    )
    reached = {square for member in party for square in member.footprint.squares}
    if not reached or not (seen.board.has_edges or seen.board.kinds or seen.board.floors):
        return lambda _: True
    spreading = with_pauses(_spread(seen, reached))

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

"""Steps between floors of different heights. A level map never comes here.

A walker hops up or steps down 5 ft. It climbs a bigger ledge in squares of its face, like a wall,
and its last step takes it over the top. A flier keeps its true height.
"""

from collections.abc import Iterable, Iterator, Sequence

from bot.rules.model.board import Board
from bot.rules.model.grid import FEET, Level, Space
from bot.rules.model.traits import Mode
from bot.rules.movement.packing import BODY, LEVEL, PLANE, base_of, floor_of, space_of
from bot.rules.movement.step_cost import Direction
from bot.rules.movement.terrain import ledge_holds

Neighbour = tuple[int, int, int, Direction]
"""From a node to the next, to each of the two beside a diagonal (else 0), and the direction."""
Lie = tuple[int | None, str, int, int, int]
"""The floors within a step of a space: their height if they have but one, and all their codes.
Then the space's column and row among those, and their width, which the map's edge can cut."""


def _height_after(here: Level, floor: int) -> int:
    """The true height of one on foot or climbing, after a step across to a space with a floor."""
    if floor == here.z + 1 or floor == here.z - 1 == here.floor - 1:
        return floor
    over_the_edge = here.z == here.floor and floor < here.z
    return here.z - 1 if over_the_edge else here.z


class Ledges:
    """Fits steps, as they would be on level ground, to the floors of a board, for any mover."""

    def __init__(self, board: Board, mode: Mode) -> None:
        self.board, self.mode = board, mode
        self._floors: dict[int, int] = {}
        self._lies: dict[int, Lie] = {}
        self._holds: dict[int, bool] = {}
        self._fitted: dict[tuple[int, Lie, tuple[Neighbour, ...]], list[Neighbour]] = {}

    def _floor(self, node: int) -> int:
        if (body := node % BODY) not in self._floors:
            self._floors[body] = self.board.floor_under(space_of(body))
        return self._floors[body]

    def _lie(self, node: int) -> Lie:
        if (body := node % BODY) not in self._lies:
            (x, y, w, h, _), board = space_of(body), self.board
            n, wide = max(w, h), board.width
            left, right = max(x - n, 0), max(min(x + w + n, wide), 0)
            top, bottom = max(y - n, 0), min(y + h + n, board.height)
            rows = range(top * wide, bottom * wide, wide)
            codes = "".join([board.floors[row + left : row + right] for row in rows])
            even = len(set(codes)) == 1
            floor = board.floor((left, top)) // FEET if even else None
            self._lies[body] = floor, codes, x - left, y - top, right - left
        return self._lies[body]

    def give_hold(self, node: int) -> bool:
        """Whether the face of some ledge is beside a node."""
        if node not in self._holds:
            self._holds[node] = bool(ledge_holds(self.board, space_of(node)))
        return self._holds[node]

    def are_near(self, node: int) -> bool:
        """Whether any step from a node can meet another floor."""
        return self._lie(node)[0] != floor_of(node)

    def fit_to_floors(self, node: int, ways: Iterable[Neighbour]) -> list[Neighbour]:
        """Neighbours are offsets, so one answer serves all along a straight ledge."""
        key = node // PLANE, self._lie(node), tuple(ways)
        if (fitted := self._fitted.get(key)) is None:
            fitted = self._fitted[key] = self._fit(node, key[2])
        return fitted

    def _fit(self, node: int, ways: Iterable[Neighbour]) -> list[Neighbour]:
        here, found = space_of(node), dict[int, Neighbour]()
        for ahead, left, right, direction in (*ways, *self._climbs(here)):
            _, _, _, _, (z, buried, _) = space_of(target := node + ahead)
            floor = self._floor(target)
            if self.mode is Mode.BURROW:
                z = floor
            elif self.mode is not Mode.FLY and not direction[2]:
                z = _height_after(here.level, floor)
            if left:
                top = max(z, here.z)
                left, right = (self._beside(node + side, top) - node for side in (left, right))
            ahead = target % BODY + base_of(Level(z, buried, floor)) - node
            found.setdefault(ahead, (ahead, left, right, direction))
        return list(found.values())

    def _beside(self, node: int, z: int) -> int:
        """What a diagonal brushes. It may pass a floor 5 ft higher, as it may a table."""
        floor, buried = self._floor(node), space_of(node).buried
        return node % BODY + base_of(Level(floor if buried or floor == z + 1 else z, buried, floor))

    def _climbs(self, here: Space) -> Iterator[Neighbour]:
        """Up and down the face of a ledge, which needs no mode to be named."""
        if self.mode not in (Mode.FLY, Mode.BURROW) and not here.buried:
            if ledge_holds(self.board, here._replace(level=here.level._replace(z=here.z + 1))):
                yield LEVEL, 0, 0, (0, 0, 1)
            if here.above:
                yield -LEVEL, 0, 0, (0, 0, -1)


def fit_route_to_floors(
    board: Board, mode: Mode, start: Space, route: Sequence[Space]
) -> list[Space]:
    """A route of neighbouring spaces, with the steps up and down that its floors ask for.

    A space that knows its floor keeps its height. One that was drawn for another floor comes to
    rest on its own if it was on the floor, and the mover does not fly.
    """
    fitted = [start]

    def go_to(z: int) -> None:
        while (last := fitted[-1]).z != z:
            step = 1 if z > last.z else -1
            fitted.append(last._replace(level=last.level._replace(z=last.z + step)))

    for space in route:
        floor, z = board.floor_under(space), space.z
        if mode is Mode.BURROW:
            fitted.append(space._replace(level=Level(floor, space.buried, floor)))
        elif floor == space.level.floor and abs(z - fitted[-1].z) <= 1:
            fitted.append(space)
        else:
            z = floor if mode is not Mode.FLY and not space.above else max(z, floor)
            go_to(max(fitted[-1].z, z - 1))
            across = max(z, fitted[-1].z - 1)
            if mode is not Mode.FLY:
                across = _height_after(fitted[-1].level, floor)
            fitted.append(space._replace(level=Level(across, False, floor)))
            go_to(z)
    return fitted[1:]

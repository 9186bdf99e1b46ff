"""What the players see of the explored map just now, and what they remember of the rest."""

from collections.abc import Iterable
from itertools import islice
from threading import Lock

from cachetools import LRUCache, cached

from bot.rules.frozen import Frozen
from bot.rules.model.area import Area
from bot.rules.model.board import MAX_LAMPS, ROCK, Board, EdgeKind, Lamp, squares_at
from bot.rules.model.fog import Fog
from bot.rules.model.grid import Edge, Space, Square


class LastSeen(Frozen):
    """The mark that a foe leaves. It knows nothing that the players do not."""

    who: int
    name: str
    side: str
    space: Space


class Memory(Frozen):
    """The ground as it was last seen, in the few places where it has changed since, and areas."""

    cells: tuple[tuple[Square, int], ...] = ()
    floors: tuple[tuple[Square, int], ...] = ()
    edges: tuple[tuple[Edge, EdgeKind], ...] = ()
    lamps: tuple[tuple[Square, int], ...] = ()
    """The feet of the light that stood there, or 0."""
    dcs: tuple[tuple[str, int | None], ...] = ()
    areas: tuple[Area, ...] = ()
    """As much of each as has been seen, whether or not it is still there."""

    @property
    def false_rock(self) -> list[Square]:
        """The squares that are only taken for rock, such as the one behind a secret door."""
        return [square for square, was in self.cells if was & ROCK]

    @property
    def is_outdated(self) -> bool:
        """Whether any ground is not as it is remembered."""
        return any((self.cells, self.floors, self.edges, self.lamps, self.dcs))

    def area(self, area_id: str) -> Area | None:
        return next((area for area in self.areas if area.id == area_id), None)

    def without(self, squares: Iterable[Square]) -> "Memory":
        """Without the ground of some squares."""
        gone = set(squares)
        return self.but(
            cells=tuple(cell for cell in self.cells if cell[0] not in gone),
            floors=tuple(each for each in self.floors if each[0] not in gone),
            lamps=tuple(lamp for lamp in self.lamps if lamp[0] not in gone),
            dcs=tuple(each for each in self.dcs if gone.isdisjoint(squares_at(each[0]))),
            edges=tuple(edge for edge in self.edges if gone.isdisjoint(edge[0].squares)),
        )

    def plus(self, other: "Memory") -> "Memory":
        """With the ground that another has, where this has none."""
        layers = ("cells", "floors", "edges", "lamps", "dcs")
        both = {name: dict(getattr(other, name)) | dict(getattr(self, name)) for name in layers}
        return self.but(**{name: sorted(layer.items()) for name, layer in both.items()})

    def laid_on(self, board: Board) -> Board:
        return _laid(self.but(areas=()), board) if self.is_outdated else board


@cached(LRUCache(32), lambda memory, board: (memory, board.digest), Lock())
def _laid(memory: Memory, board: Board) -> Board:
    board = board.with_terrain(dict(memory.cells)).with_edges(dict(memory.edges))
    lamps = {lamp.at: lamp.feet for lamp in board.lamps} | dict(memory.lamps)
    lit = (Lamp(at=at, feet=feet) for at, feet in sorted(lamps.items()) if feet)
    dcs = {at: dc for at, dc in sorted((board.dcs | dict(memory.dcs)).items()) if dc is not None}
    board = board.but(lamps=tuple(islice(lit, MAX_LAMPS)), dcs=dcs)
    return board.with_floors(dict(memory.floors)) if memory.floors else board


class Seen(Frozen):
    """It is empty with sight off."""

    squares: Fog = Fog()
    """Its bits are set for the squares that are in sight."""
    marks: tuple[LastSeen, ...] = ()
    glows: tuple[Lamp, ...] = ()
    """Lights out of sight that shine on those squares. They are for rulings, and never shown."""
    drafted: Fog = Fog()
    """In a draft, the squares that are clear only for as long as the party can see them."""

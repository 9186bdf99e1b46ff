"""The mover's table of spaces. It fills as it is read, so a big map costs no more than a small."""

from collections import defaultdict
from functools import lru_cache

from bot.rules.areas.overlay import is_thick
from bot.rules.model.area import AreaEffect
from bot.rules.model.board import LOW_WALLS, Terrain
from bot.rules.model.grid import Space, is_square, read_square
from bot.rules.model.traits import Mode
from bot.rules.model.workings import Surcharge
from bot.rules.movement.crowd import CHECK, Crowd
from bot.rules.movement.ledges import Ledges
from bot.rules.movement.packing import PLANE, ROW, cell_of, node_of, space_of, square_of
from bot.rules.movement.sides import EVERY_WAY, edged_sides
from bot.rules.movement.step_cost import CostTable, CostTables, Direction, StepKind
from bot.rules.movement.terrain import Footing, footing, why_barred
from bot.rules.position.occupancy import walled
from bot.rules.refusal import Code

WALL_BESIDE = 1
"""In `Site.beside`, the bit that is no creature's."""

_RUN = 32
"""How many plain squares of a row are looked up at once."""
_FLOOR = node_of(Space(0, 0)) - cell_of(0, 0)
"""What makes a cell into the node of one square at height 0."""
_HARD_CORNERS = (Code.WALLED, Code.FOGGED, Code.OFF_MAP, Code.LEDGE)
_WITH_DCS = int(Terrain.CLIMB | Terrain.WATER)

Kind = tuple[str, int]
"""The character of a square's terrain, and its `edged_sides`."""


class Site:
    """A space as the mover finds it. Empty squares with the same terrain share one."""

    __slots__ = (
        "beside",
        "block",
        "check",
        "diagonal",
        "footing",
        "intricate",
        "occupants",
        "rising_costs_double",
        "straight",
        "towards",
    )

    def __init__(self, sites: "Sites", ground: Footing, occupants: int, edged: int) -> None:
        crowd = sites.crowd
        if occupants & crowd.difficult:
            cause = crowd.hindrance(occupants)
            ground = ground._replace(difficult=True, causes=(*ground.causes, cause))
        self.footing = ground
        self.rising_costs_double = crowd.encounter.rules.game.moving.rising_costs_double
        self.block = ground.block or why_barred(crowd.row, ground)
        self.occupants = occupants
        self.beside = occupants | (WALL_BESIDE if ground.block in _HARD_CORNERS else 0)
        """What a diagonal that passes it brushes against."""
        uneven = ground.raised or ground.obstacle or ground.block is Code.PIT
        self.intricate = EVERY_WAY if uneven or occupants else edged
        """The sides across which a step depends on more than the price of the ground."""
        self.check = (
            CHECK if ground.test and ground.test.skill not in crowd.mover.turn.passed else 0
        )
        if ground.hazard:
            self.check |= crowd.hazard
        if not self.block:
            self.straight = sites.cost_tables[self.kind_towards((1, 0, 0))]
            self.diagonal = sites.cost_tables[self.kind_towards((1, 1, 0))]
        self.towards: dict[Direction, CostTable] = {}
        """The costs of a plain step in each direction, as it is first needed."""

    def kind_towards(self, direction: Direction) -> StepKind:
        ground, diagonal = self.footing, direction.count(0) < 2
        kind = StepKind(
            ground.pays, diagonal, ground.difficult, ground.ground, ground.factors, ground.causes
        )
        if ground.mode is not Mode.FLY:
            return kind
        kind = kind._replace(flight=direction)
        rises = direction[2] > 0 and self.rising_costs_double
        return kind.doubled(Surcharge.RISING) if rises else kind


class Sites(dict[int, Site]):
    """The site of each node."""

    def __init__(
        self,
        crowd: Crowd,
        mode: Mode,
        cost_tables: CostTables,
        ledges: Ledges | None,
        in_runs: bool,
    ) -> None:
        """Looking squares up `in_runs` pays for a search, and not for one route."""
        self.crowd, self.mode, self.cost_tables = crowd, mode, cost_tables
        self._ledges, self._in_runs = ledges, in_runs
        self.board = board = crowd.encounter.board
        self._on_the_floor = mode in (Mode.WALK, Mode.SWIM) and not crowd.mover.incorporeal
        """Nothing around a square, such as a wall to cling to, changes its footing."""
        self._sides = edged_sides(board.uprights, board.flats, board.width)
        self._thick = [area for area in crowd.encounter.areas if AreaEffect.THICK in area.effects]
        self._shared: dict[Kind, Site] = {}
        self._grounds: dict[str, Footing] = {}
        self._apart: dict[int, list[int]] = defaultdict(list)
        """By row, the cells that cannot share a site: those with a creature or a DC."""
        with_dcs = filter(None, map(_cell_named, board.dcs))
        for cell in {*crowd.standing, *with_dcs}:
            self._apart[cell // ROW].append(cell)
        self._if_empty: dict[int, Site] = {}
        self._alike: dict[tuple[int, int, int, bool, bool, bool] | None, Site] = {}

    def __missing__(self, node: int) -> Site:
        in_a_run = self._in_runs and self._on_the_floor and 0 <= node - _FLOOR < PLANE
        if in_a_run and node not in self._if_empty:
            self._fill_run(node - _FLOOR)
            if site := self.get(node):
                return site
        space, crowd = space_of(node), self.crowd
        if node in self._if_empty and not self.board.dcs:
            site = self._if_empty[node]
        else:
            site = self._empty(node, space)
        if occupants := crowd.occupants(space):
            site = Site(self, site.footing, occupants, EVERY_WAY)
        self[node] = site
        return site

    def _empty(self, node: int, space: Space) -> Site:
        """The site of any space with nobody in it, shared with others like it where it can be."""
        board, mover, kind, edged = self.board, self.crowd.mover, None, EVERY_WAY
        clings = self._on_the_floor and space.above > 0
        if board.holds(space) and self.mode is not Mode.CLIMB and not (clings and board.dcs):
            terrain = board.terrain_under(space)
            edges = board.edges_touching(space).strip(".") if board.has_edges else ""
            if space.tall == 1:
                edged = self._sides[space.y * board.width + space.x]
            elif LOW_WALLS.isdisjoint(edges):
                edged = 0  # No wall stands between two big spaces without being inside one.
            if not (board.dcs and terrain & _WITH_DCS):
                shut = bool(edges or mover.incorporeal) and walled(board, mover, space)
                thick = bool(self._thick) and is_thick(self._thick, space)
                held = clings and self._ledges is not None and self._ledges.give_hold(node)
                kind = node // PLANE, terrain, edged, shut, thick, held
        if kind in self._alike:
            return self._alike[kind]
        site = Site(self, footing(self.crowd.encounter, mover, self.mode, space), 0, edged)
        if kind:
            self._alike[kind] = site
        return site

    def _fill_run(self, cell: int) -> None:
        """Look up the squares around one in its row. The runs are centred on the mover."""
        board, shared, (x, y) = self.board, self._shared, square_of(cell)
        if not (0 <= x < board.width and 0 <= y < board.height):
            return
        left = x - (x - self.crowd.mover.at.x + _RUN // 2) % _RUN
        left, right = max(left, 0), min(left + _RUN, board.width)
        run, first = (
            slice(y * board.width + left, y * board.width + right),
            _FLOOR + cell - x + left,
        )
        kinds = list(zip(board.cells[run], self._sides[run], strict=True))
        for kind in set(kinds).difference(shared):
            terrain, edged = kind
            if terrain not in self._grounds:
                self._grounds[terrain] = self._survey(Space(left + kinds.index(kind), y))
            shared[kind] = Site(self, self._grounds[terrain], 0, edged)
        self.update(enumerate(map(shared.__getitem__, kinds), first))
        for apart in self._apart.get(cell // ROW, ()):
            if first <= (node := _FLOOR + apart) < first + len(kinds):
                self._if_empty[node] = self.pop(node)

    def _survey(self, space: Space) -> Footing:
        """The footing that all squares of this one's terrain share, so with no DC of its own."""
        scene = self.crowd.encounter
        if self.board.dcs and self.board.terrain(space.square) & _WITH_DCS:
            scene = scene.but(board=self.board.but(dcs={}))
        return footing(scene, self.crowd.mover, self.mode, space)


@lru_cache(maxsize=1024)
def _cell_named(name: str) -> int | None:
    return cell_of(*read_square(name)) if is_square(name) else None

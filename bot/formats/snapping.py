"""A drawn map's walls and doors, put on the grid so that its passages can still be walked.

Snapping each wall to the nearest edges seals a slanting passage one square wide: its squares touch
only at their corners, and nobody can cut a corner. So the passage takes in a square beside each
such corner, which is walled off from whatever it was part of. Places that the drawing keeps apart
are never joined.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.formats.gaps import Lattice, Spot, Way, around, neighbours, path_between
from bot.formats.values import some_of
from bot.formats.wall_lines import Segment, doorway, edges_crossed
from bot.rules.model.board import Board, EdgeKind
from bot.rules.model.grid import Edge, Square

_LONGEST_WALLS = 10_000
"""In squares, in all. With `_MOST_GAPS`, it bounds the work of looking for passages."""
_MOST_GAPS = 500
_DETOUR = 2
"""A gap matters only if there is no way round it within this many squares."""


class Portal(NamedTuple):
    ends: Segment
    kind: EdgeKind


@dataclass
class Snapped:
    walls: set[Edge]
    doorways: list[list[Edge]]
    """The edges that each portal fills. One that is off the map has none."""
    opened: list[Square] = field(default_factory=list)
    """Where a passage was kept open."""
    closed: list[Square] = field(default_factory=list)
    """Where one could not be."""
    checked: bool = True

    def laid_on(self, board: Board, portals: Sequence[Portal]) -> Board:
        """Each portal is a door of its own. Of two on one edge, the later wins."""
        edges = dict.fromkeys(self.walls, EdgeKind.WALL)
        for portal, filled in zip(portals, self.doorways, strict=True):
            edges |= dict.fromkeys(filled, portal.kind)
        return board.with_edges(edges).with_separate_doors(self.doorways)

    def notes(self) -> list[str]:
        notes = []
        if self.opened:
            notes.append(
                f"Walls were moved to keep a slanting or narrow way open, at "
                f"{some_of(dict.fromkeys(self.opened))}. A slanting one is walked in steps, "
                "which is longer than as drawn."
            )
        if self.closed:
            notes.append(
                f"A gap that the grid cannot hold is closed, near "
                f"{some_of(dict.fromkeys(self.closed))}. If it is a way through, open it with "
                "/terrain edge."
            )
        if not self.checked:
            notes.append(
                "There are too many walls to look for narrow or slanting passages, so some may be "
                "closed. Open any with /terrain edge."
            )
        return notes


def snap(board: Board, walls: Sequence[Segment], portals: Sequence[Portal]) -> Snapped:
    snapped = Snapped(
        {edge for a, b in walls for edge in edges_crossed(board, a, b)},
        [doorway(board, *portal.ends) for portal in portals],
    )
    ends = [portal.ends for portal in portals]
    for filled in snapped.doorways:
        # A door that is off the grid can clip the wall beside it, where it would open on to rock.
        if clear := [edge for edge in filled if edge not in snapped.walls]:
            filled[:] = clear
    lengths = (min(math.dist(*each), board.width + board.height) for each in (*walls, *ends))
    if sum(lengths) > _LONGEST_WALLS:
        snapped.checked = False
    elif not all(_on_the_grid(wall) for wall in walls):
        _Passages(board, snapped, Lattice(board, walls, ends)).reopen()
    return snapped


def _on_the_grid(wall: Segment) -> bool:
    (x0, y0), (x1, y1) = wall
    return (x0 == x1 or y0 == y1) and all(at % 1 == 0 for at in (x0, y0, x1, y1))


class _Passages:
    """Changes a `Snapped`, one gap at a time."""

    def __init__(self, board: Board, snapped: Snapped, lattice: Lattice) -> None:
        self.board, self.snapped, self.lattice = board, snapped, lattice
        self.walls = snapped.walls
        self.portals_on: dict[Edge, set[int]] = defaultdict(set)
        for number, filled in enumerate(snapped.doorways):
            for edge in filled:
                self.portals_on[edge].add(number)
        self.taken: set[Spot] = set()
        """Squares that have left the place which their centres are in."""

    def reopen(self) -> None:
        gaps = [pair for pair in self.lattice.linked_squares() if not self._joined(*pair)]
        outdoors = self._outdoors(gaps) if gaps else set()
        # Squares that touch come first: opening those often serves for the others.
        gaps.sort(key=lambda pair: math.dist(*pair))
        doorless = set()
        for start, end in gaps[:_MOST_GAPS]:
            if math.dist(start, end) > math.sqrt(2) or not self._is_closed(start, end, doors=False):
                continue
            if way := self.lattice.way(start, end):
                # A detour through a door stands in only for a way that has a door itself.
                if not way.portals:
                    doorless.add((start, end))
                if self._is_closed(start, end, doors=bool(way.portals)):
                    self._open(start, end, way, outdoors)
        self.snapped.closed = [
            pair[0] for pair in gaps if self._is_closed(*pair, doors=pair not in doorless)
        ]

    def _is_closed(self, start: Spot, end: Spot, doors: bool) -> bool:
        return not self.taken & {start, end} and not self._joined(start, end, doors)

    def _joined(
        self, start: Spot, end: Spot, doors: bool = False, without: Spot | None = None
    ) -> bool:
        """Whether the grid has a short way between two squares, perhaps through doors."""

        def passes(here: Spot, there: Spot) -> bool:
            edge = Edge.between(here, there)
            return doors if self.portals_on.get(edge) else edge not in self.walls

        if end in neighbours(start) and passes(start, end):
            return True
        near = around(self.board, (start, end), _DETOUR) - {without}
        return bool(path_between(start, end, lambda a, b: b in near and passes(a, b)))

    def _outdoors(self, gaps: list[tuple[Square, Square]]) -> set[Spot]:
        """The squares that the rim of the map reaches with every door shut. They may be rock."""
        across: dict[Spot, list[Spot]] = defaultdict(list)
        for start, end in gaps:
            across[start].append(end)
            across[end].append(start)
        shut = self.walls | self.portals_on.keys()
        todo: list[Spot] = []
        for square in (squares := set(self.board.area.squares)):
            off = (each for each in neighbours(square) if each not in squares)
            if any(Edge.between(square, each) not in shut for each in off):
                todo.append(square)
        found = set(todo)
        while todo:
            here = todo.pop()
            beside = [each for each in neighbours(here) if Edge.between(here, each) not in shut]
            for there in (*beside, *across.get(here, ())):
                if there in squares and there not in found:
                    found.add(there)
                    todo.append(there)
        return found

    def _open(self, start: Square, end: Square, way: Way, outdoors: set[Spot]) -> None:
        first = end
        if end not in neighbours(start):
            corners = [Square(end.x, start.y), Square(start.x, end.y)]
            corners.sort(key=way.through.count, reverse=True)
            # A neck of rock between two rooms looks like a passage, and must not eat their floor.
            spare = (
                corner
                for corner in corners
                if (corner in outdoors or start not in outdoors)
                and self._can_spare(corner, way.portals)
            )
            if (corner := next(spare, None)) is None:
                return
            first = corner
            self.taken.add(corner)
            self.walls.update(Edge.between(corner, each) for each in neighbours(corner))
            self.walls.remove(Edge.between(corner, end))
        entrance = Edge.between(start, first)
        self.walls.discard(entrance)
        for number in way.portals:
            self._move_portal(number, entrance)
        self.snapped.opened.append(first)

    def _can_spare(self, square: Square, portals: set[int]) -> bool:
        """Whether its neighbours keep their doors, and their ways to each other, without it."""
        sides = {each: Edge.between(square, each) for each in neighbours(square)}
        if square in self.taken or any(self.portals_on[e] - portals for e in sides.values()):
            return False
        near = around(self.board, [square], 1)
        served = [each for each, edge in sides.items() if each in near and edge not in self.walls]
        return all(
            self._joined(served[0], each, doors=bool(portals), without=square)
            for each in served[1:]
        )

    def _move_portal(self, number: int, to: Edge) -> None:
        """A door across a slanting passage first lands on the passage's walls."""
        filled = self.snapped.doorways[number]
        for edge in self.walls.intersection(filled):
            filled.remove(edge)
            self.portals_on[edge].discard(number)
        filled.append(to)
        self.portals_on[to].add(number)

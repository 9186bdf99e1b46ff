"""What becomes of an area when the floor under it is raised or lowered."""

from bot.rules.areas.shapes import ANY_HEIGHT
from bot.rules.model.area import Area, levels_of, runs_of
from bot.rules.model.board import Board
from bot.rules.model.grid import FEET, Square


def follow_floors(area: Area, before: Board, after: Board) -> Area:
    """The area with each part that rested on the floor still on it. What was aloft stays put."""
    if before.floors == after.floors:
        return area

    def follow(square: Square, levels: range) -> range:
        old, new = before.floor(square) // FEET, after.floor(square) // FEET
        if not (area.grounded or levels.start == old):
            return levels
        return range(new, levels.stop if levels.stop == ANY_HEIGHT.stop else new + len(levels))

    moved = {square: follow(square, levels) for square, levels in levels_of(area.runs).items()}
    return area.but(runs=runs_of(moved))

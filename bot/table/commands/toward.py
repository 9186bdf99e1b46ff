"""Reading what `/push` and `/area` are aimed at: a direction, a square or a creature."""

from bot.rules.model.creature import Creature
from bot.rules.model.grid import COMPASS, Space, Square, is_square, read_square
from bot.rules.refusal import Refusal
from bot.rules.words import fold
from bot.table.context import TableContext

Toward = str | Square | Creature
"""A direction of `COMPASS`, or a place."""

DIRECTIONS = dict(
    zip(
        COMPASS,
        ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"),
        strict=True,
    )
)
_BY_WORD = {word: short for short, long in DIRECTIONS.items() for word in (short, long)}


def read_direction(text: str) -> str | None:
    """`North-East` as `ne`, which is how `COMPASS` has it."""
    return _BY_WORD.get(fold(text))


def read_place(table: TableContext, text: str) -> Square | Creature:
    """A square of the map, or else the creature of that name."""
    if not is_square(text):
        return _on_this_storey(table.creature(text))
    board = table.encounter.board
    named = None if board.holds(Space(*read_square(text))) else table.named(text)
    return _on_this_storey(named) if named else board.read_square(text)


def _on_this_storey(creature: Creature) -> Creature:
    if creature.away:
        raise Refusal(f"{creature.name} is on another storey. Name a square or a creature here.")
    return creature


def read_toward(table: TableContext, text: str) -> Toward:
    return read_direction(text) or read_place(table, text)

"""Autocomplete for `to`, whose suggestions already hold their rulings."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.rules.actions.walk import is_cut_off
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Square, distance, is_square, plain, read_square
from bot.rules.model.record import ActionRecord
from bot.rules.movement.range import Sought
from bot.rules.movement.work import Work
from bot.rules.play.planning import reachable
from bot.rules.play.stairs import changes_storey
from bot.rules.refusal import Forbidden, Refusal
from bot.rules.words import fold
from bot.table.commands.move.previews import plan_for
from bot.table.commands.move.stairs import STAIRS
from bot.table.commands.move.typed import Move
from bot.table.context import TableContext

_MOST = 8
_SHARE_OF_WORK = 1 / 5


class Suggestion(NamedTuple):
    value: str
    ruling: ActionRecord | Refusal | None = None


def suggestions(table: TableContext, move: Move) -> list[Suggestion]:
    table.focus(move.focus(table))
    creatures, typed = move.movers(table), (move.to or "").strip()
    here = (way for way in table.view.stairs_both_ways if way.near.storey == table.view.storey)
    stairs = [Suggestion(STAIRS)] if any(here) and STAIRS.startswith(fold(typed)) else []
    if move.storey or (stairs and typed[1:2].isalpha()):
        return stairs or [Suggestion(typed)]
    return [*_suggestions(table, move, creatures, typed), *stairs]


def _suggestions(
    table: TableContext, move: Move, creatures: list[Creature], typed: str
) -> list[Suggestion]:
    if move.action and not creatures[0].row_of(move.action).moves:
        return [Suggestion(typed)]
    if len(creatures) > 1:
        movers = {creature.id for creature in creatures}
        names = (c.name for c in table.view.creatures if c.id not in movers and not c.dead)
        begun = (name for name in names if fold(name).startswith(fold(typed)))
        return [Suggestion(to) for to in {fold(to): to for to in (typed, *begun)}.values()]
    found: dict[str, str] = {}
    table.work = Work(_SHARE_OF_WORK, gives_up=True)
    for to in _candidates(table, move, creatures[0], typed):
        name = str(read_square(to)) if is_square(to) and not table.named(to) else to
        found.setdefault(name, to)
        if len(found) == _MOST:
            break
    # The way to a creature can take all of the budget, and the way to a square takes little.
    squares_first = sorted(found.values(), key=lambda to: not is_square(to))
    rulings = {to: _ruling(table, move, creatures[0], to) for to in squares_first}
    return [Suggestion(name, rulings[to]) for name, to in found.items()]


def _ruling(
    table: TableContext, move: Move, creature: Creature, to: str
) -> ActionRecord | Refusal | None:
    """None if the budget ran out: the move itself has more, and might be ruled otherwise."""
    table.work.ran_out = False
    try:
        intent = move.intent(table, creature, to)
        if changes_storey(table.encounter, creature, intent.request):
            return None
        if table.encounter.exploring and is_cut_off(table.encounter, creature, intent.request):
            return None
        ruling: ActionRecord | Refusal = plan_for(table, intent, move.preview).record
    except Refusal as refusal:
        ruling = refusal.with_traceback(None)  # Its frames hold all that the search made.
    return None if table.work.ran_out else ruling


def _candidates(table: TableContext, move: Move, creature: Creature, typed: str) -> Iterator[str]:
    """What has been typed, then the enemies and the squares in range that start with it."""
    wanted = fold(typed)
    others = (c for c in table.view.creatures if c.side != creature.side and not c.dead)
    near = sorted(others, key=lambda other: distance(*creature.footprint.gaps(other.footprint)))
    names = [other.name for other in near if fold(other.name).startswith(wanted)]
    column = re.fullmatch("[a-z]{1,2}", plain(typed))
    if typed and (is_square(typed) or not (names or column)):
        yield typed
    elif re.fullmatch("[ns]?[ew]|[ns]", wanted) and not names:
        yield typed.lower()
    yield from names[: _MOST // 2]
    unfinished = column or (is_square(typed) and _begins_another(table, read_square(typed)))
    if unfinished and (move.preview or not creature.turn.done):
        with suppress(Forbidden):
            onlooker = table.onlooker([creature.id])
            sought = Sought(_MOST, lambda square: str(square).lower().startswith(wanted))
            reached = reachable(table.encounter, creature, onlooker, work=table.work, sought=sought)
            squares = filter(sought.is_wanted, reached)
            yield from map(str, sorted(squares, key=lambda square: (reached[square].feet, square)))


def _begins_another(table: TableContext, square: Square) -> bool:
    """As C1 begins C10, on a map with so many rows."""
    return 10 * (square.y + 1) <= table.encounter.board.height

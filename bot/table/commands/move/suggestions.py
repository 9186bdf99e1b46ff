"""Autocomplete for `to`, whose suggestions already hold their rulings."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.rules.model.actions import ACTIONS
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Square, distance, is_square, plain, read_square
from bot.rules.model.record import ActionRecord
from bot.rules.movement.work import Work
from bot.rules.play.planning import reachable
from bot.rules.play.walking import is_cut_off
from bot.rules.refusal import Forbidden, Refusal
from bot.rules.words import fold
from bot.table.commands.move.previews import plan_for
from bot.table.commands.move.typed import Move
from bot.table.context import TableContext

_MOST = 8
_SHARE_OF_WORK = 1 / 4


class Suggestion(NamedTuple):
    value: str
    ruling: ActionRecord | Refusal | None = None


def suggestions(table: TableContext, move: Move) -> list[Suggestion]:
    creatures, typed = move.movers(table), (move.to or "").strip()
    if move.action and not ACTIONS[move.action].moves:
        return [Suggestion(typed)]
    if len(creatures) > 1:
        movers = {each.id for each in creatures}
        names = (each.name for each in table.view.creatures if each.id not in movers)
        return [
            Suggestion(to) for to in (typed, *(n for n in names if fold(n).startswith(fold(typed))))
        ]
    found: dict[str, Suggestion] = {}
    table.work = Work(_SHARE_OF_WORK)
    for to in _candidates(table, move, creatures[0], typed):
        name = str(read_square(to)) if is_square(to) and not table.named(to) else to
        if name not in found:
            found[name] = Suggestion(name, _ruling(table, move, creatures[0], to))
        if len(found) == _MOST:
            break
    return list(found.values())


def _ruling(
    table: TableContext, move: Move, creature: Creature, to: str
) -> ActionRecord | Refusal | None:
    try:
        intent = move.intent(table, creature, to)
        if table.encounter.exploring and is_cut_off(table.encounter, creature, intent.request):
            return None
        return plan_for(table, intent, move.preview).record
    except Refusal as refusal:
        return refusal


def _candidates(table: TableContext, move: Move, creature: Creature, typed: str) -> Iterator[str]:
    """What has been typed, then the enemies and the squares in range that start with it."""
    wanted = fold(typed)
    others = (c for c in table.view.creatures if c.side != creature.side)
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
            reached = reachable(
                table.encounter, creature, table.onlooker([creature.id]), work=table.work
            )
            squares = sorted(reached, key=lambda square: (reached[square].feet, square))
            yield from (str(each) for each in squares if fold(str(each)).startswith(wanted))


def _begins_another(table: TableContext, square: Square) -> bool:
    """As C1 begins C10, on a map with so many rows."""
    return 10 * (square.y + 1) <= table.encounter.board.height

"""Reading a move that goes to another storey: `to:stairs`, or a square with `storey`."""

import re

from bot.rules.actions import intents
from bot.rules.model.grid import plain
from bot.rules.play.stairs import flights, stairs_known_to
from bot.rules.refusal import Refusal
from bot.table.context import TableContext

STAIRS = "stairs"
_STAIRS_AT = re.compile(r"(?:the\s+)?stair(?:s|case|way)?(?:[\s,]+(?:at\s+)?(\w+\s*\d+))?")


def stairs_meant(
    table: TableContext, move: intents.Move, to: str, storey_name: str | None
) -> intents.Move | None:
    """The move, if it is to leave its creature's storey."""
    fight = table.encounter.with_focus_on(table.encounter.by_id[move.who])
    creature = fight.by_id[move.who]
    storey = table.storey_called(storey_name).id if storey_name else None
    if table.named(to):
        return None
    if not (asked := _STAIRS_AT.fullmatch(plain(to))):
        if storey is None or storey == fight.storey:
            return None
        return move.asking(storey=storey, squares=(fight.on(storey).board.read_square(to),))
    if storey == fight.storey:
        raise Refusal(f"{creature.name} is on that storey already.")
    known = [way for way in stairs_known_to(fight, creature) if way.near.storey == fight.storey]
    if asked[1]:
        at = fight.board.read_square(asked[1])
        known = [way for way in known if way.near.at == at]
    if not known:
        raise Refusal(f"No stairs are known {f'at {at}' if asked[1] else 'here'}. See /map.")
    if storey is not None and not asked[1]:
        return move.asking(storey=storey)
    near, far = known[0] if asked[1] else flights(fight, creature, None)[0]
    return move.asking(storey=far.storey, stairs=near.at)

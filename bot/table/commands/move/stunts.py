"""Reading what `/move` is told about a jump, an attack in passing or an ability."""

import re
from itertools import combinations

from bot.rules.model.actions import Action, ActionRow
from bot.rules.model.creature import Creature
from bot.rules.model.stunts import Waivers
from bot.rules.refusal import Refusal
from bot.table.context import TableContext

_MOST_WORDS = 16


def read_waivers(
    table: TableContext, mover: Creature, unprovoked: str | None, unhindered: bool
) -> Waivers:
    named = table.group(unprovoked) if unprovoked and unprovoked.strip(",; ") else []
    enemies = tuple(each.id for each in named if each.side != mover.side)
    if named and not enemies:
        raise Refusal(f"In unprovoked, name enemies of {mover.name}: allies never attack it.")
    return Waivers(unprovoked=enemies, unhindered=unhindered)


def enemy_and_squares(
    table: TableContext, action: Action | None, to: str
) -> tuple[Creature, str] | None:
    """The creature and the rest of `Orc B5` or `E5 Orc B5`, for an action that can go past one."""
    row = action and table.encounter.rules.game.row_of(action)
    if not (row and (row.attacks_in_passing or row.needs_target)):
        return None
    words = re.findall(r"[^\s,;>→]+", to)
    if table.named(to) or len(words) > _MOST_WORDS:
        return None
    for i, j in sorted(combinations(range(len(words) + 1), 2), key=lambda span: span[0] - span[1]):
        if (rest := " ".join(words[:i] + words[j:])) and (
            found := table.named(" ".join(words[i:j]))
        ):
            return found, rest
    return None


def check_steerable(row: ActionRow | None, has_waivers: bool) -> None:
    """Raise for a move that the arrows cannot begin."""
    if row and row.jumps:
        raise Refusal("Where to? Put the landing in to, or the take-off and the landing: C5 F5.")
    if row and row.attacks_in_passing:
        raise Refusal("Put the enemy in to, or the square to attack from and then the end: E5 B5.")
    if has_waivers:
        raise Refusal("Put a square in to. The preview then has arrows to go on from there.")

"""A game's spells, and how their areas fall on squares."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.rules.areas.charms import Charm
from bot.rules.areas.spells import Spell
from bot.rules.model.area import Shape
from bot.rules.refusal import Refusal

_HIGHEST_SLOT = 9


class Magic(NamedTuple):
    spells: Mapping[str, Spell]
    charms: Mapping[str, Charm]
    shapes: Mapping[Shape, str]
    """Its shapes, each with what it calls that."""
    level: str = "caster level"
    """What a spell grows with."""
    by_slot: bool = False
    """That is the level of its slot, which is at least the spell's own."""
    round_areas: bool = False
    """A square is covered if its centre is in the true shape. If not, feet are counted to it."""
    saves_again_at_the_end: bool = False
    """A save to shake a spell off comes as a turn ends, and not as it begins."""

    def level_of(self, spell: Spell | Charm, given: int | None) -> int:
        """The lowest, unless one is given."""
        if self.by_slot and given and spell.level and not spell.level <= given <= _HIGHEST_SLOT:
            raise Refusal(f"Give the level of its slot, from {spell.level} to {_HIGHEST_SLOT}.")
        return given or max(1, spell.level if self.by_slot else 2 * spell.level - 1)

    @property
    def listed(self) -> dict[str, Spell | Charm]:
        both: dict[str, Spell | Charm] = {**self.spells, **self.charms}
        return {name: both[name] for name in sorted(both)}

    @property
    def shapes_by_name(self) -> dict[str, Shape]:
        return {name: shape for shape, name in self.shapes.items()}

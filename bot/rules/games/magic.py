"""A game's spells, and how their areas fall on squares."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from bot.rules.areas.charms import Charm
from bot.rules.areas.spells import Affliction, Range, Spell
from bot.rules.model.area import Shape
from bot.rules.model.enchantment import Stat
from bot.rules.refusal import Refusal

_HIGHEST_SLOT = 9
_EVERY_STAT = MappingProxyType({stat: stat.value for stat in Stat})
_LEVELS_A_POINT = 4
"""Of proficiency bonus, which is 2 at the first level."""


class Summoning(NamedTuple):
    range: Range | int = Range.CLOSE
    rounds: int | None = None
    """None is one for each level."""
    sustained: bool = False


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
    defense_risks_the_spell: bool = True
    """A failed check to cast defensively loses it. If not, the casting then provokes."""
    casting_reveals: bool = False
    """Any spell ends an invisibility that an attack would."""
    summoning: Summoning = Summoning()
    stats: Mapping[Stat, str] = _EVERY_STAT
    """Those that an effect can change, each with what it calls that."""
    example_change: str = "attack +1 morale, ac +2, speed +10"

    def level_of(self, spell: Spell | Charm, given: int | None, proficiency: int = 0) -> int:
        """The lowest, unless one is given. A cantrip has no slot, and goes by its caster's."""
        if self.by_slot and not spell.level:
            return given or max(1, 1 + _LEVELS_A_POINT * (proficiency - 2))
        if self.by_slot and given and spell.level and not spell.level <= given <= _HIGHEST_SLOT:
            raise Refusal(f"Give the level of its slot, from {spell.level} to {_HIGHEST_SLOT}.")
        return given or max(1, spell.level if self.by_slot else 2 * spell.level - 1)

    def level_for(self, charm: Charm, level: int, targets: int) -> int:
        """The lowest from `level` up at which it has so many targets, or else the highest."""
        needed = max(level, targets - charm.more_targets)
        return min(needed, _HIGHEST_SLOT) if self.by_slot else needed

    def name_of_level(self, spell: Spell | Charm) -> str:
        return "character level" if self.by_slot and not spell.level else self.level

    def behind(self, name: str) -> Spell | None:
        """The spell for which an area or an effect is named, even if it has been numbered."""
        return self.spells.get(name.lower().rstrip("0123456789 "))

    def affliction_of(self, name: str) -> Affliction | None:
        return spell.affliction if (spell := self.behind(name)) else None

    @property
    def listed(self) -> dict[str, Spell | Charm]:
        both: dict[str, Spell | Charm] = {**self.spells, **self.charms}
        return {name: both[name] for name in sorted(both)}

    @property
    def shapes_by_name(self) -> dict[str, Shape]:
        return {name: shape for shape, name in self.shapes.items()}

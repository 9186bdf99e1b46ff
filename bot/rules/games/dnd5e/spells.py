"""The SRD's spells, as far as they bear on a map."""

from bot.rules.areas.charms import Charm
from bot.rules.areas.spells import Damage, Save, Spell
from bot.rules.model.area import Shape
from bot.rules.model.traits import Ability

_FIREBALL = Spell(
    "fireball", 3, Shape.SPREAD, 20, save=Save(Ability.DEXTERITY), range=150,
    damage=Damage(("fire",), most=14, more=5),
)  # fmt: skip
AREAS_2014 = AREAS_2024 = {"fireball": _FIREBALL}
CHARMS_2014: dict[str, Charm] = {}
CHARMS_2024 = CHARMS_2014

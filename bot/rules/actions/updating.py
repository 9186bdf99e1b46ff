"""Giving a creature a new sheet, as when it gains a level."""

from bot.rules.actions.mount import can_stay_seated
from bot.rules.combat.enchanting import enchanted
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import Build
from bot.rules.model.encounter import Encounter
from bot.rules.model.sheet import Sheet
from bot.rules.position.placement import resized
from bot.rules.position.view import known_to
from bot.rules.refusal import Refusal

_KEPT = ("name", "side", "portrait", "note", "auto", "light")
"""The parts of a sheet that are set at the table, and that no stat block gives."""
_REPLACED = [name for name in Sheet.model_fields if name not in _KEPT]


def has_same_figures(one: Creature, other: Creature) -> bool:
    """Apart from their enchantments, and from which weapon is in hand."""
    one, other = (each.unenchanted().wielding() for each in (one, other))
    return all(getattr(one, name) == getattr(other, name) for name in _REPLACED)


def with_sheet(encounter: Encounter, old: Creature, sheet: Creature) -> Creature:
    """A creature with another's figures. Its token and all that affects it stay."""
    names = [weapon.name for weapon in sheet.weapons]
    if old.weapon and old.weapon.name in names:
        sheet = sheet.wielding(names.index(old.weapon.name))
    own = old.unenchanted()
    plain = own.but(**{name: getattr(sheet, name) for name in _REPLACED})
    new = enchanted(plain, old.enchantments) if old.enchantments else plain
    if (plain.size, plain.space) != (own.size, own.space):
        _check_seat(encounter, new)
        new = _with_room(encounter, old, new)
    if old.enchantments:
        # The watcher takes changed outward figures for edits by hand, so it is left to set them.
        outward = {name: getattr(old, name) for name in Build.model_fields}
        build = Build(**{name: getattr(plain, name) for name in Build.model_fields})
        figures = {name: getattr(plain, name) for name in _REPLACED}
        new = old.but(**figures | outward, own_build=build)
    return new.but(conditions=sorted({*old.conditions, *sheet.conditions}))


def _check_seat(encounter: Encounter, new: Creature) -> None:
    if partner := encounter.partner_of(new):
        rider, mount = (new, partner) if new.riding else (partner, new)
        if not can_stay_seated(rider, mount):
            raise Refusal(
                f"{new.name} would be {new.size}, and {mount.name} could not carry "
                f"{rider.name}. Dismount first."
            )


def _with_room(encounter: Encounter, old: Creature, new: Creature) -> Creature:
    if new.across == old.across:
        return new
    return resized(known_to(encounter, old), new.but(squeezed=None), old.footprint)

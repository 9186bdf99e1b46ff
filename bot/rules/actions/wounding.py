"""Changing hit points by something other than an attack or an area."""

from collections.abc import Collection, Sequence
from enum import StrEnum, auto
from typing import ClassVar

from bot.rules.combat.wounds import harm_to, healed, hurt, roll_damage
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs, Intent
from bot.rules.engine.results import Result
from bot.rules.happenings.wounds import Damaged, Healed
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Formula, Term
from bot.rules.model.encounter import Encounter
from bot.rules.model.record import ActionRecord
from bot.rules.model.sheet import MOST_HP
from bot.rules.model.strike import Strike


class Change(StrEnum):
    DAMAGE = auto()
    HEALING = auto()
    TEMPORARY = auto()
    """Temporary hit points. They take the place of any that are fewer."""


class ChangeHp(Intent):
    """The dice are rolled once for all."""

    UNSTORED: ClassVar[set[str]] = {"player"}

    who: tuple[int, ...]
    dice: Formula
    change: Change = Change.DAMAGE
    player: int | None = None
    """The user who gives it, unless that is a GM. It tells whose attack or spell it is for."""
    attack: str = ""
    """The record of the attack whose damage this is, and with which it stands or lapses."""
    spell: str = ""
    """The same for a casting."""


def awaiting_damage(record: ActionRecord, target: int) -> list[Strike]:
    """Its attacks on a creature that may have hit, and for which the bot has rolled no damage."""
    unrolled = (s for s in record.strikes if s.target == target and s.damage is None)
    return [
        strike for strike in unrolled if (strike.hits or not strike.prompt) and not strike.maneuver
    ]


def is_reached(casting: ActionRecord, target: Creature) -> bool:
    """Whether a spell that was meant for a creature gets to it."""
    return not casting.foiled and (not casting.area or casting.area.catches(target.footprint))


def change_hp(encounter: Encounter, intent: ChangeHp, inputs: Inputs) -> Result:
    present = [who for who in intent.who if who in encounter.by_id]
    if intent.spell:
        casting = encounter.record(intent.spell)
        present = [w for w in present if casting and is_reached(casting, encounter.by_id[w])]
        if not present:
            raise Declined(Why.RECORD_GONE)
    if intent.attack:
        record = encounter.record(intent.attack)
        if not (record and (strikes := awaiting_damage(record, intent.who[0]))):
            raise Declined(Why.RECORD_GONE)
        cause = "" if record.secret else f"{strikes[0].name}'s attack"
        return damage(encounter, present, intent.dice, inputs, cause)
    if intent.change is Change.DAMAGE:
        return damage(encounter, present, intent.dice, inputs)
    points = min(max(0, roll_damage(intent.dice, inputs, "healing").total()), MOST_HP)
    temporary = intent.change is Change.TEMPORARY
    better = [
        one.but(temp_hp=max(one.temp_hp, points)) if temporary else healed(one, points)
        for one in (encounter.by_id[who] for who in present)
    ]
    told = [Healed(creature, intent.dice, points, temporary) for creature in better]
    return Result(encounter.with_creatures(*better), told)


def damage(
    encounter: Encounter,
    ids: Sequence[int],
    dice: Sequence[Term],
    inputs: Inputs,
    cause: str = "",
    qualities: Collection[str] | None = None,
) -> Result:
    """A weapon's `qualities` decide what damage reduction does to it."""
    points = roll_damage(dice, inputs, f"damage {cause}")
    victims = (encounter.by_id[who] for who in ids)
    worse = [hurt(one, harm_to(one, points, qualities)) for one in victims]
    told = [Damaged(creature, dice, max(0, points.total()), cause) for creature in worse]
    return Result(encounter.with_creatures(*worse), told)

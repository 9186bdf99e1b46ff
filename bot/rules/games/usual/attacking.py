"""The usual rules of attacks and saves. Another game's are a subclass, with what differs."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from bot.rules.games.usual import effects, sums
from bot.rules.model.arms import Save, Weapon
from bot.rules.model.enchantment import Stat
from bot.rules.model.grid import FEET
from bot.rules.model.strike import Blow, Contest, Factor, Maneuver, Position, Side
from bot.rules.model.traits import Feat, Skill, modifier_of
from bot.rules.model.workings import Stance

if TYPE_CHECKING:
    from bot.rules.combat.circumstances import Circumstances
    from bot.rules.model.creature import Creature


_INCREMENTS, _INCREMENTS_THROWN = 10, 5
_SHOT_LYING_DOWN = ("crossbow", "shuriken")
_USUAL_CMB, _LOWEST_CMD = 5, 10


class Attacking:
    maneuvers: Sequence[Maneuver] = (
        *(Maneuver.TRIP, Maneuver.BULL_RUSH, Maneuver.DRAG),
        *(Maneuver.GRAPPLE, Maneuver.PIN, Maneuver.SWALLOW),
    )
    saves: Sequence[str] = tuple(Save)
    dodged_by: str = Save.REFLEX
    """The save that Evasion improves."""
    improved_evasion: Collection[Feat] = (Feat.IMPROVED_EVASION,)
    """With any of these, even a failure takes only half."""
    saves_go_by_the_die = True
    """A 20 saves and a 1 fails, whatever the total."""
    further_blow: int | None = None
    """The points for each attack after an action's first. None has them only in a full attack."""
    doubles_dice = False
    """A threat is a critical hit, which doubles all its dice. If not, it must be confirmed."""
    sneaks_once = False
    """In a turn."""
    least_damage = 1
    """Of a hit, as nonlethal damage."""
    has_edges = False
    """Whether there is advantage and disadvantage."""
    height_helps = True
    always_threatens = False
    """Even with a bow in hand, and even beside one who has a reach weapon."""
    holds_take_effort = True
    """A holder is grappled too, pulls its victim close, and checks each turn to keep it."""
    mounts_attack = True
    """While they are ridden."""
    unwatchful: Collection[Stance] = ()
    """The stances that leave a creature no attacks of opportunity."""

    def add_up(self, at: Circumstances) -> Position:
        return sums.add_up(at)

    def save(self, creature: Creature, name: str) -> Side:
        """With its conditions. Its bonus is None if that is no save, or is not on file."""
        return Side(name, sums.save_bonus(creature, name), is_a_save=True)

    def cover_on_a_save(self, at: Circumstances) -> Factor | None:
        """What cover from an area's origin adds to the save that dodges it."""
        return None

    def check(self, creature: Creature, *skills: Skill) -> Side:
        """Its bonus is None unless the game has a sum of its own for a skill."""
        return Side(skills[0].title(), None)

    def initiative(self, creature: Creature) -> int:
        return creature.initiative_bonus

    def fails_outright(self, creature: Creature, save: str) -> bool:
        return False

    def contest(self, attacker: Creature, target: Creature, maneuver: Maneuver) -> Contest | None:
        """None is a roll of CMB against CMD."""
        return None

    def reactions(self, creature: Creature) -> int:
        if Feat.COMBAT_REFLEXES in creature.feats and creature.dexterity is not None:
            return 1 + max(0, modifier_of(creature.dexterity))
        return 1

    def blows(self, creature: Creature, weapon: Weapon | None, ranged: bool) -> list[Blow]:
        """All that it can make in a turn, beginning with a weapon."""
        together = (
            other
            for other in creature.weapons
            if weapon and (other.routine, other.ranged) == (weapon.routine, weapon.ranged)
        )
        weapons = [weapon]
        if weapon in creature.weapons and ranged == (weapon and weapon.ranged):
            weapons += (other for other in together if other is not weapon and other != weapon)
        return [
            Blow(one, bonus)
            for one in weapons
            for _ in range(one.count if one else 1)
            for bonus in (one and one.bonuses) or [None]
        ]

    def shot_provokes(self, weapon: Weapon | None) -> bool:
        return True

    def longest_range(self, weapon: Weapon) -> int:
        """0 is no limit."""
        return weapon.range * (_INCREMENTS_THROWN if weapon.thrown else _INCREMENTS)

    def shoots_lying_down(self, weapon: Weapon) -> bool:
        handy = any(word in weapon.name.lower() for word in _SHOT_LYING_DOWN)
        return weapon.natural or weapon.touch or handy

    def at_its_size(self, creature: Creature, weapon: Weapon) -> Weapon:
        return effects.at_its_size(creature, weapon)

    def farthest_push(self, pusher: Creature) -> int:
        """5 ft, and 5 more for each 5 by which its best roll beats a low CMD."""
        margin = 20 + (_USUAL_CMB if pusher.cmb is None else pusher.cmb) - _LOWEST_CMD
        return FEET * (1 + max(margin, 0) // 5)

    def spell_dc(self, caster: Creature) -> int | None:
        """The one that its sheet gives to all its spells."""
        return None

    def added_by_effects(self, creature: Creature, melee: Weapon | None) -> dict[str, int]:
        """To each of its sheet's figures, by the name of that."""
        factors = {
            "AC": effects.added_to_ac(creature, touch=False, off_guard=False),
            "melee": effects.added_to_hit(creature, sums.has_finesse(creature, melee)),
            "ranged": effects.added_to_hit(creature, by_dexterity=True),
        }
        added = {name: sum(factor.points for factor in each) for name, each in factors.items()}
        added["melee damage"] = effects.added_to_damage(creature, by_hand=True)
        added["ranged damage"] = effects.added_to_damage(creature, by_hand=False)
        saves = Stat.FORT, Stat.REF, Stat.WILL
        return added | {save.title(): effects.added_to_save(creature, save) for save in saves}

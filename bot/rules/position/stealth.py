"""Hidden foes with a Stealth bonus, against the Perception of each of the party."""

from hashlib import sha256

from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.sheet import NEUTRAL, PARTY
from bot.rules.model.traits import Skill
from bot.rules.position.lookout import is_lookout


def is_lurking(creature: Creature) -> bool:
    hostile = creature.side not in (PARTY, NEUTRAL) and creature.owner is None
    hides = creature.hidden and Skill.STEALTH in creature.skills
    return (
        hides and hostile and not (creature.helpless or creature.invisible or creature.underground)
    )


def _d20(fight: Encounter, *of: int) -> int:
    """All these dice come of one that was rolled beforehand, so a walk can stop for what it will
    notice, and going away and coming back rolls nothing again."""
    return int.from_bytes(sha256(repr((fight.luck, *of)).encode()).digest()) % 20 + 1


def notices(fight: Encounter, member: Creature, foe: Creature) -> bool:
    perception = _d20(fight, foe.id, member.id) + member.skills.get(Skill.PERCEPTION, 0)
    stealth = _d20(fight, foe.id) + foe.skills.get(Skill.STEALTH, 0)
    return is_lookout(member) and not member.helpless and perception >= stealth

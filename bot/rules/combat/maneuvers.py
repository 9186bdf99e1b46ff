"""What a combat maneuver adds to an attack's sum, and when it needs no roll."""

import re
from collections.abc import Iterator

from bot.rules.combat.circumstances import position_of
from bot.rules.model.arms import Weapon
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.prompt import Option
from bot.rules.model.strike import Factor, Maneuver, Manner, Position
from bot.rules.model.traits import EFFECTS, SIZES, Condition, Feat, Size, Skill

_FEATS = {
    Maneuver.TRIP: Feat.IMPROVED_TRIP,
    Maneuver.BULL_RUSH: Feat.IMPROVED_BULL_RUSH,
    Maneuver.DRAG: Feat.IMPROVED_DRAG,
}
_COMES_WITH = re.compile(rf"(?:improved )?(?:(grab)(?: ({'|'.join(Size)}))?|trip)", re.I)
_FELT_IN_A_HOLD = {Condition.SHAKEN, Condition.FRIGHTENED, Condition.SICKENED}
_FELT_IN_A_HOLD |= {Condition.FATIGUED, Condition.EXHAUSTED, Condition.ENTANGLED, Condition.PRONE}


def improved(creature: Creature, maneuver: Maneuver) -> Feat | None:
    feat = _FEATS.get(maneuver, Feat.IMPROVED_GRAPPLE)
    return feat if feat in creature.feats and maneuver is not Maneuver.ESCAPE else None


def maneuver_in(rider: str) -> Maneuver | None:
    """The one that a hit allows, if this is what a stat block prints after `plus`."""
    found = _COMES_WITH.fullmatch(rider)
    return (Maneuver.GRAPPLE if found[1] else Maneuver.TRIP) if found else None


def largest_grabbed(creature: Creature, rider: str) -> int:
    """As a rank: its own size, unless the rider names another."""
    found = _COMES_WITH.fullmatch(rider)
    return SIZES[Size(found[2].lower())].rank if found and found[2] else creature.rank


def grabbing_weapon(creature: Creature) -> Weapon | None:
    grabbing = (w for w in creature.weapons if Maneuver.GRAPPLE in map(maneuver_in, w.unapplied))
    return next(grabbing, None)


def maneuver_bonus(creature: Creature, maneuver: Maneuver) -> int | None:
    """None if it is not on file."""
    wriggling = creature.skills.get(Skill.ESCAPE_ARTIST) if maneuver is Maneuver.ESCAPE else None
    if wriggling is not None:
        wriggling += EFFECTS[Condition.GRAPPLED].to_dexterity
    return max((bonus for bonus in (creature.cmb, wriggling) if bonus is not None), default=None)


def maneuver_position(
    fight: Situation, attacker: Creature, target: Creature, how: Manner
) -> Position:
    """Between two who are in a hold already, little else counts."""
    maneuver = how.maneuver
    assert maneuver
    position = position_of(fight, attacker, target, how)
    to_hit, against = position.to_hit, list(_against(target, maneuver))
    if maneuver.is_wrestling and (target.holder == attacker.id or attacker.holder == target.id):
        flanks = () if maneuver is Maneuver.ESCAPE else ("flanking", Feat.OUTFLANK)
        to_hit = [factor for factor in to_hit if factor.name in (*_FELT_IN_A_HOLD, *flanks)]
        position = position._replace(miss_chance=0)
    return position._replace(
        to_hit=[*to_hit, *_in_favour(attacker, target, maneuver)],
        to_ac=[*position.to_ac, *against],
        ac=None if position.ac is None else position.ac + sum(f.points for f in against),
    )


def _in_favour(attacker: Creature, target: Creature, maneuver: Maneuver) -> Iterator[Factor]:
    if feat := improved(attacker, maneuver):
        yield Factor(feat, 2, figure=True)
    if maneuver.is_wrestling and maneuver is not Maneuver.ESCAPE:
        if grabbing_weapon(attacker):
            yield Factor("grab", 4, figure=True)
        if target.holder == attacker.id:
            yield Factor("keeping its hold", 5)
    if Condition.STUNNED in target.conditions:
        yield Factor("stunned target", 4)


def _against(target: Creature, maneuver: Maneuver) -> Iterator[Factor]:
    if feat := improved(target, Maneuver.GRAPPLE if maneuver.is_wrestling else maneuver):
        yield Factor(feat, 2, figure=True)
    if maneuver is Maneuver.TRIP and target.quadruped:
        yield Factor("four legs", 4)


def foregone(target: Creature, maneuver: Maneuver) -> Option | None:
    if target.is_free and maneuver.is_wrestling and maneuver is not Maneuver.ESCAPE:
        return Option.MISS
    return Option.HIT if target.helpless else None

"""How an attacker and its target stand. Each game makes its own sum of that."""

from collections.abc import Iterator

from bot.rules.frozen import derived
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import FEET
from bot.rules.model.sheet import NEUTRAL
from bot.rules.model.strike import Manner, Position
from bot.rules.position.flanking import Flank, flank, flanks_on, stances
from bot.rules.position.heights import on_higher_ground
from bot.rules.position.light import Concealment
from bot.rules.position.lines import in_sight, joined
from bot.rules.position.stairwells import face_to_face
from bot.rules.position.threats import covered, mostly_covered, threatens
from bot.rules.position.vision import concealment_from


def feet_between(fight: Situation, one: Creature, other: Creature) -> int:
    if one.away != other.away and face_to_face(fight, one.footprint, other.footprint):
        return FEET
    return fight.rules.game.measure.feet_between(one.footprint, other.footprint)


def has_the_high_seat(fight: Situation, attacker: Creature, target: Creature) -> bool:
    """Whether a rider has +1 in melee: its target is on foot, and smaller than the mount."""
    steed = fight.partner_of(attacker) if attacker.riding else None
    above = steed and not target.riding and target.rank < steed.rank
    return bool(above) and fight.rules.game.attacking.height_helps


class Circumstances:
    """Each is worked out when a game first asks. Only the creatures in the `fight` count."""

    def __init__(self, fight: Situation, attacker: Creature, target: Creature, how: Manner) -> None:
        self._fight, self.attacker, self.target, self.how = fight, attacker, target, how
        self.feet = feet_between(fight, attacker, target)
        self.attackers_stances = stances(fight, attacker)
        self.targets_stances = stances(fight, target)

    @derived
    def flank(self) -> Flank | None:
        return None if self.how.ranged else flank(self._fight, self.attacker, self.target)

    @derived
    def flanked_by_anyone(self) -> bool:
        return bool(self.flank or flanks_on(self._fight, self.target))

    @derived
    def from_above(self) -> bool:
        return on_higher_ground(self.attacker, self.target)

    @derived
    def from_the_saddle(self) -> bool:
        return has_the_high_seat(self._fight, self.attacker, self.target)

    @derived
    def concealment(self) -> Concealment:
        return concealment_from(self._fight, self.attacker, self.target)

    @derived
    def cannot_see(self) -> bool:
        return self.concealment is Concealment.TOTAL

    @derived
    def unseen(self) -> bool:
        """The attacker, by its target. The helpless see nothing in any light."""
        if self.attacker.hidden or self.target.helpless:
            return self.attacker.unseen
        return concealment_from(self._fight, self.target, self.attacker) is Concealment.TOTAL

    @derived
    def covered(self) -> bool:
        fight, attacker = self._fight, self.attacker
        if self.how.ranged:
            # Whatever a ruleset says of reach, a creature is in the way of a shot. And a shot can
            # be aimed at any part of a big target, and not only at what is within arm's reach.
            fight = fight.but(rules=fight.rules.but(soft_cover="yes"))
            attacker = attacker.but(reach=0)
        return covered(fight.without_partners(attacker, self.target), attacker, self.target)

    @derived
    def covered_by_the_ground(self) -> bool:
        """And not only by creatures."""
        attacker = self.attacker.but(reach=0) if self.how.ranged else self.attacker
        return self.covered and covered(self._fight.but(creatures=()), attacker, self.target)

    @derived
    def mostly_covered(self) -> bool:
        return self.covered and mostly_covered(self._fight, self.attacker, self.target)

    @derived
    def engaged_friends(self) -> list[Creature]:
        """The attacker's, who are in melee with the target."""
        fight, target = self._fight, self.target
        return [
            friend
            for friend in self._near(target, self.attacker.side, 2 * FEET - 1)
            if not (friend.helpless or target.helpless)
            if threatens(fight, friend, target.footprint)
            or threatens(fight, target, friend.footprint)
        ]

    @derived
    def has_a_friend_beside_it(self) -> bool:
        """One of the attacker's who can act is next to the target."""
        return any(not c.incapacitated for c in self._near(self.target, self.attacker.side, FEET))

    @derived
    def crowded(self) -> bool:
        """An enemy who can act is next to the attacker, and sees it."""
        fight, attacker = self._fight, self.attacker
        sides = {creature.side for creature in fight.creatures} - {attacker.side, NEUTRAL}
        return any(
            not (enemy.incapacitated or attacker.hidden)
            and concealment_from(fight, enemy, attacker) is not Concealment.TOTAL
            for side in sides
            for enemy in self._near(attacker, side, FEET)
        )

    @derived
    def fear_is_out_of_sight(self) -> bool:
        """All that the attacker is frightened of is known, and is dead or behind walls."""
        fight, own = self._fight, self.attacker.footprint
        sources = [fight.by_id.get(who) for who in self.attacker.fears]
        return bool(sources) and all(
            each and (each.dead or not in_sight(fight.board, own, each.footprint))
            for each in sources
        )

    def _near(self, creature: Creature, side: str, feet: int) -> Iterator[Creature]:
        for other in self._fight.creatures if side != creature.side else ():
            near = other.side == side and feet_between(self._fight, other, creature) <= feet
            if near and other.id != self.attacker.id:
                apart = other.away != creature.away
                if apart or joined(self._fight.board, other.footprint, creature.footprint):
                    yield other


def position_of(fight: Situation, attacker: Creature, target: Creature, how: Manner) -> Position:
    return fight.rules.game.attacking.add_up(Circumstances(fight, attacker, target, how))

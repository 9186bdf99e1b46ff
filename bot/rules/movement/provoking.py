"""Who is provoked, and why an enemy is not.

The searches, the validator, hidden attackers and the explanations all ask `Exposure`.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from enum import StrEnum, auto
from itertools import pairwise

from bot.rules.frozen import derived
from bot.rules.games.game import Once
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import FEET, Level, Space, Square
from bot.rules.model.record import ActionRecord, AttackOfOpportunity
from bot.rules.model.stunts import NO_WAIVERS, Waivers
from bot.rules.model.traits import Condition, Feat
from bot.rules.position.senses import could_see
from bot.rules.position.threats import (
    can_threaten,
    is_unwatchful,
    leaves_a_reach,
    longest_reach,
    reaches,
    reaches_space,
    strikes,
    unable,
)
from bot.rules.position.vision import lost_in_the_murk


class Spared(StrEnum):
    """Why an enemy has no attack of opportunity, if not for one of its conditions."""

    SAFE_ACTION = auto()
    """A 5-foot step, the start of a withdraw, or a step that the game takes to be safe."""
    OUT_OF_REACH = auto()
    NO_THREAT = auto()
    CANNOT_SEE = auto()
    PROVOKED_ALREADY = auto()
    TUMBLED_PAST = auto()
    NONE_LEFT = auto()
    LIKELY_NONE_LEFT = auto()
    """It has made one, and whether it has more is a secret."""
    COVER = auto()
    ALLYS_SQUARE = auto()
    IMPROVED_OVERRUN = auto()
    ATTACKED_IN_PASSING = auto()
    PLAYERS_WORD = auto()
    BUSY = auto()
    """It is running, defending or being ridden."""


Reprieve = Spared | Condition


def reaching(
    among: Iterable[Creature], route: Sequence[Space], spare: int = 0
) -> Iterator[Creature]:
    """Those who might reach the box round a route, or come within `spare` squares of doing so."""
    route = [space for space in route if not space.away]
    left, top = min(s.x for s in route) - spare, min(s.y for s in route) - spare
    right, bottom = max(s.x + s.w for s in route) + spare, max(s.y + s.h for s in route) + spare
    for other in among:
        (x, y, w, h, _), far = other.footprint, longest_reach(other) // FEET
        if (left - w - far < x < right + far and top - h - far < y < bottom + far) or other.away:
            yield other


class Exposure:
    """One creature taking one action, from where it stands and with the turn that it has.

    Each question about an enemy is answered with why it has no attack, or None if it has one.
    """

    def __init__(
        self, encounter: Situation, mover: Creature, action: Action, waivers: Waivers = NO_WAIVERS
    ) -> None:
        self.waivers = waivers
        self.encounter, self.mover, self.row = encounter, mover, mover.row_of(action)
        self.start, turn = mover.footprint, mover.turn
        self._rule = encounter.rules.game.provoking
        slips_away = turn.disengaged or encounter.rules.game.moving.slips_away(mover)
        self._provokes = self.row.provokes and not (self.row.moves and slips_away)
        self._entering_provokes = self._provokes and self._rule.within_reach
        # Standing up, casting and shooting are each an opportunity of their own.
        self._provoked = turn.provoked if self.row.moves and self._rule.once is Once.A_TURN else ()
        # A check made at half speed does not cover going on at full speed.
        tumbles_on = self.row.tumbles and (self.row.half_speed or action is turn.action)
        self._tumbled = turn.tumbled if tumbles_on else ()
        self.counts_attacks = True
        self._unarmed: dict[int, Reprieve | None] = {}
        self.struck: dict[tuple[int, Square, Level, int], bool] = {}
        """Whether an enemy `strikes` a square at a level and a height, whatever the action."""

    @classmethod
    def during(cls, encounter: Situation, record: ActionRecord) -> "Exposure":
        """The mover as it was when the record began, among the others as they are now."""
        mover = encounter.by_id[record.who].moved_to(record.start).but(turn=record.before)
        return cls(encounter, mover, record.action, record.waivers)

    def _renewal(self, enemy: Creature) -> int:
        """The turn of the enemy's against which an attack counts."""
        return dict(self.mover.turn.renewals).get(enemy.id, enemy.turn.number)

    def _spared_anywhere(self, enemy: Creature) -> Reprieve | None:
        """What would keep an enemy from attacking wherever the mover was."""
        if enemy.id not in self._unarmed:
            why: Reprieve | None = None
            if self.encounter.exploring or self.mover.swallowed:
                why = Spared.SAFE_ACTION
            elif self.waivers.spares(enemy.id):
                target = enemy.id == self.waivers.foe
                why = Spared.ATTACKED_IN_PASSING if target else Spared.PLAYERS_WORD
            elif conditions := unable(enemy):
                why = conditions[0]
            elif enemy.side == self.mover.side or not can_threaten(self.encounter, enemy):
                why = Spared.NO_THREAT
            elif is_unwatchful(self.encounter, enemy):
                why = Spared.BUSY
            elif not could_see(enemy, self.mover):
                why = Spared.CANNOT_SEE
            elif self.counts_attacks and not self.encounter.attacks_left(
                enemy, self._renewal(enemy)
            ):
                why = Spared.NONE_LEFT
            self._unarmed[enemy.id] = why
        return self._unarmed[enemy.id]

    def entering(self, enemy: Creature) -> Reprieve | None:
        """On going into an enemy's space, which neither cover nor a withdraw makes safe."""
        why = self._spared_anywhere(enemy)
        if self.row.overruns:  # The maneuver is an opportunity apart from the movement.
            improved = Feat.IMPROVED_OVERRUN in self.mover.feats
            return why or (Spared.IMPROVED_OVERRUN if improved else None)
        return self._spared_for_moving(enemy) if self._entering_provokes else Spared.SAFE_ACTION

    def is_safe_to_end(self, enemy: Creature, here: Space, there: Space) -> bool:
        """Whether the game lets a step from within an enemy's reach go to a space unprovoking."""
        if self._rule.within_reach or not self.row.moves:
            return False
        dragged_along = enemy.holder == self.mover.id
        return dragged_along or not leaves_a_reach(self.encounter, enemy, here, there)

    def _spared_for_moving(self, enemy: Creature) -> Reprieve | None:
        why = self._spared_anywhere(enemy)
        if why in (None, Spared.NONE_LEFT) and enemy.id in self._provoked:
            return Spared.PROVOKED_ALREADY
        return why

    def leaving(self, enemy: Creature, space: Space, first: bool) -> Reprieve | None:
        """On leaving a space, which may be the `first` of a move, or on acting in it.

        For the searches' sake it takes the enemy to be within reach. `at_step` makes sure of that.
        """
        if not self._provokes:
            return Spared.SAFE_ACTION
        if why := self._spared_for_moving(enemy):
            return why
        if enemy.id in self._tumbled:
            return Spared.TUMBLED_PAST
        squares, level, tall = space.squares, space.level, space.tall
        just_begun = self.row.safe_start and not self.mover.turn.feet
        if just_begun and space.level == self.start.level and self._sees(enemy):
            squares = [square for square in squares if square not in self.start.squares]
        why = Spared.COVER if len(squares) == space.w * space.h else Spared.SAFE_ACTION
        for square in squares:
            if (key := (enemy.id, square, level, tall)) not in self.struck:
                self.struck[key] = self._strikes(enemy, square, space)
            if self.struck[key]:
                if first or not self._sheltered(square, space):
                    unseen = lost_in_the_murk(self.encounter, enemy, self.mover, space)
                    return Spared.CANNOT_SEE if unseen else None
                why = Spared.ALLYS_SQUARE
        return why

    def _strikes(self, enemy: Creature, square: Square, space: Space) -> bool:
        if self._rule.cover_spares:
            return strikes(self.encounter, enemy, self.mover.id, square, space)
        return reaches(self.encounter, enemy, square, space)

    def _sees(self, enemy: Creature) -> bool:
        veiled = not enemy.away and self.encounter.veil.covers(enemy.footprint)
        return could_see(self.mover, enemy) and not veiled

    @derived
    def _shelters(self) -> dict[Square, list[Space]]:
        """By square, the spaces of the allies in whose company it is safe to pass."""
        shelters: dict[Square, list[Space]] = {}
        if self.encounter.rules.leaving_ally == "safe":
            for ally in self.encounter.creatures:
                if (
                    ally.side == self.mover.side
                    and ally.id != self.mover.id
                    and not (ally.helpless or ally.riding)
                ):
                    for square in ally.footprint.squares:
                        shelters.setdefault(square, []).append(ally.footprint)
        return shelters

    def _sheltered(self, square: Square, level: Space) -> bool:
        """Whether the mover shares a square with an ally who makes it safe to leave."""
        return any(not ally.rise(level) for ally in self._shelters.get(square, ()))

    def _enters(self, enemy: Creature, here: Space, there: Space) -> bool:
        body = enemy.footprint
        solid = not (self.mover.incorporeal or enemy.swarm)
        return solid and body.overlaps(there) and not body.overlaps(here)

    def _overrunning(self, enemy: Creature, here: Space, there: Space) -> bool:
        """Whether a step goes into, through or out of the space of the enemy that is overrun."""
        body = enemy.footprint
        if not self.row.overruns or body.overlaps(self.start):
            return False
        return body.overlaps(here) or body.overlaps(there)

    def at_step(self, enemy: Creature, spaces: Sequence[Space], step: int) -> Reprieve | None:
        """On the step from `spaces[step]`. An action that goes nowhere has one space and step."""
        here, there = spaces[step], spaces[min(step + 1, len(spaces) - 1)]
        if self._overrunning(enemy, here, there):
            return self.entering(enemy)
        if self._entering_provokes and self._enters(enemy, here, there):
            return self.entering(enemy)
        if self.is_safe_to_end(enemy, here, there):
            return Spared.SAFE_ACTION
        exposed = (here, there) if self.row.provokes_on_arrival else (here,)
        reasons = [
            self.leaving(enemy, space, first=not step)
            for space in exposed
            if reaches_space(self.encounter, enemy, space)
        ]
        if None in reasons:
            return None
        return reasons[0] if reasons else Spared.OUT_OF_REACH

    def near(self, spaces: Sequence[Space], among: Iterable[Creature]) -> Iterator[Creature]:
        """The enemies that are near enough to the box round a route to be worth asking about."""
        side = self.mover.side
        return reaching([c for c in among if c.side != side and not c.helpless], spaces)

    def attacks(
        self,
        spaces: Sequence[Space],
        among: Iterable[Creature] | None = None,
        shifts: Container[int] = (),
    ) -> list[AttackOfOpportunity]:
        """The opportunities that a route gives, from its start on, in the order that they come."""
        legs = list(pairwise(spaces)) or [(spaces[0], spaces[0])]
        attacks = []
        among = self.encounter.creatures if among is None else among
        for enemy in self.near(spaces, among):
            moved = (n for n in range(len(legs)) if n not in shifts)
            provoking = [n for n in moved if not self.at_step(enemy, spaces, n)]
            maneuver = [n for n in provoking if self._overrunning(enemy, *legs[n])]
            moving = [n for n in provoking if n not in maneuver]
            chances = [[n] for n in moving] if self._rule.once is Once.A_STEP else [moving]
            for steps in (*chances, maneuver):
                if steps:
                    attacks.append(
                        AttackOfOpportunity(
                            by=enemy.id,
                            name=enemy.name,
                            steps=tuple(steps),
                            renewal=self._renewal(enemy),
                            origin=enemy.footprint,
                            entering=self._enters(enemy, *legs[steps[0]]),
                        )
                    )
        return sorted(attacks, key=lambda attack: attack.steps[0])


def could_strike(encounter: Situation, enemy: Creature, record: ActionRecord, step: int) -> bool:
    """Whether an enemy, standing where it is given, could strike a record's mover at a step.

    It need not be where the encounter has it. Having spent its attacks since does not count.
    """
    exposure = Exposure.during(encounter, record)
    exposure.counts_attacks = False
    return step not in record.shifts and not exposure.at_step(enemy, record.spaces, step)


def reprieves(encounter: Situation, record: ActionRecord) -> list[tuple[Creature, Reprieve]]:
    """The enemies that had the mover within reach and have no attack on it, each with why."""
    if record.who not in encounter.by_id or record.fogged or record.storey != encounter.storey:
        return []
    row = record.row
    if row.safe_start or row.only_its_target or not row.provokes:  # These speak for themselves.
        return []
    exposure, spaces = Exposure.during(encounter, record), record.spaces
    dealt_with = {attack.by for attack in record.attacks}
    if exposure.row.tumbles:
        dealt_with.update(check.against for check in record.checks if check.against is not None)
    found, rolled_for = [], _rolled_for(encounter)
    for enemy in exposure.near(spaces, encounter.creatures):
        if enemy.id not in dealt_with and not enemy.is_borne:
            steps = range(record.end if record.steps else 1)
            reasons = (exposure.at_step(enemy, spaces, n) for n in steps if n not in record.shifts)
            unremarkable = (None, Spared.OUT_OF_REACH, Spared.SAFE_ACTION)
            if why := next((reason for reason in reasons if reason not in unremarkable), None):
                in_doubt = why is Spared.NONE_LEFT and enemy.id in rolled_for
                found.append((enemy, Spared.LIKELY_NONE_LEFT if in_doubt else why))
    return found


def _rolled_for(known: Situation) -> set[int]:
    """Those whose attacks of opportunity the bot has rolled, with their figures kept secret."""
    strikes = (strike for record in known.records for strike in record.strikes)
    return {s.by for s in strikes if s.opportunity and s.roll and s.roll.die is None}


def may_provoke_again(known: Situation, record: ActionRecord) -> bool:
    """Whether the bot would roll a second attack for some foe, if that has Combat Reflexes."""
    spared = reprieves(known, record) if _rolled_for(known) else ()
    return any(why is Spared.LIKELY_NONE_LEFT for _, why in spared)

"""Rolling one attack: to hit, to confirm, the miss chance and the damage."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from bot.rules.combat.circumstances import position_of
from bot.rules.combat.d20 import luck_of, roll_for, with_edge
from bot.rules.combat.maneuvers import foregone, maneuver_position
from bot.rules.combat.wounds import (
    CRITICAL_HITS,
    harm_to,
    roll_damage,
    unapplied_defenses,
    word_for,
    wounded,
)
from bot.rules.engine.inputs import Inputs
from bot.rules.model.arms import Weapon
from bot.rules.model.creature import Creature
from bot.rules.model.dice import NONLETHAL, PRECISION, Term
from bot.rules.model.encounter import Situation, last_round_of
from bot.rules.model.prompt import Option, Prompt, Question
from bot.rules.model.strike import (
    Blow,
    Contest,
    Factor,
    Maneuver,
    Manner,
    Position,
    Roll,
    Strike,
    Swing,
    edge_of,
)

_GIVEN = ", as given"
_VERDICTS = (Option.MISS, Option.HIT, Option.CRITICAL)


class Exchange:
    """One creature's attacks on another, from where the two stand. `target` follows its wounds."""

    def __init__(
        self,
        fight: Situation,
        attacker: Creature,
        target: Creature,
        inputs: Inputs,
        swing: Swing | None = None,
    ) -> None:
        self.fight, self.attacker, self.target = fight, attacker, target
        self._inputs, self._swing = inputs, swing or Swing()
        self._positions: dict[Manner, Position] = {}
        self._count, self._free = 0, ""
        self._rules = fight.rules.game.attacking
        self.has_sneaked = False
        """The attacker has dealt its sneak attack in this turn."""

    def strike(
        self, blow: Blow, how: Manner, secret: bool, free: bool = False
    ) -> tuple[Strike, Prompt | None]:
        """With no weapon on file, or no dice, it is only declared, and has no prompt.

        A maneuver that cannot be rolled is put to the GM instead, since something hangs on it.
        A `free` one is not counted, so that later blows keep their dice if its hit is changed.
        """
        self._count += not free
        self._free = f" {how.maneuver}" if free else ""
        attacker, target, weapon = self.attacker, self.target, blow.weapon
        how = how._replace(weapon=weapon, edge=self._swing.edge)
        contest = how.maneuver and self._rules.contest(attacker, target, how.maneuver)
        position = Position([], [], None) if contest else self._position(how)
        given = [Factor("as given", self._swing.hit, figure=True)] if self._swing.hit else []
        given += [Factor("as given", 0, edge=how.edge)] if how.edge else []
        strike = Strike(
            by=attacker.id,
            name=attacker.name,
            target=target.id,
            victim=target.name,
            weapon=weapon.name if weapon else "",
            maneuver=how.maneuver,
            free=free,
            to_hit=(*position.to_hit, *given),
            to_ac=tuple(position.to_ac),
            miss_chance=position.miss_chance,
        )
        face = self._given_face(" to hit")
        no_die = self.fight.table_dice and face is None
        if not weapon or (no_die and not how.maneuver):
            return strike, None
        if contest and not (target.is_free and how.maneuver is Maneuver.GRAPPLE):
            strike = self._contested(strike, contest, face)
        elif how.maneuver and (certain := foregone(target, how.maneuver)):
            strike = strike.but(by_the_dice=certain, to_hit=(), to_ac=(), miss_chance=0)
        elif not (how.maneuver and (no_die or blow.bonus is None)):
            strike = self._rolled(strike.but(ac=position.ac), weapon, blow.bonus, face, how)
            if position.sure_critical and strike.by_the_dice is Option.HIT and strike.roll:
                strike = strike.but(by_the_dice=Option.CRITICAL)
        prompt = self._inputs.ask(
            self._key(),
            Question.HIT,
            _VERDICTS[:2] if how.maneuver else _VERDICTS,
            answer=strike.by_the_dice,
            last_round=last_round_of(self.fight),
            secret=secret,
        )
        strike = strike.but(prompt=prompt.id, verdict=prompt.answer)
        if strike.hits and not self.fight.table_dice:
            strike = self._with_damage(
                strike, self._rules.at_its_size(attacker, weapon), position, how
            )
        return strike, prompt

    def _position(self, how: Manner) -> Position:
        if how not in self._positions:
            add_up = maneuver_position if how.maneuver else position_of
            self._positions[how] = add_up(self.fight, self.attacker, self.target, how)
        return self._positions[how]

    def _roll(self, bonus: int, edge: int, face: int | None) -> Roll:
        """With a player's own dice, a second die counts only if one is given."""
        dice = [face or self._inputs.d20(self._key(" to hit"))]
        if edge:
            second = self._given_face(" again") if face else self._inputs.d20(self._key(" again"))
            dice += filter(None, [second])
        return with_edge(dice, bonus, edge)

    def _contested(self, strike: Strike, contest: Contest, face: int | None) -> Strike:
        """With a figure or a die lacking, it is left to the GM."""
        own, other, wins_ties, sure = contest
        strike = strike.but(defense=other.name)
        if sure:
            return strike.but(by_the_dice=Option.HIT, to_hit=())
        needs_dice = other.rolls or (own.rolls and face is None)
        if own.bonus is None or other.bonus is None or (self.fight.table_dice and needs_dice):
            return strike
        strike = strike.but(
            to_hit=(*strike.to_hit, *[Factor(own.name, 0, edge=own.edge)] * bool(own.edge))
        )
        roll = Roll(bonus := own.bonus + self._swing.hit)
        if own.rolls:
            roll = self._roll(bonus, edge_of(strike.to_hit), face)
        against = other.bonus
        if other.rolls:
            against = roll_for(self.target, other, self._inputs, self._key(" resisted")).total
        hits = roll.total + wins_ties > against
        verdict = Option.HIT if hits else Option.MISS
        return strike.but(roll=roll, ac=against, by_the_dice=verdict, own_dice=bool(face))

    def go_on_in(self, fight: Situation) -> None:
        """The later attacks are made in a fight that an earlier one has changed, as by a trip."""
        self.fight, self._positions = fight, {}
        self.attacker, self.target = fight.by_id[self.attacker.id], fight.by_id[self.target.id]

    def _key(self, what: str = "") -> str:
        return _key(self.attacker.id, self.target.id, self._count, self._free + what)

    def _given_face(self, what: str) -> int | None:
        """The player's dice are used in order, and each stays with the roll that first took it."""
        if not self._swing.faces:
            return None
        dice, key = self._inputs.dice, self._key(what + _GIVEN)
        used = sum(each.endswith(_GIVEN) for each in dice)
        if key not in dice and used < len(self._swing.faces):
            dice[key] = self._swing.faces[used]
        return dice.get(key)

    def _rolled(
        self, strike: Strike, weapon: Weapon, bonus: int | None, face: int | None, how: Manner
    ) -> Strike:
        if bonus is None:
            return strike.but(by_the_dice=Option.HIT, to_hit=(), to_ac=(), miss_chance=0, ac=None)
        strike = strike.but(
            to_hit=(*strike.to_hit, *luck_of(self.attacker, self._inputs, self._key()))
        )
        bonus += sum(factor.points for factor in strike.to_hit)
        roll = self._roll(bonus, edge_of(strike.to_hit), face)
        strike, die = strike.but(roll=roll, own_dice=bool(face)), roll.die or 0
        if (hits := _hits(Roll(roll.total) if how.skill else roll, strike.ac)) is False:
            return strike.but(by_the_dice=Option.MISS)
        chance = strike.miss_chance
        if chance and self._inputs.roll(self._key(" concealed"), 1, 100) <= chance:
            return strike.but(by_the_dice=Option.MISS, concealed=True)
        if die < weapon.threat or strike.maneuver:
            return strike.but(by_the_dice=Option.HIT if hits else None)
        if self._rules.doubles_dice:
            return strike.but(
                by_the_dice=Option.HIT if CRITICAL_HITS in self.target.immune else Option.CRITICAL
            )
        die = self._given_face(" to confirm") or self._inputs.d20(self._key(" to confirm"))
        strike = strike.but(confirmation=(again := Roll(die + bonus, die)))
        confirmed = CRITICAL_HITS not in self.target.immune and _hits(again, strike.ac)
        if not hits or confirmed is None:
            return strike
        return strike.but(by_the_dice=Option.CRITICAL if confirmed else Option.HIT)

    def _with_damage(
        self, strike: Strike, weapon: Weapon, position: Position, how: Manner
    ) -> Strike:
        strike = strike.but(unapplied=weapon.unapplied, resisted_by=unapplied_defenses(self.target))
        if not (weapon.damage or weapon.extra or (self._swing.damage and not how.maneuver)):
            return strike
        kind = weapon.damage[0].kind if weapon.damage else ""
        # Added dice are never multiplied, and added points are.
        added = [term._replace(kind=term.kind or kind) for term in self._swing.damage]
        flat = [term for term in added if not term.sides and term.kind == kind]
        flat += (
            [Term(position.to_damage, kind=kind)] if position.to_damage and weapon.damage else []
        )
        precision = list(self._precision(position, kind)) if strike.roll else []
        dice = (*weapon.damage, *flat)
        extra = (*weapon.extra, *(term for term in added if term not in flat), *precision)
        multiplier = weapon.multiplier if strike.is_critical else 1
        if strike.is_critical and self._rules.doubles_dice:
            dice, extra, multiplier = _doubled(dice), _doubled(extra), 1
        multiplier += how.charging and bool(self.attacker.riding) and "lance" in weapon.name.lower()
        points = Counter[str]()
        for _ in range(multiplier):
            points.update(roll_damage(dice, self._inputs, self._key(" damage")))
        points.update(roll_damage(extra, self._inputs, self._key(" extra")))
        if dice and points[kind] < self._rules.least_damage:
            del points[kind]
            points.update({NONLETHAL: 1} if self._rules.least_damage else {})
        strike, self.target = dealing(strike, self.target, points, weapon.qualities)
        return strike.but(
            dice=dice, multiplier=multiplier, extra=extra, sneak_attack=bool(precision)
        )

    def _precision(self, position: Position, kind: str) -> Iterator[Term]:
        spent = self.has_sneaked and self._rules.sneaks_once
        if position.precision and not (spent or PRECISION in self.target.immune):
            self.has_sneaked = True
            yield Term(position.precision, 6, kind)


def _doubled(terms: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(term._replace(times=2 * term.times) if term.sides else term for term in terms)


def dealing(
    strike: Strike,
    target: Creature,
    points: dict[str, int],
    qualities: Collection[str] | None = None,
) -> tuple[Strike, Creature]:
    """A hit with its damage, and its target as that leaves it."""
    harm = harm_to(target, points, qualities)
    target = wounded(target, harm, strike.is_critical)
    hp = (target.max_hp - target.wounds, target.max_hp) if target.max_hp else None
    damage = max(0, sum(points.values()))
    return strike.but(damage=damage, harm=harm, leaves=word_for(target), hp=hp), target


def _key(attacker: int, target: int, count: int, what: str) -> str:
    return f"{attacker} on {target}, {count}{what}"


def has_rolled(inputs: Inputs, attacker: int, target: int) -> bool:
    """Whether a declaration has ever had one creature's first attack on another rolled."""
    return _key(attacker, target, 1, " to hit") in inputs.dice


def _hits(roll: Roll, ac: int | None) -> bool | None:
    """A 20 hits and a 1 misses. Otherwise None, with no AC."""
    if roll.die in (1, 20):
        return roll.die == 20
    return None if ac is None else roll.total >= ac

"""A creature: a sheet, the effects that lie over it, and a token."""

import math
from typing import Annotated, NamedTuple, Self

from pydantic import Field

from bot.rules.frozen import Frozen, derived
from bot.rules.model.actions import Action, ActionRow, Cost
from bot.rules.model.arms import Health
from bot.rules.model.enchantment import MOST_ENCHANTMENTS, Build, Enchantment, Gift
from bot.rules.model.grid import FEET, STOREY_GAP, Level, Space, Square
from bot.rules.model.names import Name
from bot.rules.model.sheet import MAX_FEET, MOST_HP, AnyCondition, Points, Rounds, Sheet
from bot.rules.model.strike import DeathSaves
from bot.rules.model.traits import (
    DOWN,
    HELPLESS,
    Condition,
    Effect,
    Feat,
)
from bot.rules.model.turn import Turn


class Bonus(Frozen):
    """A change to every speed that a creature has, lasting or for some rounds."""

    name: Name = "bonus"
    feet: Annotated[int, Field(ge=-1000, le=1000, multiple_of=FEET)]
    rounds: Rounds | None = None


class Riding(NamedTuple):
    mount: int
    across: int
    """The mount's width in squares, which its rider fills too."""


class Effects(Frozen):
    """What lies over a creature for a while."""

    bonuses: Annotated[tuple[Bonus, ...], Field(max_length=10)] = ()
    conditions: tuple[AnyCondition, ...] = ()
    timers: dict[AnyCondition, Rounds] = {}
    """For how many more of its turns a condition lasts."""
    counted_early: tuple[AnyCondition, ...] = ()
    """The timers that run as its turns begin, since it came by them in a turn of its own."""
    held_by: tuple[str, ...] = ()
    """The ids of the areas to which it owes a condition."""
    enchantments: Annotated[tuple[Enchantment, ...], Field(max_length=MOST_ENCHANTMENTS)] = ()
    own_build: Build | None = None
    """Its sheet's own figures, while enchantments have put others in their place."""
    lent: tuple[Condition, ...] = ()
    """The conditions that it owes to enchantments."""
    wounds: Annotated[int, Field(ge=0, le=2 * MOST_HP)] = 0
    """The hit points that it has lost. They are counted even with no `max_hp`."""
    nonlethal: Points = 0
    temp_hp: Points = 0
    death_saves: DeathSaves = DeathSaves()
    exhaustion: Annotated[int, Field(ge=0, le=6)] = 0
    """In a game that counts it in levels."""

    @derived
    def helpless(self) -> bool:
        return not HELPLESS.isdisjoint(self.conditions)

    @derived
    def gifts(self) -> set[Gift]:
        return {gift for each in self.enchantments for gift in each.gifts}

    @property
    def summons(self) -> Enchantment | None:
        """The spell by which it is here."""
        return next((each for each in self.enchantments if Gift.SUMMONED in each.gifts), None)

    @property
    def is_free(self) -> bool:
        """It has freedom of movement."""
        return Gift.FREEDOM in self.gifts

    @derived
    def prone(self) -> bool:
        return Condition.PRONE in self.conditions

    @property
    def incorporeal(self) -> bool:
        return Condition.INCORPOREAL in self.conditions

    def with_condition(self, condition: str, on: bool = True, rounds: int | None = None) -> Self:
        """A copy with a condition put on, for good or for some `rounds`, or else taken off."""
        others = set(self.conditions) - {condition}
        timers = {name: left for name, left in self.timers.items() if name != condition}
        return self.but(
            conditions=tuple(sorted(others | {condition} if on else others)),
            timers=timers | ({condition: rounds} if on and rounds else {}),
            counted_early=[name for name in self.counted_early if name != condition],
        )


class _Placement(Frozen):
    """The part of a token that a scene holds."""

    at: Square = Square(0, 0)
    away: int = 0
    """How many storeys on it is from the one that its scene has in focus."""
    height: Annotated[int, Field(ge=0, le=MAX_FEET, multiple_of=FEET)] = 0
    """Above its floor."""
    underground: bool = False
    clinging: bool = False
    """It is on a wall, not on the floor or in flight."""
    squeezed: tuple[int, int] | None = None
    """The columns and rows that a big creature fills while it is between walls."""
    hidden: bool = False
    initiative: Annotated[int, Field(ge=-50, le=220)] | None = None
    """Its count in the order."""


class Token(_Placement):
    """Where a creature is, who runs it, and its turn. The fields here belong to one encounter."""

    id: int = 0
    owner: int | None = None
    """The player who runs it. None leaves it to the GMs."""
    turn: Turn = Turn()
    riding: Riding | None = None
    holder: int | None = None
    """The creature that grapples it, carries it or has swallowed it. Its conditions say which."""
    hold_kept: bool | None = None
    """Its holder has made this turn's check. None is a hold that lasts with no checks."""
    frightened_of: tuple[int, ...] = ()
    """Those to whom it owes that condition, where that is known and no effect says so."""
    floor: int = 0
    """The height of that floor in feet. A scene keeps it in step with its board."""
    looks: Health | None = None
    """Only in a view, where it stands in for hit points that are secret."""

    @property
    def level(self) -> Level:
        floor = self.floor // FEET + self.away * STOREY_GAP
        return Level(floor + self.height // FEET, self.underground, floor)

    def moved_to(self, space: Space, clinging: bool = False) -> Self:
        """A copy that fills a space, at that space's height and on its storey."""
        away = space.away
        return self.but(
            at=space.square,
            away=away,
            squeezed=None if space.w == space.h else (space.w, space.h),
            height=min(max(space.above, 0) * FEET, MAX_FEET),
            floor=(space.level.floor - away * STOREY_GAP) * FEET,
            underground=space.buried,
            clinging=clinging,
        )


class Creature(Token, Effects, Sheet):
    """A sheet, the effects that lie over it, and a token. Here is what needs more than one."""

    def off_the_table(self, round_: int = 1) -> Self:
        """The creature as a scene holds it, with nothing of the encounter that it is in."""
        unseated = self.but(squeezed=None) if self.riding else self
        lasting = [each.from_round_1(round_).but(maker=None) for each in self.enchantments]
        return unseated.but(enchantments=lasting)._keep_only(Sheet, Effects, _Placement)

    def with_condition(self, condition: str, on: bool = True, rounds: int | None = None) -> Self:
        changed = super().with_condition(condition, on, rounds)
        # However its last fright ended, a new one owes nothing to it.
        anew = condition == Condition.FRIGHTENED and condition not in self.conditions
        return changed.but(frightened_of=()) if anew else changed

    def fearing(self, source: int) -> Self:
        return self.but(frightened_of=tuple(dict.fromkeys((*self.frightened_of, source))))

    @property
    def fears(self) -> set[int]:
        """Whom it is known to be frightened of."""
        if Condition.FRIGHTENED not in self.conditions:
            return set()
        makers = (each.maker for each in self.enchantments if Condition.FRIGHTENED in each.gives)
        own = () if Condition.FRIGHTENED in self.lent else self.frightened_of
        return {who for who in (*own, *makers) if who and who != self.id}

    def sheet_only(self) -> Self:
        """The creature with no effects, and with a token that has never been placed."""
        return self.unenchanted()._keep_only(Sheet)

    def unenchanted(self) -> Self:
        """With its own figures and conditions. It may no longer fit its place."""
        conditions = [name for name in self.conditions if name not in self.lent]
        plain = self.but(enchantments=(), own_build=None, lent=(), conditions=conditions)
        return plain.but(**dict(self.own_build or {}))

    def _keep_only(self, *parts: type[Frozen]) -> Self:
        kept = {name for part in parts for name in part.model_fields}
        fields = Creature.model_fields.items()
        blank = {name: field.get_default() for name, field in fields if name not in kept}
        return self.but(**blank | {"turn": Turn.fresh(self.turn.game)})

    @derived
    def outward_forms(self) -> dict[int, "Creature"]:
        """Where `view` keeps what it has made of this creature, by the feet seen this turn."""
        return {}

    @property
    def across(self) -> int:
        """Its width in squares."""
        return self.riding.across if self.riding else math.ceil(self.space / FEET)

    @derived
    def footprint(self) -> Space:
        w, h = self.squeezed or (self.across, self.across)
        return Space(*self.at, w, h, self.level)

    @derived
    def effects(self) -> dict[Condition, Effect]:
        """Its conditions that the rules know, with being flat-footed before its first turn."""
        caught = self.turn.flat_footed and not self.uncanny_dodge
        names = self.conditions + ((Condition.FLAT_FOOTED,) if caught else ())
        game = self.turn.game
        known = (name for name in names if isinstance(name, Condition) and name in game.conditions)
        felt = (name for name in known if not (name is Condition.BLINDED and self.blindsight))
        return {name: game.conditions[name] for name in felt}

    @property
    def hp(self) -> int | None:
        return None if self.max_hp is None else self.max_hp - self.wounds

    @property
    def health(self) -> Health | None:
        """None if it has no hit points on file, and is on its feet with no wound."""
        if self.looks:
            return self.looks
        if not DOWN.isdisjoint(self.conditions):
            return Health.DOWN
        if not (lost := self.wounds + self.nonlethal):
            return Health.UNHURT if self.max_hp else None
        return Health.BLOODIED if self.max_hp and 2 * lost >= self.max_hp else Health.HURT

    @property
    def rolls_unasked(self) -> bool:
        return self.owner is None if self.auto is None else self.auto

    @property
    def dead(self) -> bool:
        return Condition.DEAD in self.conditions

    @property
    def swallowed(self) -> bool:
        return Condition.SWALLOWED in self.conditions

    @property
    def is_borne(self) -> bool:
        """It is carried or swallowed, and so has no space of its own."""
        return bool(self.holder and (self.swallowed or Condition.CARRIED in self.conditions))

    @property
    def has_vanished(self) -> bool:
        """It was summoned, and is only kept for the sake of its records."""
        return self.hidden and self.dead and bool(self.summons)

    @derived
    def invisible(self) -> bool:
        """To ordinary eyes."""
        effects = self.effects
        return Condition.INVISIBLE in effects and not any(e.shows for e in effects.values())

    @property
    def unseen(self) -> bool:
        """Its enemies cannot see it, unless by some special sense."""
        return self.hidden or self.invisible

    @derived
    def actions(self) -> int:
        """How many points its turn has, given its conditions."""
        limits = (effect.actions for effect in self.effects.values() if effect.actions is not None)
        return min((self.turn.budget, *limits))

    @property
    def incapacitated(self) -> bool:
        return not self.actions or any(effect.incapacitates for effect in self.effects.values())

    @property
    def attacks_a_round(self) -> int:
        """Its attacks of opportunity, and in some games its other reactions."""
        return self.turn.game.attacking.reactions(self) if self.attacks is None else self.attacks

    @property
    def to_initiative(self) -> int:
        return self.turn.game.attacking.initiative(self)

    def has(self, feat: Feat) -> bool:
        """Whether it has a feat, and that is one of its game's."""
        return feat in self.feats and feat in self.turn.game.feats

    def cost_of(self, action: Action) -> Cost:
        """The price of an action if the creature takes it now."""
        return self.turn.game.moving.price(self, self.row_of(action))

    def row_of(self, action: Action) -> ActionRow:
        """The row that an action follows if the creature takes it now."""
        return self.turn.game.row_of(action, self.prone)

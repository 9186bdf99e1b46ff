"""A creature's sheet: what it is, in any fight."""

from enum import StrEnum, auto
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from bot.rules.frozen import Frozen, derived
from bot.rules.model.arms import MOST_WEAPONS, Modifier, Reduction, Weapon, Word
from bot.rules.model.board import MAX_LIGHT
from bot.rules.model.grid import FEET
from bot.rules.model.names import Name, one_line
from bot.rules.model.traits import (
    SIZES,
    Ability,
    Armor,
    Condition,
    Feat,
    Load,
    Maneuverability,
    Race,
    Size,
    Skill,
    racial_speed,
)

MAX_NOTE = 60
MAX_CONDITIONS = 30
MAX_ROUNDS = 1000
MOST_AURAS = 4
MOST_HP = 100_000
MAX_FEET = 1000
"""Of a speed or a height."""
LIGHT_FEET = {"torch": 20, "hooded lantern": 30, "lantern": 30, "sunrod": 30, "daylight": 60}
FAR_SENSES = ("blindsight", "blindsense", "tremorsense")
SPECIAL_SIGHT = ("see_in_darkness", "see_invisibility")
PARTY, FOES, NEUTRAL = "party", "foes", "neutral"
_CONDITIONS: dict[str, Condition] = {condition.value: condition for condition in Condition}
_TINY = SIZES[Size.TINY].rank


def _condition(text: str) -> str:
    """One of the rules' conditions, or any other word in lower case."""
    return _CONDITIONS.get(text) or _CONDITIONS.get(word := one_line(text.lower()), word)


Note = Annotated[str, AfterValidator(lambda text: text and one_line(text, MAX_NOTE))]
AnyCondition = Annotated[str, AfterValidator(_condition)]
Speed = Annotated[int, Field(ge=0, le=MAX_FEET, multiple_of=FEET)]
Points = Annotated[int, Field(ge=0, le=MOST_HP)]
Words = Annotated[tuple[Word, ...], Field(max_length=40)]
ANY_WEAPON = "any"
Routine = Annotated[tuple[Word, ...], Field(min_length=1, max_length=12)]
"""For each attack, the name of its weapon or `ANY_WEAPON`."""
Rounds = Annotated[int, Field(ge=1, le=MAX_ROUNDS)]


class Affects(StrEnum):
    EVERYONE = auto()
    ENEMIES = auto()
    ALLIES = auto()


class Aura(Frozen):
    """An area that a creature always has round it."""

    name: Name
    feet: Annotated[int, Field(ge=FEET, le=150, multiple_of=FEET)]
    save: Annotated[str, Field(max_length=60)] = ""
    dc: Annotated[int, Field(ge=0, le=100)] | None = None
    gives: AnyCondition | None = None
    rounds: Rounds | None = None
    affects: Affects = Affects.ENEMIES


class Sheet(Frozen):
    """What a creature is, in any fight.

    Size and race only give defaults: `space`, `reach` and `speed` are stored on their own.
    """

    name: Name
    side: Annotated[Name, AfterValidator(str.casefold)] = PARTY
    size: Size = Size.MEDIUM
    space: Annotated[float, Field(gt=0, le=150)]
    reach: Annotated[int, Field(ge=0, le=120, multiple_of=FEET)]
    inner_reaches: tuple[Speed, ...] = ()
    """Those of its attacks that are shorter than its `reach`. `wielding` sets them."""
    reach_weapon: bool = False
    close_weapon: bool = False
    swarm: bool = False
    unflankable: bool = False
    untrippable: bool = False

    speed: Speed
    swim: Speed = 0
    climb: Speed = 0
    fly: Speed = 0
    burrow: Speed = 0
    maneuver: Maneuverability = Maneuverability.AVERAGE
    race: Race | None = None
    armor: Armor = Armor.NONE
    armor_strength: Annotated[int, Field(ge=0, le=30)] = 0
    """The Strength that its armor asks for, in a game where that decides its speed."""
    load: Load | None = None
    """None works it out from `strength` and `carried`."""
    strength: Annotated[int, Field(ge=1, le=100)] | None = None
    dexterity: Annotated[int, Field(ge=0, le=100)] | None = None
    focus: Annotated[int, Field(ge=0, le=100)] | None = None
    carried: Annotated[float, Field(ge=0, le=1_000_000)] | None = None
    quadruped: bool = False

    darkvision: Speed = 0
    low_light: bool = False
    blindsight: Speed = 0
    blindsense: Speed = 0
    tremorsense: Speed = 0
    see_in_darkness: bool = False
    see_invisibility: bool = False
    auras: Annotated[tuple[Aura, ...], Field(max_length=MOST_AURAS)] = ()
    light: Annotated[int, Field(ge=0, le=MAX_LIGHT, multiple_of=FEET)] = 0
    """The radius of the light that it carries, in feet."""

    attacks: Annotated[int, Field(ge=0, le=50)] | None = None
    """Attacks of opportunity a round. None works it out from Combat Reflexes and Dexterity."""
    cmb: Modifier | None = None
    cmd: Modifier | None = None
    initiative_bonus: Modifier = 0
    """Added to a d20 when it needs a count and has none."""
    skills: dict[Skill, Modifier] = {}
    feats: tuple[Feat, ...] = ()

    max_hp: Annotated[int, Field(ge=1, le=MOST_HP)] | None = None
    hit_dice: Annotated[int, Field(ge=1, le=200)] | None = None
    """Or its level."""
    constitution: Annotated[int, Field(ge=0, le=100)] | None = None
    """0 is no score: it is destroyed at 0 hit points, and takes no nonlethal damage."""
    ac: Modifier | None = None
    touch_ac: Modifier | None = None
    flat_ac: Modifier | None = None
    fort: Modifier | None = None
    ref: Modifier | None = None
    will: Modifier | None = None
    saves: dict[Ability, Modifier] = {}
    """In a game that has one for each ability."""
    proficiency: Annotated[int, Field(ge=0, le=20)] | None = None
    spellcasting: Modifier | None = None
    """The modifier of the ability that it casts with."""
    multiattack: Annotated[tuple[Routine, ...], Field(max_length=6)] = ()
    """The choices of attacks that one action gives it, in a game with no full attack."""
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MOST_WEAPONS)] = ()
    sneak_attack: Annotated[int, Field(ge=0, le=20)] = 0
    """In d6s."""
    dr: Annotated[tuple[Reduction, ...], Field(max_length=5)] = ()
    resist: Annotated[dict[Word, Points], Field(max_length=20)] = {}
    resistant: Words = ()
    """The kinds of damage that it halves: `fire`, `nonmagical slashing`."""
    immune: Words = ()
    """Kinds of damage, `critical hits`, `weapon damage`, or words that are only shown."""
    vulnerable: Words = ()
    unapplied: Words = ()
    """What bears on its wounds, and the bot does not apply: `regeneration 5`, `ferocity`."""
    auto: bool | None = None
    """The bot rolls its attacks of opportunity and saves unasked. None: if it has no player."""
    in_hand: Annotated[int, Field(ge=0, lt=MOST_WEAPONS)] = 0
    """Which of its weapons. `wielding` sets it."""
    only_shoots: bool = False
    """It has a bow or the like in hand, and no natural weapon."""

    note: Note = ""
    portrait: str | None = None
    """The digest of a picture."""

    @model_validator(mode="before")
    @classmethod
    def _fill_in_defaults(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        row = SIZES.get(given.get("size", Size.MEDIUM), SIZES[Size.MEDIUM])
        speed = racial_speed(given.get("race"))
        return {"space": row.space, "reach": row.tall_reach, "speed": speed} | given

    @derived
    def rank(self) -> int:
        """Its size as a number: each category is one more than the last."""
        return SIZES[self.size].rank

    @property
    def tiny(self) -> bool:
        """Tiny or smaller."""
        return self.rank <= _TINY

    @property
    def undead(self) -> bool:
        return any("undead" in word for word in self.immune)

    @property
    def uncanny_dodge(self) -> bool:
        return Feat.UNCANNY_DODGE in self.feats or Feat.IMPROVED_UNCANNY_DODGE in self.feats

    @property
    def shortest_reach(self) -> int:
        return min((self.reach, *self.inner_reaches))

    @property
    def weapon(self) -> Weapon | None:
        """The one in hand."""
        return self.weapons[self.in_hand] if self.in_hand < len(self.weapons) else None

    def wielding(self, index: int = 0) -> Self:
        """A copy with one of its weapons in hand, and with what it then threatens."""
        if not self.weapons:
            return self.but(in_hand=0, only_shoots=False, inner_reaches=())
        weapon = self.weapons[index]
        natural = any(other.natural and not other.ranged for other in self.weapons)
        launcher = weapon.ranged and not (weapon.thrown or weapon.natural or weapon.touch)
        armed = self.but(in_hand=index, only_shoots=launcher and not natural, inner_reaches=())
        if any(other.feet for other in self.weapons):
            melee = {w.feet or self.shortest_reach for w in self.weapons if not w.ranged}
            *inner, longest = sorted(melee) or [self.reach]
            armed = armed.but(reach=longest, inner_reaches=inner)
        if (weapon.ranged and not launcher) or not any(other.reach for other in self.weapons):
            return armed
        together = (w for w in self.weapons if w.routine == weapon.routine and not w.ranged)
        reaches = weapon.reach or (weapon.natural and any(other.reach for other in together))
        return armed.but(
            reach_weapon=reaches, close_weapon=self.close_weapon or (reaches and natural)
        )

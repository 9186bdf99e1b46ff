"""The rulebook's tables of sizes, conditions, feats, skills and ways to move."""

from enum import Flag, StrEnum, auto
from typing import NamedTuple

from bot.rules.model.workings import Surcharge


class Size(StrEnum):
    FINE = "fine"
    DIMINUTIVE = "diminutive"
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"
    GARGANTUAN = "gargantuan"
    COLOSSAL = "colossal"


class SizeRow(NamedTuple):
    rank: int
    space: float
    tall_reach: int
    long_reach: int
    carries: float
    carries_on_four_legs: float


SIZES = {
    Size.FINE: SizeRow(0, 0.5, 0, 0, 1 / 8, 1 / 4),
    Size.DIMINUTIVE: SizeRow(1, 1, 0, 0, 1 / 4, 1 / 2),
    Size.TINY: SizeRow(2, 2.5, 0, 0, 1 / 2, 3 / 4),
    Size.SMALL: SizeRow(3, 5, 5, 5, 3 / 4, 1),
    Size.MEDIUM: SizeRow(4, 5, 5, 5, 1, 1.5),
    Size.LARGE: SizeRow(5, 10, 10, 5, 2, 3),
    Size.HUGE: SizeRow(6, 15, 15, 10, 4, 6),
    Size.GARGANTUAN: SizeRow(7, 20, 20, 15, 8, 12),
    Size.COLOSSAL: SizeRow(8, 30, 30, 20, 16, 24),
}


class Race(StrEnum):
    HUMAN = "human"
    ELF = "elf"
    HALF_ELF = "half-elf"
    HALF_ORC = "half-orc"
    DWARF = "dwarf"
    GNOME = "gnome"
    HALFLING = "halfling"
    OTHER = "other"


def racial_speed(race: Race | None) -> int:
    return 20 if race in (Race.DWARF, Race.GNOME, Race.HALFLING) else 30


class Armor(StrEnum):
    NONE = "none"
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


class Load(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"
    OVERLOADED = "overloaded"


class Mode(StrEnum):
    WALK = "walk"
    SWIM = "swim"
    CLIMB = "climb"
    FLY = "fly"
    BURROW = "burrow"


class Maneuverability(StrEnum):
    CLUMSY = "clumsy"
    POOR = "poor"
    AVERAGE = "average"
    GOOD = "good"
    PERFECT = "perfect"


FLY_MODIFIERS = dict(zip(Maneuverability, (-8, -4, 0, 4, 8), strict=True))


class Skill(StrEnum):
    ACROBATICS = "acrobatics"
    ATHLETICS = "athletics"
    CLIMB = "climb"
    SWIM = "swim"
    FLY = "fly"
    ESCAPE_ARTIST = "escape artist"
    DISABLE_DEVICE = "disable device"
    PERCEPTION = "perception"
    STEALTH = "stealth"


class Ability(StrEnum):
    STRENGTH = "Strength"
    DEXTERITY = "Dexterity"
    CONSTITUTION = "Constitution"
    INTELLIGENCE = "Intelligence"
    WISDOM = "Wisdom"
    CHARISMA = "Charisma"


def modifier_of(score: int) -> int:
    return (score - 10) // 2


class Feat(StrEnum):
    ACROBATIC_STEPS = "Acrobatic Steps"
    AGILE = "Agile"
    COMBAT_REFLEXES = "Combat Reflexes"
    CUNNING_ACTION = "Cunning Action"
    EARTH_GLIDE = "Earth Glide"
    EVASION = "Evasion"
    FLYBY = "Flyby"
    FLYBY_ATTACK = "Flyby Attack"
    GANG_UP = "Gang Up"
    HOVER = "Hover"
    IMPROVED_BULL_RUSH = "Improved Bull Rush"
    IMPROVED_DRAG = "Improved Drag"
    IMPROVED_EVASION = "Improved Evasion"
    IMPROVED_GRAPPLE = "Improved Grapple"
    IMPROVED_OVERRUN = "Improved Overrun"
    IMPROVED_TRIP = "Improved Trip"
    IMPROVED_UNCANNY_DODGE = "Improved Uncanny Dodge"
    MOBILITY = "Mobility"
    NIMBLE_ESCAPE = "Nimble Escape"
    NIMBLE_MOVES = "Nimble Moves"
    OUTFLANK = "Outflank"
    PACK_TACTICS = "Pack Tactics"
    POINT_BLANK_SHOT = "Point-Blank Shot"
    PRECISE_SHOT = "Precise Shot"
    PRECISE_STRIKE = "Precise Strike"
    RIDE_BY_ATTACK = "Ride-By Attack"
    RUN = "Run"
    SHOT_ON_THE_RUN = "Shot on the Run"
    SNEAK_ATTACK = "Sneak Attack"
    SPRING_ATTACK = "Spring Attack"
    STAND_STILL = "Stand Still"
    STEP_UP = "Step Up"
    UNCANNY_DODGE = "Uncanny Dodge"
    WEAPON_FINESSE = "Weapon Finesse"
    WOODLAND_STRIDE = "Woodland Stride"


class Condition(StrEnum):
    ASLEEP = "asleep"
    BLINDED = "blinded"
    CARRIED = "carried"
    CARRYING = "carrying"
    CONFUSED = "confused"
    COWERING = "cowering"
    DAZED = "dazed"
    DAZZLED = "dazzled"
    DEAD = "dead"
    DISABLED = "disabled"
    DYING = "dying"
    ENTANGLED = "entangled"
    EXHAUSTED = "exhausted"
    FASCINATED = "fascinated"
    FATIGUED = "fatigued"
    FLAT_FOOTED = "flat-footed"
    FRIGHTENED = "frightened"
    GLITTERING = "glittering"
    GRAPPLED = "grappled"
    HELPLESS = "helpless"
    INCAPACITATED = "incapacitated"
    INCORPOREAL = "incorporeal"
    INVISIBLE = "invisible"
    NAUSEATED = "nauseated"
    OUTLINED = "outlined"
    PANICKED = "panicked"
    PARALYZED = "paralyzed"
    PETRIFIED = "petrified"
    PINNED = "pinned"
    POISONED = "poisoned"
    PRONE = "prone"
    RESTRAINED = "restrained"
    SHAKEN = "shaken"
    SICKENED = "sickened"
    STABLE = "stable"
    STAGGERED = "staggered"
    STUNNED = "stunned"
    SURPRISED = "surprised"
    SWALLOWED = "swallowed"
    UNARMED = "unarmed"
    UNCONSCIOUS = "unconscious"


OTHER_CONDITIONS = ("bleeding", "charmed", "deafened", "energy drained")
"""The rest of the book's. Like any other word, they are kept and shown, and have no effect."""


class Trait(Flag):
    """What an action involves. A condition forbids traits, so it covers actions yet to be added."""

    NONE = 0
    MOVES = auto()
    """Changing square by one's own legs, fins or wings. A teleport does not."""
    RISES = auto()
    """Getting up from the ground."""
    ATTACKS = auto()
    STANDARD = auto()
    """It takes a standard action, or more."""
    RUSH = auto()
    """A run or a charge."""
    WATCHFUL = auto()
    """It depends on seeing one's enemies."""


class Effect(NamedTuple):
    """What a condition does to movement, threats and rolls."""

    forbids: Trait = Trait.NONE
    actions: int | None = None
    """The most points that it leaves a turn, if it sets a limit."""
    halves_speed: bool = False
    surcharge: Surcharge | None = None
    """It doubles the cost of each step."""
    threatens: bool = True
    attacks: bool = True
    """It leaves the creature its attacks of opportunity."""
    helpless: bool = False
    to_hit: int = 0
    to_damage: int = 0
    to_ac: int = 0
    to_saves: int = 0
    to_strength: int = 0
    """What it adds to the modifier, and so to attacks and damage in melee."""
    to_dexterity: int = 0
    """What it adds to the modifier, and so to attacks at range, AC and Reflex saves."""
    denies_dexterity: bool = False
    incapacitates: bool = False
    """It ends what takes a will to keep up, even if the creature can still move."""
    fragile: bool = False
    """Any damage ends it."""
    shows: bool = False
    """It undoes invisibility."""


_NO_ACTIONS = Effect(Trait.MOVES, actions=0, threatens=False)
_HELPLESS = _NO_ACTIONS._replace(helpless=True, denies_dexterity=True)
_REELING = _NO_ACTIONS._replace(to_ac=-2, denies_dexterity=True)
_AFRAID = Effect(to_hit=-2, to_saves=-2)

EFFECTS = {
    Condition.ASLEEP: _HELPLESS._replace(fragile=True),
    Condition.BLINDED: Effect(
        Trait.RUSH | Trait.WATCHFUL,
        surcharge=Surcharge.BLINDED,
        attacks=False,
        to_ac=-2,
        denies_dexterity=True,
    ),
    Condition.CARRIED: Effect(Trait.MOVES | Trait.RISES, threatens=False),
    Condition.CARRYING: Effect(Trait.RUSH, halves_speed=True),
    Condition.CONFUSED: Effect(attacks=False),
    Condition.COWERING: _REELING,
    Condition.DAZED: _NO_ACTIONS,
    Condition.DAZZLED: Effect(to_hit=-1),
    Condition.DEAD: _HELPLESS,
    Condition.DISABLED: Effect(actions=1, halves_speed=True),
    Condition.DYING: _HELPLESS,
    Condition.ENTANGLED: Effect(Trait.RUSH, halves_speed=True, to_hit=-2, to_dexterity=-2),
    Condition.EXHAUSTED: Effect(Trait.RUSH, halves_speed=True, to_strength=-3, to_dexterity=-3),
    Condition.FASCINATED: _NO_ACTIONS._replace(fragile=True),
    Condition.FATIGUED: Effect(Trait.RUSH, to_strength=-1, to_dexterity=-1),
    Condition.FLAT_FOOTED: Effect(attacks=False, denies_dexterity=True),
    Condition.FRIGHTENED: _AFRAID,
    Condition.GLITTERING: Effect(shows=True),
    Condition.GRAPPLED: Effect(Trait.MOVES, attacks=False, to_hit=-2, to_dexterity=-2),
    Condition.HELPLESS: _HELPLESS,
    Condition.INCORPOREAL: Effect(),
    Condition.INVISIBLE: Effect(),
    Condition.NAUSEATED: Effect(Trait.STANDARD | Trait.ATTACKS, actions=1, threatens=False),
    Condition.OUTLINED: Effect(shows=True),
    Condition.PANICKED: _AFRAID._replace(forbids=Trait.ATTACKS, threatens=False),
    Condition.PARALYZED: _HELPLESS,
    Condition.PETRIFIED: _HELPLESS,
    Condition.PINNED: Effect(
        Trait.MOVES | Trait.RISES | Trait.ATTACKS, threatens=False, to_ac=-4, denies_dexterity=True
    ),
    Condition.PRONE: Effect(),
    Condition.SHAKEN: _AFRAID,
    Condition.SICKENED: Effect(to_hit=-2, to_damage=-2, to_saves=-2),
    Condition.STABLE: Effect(),
    Condition.STAGGERED: Effect(actions=1),
    Condition.STUNNED: _REELING,
    Condition.SWALLOWED: Effect(Trait.MOVES, threatens=False),
    Condition.UNARMED: Effect(threatens=False),
    Condition.UNCONSCIOUS: _HELPLESS,
}
DOWN = frozenset({Condition.DEAD, Condition.DYING, Condition.UNCONSCIOUS})
BONDS = (Condition.PINNED, Condition.GRAPPLED, Condition.ENTANGLED, Condition.RESTRAINED)
"""The conditions of which a creature can break free."""
HELPLESS = frozenset(name for name, effect in EFFECTS.items() if effect.helpless)

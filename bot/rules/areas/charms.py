"""Spells of the Pathfinder Core Rulebook that are cast on creatures."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.rules.areas.spells import Damage, Duration, Range, Roll
from bot.rules.model.actions import Action
from bot.rules.model.dice import Formula, Term
from bot.rules.model.enchantment import DODGE, Change, Enchantment, Gift, Stat
from bot.rules.model.traits import Ability, Condition

BLESS_FEET = 50
SPREAD_FEET = 30
"""No two targets of one spell are farther apart."""


class Targets(Enum):
    """How many targets a spell has."""

    ONE = auto()
    SEVERAL = auto()
    ONE_A_LEVEL = auto()
    ONE_A_MISSILE = auto()
    ALLIES_AROUND = auto()


@dataclass(frozen=True)
class Charm:
    name: str
    level: int
    range: Range | int
    lasts: Duration | None = None
    changes: tuple[Change, ...] = ()
    gives: tuple[Condition, ...] = ()
    gifts: tuple[Gift, ...] = ()
    grows_every: int = 0
    """Its changes are one greater for so many caster levels, up to three times."""
    targets: Targets = Targets.ONE
    more_targets: int = 0
    """Besides one for each level or, if they are `SEVERAL`, how many."""
    spread: int | None = SPREAD_FEET
    save: Roll | Ability | None = None
    """For an unwilling target."""
    hostile: bool = False
    """Every target is unwilling."""
    immunities: tuple[str, ...] = ()
    """As stat blocks print them. Any one keeps it off a creature."""
    saves_each_turn: bool = False
    cures: int = 0
    """In d8s. Each allows up to 5 more points for the caster's level."""
    cure_die: int = 0
    """If it has one, `cures` is the dice for each level, and the caster's modifier is added."""
    damage: Damage | None = None
    """Against its save."""
    takes: Action = Action.CAST
    sustained: bool = False
    """It lasts only while its caster concentrates."""
    climbs: bool = False
    """Its target climbs at its own speed."""
    lets_fall: bool = False
    """One who is aloft when it ends falls, and does not float down."""
    note: str = ""
    """What the table has to apply for itself."""

    def enchantment(self, caster_level: int) -> Enchantment | None:
        more = min(caster_level // self.grows_every, 3) if self.grows_every else 0
        changes = tuple(change._replace(points=change.points + more) for change in self.changes)
        effect = Enchantment(name=self.title, changes=changes, gives=self.gives, gifts=self.gifts)
        return effect.but(sustained=self.sustained) if self.lasts else None

    @property
    def title(self) -> str:
        return self.name.capitalize()

    def most_targets(self, caster_level: int) -> int | None:
        by_level, missiles = caster_level + self.more_targets, min((caster_level + 1) // 2, 5)
        most = {
            Targets.ONE: 1,
            Targets.SEVERAL: self.more_targets,
            Targets.ONE_A_LEVEL: by_level,
            Targets.ONE_A_MISSILE: by_level if self.more_targets else missiles,
        }
        return most.get(self.targets)

    def healing(self, caster_level: int, modifier: int = 0) -> Formula:
        if self.cure_die:
            dice = Term(self.cures * caster_level, self.cure_die)
            return (dice, Term(modifier)) if modifier else (dice,)
        return Term(self.cures, 8), Term(min(caster_level, 5 * self.cures))


def missiles(count: int) -> Formula:
    return Term(count, 4, "force"), Term(count, kind="force")


_ROUNDS, _MINUTES = Duration(per_level=1), Duration(per_level=10)
_TENS_OF_MINUTES, _HOURS = Duration(per_level=100), Duration(per_level=600)
_FASTER = "enhancement"
_ENLARGE = Charm(
    "enlarge person",
    1,
    Range.CLOSE,
    _MINUTES,
    (Change(Stat.SIZE, 1), Change(Stat.STRENGTH, 2, "size"), Change(Stat.DEXTERITY, -2)),
    save=Roll.FORTITUDE,
    takes=Action.LONG_CAST,
    note="The table checks that it is a humanoid.",
)

# fmt: off
_ROWS = (
    Charm(
        "bless", 1, Range.SELF, _MINUTES, (Change(Stat.ATTACK, 1, "morale"),),
        targets=Targets.ALLIES_AROUND, note="The table applies its +1 on saves against fear.",
    ),
    *(
        Charm(f"cure {word} wounds", dice, Range.TOUCH, cures=dice)
        for dice, word in enumerate(("light", "moderate", "serious", "critical"), 1)
    ),
    _ENLARGE,
    Charm("expeditious retreat", 1, Range.SELF, _MINUTES, (Change(Stat.SPEED, 30, _FASTER),)),
    Charm(
        "fly", 3, Range.TOUCH, _MINUTES, (Change(Stat.FLY, 60),), save=Roll.WILL,
        note="The table adds half the caster's level to Fly checks.",
    ),
    Charm("freedom of movement", 4, Range.TOUCH, _TENS_OF_MINUTES, gifts=(Gift.FREEDOM,)),
    Charm(
        "haste", 3, Range.CLOSE, _ROUNDS,
        (
            Change(Stat.ATTACK, 1, "haste"), Change(Stat.AC, 1, DODGE), Change(Stat.REF, 1, DODGE),
            Change(Stat.ALL_SPEEDS, 30, _FASTER),
        ),
        gifts=(Gift.EXTRA_ATTACK,), targets=Targets.ONE_A_LEVEL, save=Roll.FORTITUDE,
    ),
    Charm(
        "hold person", 2, Range.MEDIUM, _ROUNDS, gives=(Condition.PARALYZED,), save=Roll.WILL,
        hostile=True, saves_each_turn=True, note="The table checks that it is a humanoid.",
        immunities=("paralysis", "mind-affecting", "undead traits", "construct traits"),
    ),
    Charm(
        "invisibility", 2, Range.TOUCH, _MINUTES, gives=(Condition.INVISIBLE,),
        gifts=(Gift.UNTIL_IT_ATTACKS,), save=Roll.WILL,
    ),
    Charm(
        "levitate", 2, Range.CLOSE, _MINUTES, (Change(Stat.FLY, 40),), save=Roll.WILL,
        note="The table keeps it to 20 ft straight up or down, and applies the attack penalty.",
    ),
    Charm("longstrider", 1, Range.SELF, _HOURS, (Change(Stat.SPEED, 10, _FASTER),)),
    Charm("mage armor", 1, Range.TOUCH, _HOURS, (Change(Stat.AC, 4, "armor"),)),
    Charm("magic missile", 1, Range.MEDIUM, targets=Targets.ONE_A_MISSILE, hostile=True),
    replace(
        _ENLARGE, name="reduce person",
        changes=(
            Change(Stat.SIZE, -1), Change(Stat.STRENGTH, -2), Change(Stat.DEXTERITY, 2, "size"),
        ),
    ),
    Charm("see invisibility", 2, Range.SELF, _TENS_OF_MINUTES, gifts=(Gift.SEE_INVISIBILITY,)),
    Charm("shield", 1, Range.SELF, _MINUTES, (Change(Stat.AC, 4, "shield"),)),
    Charm(
        "shield of faith", 1, Range.TOUCH, _MINUTES, (Change(Stat.AC, 2, "deflection"),),
        grows_every=6,
    ),
    Charm(
        "slow", 3, Range.CLOSE, _ROUNDS,
        (Change(Stat.ATTACK, -1), Change(Stat.AC, -1), Change(Stat.REF, -1)),
        (Condition.STAGGERED,), (Gift.HALF_SPEED,), targets=Targets.ONE_A_LEVEL, save=Roll.WILL,
        hostile=True, note="On one who is hasted, the table ends both spells.",
    ),
    Charm("spider climb", 2, Range.TOUCH, _TENS_OF_MINUTES, (Change(Stat.CLIMB, 20),)),
)
# fmt: on

CHARMS = {charm.name: charm for charm in _ROWS}

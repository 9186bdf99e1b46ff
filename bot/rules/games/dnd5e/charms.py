"""The SRDs' spells that are cast on creatures."""

from dataclasses import replace

from bot.rules.areas.charms import Charm, Targets
from bot.rules.areas.spells import Damage, Duration, Range
from bot.rules.games.dnd5e.spells import HOUR, MINUTE, ROUND, TEN_MINUTES
from bot.rules.model.actions import Action
from bot.rules.model.area import Share
from bot.rules.model.enchantment import Change, Gift, Stat
from bot.rules.model.traits import Ability, Condition

_LIVING = "The table checks that it is neither undead nor a construct."
_SLOWED = "The table allows it an action or a bonus action, and one attack"


def _one_more_a_slot(charm: Charm, first: int = 1, spread: int | None = None) -> Charm:
    """With so many targets at its own level, and another for each level above that."""
    more = first - charm.level
    return replace(charm, targets=Targets.ONE_A_LEVEL, more_targets=more, spread=spread)


# fmt: off
_ROWS = (
    _one_more_a_slot(
        Charm("bless", 1, 30, MINUTE, gifts=(Gift.LUCKY_DIE,), sustained=True), first=3
    ),
    Charm("cure wounds", 1, Range.TOUCH, cures=1, cure_die=8, note=_LIVING),
    Charm(
        "enlarge", 2, 30, MINUTE, (Change(Stat.SIZE, 1),), save=Ability.CONSTITUTION,
        sustained=True,
        note="The table adds 1d4 to its weapon damage, and advantage on Strength checks and saves.",
    ),
    Charm(
        "expeditious retreat", 1, Range.SELF, TEN_MINUTES, gifts=(Gift.QUICK_DASH,),
        takes=Action.BONUS_CAST, sustained=True,
    ),
    _one_more_a_slot(
        Charm(
            "fly", 3, Range.TOUCH, TEN_MINUTES, (Change(Stat.FLY, 60),), sustained=True,
            lets_fall=True,
        )
    ),
    Charm("freedom of movement", 4, Range.TOUCH, HOUR, gifts=(Gift.FREEDOM,)),
    Charm(
        "greater invisibility", 4, Range.TOUCH, MINUTE, gives=(Condition.INVISIBLE,),
        sustained=True,
    ),
    Charm(
        "haste", 3, 30, MINUTE, (Change(Stat.AC, 2),),
        gifts=(Gift.DOUBLE_SPEED, Gift.EXTRA_ACTION), sustained=True,
        note="When it ends, the table has its target lose a turn.",
    ),
    Charm("healing word", 1, 60, cures=1, cure_die=4, takes=Action.BONUS_CAST, note=_LIVING),
    _one_more_a_slot(
        Charm(
            "hold person", 2, 60, MINUTE, gives=(Condition.PARALYZED,), save=Ability.WISDOM,
            hostile=True, saves_each_turn=True, sustained=True, immunities=("paralysis",),
            note="The table checks that it is a humanoid.",
        ),
        spread=30,
    ),
    _one_more_a_slot(
        Charm(
            "invisibility", 2, Range.TOUCH, HOUR, gives=(Condition.INVISIBLE,),
            gifts=(Gift.UNTIL_IT_ATTACKS,), sustained=True,
        )
    ),
    Charm(
        "levitate", 2, 60, TEN_MINUTES, (Change(Stat.FLY, 20),), save=Ability.CONSTITUTION,
        sustained=True, note="The table keeps it to straight up or down, 20 ft a turn.",
    ),
    _one_more_a_slot(Charm("longstrider", 1, Range.TOUCH, HOUR, (Change(Stat.SPEED, 10),))),
    Charm("mage armor", 1, Range.TOUCH, Duration(8 * HOUR.fixed), (Change(Stat.AC, 3, "armor"),)),
    Charm(
        "magic missile", 1, 120, targets=Targets.ONE_A_MISSILE, more_targets=2, spread=None,
        hostile=True,
    ),
    Charm(
        "reduce", 2, 30, MINUTE, (Change(Stat.SIZE, -1),), save=Ability.CONSTITUTION,
        sustained=True,
        note="The table takes 1d4 off its weapon damage, and applies disadvantage on Strength "
        "checks and saves.",
    ),
    Charm(
        "sacred flame", 0, 60, save=Ability.DEXTERITY, hostile=True,
        damage=Damage(("radiant",), 8, 4, if_saved=Share.NONE, steps=(5, 11, 17)),
    ),
    Charm("see invisibility", 2, Range.SELF, HOUR, gifts=(Gift.SEE_INVISIBILITY,)),
    Charm(
        "shield", 1, Range.SELF, ROUND, (Change(Stat.AC, 5),), gifts=(Gift.UNTIL_ITS_TURN,),
        takes=Action.REACTION_CAST,
    ),
    Charm(
        "shield of faith", 1, 60, TEN_MINUTES, (Change(Stat.AC, 2),), takes=Action.BONUS_CAST,
        sustained=True,
    ),
    Charm(
        "slow", 3, 120, MINUTE, (Change(Stat.AC, -2), Change(Stat.REF, -2)),
        gifts=(Gift.HALF_SPEED, Gift.NO_REACTIONS), targets=Targets.SEVERAL, more_targets=6,
        spread=35,  # From end to end of its 40-ft cube.
        save=Ability.WISDOM, hostile=True, saves_each_turn=True, sustained=True,
        note=f"{_SLOWED}, and delays half of its spells.",
    ),
    Charm("spider climb", 2, Range.TOUCH, HOUR, climbs=True, sustained=True),
)
CHARMS_2014 = {charm.name: charm for charm in _ROWS}

_OLD = CHARMS_2014
_REVISED = (
    replace(_OLD["cure wounds"], cures=2, note=""),
    _one_more_a_slot(
        replace(_OLD["freedom of movement"], note="The table lets it swim at its Speed.")
    ),
    replace(_OLD["healing word"], cures=2, note=""),
    replace(_OLD["hold person"], spread=None),
    replace(_OLD["longstrider"], changes=(Change(Stat.ALL_SPEEDS, 10),)),
    replace(_OLD["slow"], note=f"{_SLOWED}, and spoils one in four of its somatic spells."),
    _one_more_a_slot(_OLD["spider climb"]),
)
# fmt: on
CHARMS_2024 = CHARMS_2014 | {charm.name: charm for charm in _REVISED}

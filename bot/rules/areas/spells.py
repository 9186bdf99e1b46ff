"""Spells of the Pathfinder Core Rulebook that cover an area, as far as they bear on a map."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.rules.model.actions import Action
from bot.rules.model.area import AreaEffect, Shape, Share, When
from bot.rules.model.dice import Formula, Term
from bot.rules.model.sheet import Affects
from bot.rules.model.traits import Ability, Condition

_MINUTE = 10
"""In rounds."""


class Roll(StrEnum):
    """What a creature resists an area with."""

    FORTITUDE = "Fortitude"
    REFLEX = "Reflex"
    WILL = "Will"
    ACROBATICS = "Acrobatics"
    ESCAPE_ARTIST = "Escape Artist"
    STRENGTH = "Strength"
    MANEUVER = "combat maneuver"
    CMD = "CMD"
    """The caster rolls against it."""


class Anchor(StrEnum):
    """Where an area is put."""

    POINT = "at a point"
    CASTER = "starts at its caster"
    """And stays there."""
    FOLLOWS_CASTER = "moves with its caster"
    POINT_OR_CREATURE = "at a point, or moves with a creature"
    """On a point it is a burst. On a creature, or a thing that one carries, it is an emanation."""


class Range(StrEnum):
    """How far from its caster an area can start."""

    SELF = "self"
    TOUCH = "touch"
    CLOSE = "close"
    MEDIUM = "medium"
    LONG = "long"

    def feet(self, caster_level: int) -> int:
        """A touch goes by the caster's reach, and has none here."""
        return {
            Range.CLOSE: 25 + 5 * (caster_level // 2),
            Range.MEDIUM: 100 + 10 * caster_level,
            Range.LONG: 400 + 40 * caster_level,
        }.get(self, 0)


class Duration(NamedTuple):
    fixed: int = 0
    per_level: int = 0

    def rounds(self, caster_level: int) -> int:
        return self.fixed + self.per_level * caster_level


class Dc(NamedTuple):
    fixed: int
    per_level: int = 0

    def at(self, caster_level: int) -> int:
        return self.fixed + self.per_level * caster_level


class Save(NamedTuple):
    """Against the spell's DC."""

    roll: Roll | Ability
    when: tuple[When, ...] = (When.LANDS,)
    """If the area leaves nothing, `TURN_ENDS` is a new save for each whom it has afflicted."""


class Affliction(NamedTuple):
    """What failing the save gives or, where there is no save, being caught."""

    condition: Condition | str
    """A plain word is a condition that does nothing to movement."""
    lasts: Duration | None = None
    """None is until it is taken off."""
    only_inside: bool = False
    """It ends with the area, or when the creature is out of it."""
    lesser: Condition | None = None
    """What a success gives, for one round."""
    regardless: Condition | None = None
    """What it gives for as long, whatever the save."""
    fragile: bool = False
    """Any damage ends it."""
    worsens_to: Condition | None = None
    """What failing a second save gives instead. There is then no third."""


class Damage(NamedTuple):
    """Dice that grow with the caster's level up to a limit, and some that do not."""

    kinds: tuple[str, ...] = ()
    """Those among which the dice for its level are shared out."""
    sides: int = 6
    most: int = 0
    fixed: Formula = ()
    if_saved: Share = Share.HALF
    levels_a_die: int = 1
    more: int = 0
    """Dice besides those for its level."""
    dice_a_level: int = 1
    steps: tuple[int, ...] = ()
    """If it has any, it is one die, and another from each of these levels on."""

    def at(self, caster_level: int) -> Formula:
        dice = self.dice_a_level * caster_level // self.levels_a_die + self.more
        dice = 1 + sum(caster_level >= step for step in self.steps) if self.steps else dice
        dice, ways = min(max(1, dice), self.most), len(self.kinds)
        shares = (((dice + ways - 1 - n) // ways, kind) for n, kind in enumerate(self.kinds))
        return (*(Term(n, self.sides, kind) for n, kind in shares if n), *self.fixed)


class MoveCheck(NamedTuple):
    """Asked in the first square of the area that a move enters. A failure ends the move there.

    Where the spell's save is asked on entering, this is that save, and is asked only of a creature
    that comes from outside. Any other is asked for each move within the area too.
    """

    rolls: tuple[str, ...]
    """The mover picks one."""
    dc: Dc | None = None
    """None is the spell's."""
    failure: Condition | None = None
    failure_save: Roll | None = None
    """A save that spares the mover the condition of a plain failure."""
    failure_by_5: Condition | None = None
    """What failing by 5 or more gives, with no save, where the book tells the two apart."""

    @property
    def slippery(self) -> bool:
        return Roll.ACROBATICS in self.rolls


class Escape(NamedTuple):
    """How a creature breaks free."""

    standard: bool
    """It takes a standard action. Otherwise it takes a move action."""
    rolls: tuple[str, ...]
    dc: Dc | None = None
    """None is the spell's."""


@dataclass(frozen=True)
class Spell:
    name: str
    level: int
    """A wizard's or, for a spell that wizards lack, a cleric's or a druid's."""
    shape: Shape
    feet: int
    """The radius, length or side."""
    effects: tuple[AreaEffect, ...] = ()
    lasts: Duration | None = None
    """How long the area stays. None is shown once and leaves nothing."""
    save: Save | None = None
    affliction: Affliction | None = None
    damage: Damage | None = None
    check: MoveCheck | None = None
    escape: Escape | None = None
    anchor: Anchor = Anchor.POINT
    range: Range | int = Range.MEDIUM
    """A number is feet. It does not count for one that starts at its caster."""
    on_the_ground: bool = False
    high: int | None = None
    """The feet of height of a cylinder or a cloud. Other shapes have their own."""
    takes: Action = Action.CAST
    sustained: bool = False
    """It lasts only while its caster concentrates."""
    affects: Affects = Affects.EVERYONE
    wider: int = 0
    """The feet that it gains for each level above its own."""
    immunities: tuple[str, ...] = ()
    """Besides that to the condition which it gives. Any one keeps it off a creature."""
    note: str = ""
    """What the table has to apply for itself."""

    @property
    def reach(self) -> Range | int:
        return Range.SELF if self.anchor in (Anchor.CASTER, Anchor.FOLLOWS_CASTER) else self.range


_ONE_ROUND = Duration(fixed=1)
_ROUND_A_LEVEL = Duration(per_level=1)
_MINUTE_A_LEVEL = Duration(per_level=_MINUTE)
_TEN_MINUTES_A_LEVEL = Duration(per_level=10 * _MINUTE)
_FORTITUDE, _REFLEX, _WILL = Save(Roll.FORTITUDE), Save(Roll.REFLEX), Save(Roll.WILL)
_EACH_ROUND = (When.LANDS, When.ENTERS, When.CASTER_STARTS)
_GRAPPLE_ROLLS = (Roll.MANEUVER, Roll.ESCAPE_ARTIST)
_HELD = Affliction(Condition.GRAPPLED, only_inside=True)
_BLUNT = "bludgeoning"
_TENTACLES_CMD = Dc(15, per_level=1)

_FOG_CLOUD = Spell(
    "fog cloud", 2, Shape.SPREAD, 20, (AreaEffect.MIST,), _TEN_MINUTES_A_LEVEL, high=20
)
_SLEEP = Spell(
    "sleep", 1, Shape.BURST, 10,
    save=_WILL, affliction=Affliction(Condition.ASLEEP, _MINUTE_A_LEVEL), takes=Action.LONG_CAST,
    note="The table applies its limit: 4 HD in all, weakest first. A slap wakes a sleeper.",
)  # fmt: skip

# fmt: off
_ROWS = (
    Spell(
        "antimagic field", 6, Shape.EMANATION, 10, (), _TEN_MINUTES_A_LEVEL,
        anchor=Anchor.FOLLOWS_CASTER, note="The table applies what it suppresses.",
    ),
    Spell(
        "black tentacles", 4, Shape.SPREAD, 20, (AreaEffect.DIFFICULT, AreaEffect.CHECK),
        _ROUND_A_LEVEL, save=Save(Roll.CMD, _EACH_ROUND), affliction=_HELD,
        check=MoveCheck((Roll.CMD,), failure=Condition.GRAPPLED),
        escape=Escape(True, _GRAPPLE_ROLLS, _TENTACLES_CMD), on_the_ground=True,
        damage=Damage(fixed=(Term(1, 6, _BLUNT), Term(4, 0, _BLUNT)), if_saved=Share.NONE),
        note="No save: the table rolls once a round, at caster level + 5, against each creature's "
        "CMD, and applies each round's damage to those who are held already.",
    ),
    Spell(
        "burning hands", 1, Shape.CONE, 15, save=_REFLEX, damage=Damage(("fire",), 4, most=5),
        anchor=Anchor.CASTER,
    ),
    replace(
        _FOG_CLOUD, name="cloudkill", level=5, effects=(AreaEffect.MIST, AreaEffect.HAZARD),
        lasts=_MINUTE_A_LEVEL, save=Save(Roll.FORTITUDE, _EACH_ROUND),
        note="The table applies death or poison, by HD, and moves it 10 ft farther each round.",
    ),
    Spell(
        "color spray", 1, Shape.CONE, 15, save=_WILL,
        affliction=Affliction(Condition.STUNNED, _ONE_ROUND), anchor=Anchor.CASTER,
        note="The table adds the rest: up to 4 HD, 1d4 rounds blind and stunned come first; "
        "up to 2 HD, 2d4 rounds unconscious before those.",
    ),
    Spell(
        "cone of cold", 5, Shape.CONE, 60, save=_REFLEX, damage=Damage(("cold",), most=15),
        anchor=Anchor.CASTER,
    ),
    Spell(
        "confusion", 4, Shape.BURST, 15, save=_WILL,
        affliction=Affliction(Condition.CONFUSED, _ROUND_A_LEVEL),
        note="The table rolls what each does on its turn.",
    ),
    Spell(
        "create pit", 2, Shape.SQUARE, 10, (AreaEffect.PIT,), Duration(1, per_level=1),
        save=_REFLEX, affliction=Affliction(Condition.PRONE), on_the_ground=True,
        damage=Damage(("",), most=3, levels_a_die=2, if_saved=Share.NONE),
        note="The table applies its sloping edge: Reflex at +2 for one who ends a turn beside it.",
    ),
    Spell(
        "darkness", 2, Shape.EMANATION, 20, (AreaEffect.DARK,), _MINUTE_A_LEVEL,
        anchor=Anchor.POINT_OR_CREATURE, range=Range.TOUCH,
    ),
    Spell(
        "daylight", 3, Shape.EMANATION, 60, (AreaEffect.LIGHT,), _TEN_MINUTES_A_LEVEL,
        anchor=Anchor.POINT_OR_CREATURE, range=Range.TOUCH,
    ),
    replace(
        _SLEEP, name="deep slumber", level=3, range=Range.CLOSE,
        note="The table applies its limit: 10 HD in all, weakest first. A slap wakes a sleeper.",
    ),
    Spell(
        "entangle", 1, Shape.SPREAD, 40, (AreaEffect.DIFFICULT, AreaEffect.CHECK), _MINUTE_A_LEVEL,
        save=Save(Roll.REFLEX, (When.LANDS, When.ENTERS, When.CASTER_ENDS)),
        affliction=Affliction(Condition.ENTANGLED, only_inside=True),
        check=MoveCheck((Roll.REFLEX,), failure=Condition.ENTANGLED),
        escape=Escape(False, (Roll.STRENGTH, Roll.ESCAPE_ARTIST)), on_the_ground=True,
        range=Range.LONG, note="The table checks that there are plants.",
    ),
    Spell(
        "faerie fire", 1, Shape.BURST, 5,
        affliction=Affliction(Condition.OUTLINED, _MINUTE_A_LEVEL),
        range=Range.LONG, note="The table applies its -20 on Stealth, and that it undoes a blur.",
    ),
    Spell(
        "fear", 4, Shape.CONE, 30, save=_WILL, anchor=Anchor.CASTER,
        affliction=Affliction(Condition.PANICKED, _ROUND_A_LEVEL, lesser=Condition.SHAKEN),
        note="The table spares all but the living, and has the panicked drop things and flee.",
    ),
    Spell(
        "fireball", 3, Shape.SPREAD, 20, save=_REFLEX, damage=Damage(("fire",), most=10),
        range=Range.LONG,
    ),
    Spell(
        "flame strike", 5, Shape.CYLINDER, 10, save=_REFLEX, high=40,
        damage=Damage(("fire", ""), most=15),
    ),
    _FOG_CLOUD,
    Spell(
        "glitterdust", 2, Shape.SPREAD, 10, save=_WILL,
        affliction=Affliction(Condition.BLINDED, _ROUND_A_LEVEL, regardless=Condition.GLITTERING),
        note="The table gives the blinded another save as each of their turns ends.",
    ),
    Spell(
        "grease", 1, Shape.SQUARE, 10, (AreaEffect.DIFFICULT, AreaEffect.CHECK), _MINUTE_A_LEVEL,
        save=_REFLEX, affliction=Affliction(Condition.PRONE),
        check=MoveCheck(
            (Roll.ACROBATICS,), Dc(10),
            failure=Condition.PRONE, failure_save=Roll.REFLEX, failure_by_5=Condition.PRONE,
        ),
        on_the_ground=True, range=Range.CLOSE,
    ),
    Spell(
        "holy smite", 4, Shape.BURST, 20, save=_WILL,
        affliction=Affliction(Condition.BLINDED, _ONE_ROUND),
        note="The table applies its damage, by alignment: 1d8 for two levels, up to 5d8. "
        "Only the evil can be blinded.",
    ),
    Spell(
        "ice storm", 4, Shape.CYLINDER, 20, (AreaEffect.DIFFICULT,), _ROUND_A_LEVEL,
        range=Range.LONG, high=40,
        damage=Damage(fixed=(Term(3, 6, _BLUNT), Term(2, 6, "cold"))),
        note="The table applies its -4 on Perception.",
    ),
    Spell(
        "light", 0, Shape.EMANATION, 20, (AreaEffect.LIGHT,), _TEN_MINUTES_A_LEVEL,
        anchor=Anchor.POINT_OR_CREATURE, range=Range.TOUCH,
    ),
    Spell(
        "lightning bolt", 3, Shape.LINE, 120, save=_REFLEX, anchor=Anchor.CASTER,
        damage=Damage(("electricity",), most=10),
    ),
    replace(
        _FOG_CLOUD, name="obscuring mist", level=1, lasts=_MINUTE_A_LEVEL, anchor=Anchor.CASTER
    ),
    Spell(
        "shout", 4, Shape.CONE, 30, save=_FORTITUDE, affliction=Affliction("deafened"),
        anchor=Anchor.CASTER, damage=Damage(fixed=(Term(5, 6, "sonic"),)),
        note="The table ends the deafness after 2d6 rounds.",
    ),
    Spell(
        "silence", 2, Shape.EMANATION, 20, (), _ROUND_A_LEVEL,
        anchor=Anchor.POINT_OR_CREATURE, range=Range.LONG, takes=Action.LONG_CAST,
        note="The table bars verbal components inside, and gives an unwilling bearer a Will save.",
    ),
    _SLEEP,
    Spell(
        "sleet storm", 3, Shape.CYLINDER, 40,
        (AreaEffect.BLINDING, AreaEffect.DIFFICULT, AreaEffect.CHECK), _ROUND_A_LEVEL,
        check=MoveCheck((Roll.ACROBATICS,), Dc(10), failure_by_5=Condition.PRONE), high=20,
        range=Range.LONG, note="The table puts out the torches in it.",
    ),
    replace(
        _FOG_CLOUD, name="solid fog", level=4, effects=(AreaEffect.MIST, AreaEffect.THICK),
        lasts=_MINUTE_A_LEVEL,
        note="The table applies -2 to melee attacks and damage in it, and bars shots.",
    ),
    Spell(
        "sound burst", 2, Shape.SPREAD, 10, save=_FORTITUDE,
        affliction=Affliction(Condition.STUNNED, _ONE_ROUND), range=Range.CLOSE,
        damage=Damage(fixed=(Term(1, 8, "sonic"),), if_saved=Share.ALL),
    ),
    replace(
        _FOG_CLOUD, name="stinking cloud", level=3, effects=(AreaEffect.MIST, AreaEffect.HAZARD),
        lasts=_ROUND_A_LEVEL, save=Save(Roll.FORTITUDE, _EACH_ROUND),
        affliction=Affliction(Condition.NAUSEATED),
        note="The table spares all but the living, and ends nausea 1d4+1 rounds after one is out.",
    ),
    Spell(
        "waves of fatigue", 5, Shape.CONE, 30, affliction=Affliction(Condition.FATIGUED),
        anchor=Anchor.CASTER, note="The table spares all but the living.",
    ),
    Spell(
        "web", 2, Shape.SPREAD, 20, (AreaEffect.THICK, AreaEffect.CHECK, AreaEffect.COVER),
        _TEN_MINUTES_A_LEVEL, save=_REFLEX, affliction=_HELD,
        check=MoveCheck(_GRAPPLE_ROLLS, failure=Condition.GRAPPLED),
        escape=Escape(True, _GRAPPLE_ROLLS),
        note="The table checks that it has anchors on two opposite sides, and burns it.",
    ),
)
# fmt: on

SPELLS = {spell.name: spell for spell in _ROWS}

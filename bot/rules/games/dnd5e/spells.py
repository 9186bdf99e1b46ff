"""The SRDs' spells that cover an area, as far as they bear on a map."""

from dataclasses import replace

from bot.rules.areas.spells import (
    Affliction,
    Anchor,
    Damage,
    Duration,
    Escape,
    MoveCheck,
    Range,
    Save,
    Spell,
)
from bot.rules.model.area import AreaEffect, Shape, Share, When
from bot.rules.model.dice import MOST_DICE, Term
from bot.rules.model.sheet import Affects
from bot.rules.model.traits import Ability, Condition

ROUND, MINUTE, TEN_MINUTES, HOUR = Duration(1), Duration(10), Duration(100), Duration(600)
_STR, _DEX = Ability.STRENGTH, Ability.DEXTERITY
_CON, _WIS = Ability.CONSTITUTION, Ability.WISDOM
_AS_A_TURN_STARTS = (When.ENTERS, When.TURN_STARTS)
_AS_A_TURN_ENDS = (When.LANDS, When.ENTERS, When.TURN_ENDS)
_HELD = Affliction(Condition.RESTRAINED, only_inside=True)
_TREACHEROUS = (AreaEffect.DIFFICULT, AreaEffect.CHECK)
_POISONOUS = (AreaEffect.BLINDING, AreaEffect.HAZARD)
_SLIP = MoveCheck((_DEX,), failure=Condition.PRONE)
_BY_ATHLETICS = Escape(True, ("Athletics",))


def _dice(times: int, sides: int, *kinds: str, at: int, more: int = 1) -> Damage:
    """So many with a slot of level `at`, and `more` for each level above that."""
    return Damage(kinds, sides, MOST_DICE, more=times - at * more, dice_a_level=more)


def _hail(sides: int) -> Damage:
    return _dice(2, sides, "bludgeoning", at=4)._replace(fixed=(Term(4, 6, "cold"),))


# A spread goes round corners, and a burst does not. The table calls both spheres.
# fmt: off
_ROWS = (
    Spell(
        "antimagic field", 8, Shape.EMANATION, 10, (), HOUR, anchor=Anchor.FOLLOWS_CASTER,
        sustained=True, note="The table applies what it suppresses.",
    ),
    Spell(
        "black tentacles", 4, Shape.SQUARE, 20, _TREACHEROUS, MINUTE, Save(_DEX, _AS_A_TURN_STARTS),
        _HELD, Damage(fixed=(Term(3, 6, "bludgeoning"),), if_saved=Share.NONE),
        MoveCheck((_DEX,), failure=Condition.RESTRAINED), Escape(True, (_STR, _DEX)),
        range=90, on_the_ground=True, sustained=True,
        note="The table deals its 3d6 to each who starts a turn already held.",
    ),
    Spell(
        "burning hands", 1, Shape.CONE, 15, save=Save(_DEX), damage=_dice(3, 6, "fire", at=1),
        anchor=Anchor.CASTER,
    ),
    Spell(
        "cloudkill", 5, Shape.SPREAD, 20, _POISONOUS, TEN_MINUTES, Save(_CON, _AS_A_TURN_STARTS),
        damage=_dice(5, 8, "poison", at=5), range=120, sustained=True,
        note="As each of its caster's turns starts, take it 10 ft farther off with /area move.",
    ),
    Spell(
        "color spray", 1, Shape.CONE, 15, anchor=Anchor.CASTER,
        note="The table rolls 6d10, and 2d10 for each higher slot, and blinds that many hit "
        "points of creatures for a round, weakest first, with /creature condition.",
    ),
    Spell(
        "cone of cold", 5, Shape.CONE, 60, save=Save(_CON), damage=_dice(8, 8, "cold", at=5),
        anchor=Anchor.CASTER,
    ),
    Spell(
        "confusion", 4, Shape.BURST, 10, save=Save(_WIS, (When.LANDS, When.TURN_ENDS)),
        affliction=Affliction(Condition.CONFUSED, MINUTE), range=90, sustained=True, wider=5,
        note="The table rolls a d10 for what each does on its turn.",
    ),
    Spell(
        "darkness", 2, Shape.EMANATION, 15, (AreaEffect.BLINDING,), TEN_MINUTES,
        anchor=Anchor.POINT_OR_CREATURE, range=60, sustained=True,
    ),
    Spell(
        "daylight", 3, Shape.EMANATION, 60, (AreaEffect.LIGHT,), HOUR,
        anchor=Anchor.POINT_OR_CREATURE, range=60,
        note="The table removes any darkness of level 3 or lower that it touches.",
    ),
    Spell(
        "entangle", 1, Shape.SQUARE, 20, (AreaEffect.DIFFICULT,), MINUTE, Save(_STR), _HELD,
        escape=Escape(True, (_STR,)), range=90, on_the_ground=True, sustained=True,
    ),
    Spell(
        "faerie fire", 1, Shape.SQUARE, 20, save=Save(_DEX),
        affliction=Affliction(Condition.OUTLINED, MINUTE), range=60, sustained=True,
    ),
    Spell(
        "fear", 3, Shape.CONE, 30, save=Save(_WIS), anchor=Anchor.CASTER,
        affliction=Affliction(Condition.FRIGHTENED, MINUTE), sustained=True,
        note="The table has the frightened drop what they hold and Dash away, and gives a new "
        "save to one who ends a turn out of the caster's sight.",
    ),
    Spell(
        "fireball", 3, Shape.SPREAD, 20, save=Save(_DEX), damage=_dice(8, 6, "fire", at=3),
        range=150,
    ),
    Spell(
        "flame strike", 5, Shape.CYLINDER, 10, save=Save(_DEX), range=60, high=40,
        damage=_dice(8, 6, "fire", "radiant", at=5),
    ),
    Spell(
        "fog cloud", 1, Shape.SPREAD, 20, (AreaEffect.BLINDING,), HOUR, range=120, sustained=True,
        wider=20,
    ),
    Spell(
        "grease", 1, Shape.SQUARE, 10, _TREACHEROUS, MINUTE, Save(_DEX, _AS_A_TURN_ENDS),
        Affliction(Condition.PRONE), check=_SLIP, range=60, on_the_ground=True,
    ),
    Spell(
        "hypnotic pattern", 3, Shape.SQUARE, 30, save=Save(_WIS), range=120, sustained=True,
        affliction=Affliction(Condition.INCAPACITATED, MINUTE, fragile=True),
        immunities=("charmed",),
        note="The table spares those who cannot see it, and keeps the rest from moving. An action "
        "shakes one out of it: use /effect remove.",
    ),
    Spell(
        "ice storm", 4, Shape.CYLINDER, 20, (AreaEffect.DIFFICULT,), ROUND, Save(_DEX),
        damage=_hail(8), range=300, high=40,
    ),
    Spell(
        "light", 0, Shape.EMANATION, 20, (AreaEffect.LIGHT,), HOUR,
        anchor=Anchor.POINT_OR_CREATURE, range=Range.TOUCH,
    ),
    Spell(
        "lightning bolt", 3, Shape.LINE, 100, save=Save(_DEX), anchor=Anchor.CASTER,
        damage=_dice(8, 6, "lightning", at=3),
    ),
    Spell(
        "moonbeam", 2, Shape.CYLINDER, 5, (AreaEffect.HAZARD,), MINUTE,
        Save(_CON, _AS_A_TURN_STARTS), damage=_dice(2, 10, "radiant", at=2), range=120, high=40,
        sustained=True,
        note="An action moves it up to 60 ft: use /act and /area move. The table applies what it "
        "does to a shapechanger.",
    ),
    Spell(
        "shatter", 2, Shape.BURST, 10, save=Save(_CON), damage=_dice(3, 8, "thunder", at=2),
        range=60, note="The table applies disadvantage for a creature of stone, crystal or metal.",
    ),
    Spell(
        "silence", 2, Shape.BURST, 20, (), TEN_MINUTES, range=120, sustained=True,
        note="The table bars verbal components and thunder damage inside.",
    ),
    Spell(
        "sleep", 1, Shape.BURST, 20, range=90,
        note="The table rolls 5d8, and 2d8 for each higher slot, and makes that many hit points "
        "of creatures asleep for 10 rounds, weakest first, with /creature condition.",
    ),
    Spell(
        "sleet storm", 3, Shape.CYLINDER, 40, (AreaEffect.BLINDING, *_TREACHEROUS), MINUTE,
        Save(_DEX, _AS_A_TURN_STARTS), Affliction(Condition.PRONE), check=_SLIP, range=150,
        high=20, sustained=True,
        note="The table puts out flames, and asks a Constitution save of one who concentrates.",
    ),
    Spell(
        "spike growth", 2, Shape.BURST, 20, (AreaEffect.DIFFICULT, AreaEffect.HAZARD), TEN_MINUTES,
        range=150, on_the_ground=True, sustained=True,
        note="The table deals 2d4 piercing for each 5 ft moved into it or in it, with /hp.",
    ),
    Spell(
        "spirit guardians", 3, Shape.EMANATION, 15, (AreaEffect.HAZARD,), TEN_MINUTES,
        Save(_WIS, _AS_A_TURN_STARTS), damage=_dice(3, 8, "radiant", at=3),
        anchor=Anchor.FOLLOWS_CASTER, sustained=True, affects=Affects.ENEMIES,
        note="The table halves its enemies' speed inside.",
    ),
    Spell(
        "stinking cloud", 3, Shape.SPREAD, 20, _POISONOUS, MINUTE, Save(_CON, (When.TURN_STARTS,)),
        Affliction("retching", ROUND), range=90, sustained=True, immunities=("poison",),
        note="The table takes that turn's action from one who is retching.",
    ),
    Spell(
        "thunderwave", 1, Shape.SQUARE, 15, save=Save(_CON), damage=_dice(2, 8, "thunder", at=1),
        anchor=Anchor.CASTER, note="The GM moves each who fails 10 ft away from the caster.",
    ),
    Spell(
        "web", 2, Shape.SQUARE, 20, (AreaEffect.THICK, AreaEffect.CHECK), HOUR,
        Save(_DEX, _AS_A_TURN_STARTS), _HELD, escape=Escape(True, (_STR,)), range=60,
        check=MoveCheck((_DEX,), failure=Condition.RESTRAINED), sustained=True,
        note="The table checks that it is anchored, and burns it.",
    ),
)
AREAS_2014 = {spell.name: spell for spell in _ROWS}

_OLD = AREAS_2014
_REVISED = (
    replace(
        _OLD["black tentacles"], save=Save(_STR, _AS_A_TURN_ENDS), escape=_BY_ATHLETICS,
        check=MoveCheck((_STR,), failure=Condition.RESTRAINED),
        note="The table asks the save against its 3d6 of each who ends a turn already held.",
    ),
    replace(_OLD["cloudkill"], shape=Shape.BURST, save=Save(_CON, _AS_A_TURN_ENDS)),
    replace(
        _OLD["color spray"], save=Save(_CON), affliction=Affliction(Condition.BLINDED, ROUND),
        note="",
    ),
    replace(
        _OLD["confusion"],
        note="The table rolls a d10 for what each does on its turn, and bars its bonus actions.",
    ),
    replace(_OLD["entangle"], escape=_BY_ATHLETICS),
    replace(_OLD["fireball"], shape=Shape.BURST),
    replace(_OLD["flame strike"], damage=_dice(10, 6, "fire", "radiant", at=5, more=2)),
    replace(_OLD["fog cloud"], shape=Shape.BURST),
    replace(_OLD["ice storm"], damage=_hail(10)),
    replace(_OLD["moonbeam"], save=Save(_CON, _AS_A_TURN_ENDS)),
    replace(_OLD["shatter"], note="The table applies disadvantage for a Construct."),
    Spell(
        "sleep", 1, Shape.BURST, 5, save=Save(_WIS, (When.LANDS, When.TURN_ENDS)), range=60,
        affliction=Affliction(
            Condition.INCAPACITATED, MINUTE, fragile=True, worsens_to=Condition.ASLEEP
        ),
        sustained=True, affects=Affects.ENEMIES, immunities=("exhaustion",),
        note="A second failure puts it to sleep. The table spares elves, and others who never "
        "sleep. An action shakes one out of it: use /effect remove.",
    ),
    replace(
        _OLD["sleet storm"], feet=20, high=40,
        note="The table puts out flames, and ends the concentration of one who fails.",
    ),
    replace(_OLD["spirit guardians"], save=Save(_WIS, _AS_A_TURN_ENDS)),
    replace(
        _OLD["stinking cloud"], shape=Shape.BURST, immunities=(),
        affliction=Affliction(Condition.POISONED, ROUND),
        note="The table takes that turn's action and bonus action from one whom it poisons.",
    ),
    replace(_OLD["web"], escape=_BY_ATHLETICS),
)
# fmt: on
AREAS_2024 = AREAS_2014 | {spell.name: spell for spell in _REVISED}

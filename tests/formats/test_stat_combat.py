"""What an import brings for a fight, and what it says that it does not."""

import json

import pytest

from bot.formats.stat_block import read_stat_blocks
from bot.formats.weapons import read_weapons
from tests.cogs.scenes import DUEL, creature
from tests.formats.inputs import real_file
from tests.formats.test_stat_block import only

PATHFINDER = """Ash Stalker CR 6
N Medium monstrous humanoid
Init +3; Senses Perception +9
DEFENSE
AC 19, touch 13, flat-footed 16 (+3 Dex, +6 natural)
hp 68 (8d10+24); regeneration 5 (cold)
Fort +5, Ref +9, Will +7
Defensive Abilities evasion; DR 5/cold iron or good; Immune fire, poison; Resist acid 10, sonic 10
Weaknesses vulnerable to cold
OFFENSE
Speed 30 ft.
Melee 2 claws +11 (1d6+3), bite +11 (1d8+3 plus disease) or club +11/+6 (1d6+3)
Ranged longbow +11/+6 (1d8/×3)
Special Attacks sneak attack +2d6, ash cloud (DC 17)
Sorcerer Spells Known (CL 2nd)
0—resistance
TACTICS
During Combat With its potion, it has AC 23; hp 84; Will +9.
STATISTICS
Str 16, Dex 17, Con 16
Base Atk +8; CMB +11; CMD 24
Feats Iron Will, Point-Blank Shot, Precise Shot
SPECIAL ABILITIES
Ash Cloud (Su) The cloud has AC 5, hp 3 and DR 20/magic.
"""
SRD = """Ash Stalker
Size/Type:\tMedium Monstrous Humanoid
Hit Dice:\t8d10+24 (68 hp)
Initiative:\t+3
Speed:\t30 ft. (6 squares)
Armor Class:\t19 (+3 Dex, +6 natural), touch 13, flat-footed 16
Attack:\tClaw +11 melee (1d6+3)
Full Attack:\t2 claws +11 melee (1d6+3) and bite +11 melee (1d8+3 plus disease) or club +11/+6 \
melee (1d6+3); longbow +11/+6 ranged (1d8/x3)
Special Attacks:\tAsh cloud, sneak attack +2d6
Special Qualities:\tDamage reduction 5/cold iron or good, evasion, immunity to fire and poison, \
regeneration 5 (cold), resistance to acid and sonic 10, vulnerability to cold
Saves:\tFort +5, Ref +9, Will +7
Abilities:\tStr 16, Dex 17, Con 16
Feats:\tIron Will, Point Blank Shot, Precise Shot
"""
WEAPONS = (
    "2 claws +11 (1d6+3), bite +11 (1d8+3 plus disease) or club +11/+6 (1d6+3); "
    "longbow +11/+6 (1d8/x3)"
)
SHEET = (
    "Name\tSpeed\tHP\tAC\tTouch\tFlat-footed\tCon\tFort\tRef\tWill\tDR\tImmune\tResist\tWeaknesses"
    "\tSneak Attack\tFeats\tWeapons\tSpecial Attacks\n"
    "Ash Stalker\t30\t68; regeneration 5 (cold)\t19\t13\t16\t16\t5\t9\t7\t5/cold iron or good"
    "\tfire, poison\tacid 10, sonic 10\tcold\t2d6\tEvasion, Point-Blank Shot, Precise Shot"
    f"\t{WEAPONS}\tash cloud"
)
OBSIDIAN = """```statblock
Monster_CR: 6
name: Ash Stalker
AC: 19, touch 13, flat-footed 16 (dex +3, natural +6)
HP: 68
HP_extra: regeneration 5 (cold)
saves: Fort +5, Ref +9, Will +7
defensive_abilities: evasion
DR: 5/cold iron or good
immune: fire, poison
resist: acid 10, sonic 10
weak: vulnerable to cold
speed: 30 ft.
melee: 2 claws +11 (1d6+3), bite +11 (1d8+3 plus disease) or club +11/+6 (1d6+3)
ranged: longbow +11/+6 (1d8/×3)
special_attacks: sneak attack +2d6, ash cloud
pf1e_stats: [16, 17, 16, 10, 10, 10]
feats: Point-Blank Shot, Precise Shot
```"""
FIGURES = (
    {"max_hp": 68, "ac": 19, "touch_ac": 13, "flat_ac": 16, "constitution": 16}
    | {"fort": 5, "ref": 9, "will": 7, "sneak_attack": 2, "weapons": read_weapons(WEAPONS)}
    | {"dr": ((5, (("cold iron",), ("good",))),), "resist": {"acid": 10, "sonic": 10}}
    | {"immune": ("fire", "poison"), "vulnerable": ("cold",)}
    | {"unapplied": ("regeneration 5 (cold)",)}
    | {"feats": ("Evasion", "Point-Blank Shot", "Precise Shot", "Sneak Attack")}
)
LAYOUTS = {
    "lines": PATHFINDER,
    "one line": PATHFINDER.replace("\n", " "),
    "wrapped": PATHFINDER.replace(" or ", " or\n").replace(", bite", "\nbite").replace("; ", "\n"),
    "glued": PATHFINDER.replace("Ranged ", "Ranged").replace("Immune ", "Immune"),
    "markdown": PATHFINDER.replace("+", r"\+").replace("hp 68", "**hp** 68").replace("\n", "\n\n"),
    "3.5": SRD,
    "3.5 on one line": SRD.replace("\n", " "),
    "spreadsheet": SHEET,
    "obsidian": OBSIDIAN,
}


def thing(lines):
    return only(f"Thing CR 1\nN Medium humanoid\nInit +0\nSpeed 30 ft.\n{lines}")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_fighter(layout):
    block = only(LAYOUTS[layout])
    assert {key: getattr(block.creature, key) for key in FIGURES} == FIGURES
    assert "Not applied: disease, regeneration 5 (cold)" in block.report()
    assert "ash cloud" in block.report()
    assert "ould not read" not in block.report()


@pytest.mark.parametrize(
    ("lines", "figures"),
    [
        ("AC 15 (T 12, FF 13), 30 hp", {"ac": 15, "touch_ac": 12, "flat_ac": 13, "max_hp": 30}),
        ("HP (Current): 3\nHP (Max): 7", {"max_hp": 7}),
        ("AC (Total): 12\n\n* Touch: 11\n* Flat-Footed: 10", {"touch_ac": 11, "flat_ac": 10}),
        ("Saves +3/+2/-1", {"fort": 3, "ref": 2, "will": -1}),
        ("| Reflex | +2 | +0 | +2 |", {"ref": 2, "unapplied": ()}),
        ("Str 12, Dex 9, Con —, Int —", {"constitution": 0}),
        ("Str 12, Dex 9, Con 14/18", {"constitution": 18}),
        ("DR 20/cold iron, epic, and good", {"dr": ((20, (("cold iron", "epic", "good"),)),)}),
        ("hp 9; Damage Reduction (2/-)", {"dr": ((2, ()),)}),
        ("Immune —\nResist —", {"immune": (), "resist": {}}),
        ("Gear Cloak of Resistance +1", {"resist": {}, "unapplied": ()}),
        ("SQ immunity to acid, cold, and fire, scent", {"immune": ("acid", "cold", "fire")}),
        ("SQ resistance to acid, cold, and fire 5", {"resist": {"acid": 5, "cold": 5, "fire": 5}}),
        ("Defensive Abilities improved evasion", {"feats": ("Evasion", "Improved Evasion")}),
        ("Feats Improved Precise Shot", {"feats": ()}),
        ("Str 9\nEcology\nThe template gives Defensive Abilities DR 5/magic.", {"dr": ()}),
    ],
)
def test_printed_defenses(lines, figures):
    found = thing(lines).creature
    assert {key: getattr(found, key) for key in figures} == figures


@pytest.mark.parametrize(
    ("lines", "weapons"),
    [
        ("Melee\n- Club +2 (1d6)\n- Whip +2 (1d3)", "Club +2 (1d6) or Whip +2 (1d3)"),
        ("Melee Bite +2 (1d6)\nGore +2 (1d3)", "Bite +2 (1d6), Gore +2 (1d3)"),
        ("Melee club +2 (1d6) or\nMelee bite +1 (1d3)", "club +2 (1d6) or bite +1 (1d3)"),
        (
            "Melee Bite +6 (1d8 + 3 + 2d6 acid + fatigue)",
            "Bite +6 (1d8+3 plus 2d6 acid plus fatigue)",
        ),
        ("Attack: Club +2 melee (1d6)", "Club +2 (1d6)"),
        (
            "Melee Bite (Imp) +5 (1d8/20/x2) and\n  Claw x2 (Imp) +4 x2 (1d6/20/x2) and\n"
            "  Unarmed Strike +5 (1d3/20/x2)\nRanged Crossbow, Hand +3 (1d4/19-20/x2)",
            "Bite +5 (1d8), 2 Claw +4 (1d6) or Unarmed Strike +5 (1d3); "
            "Hand Crossbow +3 (1d4/19-20)",
        ),
        (
            "Melee (as a man) knife +4 (1d4)\nMelee (as a snake) bite +6 (1d8)",
            "knife as a man +4 (1d4) or bite as a snake +6 (1d8)",
        ),
        (
            "Name: Dagger\nType: Melee\nAttack Bonus: -1\nDamage: 1d4-1\nCritical: 19-20 / 2x",
            "Dagger -1 (1d4-1/19-20)",
        ),
    ],
    ids=range(8),
)
def test_printed_attacks(lines, weapons):
    assert thing(lines).creature.weapons == read_weapons(weapons)


@pytest.mark.parametrize(
    ("lines", "held", "threat"),
    [
        (
            "Melee bite +5 (1d6) or longspear +5 (1d8)\nReach 5 ft. (10 ft. with longspear)",
            "longspear",
            (5, True, True),
        ),
        ("Melee glaive +5 (1d10)\nFeats Improved Unarmed Strike", "glaive", (5, True, True)),
        ("Melee mace +5 (1d8) or glaive +5 (1d10)", "mace", (5, False, False)),
        ("Melee glaive +5 (1d10)\nRanged longbow +3 (1d8)", "glaive", (5, True, False)),
    ],
    ids=range(4),
)
def test_the_weapon_in_hand_is_the_one_that_threatens(lines, held, threat):
    found = thing(lines).creature
    assert found.weapon.name == held
    assert (found.reach, found.reach_weapon, found.close_weapon) == threat


def test_an_unread_sword_does_not_leave_an_archer_harmless():
    assert thing("Ranged longbow +3 (1d8)").creature.only_shoots
    block = thing("Melee see text\nRanged longbow +3 (1d8)")
    assert not block.creature.only_shoots
    assert "⚠️ Could not read “Melee see text”" in block.report()


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("AC 12", "⚠️ No hit points, saves or weapons given"),
        ("Fort +1, Will +2", "Ref"),
        ("hp 53 (7d8+7) (currently 34)", "Not used: its current hit points (34)"),
        ("Fort +1, Ref +1, Will +1; +2 vs. fear", "Not applied: saves +2 vs. fear"),
        ("Defensive Abilities defensive training (+4 AC vs. giants)", "+4 AC vs. giants"),
        ("Senses scent\nAura mirage (300 ft., DC 18)", "Not applied: mirage"),
        ("SQ regeneration 5, spell resistance 19", "SR 19 and regeneration 5"),
    ],
)
def test_what_is_not_brought_is_named(lines, said):
    assert said in thing(lines).report()


async def test_the_figures_are_private_and_a_second_import_changes_no_one(table):
    await table.play(DUEL)
    file = "stalker.txt", PATHFINDER.encode()
    replies = await table.command("gm", "creature import", file=file, at="H2")
    assert "AC 19 (touch 13, flat-footed 16), 68 hp" in replies.private.text
    assert not any(secret in replies.public.text for secret in ("19", "68", "claws", "regen"))
    first = await creature(table, "Ash Stalker")
    await table.command("gm", "creature import", file=("a", file[1].replace(b"68", b"75")), at="H5")
    assert await creature(table, "Ash Stalker") == first
    assert (await table.encounter()).creatures[-1].hp == 75


@pytest.mark.parametrize(("file", "least"), [("real", 0.97), ("more", 0.9)])
def test_published_blocks_come_whole_and_fit_in_a_message(file, least):
    lines = real_file(f"{file}-stat-blocks.jsonl").splitlines()
    blocks = [block for line in lines for block in read_stat_blocks(json.loads(line)["text"])]
    whole = [block for block in blocks if "⚠️ Could not read" not in block.report()]
    assert len(whole) >= least * len(blocks)
    assert max(len(block.report()) for block in blocks) < 1500

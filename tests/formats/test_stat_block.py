import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats.creature_keys import build_creature, edit_creature
from bot.formats.stat_block import read_stat_blocks
from bot.rules.model.speed import run_multiple, speed_of
from bot.rules.model.traits import Mode
from bot.rules.refusal import Refusal
from tests.formats.inputs import answer, mangled, quick, real_file

PATHFINDER = """Bog Warden CR 4
XP 1,200
Male marsh giant barbarian 1
CE Large humanoid (giant)
Init –1; Senses low-light vision; Perception +5
DEFENSE
AC 17, touch 8, flat-footed 17 (+4 armor, –1 Dex, +5 natural, –1 size)
hp 30 (4d8+12)
Fort +6, Ref +0, Will +3
Defensive Abilities improved uncanny dodge; DR 2/—; Resist cold 5
OFFENSE
Speed 40 ft. (30 ft. in armor), swim 20 ft.
Melee greatclub +7 (2d8+7)
Space 10 ft.; Reach 5 ft. (10 ft. with bite)
TACTICS
Base Statistics When not raging, its statistics are Speed 20 ft.; Str 17; CMB +7; Skills Climb +1.
STATISTICS
Str 21, Dex 17, Con 15, Int 6, Wis 10, Cha 7
Base Atk +3; CMB +9 (+13 grapple); CMD 18 (22 vs. trip)
Feats Combat ReflexesB, Improved Initiative, Reach Spell, Shot on the Run, Mobility
Skills Acrobatics –2 (+2 jump), Climb +7, Perception +5; Racial Modifiers +8 Swim
Languages Giant
ECOLOGY
Treasure standard (hide armor, greatclub)
"""
WARDEN = build_creature(
    {"name": "Bog Warden", "size": "large", "speed": 40, "swim": 30, "reach": 10}
    | {"armor": "medium", "low_light": True}
    | {"str": 21, "dex": 17, "cmb": 9, "cmd": 18, "initiative_bonus": -1}
    | {"feats": "Combat Reflexes, Mobility, Uncanny Dodge, Improved Uncanny Dodge, Shot on the Run"}
    | {"skills": "acrobatics -2, climb 7, perception 5", "hit_dice": 4}
    | {"ac": 17, "touch_ac": 8, "flat_ac": 17, "hp": 30, "con": 15, "fort": 6, "ref": 0, "will": 3}
    | {"dr": "2/-", "resist": "cold 5", "weapons": "greatclub +7 (2d8+7)"}
)
NO_VITALS = {"immune": "critical hits, precision"}
OLDER = """Cave Lurker
Size/Type:\tLarge Magical Beast
Hit Dice:\t4d10+11 (33 hp)
Initiative:\t+2
Speed:\t30 ft. in hide armor (6 squares); base speed 40 ft.
Armor Class:\t16
Base Attack/Grapple:\t+3/+12
Space/Reach:\t10 ft./5 ft.
Special Attacks:\tSneak attack +1d6
Abilities:\tStr 21, Dex 14, Con 15
Skills:\tClimb +5, Tumble +6*
Feats:\tRun, Toughness
Challenge Rating:\t3
"""


def only(text):
    (block,) = read_stat_blocks(text)
    return block


@pytest.mark.parametrize(
    "text",
    [
        PATHFINDER,
        PATHFINDER.replace("\n", " "),
        PATHFINDER.replace("\n", ""),
        PATHFINDER.replace("\n", "\r\n\r\n").replace(" ", "\u00a0"),
        PATHFINDER.replace("Speed ", "Speed").replace("CMB ", "CMB").replace("Feats ", "Feats"),
        PATHFINDER.replace("Speed", "**Speed**").replace("Bog Warden", "## BOG WARDEN"),
        PATHFINDER.replace("Combat Ref", "Combat\nRef").replace(", swim", ",\nswim"),
        PATHFINDER + "SPECIAL ABILITIES\nIts sneak attack has a Reach 30 ft. and Str 3.",
    ],
    ids=["lines", "one line", "glued", "web", "glued values", "markdown", "wrapped", "prose"],
)
def test_a_pathfinder_block_however_it_was_pasted(text):
    block = only(text)
    assert block.creature == WARDEN
    assert "Combat Reflexes (4 attacks of opportunity)" in block.read
    assert block.skipped == block.missing == block.chosen == []


def test_an_older_block_has_no_maneuver_figures_and_says_so():
    block = only(OLDER)
    assert block.creature == build_creature(
        {"name": "Cave Lurker", "size": "large long", "str": 21, "dex": 14, "initiative_bonus": 2}
        | {"skills": "climb 5, acrobatics 6", "feats": "Run, Sneak Attack"}
        | {"speed": 40, "armor": "medium", "hp": 33, "ac": 16, "con": 15, "sneak_attack": 1}
    )
    assert [line.split()[0] for line in block.missing] == ["CMB:", "CMD:", "No"]
    assert not block.skipped


@pytest.mark.parametrize("gap", ["\n", " "])
def test_several_blocks(gap):
    short = "Imp: CR 2; Tiny outsider; HD 3d8; Init +3; Spd 20 ft.; AC 20; Str 10.\n"
    blocks = read_stat_blocks((PATHFINDER + OLDER + short + PATHFINDER).replace("\n", gap))
    assert [b.creature.name for b in blocks] == ["Bog Warden", "Cave Lurker", "Imp", "Bog Warden"]
    assert blocks[0].creature == blocks[3].creature == WARDEN


@pytest.mark.parametrize(
    ("printed", "keys"),
    [
        ("Speed immobile Space 5 ft.", {"speed": 0}),
        ("Speed 30 ft., fly 60-ft. (good).", {"fly": 60, "maneuver": "good"}),
        ("Speed: 20\nFly Speed: 40\nSwim Speed: 10", {"speed": 20, "fly": 40, "swim": 10}),
        ("Speed swim 60 ft.", {"speed": 0, "swim": 60}),
        ("Spd 40ft.", {"speed": 40}),
        ("speed 40 feet, cmb +2", {"speed": 40, "cmb": 2}),
        ("Speed 40 ft. (8 squares)", {"speed": 40}),
        ("Speed 30 ft., fly 30 (clum.), sw. 5 ft.", {"fly": 30, "maneuver": "clumsy", "swim": 5}),
        ("Speed 30 ft., burrow 20 ft.; earth glide", {"burrow": 20, "feats": "Earth Glide"}),
        *[(f"Speed 30 ft. Space {n} ft.", {"space": 2.5}) for n in ("2-1/2", "2 1/2", "2.5", "2½")],
        ("Speed 30 ft. Space/Reach 2-1/2 ft./0 ft.", {"space": 2.5, "reach": 0}),
        ("Speed 30 ft. Space 5 ft. (coiled)", {}),
        (
            "Speed 30 ft. Reach 5 ft. (10 ft. with glaive)",
            {"reach_weapon": True, "close_weapon": True},
        ),
        ("Speed 30 ft. Reach 5 ft. (15 ft. with tail whip)", {"reach": 15}),
        ("Speed 30 ft. Reach 5 ft. (10 ft. with claws, 15 ft. with tail)", {"reach": 15}),
        ("Speed 30 ft. BAB/CMB/CMD: +6/+1/+8/20", {"cmb": 8, "cmd": 20}),
        ("Speed 30 ft. CMB â€“2", {"cmb": -2}),
        ("Speed 30 ft. Special Attacks gust CMB +22 Base Atk +1; CMB +3", {"cmb": 3}),
        ("Speed 30 ft. CMB —; CMD —", {}),
        (
            "N Tiny animal (swarm) Speed 30 ft.",
            {"size": "tiny", "space": 10, "swarm": True, **NO_VITALS}
            | {"unapplied": ["half from slashing and piercing, +50% from areas"]},
        ),
        (
            "LE Medium undead (incorporeal) Speed 30 ft.",
            {"conditions": "incorporeal", "con": 0, **NO_VITALS},
        ),
    ],
)
def test_printed_figures(printed, keys):
    block = only(f"Thing\n{printed}")
    assert block.creature == build_creature({"name": "Thing", **keys})
    assert not block.skipped


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("Speed swim 60 ft., jet 260 ft.", "“jet 260 ft.” under Speed"),
        ("Speed varies", "Speed: could not read “varies”, so using 30 ft"),
        ("Speed 9 m, fly 30 ft.", "“9 m” under Speed"),
        ("Speed 32 ft.", "Speed: could not read “32 ft”"),
        ("Speed fly 30 ft.", "Maneuverability: not given"),
        ("Speed 30 ft. Reach special", "Reach: could not read “special”"),
        ("Speed 30 ft.", "Reach: not given, so using 10 ft"),
        ("Speed 30 ft. Space 900 ft.", "Space: could not read"),
        ("Speed 30 ft. CMB 1.3E+01", "CMB: could not read"),
        ("Speed 30 ft. CMD 9999", "CMD: could not read"),
        ("Speed 30 ft. Melee longspear +3", "took it to wield its longspear"),
        ("Speed 30 ft. Melee mace +3 or longspear +3", "its longspear: set reach_weapon"),
        ("Speed 30 ft. Reach 10 ft. (20 ft. with whip)", "a whip, which threatens nothing"),
        ("Speed 30 ft. Reach 10 ft. (20 ft. when enlarged)", "“20 ft when enlarged” under Reach"),
        ("Speed 30 ft.; 50 ft. in wolf form", "“50 ft. in wolf form” under Speed"),
        ("Speed 30 ft. Space 495 ft.", "Space: 495 ft is over the limit"),
        ("Speed 30 ft. Str +4", "Str: could not read “+4”"),
        ("Speed 30 ft. Str 14/18", "Str: took 18 from “14/18”"),
        ("Speed 30 ft. CMB +3 Ranged rock +1 CMB +9", "CMB: took the first of several, “+3”"),
        ("Speed 30 ft. Senses blindsight", "Blindsight's range: not given"),
    ],
)
def test_no_figure_is_defaulted_or_dropped_in_silence(printed, said):
    block = only(f"Thing CR 1 N Large animal Init +0 {printed}")
    assert said in block.report().partition("\n")[2]


@pytest.mark.parametrize("text", ["", "Dear diary", "Speed 30 ft.\n" * 5000], ids=len)
def test_what_is_no_stat_block_is_refused(text):
    with pytest.raises(Refusal, match="stat block"):
        read_stat_blocks(text)


def test_a_spreadsheet():
    block = only('Foes\nName,Size,Speed\nEel,Small,"5 ft., swim 30 ft."\n,,\n')
    assert (block.creature.name, block.creature.speed, block.creature.swim) == ("Eel", 5, 30)


def test_the_whole_bestiary_as_a_table_and_as_one_pasted_line():
    table = real_file("pf1-bestiary1-movement-lines.tsv").decode()
    blocks = read_stat_blocks(table)
    assert len(blocks) == 345
    assert [line[:4] for b in blocks for line in b.skipped if "whip" not in line] == ["“jet"] * 5
    assert not [line for block in blocks for line in block.missing if "could not" in line]
    form = "{} CR 1 N {} fey Init +0 Speed {} Space {}; Reach {} CMB {}; CMD {} Treasure none"
    pasted = " ".join(form.format(*row.split("\t")) for row in table.splitlines()[1:])
    assert [b.creature for b in read_stat_blocks(pasted)] == [b.creature for b in blocks]


@quick
@given(mangled(PATHFINDER) | mangled(OLDER) | mangled("Name\tSpeed\nEel\t5 ft.") | st.text())
def test_any_text_is_read_or_refused(text):
    answer(read_stat_blocks, text)


def test_a_table_with_a_creature_in_each_column():
    text = (
        "Fox\tDire Fox\nSize/Type:\tSmall Animal\tLarge Animal\nSpeed:\t40 ft.\t50 ft.\n"
        "Space/Reach:\t5 ft./5 ft.\t10 ft./5 ft."
    )
    found = [
        (c.name, c.size, c.speed, c.space) for c in (b.creature for b in read_stat_blocks(text))
    ]
    assert found == [("Fox", "small", 40, 5), ("Dire Fox", "large", 50, 10)]


def test_a_spreadsheets_other_speeds_are_read_and_its_unread_columns_named():
    [block] = read_stat_blocks("Name;Speed;Fly;Swim;Space;Side\nGull;10;80;+8;2,5;neutral")
    gull = block.creature
    assert (gull.speed, gull.fly, gull.skills, gull.space) == (10, 80, {"swim": 8}, 2.5)
    assert block.skipped == ["the column side"]


@pytest.mark.parametrize(
    "tail",
    [
        "Speed 30 ft., f ly 60 ft.\nFeats Improved Over-\nrun\nSkills Acro-\nbatics +5",
        "Speed 30 ft., fly 60 ft.\nFeats Improved OverrunAPG\nSkills Acrobatics +5",
        "Speed 30 ft., fly 60 ft.\nSkills and Feats: Tumble +5; Improved Overrun.",
    ],
)
def test_what_a_pdf_or_an_older_book_does_to_a_block(tail):
    [block] = read_stat_blocks(f"Imp CR 1\nN Medium fey\nInit +1\n{tail}")
    imp = block.creature
    assert (imp.fly, imp.skills, imp.feats) == (60, {"acrobatics": 5}, ("Improved Overrun",))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Scout\nMale human fighter 4\nNG Medium humanoid\nInit +7\nSpeed 30 ft.", ["Scout"]),
        (
            "Cat CR 1 N Tiny animal Init +2 Speed 30 ft. Racial Modifiers +4 Perception "
            "Xorn CR 6 N Medium outsider Init +0 Speed 20 ft.",
            ["Cat", "Xorn"],
        ),
        ("Imp\nIt has wings,\nand a sting.\nXP 600\nLE Tiny fey\nSpeed 20 ft.", ["Imp"]),
        ("Guard\n\nHuman fighter 1\nLN Medium humanoid\nSpeed 20 ft.", ["Guard"]),
        ("Familiar, Cat Cat CR 1/4 N Tiny animal Init +2 Speed 30 ft.", ["Cat"]),
        ("<b>Imp</b><br/>LE Tiny outsider<br/><b>Speed</b> 20 ft.", ["Imp"]),
    ],
)
def test_the_name_is_told_from_its_neighbours(text, names):
    assert [block.creature.name for block in read_stat_blocks(text)] == names


def test_a_creature_that_is_only_named_is_reported():
    first, _ = read_stat_blocks(f"{PATHFINDER}\nRats (4) CR 1/3\nXP 135 each\nhp 6\n\n{PATHFINDER}")
    assert "Rats (4), for want of figures" in first.skipped


def test_a_spreadsheet_with_units_totals_and_whole_numbers_with_a_point():
    [block] = read_stat_blocks("Name,Speed,Fly\n,ft,ft\nGull,10.0,80.0\nTotal,10.0,80.0")
    assert (block.creature.speed, block.creature.fly) == (10, 80)


def figure(creature, key):
    """A key's value, with speeds as the creature really moves."""
    modes = {"speed": Mode.WALK} | {str(mode): mode for mode in Mode}
    value = speed_of(creature, modes[key]) if key in modes else getattr(creature, key)
    return list(value) if key == "feats" else value


LAYOUTS = tomllib.loads(Path(__file__).with_name("stat_layouts.toml").read_text("utf-8"))["block"]


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout["kind"])
def test_layouts(layout):
    creature = only(layout["text"]).creature
    assert {key: figure(creature, key) for key in layout["expect"]} == layout["expect"]


@pytest.mark.parametrize(
    ("printed", "armor", "speeds"),
    [
        ("Speed 30 ft. (20 ft. in armor)", "medium", {"speed": 20}),
        ("Speed 30 ft. (40 ft. base)", "medium", {"speed": 30}),
        ("Speed 20 ft. in full plate (4 squares); base speed 30 ft.", "heavy", {"speed": 20}),
        (
            "Speed 40 ft. (30 ft. in armor), fly 90 ft. (good) (60 ft. in armor)",
            "medium",
            {"speed": 30, "fly": 60, "maneuver": "good"},
        ),
        (
            "Speed 50 ft., swim 40 ft. (35 ft., swim 30 ft. in armor)",
            "medium",
            {"speed": 35, "swim": 30},
        ),
        (
            "Speed 50 ft., fly 150 ft. (good); 35 ft., fly 100 ft. (average) in armor",
            "medium",
            {"speed": 35, "fly": 100, "maneuver": "average"},
        ),
        ("Speed 30 ft., fly 60 ft. (20 ft. in armor)", "medium", {"speed": 20, "fly": 60}),
        ("AC 20 (+9 armor, +1 Dex) Speed 20 ft.", "heavy", {"speed": 20}),
        ("Speed 20 ft. Gear +1 half-plate", "heavy", {"speed": 20}),
        ("Speed 20 ft. Gear mithral full plate", "medium", {"speed": 20}),
        ("Speed 30 ft. Gear mithral breastplate", "light", {"speed": 30}),
        ("Speed 30 ft. SQ armor training 1 Gear breastplate", "light", {"speed": 30}),
        ("Speed 30 ft. SQ armor training 2 Gear full plate", "heavy", {"speed": 30}),
        ("Speed 30 ft. (20 ft. in armor) Gear chain shirt", "light", {"speed": 20}),
        ("Speed 30 ft. Gear chainmail barding, bracers of armor +4", "none", {"speed": 30}),
        ("AC 11 (+1 Dex) Speed 30 ft. Treasure full plate", "none", {"speed": 30}),
    ],
)
def test_armor_is_read_and_the_printed_speed_is_final(printed, armor, speeds):
    creature = only(f"Knight CR 1 LG Medium humanoid Init +0 {printed}").creature
    assert creature.armor == armor
    assert {key: figure(creature, key) for key in speeds} == speeds
    assert run_multiple(creature) == (3 if armor == "heavy" else 4)
    if armor in ("medium", "heavy"):
        assert speed_of(edit_creature(creature, "armor", "heavy")) == speeds["speed"]


@pytest.mark.parametrize("top", ["Medium humanoid (dwarf)", "Male dwarf cleric 2\nMedium humanoid"])
def test_a_dwarf_is_no_faster_out_of_its_armor(top):
    dwarf = only(f"Smith CR 1\n{top}\nSpeed 20 ft.\nGear full plate").creature
    assert (dwarf.speed, speed_of(dwarf), run_multiple(dwarf)) == (20, 20, 3)


@pytest.mark.parametrize(
    ("printed", "keys"),
    [
        ("Senses darkvision 90 ft., low-light vision", {"darkvision": 90, "low_light": True}),
        ("Senses dragon senses", {"darkvision": 120, "low_light": True, "blindsense": 60}),
        ("Special Qualities: Darkvision 60 ft., scent", {"darkvision": 60}),
        ("Senses all-around vision", {"unflankable": True}),
        ("Immune flanking, poison", {"unflankable": True, "immune": "flanking, poison"}),
        (
            "Immune elemental traits",
            {"unflankable": True, "immune": "elemental traits, critical hits, precision"},
        ),
        (
            "Special Qualities: immunity to poison, sneak attack, and flanking",
            {"unflankable": True, "immune": "poison, precision, flanking"},
        ),
        ("CMD 20 (24 vs. bull rush, can’t be tripped)", {"cmd": 20, "untrippable": True}),
        ("CMD 20 (24 vs. trip)", {"cmd": 20, "quadruped": True}),
        ("Defensive Abilities incorporeal", {"conditions": "incorporeal", **NO_VITALS}),
        ("SQ trackless step, woodland stride", {"feats": "Woodland Stride"}),
        (
            "Special Attacks bleed 1 Con, sneak attack +1d6",
            {"feats": "Sneak Attack", "sneak_attack": 1},
        ),
        (
            "Feats Improved\nInitiative, Spring\nAttack, Step Up",
            {"feats": "Spring Attack, Step Up"},
        ),
        ("Feats Shot on the\nRun, Hit and Run Tactics", {"feats": "Shot on the Run"}),
        ("Str 9\nSpecial Abilities\nGrow It has Space 10 ft.; Immune flanking", {"str": 9}),
    ],
)
def test_senses_traits_and_feats(printed, keys):
    block = only(f"Thing CR 1\nN Medium animal\nSpeed 30 ft.\n{printed}")
    assert block.creature == build_creature({"name": "Thing", **keys})


@pytest.mark.parametrize(
    ("melee", "close"),
    [("glaive +5 (1d10) or dagger +5", False), ("glaive +5 (1d10), armor spikes +0", True)],
)
@pytest.mark.parametrize("reach", ["", "Reach 10 ft.", "Reach 5 ft. (10 ft. with glaive)"])
def test_a_reach_weapon_leaves_a_gap_unless_another_attack_is_ready(melee, close, reach):
    guard = only(f"Guard CR 1\nN Medium humanoid\nSpeed 30 ft.\nMelee {melee}\n{reach}").creature
    assert (guard.reach, guard.reach_weapon, guard.close_weapon) == (5, True, close)


def test_published_blocks_are_right_or_say_what_is_not():
    # The labels of these two disagree with what is printed.
    mislabelled = {("Tarry Demodand", "speed"), ("Elemental, Ice, Greater", "burrow")}
    for line in real_file("real-stat-blocks.jsonl").splitlines():
        sample = json.loads(line)
        block = only(sample["text"])
        creature, expected = block.creature, sample["expect"]
        assert creature.name.lower() == expected.pop("name").replace("’", "'").lower()[:32].strip()
        for key, value in expected.items():
            ring = key == "reach" and creature.reach_weapon and value == 2 * creature.reach
            excused = value is None or ring or (creature.name, key) in mislabelled
            if not excused and figure(creature, key) != value:
                assert key == "space", sample["source"]
                assert "⚠️ Space" in block.report()


def test_the_example_in_the_manual():
    page = (Path(__file__).parents[2] / "docs" / "stat-blocks.md").read_text("utf-8")
    for line in only(page.split("```")[1]).report().splitlines():
        assert f"> {line}" in page

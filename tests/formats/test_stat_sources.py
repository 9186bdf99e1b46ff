"""Stat blocks as particular programs and note-takers write them."""

import json

import pytest

from bot.formats.stat_block import read_stat_blocks
from bot.rules.refusal import Refusal
from tests.cogs.scenes import DUEL
from tests.formats.inputs import real_file
from tests.formats.test_stat_block import only

GOOGLE_DOCS = r"""**Ditch Crawler CR 1**

N Medium vermin

**Init** \+2**; Senses** darkvision 60 ft.

**Speed** 30 ft., climb 20 ft.

**Str** 16 **Dex** 14 **Con** 12

**Base Atk** \+2; **CMB** \+5 **CMD** 17

**Skills** Climb \+7"""
OBSIDIAN = """```statblock
layout: Basic Pathfinder 1e Layout
Monster_CR: 9
name: Cairn Hulk
Monster_XP: 6400
alignment: N
size: Huge
type: construct
INI: +1
senses: darkvision
AC: 22, touch 9, flat-footed 21
HP: 106
speed: 40 ft.
melee: 2 slams +18 (2d6+8)
space: 15 ft.
reach: 15 ft.
pf1e_stats: [27, 12, None, None, 10, 1]
BAB: 12
CMB: 22
CMD: 33
feats: Improved Initiative, Toughness
special_abilities:
  - name: Rubble (Ex)
    desc: It leaves stones where it walks.
```
"""
OLD_PORTFOLIO = """<?xml version="1.0" encoding="ISO-8859-1"?>
<document signature="Hero Lab Portfolio"><portfolio><hero heroname="Fern"><statblock>FERN\tCR 2
N Medium Humanoid (Human)
Init +1; Senses Perception +5
Spd 30 ft.
Str 12, Dex 12
Base Atk +2; CMB +3; CMD 14</statblock>
<minion heroname="Bracken"><statblock>BRACKEN\tCR 1
N Medium Animal
Init +2; Senses Low-Light Vision
Spd 50 ft.
Str 13, Dex 15
Base Atk +1; CMB +2; CMD 14</statblock></minion></hero></portfolio></document>"""
PCGEN = """PCGVERSION:2.0
GAMEMODE:Pathfinder
CHARACTERNAME:Wren Alder
STAT:STR|SCORE:12
STAT:DEX|SCORE:16
RACE:Elf
CLASS:Ranger|LEVEL:4|SKILLPOOL:0
CLASSABILITIESLEVEL:Ranger=4|HITPOINTS:7|PRESTAT:DEX=1|SKILLSGAINED:6
SKILL:Climb|OUTPUTORDER:1"""
STALKER = """Moor Stalker CR 6
N Large magical beast
Init +3; Senses scent
Speed 40 ft.
Space 10 ft.; Reach 5 ft.
During Combat Enraged, it has Skills Swim +9.
Str 18, Dex 16, Con 14
Base Atk +4; CMB +9; CMD 22
Feats Defensive Combat Training, Crushing Offense, Mobility, Step Up
Skills Swim +4"""


def figures(creature, *keys):
    return tuple(getattr(creature, key) for key in keys)


def test_a_backslash_before_a_sign():
    crawler = only(GOOGLE_DOCS).creature
    assert figures(crawler, "cmb", "initiative_bonus", "skills") == (5, 2, {"climb": 7})


@pytest.mark.parametrize(
    ("printed", "senses"),
    [
        ("Speed 30 ft.\nDarkvision 60 ft.\nCMB +0 | CMD 13", (60, False)),
        ("Init +1, low-light vision, darkvision 90 ft.; Speed 30 ft.", (90, True)),
        ("Speed 30 ft.\nSpells darkvision\nBefore Combat It gains darkvision 60 ft.", (0, False)),
    ],
)
def test_senses_with_no_heading(printed, senses):
    assert figures(only(f"Sneak CR 1\n{printed}").creature, "darkvision", "low_light") == senses


def test_hero_labs_words_for_other_speeds():
    block = only("PIKE\tCR 1\nSpd 0 ft., Swimming (50 feet), Flight (30 feet, Good)")
    assert figures(block.creature, "speed", "swim", "fly", "maneuver") == (0, 50, 30, "good")
    assert not block.skipped


@pytest.mark.parametrize(
    "text",
    [
        OBSIDIAN,
        f"---\nname: A note\n---\n{OBSIDIAN}\nIt hates a Speed 10 ft.".replace("\n", "\r\n"),
        OBSIDIAN.replace("```statblock", "").replace("40 ft.", '"40 ft."'),
    ],
    ids=["alone", "in a note", "unfenced"],
)
def test_obsidian(text):
    keys = [
        "name",
        "size",
        "speed",
        "reach",
        "initiative_bonus",
        "strength",
        "dexterity",
        "darkvision",
    ]
    assert figures(only(text).creature, *keys) == ("Cairn Hulk", "huge", 40, 15, 1, 27, 12, 60)


def test_a_companion_in_an_old_portfolio():
    found = [figures(block.creature, "name", "speed") for block in read_stat_blocks(OLD_PORTFOLIO)]
    assert found == [("Fern", 30), ("Bracken", 50)]


@pytest.mark.parametrize(
    "feat",
    ["Crushing Offense", "Keen Senses", "Blinding Speed", "Melee Weapon Mastery", "Ranged Trip"],
)
def test_a_headings_word_in_a_feat_or_a_tactic(feat):
    stalker = only(STALKER.replace("Crushing Offense", feat)).creature
    assert (stalker.feats, stalker.skills) == (("Mobility", "Step Up"), {"swim": 4})


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (PCGEN, "In PCGen, export the character as a stat block"),
        (json.dumps({"name": "Orc", "system": {"abilities": {"str": 17}}}), "Foundry"),
        (json.dumps({"name": "Orc", "notes": "Init +0; Speed 30 ft.", "_id": "a"}), "Foundry"),
        (json.dumps({"cell_bit": {}, "rooms": ["Orc: Init +0; Speed 30"]}, indent=1), "donjon"),
        (json.dumps([{"Name": "Orc", "Speed": 30}]), "That is JSON"),
    ],
    ids=range(5),
)
async def test_another_programs_file_gets_one_refusal(table, text, advice):
    with pytest.raises(Refusal, match=advice):
        read_stat_blocks(text)
    await table.play(DUEL)
    before = await table.encounter()
    replies = await table.command("gm", "creature import", file=("orc", text.encode()), at="H2")
    assert advice in replies.private.text
    assert await table.encounter() == before


@pytest.mark.parametrize(
    "top",
    [
        "Field\tValue\nName\tMud Rat\nCR\t1\nSize\tSmall",
        "**Name:** Mud Rat\n" + "Notes: a long life story\n" * 30 + "# Core Statistics",
        "#### Mud Rat\n**Creature CR 1/2**\nN Small animal",
        "# Mud Rat — Quick Reference\nCR 1 | XP 400\nN Small animal",
        "Mud Rat (Stat Block)\nN Small animal",
    ],
    ids=range(5),
)
def test_a_pages_furniture_is_no_name(top):
    assert only(f"{top}\nInit +1\nSpeed 20 ft.").creature.name == "Mud Rat"


def test_a_quick_reference_gives_way_to_the_full_block():
    rest = "\nCR 1\nN Small animal\nInit +1\nSpeed {} ft.\n\n"
    block = only(f"Rat - Quick Reference{rest.format(10)}CMD 9\n\nRat{rest.format(20)}")
    assert figures(block.creature, "speed", "cmd") == (20, 9)


def test_real_notes_give_real_names():
    for line in real_file("more-stat-blocks.jsonl").splitlines():
        for block in read_stat_blocks(json.loads(line)["text"]):
            name = block.creature.name
            assert name not in ("Core", "Creature")
            assert not any(junk in name for junk in (":", "Name ", " - "))

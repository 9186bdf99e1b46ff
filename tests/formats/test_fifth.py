import json
import re

import pytest
from hypothesis import given, settings

from bot.formats.creature_keys import build_creature, keys_of
from bot.formats.game_keys import multiattack_text
from bot.formats.stat_block import read_stat_blocks
from bot.formats.weapons import read_weapons
from bot.formats.weapons_text import weapons_text
from bot.rules.model.dice import dice_text
from bot.rules.refusal import Refusal
from tests.formats.fifth_blocks import (
    PATHFINDER,
    SKULK,
    WARDEN,
    as_a_column,
    as_a_page,
    as_one_line,
)
from tests.formats.inputs import answer, mangled, quick, real_file

FORMS = [str, as_a_page, as_one_line, as_a_column]


def read(text):
    [block] = read_stat_blocks(text)
    return block


@pytest.mark.parametrize("form", FORMS)
def test_a_block_of_2014(form):
    block = read(form(WARDEN))
    warden = block.creature
    assert (warden.name, warden.size, warden.ac, warden.hp) == ("Bog Warden", "large", 15, 68)
    assert (warden.speed, warden.swim, warden.fly, warden.feats) == (30, 40, 20, ("Hover",))
    assert (warden.strength, warden.dexterity, warden.initiative_bonus) == (18, 8, -1)
    assert list(warden.saves.values()) == [4, -1, 6, -2, 5, 0]
    assert warden.skills == {"athletics": 7, "perception": 2}
    assert (warden.proficiency, warden.spellcasting, warden.darkvision) == (3, 2, 60)
    assert warden.resistant[:2] == ("cold", "nonmagical bludgeoning")
    assert (warden.immune, warden.vulnerable) == (("poison", "poisoned", "prone"), ("thunder",))
    assert weapons_text(warden.weapons) == (
        "tongue +7 (1d6+4 plus 1d6 poison plus grappled plus escape DC 15) reach 15 ft magic or "
        "spear +7 (2d8+4) reach 5 ft magic or spear +7 ranged (2d6+4) range 20/60 magic"
    )
    assert (warden.reach, warden.inner_reaches) == (15, (5,))
    assert warden.multiattack == (("tongue", "spear", "spear"),)
    assert not block.missing + block.chosen
    left = block.report().partition("Not applied")[2]
    assert all(word in left for word in ("silver", "grappled", "Marsh Gas", "Spellcast", "Nature"))


@pytest.mark.parametrize("form", FORMS)
def test_a_block_of_2024(form):
    block = read(form(SKULK))
    skulk = block.creature
    assert (skulk.name, skulk.size, skulk.reach, skulk.climb) == ("Gutter Skulk", "small", 5, 20)
    assert list(skulk.saves.values()) == [-1, 5, 2, 0, 0, -1]
    assert (skulk.initiative_bonus, skulk.sneak_attack, skulk.blindsight) == (5, 2, 10)
    assert (skulk.feats, skulk.multiattack) == (("Nimble Escape",), (("any", "any"),))
    shiv, spark = skulk.weapons
    assert (shiv.extra, shiv.unapplied) == (
        (),
        ("another 1d4 acid if the attack roll had Advantage",),
    )
    assert (dice_text(spark.damage), spark.ranged, spark.range) == ("1d6+3 lightning", True, 60)
    assert not block.missing + block.chosen


@pytest.mark.parametrize("form", FORMS)
def test_several_blocks_read_as_each_does_alone(form):
    together = read_stat_blocks(form(WARDEN + SKULK + WARDEN))
    assert together == [read(WARDEN), read(SKULK), read(WARDEN)]


@pytest.mark.parametrize(
    ("words", "choices", "whole"),
    [
        ("makes two Spear attacks or three Tongue attacks", "2 spear or 3 tongue", True),
        (
            "makes two attacks, only one of which can be a tongue",
            "2 spear or 1 spear, 1 tongue",
            True,
        ),
        ("makes two ranged attacks", "2 spear", True),
        (
            "makes one Spear attack. Alternatively, it can use Tongue twice",
            "1 spear or 2 tongue",
            True,
        ),
        ("makes two Spear attacks and uses Marsh Gas", "2 spear", False),
        (
            "makes two Spear attacks. It can replace one attack with a Tongue attack",
            "2 spear or 1 spear, 1 tongue",
            True,
        ),
        ("makes as many Tongue attacks as it has heads", "", True),
        ("makes two attacks: one with its spear and one with its tail", "", True),
    ],
)
def test_multiattack(words, choices, whole):
    block = read(re.sub("makes three attacks.*", f"{words}.", WARDEN))
    assert multiattack_text(block.creature.multiattack) == choices
    assert bool(block.missing) == (not choices)
    assert ("the rest of Multiattack" not in block.unapplied) == whole


@pytest.mark.parametrize(
    ("printed", "instead", "said"),
    [
        ("15 (natural armor)", "11 + the level of the spell", "AC: could not read"),
        ("15 (natural armor)", "12 (15 with barkskin)", "Not applied: AC 12 (15 with barkskin)"),
        ("swim 40 ft.", "swim 40 ft. (eel form only)", "eel form only)” under Speed"),
        ("| 8 (−1) ", "", "Ability scores: could not read"),
        ("8 (−1)", "8 (+4)", "Dexterity: took 8"),
        ("Large mon", "Large or Small mon", "Size: took Large"),
        ("+7 to hit, reach 15", "your spell attack modifier to hit, reach 15", "attack “Tongue”"),
        ("(1d6 + 4)", "(1d6 + PB)", "attack “Tongue”"),
        ("Marsh Gas", "Болотный gas", "Болотный gas"),
        ("cold;", "cold and fire while wet;", "Not applied: resists cold and fire while wet"),
    ],
)
def test_what_cannot_be_taken_as_it_stands_is_named(printed, instead, said):
    assert said in read(WARDEN.replace(printed, instead)).report()


@pytest.mark.parametrize(
    ("text", "said"),
    [(PATHFINDER + WARDEN, "both 5e and Pathfinder"), (WARDEN[-700:], "no whole stat block")],
)
def test_5e_text_is_never_read_as_pathfinder(text, said):
    with pytest.raises(Refusal, match=said):
        read_stat_blocks(text)


@settings(quick, max_examples=40)
@given(mangled(WARDEN + SKULK))
def test_any_text_is_read_or_refused(text):
    answer(read_stat_blocks, text)


@pytest.mark.parametrize(
    ("typed", "fields"),
    [
        ("bite +5 (1d6+3) reach 10 ft", {"feet": 10, "reach": False}),
        ("chain +5 (1d6+3) reach", {"feet": 0, "reach": True}),
        ("glaive +5, reach 10 ft., 1d10+3", {"feet": 10, "reach": False}),
        ("pike +5 (1d10+3)", {"reach": True, "qualities": ("piercing",)}),
        ("war pick +5, 1d8+3", {"qualities": ("piercing",), "damage": ((1, 8, ""), (3, 0, ""))}),
        ("longsword +5 (1d8+3 slashing)", {"qualities": ("slashing",), "unapplied": ()}),
        ("light crossbow +4 (1d8) range 80/320", {"range": 80, "long_range": 320, "ranged": True}),
        ("net +4 (restrained, range 5/20 ft.)", {"range": 5, "long_range": 20, "threat": 20}),
        ("dagger +4 (1d4) range 20/60", {"long_range": 60, "ranged": False, "thrown": True}),
        ("fire bolt +5 (1d10)", {"ranged": True, "range": 120, "damage": ((1, 10, "fire"),)}),
        ("ray of frost +5, 1d8", {"ranged": True, "range": 60, "damage": ((1, 8, "cold"),)}),
        ("sting +4 (1d4 plus 2d6 poison damage)", {"extra": ((2, 6, "poison"),)}),
        ("sting +4 (1d4 plus poison)", {"extra": (), "unapplied": ("poison",)}),
    ],
)
def test_weapons_as_5e_players_type_them(typed, fields):
    [weapon] = read_weapons(typed)
    assert {key: getattr(weapon, key) for key in fields} == fields
    assert read_weapons(weapons_text([weapon])) == (weapon,)


@pytest.mark.parametrize("options", ["reach 7 ft", "range 320/80"])
def test_a_reach_or_a_range_that_cannot_be_is_refused(options):
    with pytest.raises(Refusal):
        read_weapons(f"sling +4 (1d4) {options}")


@pytest.mark.parametrize("text", [WARDEN, SKULK], ids=["2014", "2024"])
def test_a_scene_file_keeps_all_that_was_read(text):
    creature = read(text).creature
    assert build_creature(keys_of(creature), creature.turn.game) == creature


MISLABELLED = {
    *("Bandit Captain", "Brown Bear", "Crocodile", "Giant Wasp", "Kraken", "Octopus", "Priest"),
    *("Purple Worm", "Aboleth", "Assassin"),
}
"""Their labels differ from their text, or count as damage what hangs on a save."""


@pytest.mark.parametrize("form", FORMS[:3])
def test_the_reference_documents(form):
    """Each form takes a third of them."""
    rows = [json.loads(line) for line in real_file("5e-stat-blocks.jsonl").splitlines()]
    for row in rows[FORMS.index(form) :: 3]:
        creature, expected = read(form(row["text"])).creature, row["expect"]
        assert (
            read_weapons(weapons_text(creature.weapons) or "x +0")[: len(creature.weapons)]
            == creature.weapons
        )
        if row["edition"] == 2014 and expected["name"] in MISLABELLED:
            continue
        weapons = expected.pop("weapons", [])
        assert {key: getattr(creature, key) for key in expected} == expected
        for label in weapons:
            weapon = next(w for w in creature.weapons if label["name"].lower().startswith(w.name))
            dice = re.findall(
                r"[0-9][^ ]*", f"{dice_text(weapon.damage)} {dice_text(weapon.extra)}"
            )
            assert weapon.bonuses == (label["bonus"],)
            assert None in label["damage"] or dice == label["damage"]

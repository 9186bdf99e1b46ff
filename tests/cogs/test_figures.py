"""Hit points, defenses and weapons, as they are typed, saved and exported."""

import pytest

from bot.formats.dice import read_dice
from bot.formats.scene_file import read_scene_text, write_scene
from bot.rules.model.area import Demand
from bot.rules.model.traits import Condition
from tests.cogs.scenes import DUEL, creature, refused

TROLL = (
    "gm: /creature add name:Troll at:H2 hp:63 ac:17, touch 11, flat-footed 14 "
    "weapons:glaive +19 (1d10+5) or longbow +3 (1d8)"
)


async def edited(table, key, value):
    await table.play(f"gm: /creature edit who:Troll key:{key} value:{value}")
    return await creature(table, "Troll")


async def test_a_foes_figures_are_kept_from_the_players(table):
    await table.play(DUEL)
    added = await table.play(TROLL)
    troll = await creature(table, "Troll")
    assert (troll.hp, troll.max_hp, troll.ac, troll.touch_ac, troll.flat_ac) == (63, 63, 17, 11, 14)
    assert "Troll" in added.public.text
    assert not any(figure in added.public.text for figure in ("63", "17", "19"))
    for key, value in [("hp", "47"), ("dr", "13/magic"), ("weapons", "axe +23 (1d8)")]:
        replies = await table.play(f"gm: /creature edit who:Troll key:{key} value:{value}")
        assert value in replies.private.text
        assert not any(value in message.text for message in replies.public)


async def test_the_weapon_in_hand_decides_what_it_threatens(table):
    await table.play(DUEL + TROLL)
    assert (await creature(table, "Troll")).reach_weapon
    troll = await edited(table, "in_hand", "long")
    assert (troll.weapon.name, troll.only_shoots, troll.reach_weapon) == ("longbow", True, False)
    assert (await edited(table, "in hand", "1")).reach_weapon
    troll = await edited(table, "weapon", "+bite +8 (1d8)")
    assert [weapon.name for weapon in troll.weapons] == ["glaive", "longbow", "bite"]
    assert not (await edited(table, "weapons", "axe +8 (1d8)")).reach_weapon
    assert (await edited(table, "weapons", "-axe")).weapons == ()


async def test_defenses_are_typed_as_they_are_printed(table):
    await table.play(DUEL + TROLL)
    assert (await edited(table, "DR", "10/Cold Iron and good")).dr == (
        (10, (("cold iron", "good"),)),
    )
    await edited(table, "resistances", "fire 10, 5 electricity")
    assert (await edited(table, "resist", "-fire, +acid 2")).resist == {"electricity": 5, "acid": 2}
    assert (await edited(table, "immune", "Cold and crits")).immune == ("cold", "critical hits")
    assert (await edited(table, "sneak attack", "+2d6")).sneak_attack == 2
    assert (await edited(table, "con", "—")).constitution == 0
    troll = await edited(table, "hp", "70/80")
    assert (troll.max_hp, troll.wounds) == (80, 10)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("hp value:64", "more than its max hp of 63"),
        ("hp value:+5", "use /hp"),
        ("hp value:2d8", "must be a number"),
        ("ac value:15 12 13", "15, touch 12, flat-footed 13"),
        ("dr value:5/slver", "Did you mean silver"),
        ("immune value:fier", "do you mean fire"),
        ("resist value:fire", "like fire 10"),
        ("in_hand value:axe", "glaive or longbow"),
        ("weapons value:axe", "a bonus to hit"),
    ],
)
async def test_a_bad_figure_changes_nothing(table, change, cause):
    await table.play(DUEL + TROLL)
    assert cause in await refused(table, f"gm: /creature edit who:Troll key:{change}")


async def test_a_saved_creature_keeps_its_figures_and_comes_back_unhurt(table):
    await table.play(DUEL + TROLL)
    for key, value in [("hp", "20"), ("nonlethal", "4"), ("temp_hp", "3"), ("dr", "5/-")]:
        troll = await edited(table, key, value)
    await table.play("gm: /creature save who:Troll")
    await table.play("gm: /creature add saved:Troll name:Twin at:K2")
    await table.play("gm: /creature add saved:Troll name:Chief at:K6 hp:90")
    twin, chief = await creature(table, "Twin"), await creature(table, "Chief")
    assert (twin.hp, twin.nonlethal, twin.temp_hp, chief.hp, chief.max_hp) == (63, 0, 0, 90, 90)
    assert (twin.weapons, twin.dr, twin.ac) == (troll.weapons, troll.dr, 17)


@pytest.mark.parametrize(
    "keys",
    [
        'dice = "Table"',
        'creatures = [{name = "Elf", at = "A1", hp = 5}]',
        'creatures = [{name = "Elf", at = "A1", feats = ["Evasion"]}]',
        'creatures = [{name = "Elf", at = "A1", conditions = ["shaken"]}]',
        'areas = [{squares = "A1", damage = 3}]',
        'areas = [{squares = "A1", damage = "2d6 fire", save = {roll = "ref", dc = 12}}]',
        'areas = [{squares = "A1", check = {roll = "Swim", damage = "1d6 nonlethal"}}]',
    ],
)
def test_a_scene_with_any_of_this_is_format_4_and_reads_back(keys):
    scene = read_scene_text(f'size = "2"\n{keys}').scene
    written = write_scene(scene, {}).decode()
    assert written.startswith("format = 4")
    assert read_scene_text(written).scene == scene


def test_an_areas_damage_needs_no_save():
    [area] = read_scene_text('size = "2"\nareas = [{squares = "A1", damage = "2d6"}]').scene.areas
    assert area.save == Demand(damage=read_dice("2d6"))


def test_a_condition_that_was_only_a_word_opens_as_the_rules_know_it():
    text = 'format = 2\nsize = "2"\n[[creatures]]\nname = "Elf"\nat = "A1"\n'
    text += 'other_conditions = ["shaken"]\ntimers = { shaken = 2 }'
    [elf] = read_scene_text(text).scene.creatures
    assert Condition.SHAKEN in elf.effects
    assert elf.timers == {"shaken": 2}

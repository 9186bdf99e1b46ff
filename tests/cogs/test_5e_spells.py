"""The spells of both editions of 5e."""

import re

import pytest

from bot.formats.scene_file import read_scene, write_scene
from bot.rules.model.dice import dice_text
from bot.rules.model.ruleset import RULESETS

PATHFINDERS = re.compile("caster level|Reflex|Fortitude|CMD|Defensively|1 round to|burst|spread")


async def start(table, year=2024, size="20x14"):
    """Nobody has a save on file, so each is answered by hand."""
    await table.play(
        f"""
        gm: /encounter start size:{size} rules:5e {year}
        gm: /creature add name:Mira at:B7 owner:ann hp:90 ac:12
        gm: /creature add name:Orc at:H7 hp:90 ac:13 weapons:axe +9 1d6+3
        gm: /creature add name:Ghoul at:H9 hp:90 ac:13
        gm: /creature edit who:Mira key:spellcasting value:+3
        gm: /creature edit who:Ghoul key:immune value:charmed, paralyzed, restrained
        gm: /turn order kind:initiative counts:Mira 20, Orc 15, Ghoul 10
        """
    )


async def creature(table, name):
    return next(each for each in (await table.encounter()).creatures if each.name == name)


async def saves_of(table, name):
    records = (await table.encounter()).records
    return [trial for record in records if record.name == name for trial in record.trials]


@pytest.mark.parametrize(
    ("year", "spell", "level", "dice"),
    [
        (2014, "fireball", 5, "10d6 fire"),
        (2014, "flame strike", 6, "5d6 fire plus 4d6 radiant"),
        (2024, "flame strike", 6, "6d6 fire plus 6d6 radiant"),
        (2014, "ice storm", 5, "3d8 bludgeoning plus 4d6 cold"),
        (2024, "ice storm", 4, "2d10 bludgeoning plus 4d6 cold"),
        (2024, "sacred flame", 10, "2d8 radiant"),
        (2024, "sacred flame", 17, "4d8 radiant"),
    ],
)
def test_dice_grow_with_the_level(year, spell, level, dice):
    assert dice_text(RULESETS[f"5e {year}"].game.magic.listed[spell].damage.at(level)) == dice


async def test_spheres_are_round_and_the_words_are_the_games(table):
    await start(table, size="30x30")
    for feet, squares in {5: 4, 10: 12, 15: 32, 20: 52, 30: 112, 40: 208}.items():
        replies = await table.play(f"gm: /area add shape:sphere feet:{feet} at:P16")
        assert f"· {squares} squares" in replies.text
    assert "208 squares" in (await table.play("ann: /cast spell:fog cloud at:P16 level:2")).text
    await table.play("ann: /effect add name:Song change:luck")
    assert not any(PATHFINDERS.search(message.text) for message in table.history)


async def test_a_new_spell_ends_the_web_and_it_never_held_the_immune(table):
    await start(table)
    await table.play("ann: /cast spell:web at:G6\nann: [Place]\nann: /turn done")
    await table.play("gm: /turn done who:Orc\ngm: [Failed]\ngm: /turn done who:Ghoul")
    assert "restrained" in (await creature(table, "Orc")).conditions
    assert not await saves_of(table, "Ghoul")
    await table.play("ann: /cast spell:bless")
    assert not (await table.encounter()).areas
    assert not (await creature(table, "Orc")).conditions


@pytest.mark.parametrize(("year", "on_her_turn"), [(2014, 0), (2024, 1)])
async def test_spirit_guardians_ask_once_a_turn(table, year, on_her_turn):
    await start(table, year)
    await table.play("ann: /cast spell:spirit guardians\nann: [Place]")
    await table.play("ann: /move to:E7\nann: /move to:D7\nann: /move to:E7")
    assert len(await saves_of(table, "Orc")) == on_her_turn
    await table.play("ann: /turn done\ngm: /move who:Orc to:G6\ngm: /turn done who:Orc")
    assert len(await saves_of(table, "Orc")) == on_her_turn + 1
    assert not await saves_of(table, "Mira")


async def test_a_pattern_ends_on_the_hurt_and_with_its_casters_concentration(table):
    await start(table)
    await table.play("ann: /cast spell:hypnotic pattern at:G6\nann: [Place]\ngm: [Failed]")
    assert "incapacitated" in (await creature(table, "Orc")).conditions
    assert not await saves_of(table, "Ghoul")
    await table.play("gm: /hp who:Mira change:-24")
    assert (await saves_of(table, "Mira"))[-1].demand.dc == 12
    await table.play("ann: [Failed]")
    assert not (await creature(table, "Orc")).conditions
    await table.play("gm: [Saved]")
    assert "incapacitated" in (await creature(table, "Orc")).conditions
    await table.play("gm: /hp who:Orc change:-1")
    assert not (await creature(table, "Orc")).conditions


async def test_a_second_failure_puts_to_sleep(table):
    await start(table)
    await table.play("ann: /cast spell:sleep at:H8\nann: [Place]\ngm: [Failed]\nann: /turn done")
    replies = await table.play("gm: /turn done who:Orc\ngm: [Failed]")
    assert "and is asleep" in replies.text
    assert {"asleep", "prone"} <= set((await creature(table, "Orc")).conditions)


async def test_shield_goes_back_before_missiles_and_lasts_until_her_turn(table):
    await start(table)
    replies = await table.play("ann: /turn done\ngm: /cast who:Orc spell:magic missile target:Mira")
    assert "3d4+3" in replies.text
    assert (await creature(table, "Mira")).wounds
    await table.play("ann: /cast spell:shield")
    assert not (await creature(table, "Mira")).wounds
    await table.play("gm: /turn done who:Orc\ngm: /turn done who:Ghoul")
    assert not (await creature(table, "Mira")).enchantments


async def test_any_spell_ends_invisibility(table):
    await start(table)
    await table.play("ann: /cast spell:invisibility")
    assert "invisible" in (await creature(table, "Mira")).conditions
    replies = await table.play("ann: /cast spell:healing word level:2")
    assert "4d4+3" in replies.text
    assert not (await creature(table, "Mira")).conditions


async def test_thunderwave_is_a_cube_against_its_caster(table):
    await start(table)
    await table.play("ann: /move to:G8")
    replies = await table.play("ann: /cast spell:thunderwave toward:e")
    assert "9 squares" in replies.text
    assert "Catches **Orc** and **Ghoul**" in replies.text


async def test_a_summons_goes_with_concentration(table):
    await start(table)
    await table.play("ann: /summon name:Wolf at:M5 hp:11\nann: /cast spell:shield of faith")
    assert (await creature(table, "Wolf")).has_vanished


async def test_spells_survive_a_file(table):
    await start(table)
    await table.play("ann: /cast spell:slow target:Orc\ngm: [Failed]\nann: /turn done")
    await table.play("gm: /cast who:Orc spell:bless\ngm: /turn done who:Orc")
    await table.play("gm: /cast who:Ghoul spell:moonbeam at:M3 dc:11\ngm: [Place]")
    scene = (await table.encounter()).scene()
    again = read_scene(write_scene(scene, {})).scene
    assert len(scene.creatures[1].enchantments) == 2
    assert again.creatures[1].enchantments == scene.creatures[1].enchantments
    assert [effect.maker for effect in again.creatures[1].enchantments] == [1, 2]
    [beam] = again.areas
    assert (beam.sustained, beam.maker, beam.when) == (True, 3, scene.areas[0].when)

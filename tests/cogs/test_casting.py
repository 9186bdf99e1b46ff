"""`/cast` on creatures, `/effect` and `/summon`."""

from pathlib import Path

import pytest

from bot.formats.enchantments import change_text, read_effect
from bot.rules.areas.charms import CHARMS
from bot.rules.areas.spells import SPELLS
from bot.rules.model.speed import speed_of
from tests.cogs.scenes import at, creature, refused

PARTY = """
deny attach files
gm: /encounter start size:16x10 rules:pathfinder
gm: /creature add name:Mage at:C5 owner:ann hp:20 ac:12 weapons:staff +30 (1d1)
gm: /creature add name:Pike at:D5 owner:bo hp:40 ac:15 weapons:sword +7/+2 (1d8+4)
gm: /creature add name:Orc at:H5 hp:60 ac:12 weapons:axe +5 (1d8)
gm: /turn fight counts:Mage 20, Orc 15, Pike 10
"""
ROUND = "gm: /turn next\n" * 3
LEOPARD = "ann: /summon name:Leopard at:G5 rounds:2 hp:5 ac:5 weapons:bite +30 (1d1+2)\n"


async def effects(table, name):
    return [effect.name for effect in (await creature(table, name)).enchantments]


@pytest.mark.parametrize("spell", [name for name, charm in CHARMS.items() if charm.lasts])
async def test_each_spell_ends_on_its_casters_count_with_the_sheet_as_it_was(table, spell):
    await table.play(PARTY)
    before = await creature(table, "Mage")
    await table.play(f"ann: /cast spell:{spell} target:Mage rounds:1 dc:15")
    if CHARMS[spell].hostile:
        await table.play("ann: [Failed]")
    assert await effects(table, "Mage") == [spell.capitalize()]
    while (now := await table.encounter()).round == 1:
        assert now.by_id[before.id].enchantments
        await table.play("gm: /turn next")
    assert (await creature(table, "Mage")).but(turn=before.turn, at=before.at) == before


async def test_haste_gives_speed_and_one_more_attack(table):
    await table.play(f"{PARTY}ann: /cast spell:Haste target:party done:true")
    assert speed_of(await creature(table, "Pike")) == 60
    await table.play("gm: /move to:E5 done:true")
    blows = await table.play("bo: /attack full:true d20:2, 2, 2")
    assert blows.public.text.count("+1 Haste") == 3


async def test_bonuses_of_one_type_do_not_add_up(table):
    await table.play(f"""{PARTY}ann: /cast spell:bless done:true
        bo: /effect add name:Song change:+2 morale bonus to attack
        bo: /effect add name:Luck change:attack +1 luck""")
    assert "melee +3" in (await table.play("bo: /status who:Pike")).text


async def test_one_with_no_room_stays_its_size(table):
    await table.play(f"""{PARTY}gm: /terrain paint kind:solid squares:A4:E4 A6:E6
        gm: /creature add name:Dog at:E5 side:party""")
    assert "no room" in (await table.play("ann: /cast spell:enlarge person target:Pike")).text
    assert (await creature(table, "Pike")).size == "medium"
    assert "melee damage +1" in (await table.play("bo: /status who:Pike")).text


async def test_a_late_save_decides_whether_the_foe_could_act(table):
    await table.play(f"""{PARTY}ann: /cast spell:hold person target:Orc dc:15 level:5 done:true
        gm: /attack target:Pike d20:19 done:true
        gm: [Confirm]""")
    assert (await creature(table, "Pike")).wounds
    await table.play("gm: [Failed]\ngm: [Put it back there]")
    assert (await at(table, "Orc"), (await creature(table, "Pike")).wounds) == ("H5", 0)


async def test_an_attack_ends_invisibility(table):
    await table.play(f"{PARTY}ann: /cast spell:invisibility\n{ROUND}")
    assert (await creature(table, "Mage")).invisible
    await table.play("ann: /cast spell:magic missile target:Orc")
    assert not (await creature(table, "Mage")).invisible
    assert 2 <= (await creature(table, "Orc")).wounds <= 5


async def test_a_cure_is_a_touch(table):
    await table.play(f"{PARTY}gm: /hp who:Pike change:-30\ngm: /creature place who:Pike at:F5")
    assert "within its reach" in await refused(
        table, "ann: /cast spell:cure light wounds target:Pike"
    )
    await table.play("ann: /move to:E5\nann: /cast spell:cure moderate wounds target:Pike level:20")
    assert 4 <= (await creature(table, "Pike")).wounds <= 18


async def test_a_spell_with_an_area_is_previewed_and_placed(table):
    await table.play(f"{PARTY}ann: /cast spell:web target:Orc dc:14\nann: [Place]")
    assert [area.name for area in (await table.encounter()).areas] == ["Web"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("/cast spell:hast target:Pike", "haste"),
        ("/cast spell:summon monster II", "/summon"),
        ("/cast spell:slow", "On whom"),
        ("/cast spell:mage armor target:party", "1 target"),
        ("/cast spell:shield target:Pike", "Mage"),
        ("/effect add name:Song change:charisma +2", "cannot read"),
        ("/effect add name:Song change:speed +7", "fives"),
        ("/effect add name:Doom change:dead who:Orc", "/hp"),
        ("/effect remove name:Song", "no effect"),
        ("/summon name:Rat at:P9 level:1", "25 ft"),
    ],
)
async def test_bad_input_changes_nothing(table, line, why):
    await table.play(PARTY)
    assert why in await refused(table, f"ann: {line}")


@pytest.mark.parametrize(
    "text",
    [
        "attack +1 morale, speed +10, shaken",
        "+1 morale bonus on attack rolls; Speed +10 ft and Shaken",
        "to hit: +1 (morale),speed+10,  shaken,",
    ],
)
def test_a_change_reads_the_same_however_it_is_typed(text):
    assert change_text(read_effect("Song", text)) == "attack +1 morale, speed +10, shaken"


async def test_players_do_not_learn_of_a_foes_effects(table):
    await table.play(f"{PARTY}gm: /effect add who:Orc name:Rage change:attack +2 rounds:1")
    await table.play(f"{ROUND}ann: /status who:Orc\nann: /log\nann: ?/effect remove name:")
    assert any("Rage" in message.text for message in table.history)
    assert not [m for m in table.history if m.to != "gm" and "Rage" in m.text]


async def test_a_summons_acts_at_once_and_with_its_caster_until_it_vanishes(table):
    await table.play(f"{PARTY}{LEOPARD}ann: /attack who:Leopard done:true")
    assert (await creature(table, "Orc")).wounds == 3
    assert "Mage is done" in (await table.play("ann: /turn done")).text
    called = await table.play("gm: /turn next\ngm: /turn next")
    assert "Mage and Leopard" in called.text
    assert "**Mage** casts" in (await table.play("ann: /cast spell:shield")).text
    ended = await table.play(ROUND)
    assert "Leopard vanishes" in ended.text
    assert not any(message.to for message in ended)
    for user in ("ann", "gm"):
        assert "Leopard" not in (await table.play(f"{user}: /status")).text
    await table.play(f"{ROUND * 4}gm: ?/move who:\n{LEOPARD}")
    assert len((await table.encounter()).creatures) == 4


async def test_a_summons_that_drops_is_gone_unless_that_hit_is_changed(table):
    await table.play(f"{PARTY}{LEOPARD}gm: /turn next")
    assert "vanishes" in (await table.play("gm: /attack target:Leopard d20:15 damage:+9")).text
    await table.play("gm: [GM: change]\ngm: [Miss]")
    assert "Leopard" in (await table.play("ann: /status")).text


async def test_a_summons_can_be_taken_back_and_dismissed(table):
    await table.play(f"{PARTY}{LEOPARD}ann: [Take back]")
    assert len((await table.encounter()).creatures) == 3
    assert "vanishes" in (await table.play(f"{LEOPARD}ann: /effect remove name:summons")).text


async def test_effects_are_saved_with_their_scene(table):
    await table.play(f"""{PARTY}ann: /cast spell:enlarge person target:Pike level:3
        ann: /effect add name:Song change:ac +1 dodge, dazzled rounds:4
        gm: /encounter save name:Hall""")
    before = (await table.encounter()).scene().creatures
    await table.play("channel other\ngm: /encounter start saved:Hall")
    assert (await table.encounter()).scene().creatures == before
    await table.play("gm: /effect remove name:enlarge person")
    assert (await creature(table, "Pike")).size == "medium"


def test_the_manual_lists_every_spell():
    page = (Path(__file__).parents[2] / "docs/spells.md").read_text(encoding="utf-8")
    assert all(", ".join(sorted(spells)) in page for spells in (CHARMS, SPELLS))


async def test_a_spell_is_not_credited_to_the_beast_that_moved_last_round(table):
    await table.play(f"""{PARTY}gm: /turn order kind:free
        ann: /creature add name:Dog at:C7
        ann: /move who:Dog to:E7
        gm: /turn next
        ann: /cast spell:shield""")
    assert await effects(table, "Mage") == ["Shield"]


async def test_a_spell_whose_dice_are_rolled_is_not_its_players_to_take_back(table):
    await table.play(f"{PARTY}ann: /cast spell:magic missile target:Orc")
    assert "die has been rolled" in await refused(table, "ann: [Take back]")


@pytest.mark.parametrize(
    "spell",
    [
        "/cast spell:fireball at:K6\nann: [Place]",
        "/cast spell:haste\nann: [Confirm]",
        "/summon name:Dog at:C2\nann: [Confirm]",
        "/move to:K2 action:teleport\nann: [Confirm]",
    ],
)
async def test_a_lost_spell_does_nothing_and_leaves_the_hit_and_the_spent_action(table, spell):
    await table.play(f"""{PARTY}gm: /creature edit who:Orc key:will value:0
        gm: /creature add name:Imp at:B5 weapons:claw +40 (3)
        gm: /turn order kind:free
        gm: /turn next""")
    before = await table.encounter()
    await table.play(f"ann: {spell}")
    assert "loses its spell" in (await table.play("ann: [Failed]")).public.text
    after = await table.encounter()
    mage, *others = after.creatures
    assert (str(mage.at), mage.enchantments, mage.turn.standard) == ("C5", (), True)
    assert mage.wounds
    assert (others, after.areas) == (list(before.creatures[1:]), ())


async def test_a_conjured_pit_is_as_deep_as_its_fall_until_it_ends(table):
    await table.play(f"""{PARTY}gm: /creature place who:Pike at:G5
        ann: /cast spell:create pit at:H5 level:7 dc:20 rounds:2 done:true
        ann: [Place]
        gm: [Failed]""")
    orc = await creature(table, "Orc")
    assert (orc.floor, orc.prone) == (-30, True)
    assert 3 <= orc.wounds <= 18
    assert "hits" not in (await table.play("gm: /attack target:Pike d20:20")).text
    await table.play("gm: /encounter save name:Pit\nchannel other\ngm: /encounter start saved:Pit")
    await table.play("gm: /area remove name:Create pit")
    assert not (await table.encounter()).board.floors
    assert (await creature(table, "Orc")).floor == 0


async def test_one_who_is_held_saves_again_on_each_turn(table):
    await table.play(f"{PARTY}ann: /cast spell:hold person target:Orc dc:15 level:9\ngm: [Failed]")
    assert "Hold person" in (await table.play("ann: /turn done")).text
    await table.play("gm: [Saved]")
    assert not (await creature(table, "Orc")).conditions


async def test_a_flier_floats_down_when_its_spell_ends(table):
    await table.play(f"{PARTY}ann: /cast spell:fly rounds:1\nann: /move to:C2 height:5")
    assert (await creature(table, "Mage")).height
    assert "floats down" in (await table.play(ROUND)).text
    assert not (await creature(table, "Mage")).height


async def test_lost_dexterity_is_not_taken_twice_from_the_flat_footed(table):
    await table.play(f"""{PARTY}gm: /creature edit who:Pike key:ac value:19, flat-footed 17
        ann: /cast spell:enlarge person target:Pike done:true
        gm: /creature place who:Orc at:F5""")
    assert "against AC 16" in (await table.play("gm: /attack target:Pike")).text


async def test_a_summons_can_end_as_the_round_turns(table):
    await table.play("""
        gm: /encounter start size:12x10 rules:pathfinder
        gm: /creature add name:Mage at:B2 owner:ann
        gm: /creature add name:Orc at:J8
        gm: /turn order kind:initiative counts:Mage 20, Orc 10
        ann: /summon name:Dog at:C3 level:1
        ann: /turn done who:Mage, Dog""")
    assert "Dog vanishes" in (await table.play("gm: /turn done")).text
    assert "Orc's turn" in (await table.play("ann: /turn done")).text


async def test_one_who_has_yet_to_save_against_a_pit_is_at_its_rim(table):
    placed = await table.play(
        f"{PARTY}ann: /cast spell:create pit at:H5 level:7 dc:20\nann: [Place]"
    )
    assert "Catches **Orc**" in placed[-1].text
    assert not (await creature(table, "Orc")).floor


async def test_a_spell_needs_a_target_that_its_caster_can_see(table):
    await table.play(f"{PARTY}ann: /cast spell:invisibility done:true")
    assert "neither see" in await refused(table, "gm: /cast spell:magic missile target:Mage")


async def test_a_readied_hit_on_a_caster_asks_for_its_concentration(table):
    await table.play("""
        gm: /encounter start size:14x10 rules:pathfinder
        bob: /creature add name:Ila at:B5 hp:43 ac:18 weapons:longbow +12 (1d8+3)
        gm: /creature add name:Mage at:J5 hp:40 ac:12
        gm: /turn order kind:initiative counts:Ila 20, Mage 14
        bob: /act action:ready
        bob: /turn done
        gm: /cast spell:magic missile target:Ila level:5
        bob: [Act now]""")
    asked = await table.play("bob: /attack target:Mage d20:15")
    assert ("concentration" in asked.text, asked.pings) == (True, ["gm"])
    await table.play("gm: [Failed]")
    assert not (await creature(table, "Ila")).wounds


async def test_a_late_hit_on_a_caster_calls_for_its_concentration(table):
    await table.play("""
        gm: /encounter start size:14x10 rules:pathfinder
        bob: /creature add name:Ila at:B5 hp:43 ac:18 weapons:sword +30 (1d8+3)
        gm: /creature add name:Mage at:C5 hp:40 ac:12
        gm: /turn order kind:initiative counts:Ila 20, Mage 14
        bob: /turn done
        gm: /cast spell:magic missile target:Ila level:5 done:true
        gm: [Confirm]""")
    asked = await table.play("bob: [Roll]")
    assert "concentration" in asked.text
    assert "gm" in asked.pings


async def test_a_cure_harms_the_undead(table):
    await table.play(f"""{PARTY}gm: /creature edit who:Orc key:immune value:undead traits
        gm: /creature edit who:Orc key:will value:-20
        gm: /creature place who:Orc at:B5
        ann: /cast spell:cure light wounds target:Orc dc:30 level:5""")
    assert 6 <= (await creature(table, "Orc")).wounds <= 13


async def test_a_pit_under_a_foe_ends_invisibility(table):
    await table.play(f"{PARTY}ann: /cast spell:invisibility\n{ROUND}")
    await table.play("ann: /cast spell:create pit at:H5 level:6\nann: [Place]")
    assert not (await creature(table, "Mage")).invisible


async def test_a_fall_that_is_answered_after_floating_down_still_happened(table):
    await table.play(f"""{PARTY}ann: /cast spell:fly rounds:2
        ann: /creature edit key:fly skill value:-40
        gm: /creature place who:Mage at:C5 height:20""")
    await table.play(f"{ROUND}{ROUND}gm: [Falls]")
    assert (await creature(table, "Mage")).wounds


async def test_a_foe_that_is_only_held_is_still_in_the_fight(table):
    await table.play(f"{PARTY}ann: /cast spell:hold person target:Orc dc:15")
    assert "left standing" not in (await table.play("gm: [Failed]")).text
    assert "left standing" in (await table.play("gm: /hp who:Orc change:-99")).text


async def test_hold_person_does_nothing_to_one_that_is_immune(table):
    await table.play(f"{PARTY}gm: /creature edit who:Orc key:immune value:paralysis")
    assert "does nothing" in (await table.play("ann: /cast spell:hold person target:Orc")).text

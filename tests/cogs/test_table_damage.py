"""Damage from the table's own dice belongs to the attack that dealt it, however late it comes."""

import pytest

from tests.cogs.scenes import at, creature

FIGHT = """
deny attach files
gm: /encounter start size:12x10 rules:pathfinder
gm: /encounter rules dice:table
gm: /creature add name:Knight at:C3 owner:ann hp:10 ac:15 weapons:sword +7 (1d8+4)
gm: /creature add name:Wizard at:G3 owner:cat hp:10 ac:12
gm: /creature add name:Orc at:D3 hp:10 ac:13 weapons:axe +5 (1d12+4) or longbow +3 (1d6)
gm: /turn order kind:initiative counts:Knight 20, Orc 15, Wizard 10
"""
WALKS_OFF = f"{FIGHT}ann: /turn done\ngm: /move who:Orc to:F3 action:move\n"
FELLS_THE_WIZARD = """
gm: /attack who:Orc target:Wizard d20:15
gm: /hp who:Wizard change:-12
gm: /turn done
"""
KILLS_THE_ORC = "ann: [Attack made]\nann: /hp who:Orc change:-11\n"


async def hp(table, *names):
    return [(await creature(table, name)).hp for name in names]


async def test_a_late_attack_of_opportunity_drops_a_mover_where_it_provoked(table):
    await table.play(WALKS_OFF + FELLS_THE_WIZARD + KILLS_THE_ORC)
    fight = await table.encounter()
    assert (await hp(table, "Orc", "Wizard"), await at(table, "Orc")) == ([-1, 10], "D3")
    assert (fight.round, [fight.by_id[who].name for who in fight.acting]) == (1, ["Wizard"])


async def test_its_damage_goes_if_the_attack_was_not_made_after_all(table):
    await table.play(f"{WALKS_OFF}{FELLS_THE_WIZARD}{KILLS_THE_ORC}gm: [No attack]")
    assert (await hp(table, "Orc", "Wizard"), await at(table, "Orc")) == ([10, -2], "F3")


async def test_its_damage_goes_with_the_move_and_later_damage_stays(table):
    await table.play(f"{WALKS_OFF}ann: [Attack made]\nann: /hp who:Orc change:-4")
    await table.play("gm: /hp who:Orc change:-1\ngm: [Take back]")
    assert (await hp(table, "Orc"), await at(table, "Orc")) == ([9], "D3")


async def test_an_archer_whom_it_kills_never_shoots(table):
    await table.play(f"{FIGHT}ann: /turn done")
    await table.play("gm: /attack who:Orc target:Wizard with:longbow d20:19")
    await table.play(f"gm: /hp who:Wizard change:-12\n{KILLS_THE_ORC}")
    assert await hp(table, "Orc", "Wizard") == [-1, 10]


async def test_damage_after_another_action_is_not_its_own(table):
    await table.play(f"{WALKS_OFF}ann: [Attack made]{FELLS_THE_WIZARD}gm: /hp who:Orc change:-11")
    assert (await hp(table, "Orc", "Wizard"), await at(table, "Orc")) == ([-1, -2], "F3")


async def test_a_players_damage_is_their_own_whoever_posts_between(table):
    await table.play(f"{WALKS_OFF}ann: [Attack made]{FELLS_THE_WIZARD}ann: /hp who:Orc change:-11")
    assert (await hp(table, "Orc", "Wizard"), await at(table, "Orc")) == ([-1, 10], "D3")


async def test_a_players_damage_never_goes_to_anothers_attack(table):
    await table.play(f"{WALKS_OFF}gm: /turn done\ncat: /attack target:Orc\nann: [Attack made]")
    assert "from Wizard's attack" in (await table.play("cat: /hp who:Orc change:-11")).public.text
    assert await at(table, "Orc") == "F3"


async def test_a_readied_attack_with_no_roll_given_still_comes_first(table):
    await table.play(
        f"""{FIGHT}ann: /act action:ready done:true
        gm: /attack who:Orc target:Knight d20:15
        gm: /hp who:Knight change:-12
        ann: [Act now]
        ann: /hp who:Orc change:-11"""
    )
    assert await hp(table, "Orc", "Knight") == [-1, 10]


@pytest.mark.parametrize(
    ("spell", "who", "change"),
    [
        ("magic missile target:Orc", "Orc", -4),
        ("burning hands at:D3\nann: [Place]", "Orc", -4),
        ("cure light wounds target:Knight", "Knight", +3),
    ],
)
async def test_a_spell_that_is_lost_takes_its_dice_with_it(table, spell, who, change):
    await table.play(FIGHT.replace("Knight 20, Orc 15", "Knight 15, Orc 20") + "gm: /turn done")
    await table.play("gm: /hp who:Knight change:-5")
    [before] = await hp(table, who)
    if "Confirm" in (await table.play(f"ann: /cast spell:{spell}"))[-1].buttons:
        await table.play("ann: [Confirm]")
    await table.play(f"ann: /hp who:{who} change:{change:+}")
    assert await hp(table, who) == [before + change]
    await table.play("gm: [Attack made]\ngm: /hp who:Knight change:-2\nann: [Failed]")
    assert await hp(table, "Orc", "Knight") == [10, 3]


DUEL = """
deny attach files
gm: /encounter start size:12x10 rules:pathfinder
gm: /encounter rules dice:table
gm: /creature add name:Wizard at:A1 owner:cy hp:20
gm: /creature add name:Mage at:H2 hp:10
gm: /turn order kind:initiative counts:Wizard 16, Mage 5
cy: /act action:ready done:true
gm: /cast who:Mage spell:magic missile target:Wizard
gm: /hp who:Wizard change:-4
cy: [Act now]
cy: /cast spell:magic missile target:Mage level:9
"""


@pytest.mark.parametrize("who", ["cy", "gm"])
async def test_a_readied_spell_that_kills_comes_first(table, who):
    await table.play(f"{DUEL}{who}: /hp who:Mage change:-11")
    assert await hp(table, "Mage", "Wizard") == [-1, 20]


async def test_a_readied_spell_that_hurts_a_caster_makes_it_concentrate(table):
    await table.play(f"{DUEL}cy: /hp who:Mage change:-5\ngm: [Failed]")
    assert await hp(table, "Mage", "Wizard") == [5, 20]


async def test_a_rider_whom_a_late_attack_drops_falls_where_the_mount_provoked(table):
    await table.play(
        """deny attach files
        gm: /encounter start size:12x10 rules:pathfinder
        gm: /encounter rules dice:table
        gm: /creature add name:Knight at:B5 owner:ann hp:10 weapons:sword +7 (1d8)
        gm: /creature add name:Horse at:C5 size:large owner:ann
        gm: /creature add name:Orc at:E5 hp:10 ac:13
        gm: /creature add name:Goblin at:E1 hp:5 ac:13
        ann: /act who:Knight action:mount
        ann: /move who:Knight to:C1
        ann: [Confirm]
        ann: /attack who:Knight target:Goblin d20:15
        ann: /hp who:Goblin change:-6
        gm: [Attack made]
        gm: /hp who:Knight change:-12"""
    )
    assert (await hp(table, "Knight", "Goblin"), await at(table, "Horse")) == ([-2, 5], "C5")


async def test_a_miss_that_becomes_a_hit_calls_its_player_for_the_damage(table):
    await table.play(
        f"""{WALKS_OFF.replace("to:F3", "to:E3")}gm: /creature place who:Wizard at:D4
        gm: /turn done
        cat: /attack target:Orc with:dagger +5 (1d4) d20:5 done:true"""
    )
    told = await table.play("ann: [Tripped]")
    assert "Wizard hits Orc" in told.text
    assert any("cat" in message.pings for message in told)


KNIGHT_AND_ORC = """deny attach files
gm: /encounter start size:16x12 rules:pathfinder
gm: /encounter rules dice:table
gm: /creature add name:Knight at:F7 owner:ann hp:30 ac:18 weapons:longsword +7 (1d8+4)
gm: /creature add name:Orc at:G7 hp:15 ac:13 weapons:axe +5 (1d12+4)
gm: /turn order kind:initiative counts:Knight 18, Orc 12
"""
PASSED_DEFENSIVELY = """gm: /cast who:Orc spell:magic missile target:Knight
gm: [Defensively]
gm: [Passed]
gm: /hp who:Knight change:-5
"""


async def hit_points(table):
    return [each.hp for each in (await table.encounter()).creatures]


async def test_a_known_hit_is_paid_before_an_attack_of_opportunity_that_may_have_missed(table):
    await table.play(
        f"""{KNIGHT_AND_ORC}ann: /turn done
        gm: /move who:Orc to:F8 E8 action:move
        gm: /attack who:Orc target:Knight d20:15
        gm: /hp who:Knight change:-9
        gm: /turn done
        ann: /attack target:Orc d20:15
        ann: [Attack made]
        ann: /hp who:Orc change:-16"""
    )
    assert await hit_points(table) == [21, -1]
    assert str((await table.encounter()).creatures[1].at) == "E8"


async def test_a_readied_hit_asks_a_check_of_a_caster_who_has_passed_another(table):
    asked = await table.play(
        f"""{KNIGHT_AND_ORC}ann: /act action:ready done:true
        {PASSED_DEFENSIVELY}ann: [Act now]
        ann: /attack target:Orc d20:15
        ann: /hp who:Orc change:-12"""
    )
    assert "Orc was hit as it cast" in asked.text
    await table.play("gm: /status\ngm: [Answer saves]\ngm: [Failed 2]")
    assert await hit_points(table) == [30, 3]


async def test_a_late_grapple_asks_a_check_of_a_caster_who_has_passed_another(table):
    await table.play(
        f"""{KNIGHT_AND_ORC}ann: /area add spell:web at:K8 dc:15 done:true
        ann: [Place]
        {PASSED_DEFENSIVELY}gm: /status
        gm: [Answer saves]"""
    )
    assert "Orc was grappled as it cast" in (await table.play("gm: [Failed]")).text


async def test_a_gms_damage_goes_with_a_hidden_attack_and_does_not_name_its_maker(table):
    await table.play(
        """gm: /encounter start size:12x10 rules:pathfinder
        gm: /encounter rules dice:table
        gm: /creature add name:Wizard at:C5 owner:cat hp:14
        gm: /creature add name:Orc at:D5 hp:17 hidden:true
        cat: /move to:A5 action:move
        gm: [Attack made]"""
    )
    seen = (await table.play("gm: /hp who:Wizard change:-15\ncat: /log")).seen_by("cat").text
    assert "Wizard is dying" in seen
    assert "Orc" not in seen
    assert str((await table.encounter()).creatures[0].at) == "C5"
    await table.play("gm: /status\ngm: [Answer attacks]\ngm: [No attack]")
    assert await hit_points(table) == [14, 17]


@pytest.mark.parametrize("start", ["F6\nkay: /move to:H6", "H6"])
async def test_a_dropped_readier_strikes_the_foe_that_it_could_reach(table, start):
    await table.play(
        f"""gm: /encounter start size:16x12 rules:pathfinder
        gm: /encounter rules dice:table
        gm: /creature add name:Orc at:I7 hp:12 ac:13 weapons:axe +5 (1d12+4)
        gm: /creature add name:Ogre at:J5 size:large hp:30 weapons:club +7 (2d8+7)
        gm: /creature add name:Knight at:A1 owner:kay hp:30 ac:18 weapons:longsword +7 (1d8+4)
        gm: /turn order kind:initiative counts:Knight 18, Orc 12, Ogre 10
        gm: /creature place who:Knight at:{start}
        kay: /act action:ready done:true
        gm: /attack who:Orc target:Knight d20:15
        gm: /hp who:Knight change:-6
        gm: /turn done
        gm: /attack who:Ogre target:Knight d20:15
        gm: /hp who:Knight change:-26
        kay: [Act now]
        kay: /attack target:Orc d20:15
        kay: /hp who:Orc change:-13"""
    )
    assert await hit_points(table) == [-1, 30, 4]
    assert str((await table.encounter()).creatures[2].at) == "H6"

"""Riders and mounts, teleports and pushes, under both rulesets."""

import pytest

from tests.cogs.scenes import at, creature, refused

STABLE = """\
ann: /creature add name:Knight at:B5
gm: /creature add name:Horse at:C5 size:large side:party speed:50 reach:5
bo: /creature add name:Mage at:E9
gm: /creature add name:Orc at:L5"""


@pytest.fixture(params=["niche", "pathfinder"])
async def field(table, request):
    await table.play(f"gm: /encounter start size:20x10 rules:{request.param}\n{STABLE}")
    return table


@pytest.fixture
async def mounted(field):
    await field.play("ann: /act action:mount\ngm: /turn next")
    return field


async def test_mounting_is_a_move_action_that_can_be_taken_back(field):
    assert "a standard action left" in (await field.play("ann: /act action:mount")).public.text
    assert await at(field, "Knight") == "C5"
    await field.play("ann: /undo")
    assert await at(field, "Knight") == "B5"
    assert not (await creature(field, "Knight")).riding


async def test_a_quick_mount_is_free_and_names_its_check(field):
    text = (await field.play("ann: /act action:quick mount")).public.text
    assert "DC 20" in text
    assert "a move and a standard action left" in text


async def test_a_mount_must_be_larger_willing_and_beside_its_rider(field):
    assert "larger" in await refused(field, "ann: /act action:mount target:Mage")
    assert "Horse" in await refused(field, "bo: /act action:mount target:Horse")
    assert not (await creature(field, "Mage")).riding


async def test_the_mount_spends_the_feet_and_the_rider_keeps_its_actions(mounted):
    text = (await mounted.play("ann: /move to:H5")).public.text
    assert "**25 ft** of 50" in text
    assert "only one melee attack" in text
    assert [await at(mounted, name) for name in ("Knight", "Horse")] == ["H5", "H5"]
    assert (await creature(mounted, "Knight")).turn.used == 0
    await mounted.play("restart\nann: [Take back]")
    assert [await at(mounted, name) for name in ("Knight", "Horse")] == ["C5", "C5"]


async def test_a_mounted_charge_ends_where_the_lance_first_threatens(mounted):
    await mounted.play("ann: /creature edit key:reach_weapon value:yes")
    await mounted.play("ann: /move to:Orc action:charge")
    assert await at(mounted, "Knight") == "I5"
    assert "+1 on melee attacks against Orc" in (
        (await mounted.play("ann: /status who:Knight")).private.text
    )


async def test_riding_away_provokes_once_and_a_cut_keeps_the_pair_together(mounted):
    await mounted.play("gm: /creature place who:Orc at:E5\nann: /move to:C2")
    assert (await mounted.play("ann: [Confirm]")).public.text.count("provokes **Orc**") == 1
    await mounted.play("gm: [Stopped here]")
    assert await at(mounted, "Knight") == await at(mounted, "Horse") != "C2"


async def test_a_fallen_mount_puts_its_rider_beside_it(mounted):
    text = (await mounted.play("gm: /creature condition who:Horse condition:dead")).public.text
    assert "Ride DC 15" in text
    knight, horse = await creature(mounted, "Knight"), await creature(mounted, "Horse")
    assert not knight.riding
    assert knight.footprint.w == 1
    assert max(knight.footprint.gaps(horse.footprint)) <= 1


async def test_a_rider_gets_off_onto_a_square_beside_its_mount(mounted):
    assert "G5" in await refused(mounted, "ann: /act action:dismount target:G5")
    await mounted.play("ann: /act action:dismount target:E6")
    assert await at(mounted, "Knight") == "E6"


async def test_a_teleport_passes_walls_and_provokes_only_as_a_spell(field):
    await field.play("gm: /terrain edge kind:wall where:R2 around")
    await field.play("gm: /creature place who:Orc at:F9")
    assert "Orc" in (await field.play("bo: /move to:R2 action:teleport")).private.text
    text = (await field.play("bo: [Defensively]")).public.text
    assert "provokes **Orc**" not in text
    assert "DC 15" in text
    assert await at(field, "Mage") == "R2"
    await field.play("bo: /undo")
    assert await at(field, "Mage") == "E9"


async def test_a_teleport_needs_a_free_square_that_has_been_seen(field):
    await field.play("gm: /terrain fog squares:R1:T3")
    assert "free square" in await refused(field, "bo: /move to:L5 action:teleport")
    assert "S2" in await refused(field, "bo: /move to:S2 action:teleport")


async def test_a_teleport_onto_a_hidden_creature_falls_short_and_does_not_name_it(field):
    await field.play("gm: /creature add name:Lurker at:K9 hidden:true")
    post = (await field.play("bo: /move to:K9 action:teleport\nbo: [Confirm]")).public
    assert "Lurker" not in post.text
    assert await at(field, "Mage") == "J9"


BESIDE_THE_ORC = "gm: /creature place who:Mage at:K5"


async def test_a_push_goes_straight_until_something_is_in_the_way(field):
    await field.play(BESIDE_THE_ORC)
    await field.play("gm: /terrain paint kind:solid squares:O5")
    assert "provokes" not in (await field.play("bo: /push who:Orc feet:30 toward:e")).public.text
    assert await at(field, "Orc") == "N5"
    assert (await creature(field, "Orc")).turn.feet == 0
    assert "N5" in await refused(field, "bo: /push who:Orc feet:5 toward:e")
    await field.play("bo: /undo")
    assert await at(field, "Orc") == "L5"


async def test_a_players_push_waits_at_the_edge_of_a_pit_for_the_gm(field):
    await field.play(BESIDE_THE_ORC)
    await field.play("gm: /terrain paint kind:pit squares:N5")
    assert (await field.play("bo: /push who:Orc feet:20 toward:e")).pings == ["gm"]
    assert await at(field, "Orc") == "M5"
    assert "GM" in await refused(field, "bo: [Push it in]")
    await field.play("gm: [Push it in]")
    assert await at(field, "Orc") == "N5"


async def test_a_hidden_creature_cannot_be_found_by_pushing_it(field):
    nobody = await refused(field, "bo: /push who:Lurker feet:5")
    await field.play("gm: /creature add name:Lurker at:F9 hidden:true")
    assert await refused(field, "bo: /push who:Lurker feet:5") == nobody


async def test_a_trip_that_is_withdrawn_puts_the_rider_back_in_the_saddle(mounted):
    await mounted.play("gm: /creature place who:Orc at:E5\nann: /move to:C2\nann: [Confirm]")
    assert "off its mount" in (await mounted.play("gm: [Tripped]")).public.text
    await mounted.play("gm: [No attack]")
    assert (await creature(mounted, "Knight")).riding
    assert [await at(mounted, name) for name in ("Knight", "Horse")] == ["C2", "C2"]


async def test_the_gm_alone_hears_of_a_push_onto_a_trap(field):
    await field.play(BESIDE_THE_ORC)
    await field.play("gm: /area add squares:M5 effect:trap name:Darts\ngm: [Place]")
    replies = await field.play("bo: /push who:Orc feet:5 toward:e")
    assert "Darts" not in replies.seen_by("bo").text
    assert "Darts" in replies.direct.text


async def test_a_rider_whose_flying_mount_dies_may_fall_and_so_may_the_mount(mounted):
    await mounted.play("gm: /creature edit who:Horse key:fly value:80")
    await mounted.play("gm: /creature place who:Horse at:H5 height:20")
    text = (await mounted.play("gm: /creature condition who:Horse condition:dead")).public.text
    assert "Knight may fall 20 ft" in text
    assert "Horse may fall 20 ft" in text


async def test_whoever_is_carried_into_an_area_must_save(mounted):
    await mounted.play(BESIDE_THE_ORC)
    await mounted.play("gm: /area add spell:stinking cloud at:Q5\ngm: [Place]")
    await mounted.play("bo: /push who:Orc feet:10 toward:e")
    assert "For **Orc**" in (await mounted.play("gm: [Push it in]")).public.text
    await mounted.play("gm: [Stop at the edge]")
    assert not [each for each in (await mounted.encounter()).records if each.open_prompts]


async def test_a_late_trip_says_that_it_throws_a_rider_who_had_got_off(mounted):
    await mounted.play("gm: /creature place who:Orc at:E5\nann: /move to:C2\nann: [Confirm]")
    await mounted.play("ann: /act action:dismount")
    assert "Ride DC 15" in (await mounted.play("gm: [Tripped]\ngm: [Put it back there]")).text


async def test_a_late_ruling_on_a_push_is_about_the_creature_that_was_pushed(field):
    await field.play(BESIDE_THE_ORC)
    await field.play("gm: /terrain paint kind:pit squares:N5\nbo: /push who:Orc feet:20 toward:e")
    await field.play("gm: /move who:Orc to:M8 action:move")
    assert "N5, but Orc has moved since" in (await field.play("gm: [Push it in]")).public.text
    await field.play("gm: [Put it back there]")
    assert await at(field, "Orc") == "N5"


async def test_a_push_pings_the_creatures_player_and_says_why_it_stops(field):
    await field.play("gm: /creature place who:Mage at:B6")
    post = (await field.play("bo: /push who:Knight feet:20 toward:w")).public
    assert (post.pings, "no room" in post.text) == (["ann"], True)


async def test_a_hidden_rider_cannot_make_a_mount_vanish(field):
    await field.play("gm: /creature hide who:Knight")
    assert "both" in await refused(field, "gm: /act who:Knight action:mount")


async def test_a_teleport_into_the_air_is_a_fall(field):
    post = (await field.play("bo: /move to:K9 action:teleport height:30\nbo: [Confirm]")).public
    assert "Falls" in post.buttons


async def test_a_rider_lands_at_the_foot_of_the_cliff_with_its_mount(mounted):
    await mounted.play("gm: /terrain floor squares:E1:F10 feet:-30")
    await mounted.play("gm: /push who:Horse feet:10 toward:e")
    assert (await creature(mounted, "Knight")).floor == -30


@pytest.fixture
async def cavalier(mounted):
    await mounted.play("ann: /creature edit who:Knight key:feats value:+Ride-By Attack")
    await mounted.play("gm: /creature place who:Horse at:C3\ngm: /creature place who:Orc at:L5")
    return mounted


RIDE_BY = "ann: /move to:Orc P3 action:ride-by attack"


async def test_a_ride_by_attack_is_its_riders_standard_action(cavalier):
    assert "Attacks **Orc**" in (await cavalier.play(RIDE_BY)).public.text
    assert "standard action" in await refused(cavalier, "ann: /act action:shoot")
    await cavalier.play("ann: /undo")
    assert (await cavalier.play("ann: /act action:shoot")).public
    assert "Knight has spent its standard action" in await refused(cavalier, RIDE_BY)


async def test_a_rider_that_is_stopped_before_its_attack_keeps_that_action(cavalier):
    await cavalier.play(f"gm: /creature add name:Imp at:G2\n{RIDE_BY}\nann: [Confirm]")
    assert (await creature(cavalier, "Knight")).turn.standard
    await cavalier.play("gm: [Stopped here]")
    assert not (await creature(cavalier, "Knight")).turn.standard
    await cavalier.play("gm: [No attack]")
    assert (await creature(cavalier, "Knight")).turn.standard


@pytest.mark.parametrize(
    ("answers", "floors"),
    [(["Saved"], (0, 0)), (["Failed", "Saved"], (0, -10)), (["Failed", "Failed"], (-10, -10))],
)
async def test_a_rider_saves_against_a_pit_only_if_its_mount_falls_in(table, answers, floors):
    await table.play("""gm: /encounter start size:20x12 rules:pathfinder
        gm: /creature add name:Knight at:B3 owner:ann hp:40
        gm: /creature add name:Horse at:B4 owner:ann size:large hp:20
        gm: /creature add name:Shaman at:H8
        ann: /act who:Knight action:mount
        gm: /cast who:Shaman spell:create pit at:B4 dc:15
        gm: [Place]""")
    for answer in answers:
        await table.play(f"ann: [{answer}]")
    knight, horse, _ = (await table.encounter()).creatures
    assert (knight.floor, horse.floor) == floors
    assert str(horse.at) == ("B4" if horse.floor else "D4")
    assert (knight.hp < 40, bool(knight.riding)) == (bool(knight.floor), not horse.floor)

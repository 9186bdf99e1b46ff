"""A party that has split up: who walks with whom, and who is in a fight."""

from tests.cogs.scenes import at, creature, refused

ROAD = """gm: /encounter start size:60x5 rules:pathfinder
gm: /creature add name:Rogue at:E2 owner:ann
gm: /creature add name:Fighter at:D2 owner:bo
gm: /creature add name:Mule at:C2 side:party
gm: /turn order kind:explore
ann: /turn march order:Rogue, Fighter, Mule
"""
WALLED = f"""{ROAD}gm: /terrain edge kind:wall where:AA1:AA4 east
gm: /creature place who:Rogue at:AX1
gm: /creature add name:Orc at:AZ1
gm: /creature add name:Imp at:BH1
gm: /turn fight counts:Rogue 20, Orc 10
"""


async def test_the_party_walks_without_its_distant_scout(table):
    await table.play(f"{ROAD}ann: /move to:R2\nbo: /move who:party to:H4")
    assert [await at(table, name) for name in ("Rogue", "Fighter")] == ["R2", "H4"]
    assert await at(table, "Mule") != "C2"


async def test_a_scout_does_not_call_away_a_member_that_is_with_the_others(table):
    await table.play(f"{ROAD}ann: /move to:R2\nann: /move who:party to:T2")
    assert [await at(table, name) for name in ("Rogue", "Fighter", "Mule")] == ["T2", "D2", "C2"]


async def test_a_member_with_no_player_comes_when_called(table):
    await table.play(f"{ROAD}ann: /move to:R2\nbo: /move to:Q2\nbo: /move who:party to:V2")
    assert await at(table, "Mule") == "T2"


async def test_any_player_takes_such_a_member_across_a_hazard_but_only_while_exploring(table):
    await table.play(f"{ROAD}gm: /area add squares:G1:G5 effect:hazard name:Coals\ngm: [Place]")
    await table.play("bo: /move who:Mule to:I2\nbo: [Confirm]")
    assert await at(table, "Mule") == "I2"
    assert "not yours" in await refused(table, "bo: /creature remove who:Mule")
    await table.play("gm: /turn order kind:free")
    assert "not yours" in await refused(table, "bo: /move who:Mule to:J2")


async def test_a_big_follower_comes_as_near_as_it_fits(table):
    await table.play(f"{ROAD}gm: /creature add name:Bear at:A4 size:large owner:ann")
    await table.play("ann: /move who:party to:BH5")
    assert (await creature(table, "Bear")).at.x > 50


async def test_a_long_detour_is_shown_first(table):
    await table.play(f"{ROAD}gm: /terrain edge kind:wall where:A2:S2 south")
    for line in ("ann: /move who:party to:E4", "ann: /move to:E4"):
        assert not (await table.play(line)).public
    await table.play("ann: [Confirm]")
    assert await at(table, "Rogue") == "E4"


async def test_so_is_one_towards_ground_that_is_unexplored(table):
    await table.play(f"{ROAD}gm: /terrain edge kind:wall where:A2:S2 south")
    await table.play("gm: /encounter sight on:true")
    assert "long way round" in (await table.play("ann: /move who:party to:E4")).text
    assert await at(table, "Rogue") == "E2"


async def test_a_fight_leaves_out_those_who_are_far_off_and_out_of_its_sight(table):
    await table.play(WALLED)
    counts = {each.name: each.initiative for each in (await table.encounter()).creatures}
    assert [name for name, count in counts.items() if count is None] == ["Fighter", "Mule"]


async def test_they_move_once_a_round_unwaited_for_and_join_as_they_arrive(table):
    await table.play(f"{WALLED}bo: /move to:P2 action:double")
    assert await refused(table, "bo: /move to:Q2")
    await table.play("gm: /turn next\n" * 3)
    assert (await table.encounter()).round == 2
    await table.play("bo: /move to:Z2 action:double\n" + "gm: /turn next\n" * 3)
    assert "joins the fight" in (await table.play("bo: /move to:AF5 action:double")).text
    assert await refused(table, "bo: /move to:AQ5")
    fighter = await creature(table, "Fighter")
    assert (fighter.turn.round, fighter.initiative is None) == (3, False)


async def test_a_follower_who_makes_room_is_not_put_down_beyond_a_trap(table):
    await table.play(
        """gm: /encounter start size:12x2 rules:pathfinder
        gm: /creature add name:Rogue at:H1 owner:bob
        gm: /creature add name:Wizard at:E1 owner:cat hp:16
        gm: /creature add name:Horse at:B1 size:large owner:cat
        gm: /area add squares:G1:G2 effect:trap name:Scythe save:Reflex dc:18 damage:2d6
        gm: [Place]
        gm: /area reveal name:Scythe
        gm: /turn order kind:explore
        bob: /turn march order:Rogue, Horse, Wizard
        bob: /move who:party to:I1"""
    )
    assert (await at(table, "Wizard"))[0] < "G"


async def test_one_who_is_near_only_through_rock_is_not_with_the_party(table):
    walk = await table.play(
        """gm: /encounter start size:12x10 rules:pathfinder
        gm: /terrain paint kind:solid squares:C3:L5
        gm: /creature add name:Vex at:J2 owner:ann
        gm: /creature add name:Mira at:J6 owner:cat
        gm: /turn order kind:explore
        ann: /move who:party to:L2"""
    )
    assert "Staying behind: Mira" in walk.text
    assert [await at(table, name) for name in ("Vex", "Mira")] == ["L2", "J6"]


async def test_a_big_leader_is_walked_onto_the_square_before_a_door(table):
    await table.play(
        """gm: /encounter start size:12x2 rules:pathfinder
        gm: /terrain edge kind:door where:H1:H2 east
        gm: /creature add name:Horse at:C1 size:large owner:ann
        gm: /creature add name:Rogue at:A1 owner:bob
        gm: /encounter sight on:true
        gm: /turn order kind:explore
        ann: /move who:party to:H1"""
    )
    assert await at(table, "Horse") == "G1"

"""Attacks that are paid for in action points, through the cogs."""

from tests.cogs.scenes import creature, refused

RING = """
deny attach files
gm: /encounter start size:16x10 rules:niche points
gm: /creature add name:Mira at:F5 owner:ann hp:30 ac:15 weapons:sword +5 (3)
gm: /creature add name:Troll at:G5 hp:40 ac:15 weapons:bite +20 (5), claw +20 (1)
gm: /turn fight counts:Mira 20, Troll 10
"""


async def test_five_points_buy_three_attacks_each_at_5_less(table):
    await table.play(RING + "ann: /attack d20:14\nann: /attack d20:14\nann: /attack d20:20, 2")
    assert (await creature(table, "Troll")).hp == 34
    await refused(table, "ann: /attack")


async def test_a_move_of_two_points_leaves_one_attack(table):
    await table.play(
        RING + "gm: /creature place who:Mira at:B5\nann: /move to:F5\nann: /attack d20:14"
    )
    assert (await creature(table, "Troll")).hp == 37
    await refused(table, "ann: /attack")


async def test_weapons_that_go_together_are_taken_in_turn(table):
    await table.play(RING + "ann: /turn done\ngm: /attack full:true d20:15, 15, 15")
    assert (await creature(table, "Mira")).hp == 30 - (5 + 1 + 5)


async def test_the_range_counts_shifts(table):
    await table.play(RING)
    lines = (await table.play("ann: /map show:range")).text.splitlines()
    assert any(line.startswith("More points, safely") and "A" in line for line in lines)
    assert "Provokes nothing" in (await table.play("ann: /preview to:A5")).text


THERE_AND_BACK = "gm: /encounter rules rules:pathfinder\ngm: /encounter rules rules:niche points\n"


async def test_a_rider_keeps_its_own_points_in_a_charge_and_has_the_bonus_once(table):
    await table.play(f"""{RING}gm: /creature place who:Mira at:A5
gm: /creature add name:Horse at:A6 size:large speed:50 side:party
ann: /act action:quick mount
ann: /move to:Troll action:charge""")
    await table.play("ann: [Confirm]")
    assert (await creature(table, "Mira")).turn.used == 3
    assert "charg" not in (await table.play("ann: /attack d20:14")).text


async def test_a_shift_with_the_last_point_promises_no_attack(table):
    await table.play(RING + "ann: /attack\nann: /move to:E5 action:shift")
    assert "there is no attack" in (await table.play("ann: /attack target:Troll")).text


async def test_one_in_total_defense_gives_no_flank(table):
    await table.play(RING + "gm: /creature add name:Tor at:H5 owner:bo ac:15")
    await table.play("gm: /turn fight counts:Tor 30, Mira 20, Troll 10")
    await table.play("bo: /act action:total defense done:true")
    assert "flank" not in (await table.play("ann: /attack")).text


async def test_a_change_of_game_starts_a_turn_afresh_and_no_bigger(table):
    await table.play(RING + "gm: /turn fight surprised:Troll counts:Mira 20, Troll 10")
    await table.play(f"ann: /attack d20:2\n{THERE_AND_BACK}ann: /attack d20:10")
    assert (await creature(table, "Troll")).hp == 37
    await refused(table, "ann: /attack")


async def test_haste_spares_the_second_attack_its_penalty(table):
    await table.play(RING + "gm: /effect add who:Mira name:Haste change:extra attack")
    await table.play("ann: /attack full:true d20:10, 10, 10")
    assert (await creature(table, "Troll")).hp == 34


async def test_casting_defensively_cannot_lose_the_spell(table):
    replies = await table.play(
        RING + "gm: /turn next\n" * 2 + "ann: /cast spell:shield\nann: [Defensively]"
    )
    assert "the casting provokes" in replies.text
    await table.play("ann: [Failed]")
    assert not any(record.foiled for record in (await table.encounter()).records)


async def test_an_archer_has_its_reaction(table):
    await table.play(RING + "ann: /creature edit key:weapons value:longbow +7 (1d8)")
    assert "Reactions: 1 of 1" in (await table.play("ann: /status who:Mira")).text


async def test_each_shot_provokes_even_when_all_are_asked_for(table):
    await table.play(
        RING + "gm: /turn next\n" * 2 + "gm: /creature edit who:Troll key:focus value:18"
    )
    await table.play("ann: /creature edit key:weapons value:longbow +9 (1)")
    await table.play("ann: /attack target:Troll full:true\nann: [Confirm]")
    await table.play("ann: [Attack on]\nann: [Confirm]")
    strikes = [s for record in (await table.encounter()).records for s in record.strikes]
    assert [strike.name for strike in strikes] == ["Troll", "Mira"] * 2


async def test_attacking_on_keeps_what_was_added(table):
    await table.play(RING + "ann: /attack d20:19 hit:+30 damage:+7\nann: [Attack on]")
    assert (await creature(table, "Troll")).hp <= 20


async def test_blows_that_a_late_save_takes_away_are_told(table):
    await table.play(
        RING + "gm: /turn order kind:free\ngm: /cast who:Troll spell:slow target:Mira dc:15"
    )
    await table.play("gm: [Confirm]\nann: /attack target:Troll full:true d20:19, 19, 20")
    text = (await table.play("ann: [Failed]")).public.text
    assert ((await creature(table, "Troll")).hp, "only 1 attack" in text) == (37, True)


async def test_a_shift_after_a_charge_keeps_its_penalty(table):
    await table.play(RING + "gm: /creature place who:Mira at:B5\nann: /move to:Troll action:charge")
    await table.play("ann: [Confirm]\nann: /move to:F6 done:true")
    assert "-2 after its charge" in (await table.play("gm: /attack d20:10")).text


async def test_a_failed_defensive_cast_provokes_and_still_goes_off(table):
    await table.play(
        """
        gm: /encounter start size:12x10 rules:niche points
        gm: /creature add name:Mage at:B7 hp:30 ac:12
        ann: /creature add name:Guard at:C7 hp:30 weapons:axe +5 (1d1)
        gm: /cast who:Mage spell:magic missile target:Guard
        gm: [Defensively]
        """
    )
    assert "provokes **Guard**" in (await table.play("gm: [Failed]")).text
    [cast] = [record for record in (await table.encounter()).records if record.spell]
    assert [attack.name for attack in cast.standing_attacks] == ["Guard"]
    assert (await creature(table, "Guard")).wounds


async def test_cast_is_not_offered_with_too_few_points(table):
    await table.play(
        "gm: /encounter start size:12x10 rules:niche points\nann: /creature add name:Mage at:B7"
    )
    assert "Cast" in (await table.play("ann: /move to:C7 action:shift"))[-1].buttons
    await table.play("ann: /undo")
    assert "Cast" not in (await table.play("ann: /move to:F7"))[-1].buttons


async def test_a_route_of_shifts_alone_that_costs_the_attack_offers_a_plain_move(table):
    replies = await table.play("""gm: /encounter start size:20x10 rules:niche points
        gm: /creature add name:Ogre at:H4 size:large
        ann: /creature add name:Fighter at:G4
        ann: /move to:D4""")
    assert "Plain move" in replies.buttons

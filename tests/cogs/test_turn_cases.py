"""The order of turns, where it crosses delays, readied actions, mounts and the unseen."""

import pytest

from tests.cogs.scenes import at, creature, refused

START = "deny attach files\ngm: /encounter start size:20x10 rules:pathfinder\n"
THREE = f"""{START}
gm: /creature add name:Tor at:B2 owner:bo
gm: /creature add name:Mira at:B8 owner:ann
gm: /creature add name:Ogre at:M5
"""
STABLE = f"""{START}
gm: /creature add name:Knight at:B4 owner:ann
gm: /creature add name:Horse at:C4 size:large speed:50 reach:5 owner:ann
gm: /creature add name:Orc at:L4
"""
MOUNTED = f"{STABLE}ann: /act who:Knight action:quick mount\n"


async def next_turns(table, count):
    """Whose turns the next so many are."""
    names = []
    for _ in range(count):
        await table.play("gm: /turn next")
        encounter = await table.encounter()
        names.append(" ".join(encounter.by_id[who].name for who in encounter.acting))
    return names


async def test_the_turn_that_a_delayer_cuts_into_is_called_again(table):
    await table.play(f"""{THREE}
        gm: /turn order kind:initiative counts:Mira 18, Ogre 14, Tor 9
        ann: /turn delay
        gm: /turn next
        ann: [Act now]
    """)
    post = (await table.play("gm: /turn next")).public
    assert (post.pings, (await table.encounter()).round) == (["bo"], 1)


async def test_a_delayer_keeps_a_place_between_two_neighbouring_counts(table):
    await table.play(f"""{THREE}
        gm: /turn order kind:initiative counts:Mira 18, Ogre 11, Tor 10
        ann: /turn delay
        gm: /turn done
        ann: [Act now]
        ann: /turn done
    """)
    assert await next_turns(table, 3) == ["Ogre", "Mira", "Tor"]


async def test_allies_on_one_count_keep_their_place_when_the_first_leaves_it(table):
    await table.play(f"""{START}
        gm: /creature add name:Mira at:B8 owner:ann
        gm: /creature add name:Ogre at:M5
        gm: /creature add name:Tor at:B2 owner:bo
        gm: /turn order kind:initiative counts:Mira 10, Ogre 10, Tor 10
        gm: /turn next
        gm: /creature remove who:Mira
    """)
    assert await next_turns(table, 2) == ["Tor", "Ogre"]


async def test_one_who_is_ambushed_from_fog_is_flat_footed(table):
    await table.play(f"""{START}
        gm: /creature add name:Mira at:D5 owner:ann
        gm: /creature add name:Tor at:B5 owner:bo
        gm: /terrain fog squares:G1:P10
        gm: /creature add name:Goblin at:H5 count:4 size:small
        gm: /turn order kind:initiative counts:Goblin* 20, Mira 12, Tor 8
        gm: /preview who:Goblin* to:Tor
        gm: [Confirm]
    """)
    moves = [record for record in (await table.encounter()).records if record.steps]
    assert [record.attacks for record in moves] == [()] * 4


async def test_a_delay_in_a_surprise_round_calls_the_next(table):
    await table.play(f"{THREE}gm: /creature add name:Cleric at:B5 owner:cy")
    await table.play("gm: /turn fight surprised:Cleric counts:Mira 20, Tor 10, Ogre 8, Cleric 5")
    post = (await table.play("ann: /turn delay")).public
    assert (post.pings, "Surprise round" in post.text) == (["bo"], True)


@pytest.mark.parametrize("count", [9, 220])
async def test_a_readier_acts_ahead_of_whoever_set_it_off(table, count):
    await table.play(f"""{START}
        gm: /creature add name:Sentry at:B5 owner:ann
        gm: /creature add name:Raider at:H5
        gm: /creature edit who:Raider key:initiative_bonus value:5
        gm: /turn fight counts:Sentry 17, Raider {count}
        {"gm: /turn next" if count > 17 else ""}
        ann: /act action:ready done:true
        gm: /move who:Raider to:C5 action:move
        ann: [Act now]
        ann: /act action:standard done:true
    """)
    assert await next_turns(table, 2) == ["Sentry", "Raider"]


async def test_an_invisible_foe_acts_in_the_block_of_its_side(table):
    await table.play(f"""{THREE}
        gm: /creature add name:Priestess at:K8
        gm: /creature condition who:Priestess condition:invisible
        gm: /turn fight kind:blocks counts:Mira 20, Tor 19, Ogre 10, Priestess 8
        gm: /turn next
        gm: /act who:Priestess action:cast
    """)
    turn = (await creature(table, "Priestess")).turn
    assert (turn.round, turn.standard, (await table.encounter()).round) == (1, True, 1)


async def test_a_second_spell_in_one_turn_is_refused(table):
    await table.play(f"{THREE}ann: /area add spell:burning hands toward:e\nann: [Place]")
    text = await refused(table, "ann: /area add spell:fireball at:N6")
    assert "spent its standard action" in text


async def test_a_mount_whose_count_has_passed_charges_on_its_riders(table):
    await table.play(f"""{STABLE}
        gm: /turn order kind:initiative counts:Horse 18, Knight 12, Orc 3
        ann: /turn done who:Horse
        ann: /act who:Knight action:mount
        ann: /move who:Knight to:Orc action:charge
    """)
    assert await at(table, "Knight") == "J4"


async def test_a_rider_takes_back_the_move_of_a_mount_that_is_the_gms(table):
    await table.play(f"""{THREE}
        gm: /creature add name:Horse at:C8 size:large speed:50 side:party
        ann: /act action:mount
        ann: /move who:Mira to:H8
    """)
    assert "Mira takes back" in (await table.play("ann: /undo")).text
    assert await at(table, "Horse") == "C8"


async def test_a_mount_waits_while_its_rider_delays(table):
    await table.play(f"{MOUNTED}gm: /turn order kind:initiative counts:Knight 15, Orc 5")
    await table.play("ann: /turn delay who:Knight")
    assert "waiting for Orc" in await refused(table, "ann: /move who:Horse to:H4")


async def test_a_rider_rides_with_its_readied_action(table):
    await table.play(f"""{MOUNTED}
        gm: /turn order kind:initiative counts:Knight 15, Orc 5
        ann: /act who:Knight action:ready done:true
        ann: [Act now]
        ann: /move who:Knight to:H4
        ann: [Confirm]
    """)
    assert await at(table, "Horse") == "H4"


async def test_the_mount_of_a_stunned_rider_is_not_said_to_be_out_of_sight(table):
    await table.play(f"""{MOUNTED}
        gm: /creature add name:Elf at:P1
        gm: /turn order kind:initiative counts:Orc 20, Knight 15, Elf 3
        gm: /creature condition who:Knight condition:stunned rounds:1
    """)
    text = (await table.play("gm: /turn next")).text
    assert "loses its turn" in text
    assert "out of sight" not in text


async def test_a_rider_with_no_action_left_cannot_charge(table):
    await table.play(f"{MOUNTED}ann: /act who:Knight action:full round")
    text = await refused(table, "ann: /move who:Knight to:Orc action:charge")
    assert "Knight has spent its standard action" in text.replace("*", "")


async def test_a_rider_shares_the_charge_of_its_mount_until_its_next_turn(table):
    await table.play(f"{MOUNTED}ann: /move who:Knight to:Orc action:charge")
    for name in ("Knight", "Horse"):
        assert "+2 to hit, -2 AC" in (await table.play(f"ann: /status who:{name}")).text
    await table.play("gm: /turn next")
    assert "-2 AC" not in (await table.play("ann: /status who:Knight")).text


async def test_a_quick_mount_needs_a_move_action(table):
    await table.play(f"{STABLE}ann: /act who:Knight action:full round")
    assert "no move action left" in await refused(table, "ann: /act who:Knight action:quick mount")


async def test_one_who_acts_before_a_mob_stays_before_it_though_its_first_is_dead(table):
    await table.play("""
        gm: /encounter start size:12x10 rules:pathfinder
        gm: /creature add name:Rogue at:B2 owner:mer
        gm: /creature add name:Orc at:I5 count:3 hp:5
        gm: /turn order kind:initiative counts:Rogue 20, Orc* 15
        gm: /hp who:Orc 1 change:-10
        mer: /turn delay
        mer: [Act now]
        mer: /turn done""")
    assert "Round 2: it is Rogue's turn" in (await table.play("gm: /turn done")).text

"""Pushes, teleports, Step Up and jumps, where they cross other rules."""

import pytest

from tests.cogs.scenes import at, creature, refused

START = "deny attach files\ngm: /encounter start size:20x8 rules:pathfinder\n"
BRAWL = f"""{START}
gm: /creature add name:Monk at:F5 owner:ann
gm: /creature add name:Thug at:G5
"""


async def test_a_readied_action_cannot_trip_the_untrippable(table):
    replies = await table.play(f"""{START}
        gm: /creature add name:Tor at:C3 owner:bo
        gm: /creature add name:Ooze at:H5
        gm: /creature edit who:Ooze key:untrippable value:true
        bo: /act action:ready
        gm: /move who:Ooze to:D4
        bo: [Act now]
        bo: [Stop at F5]
    """)
    buttons = {label for message in replies for label in message.buttons}
    assert ("Stopped here" in buttons, "Tripped" in buttons) == (True, False)


async def test_only_the_gm_hears_which_trap_a_step_up_sets_off(table):
    await table.play(f"""{BRAWL}
        gm: /creature edit who:Monk key:feats value:Step Up
        gm: /area add squares:G4:G6 effect:trap name:Darts
        gm: [Place]
        gm: /move who:Thug to:H5
    """)
    replies = await table.play("ann: [Step Up]")
    assert "Darts" in replies.text
    assert "Darts" not in replies.public.text


async def test_nobody_teleports_above_the_ceiling(table):
    await table.play(f"{BRAWL}gm: /terrain ceiling feet:10")
    await table.play("gm: /creature edit who:Monk key:fly value:60")
    assert "ceiling" in await refused(table, "ann: /move to:B2 action:teleport height:100")


async def test_a_push_stops_before_an_obstacle(table):
    await table.play(f"{BRAWL}gm: /terrain paint kind:obstacle squares:I5")
    assert "no room" in (await table.play("ann: /push who:Thug feet:15")).public.text
    assert await at(table, "Thug") == "H5"


@pytest.mark.parametrize(
    ("first", "feet", "why"),
    [
        ("", 25, "farther than a maneuver"),
        ("gm: /creature edit who:Monk key:size value:tiny", 5, "more than one size larger"),
        ("gm: /creature add name:Rat at:F4\nann: /push who:Rat feet:5", 5, "a second push"),
        (
            "gm: /creature add name:Rat at:F4\ngm: /terrain paint kind:pit squares:F2\n"
            "ann: /push who:Rat feet:10",
            5,
            "a second push",
        ),
        ("gm: /creature place who:Monk at:B5", 5, "from afar"),
    ],
)
async def test_a_push_that_is_no_maneuver_waits_and_says_why(table, first, feet, why):
    await table.play(BRAWL + first)
    post = (await table.play(f"ann: /push who:Thug feet:{feet}")).public
    assert (why in post.text, await at(table, "Thug")) == (True, "G5")
    assert why in (await table.play("gm: /status")).text
    await table.play("gm: [Allow it]")
    assert (await creature(table, "Thug")).at.x == 6 + feet // 5


async def test_a_push_of_a_maneuvers_length_stands_once_in_each_turn(table):
    await table.play(f"{BRAWL}gm: /creature add name:Rat at:E5\nann: /push who:Thug feet:20")
    await table.play("gm: /turn next\nann: /push who:Rat feet:5")
    assert (await at(table, "Thug"), await at(table, "Rat")) == ("K5", "D5")


async def test_a_dragger_backs_away_with_the_one_it_drags(table):
    await table.play(f"{BRAWL}ann: /push who:Thug feet:10 toward:Monk")
    assert (await at(table, "Monk"), await at(table, "Thug")) == ("D5", "E5")


async def test_a_grappled_rider_is_not_carried_off(table):
    await table.play(f"""{START}
        gm: /creature add name:Rider at:B5 owner:ann
        gm: /creature add name:Mare at:C5 size:large speed:50 owner:ann
        ann: /act who:Rider action:mount
        gm: /creature condition who:Rider condition:grappled
    """)
    assert "grappled" in await refused(table, "ann: /move who:Mare to:K5")


async def test_a_refusal_in_a_web_offers_to_break_free(table):
    await table.play(f"""{START}
        gm: /creature add name:Knight at:C3 owner:ann
        gm: /area add spell:web at:C3
        gm: [Place]
        ann: [Failed]
    """)
    assert "grappled" in await refused(table, "ann: /move to:K3")
    await table.play("ann: [Break free]\nann: [Broke free]")
    knight = await creature(table, "Knight")
    assert (knight.conditions, knight.held_by, knight.turn.standard) == ((), (), True)


NEAR_MISS = f"""{START}
gm: /terrain paint kind:pit squares:F1:G8
gm: /creature add name:Mira at:B3 owner:ann
gm: /creature add name:Horse at:H4 size:large owner:ann
ann: /move who:Mira to:H3 action:jump rolls:8
ann: [Confirm]
"""


async def test_after_a_near_miss_nobody_leaves_the_edge_before_the_answer(table):
    await table.play(NEAR_MISS)
    for way in (
        "/move who:Mira to:H3",
        "/move who:Mira to:K3 action:teleport",
        "/act who:Mira action:mount",
        "/act who:Mira action:quick mount",
    ):
        assert "Holds or Falls" in (await refused(table, f"ann: {way}")).replace("*", "")
    await table.play("gm: /turn next")
    await refused(table, "ann: /move who:Mira to:H3")
    await table.play("ann: [Holds]\nann: /act who:Mira action:mount")
    assert await at(table, "Mira") == "H4"

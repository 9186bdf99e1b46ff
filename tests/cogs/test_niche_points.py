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

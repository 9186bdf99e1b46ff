"""The turns that a late answer gives back, and the rolls that it must leave as they were."""

import re

import pytest

from tests.cogs.scenes import creature, refused
from tests.support.table import open_table

RING = """deny attach files
gm: /encounter start size:14x10 rules:5e 2014
gm: /creature add name:Orc at:E4 hp:30 ac:13 weapons:axe +5 (1d1+4)
bob: /creature add name:Wiz at:D4 hp:{hp} ac:12
cat: /creature add name:Cle at:D5 hp:20 ac:16 weapons:mace +5 (1d1+2)
gm: /turn fight counts:{order}
"""
HASTED = RING.format(hp=20, order="Wiz 20, Orc 15, Cle 10") + (
    "bob: /cast spell:haste target:Cle done:true\ngm: /attack who:Orc target:Wiz d20:15 done:true\n"
)
FRAIL = RING.format(hp=5, order="Orc 20, Wiz 15, Cle 10")
BLOW = "gm: /attack who:Orc target:Wiz d20:8,8 done:true\n"


@pytest.mark.parametrize("second", ["/attack target:Orc", "/act action:cast"])
async def test_what_only_haste_paid_for_is_not_made_up(table, second):
    await table.play(f"{HASTED}cat: /attack target:Orc\ncat: {second}\ncat: /turn done")
    told = (await table.play("bob: [Failed]")).text
    assert "This lapses" in told
    assert "make that turn up" not in told
    await table.play("bob: /turn done\ngm: /turn done")
    assert "🚫" not in (await table.play("cat: /attack target:Orc")).text


async def test_an_attack_is_made_up_though_all_the_movement_is_spent(table):
    await table.play(
        RING.format(hp=20, order="Wiz 20, Cle 15, Orc 10")
        + "gm: /creature place who:Orc at:K5\ngm: /hp who:Orc change:-29\n"
        + "bob: /attack with:sling +0 (1d1) d20:2,2 done:true\ngm: [GM: change]\n"
        + "cat: /move to:J5\ncat: /attack d20:2 done:true\n"
    )
    assert "Cle can make that turn up" in (await table.play("gm: [Hit]")).text


@pytest.mark.parametrize("rounds_down", [0, 1])
async def test_a_turn_that_shield_wins_back_outlasts_a_second_drop(rounds_down):
    async with open_table(seed=3) as table:
        await table.play(f"{FRAIL}{BLOW}cat: /turn done\n{BLOW}")
        told = (await table.play("bob: /cast spell:shield")).text
        assert "Wiz is owed a turn" in told
        assert "Shield was on Wiz" in told
        await table.play("cat: /turn done\ngm: /turn done\n" * rounds_down)
        await table.play("cat: /cast spell:healing word target:Wiz done:true\ngm: /turn done")
        for _ in range(2):
            assert "🚫" not in (await table.play("bob: /act action:dodge done:true")).text
        assert "not Wiz's turn" in (await table.play("bob: /act action:dodge")).text


async def test_a_death_save_comes_before_the_next_call_and_a_blow_counts_its_failures():
    async with open_table(seed=3) as table:
        await table.play(FRAIL + "gm: /creature edit who:Wiz key:hp value:5/30\n")
        told = (await table.play(BLOW)).text
        assert told.index("on a death save") < told.index("it is Cle's turn")
        assert "2 failed death saves" in (await table.play(f"cat: /turn done\n{BLOW}")).text


@pytest.mark.parametrize("seed", range(3))
async def test_a_death_save_keeps_its_die_whatever_comes_to_pass_the_turn(seed):
    """The orc's own death passes it. When that is undone, its Done does."""
    async with open_table(seed=seed) as table:
        await table.play(FRAIL + "gm: /hp who:Wiz change:-5\ngm: /hp who:Orc change:-29")
        await table.play("gm: /move who:Orc to:H4\ngm: [Confirm]")
        first = await table.play("cat: [Roll]\ngm: [GM: change]\ngm: [Critical]")
        saves = (await creature(table, "Wiz")).death_saves
        await table.play("gm: [GM: change]\ngm: [Miss]")
        again = await table.play("gm: /turn done")
        dice = [set(re.findall(r"rolls (\d+) on a death", each.text)) for each in (first, again)]
        assert dice[0] == dice[1] != set()
        assert (await creature(table, "Wiz")).death_saves == saves


async def test_a_blow_that_missed_after_all_gives_back_the_spell_that_it_broke(table):
    await table.play(f"{HASTED}bob: [Failed]\ngm: [GM: change]")
    told = (await table.play("gm: [Miss]")).text
    assert "Wiz has not lost its concentration, so Haste goes on" in told


async def test_a_save_to_concentrate_that_is_no_longer_due_is_only_marked(table):
    await table.play(f"{HASTED}gm: [GM: change]")
    told = await table.play("gm: [Miss]")
    assert "no save to make" not in told.text
    assert "✎ *Wiz no longer needs that save" in told.text


READY = """bob: /act action:ready done:true
gm: /creature place who:Orc at:G4
gm: /hp who:Orc change:-29
gm: /move who:Orc to:E4
"""


@pytest.mark.parametrize("claim", ["", "bob: [Act now]\n"])
@pytest.mark.parametrize(
    "spell",
    [
        "magic missile target:Orc",
        "burning hands toward:e dc:30\nbob: [Place]\ngm: [Failed]",
    ],
)
async def test_one_who_has_been_dropped_since_still_casts_what_it_readied(table, claim, spell):
    await table.play(RING.format(hp=5, order="Wiz 20, Orc 15, Cle 10") + READY + claim + BLOW)
    await table.play(f"bob: /cast spell:{spell}")
    assert ((await creature(table, "Wiz")).hp, (await creature(table, "Orc")).dead) == (5, True)


async def test_it_is_warned_if_that_would_provoke(table):
    ring = RING.format(hp=4, order="Wiz 20, Orc 15, Cle 10").replace("5e 2014", "pathfinder")
    await table.play(f"{ring}{READY}gm: /attack who:Orc target:Wiz d20:15 done:true")
    assert "provokes" in (await table.play("bob: /cast spell:magic missile target:Orc")).text
    await table.play("bob: [Defensively]")
    assert ((await creature(table, "Wiz")).hp, (await creature(table, "Orc")).dead) == (4, True)


async def test_a_reaction_stays_spent_when_a_move_is_resolved_again_rounds_later(table):
    await table.play(
        RING.format(hp=20, order="Cle 20, Orc 15, Wiz 10")
        + "cat: /turn done\ncat: /act action:reaction\nbob: /act action:reaction\n"
        + "gm: /attack who:Orc target:Wiz d20:15\ngm: [GM: change]\ngm: /move who:Orc to:H4\n"
        + "gm: /turn next\n" * 6
    )
    assert "provokes" not in (await table.play("gm: [Miss]")).text
    assert not any(record.attacks for record in (await table.encounter()).records)


EXTRA_ATTACK = "gm: /creature edit who:Cle key:multiattack value:2\n"
ATTACK, CAST = "/attack d20:2", "/act action:cast"


@pytest.mark.parametrize(
    "order", [(ATTACK, CAST), (CAST, ATTACK), (ATTACK,) * 3, (ATTACK, "/act action:dodge")]
)
async def test_haste_and_extra_attack_pay_for_the_same_in_any_order(table, order):
    await table.play(HASTED + EXTRA_ATTACK)
    told = [(await table.play(f"cat: {line}")).text for line in order]
    assert not any("🚫" in text for text in told)
    await refused(table, f"cat: {ATTACK}")
    await refused(table, f"cat: {CAST}")


async def test_two_attacks_leave_haste_too_little_for_a_spell(table):
    await table.play(HASTED + EXTRA_ATTACK)
    assert "a hasted action" in (await table.play("cat: /move to:E5")).text
    await table.play(f"cat: {ATTACK}\ncat: {ATTACK}")
    await refused(table, f"cat: {CAST}")


async def test_a_turn_that_is_made_up_has_its_extra_attack_and_its_haste(table):
    await table.play(
        RING.format(hp=20, order="Wiz 20, Cle 15, Orc 10")
        + f"{EXTRA_ATTACK}gm: /effect add who:Cle name:Haste change:extra action\n"
        + "gm: /creature add name:Rat at:C6 hp:1 ac:13\n"
        + "bob: /attack target:Rat with:sling +0 (1d1) d20:2,2 done:true\ngm: [GM: change]\n"
        + "gm: /creature edit who:Rat key:initiative value:1\n"
        + f"cat: {ATTACK} target:Rat\ncat: /turn done\ngm: [Hit]"
    )
    for _ in range(3):
        assert "🚫" not in (await table.play(f"cat: {ATTACK} target:Orc")).text


async def test_a_long_spell_ends_in_so_much_time(table):
    await table.play(RING.format(hp=20, order="Wiz 20, Orc 15, Cle 10"))
    assert "ends in 1 hour" in (await table.play("bob: /cast spell:web at:K5 dc:13")).text

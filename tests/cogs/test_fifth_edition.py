"""5e's attacks, wounds and reactions, through the cogs."""

import re
from pathlib import Path

import pytest

from bot.rules.actions.intents import EndTurn
from bot.rules.model.prompt import Option
from bot.rules.model.ruleset import RULESETS
from bot.rules.model.traits import Condition
from bot.rules.play import Answer, apply
from tests.cogs.scenes import at, creature, refused
from tests.rules.random_fights import SteadyDice
from tests.support.table import open_table

BOTH = pytest.mark.parametrize("year", [2014, 2024])
FOREIGN = re.compile(
    r"(?i)5-foot step|\bCM[BD]\b|flat-footed|standard action|move action|full-round|full attack"
    r"|attacks? of opportunity|double move|tripped|fortitude|reflex|tumbl|withdraw"
)


def ring(year=2024, more=""):
    """Mira is beside Orc, and first. Each die of damage has one side."""
    return f"""
deny attach files
gm: /encounter start size:16x10 rules:5e {year}
gm: /creature add name:Mira at:F5 owner:ann hp:20 ac:15 weapons:rapier +5 (2d1+3) or sling +5 (1d1)
gm: /creature add name:Tor at:B2 owner:bo hp:30 ac:15 weapons:maul +5 (2d1+3)
gm: /creature add name:Orc at:G5 hp:40 ac:12 weapons:axe +5 (1d1+4)
{more}
gm: /turn fight counts:Mira 20, Orc 15, Tor 10
"""


def edit(who, key, value):
    return f"gm: /creature edit who:{who} key:{key} value:{value}\n"


async def hp(table, name):
    return (await creature(table, name)).hp


async def has(table, name, condition):
    return condition in (await creature(table, name)).conditions


@BOTH
async def test_a_turn_is_move_attack_move_and_only_leaving_reach_provokes(table, year):
    await table.play(ring(year) + "ann: /move to:G4\nann: /attack d20:10\nann: /move to:H5")
    assert (await at(table, "Mira"), await hp(table, "Orc")) == ("H5", 35)
    assert "provokes **Orc**" in (await table.play("ann: /move to:J5")).text
    await refused(table, "ann: /attack")


@pytest.mark.parametrize(
    ("setup", "attack", "left"),
    [
        ("", "d20:20", 33),
        ("", "d20:2, 10 hit:advantage", 35),
        ("", "d20:10, 2 hit:disadvantage", 40),
        ("gm: /creature condition who:Orc condition:prone", "d20:2, 10", 35),
        ("gm: /creature condition who:Orc condition:prone", "d20:2, 10 hit:disadvantage", 40),
        ("gm: /creature condition who:Orc condition:paralyzed", "d20:2, 10", 33),
        ("gm: /creature condition who:Mira condition:poisoned", "d20:10, 2", 40),
        ("", "with:sling d20:10, 2", 40),
        (edit("Orc", "resistant", "fire"), "with:torch +5 (5 fire) d20:10", 38),
        (edit("Orc", "vulnerable", "fire"), "with:torch +5 (5 fire) d20:10", 30),
    ],
)
async def test_what_an_attack_comes_to(table, setup, attack, left):
    await table.play(ring(more=setup) + f"ann: /attack target:Orc {attack}")
    assert await hp(table, "Orc") == left


async def test_flanking_is_a_house_rule(table):
    await table.play(
        ring(more="gm: /creature place who:Tor at:H5" + "\n" + edit("Mira", "multiattack", 2))
    )
    assert "flanking" not in (await table.play("ann: /attack d20:10")).text
    await table.play("gm: /encounter rules switch:flanking value:yes")
    assert "advantage: flanking" in (await table.play("ann: /attack d20:10, 10")).text


async def test_extra_attack_can_be_split_and_sneak_attack_comes_once(table):
    more = edit("Mira", "multiattack", 2) + edit("Mira", "sneak attack", "2d6")
    await table.play(ring(more=more + "gm: /creature place who:Tor at:H5"))
    assert "sneak attack" in (await table.play("ann: /attack d20:10")).text
    before = await hp(table, "Orc")
    await table.play("ann: /move to:G4\nann: /attack d20:10")
    assert await hp(table, "Orc") == before - 5
    await refused(table, "ann: /attack")


async def test_a_monster_makes_its_whole_multiattack(table):
    arms = edit("Orc", "weapons", "bite +5 (3), claw +5 (1)") + edit(
        "Orc", "multiattack", "bite, 2 claws"
    )
    await table.play(ring(more=arms) + "ann: /turn done\ngm: /attack d20:15, 15, 15")
    assert await hp(table, "Mira") == 15


@BOTH
async def test_a_shove_and_a_grapple_need_no_combat_maneuver_figures(table, year):
    more = edit("Mira", "strength", 50) + edit("Mira", "multiattack", 2)
    more += edit("Orc", "strength", 3) + edit("Orc", "dexterity", 3)
    await table.play(
        ring(year, more) + "ann: /attack maneuver:shove prone\nann: /attack maneuver:grapple"
    )
    assert set((await creature(table, "Orc")).conditions) == {Condition.PRONE, Condition.GRAPPLED}
    assert not await has(table, "Mira", Condition.GRAPPLED)
    await table.play("ann: /turn done")
    await refused(table, "gm: /act who:Orc action:stand")


@pytest.mark.parametrize(
    ("blows", "state"),
    [
        ([20], Condition.DYING),
        ([39], Condition.DYING),
        ([40], Condition.DEAD),
        ([20, 1, 1], Condition.DYING),
        ([20, 1, 1, 1], Condition.DEAD),
    ],
)
async def test_hit_points_stop_at_0_and_further_damage_fails_death_saves(table, blows, state):
    await table.play(ring() + "\n".join(f"gm: /hp who:Mira change:-{n}" for n in blows))
    assert (await hp(table, "Mira"), await has(table, "Mira", state)) == (0, True)


async def test_a_death_save_is_rolled_each_turn_and_healing_clears_them(table):
    await table.play(ring() + "gm: /hp who:Tor change:-35\nann: /turn done")
    assert "death save" in (await table.play("gm: /turn done who:Orc")).text
    await table.play("gm: /hp who:Tor change:+3")
    tor = await creature(table, "Tor")
    assert (tor.hp, tor.death_saves, tor.conditions) == (3, (0, 0), (Condition.PRONE,))


@pytest.mark.parametrize(("year", "left"), [(2014, 0), (2024, 1)])
async def test_a_monster_can_be_knocked_out(table, year, left):
    await table.play(ring(year) + "gm: /hp who:Orc change:-50 nonlethal")
    assert (await hp(table, "Orc"), await has(table, "Orc", Condition.UNCONSCIOUS)) == (left, True)
    await table.play("gm: /hp who:Orc change:+1")
    assert not await has(table, "Orc", Condition.UNCONSCIOUS)


@pytest.mark.parametrize(("orc_moves", "mira"), [(True, 20), (False, 15)])
async def test_a_readied_attack_follows_what_set_it_off(table, orc_moves, mira):
    more = edit("Orc", "hp", 1) + "gm: /creature place who:Orc at:I5" * orc_moves
    await table.play(ring(more=more) + "ann: /act action:ready\nann: [Done]")
    await table.play("gm: /move who:Orc to:G5\n" * orc_moves + "gm: /attack d20:15 done:true")
    await table.play("ann: [Act now]\nann: /attack target:Orc d20:15")
    assert (await hp(table, "Mira"), await has(table, "Orc", Condition.DEAD)) == (mira, True)
    assert (await creature(table, "Mira")).initiative == 20


async def test_dodging_lasts_until_the_next_turn(table):
    await table.play(ring() + "ann: /act action:dodge done:true\ngm: /attack d20:15, 2")
    assert await hp(table, "Mira") == 20


async def test_a_flier_that_is_knocked_prone_falls(table):
    await table.play(ring(more=edit("Orc", "fly", 30) + edit("Orc", "height", 20)))
    await table.play("gm: /creature condition who:Orc condition:prone")
    orc = await creature(table, "Orc")
    assert (orc.height, orc.hp < 40) == (0, True)


async def test_initiative_is_by_dexterity(table):
    await table.play(ring(more=edit("Tor", "dexterity", 50)) + "gm: /turn fight")
    assert (await creature(table, "Tor")).initiative > 20


@pytest.mark.parametrize(
    ("dice", "pick"),
    [("2d20kh1", max), ("2D20kl1", min), ("d20 with advantage", max), ("1d20 dis", min)],
)
async def test_a_roll_with_two_dice_keeps_the_right_one(table, dice, pick):
    text = (await table.play(f"ann: /roll dice:{dice}")).text
    kept, other = map(int, re.search(r"\((\d+); the other die was (\d+)", text).groups())
    assert kept == pick(kept, other)


async def test_another_games_action_or_figure_is_refused_in_this_ones_words(table):
    await table.play(ring())
    assert "disengage" in await refused(table, "ann: /move to:E5 action:step")
    assert "no cmd in 5e" in await refused(table, edit("Orc", "cmd", 15))


async def test_a_change_of_game_keeps_every_creature_and_names_the_idle_figures(table):
    await table.play(ring(more=edit("Orc", "multiattack", 2)) + "ann: /move to:G4")
    assert "multiattack" in (await table.play("gm: /encounter rules rules:pathfinder")).text.lower()
    await table.play("gm: /encounter rules rules:5e 2024")
    assert (await creature(table, "Orc")).multiattack
    assert await at(table, "Mira") == "G4"


@BOTH
async def test_a_table_reads_no_word_of_another_game(table, year):
    lines = [
        *("ann: /status who:Mira", "gm: /status who:Orc", "ann: /help", "ann: /map show:range"),
        *("ann: /map show:threats", "ann: /move to:B5", "ann: [Confirm]", "ann: /move to:P10"),
        *("ann: /attack with:sling", "ann: /turn done", "gm: /attack", "ann: /log"),
        *("ann: /recap", "ann: /encounter rules", "ann: /rule"),
    ]
    await table.play(ring(year))
    for line in lines:
        assert not FOREIGN.findall(str(await table.play(line))), line
    for line in ("/move action:", "/act action:", "/attack maneuver:", "/creature edit key:"):
        assert not FOREIGN.findall(str(await table.suggest(f"gm: {line}"))), line


async def test_a_jump_that_would_hurt_is_previewed(table):
    await table.play(ring(more="gm: /terrain floor squares:B5 feet:-20") + "ann: /turn done")
    await table.play("gm: /turn done who:Orc\nbo: /move to:B5 action:jump")
    assert await at(table, "Tor") == "B2"
    await table.play("bo: [Confirm]")
    assert await hp(table, "Tor") < 30


async def test_a_late_shield_goes_back_to_the_first_hit(table):
    await table.play(ring(more="gm: /creature add name:Gob at:F6 ac:9 weapons:axe +5 (9)"))
    await table.play("gm: /turn fight counts:Mira 20, Orc 15, Gob 12, Tor 10")
    await table.play("gm: /hp who:Mira change:-16\nann: /turn done")
    await table.play("gm: /attack who:Orc target:Mira d20:11 done:true")
    await table.play("gm: /attack who:Gob target:Mira d20:11, 11\nann: /cast spell:shield")
    assert (await hp(table, "Mira"), await has(table, "Mira", Condition.DYING)) == (4, False)


async def test_a_late_save_that_drops_somebody_undoes_a_rest(table):
    await table.play(
        ring(more="gm: /hp who:Mira change:-19")
        + "ann: /turn done\ngm: /cast who:Orc spell:burning hands toward:Mira dc:13"
    )
    await table.play("gm: [Place]\ngm: /party rest\nann: /status\nann: [Answer saves]")
    assert "rest lapses" in (await table.play("ann: [Failed]")).text
    assert (await hp(table, "Mira"), await has(table, "Mira", Condition.DYING)) == (0, True)


def test_the_manual_lists_each_spell():
    page = " ".join((Path(__file__).parents[2] / "docs" / "5e.md").read_text("utf-8").split())
    magic = RULESETS["5e 2024"].game.magic
    assert all(", ".join(sorted(names)) in page for names in (magic.spells, magic.charms))


async def test_a_reach_that_was_set_by_hand_is_saved_and_taken_along(table):
    await table.play(ring(more="gm: /creature add name:Giant at:K2 size:large reach:10 side:party"))
    await table.play("gm: /encounter save name:Kept\ngm: /creature save who:Giant")
    await table.play("gm: /encounter next size:12x12\ngm: /creature add saved:Giant at:A1")
    assert {c.reach for c in (await table.encounter()).creatures if c.across > 1} == {10}
    await table.play("channel other\ngm: /encounter start saved:Kept")
    assert (await creature(table, "Giant")).reach == 10


async def test_an_opportunity_attack_on_a_mount_can_be_turned_on_its_rider(table):
    await table.play(f"""{ring(more=edit("Orc", "weapons", "axe +90 (5)"))}
gm: /creature add name:Horse at:D5 size:large side:party hp:30 ac:10
ann: /act action:mount
gm: /creature place who:Horse at:E5
ann: /move to:A5
ann: [Confirm]""")
    assert (await hp(table, "Mira"), await hp(table, "Horse")) == (20, 25)
    await table.play("gm: [Roll at rider]")
    assert (await hp(table, "Mira"), await hp(table, "Horse")) == (15, 30)
    assert await at(table, "Mira") == "A5"


@pytest.mark.parametrize("seed", range(6))
async def test_a_late_roll_is_made_once_and_its_victim_falls_where_another_now_stands(seed):
    async with open_table(seed=seed) as table:
        await table.play(ring(more=edit("Orc", "hp", 1)) + "ann: /turn done")
        await table.play(
            "gm: /move to:K5 done:true\ngm: [Confirm]\nbo: /turn done\nann: /move to:G5"
        )
        text = (await table.play("ann: /status\nann: [Answer attacks]\nann: [Roll]")).text
        assert "chooses" not in text
        assert await at(table, "Orc") == ("G5" if "hits" in text else "K5")


async def test_a_roll_that_cuts_a_later_move_is_not_made_again(table):
    faces = iter([15, 1, 1, 1, 1, 1])
    await table.play(ring(more=edit("Orc", "hp", 1)) + "ann: /turn done")
    await table.play("gm: /move to:I5\ngm: [Confirm]\ngm: /move to:K5")
    fight, dice = await table.encounter(), SteadyDice(1, "late")
    dice.roll = lambda sides: min(next(faces), sides)
    [prompt] = (prompt for record in fight.records for prompt in record.open_prompts)
    after = apply(fight, Answer(prompt=prompt.id, option=Option.ROLL), dice).encounter
    assert any(creature.dead for creature in after.creatures)


async def test_the_end_of_a_fight_brings_no_death_save(table):
    await table.play(ring() + "gm: /hp who:Tor change:-30\ngm: /hp who:Orc change:-40")
    assert "death save" not in (await table.play("gm: [GM: explore]")).text


@pytest.mark.parametrize("seed", range(3))
async def test_a_late_kill_keeps_the_rolls_of_the_turn_that_came_next(seed):
    arms = edit("Orc", "hp", 1) + edit("Mira", "weapons", "axe +90 (5)")
    async with open_table(seed=seed) as table:
        await table.play(ring(more=arms) + "gm: /hp who:Tor change:-30\nann: /turn done")
        await table.play("gm: /move to:K5\ngm: [Confirm]")
        assert "death save" in (await table.play("gm: /turn done")).text
        saves = (await creature(table, "Tor")).death_saves
        text = (await table.play("ann: [Roll]")).text
        assert await has(table, "Orc", Condition.DEAD)
        assert ("death save" in text, (await creature(table, "Tor")).death_saves) == (False, saves)


async def test_shield_is_still_in_time_two_rounds_later(table):
    await table.play(ring(more="gm: /hp who:Mira change:-16") + "ann: /turn done")
    await table.play("gm: /attack d20:11 done:true\nbo: /turn done\ngm: /turn done\nbo: /turn done")
    assert (await table.encounter()).round == 3
    await table.play("ann: /cast spell:shield")
    assert await hp(table, "Mira") == 4


async def test_one_who_lies_out_of_reach_is_offered_to_stand(table):
    await table.play(ring(more="gm: /creature place who:Mira at:E5"))
    await table.play("ann: /act action:prone\nann: /attack target:Orc\nann: [Stand up]")
    assert "Confirm" in (await table.play("ann: /attack target:Orc")).buttons


async def test_a_multiattack_at_range_is_the_choice_that_has_most_of_that_weapon(table):
    arms = edit("Orc", "weapons", "scimitar +90 (5), javelin +90 ranged (2)")
    arms += edit("Orc", "multiattack", "2 scimitar, 1 javelin or 2 javelin")
    await table.play(ring(more=f"{arms}gm: /creature place who:Orc at:J5") + "ann: /turn done")
    await table.play("gm: /attack target:Mira with:javelin full:true d20:10, 10")
    assert await hp(table, "Mira") == 16


async def test_a_shield_lapses_with_the_attack_that_it_answered(table):
    more = edit("Orc", "hp", 1) + edit("Mira", "weapons", "axe +90 (5)")
    await table.play(ring(more=more + "gm: /creature place who:Tor at:K5") + "ann: /turn done")
    await table.play("gm: /move to:J5\ngm: [Confirm]\ngm: /attack target:Tor d20:11 done:true")
    await table.play("bo: /cast spell:shield\nann: /status\nann: [Answer attacks]")
    assert (
        "lapses, and what it cost is back: Tor casts Shield"
        in (await table.play("ann: [Roll]")).text
    )
    assert not (await creature(table, "Tor")).enchantments


async def test_a_player_is_pinged_for_a_death(table):
    await table.play(ring() + "ann: /turn done\ngm: /hp who:Mira change:-20")
    replies = await table.play("gm: /attack target:Mira d20:15, 15 damage:+30")
    assert any("ann" in message.pings for message in replies.public)


async def test_a_spent_readied_action_says_how_to_go_on(table):
    await table.play(ring() + "ann: /act action:ready done:true\ngm: /move to:G4\nann: [Act now]")
    assert "/turn done" in await refused(table, "ann: /act action:bonus action")


async def test_a_20_on_a_death_save_stops_the_order_for_that_turn(table):
    await table.play(ring() + "gm: /hp who:Tor change:-30\nann: /turn done")
    fight = await table.encounter()
    after = apply(fight, EndTurn(who=fight.acting), SteadyDice(20, "done")).encounter
    [tor] = (after.by_id[who] for who in after.acting)
    assert (tor.name, tor.hp, tor.conditions) == ("Tor", 1, (Condition.PRONE,))
    assert (after.round, tor.death_saves, tor.turn.extended) == (1, (0, 0), False)


@pytest.mark.parametrize("second", ["/attack d20:10", "/act action:cast"])
async def test_haste_pays_for_an_attack_and_leaves_the_action(table, second):
    await table.play(ring(more="gm: /effect add who:Mira name:Haste change:extra action"))
    await table.play("ann: /attack d20:10")
    assert "🚫" not in (await table.play(f"ann: {second}")).text
    await refused(table, "ann: /attack")


async def test_shield_answers_an_opportunity_attack_after_the_turn_has_been_ended():
    async with open_table(seed=2) as table:
        await table.play(ring(more=edit("Orc", "weapons", "axe +30 (5)")))
        await table.play(
            "ann: /move to:B5\nann: [Confirm]\nann: /turn done\nann: /cast spell:shield"
        )
        [strike] = (s for record in (await table.encounter()).records for s in record.strikes)
        assert strike.ac == 15 + 5

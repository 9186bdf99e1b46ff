import pytest

from tests.cogs.scenes import DUEL, at, creature, refused

THREE = f"{DUEL}ann: /creature add name:Mage at:A9\n"
INITIATIVE = f"{THREE}gm: /turn order counts:Rogue 20, Mage 15, Orc 10\n"


async def acting(table):
    encounter = await table.encounter()
    return encounter.round, [encounter.by_id[each].name for each in encounter.acting]


async def test_in_free_order_the_gm_is_pinged_when_all_players_are_done(table):
    await table.play(THREE)
    first = await table.play("player: /turn done")
    assert "Still to act: Orc and Mage" in first.text
    assert not first.pings
    assert "Yet to act: Orc and Mage" in (await table.play("gm: /status")).text
    assert "has ended its turn" in await refused(table, "player: /move to:B8")
    assert (await table.play("ann: /turn done")).pings == ["gm"]
    assert "Only a GM" in await refused(table, "ann: [Next round]")
    assert (await table.play("gm: [Next round]")).pings == ["player", "ann"]
    assert "turn that is over" in await refused(table, "gm: again")


async def test_in_initiative_done_pings_whoever_is_next(table):
    await table.play(INITIATIVE)
    assert "not Mage's turn" in await refused(table, "ann: /move to:A7")
    await refused(table, "ann: /turn done")
    passed = await table.play("player: /turn done")
    assert (passed.pings, passed.buttons) == (["ann"], ["Move", "Range", "Done"])
    assert (await table.play("ann: [Done]")).pings == ["gm"]
    await table.play("gm: [Done]")
    await refused(table, "gm: again")
    assert await acting(table) == (2, ["Rogue"])


async def test_a_preview_made_before_ones_turn_is_confirmed_when_it_comes(table):
    await table.play(f"{INITIATIVE}ann: /preview to:C9")
    await refused(table, "ann: [Confirm]")
    assert "moves A9 → C9" in (await table.play("player: [Done]\nann: [Confirm]")).public.text


async def test_a_creature_is_flat_footed_until_its_first_turn(table):
    await table.play(INITIATIVE)
    assert "flat-footed" in (await table.play("player: /status who:Orc")).text
    assert "⚔" not in (await table.play("player: /move to:4e")).public.text


async def test_in_blocks_one_side_acts_in_any_order(table):
    await table.play(f"{THREE}gm: /turn order kind:blocks counts:Rogue 20, Mage 15, Orc 10")
    assert await acting(table) == (1, ["Rogue", "Mage"])
    await table.play("ann: /move to:A7\nann: /turn done\nplayer: /turn done")
    assert await acting(table) == (1, ["Orc"])


async def test_creatures_join_leave_and_change_places_in_mid_fight(table):
    await table.play(f"{INITIATIVE}gm: /creature add name:Wolf at:L1")
    await table.play("gm: /creature edit who:Wolf key:initiative value:17\nplayer: /turn done")
    assert await acting(table) == (1, ["Wolf"])
    assert (await table.play("gm: /creature remove who:Wolf")).pings == ["ann"]
    await table.play("ann: /creature edit key:initiative value:5")
    assert await acting(table) == (1, ["Orc"])
    await table.play("gm: /turn next")
    assert await acting(table) == (1, ["Mage"])


async def test_timed_effects_expire(table):
    await table.play(f"{DUEL}player: /creature condition condition:Entangled rounds:1")
    await table.play("player: /creature edit key:bonuses value:haste +30 for 2 rounds")
    status = await table.play("player: /status who:Rogue")
    assert "base: 30 → haste +30 for 2 rounds: 60 → halved: entangled: 30" in status.text
    assert "no longer entangled" in (await table.play("gm: /turn next")).text
    assert "haste (+30 ft) ends" in (await table.play("gm: /turn next")).text


async def test_a_failed_hover_goes_to_the_gm(table):
    await table.play(f"{DUEL}player: /creature edit key:fly value:60")
    await table.play("player: /creature edit key:fly skill value:-20")
    await table.play("gm: /creature place who:Rogue at:B5 height:20")
    turn = await table.play("gm: /turn next")
    assert "Fly DC 15 for hovering" in turn.text
    assert "gm" in turn.pings
    await refused(table, "player: [Holds]")
    assert "falls 20 ft" in (await table.play("gm: [Falls]")).text
    rogue = await creature(table, "Rogue")
    assert (rogue.height, rogue.prone) == (0, True)


async def test_the_fly_check_falls_due_once_as_the_turn_ends(table):
    await table.play(f"{DUEL}player: /creature edit key:fly value:60")
    await table.play("player: /creature edit key:fly skill value:30")
    await table.play("player: /move to:C6 height:5 action:move")
    assert "DC 10 for flying under half speed" in (await table.play("player: /turn done")).text
    assert "a die has been rolled" in await refused(table, "player: /undo")
    assert "Fly" not in (await table.play("gm: /turn next")).text


async def test_a_player_with_two_creatures_is_asked_which(table):
    await table.play(f"{DUEL}player: /creature add name:Cat at:A1\ngm: /turn next")
    assert "Which creature?" in await refused(table, "player: /move to:B8")
    assert (await table.play("player: [Move]")).buttons == ["Rogue", "Cat"]
    await table.play("player: [Done]\nplayer: [Cat]")
    assert (await creature(table, "Cat")).turn.done
    assert "**Rogue** moves" in (await table.play("player: /move to:B8")).text


@pytest.mark.parametrize("done", ["/turn done", "[Done]"])
async def test_the_turn_passes_on_from_a_monster_that_has_gone_out_of_sight(table, done):
    await table.play(f"{DUEL}gm: /turn order counts:Orc 20, Rogue 10\ngm: /creature hide who:Orc")
    replies = await table.play(f"gm: {done}")
    assert (replies.public.text, replies.pings) == (
        "Round 1: it is Rogue's turn. @player",
        ["player"],
    )


@pytest.mark.parametrize("acted", ["/turn done", "/move to:B8"])
async def test_in_free_order_a_timed_condition_does_not_count_a_turn_already_had(table, acted):
    await table.play(f"{DUEL}player: {acted}")
    await table.play("gm: /creature condition who:Rogue condition:stunned rounds:1\ngm: /turn next")
    assert "stunned" in await refused(table, "player: /move to:A1")
    assert "no longer stunned" in (await table.play("gm: /turn next")).text


async def test_a_players_own_timed_bonus_counts_the_turn_under_way(table):
    await table.play(f"{DUEL}player: /act action:standard")
    await table.play("player: /creature edit key:bonuses value:haste +30 for 1 round")
    assert "haste (+30 ft) ends" in (await table.play("gm: /turn next")).text


@pytest.mark.parametrize(
    "delay", ["gm: /turn order counts:Rogue 5", "player: /creature edit key:initiative value:5"]
)
async def test_lowering_ones_count_passes_the_turn_until_then(table, delay):
    await table.play(f"{DUEL}gm: /turn order counts:Rogue 20, Orc 10")
    assert "it is Orc's turn" in (await table.play(delay)).text
    assert "Round 1: it is Rogue's turn" in (await table.play("gm: /turn done")).text


@pytest.mark.parametrize("leaves", ["remove", "condition condition:unconscious"])
async def test_the_gm_is_pinged_when_the_last_player_due_drops_out(table, leaves):
    await table.play(DUEL)
    assert (await table.play(f"player: /creature {leaves}")).pings == ["gm"]


async def test_a_creature_has_its_turn_once_its_invisibility_runs_out(table):
    await table.play(f"{DUEL}gm: /turn order counts:Rogue 20, Orc 10")
    await table.play("gm: /creature condition who:Orc condition:invisible rounds:1")
    replies = await table.play("player: /turn done\nplayer: /turn done")
    assert "Round 2: it is Orc's turn" in replies.text


async def test_a_fall_stays_open_when_the_climber_moves_on(table):
    await table.play(f"{DUEL}gm: /terrain paint kind:solid squares:A1:A10")
    await table.play("gm: /creature place who:Rogue at:B5 height:20")
    for total in (1, 20):
        await table.play(f"player: /move to:B6 rolls:{total}\nplayer: [Confirm]")
    await table.play("gm: /turn next\ngm: [Falls]\ngm: [Put it back there]")
    assert (await at(table, "Rogue"), (await creature(table, "Rogue")).height) == ("B5", 0)


async def test_a_flier_whose_flight_ends_may_fall(table):
    await table.play(
        f"{DUEL}player: /creature edit key:fly value:60\nplayer: /move to:D7 height:10"
    )
    assert (await table.play("player: /creature edit key:fly value:0")).pings == ["gm"]
    await table.play("gm: /status\ngm: [Answer questions]\ngm: [Falls]")
    assert (await creature(table, "Rogue")).height == 0


async def test_the_turn_passes_from_the_dead(table):
    await table.play(f"{DUEL}gm: /turn order counts:Orc 15, Rogue 12")
    assert (await table.play("gm: /creature condition who:Orc condition:dead")).pings == ["player"]
    assert (await table.play("player: /move to:B7")).public


async def test_a_count_raised_above_the_present_one_still_has_its_turn(table):
    await table.play(f"{THREE}gm: /turn order counts:Rogue 18, Orc 15, Mage 12")
    await table.play("gm: /turn order counts:Rogue 1\ngm: /turn done")
    assert (await table.play("gm: /turn order counts:Rogue 13\nann: /turn done")).pings == [
        "player"
    ]
    assert await acting(table) == (1, ["Rogue"])


async def test_a_late_joiner_on_a_high_count_has_a_turn_in_that_round(table):
    await table.play(f"{INITIATIVE}player: /turn done\ngm: /creature add name:Wolf at:L1")
    await table.play("gm: /turn order counts:Wolf 30\nann: /turn done")
    assert await acting(table) == (1, ["Wolf"])


@pytest.mark.parametrize("kind", ["initiative", "blocks"])
async def test_a_count_lowered_after_a_turn_gives_no_second_one(table, kind):
    await table.play(f"{DUEL}gm: /turn order kind:{kind} counts:Rogue 18, Orc 10")
    await table.play("player: /turn done\nplayer: /creature edit key:initiative value:5")
    await table.play("gm: /turn done")
    assert await acting(table) == (2, ["Orc"])


async def test_an_ambusher_that_is_revealed_keeps_its_turn(table):
    await table.play(f"{DUEL}gm: /creature hide who:Orc\ngm: /turn order counts:Rogue 18, Orc 5")
    await table.play("player: /turn done\ngm: /creature reveal who:Orc")
    assert "**Orc** moves E4 → G4" in (await table.play("gm: /move who:Orc to:G4")).public.text


async def test_the_gm_is_told_whom_an_ambusher_caught_flat_footed(table):
    await table.play(f"{DUEL}gm: /creature hide who:Orc")
    replies = await table.play("gm: /turn order counts:Orc 20, Rogue 10")
    assert "Rogue is flat-footed against Orc until that turn is over" in replies.private.text
    assert "Flat-footed against Orc" in (await table.play("gm: /status who:Rogue")).text
    assert "Orc" not in (await table.play("player: /status who:Rogue")).text


MOB = f"{DUEL}gm: /creature add name:Goblin at:G7 count:3\n"


async def test_creatures_on_one_count_move_and_are_done_together(table):
    await table.play(f"{MOB}gm: /turn order counts:Goblin* 12, Rogue 8, Orc 1")
    moved = await table.play("gm: /move who:Goblin* to:Rogue action:move")
    assert moved.public.text.count("** moves") == 3
    assert (await table.play("gm: /turn done who:Goblin*")).pings == ["player"]


@pytest.mark.parametrize(
    "hindrance",
    [
        "/creature place who:Goblin 1 at:C5",
        "/creature condition who:Goblin 1 condition:stunned",
        "/creature condition who:Goblin 1 condition:prone",
        "/turn done who:Goblin 1",
    ],
)
async def test_a_group_goes_without_one_that_cannot(table, hindrance):
    await table.play(f"{MOB}gm: {hindrance}")
    moved = await table.play("gm: /move who:Goblin* to:Rogue action:move")
    assert moved.public.text.count("** moves") == 2
    assert "Goblin 1 stays" in moved.text


DRAFT = DUEL.replace("12x10", "12x10 draft:true")


async def test_an_order_set_in_a_draft_is_announced_on_opening(table):
    await table.play(f"{DRAFT}gm: /turn order counts:Rogue 20, Orc 10")
    opened = await table.play("gm: /encounter open")
    assert "Round 1: it is Rogue's turn" in opened.public.text
    assert "player" in opened.pings


async def test_a_draft_with_only_fogged_foes_opens_in_round_one(table):
    await table.play("gm: /encounter start size:9x9 draft:true\ngm: /creature add name:Orc at:E4")
    await table.play("gm: /terrain fog squares:D1:F9\ngm: /turn order kind:initiative")
    await table.play("gm: /encounter open\nplayer: /creature add name:Rogue at:A1")
    assert await acting(table) == (1, ["Rogue"])


async def test_undoing_a_turn_tells_whose_it_is_again(table):
    await table.play(f"{INITIATIVE}gm: /turn next")
    undone = await table.play("gm: /undo")
    assert "Rogue's turn" in undone.public.text
    assert undone.pings == ["player"]


async def test_undoing_an_opening_tells_the_table(table):
    await table.play(f"{DRAFT}gm: /encounter open")
    assert (await table.play("gm: /undo")).public
    assert "setting up" in await refused(table, "player: /status")


async def test_done_still_works_when_another_of_the_block_is_removed(table):
    await table.play(f"{THREE}gm: /turn order kind:blocks counts:Rogue 20, Mage 15, Orc 10")
    await table.play("gm: /creature remove who:Mage\nplayer: [Done]")
    assert await acting(table) == (1, ["Orc"])


async def test_a_swimmer_that_has_not_moved_checks_as_its_turn_ends(table):
    await table.play(f"{DUEL}gm: /terrain paint kind:water squares:B5")
    assert "Swim DC 10" in (await table.play("player: /turn done")).public.text
    assert "Swim" not in (await table.play("gm: /turn next")).text


async def test_the_turn_comes_back_when_everybody_was_stunned(table):
    await table.play(f"{DUEL}gm: /creature remove who:Orc\ngm: /turn order counts:Rogue 10")
    replies = await table.play("gm: /creature condition who:Rogue condition:stunned rounds:2")
    assert replies.pings == ["player"]
    assert await acting(table) == (3, ["Rogue"])


@pytest.mark.parametrize("order", ["initiative", "blocks"])
@pytest.mark.parametrize("fallen", ["Orc 1", "Orc 2"])
async def test_one_who_is_healed_while_its_allies_act_has_its_turn(table, order, fallen):
    await table.play(
        f"""gm: /encounter start size:12x10
        gm: /creature add name:Orc at:E4 count:2 hp:6
        val: /creature add name:Val at:A1
        gm: /turn order kind:{order} counts:Val 20, Orc* 12
        val: /hp who:{fallen} change:-8
        val: /turn done
        gm: /hp who:{fallen} change:+5
        gm: /turn done"""
    )
    assert await acting(table) == (1, [fallen])

"""Answers that come late, answers that change, and taking back, as players meet them."""

import pytest

from tests.cogs.scenes import at, creature, refused

FIELD = "deny attach files\ngm: /encounter start size:20x12\n"
WEB = f"""{FIELD}gm: /creature add name:Mage at:B7 owner:ann
gm: /creature add name:Orc at:M6
ann: /area add spell:web at:J7 dc:15
ann: [Place]
gm: /move who:Orc to:R6 action:move
"""
ARCHER = f"""{FIELD}gm: /creature add name:Archer at:B5 owner:ann
gm: /creature add name:Orc at:I9
"""
READY_AND_MOVE = "ann: /act action:ready done:true\ngm: /move who:Orc to:C9 action:move done:true"
SPRAY = f"""{FIELD}gm: /creature add name:Mage at:C4 owner:ann
gm: /creature add name:Orc at:E4
gm: /creature add name:Wolf at:M9
gm: /turn order kind:initiative counts:Mage 20, Orc 10, Wolf 5
ann: /area add spell:color spray toward:e dc:14 done:true
ann: [Place]
"""
PAIR = f"""{FIELD}gm: /creature add name:Rogue at:C2 owner:ann
gm: /creature add name:Mage at:B2 owner:bo
"""
PAST_THE_ORC = f"""{FIELD}gm: /creature add name:Rogue at:B5 owner:ann
gm: /creature add name:Tor at:B7 owner:bo
gm: /creature add name:Orc at:E4
ann: /move to:C5 D5 E5 F5
ann: [Confirm]
"""


async def acting(table):
    encounter = await table.encounter()
    return encounter.round, [encounter.by_id[who].name for who in encounter.acting]


async def test_a_save_failed_after_walking_off_holds_once_the_gm_agrees(table):
    await table.play(WEB)
    asked = (await table.play("gm: [Failed]")).public.text
    assert "would leave Orc grappled at M6" in asked
    assert "no longer" not in asked
    assert await at(table, "Orc") == "R6"
    await table.play("restart\ngm: [Put it back there]")
    orc = await creature(table, "Orc")
    assert (str(orc.at), orc.conditions, orc.turn.feet) == ("M6", ("grappled",), 0)


async def test_the_gm_can_leave_the_later_move_or_change_the_answer_instead(table):
    await table.play(f"{WEB}gm: [Failed]\ngm: [Saved]")
    assert "Open:" not in (await table.play("gm: /status")).text
    await table.play("gm: [Failed]\ngm: [Leave it where it is]")
    orc = await creature(table, "Orc")
    assert (str(orc.at), orc.conditions) == ("R6", ())


async def test_a_readied_shot_answered_late_keeps_its_archers_turn(table):
    await table.play(
        f"""{ARCHER}gm: /creature add name:Tor at:B2 owner:bo
        gm: /turn order kind:initiative counts:Tor 20, Archer 15, Orc 10
        bo: /turn done
        {READY_AND_MOVE}
        ann: [Act now]
        ann: [Stop at F9]
        ann: /act action:shoot"""
    )
    assert (await table.play("bo: /turn done")).pings == ["ann"]
    assert (await acting(table), await at(table, "Orc")) == ((2, ["Archer"]), "F9")
    await table.play("ann: /turn done")
    assert await acting(table) == (2, ["Orc"])


@pytest.mark.parametrize("done", ["", " done:true"])
@pytest.mark.parametrize(
    ("order", "then"),
    [("gm: /turn order kind:initiative counts:Archer 20, Orc 10", ""), ("", "gm: /turn next")],
)
async def test_a_readied_action_outlasts_the_start_of_its_next_turn(table, order, then, done):
    await table.play(f"{ARCHER}{order}\n{READY_AND_MOVE}\n{then}\nann: [Act now]")
    for line in (f"ann: /act action:shoot{done}", "ann: /move to:B2", "ann: /act action:shoot"):
        assert "🚫" not in (await table.play(line)).text
    assert "standard action" in await refused(table, "ann: /act action:shoot")


async def test_a_readied_action_is_lost_once_the_next_turn_is_used(table):
    await table.play(f"{ARCHER}gm: /turn order counts:Archer 20, Orc 10\n{READY_AND_MOVE}")
    assert "waited too long" in (await table.play("ann: /move to:B2")).text
    await refused(table, "ann: [Act now]")


async def test_a_late_step_up_costs_the_step_of_the_turn_that_followed_it(table):
    await table.play(
        f"""{FIELD}gm: /creature add name:Tor at:D4 owner:bo
        gm: /creature add name:Mage at:E4
        gm: /creature edit who:Tor key:feats value:Step Up
        gm: /turn order kind:initiative counts:Tor 20, Mage 10
        bo: /turn done
        gm: /move who:Mage to:F4 done:true
        bo: [Step Up]"""
    )
    assert "used Step Up" in await refused(table, "bo: /move to:E5 action:step")
    await table.play("bo: /turn done\ngm: /turn done\nbo: /move to:E5 action:step")
    assert await at(table, "Tor") == "E5"


async def test_a_stun_takes_the_turn_that_had_begun_and_a_changed_save_gives_it_back(table):
    await table.play(SPRAY)
    assert "Orc is stunned, and loses its turn" in (await table.play("gm: [Failed]")).text
    assert await acting(table) == (1, ["Wolf"])
    await table.play("gm: [Saved]")
    assert await acting(table) == (1, ["Orc"])


async def test_a_turn_that_was_wrongly_lost_is_made_up_and_those_taken_since_stand(table):
    await table.play(f"{SPRAY}gm: [Failed]\ngm: /move who:Wolf to:M6 done:true\nann: /move to:A4")
    await table.play("ann: [Confirm]" if "Confirm" in table.history[-1].buttons else "")
    assert "Orc has a turn to make up" in (await table.play("gm: [Saved]")).text
    assert [await at(table, name) for name in ("Wolf", "Mage")] == ["M6", "A4"]
    turns = []
    for _ in range(4):
        await table.play("gm: /turn next")
        turns.append(await acting(table))
    assert turns == [(2, ["Orc"]), (2, ["Orc"]), (2, ["Wolf"]), (3, ["Mage"])]


async def test_a_push_allowed_late_tests_the_targets_square(table):
    await table.play(
        f"""{FIELD}gm: /creature add name:Mage at:B3 owner:ann
        gm: /creature add name:Rogue at:B5 owner:bo
        gm: /creature add name:Orc at:F3
        ann: /push who:Orc feet:10
        ann: /move to:B1
        bo: /move to:B3
        gm: /move who:Orc to:F7
        gm: [Allow it]"""
    )
    assert "Orc is at H3" in (await table.play("gm: [Put it back there]")).text
    assert [await at(table, name) for name in ("Orc", "Mage", "Rogue")] == ["H3", "B1", "B3"]


async def test_a_voided_move_gives_its_cost_back_and_tells_its_player(table):
    await table.play(f"{PAST_THE_ORC}ann: /move to:H5\ngm: [Stopped here]")
    assert "ann" in (await table.play("gm: [Put it back there]")).pings
    rogue = await creature(table, "Rogue")
    assert (str(rogue.at), rogue.turn.feet) == ("D5", 10)


async def test_an_edit_by_hand_survives_a_late_answer(table):
    await table.play(
        f"""{PAST_THE_ORC}gm: /creature condition who:Rogue condition:shaken
        gm: /creature add name:Wolf at:K9
        gm: /terrain paint kind:difficult squares:A1:C1
        gm: /creature remove who:Tor"""
    )
    before = await table.encounter()
    await table.play("gm: [Tripped]")
    after = await table.encounter()
    assert (await creature(table, "Rogue")).conditions == ("prone", "shaken")
    assert (after.board, after.creatures[1:]) == (before.board, before.creatures[1:])


async def test_dice_are_never_rolled_again(table):
    await table.play(
        f"""{PAST_THE_ORC}gm: /creature edit who:Tor key:climb skill value:2
        gm: /terrain floor squares:A8:C9 feet:10
        bo: /move to:B8
        bo: [Confirm]
        gm: /turn fight"""
    )
    before, dice = await table.encounter(), table.dice.getstate()
    await table.play("gm: [Tripped]\ngm: [No attack]")
    after = await table.encounter()
    assert table.dice.getstate() == dice
    assert (after.creatures, after.acting) == (before.creatures, before.acting)


async def test_what_was_seen_on_a_move_that_is_cut_stays_seen(table):
    await table.play(
        f"""{FIELD}gm: /terrain edge kind:wall where:A5:E5 south
        gm: /terrain edge kind:wall where:A6:A12 west
        gm: /creature add name:Rogue at:B5 owner:ann
        gm: /creature add name:Orc at:D4
        gm: /creature add name:Ghoul at:B7
        gm: /encounter sight on:true
        ann: /move to:C5 D5 E5 F5 F6
        ann: [Confirm]"""
    )
    fog = (await table.encounter()).fog
    await table.play("gm: [Tripped]")
    assert (await table.encounter()).fog == fog
    assert "Last seen: **Ghoul** at B7" in (await table.play("ann: /status")).text


async def test_a_hidden_creatures_later_move_is_never_put_to_the_gm_in_public(table):
    await table.play(f"{PAST_THE_ORC}gm: /creature add name:Spy at:D9 hidden:true")
    replies = await table.play("gm: /move who:Spy to:C5 action:move\ngm: [Tripped]")
    assert "Put it back there" not in replies.buttons
    assert "Spy" not in replies.seen_by("ann").text
    assert await at(table, "Rogue") == "D5"


async def test_a_teleport_out_of_a_web_is_taken_back_into_its_hold(table):
    await table.play(
        f"""{PAIR}gm: /area add spell:web at:C2 dc:15
        gm: [Place]
        ann: [Failed]
        ann: /move to:J2 action:teleport
        ann: [Confirm]
        ann: [Take back]"""
    )
    rogue = await creature(table, "Rogue")
    assert (str(rogue.at), rogue.conditions, len(rogue.held_by)) == ("C2", ("grappled",), 1)


async def test_a_done_taken_back_gives_back_the_readied_action_that_it_ended(table):
    await table.play(
        f"""{PAIR}gm: /turn order kind:initiative counts:Rogue 20, Mage 10
        ann: /act action:ready done:true
        bo: /turn done
        bo: /undo"""
    )
    assert "takes its readied action" in (await table.play("ann: [Act now]")).text


async def test_a_monsters_move_and_done_are_taken_back_together(table):
    await table.play(
        f"""{PAIR}gm: /creature add name:Orc at:K2 count:2
        gm: /turn order kind:initiative counts:Orc* 20, Rogue 10, Mage 5
        gm: /move who:Orc 1 to:K6 done:true
        gm: [Take back]
        gm: /move who:Orc 1 to:H2"""
    )
    assert await at(table, "Orc 1") == "H2"


async def test_a_walk_taken_back_lays_down_whoever_got_up_for_it(table):
    await table.play(
        f"""{PAIR}gm: /turn order kind:explore
        bo: /act action:prone
        ann: /move who:party to:K2
        ann: [Take back]"""
    )
    mage = await creature(table, "Mage")
    assert (str(mage.at), mage.prone) == ("B2", True)


async def test_a_door_taken_back_asks_about_whoever_has_gone_through_it(table):
    await table.play(
        f"""{PAIR}gm: /terrain edge kind:wall where:C1:C12 east
        gm: /terrain edge kind:door where:C2 east
        ann: /act action:open"""
    )
    opened = table.history.public[-1]
    await table.play("bo: /move to:E2")
    assert "Mage has acted on it" in (await table.click("ann", opened, "Take back")).text
    assert "no room for this: Mage moves" in (await table.click("gm", opened, "Take back")).text
    await table.play("gm: [Put it back there]")
    assert await at(table, "Mage") == "B2"


DUEL = f"""{FIELD.rstrip()} rules:pathfinder
gm: /creature add name:Tor at:E5 owner:bo
gm: /creature edit who:Tor key:feats value:Step Up
gm: /creature add name:Mage at:B9 owner:ann
gm: /creature add name:Orc at:F5
gm: /turn order kind:initiative counts:Tor 18, Mage 15, Orc 12
gm: /turn next
gm: /turn next
gm: /turn next
"""
MOVED_ON = f"""{DUEL}bo: /move to:E2 done:true
bo: [Confirm]
gm: /turn next
gm: /turn next
bo: /move to:B2 done:true
ann: /turn done
"""


async def works(table, *lines):
    for line in lines:
        assert "🚫" not in (await table.play(line)).text, line


async def test_a_turn_whose_move_lapses_is_made_up_while_play_goes_on(table):
    told = await table.play(f"{MOVED_ON}gm: [Tripped]\ngm: [Put it back there]")
    assert "Tor can make that turn up now" in told.text
    assert "Can act out of turn: Tor" in (await table.play("gm: /status")).text
    await works(
        table, "restart", "bo: /act action:stand", "bo: [Confirm]", "bo: /act action:standard"
    )
    assert await acting(table) == (3, ["Orc"])
    await table.play("gm: /turn done")
    assert not (await creature(table, "Tor")).turn.begun


@pytest.mark.parametrize("later", ["", "gm: /turn done"], ids=["before its turn", "in its turn"])
async def test_a_turn_to_make_up_comes_first_and_costs_the_next_nothing(table, later):
    await table.play(f"{MOVED_ON}{later}\ngm: [Stopped here]\ngm: [Put it back there]")
    if not later:
        assert "still owed" in (await table.play("gm: /turn done")).text
    await works(table, "bo: /act action:standard")
    assert "goes on with its own turn" in (await table.play("bo: /turn done")).text
    assert await acting(table) == (4, ["Tor"])
    await works(table, "bo: /act action:standard", "bo: /turn done")
    assert await acting(table) == (4, ["Mage"])


async def test_a_lapsed_move_stands_again_when_the_answer_is_changed_back(table):
    await table.play(f"{MOVED_ON}gm: [Tripped]\ngm: [Put it back there]\nrestart")
    told = await table.play("gm: [Attack made]")
    assert "stands again" in told.text
    assert "The GM did this" not in told.text
    tor = await creature(table, "Tor")
    assert (str(tor.at), tor.prone, tor.turn.done) == ("B2", False, True)


async def test_the_gm_is_asked_before_a_move_made_up_gives_way_to_the_first(table):
    await table.play(f"{MOVED_ON}gm: [Stopped here]\ngm: [Put it back there]\nbo: /move to:E6")
    assert "The GM chooses" in (await table.play("gm: [Attack made]")).text
    assert await at(table, "Tor") == "E6"
    await table.play("gm: [Put it back there]")
    assert await at(table, "Tor") == "B2"


async def test_a_claimed_readied_action_is_the_same_whoever_types_first(table):
    await table.play(
        f"""{DUEL}bo: /turn done
        ann: /act action:ready done:true
        gm: /move who:Orc to:F6 done:true
        ann: [Act now]
        bo: /turn done"""
    )
    assert await acting(table) == (3, ["Mage"])
    await works(table, "ann: /act action:cast done:true", "ann: /act action:cast")
    assert "standard action" in await refused(table, "ann: /act action:cast")


async def test_delaying_gives_up_the_readied_action_of_the_turn_before(table):
    await table.play(f"{ARCHER}gm: /turn order counts:Archer 20, Orc 10\n{READY_AND_MOVE}")
    assert "waited too long" in (await table.play("ann: /turn delay")).text


async def test_the_gm_is_told_the_square_from_which_a_shot_was_really_made(table):
    told = await table.play(
        f"""{FIELD}gm: /creature add name:Tor at:E5 owner:bo
        gm: /creature add name:Orc at:F5
        gm: /terrain paint kind:pit squares:H4:J6
        bo: /push who:Orc feet:10
        gm: /act who:Orc action:shoot
        gm: [Push it in]"""
    )
    assert "Orc shoots from G5, but was at H5" in told.text


async def test_a_save_that_comes_back_with_its_answer_is_not_asked_again(table):
    await table.play(
        f"""{DUEL}bo: /move to:E11 done:true
        bo: [Confirm]
        ann: /area add spell:grease at:E11 dc:15 done:true
        ann: [Place]
        bo: [Failed]
        gm: [Stopped here]"""
    )
    told = await table.play("gm: [Attack made]")
    assert (
        "For **Tor**, against **Grease**: Reflex DC 15, or prone (as answered before)" in told.text
    )


async def test_a_rider_has_only_its_attack_after_a_charge_and_keeps_the_penalty_on_foot(table):
    await table.play(
        f"""{FIELD}gm: /creature add name:Knight at:B5 owner:bo
        gm: /creature add name:Horse at:C5 size:large reach:5 owner:bo
        gm: /creature add name:Orc at:K5
        bo: /act who:Knight action:mount
        gm: /turn next
        bo: /move who:Horse to:Orc action:charge"""
    )
    await refused(table, "bo: /act who:Knight action:full round")
    await works(table, "bo: /act who:Knight action:quick dismount")
    assert "-2 AC" in (await table.play("bo: /status who:Knight")).text


TWO_MOVES_LAPSE = f"""{MOVED_ON}gm: /turn done
bo: /move to:B4 done:true
gm: [Stopped here]
gm: [Put it back there]
"""


@pytest.mark.parametrize("wait", ["", "ann: /turn done\ngm: /turn done"])
async def test_two_turns_to_make_up_are_both_given(table, wait):
    await table.play(f"{TWO_MOVES_LAPSE}{wait}")
    await works(table, *["bo: /act action:standard done:true"] * (3 if wait else 2))
    await refused(table, "bo: /act action:standard")


@pytest.mark.parametrize("late", [False, True])
async def test_a_readied_spell_that_cuts_a_move_comes_before_those_who_moved_later(table, late):
    orc = "gm: /move who:Orc to:G6 done:true"
    await table.play(
        f"""{FIELD}gm: /creature add name:Mage at:B4 owner:ann
        gm: /creature add name:Tor at:B8 owner:bo
        gm: /creature add name:Boss at:M4
        gm: /creature add name:Orc at:M6
        gm: /turn order kind:initiative counts:Tor 20, Mage 18, Boss 10, Orc 8
        bo: /turn done
        ann: /act action:ready done:true
        gm: /move who:Boss to:G4 done:true
        {orc * late}
        ann: [Act now]
        {"ann: [Boss]" * late}
        ann: [Stop at K4]
        ann: /area add spell:web at:K5 dc:15 rounds:3"""
    )
    told = await table.play("ann: [Place]")
    encounter = await table.encounter()
    assert [area.ends for area in encounter.areas] == [4]
    assert {r.name for r in encounter.records if r.trials} == {"Boss", "Orc"}
    assert ("Orc's move now goes through Web" in told.text) is late


async def test_a_mount_that_has_spent_its_turn_has_no_readied_action(table):
    await table.play(
        f"""{FIELD}gm: /creature add name:Knight at:B4 owner:bo
        gm: /creature add name:Horse at:C4 size:large reach:5 owner:bo
        gm: /creature add name:Orc at:J9
        bo: /act who:Knight action:mount
        gm: /turn next
        gm: /turn order kind:initiative counts:Knight 18, Orc 8
        bo: /move to:N1 action:double
        bo: /act who:Knight action:ready done:true
        gm: /move who:Orc to:K9
        bo: [Act now]"""
    )
    await refused(table, "bo: /move to:K1")
    await works(table, "bo: /act who:Knight action:standard")


async def test_a_rider_thrown_by_a_late_trip_lands_once_and_beside_its_mount(table):
    await table.play(
        f"""{FIELD.rstrip()} rules:pathfinder
        gm: /creature add name:Knight at:B4 owner:bo
        gm: /creature add name:Horse at:C4 size:large speed:50 reach:5 owner:bo
        gm: /creature add name:Orc at:J6
        bo: /act who:Knight action:mount
        gm: /turn next
        bo: /move to:H4 K4 action:move done:true
        bo: [Confirm]
        gm: /move who:Orc to:H4 action:move
        gm: /status
        gm: [Answer attacks]"""
    )
    assert (await table.play("gm: [Tripped]")).public.text.count("off its mount") == 1
    await table.play("gm: [Nearest free square]")
    knight, horse = [(await creature(table, name)).footprint for name in ("Knight", "Horse")]
    assert knight.is_adjacent(horse)
    assert not knight.overlaps(horse)


@pytest.mark.parametrize("shot", ["", "ann: /act action:shoot"])
async def test_a_move_can_still_be_stopped_after_the_readiers_turn_has_begun(table, shot):
    await table.play(
        f"""{ARCHER}gm: /creature add name:Tor at:B2 owner:bo
        gm: /turn order kind:initiative counts:Tor 20, Archer 15, Orc 10
        bo: /turn done
        {READY_AND_MOVE}
        ann: [Act now]
        {shot}
        bo: /turn done
        ann: [Stop at F9]"""
    )
    assert await at(table, "Orc") == "F9"
    await works(table, *["ann: /act action:shoot"] * (1 if shot else 2))
    await refused(table, "ann: /act action:shoot")


async def test_an_answer_that_is_changed_twice_gives_one_turn_to_make_up(table):
    cut = "gm: [Stopped here]\ngm: [Put it back there]"
    await table.play(f"{MOVED_ON}gm: /turn done\n{cut}\ngm: [Attack made]\n{cut}")
    await works(table, *["bo: /act action:standard", "bo: /turn done"] * 2)
    assert await acting(table) == (4, ["Mage"])


async def test_what_the_gm_takes_back_after_the_order_has_moved_on_is_made_up(table):
    await table.play(f"{DUEL}bo: /act action:standard done:true\nann: /turn done")
    assert "can make that turn up" in (await table.play("gm: [Take back]")).text
    await works(table, "bo: /act action:standard")
    assert await acting(table) == (2, ["Orc"])


async def test_a_delayed_turn_comes_back_when_a_save_is_changed_back(table):
    await table.play("""
        gm: /encounter start size:16x12
        gm: /creature add name:Rogue at:C8 owner:bob
        gm: /creature add name:Wizard at:C2 owner:cat
        gm: /creature add name:Orc at:H8
        gm: /turn order counts:Orc 18, Wizard 15, Rogue 10
        gm: /area add who:Orc shape:burst feet:10 at:C2 save:Will condition:stunned done:true
        gm: [Place]
        cat: /turn delay
        cat: [Act now]
        cat: [Failed]
        cat: [Saved]
        cat: /move to:F2""")
    assert await at(table, "Wizard") == "F2"


async def test_holding_on_can_be_changed_and_the_edge_is_climbed(table):
    await table.play("""
        gm: /encounter start size:16x12 rules:pathfinder
        gm: /terrain paint kind:pit squares:H1:I12
        gm: /creature add name:Rogue at:C8 owner:bob
        gm: /creature add name:Orc at:P8
        gm: /turn order counts:Rogue 20, Orc 16
        bob: /move to:J8 action:jump rolls:8
        bob: [Confirm]
        bob: /turn done
        bob: [Holds]
        gm: /turn done""")
    assert "20 (climbing)" in (await table.play("bob: /preview to:J8")).text
    await table.play("bob: [Falls]")
    assert (await creature(table, "Rogue")).prone
    await table.play("bob: [Holds]")
    assert not (await creature(table, "Rogue")).prone


async def test_the_gm_hears_that_a_trap_was_never_reached(table):
    await table.play("""
        gm: /encounter start size:16x12
        gm: /creature add name:Rogue at:C8 owner:bob hp:30
        gm: /creature add name:Orc at:B8
        gm: /area add squares:F7:F9 effect:trap name:Darts
        gm: [Place]
        bob: /move to:D8 E8 F8 G8
        bob: [Confirm]
        gm: /hp who:Rogue change:-6""")
    replies = await table.play("gm: [Tripped]")
    assert "does not set off the trap at F8 after all" in replies.private.text
    assert "trap" not in replies.seen_by("bob").text


async def test_a_mount_that_threw_its_rider_is_not_called_for_a_spent_turn(table):
    await table.play("""
        gm: /encounter start size:16x12 rules:pathfinder
        gm: /creature add name:Knight at:B3 owner:ann weapons:longsword +9 (1d2+5)
        gm: /creature add name:Horse at:C3 owner:ann size:large speed:50 reach:5
        gm: /creature add name:Orc at:G5
        gm: /creature add name:Gnoll at:L3 hp:28 ac:14
        gm: /turn order counts:Orc 18, Knight 12, Horse 12, Gnoll 10
        gm: /turn done
        ann: /act who:Knight action:mount
        ann: /move who:Knight to:Gnoll action:charge done:true
        ann: [Confirm]
        gm: /turn done
        gm: /turn done
        ann: /attack who:Knight target:Gnoll d20:15 done:true
        gm: [Tripped]
        ann: /act who:Horse action:stand
        ann: [Confirm]""")
    assert not (await creature(table, "Horse")).prone


DROPPED_ON_THE_WAY = """
    gm: /encounter start size:14x10 rules:pathfinder
    ann: /creature add name:Ann at:C5 hp:10 ac:12 weapons:sword +30 (1d2+2)
    bob: /creature add name:Bob at:A9 hp:50 ac:12
    gm: /creature add name:Orc at:D4 size:large hp:50 ac:10 weapons:axe +30 (1d2+12)
    gm: /creature add name:Imp at:E9 hp:50 ac:10
    gm: /turn order counts:Orc 25, Ann 20, Bob 5, Imp 1
    gm: /turn done
    ann: /attack target:Imp d20:10 done:true
    ann: [Confirm]
    bob: /turn done"""


async def test_one_who_was_not_dropped_after_all_has_attacked_and_is_done(table):
    await table.play(DROPPED_ON_THE_WAY)
    assert (await creature(table, "Ann")).helpless
    assert "**Ann** hits **Imp**" in (await table.play("gm: [No attack]")).public.text
    fight = await table.encounter()
    assert [fight.by_id[who].name for who in fight.acting] == ["Imp"]
    assert (await creature(table, "Imp")).wounds


async def test_one_who_was_tripped_and_not_dropped_keeps_the_rest_of_the_turn(table):
    await table.play(f"{DROPPED_ON_THE_WAY}\ngm: [Tripped]\nann: /act action:stand")
    assert not (await creature(table, "Imp")).wounds
    assert (await creature(table, "Ann")).turn.used == 2


async def test_a_thrown_rider_is_not_in_the_way_of_its_own_mount(table):
    await table.play("""
        gm: /encounter start size:14x8 rules:pathfinder
        gm: /creature add name:Knight at:B3 owner:kay
        gm: /creature add name:Horse at:B4 size:large speed:50 reach:5 owner:kay
        gm: /creature add name:Ogre at:L4 size:large
        kay: /act who:Knight action:quick mount
        kay: /move who:Knight to:Ogre action:charge
        kay: [Confirm]
        gm: /turn next
        kay: /move who:Knight to:J3
        gm: [Tripped]
        gm: [Put it back there]""")
    assert [await at(table, name) for name in ("Horse", "Knight")] == ["I4", "H4"]


ROAR = """
    gm: /encounter start size:12x10 rules:pathfinder
    gm: /creature add name:Wizard at:C8 owner:wiz weapons:staff +2 (1d6)
    gm: /creature add name:Ogre at:H3 size:large
    gm: /creature add name:Orc at:G8 hp:18 ac:13
    gm: /turn order counts:Wizard 20, Ogre 12, Orc 10
    wiz: {}
    gm: /area add shape:burst feet:5 at:C8 name:Roar save:Will condition:stunned who:Ogre
    gm: [Place]
    gm: /turn done"""


async def test_a_delayed_turn_stands_again_after_play_has_gone_on(table):
    await table.play(f"""{ROAR.format("/turn delay")}
        wiz: [Act now]
        wiz: /move to:E8 done:true
        gm: /turn done
        wiz: [Failed]
        gm: [Put it back there]
        gm: /turn done""")
    assert "lapses" not in (await table.play("wiz: [Saved]")).new.text
    wizard = await creature(table, "Wizard")
    assert (str(wizard.at), wizard.initiative) == ("E8", 10)


async def test_a_readied_action_that_lapses_gives_its_place_back(table):
    await table.play(f"""{ROAR.format("/act action:ready done:true")}
        gm: /move who:Orc to:D8 action:move
        wiz: [Act now]
        wiz: /attack target:Orc d20:18
        gm: /turn done
        wiz: [Failed]""")
    assert (await creature(table, "Wizard")).initiative == 20
    await table.play("wiz: [Saved]")
    assert (await creature(table, "Wizard")).initiative == 10
    assert (await creature(table, "Orc")).wounds


@pytest.mark.parametrize("done", ["true", "false"])
async def test_a_readier_whose_foe_never_came_keeps_its_own_turn(table, done):
    await table.play(f"""
        gm: /encounter start size:14x8 rules:pathfinder
        gm: /creature add name:Knight at:C4 owner:kay weapons:longsword +9 (1d1+9)
        gm: /creature add name:Orc at:H4 hp:20 ac:13
        gm: /area add spell:grease at:F4
        gm: [Place]
        gm: /turn order counts:Orc 15, Knight 10
        gm: /turn done
        kay: /act action:ready done:true
        gm: /move who:Orc to:G4 F4 E4 D4 action:move
        kay: [Act now]
        kay: /attack target:Orc d20:15 done:{done}
        gm: /turn done who:Orc
        gm: [Failed by 5+]""")
    fight, knight = await table.encounter(), await creature(table, "Knight")
    assert (fight.round, fight.acting, knight.initiative) == (2, (knight.id,), 10)
    assert (knight.actions, knight.turn.used) == (2, 0)


@pytest.mark.parametrize("route", ["C5 L5 action:double", "C5 C8 action:move"])
async def test_a_late_trip_gives_back_the_action_that_a_finished_turn_had_left(table, route):
    await table.play(
        f"""{FIELD}gm: /creature add name:Orc at:D4
        gm: /creature add name:Rogue at:C4 owner:bob
        gm: /turn order kind:initiative counts:Orc 20, Rogue 10
        gm: /turn done
        bob: /move to:{route}
        bob: [Confirm]
        bob: /turn done"""
    )
    assert "can make that turn up" in (await table.play("gm: [Tripped]")).public.text
    await table.play("bob: /act action:stand")
    assert not (await creature(table, "Rogue")).prone
    fight = await table.encounter()
    assert [fight.by_id[who].name for who in fight.acting] == ["Orc"]


async def test_a_trip_that_is_withdrawn_takes_that_action_away_again(table):
    await table.play(
        f"""{FIELD}gm: /creature add name:Orc at:D4
        gm: /creature add name:Rogue at:C4 owner:bob
        gm: /turn order kind:initiative counts:Orc 20, Rogue 10
        gm: /turn done
        bob: /move to:C5 L5 action:double done:true
        bob: [Confirm]
        gm: [Tripped]
        gm: [No attack]"""
    )
    assert await at(table, "Rogue") == "L5"
    assert "not Rogue's turn" in await refused(table, "bob: /move to:M5")


BESIDE = f"{FIELD}gm: /creature add name:Ann at:D5 owner:ann\ngm: /creature add name:Orc at:E5\n"
ORC_FIRST = "gm: /turn order kind:initiative counts:Orc 20, Ann 10\ngm: /turn done\n"


async def test_a_turn_that_is_made_up_meets_the_attacks_that_were_left_then(table):
    await table.play(f"{BESIDE}{ORC_FIRST}ann: /move to:A5\nann: [Confirm]\nann: /turn done")
    stood = await table.play("gm: [Tripped]\nann: /act action:stand")
    assert "No attack from Orc: none left this round" in stood.text
    assert not (await creature(table, "Ann")).prone


async def test_a_rider_and_its_tripped_mount_each_make_up_their_turn(table):
    await table.play(
        f"""{BESIDE}gm: /creature add name:Horse at:C6 size:large owner:ann
        {ORC_FIRST.replace("Ann 10", "Ann 10, Horse 10")}ann: /act who:Ann action:mount
        ann: /turn done
        gm: /turn done
        ann: /move who:Ann to:A6
        ann: [Confirm]
        ann: /turn done
        gm: /move who:Orc to:F5"""
    )
    told = (await table.play("gm: [Tripped]")).public.text
    assert all(f"{name} can make that turn up" in told for name in ("Ann", "Horse"))
    await table.play("ann: /act who:Ann action:standard\nann: /act who:Horse action:stand")
    assert (await creature(table, "Ann")).turn.standard
    assert not (await creature(table, "Horse")).prone


async def test_a_caster_whom_a_late_save_holds_is_told_why_it_concentrates(table):
    await table.play(f"{BESIDE}gm: /creature place who:Ann at:A5")
    await table.play("ann: /area add spell:web at:I5 dc:15\nann: [Place]")
    told = await table.play("gm: /cast who:Orc spell:shield\ngm: [Failed]")
    assert "Orc was grappled as it cast" in told.text


async def test_one_before_whom_a_delayed_turn_is_taken_is_still_flat_footed(table):
    await table.play(f"{BESIDE}gm: /turn order kind:initiative counts:Ann 20, Orc 10")
    moved = await table.play("ann: /turn delay\nann: [Act now]\nann: /move to:A5")
    assert "No attack from Orc: flat-footed" in moved.text
    await table.play("ann: /turn done")
    assert not (await creature(table, "Orc")).turn.flat_footed


@pytest.mark.parametrize("shaman", [14, 5])
@pytest.mark.parametrize("knight_acts", [True, False])
async def test_a_delayed_turn_keeps_its_place_when_a_changed_answer_revives_a_foe(
    table, shaman, knight_acts
):
    await table.play(f"""{FIELD}gm: /encounter rules dice:table
        gm: /creature add name:Fighter at:F3 owner:bob
        gm: /creature add name:Knight at:B5 owner:ann
        gm: /creature add name:Shaman at:G3 hp:6
        gm: /creature add name:Orc at:K9
        gm: /turn order counts:Fighter 20, Shaman {shaman}, Knight 12, Orc 10 kind:initiative
        bob: /turn done""")
    others = "ann: /turn done\ngm: /turn done\n"
    slain = """gm: /move who:Shaman to:J3 action:move done:true
        bob: [Attack made]
        bob: /hp who:Shaman change:-8\n"""
    await table.play(slain + others if shaman > 12 else others + slain)
    await table.play("bob: /turn delay" + "\nann: /turn done" * knight_acts)
    await table.play("bob: [Act now]\nbob: /move to:F6\nbob: [No attack]")
    assert (await creature(table, "Fighter")).initiative == (10 if knight_acts else 12)
    called = (await table.play("bob: /turn done")).public.text
    assert ("Shaman" if shaman > 12 else "Orc" if knight_acts else "Knight") in called


@pytest.mark.parametrize(
    ("action", "count", "next_up"),
    [
        ("/cast spell:fireball at:Orc dc:15 level:5\ncat: [Place]", 12, "Wizard"),
        ("/attack target:Goblin d20:2", 11, "Orc"),
        ("/move to:B6\ncat: [Confirm]", 10, "Orc"),
    ],
)
async def test_nobody_is_called_until_a_late_readied_action_shows_whom_it_answers(
    table, action, count, next_up
):
    await table.play(f"""{FIELD}gm: /encounter rules dice:table
        gm: /creature add name:Wizard at:B3 owner:cat hp:16 weapons:sling +2 (1d4)
        gm: /creature add name:Orc at:I3 hp:14
        gm: /creature add name:Goblin at:G9 hp:30
        gm: /creature add name:Ogre at:J9 hp:30
        gm: /turn order kind:initiative counts:Wizard 18, Orc 12, Goblin 11, Ogre 10
        cat: /act action:ready done:true
        gm: /move who:Orc to:I4 done:true
        gm: /move who:Goblin to:G10 done:true
        gm: /move who:Ogre to:I9 done:true""")
    assert "Orc" not in (await table.play("cat: [Act now]")).public.text
    assert await refused(table, "gm: /move who:Orc to:I5")
    await table.play(f"cat: {action}")
    assert (await creature(table, "Wizard")).initiative == count
    assert f"Yet to act: {next_up}" in (await table.play("gm: /status")).text


async def test_a_step_up_while_delaying_is_paid_for_in_the_delayed_turn(table):
    await table.play(f"""{FIELD}gm: /creature add name:Rogue at:C5 owner:bob
        gm: /creature add name:Orc at:D5
        gm: /creature add name:Ogre at:K9
        bob: /creature edit key:feats value:+Step Up
        gm: /turn order kind:initiative counts:Rogue 20, Orc 10, Ogre 8
        bob: /turn delay
        gm: /move who:Orc to:E5 done:true
        bob: [Step Up]
        bob: [Act now]""")
    assert await refused(table, "bob: /move to:D4 action:step")
    await table.play("bob: /turn done\ngm: /turn done\ngm: /turn done")
    await table.play("bob: /move to:D4 action:step")
    assert await at(table, "Rogue") == "D4"


async def test_a_readied_spell_does_not_answer_a_foe_just_because_it_provokes_that_one(table):
    await table.play("""gm: /encounter start size:20x14 rules:pathfinder
        gm: /creature add name:Wizard at:C10 owner:cat
        gm: /creature add name:Orc at:G10
        gm: /creature add name:Ogre at:L10 size:large
        gm: /turn order kind:initiative counts:Wizard 18, Orc 10, Ogre 8
        cat: /act action:ready done:true
        gm: /move who:Orc to:D10 done:true
        gm: /move who:Ogre to:H10
        cat: [Act now]
        cat: /area add spell:web at:N11 dc:15 level:5""")
    assert "Catches nobody" in (await table.play("cat: [Place]")).public.text
    assert (await creature(table, "Wizard")).initiative == 8


@pytest.mark.parametrize("answer", ["[Tripped]", "[Attack made]\nbob: /hp who:Orc change:-9"])
async def test_a_charge_is_not_sent_elsewhere_when_a_late_answer_stops_its_target(table, answer):
    await table.play(f"""gm: /encounter start size:20x14 rules:pathfinder
        gm: /encounter rules dice:table
        gm: /creature add name:Knight at:A5 owner:ann
        gm: /creature add name:Rogue at:F8 owner:bob
        gm: /creature add name:Orc at:G8 hp:5
        gm: /creature add name:Ogre at:R2
        gm: /move who:Orc to:J5 action:move
        ann: /move to:Orc action:charge
        bob: {answer}""")
    assert await at(table, "Knight") == "I5"
    await table.play("gm: [Put it back there]")
    knight = await creature(table, "Knight")
    assert (str(knight.at), knight.turn.begun) == ("A5", False)


async def test_a_late_readied_area_catches_no_friend_whom_its_preview_spared(table):
    await table.play("""deny attach files
gm: /encounter start size:16x16 rules:pathfinder
gm: /creature add name:Wizard at:B2 owner:ann hp:40 ac:10
gm: /creature add name:Orc at:B6 hp:30 ac:10 weapons:longbow +5 (1)
gm: /creature add name:Knight at:J8 owner:bo hp:40
gm: /turn fight counts:Wizard 20, Orc 15, Knight 10
ann: /act action:ready done:true
gm: /attack who:Orc target:Wizard d20:2 done:true
bo: /move to:J2
ann: [Act now]""")
    assert "Catches nobody" in (await table.play("ann: /cast spell:fireball at:J10 dc:14")).text
    assert "Knight" not in (await table.play("ann: [Place]")).text.partition("turn")[0]
    assert not any(record.is_save for record in (await table.encounter()).records)

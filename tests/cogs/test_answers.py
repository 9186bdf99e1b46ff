import pytest

from tests.cogs.scenes import DUEL, PAST_THE_ORC, at, creature, refused

RING = """
gm: /encounter start size:12x10
gm: /creature add name:Rogue at:C3 owner:player
""" + "".join(
    f"gm: /creature add name:Orc {n} at:{square}\n"
    for n, square in enumerate(["B2", "C2", "D2", "B3", "B4", "C4", "D4", "E2"], 1)
)


async def test_a_plain_answer_only_marks_the_post_and_can_be_changed(table):
    await table.play(DUEL + PAST_THE_ORC)
    [post] = (await table.play("gm: [Attack made]")).final
    assert post.edit
    assert "Orc has made its attack on Rogue" in post.text
    assert "already" in await refused(table, "gm: again")
    await table.play("gm: [Tripped]")
    assert (await creature(table, "Rogue")).prone
    await table.play("gm: [No attack]")
    rogue = await creature(table, "Rogue")
    assert (str(rogue.at), rogue.prone) == ("F5", False)


async def test_only_the_attackers_player_or_a_gm_answers(table):
    await table.play(DUEL + PAST_THE_ORC)
    assert "Only the attacker's player" in await refused(table, "player: [No attack]")
    await table.play("gm: /creature edit who:Orc owner:ann")
    assert (await table.play("ann: [No attack]")).public


async def test_a_late_stop_cuts_that_move_and_leaves_the_others(table):
    await table.play(f"{DUEL}ann: /creature add name:Mage at:A9\n{PAST_THE_ORC}")
    await table.play("ann: /move to:D9\nrestart")
    replies = await table.play("gm: [Stopped here]")
    assert "Rogue's move now ends at D5, after 10 ft" in replies.new.public.text
    assert replies.pings == ["player"]
    assert any(each.edit and "Orc stops Rogue" in each.text for each in replies.public)
    assert [await at(table, name) for name in ("Rogue", "Mage")] == ["D5", "D9"]
    assert "a standard action left" in (await table.play("player: /status who:Rogue")).text


async def test_attacks_after_a_cut_lapse(table):
    await table.play(f"{DUEL}gm: /creature add name:Wolf at:F6\nplayer: /move to:4e")
    post = (await table.play("player: [Confirm]")).public[0]
    assert "No attack now for Wolf" in (await table.play("gm: [Stopped here]")).text
    stale = post.custom_ids[post.buttons.index("No attack", 1)]
    await table.press(table.server.member("gm"), table.recorder.press(post, stale))
    assert "cut short before it" in table.history[-1].text


async def test_the_gm_chooses_when_the_square_has_been_taken(table):
    await table.play(f"{DUEL}ann: /creature add name:Mage at:B6\n{PAST_THE_ORC}\nann: /move to:D5")
    [told] = (await table.play("gm: [Tripped]")).new
    assert "Mage has taken D5 since" in told.text
    assert told.buttons == ["Put it back there", "Nearest free square", "Leave it where it is"]
    assert "Only a GM" in await refused(table, "player: [Nearest free square]")
    await table.play("gm: [Nearest free square]")
    assert [await at(table, name) for name in ("Rogue", "Mage")] == ["C5", "D5"]


async def test_the_nearest_free_square_is_one_that_was_free_then(table):
    await table.play(
        """gm: /encounter start size:12x12 rules:pathfinder
        gm: /creature add name:Rogue at:G8 owner:player
        gm: /creature add name:Orc at:H8
        gm: /turn order counts:Orc 20, Rogue 10
        gm: /turn done
        player: /move to:G7 G5 done:true
        player: [Confirm]
        gm: /move who:Orc to:G8 action:move"""
    )
    assert "Put it back there" in (await table.play("gm: [Tripped]")).buttons
    await table.play("gm: [Nearest free square]")
    assert await at(table, "Orc") == "G8"
    assert await at(table, "Rogue") in ("G7", "F7", "H7", "F8", "F9", "G9", "H9")


async def test_the_gm_chooses_when_the_creature_has_moved_again(table):
    await table.play(f"{DUEL}{PAST_THE_ORC}\ngm: /turn next\nplayer: /move to:F6")
    assert "Rogue has moved since" in (await table.play("gm: [Stopped here]")).text
    await table.play("gm: [Put it back there]")
    assert await at(table, "Rogue") == "D5"


async def test_open_attacks_are_in_status_and_note_how_many_can_be_taken(table):
    await table.play(f"{DUEL}ann: /creature add name:Mage at:D3\n{PAST_THE_ORC}")
    await table.play("gm: /encounter rules open_figures:true")
    second = await table.play("ann: /move to:A3\nann: [Confirm]")
    assert "it has 2 attacks open, and can take 1" in second.public.text
    status = await table.play("gm: /status")
    assert status.text.count("Open: ⚔ **Orc**") == 2
    await table.play("gm: [Answer attacks]\ngm: [Attack made]")
    assert "has no such attack left" in await refused(table, "gm: [Attack made 2]")
    await table.play("gm: [Overrule]")
    assert "Open:" not in (await table.play("gm: /status")).text


async def test_eight_attackers_are_all_named_and_answered_from_a_list(table):
    await table.play(f"{RING}player: /move to:D3 E3")
    [post] = (await table.play("player: [Confirm]")).public
    assert post.text.count("⚔") == 8
    assert post.buttons == ["Answer attacks", "Attack and done", "Cast", "Done", "Take back"]
    assert "nothing to answer" in (await table.play("player: [Answer attacks]")).text
    await table.play("gm: [Answer attacks]\ngm: [No attack 2]\ngm: [Next]")
    page = (await table.play("gm: [Attack made 4]")).private
    assert "Page 2 of 2 · 6 still open" in page.text


async def test_a_check_with_no_dc_stands_until_the_gm_judges_it(table):
    await table.play(f"{DUEL}player: /move to:C5 D5 D6 action:tumble rolls:14")
    [post] = (await table.play("player: [Confirm]")).public
    assert "the GM judges it" in post.text
    assert post.pings == ["gm"]
    assert await at(table, "Rogue") == "D6"
    assert "Only a GM" in await refused(table, "player: [Check passes]")
    [ruling] = (await table.play("gm: [Check fails]")).new
    assert "Leaving D5 provokes **Orc**" in ruling.text
    await table.play("gm: [Stopped here]")
    assert await at(table, "Rogue") == "D5"


async def test_a_button_from_an_encounter_that_is_over_says_so(table):
    await table.play(f"{DUEL}{PAST_THE_ORC}\ngm: /encounter end\ngm: [Confirm]{DUEL}")
    assert "encounter that is over" in await refused(table, "gm: [Tripped]")


async def test_a_changed_answer_names_no_square_for_a_move_that_ends_in_fog(table):
    await table.play(f"{DUEL}gm: /creature place who:Orc at:C5\ngm: /terrain fog squares:E1:L10")
    await table.play("gm: /move who:Orc to:H5 action:move")
    assert (await table.play("player: [Tripped]")).pings == ["gm"]
    replies = await table.play("player: [Attack made]")
    assert "now ends at a square out of sight." in replies.new.public.text


async def test_the_gm_rules_on_a_flier_that_is_tripped(table):
    await table.play(f"{DUEL}gm: /creature edit who:Rogue key:fly value:60")
    await table.play("gm: /creature place who:Rogue at:D5 height:5")
    await table.play("gm: /move who:Rogue to:A5 action:move")
    assert "the GM rules whether it falls" in (await table.play("gm: [Tripped]")).text
    await table.play("gm: [Falls]")
    rogue = await creature(table, "Rogue")
    assert (rogue.height, rogue.prone) == (0, True)


async def test_a_creature_that_cannot_be_tripped_has_no_such_button(table):
    await table.play(f"{DUEL}gm: /creature edit who:Rogue key:untrippable value:yes")
    buttons = (await table.play(PAST_THE_ORC)).public.buttons
    assert "Stopped here" in buttons
    assert "Tripped" not in buttons


AMBUSH = """deny attach files
gm: /encounter start size:16x12 rules:pathfinder
gm: /encounter rules dice:table
gm: /creature add name:Fighter at:E5 owner:ann hp:30 ac:18 weapons:longsword +7 (1d8+4)
gm: /creature add name:Shaman at:G5 hp:14 ac:12
gm: /creature add name:Orc at:J8
gm: /creature add name:Ogre at:L8
gm: /turn order kind:initiative counts:Fighter 20, Shaman 14, Orc 12, Ogre 10
"""


@pytest.mark.parametrize(
    "attack",
    [
        "ann: /move to:F5\nann: /attack target:Shaman d20:15",
        "ann: /attack target:Shaman d20:15\nann: [Confirm]",
    ],
)
async def test_a_readied_attack_takes_its_step_back_with_it(table, attack):
    await table.play(
        f"""{AMBUSH}ann: /act action:ready done:true
        gm: /area add who:Shaman spell:web at:B10 dc:14 done:true
        gm: [Place]
        ann: [Act now]
        {attack}
        ann: /hp who:Shaman change:-25"""
    )
    assert await at(table, "Fighter") in ("F4", "F5")
    assert not (await table.encounter()).areas


async def test_all_mine_failed_asks_about_the_one_who_has_moved(table):
    await table.play(
        f"""{AMBUSH}ann: /area add spell:web at:L9 dc:15 done:true
        ann: [Place]
        gm: /turn done
        gm: /move who:Orc to:F6 done:true
        gm: [Confirm]"""
    )
    asked = (await table.play("gm: [All mine failed]")).text
    assert "would leave Orc grappled at J8" in asked
    assert "leave Ogre" not in asked
    await table.play("gm: [Put it back there]")
    assert await at(table, "Orc") == "J8"


UNHORSED = """deny attach files
gm: /encounter start size:20x14 rules:pathfinder
gm: /encounter rules dice:table
gm: /creature add name:Knight at:B9 owner:bob hp:28 ac:19 weapons:lance +6 (1d8+3)
gm: /creature add name:Horse at:C9 owner:bob size:large speed:50 reach:5
gm: /creature add name:Orc at:R2
gm: /creature add name:Ogre at:L9 size:large hp:31 ac:17 weapons:club +7 (2d8+7)
gm: /turn order kind:initiative counts:Knight 18, Horse 18, Orc 14, Ogre 12
bob: /act who:Knight action:mount
bob: /act who:Knight action:ready done:true
gm: /turn done
gm: /move who:Ogre to:F9
gm: /attack who:Ogre target:Knight d20:15 done:true
gm: /hp who:Knight change:-30
"""


async def test_a_thrown_riders_late_readied_action_gives_its_mount_no_second_turn(table):
    await table.play(f"{UNHORSED}bob: /move who:Horse to:C12 action:withdraw done:true")
    await table.play("bob: [Act now]")
    assert "it is Ogre's turn" in (await table.play("gm: /turn done")).text
    assert await at(table, "Horse") == "C12"


async def test_a_fall_from_the_saddle_is_no_later_move(table):
    cut = await table.play(f"{UNHORSED}bob: [Act now]\nbob: [Stop at G9]")
    assert "The GM chooses" not in cut.text
    assert await at(table, "Ogre") == "G9"
    assert (await creature(table, "Knight")).hp == 28


async def test_a_step_up_that_the_gm_finds_no_room_for_costs_nothing(table):
    await table.play(
        """gm: /encounter start size:12x10 rules:pathfinder
        gm: /creature add name:Fighter at:E5 owner:ann
        ann: /creature edit key:feats value:+Step Up
        gm: /creature add name:Shaman at:F5
        gm: /creature add name:Orc at:F2
        gm: /turn order kind:initiative counts:Fighter 20, Shaman 18, Orc 14
        ann: /turn done
        gm: /move who:Shaman to:G5 done:true
        gm: /move who:Orc to:F5 done:true
        ann: [Step Up]"""
    )
    assert "This lapses" in (await table.play("gm: [Leave it where it is]")).text
    await table.play("ann: /move to:D5 action:step")
    assert [await at(table, name) for name in ("Fighter", "Orc")] == ["D5", "F5"]


@pytest.mark.parametrize(
    ("choice", "hp", "square"),
    [("Leave it where it is", [20, 10], "G8"), ("Put it back there", [6, 14], "F8")],
)
async def test_a_made_up_turn_or_the_one_that_it_replaced_stands_but_never_both(
    table, choice, hp, square
):
    await table.play(
        f"""gm: /encounter start size:20x14 rules:pathfinder
        gm: /encounter rules dice:table
        gm: /creature add name:Fighter at:F8 owner:bob hp:28 weapons:axe +7 (1d8+4)
        gm: /creature add name:Wizard at:C10 owner:cat
        gm: /creature add name:Orc at:L7 hp:20 ac:13
        gm: /creature add name:Shaman at:H9 hp:14 ac:14
        gm: /turn order kind:initiative counts:Wizard 18, Orc 12, Fighter 10, Shaman 5
        cat: /area add spell:web at:O6 dc:15 level:5 done:true
        cat: [Place]
        gm: /move who:Orc to:G7 action:move done:true
        bob: /attack target:Orc d20:15
        bob: /hp who:Orc change:-14
        bob: /turn done
        gm: [Failed]
        gm: [Put it back there]
        bob: /move to:G8
        bob: /attack target:Shaman d20:15
        bob: /hp who:Shaman change:-4
        bob: /turn done
        gm: [Saved]
        gm: [{choice}]"""
    )
    assert [(await creature(table, name)).hp for name in ("Orc", "Shaman")] == hp
    assert await at(table, "Fighter") == square
    assert "out of turn" not in (await table.play("bob: /status")).text


async def test_the_private_list_turns_to_the_choice_that_an_answer_brings_up(table):
    await table.play(
        """gm: /encounter start size:20x14
        gm: /creature add name:Orc at:L7 count:6
        gm: /area add spell:web at:M8
        gm: [Place]
        gm: /move who:Orc 1 to:F7 action:double
        gm: /status
        gm: [Answer saves]"""
    )
    assert "Put it back there" in (await table.play("gm: [Failed]")).private.buttons

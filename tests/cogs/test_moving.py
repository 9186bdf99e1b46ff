import pytest

from tests.cogs.scenes import DUEL, at, creature, refused


async def test_a_safe_move_is_one_public_post_with_its_cost_and_the_map(table):
    await table.play(DUEL)
    [post] = (await table.play("player: /move to:b 8")).final
    assert post.to is None
    assert (
        "**Rogue** moves B5 → B8 · **15 ft** of 30 · 15 ft and a standard action left" in post.text
    )
    assert post.buttons == ["Cast", "Done", "Take back"]
    assert "Rogue" in post.alt


async def test_the_working_names_the_second_diagonal(table):
    await table.play(DUEL)
    replies = await table.play("player: /move to:C6 D7 E8")
    assert "B5 C6 D7 E8 · 5 + 10 (second diagonal) + 5" in replies.text


@pytest.mark.parametrize(
    "to", ["c7", " C 7 ", "B6, C7", "b6 > c7", "s se", "5ft s, se", "C7 · 10 ft · safe (Rogue)"]
)
async def test_a_route_can_be_typed_in_many_ways(table, to):
    await table.play(f"{DUEL}player: /move to:{to}")
    assert await at(table, "Rogue") == "C7"


async def test_a_bare_multiple_of_five_gets_a_question(table):
    await table.play(DUEL)
    question = await table.play("player: /move to:10s")
    assert question.buttons == ["10 squares", "10 feet"]
    await table.play("player: [10 feet]")
    assert await at(table, "Rogue") == "B7"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/move to:Z99", "off the map, which runs from A1 to L10"),
        ("/move to:Ork", "Did you mean Orc?"),
        ("/move to:3", "can't read"),
        ("/move to:B5", "is at B5 already"),
        ("/move to:Rogue", "is the one moving"),
        ("/move to:C5 who:Orc", "Orc is not yours"),
        ("/move to:C5 who:Nobody", "no creature called"),
        ("/move to:C7 rolls:12", "needs 0 checks"),
        ("/move to:C7 rolls:high", "as totals"),
        ("/move to:C7 height:7", "0, 5, 10"),
        ("/preview to:C5 who:Orc", "not on your side"),
    ],
)
async def test_bad_input_is_refused_in_private(table, line, cause):
    await table.play(DUEL)
    assert cause in await refused(table, f"player: {line}")


async def test_with_no_encounter_or_no_creature_the_remedy_is_named(table):
    assert "/encounter start" in await refused(table, "player: /move to:A1")
    await table.play(DUEL)
    assert "/creature add" in await refused(table, "stranger: /move to:A1")


async def test_a_move_that_provokes_is_previewed_and_then_pings_the_attacker(table):
    await table.play(DUEL)
    preview = await table.play("player: /move to:C5 D5 E5 F5")
    assert not preview.public
    assert "Leaving D5 provokes **Orc** · also E5" in preview.text
    assert await at(table, "Rogue") == "B5"
    [post] = (await table.play("player: [Confirm]")).public
    assert post.pings == ["gm"]
    assert post.buttons[:4] == ["No attack", "Attack made", "Stopped here", "Tripped"]
    assert await at(table, "Rogue") == "F5"


async def test_a_double_tap_acts_once_even_after_a_restart(table):
    await table.play(f"{DUEL}player: /preview to:B8\nrestart\nplayer: [Confirm]")
    assert "done already" in await refused(table, "player: again")
    assert (await creature(table, "Rogue")).turn.feet == 15


async def test_nobody_loses_a_standard_action_unasked(table):
    await table.play(DUEL)
    preview = await table.play("player: /move to:I9")
    assert not preview.public
    assert any(label.startswith("Stop at") for label in preview.buttons)
    assert (await table.play("player: /move to:I9 action:double")).public


async def test_only_a_gm_who_names_the_action_skips_the_preview(table):
    await table.play(DUEL)
    assert not (await table.play("player: /move to:C5 D5 E5 action:move")).public
    assert not (await table.play("gm: /move who:Rogue to:C5 D5 E5")).public
    posted = await table.play("gm: /move who:Rogue to:C5 D5 E5 action:move")
    assert "The GM did this for Rogue's player" in posted.public.text


async def test_a_preview_offers_the_alternatives_that_exist(table):
    await table.play(f"{DUEL}gm: /creature place who:Rogue at:D5")
    preview = await table.play("player: /move to:A5")
    assert "Confirm Withdraw Tumble" in " ".join(preview.buttons)
    assert "Withdraw: 15 ft · both actions · safe" in preview.text
    assert "withdraws D5 → A5" in (await table.play("player: [Withdraw]")).public.text


async def test_the_safe_way_round_is_offered_as_a_double_move(table):
    await table.play(f"{DUEL}gm: /creature edit who:Orc key:reach value:10")
    await table.play("gm: /creature place who:Orc at:E5")
    preview = await table.play("player: /move to:G7")
    assert "provokes **Orc**" in preview.text
    assert "⚔" not in (await table.play("player: [Double move]")).public.text
    assert await at(table, "Rogue") == "G7"


async def test_a_move_too_far_offers_as_far_as_it_gets_and_a_run(table):
    await table.play("gm: /encounter start size:20x3\nplayer: /creature add name:Monk at:A2")
    text = await refused(table, "player: /move to:R2")
    assert "It gets as far as M2" in text
    assert "/rule topic:move" in text
    assert table.history[-1].buttons == ["Stop at M2", "Run", "Ask the GM"]
    assert "runs A2 → R2 · **85 ft** of 120" in (await table.play("player: [Run]")).public.text


async def test_a_first_square_is_a_step_that_can_grow_into_a_move(table):
    await table.play(DUEL)
    assert "takes a 5-foot step" in (await table.play("player: /move to:B6")).text
    await refused(table, "player: /move to:B9")
    replies = await table.play("player: [Make it one move]")
    assert "moves B5 → B9 · **20 ft** of 30" in replies.text
    assert "became part of a longer move" in replies.text


async def test_a_preview_whose_ruling_has_changed_is_replaced(table):
    await table.play(f"{DUEL}player: /preview to:B6 B7 B8\ngm: /creature place who:Orc at:C7")
    replies = await table.play("player: [Confirm]")
    assert not replies.public
    assert "Things have changed" in replies.text
    assert "provokes **Orc**" in replies.text
    await table.play("player: [Confirm]")
    assert await at(table, "Rogue") == "B8"


async def test_a_preview_that_has_become_illegal_is_replaced_by_the_reason(table):
    await table.play(f"{DUEL}player: /preview to:B8\ngm: /terrain paint kind:solid squares:B8")
    [reply] = (await table.play("player: [Confirm]")).final
    assert reply.edit
    assert "Rock or a wall keeps Rogue out of B8" in reply.text
    assert "Confirm" not in reply.buttons


async def test_someone_elses_button_changes_nothing(table):
    preview = (await table.play(f"{DUEL}player: /preview to:B8")).final[-1]
    assert "someone else's" in (await table.click("stranger", preview, "Confirm")).text
    assert await at(table, "Rogue") == "B5"


async def test_a_player_can_preview_for_an_ally_but_not_confirm(table):
    await table.play(f"{DUEL}ann: /creature add name:Mage at:A1")
    preview = await table.play("player: /preview who:Mage to:C1")
    assert "**Mage** moves A1 → C1" in preview.text
    assert "Confirm" not in preview.buttons


async def test_a_route_is_built_with_arrows_through_an_ally_and_round_a_wall(table):
    await table.play(f"{DUEL}ann: /creature add name:Mage at:B6\ngm: /turn next")
    await table.play("gm: /terrain paint kind:solid squares:A7")
    pad = await table.play("player: [Move]")
    assert [label[0] for label in pad.buttons] == list("↖↑↗←→↙↓↘")
    paused = await table.play("player: [↓]")
    assert "cannot stop at B6" in paused.text
    assert "Confirm" not in paused.buttons
    assert "keeps Rogue out of A7" in (await table.play("player: [↙]")).text
    await table.play("player: [↓]\nplayer: [↘]\nplayer: [Back]\nplayer: [↓]\nplayer: [Confirm]")
    assert await at(table, "Rogue") == "B8"


async def test_the_pad_takes_a_flier_up(table):
    await table.play(f"{DUEL}player: /creature edit key:fly value:60")
    await table.play("player: /creature edit key:maneuver value:perfect\nplayer: /move")
    await table.play("player: [Up]\nplayer: [↓]\nplayer: [Confirm]")
    rogue = await creature(table, "Rogue")
    assert (str(rogue.at), rogue.height) == ("B6", 5)


async def test_autocomplete_rules_as_one_types(table):
    await table.play(DUEL)
    assert await table.suggest("player: /move to:b8") == ["B8 · 15 ft · safe (Rogue)"]
    [risky] = await table.suggest("player: /move to:C5 D5 E5")
    assert risky == "C5 D5 E5 · E5 · 15 ft · provokes Orc (Rogue)"
    assert await table.suggest("player: /move to:or") == ["Orc · D4 · 10 ft · safe (Rogue)"]
    assert "off the map" in (await table.suggest("player: /move to:Z9"))[0]
    assert all(label.startswith("C") for label in await table.suggest("player: /move to:c"))


async def test_a_creatures_name_takes_the_flank_among_equally_safe_squares(table):
    await table.play(f"{DUEL}ann: /creature add name:Mage at:F3")
    replies = await table.play("player: /move to:Orc")
    assert await at(table, "Rogue") == "D5"
    assert "Rogue flanks Orc with Mage: +2" in replies.text


async def test_several_monsters_move_in_one_command_and_one_post(table):
    await table.play(f"{DUEL}gm: /creature add name:Rat at:H8 count:3")
    [post] = (await table.play("gm: /move who:Rat 1, Rat 2 to:H10; I10")).final
    assert "**Rat 1** moves" in post.text
    assert "**Rat 2** moves" in post.text
    assert "of 30" not in post.text
    assert "3 creatures and 2 destinations" in await refused(table, "gm: /move who:Rat* to:A1; A2")
    await table.play("gm: /turn next\ngm: /move who:Rat* to:2n")
    assert [await at(table, f"Rat {n}") for n in (1, 2)] == ["H8", "I8"]


async def test_one_refusal_among_several_moves_nobody(table):
    await table.play(f"{DUEL}gm: /creature add name:Rat at:H8 count:2")
    assert "cannot stop at H9" in await refused(table, "gm: /move who:Rat* to:H9; H9")


async def test_a_missing_bonus_is_asked_for_and_kept(table):
    await table.play(f"{DUEL}gm: /terrain paint kind:water squares:B6")
    assert "I lack Rogue's Swim bonus" in (await table.play("player: /move to:B6")).text
    assert "must be at most" in await refused(table, "player: [Confirm]\nplayer: {bonus: 900}")
    replies = await table.play("player: [Confirm]\nplayer: {bonus: +30}")
    assert "against DC 10 (the water) · **success**" in replies.public.text
    assert (await creature(table, "Rogue")).skills == {"swim": 30}


async def test_a_preview_gives_the_chance_only_where_the_dc_may_be_known(table):
    await table.play(f"{DUEL}gm: /creature edit who:Orc key:cmd value:17")
    await table.play("player: /creature edit key:acrobatics value:6")
    tumble = "/preview who:Rogue to:C5 D5 D6 action:tumble"
    hidden = (await table.play(f"player: {tumble}")).text
    assert "DC Orc's CMD" in hidden
    assert "17" not in hidden
    assert "%" not in hidden
    assert (
        "DC 17 (Orc's CMD) · rolls at +6, 50% to pass" in (await table.play(f"gm: {tumble}")).text
    )
    await table.play("gm: /encounter rules open_figures:true")
    assert "50% to pass" in (await table.play(f"player: {tumble}")).text


async def test_a_gm_overrules_a_refusal_and_the_log_says_so(table):
    await table.play(f"{DUEL}gm: /terrain edge kind:wall where:A5:L5 south")
    await refused(table, "player: /move to:B7")
    appeal = (await table.play("player: [Ask the GM]")).public
    assert appeal.pings == ["gm"]
    assert "Only a GM" in await refused(table, "player: [Overrule]")
    await table.play("gm: [Overrule]")
    assert await at(table, "Rogue") == "B7"
    assert "The GM overruled" in (await table.play("player: /log")).text


async def test_doors_open_and_close_for_a_move_action(table):
    await table.play(f"{DUEL}gm: /terrain edge kind:wall where:A5:L5 south")
    await table.play("gm: /terrain edge kind:door where:B5 south")
    assert "opens the door at B5 south" in (await table.play("player: /act action:open")).text
    await table.play("player: /move to:B6\nplayer: /act action:close")
    assert await at(table, "Rogue") == "B6"
    assert [kind for _, kind in (await table.encounter()).board.edges()].count("door") == 1


async def test_a_certain_attack_is_not_offered_as_safer_than_a_tumble(table):
    await table.play("gm: /encounter start sample:mill")
    replies = await table.play("gm: /preview who:Fighter to:H5 action:tumble")
    assert "Confirm" in replies.buttons
    assert "Safer route" not in replies.buttons


async def test_a_preview_whose_flank_has_gone_is_replaced(table):
    await table.play(f"{DUEL}ann: /creature add name:Tor at:F4")
    assert "flanks Orc" in (await table.play("player: /preview to:D4")).text
    await table.play("ann: /move to:F3")
    again = await table.play("player: [Confirm]")
    assert not again.public
    assert "flanks Orc" not in again.text
    assert "Confirm" in again.buttons
    assert await at(table, "Rogue") == "B5"


async def test_an_old_pad_says_that_its_creature_has_moved(table):
    await table.play(f"{DUEL}player: /move\nplayer: [→]\nplayer: [↓]\nplayer: /move to:B8")
    assert "Rogue has moved since" in (await table.play("player: [→]")).text


async def test_a_group_moves_attack_buttons_say_whom_each_row_is_about(table):
    await table.play(
        f"{DUEL}gm: /creature add name:Rat 1 at:C4\ngm: /creature add name:Rat 2 at:A4"
    )
    [post] = (await table.play("gm: /move who:Rat* to:2n action:move")).public
    rows = [" ".join(button.label for button in row) for row in post.rows]
    first, second = (row for row in rows if "Attack made" in row)
    assert "Rat 1" in first
    assert "Rat 2" in second


async def test_a_players_action_that_provokes_is_previewed_first(table):
    await table.play(f"{DUEL}gm: /creature place who:Orc at:C5")
    before = await table.fight()
    preview = await table.play("player: /act action:cast")
    assert "provokes **Orc**" in preview.private.text
    assert (preview.public, await table.fight()) == ([], before)
    assert (await table.play("player: [Confirm]")).pings == ["gm"]


async def test_a_leg_may_name_its_way_first(table):
    await table.play(f"{DUEL}\nplayer: /move to:South 2, east 10 ft")
    assert await at(table, "Rogue") == "D7"


async def test_a_list_of_names_needs_no_commas(table):
    await table.play(f"{DUEL}\ngm: /creature condition who:rogue orc condition:shaken")
    assert all("shaken" in each.conditions for each in (await table.encounter()).creatures)


@pytest.mark.parametrize(
    ("start", "action", "end"),
    [
        ("D3", "", "D3"),
        ("D3", " action:move", "D3"),
        ("F3", "", "F4"),
        ("F3", " action:move", "F3"),
    ],
)
async def test_one_that_can_attack_already_takes_no_risk_for_a_flank(table, start, action, end):
    await table.play(f"""gm: /encounter start size:12x10
        gm: /creature add name:Rogue at:E4 owner:player
        gm: /creature add name:Wolf at:D4
        gm: /creature add name:Rat 1 at:{start}
        gm: /creature add name:Rat 2 at:E9""")
    assert "provokes" not in (await table.play(f"gm: /move who:Rat* to:Rogue{action}")).text
    assert await at(table, "Rat 1") == end

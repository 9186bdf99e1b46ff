from tests.cogs.scenes import DUEL, PAST_THE_ORC, at, creature, refused


async def test_taking_back_returns_the_feet_the_diagonals_and_the_actions(table):
    await table.play(DUEL)
    before = await creature(table, "Rogue")
    await table.play("player: /move to:C6 C7\nplayer: /move to:C9")
    assert "it is at C7 again" in (await table.play("player: /undo")).text
    await table.play("player: [Take back]")
    assert await creature(table, "Rogue") == before
    assert "taken back already" in await refused(table, "player: again")
    assert "no move of this turn" in await refused(table, "player: /undo")


async def test_only_the_latest_of_ones_own_moves_can_be_taken_back(table):
    first = (await table.play(f"{DUEL}player: /move to:B7")).final[-1]
    await table.play("player: /move to:B9")
    assert "done more since" in (await table.click("player", first, "Take back")).text
    assert "Only Rogue's player" in await refused(table, "stranger: [Take back]")
    await table.play("gm: /turn next")
    assert "turn is over" in await refused(table, "player: [Take back]")


async def test_after_an_answer_or_a_roll_only_a_gm_can(table):
    await table.play(f"{DUEL}{PAST_THE_ORC}\ngm: [Attack made]")
    assert "an attack has been answered" in await refused(table, "player: [Take back]")
    await table.play("gm: [Take back]\ngm: /terrain paint kind:water squares:B6")
    await table.play("player: /move to:B6 rolls:15\nplayer: [Confirm]")
    assert "a die has been rolled" in await refused(table, "player: /undo")


async def test_a_start_that_has_been_taken_is_not_shared(table):
    await table.play(f"{DUEL}ann: /creature add name:Mage at:A3\nplayer: /move to:B8")
    await table.play("ann: /move to:B5")
    assert "Mage has taken B5" in await refused(table, "player: /undo")


async def test_a_gm_undoes_any_change_repeatedly_and_asks_about_someone_elses(table):
    await table.play(DUEL)
    states = [await table.encounter()]
    for line in ("gm: /terrain paint kind:pit squares:A1", "player: /move to:B8", "gm: /turn next"):
        await table.play(line)
        states.append(await table.encounter())
    await table.play("gm: /undo")
    assert await table.encounter() == states[2]
    question = await table.play("restart\ngm: /undo")
    assert "someone else's: Rogue moves B5 → B8" in question.private.text
    await table.play("gm: [Confirm]")
    assert await table.encounter() == states[1]
    await table.play("gm: /undo")
    assert await table.encounter() == states[0]
    await table.play("gm: /undo\ngm: /undo")
    assert "nothing to undo" in await refused(table, "gm: /undo")


async def test_an_agreed_undo_never_takes_a_later_change(table):
    await table.play(f"{DUEL}player: /move to:B7\ngm: /undo\nplayer: /move to:B9")
    assert "More has happened" in (await table.play("gm: [Confirm]")).text
    assert await at(table, "Rogue") == "B9"


async def test_the_log_is_paged_and_says_who_did_what(table):
    await table.play(DUEL + "gm: /turn next\n" * 9 + "player: /move to:B8")
    latest = await table.play("stranger: /log")
    assert "@player: Rogue moves B5 → B8, 15 ft." in latest.text
    assert latest.buttons == ["Older"]
    assert "@gm: Joining foes: Orc at E4." in (await table.play("stranger: [Older]")).text
    assert "no page 9" in await refused(table, "stranger: /log page:9")


async def test_the_log_tells_of_an_undo_once(table):
    await table.play(f"{DUEL}gm: /move who:Orc to:H4\ngm: /undo")
    assert (await table.play("player: /log")).text.count("The GM undid") == 1

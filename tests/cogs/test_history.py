import pytest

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
    assert "an attack or a question on it has been answered" in await refused(
        table, "player: [Take back]"
    )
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


CUT_SHORT = """
gm: /encounter start size:14x10
gm: /terrain edge kind:door where:G4 north
gm: /creature add name:Orc at:A4
gm: /creature add name:Tor at:C5 owner:ann
gm: /creature add name:Wizard at:H5 owner:bo
gm: /move who:Orc to:6e action:move
"""
DOOR = f"{DUEL}gm: /terrain edge kind:door where:B5 east\n"


async def test_an_attack_provoked_from_a_square_never_reached_lapses_with_the_cut(table):
    await table.play(f"{CUT_SHORT}gm: /act who:Orc action:cast")
    assert "Open: ⚔ **Wizard**" in (await table.play("bo: /status")).text
    assert "No attack now for Wizard" in (await table.play("ann: [Tripped]")).text
    status = (await table.play("bo: /status")).text
    assert "⚔ **Wizard**" not in status
    assert "⚔ **Tor** on Orc, casting" in status  # From where it was tripped, it provokes Tor.


async def test_a_door_opened_from_a_square_never_reached_is_shut_again(table):
    await table.play(CUT_SHORT)
    board = (await table.encounter()).board
    assert "opens the door" in (await table.play("gm: /act who:Orc action:open")).text
    await table.play("ann: [Tripped]")
    assert (await table.encounter()).board == board


async def test_a_finished_turn_that_a_foe_has_answered_needs_the_gm(table):
    await table.play(f"{DUEL}player: /move to:B8\nplayer: /turn done\ngm: /move who:Orc to:C7")
    assert "Orc has acted on it since" in await refused(table, "player: /undo")


async def test_taking_back_does_not_turn_a_new_wall_into_a_door(table):
    await table.play(f"{DOOR}player: /act action:open\ngm: /terrain edge kind:wall where:B5 east")
    board = (await table.encounter()).board
    assert "has been changed since" in await refused(table, "player: /undo")
    await table.play("gm: [Take back]")
    assert (await table.encounter()).board == board


async def test_taking_back_does_not_shut_a_door_through_a_creature(table):
    await table.play(f"{DUEL}gm: /terrain edge kind:door where:B6:B7 east")
    await table.play("player: /act action:open\ngm: /creature add name:Ogre at:B6 size:large")
    assert "Ogre" in await refused(table, "player: /undo")


async def test_a_trip_that_is_withdrawn_gives_back_the_cost_of_standing_up(table):
    await table.play(f"{DUEL}player: /move to:C5 D5 D6")
    [post] = (await table.play("player: [Confirm]")).public
    await table.play("gm: [Tripped]")
    assert "stands up" in (await table.play("player: /act action:stand")).public.text
    await table.click("gm", post, "Attack made")
    rogue = await creature(table, "Rogue")
    assert (str(rogue.at), rogue.prone, rogue.turn.used) == ("D6", False, 1)


async def test_taking_back_standing_up_keeps_the_timer(table):
    await table.play(f"{DUEL}player: /creature condition condition:prone rounds:3")
    before = await creature(table, "Rogue")
    assert (await table.play("player: /act action:stand\nplayer: /undo")).public
    assert await creature(table, "Rogue") == before


@pytest.mark.parametrize("order", ["kind:free", "counts:Rogue 20, Orc 10"])
async def test_a_done_tapped_by_mistake_can_be_taken_back(table, order):
    await table.play(f"{DUEL}gm: /turn order {order}\nplayer: /turn done\nplayer: /undo")
    assert "moves B5 → B8" in (await table.play("player: /move to:B8")).public.text


async def test_a_door_that_another_has_walked_through_needs_the_gm(table):
    await table.play(f"{DOOR}ann: /creature add name:Mage at:A5\nplayer: /act action:open")
    await table.play("ann: /move to:B5 C5 C6")
    assert "Mage has acted on it since" in await refused(table, "player: /undo")


async def test_a_move_from_whose_end_one_has_attacked_needs_the_gm(table):
    await table.play(f"{DUEL}player: /move to:D5\ngm: /move who:Orc to:H4 action:move")
    await table.play("player: [Attack made]")
    assert "Orc has acted on it since" in await refused(table, "player: /undo")

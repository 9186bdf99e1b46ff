"""What the bot says before a move, and why it says no."""

import pytest

FLANK = """gm: /encounter start size:14x10 rules:pathfinder
gm: /creature add name:Orc at:E5
gm: /creature add name:Tor at:D5 owner:bo
gm: /creature add name:Rogue at:F4 owner:ann
"""


async def test_overlays_name_a_safe_step_even_with_no_action_left(table):
    await table.play(FLANK)
    assert "F5 (a 5-foot step, safe)" in (await table.play("ann: /map show:flanks")).text
    await table.play("ann: /act action:standard\nann: /act action:move action")
    text = (await table.play("ann: /map show:range")).text
    assert "A 5-foot step, safely: E3:G3 E4 G4 F5:G5" in text
    assert "One move" not in text


async def test_moving_to_an_ally_in_reach_speaks_of_no_attack(table):
    await table.play(f"{FLANK}gm: /creature place who:Tor at:G4")
    assert "Rogue can reach Tor from F4 already" in (await table.play("ann: /move to:Tor")).text


async def test_a_move_after_a_step_and_a_door_says_why_it_is_not_one_move(table):
    await table.play(f"{FLANK}gm: /terrain edge kind:door where:G3 east")
    await table.play("ann: /move to:G3\nann: /act action:open")
    text = (await table.play("ann: /move to:J3")).text
    assert "a move, action:open and another move are three actions" in text
    assert "/undo" in text


@pytest.mark.parametrize(
    ("setup", "says"),
    [
        ("/terrain edge kind:low wall where:E5 east", "behind a low wall: +4 AC"),
        ("/terrain paint kind:obstacle squares:F5", "behind an obstacle: +4 AC"),
        ("/creature place who:Tor at:G5", "behind Tor: +4 AC"),
        ("/terrain edge kind:wall where:F1:F10 east", "total cover"),
    ],
)
async def test_measure_says_what_gives_cover_and_how_much(table, setup, says):
    await table.play(f"{FLANK}gm: {setup}")
    assert says in (await table.play("ann: /measure from:J5 to:Orc")).text


async def test_measure_words_a_flank(table):
    await table.play(f"{FLANK}ann: /move to:F5")
    assert "Rogue flanks Orc with Tor: +2" in (await table.play("ann: /measure to:Orc")).text


async def test_a_range_too_big_to_work_out_says_so(table, monkeypatch):
    await table.play(FLANK)
    assert "stopped at the nearest" not in (await table.play("ann: /map show:range")).text
    monkeypatch.setattr("bot.rules.movement.work.BUDGET", 8)
    monkeypatch.setattr("bot.rules.movement.range._USUAL_MAP", 20)
    assert "stopped at the nearest" in (await table.play("ann: /map show:range")).text


async def test_a_suggestion_has_the_ruling_of_the_move_or_none(table, monkeypatch):
    await table.play(f"{FLANK}gm: /creature place who:Rogue at:C3")
    (whole,) = await table.suggest("ann: /move to:H7")
    assert whole.startswith("H7 · ")
    monkeypatch.setattr("bot.rules.movement.work.BUDGET", 8)
    assert await table.suggest("ann: /move to:H7") == ["H7"]


async def test_a_search_for_a_flank_that_is_cut_short_keeps_the_safe_way(table, monkeypatch):
    await table.play(f"{FLANK}gm: /creature place who:Rogue at:B5")
    await table.play("gm: /creature edit who:Rogue key:speed value:60")
    for budget in range(100, 3000, 100):
        monkeypatch.setattr("bot.rules.movement.work.BUDGET", budget)
        text = (await table.play("ann: /preview to:Orc")).text
        assert "provokes" not in text, budget


@pytest.mark.parametrize("aim", ["Rogue", "M13 height:10", "AA27 M13 height:0"])
async def test_a_flight_too_long_for_the_best_route_still_gets_one_and_says_so(table, aim):
    await table.play("""gm: /encounter start size:60x60
gm: /creature add name:Rogue at:J10 owner:ann
gm: /creature add name:Dragon at:AO41 size:huge
gm: /creature edit who:Dragon key:fly value:150
gm: /creature place who:Dragon at:AO41 height:30""")
    text = (await table.play(f"gm: /preview who:Dragon to:{aim}")).text
    assert ("225 ft" if aim == "Rogue" else "210 ft") in text.splitlines()[0]
    assert "may not be the safest" in text


async def test_a_fliers_flanks_say_at_what_height_they_are(table):
    await table.play(f"{FLANK}ann: /creature edit key:fly value:60")
    await table.play("gm: /creature place who:Rogue at:H2 height:20")
    assert "only 20 ft up" in (await table.play("ann: /map show:flanks")).text


async def test_a_groups_target_is_suggested_once(table):
    await table.play(FLANK)
    assert await table.suggest("gm: /move who:Tor, Rogue to:orc") == ["Orc"]


async def test_an_undo_does_not_repeat_the_advice_to_undo(table):
    await table.play(f"{FLANK}gm: /terrain paint kind:water squares:N1")
    assert "/undo brings it back" in (await table.play("gm: /terrain resize size:10x10")).text
    text = (await table.play("gm: /undo")).text
    assert "That cut off" in text
    assert "/undo" not in text


async def test_several_creatures_are_handed_over_at_once(table):
    await table.play(FLANK)
    text = (await table.play("gm: /creature edit who:Orc, Tor owner:cy")).text
    assert "Orc is now run by" in text
    assert "Tor is now run by" in text

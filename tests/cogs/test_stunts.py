"""Jumps, attacks in passing and the player's word, played through the cogs."""

from pathlib import Path

from tests.cogs.scenes import at, creature, refused

CHASM = """
gm: /encounter start size:12x6
gm: /terrain paint kind:pit squares:E1:F5
gm: /creature add name:Rogue at:B1 owner:player
gm: /creature edit who:Rogue key:acrobatics value:8
"""
SKIRMISH = """
gm: /encounter start size:14x8
gm: /creature add name:Rogue at:A2 owner:player
gm: /creature add name:Orc 1 at:E2
player: /creature edit who:Rogue key:feats value:+Spring Attack
"""


async def test_a_jump_is_offered_where_it_saves_an_action_and_never_taken_unasked(table):
    await table.play(CHASM)
    offer = await table.play("player: /move to:G2")
    assert "Jump: 25 ft" in offer.text
    assert await at(table, "Rogue") == "B1"
    assert "DC 10" in (await table.play("player: [Jump]")).text
    assert "Jump" not in (await table.play("player: /preview to:D6")).text


async def test_speed_adds_to_the_roll_of_a_jump(table):
    await table.play(CHASM + "gm: /creature edit who:Rogue key:speed value:50")
    assert "rolls at +16" in (await table.play("player: /move to:G1 action:jump")).text
    assert "+16) against DC 10" in (await table.play("player: [Confirm]")).text


async def test_a_near_miss_is_its_players_save(table):
    await table.play(CHASM + "gm: /terrain floor squares:E1:F5 feet:-30")
    missed = await table.play("player: /move to:G1 action:jump rolls:7\nplayer: [Confirm]")
    assert "DC 20 Reflex" in missed.text
    assert (await creature(table, "Rogue")).clinging
    await refused(table, "stranger: [Holds]")
    assert "30 ft (3d6 damage), and lands prone at F1" in (await table.play("player: [Falls]")).text
    await table.play("gm: [Take back]")
    rogue = await creature(table, "Rogue")
    assert (str(rogue.at), rogue.prone, rogue.floor) == ("B1", False, 0)


async def test_a_bad_miss_names_its_dice(table):
    await table.play(CHASM)
    fell = await table.play("player: /move to:G1 action:jump rolls:2\nplayer: [Confirm]")
    assert "falls 10 ft (1d6 damage), and lands prone at E1" in fell.text


async def test_an_attack_that_stops_a_jumper_stops_it_at_the_take_off(table):
    await table.play(CHASM + "gm: /creature add name:Orc at:G2")
    await table.play("player: /move to:D1 G1 action:jump rolls:15\nplayer: [Confirm]")
    assert await at(table, "Rogue") == "G1"
    await table.play("gm: [Stopped here]")
    assert await at(table, "Rogue") == "D1"


async def test_a_push_off_a_ledge_waits_for_the_gm(table):
    await table.play(SKIRMISH + "gm: /terrain floor squares:F1:N8 feet:-20")
    await table.play(
        "gm: /creature place who:Rogue at:D2\nplayer: /push who:Orc 1 feet:10 toward:e"
    )
    assert await at(table, "Orc 1") == "E2"
    await table.play("gm: [Push it in]")
    orc = await creature(table, "Orc 1")
    assert (str(orc.at), orc.floor, orc.prone) == ("F2", -20, True)


async def test_spring_attack_is_offered_and_can_be_taken_back(table):
    await table.play(SKIRMISH)
    assert "attacks from D2 · ends at A2" in (await table.play("player: /preview to:Orc 1")).text
    assert "Attacks **Orc 1** from D2" in (await table.play("player: [Spring Attack]")).text
    await table.play("player: [Take back]")
    assert (await creature(table, "Rogue")).turn.used == 0


async def test_a_cut_before_the_attack_cancels_it(table):
    await table.play(SKIRMISH + "gm: /creature add name:Wolf at:A1")
    await table.play("player: /move to:D2, orc 1, C4 action:spring attack\nplayer: [Confirm]")
    assert await at(table, "Rogue") == "C4"
    await table.play("gm: [Stopped here]")
    assert await at(table, "Rogue") == "A2"
    assert (await creature(table, "Rogue")).turn.used == 2


async def test_two_possible_targets_are_asked_about(table):
    await table.play(SKIRMISH + "gm: /creature add name:Wolf at:E3")
    assert "to:Orc 1 D2 A2" in await refused(table, "player: /move to:D2 A2 action:spring attack")


async def test_a_gms_rider_rides_by_with_a_feat_that_players_do_not_know(table):
    await table.play(
        SKIRMISH
        + """
        gm: /creature add name:Raider at:L5
        gm: /creature add name:Worg at:L3 size:large
        gm: /creature edit who:Raider key:feats value:+Ride-By Attack
        gm: /act who:Raider action:mount
        gm: /creature place who:Rogue at:H5
        """
    )
    rode = await table.play("gm: /move who:Raider to:Rogue F3 action:charge")
    assert "Attacks **Rogue** from I3" in rode.text
    assert "provokes" not in rode.text
    assert await at(table, "Raider") == "F3"


async def test_the_players_word_is_in_the_post_and_spares_no_hidden_enemy(table):
    await table.play(SKIRMISH + "gm: /creature place who:Rogue at:D2")
    await table.play("gm: /creature add name:Lurker at:D1 hidden:true")
    assert "Lurker" not in (await refused(table, "player: /move to:B2 unprovoked:Lurk"))
    moved = await table.play("player: /move to:B2 unprovoked:orc*")
    assert "On its player's word, it does not provoke Orc 1" in moved.text
    [record] = (await table.encounter()).records
    assert [attack.name for attack in record.attacks] == ["Lurker"]


async def test_woodland_stride_does_not_help_against_a_spell(table):
    await table.play(SKIRMISH + "player: /creature edit who:Rogue key:feats value:+Woodland Stride")
    await table.play("gm: /terrain paint kind:difficult squares:A1:C8")
    assert "Woodland Stride" in (await table.play("player: /move to:A4")).text
    await table.play("gm: /area add squares:A5:C8 name:Vines effect:difficult\ngm: [Place]")
    await table.play("player: /move to:A5")
    assert (await creature(table, "Rogue")).turn.feet == 20


async def test_a_jump_is_offered_to_an_explorer_however_far_it_has_to_walk(table):
    await table.play(
        """
        gm: /encounter start size:24x3
        gm: /terrain paint kind:pit squares:R1:S3
        gm: /creature add name:Rogue at:A2 owner:player
        gm: /turn order kind:explore
        """
    )
    assert "Jump: 110 ft" in await refused(table, "player: /move to:W2")


async def test_a_charge_a_leap_a_flyby_and_a_late_step_up_need_no_overrule(table):
    script = Path(__file__).parents[1] / "scripts" / "stunts.txt"
    replies = await table.play(script.read_text(encoding="utf-8"))
    assert "🚫" not in replies.text
    ends = {"Cavalier": "J2", "Rogue": "H11", "Harpy": "F7", "Fighter": "P12"}
    assert {name: await at(table, name) for name in ends} == ends
    assert "Fighter has made its attack on Witch" in replies.text


TRENCH = """gm: /encounter start size:16x10
gm: /terrain floor squares:E1:F10 feet:-20"""


async def test_a_jumpers_save_comes_back_when_a_trip_is_withdrawn(table):
    await table.play(f"""{TRENCH}
        gm: /creature add name:Rogue at:B3 owner:bo
        gm: /creature add name:Imp at:C2
        bo: /move to:G3 action:jump rolls:7
        bo: [Confirm]
        gm: [Tripped]""")
    assert "Holds" in (await table.play("gm: [No attack]")).public.buttons


async def test_a_push_that_the_gm_allows_names_its_fall(table):
    await table.play(f"""{TRENCH}
        gm: /creature add name:Monk at:H5 owner:ann
        gm: /creature add name:Orc at:G5
        ann: /push who:Orc feet:10 toward:w""")
    assert "Orc falls 20 ft (2d6 damage)" in (await table.play("gm: [Push it in]")).public.text


async def test_a_shot_on_the_run_needs_no_reach(table):
    await table.play("""gm: /encounter start size:16x10
        bo: /creature add name:Rogue at:C3
        gm: /creature add name:Archer at:K5
        bo: /creature edit key:feats value:+Shot on the Run
        bo: /move to:Archer C6 action:attack on the move""")
    assert await at(table, "Rogue") == "C6"

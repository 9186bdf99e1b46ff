"""Searching, traps that settle themselves, and ambushes."""

import pytest

from tests.cogs.scenes import at, creature, refused

HALL = """gm: /encounter start size:20x5 rules:pathfinder
gm: /creature add name:Rogue at:C3 owner:ann hp:30
gm: /creature add name:Tor at:B3 owner:bo hp:30
gm: /turn order kind:explore
"""
SEARCH = "ann: /act action:search"


def trap(squares="G3", options="find:20 disarm:20 damage:4"):
    return f"gm: /area add squares:{squares} effect:trap name:Scythe {options}\ngm: [Place]\n"


def figure(key, bonus, who="Rogue"):
    return f"gm: /creature edit who:{who} key:{key} value:{bonus:+}\n"


async def known_areas(table):
    return (await table.play("ann: /status")).text.count("Area:")


@pytest.mark.parametrize(
    ("squares", "dc", "found"), [("D3", 10, True), ("G3", 8, True), ("G3", 9, False)]
)
async def test_each_ten_feet_adds_one_to_the_dc(table, squares, dc, found):
    await table.play(HALL + trap(squares, f"find:{dc}"))
    table.dice.randint = lambda low, high: 10
    assert ("finds Scythe" in (await table.play(SEARCH)).text) is found
    assert await known_areas(table) == found


@pytest.mark.parametrize(
    "obstacle",
    [
        "gm: /creature place who:Rogue at:N3",
        "gm: /terrain edge kind:wall where:E1:E5 east",
        "gm: /terrain light level:dark",
        "gm: /terrain fog squares:F1:T5",
        "gm: /creature condition who:Rogue condition:blinded",
    ],
)
async def test_a_search_finds_only_what_is_near_and_in_sight(table, obstacle):
    await table.play(f"{HALL}{trap()}{figure('perception', 99)}{obstacle}")
    assert "nothing new" in (await table.play(SEARCH)).text


async def test_a_failure_and_an_empty_room_get_the_same_reply(table):
    replies = []
    for name, secrets in (("empty", ""), ("failed", trap()), ("no dc", trap(options="damage:1"))):
        await table.play(f"channel {name}\n{HALL}{secrets}{figure('perception', -50)}")
        told = await table.play(SEARCH)
        replies.append([(m.text, m.buttons, m.files) for m in told if m.to != "gm"])
        assert any("Scythe" in message.text for message in told.direct) is (name == "no dc")
    assert replies[0] == replies[1] == replies[2]


async def test_each_creature_has_one_try_at_each_thing(table):
    await table.play(f"{HALL}{trap()}{figure('perception', -50)}{SEARCH}")
    assert "die has been rolled" in await refused(table, "ann: [Take back]")
    await table.play(figure("perception", 99) + figure("perception", 99, "Tor"))
    assert "nothing new" in (await table.play(SEARCH)).text
    assert "finds Scythe" in (await table.play("bo: /act action:search")).text


async def test_a_secret_door_is_found_and_opened(table):
    await table.play(f"""{HALL}{figure("perception", 99)}
        gm: /terrain edge kind:wall where:C1:C5 east
        gm: /terrain edge kind:secret door where:C3 east find:25""")
    assert "a secret door at C3 east" in (await table.play(SEARCH)).text
    await table.play("ann: [Open it]\nann: /move to:E3")
    assert await at(table, "Rogue") == "E3"


async def test_a_hidden_creature_is_found_by_its_stealth(table):
    await table.play(f"""{HALL}gm: /turn order kind:free
        gm: /creature add name:Imp at:F3 hidden:true
        gm: /creature add name:Ghost at:F4 hidden:true
        {figure("stealth", 5, "Imp")}{figure("perception", 99)}""")
    told = await table.play(SEARCH)
    assert "Imp" in told.public.text
    assert "Ghost" not in told.public.text
    assert "Ghost" in told.direct.text


async def test_a_found_trap_is_avoided_and_its_dcs_stay_secret(table):
    await table.play(f"{HALL}{trap()}{figure('perception', 99)}{SEARCH}")
    assert "DC 20" not in (await table.play("ann: /status")).text
    await table.play("ann: /move who:party to:L3")
    assert await at(table, "Rogue") == "L3"
    assert not (await creature(table, "Rogue")).wounds


@pytest.mark.parametrize(("total", "traps", "wounds"), [(20, 0, 0), (16, 1, 0), (15, 1, 4)])
async def test_disabling_a_trap(table, total, traps, wounds):
    await table.play(f"{HALL}{trap()}{figure('perception', 99)}{SEARCH}")
    assert "cannot reach" in await refused(table, "ann: /act action:disable trap")
    await table.play("ann: [Disable Scythe]\nann: [Go to F3]\nann: [Disable it]")
    await table.play(f"ann: {{total: {total}}}")
    assert await known_areas(table) == traps
    assert (await creature(table, "Rogue")).wounds == wounds


async def test_a_trap_with_no_dc_to_disable_it_calls_the_gm(table):
    await table.play(HALL + trap("D3", "find:0") + figure("disable device", 5) + SEARCH)
    told = await table.play("ann: /act action:disable trap")
    assert "gm" in told.public[-1].pings
    await table.play("gm: /area remove name:Scythe")
    assert "waits" not in (await table.play("ann: /status")).text


async def test_a_trap_with_a_save_settles_itself_and_is_known(table):
    await table.play(HALL + trap("G1:G5", "damage:4 save:Reflex dc:15 condition:prone"))
    told = await table.play("ann: /move who:party to:L3")
    assert "sets off Scythe" in told.public.text
    assert not told.direct
    await table.play("ann: [Failed]")
    rogue = await creature(table, "Rogue")
    assert (str(rogue.at), rogue.wounds, rogue.prone) == ("G3", 4, True)
    assert "waits" not in (await table.play("gm: /status")).text
    assert await known_areas(table) == 1


async def test_a_trap_with_nothing_to_roll_waits_for_the_gm_and_is_then_avoided(table):
    await table.play(HALL + trap(options=""))
    told = await table.play("ann: /move to:L3")
    assert "Scythe" in told.direct.text
    await table.play("ann: /move to:I3")
    assert "Scythe" not in (await table.play("ann: /status")).text
    await table.play("ann: /move to:D3")
    assert await at(table, "Rogue") == "D3"


AMBUSH = f"""{HALL}gm: /terrain edge kind:wall where:H1:H4 east
gm: /encounter sight on:true
gm: /creature add name:Imp at:I1 hidden:true
{figure("stealth", 0, "Imp")}"""


async def test_those_who_miss_an_ambusher_that_another_spots_are_surprised(table):
    await table.play(AMBUSH + figure("perception", 99) + figure("perception", -50, "Tor"))
    told = await table.play("ann: /move who:party to:I5")
    assert "Noticed by Rogue: Imp" in told.public.text
    assert "Surprised: Tor." in (await table.play("gm: [GM: start the fight]")).text


async def test_a_walk_stops_for_an_ambusher_that_is_spotted(table):
    await table.play(AMBUSH + figure("perception", 99) + "ann: /move who:party to:T5")
    assert await at(table, "Rogue") == "H5"


async def test_an_ambush_that_nobody_notices_is_the_gms_secret(table):
    await table.play(AMBUSH + figure("perception", -50) + figure("perception", -50, "Tor"))
    told = await table.play("ann: /move who:party to:K5")
    assert not any("Imp" in m.text or "fight" in " ".join(m.buttons) for m in told if m.to != "gm")
    assert not (await table.play("ann: /move who:party to:L5")).direct
    await table.click("gm", told.direct[-1], "GM: start the fight")
    assert all(
        each.turn.round == 0 and each.turn.done for each in (await table.encounter()).creatures[:2]
    )


async def test_a_stat_block_brings_perception_stealth_and_hit_dice(table):
    await table.play(f"{HALL}gm: /creature import at:K3")
    block = "Imp CR 2\nLE Tiny outsider\nInit +3; Senses darkvision 60 ft.; Perception +7\n"
    await table.submit("gm", text=f"{block}hp 16 (3d10)\nSpeed 20 ft.\nSkills Fly +21, Stealth +40")
    imp = await creature(table, "Imp")
    assert (imp.skills["perception"], imp.skills["stealth"], imp.hit_dice) == (7, 40, 3)


SCYTHE = """deny attach files
gm: /encounter start size:12x6 rules:pathfinder name:One
gm: /creature add name:Rin at:A2 owner:bob hp:30
gm: /area add squares:F1:F6 effect:trap name:Scythe save:Reflex dc:18 damage:8
gm: [Place]
gm: /turn order kind:explore
"""


async def test_a_trap_goes_off_once_on_a_rider(table):
    await table.play(
        f"""{SCYTHE}gm: /creature add name:Horse at:B2 size:large owner:bob hp:30
        bob: /act who:Rin action:mount
        bob: /move who:Rin to:G2
        bob: [All mine failed]"""
    )
    assert [each.hp for each in (await table.encounter()).creatures] == [22, 22]


async def test_a_rest_heals_what_a_late_save_lets_through(table):
    await table.play(f"{SCYTHE}bob: /move to:H2\nbob: /party rest\nbob: [Failed]")
    assert (await creature(table, "Rin")).hp == 23


async def test_the_party_takes_no_open_save_to_the_next_map(table):
    await table.play(f"{SCYTHE}bob: /move to:H2")
    assert "still open for Rin" in await refused(table, "gm: /encounter next size:8x8")
    await table.play("gm: [Answer]\ngm: [Failed]\ngm: /encounter next size:8x8")
    assert (await creature(table, "Rin")).hp == 22
    await table.play("gm: /encounter next earlier:One")
    assert await at(table, "Rin") == "F2"


async def test_a_lone_walker_is_asked_about_a_hazard_on_its_way_to_the_unknown(table):
    await table.play(
        """gm: /encounter start size:12x2 rules:pathfinder
        gm: /creature add name:Rin at:B1 owner:bob hp:30
        gm: /area add squares:C1:C2 effect:hazard name:Fire
        gm: [Place]
        gm: /terrain light level:dark
        bob: /creature edit key:light value:torch
        gm: /encounter sight on:true
        gm: /turn order kind:explore"""
    )
    assert "Fire" in (await table.play("bob: /move to:L1")).private.text
    await table.play("bob: [Confirm]")
    assert await at(table, "Rin") == "J1"


async def test_a_second_rest_straight_after_the_first_asks(table):
    await table.play(f"{SCYTHE}gm: /hp who:Rin change:-9\nbob: /party rest")
    assert "just rested" in (await table.play("bob: /party rest")).private.text
    assert (await creature(table, "Rin")).hp == 22
    await table.play("bob: [Confirm]\nbob: /move to:B2\nbob: /party rest")
    assert (await creature(table, "Rin")).hp == 24


async def test_a_known_trap_deals_one_roll_to_a_mount_and_its_rider(table):
    await table.play(
        f"""{SCYTHE.replace("damage:8", "damage:20d100")}gm: /area reveal name:Scythe
        gm: /creature add name:Horse at:B2 size:large owner:bob hp:5000
        bob: /creature edit who:Rin key:hp value:5000/5000
        bob: /act who:Rin action:mount
        bob: /move who:Rin to:H2
        bob: [Confirm]
        bob: [Failed]
        bob: [Failed 2]"""
    )
    rider, horse = (await table.encounter()).creatures
    assert rider.hp == horse.hp < 5000


async def test_a_trap_is_disabled_from_behind_a_horse_that_fills_the_corridor(table):
    await table.play(
        """gm: /encounter start size:12x2 rules:pathfinder
        gm: /creature add name:Horse at:E1 size:large owner:ann
        gm: /creature add name:Rogue at:D1 owner:bob hp:20
        gm: /area add squares:G1:G2 effect:trap name:Darts find:0 disarm:10 damage:1d6
        gm: [Place]
        gm: /turn order kind:explore
        bob: /act action:search
        bob: [Disable Darts]
        bob: {total: 10}"""
    )
    assert not (await table.encounter()).areas


async def test_a_secret_door_that_is_found_from_afar_is_walked_to_and_opened(table):
    opened = await table.play(
        """gm: /encounter start size:10x5 rules:pathfinder
        gm: /creature add name:Rook at:B2 owner:ro
        gm: /creature edit who:Rook key:perception value:+20
        gm: /terrain edge kind:secret door where:D2 east find:10
        gm: /turn order kind:explore
        ro: /act action:search
        ro: [Open it]
        ro: [Go to D2]
        ro: [Open it]"""
    )
    assert "opens" in opened.text
    assert await at(table, "Rook") == "D2"


DARTS = """deny attach files
gm: /encounter start size:8x8 rules:pathfinder
gm: /creature add name:Ann at:B2 owner:ann hp:30
gm: /creature add name:Bo at:A2 owner:bo hp:30
gm: /area add squares:D2 effect:trap name:Darts save:Reflex dc:30 damage:2d6
gm: [Place]
gm: /turn order kind:explore
ann: /move who:party to:G2
ann: [Failed]
"""


async def test_followers_go_round_the_trap_that_their_leader_has_sprung(table):
    await table.play(f"{DARTS}ann: /move who:party to:G6")
    assert (await at(table, "Ann"), (await creature(table, "Bo")).hp) == ("G6", 30)
    assert (await creature(table, "Bo")).at.x > 3


async def test_a_known_traps_damage_cannot_be_taken_back_by_its_victim(table):
    await table.play(f"{DARTS}ann: /move to:E2\nann: /move to:D2\nann: [Confirm]")
    assert "Ask the GM" in (await table.play("ann: [Take back]")).buttons
    assert await at(table, "Ann") == "D2"


@pytest.mark.parametrize(("effect", "hp"), [("damage:10", 25), ("", 30)])
async def test_a_save_that_grows_too_old_while_exploring_is_settled(table, effect, hp):
    await table.play(DARTS.replace("damage:2d6", effect).replace("ann: [Failed]", ""))
    await table.play("bo: /move to:B5\nbo: /move to:A5\n" * 16)
    assert not any(record.open_prompts for record in (await table.encounter()).records)
    await table.play("gm: /encounter next size:8x8")
    assert (await creature(table, "Ann")).hp == hp


@pytest.mark.parametrize("beyond", ["F2", "H2"])
async def test_a_party_walks_on_without_a_leader_who_alone_is_beyond_a_trap(table, beyond):
    await table.play(f"""gm: /encounter start size:12x3 rules:pathfinder
        gm: /creature add name:Mer at:D2 owner:ann hp:30
        gm: /creature add name:Ez at:C2 owner:bo hp:30
        gm: /turn order kind:explore
        gm: /area add squares:E1:E3 effect:trap name:Glyph damage:1
        gm: [Place]
        ann: /move to:F2
        ann: /move to:{beyond}""")
    walk = await table.play("ann: /move who:party to:A2")
    assert "Mer stays: Mer would enter Glyph" in walk.text
    assert [await at(table, name) for name in ("Mer", "Ez")] == [beyond, "A2"]


PASSAGE = """gm: /encounter start size:20x8 rules:pathfinder
gm: /creature add name:Mer at:B4 owner:bo hp:16
gm: /creature add name:Ez at:A4 owner:cy hp:16
gm: /creature edit who:* key:perception value:+30
gm: /terrain edge kind:wall where:A4:T4 south
gm: /terrain edge kind:open door where:L4 south
gm: /terrain edge kind:wall where:K5:K8 east
gm: /terrain edge kind:wall where:L5:L8 east
gm: /creature add name:Sneak at:L8 hidden:true
gm: /turn order kind:explore
"""


@pytest.mark.parametrize("who", ["Mer", "party"])
async def test_with_sight_off_a_walk_stops_where_a_hiding_foe_is_noticed(table, who):
    await table.play(f"{PASSAGE}gm: /creature edit who:Sneak key:stealth value:0")
    assert "Noticed by" in (await table.play(f"bo: /move who:{who} to:T4")).text
    assert await at(table, "Mer") in ("K4", "L4")


async def test_with_sight_off_the_gm_hears_of_a_hiding_foe_that_is_walked_past(table):
    await table.play(f"{PASSAGE}gm: /creature edit who:Sneak key:stealth value:90")
    walk = await table.play("bo: /move who:party to:T4")
    assert "in sight of Sneak" in walk.seen_by("gm").text
    assert "Sneak" not in walk.seen_by("bo").text
    assert await at(table, "Mer") == "T4"


@pytest.mark.parametrize("sight", [False, True])
async def test_a_walk_does_not_stop_for_a_hiding_foe_too_far_off_to_notice(table, sight):
    await table.play("""deny attach files
        gm: /encounter start size:90x1 rules:pathfinder
        gm: /creature add name:Mer at:A1 owner:bo
        gm: /creature edit who:Mer key:perception value:+30
        gm: /creature add name:Sneak at:BZ1 hidden:true
        gm: /creature edit who:Sneak key:stealth value:0""")
    await table.play("gm: /encounter sight on:true\n" * sight + "gm: /turn order kind:explore")
    assert "foe" not in (await table.play("bo: /move to:J1")).public.text
    assert "Noticed by Mer" in (await table.play("bo: /move to:Z1")).text
    assert await at(table, "Mer") == "R1"


async def test_a_double_tap_is_one_try_and_the_next_tap_another(table, monkeypatch):
    monkeypatch.setattr(table.bot.traffic, "tries", {})  # However slow the machine is.
    await table.play(HALL + trap("D3", "find:1 disarm:12") + figure("disable device", 0) + SEARCH)
    table.dice.randint = lambda low, high: 10
    await table.play("ann: [Disable Scythe]")
    assert "double tap" in await refused(table, "ann: again")
    table.dice.randint = lambda low, high: 12
    assert "is disabled" in (await table.play("ann: again")).text


async def test_open_door_is_taken_for_open(table):
    await table.play(f"{HALL}gm: /terrain edge kind:door where:C3 east")
    assert "opens" in (await table.play("ann: /act action:Open door")).text


async def test_a_player_is_asked_before_resting_beside_what_the_gm_has_yet_to_name(table):
    await table.play(f"{HALL}gm: /creature add name:Sneak at:E3 hidden:true")
    await table.play("ann: /move who:party to:E3")
    assert "run into" in (await table.play("ann: /party rest")).text
    assert "rests" in (await table.play("ann: [Confirm]")).text


@pytest.mark.parametrize(
    ("does", "answer", "square"),
    [
        ("save:Fortitude dc:25 condition:paralyzed", "Failed", "E3"),
        ("save:Fortitude dc:25 condition:paralyzed", "Saved", "H3"),
        ("save:Reflex dc:25 condition:prone", "Failed", "E3"),
        ("save:Will dc:25 condition:shaken", "Failed", "H3"),
        ("condition:stunned", "Failed", "E3"),
    ],
)
async def test_a_known_trap_that_halts_its_victim_ends_the_move(table, does, answer, square):
    await table.play(f"{HALL}{trap('E1:E5', does)}gm: /area reveal name:Scythe")
    await table.play(f"ann: /move to:H3\nann: [Confirm]\nann: [{answer}]")
    assert str((await creature(table, "Rogue")).at) == square

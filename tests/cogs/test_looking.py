from tests.cogs.scenes import DUEL, refused


async def test_range_tells_one_move_from_two_and_safe_from_not(table):
    await table.play("gm: /encounter start size:14x1\nplayer: /creature add name:Rogue at:A1")
    shown = await table.play("player: /map show:range")
    assert not shown.public
    assert "One move, safely: B1:G1\nA double move, safely: H1:M1" in shown.text
    await table.play("gm: /creature add name:Ogre at:F1 reach:10")
    shown = await table.play("player: /map show:range")
    assert "One move, safely: B1:D1\nOne move, with an attack or a check: E1" in shown.text


async def test_threats_list_each_enemys_squares(table):
    await table.play(DUEL)
    assert (
        "**Orc** at E4: D3:F3 D4 F4 D5:F5" in (await table.play("player: /map show:threats")).text
    )


async def test_flanks_come_with_their_cost(table):
    await table.play(f"{DUEL}ann: /creature add name:Mage at:F3")
    assert "**Orc**: D5 (10 ft, safe)" in (await table.play("player: /map show:flanks")).text


async def test_a_foes_range_is_the_gms(table):
    await table.play(DUEL)
    await refused(table, "player: /map show:range who:Orc")
    assert "One move" in (await table.play("gm: /map show:range who:Orc")).text


async def test_an_area_crops_the_map_and_post_shares_it_once(table):
    await table.play(DUEL)
    assert "A3" in (await table.play("player: /map area:A3:F6")).alt
    assert (await table.play("player: [Post]")).public.files
    await refused(table, "player: again")


async def test_a_player_sees_of_a_foe_only_what_shows(table):
    await table.play(f"{DUEL}gm: /creature edit who:Orc key:feats value:Mobility")
    await table.play("gm: /creature condition who:Orc condition:entangled rounds:3")
    text = (await table.play("player: /status who:Orc")).text
    assert "**Orc** is at E4 · Medium · reach 5 ft" in text
    assert "entangled" in text
    assert not any(word in text for word in ("Speed", "Mobility", "3 rounds"))


async def test_measure_gives_distance_reach_and_cover(table):
    await table.play(DUEL)
    assert "**30 ft**" in (await table.play("ann: /measure from:a1 to:E5")).text
    await table.play(
        "gm: /creature place who:Rogue at:D4\ngm: /terrain edge kind:low wall where:D4 e"
    )
    text = (await table.play("player: /measure to:orc")).text
    assert "Orc is within Rogue's reach of 5 ft" in text
    assert "Orc has cover from Rogue" in text


async def test_help_needs_no_encounter(table):
    assert "/encounter start" in (await table.play("ann: /help")).private.text


async def test_a_very_long_reach_is_shown_only_the_flanks_within_its_range(table):
    await table.play("""
        gm: /encounter start size:60x3
        gm: /creature add name:Kraken at:A2 reach:100 speed:10 side:party
        gm: /creature add name:Orc at:T2
        gm: /creature add name:Ally at:U2 side:party
    """)
    text = (await table.play("gm: /map show:flanks who:Kraken")).text
    assert "B2 (a 5-foot step, safe)" in text
    assert "out of range" not in text
    assert "I looked only at squares within its range" in text

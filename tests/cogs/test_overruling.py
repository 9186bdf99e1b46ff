from tests.cogs.scenes import DUEL, at, refused


async def test_overrule_is_not_offered_for_a_space_off_the_map(table):
    await table.play(f"{DUEL}gm: /creature add name:Ogre at:J8 size:large")
    replies = await table.play("gm: /move who:Ogre to:L10")
    assert "🚫" in replies.text
    assert "Overrule" not in replies.buttons


async def test_a_request_goes_stale_once_its_creature_has_moved(table):
    await table.play(f"{DUEL}player: /creature edit key:speed value:10")
    await table.play("player: /move to:L9\nplayer: [Ask the GM]\nplayer: /move to:B7")
    assert "has moved" in await refused(table, "gm: [Overrule]")


async def test_a_step_allowed_out_of_turn_is_still_a_step(table):
    await table.play(f"{DUEL}gm: /creature place who:Orc at:C5")
    await table.play("gm: /turn order counts:Orc 20, Rogue 10\nplayer: /move to:A5")
    replies = await table.play("player: [Ask the GM]\ngm: [Overrule]")
    assert "takes a 5-foot step" in replies.text
    assert ("provokes" in replies.text, await at(table, "Rogue")) == (False, "A5")


async def test_the_gm_is_asked_again_if_more_than_the_named_rule_would_be_broken(table):
    await table.play(f"{DUEL}gm: /terrain fog squares:G1:L10")
    await table.play("gm: /terrain edge kind:wall where:H1:H10 east")
    await table.play("player: /move to:J5\nplayer: [Ask the GM]")
    assert "wall between H5 and I5" in (await table.play("gm: [Overrule]")).private.text
    assert await at(table, "Rogue") == "B5"
    await table.play("gm: [Confirm]")
    assert await at(table, "Rogue") == "J5"

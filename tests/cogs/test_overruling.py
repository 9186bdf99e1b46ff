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

"""The GM is told when play waits for them."""

import pytest

TABLE = """gm: /encounter start size:14x1
gm: /creature add name:Mira at:B1 owner:ann
gm: /creature add name:Tor at:A1 owner:bo
"""
ORDERS = ["explore", "free", "initiative counts:Mira 20, Tor 10"]
MISHAPS = {
    "unseen": "gm: /creature add name:Ghoul at:E1 hidden:true",
    "trap": "gm: /area add squares:E1 effect:trap name:Spikes\ngm: [Place]",
}
ERASE = "ann: /privacy delete\nann: [Delete my data]"
CALL = "@gm to say what Mira ran into"


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("mishap", MISHAPS)
async def test_nudges_and_reminders_name_the_gm_until_they_attend_to_it(table, order, mishap):
    await table.play(f"{TABLE}gm: /turn order kind:{order}\n{MISHAPS[mishap]}")
    await table.play("gm: /encounter reminders hours:2\nann: /move to:G1")
    nudge = await table.play("ann: /turn nudge")
    assert "gm" in nudge.pings
    assert CALL in nudge.text
    assert not any(word in nudge.text for word in ("Ghoul", "Spikes", "trap", "/turn next"))
    await table.play("gm: /creature add name:Imp at:N1 hidden:true\nrestart")
    assert CALL in (await table.play("wait 130 minutes")).text
    await table.play("gm: /creature condition who:Mira condition:shaken")
    assert "gm" not in (await table.play("cy: /turn nudge")).pings


async def test_the_gm_is_still_named_after_the_party_walks_on(table):
    await table.play(f"{TABLE}gm: /turn order kind:explore\n{MISHAPS['unseen']}")
    await table.play("ann: /move who:party to:K1\nann: /move to:B1\nann: /move to:A1")
    assert CALL in (await table.play("ann: /turn nudge")).text


async def test_a_mishap_that_the_table_did_not_see_changes_no_nudge(table):
    await table.play(f"{TABLE}gm: /creature hide who:Mira\n{MISHAPS['trap']}\nann: /move to:G1")
    assert (await table.play("cy: /turn nudge")).pings == ["bo"]


async def test_a_nudge_offers_no_next_turn_while_exploring(table):
    await table.play("gm: /encounter start size:5x5\ngm: /turn order kind:explore")
    nudge = await table.play("ann: /turn nudge")
    assert nudge.text.endswith("@gm to go on")


@pytest.mark.parametrize("where", ["table", "elsewhere"])
@pytest.mark.parametrize("order", ORDERS[1:])
async def test_erasing_on_ones_own_turn_calls_the_gm(table, order, where):
    await table.play(f"{TABLE}gm: /turn order kind:{order}")
    channel = table.server.channel.id
    [call] = (await table.play(f"channel {where}\n{ERASE}")).public
    assert (call.channel, call.pings) == (channel, ["gm"])
    assert "the player of Mira has left" in call.text
    assert "@ann" not in call.text


@pytest.mark.parametrize("order", ["explore", "initiative counts:Tor 20, Mira 10"])
async def test_erasing_while_play_can_go_on_calls_nobody(table, order):
    await table.play(f"{TABLE}gm: /turn order kind:{order}")
    assert not (await table.play(ERASE)).pings


async def test_a_call_that_cannot_be_posted_is_sent_directly(table):
    await table.play(f"{TABLE}deny send messages\nchannel elsewhere")
    [call] = (await table.play(ERASE)).direct
    assert call.to == "gm"
    assert "the player of Mira has left" in call.text


@pytest.mark.parametrize("revival", ["[GM: change]\ngm: [Miss]", "/hp who:Ghoul change:+20"])
async def test_a_foe_that_is_up_again_after_the_fight_calls_the_gm(table, revival):
    await table.play(
        """gm: /encounter start size:10x6
        gm: /creature add name:Ghoul at:D4 hp:3 ac:5
        pike: /creature add name:Pike at:C4 weapons:sword +9 (1d2+5)
        gm: /turn order kind:initiative counts:Pike 20, Ghoul 10
        pike: /attack d20:12
        gm: [GM: explore]"""
    )
    [*_, news] = (m for m in await table.play(f"gm: {revival}") if "Able to fight" in m.text)
    assert "GM: start the fight" in news.buttons
    assert "a fight with Ghoul" in (await table.play("gm: /status")).text

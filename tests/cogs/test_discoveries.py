"""What players find out is public, what they do not stays secret, and the GM hears of both."""

import pytest

from tests.cogs.scenes import at
from tests.cogs.test_twin_tables import Twins

HALL = """gm: /encounter start size:14x8
gm: /creature add name:Mira at:B2 owner:ann
"""
DRAFT = """gm: /encounter start size:24x3 draft:true
gm: /creature add name:Mira at:A2 owner:ann
gm: /creature add name:Far at:T2
gm: /area add squares:R1:R3 effect:difficult name:Mud
gm: [Place]
"""
DARK, SIGHT = "gm: /terrain light level:dark", "gm: /encounter sight on:true"


@pytest.mark.parametrize(
    "lit",
    [
        "gm: /terrain light level:lit\ngm: /terrain light level:dark",
        "gm: /creature place who:Mira at:S2\ngm: /creature place who:Mira at:A2",
        "gm: /terrain light squares:S2\ngm: /terrain light squares:S2 lamp:none",
    ],
)
async def test_what_the_party_saw_in_a_draft_is_not_shown_when_it_opens(table, lit):
    twins = Twins(table)
    await twins.set_up(f"{DRAFT}{DARK}\n{SIGHT}", lit)
    for line in ("gm: /encounter open", "ann: /status", "ann: /map area:all", "ann: /log"):
        assert await twins.compare(line)
    assert "Far" not in table.history.seen_by("ann").text


async def test_what_is_in_sight_as_a_draft_opens_is_remembered(table):
    await table.play(f"{DRAFT}{SIGHT}\ngm: /encounter open\n{DARK}")
    status = (await table.play("ann: /status")).text
    assert "Last seen: **Far** at T2" in status
    assert "Mud" in status


async def test_a_saved_draft_has_explored_nothing(table):
    await table.play(f"{DRAFT}{SIGHT}\ngm: /encounter save name:x\nchannel other")
    await table.play(f"gm: /encounter start saved:x draft:true\n{DARK}\ngm: /encounter open")
    assert len(list((await table.encounter()).fog.squares())) > 60


async def test_a_follower_that_meets_a_hidden_creature_stops_the_walk_in_public(table):
    await table.play(
        f"""{HALL}gm: /creature add name:Tor at:E6 owner:bo
        gm: /creature add name:Ghoul at:C3 hidden:true
        gm: /turn order kind:explore"""
    )
    replies = await table.play("bo: /move who:party to:M6")
    assert "something is in Mira's way after B2" in replies.public.text
    assert "unseen Ghoul at C3" in replies.direct.text
    assert "Ghoul" not in replies.seen_by("bo").text
    assert "Mira's way" in (await table.play("ann: /log")).text


@pytest.mark.parametrize(
    "script",
    [
        "ann: /move to:C2 D2 E2 F2 G2",
        "gm: /turn order kind:explore\nann: /move who:party to:K2",
        "ann: /move to:F2 action:teleport\nann: [Confirm]",
        "gm: /creature add name:Orc at:C2\nann: /push who:Orc feet:20",
        "gm: /creature add name:Orc at:E2\nann: /push who:Orc feet:20\ngm: [Allow it]",
    ],
)
async def test_the_gm_is_told_who_was_met(table, script):
    await table.play(f"{HALL}gm: /creature add name:Ghoul at:F2 hidden:true")
    replies = await table.play(script)
    assert "stopped at E2 by the unseen Ghoul at F2" in replies.seen_by("gm").private.text
    assert "Ghoul" not in replies.seen_by("ann").text


@pytest.mark.parametrize("effect", ["mist", "dark", "light"])
async def test_an_area_round_a_hidden_creature_casts_no_shadow(table, effect):
    twins = Twins(table)
    await twins.set_up(
        f"{HALL}gm: /creature add name:Orc at:M2\n{SIGHT}\ngm: /terrain light level:dim",
        f"""gm: /creature add name:Spy at:H3 hidden:true
        gm: /area add shape:emanation feet:10 at:Spy effect:{effect}
        gm: [Place]""",
    )
    for line in ("ann: /map area:all", "ann: /status", "ann: /move to:F2", "ann: /measure to:Orc"):
        assert await twins.compare(line)


async def test_a_mist_that_hides_its_bearer_is_drawn(table):
    await table.play(
        f"""{HALL}{SIGHT}
        gm: /creature add name:Witch at:H3
        gm: /area add shape:emanation feet:10 at:Witch effect:mist name:Pall
        gm: [Place]"""
    )
    status = (await table.play("ann: /status")).text
    assert "Pall" in status
    assert "around" not in status


async def test_a_mount_keeps_its_turn_under_an_unseen_rider(table):
    twins = Twins(table)
    await twins.set_up(
        f"{HALL}gm: /creature add name:Worg at:H3 size:large",
        """gm: /creature add name:Spy at:G3 hidden:true
        gm: /creature condition who:Spy condition:invisible
        gm: /creature reveal who:Spy
        gm: /act who:Spy action:quick mount""",
        "gm: /turn order kind:initiative counts:Mira 20, Worg 10",
    )
    for line in ("ann: /turn done", "ann: /status", "gm: /move who:Worg to:H6 done:true"):
        assert await twins.compare(line)
    assert "it is Worg's turn" in table.history.seen_by("ann").text
    assert (await at(table, "Spy"), (await table.encounter()).round) == ("H6", 2)


async def test_walks_are_forgotten_after_a_save(table):
    await table.play(
        f"""deny attach files
        {HALL}gm: /creature add name:Tor at:B3 owner:bo
        gm: /turn order kind:explore
        ann: /area add spell:grease at:B2
        ann: [Place]
        ann: [Saved]
        gm: /area remove name:Grease"""
    )
    sizes = []
    for _ in range(3):
        await table.play("ann: /move who:party to:H2\nann: /move who:party to:C2\n" * 12)
        sizes.append(len((await table.encounter()).model_dump_json()))
    assert sizes[-1] < 1.1 * sizes[-2] < 1.2 * sizes[0]


async def test_a_dc_that_is_changed_out_of_sight_is_remembered_as_it_was(table):
    twins = Twins(table)
    await twins.set_up(
        f"""{HALL}gm: /terrain paint kind:water squares:B5:C6 dc:10
        {SIGHT}
        gm: /terrain edge kind:wall where:A3:C3 south""",
        "gm: /terrain paint kind:water squares:B5:C6 dc:25",
    )
    assert await twins.compare("ann: /preview to:C5")
    assert "DC 10" in table.history[-1].text

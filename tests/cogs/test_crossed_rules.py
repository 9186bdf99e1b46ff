"""Where one rule crosses another: conditions and actions, jumps, charges, floors and climbs."""

import pytest

from tests.cogs.scenes import at, creature, refused

STABLE = """
gm: /encounter start size:14x10
gm: /creature add name:Knight at:C3 owner:ann
gm: /creature add name:Horse at:D3 size:large speed:50 owner:ann
"""
WEBBED = """
gm: /area add squares:C3 effect:difficult condition:grappled save:Reflex dc:15 name:Web
gm: [Place]
ann: [Failed]
"""
HOLDS = [f"gm: /creature condition who:Knight condition:{bond}" for bond in ("pinned", "grappled")]


@pytest.mark.parametrize("hold", [*HOLDS, WEBBED])
@pytest.mark.parametrize("action", ["mount", "quick mount"])
async def test_one_who_is_held_cannot_mount(table, hold, action):
    await table.play(STABLE + hold)
    assert "cannot move" in await refused(table, f"ann: /act who:Knight action:{action}")


@pytest.mark.parametrize("action", ["dismount", "quick dismount"])
async def test_one_who_is_held_cannot_dismount(table, action):
    await table.play(STABLE + "ann: /act who:Knight action:mount\n" + HOLDS[1])
    assert "grappled" in await refused(table, f"ann: /act who:Knight action:{action}")


async def test_one_who_is_held_by_a_web_can_teleport_out(table):
    await table.play(STABLE + WEBBED)
    await table.play("ann: /move who:Knight to:J8 action:teleport\nann: [Confirm]")
    knight = await creature(table, "Knight")
    assert (str(knight.at), knight.conditions) == ("J8", ())


async def test_the_nauseated_take_no_standard_action_but_a_move_action(table):
    await table.play("""
        gm: /encounter start size:10x10
        gm: /creature add name:Tor at:C3 owner:bo
        gm: /terrain edge kind:locked door where:C3 east dc:5
        bo: /act action:open
        gm: /turn next
        gm: /creature condition who:Tor condition:nauseated
    """)
    assert "nauseated" in await refused(table, "bo: /act action:force door")
    await table.play("bo: /move to:C6")
    assert await at(table, "Tor") == "C6"


@pytest.mark.parametrize(
    ("kind", "to", "feet"),
    [
        ("heavy", "B11", 20),
        ("difficult", "B10", 15),
        ("obstacle", "B11", 10),
        ("raised", "B11", 10),
    ],
)
async def test_a_jump_of_one_square_costs_what_the_step_costs(table, kind, to, feet):
    await table.play(f"""
        gm: /encounter start size:12x12
        gm: /terrain paint kind:{kind} squares:B9:F12
        gm: /creature add name:Mira at:A11 owner:ann
        ann: /move to:{to} action:jump
    """)
    assert (await creature(table, "Mira")).turn.feet == feet


async def test_no_preview_offers_a_jump_that_clears_nothing(table):
    preview = await table.play("""
        gm: /encounter start size:12x1
        gm: /terrain paint kind:heavy squares:F1
        gm: /creature add name:Mira at:A1 owner:ann
        ann: /preview to:F1
    """)
    assert "40 ft" in preview.text
    assert "jump" not in preview.text.lower()


LISTS = """
gm: /encounter start size:20x14 rules:pathfinder
gm: /creature add name:Lancer at:B6 owner:ann
gm: /creature add name:Ghoul at:J6
"""
DARK_CORNER = "gm: /terrain light level:dim\ngm: /area add squares:J5:K7 effect:dark\ngm: [Place]\n"


@pytest.mark.parametrize(
    "murk",
    [
        "gm: /area add spell:obscuring mist who:Ghoul\ngm: [Place]",
        "gm: /area add squares:E1:F14 effect:mist\ngm: [Place]",
        DARK_CORNER,
    ],
)
async def test_nobody_charges_what_is_totally_concealed(table, murk):
    await table.play(LISTS + murk)
    assert "cannot see Ghoul" in await refused(table, "ann: /move to:Ghoul action:charge")


async def test_darkvision_allows_a_charge_at_one_in_the_dark(table):
    await table.play(LISTS + DARK_CORNER + "gm: /creature edit who:Lancer key:darkvision value:60")
    await table.play("ann: /move to:Ghoul action:charge")
    assert await at(table, "Lancer") == "I6"


async def test_nobody_charges_the_invisible(table):
    await table.play(LISTS + "gm: /creature condition who:Lancer condition:invisible")
    assert "cannot see Lancer" in await refused(
        table, "gm: /move who:Ghoul to:Lancer action:charge"
    )


@pytest.mark.parametrize("feet", [5, -5])
async def test_a_trap_follows_its_floor(table, feet):
    await table.play(f"""
        gm: /encounter start size:20x10
        gm: /creature add name:Rogue at:C2 owner:ann
        gm: /area add squares:D1:D10 effect:trap name:Darts
        gm: [Place]
        gm: /terrain floor squares:D1:L10 feet:{feet}
        ann: /move to:F2
    """)
    assert await at(table, "Rogue") == "D2"


@pytest.mark.parametrize("feet", [40, -40])
async def test_a_web_and_its_captive_follow_their_floor(table, feet):
    await table.play(STABLE + WEBBED + f"gm: /terrain floor squares:all feet:{feet}")
    assert (await creature(table, "Knight")).conditions == ("grappled",)


CLIFF = """
gm: /encounter start size:16x12
gm: /terrain floor squares:H1:P12 feet:30
gm: /creature add name:Mira at:{start} owner:ann
ann: /move to:G3 height:{height} rolls:{roll}
ann: [Confirm]
"""


@pytest.mark.parametrize(("start", "height"), [("H3", 15), ("H3", 25), ("J3", 20)])
async def test_a_bad_slip_in_going_over_an_edge_may_be_a_fall(table, start, height):
    await table.play(CLIFF.format(start=start, height=height, roll=1))
    mira = await creature(table, "Mira")
    assert (mira.at.x, mira.height, mira.clinging) == (6, 25, True)
    assert "25 ft (2d6 damage)" in (await table.play("gm: [Falls]")).text


async def test_a_near_miss_in_going_over_an_edge_stays_on_top(table):
    await table.play(CLIFF.format(start="H3", height=15, roll=11))
    assert await at(table, "Mira") == "H3"

"""What listed spells and auras do to fliers, to sight and to those whom they come onto."""

import pytest

from tests.cogs.scenes import creature, refused

FIELD = """
    gm: /encounter start size:24x14 rules:pathfinder
    gm: /creature add name:Mira at:B7 owner:ann"""


def placed(options):
    return f"gm: /area add {options}\ngm: [Place]"


def flier(name, square, height):
    return f"""
        gm: /creature add name:{name} at:X14
        gm: /creature edit who:{name} key:fly value:60
        gm: /creature place who:{name} at:{square} height:{height}"""


async def concealment(table, viewer, target):
    text = (await table.play(f"gm: /measure from:{viewer} to:{target}")).text
    return next(kind for kind in ("no", "total", "has") if f"{kind} concealment" in text)


@pytest.mark.parametrize("spell", ["grease at:D7", "sleet storm at:L7"])
async def test_a_slip_ends_all_movement_for_the_turn(table, spell):
    await table.play(f"{FIELD}\n{placed(f'spell:{spell}')}")
    await table.play("ann: /move to:C7 D7 E7\nann: [Confirm]\nann: [Failed]")
    assert "Slipping" in await refused(table, "ann: /move to:A7")


@pytest.mark.parametrize(
    ("spell", "feet"), [("web", 30), ("solid fog", 30), ("sleet storm", 15), ("ice storm", 15)]
)
async def test_a_flier_is_slowed_only_by_what_fills_the_air(table, spell, feet):
    await table.play(f"{FIELD}{flier('Owl', 'J6', 10)}\n{placed(f'spell:{spell} at:L6')}")
    text = (await table.play("gm: /preview who:Owl to:K6 L6 M6")).text
    assert f"**{feet} ft**" in text
    assert "Acrobatics" not in text
    assert "**15 ft**" in (await table.play("gm: /preview who:Owl to:3e unhindered:true")).text


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        (("D6", 60), ("L6", 60), "no"),
        (("D6", 15), ("T6", 15), "total"),
        (("D6", 20), ("T6", 20), "no"),
        (("L6", 60), ("L6", 0), "total"),
        (("L6", 20), ("L6", 15), "has"),
        (("C6", 100), ("X6", 0), "no"),
    ],
)
async def test_fog_hides_only_what_it_lies_between(table, one, other, kind):
    await table.play(f"{FIELD}{flier('Owl', *one)}{flier('Bat', *other)}")
    await table.play(placed("spell:fog cloud at:L6"))
    assert await concealment(table, "Owl", "Bat") == kind


async def test_sleet_hides_a_neighbour_and_daylight_only_cancels_darkness(table):
    await table.play(
        f"{FIELD}\ngm: /creature add name:Orc at:C7\ngm: /creature add name:Shade at:K7"
    )
    await table.play(placed("spell:sleet storm at:B7"))
    assert await concealment(table, "Mira", "Orc") == "total"
    await table.play("gm: /area remove name:Sleet\ngm: /terrain light level:dark")
    await table.play(placed("spell:daylight at:B7"))
    assert await concealment(table, "Mira", "Shade") == "no"
    await table.play(placed("spell:darkness at:K7"))
    assert await concealment(table, "Mira", "Shade") == "total"


@pytest.mark.parametrize(("spell", "caught"), [("flame strike", True), ("confusion", False)])
async def test_only_a_cylinder_ignores_a_wall(table, spell, caught):
    await table.play(f"""{FIELD}
        gm: /creature add name:Goblin at:J6
        gm: /terrain edge kind:wall where:I1:I14 east""")
    assert ("Goblin" in (await table.play(f"gm: /area add spell:{spell} at:I6 ne")).text) == caught


@pytest.mark.parametrize("toward", ["Stirge", "Up"])
@pytest.mark.parametrize(("spell", "height"), [("burning hands", 15), ("cone of cold", 55)])
async def test_a_cone_goes_straight_up(table, toward, spell, height):
    await table.play(f"{FIELD}{flier('Stirge', 'B7', height)}\ngm: /creature add name:Orc at:C7")
    text = (await table.play(f"ann: /area add spell:{spell} toward:{toward}")).text
    assert "cone up" in text
    assert "Catches **Stirge**\n" in text


async def test_a_line_takes_a_corner_only_for_a_creature_with_no_cover(table):
    await table.play(f"""{FIELD}
        gm: /terrain paint kind:solid squares:C1:J7
        gm: /creature add name:Guard at:F8""")
    bolt = "ann: /area add spell:lightning bolt toward:"
    assert "Catches **Guard**" in (await table.play(f"{bolt}Guard")).text
    assert "cover nothing" in await refused(table, f"{bolt}F8")


async def test_the_outlined_are_seen_in_the_dark_and_though_invisible(table):
    await table.play(f"""{FIELD}
        gm: /creature add name:Ogre at:H7
        gm: /creature condition who:Ogre condition:invisible
        gm: /encounter sight on:true
        gm: /terrain light level:dark""")
    assert "Now in sight: Ogre" in (await table.play(placed("spell:faerie fire at:Ogre"))).text
    assert await concealment(table, "Mira", "Ogre") == "no"


async def test_glitterdust_shows_the_invisible_whatever_the_save_and_for_a_while(table):
    await table.play(f"""{FIELD}
        gm: /creature add name:Imp at:J5
        gm: /creature condition who:Imp condition:invisible
        ann: /area add spell:glitterdust at:J5 dc:17
        ann: [Place]
        gm: [Saved]""")
    assert "Imp" in (await table.play("ann: /status")).text
    await table.play("gm: /turn next\n" * 3)
    assert "Imp" not in (await table.play("ann: /status")).text


async def test_fear_shakes_one_who_saves_and_damage_wakes_a_sleeper(table):
    await table.play(f"{FIELD}\n{placed('spell:fear at:A7 toward:e')}\nann: [Saved]")
    assert (await creature(table, "Mira")).timers == {"shaken": 1}
    await table.play(f"{placed('spell:sleep at:Mira')}\nann: [Failed]")
    assert "asleep" in await refused(table, "ann: /move to:B3")
    await table.play("gm: /hp who:Mira change:-1")
    assert (await creature(table, "Mira")).conditions == ("prone", "shaken")


@pytest.mark.parametrize(
    ("options", "stakes"),
    [
        ("fireball at:K6 level:7", "for half of 7d6 fire"),
        ("fireball at:K6 level:15", "for half of 10d6 fire"),
        ("fireball at:K6 damage:60 fire", "for half of 60 fire"),
        ("flame strike at:K6", "for half of 5d6 fire plus 4d6"),
        ("sound burst at:K6", "after 1d8 sonic"),
    ],
)
async def test_a_listed_spell_deals_its_own_damage_where_hit_points_are_kept(
    table, options, stakes
):
    await table.play(FIELD)
    assert "d6" not in (await table.play("gm: /area add spell:fireball at:K6")).text
    await table.play("ann: /creature edit key:hp value:30")
    assert stakes in (await table.play(f"gm: /area add spell:{options}")).text


@pytest.mark.parametrize(("spell", "hurts"), [("sound burst", True), ("black tentacles", False)])
async def test_a_success_does_not_always_halve(table, spell, hurts):
    await table.play(f"{FIELD} hp:30\n{placed(f'spell:{spell} at:Mira damage:8')}\nann: [Saved]")
    assert (await creature(table, "Mira")).wounds == 8 * hurts


STENCH = "stench (15 ft, DC 16, 10 rounds)"
AURAS = [
    placed(
        "shape:emanation feet:15 at:Toad save:Fort condition:sickened affects:enemies name:Stench "
        "effect:none"
    ),
    f"gm: /creature edit who:Toad key:auras value:{STENCH}",
    "gm: /creature remove who:Toad\ngm: /creature import at:P7\n"
    rf"gm: {{text: Toad CR 1\nN Medium animal\nSenses scent\nAura {STENCH}\nSpeed 60 ft.}}",
]
TOADS = f"{FIELD}\ngm: /creature add name:Toad at:P7 speed:60\ngm: /creature add name:Newt at:Q7"


async def asked(table):
    return [record.name for record in (await table.encounter()).records if record.trials_met]


@pytest.mark.parametrize("aura", AURAS)
@pytest.mark.parametrize(
    "meeting",
    [
        "gm: /move who:Toad to:E7",
        "gm: /move who:Toad to:E7 E1 action:double",
        "gm: /creature place who:Toad at:E7",
        "ann: /move to:M7\nann: [Confirm]",
        "ann: /move to:M7 action:teleport\nann: [Confirm]",
    ],
)
async def test_an_aura_asks_each_enemy_once_and_ends_with_its_bearer(table, aura, meeting):
    await table.play(f"{TOADS}\n{aura}\n{meeting}")
    await table.play("ann: [Failed]\ngm: /creature place who:Mira at:A14")
    await table.play("restart\ngm: /creature place who:Toad at:B14")
    assert await asked(table) == ["Mira"]
    assert "sickened" in (await creature(table, "Mira")).conditions
    assert (
        "Stench ends" in (await table.play("gm: /creature condition who:Toad condition:dead")).text
    )


async def test_an_aura_waits_while_its_bearer_is_hidden(table):
    await table.play(f"{TOADS}\ngm: /creature hide who:Toad\n{AURAS[1]}")
    replies = await table.play("gm: /move who:Toad to:D7\nann: /move to:B6\nann: /status")
    assert "Stench" not in replies.seen_by("ann").text
    assert "Stench" in (await table.play("gm: /creature reveal who:Toad")).public.text


async def test_an_exported_aura_remembers_who_has_saved(table):
    await table.play(f"{TOADS}\n{AURAS[1]}\ngm: /move who:Toad to:E7\nann: [Saved]")
    [file] = (await table.play("gm: /encounter export")).files
    await table.play("channel again")
    await table.command("gm", "encounter start", file=("toad.toml", file.data))
    await table.play("gm: /move who:Toad to:D7")
    assert len((await table.encounter()).areas) == 1
    assert not await asked(table)


@pytest.mark.parametrize("text", ["stench", "glow (DC 12)", "glow (10 ft, purple)", "glow (7 ft)"])
async def test_an_aura_that_cannot_be_read_is_refused(table, text):
    await table.play(TOADS)
    await refused(table, f"gm: /creature edit who:Toad key:auras value:{text}")

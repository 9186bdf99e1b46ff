"""Several maps in one encounter, and the stairs between them."""

import pytest

from tests.cogs.scenes import at, creature, refused

TOWER = """gm: /encounter start size:10x8 rules:pathfinder
gm: /creature add name:Mira at:D4 owner:ann hp:20 ac:15 weapons:sword +5 (1d8); bow +5 (1d8)
gm: /creature add name:Bo at:C4 owner:bo hp:20
gm: /storey add name:Loft size:8x6
gm: /terrain stairs at:B2 storey:Ground to:F4
"""
"""From F4 on Ground to B2 on Loft."""
VISITED = f"""{TOWER}gm: /creature place who:Bo at:H6 storey:Loft
gm: /creature place who:Bo at:C4 storey:Ground
"""
ORC_ON_TOP = "gm: /creature add name:Orc at:B2 hp:30 ac:10\n"


async def where(table, name):
    fight, one = await table.encounter(), await creature(table, name)
    return f"{one.at} {fight.storeys_by_id[fight.storey_of(one)].name}"


async def test_a_move_takes_the_stairs_as_one_difficult_step(table):
    await table.play(f"{VISITED}ann: /move to:D2 storey:Loft")
    assert await where(table, "Mira") == "D2 Loft"
    assert (await creature(table, "Mira")).turn.feet == 10 + 10 + 10


async def test_the_post_names_the_storey_and_its_picture_shows_only_that(table):
    replies = await table.play(f"{VISITED}ann: /move to:stairs")
    post = replies.public[-1]
    assert "takes the stairs at F4 to B2 on Loft" in post.text
    [picture] = post.files
    assert "Loft" in picture.alt
    assert "Mira" in picture.alt
    assert "Bo " not in picture.alt


async def test_a_move_that_is_too_long_offers_the_legs_that_it_can_pay_for(table):
    await table.play(f"{VISITED}gm: /creature place who:Mira at:A8")
    assert "ft" in await refused(table, "ann: /move to:H6 storey:Loft")
    await table.play("ann: [Take the stairs]\nann: [Confirm]")
    assert await where(table, "Mira") == "B2 Loft"


@pytest.mark.parametrize("action", ["step", "run", "jump"])
async def test_some_actions_cannot_take_stairs(table, action):
    await table.play(f"{VISITED}gm: /creature place who:Mira at:F4")
    assert "difficult" in await refused(table, f"ann: /move to:stairs action:{action}")


async def test_leaving_by_the_stairs_provokes(table):
    await table.play(f"{VISITED}gm: /storey show name:Ground\ngm: /creature add name:Orc at:G4")
    await table.play("gm: /creature place who:Mira at:F4")
    assert "provokes **Orc**" in (await table.play("ann: /move to:stairs")).text
    await table.play("ann: [Confirm]")
    assert await where(table, "Mira") == "B2 Loft"


async def test_a_withdraw_goes_on_over_the_stairs_and_is_safe_only_at_its_start(table):
    await table.play(f"{VISITED}gm: /creature add name:Imp at:A1\ngm: /storey show name:Ground")
    await table.play("gm: /creature add name:Orc at:C3")
    preview = await table.play("ann: /move to:D2 storey:Loft action:withdraw")
    assert "provokes **Imp**" in preview.text
    assert "provokes **Orc**" not in preview.text
    await table.play("ann: [Confirm]")
    assert await where(table, "Mira") == "D2 Loft"
    assert await refused(table, "ann: /act action:standard")


@pytest.mark.parametrize("late", [False, True])
async def test_a_trip_before_the_stairs_leaves_the_mover_below(table, late):
    await table.play(f"{VISITED}gm: /storey show name:Ground\ngm: /creature add name:Orc at:D3")
    await table.play("ann: /move to:D2 storey:Loft\nann: [Confirm]")
    await table.play("bo: /move to:C6" if late else "")
    told = await table.play("gm: [Tripped]")
    assert await where(table, "Mira") == "D4 Ground"
    assert (await creature(table, "Mira")).prone
    assert "Put it back there" not in told[-1].buttons
    await table.play("gm: [No attack]")
    assert await where(table, "Mira") == "D2 Loft"


async def test_the_whole_move_is_taken_back_at_once(table):
    await table.play(f"{VISITED}ann: /move to:D2 storey:Loft\nann: [Take back]")
    assert await where(table, "Mira") == "D4 Ground"
    assert not (await creature(table, "Mira")).turn.begun


async def test_allies_on_both_ends_are_passed(table):
    await table.play(f"{VISITED}gm: /creature add name:Dog at:B2 side:party")
    await table.play("gm: /creature place who:Bo at:F4\nann: /move to:stairs")
    assert (await where(table, "Mira")).endswith("Loft")
    assert await at(table, "Mira") != "B2"


async def test_the_two_ends_are_neighbours_and_nothing_else_is(table):
    await table.play(f"{TOWER}{ORC_ON_TOP}gm: /creature add name:Imp at:C2")
    assert "Orc" not in (await table.play("ann: /preview to:stairs")).text
    told = await table.play("ann: /move to:stairs")
    assert "Orc at the other end of the stairs" in told.text
    assert "Loft" not in told.public.text
    assert "Imp" not in told.public.text
    assert await where(table, "Mira") == "F4 Ground"
    await table.play("ann: /attack target:Orc d20:19")
    assert (await creature(table, "Orc")).wounds
    await table.play("bo: /move to:E4")
    assert "another storey" in await refused(table, "bo: /attack target:Orc")
    await table.play("gm: /turn next")
    assert "provokes **Orc**" in (await table.play("ann: /preview to:F6")).text
    assert "Orc" not in (await table.play("bo: /preview to:E6")).text


async def test_a_foe_on_the_far_end_stops_one_who_would_pass_an_ally(table):
    await table.play(f"{TOWER}gm: /creature add name:Orc at:B2 hidden:true")
    await table.play("gm: /creature place who:Bo at:F4\nann: /move to:stairs")
    assert await where(table, "Mira") == "E4 Ground"


async def test_a_foe_hunts_over_the_stairs(table):
    await table.play(f"{VISITED}gm: /creature add name:Orc at:C2\ngm: /move who:Orc to:Mira")
    assert await where(table, "Orc") in ("E3 Ground", "E4 Ground", "E5 Ground")


async def test_a_rider_its_mount_their_aura_and_a_load_go_together(table):
    await table.play(f"""{VISITED}gm: /storey show name:Ground
        gm: /creature add name:Pony at:D5 size:large owner:ann speed:60
        ann: /act who:Mira action:mount
        gm: /area add shape:emanation feet:10 at:Mira effect:light name:Glow
        gm: [Place]
        gm: /turn next
        ann: /move who:Mira to:E3 storey:Loft""")
    assert [await where(table, name) for name in ("Mira", "Pony")] == ["E3 Loft"] * 2
    fight = await table.encounter()
    assert [len(fight.on(storey).areas) for storey in (0, 1)] == [0, 1]


async def test_an_area_lies_on_one_storey_and_ends_on_time_out_of_focus(table):
    await table.play(f"""{VISITED}gm: /creature add name:Orc at:D4
        gm: /area add squares:C3:E5 effect:hazard name:Fire rounds:1 damage:3
        gm: [Place]""")
    assert [(await creature(table, name)).wounds for name in ("Orc", "Mira")] == [3, 0]
    await table.play("gm: /storey show name:Ground\ngm: /turn next\ngm: /turn next")
    assert not (await table.encounter()).on(1).areas


async def test_a_web_at_the_top_is_previewed_and_asks_its_save(table):
    await table.play(f"{VISITED}gm: /area add spell:entangle at:B2 dc:15\ngm: [Place]")
    assert "Entangle" in (await table.play("ann: /move to:stairs")).text
    await table.play("ann: [Confirm]\nann: [Failed]")
    assert "entangled" in (await creature(table, "Mira")).conditions


async def test_a_storey_is_a_secret_until_the_party_has_been_there(table):
    start = len(table.history)
    await table.play(f"""{TOWER}gm: /terrain light level:dim
        gm: /terrain fog squares:F1:H6
        gm: /creature add name:Orc at:G3
        gm: /creature add name:Imp at:D4
        gm: /turn order kind:initiative counts:Mira 20, Orc 10, Imp 5
        ann: /status
        ann: /map
        ann: ?/map storey:
        ann: /preview to:stairs""")
    heard = [message for message in table.history[start:] if message.to != "gm"]
    said = " ".join(f"{each.text} {each.choices} {[f.alt for f in each.files]}" for each in heard)
    assert not any(secret in said for secret in ("Loft", "Orc", "Imp", "dim", "B2"))
    assert "no storey called" in await refused(table, "ann: /map storey:Loft")
    await table.play("gm: /map storey:Loft")
    assert "stays private" in await refused(table, "gm: [Post]")
    told = (await table.play("ann: /move to:stairs")).public.text
    assert "Imp" in told
    assert "Orc" not in told


async def test_the_gms_commands_work_on_the_storey_last_shown(table):
    await table.play(f"{VISITED}gm: /terrain paint kind:water squares:A1")
    await table.play("gm: /storey show name:ground\ngm: /terrain paint kind:pit squares:A1")
    fight = await table.encounter()
    assert [fight.on(storey).board.terrain((0, 0)) for storey in (0, 1)] == [16, 128]


async def test_a_button_stays_on_the_storey_of_its_post(table):
    await table.play(f"{VISITED}gm: /area add squares:A1 effect:hazard name:Oil")
    preview = table.history[-1]
    await table.play("gm: /storey show name:Ground")
    await table.click("gm", preview, "Place")
    fight = await table.encounter()
    assert [len(fight.on(storey).areas) for storey in (0, 1)] == [0, 1]


async def test_a_door_button_opens_the_door_of_its_own_storey(table):
    await table.play(f"""{VISITED}gm: /terrain edge kind:wall where:C1:C6 east
        gm: /terrain edge kind:door where:C4 east
        gm: /storey show name:Ground
        gm: /terrain edge kind:door where:C4 east
        gm: /creature place who:Mira at:A4 storey:Loft
        gm: /turn order kind:explore
        ann: /move to:F4""")
    assert "another storey" in await refused(table, "bo: [Open it]")
    await table.play("ann: [Open it]")
    fight = await table.encounter()
    assert [dict(fight.on(n).board.edges("d")) != {} for n in (0, 1)] == [False, True]


async def test_the_party_marches_over_the_stairs_and_on(table):
    await table.play(
        f"{VISITED}gm: /turn order kind:explore\nann: /move who:party to:G5 storey:Loft"
    )
    assert await where(table, "Mira") == "G5 Loft"
    assert (await where(table, "Bo")).endswith("Loft")
    await table.play("bo: /move who:party to:stairs")
    assert [(await where(table, name))[3:] for name in ("Mira", "Bo")] == ["Ground"] * 2


async def test_with_sight_on_each_storey_has_its_own_fog_and_marks(table):
    await table.play(f"""{TOWER}gm: /terrain edge kind:wall where:D1:D6 east
        gm: /creature add name:Orc at:C5
        gm: /creature add name:Imp at:G5
        gm: /encounter sight on:true
        gm: /turn order kind:explore""")
    told = await table.play("ann: /move who:party to:stairs")
    assert "Orc" in told.public.text
    assert "Imp" not in told.public.text
    assert (await where(table, "Bo")).endswith("Ground")
    await table.play("ann: /move to:stairs")
    assert "Last seen on Loft: **Orc** at C5" in (await table.play("bo: /status")).text
    assert "Orc last seen" in (await table.play("bo: /map storey:Loft"))[-1].files[0].alt


async def test_three_storeys_are_crossed_by_the_stairs_that_lead_there(table):
    await table.play(f"""{VISITED}gm: /storey add name:Roof size:5x5
        gm: /terrain stairs at:A1 storey:Loft to:C2
        gm: /creature place who:Bo at:E5 storey:Roof
        ann: /move to:A2 storey:Roof
        ann: [Confirm]""")
    assert await where(table, "Mira") == "A2 Roof"
    assert (await creature(table, "Mira")).turn.feet == 10 + 10 + 5 + 10 + 5


async def test_a_fight_over_two_storeys_is_stored_exported_and_imported_whole(table):
    await table.play(f"""{VISITED}gm: /terrain edge kind:secret door where:D2 east find:18
        gm: /area add squares:E5 effect:trap name:Pit find:20 disarm:0
        gm: [Place]
        gm: /creature add name:Orc at:D4
        gm: /storey add name:Cellar size:4x4
        gm: /terrain fog squares:D4
        gm: /terrain stairs at:A1 storey:Ground to:A8
        ann: /move to:stairs""")
    before = await table.encounter()
    await table.play("restart")
    assert await table.encounter() == before
    [file] = (await table.play("gm: /encounter export"))[-1].files
    assert b"format = 5" in file.data
    await table.play("channel other")
    await table.command("gm", "/encounter start", file=("tower.toml", file.data))
    [again] = (await table.play("gm: /encounter export"))[-1].files
    assert again.data == file.data
    assert await where(table, "Mira") == "B2 Loft"
    assert [each.is_secret for each in (await table.encounter()).storeys] == [False, False, True]


async def test_a_players_data_is_erased_from_a_fight_with_storeys(table):
    await table.play(f"{VISITED}ann: /move to:stairs\nann: /privacy delete\nann: [Delete my data]")
    await table.play("restart")
    fight = await table.fight()
    states = [await table.store.fights.state_at(fight.key, n) for n in range(1, fight.revision + 1)]
    assert all(c.owner != table.id_of("ann") for state in states for c in state.creatures)
    assert await where(table, "Mira") == "B2 Loft"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/storey add name:loft", "already"),
        ("/storey remove name:Ground", "first map"),
        ("/terrain stairs at:B2 to:A1", "already"),
        ("/terrain stairs at:A1 to:Z9", "off the map"),
        ("/terrain stairs at:A1 storey:Loft", "other end"),
        ("/terrain stairs at:A1 remove:true", "no stairs"),
        ("/terrain resize size:1x1", "cut off the stairs"),
    ],
)
async def test_what_cannot_be_built_is_refused(table, line, cause):
    await table.play(TOWER)
    assert cause in await refused(table, f"gm: {line}")


async def test_there_are_ten_storeys_at_most_and_an_empty_one_can_go(table):
    await table.play(TOWER + "".join(f"gm: /storey add name:F{n} size:2x2\n" for n in range(8)))
    assert "10 storeys" in await refused(table, "gm: /storey add name:More")
    await table.play("gm: /storey remove name:Loft")
    fight = await table.encounter()
    assert (len(fight.storeys), fight.stairs) == (9, ())
    await table.play("gm: /undo")
    assert len((await table.encounter()).stairs) == 1


STAIRHEAD = """deny attach files
gm: /encounter start size:10x10 rules:pathfinder
gm: /creature add name:Pip at:F4 owner:bob hp:10 ac:10
gm: /storey add name:Top size:8x8
gm: /terrain stairs at:B2 storey:Ground to:H3
"""


async def whereabouts(table, name):
    fight = await table.encounter()
    [one] = (each for each in fight.creatures if each.name == name)
    return f"{one.at} {fight.storeys_by_id[fight.storey_of(one)].name}"


@pytest.mark.parametrize("order", ["free", "explore"])
async def test_a_mount_comes_out_beside_a_foe_that_it_had_not_seen(table, order):
    await table.play(
        f"""{STAIRHEAD}gm: /creature add name:Orc at:C2
        bob: /creature add name:Horse at:G4 size:large speed:50
        bob: /act who:Pip action:mount
        gm: /turn order kind:{order}
        bob: /move who:Pip to:stairs"""
    )
    assert await whereabouts(table, "Horse") == await whereabouts(table, "Pip") == "A2 Top"


@pytest.mark.parametrize("who", ["Pip", "party"])
async def test_a_walk_to_the_stairs_and_over_them_is_taken_back_whole(table, who):
    await table.play(f"{STAIRHEAD}gm: /turn order kind:explore\nbob: /move who:{who} to:stairs")
    assert "Ask the GM" in (await table.play("bob: [Take back]")).buttons
    await table.play("gm: [Take back]")
    assert await whereabouts(table, "Pip") == "F4 Ground"


async def test_a_changed_answer_gives_back_the_legs_beyond_the_stairs(table):
    await table.play(
        f"""{STAIRHEAD}gm: /creature add name:Orc at:C3 weapons:axe +30 (12)
        gm: /creature place who:Pip at:B2 storey:Top
        bob: /move to:J6 storey:Ground
        bob: [Confirm]"""
    )
    assert await whereabouts(table, "Pip") == "B2 Top"
    await table.play("gm: [No attack]")
    assert await whereabouts(table, "Pip") == "J6 Ground"


async def test_a_move_stops_at_the_stairhead_on_seeing_a_foe(table):
    await table.play(
        f"""{STAIRHEAD}gm: /encounter sight on:true
        gm: /creature place who:Pip at:B2 storey:Top
        gm: /creature place who:Pip at:H3 storey:Ground
        gm: /creature add name:Orc at:C2 weapons:axe +30 (4)"""
    )
    post = (await table.play("bob: /move to:A4 storey:Top")).public.text
    assert "a foe comes into sight" in post
    assert "provokes" not in post
    assert await whereabouts(table, "Pip") == "B2 Top"


SPLIT_AND_LEFT = f"""{STAIRHEAD}gm: /storey show name:Ground
gm: /creature add name:Mo at:A9 owner:cy
gm: /creature add name:Orc at:J9
gm: /creature place who:Pip at:E5 storey:Top
gm: /turn order kind:initiative counts:Mo 20, Pip 15, Orc 10
cy: /turn done
gm: /encounter next size:5x5 name:Yard
"""


async def test_a_party_comes_back_to_the_places_and_turns_that_it_left(table):
    back = await table.play(f"{SPLIT_AND_LEFT}gm: /encounter next earlier:Encounter")
    assert "Yet to act: Pip" in back.text
    assert [await whereabouts(table, name) for name in ("Mo", "Pip")] == ["A9 Ground", "E5 Top"]
    assert "Orc's turn" in (await table.play("bob: /move to:E4 done:true")).text


@pytest.mark.parametrize(("where", "storey"), [("at:B9", "Ground"), ("at:B3 storey:top", "Top")])
async def test_a_party_comes_back_where_the_gm_says(table, where, storey):
    await table.play(f"{SPLIT_AND_LEFT}gm: /encounter next earlier:Encounter {where}")
    assert {(await whereabouts(table, name)).split()[1] for name in ("Mo", "Pip")} == {storey}


LANDING = """deny attach files
gm: /encounter start size:10x10 rules:pathfinder
gm: /creature add name:Horse at:E4 size:large speed:50 owner:ann hp:19
gm: /creature add name:Rogue at:C4 owner:bob hp:20
gm: /storey add name:Top
gm: /terrain stairs at:E4 storey:Ground to:E4
"""
ROGUE_IS_UP = f"{LANDING}gm: /creature place who:Rogue at:E4 storey:Top\n"
BLADE = f"""{LANDING}gm: /area add squares:E4 effect:trap name:Blade find:15 disarm:15 damage:3
gm: [Place]
gm: /creature place who:Horse at:G4 storey:Ground
gm: /turn order kind:explore
bob: /move to:stairs
bob: /move to:stairs
"""


@pytest.mark.parametrize("order", ["free", "explore"])
async def test_one_who_passes_an_ally_on_the_landing_keeps_out_of_an_enemys_space(table, order):
    await table.play(
        f"{ROGUE_IS_UP}gm: /creature add name:Guard at:F4\ngm: /turn order kind:{order}"
    )
    replies = await table.play("ann: /move to:stairs")
    assert "enemy's space" not in replies.text
    if "Confirm" in replies.buttons:
        await table.play("ann: [Confirm]")
    assert (await whereabouts(table, "Horse")).endswith("Top")


async def test_a_known_trap_on_the_landing_is_asked_about(table):
    await table.play(BLADE)
    assert "would enter Blade" in await refused(table, "bob: /move who:party to:stairs")
    assert "Blade" in (await table.play("bob: /move to:C4 storey:Top")).private.text
    assert await whereabouts(table, "Rogue") == "E4 Ground"
    await table.play("bob: [Confirm]")
    assert (await creature(table, "Rogue")).hp == 14


@pytest.mark.parametrize(("total", "hp", "traps"), [(15, 17, 0), (12, 17, 1), (5, 14, 1)])
async def test_a_trap_is_disabled_from_the_other_end_of_the_stairs(table, total, hp, traps):
    await table.play(f"{BLADE}bob: /act action:disable trap\nbob: {{total: {total}}}")
    assert (await creature(table, "Rogue")).hp == hp
    assert len((await table.encounter()).on(1).areas) == traps


async def test_a_party_takes_along_whoever_has_gone_up_first(table):
    await table.play(f"{ROGUE_IS_UP}gm: /turn order kind:explore")
    walk = await table.play("ann: /move who:party to:B9 storey:Top")
    assert "Staying behind" not in walk.text
    assert await whereabouts(table, "Horse") == "B9 Top"
    assert await whereabouts(table, "Rogue") != "E4 Top"


async def test_a_walk_names_those_who_stay_on_another_storey(table):
    await table.play(f"{ROGUE_IS_UP}gm: /turn order kind:explore")
    await table.play("gm: /creature place who:Horse at:I8 storey:Ground")
    await table.play("gm: /creature place who:Rogue at:J1 storey:Top")
    assert "Staying behind: Horse" in (await table.play("bob: /move who:party to:B9")).text


DOWN_AND_ON = """gm: /encounter start size:10x10 rules:pathfinder
gm: /storey add name:Up size:8x8
gm: /terrain stairs at:B2 storey:Ground to:H2
gm: /creature add name:Orc at:C3
gm: /creature add name:Rook at:B2 owner:bob
bob: /move to:J2 storey:Ground
"""


@pytest.mark.parametrize(
    ("choice", "rook"),
    [("Leave it where it is", "J2 Ground"), ("Put it back there", "B2 Up")],
)
async def test_the_legs_of_a_move_stand_or_lapse_together_as_the_gm_chooses(table, choice, rook):
    asked = await table.play(
        f"""{DOWN_AND_ON}bob: [Confirm]
        gm: /creature add name:Wiz at:A1 owner:cat
        gm: /creature place who:Wiz at:H3 storey:Ground
        cat: /move to:H2
        gm: /move who:Orc to:B2
        gm: [Tripped]"""
    )
    assert "Nearest free square" in asked.buttons
    assert await whereabouts(table, "Rook") == "J2 Ground"
    await table.play(f"gm: [{choice}]")
    assert await whereabouts(table, "Rook") == rook
    assert await whereabouts(table, "Wiz") == "H2 Ground"


async def test_a_move_over_stairs_that_provokes_offers_a_withdrawal(table):
    assert "Tumble" in (await table.play(DOWN_AND_ON)).buttons
    assert "provokes" not in (await table.play("bob: [Withdraw]")).public.text
    assert await whereabouts(table, "Rook") == "J2 Ground"


@pytest.mark.parametrize(("orc", "end"), [("B2", "H3 Ground"), ("C2", "B2 Top")])
async def test_an_attack_on_a_foe_upstairs_offers_the_move_that_it_needs(table, orc, end):
    await table.play(
        f"""{STAIRHEAD}gm: /creature add name:Orc at:{orc} hp:30 ac:10
        gm: /creature add name:Owl at:G7 owner:cy
        bob: /attack target:Orc with:sword +30 (4) d20:10"""
    )
    await table.play("bob: [Confirm]")
    assert await whereabouts(table, "Pip") == end
    assert (await creature(table, "Orc")).hp == 26


async def test_taking_back_a_move_over_stairs_is_said_once(table):
    await table.play(f"{STAIRHEAD}bob: /move to:stairs")
    assert (await table.play("gm: [Take back]")).public[0].text.count("takes back") == 1


@pytest.mark.parametrize("order", ["free", "explore"])
async def test_one_who_passes_an_ally_on_the_landing_springs_a_trap_beside_it(table, order):
    await table.play(
        f"""{STAIRHEAD}gm: /area add squares:C3 effect:trap name:Glyph damage:4
        gm: [Place]
        gm: /creature place who:Pip at:B2 storey:Top
        gm: /storey show name:Ground
        gm: /creature add name:Horse at:F5 size:large owner:ann hp:20
        gm: /turn order kind:{order}
        ann: /move to:stairs"""
    )
    assert (await whereabouts(table, "Horse")).endswith("Top")
    assert (await creature(table, "Horse")).hp == 16


async def test_a_big_follower_takes_the_stairs_from_their_safe_side(table):
    await table.play(
        f"""{STAIRHEAD}gm: /storey show name:Ground
        gm: /creature add name:Horse at:E1 size:large owner:ann
        gm: /area add squares:I4 effect:hazard name:Fire
        gm: [Place]
        gm: /turn order kind:explore
        bob: /move who:party to:stairs"""
    )
    assert (await whereabouts(table, "Horse")).endswith("Top")


async def test_a_mount_passes_an_ally_below_and_comes_out_beside_an_unseen_foe(table):
    await table.play(
        f"""{STAIRHEAD}gm: /creature add name:Orc at:C2
        gm: /storey show name:Ground
        gm: /creature place who:Pip at:H3
        gm: /creature add name:Horse at:F5 size:large speed:50 owner:ann
        gm: /encounter sight on:true
        ann: /move to:stairs"""
    )
    assert await whereabouts(table, "Horse") == "A2 Top"


async def test_the_square_of_a_foe_on_a_secret_storey_is_never_told(table):
    replies = await table.play("""
deny attach files
gm: /encounter start size:8x8
gm: /creature add name:Rook at:H2 owner:ann hp:30 ac:10
gm: /encounter sight on:true
gm: /storey add name:Top size:8x8
gm: /terrain stairs at:B2 storey:Ground to:H2
gm: /creature add name:Orc at:B2 hp:10 ac:10 weapons:axe +5 (1d6)
gm: /turn fight counts:Orc 20, Rook 5
gm: /attack who:Orc target:Rook
gm: /act who:Orc action:drop prone
gm: /undo
ann: /log
ann: /map
gm: /turn next
gm: /turn next
gm: /move who:Orc to:E2 action:move
ann: [Tripped]
""")
    heard = replies.seen_by("ann").text
    assert "At the other end of the stairs: Orc" in heard
    assert "B2" not in heard


STAIR_FOOT = """deny attach files
gm: /encounter start size:10x10 rules:pathfinder
gm: /creature add name:Mer at:F5 owner:ann hp:30
gm: /creature add name:Ez at:E4 owner:bo hp:30
gm: /creature edit who:* key:skills value:perception 20, disable device 20
gm: /turn order kind:explore
gm: /encounter sight on:true
gm: /storey add name:Loft
gm: /terrain stairs at:B2 storey:Ground to:F5
"""
GLYPH = f"""{STAIR_FOOT}gm: /area add squares:B2 effect:trap name:Glyph find:1 disarm:1 damage:1
gm: [Place]
"""


@pytest.mark.parametrize("who", ["ann", "bo"])
async def test_a_trap_on_the_landing_is_found_and_disabled_from_below(table, who):
    replies = await table.play(f"{GLYPH}{who}: /act action:search")
    assert "finds Glyph at the other end of the stairs" in replies.seen_by(who).text
    assert "B2" not in replies.seen_by(who).text
    assert "would enter Glyph" in await refused(table, "ann: /move who:party to:stairs")
    await table.play(f"{who}: /act action:disable trap\nann: /move who:party to:stairs")
    assert (await where(table, "Ez")).endswith("Loft")
    assert (await creature(table, "Mer")).hp == 30


async def test_a_search_finds_a_foe_who_hides_on_the_landing(table):
    await table.play(f"{STAIR_FOOT}gm: /creature add name:Orc at:B2 hidden:true")
    await table.play("gm: /creature edit who:Orc key:stealth value:0\nann: /act action:search")
    assert "Orc" in (await table.play("ann: /status")).text


async def test_a_sprung_trap_is_forgotten_once_it_is_disabled_from_below(table):
    await table.play(GLYPH + "ann: /move to:stairs\n" * 2 + "ann: /act action:disable trap")
    await table.play("ann: /move who:party to:stairs")
    assert (await where(table, "Ez")).endswith("Loft")


async def test_the_party_catches_up_with_a_leader_who_was_stopped_on_the_landing(table):
    await table.play(f"{GLYPH}ann: /move who:party to:stairs\ngm: /area remove name:Glyph")
    assert "Staying behind" not in (await table.play("ann: /move who:party to:D4")).text
    assert await where(table, "Mer") == "D4 Loft"
    assert (await where(table, "Ez")).endswith("Loft")


async def test_one_on_the_stairs_notices_an_ambusher_on_the_landing(table):
    await table.play(f"{STAIR_FOOT}gm: /creature add name:Orc at:B2 hidden:true")
    await table.play("gm: /creature edit who:Orc key:stealth value:0\nbo: /move to:E5")
    assert not (await creature(table, "Orc")).hidden


async def test_those_who_cannot_catch_up_are_named_with_the_reason(table):
    await table.play(f"{GLYPH}ann: /move who:party to:stairs")
    text = (await table.play("ann: /move who:party to:D4")).public.text
    assert "would enter Glyph" in text
    assert "Staying behind: Ez" in text
    assert await where(table, "Ez") == "E4 Ground"


async def test_a_trap_on_a_secret_landing_is_never_given_its_square(table):
    await table.play(GLYPH.replace("disarm:1", "disarm:99") + "ann: /act action:search")
    text = (await table.play("ann: /preview to:stairs\nann: /act action:disable trap")).text
    assert "sets off Glyph at the other end of the stairs" in text
    assert "B2" not in text


async def test_a_prone_walker_gets_up_even_when_alone(table):
    await table.play(f"{STAIR_FOOT}gm: /creature remove who:Ez\nann: /act action:prone")
    await table.play("ann: /move who:party to:stairs")
    assert await where(table, "Mer") == "B2 Loft"


@pytest.mark.parametrize("ez", ["E4", "A10"])
async def test_a_trap_found_from_below_is_listed_and_has_its_button(table, ez):
    await table.play(f"{GLYPH}gm: /creature place who:Ez at:{ez}\nann: /act action:search")
    status = await table.play("bo: /status")
    assert "**Glyph** at the other end of the stairs from F5" in status.text
    await table.play("ann: /move to:J1\nbo: [Disable Glyph]\nbo: [Go to F5]\nbo: [Disable it]")
    assert not (await table.encounter()).on(1).areas


@pytest.mark.parametrize("ez", ["E4", "A10"])
async def test_a_lone_walk_to_a_known_trap_upstairs_is_one_move(table, ez):
    await table.play(f"{GLYPH}ann: /act action:search\nann: /move to:J1")
    await table.play(f"gm: /creature place who:Ez at:{ez}")
    assert "Enters **Glyph**" in (await table.play("bo: /move to:stairs")).text
    await table.play("bo: [Confirm]\nbo: /move to:D4")
    assert "Area on Loft: **Glyph**" in (await table.play("bo: /status")).text
    await table.play("bo: /move to:stairs\nbo: [Confirm]")
    assert await where(table, "Ez") == "F5 Ground"
    assert "Area on Loft: **Glyph**" in (await table.play("bo: /status")).text


@pytest.mark.parametrize("hidden", [False, True])
async def test_the_picture_marks_stairs_with_a_foe_in_sight_on_their_other_end(table, hidden):
    await table.play(f"{TOWER}gm: /creature add name:Orc at:B2 hidden:{hidden}")
    await table.play("gm: /creature place who:Mira at:F4")
    [picture] = (await table.play("ann: /map"))[-1].files
    assert ("foe beyond stairs F4" in picture.alt) is not hidden


@pytest.mark.parametrize("surprised", ["", "surprised:Bo"])
async def test_an_exported_fight_goes_on_from_its_turn(table, surprised):
    await table.play(f"""{VISITED}gm: /creature add name:Orc at:D4
        gm: /turn fight counts:Mira 20, Orc 10, Bo 5 {surprised}
        gm: /area add squares:A1 effect:hazard name:Fire rounds:5
        gm: [Place]""")
    await table.play("gm: /turn next\n" * (1 if surprised else 4))
    before = await table.encounter()
    [file] = (await table.play("gm: /encounter export"))[-1].files
    await table.play("channel other")
    opened = await table.command("gm", "/encounter start", file=("tower.toml", file.data))
    assert "Yet to act: Orc" in opened.text
    after = await table.encounter()
    assert (after.round, after.order) == (before.round, before.order)
    assert after.on(1).areas[0].ends == before.on(1).areas[0].ends
    assert f"{'Mira' if surprised else 'Bo'}'s turn" in (await table.play("gm: /turn next")).text


async def test_one_who_was_delaying_at_an_export_still_has_its_turn(table):
    await table.play(f"{VISITED}gm: /turn fight counts:Mira 20, Bo 5\nann: /turn delay")
    [file] = (await table.play("gm: /encounter export"))[-1].files
    await table.play("channel other")
    await table.command("gm", "/encounter start", file=("tower.toml", file.data))
    await table.play("gm: /turn next")
    fight = await table.encounter()
    assert (fight.round, fight.acting) == (1, ((await creature(table, "Mira")).id,))


BELL = """gm: /encounter start size:8x8 rules:pathfinder
gm: /creature add name:Val at:G2 owner:ann hp:30
gm: /creature add name:Mer at:H2 owner:bo hp:30
gm: /creature edit who:Mer key:disable_device value:+20
gm: /storey add name:Top size:6x6
gm: /terrain stairs at:B2 storey:Ground to:G2
gm: /area add squares:C3 effect:trap name:Bell disarm:5 save:Reflex dc:15 damage:4
gm: [Place]
gm: /turn order kind:explore
ann: /move who:party to:stairs
ann: /move who:party to:stairs"""


async def test_a_trap_beyond_stairs_is_placed_and_its_late_save_voids_nothing(table):
    await table.play(BELL)
    sprung = (await table.play("ann: /move who:party to:E5 storey:Top")).public
    assert "sets off Bell at C3" in sprung.text
    await table.play("bo: [Disable Bell]\nann: /move who:party to:B4\nann: [Saved]")
    assert [c.hp for c in (await table.encounter()).creatures] == [28, 30]
    assert "Bell" not in (await table.play("ann: /status")).text


async def test_one_who_is_dropped_on_a_friends_landing_lies_there(table):
    await table.play("""gm: /encounter start size:8x8 rules:pathfinder
        gm: /creature add name:Val at:G2 owner:ann hp:1/30 ac:5
        gm: /storey add name:Top size:6x6
        gm: /terrain stairs at:B2 storey:Ground to:G2
        gm: /creature add name:Mer at:B2 owner:bo
        gm: /creature add name:Orc at:C2 weapons:axe +20 (1d4+2)""")
    table.dice.randint = lambda low, high: min(10, high)
    assert "drops at B2" in (await table.play("ann: /move to:stairs\nann: [Confirm]")).text
    assert str((await creature(table, "Val")).at) == "B2"


async def test_a_foe_who_is_added_in_sight_on_a_secret_landing_is_announced(table):
    await table.play("""gm: /encounter start size:8x8 rules:pathfinder
        gm: /creature add name:Mira at:G2 owner:ann
        gm: /storey add name:Top size:6x6
        gm: /terrain stairs at:B2 storey:Ground to:G2""")
    assert not (await table.play("gm: /creature add name:Rat at:E5")).seen_by("ann")
    told = (await table.play("gm: /creature add name:Orc at:B2")).seen_by("ann").text
    assert ("Orc" in told, "B2" in told) == (True, False)


async def test_an_unseen_move_changes_no_preview_over_stairs(table):
    await table.play("""gm: /encounter start size:8x8 rules:pathfinder
        gm: /creature add name:Rix at:E3 owner:bo
        gm: /creature add name:Val at:F2 owner:ann
        gm: /storey add name:Top
        gm: /terrain stairs at:F2
        gm: /creature add name:Orc at:F2
        gm: /creature add name:Gob at:C5
        gm: /turn fight counts:Val 20, Rix 18, Orc 10, Gob 5
        ann: /turn done
        bo: /turn done
        gm: /move who:Orc to:F4 action:move
        gm: /turn done
        gm: /move who:Gob to:F3
        ann: /move to:stairs
        ann: /turn done""")
    text = (await table.play("bo: /move to:E4 storey:Top")).text
    assert text.count("takes the stairs") == 1
    assert "F2 → E4" in text
    assert "provokes **Gob**" in text


async def test_a_member_who_joins_on_an_unvisited_storey_is_given_its_square(table):
    replies = await table.play("""gm: /encounter start size:8x8
        gm: /storey add name:Top
        gm: /terrain stairs at:F2
        gm: /creature add name:Val at:A8 owner:ann""")
    assert "Val at A8" in replies.seen_by("ann").text

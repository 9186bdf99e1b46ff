"""Maneuvers, grapples, swallowing and carrying, through the cogs."""

from pathlib import Path

import pytest

from bot.rules.model.prompt import Option
from bot.rules.play import Act, Action, Answer, apply
from tests.cogs.scenes import at, creature, refused
from tests.rules.random_fights import SteadyDice
from tests.support.table import open_table

RING = """
deny attach files
gm: /encounter start size:14x10 rules:pathfinder
gm: /creature add name:Pike at:F5 owner:ann hp:40 ac:15 weapons:sword +30 (1d1+4)
gm: /creature add name:Mira at:B2 owner:bo hp:40 ac:15
gm: /creature add name:Orc at:G5 hp:40 ac:12
gm: /creature edit who:* key:cmb value:5
gm: /creature edit who:* key:cmd value:15
"""
HELD = f"{RING}ann: /attack maneuver:grapple d20:15\nann: [Confirm]\ngm: /turn next\n"
TOAD = f"""{RING}gm: /creature remove who:Orc
gm: /creature add name:Toad at:G5 size:large hp:40 ac:12 weapons:bite +30 (1d1+1 plus grab)
gm: /creature edit who:Toad key:cmb value:40
gm: /creature edit who:Toad key:cmd value:15
gm: /creature edit who:Toad key:touch_ac value:10
gm: /attack target:Pike d20:10, 10
gm: /turn next
"""
SWALLOWED = f"{TOAD}gm: /attack maneuver:swallow d20:10\ngm: /turn next\n"


async def conditions(table, name):
    return set((await creature(table, name)).conditions)


@pytest.mark.parametrize(
    ("maneuver", "face", "pike", "orc", "prone"),
    [
        ("trip", 10, "F5", "G5", "Orc"),
        ("trip", 9, "F5", "G5", None),
        ("bull rush", 10, "F5", "H5", None),
        ("bull rush", 19, "F5", "I5", None),
        ("bull rush", 9, "F5", "G5", None),
        ("drag", 15, "D5", "E5", None),
    ],
)
async def test_a_maneuver_is_cmb_against_cmd(table, maneuver, face, pike, orc, prone):
    await table.play(f"{RING}ann: /attack maneuver:{maneuver} d20:{face}\nann: [Confirm]")
    assert (await at(table, "Pike"), await at(table, "Orc")) == (pike, orc)
    assert [c.name for c in (await table.encounter()).creatures if c.prone] == [prone] * bool(prone)


async def test_a_trip_that_fails_by_ten_fells_its_maker(table):
    await table.play(f"{RING}ann: /attack maneuver:trip d20:2 hit:-2\nann: [Confirm]")
    assert await conditions(table, "Pike") == {"prone"}


async def test_it_provokes_only_its_target_and_not_with_the_feat(table):
    await table.play(f"{RING}gm: /creature add name:Wolf at:F6")
    preview = (await table.play("ann: /attack target:Orc maneuver:trip")).private.text
    assert "provokes **Orc**" in preview
    assert "Wolf" not in preview
    await table.play("ann: /creature edit key:feats value:+Improved Trip")
    assert "provokes" not in (await table.play("ann: /attack target:Orc maneuver:trip d20:8")).text
    assert await conditions(table, "Orc") == {"prone"}


@pytest.mark.parametrize(
    ("edit", "maneuver", "why"),
    [
        ("size value:huge", "trip", "one size larger"),
        ("untrippable value:yes", "trip", "cannot be knocked down"),
        ("swarm value:yes", "grapple", "No maneuver works"),
        ("note value:plain", "pin", "must be holding"),
    ],
)
async def test_what_cannot_be_tried_spends_nothing(table, edit, maneuver, why):
    await table.play(f"{RING}gm: /creature edit who:Orc key:{edit}")
    assert why in await refused(table, f"ann: /attack target:Orc maneuver:{maneuver}")


async def test_with_no_figures_the_gm_judges_it_however_late(table):
    await table.play(f"{RING}gm: /creature edit who:Pike key:cmb value:none")
    asked = await table.play("ann: /attack maneuver:grapple done:true\nann: [Confirm]")
    assert "gm" in asked.pings
    await table.play("bo: /move to:C2\ngm: [Hit]")
    assert (await creature(table, "Orc")).holder == (await creature(table, "Pike")).id


async def test_a_holder_takes_its_victim_along_at_half_speed(table):
    await table.play(HELD)
    assert "15 ft" in await refused(table, "ann: /move to:B5")
    await table.play("ann: /move to:C5 rolls:30\nann: [Confirm]")
    assert (await at(table, "Pike"), await at(table, "Orc")) == ("C5", "D5")
    assert "standard action" in await refused(table, "ann: /move to:B5")
    await table.play("gm: /turn next")
    assert await conditions(table, "Orc") == {"grappled"}


@pytest.mark.parametrize(
    "ending",
    [
        "ann: /move to:C5 rolls:1\nann: [Confirm]",
        "ann: /attack maneuver:pin d20:1",
        "ann: /act action:let go",
        "ann: /turn done",
        "gm: /act who:Orc action:break free\ngm: [GM: change]\ngm: [Miss]\ngm: [Hit]",
        "gm: /creature place who:Orc at:L9",
        "gm: /creature condition who:Pike condition:stunned",
        "gm: /creature condition who:Pike condition:grappled remove:true",
        "gm: /creature condition who:Orc condition:grappled remove:true",
        "gm: /effect add who:Orc name:Free change:freedom of movement",
    ],
)
async def test_a_hold_ends_for_both(table, ending):
    await table.play(HELD + ending)
    assert not any(
        "grappled" in c.conditions or c.holder for c in (await table.encounter()).creatures
    )


async def test_a_holder_is_free_when_its_victim_leaves_the_fight(table):
    await table.play(f"{HELD}gm: /creature remove who:Orc")
    assert not await conditions(table, "Pike")


async def test_keeping_a_hold_hurts_or_pins(table):
    await table.play(f"{HELD}ann: /attack maneuver:grapple d20:10\ngm: /turn next")
    assert (await creature(table, "Orc")).wounds == 5
    await table.play("ann: /attack maneuver:pin d20:10")
    assert await conditions(table, "Orc") == {"grappled", "pinned"}


async def test_two_who_are_said_to_be_grappled_can_move_as_a_pair(table):
    await table.play(f"{RING}gm: /creature condition who:Pike, Orc condition:grappled")
    await table.play("gm: /turn next\ngm: /turn next\nann: /move to:C5 rolls:30\nann: [Confirm]")
    assert await at(table, "Orc") == "D5"


async def test_a_changed_hit_takes_its_grab_with_it(table):
    await table.play(TOAD)
    assert await conditions(table, "Pike") == await conditions(table, "Toad") == {"grappled"}
    await table.play("gm: [GM: change]\ngm: [Miss]")
    assert not await conditions(table, "Pike") | await conditions(table, "Toad")


async def test_one_who_is_swallowed_travels_inside_and_comes_out_beside(table):
    await table.play(f"{SWALLOWED}gm: /creature add name:Wolf at:J9 weapons:bite +3 (1d4)")
    moved = await table.play("gm: /move who:Toad to:K7 action:move")
    assert "provokes" not in moved.text
    pike, toad = await creature(table, "Pike"), await creature(table, "Toad")
    assert pike.footprint.overlaps(toad.footprint)
    assert not toad.conditions
    assert "swallowed" in await refused(table, "gm: /attack who:Wolf target:Pike")
    await table.play("gm: /area add spell:fireball at:K7 dc:40 damage:5\ngm: [Place]")
    assert (await creature(table, "Pike")).wounds == pike.wounds
    await table.play("ann: /attack damage:+90 d20:10")
    pike = await creature(table, "Pike")
    assert not pike.conditions
    assert pike.footprint.is_adjacent(toad.footprint)


async def test_the_fallen_are_carried_at_half_speed_and_put_down(table):
    await table.play(f"{RING}gm: /creature remove who:Orc\ngm: /creature place who:Mira at:E5")
    await table.play("gm: /hp who:Mira change:-42\nann: /act action:carry\ngm: /turn next")
    assert "**15 ft** of 15" in (await table.play("ann: /move to:I5")).text
    assert await at(table, "Mira") == "I5"
    await table.play("ann: /act action:let go")
    assert await at(table, "Mira") != "I5"
    assert not await conditions(table, "Pike")


async def test_a_foe_on_its_feet_is_not_picked_up(table):
    await table.play(RING)
    assert "maneuver:grapple" in await refused(table, "ann: /act action:carry target:Orc")


@pytest.mark.parametrize("scene", [HELD, SWALLOWED])
async def test_a_hold_is_saved_with_its_scene(table, scene):
    await table.play(f"{scene}gm: /encounter save name:Ring")
    before = (await table.encounter()).scene().creatures
    await table.play("channel other\ngm: /encounter start saved:Ring")
    assert (await table.encounter()).scene().creatures == before
    assert any(each.holder for each in before)


async def test_a_conjurer_and_a_toad_leave_every_sheet_as_it_began():
    folder = Path(__file__).with_name("toad_fight")
    _, *lines = (folder / "fight.play").read_text(encoding="utf-8").splitlines()
    begins = next(n for n, line in enumerate(lines) if "/turn fight" in line) + 1
    async with open_table(seed=1, folder=folder) as table:
        await table.play("\n".join(["deny attach files", *lines[:begins]]))
        start = await table.encounter()
        for line in lines[begins:]:
            now = await table.encounter()
            monsters_act = all(now.by_id[who].owner is None for who in now.acting)
            assert monsters_act or not line.startswith("gm: "), line
            assert "🚫" not in (await table.play(line)).text, line
        end, story = await table.encounter(), "\n".join(each.text for each in table.history)
    for words in ("is Large", "grapples", "hauls", "swallows", "Leopard flanks", "vanishes"):
        assert words in story
    *party, toad = start.creatures
    assert end.by_id[toad.id].dead
    for old in party:
        new = end.by_id[old.id]
        assert new.but(at=old.at, turn=old.turn, wounds=0).model_dump() == old.model_dump()


@pytest.mark.parametrize("unseen", ["hide who:Orc", "condition who:Orc condition:invisible"])
async def test_one_who_is_held_by_the_unseen_is_told_and_can_fight_back(table, unseen):
    await table.play(f"{RING}gm: /creature {unseen}")
    told = await table.play("gm: /attack who:Orc target:Pike maneuver:grapple d20:20")
    assert "Something unseen grapples Pike" in told.public.text
    assert "ann" in told.pings
    assert "Orc" in (await table.play("ann: /attack")).public.text


async def test_a_grapple_leaves_one_hand(table):
    await table.play(f"{TOAD}gm: /creature edit who:Pike key:weapons value:greatsword +9 (2d6)")
    assert "two hands" in await refused(table, "ann: /attack")
    await table.play("ann: /creature edit key:weapons value:+dagger +8 (1d4)")
    assert "Dagger" in (await table.play("ann: /attack full:true")).text


async def test_a_wolf_trips_one_whom_another_holds(table):
    await table.play(f"""{TOAD}gm: /creature add name:Wolf at:E5 weapons:bite +30 (1 plus trip)
        gm: /creature edit who:Wolf key:cmb value:40
        gm: /attack who:Wolf d20:10, 10""")
    assert await conditions(table, "Pike") == {"grappled", "prone"}


async def test_a_rider_that_is_grabbed_from_afar_is_pulled_from_the_saddle(table):
    await table.play(f"""{RING}gm: /creature add name:Horse at:D5 size:large owner:ann
        ann: /act who:Pike action:mount
        gm: /creature edit who:Orc key:reach value:15
        gm: /attack who:Orc target:Pike maneuver:grapple d20:20""")
    pike, orc = await creature(table, "Pike"), await creature(table, "Orc")
    assert not pike.riding
    assert pike.footprint.is_adjacent(orc.footprint)


@pytest.mark.parametrize(("rider", "grabs"), [("Grab", False), ("grab (Large) and poison", True)])
async def test_a_grab_works_up_to_its_makers_size_or_the_one_that_it_names(table, rider, grabs):
    await table.play(f"""{RING}gm: /creature edit who:Pike key:size value:large
        gm: /creature edit who:Orc key:weapons value:bite +30 (1 plus {rider})
        gm: /attack who:Orc target:Pike d20:10, 19""")
    assert bool((await creature(table, "Pike")).holder) is grabs


async def test_what_has_swallowed_a_player_cannot_be_hidden_from_them(table):
    await table.play(SWALLOWED)
    assert "knows where it is" in await refused(table, "gm: /creature hide who:Toad")
    await table.play("gm: /creature edit who:Toad key:hidden value:yes")
    assert "Toad" in (await table.play("ann: /attack")).public.text


async def test_an_unseen_creature_can_drag(table):
    await table.play(f"{RING}gm: /creature hide who:Orc")
    dragged = await table.play("gm: /attack who:Orc target:Pike maneuver:drag d20:10")
    assert (await at(table, "Pike"), await at(table, "Orc")) == ("G5", "H5")
    assert "Orc" not in dragged.public.text


async def test_one_who_is_swallowed_drops_whom_it_carries(table):
    await table.play(f"""{RING}gm: /creature edit who:Orc key:size value:large
        gm: /creature place who:Mira at:E5
        ann: /act action:carry target:Mira
        ann: [Confirm]
        gm: /attack target:Pike maneuver:grapple d20:20
        gm: /turn next
        gm: /attack maneuver:swallow d20:20""")
    assert (await at(table, "Mira"), await conditions(table, "Mira")) == ("F5", set())


async def test_a_gm_can_let_a_haul_stand_whose_grab_has_missed(table):
    await table.play(f"{TOAD}gm: [GM: change]\ngm: /move who:Toad to:J5\ngm: [Confirm]\ngm: [Miss]")
    await table.play("gm: [Leave it where it is]")
    assert (await at(table, "Toad"), await at(table, "Pike")) == ("J5", "F5")


async def test_one_who_gets_back_to_the_mouth_is_held_until_its_holders_next_turn(table):
    await table.play(f"{SWALLOWED}gm: /creature edit who:Pike key:cmb value:60")
    await table.play("ann: /act action:break free\ngm: /turn next")
    assert await conditions(table, "Pike") == {"grappled"}


@pytest.mark.parametrize("undoing", ["gm: [GM: change]\ngm: [Miss]", "gm: [Take back]"])
async def test_the_table_is_told_when_an_unseen_grapple_is_undone(table, undoing):
    await table.play(f"{RING}gm: /creature hide who:Orc")
    await table.play("gm: /attack who:Orc target:Pike maneuver:grapple d20:19")
    told = await table.play(undoing)
    assert "Orc is out of sight again. " in told.public.text
    assert "no longer held" in told.public.text
    assert "ann" in told.pings


@pytest.mark.parametrize(("rider", "hits"), [("trip", 3), ("grab", 1)])
async def test_a_trip_or_a_grab_bears_on_the_rest_of_a_full_attack(table, rider, hits):
    await table.play(
        f"""deny attach files
        gm: /encounter start size:12x10 rules:pathfinder
        gm: /creature add name:Cat at:C3 weapons:bite +2 (1d6 plus {rider}), 2 claws +2 (1d4)
        gm: /creature edit who:Cat key:cmb value:+2
        mo: /creature add name:Mage at:D3 hp:40 ac:13
        mo: /creature edit key:cmd value:15
        gm: /attack who:Cat target:Mage full:true d20:15,18,8,8"""
    )
    strikes = [s for s in (await table.encounter()).records[-1].strikes if not s.maneuver]
    assert sum(strike.hits for strike in strikes) == hits
    assert strikes[-1].ac == {"trip": 9, "grab": 11}[rider]


@pytest.mark.parametrize("feet", [10, 15, 30])
async def test_a_holders_aura_does_not_decide_where_its_victim_lands(table, feet):
    await table.play(
        f"""{TOAD}gm: /creature edit who:Toad key:auras value:stench ({feet} ft, Fortitude DC 15)
        gm: /move who:Toad to:J5
        gm: [Confirm]"""
    )
    assert (await at(table, "Toad"), await at(table, "Pike")) == ("J5", "I5")


async def test_later_blows_keep_their_dice_when_a_hit_that_tripped_is_changed(table):
    await table.play(
        """deny attach files
        gm: /encounter start size:12x10 rules:pathfinder
        gm: /creature add name:Cat at:C3 weapons:bite +2 (1d6 plus trip), 2 claws +2 (1d4)
        gm: /creature edit who:Cat key:cmb value:+2
        mo: /creature add name:Mage at:D3 hp:40 ac:13
        mo: /creature edit key:cmd value:15
        gm: /attack who:Cat target:Mage full:true d20:15,18,8,7"""
    )
    fight = await table.encounter()
    miss = Answer(prompt=fight.records[-1].strikes[0].prompt, option=Option.MISS)
    strikes = apply(fight, miss, SteadyDice(10, "x")).encounter.records[-1].strikes
    assert [(s.roll.die, s.hits) for s in strikes] == [(15, False), (8, False), (7, False)]


@pytest.mark.parametrize(
    "check",
    [
        "/attack maneuver:swallow d20:10",
        "/attack maneuver:pin d20:10",
        "/move to:J5 rolls:60\ngm: [Confirm]",
    ],
)
async def test_a_grab_deals_its_damage_with_each_check_that_succeeds(table, check):
    await table.play(f"{TOAD}gm: {check}")
    assert (await creature(table, "Pike")).wounds == 2 + 2


@pytest.mark.parametrize(("die", "cmd", "free"), [(1, 12, True), (20, 45, False)])
async def test_a_1_or_a_20_is_nothing_special_for_escape_artist(table, die, cmd, free):
    await table.play(
        f"""{RING}gm: /creature edit who:Orc key:cmd value:{cmd}
        gm: /creature edit who:Pike key:escape_artist value:+15
        gm: /creature condition who:Orc, Pike condition:grappled"""
    )
    pike, fight = await creature(table, "Pike"), await table.encounter()
    after = apply(fight, Act(who=pike.id, action=Action.BREAK_FREE), SteadyDice(die, "x")).encounter
    assert after.records[-1].strikes[0].roll.die == die
    assert (after.by_id[pike.id].holder is None) is free


@pytest.mark.parametrize(("counts", "cmd"), [("Orc 12, Pike 10", 15), ("Pike 12, Orc 10", 16)])
async def test_a_dodge_bonus_is_lost_from_a_flat_footed_cmd(table, counts, cmd):
    await table.play(f"{RING}gm: /turn order kind:initiative counts:{counts}, Mira 1")
    await table.play("gm: /effect add name:Quick change:ac +1 dodge who:Pike")
    if counts.startswith("Pike"):
        await table.play("ann: /turn done")
    await table.play("gm: /attack who:Orc target:Pike maneuver:trip d20:19")
    assert (await table.encounter()).records[-1].strikes[-1].ac == cmd

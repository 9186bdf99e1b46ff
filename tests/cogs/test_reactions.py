"""Acting out of turn, and the actions that go with it, under both rulesets."""

import pytest

from tests.cogs.scenes import at, creature, refused

DUEL = """\
ann: /creature add name:Tor at:E5
gm: /creature add name:Witch at:F5
bo: /creature add name:Mage at:B9"""
ORDER = "gm: /turn order counts:Tor 20, Witch 10, Mage 5"
STEP_UP = "ann: /creature edit key:feats value:Step Up"


@pytest.fixture(params=["niche", "pathfinder"])
async def duel(table, request):
    await table.play(f"gm: /encounter start size:14x10 rules:{request.param}\n{DUEL}")
    return table


async def test_step_up_answered_after_the_spell_opens_the_attack_on_it(duel):
    assert (await duel.play(f"{STEP_UP}\ngm: /move who:Witch to:G5")).pings == ["ann"]
    assert "provokes" not in (await duel.play("gm: /act who:Witch action:cast")).public.text
    replies = await duel.play("restart\nann: [Step Up]")
    assert "provokes **Tor**" in replies.text
    assert await at(duel, "Tor") == "F5"
    await duel.play("gm: /turn next")
    assert "Step Up" in await refused(duel, "ann: /move to:F4 action:step")
    assert "10 (stepped up)" in (await duel.play("ann: /preview to:F4 F3 action:move")).private.text


async def test_a_step_that_is_taken_back_takes_the_step_up_with_it(duel):
    await duel.play(f"{STEP_UP}\ngm: /move who:Witch to:G5\nann: [Step Up]\ngm: [Take back]")
    assert [await at(duel, name) for name in ("Tor", "Witch")] == ["E5", "F5"]
    assert not (await creature(duel, "Tor")).turn.stepped_up


async def test_nobody_steps_up_while_flat_footed(duel):
    await duel.play(f"{STEP_UP}\nann: /creature condition condition:flat-footed")
    assert "Step Up" not in (await duel.play("gm: /move who:Witch to:G5")).public.text


async def test_a_foes_step_up_is_told_to_the_gm_alone(duel):
    await duel.play("gm: /creature edit who:Witch key:feats value:Step Up")
    post = (await duel.play("ann: /move to:D5")).public
    assert "Step Up" not in post.text + "".join(post.buttons)
    await duel.play("gm: [Step Up]")
    assert await at(duel, "Witch") == "E5"


async def test_stand_still_ends_all_of_the_movers_movement(duel):
    await duel.play("ann: /creature edit key:feats value:Stand Still")
    await duel.play("gm: /move who:Witch to:K5\ngm: [Confirm]\nann: [Stand Still]")
    assert await at(duel, "Witch") == "F5"
    assert "ended Witch's movement" in await refused(duel, "gm: /move who:Witch to:K5")


async def test_a_delay_passes_the_turn_on_and_sets_the_count_when_it_is_taken(duel):
    assert "Witch's turn" in (await duel.play(f"{ORDER}\nann: /turn delay")).public.text
    await duel.play("gm: /turn done\nann: [Act now]\nann: /move to:D5")
    assert await at(duel, "Tor") == "D5"
    assert (await creature(duel, "Tor")).initiative in (5, 6)


async def test_a_delay_is_lost_when_the_next_turn_comes(duel):
    await duel.play(f"{ORDER}\nann: /turn delay\ngm: /turn done")
    text = (await duel.play("bo: /turn done")).public.text
    assert "is lost" in text
    assert "Round 2: it is Tor's turn" in text


async def test_there_is_no_delay_in_free_order_or_after_acting(duel):
    assert "free order" in await refused(duel, "ann: /turn delay")
    await duel.play(f"{ORDER}\nann: /move to:D5")
    assert "Tor" in await refused(duel, "ann: /turn delay")


async def test_a_readied_action_is_one_action_and_can_cut_the_move_that_set_it_off(duel):
    await duel.play(f"{ORDER}\nann: /act action:ready done:true")
    await duel.play("gm: /move who:Witch to:J5 action:withdraw\nann: [Act now]\nann: [Stop at H5]")
    assert await at(duel, "Witch") == "H5"
    await duel.play("ann: /act action:shoot")
    assert "standard action" in await refused(duel, "ann: /act action:shoot")


async def test_a_full_round_action_leaves_only_a_step(duel):
    await duel.play("bo: /act action:full round")
    assert "Mage" in await refused(duel, "bo: /move to:E9")
    await duel.play("bo: /move to:C9")
    assert await at(duel, "Mage") == "C9"


async def test_casting_defensively_provokes_nothing_and_names_its_check(duel):
    text = (await duel.play("ann: /act action:cast defensively")).public.text
    assert "provokes" not in text
    assert "DC 15" in text


async def test_an_area_can_be_cast_defensively(duel):
    await duel.play("ann: /area add spell:grease at:C2\nann: [Defensively]")
    text = (await duel.play("ann: [Place]")).public.text
    assert "provokes" not in text
    assert "DC 15" in text


async def test_a_spell_of_one_round_takes_both_actions(duel):
    await duel.play("bo: /area add spell:sleep at:K2\nbo: [Place]")
    assert (await creature(duel, "Mage")).turn.used == 2
    assert "provokes **Witch**" in (await duel.play("ann: /area add spell:sleep at:K2")).text


async def test_a_readied_action_can_cut_any_move_of_a_group(duel):
    await duel.play("gm: /creature add name:Imp at:M8 count:2\nann: /act action:ready")
    await duel.play("gm: /move who:Imp* to:4w\nann: [Act now]\nann: [Imp 1]\nann: [Stop at K8]")
    assert await at(duel, "Imp 1") == "K8"


async def test_a_cast_that_would_provoke_offers_to_be_defensive(duel):
    text = (await duel.play("ann: /act action:cast\nann: [Defensively]")).public.text
    assert "casts defensively" in text


async def test_a_move_that_a_readied_action_stops_provokes_nothing_there(table):
    await table.play("""
        gm: /encounter start size:16x12 rules:pathfinder
        gm: /creature add name:Rogue at:C8 owner:bob
        gm: /creature add name:Orc at:G8
        gm: /turn order counts:Rogue 20, Orc 18
        bob: /act action:ready done:true
        gm: /move who:Orc to:D8 D9 D10 action:move
        bob: [Act now]""")
    assert "No attack now for Rogue" in (await table.play("bob: [Stop at D8]")).public.text
    [move] = (record for record in (await table.encounter()).records if record.steps)
    assert [attack.readied for attack in move.standing_attacks] == [True]


def readier_dropped(weapons, foes, attack):
    return f"""
        gm: /encounter start size:14x10 rules:pathfinder
        ann: /creature add name:Ann at:C5 hp:10 ac:12 weapons:{weapons}
        bob: /creature add name:Bob at:A9 hp:50 ac:12
        gm: /creature add name:Orc {foes} hp:5 ac:10 weapons:axe +30 (1d2+12) or bow +30 (1d2+12)
        gm: /turn order counts:Ann 20, Orc* 10, Bob 5
        ann: /act action:ready done:true
        gm: /attack who:Orc* target:Ann {attack}"""


@pytest.mark.parametrize(
    ("weapons", "foes", "attack"),
    [
        ("sword +30 (1d8+10) or longbow +30 (1d8+10)", "at:K5", "with:bow d20:10"),
        ("sword +30 (1d8+10)", "at:E5 size:large", "d20:10"),
    ],
)
async def test_a_readier_who_was_dropped_draws_or_steps_to_strike_first(
    table, weapons, foes, attack
):
    await table.play(readier_dropped(weapons, foes, attack))
    assert (await creature(table, "Ann")).helpless
    await table.play("ann: [Act now]")
    assert (await creature(table, "Orc")).dead
    assert not (await creature(table, "Ann")).wounds


async def test_a_dropped_readier_who_could_not_have_struck_is_shown_the_way_on(table):
    await table.play(readier_dropped("sword +30 (1d8+10)", "at:K5", "with:bow d20:10"))
    assert "Take back" in await refused(table, "ann: [Act now]")
    await table.play("gm: [Take back]\nann: [Act now]\nann: /act action:cast")
    assert not (await creature(table, "Ann")).wounds


async def test_a_mob_goes_back_to_a_target_that_is_standing_after_all(table):
    await table.play(readier_dropped("longbow +30 (1d8+10)", "at:K5 count:2", "with:bow"))
    assert (await creature(table, "Bob")).wounds
    await table.play("ann: [Act now]")
    assert not (await creature(table, "Bob")).wounds
    assert (await creature(table, "Ann")).wounds


async def test_a_readier_keeps_its_next_turn_when_its_cause_turns_out_to_have_dropped(table):
    await table.play("""
        gm: /encounter start size:14x10 rules:pathfinder
        gm: /creature add name:Kyra at:C5 owner:ann weapons:mace +30 (1d2+20)
        gm: /creature add name:Harsk at:A9 owner:bob weapons:crossbow +5 (1d8)
        gm: /creature add name:Troll at:M9 hp:60 ac:10
        gm: /creature add name:Orc at:D5 hp:5 ac:10
        gm: /turn order counts:Kyra 20, Harsk 18, Troll 11, Orc 5
        ann: /turn done
        bob: /act action:ready done:true
        gm: /turn done
        gm: /move who:Orc to:G5 action:move done:true
        ann: /turn done
        bob: [Act now]
        bob: /attack target:Troll
        ann: [Roll]
        gm: /turn done""")
    fight = await table.encounter()
    assert (fight.round, [fight.by_id[who].name for who in fight.acting]) == (2, ["Harsk"])


async def test_a_delayed_turn_offers_to_stop_no_move(table):
    await table.play("""
        gm: /encounter start size:14x10 rules:pathfinder
        gm: /creature add name:Rogue at:B2 owner:rob hp:24 ac:15 weapons:rapier +6 (1d1+6)
        gm: /creature add name:Orc at:H2 hp:18 ac:13 weapons:falchion +5 (1d1+7)
        gm: /turn order kind:initiative counts:Rogue 14, Orc 8
        rob: /act action:ready done:true
        gm: /move who:Orc to:C2
        rob: [Act now]
        rob: /attack d20:15
        gm: /attack who:Orc target:Rogue d20:15 done:true
        rob: /turn delay""")
    assert "stops it" not in (await table.play("rob: [Act now]")).text


@pytest.mark.parametrize(
    "action",
    [
        "/area add spell:burning hands toward:e dc:14 damage:20\nwiz: [Defensively]\nwiz: [Place]"
        "\ngm: [Saved]",
        "/move to:E10 action:teleport\nwiz: [Defensively]",
        "/push who:Orc feet:10",
        "/cast spell:magic missile target:Orc level:9\nwiz: [Defensively]",
    ],
)
async def test_any_late_readied_action_comes_before_the_blow(table, action):
    await table.play("""
        gm: /encounter start size:12x10 rules:pathfinder
        gm: /creature add name:Wizard at:E5 owner:wiz hp:16 ac:12
        gm: /creature add name:Orc at:J5 hp:6 ac:13 weapons:falchion +5 (1d1+5)
        gm: /creature add name:Ogre at:A9 hp:30
        gm: /turn order kind:initiative counts:Wizard 20, Orc 15, Ogre 5
        wiz: /act action:ready done:true
        gm: /move who:Orc to:F5
        gm: /attack who:Orc target:Wizard d20:18 done:true
        wiz: [Act now]""")
    assert (await creature(table, "Wizard")).wounds == 6
    await table.play(f"wiz: {action}")
    assert (await creature(table, "Wizard")).wounds == 0


async def test_a_readied_attack_comes_before_its_targets_teleport(table):
    await table.play("""
        gm: /encounter start size:16x10 rules:pathfinder
        gm: /creature add name:Rogue at:C7 owner:rob hp:25 ac:15 weapons:rapier +9 (1d1+7)
        gm: /creature add name:Shaman at:D7 hp:4 ac:13
        gm: /creature add name:Orc at:A1 hp:9 ac:13
        gm: /turn order kind:initiative counts:Rogue 20, Shaman 15, Orc 5
        rob: /act action:ready done:true
        gm: /move who:Shaman to:N2 action:teleport done:true
        rob: [No attack]
        rob: [Act now]
        rob: /attack target:Shaman d20:15""")
    shaman = await creature(table, "Shaman")
    assert (str(shaman.at), shaman.dead) == ("D7", True)


async def test_a_teleport_that_a_changed_hit_prevents_is_said_to_be_lost(table):
    await table.play("""
        gm: /encounter start size:14x10 rules:pathfinder
        gm: /creature add name:Mage at:C7 owner:mia hp:4/20 ac:12
        gm: /creature add name:Rogue at:F2 owner:rob hp:25 ac:15
        gm: /creature add name:Orc at:D7 hp:20 ac:13 weapons:axe -20 (1d1+5)
        gm: /turn order kind:initiative counts:Orc 20, Mage 15, Rogue 10
        gm: /turn done
        mia: /move to:K6 action:teleport done:true
        mia: [Confirm]
        rob: /move to:G2 done:true
        gm: [GM: change]""")
    assert "stays at C7" in (await table.play("gm: [Hit]")).text


async def test_a_readied_area_comes_before_the_first_of_those_whom_it_catches(table):
    await table.play("""
        gm: /encounter start size:20x10 rules:pathfinder
        gm: /creature add name:Wren at:B5 owner:dan hp:30 ac:12
        gm: /creature add name:Goblin at:K5 count:3 hp:5 ac:13 weapons:shortbow +20 (5)
        gm: /creature edit who:Goblin* key:ref value:+0
        gm: /turn order kind:initiative counts:Wren 20, Goblin* 10
        dan: /act action:ready done:true
        gm: /attack who:Goblin* target:Wren done:true
        dan: [Act now]
        dan: /cast spell:fireball at:L5 level:10 dc:25
        dan: [Place]""")
    assert not (await creature(table, "Wren")).wounds


@pytest.mark.parametrize("damage", [6, 13])
async def test_a_readied_cure_comes_before_the_blow_that_dropped_its_target(table, damage):
    await table.play(f"""
        gm: /encounter start size:12x10 rules:pathfinder
        gm: /creature add name:Bran at:D6 owner:ann hp:2/55 ac:15
        gm: /creature add name:Odo at:C6 owner:cat hp:40 ac:15
        gm: /creature add name:Orc at:E6 hp:10 ac:13 weapons:axe +5 ({damage})
        gm: /creature add name:Archer at:C1 hp:10 ac:13 weapons:shortbow +5 (1)
        gm: /turn order kind:initiative counts:Odo 20, Orc 15, Archer 10, Bran 5
        cat: /act action:ready done:true
        gm: /attack who:Orc target:Bran d20:15 done:true
        gm: /attack who:Archer target:Odo d20:2 done:true
        cat: [Act now]
        cat: /cast spell:cure critical wounds target:Bran level:20""")
    assert not (await creature(table, "Bran")).conditions
    assert (await creature(table, "Odo")).initiative == 15


HELD_LATE = """
        gm: /encounter start size:12x10 rules:pathfinder
        gm: /creature add name:Fighter at:E5 owner:fay
        gm: /creature add name:Priest at:J8
        gm: /creature add name:Orc at:H2
        gm: /turn order kind:initiative counts:Priest 20, Fighter 15, Orc 10
        gm: /cast who:Priest spell:hold person target:Fighter dc:15 level:5 done:true"""


async def test_a_readied_action_that_lapses_no_longer_cuts_a_move(table):
    await table.play(f"""{HELD_LATE}
        fay: /act action:ready done:true
        gm: /move who:Orc to:G2 F2 E2 D2 C2
        fay: [Act now]
        fay: [Stop at F2]
        fay: [Failed]""")
    assert str((await creature(table, "Orc")).at) == "C2"


async def test_a_delayed_turn_that_lapses_calls_nobody_early(table):
    await table.play(f"""{HELD_LATE}
        fay: /turn delay
        gm: /move who:Orc to:G2 F2 done:true
        fay: [Act now]
        fay: /move to:E8 done:true
        fay: [Failed]
        gm: [Leave it where it is]""")
    assert (await table.encounter()).acting == ((await creature(table, "Priest")).id,)


async def test_a_late_readied_attack_comes_before_a_friend_killed_its_target(table):
    await table.play("""
        gm: /encounter start size:12x10 rules:pathfinder
        gm: /creature add name:Rob at:E5 owner:rob weapons:rapier +9 (8)
        gm: /creature add name:Wiz at:B9 owner:wiz weapons:crossbow +30 (8)
        gm: /creature add name:Orc at:J5 hp:5 ac:13
        gm: /creature add name:Ogre at:L1
        gm: /turn order kind:initiative counts:Rob 20, Orc 15, Wiz 10, Ogre 5
        rob: /act action:ready done:true
        gm: /move who:Orc to:F5 done:true
        wiz: /attack target:Orc d20:15 done:true
        rob: [Act now]
        rob: /attack target:Orc d20:15""")
    assert (await creature(table, "Orc")).wounds == 8
    assert (await creature(table, "Wiz")).turn.owed


async def test_a_delayed_turn_that_was_lost_to_an_undone_death_is_made_up(table):
    await table.play("""
        gm: /encounter start size:12x10 rules:pathfinder
        gm: /creature add name:Wizard at:B2 owner:wiz hp:5 ac:12
        gm: /creature add name:Fighter at:E6 owner:fay hp:30 ac:17 weapons:sword +20 (1d1+9)
        gm: /creature add name:Orc at:F6 hp:5 ac:10 weapons:axe +5 (6) or bow +15 (21)
        gm: /creature add name:Ogre at:K9 hp:30 ac:15
        gm: /turn order kind:initiative counts:Wizard 20, Fighter 16, Orc 12, Ogre 10
        wiz: /turn delay
        fay: /turn done
        gm: /move who:Orc to:I6 action:move
        gm: /attack who:Orc with:bow target:Wizard d20:10 done:true
        wiz: [Act now]
        gm: /turn done""")
    await table.play("fay: [Roll]")
    await table.play("wiz: /move to:B8 done:true\nwiz: /move to:G8 done:true")
    assert str((await creature(table, "Wizard")).at) == "G8"


READY = """
deny attach files
gm: /encounter start size:16x12 rules:pathfinder
gm: /creature add name:Wizard at:C10 owner:cat
gm: /creature add name:Fighter at:A1 owner:bob hp:28 ac:17
gm: /creature add name:Orc at:B1 weapons:axe +5 (1d8+4)
gm: /creature add name:Shaman at:J2 hp:18
gm: /turn order kind:initiative counts:Wizard 20, Orc 10, Shaman 5, Fighter 1
cat: /act action:ready done:true
"""
FIREBALL = "cat: [Act now]\ncat: /area add spell:fireball at:K8 dc:40\ncat: [Place]"


@pytest.mark.parametrize(
    ("turns", "caught", "count"),
    [
        ("/attack who:Orc target:Fighter done:true\ngm: /move who:Shaman to:H5", "Shaman", 5),
        ("/move who:Orc to:J6 action:double done:true\ngm: /move who:Shaman to:P1", "Orc", 10),
    ],
)
async def test_a_readied_area_answers_the_enemy_that_it_catches(table, turns, caught, count):
    await table.play(f"{READY}gm: {turns}\n{FIREBALL}")
    fight = await table.encounter()
    saving = {record.name for record in fight.records if record.trials}
    assert (saving, (await creature(table, "Wizard")).initiative) == ({caught}, count)


async def test_a_readied_area_answers_the_first_enemy_in_whose_turn_it_catches_them_all(table):
    await table.play("""gm: /encounter start size:20x12
        gm: /encounter rules dice:table
        gm: /creature add name:Wizard at:B3 owner:cat hp:16 ac:12
        gm: /creature add name:Shaman at:G6 hp:30
        gm: /creature add name:Orc at:K3 hp:14 weapons:axe +5 (1d8)
        gm: /creature add name:Ogre at:S11
        gm: /turn order kind:initiative counts:Wizard 18, Shaman 14, Orc 12, Ogre 10
        cat: /act action:ready done:true
        gm: /attack who:Shaman target:Wizard with:bow +2 (1d6) d20:2 done:true
        gm: /attack who:Orc target:Wizard d20:15
        gm: [Confirm]
        gm: /hp who:Wizard change:-8
        gm: /turn done
        gm: /move who:Ogre to:R11 done:true
        cat: [Act now]
        cat: /cast spell:fireball at:G3 dc:15 level:5
        cat: [Place]
        gm: [All mine failed]
        cat: /hp who:Orc change:-20""")
    assert (await creature(table, "Wizard")).initiative == 12
    assert "16/16" in (await table.play("gm: /status who:Wizard")).text

"""`/attack` and the rolls that a move or an area sets off, as players meet them."""

import re
from pathlib import Path

import pytest

from tests.cogs.scenes import at, creature, refused
from tests.support.table import open_table

FIELD = """deny attach files
gm: /encounter start size:20x12 rules:pathfinder
gm: /creature add name:Mira at:E5 owner:ann hp:22 ac:16 weapons:sword +7/+2 (6) or longbow +5 (4)
gm: /creature add name:Tor at:B9 owner:bo hp:30 ac:18 weapons:greataxe +40 (9/x3)
"""
ORC = f"{FIELD}gm: /creature add name:Orc at:F5 hp:10 ac:17 weapons:club +40 (8)\n"
BRUTE = f"{FIELD}gm: /creature add name:Orc at:F5 hp:10 ac:17 weapons:club +40 (25)\n"
GOBLINS = f"{FIELD}gm: /creature add name:Goblin count:3 at:J5 hp:5 ac:10 weapons:knife +40 (1)\n"


def plain(replies):
    return replies.text.replace("**", "").replace("\\", "")


async def hp(table, name):
    return (await creature(table, name)).hp


async def test_an_attack_names_its_modifiers_and_keeps_the_foes_figures(table):
    await table.play(f"{ORC}gm: /creature place who:Tor at:G5")
    told = plain(await table.play("ann: /attack d20:8"))
    assert told.splitlines()[:2] == [
        "Mira hits Orc for 6 · Orc is bloodied",
        "Sword 17 (8 on your die + 7, +2 flanking) · 6",
    ]
    assert await hp(table, "Orc") == 4
    assert "standard action" in await refused(table, "ann: /attack")


@pytest.mark.parametrize(
    ("options", "left"),
    [
        ("d20:9", 10),
        ("d20:9 hit:+1", 4),
        ("d20:10 damage:+2", 2),
        ("d20:20, 10", -2),
        ("d20:20 1", 4),
    ],
)
async def test_own_dice_and_adjustments(table, options, left):
    await table.play(f"{ORC}ann: /attack {options}")
    assert await hp(table, "Orc") == left


@pytest.mark.parametrize(
    "options",
    [
        *("d20:21", "d20:high", "damage:2d", "damage:999d6", "hit:lots", "with:spoon"),
        *("with:club (", "target:Mira", "target:Nobody", "who:Tor", "who:Orc"),
    ],
)
async def test_a_bad_attack_is_refused_and_spends_nothing(table, options):
    await table.play(ORC)
    await refused(table, f"ann: /attack {options}")


async def test_the_dead_are_no_target_and_no_threat(table):
    await table.play(f"{ORC}gm: /hp who:Orc change:-11")
    assert "is dead" in await refused(table, "ann: /attack target:Orc")
    assert "provokes" not in (await table.play("ann: /move to:E2")).public.text


async def test_going_to_a_foe_hitting_it_and_being_done_is_one_post(table):
    await table.play(f"{ORC}gm: /turn order counts:Tor 20, Mira 10, Orc 5")
    assert not (await table.play("bo: /attack target:Orc d20:5 done:true")).public
    told = await table.play("bo: [Confirm]")
    assert ["moves" in told.public.text, "hits" in told.public.text] == [True, True]
    assert (await hp(table, "Orc"), told.public.pings) == (1, ["ann"])


async def test_a_target_beyond_one_move_is_charged(table):
    await table.play(f"{FIELD}gm: /creature add name:Orc at:M9 hp:30 ac:17")
    await table.play("bo: /attack target:Orc d20:5")
    assert "+2 charging" in plain(await table.play("bo: [Confirm]"))
    await refused(table, "bo: /attack")


async def test_attack_and_done_really_attacks(table):
    await table.play(f"{FIELD}gm: /creature add name:Orc at:E9 hp:100 ac:0\nbo: /move to:Orc")
    await table.play("bo: [Attack and done]\ngm: [GM: change]")
    assert (await creature(table, "Tor")).turn.done
    assert "Tor** on Orc" in table.history[-1].text
    await refused(table, "bo: [Attack and done]")


async def test_a_full_attack_stops_at_a_kill_and_goes_on_against_another(table):
    await table.play(f"{ORC}gm: /creature add name:Rat at:E6 hp:2 ac:10")
    told = await table.play("ann: /attack target:Rat full:true d20:10 done:true")
    assert "1 attack left" in told.text
    assert "Sword" in (await table.play("ann: [Rest of the attack]")).public.text
    await refused(table, "ann: [Rest of the attack]")


async def test_a_first_attack_can_become_a_full_one_unless_it_has_moved(table):
    await table.play(f"{ORC}ann: /attack d20:2")
    assert "(15 on your die + 2)" in plain(await table.play("ann: /attack full:true d20:15"))
    await refused(table, "ann: /move to:E2")


async def test_a_bow_in_hand_threatens_nothing_and_a_shot_provokes(table):
    await table.play(f"{ORC}gm: /creature add name:Rat at:N5 hp:9 ac:5")
    assert "provokes" in (await table.play("ann: /attack with:bow target:Rat d20:9")).text
    told = plain(await table.play("ann: [Confirm]"))
    assert "its AC: +4 cover" in told
    assert "provokes" not in (await table.play("gm: /move who:Orc to:F2")).text


async def test_a_mover_who_drops_stops_there_until_the_gm_changes_the_hit(table):
    await table.play(f"{BRUTE}ann: /move to:E2")
    told = await table.play("ann: [Confirm]")
    assert "drops at E5" in told.public.text
    mira = await creature(table, "Mira")
    assert (str(mira.at), mira.helpless, mira.prone) == ("E5", True, True)
    await refused(table, "ann: [GM: change]")
    await table.play("restart\ngm: [GM: change]\ngm: [Miss]")
    mira = await creature(table, "Mira")
    assert (str(mira.at), mira.hp, mira.conditions) == ("E2", 22, ())


async def test_a_trip_takes_the_place_of_a_rolled_attack(table):
    await table.play(f"{ORC}ann: /move to:E2\nann: [Confirm]\ngm: [Tripped]")
    assert (await at(table, "Mira"), await hp(table, "Mira")) == ("E5", 22)


async def test_a_caster_who_drops_casts_nothing(table):
    await table.play(f"{BRUTE}ann: /area add spell:web at:M5 dc:12\nann: [Place]")
    assert not (await table.encounter()).areas
    assert not any("Catches" in message.text for message in table.history[-1:])


async def test_a_late_roll_that_kills_undoes_what_the_dead_did_since(table):
    await table.play(
        f"""{ORC}gm: /creature place who:Tor at:G5
        gm: /creature place who:Mira at:F9
        gm: /hp who:Orc change:-5
        gm: /move who:Orc to:F8 action:move
        gm: /attack who:Orc target:Mira d20:10"""
    )
    assert await hp(table, "Mira") == 14
    told = await table.play("bo: [Roll]")
    assert "Orc is dead" in told.public.text
    assert "make that turn up" not in told.text
    assert (await at(table, "Orc"), await hp(table, "Mira")) == ("F5", 22)


async def test_with_no_ac_the_gm_judges_later(table):
    await table.play(f"{FIELD}gm: /creature add name:Orc at:F5 hp:10")
    assert (await table.play("ann: /attack d20:10")).public.pings == ["gm"]
    await table.play("gm: /turn next")
    await refused(table, "ann: [Hit]")
    assert "hits Orc for 6" in (await table.play("gm: [Hit]")).public.text
    await table.play("gm: [Miss]")
    assert await hp(table, "Orc") == 10


async def test_a_mob_moves_up_and_attacks_in_one_post(table):
    await table.play(f"{GOBLINS}gm: /attack who:Goblin* done:true")
    post = (await table.play("gm: [Confirm]")).public.text
    assert sum("Knife" in line for line in post.splitlines()) == 3
    await table.play("gm: /turn next")
    post = (await table.play("gm: /attack who:Goblin*")).public.text
    assert sum("Knife" in line for line in post.splitlines()) == 3


async def test_an_unseen_attacker_is_asked_and_only_its_wound_is_public(table):
    await table.play(f"{ORC}gm: /creature hide who:Orc\nann: /move to:E2")
    assert await hp(table, "Mira") == 22
    told = await table.play("gm: [Roll]")
    assert await hp(table, "Mira") < 22
    assert "Orc" not in told.public.text
    assert "Mira has" in told.public.text


async def test_an_area_rolls_its_damage_once_and_halves_it_for_a_save(table):
    await table.play(
        f"""{GOBLINS}gm: /creature edit who:Goblin* key:ref value:-30
        gm: /creature edit who:Mira key:ref value:+30
        gm: /area add spell:fireball at:H5 dc:15 damage:8 fire"""
    )
    assert (await table.play("gm: [Place]")).public.pings == ["ann"]
    assert {await hp(table, f"Goblin {n}") for n in (1, 2, 3)} <= {-3, 1}
    assert await hp(table, "Mira") == 22
    await table.play("ann: [Roll]")
    assert await hp(table, "Mira") == 18
    await table.play("ann: [Failed]")
    assert await hp(table, "Mira") == 14


async def test_a_table_with_its_own_dice_has_nothing_rolled(table):
    await table.play(f"{ORC}gm: /encounter rules dice:table\ngm: /creature place who:Tor at:G5")
    assert "+2 flanking" in plain(await table.play("ann: /attack"))
    assert "use /hp" in plain(await table.play("bo: /attack d20:5"))
    await table.play("ann: /move to:E2")
    assert "Roll" not in (await table.play("ann: [Confirm]")).public.buttons
    assert [await hp(table, name) for name in ("Mira", "Orc")] == [22, 10]


async def test_the_dying_bleed_until_they_are_healed(table):
    await table.play(f"{ORC}gm: /hp who:Mira change:-30")
    assert "to stabilize" in (await table.play("gm: /turn next")).text
    await table.play("bo: /hp who:Mira change:+20")
    assert (await creature(table, "Mira")).conditions == ("prone",)


async def test_a_flier_that_drops_falls_unasked(table):
    await table.play(
        f"""{FIELD}gm: /creature add name:Bat at:J5 hp:3 ac:5
        gm: /creature edit who:Bat key:fly value:40
        gm: /creature edit who:Bat key:height value:20"""
    )
    told = await table.play("ann: /attack with:longbow d20:15")
    assert ((await creature(table, "Bat")).height, "Falls" in told.public.buttons) == (0, False)


@pytest.mark.parametrize(("button", "square"), [("Attack made", "E2"), ("Stopped here", "E5")])
async def test_a_roll_stands_when_the_attack_is_then_said_to_be_made(table, button, square):
    await table.play(f"{ORC}ann: /move to:E2\nann: [Confirm]")
    rolled = await hp(table, "Mira")
    await table.play(f"gm: [{button}]")
    assert rolled < 22
    assert (await at(table, "Mira"), await hp(table, "Mira")) == (square, rolled)


async def test_the_gm_alone_is_told_of_ferocity_when_its_creature_drops(table):
    await table.play(f"{ORC}gm: /creature edit who:Orc key:unapplied value:ferocity, bravery +1")
    told = await table.play("ann: /attack d20:15 damage:+6")
    assert "ferocity" not in told.public.text
    assert "Orc is down, but has ferocity, which" in told.text


async def test_the_gm_is_called_when_a_player_fells_the_last_foe(table):
    await table.play(ORC)
    assert (await table.play("ann: /attack d20:15 damage:+6")).public.pings == ["gm"]
    assert "whether the fight is over" in (await table.play("gm: /status")).text
    await table.play("gm: [GM: explore]")
    assert "Play waits" not in (await table.play("gm: /status")).text


async def test_a_party_fights_a_boss_and_ten_mooks_to_the_end_and_waits_only_for_their_turns():
    folder = Path(__file__).with_name("boss_fight")
    _, *lines = (folder / "fight.play").read_text(encoding="utf-8").splitlines()
    begins = next(n for n, line in enumerate(lines) if "/turn order" in line) + 1
    async with open_table(seed=1, folder=folder) as table:
        await table.play("\n".join(["deny attach files", *lines[:begins]]))
        for line in lines[begins:]:
            before = await table.encounter()
            monsters_act = all(before.by_id[who].owner is None for who in before.acting)
            assert line.startswith("gm: ") is monsters_act, line
            assert "🚫" not in (await table.play(line)).text, line
        foes = [foe for foe in (await table.encounter()).creatures if foe.owner is None]
    assert [foe.dead for foe in foes] == [True] * 11


READIED = f"""{FIELD}gm: /creature add name:Orc at:J5 hp:{{hp}} ac:-50 weapons:axe +5 ({{damage}})
gm: /creature add name:Wolf at:R9
gm: /turn order counts:Mira 20, Orc 15, Wolf 10, Tor 5
ann: /act action:ready done:true
gm: /attack who:Orc target:Mira d20:15 done:true
gm: [Confirm]
gm: /move who:Wolf to:R7 done:true
"""


@pytest.mark.parametrize(("orcs_hp", "left"), [(5, 22), (50, 18)])
async def test_a_readied_attack_comes_before_its_targets_blow(table, orcs_hp, left):
    await table.play(READIED.format(hp=orcs_hp, damage=4))
    await table.play("ann: [Act now]\nann: /attack target:Orc d20:15")
    mira = await creature(table, "Mira")
    assert (mira.hp, mira.initiative, await hp(table, "Orc")) == (left, 15, orcs_hp - 6)


async def test_a_readier_who_was_dropped_still_strikes_first(table):
    await table.play(READIED.format(hp=1, damage=25) + "bo: /turn done")
    assert "Mira** hits **Orc" in (await table.play("ann: [Act now]")).public.text
    mira = await creature(table, "Mira")
    assert (mira.hp, mira.conditions) == (22, ())


async def test_a_hidden_foes_hit_is_told_without_its_name(table):
    await table.play(f"{ORC}gm: /creature hide who:Orc")
    told = await table.play("gm: /attack who:Orc target:Mira d20:10")
    assert told.public.text.startswith("Something unseen hits Mira for 8. Mira has 14/22 hp.")
    assert "Orc" not in told.public.text
    assert "Now in sight" in (await table.play("gm: [Reveal]")).text


async def test_a_missile_that_needs_no_roll_is_shot_from_afar(table):
    await table.play(f"{GOBLINS}ann: /attack target:Goblin 2 with:magic missile (3 force) no roll")
    assert await hp(table, "Goblin 2") == 2


async def test_a_readied_action_is_good_against_a_foe_whose_turn_passed_unseen(table):
    await table.play(
        f"""{ORC}gm: /creature hide who:Orc
        gm: /turn order counts:Mira 20, Tor 15, Orc 10
        ann: /act action:ready done:true"""
    )
    assert "waited too long" in (await table.play("bo: /turn done")).text
    told = await table.play("gm: /creature reveal who:Orc\ngm: /attack who:Orc target:Mira d20:9")
    assert "still good" in told.public.text
    await table.play("ann: [Act now]\nann: /attack d20:15 damage:+6")
    mira = await creature(table, "Mira")
    assert (mira.hp, mira.turn.begun, mira.turn.done) == (22, False, False)


async def test_the_tables_own_damage_lapses_with_its_attack_and_the_lost_turn_is_back(table):
    await table.play(
        f"""{ORC}gm: /encounter rules dice:table
        gm: /turn order counts:Mira 20, Orc 15, Tor 10
        ann: /turn done
        gm: /move to:C8 action:move
        gm: /attack target:Tor d20:15"""
    )
    assert "from Orc's attack" in (await table.play("gm: /hp who:Tor change:-35")).text
    await table.play("gm: /turn done\nann: [Tripped]")
    tor = await creature(table, "Tor")
    assert (tor.hp, tor.conditions, tor.turn.done) == (30, (), False)


async def test_a_readied_kill_by_the_tables_own_dice_comes_before_the_blow(table):
    await table.play(
        READIED.format(hp=5, damage=4).replace(
            "gm: /turn order", "gm: /encounter rules dice:table\ngm: /turn order"
        )
    )
    await table.play("gm: /hp who:Mira change:-4\nann: [Act now]\nann: /attack target:Orc d20:15")
    await table.play("ann: /hp who:Orc change:-9")
    assert ((await creature(table, "Orc")).dead, await hp(table, "Mira")) == (True, 22)


async def test_a_mover_dropped_by_the_unseen_is_said_to_be_stopped(table):
    await table.play(f"{BRUTE}gm: /creature hide who:Orc\nann: /move to:E2")
    assert "Something stops Mira" in (await table.play("gm: [Roll]")).public.text


async def test_moving_up_to_attack_takes_a_square_with_no_cover(table):
    await table.play("""
        gm: /encounter start size:8x8 rules:pathfinder
        gm: /terrain edge kind:wall where:D1:D8 east
        gm: /terrain edge kind:open door where:D4 east
        gm: /creature add name:Orc at:D4 hp:20 ac:13
        gm: /creature add name:Fighter at:F4 owner:ann weapons:longsword +7 (1d8+4)
        ann: /attack target:Orc d20:8""")
    assert "cover" not in (await table.play("ann: [Confirm]")).public.text
    assert await at(table, "Fighter") == "E4"


async def test_a_hidden_creature_that_moves_up_to_attack_can_be_revealed(table):
    await table.play("""
        gm: /encounter start size:8x8
        gm: /creature add name:Ghoul at:G4 hidden:true weapons:bite +3 (1d6)
        gm: /creature add name:Fighter at:B4 owner:ann hp:30 ac:15
        gm: /attack who:Ghoul target:Fighter
        gm: [Confirm]
        gm: [Reveal]""")
    assert not (await creature(table, "Ghoul")).hidden


async def test_a_rider_gives_its_own_target_no_cover(table):
    await table.play("""
        gm: /encounter start size:18x12 rules:pathfinder
        gm: /creature add name:Knight at:E4 owner:kay weapons:longsword +9 (1d8+5)
        gm: /creature add name:Horse at:F4 size:large reach:5 owner:kay
        gm: /creature add name:Ogre at:I4 size:large
        kay: /act who:Knight action:mount
        gm: /turn next""")
    assert "5-foot step" in (await table.play("kay: /attack who:Knight target:Ogre")).text


async def test_one_of_the_party_with_no_player_is_dying_and_not_dead(table):
    await table.play("""
        gm: /encounter start size:8x8
        gm: /creature add name:Rogue at:B4 side:party hp:10
        gm: /hp who:Rogue change:-13""")
    assert "dying" in (await creature(table, "Rogue")).conditions


async def test_the_rest_of_a_full_attack_changes_no_weapon_in_hand(table):
    await table.play("""
        gm: /encounter start size:8x8
        gm: /creature add name:Bear at:C3 weapons:bite +10 (1d8+5), 2 claws +5 (1d6+2)
        gm: /creature add name:Ez at:B3 owner:ann hp:2 ac:5
        gm: /creature add name:Val at:D3 owner:bob hp:50 ac:5
        gm: /attack who:Bear target:Ez full:true d20:10""")
    assert "Claws" in (await table.play("gm: /attack who:Bear target:Val")).text
    assert (await creature(table, "Bear")).weapon.name == "bite"


async def test_a_full_attack_after_a_move_is_made_singly_when_the_drop_is_undone(table):
    await table.play("""
        gm: /encounter start size:12x10 rules:pathfinder
        gm: /creature add name:Fighter at:B5 owner:val hp:5 ac:10 weapons:longsword +12 (1d8+6)
        gm: /creature add name:Rogue at:B2 owner:mer
        gm: /creature add name:Ogre at:F5 size:large hp:30 ac:13 weapons:club +20 (1d2+8)
        gm: /turn order kind:initiative counts:Fighter 20, Rogue 18, Ogre 25
        gm: /turn done
        val: /attack target:Ogre full:true d20:10
        val: [Confirm]""")
    assert (await creature(table, "Fighter")).helpless
    await table.play("gm: [No attack]")
    assert (await creature(table, "Ogre")).wounds


MOB_ON_ONE = """
        gm: /encounter start size:20x14 rules:pathfinder
        gm: /creature add name:Brann at:D6 owner:ann hp:30 ac:15 weapons:greatsword +13/+8 (2d6+10)
        gm: /creature add name:Sela at:B2 owner:bob hp:30 ac:15 weapons:longbow +9/+4 (1d8)
        gm: /creature add name:Orc at:E6 hp:5 ac:15 weapons:axe +30 (1d8+60)
        gm: /creature add name:Gnoll at:E7 hp:5 ac:15 weapons:axe +30 (1d8)
        gm: /turn order kind:initiative counts:Orc 20, Gnoll 20, Sela 15, Brann 10
        gm: /attack who:Orc, Gnoll target:Brann done:true"""


async def test_a_mob_attacks_on_when_its_target_turns_out_not_to_have_dropped(table):
    await table.play(MOB_ON_ONE)
    assert (await creature(table, "Brann")).dead
    await table.play("gm: [GM: change]\ngm: [Miss]")
    assert 0 < (await creature(table, "Brann")).wounds <= 8


async def test_what_is_added_to_a_full_attack_holds_for_the_rest_of_it(table):
    await table.play("""
        gm: /encounter start size:8x8
        gm: /creature add name:Brann at:C3 owner:ann weapons:sword +40/+35 (1d1+10)
        gm: /creature add name:Orc 1 at:D3 hp:12 ac:5
        gm: /creature add name:Orc 2 at:D4 hp:12 ac:5
        ann: /attack target:Orc 1 full:true hit:-2 damage:+6 d20:10""")
    assert "-2 as given" in (await table.play("ann: [Rest of the attack]")).text
    assert (await creature(table, "Orc 2")).wounds >= 17


async def test_the_gm_is_told_that_a_foe_has_attacks_left(table):
    await table.play("""
        gm: /encounter start size:12x10 rules:pathfinder
        gm: /creature add name:Odo at:D5 owner:cat hp:5 ac:15
        gm: /creature add name:Brann at:D4 owner:ann hp:50 ac:15
        gm: /creature add name:Boss at:E5 hp:50 ac:15 weapons:greataxe +15/+10 (8)
        gm: /turn order kind:initiative counts:Boss 20, Brann 15, Odo 10""")
    replies = await table.play("gm: /attack who:Boss target:Odo full:true d20:10, 10 done:true")
    assert "1 attack left" in replies.private.text
    assert "left" not in replies.public.text
    assert "Brann's turn" in (await table.play("gm: /attack done:true")).text


async def test_a_corpse_does_not_keep_an_attacker_from_its_best_square(table):
    await table.play("""
        gm: /encounter start size:12x12 rules:pathfinder
        gm: /creature add name:Brann at:D7 owner:ann hp:50 ac:15 weapons:axe +13/+8 (2d6)
        gm: /creature add name:Boss at:F9 size:large hp:90 ac:15 weapons:greataxe +15 (8)
        gm: /creature add name:Mook at:E8 hp:5
        gm: /hp who:Mook change:-10
        ann: /attack target:Boss full:true
        ann: [Confirm]""")
    brann = await creature(table, "Brann")
    assert (str(brann.at), brann.wounds) == ("E8", 0)


async def test_a_full_attack_steps_where_a_longer_move_would_lose_it(table):
    await table.play("""
        gm: /encounter start size:14x10 rules:pathfinder
        gm: /creature add name:Brann at:D6 owner:ann hp:50 ac:15
        gm: /creature add name:Odo at:C6 owner:cat hp:50 ac:15
        gm: /creature add name:Ogre at:F6 size:large hp:80 weapons:axe +9/+4 (1d8)
        gm: /log page:1
        gm: /attack who:Ogre target:Odo full:true done:true
        gm: [Confirm]""")
    assert (await creature(table, "Ogre")).turn.stepped


async def test_one_who_turns_out_to_have_dropped_keeps_its_step_but_not_its_blow(table):
    await table.play("""
        gm: /encounter start size:12x10 rules:pathfinder
        gm: /creature add name:Bran at:D6 owner:ann hp:5/55 ac:21 weapons:axe +12 (2d6+9)
        gm: /creature add name:Boss at:F6 size:large hp:10 ac:15 weapons:bite +15 (8)
        gm: /creature add name:Odo at:A1 owner:cat hp:40 ac:18
        gm: /turn order kind:initiative counts:Boss 20, Bran 16, Odo 12
        gm: /attack who:Boss target:Bran d20:2 done:true
        gm: [GM: change]
        ann: /move to:E6
        ann: /attack target:Boss d20:15 done:true
        gm: [Hit]
        gm: [Leave it where it is]""")
    assert str((await creature(table, "Bran")).at) == "E6"
    assert not (await creature(table, "Boss")).wounds


async def test_the_rest_of_an_attack_ends_the_turn_if_that_was_asked(table):
    await table.play("""
        gm: /encounter start size:8x8
        gm: /creature add name:Brann at:C3 owner:ann weapons:sword +40/+35 (20)
        gm: /creature add name:Orc 1 at:D3 hp:12 ac:5
        gm: /creature add name:Orc 2 at:D4 hp:99 ac:5
        ann: /attack target:Orc 1 full:true d20:10 done:true
        ann: [Rest of the attack]""")
    assert (await creature(table, "Brann")).turn.done


async def test_taking_back_the_end_of_a_turn_rolls_nothing_again(table):
    await table.play("""
        deny attach files
        gm: /encounter start size:8x8
        gm: /creature add name:Tam at:B2 owner:ann
        gm: /creature add name:Vex at:B5 owner:bo hp:-2/20
        gm: /creature add name:Orc at:H8
        gm: /turn order kind:initiative counts:Tam 20, Vex 15, Orc 10""")
    rolls = set()
    for _ in range(4):
        rolls.update(
            re.findall(r"rolls -?\d+", (await table.play("ann: /move to:D2 done:true")).text)
        )
        await table.play("ann: [Take back]")
    assert len(rolls) == 1


@pytest.mark.parametrize("attacks", [1, 4])
async def test_a_foe_that_may_have_a_second_attack_of_opportunity_is_asked_about(table, attacks):
    await table.play(
        f"""{FIELD}gm: /creature add name:Brute at:P9 hp:80 weapons:club +14 (1d2)
        gm: /creature edit who:Brute key:attacks value:{attacks}
        a: /creature add name:First at:O9 hp:40 ac:15
        b: /creature add name:Second at:Q9 hp:40 ac:15
        a: /move to:L9
        a: [Confirm]"""
    )
    preview = (await table.play("b: /move to:T9")).private.text
    assert "May provoke · Likely no attack from Brute" in preview
    assert await at(table, "Second") == "Q9"


@pytest.mark.parametrize(("weapon", "total"), [("rapier", 12), ("longsword", 14)])
async def test_weapon_finesse_goes_by_dexterity(table, weapon, total):
    await table.play(
        f"""{FIELD}gm: /creature add name:Brute at:P9 hp:80 ac:16
        bo: /creature add name:Deft at:O9 weapons:{weapon} +9 (1d6+2)
        bo: /creature edit who:Deft key:feats value:+Weapon Finesse
        gm: /creature condition who:Brute, Deft condition:grappled
        bo: /attack who:Deft target:Brute d20:7"""
    )
    assert (await table.encounter()).records[-1].strikes[0].roll.total == total


async def test_a_huge_creature_whose_middle_fills_a_gap_has_no_cover(table):
    replies = await table.play("""gm: /encounter start size:12x7 rules:pathfinder
        gm: /terrain paint kind:solid squares:H1:H3 H5:H7
        gm: /creature add name:Giant at:I3 size:huge ac:15 hp:50
        gm: /creature add name:Archer at:A4 owner:ann weapons:longbow +5 (1d8)
        ann: /attack target:Giant""")
    assert "Longbow" in replies.final[-1].text
    assert "cover" not in replies.final[-1].text

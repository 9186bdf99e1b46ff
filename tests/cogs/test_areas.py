import random
import re

import pytest

from bot.formats.scene_file import read_scene, read_scene_text, write_scene
from bot.offline.typed import ScriptError
from bot.rules.areas.overlay import squares_with
from bot.rules.areas.spells import SPELLS
from bot.rules.model.area import MAX_AREAS, AreaEffect
from bot.rules.model.grid import Square
from bot.rules.refusal import Refusal
from tests.cogs.scenes import at, creature, refused

FIELD = """
gm: /encounter start size:20x20
gm: /creature add name:Mage at:C11 owner:player
gm: /creature add name:Wolf at:I9 owner:other
gm: /creature add name:Ogre at:K10 size:large count:2
"""
WEB = "player: /area add spell:web at:K11 dc:15\nplayer: [Place]\n"
THROUGH = "gm: /move who:Mage action:move to:D11 E11 F11 G11"


def placed(options):
    return f"gm: /area add {options}\ngm: [Place]\n"


async def conditions(table, name):
    return list((await creature(table, name)).conditions)


async def areas(table):
    return [each.name for each in (await table.encounter()).areas]


async def test_a_fireball_is_previewed_nudged_and_placed_in_one_post(table):
    await table.play(FIELD)
    before = await table.fight()
    preview = await table.play("player: /area add spell:FIRE ball at:j11")
    assert not preview.public
    await table.play("player: [→]")
    assert await table.fight() == before
    [post] = (await table.play("player: [Place]")).public.final
    assert post.text.splitlines()[:2] == [
        "**Fireball** · 20-ft spread at K11 · 44 squares",
        "Catches **Wolf** (ally), **Ogre 1** and **Ogre 2**",
    ]
    assert post.buttons.count("Saved") == 3
    assert (await creature(table, "Mage")).turn.standard
    assert await areas(table) == []


@pytest.mark.parametrize(
    ("options", "squares"),
    [
        *(
            (f"shape:{shape} feet:{feet} at:K11", count)
            for shape in ("burst", "spread")
            for feet, count in ((5, 4), (15, 24), (40, 172))
        ),
        ("shape:cone feet:30 at:C11 toward:east", 28),
        ("shape:cone feet:30 at:C11 toward:ne", 24),
        ("spell:burning hands who:Mage toward:Ogre 1", 7),
        ("spell:lightning bolt who:Mage at:D11", 17),
        ("shape:emanation feet:5 at:Ogre 1", 16),
        ("squares:A1:B2, D4", 5),
    ],
)
async def test_each_shape_covers_its_squares(table, options, squares):
    await table.play(FIELD)
    assert f"· {squares} squares" in (await table.play(f"gm: /area add {options}")).text


async def test_casting_provokes_once_and_not_again_for_its_area(table):
    await table.play(f"{FIELD}gm: /creature place who:Mage at:J10")
    replies = await table.play("player: /act action:cast\nplayer: [Confirm]")
    assert "Casting from J10 provokes **Ogre 1**" in replies.public.text
    replies = await table.play("player: /area add spell:grease at:H13\nplayer: [Place]")
    assert "places Grease" in replies.public.text
    assert "provokes" not in replies.public.text
    assert "has spent its standard" in await refused(table, "player: /area add spell:web at:F12")


async def test_a_save_can_be_changed_and_only_by_its_own_player(table):
    await table.play(FIELD)
    [post] = (await table.play(WEB)).public.final
    assert "Only Wolf's player" in (await table.click("player", post, "Failed")).text
    await table.click("other", post, "Failed")
    assert await conditions(table, "Wolf") == ["grappled"]
    await table.click("other", post, "Saved")
    await table.click("gm", post, "All mine failed")
    assert [await conditions(table, each) for each in ("Wolf", "Ogre 2")] == [[], ["grappled"]]
    assert "a die has been rolled" in await refused(table, "player: /undo")
    await table.click("gm", post, "Take back")
    assert (await areas(table), await conditions(table, "Ogre 2")) == ([], [])


async def test_taking_an_area_back_leaves_no_trace_but_who_moved_last(table):
    await table.play(FIELD)
    before = await table.encounter()
    await table.play(f"{WEB}player: /undo")
    assert (await table.encounter()).but(last_moved={}) == before


@pytest.mark.parametrize(("spell", "standard"), [("web", True), ("entangle", False)])
async def test_breaking_free_takes_the_spells_action(table, spell, standard):
    await table.play(FIELD)
    assert "Nothing holds Wolf" in await refused(table, "other: /act action:break free")
    await table.play(placed(f"spell:{spell} at:L10") + "other: [Failed]")
    await table.play("other: /act action:break free\nother: [Still held]")
    assert await conditions(table, "Wolf")
    await table.play("other: [Broke free]")
    wolf = await creature(table, "Wolf")
    assert (wolf.conditions, wolf.turn.standard, wolf.turn.used) == ((), standard, 1)


async def test_an_area_frees_only_those_whom_it_held(table):
    await table.play(f"{FIELD}gm: /creature condition who:Ogre 1 condition:grappled\n{WEB}")
    await table.play("gm: [All mine failed]")
    assert "not yours" in await refused(table, "other: /area remove name:web")
    replies = await table.play("player: /area remove name:web")
    assert "Ogre 2 is no longer grappled" in replies.public.text
    assert await conditions(table, "Ogre 1") == ["grappled"]


async def test_a_failed_check_cuts_the_move_and_the_attacks_beyond_it(table):
    await table.play(f"{FIELD}gm: /creature add name:Orc at:F12\n" + placed("spell:grease at:E10"))
    [post] = (await table.play(THROUGH)).public.final
    assert "5 + 10 (difficult) + 10 (difficult) + 5" in post.text
    assert "No attack now for Orc" in (await table.click("player", post, "Failed by 5+")).text
    mage = await creature(table, "Mage")
    assert (str(mage.at), mage.prone, mage.turn.used) == ("E11", True, 1)
    await table.click("player", post, "Failed")
    assert await conditions(table, "Mage") == []
    await table.play("player: [Failed]")
    assert await conditions(table, "Mage") == ["prone"]
    await table.click("player", post, "Passed")
    assert (await at(table, "Mage"), await conditions(table, "Mage")) == ("G11", [])


async def test_cutting_a_move_lets_the_gm_cancel_the_area_cast_after_it(table):
    await table.play(FIELD + placed("spell:grease at:E10"))
    [move] = (await table.play(THROUGH)).public.final
    await table.play(f"{WEB}other: [Failed]")
    assert "casts Web from G11" in (await table.click("player", move, "Failed by 5+")).text
    await table.play("gm: [Cancel it]")
    assert (await areas(table), await conditions(table, "Wolf")) == (["Grease"], [])


async def test_routes_go_round_hazards_and_walls(table):
    await table.play(FIELD + placed("squares:E11 effect:hazard name:Fire"))
    assert "E11" not in (await table.play("player: /preview to:G11")).text
    assert "Enters **Fire** at E11" in (await table.play(THROUGH)).public.text
    await table.play(placed("squares:H1:H20 effect:wall"))
    await refused(table, "player: /move to:I11")
    assert "Every line between them is cut" in (await table.play("player: /measure to:Wolf")).text


async def test_a_flier_is_above_what_lies_on_the_ground(table):
    await table.play(f"{FIELD}gm: /creature edit who:Wolf key:fly value:30")
    await table.play("gm: /creature place who:Wolf at:I9 height:5")
    assert "Wolf" not in (await table.play("player: /area add spell:entangle at:K11")).text
    assert "Wolf" in (await table.play("player: /area add spell:fireball at:J10")).text


async def test_an_area_ends_just_before_the_count_on_which_it_began(table):
    await table.play(f"{FIELD}gm: /turn order counts:Wolf 20, Mage 15, Ogre* 10\ngm: /turn next")
    await table.play("player: /area add spell:web at:K11 rounds:1\nplayer: [Place]")
    await table.play("gm: [All mine failed]\ngm: /turn next\ngm: /turn next")
    assert await areas(table) == ["Web"]
    assert "Web ends" in (await table.play("other: /turn done")).public.text
    assert await conditions(table, "Ogre 1") == []
    await table.play("other: /undo")
    assert (await areas(table), await conditions(table, "Ogre 1")) == (["Web"], ["grappled"])


async def test_entangle_asks_again_as_its_casters_turn_ends(table):
    await table.play(f"{FIELD}player: /area add spell:entangle at:N11\nplayer: [Place]")
    await table.play("other: [Saved]\ngm: [All mine failed]")
    text = (await table.play("player: /turn done")).public.text
    assert "Wolf must save against Entangle" in text
    assert "Ogre 1 must save" not in text
    await table.play("other: [Failed]\ngm: /creature place who:Ogre 1 at:A1")
    assert [await conditions(table, each) for each in ("Wolf", "Ogre 1")] == [["entangled"], []]


async def test_an_emanation_moves_with_its_creature(table):
    await table.play(FIELD + placed("spell:darkness at:Mage") + THROUGH)
    dark = squares_with((await table.encounter()).areas, AreaEffect.DARK)
    assert (Square(10, 10) in dark, Square(1, 10) in dark) == (True, False)
    await table.play("gm: /creature hide who:Mage")
    assert "Darkness" not in (await table.play("other: /status")).text


@pytest.mark.parametrize("spell", ["stinking cloud", "cloudkill", "web"])
async def test_an_area_that_is_moved_asks_those_whom_it_comes_onto(table, spell):
    await table.play(FIELD + placed(f"spell:{spell} at:Q18"))
    post = (await table.play(f"gm: /area move name:{spell} at:I9")).public
    records = (await table.encounter()).records
    assert sorted(each.name for each in records if each.open_prompts) == ["Ogre 1", "Wolf"]
    await table.play("gm: [All mine saved]\nother: [Saved]")
    assert "Saved" in post.buttons
    assert "Saved" not in (await table.play(f"gm: /area move name:{spell} at:I10")).public.buttons


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("spell:grease at:H11", None),
        ("spell:grease at:I11", "30 ft from Mage, and Grease reaches 25 ft"),
        ("spell:grease at:I11 level:2", None),
        ("spell:sound burst at:J11", None),
        ("spell:sound burst at:K11", "35 ft from Mage, and Sound burst reaches 30 ft"),
        ("spell:light at:D12", None),
        ("spell:light at:Wolf", "within its reach"),
        ("spell:obscuring mist at:H11", "starts at Mage"),
        ("spell:grease squares:D11 N11", "Grease reaches 25 ft"),
        ("spell:fireball at:C15", None),
        ("spell:fireball at:C16", "no line of effect"),
        ("spell:fireball at:Imp", "no line of effect"),
        ("shape:burst feet:10 at:C16", None),
    ],
)
async def test_a_spell_needs_its_range_and_a_line_of_effect(table, options, why):
    walled = "gm: /terrain edge kind:wall where:A15:T15 south\ngm: /creature add name:Imp at:C18"
    await table.play(FIELD + walled)
    if not why:
        assert "Place" in (await table.play(f"player: /area add {options}")).buttons
        return
    assert why in await refused(table, f"player: /area add {options}")
    await table.play(f"gm: /area add {options} who:Mage")
    assert "overruled" in (await table.play("gm: [Overrule]")).public.text


async def test_a_trap_is_secret_until_it_stops_a_mover(table):
    await table.play(FIELD)
    assert not (await table.play(placed("squares:E11:F11 effect:trap name:Pit"))).public
    assert "no area" in await refused(table, "player: /area remove name:Pit")
    replies = await table.play("player: /move to:D11 E11 F11 G11")
    assert await at(table, "Mage") == "E11"
    assert "Mage sets off Pit at E11" in replies.direct.text
    assert "Pit" not in replies.seen_by("player").text
    assert "it found something" in await refused(table, "player: /undo")
    assert "A hazard" in (await table.play("gm: /area reveal name:pit")).public.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("spell:firebal at:K11", "Did you mean fireball"),
        ("spell:web at:Z99", "off the map"),
        ("spell:web at:S2", "under fog"),
        ("squares:P1:T1", "under fog"),
        ("spell:web at:A20", "cover nothing"),
        ("spell:web", "Say where"),
        ("spell:web at:K11 n", "A corner is"),
        ("spell:fear", "toward"),
        ("shape:burst feet:155 at:K11", "5 to 150 ft"),
        ("shape:burst feet:7 at:K11", "in fives"),
        ("at:K11", "Give a spell"),
        ("squares:B2 effect:sticky", "no effect called"),
        ("squares:B2 effect:trap", "Only a GM"),
        ("squares:B2 hidden:true", "Only a GM"),
        ("squares:I9 effect:wall", "Wolf"),
        (f"squares:B2 name:{'x' * 33}", "32"),
        ("spell:web at:K11 who:Wolf", "not yours"),
    ],
)
async def test_a_bad_area_is_refused(table, options, cause):
    await table.play(f"{FIELD}gm: /terrain fog squares:R1:T3")
    await table.play("gm: /terrain paint kind:solid squares:A20")
    assert cause in await refused(table, f"player: /area add {options}")


async def test_there_is_a_limit_to_which_hidden_areas_do_not_count_for_players(table):
    scene = 'size = "9x9"\n' + '[[areas]]\nsquares = "A1"\nhidden = true\n' * MAX_AREAS
    await table.command("gm", "/encounter start", file=("a.toml", scene.encode()))
    await table.play("gm: /creature add name:Mage at:C3 owner:player")
    assert f"{MAX_AREAS} areas" in await refused(table, "gm: /area add spell:web at:E5")
    assert "Place" in (await table.play("player: /area add spell:web at:E5")).buttons


async def test_every_spell_is_exported_and_leaves_the_board_as_it_was(table):
    await table.play(f"{FIELD}gm: /terrain paint kind:obstacle squares:J12")
    board = (await table.encounter()).board
    for name, spell in SPELLS.items():
        aim = "at:B7 toward:e" if spell.shape in ("cone", "line") else "at:Wolf"
        aim = "at:A1" if name == "create pit" else aim  # Or the wolf would jump away.
        await table.play(placed(f"spell:{name} {aim} dc:12"))
        if name == "web":
            await table.play("gm: [All mine failed]")
    scene = (await table.encounter()).scene()
    back = read_scene(data := write_scene(scene, {})).scene
    assert data.startswith(b"format = 4")
    assert len(back.areas) == sum(each.lasts is not None for each in SPELLS.values())
    assert [a.but(id="") for a in back.areas] == [a.but(id="") for a in scene.areas]
    assert back.creatures[2].held_by == (back.areas[-1].id,)
    for name in await areas(table):
        await table.play(f"gm: /area remove name:{name}")
    after = await table.encounter()
    assert (after.board, after.areas) == (board, ())
    assert write_scene(after.scene().but(creatures=()), {}).startswith(b"format = 1")


@pytest.mark.parametrize(
    "keys", ['squares = "Z9"', 'effects = ["x"]', "feet = 5", 'follows = "Bo"', "save = 3"]
)
def test_a_broken_area_in_a_file_is_named(keys):
    with pytest.raises(Refusal, match="Area 1"):
        read_scene_text(f'size = "9x9"\n[[areas]]\n{keys}')


async def test_any_word_is_a_condition_but_a_slip_is_queried(table):
    await table.play(f"{FIELD}player: /creature condition condition:On *Fire* rounds:1")
    await table.play("player: /creature edit key:note value:9/20 hp")
    assert r"on \*fire\* (1 round) · 9/20 hp" in (await table.play("other: /status")).text
    await table.play("player: /creature condition condition:entagled\nplayer: [entangled]")
    await table.play("gm: /turn next\ngm: /creature edit who:Ogre 1 key:note value:30 hp")
    assert await conditions(table, "Mage") == ["entangled"]
    assert "30 hp" not in (await table.play("player: /status\nplayer: /log")).text


async def test_a_group_acts_and_is_placed(table):
    await table.play(f"{FIELD}gm: /act action:prone who:Ogre 1")
    text = (await table.play("gm: /act action:prone who:Ogre*")).text
    assert "**Ogre 2** drops prone" in text
    assert "Ogre 1 stays" in text
    await table.play("gm: /creature place who:Mage, Wolf at:A1 A3")
    assert [await at(table, each) for each in ("Mage", "Wolf")] == ["A1", "A3"]
    await table.play("gm: /creature place who:Ogre* at:E5")
    first, second = [(await creature(table, f"Ogre {n}")).footprint for n in (1, 2)]
    assert max(first.gaps(second)) == 1


SECRETS = f"""
gm: /creature add name:Lurker at:J13 hidden:true
gm: /creature add name:Bat at:Q11
gm: /terrain paint kind:solid squares:P8:P12
{placed("squares:J20:L20 effect:trap name:Web")}
{placed("squares:R10:S12 effect:difficult name:Grease")}
{placed("spell:silence at:Lurker")}
"""
PRESSES = ("[Saved]", "[Failed]", "[→]", "[Take back]", "[All mine failed]", "[Answer saves]")


def random_lines(rng):
    spell = rng.choice(["web", "fireball", "entangle", "grease", "stinking cloud", "silence"])
    square = rng.choice("HJLNOQ") + str(rng.randint(8, 14))
    return rng.choice(
        [
            [f"player: /area add spell:{spell} at:{square}", "player: [Place]"],
            [f"gm: /area add spell:{spell} at:L{rng.randint(8, 14)}", "gm: [Place]"],
            [f"player: /area add spell:lightning bolt at:{square}", "player: [Place]"],
            [f"{rng.choice(['player', 'other'])}: {rng.choice(PRESSES)}"],
            [f"other: /preview to:{square}", "other: /status", "player: /log"],
            [f"player: /area remove name:{spell}", "player: ?/area move name:"],
            [f"player: /area move name:{spell} at:{square}", "player: /undo"],
            ["player: /turn done", "gm: /turn next"],
        ]
    )


async def received(table, channel, line):
    try:
        replies = await table.play(f"channel {channel}\n{line}")
    except ScriptError:
        return None
    return [
        (each.to, re.sub(r"<[#t][^>]*>", "", each.text), each.buttons, each.files, each.choices)
        for each in replies
        if each.to != "gm"
    ]


@pytest.mark.parametrize("seed", range(4))
async def test_players_receive_the_same_areas_with_and_without_secrets(table, seed):
    rng = random.Random(seed)
    for channel, secrets in (("plain", ""), ("secret", SECRETS)):
        await table.play(f"channel {channel}{FIELD}gm: /terrain fog squares:P6:T14{secrets}")
    posts = 0
    for line in (line for _ in range(16) for line in random_lines(rng)):
        plain = await received(table, "plain", line)
        assert await received(table, "secret", line) == plain, line
        posts += "Catches" in repr(plain)
    assert posts >= 3


async def test_the_gm_is_told_of_a_hidden_creature_that_is_caught(table):
    await table.play(f"{FIELD}gm: /creature add name:Lurker at:J13 hidden:true")
    [direct] = (await table.play(WEB)).direct
    assert "Lurker is caught" in direct.text
    assert not (await table.click("gm", direct, "Failed")).public
    assert await conditions(table, "Lurker") == ["grappled"]
    await table.play("gm: /turn next")
    replies = await table.play("player: /area add spell:fog cloud at:K11\nplayer: [Place]")
    assert "Fog cloud catches Lurker" in replies.direct.text


@pytest.mark.parametrize("area", ["spell:grease at:E10", "squares:E11 effect:hazard name:Grease"])
async def test_nobody_is_walked_into_an_area_unasked(table, area):
    await table.play(FIELD + placed(area))
    replies = await table.play("player: /move to:E11")
    assert not replies.public
    assert "**Grease** at E11" in replies.text
    assert "**Grease** at E11" in (await table.play("player: [Confirm]")).public.text


async def test_a_fliers_cone_tilts_down_to_its_target(table):
    await table.play("""gm: /encounter start size:16x12
        gm: /creature add name:Fighter at:D6 owner:player
        gm: /creature add name:Dragon at:H4 size:huge
        gm: /creature place who:Dragon at:H4 height:30""")
    aimed = await table.play("gm: /area add shape:cone feet:60 who:Dragon toward:Fighter")
    assert "Catches **Fighter**" in aimed.text


@pytest.mark.parametrize(("ref", "wounds"), [("-30", 20), ("none", 10)])
async def test_a_save_that_is_never_answered_is_not_forgiven(table, ref, wounds):
    await table.play(f"""
        deny attach files
        gm: /encounter start size:8x8
        gm: /creature add name:Bram at:B2 owner:ann hp:30
        gm: /creature edit who:Bram key:will value:+1
        gm: /creature edit who:Bram key:ref value:{ref}
        gm: /area add spell:fireball at:B2 dc:15 damage:20 fire
        gm: [Place]
        gm: /turn next
        gm: /turn next""")
    assert "overdue" in (await table.play("gm: /turn next")).text
    assert (await creature(table, "Bram")).wounds == wounds

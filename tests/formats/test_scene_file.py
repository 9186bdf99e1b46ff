import base64
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats.auras import read_auras
from bot.formats.board_keys import BOARD_KEYS
from bot.formats.enchantments import read_effect
from bot.formats.picture_limits import digest_of
from bot.formats.riders import seated
from bot.formats.samples import load_sample, sample_names
from bot.formats.scene_file import read_scene, scene_from_table, write_scene
from bot.formats.values import is_none
from bot.formats.weapons import read_weapons
from bot.rules.combat.enchanting import enchanted
from bot.rules.model.arms import Reduction
from bot.rules.model.board import Board, EdgeKind, Lamp, LightLevel, MapNote
from bot.rules.model.creature import Bonus, Creature
from bot.rules.model.fog import Fog
from bot.rules.model.grid import SIDES, Edge, Square
from bot.rules.model.ruleset import RULESETS, Ruleset
from bot.rules.model.scene import Scene
from bot.rules.model.sheet import FAR_SENSES, SPECIAL_SIGHT
from bot.rules.model.strike import DeathSaves
from bot.rules.model.traits import (
    Ability,
    Armor,
    Condition,
    Feat,
    Load,
    Maneuverability,
    Race,
    Size,
    Skill,
)
from bot.rules.model.turn import Turn
from bot.rules.refusal import Refusal
from bot.rules.words import fold
from tests.formats.inputs import answer, mangled, plain_picture, quick, values

PICTURES = {digest_of(data): data for data in (plain_picture(4, 4), plain_picture(8, 8, "blue"))}
MILL = '''name = "Zoë’s mill"
map = """
..~~..#
..&&..#
"""
legend = { "&" = ["raised", "difficult"] }
walls = ["E1:E2 east"]
doors = ["E2 east"]
dcs = { "C1:D1" = 12, "A1 east" = 5 }
fog = ["F1:G2"]
creatures = [{ name = "Ogre", at = "A1", side = "foes", size = "large", speed = 30 }]
'''

names = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8)
pictures = st.none() | st.sampled_from(list(PICTURES))
feet = st.integers(0, 24).map(lambda squares: squares * 5)
modifiers = st.integers(-50, 200)


def sorted_sets(options):
    return st.sets(st.sampled_from(options), max_size=3).map(lambda some: tuple(sorted(some)))


OPTIONAL = {
    **dict.fromkeys(("speed", "reach", "swim", "climb", "fly", "burrow", "height"), feet),
    **dict.fromkeys(("cmb", "cmd", "initiative", "initiative_bonus"), modifiers),
    **dict.fromkeys(("strength", "dexterity", "attacks"), st.integers(1, 50)),
    **dict.fromkeys(("reach_weapon", "close_weapon", "quadruped"), st.booleans()),
    **dict.fromkeys(("hidden", "underground", "clinging"), st.booleans()),
    **dict.fromkeys(("swarm", "unflankable", "untrippable", "low_light"), st.booleans()),
    "darkvision": feet,
    "side": names,
    "note": names.filter(lambda text: not is_none(text)),
    "size": st.sampled_from(Size),
    "space": st.floats(0.5, 30),
    "maneuver": st.sampled_from(Maneuverability),
    "race": st.sampled_from(Race),
    "armor": st.sampled_from(Armor),
    "load": st.sampled_from(Load),
    "carried": st.floats(0, 10**6),
    "skills": st.dictionaries(st.sampled_from(Skill), modifiers),
    "feats": sorted_sets(Feat),
    "conditions": sorted_sets([*Condition, "shaken", "on fire"]),
    "bonuses": st.lists(
        st.builds(Bonus, name=names, feet=feet, rounds=st.none() | st.integers(1, 9)), max_size=2
    ),
    "portrait": pictures,
    **dict.fromkeys(FAR_SENSES, feet),
    **dict.fromkeys(SPECIAL_SIGHT, st.booleans()),
    "auras": st.sampled_from(["stench (DC 13)", "awe (10 ft, Will, dazed, 1 round, everyone)"]).map(
        read_auras
    ),
    "light": st.sampled_from([0, 20, 120]),
    **dict.fromkeys(("ac", "touch_ac", "flat_ac", "fort", "ref", "will"), modifiers),
    **dict.fromkeys(("wounds", "nonlethal", "temp_hp", "constitution"), st.integers(0, 100)),
    **dict.fromkeys(("immune", "vulnerable"), sorted_sets(["fire", "critical hits", "poison"])),
    "max_hp": st.integers(1, 50),
    "hit_dice": st.integers(1, 20),
    **dict.fromkeys(("proficiency", "spellcasting", "armor_strength", "focus"), st.integers(0, 20)),
    "exhaustion": st.integers(0, 5),
    "saves": st.dictionaries(st.sampled_from(Ability), modifiers),
    "death_saves": st.builds(DeathSaves, st.integers(0, 2), st.integers(0, 2)),
    "multiattack": st.sampled_from([(("any", "any"),), (("any",), ("any", "any", "any"))]),
    "resistant": sorted_sets(["fire", "nonmagical slashing", "thunder"]),
    "sneak_attack": st.integers(0, 20),
    "auto": st.booleans(),
    "dr": sorted_sets([Reduction(2), Reduction(10, (("good", "silver"), ("epic",)))]),
    "resist": st.dictionaries(st.sampled_from(["cold", "sonic"]), st.integers(0, 30)),
    "unapplied": sorted_sets(["regeneration 5 (acid, fire)", "+2 vs. poison, spells"]),
    "weapons": st.sampled_from(
        [
            read_weapons("glaive +5 (1d10/x3), bite +1 (1d4) or bow +3 (1d6)"),
            read_weapons("dagger +2 (1d4) or sling +1 (1d3); dagger +3 ranged (1d4)"),
        ]
    ),
}


EFFECTS = [
    read_effect("Song", "attack +1 morale, all speeds -10, dazzled").but(ends=4),
    read_effect("Wings", "size +1, fly 60, see invisibility"),
]


@st.composite
def creatures(draw, game):
    creature = Creature(**draw(st.fixed_dictionaries({"name": names}, optional=OPTIONAL)))
    creature = creature.but(turn=Turn.fresh(game))
    creature = creature.wielding(draw(st.integers(0, 2)))
    creature = creature.but(close_weapon=creature.close_weapon or draw(st.booleans()))
    timed = draw(st.booleans())
    if effects := draw(st.lists(st.sampled_from(EFFECTS), max_size=2, unique=True)):
        creature = enchanted(creature.but(space=5, conditions=()), effects)
        timed = False
    return creature.but(
        at=Square(draw(st.integers(0, 1)), draw(st.integers(0, 1))),
        timers=dict.fromkeys(creature.conditions[:1] if timed else (), 3),
        squeezed=(1, creature.across) if creature.across > 1 and draw(st.booleans()) else None,
    )


@st.composite
def scenes(draw):
    preset = draw(st.sampled_from(list(RULESETS.values())))
    switches = {
        name: draw(st.sampled_from(get_args(Ruleset.model_fields[name].annotation)))
        for name in preset.switches
    }
    rules = preset.but(**switches)
    board = Board.blank(draw(st.integers(7, 9)), draw(st.integers(7, 9)))
    squares = st.sampled_from(board.area.squares)
    edges = st.builds(Edge.beside, squares, st.sampled_from(SIDES))
    board = board.with_terrain(draw(st.dictionaries(squares, st.integers(0, 2047))))
    board = board.with_edges(draw(st.dictionaries(edges, st.sampled_from(EdgeKind))))
    for dc in (0, 15):
        board = board.with_dc(draw(st.lists(squares | edges)), dc)
    board = board.with_floors(draw(st.dictionaries(squares, st.sampled_from([-200, 0, 10]))))
    board = board.but(
        light=draw(st.sampled_from(LightLevel)),
        lamps=draw(st.lists(st.builds(Lamp, at=squares, feet=st.sampled_from([5, 120])))),
        notes=draw(st.lists(st.builds(MapNote, at=squares, text=names), max_size=2)),
    )
    cast = draw(st.lists(creatures(rules.game), max_size=4, unique_by=lambda c: fold(c.name)))
    if len(cast) > 1 and cast[0].rank < cast[1].rank:
        cast = seated([cast[0].but(squeezed=None), *cast[1:]], {1: cast[1].name})
    elif len(cast) > 1 and not cast[0].enchantments and draw(st.booleans()):
        cast[0] = cast[0].with_condition(Condition.GRAPPLED).but(holder=2)
    return Scene(
        name=draw(names),
        rules=rules,
        board=board.but(ceiling=draw(st.none() | feet), background=draw(pictures)),
        sight=draw(st.booleans()),
        exploring=draw(st.booleans()),
        table_dice=draw(st.booleans()),
        fog=Fog().with_squares(draw(st.lists(squares))),
        creatures=cast,
    )


def test_the_round_trip_generates_every_field_that_a_scene_holds():
    # An area writes `held_by`, and the board `floor`. Only a view has `looks`.
    of_the_encounter = {"id", "owner", "turn", "held_by", "floor", "looks", "hold_kept"}
    of_the_encounter.add("frightened_of")  # A scene has no ids.
    of_the_encounter.add("away")  # Storeys have a round trip of their own.
    of_the_encounter.add("counted_early")  # A scene has no turn under way.
    generated = {*OPTIONAL, "name", "at", "timers", "squeezed", "riding", "in_hand", "only_shoots"}
    generated |= {"enchantments", "own_build", "lent", "holder", "inner_reaches"}
    assert Creature.model_fields.keys() - generated == of_the_encounter


@quick
@given(scenes())
def test_export_then_import_gives_the_same_scene(scene):
    back = read_scene(write_scene(scene, PICTURES))
    assert back.scene == scene
    assert back.pictures == {digest: PICTURES[digest] for digest in scene.pictures}


def test_a_fight_that_outgrew_the_limit_on_creatures_loads():
    horde = [Creature(name=f"Orc {n}", at=divmod(n, 20)) for n in range(230)]
    scene = Scene(board=Board.blank(20, 20), creatures=horde)
    assert read_scene(write_scene(scene, {})).scene == scene


@pytest.mark.parametrize(
    "keys",
    [
        *("sight = true", "exploring = true", 'light = "dim"', "floors = {A1 = 5}"),
        *('lamps = [{at = "A1"}]', 'notes = [{at = "A1", text = "Gold"}]'),
        *('locked_doors = "A1 east"', 'open_portcullises = "A1 east"'),
        'creatures = [{name = "Elf", at = "A1", light = "Torch"}]',
    ],
)
def test_a_scene_that_format_1_cannot_hold_is_format_2(keys):
    scene = read_scene(f'size = "2"\n{keys}'.encode()).scene
    assert write_scene(scene, {}).startswith(b"format = 2")


def test_every_mix_of_terrain_has_a_character():
    board = Board.blank(64, 32).but(cells="".join(map(chr, range(2048))))
    assert read_scene(write_scene(Scene(board=board), {})).scene.board == board


def test_an_export_is_readable():
    text = write_scene(read_scene(MILL.encode()).scene, {}).decode()
    for part in ("format = 1", "..&&..#\n", '"E1 east"', '"F1:G2"', '"C1:D1" = 12', "reach = 10"):
        assert part in text


@pytest.mark.parametrize(
    "data",
    [
        MILL.encode("utf-8-sig"),
        MILL.replace("\n", "\r\n").encode("utf-16"),
        MILL.encode("cp1252"),
        f"```toml\n{MILL}```".replace(" =", "\u00a0=").encode(),
        MILL.replace("\n..", "\n    ..").encode(),
    ],
    ids=["bom", "notepad", "windows-1252", "from a chat", "indented"],
)
def test_files_as_they_are_really_saved(data):
    assert read_scene(data) == read_scene(MILL.encode())


def test_curly_quotes_and_hard_spaces_from_a_word_processor():
    imported = read_scene("size\u00a0=\u00a0“3x2”".encode())
    assert imported.scene.board == Board.blank(3, 2)
    assert not imported.names_rules
    assert read_scene(b'size = "1"\nrules = "niche"').names_rules


TWO = 'size = "3x3"\ncreatures = [{name = "Orc", at = "A1"}, {%s}]'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a map"),
        ("size = 12x10", "line 1"),
        ('size = "201x2"', "200x200"),
        ('format = 6\nnovel = "key"', "format 6"),
        ('size = "2"\nwals = []', "Did you mean walls"),
        ('size = "2"\nwalls = ["C1 east"]', "In walls: C1 is off the map"),
        ('map = "...\\n.."', "Row 2 of the map has 2 squares"),
        ('map = "..\\n.Z"', "“Z” at B2"),
        ('size = "2"\nhouse_rules = { flight = "odd" }', "Choose maneuverability or uniform"),
        (TWO % 'name = "ORC", at = "B1"', "Creature 2, “ORC”: Another creature has that name"),
        (TWO % 'name = "Elf"', "needs a square"),
        (TWO % 'name = "Elf", at = "C3", size = "large"', "C3:D4 is off the map"),
        (TWO % 'name = "Elf", at = "A1"', "Orc is already at A1"),
        (TWO % 'name = "Elf", riding = "Orc"', "bigger than its rider, and Orc is not"),
        (TWO % 'name = "Elf", riding = "Ork"', "Did you mean Orc"),
        ('map = "#"\ncreatures = [{name = "Orc", at = "A1"}]', "A1 is solid"),
        ('size = "2"\ncreatures = [' + "{}," * 401 + "]", "401 creatures"),
        ('size = "2"\nfloors = {A1 = 7}', "In floors: A floor is in fives"),
        ('size = "2"\nlight = "gloomy"', "lit, dim or dark"),
        ('size = "2"\nlamps = [{at = "C1"}]', "Lamp 1: C1 is off the map"),
        ('size = "2"\nlamps = [{at = "A1", feet = 500}]', "at most 120"),
        ('size = "2"\nnotes = [{text = "Gold"}]', "Note 1: It needs a square"),
        ('size = "2"\nnotes = [{at = "A1"}]', "1 to 1,000 characters"),
        (TWO % 'name = "Elf", at = "B1", light = "candle"', "torch"),
        ('size = "2"\nbackground = "a"', "no picture called"),
        ('size = "2"\nbackground = "a"\npictures = {a = "AAAA"}', "not a picture"),
        ('size = "200"\nfog = "' + "A1:GR200 " * 20 + '"', "many times over"),
        ('size = "200"\nwalls = "' + "A1:GR200 around " * 600 + '"', "many times over"),
        ("a." * 5000 + "a = 1", "too long"),
        ("a = " + "[" * 5000, "too big"),
    ],
    ids=lambda text: text[:30],
)
def test_a_broken_file_is_explained(text, message):
    with pytest.raises(Refusal, match=message):
        read_scene(text.encode())


@pytest.mark.parametrize(
    "why",
    ["anywhere = true", "hidden = true", "height = 5", 'size = "small"', 'conditions = "dead"'],
)
def test_some_creatures_may_share_a_square(why):
    assert read_scene((TWO % f'name = "Elf", at = "A1", {why}').encode())


@pytest.mark.parametrize("data", [plain_picture(300, 300), plain_picture(200, 200)[:-60]], ids=len)
def test_an_embedded_portrait_must_be_small_and_whole(data):
    table = {
        "size": "2",
        "creatures": [{"name": "Orc", "at": "A1", "portrait": "orc"}],
        "pictures": {"orc": base64.b64encode(data).decode()},
    }
    with pytest.raises(Refusal, match=r"at most 256|cut short"):
        scene_from_table(table)


@pytest.mark.parametrize("name", sample_names())
def test_each_sample_is_ready_to_run(name):
    scene = load_sample(name.upper())
    assert {creature.side for creature in scene.creatures} == {"party", "foes"}
    assert all((c.cmd or c.saves) and c.skills for c in scene.creatures)
    assert read_scene(write_scene(scene, {})).scene == scene


@quick
@given(mangled(MILL), st.binary())
def test_any_file_is_read_or_refused(text, noise):
    answer(read_scene, text.encode())
    answer(read_scene, noise)


@quick
@given(st.sampled_from([*BOARD_KEYS, "name", "format", "creatures", "house_rules"]), values)
def test_any_value_is_taken_or_refused(key, value):
    answer(scene_from_table, {"size": "3x3", key: value})

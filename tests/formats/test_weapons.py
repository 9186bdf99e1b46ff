import pytest
from hypothesis import given

from bot.formats.dice import read_dice
from bot.formats.weapons import read_weapons
from bot.formats.weapons_text import weapons_text
from bot.rules.refusal import Refusal
from tests.formats.inputs import answer, mangled, quick

SWORD = "longsword +7/+2 (1d8+4/19-20/x3 plus 1d6 fire)"


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (SWORD, {"bonuses": (7, 2), "threat": 19, "multiplier": 3, "qualities": ("slashing",)}),
        (SWORD, {"damage": read_dice("1d8+4"), "extra": read_dice("1d6 fire"), "unapplied": ()}),
        ("2 claws –1 (6)", {"name": "claws", "count": 2, "bonuses": (-1,), "natural": True}),
        ("longbow +5 (1d8)", {"ranged": True, "range": 100, "thrown": False}),
        ("mwk composite longbow (+2 Str) +5 (1d8)", {"range": 110, "qualities": ("piercing",)}),
        ("dagger +5 (1d4)", {"ranged": False, "thrown": True, "range": 10}),
        ("dagger +5 (1d4) range 20", {"ranged": False, "thrown": True, "range": 20}),
        ("dagger +5 ranged (1d4)", {"ranged": True, "thrown": True, "range": 10}),
        ("javelin +5 (1d6)", {"ranged": True, "thrown": True, "range": 30}),
        ("zapper +5 (1d6), range 100 ft.", {"ranged": True, "thrown": False, "range": 100}),
        ("shuriken flurry of blows +5 (1d2)", {"ranged": True, "qualities": ("piercing",)}),
        ("sonic lance +5 ranged touch (8d6 sonic)", {"thrown": False, "range": 0}),
        ("glaive +5 (1d10)", {"reach": True}),
        ("pole +5 (1d6 piercing, reach)", {"reach": True, "qualities": ("piercing",)}),
        ("fist +2 (1d3+1) nonlethal", {"damage": read_dice("1d3+1 nonlethal")}),
        ("sap +2 (1d6)", {"damage": read_dice("1d6 nonlethal")}),
        ("swarm (2d6 plus poison)", {"bonuses": (), "unapplied": ("poison",)}),
        ("missile (1d4+1 force) no roll", {"bonuses": (), "damage": read_dice("1d4+1 force")}),
        ("jolt +8 ranged touch (4d6 cold)", {"touch": True, "ranged": True, "range": 0}),
        (
            "incorporeal touch +4 (1d6 Str)",
            {"touch": True, "damage": (), "unapplied": ("1d6 Str",)},
        ),
        ("bite +4 (1d6 plus 1 bleed and 1d4 Con drain)", {"extra": ()}),
        ("bite +4 (1d6 plus 2d6 vs. good)", {"extra": (), "unapplied": ("2d6 vs. good",)}),
        ("bite +4 (1d6 plus 2d6 (against elves))", {"extra": ()}),
        ("+1 ghost touch mace +4 (1d8)", {"touch": False}),
        ("+1 flaming axe +4 (1d8)", {"extra": (), "unapplied": ("flaming",)}),
        ("+1 flaming axe +4 (1d8 plus 1d6 fire)", {"unapplied": ()}),
        ("+1 cold iron pole +4 (6)", {"qualities": ("magic", "cold iron")}),
        ("+1 holy pole +4 (6)", {"qualities": ("magic", "good"), "unapplied": ("holy",)}),
        ("+3 pole +4 (6)", {"qualities": ("magic", "cold iron", "silver")}),
        ("pole +4 +9 (6)", {"qualities": ("magic", "adamantine", "cold iron", "silver")}),
    ],
)
def test_a_weapon_is_read_and_written_back(text, fields):
    [weapon] = read_weapons(text)
    assert {field: getattr(weapon, field) for field in fields} == fields
    assert read_weapons(weapons_text([weapon])) == (weapon,)


@pytest.mark.parametrize(
    "typed",
    [
        "longsword +7/+2 (1d8+4/19–20/×3plus 1d6 fire).",
        "longsword+7/2(1D8 + 4, 19-20, x3, 1d6 Fire)",
        "Melee: longsword +7 / +2 melee [1d8+4 19-20x3] plus 1d6 fire damage",
        "longsword +7/+2 to hit, 1d8+4+1d6 fire, 19-20/x3",
        "longsword +7/+2 (1d8+4 slashing + 1d6 fire/19-20/3)",
    ],
)
def test_ways_of_typing_one_weapon(typed):
    assert read_weapons(typed) == read_weapons(SWORD)


def test_each_or_begins_a_routine_and_a_new_line_starts_them_again():
    text = "axe +5 (6) and bite +1 (3) or 2 claws +5 (4) sting +5 (2)\nbow +3 (5), or sling +3 (2)"
    weapons = read_weapons(text)
    assert [weapon.routine for weapon in weapons] == [0, 0, 1, 1, 0, 1]
    assert read_weapons(weapons_text(weapons)) == weapons


def test_an_or_that_has_lost_its_space():
    weapons = read_weapons("axe +5 (6) ordagger +5 (3) or2 claws +5 (4) orc blade +5 (2)")
    read = [(weapon.name, weapon.routine) for weapon in weapons]
    assert read == [("axe", 0), ("dagger", 1), ("claws", 2), ("orc blade", 2)]


def test_the_line_says_whether_a_weapon_is_thrown():
    [held], [thrown] = (read_weapons("warhammer +5 (1d8)", ranged) for ranged in (False, True))
    assert (held.ranged, held.thrown, held.range) == (False, False, 0)
    assert (thrown.ranged, thrown.thrown, thrown.range) == (True, True, 10)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Give a weapon"),
        *((text, "a bonus to hit") for text in ("axe", "axe 7 (1d8)", "axe 1d8+3", "+1 axe (1d8)")),
        ("axe +4 (1d8), bite", "“bite” a bonus"),
        *((f"axe +4 ({dice})", "as damage") for dice in ("1d", "1d8+", "1d8/1d6", "1d8 3")),
        *((text, "bracket is missing") for text in ("axe +4 (1d8", "axe) +4 (1d8")),
        *((text, "can't tell the bonus") for text in ("axe +7 +2 (1d8)", "club +5 6+2")),
        ("axe +4 (1d8 plus 1d6 fier)", "do you mean fire"),
        ("axe +400 (1d8)", "at most 200"),
        ("axe +4 (200d8)", "at most 100 dice"),
        ("axe +4 (1d8/x40)", "multiplier must be at most 10"),
        ("axe +4 (6), " * 25, "at most 24 weapons"),
    ],
    ids=lambda text: text[:26],
)
def test_what_is_no_weapon_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_weapons(text)


@quick
@given(mangled(f"+1 holy {SWORD} or 2 rays +5 touch (1d4 Con and grab) range 30"))
def test_any_text_is_refused_or_reads_back_the_same(text):
    if weapons := answer(read_weapons, text):
        assert read_weapons(weapons_text(weapons)) == weapons

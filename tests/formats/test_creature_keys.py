import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats.creature_keys import (
    EDIT_KEYS,
    build_creature,
    canonical_key,
    edit_creature,
    keys_of,
    show_value,
    suggest_values,
)
from bot.rules.model.traits import Condition, Feat
from bot.rules.refusal import Refusal
from tests.formats.inputs import answer, mangled, quick, values


def made(**keys):
    return build_creature({"name": "Orc", **keys})


PROMISED_KEYS = """name at side size space reach reach_weapon close_weapon race speed swim climb fly
burrow maneuver bonuses armor load strength dexterity carried quadruped attacks cmb cmd initiative
initiative_bonus skills feats conditions timers hidden height underground clinging squeezed
portrait swarm unflankable untrippable darkvision low_light"""


def manual_rows():
    page = (Path(__file__).parents[2] / "docs" / "scene-file.md").read_text("utf-8")
    table = page.partition("## Creature keys")[2].partition("\n## ")[0]
    return dict(re.findall(r"^\| (`.*?) \| (.*?) \|", table, re.M))


def test_the_manual_shows_every_key_and_no_key_is_ever_dropped():
    shown = set(re.findall(r"`(\w+)`", " ".join(manual_rows())))
    shown -= {"anywhere", "other_conditions", "riding", "holder", "effects"}
    skills = {"acrobatics", "escape artist", "climb skill", "swim skill", "fly skill"}
    skills |= {"disable device", "perception", "stealth", "athletics"}
    assert shown | skills == {*EDIT_KEYS, "portrait"}
    assert shown >= set(PROMISED_KEYS.split())
    assert all(canonical_key(key) == key for key in shown | skills)


def test_the_manual_shows_every_feat_and_condition():
    rows = manual_rows()
    assert rows["`feats`"].split(", ") == sorted(Feat)
    assert rows["`conditions`"].split(", ") == sorted(Condition)


def test_keys_and_values_forgive_case_and_spacing():
    typed = build_creature({"Name": "Orc", "Reach Weapon": "Yes", "AT": "b 7", "feats": "run, RUN"})
    assert typed == made(reach_weapon=True, at="B7", feats=["Run"])
    assert canonical_key("Escape_Artist") == "escape artist"


@pytest.mark.parametrize(
    ("size", "reach"), [("large", 10), ("large long", 5), ("Large (long)", 5), ("huge tall", 15)]
)
def test_size_sets_the_default_reach(size, reach):
    assert made(size=size).reach == reach
    assert made(reach=20, size=size).reach == 20


@pytest.mark.parametrize("race", ["halfling", "gnome"])
def test_a_small_race_is_small_unless_a_size_is_given(race):
    assert made(race=race).size == edit_creature(made(), "race", race).size == "small"
    assert edit_creature(made(race=race), "race", "human").size == "medium"
    assert edit_creature(made(size="large"), "race", race).size == "large"
    tall = made(race=race, size="medium")
    assert tall.size == "medium"
    assert build_creature(keys_of(tall)) == tall


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"sped": 30}, "Did you mean speed"),
        ({"feats": ["Mobilty"]}, "Did you mean Mobility"),
        ({"race": "dwarve"}, "Did you mean dwarf"),
        ({"speed": -5}, "speed must be at least 0"),
        ({"speed": 32}, "multiple of 5"),
        ({"speed": 5000}, "at most 1,000"),
        ({"speed": True}, "must be a number"),
        ({"speed": "9 m"}, "must be a number"),
        ({"name": "x" * 99}, "1 to 32 characters"),
        ({"name": None}, "needs a name"),
        ({"size": "large", "squeezed": "3x1"}, "like 1x2"),
        ({"speed": 30, "Speed": 20}, "twice"),
    ],
)
def test_a_bad_key_or_value_is_explained(keys, message):
    with pytest.raises(Refusal, match=message):
        made(**keys)


@pytest.mark.parametrize(
    ("before", "key", "value", "after"),
    [
        ({}, "speed", "40 ft.", {"speed": 40}),
        ({}, "space", "2½ ft", {"space": 2.5}),
        ({"cmb": 3}, "cmb", "none", {}),
        ({}, "cmb", "–1", {"cmb": -1}),
        ({"swim skill": 1}, "skills", "climb 3", {"skills": {"swim": 1, "climb": 3}}),
        ({"acrobatics": 1, "fly skill": 2}, "acrobatics", "none", {"fly skill": 2}),
        ({"feats": "Run"}, "feats", "+Mobility", {"feats": "Run, Mobility"}),
        ({"feats": "Run"}, "feats", "Mobility", {"feats": "Mobility"}),
        ({"timers": {"prone": 2}}, "conditions", "-prone", {}),
        ({"bonuses": "Haste +10"}, "bonuses", "haste +30", {"bonuses": "haste 30 ft"}),
        (
            {},
            "bonuses",
            "haste +30 for 3 rounds",
            {"bonuses": [{"name": "haste", "feet": 30, "rounds": 3}]},
        ),
        ({"bonuses": "haste +30, +10"}, "bonuses", "-haste", {"bonuses": "+10"}),
        ({"size": "large long", "squeezed": "1x2"}, "size", "huge", {"size": "huge long"}),
        ({"reach": 15}, "size", "large", {"size": "large", "reach": 15}),
        ({}, "race", "gnome", {"race": "gnome", "speed": 20}),
        ({"speed": 40}, "race", "gnome", {"race": "gnome", "speed": 40}),
        ({"load": "heavy"}, "carried", "1,200 lb", {"carried": 1200}),
    ],
)
def test_an_edit_changes_what_follows_from_it(before, key, value, after):
    assert edit_creature(made(**before), key, value) == made(**after)


def test_an_edit_keeps_the_creature_in_its_encounter():
    edited = edit_creature(made().but(id=4, owner=9, portrait="abc"), "name", "Grub")
    assert (edited.name, edited.id, edited.owner, edited.portrait) == ("Grub", 4, 9, "abc")
    with pytest.raises(Refusal, match="Upload"):
        edit_creature(edited, "portrait", "def")


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"size": "huge long", "feats": "Run", "timers": "prone 2", "bonuses": "haste +30 for 1"},
        {"skills": "escape artist -2", "carried": 12.5, "load": "heavy", "size": "fine"},
    ],
)
def test_what_is_shown_or_suggested_can_be_typed_back(keys):
    creature = made(**keys)
    for key in EDIT_KEYS:
        edited = [edit_creature(creature, key, value) for value in suggest_values(creature, key)]
        assert show_value(edited[0], key) == show_value(creature, key)


@quick
@given(st.sampled_from(EDIT_KEYS), values, mangled("haste +30 for 3 rounds, climb 3"))
def test_any_value_is_taken_or_refused(key, value, typed):
    answer(build_creature, {"name": "Orc", key: value})
    answer(edit_creature, made(), key, typed)

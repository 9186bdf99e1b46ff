import html
import json
import re

import pytest
from hypothesis import given

from bot.formats.creature_keys import build_creature, keys_of
from bot.formats.defenses import read_combat_lines
from tests.formats.inputs import mangled, quick, real_file

PRECISE = ("critical hits", "precision")
LINES = {
    "ac": "29, touch 14, flat-footed 25 (+4 Dex, +15 natural; +4 deflection vs. evil)",
    "hp": "172 (15d10+90); regeneration 10 (evil, fire)",
    "fortitude": "+16 (+18 vs. disease)",
    "reflex": "–1",
    "will": "+11; +2 vs. poison, spells, and fear",
    "defensive_abilities": "ferocity, evasion",
    "dr": "10/cold iron and evil",
    "immune": "acid, petrification",
    "resist": "electricity 10, fire 5",
    "sr": "25",
    "weaknesses": "vulnerability to cold, light blindness",
    "melee": "slam +23 (1d8+12)",
    "ranged": "rock +9 (1d8+9)",
    "special_attacks": "rock throwing (140 ft.), sneak attack +3d6",
}


def armed(fields):
    return build_creature({"name": "any"}).but(**fields).wielding()


def test_every_line_is_read_or_named_as_unapplied():
    fields, unread = read_combat_lines(LINES)
    assert not unread
    assert [(w.name, w.range) for w in fields.pop("weapons")] == [("slam", 0), ("rock", 140)]
    assert fields == {
        "ac": 29,
        "touch_ac": 14,
        "flat_ac": 25,
        "max_hp": 172,
        "fort": 16,
        "ref": -1,
        "will": 11,
        "sneak_attack": 3,
        "dr": ((10, (("cold iron", "evil"),)),),
        "immune": ("acid", "petrification"),
        "resist": {"electricity": 10, "fire": 5},
        "vulnerable": ("cold",),
        "unapplied": (
            *("AC +4 deflection vs. evil", "SR 25", "regeneration 10 (evil, fire)"),
            *("Fort +18 vs. disease", "saves +2 vs. poison, spells, and fear"),
            *("light blindness", "ferocity"),
        ),
    }


@pytest.mark.parametrize(
    ("lines", "fields"),
    [
        (
            {"ac": "15 (+2 Dex), touch 12, flat-footed 13"},
            {"ac": 15, "touch_ac": 12, "flat_ac": 13},
        ),
        ({"ac": "15 (touch 12, ff 13)"}, {"ac": 15, "touch_ac": 12, "flat_ac": 13}),
        ({"ac": "12 (16 with mage armor)"}, {"ac": 12, "unapplied": ("AC 16 with mage armor",)}),
        ({"hp": "4d8+11 (29 hp)"}, {"max_hp": 29}),
        ({"hp": "45 each (6 HD; 2d8+4d10+15)"}, {"max_hp": 45}),
        ({"fortitude": "+6, Ref +5, Will +2"}, {"fort": 6, "ref": 5, "will": 2}),
        ({"dr": "5/&mdash; Immune cold"}, {"dr": ((5, ()),), "immune": ("cold",)}),
        ({"dr": "5/good or silver"}, {"dr": ((5, (("good",), ("silver",))),)}),
        ({"dr": "10/magic (ranged only)"}, {"unapplied": ("DR 10/magic (ranged only)",)}),
        ({"immune": "fire (partial)"}, {"unapplied": ("immune to fire (partial)",)}),
        ({"immune": "slashing and piercing damage"}, {"immune": ("slashing", "piercing")}),
        ({"resist": "acid and cold 5"}, {"resist": {"acid": 5, "cold": 5}}),
        ({"type": "NE Medium undead"}, {"constitution": 0}),
        ({"constitution": "—"}, {"constitution": 0}),
        ({"immune": "construct traits"}, {"constitution": 0, "immune": ("construct traits",)}),
        ({"type": "N Large ooze", "constitution": "26"}, {"constitution": 26, "immune": PRECISE}),
        ({"type": "N Small outsider (elemental, fire)"}, {"immune": PRECISE}),
        ({"defensive_abilities": "incorporeal"}, {"immune": PRECISE}),
    ],
)
def test_ways_of_printing_a_line(lines, fields):
    assert read_combat_lines(lines) == (fields, ())


def test_a_creatures_own_nature_overcomes_damage_reduction():
    lines = {"melee": "axe +5 (6), gore +5 (4)", "dr": "5/magic", "type": "outsider (evil)"}
    axe, gore = read_combat_lines(lines).fields["weapons"]
    assert (axe.qualities, gore.qualities) == (("slashing", "evil"), ("piercing", "magic", "evil"))


def test_what_cannot_be_read_is_named_and_the_rest_is_kept():
    lines = {"ac": "lots", "hp": "4d8", "will": "+900", "melee": "axe 1d8, bite +2 (1d4)"}
    fields, unread = read_combat_lines(lines)
    assert unread == ("AC lots", "hp 4d8", "Will +900", "Melee axe 1d8")
    assert [weapon.name for weapon in fields.pop("weapons")] == ["bite"]
    assert not fields


@quick
@given(mangled("\t\t".join(LINES.values())))
def test_any_lines_give_a_creature_that_a_file_can_hold(text):
    creature = armed(read_combat_lines(dict(zip(LINES, text.split("\t\t"), strict=False))).fields)
    assert build_creature(keys_of(creature)) == creature


def numbers(text):
    return set(re.findall("[0-9]+", text))


def test_real_lines_are_read_whole_and_lose_no_number():
    rows = list(map(json.loads, real_file("pf1-combat-lines.jsonl").splitlines()))
    whole = 0
    for row in rows:
        fields, unread = read_combat_lines(row)
        whole += not unread
        attacks = " ".join(row.get(key, "") for key in ("melee", "ranged"))
        printed = numbers(html.unescape(re.sub("<[^>]*>", "", attacks)))
        assert printed <= numbers(f"{fields.get('weapons')} {unread}") | {"20"}, row["name"]
    assert whole >= 0.98 * len(rows)
